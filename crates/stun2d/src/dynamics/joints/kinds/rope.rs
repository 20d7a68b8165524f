//! Rope joint: the length has an upper limit or, with a spring, is pulled back toward that length.
//!
//! A motor and wrapping change the length from step to step. See [`rope`](crate::dynamics::joints::rope).

use super::{Drive, Drives, Family, Spec};
use crate::dynamics::joints::{Joint, JointKind, JointOptions};
use crate::id::BodyId;
use crate::math::Vec2;

pub(super) const SPEC: Spec = Spec {
    family: Family::Tether,
    keys: &["length", "motor", "spring", "wrap"],
    is_rigid: true,
    grips_material: true,
    drives,
};

fn drives(options: &JointOptions) -> Drives {
    let length = options.length.unwrap_or(0.0);
    let bungee = options.spring.map(|spring| Drive { spring: Some(spring), rest: length, ..Drive::FREE });
    Drives::new(
        Drive::FREE,
        bungee.unwrap_or(Drive { motor: options.motor, ..Drive::within(f32::NEG_INFINITY, length) }),
    )
}

impl Joint {
    /// Keeps two points within its [`length`](Self::length) of each other.
    ///
    /// With a [`motor`](Self::motor) it is a winch: a negative speed reels it in, with up to the motor's force. With a
    /// [`spring`](Self::spring) it is a bungee, which stretches past its length. Neither ever pushes. It can also
    /// [`wrap`](Self::wrap) around the level.
    #[doc(alias = "winch", alias = "bungee")]
    pub fn rope(a: impl Into<Option<BodyId>>, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::between(JointKind::Rope, a.into(), b).anchors(on_a, on_b)
    }
}
