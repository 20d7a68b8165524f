//! Linked belts in the world.

use super::World;
use super::hash::Hasher;
use super::notice::Notice;

impl World {
    pub(super) fn notify_tracks(&mut self, _notice: Notice) {}

    pub(super) fn hash_tracks(&self, _hasher: &mut Hasher) {}

    pub(super) fn validate_tracks(&self) -> Result<(), &'static str> {
        Ok(())
    }

    pub(super) fn draw_belts(&self, _canvas: &mut dyn crate::Canvas) {}
}
