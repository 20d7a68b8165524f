//! Adding, finding and removing bodies, and the edits that take one out of the world and put it back.

use super::notice::{Leave, Notice};
use super::shapes::Blueprint;
use super::{BodyMut, BodyRef, World};
use crate::define::{Body, BodyOptions, BodyType};
use crate::error::{Error, Result};
use crate::event::{Event, Removal};
use crate::id::BodyId;
use crate::math::{Transform, Vec2};
use crate::store::{BodyIndex, Motion, NONE, Side};

impl World {
    /// The most bodies, and the most convex parts of shapes, that a world holds.
    pub const MAX_BODIES: usize = 10_000_000;

    /// Adds a body with its shapes.
    #[doc(alias = "CreateBody", alias = "insert")]
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        body.check(&self.tolerances)?;
        let blueprints = self.check_shapes(&body.shapes)?;
        let index = self.add_checked_body(body, blueprints);
        Ok(BodyId(self.graph.bodies.records[index].key))
    }

    pub(super) fn check_room(&self, parts: usize) -> Result {
        if self.graph.bodies.ids.count.max(self.shapes.parts.len() - self.shapes.free_parts.len() + parts)
            >= Self::MAX_BODIES
        {
            return Err(Error::invalid(
                "shapes",
                format_args!("would pass the world's limit of {} bodies or parts; remove some", Self::MAX_BODIES),
            ));
        }
        Ok(())
    }

    /// Adds a body whose shapes are `blueprints`, whatever its own list holds.
    pub(super) fn add_checked_body(&mut self, body: Body, blueprints: Vec<Blueprint>) -> BodyIndex {
        let mut motion = Motion {
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            gravity_scale: body.gravity_scale,
            acceleration: body.acceleration,
            sleep_speed: body.sleep_speed.unwrap_or(self.tolerances.sleep_speed),
            ..Motion::default()
        };
        motion.place(Transform::new(body.position, body.angle));
        let index = self.store_body(body.options, motion, blueprints);

        let is_moving = body.velocity != Vec2::ZERO || body.angular_velocity != 0.0;
        let awake = body.awake
            || !body.options.can_sleep
            || !self.settings.sleep
            || (is_moving && body.options.kind == BodyType::Kinematic);
        if awake && !index.is_static() {
            let motion = &mut self.graph.bodies.motions[index];
            (motion.velocity, motion.spin) =
                (body.velocity, if body.options.lock_rotation { 0.0 } else { body.angular_velocity });
            (motion.previous_velocity, motion.previous_spin) = (motion.velocity, motion.spin);
            self.graph.wake(index);
        }
        self.adopt_fluids(index, body.fluids);
        self.adopt_characters(index, body.character);
        self.adopt_cutting(index, body.cutting);
        self.enter(index);
        index
    }

    /// Stores and weighs a body, which is asleep and in no tree yet.
    pub(super) fn store_body(&mut self, options: BodyOptions, motion: Motion, shapes: Vec<Blueprint>) -> BodyIndex {
        let body = self.graph.bodies.insert(options, motion);
        for blueprint in shapes {
            self.store_shape(body, blueprint);
        }
        self.update_mass(body);
        body
    }

    /// Lets a stored body meet the rest of the world, if it is enabled.
    pub(super) fn enter(&mut self, body: BodyIndex) {
        let record = &self.graph.bodies.records[body];
        if record.options.enabled {
            self.insert_parts(record.first_part, usize::MAX);
            self.notify(Notice::Entered(body));
        }
    }

    /// Removes a body with its shapes and its joints, and wakes what touched it or was joined to it.
    #[doc(alias = "DestroyBody")]
    pub fn remove_body(&mut self, id: BodyId) -> Result {
        self.graph.bodies.find(id).map(|body| self.destroy_body(body))
    }

    /// Removes a body on the engine's own account.
    pub(super) fn expel(&mut self, body: BodyIndex, reason: Removal) {
        let tagged = self.graph.bodies.records[body].tagged();
        self.destroy_body(body);
        self.events.pending.push(Event::Removed { body: tagged, reason });
    }

    pub(super) fn destroy_body(&mut self, body: BodyIndex) {
        self.notify(Notice::Leaving(body, Leave::Removed));
        while self.graph.bodies.records[body].first_joint != NONE {
            let joint = Side(self.graph.bodies.records[body].first_joint).edge();
            self.events.pending.push(Event::JointRemoved { joint: self.graph.joints.tagged(joint) });
            self.destroy_joint(joint);
        }
        self.withdraw(body);
        while self.graph.bodies.records[body].first_part != NONE {
            self.discard_shape(self.shapes.parts[self.graph.bodies.records[body].first_part].shape);
        }
        self.graph.bodies.remove(body);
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

    /// Changes a body's type, or whether it is enabled, and gives its index, which may be new.
    pub(super) fn transform_body(&mut self, mut body: BodyIndex, kind: BodyType, enabled: bool) -> BodyIndex {
        let old = self.graph.bodies.records[body].options;
        if (old.kind, old.enabled) == (kind, enabled) {
            return body;
        }
        if old.enabled {
            self.notify(Notice::Leaving(body, if enabled { Leave::Retyped } else { Leave::Disabled }));
        }
        let joints = self.detach_joints_of(body);
        self.withdraw(body);
        self.graph.bodies.records[body].options.enabled = enabled;
        let old_index = body;
        if old.kind != kind {
            body = self.graph.bodies.retype(body, kind);
            let mut part = self.graph.bodies.records[body].first_part;
            while part != NONE {
                self.shapes.parts[part].body = body;
                part = self.shapes.parts[part].next;
            }
            self.update_mass(body);
            self.clear_force_on(body);
            self.aims.retain(|&(id, _)| id != BodyId(self.graph.bodies.records[body].key));
        }
        self.reattach_joints(&joints, old_index, body);
        if enabled {
            // Its new boxes may have less room than the old ones had.
            self.graph.bodies.motions[body].slack = 0.0;
            self.insert_parts(self.graph.bodies.records[body].first_part, usize::MAX);
            self.graph.rouse_with_neighbours(body);
            self.notify(Notice::Entered(body));
        }
        body
    }

    /// A body, to read.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        self.graph.bodies.find(id).map(|index| BodyRef { world: self, index })
    }

    /// A body, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        self.graph.bodies.find(id).map(|index| BodyMut { world: self, index })
    }

    /// Every body, in an order that is the same on every machine.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.graph.bodies.ids.iter().map(|(_, &index)| BodyRef { world: self, index })
    }

    /// The bodies that are awake, in an order that is the same on every machine. Its cost follows their number.
    #[doc(alias = "active_bodies")]
    pub fn awake_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.graph.bodies.awake.iter().map(|&index| BodyRef { world: self, index })
    }

    /// The bodies that the last step moved, so that a game need update only their sprites. Its cost follows the
    /// number of awake bodies.
    #[doc(alias = "b2BodyMoveEvent")]
    pub fn moved_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let bodies = &self.graph.bodies;
        let slept = self
            .graph
            .just_slept
            .iter()
            .filter_map(|&id| bodies.find(id).ok())
            .filter(|&body| !bodies.records[body].is_awake());
        let has_moved = |&body: &BodyIndex| {
            let motion = &bodies.motions[body];
            motion.center != motion.previous_center || motion.rotation != motion.previous_rotation
        };
        bodies.awake.iter().copied().chain(slept).filter(has_moved).map(|index| BodyRef { world: self, index })
    }

    /// Takes back the forces and torques that have been applied to any body since the last step.
    pub fn clear_forces(&mut self) {
        while let Some(id) = self.pushed.pop() {
            if let Ok(body) = self.graph.bodies.find(id) {
                self.clear_force_on(body);
            }
        }
    }

    pub(super) fn clear_force_on(&mut self, body: BodyIndex) {
        let motion = &mut self.graph.bodies.motions[body];
        (motion.force, motion.torque) = (Vec2::ZERO, 0.0);
    }

    /// Gives each kinematic body that has an aim the velocity that reaches it, and stops those that have arrived.
    pub(super) fn steer_to_aims(&mut self, dt: f32) {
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
                self.graph.rouse_with_neighbours(body);
            }
            aim.take().is_some()
        });
        self.aims = aims;
    }
}
