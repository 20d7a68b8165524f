//! Moves the anchors and axes of joints with a body that is scaled.

use super::JointData;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::error::{Result, check};
use crate::math::Scale;

impl Core {
    /// The joints of a body, each with the data that it would have after the body is scaled.
    pub(crate) fn scaled_joint_frames(&self, body: BodyIndex, scale: Scale) -> Result<Vec<(u32, JointData)>> {
        let (joints, mut frames) = (&self.graph.joints, Vec::new());
        for side in joints.adjacency.iter(self.graph.bodies.records[body].first_joint) {
            let (joint, end) = (side.edge(), side.end());
            let (kind, mut data) = (joints.links[joint as usize].kind, joints.data[joint as usize]);
            let offset = data.offset();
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

    pub(crate) fn set_joint_frames(&mut self, frames: Vec<(u32, JointData)>) {
        for (joint, data) in frames {
            self.graph.joints.data[joint as usize] = data;
            self.graph.wake_joint(joint);
        }
    }
}
