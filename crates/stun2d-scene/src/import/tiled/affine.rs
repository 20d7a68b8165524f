//! Maps of the plane that keep lines straight: how Tiled moves, turns, flips and stretches things.

use std::ops::Mul;

use super::cells::Gid;

pub(crate) type Vector = [f64; 2];

/// p ↦ p.x × `x` + p.y × `y` + `shift`. In a product, the map on the right comes first.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    pub x: Vector,
    pub y: Vector,
    pub shift: Vector,
}

impl Affine {
    pub fn shift(shift: Vector) -> Self {
        Self { shift, ..Self::scale([1.0; 2]) }
    }

    pub fn scale([x, y]: Vector) -> Self {
        Self { x: [x, 0.0], y: [0.0, y], shift: [0.0; 2] }
    }

    /// Turns x toward y. Quarter turns are exact, so that boxes stay aligned.
    pub fn turn(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        Self { x: [cos, sin], y: [-sin, cos], shift: [0.0; 2] }
    }

    /// Flips an image of this size as `gid` says, about its centre, which ends up at the origin.
    pub fn flips(gid: Gid, [width, height]: Vector) -> Self {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let swap = Self { x: [0.0, 1.0], y: [1.0, 0.0], shift: [0.0; 2] };
        let centered = Self::shift([-width / 2.0, -height / 2.0]);
        Self::scale([sign(gid.flips_x()), sign(gid.flips_y())])
            * if gid.swaps_axes() { swap * centered } else { centered }
    }

    pub fn vector(self, [x, y]: Vector) -> Vector {
        [x * self.x[0] + y * self.y[0], x * self.x[1] + y * self.y[1]]
    }

    pub fn point(self, point: Vector) -> Vector {
        let [x, y] = self.vector(point);
        [x + self.shift[0], y + self.shift[1]]
    }

    /// Whether a box aligned with the axes stays so.
    pub fn keeps_axes(self) -> bool {
        self.x[1] == 0.0 && self.y[0] == 0.0 || self.x[0] == 0.0 && self.y[1] == 0.0
    }

    /// The factor on all lengths, if a circle stays a circle.
    pub fn uniform_scale(self) -> Option<f64> {
        /// The relative difference that is put down to Tiled's rounding to six digits.
        const TOLERANCE: f64 = 1e-4;
        let dot = |a: Vector, b: Vector| a[0] * b[0] + a[1] * b[1];
        let squared = dot(self.x, self.x);
        let distortion = (dot(self.y, self.y) - squared).abs() + dot(self.x, self.y).abs();
        (distortion <= TOLERANCE * squared).then(|| squared.sqrt())
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self { x: self.vector(first.x), y: self.vector(first.y), shift: self.point(first.shift) }
    }
}
