//! Accounts for the whole turns in a joint's angle.
//!
//! Box2D's angle is b's angle − a's angle − `refAngle`, however large that is. The engine starts a joint's angle within
//! ±π, and counts turns from there. So a limit or a spring's target must move by the turns that the engine leaves out.

use std::f64::consts::{PI, TAU};

use stun2d::{Joint, JointKind};

/// Radians by which a hinge starts clear of ±π, where rounding would decide which turn the engine sees.
const CLEARANCE: f64 = 1e-3;

/// `relative_angle` is b's angle − a's angle, as the file has them.
pub(super) fn unwind(joint: &mut Joint, relative_angle: f64) {
    let reference = f64::from(joint.reference_angle.or(joint.angle).unwrap_or(0.0));
    let angle = relative_angle - reference;
    let options = &mut joint.options;
    match joint.kind {
        JointKind::Revolute
            if angle.abs() > PI - CLEARANCE && (options.limit.is_some() || options.spring.is_some()) =>
        {
            let wrapped = libm::remainder(angle, TAU);
            let start = wrapped.clamp(CLEARANCE - PI, PI - CLEARANCE);
            let moved = |value: f32| (f64::from(value) + start - angle) as f32;
            joint.reference_angle = Some((reference + wrapped - start) as f32);
            options.limit = options.limit.map(|limit| limit.map(moved));
            if let Some(spring) = &mut options.spring {
                spring.target = Some(moved(0.0));
            }
        }
        JointKind::Motor if angle.abs() > PI - CLEARANCE => joint.start_angle = Some(angle as f32),
        _ => {}
    }
}
