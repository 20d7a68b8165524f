//! Target joint: pulls an anchor toward a point of the world on a spring. The angle is free.

use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions, Spring};
use crate::id::BodyId;
use crate::math::Vec2;

/// The spring of a joint that is given none.
pub(super) const DEFAULT_SPRING: Spring = Spring::new(5.0, 0.7);

pub(super) const SPEC: Spec = Spec {
    family: Family::Pivot,
    keys: &["target", "max_force", "spring"],
    is_rigid: false,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let spring = options.spring.unwrap_or(DEFAULT_SPRING);
    let max_force = if spring.frequency() > 0.0 { options.max_force.unwrap_or(f32::INFINITY) } else { 0.0 };
    Drives::pivot(Drive::FREE, Hold::Spring { spring, max_force })
}

impl Joint {
    /// Drags the point `anchor` of a body to `target` on a spring, as a mouse does, within
    /// [`max_force`](Self::max_force). The default spring has 5 Hz and a damping ratio of 0.7.
    #[doc(alias = "MouseJoint")]
    pub fn target(body: BodyId, anchor: impl Into<Vec2>, target: impl Into<Vec2>) -> Self {
        Self {
            anchor: Some(anchor.into()),
            target: Some(target.into()),
            ..Self::between(JointKind::Target, None, body)
        }
    }
}
