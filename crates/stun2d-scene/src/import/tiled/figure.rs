//! Turns the figure that an object draws into a shape.

use stun2d::{Geometry, Shape};

use super::affine::{Affine, Vector};
use super::document::{Object, Vertex};
use crate::Error;
use crate::import::outline::{self, Region};
use crate::model::Point;

/// The sides of the polygon that stands in for an ellipse. It then strays by under 0.5% of the longer radius.
const ELLIPSE_SIDES: u32 = 32;

/// What an object draws, in pixels from its own origin. A figure with a size is centred there.
pub(crate) enum Figure<'a> {
    Point,
    Rectangle(Vector),
    Ellipse(Vector),
    Capsule(Vector),
    Polygon(&'a [Vertex]),
    Polyline(&'a [Vertex]),
}

impl<'a> Figure<'a> {
    /// The object's figure, and where the figure's origin is from the object's position, before rotation.
    pub fn of(object: &'a Object) -> (Self, Vector) {
        let [width, height] = [object.width, object.height].map(Option::unwrap_or_default);
        let (size, center) = ([width.abs(), height.abs()], [width / 2.0, height / 2.0]);
        match (&object.polygon, &object.polyline) {
            (Some(vertices), _) => (Self::Polygon(vertices), [0.0; 2]),
            (_, Some(vertices)) => (Self::Polyline(vertices), [0.0; 2]),
            _ if object.point || size == [0.0; 2] => (Self::Point, [0.0; 2]),
            _ if object.ellipse => (Self::Ellipse(size), center),
            _ if object.capsule => (Self::Capsule(size), center),
            _ => (Self::Rectangle(size), center),
        }
    }

    /// The shapes that `to_meters` makes of it: none if it has no extent, and several if it is pinched into parts.
    pub fn shapes(&self, to_meters: Affine, mut warn: impl FnMut(&str)) -> Result<Vec<Shape>, Error> {
        let points = self.points(to_meters)?;
        if let Some(primitive) = self.primitive(to_meters)? {
            return Ok(vec![primitive.offset(narrow(to_meters.shift)?)]);
        }
        let regions = self.regions(to_meters)?;
        if !regions.is_empty() {
            let polygon = |region: Region| region.holes.into_iter().fold(Shape::polygon(region.points), Shape::hole);
            return Ok(regions.into_iter().map(polygon).collect());
        }
        let closed = !matches!(self, Self::Polyline(_));
        let line = match *self {
            Self::Polygon(_) | Self::Polyline(_) => outline::line(points, closed),
            _ => outline::line(ends(&points), false),
        };
        match line.as_ref().map(|line| &line.geometry) {
            None => warn("it has no size, so it is not solid"),
            Some(Geometry::Chain { .. }) if closed => {
                warn("its polygon is flat or crosses itself, so only its outline is solid")
            }
            Some(_) => {}
        }
        Ok(Vec::from_iter(line))
    }

    /// The areas that it encloses: none if it is open, flat or crosses itself.
    pub fn regions(&self, to_meters: Affine) -> Result<Vec<Region>, Error> {
        if matches!(self, Self::Polyline(_)) {
            return Ok(Vec::new());
        }
        let whole = Region { points: self.points(to_meters)?, holes: Vec::new() };
        let is_valid = whole.is_valid();
        if !matches!(self, Self::Polygon(_)) {
            return Ok(Vec::from_iter(is_valid.then_some(whole)));
        }
        // In pixels, a point that was snapped to an edge is exactly on it. In metres, rounding may put it on either
        // side, and may do so again when the shape is placed. So even a valid polygon is split where it touches itself.
        let corners = self.points(Affine::scale([1.0; 2]))?;
        if !is_valid && outline::may_cross(&corners) {
            return Ok(Vec::new());
        }
        let mut regions = outline::enclosed_regions(&corners);
        for region in &mut regions {
            for point in region.holes.iter_mut().flatten().chain(&mut region.points) {
                *point = narrow(to_meters.point(point.map(f64::from)))?;
            }
        }
        let is_split = match &regions[..] {
            [] => false,
            [only] => !is_valid || !only.holes.is_empty() || only.points.len() != corners.len(),
            _ => true,
        };
        let keeps_parts = is_split && regions.iter().all(Region::is_valid);
        Ok(if keeps_parts { regions } else { Vec::from_iter(is_valid.then_some(whole)) })
    }

    /// The box, circle or capsule that it becomes, if it becomes one.
    fn primitive(&self, to_meters: Affine) -> Result<Option<Shape>, Error> {
        Ok(match *self {
            Self::Rectangle(size) | Self::Ellipse(size) | Self::Capsule(size) if size.contains(&0.0) => None,
            Self::Rectangle(size) if to_meters.keeps_axes() => {
                let size = narrow(to_meters.vector(size).map(f64::abs))?;
                (!size.contains(&0.0)).then(|| Shape::rect(size[0], size[1]))
            }
            Self::Capsule([width, height]) if width != height => match to_meters.uniform_scale() {
                Some(scale) if scale > 0.0 => {
                    let (end, radius) = capsule_end([width, height]);
                    let [from, to] = [narrow(to_meters.vector(end.map(|x| -x)))?, narrow(to_meters.vector(end))?];
                    Some(Shape::capsule(from, to, (radius * scale) as f32))
                }
                _ => None,
            },
            Self::Ellipse(size) | Self::Capsule(size) => {
                let diameter = (to_meters * Affine::scale(size)).uniform_scale().filter(|&diameter| diameter > 0.0);
                diameter.map(|diameter| Shape::circle((diameter / 2.0) as f32))
            }
            _ => None,
        })
    }

    /// Its outline, with curves as polygons.
    pub fn points(&self, to_meters: Affine) -> Result<Vec<Point>, Error> {
        let points = match *self {
            Self::Point => Vec::new(),
            Self::Rectangle([width, height]) => {
                [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]].map(|[x, y]| [x * width, y * height]).into()
            }
            Self::Ellipse([width, height]) => {
                (0..ELLIPSE_SIDES).map(on_circle).map(|[x, y]| [x * width / 2.0, y * height / 2.0]).collect()
            }
            Self::Capsule(size) => capsule_outline(size),
            Self::Polygon(vertices) | Self::Polyline(vertices) => vertices.iter().map(|at| [at.x, at.y]).collect(),
        };
        points.into_iter().map(|point| narrow(to_meters.point(point))).collect()
    }
}

/// The two ends of a figure that is flat.
fn ends(points: &[Point]) -> Vec<Point> {
    let order = |a: &&Point, b: &&Point| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]));
    [points.iter().min_by(order), points.iter().max_by(order)].into_iter().flatten().copied().collect()
}

fn on_circle(corner: u32) -> Vector {
    Affine::turn(f64::from(corner) * 360.0 / f64::from(ELLIPSE_SIDES)).x
}

/// The centre of one end of the capsule that fills a box, and its radius.
fn capsule_end([width, height]: Vector) -> (Vector, f64) {
    let radius = width.min(height) / 2.0;
    ([width / 2.0 - radius, height / 2.0 - radius], radius)
}

/// Four quarter circles, each about the end that is nearest to it.
fn capsule_outline(size: Vector) -> Vec<Vector> {
    const QUARTER: u32 = ELLIPSE_SIDES / 4;
    let (end, radius) = capsule_end(size);
    let mut points = Vec::new();
    for (quarter, side) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let arc = (quarter * QUARTER..=(quarter + 1) * QUARTER).map(on_circle);
        points.extend(arc.map(|[x, y]| [side[0] * end[0] + radius * x, side[1] * end[1] + radius * y]));
    }
    points.dedup();
    points
}

/// A vector as a scene holds it. Adding zero turns −0, which flipping y makes of 0, back into 0.
pub(crate) fn narrow(vector: Vector) -> Result<Point, Error> {
    let point = vector.map(|value| value as f32 + 0.0);
    if point.iter().all(|value| value.is_finite()) {
        return Ok(point);
    }
    Err(Error::new(format_args!("a position or a size is beyond ±{:.1e} m", f32::MAX)))
}
