//! The contents of an LDtk project and of its level files. Lengths are in pixels, with y down.

use serde::Deserialize;
use serde::de::{Deserializer, Error};

use crate::model::Property;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub default_grid_size: f64,
    pub defs: Definitions,
    #[serde(default)]
    pub world_layout: Layout,
    /// The levels of a project that has a single world.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: Name,
    pub world_layout: Layout,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Layout {
    /// Each level says where it is.
    #[default]
    Free,
    Row,
    Column,
}

impl TryFrom<String> for Layout {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.trim().to_ascii_lowercase().as_str() {
            "free" | "gridvania" => Ok(Self::Free),
            "linearhorizontal" => Ok(Self::Row),
            "linearvertical" => Ok(Self::Column),
            _ => Err("this is no known layout; expected Free, GridVania, LinearHorizontal or LinearVertical"),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: Name,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Old files leave it out, and count from 1.
    pub value: Option<u32>,
    pub identifier: Name,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Name,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    pub render_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub enum_tags: Vec<TileTag>,
}

/// A value of an enum, and the tiles that are tagged with it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileTag {
    pub enum_value_id: Name,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: Name,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "pxWid")]
    pub width: f64,
    #[serde(rename = "pxHei")]
    pub height: f64,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// Absent if the level is in a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub kind: String,
    pub layer_def_uid: i64,
    #[serde(rename = "__gridSize")]
    pub cell: f64,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// Its top left corner in the layer.
    pub px: [f64; 2],
    #[serde(rename = "t")]
    pub id: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(default)]
    pub iid: String,
    pub def_uid: Option<i64>,
    /// Where its pivot is in the layer.
    pub px: [f64; 2],
    /// Where the pivot is in its box, from 0 to 1.
    #[serde(default, rename = "__pivot")]
    pub pivot: [f64; 2],
    pub width: f64,
    pub height: f64,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(default, rename = "__type")]
    pub kind: String,
    #[serde(default, rename = "__value")]
    pub value: Property,
}

/// The most bytes in an identifier, which is copied into all that comes from it or refers to it.
const LONGEST_NAME: usize = 250;

/// An identifier. It is empty if the file has none.
#[derive(Default)]
pub(super) struct Name(pub String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)? {
            name if name.len() <= LONGEST_NAME => Ok(Self(name)),
            _ => Err(Error::custom(format_args!("this name is longer than {LONGEST_NAME} bytes; shorten it"))),
        }
    }
}
