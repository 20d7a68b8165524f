//! The JSON Schema of scene files.
//!
//! It is generated from the types by a test and committed, so that users do not build the generator.
//! The reader checks files against it, so a new key is refused until the schema has been generated again.

use std::sync::LazyLock;

use crate::json::Rule;

/// The JSON Schema of scene files, with which editors complete and check them.
pub const SCHEMA: &str = include_str!("../scene.schema.json");

pub(crate) static RULE: LazyLock<Rule> =
    LazyLock::new(|| Rule::from_schema(&SCHEMA.parse().expect("the committed schema is JSON")));

#[cfg(test)]
pub(crate) mod tests {
    use schemars::generate::SchemaSettings;
    use schemars::transform::RecursiveTransform;
    use schemars::{JsonSchema, Schema};
    use serde_json::Value;

    /// Gives the width of an integer as a range, and leaves out defaults and line breaks.
    /// A number is an `f32` unless its format is `double`.
    fn tidy(schema: &mut Schema) {
        let implied = match schema.remove("format").as_ref().and_then(Value::as_str) {
            Some("double") => vec![("format", Value::from("double"))],
            Some("int32") => vec![("minimum", i32::MIN.into()), ("maximum", i32::MAX.into())],
            Some("uint32") => vec![("maximum", u32::MAX.into())],
            _ => Vec::new(),
        };
        for (key, value) in implied {
            schema.ensure_object().entry(key).or_insert(value);
        }
        schema.remove("default");
        if let Some(Value::String(text)) = schema.get_mut("description") {
            *text = text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
        }
    }

    pub fn generate<T: JsonSchema>() -> Schema {
        let generator = SchemaSettings::draft2019_09().with_transform(RecursiveTransform(tidy)).into_generator();
        generator.into_root_schema_for::<T>()
    }

    #[test]
    fn the_committed_schema_is_current() {
        let schema = serde_json::to_string_pretty(&generate::<crate::Scene>()).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json"), schema).unwrap();
        } else {
            let is_current = super::SCHEMA.replace("\r\n", "\n") == schema;
            assert!(is_current, "the types have changed; run `UPDATE_SCHEMA=1 cargo test -p stun2d-scene --lib`");
        }
    }
}
