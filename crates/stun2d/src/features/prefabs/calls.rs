//! Finding, reading and removing instances.

use super::instances::Members;
use crate::dynamics::body::BodyRef;
use crate::dynamics::joints::JointRef;
use crate::error::Result;
use crate::features::cords::CordRef;
use crate::features::tracks::TrackRef;
use crate::id::{FieldId, InstanceId, WaterId};
use crate::recording::record;
use crate::world::World;

impl World {
    /// Removes an instance with all that it still has, the pieces of its bodies too, and wakes what touched it. A joint
    /// that the game has added to a member goes with that member, as it does in [`remove_body`](Self::remove_body).
    #[doc(alias = "despawn")]
    pub fn remove_instance(&mut self, id: InstanceId) -> Result {
        record!(self.remove_instance(id));
        self.instance(id)?;
        let members = self.features.instances.remove(&self.core, id);
        // An error means that the member has been removed already. Gears go before their joints, to cause no event.
        let is_gear = |joint| self.joint(joint).is_ok_and(|joint| joint.geared().is_some());
        let (gears, joints): (Vec<_>, Vec<_>) = members.joints.iter().partition(|&&joint| is_gear(joint));
        gears.into_iter().chain(joints).for_each(|joint| _ = self.remove_joint(joint));
        members.cords.iter().for_each(|&cord| _ = self.remove_cord(cord));
        members.soft_bodies.iter().for_each(|&soft| _ = self.remove_soft_body(soft));
        members.tracks.iter().for_each(|&track| _ = self.remove_track(track));
        members.bodies.iter().for_each(|&body| _ = self.remove_body(body));
        members.waters.iter().for_each(|&water| _ = self.remove_water(water));
        members.fields.iter().for_each(|&field| _ = self.remove_field(field));
        Ok(())
    }

    /// An instance, to read. It ends by itself when the last of its bodies, water and fields is removed.
    pub fn instance(&self, id: InstanceId) -> Result<InstanceRef<'_>> {
        self.features.instances.records.get(id.0, "instance").map(|_| InstanceRef { world: self, id })
    }

    /// Every instance, in an order that is the same on every machine.
    pub fn instances(&self) -> impl Iterator<Item = InstanceRef<'_>> {
        self.features.instances.records.iter().map(|(key, _)| InstanceRef { world: self, id: InstanceId(key) })
    }

    /// Ends the instance that an edit has left with no member, and its tracks and cords, which have no links left.
    pub(crate) fn end_emptied_instance(&mut self) {
        let Some(id) = self.features.instances.emptied.take() else { return };
        let members = self.features.instances.remove(&self.core, id);
        for track in members.tracks.iter().map(|track| track.0) {
            if self.features.tracks.get(track, "track").is_ok() {
                self.features.tracks.remove(track.index);
            }
        }
        for soft in members.soft_bodies.iter().map(|soft| soft.0) {
            if self.features.soft_bodies.records.get(soft, "soft body").is_ok() {
                self.features.soft_bodies.records.remove(soft.index);
            }
        }
        for cord in members.cords.iter().map(|cord| cord.0) {
            if self.features.cords.get(cord, "cord").is_ok() {
                self.features.cords.remove(cord.index);
            }
        }
    }

    /// Follows the removal of a region of water.
    pub(crate) fn release_water(&mut self, id: WaterId) {
        self.features.instances.release(Some(id), None);
        self.end_emptied_instance();
    }

    /// Follows the removal of a field.
    pub(crate) fn release_field(&mut self, id: FieldId) {
        self.features.instances.release(None, Some(id));
        self.end_emptied_instance();
    }
}

impl BodyRef<'_> {
    /// The instance that it was [spawned](World::spawn) with, or that the body which it is a piece of was.
    pub fn instance(self) -> Option<InstanceId> {
        self.world.features.instances.owner(self.id())
    }
}

/// An instance of a [`Prefab`](crate::Prefab) in a world, to read. Its members can be changed or removed like anything
/// else.
#[derive(Clone, Copy)]
pub struct InstanceRef<'w> {
    world: &'w World,
    id: InstanceId,
}

impl std::fmt::Debug for InstanceRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("InstanceRef").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<'w> InstanceRef<'w> {
    fn members(self) -> &'w Members {
        &self.world.features.instances.records[self.id.0.index].members
    }

    /// Its id.
    pub fn id(self) -> InstanceId {
        self.id
    }

    /// The bodies that it still has, with the links of its tracks and cords, and the pieces of what has been cut.
    pub fn bodies(self) -> impl Iterator<Item = BodyRef<'w>> {
        self.members().bodies.iter().filter_map(move |&body| self.world.body(body).ok())
    }

    /// The joints that it still has, with the hinges of its tracks and cords.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'w>> {
        self.members().joints.iter().filter_map(move |&joint| self.world.joint(joint).ok())
    }

    /// The tracks that it still has.
    pub fn tracks(self) -> impl Iterator<Item = TrackRef<'w>> {
        self.members().tracks.iter().filter_map(move |&track| self.world.track(track).ok())
    }

    /// The cords that it still has, whole or parted.
    pub fn cords(self) -> impl Iterator<Item = CordRef<'w>> {
        self.members().cords.iter().filter_map(move |&cord| self.world.cord(cord).ok())
    }

    /// The regions of water that it still has.
    pub fn waters(self) -> impl Iterator<Item = WaterId> + use<'w> {
        self.members().waters.iter().copied()
    }

    /// The fields that it still has.
    pub fn fields(self) -> impl Iterator<Item = FieldId> + use<'w> {
        self.members().fields.iter().copied()
    }
}
