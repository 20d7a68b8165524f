//! Motor joint: a friction joint whose speed in each step makes up a share of the error in the pose.

use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

/// The share of its error that the joint makes up in a step, unless it is told otherwise.
const DEFAULT_CORRECTION: f32 = 0.3;

pub(super) const SPEC: Spec = Spec {
    family: Family::Pivot,
    keys: &["offset", "angle", "start_angle", "max_force", "max_torque", "correction"],
    is_rigid: false,
    grips_material: false,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let correction = options.correction.unwrap_or(DEFAULT_CORRECTION);
    let turning = Drive { correction, ..Drive::brake(options.max_torque.unwrap_or(f32::INFINITY)) };
    Drives::pivot(turning, Hold::Capped { max_force: options.max_force.unwrap_or(f32::INFINITY), correction })
}

impl Joint {
    /// A motor joint: drives the origin of `b` to `offset` in the frame of `a`, and its angle to `angle` more than
    /// `a`'s, within [`max_force`](Self::max_force) and [`max_torque`](Self::max_torque).
    ///
    /// The force acts at the origin of `b`, or at its [anchor](Self::local_anchor_b) if it is given one.
    #[doc(alias = "MotorJoint")]
    pub fn motor_to(a: impl Into<Option<BodyId>>, b: BodyId, offset: impl Into<Vec2>, angle: f32) -> Self {
        Self { offset: Some(offset.into()), angle: Some(angle), ..Self::between(JointKind::Motor, a.into(), b) }
    }
}
