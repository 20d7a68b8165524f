//! The contents of Tiled's maps, tilesets and templates, named as in its JSON format.

use serde::Deserialize;

use super::json::{self, Data};
use super::value::Values;
use crate::model::Properties;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub class: Option<String>,
    pub orientation: Option<String>,
    #[serde(rename = "tilewidth")]
    pub tile_width: f64,
    #[serde(rename = "tileheight")]
    pub tile_height: f64,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Values,
}

/// A layer of any kind: it has tiles, objects, other layers or none of these.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: Option<String>,
    #[serde(rename = "offsetx")]
    pub offset_x: f64,
    #[serde(rename = "offsety")]
    pub offset_y: f64,
    pub width: u32,
    pub height: u32,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Values,
}

/// A rectangle of cells. Its place and size are in cells.
#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// An object, in pixels and clockwise degrees. What is `None` may come from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    pub class: Option<String>,
    /// What all versions but 1.9 call the class.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<Vec<Vertex>>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Values,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Vertex {
    pub x: f64,
    pub y: f64,
}

/// A tileset, or with `source` a reference to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    #[serde(rename = "firstgid")]
    pub first_gid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: Option<String>,
    #[serde(rename = "tilewidth")]
    pub tile_width: f64,
    #[serde(rename = "tileheight")]
    pub tile_height: f64,
    #[serde(rename = "tilecount")]
    pub tile_count: Option<u32>,
    /// 0 in a collection of images, whose ids can have gaps.
    pub columns: Option<u32>,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Values,
    #[serde(rename = "tileoffset")]
    pub tile_offset: Vertex,
    #[serde(rename = "objectalignment")]
    pub object_alignment: String,
    #[serde(rename = "tilerendersize")]
    pub render_size: String,
    #[serde(rename = "fillmode")]
    pub fill_mode: String,
    #[serde(deserialize_with = "json::tiles")]
    pub tiles: Vec<Tile>,
    /// Where JSON from before Tiled 1.2 keeps the tiles' properties.
    #[serde(rename = "tileproperties")]
    pub old_tile_properties: std::collections::BTreeMap<String, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    pub class: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The size of the part of its image that it uses.
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(rename = "imagewidth")]
    pub image_width: Option<f64>,
    #[serde(rename = "imageheight")]
    pub image_height: Option<f64>,
    #[serde(rename = "objectgroup")]
    pub collision: Layer,
    #[serde(deserialize_with = "json::properties")]
    pub properties: Values,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

impl Object {
    pub fn class(&self) -> Option<&str> {
        class(&self.class).or(class(&self.kind))
    }

    /// Fills in what this object does not say from its template, all but the tile and the properties.
    pub fn inherit(&mut self, template: &Self) {
        self.class = self.class().or(template.class()).map(str::to_owned);
        self.name = self.name.take().or_else(|| template.name.clone());
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        if !(self.point || self.ellipse || self.capsule || self.polygon.is_some() || self.polyline.is_some()) {
            (self.point, self.ellipse, self.capsule) = (template.point, template.ellipse, template.capsule);
            (self.polygon, self.polyline) = (template.polygon.clone(), template.polyline.clone());
        }
    }
}

impl Tile {
    pub fn class(&self) -> Option<&str> {
        class(&self.class).or(class(&self.kind))
    }
}

impl Map {
    pub fn class(&self) -> Option<&str> {
        class(&self.class)
    }
}

impl Layer {
    pub fn class(&self) -> Option<&str> {
        class(&self.class)
    }
}

impl Tileset {
    pub fn class(&self) -> Option<&str> {
        class(&self.class)
    }
}

fn class(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|class| !class.is_empty())
}

pub(super) fn inherit_properties(own: &mut Properties, inherited: &Properties) {
    for (name, value) in inherited {
        own.entry(name.clone()).or_insert_with(|| value.clone());
    }
}
