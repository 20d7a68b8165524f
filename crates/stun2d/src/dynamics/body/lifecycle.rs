//! Adding, finding and removing bodies, and the edits that take one out of the world and put it back.

use super::{Body, BodyIndex, BodyMut, BodyOptions, BodyRef, BodyType, Motion};
use crate::dynamics::Core;
use crate::dynamics::Graph;
use crate::dynamics::shape::Blueprint;
use crate::dynamics::shape::Layer;
use crate::error::{Error, Result};
use crate::event::{Event, Removal};
use crate::features::{Edit, Leave};
use crate::id::BodyId;
use crate::math::{Transform, Vec2};
use crate::recording::record;
use crate::storage::{Digest, NONE, Side};
use crate::tuning::work::PREFETCH_DISTANCE;
use crate::world::World;
use serde::Serialize;
use stun2d_lanes::{prefetch, prefetch_all};

impl World {
    /// The most bodies, and the most convex parts of shapes, that a world holds.
    pub const MAX_BODIES: usize = 10_000_000;

    /// Adds a body with its shapes.
    #[doc(alias = "CreateBody", alias = "insert")]
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        record!(self.add_body(body));
        body.check()?;
        self.features.all().try_for_each(|feature| feature.check(&body))?;
        let blueprints = self.core.check_shapes(&body.shapes)?;
        let index = self.add_checked_body(body, blueprints);
        Ok(BodyId(self.core.graph.bodies.records[index].key))
    }

    /// Adds a body whose shapes are `blueprints`, whatever its own list holds.
    pub(crate) fn add_checked_body(&mut self, body: Body, blueprints: Vec<Blueprint>) -> BodyIndex {
        let mut motion = Motion::of(&body, &self.core.tolerances);
        motion.place(Transform::new(body.position, body.angle));
        let options = BodyOptions::of(&body);
        let index = self.core.store_body(options, motion, blueprints, &body);

        let is_moving = body.velocity != Vec2::ZERO || body.angular_velocity != 0.0;
        let awake = body.awake
            || !body.can_sleep
            || !self.core.settings.sleep
            || (is_moving && body.kind == BodyType::Kinematic);
        if awake && !index.is_static() {
            let motion = &mut self.core.graph.bodies.motions[index];
            (motion.velocity, motion.spin) =
                (options.unlocked(body.velocity), if body.lock_rotation { 0.0 } else { body.angular_velocity });
            (motion.previous_velocity, motion.previous_spin) = (motion.velocity, motion.spin);
            self.core.graph.wake(index);
        }
        let id = self.core.id_of(index);
        self.features.all_mut().for_each(|feature| feature.adopt(id, &body));
        self.enter(index);
        index
    }

    /// Lets a stored body meet the rest of the world, if it is enabled.
    pub(crate) fn enter(&mut self, body: BodyIndex) {
        let record = &self.core.graph.bodies.records[body];
        if record.options.enabled {
            self.core.insert_parts(record.first_part, usize::MAX);
            self.notify(Edit::Entered(body));
        }
    }

    /// Removes a body with its shapes and its joints, and wakes what touched it or was joined to it.
    #[doc(alias = "DestroyBody")]
    pub fn remove_body(&mut self, id: BodyId) -> Result {
        record!(self.remove_body(id));
        self.core.graph.bodies.find(id).map(|body| self.destroy_body(body))
    }

    /// Removes a body on the engine's own account.
    pub(crate) fn expel(&mut self, body: BodyIndex, reason: Removal) {
        let tagged = self.core.graph.bodies.records[body].tagged();
        self.destroy_body(body);
        self.core.events.pending.push(Event::Removed { body: tagged, reason });
    }

    pub(crate) fn destroy_body(&mut self, body: BodyIndex) {
        self.core.prefetch_for_removal(body);
        self.notify(Edit::Leaving(body, Leave::Removed));
        while self.core.graph.bodies.records[body].first_joint != NONE {
            let joint = Side(self.core.graph.bodies.records[body].first_joint).edge();
            self.core.events.pending.push(Event::JointRemoved { joint: self.core.graph.joints.tagged(joint) });
            self.core.destroy_joint(joint);
        }
        self.core.withdraw(body);
        while self.core.graph.bodies.records[body].first_part != NONE {
            self.core.discard_shape(self.core.shapes.parts[self.core.graph.bodies.records[body].first_part].shape);
        }
        self.core.graph.bodies.forget_ignored_pairs(body);
        self.core.graph.bodies.remove(body);
    }

    /// Changes a body's type, whether it is enabled, or whether it is a character. Gives its index, which may be new.
    pub(crate) fn transform_body(&mut self, mut body: BodyIndex, change: impl FnOnce(&mut BodyOptions)) -> BodyIndex {
        let old = self.core.graph.bodies.records[body].options;
        let mut new = old;
        change(&mut new);
        let BodyOptions { kind, enabled, character, .. } = new;
        if new == old {
            return body;
        }
        if old.enabled {
            self.notify(Edit::Leaving(body, if enabled { Leave::Retyped } else { Leave::Disabled }));
        }
        let joints = self.core.detach_joints_of(body);
        self.core.withdraw(body);
        self.core.graph.bodies.records[body].options = BodyOptions { kind: old.kind, ..new };
        let old_index = body;
        if (old.kind, old.character) != (kind, character) {
            body = self.core.graph.bodies.retype(body, kind);
            let mut part = self.core.graph.bodies.records[body].first_part;
            while part != NONE {
                self.core.shapes.parts[part].body = body;
                part = self.core.shapes.parts[part].next;
            }
            self.core.update_mass(body);
            self.core.clear_force_on(body);
            self.core.aims.retain(|&(id, _)| id != BodyId(self.core.graph.bodies.records[body].key));
        }
        self.core.reattach_joints(&joints, old_index, body);
        if enabled {
            // Its new boxes may have less room than the old ones had.
            self.core.graph.bodies.motions[body].aabb_margin_left = 0.0;
            self.core.insert_parts(self.core.graph.bodies.records[body].first_part, usize::MAX);
            self.core.graph.wake_with_neighbours(body);
            self.notify(Edit::Entered(body));
        }
        body
    }

    /// A body, to read.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        self.core.graph.bodies.find(id).map(|index| BodyRef { world: self, index })
    }

    /// A body, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        let index = self.core.graph.bodies.find(id)?;
        self.note_edit(id);
        Ok(BodyMut { world: self, index })
    }

    /// Every body, in an order that is the same on every machine.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.core.graph.bodies.ids.iter().map(|(_, &index)| BodyRef { world: self, index })
    }

    /// The bodies that are awake, in an order that is the same on every machine. Its cost follows their number.
    #[doc(alias = "active_bodies")]
    pub fn awake_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.core.graph.bodies.awake.iter().map(|&index| BodyRef { world: self, index })
    }

    /// Takes back the forces and torques that have been applied to any body since the last step.
    pub fn clear_forces(&mut self) {
        record!(self.clear_forces());
        self.core.clear_all_forces();
    }
}

impl Core {
    pub(crate) fn check_room(&self, parts: usize) -> Result {
        if self.graph.bodies.ids.count.max(self.shapes.parts.len() - self.shapes.free_parts.len() + parts)
            >= World::MAX_BODIES
        {
            return Err(Error::invalid(
                "shapes",
                format_args!("would pass the world's limit of {} bodies or parts; remove some", World::MAX_BODIES),
            ));
        }
        Ok(())
    }

    /// Stores and weighs a body, which is asleep and in no tree yet. Its id depends on its shapes and on `source`,
    /// which is its definition or the centre of its parent.
    pub(crate) fn store_body(
        &mut self,
        options: BodyOptions,
        motion: Motion,
        shapes: Vec<Blueprint>,
        source: &impl Serialize,
    ) -> BodyIndex {
        let of_shapes = self.digest(|hasher| shapes.iter().for_each(|shape| shape.add_to(hasher)));
        let body = self.graph.bodies.insert(options, motion, self.stamp(&(source, of_shapes)));
        for blueprint in shapes {
            self.store_shape(body, blueprint);
        }
        self.update_mass(body);
        body
    }

    /// Starts to load what removing a moving body reads. In a large world each record misses the cache, and the removal
    /// itself would wait for them one after another.
    fn prefetch_for_removal(&self, body: BodyIndex) {
        let Graph { bodies, contacts, .. } = &self.graph;
        let record = &bodies.records[body];
        bodies.prefetch(body, 0..size_of::<Motion>());
        prefetch(bodies.awake.as_ptr().wrapping_add(record.awake_index as usize));
        if let Some(part) = self.shapes.parts.get(record.first_part).filter(|part| part.layer == Layer::Moving) {
            prefetch_all(part);
            prefetch_all(&self.shapes.records[part.shape]);
            self.proxies
                .moving
                .place(part.proxy)
                .into_iter()
                .for_each(|place| prefetch_all(self.proxies.moving.node(place.node())));
        }
        for side in contacts.adjacency.iter(record.first_contact).take(PREFETCH_DISTANCE) {
            contacts.prefetch_for_removal(side, bodies);
        }
    }

    /// Takes a body that has no joints attached out of the trees and off the list of awake ones.
    fn withdraw(&mut self, body: BodyIndex) {
        self.remove_contacts_of_body(body);
        self.withdraw_parts(self.graph.bodies.records[body].first_part, usize::MAX);
        if self.graph.bodies.records[body].is_awake() {
            self.graph.bodies.unlist_awake(body);
            self.graph.changed = true;
        }
        self.graph.bodies.motions[body].forget_path();
    }

    fn clear_all_forces(&mut self) {
        while let Some(id) = self.pushed.pop() {
            if let Ok(body) = self.graph.bodies.find(id) {
                self.clear_force_on(body);
            }
        }
    }

    pub(crate) fn clear_force_on(&mut self, body: BodyIndex) {
        let motion = &mut self.graph.bodies.motions[body];
        (motion.force, motion.torque) = (Vec2::ZERO, 0.0);
    }

    /// Gives each kinematic body that has an aim the velocity that reaches it, and stops those that have arrived.
    pub(crate) fn steer_to_aims(&mut self, dt: f32) {
        let mut aims = std::mem::take(&mut self.aims);
        // In the order given, so that a new aim overrules an old one, and the stop that follows it.
        aims.retain_mut(|(id, aim)| {
            let Ok(body) = self.graph.bodies.find(*id) else { return false };
            let can_turn = !self.graph.bodies.records[body].options.lock_rotation;
            let motion = &mut self.graph.bodies.motions[body];
            (motion.velocity, motion.spin) = aim.map_or((Vec2::ZERO, 0.0), |pose| {
                let shift = (pose * motion.local_center - motion.center) - motion.remainder;
                (shift / dt, if can_turn { (motion.rotation.inverse() * pose.rotation).angle() / dt } else { 0.0 })
            });
            if motion.is_moving() {
                self.graph.wake_with_neighbours(body);
            }
            aim.take().is_some()
        });
        self.aims = aims;
    }
}
