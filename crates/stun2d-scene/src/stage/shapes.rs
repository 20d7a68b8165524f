//! Shapes and their belts.

use stun2d::{Belt, Combine, Filter, Shape};

use super::Stage;
use super::script::Deed;
use super::settings::Maybe;
use crate::Error;
use crate::model::{self, Geometry};

pub(super) fn shape(given: &model::Shape) -> Shape {
    let shape = outline(&given.geometry)
        .offset(given.offset)
        .angle(given.angle)
        .maybe(given.density, Shape::density)
        .maybe(given.friction, Shape::friction)
        .maybe(given.friction_combine.map(combine), Shape::friction_combine)
        .restitution(given.restitution)
        .maybe(given.restitution_combine.map(combine), Shape::restitution_combine)
        .rolling_resistance(given.rolling_resistance)
        .filter(Filter::new().category(given.category).mask(given.mask).group(given.group))
        .sensor(given.sensor)
        .events(given.events)
        .maybe(given.one_way, Shape::one_way)
        .tag(given.tag);
    given.belts.iter().map(belt).fold(shape, Shape::belt)
}

fn outline(geometry: &Geometry) -> Shape {
    match *geometry {
        Geometry::Box { size: [width, height], radius } => Shape::rect(width, height).rounded(radius),
        Geometry::Circle { radius } => Shape::circle(radius),
        Geometry::Capsule { points: [a, b], radius } => Shape::capsule(a, b, radius),
        Geometry::Segment { points: [a, b] } => Shape::segment(a, b),
        Geometry::Polygon { ref points, ref holes, radius } => {
            let solid = Shape::polygon(points.iter().copied()).rounded(radius);
            holes.iter().map(|hole| hole.iter().copied()).fold(solid, Shape::hole)
        }
        Geometry::Chain { ref points, closed, one_sided } => {
            Shape::chain(points.iter().copied()).closed(closed).one_sided(one_sided)
        }
    }
}

fn combine(rule: model::Combine) -> Combine {
    match rule {
        model::Combine::GeometricMean => Combine::GeometricMean,
        model::Combine::Average => Combine::Average,
        model::Combine::Multiply => Combine::Multiply,
        model::Combine::Min => Combine::Min,
        model::Combine::Max => Combine::Max,
    }
}

fn belt(given: &model::Belt) -> Belt {
    let belt = match (given.face, given.arc) {
        (Some(direction), _) => Belt::face(direction, given.speed),
        (_, Some([from, to])) => Belt::arc(from, to, given.speed),
        (None, None) => Belt::new(given.speed),
    };
    belt.maybe(given.speed_end, Belt::speed_end)
}

impl Stage {
    /// Prepares a `set_belt` action.
    pub(super) fn prepare_belt_speed(&mut self, body: &str, speed: f32) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let shapes = stage.world.body(stage.body(name)?)?.shapes();
            let moving: Vec<_> = shapes.filter(|shape| shape.belts().len() > 0).map(|shape| shape.id()).collect();
            moving.into_iter().try_for_each(|id| Ok(stage.world.shape_mut(id)?.set_belt_speed(speed)?))
        }))
    }
}
