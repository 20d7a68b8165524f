//! Generates the schema from the types, and tests that the committed copy is current.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use stun2d::JointKind;

use crate::model;

/// The keys of a joint that have no default, in any kind that takes them.
const REQUIRED_JOINT_KEYS: &[&str] = &["ground_a", "ground_b", "joint_a", "joint_b"];

pub(crate) fn generate<T: JsonSchema>() -> Schema {
    let generator = SchemaSettings::draft2019_09().with_transform(RecursiveTransform(tidy)).into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    remove_unused_definitions(&mut schema);
    refuse_unknown_keys(schema.ensure_object());
    schema
}

pub(crate) fn body_keys(generator: &mut SchemaGenerator) -> Schema {
    // Of two types that are called `Shape`, the first to be seen gets the name.
    generator.subschema_for::<model::Shape>();
    without::<stun2d::Body>(generator, &["shapes"])
}

pub(crate) fn joint_keys(generator: &mut SchemaGenerator) -> Schema {
    without::<stun2d::Joint>(generator, &["type", "a", "b", "joint_a", "joint_b"])
}

pub(crate) fn track_keys(generator: &mut SchemaGenerator) -> Schema {
    without::<stun2d::Track>(generator, &["wheels"])
}

pub(crate) fn cord_keys(generator: &mut SchemaGenerator) -> Schema {
    without::<stun2d::Cord>(generator, &["a", "b"])
}

/// The schema of a definition, without the keys that its wrapper describes.
fn without<T: JsonSchema>(generator: &mut SchemaGenerator, keys: &[&str]) -> Schema {
    let mut schema = T::json_schema(generator);
    properties(&mut schema).retain(|key, _| !keys.contains(&key.as_str()));
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| keys.iter().all(|key| name != key));
    }
    schema
}

fn properties(schema: &mut Schema) -> &mut Map<String, Value> {
    schema.get_mut("properties").and_then(Value::as_object_mut).expect("a definition is a struct")
}

/// The engine's joint has the keys of all kinds. This moves those that only some kinds take into a `oneOf`.
pub(crate) fn split_by_joint_kind(schema: &mut Schema) {
    let all_keys = properties(schema).clone();
    let kinds = schemars::schema_for!(JointKind).to_value()["oneOf"].take();
    let mut variants = Vec::new();
    for kind in JointKind::ALL {
        let name = json!(kind);
        let tag = kinds.as_array().into_iter().flatten().find(|tag| tag["const"] == name).expect("it is documented");
        let mut variant = json!({"properties": {"type": tag}});
        let mut required = vec!["type"];
        for &key in kind.keys() {
            variant["properties"][key] = all_keys[key].clone();
            properties(schema).remove(key);
            if REQUIRED_JOINT_KEYS.contains(&key) {
                required.push(key);
                forbid_null(&mut variant["properties"][key]);
            }
        }
        variant["required"] = json!(required);
        // The next two rules are for editors. The reader skips them, as later checks give better advice.
        if kind.keys().contains(&"axis") {
            variant["anyOf"] = json!([{"required": ["axis"]}, {"required": ["local_axis"]}]);
        }
        if *kind != JointKind::Gear {
            variant["dependentRequired"] = json!({"type": ["b"]});
        }
        variants.push(variant);
    }
    schema.remove("required");
    schema.insert("oneOf".to_owned(), variants.into());
}

/// Turns the schema of an `Option` into that of its value.
fn forbid_null(schema: &mut Value) {
    let description = schema["description"].take();
    *schema = schema["anyOf"].get(0).cloned().unwrap_or_else(|| json!({"type": schema["type"][0]}));
    schema["description"] = description;
}

/// Gives the width of an integer as a range, leaves out defaults, and shortens descriptions.
/// A number is an `f32` unless its format is `double`.
fn tidy(schema: &mut Schema) {
    let implied = match schema.remove("format").as_ref().and_then(Value::as_str) {
        Some("double") => vec![("format", Value::from("double"))],
        Some("int32") => vec![("minimum", i32::MIN.into()), ("maximum", i32::MAX.into())],
        Some("uint16") => vec![("maximum", u16::MAX.into())],
        Some("uint32") => vec![("maximum", u32::MAX.into())],
        _ => Vec::new(),
    };
    for (key, value) in implied {
        schema.ensure_object().entry(key).or_insert(value);
    }
    schema.remove("default");
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = without_links(&text.split("\n\n").next().unwrap_or_default().replace('\n', " "));
    }
}

/// Turns rustdoc's ``[`Name`](path)`` and ``[`Name`]`` into `` `Name` ``.
fn without_links(text: &str) -> String {
    let Some((before, (label, after))) =
        text.split_once("[`").and_then(|(before, rest)| Some((before, rest.split_once("`]")?)))
    else {
        return text.to_owned();
    };
    let after_path = after.strip_prefix('(').and_then(|path| path.split_once(')')).map_or(after, |(_, rest)| rest);
    format!("{before}`{label}`{}", without_links(after_path))
}

/// The hidden keys of the engine's definitions leave such types behind, as the ids.
fn remove_unused_definitions(schema: &mut Schema) {
    let text = schema.as_value().to_string();
    if let Some(Value::Object(definitions)) = schema.get_mut("$defs") {
        definitions.retain(|name, _| text.contains(&format!("\"#/$defs/{name}\"")));
    }
}

/// Tells editors to mark unknown keys in the root and in each named type, as the reader does.
fn refuse_unknown_keys(object: &mut Map<String, Value>) {
    if object.contains_key("properties") {
        let has_variants = ["oneOf", "anyOf", "allOf"].iter().any(|&key| object.contains_key(key));
        object.insert(if has_variants { "unevaluatedProperties" } else { "additionalProperties" }.into(), false.into());
    }
    let definitions = object.get_mut("$defs").and_then(Value::as_object_mut);
    definitions.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut).for_each(refuse_unknown_keys);
}

#[test]
fn the_committed_schemas_are_current() {
    let schemas =
        [("scene", generate::<crate::Scene>()), ("definitions", generate::<crate::definition::Definitions>())];
    for (name, schema) in schemas {
        let path = format!("{}/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let schema = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(path, schema).unwrap();
        } else {
            let is_current = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == schema;
            assert!(is_current, "the types have changed; run `UPDATE_SCHEMA=1 cargo test -p stun2d-scene --lib`");
        }
    }
}
