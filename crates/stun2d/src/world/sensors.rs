//! Sensors in the world.

use super::World;
use super::hash::Hasher;
use super::notice::Notice;

impl World {
    pub(super) fn notify_sensors(&mut self, _notice: Notice) {}

    pub(super) fn hash_sensors(&self, _hasher: &mut Hasher) {}

    pub(super) fn validate_sensors(&self) -> Result<(), &'static str> {
        Ok(())
    }

    pub(super) fn update_sensors(&mut self, _dt: f32) {}
}
