//! Elastic joint: the anchors are pulled together by a spring that is equally stiff in every direction. The angle is free.

use super::target::DEFAULT_SPRING;
use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec =
    Spec { family: Family::Pivot, keys: &["spring"], is_rigid: false, grips_material: true, drives };

fn drives(options: &JointOptions) -> Drives {
    let spring = options.spring.unwrap_or(DEFAULT_SPRING);
    let max_force = if spring.frequency() > 0.0 { f32::INFINITY } else { 0.0 };
    Drives::pivot(Drive::FREE, Hold::Spring { spring, max_force })
}

impl Joint {
    /// A hinge at `anchor` that gives way on a spring, as a rubber bush does. The default spring has 5 Hz and a damping
    /// ratio of 0.7.
    #[doc(alias = "bushing")]
    pub fn elastic(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), ..Self::between(JointKind::Elastic, a.into(), b) }
    }
}
