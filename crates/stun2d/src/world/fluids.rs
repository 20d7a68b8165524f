//! Water, air and force fields in the world.

use super::World;
use super::hash::Hasher;
use super::notice::Notice;

impl World {
    pub(super) fn notify_fluids(&mut self, _notice: Notice) {}

    pub(super) fn hash_fluids(&self, _hasher: &mut Hasher) {}

    pub(super) fn validate_fluids(&self) -> Result<(), &'static str> {
        Ok(())
    }

    pub(super) fn measure_fluids(&mut self, _dt: f32, _simd: stun2d_lanes::Simd, _team: &mut stun2d_lanes::Team<'_>) {}

    pub(super) fn after_fluids(&mut self, _dt: f32) {}

    /// A body has just been stored with its shapes, and is about to enter.
    pub(super) fn adopt_fluids(&mut self, _body: crate::store::BodyIndex, _extra: crate::fluids::BodyExtra) {}

    /// Silently ends the stays in water of a body that is about to be replaced by its pieces.
    pub(super) fn fluids_before_split(&mut self, _parent: crate::store::BodyIndex) -> crate::fluids::Inheritance {
        crate::fluids::Inheritance
    }

    /// Silently begins the stays of a piece that has just been added.
    pub(super) fn fluids_after_split(&mut self, _: &crate::fluids::Inheritance, _piece: crate::store::BodyIndex) {}

    pub(super) fn draw_fluids(&self, _canvas: &mut dyn crate::Canvas) {}
}
