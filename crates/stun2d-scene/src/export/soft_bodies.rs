//! Writes whole soft bodies, and the actions that put their cells where they are now.

use std::collections::HashSet;

use stun2d::{BodyId, BodyRef, SoftBodyRef, World};

use super::Export;
use super::cords::placement;
use crate::model;
use crate::text::quoted;

impl Export<'_> {
    /// Writes the soft bodies that can be made again, notes their cells, and takes their bonds out of the list of
    /// names. Any other is left to be written as plain bodies and joints.
    pub(super) fn soft_bodies(&mut self) -> Vec<model::SoftBody> {
        let world = self.world;
        // A gear takes its phase from where the bodies are when it is made, which is before the cells are placed.
        let geared = world.joints().filter_map(|gear| gear.geared()).flatten();
        let geared = geared.flat_map(|joint| joint.a().into_iter().chain([joint.b()])).map(BodyRef::id).collect();
        world.soft_bodies().filter_map(|soft| self.soft_body(soft, &geared)).collect()
    }

    fn soft_body(&mut self, soft: SoftBodyRef<'_>, geared: &HashSet<BodyId>) -> Option<model::SoftBody> {
        let name = self.soft_body_names[&soft.id()].clone();
        let middle = soft.cell_at(soft.center())?;
        if soft.cells().any(|cell| geared.contains(&cell.id())) || self.is_whole(soft) != Some(true) {
            let loss = "its cells and bonds are written as plain bodies and joints, with no mesh and no gas";
            self.warnings.add(format_args!("soft body {}", quoted(&name)), loss);
            if soft.definition().filter.group == 0 {
                self.loose_cells.extend(soft.cells().map(BodyRef::id));
            }
            return None;
        }
        for (cell, number) in soft.cells().zip(1..) {
            let name = format!("{name}.{number}");
            self.commands.push(placement(name.clone(), cell));
            self.pending_push(&name, cell);
            self.body_names.insert(cell.id(), name);
            self.placed_cells.insert(cell.id());
        }
        soft.bonds().for_each(|bond| _ = self.joint_names.remove(&bond.id()));
        let definition = soft.definition().clone().at(middle.position()).angle(middle.angle());
        Some(model::SoftBody { name: Some(name), ..definition.velocity(soft.velocity()).into() })
    }

    /// Whether its definition makes the cells and the bonds that it has now.
    fn is_whole(&self, soft: SoftBodyRef<'_>) -> Option<bool> {
        let mut trial = World::with_settings(self.world.settings()).ok()?;
        let id = trial.add_soft_body(soft.definition().clone()).ok()?;
        let new = trial.soft_body(id).ok()?;
        let traits = |cell: BodyRef<'_>| (cell.mass(), cell.body_type(), cell.is_enabled());
        Some(new.cells().map(traits).eq(soft.cells().map(traits)) && new.bonds().count() == soft.bonds().count())
    }
}
