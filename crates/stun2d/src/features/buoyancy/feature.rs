//! How water, air and force fields follow edits, and are hashed and checked.

use super::{Buoyancy, Displacer, Region, hull_outline};
use crate::draw::Canvas;
use crate::dynamics::Core;
use crate::dynamics::body::Body;
use crate::error::{Result, Verdict, ensure};
use crate::features::{Edit, Feature};
use crate::geometry::Outline;
use crate::id::BodyId;
use crate::math::Scale;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};

impl Buoyancy {
    fn scaled_hull(&self, body: BodyId, scale: Scale) -> Result<Option<Outline>> {
        let points =
            self.hull(body).map(|hull| hull.points().iter().map(|&point| scale.point(point)).collect::<Vec<_>>());
        hull_outline(points.as_deref())
    }
}

impl Feature for Buoyancy {
    fn check(&self, definition: &Body) -> Result {
        hull_outline(definition.hull.as_deref()).map(drop)
    }

    fn adopt(&mut self, body: BodyId, definition: &Body) {
        self.set_hull(body, hull_outline(definition.hull.as_deref()).unwrap_or_default());
    }

    fn describe(&self, body: BodyId, definition: &mut Body) {
        definition.hull = self.hull(body).map(|hull| hull.points().to_vec());
    }

    fn check_scale(&self, body: BodyId, scale: Scale) -> Result {
        self.scaled_hull(body, scale).map(drop)
    }

    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::Entered(body) | Edit::Changed(body) if self.has_fluid() => {
                self.resume_immersions(core, body);
                self.update_displacer(core, body);
                self.review_immersions(core, body);
            }
            Edit::Leaving(body, leave) => self.leave_fluids(core, body, leave),
            Edit::Scaled(body, scale) => {
                self.replace_hull(core, body, self.scaled_hull(core.id_of(body), scale).unwrap_or_default());
            }
            // The immersions of a parent end, and those of its pieces begin, with no event.
            Edit::Splitting(parent) => self.immersions.inherited = self.immersions.take(parent),
            Edit::Split { pieces, .. } => self.inherit_immersions(core, pieces),
            Edit::GravityChanged => {
                self.rebuild_regions(core);
                core.graph.bodies.enabled_moving().into_iter().for_each(|body| self.review_immersions(core, body));
            }
            Edit::OriginShifted(by) => self.shift_environment(core, by),
            Edit::Retagged(map) => self.regions.edit(|region| {
                if let Some(tag) = map.get(region.water.tag) {
                    std::sync::Arc::make_mut(&mut region.water).tag = tag;
                }
            }),
            _ => {}
        }
    }

    fn list(&self, core: &Core, inventory: &mut Inventory<'_>) {
        for (order, Region { id, water, .. }) in self.regions.iter().enumerate() {
            inventory.add(Object::Water(*id), "", &**water);
            inventory.add(Object::Water(*id), "order", &order);
        }
        if self.origin != [0.0; 2] {
            inventory.add(Object::World, "origin", &self.origin);
        }
        for (order, (id, field)) in self.fields.iter().enumerate() {
            inventory.add(Object::Field(*id), "", field);
            inventory.add(Object::Field(*id), "order", &order);
        }
        self.air.iter().for_each(|air| inventory.add(Object::World, "air", air));
        inventory.add_free_ids("free_water_ids", &self.water_ids);
        inventory.add_free_ids("free_field_ids", &self.field_ids);
        self.hulls.iter().for_each(|(body, hull)| inventory.add(Object::Body(*body), "hull", &hull.points()));
        self.immersions.all().for_each(|(body, water)| inventory.add(Object::Body(core.id_of(body)), "water", &water));
    }

    fn validate(&self, core: &Core) -> Verdict {
        let bodies = &core.graph.bodies;
        ensure(self.water_ids.count == self.regions.len(), "water and its ids differ in number")?;
        ensure(self.field_ids.count == self.fields.len(), "fields and their ids differ in number")?;
        bodies.validate_list(self.hulls.iter().map(|&(body, _)| body))?;
        ensure(
            self.immersions.in_transit.is_empty() && self.immersions.inherited.is_empty(),
            "a stay in water is in transit",
        )?;
        for (body, water) in self.immersions.all() {
            ensure(self.find_water(water).is_ok(), "a body is in water that is gone")?;
            ensure(self.displacer(body).is_some(), "a body that is gone or disabled is in water")?;
        }
        for body in core.graph.bodies.enabled_moving().into_iter().filter(|_| self.has_fluid()) {
            let source = Displacer::fingerprint(&bodies.records[body], bodies.motions[body].local_center, &core.shapes);
            ensure(self.displacer(body).is_some_and(|it| it.source == source), "a displacer is out of date")?;
        }
        Ok(())
    }

    fn save(&self, core: &Core, snapshot: &mut Writer) {
        self.save_section(core, snapshot);
    }

    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        self.load_section(core, snapshot)
    }

    fn draw(&self, core: &Core, blend: f32, canvas: &mut dyn Canvas) {
        self.draw_fluids(core, blend, canvas);
    }
}
