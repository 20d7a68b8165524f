//! Draws a joint.

use super::{Family, JointRef};
use crate::draw::{Canvas, Paint, Role};

pub(crate) fn draw_joint(joint: JointRef<'_>, blend: f32, canvas: &mut dyn Canvas) {
    let role = if joint.is_enabled() { Role::Joint } else { Role::Disabled };
    let paint = Paint { asleep: !joint.b().is_awake(), tag: joint.tag(), ..Paint::new(role) };
    let [on_a, on_b] = joint.local_anchors();
    let a = joint.a().map_or(joint.anchors()[0], |body| body.motion().drawn_at(blend) * on_a);
    let b = joint.b().motion().drawn_at(blend) * on_b;
    match (joint.kind().family(), joint.grounds()) {
        (Family::Gear, _) => return,
        (Family::Pivot, _) if joint.target().is_none() => return canvas.dot(b, paint),
        (_, Some([ground_a, ground_b])) => canvas.line(&[a, ground_a, ground_b, b], paint),
        _ if joint.bends().len() > 0 => {
            canvas.line(&[a].into_iter().chain(joint.bends()).chain([b]).collect::<Vec<_>>(), paint)
        }
        _ => canvas.line(&[a, b], paint),
    }
    canvas.dot(a, paint);
    canvas.dot(b, paint);
}
