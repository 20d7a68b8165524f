//! What the JSON Schema of scene files says of a value: its keys, its choices, and what a new one starts as.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use stun2d::{Body, Liquid, Settings, Shape, SoftBody, Water, World};

static ROOT: LazyLock<Value> = LazyLock::new(|| stun2d_scene::SCHEMA.parse().expect("the schema is JSON"));

#[derive(Clone, Copy)]
pub struct Schema(&'static Value);

/// One form of an object, such as a circle among shapes.
struct Variant {
    tag: &'static str,
    name: &'static str,
    schema: &'static Value,
}

fn items(value: &'static Value) -> impl Iterator<Item = &'static Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &'static Value) -> impl Iterator<Item = (&'static str, &'static Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

impl Schema {
    pub fn of_level() -> Self {
        Self(&ROOT)
    }

    /// That of the entries in one of a level's lists.
    pub fn of_entries(list: &str) -> Self {
        Self(&ROOT["properties"][list]).item()
    }

    /// Follows references, and leaves out that a value may be null.
    fn resolved(self) -> &'static Value {
        match (self.0["$ref"].as_str(), self.0["anyOf"].as_array().map(Vec::as_slice)) {
            (Some(reference), _) => ROOT.pointer(&reference[1..]).expect("the schema defines what it refers to"),
            (_, Some([given, null])) if null["type"] == "null" => Self(given).resolved(),
            _ => self.0,
        }
    }

    pub fn description(self) -> &'static str {
        self.0["description"].as_str().or(self.resolved()["description"].as_str()).unwrap_or_default()
    }

    pub fn is(self, kind: &str) -> bool {
        let kinds = &self.resolved()["type"];
        kinds == kind || items(kinds).any(|it| it == kind)
    }

    pub fn item(self) -> Self {
        Self(&self.resolved()["items"])
    }

    /// The strings that it may be, if they are few.
    pub fn choices(self) -> Vec<&'static str> {
        let described = items(&self.resolved()["oneOf"]).map(|choice| &choice["const"]);
        described.chain(items(&self.resolved()["enum"])).filter_map(Value::as_str).collect()
    }

    fn variants(self) -> impl Iterator<Item = Variant> {
        items(&self.resolved()["oneOf"]).filter_map(|schema| {
            entries(&schema["properties"])
                .find_map(|(tag, it)| Some(Variant { tag, name: it["const"].as_str()?, schema }))
        })
    }

    /// The key that says which form an object has, and the names of the forms.
    pub fn tag(self) -> Option<(&'static str, Vec<&'static str>)> {
        Some((self.variants().next()?.tag, self.variants().map(|variant| variant.name).collect()))
    }

    /// The parts of the schema that apply to an object.
    fn parts(self, object: &Map<String, Value>) -> impl Iterator<Item = &'static Value> + use<> {
        let variant = self.variants().find(|variant| object.get(variant.tag).is_some_and(|name| name == variant.name));
        variant.map(|variant| variant.schema).into_iter().chain([self.resolved()])
    }

    /// The keys that an object may have, those of its own form first.
    pub fn keys(self, object: &Map<String, Value>) -> Vec<(&'static str, Self)> {
        let keys = self.parts(object).flat_map(|part| entries(&part["properties"]));
        let is_offered = |key, schema: &Value| !["$schema", "version"].contains(&key) && schema["deprecated"] != true;
        keys.filter(|(key, schema)| is_offered(*key, schema)).map(|(key, schema)| (key, Self(schema))).collect()
    }

    pub fn required(self, object: &Map<String, Value>) -> Vec<&'static str> {
        self.parts(object).flat_map(|part| items(&part["required"])).filter_map(Value::as_str).collect()
    }

    /// Gives an object the keys that its form needs, and takes away those that it cannot have.
    pub fn conform(self, object: &mut Map<String, Value>) {
        let (keys, required) = (self.keys(object), self.required(object));
        object.retain(|key, _| keys.iter().any(|(known, _)| known == key));
        for (key, schema) in keys.into_iter().filter(|(key, _)| required.contains(key)) {
            object.entry(key).or_insert_with(|| schema.starting_value(key));
        }
    }

    /// A value to start from for a new key. The schema has no defaults.
    pub fn starting_value(self, key: &str) -> Value {
        match key {
            "motor" => json!({"speed": 1, "max": 100}),
            "spring" => json!({"hertz": 2, "damping": 0.5}),
            "fragile" => json!({"speed": 5, "pieces": 12}),
            "spacing" | "cell_size" => json!(0.2),
            "pressure" => json!(30),
            "limit" => json!([-1, 1]),
            "size" => json!([1, 1]),
            "axis" | "one_way" | "face" => json!([0, 1]),
            "points" | "hull" => json!([[-0.5, 0], [0.5, 0], [0, 1]]),
            _ if self.is("boolean") => true.into(),
            _ if self.is("number") || self.is("integer") => 1.into(),
            _ if self.is("array") => {
                let least = self.resolved()["minItems"].as_u64().unwrap_or(0);
                (0..least)
                    .map(|_| if self.item().is("number") { 0.into() } else { self.item().starting_value("") })
                    .collect()
            }
            _ if self.is("object") || self.tag().is_some() => {
                let mut object = self.variants().take(1).map(|it| (it.tag.to_owned(), it.name.into())).collect();
                self.conform(&mut object);
                object.into()
            }
            _ => self.choices().first().copied().unwrap_or_default().into(),
        }
    }

    /// The keys that are shown even if an object leaves them out, with the values that the engine then gives them.
    pub fn usual_keys(self, object: &Map<String, Value>) -> Value {
        let is = |name: &str| std::ptr::eq(self.resolved(), &ROOT["$defs"][name]);
        if is("Body") {
            let Body { kind, position, angle, velocity, gravity_scale, .. } = Body::default();
            json!({
                "type": kind, "position": position, "angle": angle, "velocity": velocity, "gravity_scale": gravity_scale
            })
        } else if is("Shape") {
            let Shape { density, material, .. } = Shape::default();
            json!({"density": density, "friction": material.friction, "restitution": material.restitution})
        } else if is("Water") {
            let Water { density, viscosity, drag, current, .. } = Water::default();
            json!({"density": density, "viscosity": viscosity, "drag": drag, "current": current})
        } else if is("Liquid") {
            let Liquid { density, viscosity, surface_tension, .. } = Liquid::default();
            json!({"density": density, "viscosity": viscosity, "surface_tension": surface_tension})
        } else if is("SoftBody") {
            let SoftBody { position, angle, density, friction, damping, .. } = SoftBody::default();
            json!({"position": position, "angle": angle, "density": density, "friction": friction, "damping": damping})
        } else if is("World") {
            let settings = serde_json::from_value::<Settings>(object.clone().into()).ok();
            let world = settings.and_then(|settings| World::with_settings(settings).ok());
            world.map_or(Value::Null, |world| json!({"gravity": world.gravity()}))
        } else if std::ptr::eq(self.0, &*ROOT) {
            json!({"world": {}})
        } else {
            Value::Null
        }
    }
}
