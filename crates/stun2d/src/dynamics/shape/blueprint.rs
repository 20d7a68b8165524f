//! Checks a shape, and splits it into convex parts.

use super::definition::box_corners;
use super::{Belt, BeltRun, Detail, Form, Geometry, Shape, ShapeOptions};
use crate::error::{Error, Result, check};
use crate::geometry::{Convex, MAX_CORNERS, Outline};
use crate::math::{Transform, Vec2};
use crate::tuning::Tolerances;
use std::borrow::Cow;

/// The most belts on one shape.
const MAX_BELTS: usize = 1024;
/// The most points of one chain.
const MAX_CHAIN_POINTS: usize = 1_000_000;

/// A shape that has been checked and split into convex parts, in its body's frame.
pub(crate) struct Blueprint {
    pub options: ShapeOptions,
    /// At least one.
    pub convexes: Vec<Convex>,
    pub one_sided: bool,
    pub detail: Detail,
}

impl Blueprint {
    pub fn new(shape: &Shape, tolerances: &Tolerances) -> Result<Self> {
        let placement = shape.placement()?;
        let options = ShapeOptions::of(shape);
        options.check()?;
        let one_way = shape.one_way.map(|side| check::direction("one_way", side)).transpose()?;
        let (belts, (convexes, form)) =
            (check_belts(&shape.belts)?, split(&shape.geometry, placement, tolerances.slop)?);
        let one_sided = matches!(shape.geometry, Geometry::Chain { one_sided: true, .. });
        Ok(Self { options, convexes, one_sided, detail: Detail { form, belts, one_way } })
    }
}

impl Geometry {
    /// A polygon of the same area whose sides are within `tolerance` of any curve, to draw it with. A circle gets
    /// from 16 to 512 sides. A segment or a chain has no area, and gives `None`.
    ///
    /// # Errors
    /// If a world would refuse the geometry, or `tolerance` is not positive.
    pub fn outline(&self, tolerance: f32) -> Result<Option<Outline>> {
        let (convexes, form) = split(self, Transform::IDENTITY, check::positive("tolerance", tolerance)?)?;
        Ok(match form {
            Form::Convex => convexes[0].outline(tolerance),
            Form::Outline(outline) => Some(outline.rounded(convexes[0].radius, tolerance)),
            Form::Chain { .. } => None,
        })
    }
}

/// Checks belts, and returns them with a distance of zero at time zero.
pub(super) fn check_belts(belts: &[Belt]) -> Result<Vec<BeltRun>> {
    check::count("belts", belts.len(), 0, MAX_BELTS)?;
    let run = |(index, &belt): (usize, &Belt)| {
        belt.check()
            .map(|()| BeltRun { belt, origin: 0.0 })
            .map_err(|error| error.inside(format_args!("belts[{index}]")))
    };
    belts.iter().enumerate().map(run).collect()
}

/// The convex parts of some geometry, and the [`Form`] that holds the rest of the geometry.
fn split(geometry: &Geometry, placement: Transform, slop: f32) -> Result<(Vec<Convex>, Form)> {
    let place = |name: &str, points: &[Vec2]| {
        points
            .iter()
            .map(|&point| check::vector(name, point).map(|point| placement * point))
            .collect::<Result<Vec<_>>>()
    };
    let is_apart = |a: Vec2, b: Vec2| a.distance(b) > 1e-3 * slop;
    let convex = |points: &[Vec2], radius| Ok((vec![Convex::new(points, radius)], Form::Convex));
    match geometry {
        Geometry::Box { size, radius } => {
            check::positive("size", size.x)?;
            check::positive("size", size.y)?;
            split(
                &Geometry::Polygon { points: box_corners(*size), holes: Vec::new(), radius: *radius },
                placement,
                slop,
            )
        }
        Geometry::Circle { center, radius } => {
            convex(&place("center", &[*center])?, check::positive("radius", *radius)?)
        }
        Geometry::Capsule { points, radius } => {
            let points = place("points", points)?;
            convex(&points[..1 + usize::from(is_apart(points[0], points[1]))], check::positive("radius", *radius)?)
        }
        Geometry::Segment { points } => match place("points", points)? {
            points if is_apart(points[0], points[1]) => convex(&points, 0.0),
            points => Err(Error::invalid(
                "points",
                format_args!("are both at {}; give a segment two different ends", points[0]),
            )),
        },
        Geometry::Polygon { points, holes, radius } => {
            let plain = holes.is_empty().then(|| Convex::if_tidy(points, placement, slop)).flatten();
            if let Some(convex) = plain {
                return Ok((vec![Convex { radius: check::not_negative("radius", *radius)?, ..convex }], Form::Convex));
            }
            let holes = holes.iter().map(|hole| place("holes", hole)).collect::<Result<Vec<_>>>()?;
            let (radius, outline) =
                (check::not_negative("radius", *radius)?, Outline::tidy(&place("points", points)?, &holes, slop)?);
            split_outline(Cow::Owned(outline), radius, slop)
                .ok_or_else(|| Error::invalid("points", "enclose no area; give a thicker outline"))
        }
        Geometry::Chain { points, closed, .. } => {
            check::count("points", points.len(), 2, MAX_CHAIN_POINTS)?;
            let mut points = place("points", points)?;
            points.dedup_by(|a, b| !is_apart(*a, *b));
            // A chain that ends where it began is a loop, even if `closed` is false.
            let returns = points.len() > 2 && !is_apart(points[0], points[points.len() - 1]);
            points.truncate(points.len() - usize::from(returns));
            if points.len() < 2 {
                return Err(Error::invalid(
                    "points",
                    format_args!("are all at {}; give a chain two different ones", points[0]),
                ));
            }
            let closed = (*closed || returns) && points.len() > 2;
            Ok((chain_links(&points, closed), Form::Chain { points, closed }))
        }
    }
}

/// The links of a chain. Each link runs backward, so that the open side, on the chain's left, is outside the link's
/// first edge.
pub(super) fn chain_links(points: &[Vec2], closed: bool) -> Vec<Convex> {
    let link = |i: usize| Convex::new(&[points[(i + 1) % points.len()], points[i]], 0.0);
    (0..points.len().saturating_sub(usize::from(!closed))).map(link).collect()
}

pub(crate) fn split_outline(outline: Cow<'_, Outline>, radius: f32, slop: f32) -> Option<(Vec<Convex>, Form)> {
    let convexes = outline.convex_parts(radius, slop);
    let is_whole = convexes.len() == 1
        && outline.points().len() <= MAX_CORNERS
        && convexes[0].points().len() == outline.points().len();
    (!convexes.is_empty())
        .then_some((convexes, if is_whole { Form::Convex } else { Form::Outline(outline.into_owned()) }))
}
