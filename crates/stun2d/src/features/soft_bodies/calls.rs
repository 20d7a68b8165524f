//! Finding, reading, changing and removing soft bodies.

use super::{SoftBody, SoftMesh, SoftRecord, gas};
use crate::dynamics::body::BodyRef;
use crate::dynamics::joints::JointRef;
use crate::error::{Error, Result, check};
use crate::id::SoftBodyId;
use crate::math::wide::inverse;
use crate::math::{Real, Vec2};
use crate::recording::record;
use crate::world::World;

impl World {
    /// Removes a soft body with all its cells, and wakes what touched it.
    pub fn remove_soft_body(&mut self, id: SoftBodyId) -> Result {
        record!(self.remove_soft_body(id));
        self.soft_body(id)?;
        let record = self.features.soft_bodies.records.remove(id.0.index);
        // An error means that the joint or the cell has been removed already.
        record.bonds.into_iter().for_each(|bond| _ = self.remove_joint(bond));
        record.cells.into_iter().for_each(|cell| _ = self.remove_body(cell.body));
        Ok(())
    }

    /// Pumps a skin up or lets it down. `pressure` is what it has at the area of its outline.
    pub fn set_pressure(&mut self, id: SoftBodyId, pressure: f32) -> Result {
        record!(self.set_pressure(id, pressure));
        check::range("pressure", pressure, 0.0, 1e15)?;
        let ring = self.soft_body(id)?.record.ring(&self.core).and_then(|mut ring| ring.next());
        let link =
            ring.ok_or_else(|| Error::invalid("pressure", "needs a whole skin; this is a jelly, or has been cut"))?;
        self.core.graph.wake_and_reset_timer(link.body);
        self.features.soft_bodies.records[id.0.index].definition.pressure = Some(pressure);
        Ok(())
    }

    /// A soft body, to read.
    pub fn soft_body(&self, id: SoftBodyId) -> Result<SoftBodyRef<'_>> {
        self.features.soft_bodies.records.get(id.0, "soft body").map(|record| SoftBodyRef { world: self, id, record })
    }

    /// Every soft body, in an order that is the same on every machine.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBodyRef<'_>> {
        let records = self.features.soft_bodies.records.iter();
        records.map(|(key, record)| SoftBodyRef { world: self, id: SoftBodyId(key), record })
    }
}

/// A soft body in a world, to read. Its cells are bodies, to push, join or remove like any others.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'w> {
    world: &'w World,
    id: SoftBodyId,
    record: &'w SoftRecord,
}

impl std::fmt::Debug for SoftBodyRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoftBodyRef").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<'w> SoftBodyRef<'w> {
    /// Its id.
    pub fn id(self) -> SoftBodyId {
        self.id
    }

    /// What it was made from, with the pressure that was last set.
    pub fn definition(self) -> &'w SoftBody {
        &self.record.definition
    }

    /// The cells of a jelly or the links of a skin that it still has, with the pieces of those that were cut.
    pub fn cells(self) -> impl Iterator<Item = BodyRef<'w>> {
        self.record.cells.iter().filter_map(move |cell| self.world.body(cell.body).ok())
    }

    /// The joints that still hold its cells together.
    pub fn bonds(self) -> impl Iterator<Item = JointRef<'w>> {
        self.record.bonds.iter().filter_map(move |&bond| self.world.joint(bond).ok())
    }

    /// The cell that is nearest to a point of the world: the body for a joint or a push there.
    pub fn cell_at(self, point: impl Into<Vec2>) -> Option<BodyRef<'w>> {
        let point = point.into();
        let gap = |cell: &BodyRef<'_>| {
            let parts = self.world.core.shapes.parts_from(cell.record().first_part);
            parts.map(|(_, part)| part.convex.gap_to(cell.transform().to_local(point))).fold(f32::MAX, Real::lesser)
        };
        self.cells().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The mass of all its cells.
    pub fn mass(self) -> f32 {
        self.cells().map(BodyRef::mass).sum::<f32>() + 0.0
    }

    /// Its centre of mass.
    pub fn center(self) -> Vec2 {
        self.mean(BodyRef::center)
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self) -> Vec2 {
        self.mean(BodyRef::velocity)
    }

    fn mean(self, of: fn(BodyRef<'w>) -> Vec2) -> Vec2 {
        self.cells().fold(Vec2::ZERO, |sum, cell| sum + of(cell) * cell.mass()) * inverse(self.mass())
    }

    /// Whether any of its cells is awake.
    pub fn is_awake(self) -> bool {
        self.cells().any(BodyRef::is_awake)
    }

    /// The pressure of its gas now. It is 0 in a jelly, and in a skin that has been cut.
    pub fn pressure(self) -> f32 {
        let motions = &self.world.core.graph.bodies.motions;
        let ring = self.record.ring(&self.world.core);
        ring.map_or(0.0, |ring| {
            self.record.pressure_at(gas::area(ring.map(|link| motions[link.body].pose() * link.ends[0])))
        })
    }

    /// Triangles that follow it, with a place at rest for each vertex.
    #[doc(alias = "uv", alias = "texture")]
    pub fn mesh(self) -> SoftMesh {
        self.mesh_at(1.0)
    }

    /// Like [`mesh`](Self::mesh), a share `blend` of the way through the last step, as
    /// [`Driver::blend`](crate::Driver::blend) gives it.
    pub fn mesh_at(self, blend: f32) -> SoftMesh {
        self.record.mesh(&self.world.core, blend)
    }
}
