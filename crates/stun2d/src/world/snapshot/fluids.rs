//! Water, air, fields and hulls, and who is in which water, in the durable part.

use crate::error::{Result, check};
use crate::fluids::{Air, Basin, EntryDamping, Environment, Falloff, Field, FieldKind, Region, Upright, Water, Wave};
use crate::geometry::Outline;
use crate::id::{BodyId, FieldId, Key, WaterId};
use crate::math::{Aabb, Vec2};
use crate::snapshot::{Reader, Writer, choices, damaged, ensure, record};
use crate::store::Registry;
use crate::world::World;
use std::sync::Arc;

record! {
    Water { basin, density, drag, viscosity, added_mass, current, waves, entry_damping, tag }
    Wave { amplitude, wavelength, speed }
    EntryDamping { x, y, spin }
    Air { density, wind, drag, viscosity, added_mass }
    Field { kind, mask }
}

choices! {
    Basin { 0 => Rect(rect), 1 => Polygon(points) }
    FieldKind { 0 => Uniform { region, acceleration }, 1 => Radial { center, strength, radius, falloff } }
    Falloff { 0 => None, 1 => Linear, 2 => InverseSquare }
}

impl World {
    pub(super) fn write_fluids(&self, out: &mut Writer) {
        let Environment { water_ids, regions, air, field_ids, fields, hulls, stays, origin, displacers: _, survey: _ } =
            &self.environment;
        out.put(&(*origin, *air));
        out.ids(water_ids);
        out.put(&regions.iter().map(|region| (region.id, Water::clone(&region.water))).collect::<Vec<_>>());
        out.ids(field_ids);
        out.put(fields);
        out.put(&hulls.iter().map(|(body, hull)| (*body, Outline::clone(hull))).collect::<Vec<_>>());
        let mut stays: Vec<_> =
            stays.all().map(|(body, water)| (BodyId(self.graph.bodies.records[body].key), water)).collect();
        stays.sort_unstable();
        out.put(&stays);
    }

    pub(super) fn read_fluids(&mut self, input: &mut Reader<'_>) -> Result {
        let (upright, environment) = (Upright::new(self.gravity()), &mut self.environment);
        (environment.origin, environment.air) = input.get()?;
        environment.air.map_or(Ok(()), |air| air.fluid().check("wind"))?;

        environment.water_ids = input.ids()?;
        for (id, water) in input.get::<Vec<(WaterId, Water)>>()? {
            check_water(&water)?;
            environment.regions.push(Region::from_checked(id, water, upright, environment.origin));
        }
        check_ids(&environment.water_ids, environment.regions.iter().map(|region| region.id.0))?;

        environment.field_ids = input.ids()?;
        environment.fields = input.get::<Vec<(FieldId, Field)>>()?;
        environment.fields.iter().try_for_each(|(_, field)| check_field(field.clone()))?;
        check_ids(&environment.field_ids, environment.fields.iter().map(|(id, _)| id.0))?;

        let hulls: Vec<(BodyId, Outline)> = input.get()?;
        environment.hulls = hulls.into_iter().map(|(body, hull)| (body, Arc::new(hull))).collect();
        self.outfit_all();
        self.read_stays(input)?;
        self.validate_fluids().map_err(damaged)
    }

    fn read_stays(&mut self, input: &mut Reader<'_>) -> Result {
        let stays: Vec<(BodyId, WaterId)> = input.get()?;
        ensure(stays.is_sorted_by(|a, b| a < b), "the stays in water are out of order")?;
        for (id, water) in stays {
            let body = self.graph.bodies.find(id)?;
            ensure(!body.is_static(), "a static body is in water")?;
            self.environment.stays.begin(body, water);
        }
        Ok(())
    }
}

fn check_ids(ids: &Registry<()>, keys: impl Iterator<Item = Key>) -> Result {
    let mut keys: Vec<Key> = keys.collect();
    keys.sort_unstable();
    ensure(ids.iter().map(|(key, _)| key).eq(keys), "water or fields do not match their ids")
}

/// A shift of the origin may have taken water beyond where it can be put, so its place is checked more loosely.
fn check_water(water: &Water) -> Result {
    let corners = match &water.basin {
        Basin::Rect(rect) => ensure(rect.overlaps(*rect), "water is inside out").map(|()| vec![rect.min, rect.max])?,
        Basin::Polygon(points) => check::count("points", points.len(), 3, Water::MAX_POINTS).map(|_| points.clone())?,
    };
    ensure(corners.into_iter().all(super::bodies::is_near), "water is too far away")?;
    water.clone().basin(Basin::Rect(Aabb::new(Vec2::ZERO, Vec2::ZERO))).check()
}

/// The same goes for a field.
fn check_field(mut field: Field) -> Result {
    match &mut field.kind {
        FieldKind::Uniform { region, .. } => *region = Aabb::new(Vec2::ZERO, region.size().min(Vec2::ZERO)),
        FieldKind::Radial { center, .. } => *center = Vec2::ZERO,
    }
    field.check()
}
