//! Gives JavaScript the facade's tables, so that it repeats none of them.

use serde_json::{Value, json};
use stun2d_facade::{Call, Drawing, EVENT_KINDS, EventKind, Kind, Parameter, REMOVALS, ROLES};
use wasm_bindgen::prelude::*;

/// JSON of the type `Tables` in `ts/module.ts`.
#[wasm_bindgen]
pub fn tables() -> String {
    json!({
        "calls": Value::from_iter(Call::all().map(call)),
        "events": Value::from_iter(EVENT_KINDS.iter().map(event)),
        "removals": REMOVALS[..],
        "roles": ROLES[..],
        "background": Drawing::BACKGROUND[..],
        "simulationVersion": stun2d::SIMULATION_VERSION,
    })
    .to_string()
}

fn call(call: &Call) -> Value {
    json!({"name": call.name, "parameters": Value::from_iter(call.parameters.iter().map(parameter))})
}

fn parameter(parameter: &Parameter) -> Value {
    let kind = match parameter.kind {
        Kind::Bool => "bool",
        Kind::Number => "number",
        Kind::Integer => "integer",
        Kind::Vector => "vector",
        Kind::Id(thing) => thing.name(),
        Kind::Bytes => "bytes",
        Kind::Json => "json",
    };
    json!({"name": parameter.name, "kind": kind})
}

fn event(kind: &EventKind) -> Value {
    let subjects = kind.subjects.iter().map(|(name, thing)| json!({"name": name, "kind": thing.name()}));
    json!({"name": kind.name, "subjects": Value::from_iter(subjects), "fields": kind.fields})
}
