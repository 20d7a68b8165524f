//! Water, air and force fields: buoyancy, drag and added mass.
//!
//! By Archimedes' principle, a fluid of density ρ lifts a body with the force ρ g A, where g is the strength of gravity
//! and A is the submerged area. That force, called the lift here, acts at the centroid of A.
//!
//! Once a step, the outline of each awake body is clipped to the water around it. The wet part gives a [`Load`]: the
//! forces on the body, and their derivatives by its motion. The solver applies the load in every sub-step.
//!
//! ```text
//! displacer, region   the outline of a body, and water as trapezoids (cell)
//! zones               the regions and the fields near a body
//! clipper, wet, drag  the wet part of the outline, and the integrals over it
//! measure, load       a load for each awake body
//! media               the loads and the fields, in the solver
//! passages, balance   after the step: events, and whether an island may sleep
//! ```
//!
//! The geometry is computed in the upright frame, whose y axis points against gravity.

mod air;
mod balance;
mod calls;
mod cell;
mod clipper;
mod copying;
mod crossing;
mod displacer;
mod drag;
mod draw;
mod feature;
mod field;
mod immersions;
mod interiors;
mod load;
mod measure;
pub(crate) mod media;
mod passages;
mod region;
mod saving;
mod tuning;
mod upkeep;
mod water;
mod wet;
mod zones;

pub use air::Air;
pub use field::{Falloff, Field, FieldKind};
pub use water::{Basin, EntryDamping, Water, Wave};

use clipper::{PosedBody, WaterClipper};
use displacer::Displacer;
use immersions::{Immersions, Passage};
use interiors::HullInteriors;
use load::Load;
use measure::{BuoyancyView, Exposure, Measurements, categories};
use region::{Region, Upright};
use zones::{Zone, Zones};

use crate::dynamics::body::{Bodies, Body, BodyRecord};
use crate::dynamics::shape::Shapes;
use crate::error::{Error, Result};
use crate::geometry::Outline;
use crate::id::{BodyId, FieldId, WaterId};
use crate::math::Vec2;
use crate::storage::{Registry, reusing_clone, sorted};
use std::sync::Arc;

reusing_clone! {
    /// The water, air and force fields of a world.
    #[derive(Default)]
    pub(crate) struct Buoyancy {
        pub water_ids: Registry<()>,
        /// In the order in which they were added. Where regions overlap, the last region applies.
        pub regions: Zones<Region>,
        pub air: Option<Air>,
        pub field_ids: Registry<()>,
        pub fields: Zones<(FieldId, Field)>,
        /// The outlines of hollow bodies, sorted by id.
        pub hulls: Vec<(BodyId, Arc<Outline>)>,
        pub immersions: Immersions,
        /// The sum of the shifts of the origin. Waves add it to their phase, so that a shift does not move them.
        pub origin: [f64; 2],
        /// By slot among the moving bodies. Displacers are derived from the shapes and hulls, and are kept only while
        /// there is water or air.
        pub displacers: Vec<Option<Arc<Displacer>>>,
        pub measurements: Measurements,
    }
}

impl Buoyancy {
    pub fn has_fluid(&self) -> bool {
        !self.regions.is_empty() || self.air.is_some()
    }

    /// The velocity and the friction of the floor under a point of a body.
    pub fn floor_at(&self, point: Vec2, body: &BodyRecord, shapes: &Shapes) -> (Vec2, f32) {
        let zones = self.fields.near(point, 0.0).filter_map(|(_, (_, field))| match field.kind {
            FieldKind::Floor { region, velocity, friction } if region.contains_point(point) => {
                (field.mask & categories(body, shapes) != 0).then_some((velocity, friction))
            }
            _ => None,
        });
        zones.last().unwrap_or((Vec2::ZERO, 1.0))
    }

    /// The water, the air and the fields, for a world that has no bodies yet.
    pub fn without_bodies(&self) -> Self {
        let (water_ids, regions) = (self.water_ids.clone(), self.regions.clone());
        let (field_ids, fields) = (self.field_ids.clone(), self.fields.clone());
        Self { water_ids, regions, air: self.air, field_ids, fields, origin: self.origin, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_fluid() && self.fields.is_empty()
    }

    #[inline]
    pub fn interiors<'a>(&'a self, bodies: &'a Bodies) -> HullInteriors<'a> {
        HullInteriors { hulls: &self.hulls, displacers: &self.displacers, bodies, share_of_step: None }
    }

    /// The index of a region in `regions`.
    pub fn find_water(&self, id: WaterId) -> Result<usize> {
        self.regions.find(id.0).ok_or(Error::Stale { kind: "water" })
    }

    pub fn find_field(&self, id: FieldId) -> Result<usize> {
        self.fields.find(id.0).ok_or(Error::Stale { kind: "field" })
    }

    pub fn hull(&self, body: BodyId) -> Option<&Outline> {
        sorted::get(&self.hulls, body).map(|hull| &**hull)
    }

    pub fn set_hull(&mut self, body: BodyId, hull: Option<Outline>) {
        sorted::set(&mut self.hulls, body, hull.map(Arc::new));
    }
}

/// Checks the points of a hull.
fn hull_outline(points: Option<&[Vec2]>) -> Result<Option<Outline>> {
    let name_it = |error| match error {
        Error::Invalid { place, problem } => Error::Invalid { place: place.replacen("points", "hull", 1), problem },
        other => other,
    };
    points.map(|points| Outline::new(points.iter().copied()).map_err(name_it)).transpose()
}

impl Body {
    /// The outline that displaces water and air, in the body's frame, in place of its solid shapes. It makes a
    /// hollow boat float, and keeps its cargo dry. It has no mass, and nothing collides with it.
    pub fn hull(mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        self.hull = Some(points.into_iter().map(Into::into).collect());
        self
    }
}
