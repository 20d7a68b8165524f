//! One step of a character: it rides, gets clear, and then walks or flies.

use super::{Characters, Mover, Room, Walker};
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
    /// The body that it stood on, and how far that has taken it.
    ride: Option<(BodyIndex, Vec2)>,
}

impl Characters {
    /// The solver moved the body only so that dynamic bodies could feel it move.
    pub(super) fn take_back_solver_move(&mut self, core: &mut Core, place: usize, body: BodyIndex) {
        let (walker, motion) = (&self.walkers[place], &mut core.graph.bodies.motions[body]);
        if motion.velocity != Vec2::ZERO {
            (motion.center, motion.remainder) = (motion.previous_center, walker.remainder);
            core.note_unsolved_move(body);
        }
    }

    pub(crate) fn stride(&mut self, core: &mut Core, place: usize, body: BodyIndex, dt: f32, room: &mut Room) {
        let mut walker = self.walkers[place];
        let conditions = Conditions {
            dt,
            gravity: core.free_fall_of(body).length(),
            decay: libm::expf(-core.graph.bodies.motions[body].linear_damping * dt),
            max_speed: core.settings.max_speed_or_default(),
            ride: core.ground_body(&walker).map(|ground| (ground, core.carried(ground, walker.pivot))),
        };
        let velocity_before = walker.velocity;
        walker.stride(core.mover(body, walker.settings, room), &conditions);
        self.walkers[place] = walker;

        let motion = &mut core.graph.bodies.motions[body];
        (motion.previous_velocity, motion.velocity) = (velocity_before, walker.velocity);
        if walker.outcome.travel != Vec2::ZERO || walker.velocity != Vec2::ZERO {
            let (start, shift) = (motion.center, motion.remainder + walker.outcome.travel);
            (motion.previous_center, motion.center) = (start, start + shift);
            motion.remainder = shift - (motion.center - start);
            core.graph.wake_and_reset_timer(body);
            core.note_unsolved_move(body);
        }
    }
}

impl Walker {
    fn stride(&mut self, mut mover: Mover<'_>, conditions: &Conditions) {
        let (dt, up, last_ground) = (conditions.dt, mover.up, self.outcome.ground);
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
        if let Some(speed) = self.jump.take() {
            // A rising lift adds to a jump, but a sinking one takes nothing from it.
            let lift = if mover.footing.take().is_some() { self.flight.dot(up).greater(0.0) } else { 0.0 };
            self.flight += up * (lift + speed - self.flight.dot(up));
        }

        let start = mover.around.offset;
        if mover.footing.is_some() {
            self.walk(&mut mover, ridden, dt);
        } else {
            self.fly(&mut mover, ridden, conditions);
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
        mover.find_footing(height.map(|height| (height, 0.0)));
        let Some(footing) = mover.footing else { return };
        let velocity = mover.around.surface(&footing.hit, footing.normal).velocity;
        let approach = (velocity - self.flight).dot(mover.up);
        if height.is_none() && approach < 0.0 {
            mover.footing = None;
            return;
        }
        self.sinking = if mover.around.is_dynamic(&footing.hit) { self.sinking + approach } else { 0.0 };
        self.flight = velocity;
    }

    fn walk(&mut self, mover: &mut Mover<'_>, ridden: Vec2, dt: f32) {
        let Some(footing) = mover.footing else { return };
        let ground = &mover.around.view.bodies.motions[mover.around.body_of(&footing.hit)];
        let (along, start) = (-footing.normal.perp(), mover.around.offset);
        let belt = (self.flight - ground.velocity_at(mover.around.origin() + footing.hit.point)).dot(along);
        let distance = (self.speed + belt) * dt;
        mover.walk(distance);
        // Steps and snaps move it without speed.
        let moved = mover.around.offset - start;
        let along = mover.footing.map_or(along, |footing| -footing.normal.perp());
        let progress = (moved.dot(mover.right()) / along.dot(mover.right())).within(-distance.abs(), distance.abs());
        self.velocity = (ridden + along * progress) / dt;
    }

    fn fly(&mut self, mover: &mut Mover<'_>, ridden: Vec2, conditions: &Conditions) {
        let (dt, up, right, before) = (conditions.dt, mover.up, mover.right(), self.flight);
        self.sinking = 0.0;
        self.flight = before * conditions.decay - up * (conditions.gravity * dt);
        self.flight *= (conditions.max_speed / self.flight.length()).lesser(1.0);
        let (start, stride) = (mover.around.offset, right * self.speed);
        mover.fly(((before + self.flight) * 0.5 + stride) * dt - ridden);

        let surface_speed = |hit, way: Vec2| mover.around.surface(&hit, Vec2::ZERO).velocity.dot(way);
        if let Some(ceiling) = mover.ceiling {
            self.flight -= up * (self.flight.dot(up) - surface_speed(ceiling, up).lesser(0.0)).greater(0.0);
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
