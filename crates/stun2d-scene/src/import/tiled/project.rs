//! The classes and enums that a `.tiled-project` file defines.

use std::collections::HashMap;
use std::rc::Rc;

use serde::Deserialize;

use super::json;
use super::value::Values;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ProjectFile {
    property_types: Vec<PropertyType>,
    /// Where Tiled 1.8 and earlier keep the defaults of objects.
    pub object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    use_as: Option<Vec<String>>,
    #[serde(deserialize_with = "json::properties")]
    members: Values,
    values: Vec<String>,
    values_as_flags: bool,
}

/// What a class can be given to. Classes for different usages may share a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

const USAGES: [(&str, Usage); 6] = [
    ("property", Usage::Property),
    ("map", Usage::Map),
    ("layer", Usage::Layer),
    ("object", Usage::Object),
    ("tile", Usage::Tile),
    ("tileset", Usage::Tileset),
];

pub(super) struct Enum {
    values: Vec<String>,
    is_flags: bool,
}

impl Enum {
    /// The text that Tiled saves for this number when the enum is stored as a string.
    pub fn text(&self, number: i64) -> Option<String> {
        if !self.is_flags {
            return self.values.get(usize::try_from(number).ok()?).cloned();
        }
        // Flags are 32 bits, which Tiled saves with a sign.
        let flags = u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))?;
        let set_bits = (0..u32::BITS as usize).filter(|bit| flags & (1 << bit) != 0);
        let names: Option<Vec<_>> = set_bits.map(|bit| self.values.get(bit).map(String::as_str)).collect();
        Some(names?.join(","))
    }
}

#[derive(Default)]
pub(super) struct Project {
    classes: HashMap<String, HashMap<Usage, Rc<Values>>>,
    enums: HashMap<String, Enum>,
}

impl Project {
    pub fn new(file: ProjectFile) -> Self {
        let mut project = Self::default();
        for PropertyType { name, kind, use_as, members, values, values_as_flags } in file.property_types {
            let name = name.trim().to_owned();
            if !kind.trim().eq_ignore_ascii_case("class") {
                project.enums.entry(name).or_insert(Enum { values, is_flags: values_as_flags });
                continue;
            }
            let members = Rc::new(members);
            let by_usage = project.classes.entry(name).or_default();
            for (word, usage) in USAGES {
                if use_as.as_ref().is_none_or(|words| words.iter().any(|it| it.trim().eq_ignore_ascii_case(word))) {
                    by_usage.entry(usage).or_insert_with(|| members.clone());
                }
            }
        }
        project
    }

    /// The members of a class, with their default values.
    pub fn class(&self, name: &str, usage: Usage) -> Option<&Values> {
        self.classes.get(name)?.get(&usage).map(Rc::as_ref)
    }

    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        self.enums.get(name)
    }
}
