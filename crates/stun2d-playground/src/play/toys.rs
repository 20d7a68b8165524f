//! Shapes to drop, and what is typical of the bodies that they join.

use std::f32::consts::TAU;

use stun2d::{BodyRef, BodyType, Rotation, Shape, Vec2, World};

/// In kg/m², for a new body in a world with nothing to compare it with. It floats half under.
const PLAIN_DENSITY: f32 = 0.5;

/// A shape to drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toy {
    Crate,
    Ball,
    Plank,
    Star,
    Ring,
}

impl Toy {
    pub const ALL: [Self; 5] = [Self::Crate, Self::Ball, Self::Plank, Self::Star, Self::Ring];

    pub(super) fn shape(self, radius: f32) -> Shape {
        // Corners around a circle, every other one at `dent` times the radius.
        let around = |corners: u8, radius: f32, dent: f32| {
            (0..corners).map(move |corner| {
                let length = if corner % 2 == 0 { radius } else { dent * radius };
                Rotation::new(TAU * f32::from(corner) / f32::from(corners)) * Vec2::Y * length
            })
        };
        match self {
            Self::Crate => Shape::rect(1.8 * radius, 1.8 * radius),
            Self::Ball => Shape::circle(radius).restitution(0.5),
            Self::Plank => Shape::rect(6.0 * radius, 0.6 * radius),
            Self::Star => Shape::polygon(around(10, 1.4 * radius, 0.5)),
            Self::Ring => Shape::polygon(around(16, 1.3 * radius, 1.0)).hole(around(16, 0.8 * radius, 1.0)),
        }
    }
}

pub fn typical_density(world: &World) -> f32 {
    typical(dynamic_bodies(world).flat_map(BodyRef::shapes).map(|shape| shape.density())).unwrap_or(PLAIN_DENSITY)
}

pub fn dynamic_bodies(world: &World) -> impl Iterator<Item = BodyRef<'_>> {
    world.bodies().filter(|body| body.body_type() == BodyType::Dynamic && body.is_enabled())
}

/// The median of the values that are positive and finite.
pub fn typical(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.filter(|value| value.is_finite() && *value > 0.0).collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
