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
