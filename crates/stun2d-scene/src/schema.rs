//! The JSON Schema of scene files.
//!
//! It is generated from the types by a test and committed, so that users do not build the generator.

/// The JSON Schema of scene files, with which editors complete and check them.
pub const SCHEMA: &str = include_str!("../scene.schema.json");

#[cfg(test)]
mod tests {
    use schemars::Schema;
    use schemars::generate::SchemaSettings;
    use schemars::transform::RecursiveTransform;
    use serde_json::Value;

    /// Leaves out what only Rust cares for: the width of numbers, defaults in serde's layout, and line breaks.
    fn tidy(schema: &mut Schema) {
        schema.remove("format");
        schema.remove("default");
        if let Some(Value::String(text)) = schema.get_mut("description") {
            *text = text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
        }
    }

    #[test]
    fn the_committed_schema_is_current() {
        let generator = SchemaSettings::draft2019_09().with_transform(RecursiveTransform(tidy)).into_generator();
        let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<crate::Scene>()).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json"), schema).unwrap();
        } else {
            let is_current = super::SCHEMA.replace("\r\n", "\n") == schema;
            assert!(is_current, "the types have changed; run `UPDATE_SCHEMA=1 cargo test -p stun2d-scene --lib`");
        }
    }
}
