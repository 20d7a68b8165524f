//! Refuses a scene that asks for too many particles or cells, before any is made.
//!
//! One line of a file can ask for a million particles or two thousand cells, and a stage makes what the commands ask
//! for too, when it tries them. Each estimate is from the box around a shape, since the work is.

use stun2d::{Geometry, Liquid, Shape, SoftBody, Vec2, World};

use super::liquids::starting_box;
use crate::model::{self, Command};
use crate::{Error, Scene};

/// The most places for particles in all the shapes that a scene fills.
const MOST_PLACES: f32 = 2.0 * Liquid::MAX_PARTICLES as f32;
/// The least that a liquid, or a shape that it starts with, counts for. Each costs a look at every particle.
const LEAST_PLACES: f32 = 1000.0;
/// The most cells in all the soft bodies of a scene.
const MOST_CELLS: f32 = 100_000.0;
/// About the cells of a soft body that does not give their size.
const DEFAULT_CELLS: f32 = 40.0;

/// `world` has the scene's liquids, with no particles.
pub(super) fn check(scene: &Scene, world: &World) -> Result<(), Error> {
    let spacing = world.liquids().next().map_or(f32::INFINITY, |liquid| liquid.spacing());
    let mut tally = Tally { places: 0.0, cells: 0.0, spacing, tolerance: 0.01 * world.units_per_meter() };
    for (index, liquid) in scene.liquids.iter().enumerate() {
        tally.add_liquid(liquid).map_err(|error| error.in_item("liquids", index))?;
    }
    tally.add_soft_bodies(&scene.soft_bodies)?;
    scene.commands().try_for_each(|(place, command)| {
        let outcome = match command {
            Command::Pour { shape, .. } => tally.add_places(tally.places_in(shape)),
            Command::Add { soft_bodies, .. } => tally.add_soft_bodies(soft_bodies),
            _ => Ok(()),
        };
        outcome.map_err(|error| place.locate(error))
    })
}

struct Tally {
    places: f32,
    cells: f32,
    spacing: f32,
    tolerance: f32,
}

impl Tally {
    fn add_liquid(&mut self, liquid: &model::Liquid) -> Result<(), Error> {
        self.add_places(starting_box(liquid)?.map_or(0.0, |shape| self.places_in(&shape)).max(LEAST_PLACES))?;
        liquid.shapes.iter().try_for_each(|shape| self.add_places(self.places_in(shape).max(LEAST_PLACES)))
    }

    fn places_in(&self, shape: &Shape) -> f32 {
        let size = self.measure(&shape.geometry).map_or(Vec2::ZERO, |(size, _)| size / self.spacing);
        if shape.angle == 0.0 { (size.x + 1.0) * (size.y + 1.0) } else { size.length_squared() }
    }

    fn add_places(&mut self, places: f32) -> Result<(), Error> {
        self.places += places;
        if self.places > MOST_PLACES {
            return Err(Error::new(format_args!(
                "with this one, the boxes around what the scene pours would hold more than {MOST_PLACES} particles; \
                 pour less, or give a greater `spacing`"
            )));
        }
        Ok(())
    }

    fn add_soft_bodies(&mut self, soft_bodies: &[model::SoftBody]) -> Result<(), Error> {
        for (index, soft) in soft_bodies.iter().enumerate() {
            // One that has too many by itself gets a better error from the engine.
            self.cells += self.cells_in(soft).max(1.0).min(SoftBody::MAX_CELLS as f32);
            if self.cells > MOST_CELLS {
                let cause = format_args!(
                    "with this one, the soft bodies would have more than about {MOST_CELLS} cells; give fewer, or a \
                     greater `cell_size`"
                );
                return Err(Error::new(cause).in_item("soft_bodies", index));
            }
        }
        Ok(())
    }

    fn cells_in(&self, soft: &SoftBody) -> f32 {
        let Some((size, area)) = self.measure(&soft.shape) else { return 0.0 };
        match (soft.pressure, soft.cell_size) {
            (Some(_), None) => DEFAULT_CELLS,
            (Some(_), Some(link)) => (2.0 * (size.x + size.y) / link).max(DEFAULT_CELLS),
            (None, None) => DEFAULT_CELLS * size.x * size.y / area,
            (None, Some(cell)) => (size.x / cell + 1.0) * (size.y / cell + 1.0),
        }
    }

    /// The size of the box around a shape, and its area. The engine will refuse a shape that has none.
    fn measure(&self, geometry: &Geometry) -> Option<(Vec2, f32)> {
        geometry.outline(self.tolerance).ok()?.map(|outline| (outline.aabb().size(), outline.area()))
    }
}
