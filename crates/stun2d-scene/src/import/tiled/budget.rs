//! Bounds what a map may unpack to. Compression, tiles and templates all let a small file stand for a vast level.

use stun2d::Geometry;

use super::document::{Object, Vertex};
use crate::Error;
use crate::model::{Point, Properties, Property, Shape};

/// The most cells in all the layers of a map: 8,192 by 8,192.
const MOST_CELLS: u64 = 1 << 26;

/// The most bytes that may be made from a map, roughly counted: enough for two million shapes.
const MOST_BYTES: usize = 512 << 20;

/// What a `BTreeMap` allocates for its first entry.
pub(super) const NODE_BYTES: usize = 640;

#[derive(Default)]
pub(crate) struct Budget {
    cells: u64,
    bytes: usize,
}

impl Budget {
    /// Makes room for a rectangle of cells, and counts them.
    pub fn spend_cells(&mut self, width: u32, height: u32) -> Result<usize, Error> {
        let count = u64::from(width) * u64::from(height);
        self.cells = self.cells.saturating_add(count);
        if self.cells > MOST_CELLS {
            return Err(Error::new(format_args!(
                "its {width} by {height} cells make the map too large: the limit is {MOST_CELLS} in all; split it up"
            )));
        }
        Ok(count as usize)
    }

    pub fn spend_bytes(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(Error::new(format_args!("the map is too large: its shapes need over {limit} MB; split it up")));
        }
        Ok(())
    }
}

pub(crate) fn shape_bytes(shape: &Shape) -> usize {
    let points = match &shape.geometry {
        Geometry::Polygon { points, holes, .. } => points.len() + holes.iter().map(Vec::len).sum::<usize>(),
        Geometry::Chain { points, .. } => points.len(),
        _ => 0,
    };
    size_of::<Shape>() + points * size_of::<Point>() + text_bytes(&shape.name) + properties_bytes(&shape.properties)
}

/// Its properties are counted when they are resolved.
pub(super) fn object_bytes(object: &Object) -> usize {
    let vertices: usize = [&object.polygon, &object.polyline].into_iter().flatten().map(Vec::len).sum();
    let text: usize = [&object.template, &object.name, &object.class, &object.kind].into_iter().map(text_bytes).sum();
    size_of::<Object>() + vertices * size_of::<Vertex>() + text
}

pub(crate) fn properties_bytes(properties: &Properties) -> usize {
    let entries: usize =
        properties.iter().map(|(name, value)| size_of::<String>() + name.len() + value_bytes(value)).sum();
    if properties.is_empty() { 0 } else { NODE_BYTES + entries }
}

fn value_bytes(value: &Property) -> usize {
    let held = match value {
        Property::Text(text) => text.len(),
        Property::List(items) => items.iter().map(value_bytes).sum(),
        Property::Map(properties) => properties_bytes(properties),
        _ => 0,
    };
    size_of::<Property>() + held
}

fn text_bytes(text: &Option<String>) -> usize {
    text.as_ref().map_or(0, String::len)
}
