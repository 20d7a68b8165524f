//! Reads Tiled's XML formats: maps (TMX), tilesets (TSX) and templates (TX).

use super::document::{Chunk, Layer, Map, Object, Template, Tile, Tileset, Vertex};
use super::json::Data;
use super::value::{Value, Values};
use super::xml::{Element, finite_number, integer};
use crate::Error;
use crate::model::Property;
use crate::text::quoted;

fn expect_root(root: Element, name: &str) -> Result<(), Error> {
    if root.is(name) {
        return Ok(());
    }
    Err(root.error(format_args!("expected a Tiled {name}, which starts with <{name}>")))
}

pub(super) fn map(root: Element) -> Result<Map, Error> {
    expect_root(root, "map")?;
    Ok(Map {
        class: root.string("class"),
        orientation: root.string("orientation"),
        tile_width: root.number("tilewidth")?.unwrap_or_default(),
        tile_height: root.number("tileheight")?.unwrap_or_default(),
        tilesets: root.all("tileset").map(tileset).collect::<Result<_, _>>()?,
        layers: layers(root)?,
        properties: properties(root)?,
    })
}

pub(super) fn template(root: Element) -> Result<Template, Error> {
    expect_root(root, "template")?;
    let object = object(root.child("object").ok_or_else(|| root.error("the template has no <object>"))?)?;
    Ok(Template { tileset: root.child("tileset").map(tileset).transpose()?, object })
}

pub(super) fn tileset(element: Element) -> Result<Tileset, Error> {
    expect_root(element, "tileset")?;
    Ok(Tileset {
        first_gid: element.integer("firstgid")?.unwrap_or(1),
        source: element.string("source"),
        name: element.string("name").unwrap_or_default(),
        class: element.string("class"),
        tile_width: element.number("tilewidth")?.unwrap_or_default(),
        tile_height: element.number("tileheight")?.unwrap_or_default(),
        tile_count: element.integer("tilecount")?,
        columns: element.integer("columns")?,
        properties: properties(element)?,
        tile_offset: element.child("tileoffset").map(position).transpose()?.unwrap_or_default(),
        object_alignment: element.string("objectalignment").unwrap_or_default(),
        render_size: element.string("tilerendersize").unwrap_or_default(),
        fill_mode: element.string("fillmode").unwrap_or_default(),
        tiles: element.all("tile").map(tile).collect::<Result<_, _>>()?,
        ..Tileset::default()
    })
}

fn tile(element: Element) -> Result<Tile, Error> {
    let of_image = |key| element.child("image").map_or(Ok(None), |image| image.number(key));
    Ok(Tile {
        id: element.integer("id")?.unwrap_or_default(),
        class: element.string("class"),
        kind: element.string("type"),
        width: element.number("width")?,
        height: element.number("height")?,
        image_width: of_image("width")?,
        image_height: of_image("height")?,
        collision: element.child("objectgroup").map(layer).transpose()?.unwrap_or_default(),
        properties: properties(element)?,
    })
}

fn layers(parent: Element) -> Result<Vec<Layer>, Error> {
    let is_layer = |child: &Element| ["layer", "objectgroup", "group", "imagelayer"].iter().any(|name| child.is(name));
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(element: Element) -> Result<Layer, Error> {
    let mut layer = Layer {
        name: element.string("name").unwrap_or_default(),
        class: element.string("class"),
        offset_x: element.number("offsetx")?.unwrap_or_default(),
        offset_y: element.number("offsety")?.unwrap_or_default(),
        objects: element.all("object").map(object).collect::<Result<_, _>>()?,
        layers: layers(element)?,
        properties: properties(element)?,
        ..Layer::default()
    };
    if let Some(data) = element.child("data") {
        let encoding = data.attribute("encoding").unwrap_or_default();
        layer.compression = data.string("compression").unwrap_or_default();
        layer.chunks = data.all("chunk").map(|element| chunk(element, encoding)).collect::<Result<_, _>>()?;
        // An empty layer of an infinite map has a size, but neither chunks nor cells.
        if layer.chunks.is_empty() && !(data.children().next().is_none() && data.text().trim().is_empty()) {
            layer.width = element.integer("width")?.unwrap_or_default();
            layer.height = element.integer("height")?.unwrap_or_default();
            layer.data = Some(cells(data, encoding)?);
        }
    }
    Ok(layer)
}

fn chunk(element: Element, encoding: &str) -> Result<Chunk, Error> {
    Ok(Chunk {
        x: element.integer("x")?.unwrap_or_default(),
        y: element.integer("y")?.unwrap_or_default(),
        width: element.integer("width")?.unwrap_or_default(),
        height: element.integer("height")?.unwrap_or_default(),
        data: cells(element, encoding)?,
    })
}

fn cells(element: Element, encoding: &str) -> Result<Data, Error> {
    let from_text = |cell: &[u8]| {
        let text = || String::from_utf8_lossy(cell);
        let refuse = || element.error(format_args!("{} is not the number of a tile", quoted(&text())));
        plain_number(cell).or_else(|| integer(&text())).ok_or_else(refuse)
    };
    let from_element = |tile: Element| tile.integer("gid").map(Option::unwrap_or_default);
    match encoding.trim().to_ascii_lowercase().as_str() {
        "base64" => Ok(Data::Base64(element.text().into_owned())),
        "csv" => {
            let text = element.text();
            let cells = text.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
            let cells = cells.filter(|cell| !cell.is_empty());
            cells.map(from_text).collect::<Result<_, _>>().map(Data::Cells)
        }
        "" => element.all("tile").map(from_element).collect::<Result<_, _>>().map(Data::Cells),
        _ => Err(element.error(format_args!("unknown encoding {}; expected csv or base64", quoted(encoding)))),
    }
}

/// The value of nothing but digits, which is how Tiled writes each of a map's millions of cells.
fn plain_number(digits: &[u8]) -> Option<u32> {
    let append = |number: u32, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    digits.iter().try_fold(0, append)
}

fn object(element: Element) -> Result<Object, Error> {
    let Vertex { x, y } = position(element)?;
    Ok(Object {
        id: element.integer("id")?.unwrap_or_default(),
        template: element.string("template"),
        name: element.string("name"),
        class: element.string("class"),
        kind: element.string("type"),
        x,
        y,
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: element.integer("gid")?,
        point: element.child("point").is_some(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        polygon: element.child("polygon").map(vertices).transpose()?,
        polyline: element.child("polyline").map(vertices).transpose()?,
        properties: properties(element)?,
    })
}

fn position(element: Element) -> Result<Vertex, Error> {
    Ok(Vertex { x: element.number("x")?.unwrap_or_default(), y: element.number("y")?.unwrap_or_default() })
}

fn vertices(element: Element) -> Result<Vec<Vertex>, Error> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: finite_number(x)?, y: finite_number(y)? })
    };
    let refuse = |pair| element.error(format_args!("`points` has {} where a pair such as 3,4 should be", quoted(pair)));
    let pairs = element.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(|pair| vertex(pair).ok_or_else(|| refuse(pair))).collect()
}

fn properties(owner: Element) -> Result<Values, Error> {
    let elements = owner.all("properties").flat_map(|list| list.all("property"));
    elements.map(|element| Ok((element.string("name").unwrap_or_default(), property(element)?))).collect()
}

fn property(element: Element) -> Result<Value, Error> {
    // A string of several lines is the element's text.
    let text = || element.string("value").unwrap_or_else(|| element.text().into_owned());
    let kind = element.attribute("type").unwrap_or_default().trim().to_ascii_lowercase();
    let type_name = element.attribute("propertytype").unwrap_or_default().trim();
    let value = match kind.as_str() {
        "class" => return Ok(Value::Class { type_name: type_name.to_owned(), members: properties(element)? }),
        "list" => return element.all("item").map(property).collect::<Result<_, _>>().map(Value::List),
        "int" | "object" => Property::Integer(element.integer("value")?.unwrap_or_default()),
        "float" => Property::Float(element.number("value")?.unwrap_or_default()),
        "bool" => match text().trim().to_ascii_lowercase().as_str() {
            "true" | "1" => Property::Bool(true),
            "false" | "0" | "" => Property::Bool(false),
            _ => Property::Text(text()),
        },
        _ => Property::Text(text()),
    };
    Ok(Value::scalar(&kind, type_name, value))
}
