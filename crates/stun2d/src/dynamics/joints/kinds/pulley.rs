//! Pulley joint: a rope from each anchor p to a fixed point g. Its length has an upper limit.
//!
//! length = |p_a − g_a| + ratio × |p_b − g_b|

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec = Spec {
    family: Family::Tether,
    keys: &["ground_a", "ground_b", "ratio", "length", "limit"],
    is_rigid: true,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let [low, high] = options.limit.unwrap_or([f32::NEG_INFINITY, options.length.unwrap_or(0.0)]);
    Drives::new(Drive::FREE, Drive::within(low, high))
}

impl Joint {
    /// A rope from an anchor on `a`, over two fixed points, to an anchor on `b`. The length on `a`'s side plus
    /// [`ratio`](Self::ratio) times that on `b`'s never exceeds its [`length`](Self::length). With a
    /// [`limit`](Self::limit) it stays within that instead, so two equal ends make a pulley that never goes slack.
    pub fn pulley(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        anchors: [impl Into<Vec2>; 2],
        grounds: [impl Into<Vec2>; 2],
    ) -> Self {
        let [on_a, on_b] = anchors;
        let [ground_a, ground_b] = grounds.map(|point| Some(point.into()));
        Self { ground_a, ground_b, ..Self::between(JointKind::Pulley, a.into(), b).anchors(on_a, on_b) }
    }
}
