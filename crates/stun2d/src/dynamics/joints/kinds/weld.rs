//! Weld joint: the anchors are held together, and the angle is locked or on a spring.

use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec =
    Spec { family: Family::Pivot, keys: &["reference_angle", "spring"], is_rigid: true, grips_material: true, drives };

fn drives(options: &JointOptions) -> Drives {
    let bends = options.spring.is_some_and(|spring| spring.frequency() > 0.0);
    Drives::pivot(if bends { Drive::from_options(options) } else { Drive::within(0.0, 0.0) }, Hold::Rigid)
}

impl Joint {
    /// Bonds two bodies at `anchor`. With a spring, the bond bends.
    #[doc(alias = "FixedJoint")]
    pub fn weld(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), ..Self::between(JointKind::Weld, a.into(), b) }
    }
}
