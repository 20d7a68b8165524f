//! Forces that features put on bodies for one step. Unlike the game's forces, they keep no body awake.

use super::Core;
use super::body::BodyIndex;
use crate::id::BodyId;
use crate::math::Vec2;
use crate::storage::Lean;

#[derive(Default)]
pub(crate) struct StepForces {
    /// The force and the torque that each body had before.
    earlier: Vec<(BodyId, Vec2, f32)>,
    /// The parts of the forces that turn with their bodies.
    pub followers: Vec<(BodyIndex, Vec2)>,
}

impl StepForces {
    pub fn add(&mut self, core: &mut Core, body: BodyIndex, force: Vec2, torque: f32) {
        let id = core.id_of(body);
        let motion = &mut core.graph.bodies.motions[body];
        self.earlier.push_lean((id, motion.force, motion.torque));
        motion.force += force;
        motion.torque += torque;
    }

    pub fn take_back(&mut self, core: &mut Core) {
        self.followers.clear();
        for (id, force, torque) in self.earlier.drain(..).rev() {
            if let Ok(body) = core.graph.bodies.find(id) {
                let motion = &mut core.graph.bodies.motions[body];
                (motion.force, motion.torque) = (force, torque);
            }
        }
    }
}
