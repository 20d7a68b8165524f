//! What a character does to dynamic bodies: it weighs on them and pushes them, with forces that have limits.

use super::stages::CharacterScratch;
use super::{Characters, Hit, Mover, Shove, Walker};
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::id::BodyId;
use crate::math::{Real, Vec2};

/// The default push for each kilogram of a character, in m/s²: about twice its weight on Earth.
const PUSH: f32 = 20.0;
/// Normals with a cosine under this are on opposite sides.
const OPPOSITE: f32 = -0.1;

impl Characters {
    /// Notes a character's loads on dynamic bodies, and gives its body the velocity that the solver is to see.
    pub(crate) fn lean(
        &mut self,
        core: &mut Core,
        place: usize,
        body: BodyIndex,
        dt: f32,
        scratch: &mut CharacterScratch,
    ) {
        let (mut walker, bodies) = (self.walkers[place], &core.graph.bodies);
        let ground = core.ground_body(&walker).filter(|&ground| bodies.records[ground].is_dynamic());
        let bears = ground.filter(|&ground| bodies.records[ground].is_awake());
        if !bodies.records[body].is_awake() && bears.is_none() {
            return;
        }
        let mut mover = core.mover(body, walker.settings, &mut scratch.room);
        let motion = &bodies.motions[body];
        // If it followed every tremor of dynamic ground, it would keep that awake.
        let is_still = ground.is_some() && motion.velocity.length() < motion.sleep_speed;
        let mut velocity = if is_still || !bodies.records[body].is_awake() { Vec2::ZERO } else { motion.velocity };
        let wish = walker.flight + mover.right() * walker.speed;
        let reach = velocity.length().greater(wish.length()) * dt + 2.0 * mover.around.skin;
        mover.around.look_around(reach);

        let (mut strength, mut weighs, last_shove, first_load) =
            (None, bears, walker.shove.take(), scratch.loads.len());
        for hit in mover.around.within(reach).filter(|hit| mover.around.is_dynamic(hit)) {
            let (other, origin) = (mover.around.body_of(&hit), mover.around.origin());
            let other_motion = &bodies.motions[other];
            let room = (hit.gap - mover.around.skin).greater(0.0) / dt;
            // The solver's kinematic bodies cannot be stopped, so this one goes no faster than the way is clear.
            let retreat = -other_motion.velocity_at(origin + hit.point).dot(hit.normal);
            let least = if walker.outcome.ground.is_none() {
                -room
            } else if is_followed(&mover, &hit, reach) {
                -room - retreat.lesser(-walker.flight.dot(hit.normal)).greater(0.0)
            } else if Some(other) == ground && mover.is_walkable(hit.normal) && retreat.abs() > motion.sleep_speed {
                // Its ground has room to rise, or to bounce. The stride takes the character along, and `weigh` resists.
                retreat.abs()
            } else {
                -room
            };
            velocity += hit.normal * (least - velocity.dot(hit.normal)).greater(0.0);

            if hit.gap < 2.0 * mover.around.skin
                && hit.normal.dot(mover.up) > 0.0
                && weighs.take_if(|ground| *ground == other).is_some()
            {
                let point = origin + mover.around.point_toward(&hit, Vec2::ZERO);
                let weight = walker.weigh(core.character_mass(body), core.free_fall_of(body), other_motion, point, dt);
                scratch.loads.push((other, weight, point));
            } else if Some(other) != ground && scratch.loads[first_load..].iter().all(|load| load.0 != other) {
                let Some((way, speed)) = pushing(&mover, &hit, wish, room) else { continue };
                let default = || core.character_mass(body) * PUSH * core.tolerances.meter;
                let strength = strength.get_or_insert_with(|| walker.settings.push_force.unwrap_or_else(default));
                let point = origin + mover.around.point_toward(&hit, other_motion.center - origin);
                let id = BodyId(bodies.records[other].key);
                let (now, mass) = (other_motion.velocity_at(point).dot(way), mass_along(other_motion, point, way));
                // What held the body back in the last step will do so again.
                let last = last_shove.filter(|last| last.body == id);
                let resistance = last.map_or(0.0, |last| last.force - mass * (now - last.speed) / dt);
                let force = (resistance.greater(0.0) + mass * (speed - now) / dt).within(0.0, *strength);
                *strength -= force;
                walker.shove.get_or_insert(Shove { body: id, force, speed: now });
                scratch.loads.push((other, way * force, point));
            }
        }
        self.walkers[place] = walker;
        core.graph.bodies.motions[body].velocity = velocity;
        if velocity != Vec2::ZERO || walker.jump.is_some() {
            core.graph.wake_with_neighbours(body);
        }
        for &(other, force, _) in &scratch.loads[first_load..] {
            if Some(other) != ground && force != Vec2::ZERO {
                core.graph.wake_and_reset_timer(other);
            }
        }
    }
}

/// Whether a dynamic body is on the far side of a character from a hit. Only for such a one must the character keep up
/// with what moves away, which it would crush if that stopped, as falling ground does when it lands.
fn is_followed(mover: &Mover<'_>, hit: &Hit, reach: f32) -> bool {
    mover.around.within(reach).any(|other| other.normal.dot(hit.normal) < OPPOSITE && mover.around.is_dynamic(&other))
}

/// The way in which a character pushes what it has hit, and the speed at which that must go to be out of its way.
fn pushing(mover: &Mover<'_>, hit: &Hit, wish: Vec2, room: f32) -> Option<(Vec2, f32)> {
    // A rounded foot would press a low thing into the floor.
    let is_low = hit.normal.dot(mover.up) > 0.0;
    let way = if is_low { mover.right() * -hit.normal.dot(mover.right()).signum() } else { -hit.normal };
    let speed = wish.dot(way) - room;
    (speed > 0.0 && !mover.is_walkable(hit.normal)).then_some((way, speed))
}

/// The mass that a body seems to have when it is pushed at a point.
fn mass_along(motion: &Motion, point: Vec2, way: Vec2) -> f32 {
    let arm = (point - motion.center).cross(way);
    1.0 / (motion.inverse_mass + motion.inverse_inertia * arm * arm)
}

impl Walker {
    /// The force on dynamic ground: that of an inelastic collision with it, step after step. On ground that holds,
    /// the speed left over builds up until the force is the whole weight; ground that gives is never flung away.
    fn weigh(&mut self, mass: f32, fall: Vec2, ground: &Motion, point: Vec2, dt: f32) -> Vec2 {
        let down = fall.normalize_or_zero();
        self.sinking = self.sinking.greater(0.0);
        let impulse = self.sinking / (1.0 / mass + 1.0 / mass_along(ground, point, down));
        self.sinking += fall.length() * dt - impulse / mass;
        down * (impulse / dt)
    }
}
