//! Elastic joint: the anchors are pulled together by a spring that is equally stiff in every direction. The angle is free.

use super::target::DEFAULT_SPRING;
use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::body::Motion;
use crate::dynamics::joints::{Joint, JointData, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;
use crate::tuning::soft_step::MAX_SWING_IN_NET;
use std::f32::consts::TAU;

pub(super) const SPEC: Spec =
    Spec { family: Family::Pivot, keys: &["spring"], is_rigid: false, grips_material: true, drives };

fn drives(options: &JointOptions) -> Drives {
    let spring = options.spring.unwrap_or(DEFAULT_SPRING);
    let max_force = if spring.frequency() > 0.0 { f32::INFINITY } else { 0.0 };
    Drives::pivot(Drive::FREE, Hold::Spring { spring, max_force })
}

/// Whether the spring of an elastic joint is stiffer than the soft step can make it, at this rate of sub-steps.
pub(crate) fn is_too_stiff(data: &JointData, motions: [&Motion; 2], rate: f32) -> bool {
    let lever = |end: usize| data.anchors[end] - motions[end].local_center;
    let give =
        |end: usize| 2.0 * motions[end].inverse_mass + motions[end].inverse_inertia * lever(end).length_squared();
    let scale = if data.is_spring_absolute > 0.0 { (give(0) + give(1)).sqrt() } else { 1.0 };
    TAU * data.linear.hertz * scale > MAX_SWING_IN_NET * rate
}

impl Joint {
    /// A hinge at `anchor` that gives way on a spring, as a rubber bush does. The default spring has 5 Hz and a damping
    /// ratio of 0.7.
    #[doc(alias = "bushing")]
    pub fn elastic(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), ..Self::between(JointKind::Elastic, a.into(), b) }
    }
}
