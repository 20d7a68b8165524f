//! Cutting, and the level's bounds in the world.

use super::World;
use super::hash::Hasher;
use super::notice::Notice;

impl World {
    pub(super) fn notify_cutting(&mut self, _notice: Notice) {}

    pub(super) fn hash_cutting(&self, _hasher: &mut Hasher) {}

    pub(super) fn validate_cutting(&self) -> Result<(), &'static str> {
        Ok(())
    }

    pub(super) fn watch_fragile(&mut self, _dt: f32) {}

    pub(super) fn break_and_cull(&mut self, _dt: f32) {}

    /// A body has just been stored with its shapes, and is about to enter.
    pub(super) fn adopt_cutting(&mut self, _body: crate::store::BodyIndex, _extra: crate::cutting::BodyExtra) {}

    pub(super) fn draw_cutting(&self, _canvas: &mut dyn crate::Canvas) {}
}
