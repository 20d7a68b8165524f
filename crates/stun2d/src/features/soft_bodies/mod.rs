//! Soft bodies: jellies and pressurised skins, made of rigid cells.
//!
//! A **jelly** is a rigid-body–spring network (Kawai, 1978): hexagonal cells, with two elastic joints on each edge between
//! them. The springs have only one state of rest, so no crushing can turn a jelly inside out. A **skin** is a ring of hinged
//! links, which the gas in it pushes outward.
//!
//! The cells and their **bonds** are ordinary bodies and joints, so contacts, water, belts, sleep and cuts need know nothing
//! of soft bodies. All the cells of a soft body, and all their pieces, have one local frame. So a local point names a
//! point of the material.

mod build;
mod calls;
mod copying;
mod definition;
mod gas;
mod mesh;
mod tearing;
mod tuning;

pub use calls::SoftBodyRef;
pub use definition::SoftBody;
pub use mesh::SoftMesh;

use super::{Edit, Feature};
use crate::dynamics::Core;
use crate::error::{Result, Verdict, ensure};
use crate::id::{BodyId, JointId, SoftBodyId};
use crate::storage::{Registry, SavedIds, reusing_clone};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

/// Any body or joint that it names may have been removed since the last step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SoftRecord {
    pub definition: SoftBody,
    pub cells: Vec<Cell>,
    /// In a skin that holds its gas, bond i joins the cell before cell i to that cell.
    pub bonds: Vec<JointId>,
    /// The area within the bonds of a skin when it was made: negative if they run clockwise, and zero with no gas.
    pub gas_area: f32,
    /// Whether it has been cut since its parts were last found.
    is_torn: bool,
}

impl SoftRecord {
    fn is_sound(&self) -> bool {
        let is_ring = self.bonds.len() == self.cells.len() && self.cells.len() > 2;
        self.gas_area.is_finite() && (self.gas_area == 0.0 || self.is_torn || is_ring)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub body: BodyId,
    /// Cells that hang together have the same number.
    part: u32,
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct SoftBodies {
        pub records: Registry<SoftRecord>,
        /// How many parts have been numbered.
        parts: u32,
    }
}

impl SoftBodies {
    fn new_part(&mut self) -> u32 {
        self.parts = self.parts.wrapping_add(1);
        self.parts
    }
}

/// The section of a snapshot. The cells and the bonds are saved as ordinary bodies and joints.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    soft_bodies: Vec<SoftRecord>,
    parts: u32,
}

impl Feature for SoftBodies {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            _ if self.records.count == 0 => {}
            Edit::Split { parent, pieces } => self.follow_split(parent, pieces),
            Edit::Cut { blade, filter } => self.cut_bonds(core, blade, filter),
            Edit::Retagged(map) => {
                self.records.keys().into_iter().for_each(|key| map.apply(&mut self.records[key.index].definition.tag));
            }
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.records.iter().for_each(|(key, record)| inventory.add(Object::SoftBody(SoftBodyId(key)), "", record));
        inventory.add_free_ids("free_soft_body_ids", &self.records);
        if !self.records.is_unused() {
            inventory.add(Object::World, "soft_parts", &self.parts);
        }
    }

    fn validate(&self, _: &Core) -> Verdict {
        ensure(self.records.iter().all(|(_, record)| record.is_sound()), "a skin is no ring")
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.records.is_unused() {
            let soft_bodies = self.records.iter().map(|(_, record)| record.clone()).collect();
            snapshot.put("soft_bodies", &Saved { ids: self.records.saved_ids(), soft_bodies, parts: self.parts });
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { ids, soft_bodies, parts } = snapshot.take("soft_bodies")?;
        *self = Self { records: ids.restore(soft_bodies.len())?, parts };
        for (key, record) in self.records.keys().into_iter().zip(soft_bodies) {
            record.definition.check()?;
            self.records[key.index] = record;
        }
        Ok(())
    }
}
