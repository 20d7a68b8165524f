//! Bodies in a snapshot. Mass and size are not saved, since they follow from the shapes.

use super::{Body, BodyIndex, BodyOptions, Motion};
use crate::collision::bvh::Workspace;
use crate::defaults::is_default;
use crate::dynamics::Core;
use crate::dynamics::shape::SavedShape;
use crate::error::{Result, check};
use crate::id::BodyId;
use crate::math::{Rotation, Vec2};
use crate::storage::{Order, SavedIds};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

/// The section of the bodies and their shapes.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    body_ids: SavedIds,
    shape_ids: SavedIds,
    /// In the order of their ids.
    bodies: Vec<SavedBody>,
}

#[derive(Serialize, Deserialize)]
struct SavedBody {
    /// Its properties alone. A definition's position and angle would not give back the same bits.
    definition: Body,
    state: State,
    shapes: Vec<SavedShape>,
}

/// The fields of a [`Motion`] that a step changes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    #[serde(skip_serializing_if = "is_default")]
    center: Vec2,
    rotation: Rotation,
    #[serde(skip_serializing_if = "is_default")]
    remainder: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    local_center: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    velocity: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    spin: f32,
    #[serde(skip_serializing_if = "is_default")]
    quiet_time: f32,
    #[serde(skip_serializing_if = "is_default")]
    force: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    torque: f32,
    #[serde(skip_serializing_if = "is_default")]
    previous_center: Vec2,
    previous_rotation: Rotation,
    #[serde(skip_serializing_if = "is_default")]
    previous_velocity: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    previous_spin: f32,
    #[serde(skip_serializing_if = "is_default")]
    turn: f32,
}

impl State {
    fn of(motion: &Motion) -> Self {
        Self {
            center: motion.center,
            rotation: motion.rotation,
            remainder: motion.remainder,
            local_center: motion.local_center,
            velocity: motion.velocity,
            spin: motion.spin,
            quiet_time: motion.quiet_time,
            force: motion.force,
            torque: motion.torque,
            previous_center: motion.previous_center,
            previous_rotation: motion.previous_rotation,
            previous_velocity: motion.previous_velocity,
            previous_spin: motion.previous_spin,
            turn: motion.turn,
        }
    }

    /// The force and the torque may be anything: a sum of them may have overflowed, and the next step then removes
    /// the body.
    fn restore(self, motion: &mut Motion) -> Result {
        check::saved_points([self.center, self.previous_center, self.remainder, self.local_center])?;
        check::finite([self.velocity, self.previous_velocity].into_iter().flat_map(<[f32; 2]>::from))?;
        check::finite([self.spin, self.previous_spin, self.turn])?;
        motion.quiet_time = check::range("quiet_time", self.quiet_time, 0.0, f32::MAX)?;
        (motion.center, motion.rotation) = (self.center, self.rotation);
        (motion.remainder, motion.local_center) = (self.remainder, self.local_center);
        (motion.velocity, motion.spin) = (self.velocity, self.spin);
        (motion.force, motion.torque) = (self.force, self.torque);
        (motion.previous_center, motion.previous_rotation) = (self.previous_center, self.previous_rotation);
        (motion.previous_velocity, motion.previous_spin) = (self.previous_velocity, self.previous_spin);
        motion.turn = self.turn;
        Ok(())
    }
}

/// The bodies' section of the cache.
#[derive(Default, Serialize, Deserialize)]
struct Cached {
    /// For each body: `quiet_shift`, `quiet_turn`, `aabb_margin_left`, `ahead`, and whether it is in a crowd.
    motions: Vec<(Vec2, f32, f32, Vec2, bool)>,
    awake: Vec<BodyId>,
    overloaded: Vec<BodyId>,
    boxed_for: f32,
}

impl Core {
    pub(crate) fn save_bodies(&self, snapshot: &mut Writer) {
        let bodies = &self.graph.bodies;
        let all = || bodies.ids.iter().map(|(_, &body)| (body, &bodies.motions[body]));
        let save = |(body, motion)| SavedBody {
            definition: self.properties_of(body),
            state: State::of(motion),
            shapes: self.shapes.of_body(&bodies.records[body]).map(|shape| self.save_shape(shape)).collect(),
        };
        let (body_ids, shape_ids) = (bodies.ids.saved_ids(), self.shapes.records.saved_ids());
        snapshot.put("bodies", &Saved { body_ids, shape_ids, bodies: all().map(save).collect() });

        let cached = Cached {
            motions: all()
                .map(|(body, it)| {
                    (it.quiet_shift, it.quiet_turn, it.aabb_margin_left, it.ahead, bodies.is_in_crowd(body))
                })
                .collect(),
            awake: bodies.awake.iter().map(|&body| self.id_of(body)).collect(),
            overloaded: bodies.overloaded.clone(),
            boxed_for: bodies.boxed_for,
        };
        snapshot.put_cache("bodies", &cached);
    }

    /// Adds the bodies asleep, and gives those that were asleep when they were saved.
    pub(crate) fn load_bodies(&mut self, snapshot: &mut Reader<'_>) -> Result<Vec<BodyIndex>> {
        let Saved { body_ids, shape_ids, bodies } = snapshot.take("bodies")?;
        self.graph.bodies.ids = body_ids.restore(bodies.len())?;
        self.shapes.records = shape_ids.restore(bodies.iter().map(|body| body.shapes.len()).sum())?;
        let mut sleepers = Vec::new();
        for (key, SavedBody { definition, state, shapes }) in self.graph.bodies.ids.keys().into_iter().zip(bodies) {
            definition.check()?;
            let mut motion = Motion::of(&definition, &self.tolerances);
            state.restore(&mut motion)?;
            let body = self.graph.bodies.insert_as(key, BodyOptions::of(&definition), motion);
            shapes.into_iter().try_for_each(|shape| self.load_shape(body, shape))?;
            self.restore_mass(body);
            sleepers.extend((!definition.awake).then_some(body));
        }
        self.fill_trees();
        Ok(sleepers)
    }

    pub(crate) fn load_body_cache(&mut self, snapshot: &Reader<'_>) -> Result {
        let Cached { motions, awake, overloaded, boxed_for } = snapshot.take_cache("bodies")?;
        let bodies = &mut self.graph.bodies;
        check::sound(motions.len() == bodies.ids.count && boxed_for.is_finite(), "the cache is of other bodies")?;
        (bodies.overloaded, bodies.boxed_for) = (overloaded, boxed_for);
        bodies.in_crowd.resize(bodies.records.moving.len(), false);
        for ((_, &body), cached) in bodies.ids.iter().zip(motions) {
            let (motion, is_in_crowd) = (&mut bodies.motions[body], cached.4);
            (motion.quiet_shift, motion.quiet_turn, motion.aabb_margin_left, motion.ahead, _) = cached;
            if is_in_crowd {
                check::sound(bodies.records[body].is_dynamic(), "a body in a crowd is not dynamic")?;
                bodies.in_crowd[body.slot()] = true;
            }
        }
        for id in awake {
            let body = bodies.find(id)?;
            let record = &bodies.records[body];
            check::sound(record.options.enabled && !body.is_static() && !record.is_awake(), "a body cannot wake")?;
            bodies.list_awake(body);
        }
        Ok(())
    }

    /// Weighs a body that is being loaded.
    pub(crate) fn restore_mass(&mut self, body: BodyIndex) {
        let saved = self.graph.bodies.motions[body];
        self.update_mass(body);
        let motion = &mut self.graph.bodies.motions[body];
        // Even a shift of the centre by nothing can change the sign of a zero.
        if motion.local_center == saved.local_center {
            (motion.center, motion.previous_center) = (saved.center, saved.previous_center);
            motion.velocity = if body.is_static() { Vec2::ZERO } else { saved.velocity };
        }
    }

    /// The level goes first, while there is nothing for it to wake.
    fn fill_trees(&mut self) {
        let mut bodies: Vec<BodyIndex> = self.graph.bodies.ids.iter().map(|(_, &body)| body).collect();
        bodies.order_by_key(|body| !body.is_static());
        for body in bodies {
            let record = &self.graph.bodies.records[body];
            if record.options.enabled {
                self.insert_parts(record.first_part, usize::MAX);
            }
        }
        self.proxies.tidy(&mut Workspace::default());
    }
}
