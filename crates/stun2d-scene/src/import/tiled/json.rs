//! The parts of Tiled's JSON that have more than one form.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::document::Tile;
use super::value::{self, Values};
use crate::model::Property;
use crate::text::quoted;

/// The cells of a layer or a chunk, row by row.
pub(super) enum Data {
    Cells(Vec<u32>),
    /// Four bytes a cell, perhaps compressed.
    Base64(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of tiles, or a string of base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cells)).map(Data::Cells)
    }
}

/// What Tiled writes as a list, and before version 1.2 wrote as an object.
enum ListOrObject<Item, Value> {
    List(Vec<Item>),
    Object(BTreeMap<String, Value>),
}

struct ListOrObjectVisitor<Item, Value>(PhantomData<(Item, Value)>);

impl<'de, Item: Deserialize<'de>, Value: Deserialize<'de>> Visitor<'de> for ListOrObjectVisitor<Item, Value> {
    type Value = ListOrObject<Item, Value>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(ListOrObject::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Self::Value, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(members)).map(ListOrObject::Object)
    }
}

pub(super) fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Values, D::Error> {
    #[derive(Deserialize)]
    struct Entry {
        name: String,
        #[serde(default, rename = "type")]
        kind: String,
        #[serde(default, rename = "propertytype")]
        type_name: String,
        #[serde(default)]
        value: Property,
    }

    let typed = |Entry { name, kind, type_name, value }| (name, value::Value::from_json(&kind, &type_name, value));
    Ok(match deserializer.deserialize_any(ListOrObjectVisitor(PhantomData))? {
        ListOrObject::List(entries) => entries.into_iter().map(typed).collect(),
        ListOrObject::Object(properties) => value::untyped(properties),
    })
}

pub(super) fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let numbered = |(id, tile): (String, Tile)| match id.parse() {
        Ok(id) => Ok(Tile { id, ..tile }),
        Err(_) => Err(Error::custom(format_args!("{} is not the number of a tile", quoted(&id)))),
    };
    match deserializer.deserialize_any(ListOrObjectVisitor(PhantomData))? {
        ListOrObject::List(tiles) => Ok(tiles),
        ListOrObject::Object(tiles) => tiles.into_iter().map(numbered).collect(),
    }
}
