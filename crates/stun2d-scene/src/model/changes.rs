//! The keys of a definition that an action changes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Keys and their new values. A definition cannot hold them, since it does not tell a key that is left out from one
/// that has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub(super) struct Changes(Map<String, Value>);

impl Changes {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// The definition with these changes.
    pub fn apply<T: Serialize + DeserializeOwned>(&self, definition: &T) -> serde_json::Result<T> {
        let mut keys: Map<_, _> =
            serde_json::from_value(super::finite::serialize(definition, serde_json::value::Serializer)?)?;
        keys.extend(self.0.clone());
        serde_json::from_value(keys.into())
    }
}

impl From<Map<String, Value>> for Changes {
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
