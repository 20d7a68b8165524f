//! Gear joint: locks a sum of the coordinates q of two other joints, each an angle or a travel.
//!
//! q_a + ratio × q_b = constant

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::JointId;

pub(super) const SPEC: Spec = Spec {
    family: Family::Gear,
    keys: &["joint_a", "joint_b", "ratio"],
    is_rigid: true,
    grips_material: false,
    drives,
};

fn drives(_: &JointOptions) -> Drives {
    Drives::new(Drive::FREE, Drive::within(0.0, 0.0))
}

impl Joint {
    /// Keeps `a` + `ratio` × `b` constant, where each is a revolute joint's angle or a prismatic joint's travel.
    pub fn gear(a: JointId, b: JointId, ratio: f32) -> Self {
        Self { kind: JointKind::Gear, joint_a: Some(a), joint_b: Some(b), ..Self::default() }.ratio(ratio)
    }
}
