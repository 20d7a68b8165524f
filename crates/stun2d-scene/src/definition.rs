//! Reads and writes one of the engine's definitions as JSON, with the checks and the advice that a scene file gets.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;
use stun2d::{
    Aabb, Air, Belt, Body, BodyType, Character, Combine, Cord, Emitter, Explosion, Field, Filter, Floor, Fragile,
    Joint, Liquid, Motor, Placement, Settings, Shape, Shatter, SoftBody, Spring, Track, Water,
};

use crate::Error;
use crate::json::{self, Rule};
use crate::model::finite;

/// The JSON Schema of the engine's definitions. A test generates it, as it does that of scene files.
static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| include_str!("../definitions.schema.json").parse().expect("the committed schema is JSON"));

/// A definition of the engine that can be read from JSON by itself.
///
/// The keys are those of a scene file, but there are no names and no custom properties. A joint, a cord or a track
/// refers to a body by its id, as serde writes it. `definitions.schema.json` in this crate has the JSON Schema.
///
/// ```
/// use stun2d::Shape;
/// use stun2d_scene::Definition;
///
/// assert_eq!(Shape::from_json(r#"{"type": "circle", "radius": 2}"#)?, Shape::circle(2.0));
/// let slip = Shape::from_json(r#"{"type": "circle", "radius": 2, "fricton": 0}"#).unwrap_err();
/// assert!(slip.cause().contains("`friction`"));
/// # Ok::<(), stun2d_scene::Error>(())
/// ```
pub trait Definition: Serialize + Sized {
    /// Reads the definition. Unlike `serde_json`, it refuses a key that it does not know.
    fn from_json(text: &str) -> Result<Self, Error>;

    /// Writes the definition. JSON has no infinity, so an infinite cap or limit becomes the greatest `f32`, which acts
    /// the same.
    ///
    /// # Errors
    /// If the engine would refuse the definition for a fault that JSON cannot hold, such as a hole in a circle.
    fn to_json(&self) -> Result<String, Error> {
        let mut text = Vec::new();
        finite::serialize(self, &mut serde_json::Serializer::new(&mut text)).map_err(Error::new)?;
        String::from_utf8(text).map_err(Error::new)
    }
}

macro_rules! definitions {
    ($($key:ident: $definition:ty,)*) => {
        /// The definitions of the stun2d physics engine.
        #[cfg(test)]
        #[derive(schemars::JsonSchema)]
        #[allow(dead_code, reason = "only its schema is used")]
        pub(crate) struct Definitions {
            $($key: $definition,)*
        }

        $(impl Definition for $definition {
            fn from_json(text: &str) -> Result<Self, Error> {
                static RULE: LazyLock<Rule> = LazyLock::new(|| Rule::of_property(&SCHEMA, stringify!($key)));
                json::read_by_rule(text, 0, &RULE)
            }
        })*
    };
}

definitions! {
    aabb: Aabb,
    air: Air,
    belts: Vec<Belt>,
    body: Body,
    body_type: BodyType,
    character: Character,
    combine: Combine,
    cord: Cord,
    emitter: Emitter,
    explosion: Explosion,
    field: Field,
    filter: Filter,
    floor: Floor,
    fragile: Fragile,
    joint: Joint,
    liquid: Liquid,
    motor: Motor,
    placement: Placement,
    settings: Settings,
    shape: Shape,
    shapes: Vec<Shape>,
    shatter: Shatter,
    soft_body: SoftBody,
    spring: Spring,
    track: Track,
    water: Water,
}
