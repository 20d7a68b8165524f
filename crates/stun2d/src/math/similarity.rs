//! Moves, turns, mirrors and resizes a mechanism, so that the copy moves as the original does.
//!
//! This is dynamic similarity at an equal Froude number. Gravity and densities stay, so a copy of s times the size
//! takes √s times as long. With u times as many units to the metre, the factors are:
//!
//! ```text
//! length L = s u      time T = √s      mass L²      force L² u      torque L³ u
//! ```

use super::{Aabb, Rotation, Scale, Transform, Vec2};
use std::f32::consts::PI;

/// Radians. An angle this near to a whole number of quarter turns is one, but for rounding.
const ROUNDING: f32 = 1e-5;

/// Takes the points, directions and quantities of an original to those of its copy.
#[derive(Clone, Copy)]
pub(crate) struct Similarity {
    /// The point of the original that goes to the position of `pose`.
    origin: Vec2,
    /// Uniform. It applies before `pose`.
    pub scale: Scale,
    pose: Transform,
    /// The angle of `pose`.
    pub angle: f32,
    pub time: f32,
    pub acceleration: f32,
}

impl Similarity {
    /// Multiplies sizes by `size`, and then changes the unit of length by the factor `unit`. A mirror negates x.
    pub fn new(size: f32, unit: f32, is_mirror: bool) -> Self {
        let length = size * unit;
        let scale = Scale(Vec2::new(if is_mirror { -length } else { length }, length));
        Self { origin: Vec2::ZERO, scale, pose: Transform::IDENTITY, angle: 0.0, time: size.sqrt(), acceleration: unit }
    }

    /// It then turns the copy about `origin`, and moves that point to `position`.
    pub fn placed(self, origin: Vec2, position: Vec2, angle: f32) -> Self {
        Self { origin, pose: Transform::new(position, angle), angle, ..self }
    }

    /// What it does within the frame of a body. A mirror reverses the body's x axis or, if that must stay, its y axis.
    pub fn within_body(self, keeps_x_axis: bool) -> Self {
        let (scale, angle) =
            if keeps_x_axis && self.scale.is_mirror() { (Scale(-self.scale.0), PI) } else { (self.scale, 0.0) };
        Self { origin: Vec2::ZERO, scale, pose: Transform::IDENTITY, angle, ..self }
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.pose * self.scale.point(point - self.origin)
    }

    /// The vector mirrored and turned, with the length that it had.
    pub fn direction(self, vector: Vec2) -> Vec2 {
        self.pose.rotation * Scale(self.scale.0 / self.length()).point(vector)
    }

    pub fn velocity(self, velocity: Vec2) -> Vec2 {
        self.direction(velocity) * self.speed()
    }

    /// The angle of the frame that `inner` belongs to, from the angle that it had in this frame.
    pub fn angle_of(self, inner: Self, angle: f32) -> f32 {
        (self.angle - inner.angle) + self.handedness() * angle
    }

    /// Whether x and y change places, if lines along the axes stay along the axes.
    pub fn swaps_axes(self) -> Option<bool> {
        let Rotation { cos, sin } = self.pose.rotation;
        (cos.abs() < ROUNDING || sin.abs() < ROUNDING).then_some(cos.abs() < ROUNDING)
    }

    /// The copy of a box, if its sides are still along the axes.
    pub fn aabb(self, aabb: Aabb) -> Option<Aabb> {
        self.swaps_axes().map(|_| Aabb::around([self.point(aabb.min), self.point(aabb.max)]))
    }

    pub fn handedness(self) -> f32 {
        self.scale.handedness()
    }

    pub fn length(self) -> f32 {
        self.scale.greatest()
    }

    pub fn speed(self) -> f32 {
        self.length() / self.time
    }

    pub fn mass(self) -> f32 {
        self.scale.of_area()
    }

    pub fn force(self) -> f32 {
        self.mass() * self.acceleration
    }

    pub fn torque(self) -> f32 {
        self.force() * self.length()
    }
}

/// Multiplies a value that may have been left out.
pub(crate) fn multiply(value: &mut Option<f32>, factor: f32) {
    *value = value.map(|value| value * factor);
}
