//! Joints.

use super::rope::Bends;
use super::{JointKind, JointOptions};
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord};
use crate::error::Result;
use crate::id::{JointId, Tagged};
use crate::math::{Rotation, Vec2};
use crate::storage::sorted;
use crate::storage::{Adjacency, Lean, NONE, Registry, reusing_clone};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

/// The limit, motor and spring of one degree of freedom, four floats at a time.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DriveData {
    /// Equal ends lock the freedom; ends at ±10¹⁸ leave it free.
    pub low: f32,
    pub high: f32,
    pub motor_speed: f32,
    pub motor_max: f32,

    pub hertz: f32,
    pub damping: f32,
    pub target: f32,
    /// The share of the way to zero that the motor adds to its speed in each step.
    pub correction: f32,

    /// The forces or torques of the last sub-step.
    pub spring_force: f32,
    pub motor_force: f32,
    pub limit_force: f32,
    /// The angle, with its whole turns, or the travel or length, after the last step.
    pub position: f32,
}

/// What the solver knows of a joint, four floats at a time.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct JointData {
    /// From each body's origin, in its frame.
    pub anchors: [Vec2; 2],

    /// A slider's unit axis, in the frame of `a`.
    pub axis: Vec2,
    /// How `b` is turned in the frame of `a` when the joint's angle is zero.
    pub reference: Rotation,

    /// What the joint did to `b` in the last sub-step.
    pub force: Vec2,
    pub torque: f32,
    /// The force that holds a slider on its axis.
    pub lateral_force: f32,

    /// A pulley's fixed points.
    pub grounds: [Vec2; 2],

    pub angular: DriveData,
    /// For a pivot, its spring, correction and cap say how the anchors are held together: rigidly if `hertz` is
    /// negative.
    pub linear: DriveData,

    /// Of a pulley or a gear; zero for a distance joint or a rope.
    pub ratio: f32,
    /// The most that the mean force and torque of a step may be. They are infinite unless the joint can break.
    pub strengths: [f32; 2],
    /// One once a solver has found the joint past its strength, until the end of that step, and otherwise zero.
    pub broken: f32,

    /// One if the spring's `hertz` is that of a unit mass, so that its stiffness does not follow the bodies' masses.
    pub is_spring_absolute: f32,
    /// One for a rope, whose motor and spring never push.
    pub pulls_only: f32,
    /// The length of a wrapped rope between its first bend and its last.
    pub wrapped_length: f32,
    pub unused: f32,
}

impl JointData {
    /// Where a motor joint drives the origin of `b`, in the frame of `a`. The solvers know only where the anchor goes.
    pub fn offset(&self) -> Vec2 {
        self.anchors[0] - self.reference * self.anchors[1]
    }

    pub fn set_offset(&mut self, offset: Vec2) {
        self.anchors[0] = offset + self.reference * self.anchors[1];
    }

    /// Scales the forces that the next step starts from. Those that suited a heavy body would fling a light one.
    pub fn scale_forces(&mut self, share: f32) {
        self.force *= share;
        self.torque *= share;
        self.lateral_force *= share;
        for drive in [&mut self.angular, &mut self.linear] {
            drive.spring_force *= share;
            drive.motor_force *= share;
            drive.limit_force *= share;
        }
    }
}

/// What a joint joins. It is copied on every rollback, so the rest is in [`JointRecord`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JointLink {
    /// For a gear, one body of each of its joints: a dynamic one where there is one.
    pub bodies: [BodyIndex; 2],
    /// The place in [`Joints::awake`], or [`NONE`].
    pub awake_index: u32,
    pub kind: JointKind,
    pub color: u8,
    /// Whether it must be looked at after each step, because it can break or has a running motor.
    pub watched: bool,
    /// A copy of [`JointOptions::enabled`], so that waking an island need not read the options.
    pub enabled: bool,
}

/// What the game has said about a joint.
#[derive(Clone, Debug, Default)]
pub(crate) struct JointRecord {
    /// The joints of a chain or a ragdoll are mostly alike, and then share these. An empty slot has none.
    options: Option<Arc<JointOptions>>,
    /// The joints of a gear.
    pub geared: Option<[u32; 2]>,
}

impl JointRecord {
    #[inline]
    pub fn options(&self) -> JointOptions {
        self.options.as_deref().copied().unwrap_or_default()
    }

    /// Whether it keeps its two bodies from colliding.
    #[inline]
    pub fn forbids_contact(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.enabled && !options.collide_connected)
    }

    pub fn options_mut(&mut self) -> &mut JointOptions {
        Arc::make_mut(self.options.get_or_insert_default())
    }
}

reusing_clone! {
    /// `links` and `data` have an entry for each slot of `records`.
    #[derive(Default)]
    pub(crate) struct Joints {
        pub records: Registry<JointRecord>,
        pub links: Vec<JointLink>,
        pub data: Vec<JointData>,
        pub adjacency: Adjacency,
        /// The joints to solve: those between enabled bodies, of which one is dynamic and awake.
        pub awake: Vec<u32>,
        pub gear_count: u32,
        /// The ropes that have a motor or that wrap, each with its bends. They are in the order of their numbers.
        pub ropes: Vec<(u32, Bends)>,
    }
}

impl Joints {
    pub fn find(&self, id: JointId) -> Result<u32> {
        self.records.get(id.0, "joint").map(|_| id.0.index)
    }

    pub fn tagged(&self, joint: u32) -> Tagged<JointId> {
        Tagged { id: JointId(self.records.key(joint)), tag: self.records[joint].options().tag }
    }

    /// The joints of a body, each with the body at its other end.
    #[inline]
    pub fn of_body(&self, body: &BodyRecord) -> impl Iterator<Item = (u32, BodyIndex)> + use<'_> {
        let sides = self.adjacency.iter(body.first_joint);
        sides.map(|side| (side.edge(), self.links[side.edge() as usize].bodies[1 - side.end()]))
    }

    /// Fills in the record of a slot.
    pub fn describe(&mut self, joint: u32, options: JointOptions, geared: Option<[u32; 2]>) {
        let before = self.records.entries.get(joint.wrapping_sub(1)).and_then(|entry| entry.value.options.as_ref());
        let options = before.filter(|before| ***before == options).cloned().unwrap_or_else(|| Arc::new(options));
        self.records[joint] = JointRecord { options: Some(options), geared };
        self.gear_count += u32::from(geared.is_some());
    }

    /// Gives a joint an id and a place. It is not yet described, nor linked to its bodies.
    pub fn insert(&mut self, kind: JointKind, bodies: [BodyIndex; 2], data: JointData, stamp: u64) -> u32 {
        let joint = self.records.insert(JointRecord::default(), stamp).index;
        if joint as usize == self.links.len() {
            self.links.push_lean(JointLink::default());
            self.data.push_lean(data);
        }
        self.links[joint as usize] =
            JointLink { bodies, awake_index: NONE, kind, color: 0, watched: false, enabled: true };
        self.data[joint as usize] = data;
        joint
    }

    /// Forgets a joint that is no longer linked to its bodies.
    pub fn remove(&mut self, joint: u32) {
        sorted::set(&mut self.ropes, joint, None);
        self.gear_count -= u32::from(self.records.remove(joint).geared.is_some());
    }

    /// Whether a joint keeps two bodies from colliding. Either may be a hub, so their joints are read in turn, and the
    /// shorter list ends the search.
    pub fn forbid_contact(&self, [a, b]: [BodyIndex; 2], bodies: &Bodies) -> bool {
        let forbids = |(joint, body), other| body == other && self.records[joint].forbids_contact();
        let [of_a, of_b] = [a, b].map(|body| self.of_body(&bodies.records[body]));
        of_a.zip(of_b).any(|(at_a, at_b)| forbids(at_a, b) || forbids(at_b, a))
    }

    pub fn set_awake(&mut self, joint: u32, awake: bool) {
        let index = &mut self.links[joint as usize].awake_index;
        if awake && *index == NONE {
            *index = self.awake.len() as u32;
            self.awake.push_lean(joint);
        } else if !awake && *index != NONE {
            let index = std::mem::replace(index, NONE);
            self.awake.swap_remove(index as usize);
            if let Some(&moved) = self.awake.get(index as usize) {
                self.links[moved as usize].awake_index = index;
            }
        }
    }
}
