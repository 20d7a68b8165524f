//! Places prefabs on a stage, and names their members `INSTANCE/MEMBER`.

use std::sync::Arc;

use stun2d::{InstanceId, Placement, World};

use super::Stage;
use super::fault::refusal;
use super::library::{Library, spawned_later};
use super::names::{Named, Names};
use super::prefab::{NameList, ScenePrefab};
use super::script::Deed;
use crate::model::{Instance, Marker};
use crate::{Error, Scene, check};

impl Named for InstanceId {
    const KIND: &'static str = "instance";

    fn is_in(self, world: &World) -> bool {
        world.instance(self).is_ok()
    }
}

impl Stage {
    /// Spawns a prefab, as a `spawn` action does. Its members and its markers are named `NAME/MEMBER`. If an instance
    /// has this name already, the new one is `NAME#2`, `NAME#3` and so on. `NAME/MEMBER` may have at most 1,000
    /// bytes.
    pub fn spawn(&mut self, name: &str, prefab: &ScenePrefab, placement: Placement) -> Result<InstanceId, Error> {
        check::name_length(name.len() + "/".len() + prefab.names.longest, "the name of a member, as `NAME/MEMBER`,")?;
        let mut instance = prefab.spawn(&mut self.world, placement).map_err(refusal)?;
        let (world, names, new) = (&self.world, &prefab.names, &instance.spawned);
        let wanted = self.instances.intern(name);
        let name = self.instances.give(wanted, new.id(), world);
        let name = &*self.instances.text(name);
        self.bodies.give_to_members(name, &names.bodies, |id| new.body(id), world);
        self.joints.give_to_members(name, &names.joints, |id| new.joint(id), world);
        self.tracks.give_to_members(name, &names.tracks, |id| new.track(id), world);
        self.cords.give_to_members(name, &names.cords, |id| new.cord(id), world);
        self.waters.give_to_members(name, &names.waters, |id| new.water(id), world);
        self.fields.give_to_members(name, &names.fields, |id| new.field(id), world);
        self.soft_bodies.give_to_members(name, &names.soft_bodies, |id| new.soft_body(id), world);
        for member in instance.markers.iter_mut().filter_map(|marker| marker.name.as_mut()) {
            *member = member_name(name, member);
        }
        if !instance.markers.is_empty() {
            self.markers.push((new.id(), instance.markers.into()));
        }
        Ok(new.id())
    }

    /// The instance of this name, if it is in the world now.
    pub fn instance_id(&self, name: &str) -> Option<InstanceId> {
        self.instances.bearer(name, &self.world)
    }

    /// The markers of the instances that are in the world, where they were placed. The scene's own markers are in the
    /// [`Scene`].
    pub fn markers(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(|(id, _)| id.is_in(&self.world)).flat_map(|(_, markers)| markers.iter())
    }

    pub(super) fn add_instances(&mut self, instances: &[Instance], library: &Library) -> Result<(), Error> {
        for (index, given) in instances.iter().enumerate() {
            let id =
                library.find(given).and_then(|prefab| self.spawn(given.name_or_default(), prefab, given.definition));
            id.map_err(|error| error.in_item("instances", index))?;
        }
        Ok(())
    }

    /// Makes known the names that `spawn` actions will give, so that any action may use them.
    pub(super) fn foresee_instances(&mut self, scene: &Scene, library: &Library) -> Result<(), Error> {
        for (_, given) in spawned_later(scene) {
            let (name, names) = (given.name_or_default(), &library.find(given)?.names);
            self.instances.define(Some(name));
            self.bodies.foresee_members(name, &names.bodies);
            self.joints.foresee_members(name, &names.joints);
            self.tracks.foresee_members(name, &names.tracks);
            self.cords.foresee_members(name, &names.cords);
            self.waters.foresee_members(name, &names.waters);
            self.fields.foresee_members(name, &names.fields);
        }
        Ok(())
    }

    /// Prepares the `instance` key of a `remove` action.
    pub(super) fn prepare_instance_removal(&mut self, instance: Option<&str>) -> Result<Deed, Error> {
        let instance = instance.map(|name| self.instances.resolve("instance", name)).transpose()?;
        Ok(Box::new(move |Stage { world, instances, .. }| {
            instance.map_or(Ok(()), |name| Ok(world.remove_instance(instances.id(name, world)?)?))
        }))
    }

    /// Call when no event is pending. A game may spawn and remove instances for ever, and each brings many names.
    pub(super) fn forget_gone_instances(&mut self) {
        if self.instances.forget_the_gone(&self.world) {
            self.markers.retain(|(id, _)| id.is_in(&self.world));
        }
        self.tracks.forget_the_gone(&self.world);
        self.cords.forget_the_gone(&self.world);
        self.waters.forget_the_gone(&self.world);
        self.fields.forget_the_gone(&self.world);
    }
}

/// Prepares a `spawn` action.
pub(super) fn prepare_spawn(given: &Instance, library: &Library) -> Result<Deed, Error> {
    let (given, prefab) = (given.clone(), Arc::clone(library.find(given)?));
    Ok(Box::new(move |stage| Ok(stage.spawn(given.name_or_default(), &prefab, given.definition).map(drop)?)))
}

fn member_name(instance: &str, member: &str) -> String {
    format!("{instance}/{member}")
}

impl<Id: Named> Names<Id> {
    fn give_to_members(
        &mut self,
        instance: &str,
        members: &NameList<Id>,
        copy_of: impl Fn(Id) -> stun2d::Result<Id>,
        world: &World,
    ) {
        for (member, id) in members.all.iter().filter_map(|(member, id)| Some((member, copy_of(*id).ok()?))) {
            let name = self.intern(&member_name(instance, member));
            self.give(name, id, world);
        }
    }

    fn foresee_members(&mut self, instance: &str, members: &NameList<Id>) {
        members.all.iter().for_each(|(member, _)| _ = self.define(Some(&member_name(instance, member))));
    }
}
