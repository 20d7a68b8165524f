//! Checks a shape, and splits it into convex parts.

use super::definition::box_corners;
use super::{Belt, BeltRun, Detail, Form, Geometry, Shape, ShapeOptions};
use crate::error::{Error, Result, check};
use crate::geometry::{Convex, MAX_CORNERS, MassProperties, Outline, rounded_ellipse};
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
        refuse_belts_on_sensor("belts", shape.sensor && !shape.belts.is_empty())?;
        let one_way = shape.one_way.map(|side| check::direction("one_way", side)).transpose()?;
        let (belts, (convexes, form)) =
            (check_belts(&shape.belts)?, split(&shape.geometry, placement, tolerances.slop)?);
        let one_sided = matches!(shape.geometry, Geometry::Chain { one_sided: true, .. });
        let mut edge_material_ids = ids_of_links(shape, placement, tolerances.slop)?;
        edge_material_ids.truncate(convexes.len());
        Ok(Self { options, convexes, one_sided, detail: Detail { form, belts, one_way, edge_material_ids } })
    }

    /// The mass that the shape will add to its body.
    pub fn mass(&self) -> MassProperties {
        self.detail.form.mass(&self.convexes[0], if self.options.is_solid() { self.options.density } else { 0.0 })
    }
}

impl Form {
    /// The mass of a shape that has this form and this first part.
    pub fn mass(&self, first: &Convex, density: f32) -> MassProperties {
        match self {
            Self::Outline(outline) => outline.mass(density, first.radius),
            Self::Convex | Self::Chain { .. } => first.mass(density),
        }
    }
}

/// A belt drags by friction, and a sensor has none.
pub(super) fn refuse_belts_on_sensor(place: &str, has_both: bool) -> Result {
    let problem = "would put a belt on a sensor, where it moves nothing; for a zone that carries bodies along, use a \
                   `floor` field (`Field::floor`)";
    if has_both { Err(Error::invalid(place, problem)) } else { Ok(()) }
}

fn is_apart(a: Vec2, b: Vec2, slop: f32) -> bool {
    a.distance(b) > 1e-3 * slop
}

/// The material ids of a chain's edges, without those of the edges that [`split`] drops for having no length.
fn ids_of_links(shape: &Shape, placement: Transform, slop: f32) -> Result<Vec<u16>> {
    let ids = &shape.edge_material_ids;
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let Geometry::Chain { points, closed, .. } = &shape.geometry else {
        return Err(Error::invalid("edge_material_ids", "is only for chains; use material_id"));
    };
    let edges = points.len() - usize::from(!closed);
    if ids.len() != edges {
        let problem = format_args!("has {} ids, and the chain has {edges} edges; give one for each", ids.len());
        return Err(Error::invalid("edge_material_ids", problem));
    }
    let (mut start, mut kept) = (placement * points[0], Vec::new());
    for (&end, &id) in points.iter().cycle().skip(1).zip(ids) {
        if is_apart(start, placement * end, slop) {
            start = placement * end;
            kept.push(id);
        }
    }
    Ok(kept)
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
    let is_apart = |a: Vec2, b: Vec2| is_apart(a, b, slop);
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
        Geometry::Ellipse { size } => {
            if check::positive("size", size.x)? == check::positive("size", size.y)? {
                return convex(&[placement.position], 0.5 * size.x);
            }
            rounded_ellipse(*size * 0.5, placement, slop)
                .and_then(|(core, radius)| split_outline(Cow::Owned(core), radius, slop))
                .ok_or_else(|| {
                    Error::invalid("size", format_args!("is {size}, too thin for its place; give a thicker ellipse"))
                })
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
