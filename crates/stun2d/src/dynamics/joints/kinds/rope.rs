//! Rope joint: the length has an upper limit, and is otherwise free.

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec =
    Spec { family: Family::Tether, keys: &["length"], is_rigid: true, grips_material: true, drives };

fn drives(options: &JointOptions) -> Drives {
    Drives::new(Drive::FREE, Drive::within(f32::NEG_INFINITY, options.length.unwrap_or(0.0)))
}

impl Joint {
    /// Keeps two points within its [`length`](Self::length) of each other.
    pub fn rope(a: impl Into<Option<BodyId>>, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::between(JointKind::Rope, a.into(), b).anchors(on_a, on_b)
    }
}
