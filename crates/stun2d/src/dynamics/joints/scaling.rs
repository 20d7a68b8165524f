//! Scales and mirrors joints: their anchors and axes, and their limits, motors and springs.

use super::setup::measure;
use super::{Family, JointData, JointKind, JointOptions};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::error::{Result, check};
use crate::math::{Rotation, Scale, Similarity, multiply};

impl Core {
    /// The joints of a body, each with the data that it would have after the body is scaled.
    pub(crate) fn scaled_joint_frames(&self, body: BodyIndex, scale: Scale) -> Result<Vec<(u32, JointData)>> {
        let (joints, mut frames) = (&self.graph.joints, Vec::new());
        for side in joints.adjacency.iter(self.graph.bodies.records[body].first_joint) {
            let (joint, end) = (side.edge(), side.end());
            let (kind, mut data) = (joints.links[joint as usize].kind, joints.data[joint as usize]);
            let offset = data.offset();
            if self.is_mirrored_with(joint, body, scale) {
                self.mirror_angle(joint, &mut data);
            }
            data.anchors[end] = scale.point(data.anchors[end]);
            if kind.takes("offset") {
                data.set_offset(if end == 0 { scale.point(offset) } else { offset });
            }
            if kind.takes("axis") && end == 0 {
                data.axis = scale.direction(data.axis);
            }
            data.anchors.iter().try_for_each(|&anchor| check::vector("a joint's anchor", anchor).map(drop))?;
            frames.push((joint, data));
        }
        Ok(frames)
    }

    /// Gives the joints of a body their [scaled frames](Self::scaled_joint_frames), and mirrors their options to match.
    pub(crate) fn scale_joints(&mut self, body: BodyIndex, scale: Scale, frames: Vec<(u32, JointData)>) {
        for &(joint, data) in &frames {
            self.graph.joints.data[joint as usize] = data;
            self.graph.wake_joint(joint);
        }
        for (joint, _) in frames {
            if self.is_mirrored_with(joint, body, scale) {
                self.mirror_options(joint);
            }
        }
    }

    /// A joint is mirrored with its first body or, if that is the world, with its second. So mirroring every body of a
    /// machine mirrors each joint once.
    fn is_mirrored_with(&self, joint: u32, body: BodyIndex, scale: Scale) -> bool {
        let link = self.graph.joints.links[joint as usize];
        let [a, b] = link.bodies;
        scale.is_mirror() && link.kind.family() != Family::Gear && body == if a == BodyIndex::WORLD { b } else { a }
    }

    /// A body `a` takes the reference angle along. The world is not mirrored, so a joint to it keeps its present pose,
    /// which then counts as the opposite angle. A motor joint keeps its target in the world.
    fn mirror_angle(&self, joint: u32, data: &mut JointData) {
        let link = self.graph.joints.links[joint as usize];
        let poses = link.bodies.map(|body| self.graph.bodies.motions[body].pose());
        let (angle, _) = measure(link.kind, data, poses);
        if link.bodies[0] != BodyIndex::WORLD {
            data.reference = data.reference.inverse();
        } else if link.kind.takes("reference_angle") {
            data.reference = (poses[1].rotation * Rotation::new(angle)).normalized();
        } else {
            return;
        }
        data.angular.position = -angle;
    }

    fn mirror_options(&mut self, joint: u32) {
        let (kind, mirror) = (self.graph.joints.links[joint as usize].kind, Similarity::new(1.0, 1.0, true));
        self.graph.joints.records[joint].options_mut().resize(kind, mirror);
        self.graph.joints.data[joint as usize].scale_forces(0.0);
        self.joint_edited(joint);
        for gear in self.gears_on(joint).into_iter().filter(|_| kind == JointKind::Revolute) {
            let ratio = &mut self.graph.joints.records[gear].options_mut().ratio;
            *ratio = Some(-ratio.unwrap_or(1.0));
            self.graph.joints.data[gear as usize].scale_forces(0.0);
            self.joint_edited(gear);
        }
    }
}

/// What a similarity multiplies a joint's coordinate by, and the force or the torque along that coordinate.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub position: f32,
    effort: f32,
}

impl Factors {
    fn new(is_angle: bool, similarity: Similarity) -> Self {
        if is_angle {
            Self { position: similarity.handedness(), effort: similarity.torque() }
        } else {
            Self { position: similarity.length(), effort: similarity.force() }
        }
    }

    /// Those of the coordinate that a limit, a spring and a gear act on.
    pub fn of(kind: JointKind, similarity: Similarity) -> Self {
        Self::new(kind.family() == Family::Pivot && !matches!(kind, JointKind::Target | JointKind::Elastic), similarity)
    }

    /// Adding zero keeps a mirrored 0 from becoming −0.
    fn apply(self, position: f32) -> f32 {
        position * self.position + 0.0
    }
}

impl JointOptions {
    /// Changes them to those of a similar joint, except for the ratio of a gear.
    pub(super) fn resize(&mut self, kind: JointKind, similarity: Similarity) {
        let own = Factors::of(kind, similarity);
        if let Some(limit) = &mut self.limit {
            *limit = limit.map(|end| own.apply(end));
            if own.position < 0.0 {
                limit.reverse();
            }
        }
        if let Some(motor) = &mut self.motor {
            let driven = if kind == JointKind::Wheel { Factors::new(true, similarity) } else { own };
            motor.speed = driven.apply(motor.speed) / similarity.time;
            motor.max *= driven.effort;
        }
        if let Some(spring) = &mut self.spring {
            spring.hertz /= similarity.time;
            spring.target = spring.target.map(|target| own.apply(target));
            multiply(&mut spring.stiffness, own.effort / own.position.abs());
        }
        multiply(&mut self.length, similarity.length());
        multiply(&mut self.max_force, similarity.force());
        multiply(&mut self.break_force, similarity.force());
        multiply(&mut self.max_torque, similarity.torque());
        multiply(&mut self.break_torque, similarity.torque());
    }
}
