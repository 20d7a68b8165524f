//! Turns what another language gives into the arguments of the engine's calls.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use stun2d::{
    Aabb, Air, Belt, Body, BodyId, BodyType, Character, Combine, Cord, CordId, Explosion, Field, FieldId, Filter,
    Floor, Fragile, InstanceId, Joint, JointId, Liquid, LiquidId, Motor, Outline, Placement, QueryFilter, Settings,
    Shape, ShapeId, Shatter, SoftBody, SoftBodyId, Spring, Track, TrackId, Vec2, Water, WaterId,
};
use stun2d_scene::Definition;

use crate::thing::Id;
use crate::{Error, Result, Thing};

/// An argument. Give the variant that the parameter's [`Kind`] names, or `Json`, which serves for any kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// An optional argument that is left out.
    None,
    /// True or false.
    Bool(bool),
    /// A real number.
    Number(f32),
    /// A whole number, such as a tag or a count.
    Integer(u64),
    /// A point or a vector.
    Vector([f32; 2]),
    /// The bits of an id.
    Id(u64),
    /// Bytes, such as the opacities of a picture.
    Bytes(&'a [u8]),
    /// JSON text.
    Json(&'a str),
}

/// Which [`Value`] a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the variant of `Value` that has its name")]
pub enum Kind {
    Bool,
    Number,
    Integer,
    Vector,
    Id(Thing),
    Bytes,
    Json,
}

/// What a call takes in one place.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name, for messages.
    pub name: &'static str,
    /// What it takes.
    pub kind: Kind,
}

/// A type that a call takes.
pub(crate) trait Argument: Sized {
    const KIND: Kind;

    /// `name` begins the message of an error.
    fn read(value: Value<'_>, name: &str) -> Result<Self>;
}

/// The arguments of one call. Those that are missing at the end are [`Value::None`].
pub(crate) struct Arguments<'a> {
    pub parameters: std::slice::Iter<'static, Parameter>,
    pub values: std::slice::Iter<'a, Value<'a>>,
}

impl Arguments<'_> {
    /// It is not inlined, so that each type's reader is compiled once, and not once for each call.
    #[inline(never)]
    pub fn take<T: Argument>(&mut self) -> Result<T> {
        let name = self.parameters.next().map_or("", |parameter| parameter.name);
        T::read(self.values.next().copied().unwrap_or(Value::None), name)
    }
}

fn text<'a>(value: Value<'a>, name: &str) -> Result<&'a str> {
    match value {
        Value::Json(text) => Ok(text),
        Value::None => Err(Error::invalid(format_args!("{name} is missing"))),
        _ => Err(Error::invalid(format_args!("{name} is of the wrong type"))),
    }
}

/// The line and the column are left out of a message, since the user has seldom seen the text.
fn parse<T: DeserializeOwned>(value: Value<'_>, name: &str) -> Result<T> {
    serde_json::from_str(text(value, name)?).map_err(|error| {
        let message = error.to_string();
        Error::invalid(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)).at(name)
    })
}

impl<T: Argument> Argument for Option<T> {
    const KIND: Kind = T::KIND;

    fn read(value: Value<'_>, name: &str) -> Result<Self> {
        match value {
            Value::None | Value::Json("null") => Ok(None),
            _ => T::read(value, name).map(Some),
        }
    }
}

/// Types that have a variant of [`Value`].
macro_rules! plain {
    ($($type:ty: $kind:expr, $pattern:pat => $value:expr;)*) => {$(
        impl Argument for $type {
            const KIND: Kind = $kind;

            fn read(value: Value<'_>, name: &str) -> Result<Self> {
                match value {
                    $pattern => Ok($value),
                    _ => parse(value, name),
                }
            }
        }
    )*};
}

plain! {
    bool: Kind::Bool, Value::Bool(truth) => truth;
    f32: Kind::Number, Value::Number(number) => number;
    u64: Kind::Integer, Value::Integer(number) => number;
    Vec2: Kind::Vector, Value::Vector(vector) => vector.into();
    Vec<u8>: Kind::Bytes, Value::Bytes(bytes) => bytes.to_vec();
}

macro_rules! ids {
    ($($id:ty),*) => {
        plain! { $($id: Kind::Id(<$id>::THING), Value::Id(bits) => <$id>::with_bits(bits);)* }
    };
}

ids!(BodyId, ShapeId, JointId, WaterId, FieldId, TrackId, CordId, InstanceId, LiquidId, SoftBodyId);

macro_rules! narrow_integers {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            const KIND: Kind = Kind::Integer;

            fn read(value: Value<'_>, name: &str) -> Result<Self> {
                let number = u64::read(value, name)?;
                let too_large = |_| format!("{name} is {number}; give a whole number from 0 to {}", Self::MAX);
                number.try_into().map_err(too_large).map_err(Error::invalid)
            }
        }
    )*};
}

narrow_integers!(u8, u16, u32, usize);

/// Types that cross only as JSON.
macro_rules! json {
    ($read:ident: $($type:ty),*) => {$(
        impl Argument for $type {
            const KIND: Kind = Kind::Json;

            fn read(value: Value<'_>, name: &str) -> Result<Self> {
                $read(value, name)
            }
        }
    )*};
}

json!(parse: String, [f32; 2], Vec<Vec2>);
json!(outline: Outline);
json!(query_filter: QueryFilter<'static>);
json! {
    definition: Aabb, Air, Vec<Belt>, Body, BodyType, Character, Combine, Cord, Explosion, Field, Filter, Floor, Fragile,
    Joint, Liquid, Motor, Placement, Settings, Shape, Vec<Shape>, Shatter, SoftBody, Spring, Track, Water
}

fn definition<T: Definition>(value: Value<'_>, name: &str) -> Result<T> {
    T::from_json(text(value, name)?).map_err(|error| {
        let dot = if error.place().is_empty() || error.place().starts_with('[') { "" } else { "." };
        Error::invalid(error.cause()).at(format_args!("{name}{dot}{}", error.place()))
    })
}

fn outline(value: Value<'_>, name: &str) -> Result<Outline> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Keys {
        points: Vec<Vec2>,
        #[serde(default)]
        holes: Vec<Vec<Vec2>>,
    }

    let Keys { points, holes } = parse(value, name)?;
    let outline = Outline::new(points)?;
    Ok(if holes.is_empty() { outline } else { outline.with_holes(holes)? })
}

/// Each key is a method of [`QueryFilter`]. A filter that is left out is the default one.
fn query_filter(value: Value<'_>, name: &str) -> Result<QueryFilter<'static>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Keys {
        mask: Option<i128>,
        sensors: Option<bool>,
        solids: Option<bool>,
        body_types: Option<Vec<BodyType>>,
        without: Option<BodyId>,
    }

    let mut filter = QueryFilter::new();
    if !matches!(value, Value::None | Value::Json("null")) {
        let Keys { mask, sensors, solids, body_types, without } = parse(value, name)?;
        let out_of_range = |mask| Error::invalid(format_args!("{name}.mask is {mask}; give 64 bits with no sign"));
        let mask = mask.map(|mask| u64::try_from(mask).map_err(|_| out_of_range(mask))).transpose()?;
        filter = mask.map_or(filter, |mask| filter.mask(mask));
        filter = sensors.map_or(filter, |sensors| filter.sensors(sensors));
        filter = solids.map_or(filter, |solids| filter.solids(solids));
        filter = body_types.map_or(filter, |types| filter.body_types(&types));
        filter = without.map_or(filter, |body| filter.without(body));
    }
    Ok(filter)
}
