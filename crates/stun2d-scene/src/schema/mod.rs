//! The JSON Schema of scene files.
//!
//! It is generated from the types by a test and committed, so that users do not build the generator.
//! The reader checks files against it, so a new key is refused until the schema has been generated again.

#[cfg(test)]
pub(crate) mod generate;

use std::sync::LazyLock;

use crate::json::Rule;

/// The JSON Schema of scene files, with which editors complete and check them.
pub const SCHEMA: &str = include_str!("../../scene.schema.json");

pub(crate) static RULE: LazyLock<Rule> =
    LazyLock::new(|| Rule::from_schema(&SCHEMA.parse().expect("the committed schema is JSON")));
