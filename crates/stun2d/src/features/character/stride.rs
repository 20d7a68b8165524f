//! One step of a character by casts: it rides, gets clear, and then walks, flies or glides.

use super::tuning::BRAKING;
use super::{Mover, Room, Walker};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::math::{Real, Vec2};

/// Skins by which a character that drops through a platform is put into it, so that it goes on falling.
const DROP: f32 = 4.0;
/// A move of this share of the skin that nothing asked for is rounding.
const ROUNDING: f32 = 0.05;

/// What acts on a character in a step.
struct Conditions {
    dt: f32,
    /// The acceleration of its fall.
    gravity: f32,
    /// The share of its flight that damping leaves.
    decay: f32,
    max_speed: f32,
    /// The speed that its feet take from a skid.
    braking: f32,
    /// The velocity that the solver gave it, and so what is left after it has hit dynamic bodies.
    solved: Vec2,
    /// The body that it stood on, and how far that has taken it.
    ride: Option<(BodyIndex, Vec2)>,
    /// By how much that body ends the step faster than it was on average.
    ride_gain: Vec2,
}

impl Walker {
    pub(super) fn take_stride(&mut self, core: &mut Core, body: BodyIndex, dt: f32, room: &mut Room) {
        let (motion, options) = (&core.graph.bodies.motions[body], core.graph.bodies.records[body].options);
        let ride = core.ground_body(self).map(|ground| (ground, core.carried(ground, self.pivot)));
        let gain = |(ground, shift): (BodyIndex, Vec2)| {
            core.graph.bodies.motions[ground].velocity_at(self.pivot + shift) - shift / dt
        };
        let conditions = Conditions {
            dt,
            gravity: core.free_fall_of(body).length(),
            decay: libm::expf(-motion.linear_damping * dt),
            max_speed: core.settings.max_speed_or_default().lesser(options.max_speed.unwrap_or(f32::MAX)),
            braking: BRAKING * core.tolerances.meter * dt,
            solved: motion.velocity,
            ride,
            ride_gain: ride.filter(|ride| core.graph.bodies.records[ride.0].is_dynamic()).map_or(Vec2::ZERO, gain),
        };
        let velocity_before = self.velocity;
        self.stride(core.own_mover(body, self.settings, room), &conditions);
        (self.velocity, self.outcome.travel) = (options.unlocked(self.velocity), options.unlocked(self.outcome.travel));

        // The tremor of dynamic ground must not keep the island awake that the two share.
        let sleep_speed = core.graph.bodies.motions[body].sleep_speed;
        let is_falling = self.outcome.ground.is_none() && conditions.gravity > 0.0;
        if is_falling || self.outcome.travel.length() > sleep_speed * dt || self.velocity.length() > sleep_speed {
            core.graph.wake_and_reset_timer(body);
        } else if !core.graph.bodies.records[body].is_awake() {
            self.velocity = Vec2::ZERO;
        }
        let motion = &mut core.graph.bodies.motions[body];
        (motion.previous_center, motion.previous_velocity, motion.velocity) =
            (motion.center, velocity_before, self.velocity);
        core.move_by_casts(body, self.outcome.travel);
    }

    fn stride(&mut self, mut mover: Mover<'_>, conditions: &Conditions) {
        let (up, last_ground) = (mover.up, self.outcome.ground);
        (mover.around.is_late, mover.around.drops) = (true, self.drops);
        if let Some((ground, shift)) = conditions.ride {
            mover.slide(shift, |part| part.body != ground);
        }
        let ridden = mover.around.offset;
        mover.recover();
        if std::mem::take(&mut self.drops) {
            mover.around.advance(up * (-DROP * mover.around.skin), |_| true);
        }
        let height = last_ground.map(|ground| (ground.point - mover.around.origin() + ridden).dot(up));
        self.touch_down(&mut mover, height);
        if let Some(footing) = mover.footing {
            self.skid -= self.skid.within(-conditions.braking, conditions.braking);
            self.flight -= footing.normal.perp() * self.skid;
        }
        if let Some(speed) = self.jump.take() {
            self.flight = Self::jumped(self.flight, speed, mover.footing.take().map(|_| self.flight), up);
        }

        let start = mover.around.offset;
        if mover.footing.is_some() {
            self.walk(&mut mover, ridden, conditions);
        } else if mover.is_weightless {
            self.glide(&mut mover, conditions);
        } else {
            self.fly(&mut mover, ridden, conditions);
        }
        if mover
            .wall
            .is_some_and(|wall| wall.normal.dot(mover.right()) * self.skid < 0.0 && !mover.around.gives_way(&wall))
        {
            self.skid = 0.0;
        }
        let is_idle = mover.footing.is_some() && ridden == Vec2::ZERO && self.speed == 0.0;
        if is_idle && self.flight == Vec2::ZERO && mover.around.offset.length() < ROUNDING * mover.around.skin {
            (mover.around.offset, self.velocity) = (Vec2::ZERO, Vec2::ZERO);
        } else if mover.footing.is_none() && mover.around.offset == start && mover.is_crushed() {
            (self.flight, self.velocity) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.outcome = mover.outcome();
        self.pivot = mover.footing.map_or(self.pivot, |footing| mover.around.pivot(&footing.hit));
    }

    /// Takes whatever ground is there, unless it is flying up from it. `height` is that of the ground it was on.
    fn touch_down(&mut self, mover: &mut Mover<'_>, height: Option<f32>) {
        if mover.is_weightless {
            return;
        }
        mover.find_footing(height.map(|height| (height, 0.0)));
        let Some(footing) = mover.footing else { return };
        let velocity = mover.around.surface(&footing.hit, footing.normal).velocity;
        let approach = (velocity - self.flight).dot(mover.up);
        if height.is_none() && approach < 0.0 {
            mover.footing = None;
            return;
        }
        self.flight = velocity;
    }

    fn walk(&mut self, mover: &mut Mover<'_>, ridden: Vec2, conditions: &Conditions) {
        let Some(footing) = mover.footing else { return };
        let (dt, carried) = (conditions.dt, ridden / conditions.dt + conditions.ride_gain);
        let ground = &mover.around.view.bodies.motions[mover.around.body_of(&footing.hit)];
        let (along, start) = (-footing.normal.perp(), mover.around.offset);
        let belt = (self.flight - ground.velocity_at(mover.around.origin() + footing.hit.point)).dot(along);
        // The casts only take a physical character over a step. Its pace is the solver's.
        let pace = if self.settings.physical { (conditions.solved - carried).dot(along) } else { self.speed + belt };
        let distance = pace * dt;
        mover.walk(distance);
        // Steps and snaps move it without speed.
        let moved = mover.around.offset - start;
        let along = mover.footing.map_or(along, |footing| -footing.normal.perp());
        let progress = (moved.dot(mover.right()) / along.dot(mover.right())).within(-distance.abs(), distance.abs());
        let mut speed = progress / dt;
        // At a wall, it ends the step at the speed with which the wall retreats.
        if let Some(wall) = mover.wall.filter(|wall| wall.normal.dot(along) * distance < 0.0) {
            let is_dynamic = mover.around.is_dynamic(&wall);
            let velocity =
                if is_dynamic { conditions.solved } else { mover.around.surface(&wall, Vec2::ZERO).velocity };
            let retreat = (velocity - carried).dot(wall.normal);
            speed = (retreat / wall.normal.dot(along)).within(distance.lesser(0.0) / dt, distance.greater(0.0) / dt);
        }
        self.velocity = carried + along * speed;
    }

    /// With no weight, as in a game that is seen from above, it slides along whatever it meets.
    fn glide(&mut self, mover: &mut Mover<'_>, conditions: &Conditions) {
        let (dt, before, start, stride) = (conditions.dt, self.flight, mover.around.offset, mover.right() * self.speed);
        self.flight = before * conditions.decay;
        self.flight *= (conditions.max_speed / self.flight.length()).lesser(1.0);
        mover.slide(((before + self.flight) * 0.5 + stride) * dt, |_| true);
        self.velocity = self.flight + stride;
        if let Some(wall) = mover.wall {
            let retreat = mover.around.surface(&wall, Vec2::ZERO).velocity.dot(wall.normal).lesser(0.0);
            self.flight += wall.normal * (retreat - self.flight.dot(wall.normal)).greater(0.0);
            self.velocity = (mover.around.offset - start) / dt;
        }
    }

    fn fly(&mut self, mover: &mut Mover<'_>, ridden: Vec2, conditions: &Conditions) {
        let (dt, up, right, before) = (conditions.dt, mover.up, mover.right(), self.flight);
        self.flight = before * conditions.decay - up * (conditions.gravity * dt);
        self.flight *= (conditions.max_speed / self.flight.length()).lesser(1.0);
        let (start, stride) = (mover.around.offset, right * self.speed);
        mover.fly(((before + self.flight) * 0.5 + stride) * dt - ridden);

        let surface_speed = |hit, way: Vec2| mover.around.surface(&hit, Vec2::ZERO).velocity.dot(way);
        if let Some(ceiling) = mover.ceiling {
            let is_dynamic = mover.around.is_dynamic(&ceiling);
            let most = if is_dynamic { conditions.solved.dot(up) } else { surface_speed(ceiling, up).lesser(0.0) };
            self.flight -= up * (self.flight.dot(up) - most).greater(0.0);
        }
        if let Some(wall) = mover.wall {
            let inward = right * -wall.normal.dot(right).signum();
            self.flight -= inward * (self.flight.dot(inward) - surface_speed(wall, inward).greater(0.0)).greater(0.0);
        }
        let actual = (mover.around.offset - start + ridden) / dt;
        self.velocity = if mover.wall.is_some() { actual } else { self.flight + stride };
        self.touch_down(mover, None);
        if mover.footing.is_some() {
            self.velocity = self.flight + if mover.wall.is_some() { Vec2::ZERO } else { stride };
        }
    }
}
