//! What the components of a rigid or a soft body held when the plugin last read or wrote them.
//!
//! Whatever differs from that is the game's doing. Bevy's change detection cannot tell whose a change is.

use super::same;
use crate::frame::Frame;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;

#[derive(Clone, Copy)]
pub(crate) struct Mirror {
    pub seen: Seen,
    /// The frame that the entity's parent had.
    pub parent: Frame,
    /// The body's pose that `seen` stands for, if any.
    pub pose: Option<stun2d::Transform>,
    /// While the `Transform` is between two steps: what it was after the second.
    pub uneased: Option<Seen>,
    /// Whether there is another body above it.
    pub nested: bool,
    /// Whether it has ever had another body below it, or a region on or below it.
    pub carries: bool,
    pub velocity: Vec2,
    pub spin: f32,
    pub asleep: bool,
}

impl Mirror {
    /// For a new body, which is awake and at rest.
    pub fn new(parent: Frame, local: &Transform, pose: Option<stun2d::Transform>) -> Self {
        let (uneased, nested, carries, velocity, spin, asleep) = Default::default();
        Self { seen: Seen::of(local), parent, pose, uneased, nested, carries, velocity, spin, asleep }
    }

    /// Records where the entity is, and says whether the game has moved it and whether the game has turned it.
    pub fn observe(&mut self, parent: Frame, local: &Transform) -> (bool, bool) {
        let carried = std::mem::replace(&mut self.parent, parent) != parent;
        let seen = std::mem::replace(&mut self.seen, Seen::of(local));
        (carried || !seen.has_position(local), carried || !seen.has_rotation(local))
    }
}

/// The parts of a `Transform` that matter in the plane.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub position: Vec2,
    pub rotation: Quat,
    scale: Vec2,
}

impl Seen {
    fn of(transform: &Transform) -> Self {
        let (position, scale) = (transform.translation.truncate(), transform.scale.truncate());
        Self { position, rotation: transform.rotation, scale }
    }

    pub fn has_position(&self, transform: &Transform) -> bool {
        same(self.position.to_array(), transform.translation.truncate().to_array())
    }

    pub fn has_rotation(&self, transform: &Transform) -> bool {
        same(self.rotation.to_array(), transform.rotation.to_array())
    }

    pub fn matches(&self, transform: &Transform) -> bool {
        self.has_position(transform) && self.has_rotation(transform) && self.scale == transform.scale.truncate()
    }
}
