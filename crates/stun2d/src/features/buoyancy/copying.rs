//! Makes water and fields that are similar to others, and checks them before anything is added.

use super::region::{Region, Upright};
use super::{Basin, Falloff, Field, FieldKind, Water};
use crate::error::{Error, Result};
use crate::id::WaterId;
use crate::math::{Aabb, Similarity, Vec2, multiply};
use crate::world::World;
use std::f32::consts::TAU;

impl World {
    /// Water that [`add_water`](Self::add_water) will take. A box that is turned becomes a polygon.
    pub(crate) fn placed_water(&self, water: &Water, similarity: Similarity) -> Result<Water> {
        water.check()?;
        let mut water = water.clone();
        let polygon = |points: &[Vec2]| Basin::Polygon(points.iter().map(|&point| similarity.point(point)).collect());
        water.basin = match water.basin {
            Basin::Polygon(points) => polygon(&points),
            Basin::Rect(rect @ Aabb { min, max }) => match similarity.aabb(rect) {
                Some(rect) => Basin::Rect(rect),
                None if min.x == max.x || min.y == max.y => Basin::Rect(Aabb::around([similarity.point(min)])),
                None => polygon(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]),
            },
        };
        water.current = similarity.velocity(water.current);
        water.viscosity /= similarity.time;
        for wave in &mut water.waves {
            wave.amplitude *= similarity.length();
            wave.wavelength *= similarity.length();
            multiply(&mut wave.speed, similarity.handedness() * similarity.speed());
            if similarity.scale.is_mirror() {
                wave.speed.get_or_insert(-(self.gravity().length() * wave.wavelength / TAU).sqrt());
            }
        }
        let upright = Upright::new(self.gravity());
        Region::new(WaterId::from_bits(0), water.clone(), upright, self.features.buoyancy.origin).map(|_| water)
    }
}

impl Field {
    /// A field that [`World::add_field`] will take.
    pub(crate) fn placed(&self, similarity: Similarity) -> Result<Self> {
        self.check()?;
        let mut field = self.clone();
        let problem = "and max give a box, which cannot be tilted; spawn at a whole number of quarter turns";
        let placed_box = |region: Aabb| similarity.aabb(region).ok_or_else(|| Error::invalid("min", problem));
        match &mut field.kind {
            FieldKind::Uniform { region, acceleration } => {
                *region = placed_box(*region)?;
                *acceleration = similarity.direction(*acceleration) * similarity.acceleration;
            }
            FieldKind::Floor { region, velocity, .. } => {
                *region = placed_box(*region)?;
                *velocity = similarity.velocity(*velocity);
            }
            FieldKind::Radial { center, strength, radius, falloff } => {
                *center = similarity.point(*center);
                multiply(radius, similarity.length());
                *strength *= similarity.acceleration;
                if *falloff == Falloff::InverseSquare {
                    *strength *= similarity.scale.of_area();
                }
            }
        }
        field.check().map(|()| field)
    }
}
