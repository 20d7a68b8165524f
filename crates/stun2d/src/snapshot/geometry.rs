//! How points, poses and shapes are saved, and what a shape must be like to be let back in.

use super::{Reader, Saved, Writer, choices, ensure, record};
use crate::error::{Result, check};
use crate::geometry::{Hull, MAX_CORNERS, Outline, Point};
use crate::math::{Aabb, Rotation, Transform, Vec2};
use crate::store::Form;

/// The greatest coordinate in a body's frame: that of a far corner, turned and then moved by the greatest offset.
const FARTHEST_CORNER: f32 = 4.0 * check::MAX_LENGTH;
/// How far rounding may have dented a convex part, as a share of its greatest coordinate.
const DENT: f64 = 1e-3;

record! {
    Vec2 { x, y }
    Aabb { min, max }
    Transform { position, rotation }
}

choices! {
    Form { 0 => Convex, 1 => Outline(outline), 2 => Chain { points, closed } }
}

impl Saved for Rotation {
    fn write(&self, out: &mut Writer) {
        out.put(&[self.cos, self.sin]);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let [cos, sin]: [f32; 2] = input.get()?;
        ensure((0.9..1.1).contains(&(cos * cos + sin * sin)), "a rotation stretches").map(|()| Self { cos, sin })
    }
}

impl Saved for Outline {
    fn write(&self, out: &mut Writer) {
        out.list(self.points());
        out.list(self.holes());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let (points, holes): (Vec<Vec2>, Vec<Vec<Vec2>>) = input.get()?;
        // With no slop, tidying only checks an outline that has been tidied before.
        Self::tidy(&points, &holes, 0.0)
    }
}

impl Saved for Hull {
    fn write(&self, out: &mut Writer) {
        out.list(self.points());
        out.put(&self.radius);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let (points, radius): (Vec<Vec2>, f32) = input.get()?;
        check::count("points", points.len(), 1, MAX_CORNERS)?;
        let hull = Self::new(&points, check::not_negative("radius", radius)?);
        let size = hull.core_reach(Vec2::ZERO);
        let faces_inward = |(start, end): (Vec2, Vec2)| {
            let edge = Point::from(end) - start.into();
            let least = -DENT * f64::from(size) * edge.length();
            start != end && points.iter().all(|&point| edge.cross(Point::from(point) - start.into()) >= least)
        };
        ensure(size <= FARTHEST_CORNER, "a shape is too large")?;
        ensure(points.len() > 1 || radius > 0.0, "a circle has no radius")?;
        ensure(hull.edges().all(faces_inward), "a part of a shape is not convex")?;
        Ok(hull)
    }
}
