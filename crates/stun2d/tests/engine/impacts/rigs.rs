//! Builders that the tests of impacts share.

pub use crate::machines::rigs::{energy, kinetic_energy, rotated, thick_ground, top_speed};
use stun2d::{Body, Shape};

/// The shape has a restitution of 1 and no friction, so its impacts lose no energy.
pub fn elastic(shape: Shape) -> Shape {
    shape.restitution(1.0).friction(0.0)
}

/// A static slab, 2 m thick, whose top is y = 0.
pub fn floor(width: f32, friction: f32) -> Body {
    Body::fixed().at([0.0, -1.0]).shape(Shape::rect(width, 2.0).friction(friction))
}

/// A capsule along x, whose round ends have their centres `length` apart.
pub fn capsule(length: f32, radius: f32) -> Shape {
    Shape::capsule([-0.5 * length, 0.0], [0.5 * length, 0.0], radius)
}
