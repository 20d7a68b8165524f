//! What the game has changed between steps, for a layer that mirrors the world and must not visit sleeping bodies.

use super::World;
use crate::id::BodyId;
use crate::math::Vec2;

/// The edits that may have moved a body without waking it: see [`World::take_edits`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Edits {
    /// The bodies that [`World::body_mut`] has given out. Some may be listed twice, or be gone. It is `None` if any
    /// body may have changed: at the first call, after a rollback, and after a shift of the origin.
    pub bodies: Option<Vec<BodyId>>,
    /// The sum of the [shifts of the origin](World::shift_origin).
    pub origin_shift: Vec2,
}

impl World {
    /// The edits since the last call. With [`moved_bodies`](Self::moved_bodies), they tell an ECS or an editor which
    /// bodies to read again. They are no part of the world's state, and bodies are listed only after the first call.
    ///
    /// ```
    /// use stun2d::{Body, World};
    /// let mut world = World::default();
    /// let wall = world.add_body(Body::fixed())?;
    /// assert_eq!(world.take_edits().bodies, None);
    /// world.body_mut(wall)?.set_position([1.0, 0.0])?;
    /// assert_eq!(world.take_edits().bodies, Some(vec![wall]));
    /// assert_eq!(world.take_edits().bodies, Some(vec![]));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn take_edits(&mut self) -> Edits {
        std::mem::replace(&mut self.edits, Edits { bodies: Some(Vec::new()), origin_shift: Vec2::ZERO })
    }

    pub(crate) fn note_edit(&mut self, id: BodyId) {
        let Some(edited) = self.edits.bodies.as_mut().filter(|edited| edited.last() != Some(&id)) else { return };
        self.core.graph.bodies.compact(edited);
        edited.push(id);
    }
}
