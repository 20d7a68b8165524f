//! The contents of a R.U.B.E. export. A missing key is zero, false or empty, unless its field is an `Option`.

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use crate::model::Point;
use crate::text::quoted;

/// The `type` of a dynamic body.
pub(super) const DYNAMIC: i32 = 2;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub gravity: Vector,
    pub allow_sleep: bool,
    pub auto_clear_forces: Option<bool>,
    pub warm_starting: Option<bool>,
    pub continuous_physics: Option<bool>,
    pub steps_per_second: Option<Float>,
    pub body: Vec<Body>,
    pub joint: Vec<Joint>,
    pub image: Vec<IgnoredAny>,
    pub custom_properties: Vec<CustomProperty>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Body {
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub path: String,
    #[serde(rename = "type")]
    pub kind: i32,
    pub position: Vector,
    pub angle: Float,
    pub linear_velocity: Vector,
    pub angular_velocity: Float,
    pub linear_damping: Float,
    pub angular_damping: Float,
    pub gravity_scale: Option<Float>,
    pub allow_sleep: Option<bool>,
    pub active: Option<bool>,
    pub awake: bool,
    pub fixed_rotation: bool,
    #[serde(rename = "massData-mass")]
    pub mass: Float,
    #[serde(rename = "massData-center")]
    pub center: Vector,
    #[serde(rename = "massData-I")]
    pub inertia_about_origin: Float,
    pub fixture: Vec<Fixture>,
    pub custom_properties: Vec<CustomProperty>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Fixture {
    pub name: String,
    pub path: String,
    pub density: Float,
    pub friction: Float,
    pub restitution: Float,
    pub sensor: bool,
    #[serde(rename = "filter-categoryBits")]
    pub category: Option<i64>,
    #[serde(rename = "filter-maskBits")]
    pub mask: Option<i64>,
    #[serde(rename = "filter-groupIndex")]
    pub group: i32,
    pub circle: Option<Circle>,
    pub edge: Option<Edge>,
    #[serde(rename = "loop")]
    pub closed_chain: Option<Outline>,
    pub chain: Option<Outline>,
    pub polygon: Option<Outline>,
    pub custom_properties: Vec<CustomProperty>,
}

/// Box2D 2.3 has 16 filter bits, where the editor has 32.
impl Fixture {
    pub fn category_bits(&self) -> u16 {
        self.category.map_or(1, |bits| bits as u16)
    }

    pub fn mask_bits(&self) -> u16 {
        self.mask.map_or(u16::MAX, |bits| bits as u16)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Circle {
    pub center: Vector,
    pub radius: Float,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Edge {
    pub vertex1: Vector,
    pub vertex2: Vector,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Outline {
    pub vertices: Vertices,
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Coordinates")]
pub(super) struct Vertices(pub Vec<Point>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Coordinates {
    x: Vec<Float>,
    y: Vec<Float>,
}

impl TryFrom<Coordinates> for Vertices {
    type Error = String;

    fn try_from(Coordinates { x, y }: Coordinates) -> Result<Self, String> {
        if x.len() != y.len() {
            return Err(format!("`x` has {} values and `y` has {}; each vertex needs both", x.len(), y.len()));
        }
        Ok(Self(x.iter().zip(y).map(|(x, y)| [x.0, y.0]).collect()))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Joint {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub path: String,
    pub body_a: i64,
    pub body_b: i64,
    pub collide_connected: bool,
    pub anchor_a: Vector,
    pub anchor_b: Vector,
    #[serde(alias = "localAxis1")]
    pub local_axis_a: Vector,
    pub ref_angle: Float,
    pub enable_limit: bool,
    pub lower_limit: Float,
    pub upper_limit: Float,
    pub enable_motor: bool,
    pub motor_speed: Float,
    pub max_motor_torque: Float,
    pub max_motor_force: Float,
    pub length: Float,
    pub max_length: Float,
    pub frequency: Float,
    pub damping_ratio: Float,
    pub spring_frequency: Float,
    pub spring_damping_ratio: Float,
    pub max_force: Float,
    pub max_torque: Float,
    pub linear_offset: Option<Vector>,
    pub correction_factor: Float,
    pub ground_anchor_a: Vector,
    pub ground_anchor_b: Vector,
    pub length_a: Float,
    pub length_b: Float,
    pub ratio: Float,
    pub joint1: i64,
    pub joint2: i64,
    pub target: Vector,
    pub custom_properties: Vec<CustomProperty>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CustomProperty {
    pub name: String,
    pub int: Option<i64>,
    pub float: Option<Float>,
    pub string: Option<String>,
    pub bool: Option<bool>,
    pub vec2: Option<Vector>,
    pub color: Option<Vec<i64>>,
}

/// The most bytes in the name of a body or a joint, which is copied into every joint that refers to it.
const LONGEST_NAME: usize = 1000;

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match String::deserialize(deserializer)? {
        name if name.len() <= LONGEST_NAME => Ok(name),
        _ => Err(Error::custom(format_args!("this name is longer than {LONGEST_NAME} bytes; shorten it"))),
    }
}

/// A number, or a string of the eight hexadecimal digits of its bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Float(pub f32);

impl<'de> Deserialize<'de> for Float {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(FloatVisitor)? {
            value if value.is_finite() => Ok(Self(value)),
            _ => Err(Error::custom(format_args!("this is not a finite number within ±{:.1e}", f32::MAX))),
        }
    }
}

struct FloatVisitor;

impl Visitor<'_> for FloatVisitor {
    type Value = f32;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, or a string of 8 hexadecimal digits")
    }

    fn visit_i64<E>(self, value: i64) -> Result<f32, E> {
        Ok(value as f32)
    }

    fn visit_f64<E>(self, value: f64) -> Result<f32, E> {
        Ok(value as f32)
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<f32, E> {
        match u32::from_str_radix(digits, 16) {
            Ok(bits) if digits.len() == 8 => Ok(f32::from_bits(bits)),
            _ => Err(E::custom(format_args!("{} is not the 8 hexadecimal digits of a number", quoted(digits)))),
        }
    }
}

/// An `x` and a `y`, or a bare number for zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Vector(pub Point);

impl<'de> Deserialize<'de> for Vector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VectorVisitor)
    }
}

struct VectorVisitor;

impl<'de> Visitor<'de> for VectorVisitor {
    type Value = Vector;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object with `x` and `y`, or 0")
    }

    fn visit_i64<E>(self, _: i64) -> Result<Vector, E> {
        Ok(Vector::default())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Vector, E> {
        if value == 0.0 {
            Ok(Vector::default())
        } else {
            Err(E::invalid_type(serde::de::Unexpected::Float(value), &self))
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Vector, A::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Components {
            #[serde(alias = "X")]
            x: Float,
            #[serde(alias = "Y")]
            y: Float,
        }

        let Components { x, y } = Components::deserialize(MapAccessDeserializer::new(members))?;
        Ok(Vector([x.0, y.0]))
    }
}
