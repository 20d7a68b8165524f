//! Forces that features put on bodies for one step. Unlike the game's forces, they keep no body awake.

use super::Core;
use super::body::BodyIndex;
use crate::id::BodyId;
use crate::math::Vec2;
use crate::storage::Lean;

/// The force and the torque that each body had before.
#[derive(Default)]
pub(crate) struct StepForces(Vec<(BodyId, Vec2, f32)>);

impl StepForces {
    pub fn add(&mut self, core: &mut Core, body: BodyIndex, force: Vec2, torque: f32) {
        let id = core.id_of(body);
        let motion = &mut core.graph.bodies.motions[body];
        self.0.push_lean((id, motion.force, motion.torque));
        motion.force += force;
        motion.torque += torque;
    }

    pub fn take_back(&mut self, core: &mut Core) {
        for (id, force, torque) in self.0.drain(..).rev() {
            if let Ok(body) = core.graph.bodies.find(id) {
                let motion = &mut core.graph.bodies.motions[body];
                (motion.force, motion.torque) = (force, torque);
            }
        }
    }
}
