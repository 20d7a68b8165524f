//! Friction joint: brakes both sliding and turning, each with up to a greatest force or torque.

use super::{Drive, Drives, Family, Hold, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec =
    Spec { family: Family::Pivot, keys: &["max_force", "max_torque"], is_rigid: false, grips_material: false, drives };

fn drives(options: &JointOptions) -> Drives {
    let hold = Hold::Capped { max_force: options.max_force.unwrap_or(0.0), correction: 0.0 };
    Drives::pivot(Drive::brake(options.max_torque.unwrap_or(0.0)), hold)
}

impl Joint {
    /// Brakes the sliding and turning of `b` against `a` with up to [`max_force`](Self::max_force) and
    /// [`max_torque`](Self::max_torque), as a floor seen from above does. Both are 0 until given.
    pub fn friction(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: Some(anchor.into()), ..Self::between(JointKind::Friction, a.into(), b) }
    }
}
