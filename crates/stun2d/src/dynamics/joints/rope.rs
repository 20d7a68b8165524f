//! Winches, and ropes that [wrap](super::wrapping) around the level.
//!
//! The solvers see both as tethers, whose numbers are set here before each step. With a length L, a motor's speed s and
//! a step dt, a winch is a motor that only pulls, and that aims at the length L + s dt:
//!
//! ```text
//! length′ ≤ (L + s dt − length) / dt
//! ```
//!
//! After the step, L follows what the motor has achieved. So a winch stalls under too great a load, and its limit then
//! holds the load as a ratchet does.
//!
//! A wrapped rope is a pulley whose fixed points are its first bend and its last. The length between those two is taken
//! off L.

use super::setup::{apply_options, measure};
use super::wrapping::{Bend, Level};
use super::{JointData, JointLink, JointOptions, JointRef, Motor, Spring};
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::{Core, Graph};
use crate::error::check;
use crate::math::{Real, Vec2};
use crate::storage::sorted;
use crate::tuning::ropes::MIN_REELED_LENGTH;
use std::sync::Arc;

/// The bends of a rope, from `a` to `b`. A rollback shares them.
pub(super) type Bends = Arc<Vec<Bend>>;

impl Core {
    /// Follows a change to a joint's options.
    pub(super) fn list_rope(&mut self, joint: u32) {
        let joints = &mut self.graph.joints;
        let options = joints.records[joint].options();
        if joints.links[joint as usize].kind.takes("wrap") {
            let bends = sorted::get(&joints.ropes, joint)
                .filter(|_| options.wrap && options.enabled)
                .cloned()
                .unwrap_or_default();
            set_bends(&mut joints.data[joint as usize], &bends);
            sorted::set(&mut joints.ropes, joint, (options.wrap || options.motor.is_some()).then_some(bends));
        }
    }

    /// Before the solver: tells it what each winch and each wrapped rope is to do in this step.
    pub(crate) fn aim_ropes(&mut self, dt: f32) {
        for place in 0..self.graph.joints.ropes.len() {
            let joint = self.graph.joints.ropes[place].0;
            let (travel, reeled) = (self.joint_travel(joint), self.reeled_length(joint, dt));
            let joints = &mut self.graph.joints;
            let (options, data) = (joints.records[joint].options(), &mut joints.data[joint as usize]);
            let (speed, wrapped) = (options.motor.map_or(0.0, |motor| motor.speed), data.wrapped_length);
            let mut aimed =
                JointOptions { length: options.length.map(|length| length - wrapped), motor: None, ..options };
            aimed.spring =
                options.spring.map(|spring| Spring { target: spring.target.map(|rest| rest - wrapped), ..spring });
            if speed != 0.0 {
                aimed.motor = options.motor.map(|motor| Motor { speed: (reeled - travel) / dt, ..motor });
            }
            if speed > 0.0 && options.spring.is_none() {
                // A limit would stop the load at the end of each step, so the motor alone lowers it.
                aimed.length = Some(f32::INFINITY);
            }
            apply_options(joints.links[joint as usize].kind, &aimed, data);
        }
    }

    /// After the bodies have moved: bends the ropes that wrap, and gives each winch its new length.
    pub(crate) fn follow_ropes(&mut self, dt: f32) {
        for place in 0..self.graph.joints.ropes.len() {
            let joint = self.graph.joints.ropes[place].0;
            let options = self.graph.joints.records[joint].options();
            if !self.graph.joint_is_enabled(joint) {
                continue;
            }
            if options.wrap {
                self.follow_bends(place);
            }
            let (Some(motor), Some(length)) = (options.motor, options.length) else { continue };
            let (travel, reeled) = (self.joint_travel(joint), self.reeled_length(joint, dt));
            let tension = self.graph.joints.data[joint as usize].linear.spring_force.abs();
            let new_length = match options.spring {
                Some(_) if motor.speed < 0.0 && tension > motor.max => length,
                Some(_) => reeled,
                None if motor.speed > 0.0 => reeled.greater(travel),
                None => reeled.greater(travel).lesser(length),
            };
            if new_length != length {
                self.graph.joints.records[joint].options_mut().length = Some(new_length.lesser(check::MAX_LENGTH));
                self.graph.wake_joint(joint);
            }
        }
    }

    fn joint_travel(&self, joint: u32) -> f32 {
        let JointLink { kind, bodies, .. } = self.graph.joints.links[joint as usize];
        measure(
            kind,
            &self.graph.joints.data[joint as usize],
            bodies.map(|body| self.graph.bodies.motions[body].pose()),
        )
        .1
    }

    /// The length that a winch would have after this step, if nothing held it back. It never reels in the last bit.
    fn reeled_length(&self, joint: u32, dt: f32) -> f32 {
        let options = self.graph.joints.records[joint].options();
        let (length, speed) = (options.length.unwrap_or(0.0), options.motor.map_or(0.0, |motor| motor.speed));
        (length + speed * dt).greater(length.lesser(MIN_REELED_LENGTH * self.tolerances.meter))
    }

    fn follow_bends(&mut self, place: usize) {
        let Graph { bodies, joints, .. } = &mut self.graph;
        let (joint, bends) = &mut joints.ropes[place];
        let (joint, data) = (*joint, &mut joints.data[*joint as usize]);
        let path = |end: usize| {
            let motion = &bodies.motions[joints.links[joint as usize].bodies[end]];
            [motion.previous_pose(), motion.pose()].map(|pose| pose * data.anchors[end])
        };
        let level =
            Level(CollisionView { bodies, shapes: &self.shapes, proxies: &self.proxies, tolerances: &self.tolerances });
        if level.update(bends, [path(0), path(1)]) {
            set_bends(data, bends);
            self.graph.wake_joint(joint);
        }
    }

    pub(crate) fn shift_bends(&mut self, by: Vec2) {
        for (_, bends) in self.graph.joints.ropes.iter_mut().filter(|(_, bends)| !bends.is_empty()) {
            Arc::make_mut(bends).iter_mut().for_each(|bend| bend.point -= by);
        }
    }
}

pub(super) fn set_bends(data: &mut JointData, bends: &[Bend]) {
    data.ratio = (!bends.is_empty()).into();
    data.grounds = [bends.first(), bends.last()].map(|bend| bend.map_or(Vec2::ZERO, |bend| bend.point));
    data.wrapped_length = bends.windows(2).fold(0.0, |sum, pair| sum + pair[0].point.distance(pair[1].point));
}

impl<'w> JointRef<'w> {
    /// The points at which a rope that [wraps](crate::Joint::wrap) is bent around the level, in order from `a` to `b`.
    /// With the two [`anchors`](Self::anchors) at its ends, they are the line to draw.
    pub fn bends(self) -> impl ExactSizeIterator<Item = Vec2> + 'w {
        let bends = sorted::get(&self.world.core.graph.joints.ropes, self.index);
        bends.map_or(&[][..], |bends| bends).iter().map(|bend| bend.point)
    }
}
