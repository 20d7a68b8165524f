//! Makes the record of a soft body whose cells and bonds have been copied.

use super::tuning::FIRST_GROUP;
use super::{SoftBody, SoftRecord};
use crate::dynamics::shape::Shape;
use crate::error::{Error, Result};
use crate::id::{BodyId, JointId, SoftBodyId};
use crate::math::{Similarity, multiply};
use crate::world::World;

impl SoftRecord {
    /// Whether a filter group is one of those that parts are given. No two instances may share such a group.
    pub fn has_group(group: i32) -> bool {
        group <= FIRST_GROUP
    }

    /// The checked record of a similar soft body. It still has the ids of the original.
    pub fn placed(&self, similarity: Similarity) -> Result<Self> {
        let (mut soft, frame) = (self.clone(), similarity.within_body(false));
        let SoftBody { shape, position, angle, velocity, stiffness, pressure, cell_size, .. } = &mut soft.definition;
        *shape = Shape { geometry: shape.clone(), ..Shape::circle(1.0) }.scaled(frame.scale).geometry;
        *position = similarity.point(*position);
        *angle = similarity.angle_of(frame, *angle);
        *velocity = similarity.velocity(*velocity);
        multiply(stiffness, similarity.force() / similarity.length());
        multiply(pressure, similarity.force() / similarity.length());
        multiply(cell_size, similarity.length());
        soft.gas_area *= similarity.mass() * similarity.handedness();
        soft.definition.check()?;
        if !soft.is_sound() {
            return Err(Error::invalid("bonds", "are miscounted; make the prefab again"));
        }
        Ok(soft)
    }
}

impl World {
    /// `body` and `joint` give the id of the copy of each.
    pub(crate) fn add_copied_soft_body(
        &mut self,
        mut soft: SoftRecord,
        body: impl Fn(BodyId) -> BodyId,
        joint: impl Fn(JointId) -> JointId,
    ) -> SoftBodyId {
        let state = &mut self.features.soft_bodies;
        for cell in &mut soft.cells {
            cell.body = body(cell.body);
            state.parts = state.parts.max(cell.part);
        }
        soft.bonds.iter_mut().for_each(|bond| *bond = joint(*bond));
        let stamp = self.core.stamp(&soft);
        SoftBodyId(state.records.insert(soft, stamp))
    }
}
