//! Prismatic joint: a slider. The angle is locked, and the travel along the axis is driven.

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
    Drives::new(Drive::within(0.0, 0.0), Drive::from_options(options))
}

impl Joint {
    /// Lets `b` slide along an axis of `a` without turning. It takes a limit, a motor and a spring.
    #[doc(alias = "slider")]
    pub fn prismatic(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self {
            anchor: Some(anchor.into()),
            axis: Some(axis.into()),
            ..Self::between(JointKind::Prismatic, a.into(), b)
        }
    }
}
