//! Distance joint: a rod. The length is locked, unless a limit, a motor or a spring drives it.

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec = Spec {
    family: Family::Tether,
    keys: &["length", "limit", "motor", "spring"],
    is_rigid: true,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let length = options.length.unwrap_or(0.0);
    let is_rod = options.limit.is_none() && options.motor.is_none() && options.spring.is_none();
    let drive =
        if is_rod { Drive::within(length, length) } else { Drive { rest: length, ..Drive::from_options(options) } };
    Drives::new(Drive::FREE, drive)
}

impl Joint {
    /// A rod that keeps two points at its [`length`](Self::length). With a limit, a motor or a spring, the length is
    /// free to change under those.
    #[doc(alias = "SpringJoint")]
    pub fn distance(a: impl Into<Option<BodyId>>, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::between(JointKind::Distance, a.into(), b).anchors(on_a, on_b)
    }
}
