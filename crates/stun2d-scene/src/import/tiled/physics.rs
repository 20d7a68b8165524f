//! The custom properties that have a physical meaning.

use stun2d::{Belt, BodyType, Shape, Vec2};

use super::cells::Gid;
use super::xml::finite_number;
use crate::Error;
use crate::model::{self, Properties, Property};
use crate::text::quoted;

/// The side from which a one-way platform holds.
const UP: Vec2 = Vec2::Y;

/// What a layer, a tile or an object says about its physics.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Physics {
    /// Whether it has shapes in the scene, which may be sensors.
    pub solid: Option<bool>,
    pub body: Option<BodyType>,
    pub density: Option<f32>,
    friction: Option<f32>,
    restitution: Option<f32>,
    sensor: Option<bool>,
    one_way: Option<bool>,
    belt_speed: Option<f32>,
}

impl Physics {
    /// Takes the physical properties out of `properties`, which leaves those that only the game understands.
    ///
    /// Games use words such as `body` and `sensor` for their own ends too, so there an odd value is only a warning.
    pub fn take(properties: &mut Properties, mut warn: impl FnMut(String)) -> Result<Self, Error> {
        let mut physics = Self::default();
        let mut understood = Vec::new();
        for (name, value) in properties.iter() {
            let mistake = |wanted| format!("the property {} should be {wanted}, but is {}", quoted(name), shown(value));
            let mut single = Self::default();
            match single.set(&name.to_lowercase().replace(['_', '-', ' '], ""), value) {
                Ok(true) => {
                    if single.or(physics) != physics.or(single) {
                        warn(format!("the property {} contradicts another spelling of it; keep one", quoted(name)));
                    }
                    physics = Self { solid: single.solid.max(physics.solid), ..single.or(physics) };
                    understood.push(name.clone());
                }
                Ok(false) => {}
                Err(Mistake::Refused(wanted)) => return Err(Error::new(mistake(wanted))),
                Err(Mistake::Ignored(wanted)) => warn(mistake(wanted) + ", so it has no effect"),
            }
        }
        properties.retain(|name, _| understood.binary_search(name).is_err());
        Ok(physics.with_implied_solid())
    }

    /// Some properties mean nothing without a shape, so they ask for one. A sensor does so even beside a false `solid`,
    /// which is a natural way to describe a trigger.
    fn with_implied_solid(self) -> Self {
        let needs_shape = self.body.is_some() || self.one_way == Some(true) || self.has_belt();
        let solid = if self.sensor == Some(true) { Some(true) } else { self.solid.or(needs_shape.then_some(true)) };
        Self { solid, ..self }
    }

    fn has_belt(self) -> bool {
        self.belt_speed.is_some_and(|speed| speed != 0.0)
    }

    /// The names of the properties that would change a body or a shape.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("body", self.body.is_some()),
            ("density", self.density.is_some()),
            ("friction", self.friction.is_some()),
            ("restitution", self.restitution.is_some()),
            ("sensor", self.sensor == Some(true)),
            ("one_way", self.one_way == Some(true)),
            ("belt_speed", self.has_belt()),
        ];
        all.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| name)
    }

    /// Only the type of body.
    pub fn body_only(self) -> Self {
        Self { body: self.body, ..Self::default() }
    }

    pub fn without_density(self) -> Self {
        Self { density: None, ..self }
    }

    /// A belt in a mirror runs the other way round.
    pub fn flipped(self, gid: Gid) -> Self {
        Self { belt_speed: self.belt_speed.map(|speed| if gid.is_mirrored() { -speed } else { speed }), ..self }
    }

    /// Whether the property is a physical one.
    fn set(&mut self, name: &str, value: &Property) -> Result<bool, Mistake> {
        const BODY_TYPES: &str = "static, dynamic or kinematic";
        let number = || number(value).map(Some).ok_or(Mistake::Refused("a number"));
        let truth = || truth(value).ok_or(Mistake::Ignored("true or false"));
        match name {
            // Tiled gives a new property an empty string.
            _ if *value == Property::Text(String::new()) => return Ok(false),
            "collides" | "solid" => self.solid = Some(truth()?),
            "body" => self.body = Some(body_type(value).ok_or(Mistake::Ignored(BODY_TYPES))?),
            "bodytype" => self.body = Some(body_type(value).ok_or(Mistake::Refused(BODY_TYPES))?),
            "density" => self.density = number()?,
            "friction" => self.friction = number()?,
            "restitution" => self.restitution = number()?,
            "beltspeed" => self.belt_speed = number()?,
            "sensor" => self.sensor = Some(truth()?),
            "oneway" => self.one_way = Some(truth()?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Fills in what this does not say from what holds it.
    pub fn or(self, outer: Self) -> Self {
        Self {
            solid: self.solid.or(outer.solid),
            body: self.body.or(outer.body),
            density: self.density.or(outer.density),
            friction: self.friction.or(outer.friction),
            restitution: self.restitution.or(outer.restitution),
            sensor: self.sensor.or(outer.sensor),
            one_way: self.one_way.or(outer.one_way),
            belt_speed: self.belt_speed.or(outer.belt_speed),
        }
    }

    pub fn applied_to(self, mut shape: Shape) -> model::Shape {
        shape.density = self.density.unwrap_or(shape.density);
        shape.material.friction = self.friction.unwrap_or(shape.material.friction);
        shape.material.restitution = self.restitution.unwrap_or(0.0);
        shape.sensor = self.sensor == Some(true);
        shape.one_way = (self.one_way == Some(true)).then_some(UP);
        shape.belts = Vec::from_iter(self.belt_speed.filter(|&speed| speed != 0.0).map(Belt::new));
        shape.into()
    }
}

/// What a value should have been.
enum Mistake {
    Refused(&'static str),
    Ignored(&'static str),
}

/// Old maps have only string properties, so a string that spells a number is one.
fn number(value: &Property) -> Option<f32> {
    let number = match value {
        Property::Integer(whole) => *whole as f32,
        Property::Float(number) => *number as f32,
        Property::Text(text) => finite_number(text)? as f32,
        _ => return None,
    };
    number.is_finite().then_some(number)
}

fn truth(value: &Property) -> Option<bool> {
    match value {
        Property::Bool(truth) => Some(*truth),
        Property::Text(text) => match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
        _ => number(value).map(|number| number != 0.0),
    }
}

fn body_type(value: &Property) -> Option<BodyType> {
    let Property::Text(text) = value else { return None };
    match text.trim().to_ascii_lowercase().as_str() {
        "static" => Some(BodyType::Static),
        "dynamic" => Some(BodyType::Dynamic),
        "kinematic" => Some(BodyType::Kinematic),
        _ => None,
    }
}

fn shown(value: &Property) -> String {
    match value {
        Property::Text(text) => quoted(text),
        other => quoted(&serde_json::to_string(other).unwrap_or_default()),
    }
}
