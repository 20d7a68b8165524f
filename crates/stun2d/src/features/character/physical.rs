//! The end of a physical character's step. The solver has moved it, and casts only find what it touches.

use super::tuning::TOUCHING;
use super::{Room, Walker};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;

impl Walker {
    pub(super) fn follow_solver(&mut self, core: &mut Core, body: BodyIndex, room: &mut Room) {
        let motion = core.graph.bodies.motions[body];
        let mut mover = core.own_mover(body, self.settings, room);
        let has_jumped = self.jump.take().is_some();
        let last_ground = self.outcome.ground.filter(|_| !has_jumped);
        let height = last_ground.map(|ground| (ground.point - mover.around.origin()).dot(mover.up));
        if !mover.is_weightless {
            mover.find_footing(height.map(|height| (height, 0.0)));
        }

        let mut velocity = motion.velocity;
        if let (None, Some(ground), Some(height), Some(under)) =
            (mover.footing, last_ground, height, core.ground_body(self))
        {
            // Over a crest or down a stair, its rise is dying away, or is only its walk that the ground has turned
            // upward. Any other rise is the work of something that lifts it, such as a seesaw or a rope.
            let ground_velocity = core.graph.bodies.motions[under].velocity_at(ground.point);
            let relative = velocity - ground_velocity;
            let was_turned = core.was_pushed(body) && relative.dot(mover.up) <= self.speed.abs();
            let rises_less = (relative - (self.velocity - ground.velocity)).dot(mover.up) < 0.0;
            if self.speed != 0.0 && (was_turned || rises_less) {
                mover.keep_to_ground(motion.center - motion.previous_center, height, self.speed);
            }
            if let Some(footing) = mover.footing {
                velocity = ground_velocity + footing.normal.perp() * relative.dot(ground.normal.perp());
            }
        }

        let reach = TOUCHING * mover.around.skin;
        mover.around.look_around(reach);
        let steepest = mover.around.within(reach).filter(|hit| !mover.is_walkable(hit.normal));
        let (mut wall, mut ceiling) = (None, None);
        for hit in steepest.filter(|hit| mover.footing.is_none_or(|footing| footing.hit.part != hit.part)) {
            *(if mover.is_ceiling(hit.normal) { &mut ceiling } else { &mut wall }) = Some(hit);
        }
        (mover.wall, mover.ceiling) = (wall, ceiling);

        self.outcome = mover.outcome();
        self.pivot = mover.footing.map_or(motion.center, |footing| mover.around.pivot(&footing.hit));
        (self.velocity, self.flight) = (velocity, self.outcome.ground.map_or(velocity, |ground| ground.velocity));
        core.graph.bodies.motions[body].velocity = velocity;
        core.move_by_casts(body, self.outcome.travel);
    }
}
