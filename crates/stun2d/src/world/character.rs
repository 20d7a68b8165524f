//! Characters in the world.

use super::World;
use super::hash::Hasher;
use super::notice::Notice;

impl World {
    pub(super) fn notify_characters(&mut self, _notice: Notice) {}

    pub(super) fn hash_characters(&self, _hasher: &mut Hasher) {}

    pub(super) fn validate_characters(&self) -> Result<(), &'static str> {
        Ok(())
    }

    pub(super) fn move_characters(&mut self, _dt: f32) {}

    pub(super) fn settle_characters(&mut self, _dt: f32) {}

    /// A body has just been stored with its shapes, and is about to enter.
    pub(super) fn adopt_characters(&mut self, _body: crate::store::BodyIndex, _extra: crate::character::BodyExtra) {}
}
