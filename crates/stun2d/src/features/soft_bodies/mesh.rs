//! The mesh and the outlines of a soft body. Where cells share a corner, it is drawn at the mean of their places for it.

use super::SoftRecord;
use super::gas::Link;
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::Core;
use crate::geometry::{Outline, Point, filled_rings};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;
use crate::world::World;
use serde::Serialize;
use std::collections::BTreeMap;

/// Triangles that follow a soft body. Only its positions change, until the body is cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SoftMesh {
    /// Where each vertex is, in the world.
    pub positions: Vec<Vec2>,
    /// Where each vertex is at rest, in the frame of the body's `shape`. Make texture coordinates from these.
    pub rest_positions: Vec<Vec2>,
    /// The places of each triangle's vertices, counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
}

impl SoftMesh {
    /// The regions that its triangles cover.
    pub fn outlines(&self) -> Vec<Outline> {
        let corner =
            |vertex: u32| self.positions.get(vertex as usize).filter(|it| it.is_finite()).map(|&it| Point::from(it));
        filled_rings(self.triangles.iter().filter_map(|triangle| triangle.map(corner).into_iter().collect()).collect())
    }
}

impl SoftRecord {
    pub(super) fn mesh(&self, core: &Core, blend: f32) -> SoftMesh {
        match self.ring(core) {
            Some(ring) => self.fan(&ring.collect::<Vec<_>>(), core, blend),
            None => self.welded_cells(core, blend),
        }
    }

    /// A fan from the middle of a skin to its outer surface.
    fn fan(&self, ring: &[Link], core: &Core, blend: f32) -> SoftMesh {
        let mut mesh = SoftMesh::default();
        for (place, link) in ring.iter().enumerate() {
            let before = ring[(place + ring.len() - 1) % ring.len()];
            let parts = core.shapes.parts_from(core.graph.bodies.records[link.body].first_part);
            let radius = parts.map(|(_, part)| part.convex.radius).next().unwrap_or(0.0).copysign(self.gas_area);
            let local = link.ends[0] + (before.ends[0] - link.ends[1]).normalize_or_zero().perp() * radius;
            let [a, b] = [before, *link].map(|link| core.graph.bodies.motions[link.body].drawn_at(blend) * local);
            mesh.positions.push(a.lerp(b, 0.5));
            mesh.rest_positions.push(local);
            let [own, next, middle] = [place, (place + 1) % ring.len(), ring.len()].map(|vertex| vertex as u32);
            mesh.triangles.push(if self.gas_area > 0.0 { [own, next, middle] } else { [next, own, middle] });
        }
        for points in [&mut mesh.positions, &mut mesh.rest_positions] {
            points.push(points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / ring.len() as f32);
        }
        mesh
    }

    fn welded_cells(&self, core: &Core, blend: f32) -> SoftMesh {
        let (mut mesh, mut vertices, mut counts) = (SoftMesh::default(), BTreeMap::new(), Vec::new());
        let slop = core.tolerances.slop;
        for cell in &self.cells {
            let Ok(body) = core.graph.bodies.find(cell.body) else { continue };
            let pose = core.graph.bodies.motions[body].drawn_at(blend);
            let parts = core.shapes.parts_from(core.graph.bodies.records[body].first_part);
            for outline in parts.filter_map(|(_, part)| part.convex.outline(slop)) {
                let vertex_at = |&local: &Vec2| {
                    let key = (cell.part, [local.x, local.y].map(|value| libm::roundf(value / slop) as i64));
                    let vertex = *vertices.entry(key).or_insert_with(|| {
                        mesh.positions.push(Vec2::ZERO);
                        mesh.rest_positions.push(local);
                        counts.push(0.0);
                        counts.len() - 1
                    });
                    counts[vertex] += 1.0;
                    mesh.positions[vertex] = mesh.positions[vertex].lerp(pose * local, 1.0 / counts[vertex]);
                    vertex as u32
                };
                let corners: Vec<u32> = outline.points().iter().map(vertex_at).collect();
                mesh.triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
            }
        }
        mesh
    }
}

impl World {
    /// Lists the bodies and the joints that [`draw_soft_bodies`](Self::draw_soft_bodies) stands for.
    pub(crate) fn list_drawn_as_soft(&self, bodies: &mut Vec<BodyId>, joints: &mut Vec<JointId>) {
        for (_, record) in self.features.soft_bodies.records.iter() {
            bodies.extend(record.cells.iter().map(|cell| cell.body));
            joints.extend(&record.bonds);
        }
    }

    pub(crate) fn draw_soft_bodies(&self, blend: f32, canvas: &mut dyn Canvas) {
        for soft in self.soft_bodies() {
            let role = if soft.cells().any(|cell| cell.is_enabled()) { Role::Dynamic } else { Role::Disabled };
            let asleep = role == Role::Dynamic && !soft.is_awake();
            let variant = soft.cells().next().map_or(0, |cell| cell.id().0.index);
            let paint = Paint { role, asleep, variant, tag: soft.definition().tag };
            for outline in soft.mesh_at(blend).outlines() {
                canvas.polygon(&outline.rings().collect::<Vec<_>>(), paint);
            }
        }
    }
}
