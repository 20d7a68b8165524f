//! The motion of a body over one step.

use super::{Rotation, Transform, Vec2};

/// A body's path over a step: its centre of mass moves in a line while it turns at a steady rate about it.
///
/// ```
/// use stun2d::{Body, World};
/// let mut world = World::new([0.0, 0.0]);
/// let dart = world.add_body(Body::dynamic().velocity([8.0, 0.0]))?;
/// world.step(0.5)?;
/// assert_eq!(world.body(dart)?.sweep().at(0.25).position.x, 1.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) local_center: Vec2,
    pub(crate) center: Vec2,
    pub(crate) rotation: Rotation,
    pub(crate) shift: Vec2,
    /// Radians; may be more than half a turn.
    pub(crate) turn: f32,
}

impl Sweep {
    /// The path from one pose to another, turning the shorter way about `local_center`.
    pub fn new(from: Transform, to: Transform, local_center: Vec2) -> Self {
        let center = from * local_center;
        let turn = (from.rotation.inverse() * to.rotation).angle();
        Self { local_center, center, rotation: from.rotation, shift: to * local_center - center, turn }
    }

    /// The pose a share `t` of the way along.
    #[inline]
    pub fn at(&self, t: f32) -> Transform {
        let (center, rotation) = self.center_and_rotation_at(t);
        Transform { position: center - rotation * self.local_center, rotation }
    }

    /// The centre of mass and the rotation a share `t` of the way along.
    #[inline]
    pub(crate) fn center_and_rotation_at(&self, t: f32) -> (Vec2, Rotation) {
        let rotation = if t * self.turn == 0.0 { self.rotation } else { self.rotation * Rotation::new(t * self.turn) };
        (self.center + self.shift * t, rotation)
    }
}

/// The path of something that stays at this pose.
impl From<Transform> for Sweep {
    fn from(pose: Transform) -> Self {
        Self { local_center: Vec2::ZERO, center: pose.position, rotation: pose.rotation, shift: Vec2::ZERO, turn: 0.0 }
    }
}
