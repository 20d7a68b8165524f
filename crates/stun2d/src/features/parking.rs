//! Lets bodies sleep through being switched off and on, as a chunk of a streamed level is.
//!
//! A game switches bodies one by one, so for a while a crate may have no floor. Whether it must wake is known only at
//! the next step. So each sleeper that a switch disturbs is **parked**: it gets a digest of all that it rested on. In the
//! first step for which it is on, it wakes to find its contacts. If every body of its island has the same digest as
//! before, the island goes back to sleep before the solver runs.

use super::{Edit, Feature, Leave};
use crate::collision::broad_phase::may_collide;
use crate::collision::distance;
use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyIndex, BodyRef};
use crate::dynamics::shape::{Layer, Part};
use crate::error::{Result, Verdict};
use crate::id::BodyId;
use crate::math::Vec2;
use crate::storage::{Digest, reusing_clone, sorted};
use crate::world::World;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

reusing_clone! {
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Parking {
        /// The parked bodies with their digests, in the order of their ids.
        digests: Vec<(BodyId, u64)>,
        /// Whether a body has been switched since the last step. If not, every parked body is off.
        is_due: bool,
    }
}

impl Parking {
    fn has(&self, body: BodyId) -> bool {
        sorted::get(&self.digests, body).is_some()
    }

    /// The body will not go back to sleep on this feature's account.
    pub fn forget(&mut self, body: BodyId) {
        sorted::set(&mut self.digests, body, None);
    }

    /// The parked bodies that are on.
    fn due(&self, core: &Core) -> impl Iterator<Item = (BodyIndex, u64)> {
        let bodies = &core.graph.bodies;
        let found = self.digests.iter().filter_map(|&(id, digest)| Some((bodies.find(id).ok()?, digest)));
        found.filter(|&(body, _)| bodies.records[body].options.enabled)
    }
}

impl World {
    /// Enables or disables a body.
    pub(crate) fn switch_body(&mut self, body: BodyIndex, enabled: bool) {
        if self.core.graph.bodies.records[body].options.enabled == enabled {
            return;
        }
        if !enabled {
            self.park_around(body);
        }
        self.features.parking.is_due = !self.features.parking.digests.is_empty();
        if enabled && self.may_return_asleep(body) {
            self.core.graph.bodies.records[body].options.enabled = true;
            self.core.graph.bodies.motions[body].aabb_margin_left = 0.0;
            self.enter(body);
        } else {
            self.transform_body(body, |options| options.enabled = enabled);
        }
    }

    /// Parks a body that is about to be switched off, the sleepers near it, and the islands that will wake.
    fn park_around(&mut self, body: BodyIndex) {
        let (mut sleepers, awake_count) = (vec![body], self.core.graph.bodies.awake.len());
        self.core.for_each_part_near(body, |part| sleepers.push(part.body));
        sleepers.retain(|&body| !body.is_static() && !self.core.graph.bodies.records[body].is_awake());
        self.core.wake_dependants(body);
        sleepers.extend(&self.core.graph.bodies.awake[awake_count..]);
        for body in sleepers {
            let id = self.core.id_of(body);
            // A character forgets its ground when it is switched off, and must look for it again.
            if !self.features.parking.has(id) && self.core.graph.bodies.records[body].options.character.is_none() {
                let digest = self.digest_of_rest(body);
                sorted::set(&mut self.features.parking.digests, id, Some(digest));
            }
        }
    }

    /// Whether a body that is off can come back with no body waking. Joined bodies are always awake together.
    fn may_return_asleep(&self, body: BodyIndex) -> bool {
        let (bodies, joints) = (&self.core.graph.bodies, self.core.joints_and_gears_of(body));
        let is_parked = |body: BodyIndex| {
            let record = &bodies.records[body];
            let rests = !record.is_awake() && !bodies.motions[body].is_moving() && record.options.can_sleep;
            body.is_static() || (rests && self.core.settings.sleep && self.features.parking.has(self.core.id_of(body)))
        };
        let mut joined = joints.into_iter().flat_map(|joint| self.core.graph.joint_bodies(joint));
        is_parked(body) && joined.all(|other| !bodies.records[other].options.enabled || is_parked(other))
    }

    /// A digest of a body and of all that acts on it. It has places relative to the body, so that a chunk may be moved
    /// as a whole, and the origin shifted.
    fn digest_of_rest(&self, index: BodyIndex) -> u64 {
        let (core, body) = (&self.core, BodyRef { world: self, index });
        let place_of = |other: BodyIndex| {
            let motion = &core.graph.bodies.motions[other];
            let slops = (motion.center - body.center()) / core.tolerances.slop;
            ([slops.x, slops.y].map(libm::roundf), motion.rotation, motion.velocity, motion.spin)
        };
        // The order of neighbours and joints may change, so their digests are summed.
        let mut sum = 0u64;
        core.for_each_part_near(index, |part| {
            sum = sum.wrapping_add(core.digest(|hasher| {
                part.convex.add_to(hasher);
                core.shapes.records[part.shape].add_to(hasher);
                hasher.value(&place_of(part.body));
            }));
        });
        for joint in body.joints().filter(|joint| core.graph.joint_is_enabled(joint.index)) {
            let places = core.graph.joint_bodies(joint.index).map(place_of);
            sum = sum.wrapping_add(core.digest(|hasher| hasher.value(&(joint.definition(), places))));
        }
        core.digest(|hasher| {
            let is_placed = self.features.buoyancy.digest_around(core, index, hasher);
            let position = if is_placed { body.position() } else { Vec2::ZERO };
            let definition = Body { position, awake: false, ..body.definition() };
            hasher.value(&(definition, body.force(), body.torque(), core.gravity(), sum));
        })
    }

    /// Before a step's contacts: wakes the parked bodies that have none, so that the step finds them.
    pub(crate) fn wake_parked(&mut self) {
        if !self.features.parking.is_due {
            return;
        }
        let bodies = &self.core.graph.bodies;
        let due = self.features.parking.due(&self.core).map(|(body, _)| body);
        let returned: Vec<BodyIndex> = due.filter(|&body| bodies.records[body].contact_count == 0).collect();
        returned.into_iter().for_each(|body| self.core.graph.wake(body));
    }

    /// After a step's contacts: puts the islands for which nothing has changed back to sleep, and gives their bodies.
    pub(crate) fn rest_parked(&mut self) -> Vec<BodyIndex> {
        if !self.features.parking.is_due {
            return Vec::new();
        }
        let (graph, mut rested) = (&self.core.graph, Vec::new());
        let may_rest =
            |body| self.core.settings.sleep && graph.bodies.records[body].is_awake() && graph.may_be_stopped(body);
        let due = self.features.parking.due(&self.core);
        let unchanged = due.filter(|&(body, digest)| may_rest(body) && self.digest_of_rest(body) == digest);
        let mut unchanged: BTreeSet<BodyIndex> = unchanged.map(|(body, _)| body).collect();
        while let Some(&first) = unchanged.first() {
            let island = self.core.graph.island_of(first);
            if island.iter().filter(|body| unchanged.remove(body)).count() == island.len() {
                self.core.graph.put_to_sleep(&island);
                rested.extend(island);
            }
        }
        let (parking, bodies) = (&mut self.features.parking, &self.core.graph.bodies);
        parking.digests.retain(|&(id, _)| bodies.find(id).is_ok_and(|body| !bodies.records[body].options.enabled));
        parking.is_due = false;
        rested
    }
}

impl Core {
    /// Calls `visit` with each part that a body may rest on, or that may rest on the body.
    fn for_each_part_near(&self, body: BodyIndex, mut visit: impl FnMut(&Part)) {
        let (bodies, range) = (&self.graph.bodies, self.tolerances.margin);
        let pose = bodies.motions[body].pose();
        let trees = [&self.proxies.moving].into_iter().chain((!body.is_static()).then_some(&*self.proxies.level));
        for (_, own) in self.shapes.present_parts(&bodies.records[body]).filter(|(_, it)| it.layer != Layer::Sensors) {
            for tree in trees.clone() {
                tree.for_each_overlap(own.convex.aabb(pose).grown(range), |index| {
                    let other = &self.shapes.parts[index];
                    let relative = bodies.motions[other.body].pose().relative_to(pose);
                    if may_collide(own, other, bodies, &self.shapes, &self.graph.joints)
                        && distance(&own.convex, &other.convex, relative).distance <= range
                    {
                        visit(other);
                    }
                });
            }
        }
    }
}

impl Feature for Parking {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        if let Edit::Leaving(body, Leave::Removed) = edit {
            self.forget(core.id_of(body));
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.digests.iter().for_each(|(body, digest)| inventory.add(Object::Body(*body), "parked", digest));
    }

    fn validate(&self, core: &Core) -> Verdict {
        core.graph.bodies.validate_list(self.digests.iter().map(|&(body, _)| body))
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.digests.is_empty() {
            snapshot.put("parking", self);
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        *self = snapshot.take("parking")?;
        Ok(())
    }
}
