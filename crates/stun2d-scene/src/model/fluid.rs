//! Regions of water, changes to them, and fields of acceleration.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use stun2d::{Aabb, Basin};

use super::Properties;
use super::defaults::is_default;

/// A region of water, given by `min` and `max` or by `points`. Where regions overlap, the water counts once.
///
/// It dereferences to the engine's [`stun2d::Water`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Water {
    /// What actions and events call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Water,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<stun2d::Water> for Water {
    fn from(definition: stun2d::Water) -> Self {
        Self { definition, ..Self::default() }
    }
}

/// The keys of water that a `set_water` action gives, with their new values.
///
/// A [`stun2d::Water`] cannot hold them, since it does not tell a key that is left out from one that has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub struct WaterChanges(Map<String, Value>);

impl WaterChanges {
    /// The water with these changes.
    pub(crate) fn apply(&self, mut water: stun2d::Water) -> serde_json::Result<stun2d::Water> {
        // A corner that is not given stays where the box around the water has it.
        if self.0.contains_key("points") {
            water.basin = Basin::Polygon(Vec::new());
        } else if let Basin::Polygon(points) = &water.basin
            && (self.0.contains_key("min") || self.0.contains_key("max"))
        {
            water.basin = Basin::Rect(Aabb::around(points.iter().copied()));
        }
        let mut keys: Map<_, _> =
            serde_json::from_value(super::finite::serialize(&water, serde_json::value::Serializer)?)?;
        keys.extend(self.0.clone());
        serde_json::from_value(keys.into())
    }
}

impl From<Map<String, Value>> for WaterChanges {
    fn from(mut keys: Map<String, Value>) -> Self {
        keys.retain(|_, value| !value.is_null());
        keys.values_mut().for_each(shorten_numbers);
        Self(keys)
    }
}

/// A `Value` widens an `f32`, which turns 0.1 into 0.10000000149. This restores the shortest digits of that `f32`.
fn shorten_numbers(value: &mut Value) {
    let narrow = |value: &Value| value.as_f64().map(|number| number as f32);
    match value {
        Value::Array(items) => items.iter_mut().for_each(shorten_numbers),
        Value::Object(keys) => keys.values_mut().for_each(shorten_numbers),
        _ if value.is_f64() => {
            let shortest = narrow(value).and_then(|number| number.to_string().parse().ok());
            if let Some(shortest) = shortest.filter(|shortest| narrow(shortest) == narrow(value)) {
                *value = shortest;
            }
        }
        _ => {}
    }
}

/// A region in which bodies accelerate.
///
/// It dereferences to the engine's [`stun2d::Field`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Field {
    /// What actions call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Field,
}

impl From<stun2d::Field> for Field {
    fn from(definition: stun2d::Field) -> Self {
        Self { name: None, definition }
    }
}
