//! The named things in the JSON tree of a level: where each is defined, and what refers to it.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

/// A kind of thing that a level lists by name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    pub noun: &'static str,
    /// The key of the lists that define it, in the level or in a command.
    pub list: &'static str,
    /// The keys whose values are its names.
    references: &'static [&'static str],
}

pub const BODY: &Kind = &Kind { noun: "body", list: "bodies", references: &["a", "b", "body", "follow", "wheels"] };
pub const JOINT: &Kind = &Kind { noun: "joint", list: "joints", references: &["joint", "joint_a", "joint_b"] };
pub const CORD: &Kind = &Kind { noun: "cord", list: "cords", references: &["cord"] };
pub const TRACK: &Kind = &Kind { noun: "track", list: "tracks", references: &["track"] };
pub const WATER: &Kind = &Kind { noun: "water", list: "water", references: &["water"] };
pub const FIELD: &Kind = &Kind { noun: "field", list: "fields", references: &["field"] };
pub const INSTANCE: &Kind = &Kind { noun: "instance", list: "instances", references: &["instance"] };
pub const LIQUID: &Kind = &Kind { noun: "liquid", list: "liquids", references: &["liquid"] };
pub const SOFT_BODY: &Kind = &Kind { noun: "soft body", list: "soft_bodies", references: &["soft_body"] };
const KINDS: [&Kind; 9] = [BODY, SOFT_BODY, JOINT, CORD, TRACK, WATER, LIQUID, FIELD, INSTANCE];

/// Names under these keys are not the level's.
const FOREIGN: [&str; 2] = ["prefabs", "properties"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    pub kind: &'static Kind,
    pub name: String,
}

impl Kind {
    pub fn named(&'static self, name: &str) -> Thing {
        Thing { kind: self, name: name.into() }
    }
}

/// The JSON pointer of each thing's definition.
pub struct Index(HashMap<Thing, String>);

impl Index {
    pub fn new(tree: &Value) -> Self {
        let mut index = HashMap::new();
        for (kind, pointer) in definitions(tree) {
            let entry = tree.pointer(&pointer).unwrap_or(&Value::Null);
            if let Some(name) = entry["name"].as_str().or(entry["prefab"].as_str()) {
                index.entry(kind.named(name)).or_insert(pointer);
            }
        }
        Self(index)
    }

    /// The thing that is defined and the pointer to it: the thing itself, or what it is a piece, a copy, a link, a
    /// cell or a member of.
    pub fn owner(&self, thing: &Thing) -> Option<(&Thing, &str)> {
        let find = |kind: &'static Kind, name| stems(name).find_map(|stem| self.0.get_key_value(&kind.named(stem)));
        let has_links = [BODY, JOINT].contains(&thing.kind);
        let (owner, pointer) = find(thing.kind, &thing.name)
            .or_else(|| {
                [CORD, TRACK, SOFT_BODY].into_iter().filter(|_| has_links).find_map(|kind| find(kind, &thing.name))
            })
            .or_else(|| find(INSTANCE, thing.name.split_once('/')?.0))?;
        Some((owner, pointer))
    }

    /// The first of `box1`, `box2` and so on that is free.
    pub fn new_thing(&self, kind: &'static Kind, stem: &str) -> Thing {
        let mut things = (1..).map(|number| kind.named(&format!("{stem}{number}")));
        // A soft body cannot have the name of a body.
        things
            .find(|thing| self.owner(thing).is_none() && self.owner(&BODY.named(&thing.name)).is_none())
            .expect("the numbers do not end")
    }
}

/// `crate.2#3`, `crate.2` and `crate` for `crate.2#3`.
fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        let (stem, number) = name.rsplit_once(['.', '#'])?;
        number.parse::<u64>().is_ok().then_some(stem)
    })
}

/// The kind and the pointer of every definition, in the order in which a stage reads them.
fn definitions(tree: &Value) -> Vec<(&'static Kind, String)> {
    fn collect(value: &Value, pointer: &str, found: &mut Vec<(&'static Kind, String)>) {
        if value["do"] == "spawn" {
            found.push((INSTANCE, pointer.into()));
        }
        let items = |key: &'static str| {
            let items = value[key].as_array().into_iter().flatten().enumerate();
            items.map(move |(index, item)| (item, format!("{pointer}/{key}/{index}")))
        };
        for kind in KINDS {
            found.extend(items(kind.list).map(|(_, pointer)| (kind, pointer)));
        }
        for (item, pointer) in
            ["actions", "controls", "buttons", "press", "hold", "release"].into_iter().flat_map(items)
        {
            collect(item, &pointer, found);
        }
    }
    let mut found = Vec::new();
    collect(tree, "", &mut found);
    found
}

/// Writes down the names that a stage would make up, such as `body#7`. Those count what comes before them, and so would
/// pass to other things after a removal.
pub fn name_everything(tree: &mut Value) {
    let definitions = definitions(tree);
    let given = |(kind, pointer): &(&'static Kind, String)| Some(kind.named(tree.pointer(pointer)?["name"].as_str()?));
    let mut taken: HashSet<Thing> = definitions.iter().filter_map(given).collect();
    let mut counts = HashMap::new();
    for (kind, pointer) in definitions {
        // What a command spawns is numbered as it comes.
        let is_unnamed = |entry: &&mut Value| entry["name"].is_null() && entry["do"].is_null();
        let Some(entry) = tree.pointer_mut(&pointer).filter(is_unnamed) else { continue };
        let stem = entry["prefab"].as_str().map_or_else(|| kind.noun.replace(' ', "_"), str::to_owned);
        let count = counts.entry(kind.named(&stem)).or_insert(0);
        while entry["name"].is_null() {
            *count += 1;
            let name = if kind == INSTANCE && *count == 1 { stem.clone() } else { format!("{stem}#{count}") };
            if taken.insert(kind.named(&name)) {
                entry["name"] = name.into();
            }
        }
    }
}

/// Visits the names that `value` holds under `key`, if that is a key which refers to things.
fn visit_names(key: &str, value: &mut Value, visit: &mut dyn FnMut(&'static Kind, &mut String)) {
    let key = if key == "ignored_pairs" { "body" } else { key };
    match (KINDS.into_iter().find(|kind| kind.references.contains(&key)), value) {
        (Some(kind), Value::String(name)) => visit(kind, name),
        (Some(_), Value::Array(items)) => items.iter_mut().for_each(|item| visit_names(key, item, visit)),
        _ => {}
    }
}

/// Visits each key of each object in the tree, the outer before the inner.
fn visit_keys(value: &mut Value, visit: &mut dyn FnMut(&str, &mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit_keys(item, visit)),
        Value::Object(keys) => {
            for (key, value) in keys.iter_mut().filter(|(key, _)| !FOREIGN.contains(&key.as_str())) {
                visit(key, value);
                visit_keys(value, visit);
            }
        }
        _ => {}
    }
}

/// Makes whatever referred to `old`, or to a part of it, use the new name.
pub fn rename(tree: &mut Value, index: &Index, old: &Thing, new_name: &str) {
    visit_keys(tree, &mut |key, value| {
        visit_names(key, value, &mut |kind, name| {
            if index.owner(&kind.named(name)).is_some_and(|(owner, _)| owner == old) {
                name.replace_range(..old.name.len(), new_name);
            }
        });
    });
}

/// Removes each joint, command or other entry that refers to something which the level no longer defines.
///
/// `before` is the index from before the removal. Without it, a removed `crate#2` would pass for a copy of `crate`.
pub fn remove_orphans(tree: &mut Value, before: &Index) {
    loop {
        let (index, mut has_removed) = (Index::new(tree), false);
        let is_orphan = |key: &str, value: &mut Value| {
            let mut is_orphan = false;
            visit_names(key, value, &mut |kind, name| {
                let [now, then] = [&index, before].map(|index| index.owner(&kind.named(name)).map(|(owner, _)| owner));
                is_orphan |= now.is_none() || now != then;
            });
            is_orphan
        };
        visit_keys(tree, &mut |key, value| match value {
            Value::Object(camera) if key == "camera" => camera.retain(|key, value| !is_orphan(key, value)),
            Value::Array(entries) => entries.retain_mut(|entry| {
                let goes = match entry {
                    Value::Object(keys) => keys.iter_mut().any(|(key, value)| is_orphan(key, value)),
                    Value::Array(_) => is_orphan(key, entry),
                    _ => false,
                };
                has_removed |= goes;
                !goes
            }),
            _ => {}
        });
        if !has_removed {
            return;
        }
    }
}
