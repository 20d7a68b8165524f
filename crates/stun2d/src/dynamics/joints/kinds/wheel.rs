//! Wheel joint: a wheel on a suspension. The motor drives the angle, and the limit and the spring act on the travel.

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec = Spec {
    family: Family::Slider,
    keys: &["axis", "local_axis", "reference_angle", "limit", "motor", "spring"],
    is_rigid: true,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let spin = Drive { motor: options.motor, ..Drive::FREE };
    let suspension = Drive { motor: None, ..Drive::from_options(options) };
    Drives::new(spin, suspension)
}

impl Joint {
    /// Lets the wheel `b` turn, and slide along an axis of `a`. A limit and a spring act along the axis, and a motor
    /// turns the wheel.
    pub fn wheel(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), axis: Some(axis.into()), ..Self::between(JointKind::Wheel, a.into(), b) }
    }
}
