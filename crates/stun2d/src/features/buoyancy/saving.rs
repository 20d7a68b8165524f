//! Water, air, fields and hulls, and which bodies are in which water, in a snapshot.

use super::{Air, Basin, Buoyancy, Field, FieldKind, Region, Upright, Water};
use crate::dynamics::Core;
use crate::error::{Result, check};
use crate::geometry::Outline;
use crate::id::{BodyId, FieldId, Key, WaterId};
use crate::math::{Aabb, Vec2};
use crate::storage::{Order, Registry, SavedIds};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    origin: [f64; 2],
    air: Option<Air>,
    water_ids: SavedIds,
    waters: Vec<(WaterId, Water)>,
    field_ids: SavedIds,
    fields: Vec<(FieldId, Field)>,
    hulls: Vec<(BodyId, Vec<Vec2>)>,
    /// In rising order.
    stays: Vec<(BodyId, WaterId)>,
}

impl Buoyancy {
    pub(super) fn save_section(&self, core: &Core, snapshot: &mut Writer) {
        let has_had_regions = !self.water_ids.is_unused() || !self.field_ids.is_unused();
        if !has_had_regions && self.air.is_none() && self.hulls.is_empty() && self.origin == [0.0; 2] {
            return;
        }
        let mut saved = Saved {
            origin: self.origin,
            air: self.air,
            water_ids: self.water_ids.saved_ids(),
            waters: self.regions.iter().map(|region| (region.id, Water::clone(&region.water))).collect(),
            field_ids: self.field_ids.saved_ids(),
            fields: self.fields.to_vec(),
            hulls: self.hulls.iter().map(|(body, hull)| (*body, hull.points().to_vec())).collect(),
            stays: self.immersions.all().map(|(body, water)| (core.id_of(body), water)).collect(),
        };
        saved.stays.order();
        snapshot.put("buoyancy", &saved);
    }

    pub(super) fn load_section(&mut self, core: &Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { origin, air, water_ids, waters, field_ids, fields, hulls, stays } = snapshot.take("buoyancy")?;
        check::sound(origin.iter().all(|shift| shift.is_finite()), "the origin is not finite")?;
        air.map_or(Ok(()), |air| air.fluid().check("wind"))?;
        (self.origin, self.air) = (origin, air);

        self.water_ids = water_ids.restore(waters.len())?;
        check_ids(&self.water_ids, waters.iter().map(|(id, _)| id.0))?;
        for (id, water) in waters {
            check_water(&water)?;
            self.regions.push(Region::from_checked(id, water, Upright::new(core.gravity()), origin));
        }

        self.field_ids = field_ids.restore(fields.len())?;
        check_ids(&self.field_ids, fields.iter().map(|(id, _)| id.0))?;
        fields.iter().try_for_each(|(_, field)| check_field(field.clone()))?;
        fields.into_iter().for_each(|field| self.fields.push(field));

        for (body, points) in hulls {
            self.hulls.push((body, Arc::new(Outline::from_saved(&points, &[])?)));
        }
        self.make_or_free_displacers(core);

        check::sound(stays.is_sorted_by(|a, b| a < b), "the stays in water are out of order")?;
        for (id, water) in stays {
            let body = core.graph.bodies.find(id)?;
            check::sound(!body.is_static(), "a static body is in water")?;
            self.immersions.begin(body, water);
        }
        Ok(())
    }
}

fn check_ids(ids: &Registry<()>, keys: impl Iterator<Item = Key>) -> Result {
    let mut keys: Vec<Key> = keys.collect();
    keys.order();
    check::sound(ids.iter().map(|(key, _)| key).eq(keys), "water or fields do not match their ids")
}

/// A shift of the origin may have moved water beyond the coordinates that `add_water` accepts, so the coordinates are
/// checked against wider limits.
fn check_water(water: &Water) -> Result {
    let corners = match &water.basin {
        Basin::Rect(rect) => {
            check::sound(rect.overlaps(*rect), "water is inside out").map(|()| vec![rect.min, rect.max])?
        }
        Basin::Polygon(points) => check::count("points", points.len(), 3, Water::MAX_POINTS).map(|_| points.clone())?,
    };
    check::saved_points(corners)?;
    water.clone().basin(Basin::Rect(Aabb::new(Vec2::ZERO, Vec2::ZERO))).check()
}

/// Checks a field, with the wider limits of [`check_water`].
fn check_field(mut field: Field) -> Result {
    match &mut field.kind {
        FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => {
            check::saved_points([region.min, region.max])?;
            *region = Aabb::new(Vec2::ZERO, region.size().min(Vec2::ZERO));
        }
        FieldKind::Radial { center, .. } => check::saved_points([std::mem::take(center)])?,
    }
    field.check()
}
