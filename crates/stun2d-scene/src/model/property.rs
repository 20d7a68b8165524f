//! Custom properties, which the engine ignores and the game reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Custom properties by name. Names keep their letter case.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property: any JSON value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A number written without a fraction or an exponent.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// A string.
    Text(String),
    /// A list of values.
    List(Vec<Property>),
    /// Named values.
    Map(Properties),
}

impl Property {
    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = *self { Some(truth) } else { None }
    }

    /// The value, if it is a number, whether written as `3` or as `3.0`.
    ///
    /// ```
    /// let scene = stun2d_scene::Scene::parse(r#"{"properties": {"lives": 3, "title": "Cave", "dark": true}}"#)?;
    /// assert_eq!(scene.properties["lives"].as_f64(), Some(3.0));
    /// assert_eq!(scene.properties["title"].as_str(), Some("Cave"));
    /// assert_eq!(scene.properties["dark"].as_bool(), Some(true));
    /// assert_eq!(scene.properties["title"].as_f64(), None);
    /// # Ok::<(), stun2d_scene::Error>(())
    /// ```
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(whole) => Some(whole as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}
