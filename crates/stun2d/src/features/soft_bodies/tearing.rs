//! Follows the cuts of a soft body, and finds the parts that they leave.

use super::{Cell, SoftBodies};
use crate::collision::queries::QueryFilter;
use crate::collision::signed_distance;
use crate::dynamics::Core;
use crate::dynamics::islands::UnionFind;
use crate::event::Event;
use crate::features::cutting::Piece;
use crate::geometry::Convex;
use crate::id::{BodyId, JointId};
use crate::math::{Aabb, Transform};
use crate::world::World;
use std::collections::BTreeMap;

impl SoftBodies {
    /// The pieces of a cell are cells.
    pub(super) fn follow_split(&mut self, parent: BodyId, pieces: &[Piece]) {
        let place_in = |cells: &[Cell]| cells.iter().position(|cell| cell.body == parent);
        let found = self.records.iter().find_map(|(key, record)| Some((key, place_in(&record.cells)?)));
        if let Some((key, place)) = found {
            let record = &mut self.records[key.index];
            let part = record.cells[place].part;
            record.cells.extend(pieces.iter().map(|piece| Cell { body: piece.body, part }));
            record.is_torn = true;
        }
    }

    /// Removes the bonds whose two anchors a blade has passed between. Those of a strained bond are apart.
    pub(super) fn cut_bonds(&self, core: &mut Core, blade: &[Convex], filter: &QueryFilter<'_>) {
        let bounds = blade.iter().map(|part| part.aabb(Transform::IDENTITY)).fold(Aabb::EMPTY, Aabb::union);
        let cuttable = self.records.iter().filter(|(_, record)| record.definition.cuttable);
        for &bond in cuttable.flat_map(|(_, record)| &record.bonds) {
            let Ok(joint) = core.graph.joints.find(bond) else { continue };
            let (bodies, anchors) =
                (core.graph.joints.links[joint as usize].bodies, core.graph.joints.data[joint as usize].anchors);
            let span =
                Convex::new(&[0, 1].map(|end| core.graph.bodies.motions[bodies[end]].pose() * anchors[end]), 0.0);
            let span = if span.padded[0].distance(span.padded[1]) > 1e-3 * core.tolerances.slop {
                span
            } else {
                Convex::new(&span.padded[..1], 0.0)
            };
            let is_near = |part: &Convex| {
                signed_distance(&span, Transform::IDENTITY, part, Transform::IDENTITY) < core.tolerances.slop
            };
            let mut parts = core.shapes.present_parts(&core.graph.bodies.records[bodies[1]]);
            if span.aabb(Transform::IDENTITY).grown(core.tolerances.slop).overlaps(bounds)
                && parts.any(|(_, part)| filter.admits_solid(part, &core.shapes, &core.graph.bodies))
                && blade.iter().any(is_near)
            {
                drop(parts);
                core.events.pending.push(Event::JointRemoved { joint: core.graph.joints.tagged(joint) });
                core.destroy_joint(joint);
            }
        }
    }
}

impl World {
    /// Finds the parts of each soft body that has been cut, or has lost a cell or a bond.
    pub(crate) fn part_soft_bodies(&mut self) {
        for slot in 0..self.features.soft_bodies.records.entries.len() as u32 {
            let (record, graph) = (&self.features.soft_bodies.records[slot], &self.core.graph);
            if record.is_torn
                || record.cells.iter().any(|cell| graph.bodies.find(cell.body).is_err())
                || record.bonds.iter().any(|&bond| graph.joints.find(bond).is_err())
            {
                self.find_parts(slot);
            }
        }
    }

    fn find_parts(&mut self, slot: u32) {
        let mut record = std::mem::take(&mut self.features.soft_bodies.records[slot]);
        record.cells.retain(|cell| self.body(cell.body).is_ok());
        let places: BTreeMap<BodyId, u32> = record.cells.iter().map(|cell| cell.body).zip(0..).collect();
        let ends = |world: &Self, bond: JointId| {
            let joint = world.joint(bond).ok()?;
            Some([*places.get(&joint.a()?.id())?, *places.get(&joint.b().id())?])
        };
        // A crumb of jelly would spin about a single bond, and drag the mesh with it.
        let mut counts = vec![0_u32; places.len()];
        record.bonds.iter().filter_map(|&bond| ends(self, bond)).flatten().for_each(|cell| counts[cell as usize] += 1);
        let mut sets = UnionFind::default();
        sets.reset(places.len(), 0..places.len() as u32);
        record.bonds.retain(|&bond| match ends(self, bond) {
            Some(cells)
                if record.definition.pressure.is_none() && cells.iter().any(|&cell| counts[cell as usize] == 1) =>
            {
                self.remove_joint(bond).is_err()
            }
            Some([a, b]) => {
                sets.unite(a, b);
                true
            }
            None => false,
        });

        // Of the sets that were one part, the first keeps its number.
        let (mut numbers, mut taken) = (BTreeMap::new(), std::collections::BTreeSet::new());
        for (place, cell) in (0..).zip(&mut record.cells) {
            let new_number = || if taken.insert(cell.part) { cell.part } else { self.features.soft_bodies.new_part() };
            let part = *numbers.entry(sets.root(place)).or_insert_with(new_number);
            if std::mem::replace(&mut cell.part, part) != part {
                self.regroup(cell.body, record.definition.filter_of(part).group);
            }
            if record.gas_area != 0.0 {
                _ = self.body_mut(cell.body).map(|mut link| link.set_hull(None));
            }
        }
        (record.gas_area, record.is_torn) = (0.0, false);
        self.features.soft_bodies.records[slot] = record;
    }

    fn regroup(&mut self, cell: BodyId, group: i32) {
        let shapes: Vec<_> =
            self.body(cell).into_iter().flat_map(|it| it.shapes()).map(|it| (it.id(), it.filter())).collect();
        for (shape, filter) in shapes {
            _ = self.shape_mut(shape).map(|mut shape| shape.set_filter(filter.group(group)));
        }
    }
}
