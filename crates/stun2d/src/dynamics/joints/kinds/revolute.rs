//! Revolute joint: a hinge. The anchors are held together, and the angle is driven.

use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec = Spec {
    family: Family::Pivot,
    keys: &["reference_angle", "limit", "motor", "spring"],
    is_rigid: true,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    Drives::pivot(Drive::from_options(options), Hold::Rigid)
}

impl Joint {
    /// A hinge at `anchor`. It takes a limit of any range, a motor and a spring, and counts whole turns.
    #[doc(alias = "hinge", alias = "pin")]
    pub fn revolute(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), ..Self::between(JointKind::Revolute, a.into(), b) }
    }
}
