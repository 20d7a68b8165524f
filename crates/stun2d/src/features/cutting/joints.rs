//! Moves or removes the joints of a body that is cut.

use super::plan::Plan;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::event::Event;
use crate::id::JointId;
use crate::math::{Aabb, Vec2};

impl Core {
    /// A joint's anchor on one of its bodies, in that body's frame.
    fn anchor_on(&self, joint: u32, body: BodyIndex) -> Vec2 {
        let end = usize::from(self.graph.joints.links[joint as usize].bodies[1] == body);
        self.graph.joints.data[joint as usize].anchors[end]
    }

    /// Detaches the parent's joints, and returns each joint with the index of the piece that will hold it.
    pub(super) fn share_out_joints(&mut self, plan: &Plan) -> Vec<(u32, usize)> {
        let joints = self.detach_joints_of(plan.parent);
        joints.into_iter().map(|joint| (joint, plan.piece_at(self.anchor_on(joint, plan.parent)))).collect()
    }

    /// Detaches those of `fastened` whose anchors are nearer to a piece that falls than to what stays of the parent.
    /// Returns each with the index of its piece. The gears that they drive are detached too, and have no piece.
    pub(super) fn detach_fallen_joints(&mut self, plan: &Plan, fastened: &[JointId]) -> Vec<(u32, Option<usize>)> {
        let mut fallen = Vec::new();
        for joint in fastened.iter().filter_map(|&id| self.graph.joints.find(id).ok()) {
            let anchor = self.anchor_on(joint, plan.parent);
            let piece = plan.piece_at(anchor);
            let gap = plan.pieces[piece].gap_to(anchor);
            let near = self.parts_in(plan.parent, Aabb::around([anchor]).grown(gap));
            let stays = near.into_iter().any(|part| self.shapes.parts[part].convex.gap_to(anchor) <= gap);
            if gap <= self.tolerances.speculative && !stays {
                fallen.push((joint, piece));
            }
        }
        let piece_of = |joint: u32| fallen.iter().find(|fallen| fallen.0 == joint).map(|fallen| fallen.1);
        let detached = self.detach_joints(fallen.iter().map(|&(joint, _)| joint).collect());
        detached.into_iter().map(|joint| (joint, piece_of(joint))).collect()
    }

    /// The joints whose anchors are on a body's material, and inside an AABB in the body's frame.
    pub(super) fn joints_fastened_in(&self, body: BodyIndex, bounds: Aabb) -> Vec<JointId> {
        let (joints, reach) = (&self.graph.joints, 2.0 * self.tolerances.slop);
        let is_fastened = |&joint: &u32| {
            joints.links[joint as usize].kind.spec().grips_material
                && bounds.grown(reach).contains(Aabb::around([self.anchor_on(joint, body)]))
                && self.has_material_near(body, joint, reach)
        };
        let all = joints.of_body(&self.graph.bodies.records[body]).map(|(joint, _)| joint);
        let mut fastened: Vec<_> = all.filter(is_fastened).map(|joint| joints.tagged(joint).id).collect();
        fastened.sort_unstable();
        fastened
    }

    /// Removes each of `joints` whose anchor no longer has material near it. Otherwise a crumb would hold two hinges as
    /// if the plank between them were still there.
    pub(super) fn remove_unfastened(&mut self, body: BodyIndex, joints: &[JointId]) {
        for &id in joints {
            if let Ok(joint) = self.graph.joints.find(id)
                && !self.has_material_near(body, joint, self.tolerances.speculative)
            {
                self.events.pending.push(Event::JointRemoved { joint: self.graph.joints.tagged(joint) });
                self.destroy_joint(joint);
            }
        }
    }

    fn has_material_near(&self, body: BodyIndex, joint: u32, reach: f32) -> bool {
        let anchor = self.anchor_on(joint, body);
        let near = Aabb::around([self.graph.bodies.motions[body].pose() * anchor]).grown(reach);
        let mut parts = self.solid_parts_in(near).into_iter().map(|part| &self.shapes.parts[part]);
        parts.any(|part| part.body == body && part.convex.gap_to(anchor) <= reach)
    }
}
