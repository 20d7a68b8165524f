//! Imports maps from the Tiled editor, in XML or JSON.
//!
//! The `tiled` crate lost because it reads no JSON, and both formats should take one path from the first step on.

pub(super) mod affine;
pub(super) mod budget;
mod cells;
mod document;
pub(super) mod figure;
mod json;
mod library;
pub(super) mod merge;
mod objects;
pub(super) mod physics;
mod tiles;
mod tmx;
mod xml;

use std::path::Path;

use crate::model::{Properties, Property};
use crate::naming::number_repeats;
use crate::open::ReadFile;
use crate::text::{nearest, quoted};
use crate::warnings::Warnings;
use crate::{Error, ImportOptions, Scene};
use affine::{Affine, Vector};
use budget::{Budget, properties_bytes};
use document::{Layer, Map, inherit_properties};
use library::{Library, Tilesets};
use physics::Physics;

const HOW_TO_MARK: &str = "nothing in this map is solid. In Tiled, draw collision shapes on tiles or give them a true \
    `collides` property, put objects on a layer named `collision`, or give an object a `body` property of `static` or \
    `dynamic`; or name the solid layers with `--layers A,B`";

struct Importer<'a> {
    options: &'a ImportOptions,
    folder: &'a Path,
    library: Library<'a>,
    tilesets: Tilesets,
    /// The size of a cell in pixels.
    cell: Vector,
    /// From pixels with y down to metres with y up.
    to_meters: Affine,
    budget: Budget,
    warnings: Warnings,
    scene: Scene,
}

/// What a layer's contents have from it and from the groups around it.
#[derive(Default)]
struct Inherited {
    /// In pixels.
    offset: Vector,
    physics: Physics,
    properties: Properties,
    solid_objects: bool,
    solid_tiles: bool,
}

/// Imports the map that starts at byte `start` of `text`. The paths in it are relative to `file`.
pub(crate) fn import<'a>(
    text: &str,
    start: usize,
    file: &'a Path,
    options: &'a ImportOptions,
    read_file: ReadFile<'a>,
) -> Result<Scene, Error> {
    let mut map = library::parse(text, start, tmx::map)?;
    check_map(&map)?;
    check_layer_names(&map.layers, &options.layers)?;
    let scale = 1.0 / pixels_per_meter(&map, options)?;
    let (folder, mut library) = (library::folder_of(file), Library::new(read_file));
    let mut importer = Importer {
        options,
        folder,
        tilesets: library.tilesets(map.tilesets, folder),
        library,
        cell: [map.tile_width, map.tile_height],
        to_meters: Affine::scale([scale, -scale]),
        budget: Budget::default(),
        warnings: Warnings::default(),
        scene: Scene { properties: map.properties, ..Scene::default() },
    };
    map.layers.iter_mut().try_for_each(|layer| importer.add_layer(layer, &Inherited::default()))?;
    importer.finish()
}

fn check_map(map: &Map) -> Result<(), Error> {
    if let Some(other) = map.orientation.as_ref().filter(|name| !name.eq_ignore_ascii_case("orthogonal")) {
        let cause = format!("{} maps are not supported, only orthogonal ones", quoted(other));
        return Err(Error::new(cause).under("orientation"));
    }
    for (key, size) in [("tilewidth", map.tile_width), ("tileheight", map.tile_height)] {
        if size <= 0.0 {
            return Err(Error::new(format_args!("a tile's size must be positive, not {size}")).under(key));
        }
    }
    Ok(())
}

fn pixels_per_meter(map: &Map, options: &ImportOptions) -> Result<f64, Error> {
    match options.pixels_per_meter {
        None => Ok(map.tile_width),
        Some(pixels) if pixels > 0.0 && pixels.is_finite() => Ok(pixels.into()),
        Some(pixels) => Err(Error::new(format_args!("the pixels per metre must be a positive number, not {pixels}"))),
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn check_layer_names(layers: &[Layer], wanted: &[String]) -> Result<(), Error> {
    fn gather<'a>(layers: &'a [Layer], names: &mut Vec<&'a str>) {
        for layer in layers {
            names.push(&layer.name);
            gather(&layer.layers, names);
        }
    }

    /// The most names that the message lists.
    const MOST_LISTED: usize = 30;
    let mut names = Vec::new();
    gather(layers, &mut names);
    let Some(unknown) = wanted.iter().find(|wanted| !names.iter().any(|name| same_name(name, wanted))) else {
        return Ok(());
    };
    let advice = match nearest(unknown, names.iter().copied()) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => format!("it has {}", names.into_iter().take(MOST_LISTED).map(quoted).collect::<Vec<_>>().join(", ")),
    };
    Err(Error::new(format_args!("the map has no layer {}; {advice}", quoted(unknown))))
}

impl Importer<'_> {
    fn add_layer(&mut self, layer: &mut Layer, outer: &Inherited) -> Result<(), Error> {
        let place = format!("layer {}", quoted(&layer.name));
        let inherited = self.inherit(layer, outer, &place).map_err(|error| error.within(&place))?;
        self.add_tiles(layer, &inherited).map_err(|error| error.within(&place))?;
        for object in layer.objects.drain(..) {
            let place = format!("{place}, object {}", object.id);
            self.add_object(object, &inherited, &place).map_err(|error| error.within(&place))?;
        }
        layer.layers.iter_mut().try_for_each(|inner| self.add_layer(inner, &inherited))
    }

    fn inherit(&mut self, layer: &mut Layer, outer: &Inherited, place: &str) -> Result<Inherited, Error> {
        let physics = Physics::take(&mut layer.properties, |what| self.warnings.add(place, what))?;
        self.budget.spend_bytes(properties_bytes(&outer.properties))?;
        inherit_properties(&mut layer.properties, &outer.properties);
        let chosen = self.options.layers.iter().any(|name| same_name(name, &layer.name));
        let name = layer.name.to_lowercase();
        let before_collision = name.split_once("collision").map(|(before, _)| before.trim_end_matches([' ', '_', '-']));
        // Maps often keep their scenery on a tile layer with a name such as "No collision".
        let denied =
            before_collision.is_some_and(|before| ["no", "non", "without"].iter().any(|no| before.ends_with(no)));
        Ok(Inherited {
            offset: [outer.offset[0] + layer.offset_x, outer.offset[1] + layer.offset_y],
            physics: physics.or(outer.physics),
            properties: std::mem::take(&mut layer.properties),
            solid_objects: outer.solid_objects || chosen || before_collision.is_some(),
            solid_tiles: outer.solid_tiles || chosen || before_collision.is_some() && !denied,
        })
    }

    fn finish(self) -> Result<Scene, Error> {
        let Self { mut scene, mut warnings, .. } = self;
        match (scene.bodies.is_empty(), scene.water.is_empty()) {
            (true, true) => return Err(Error::new(HOW_TO_MARK)),
            (true, false) => warnings.add("map", HOW_TO_MARK),
            (false, _) => {}
        }
        number_repeats("layer", scene.bodies.iter_mut().map(|body| &mut body.name));
        number_repeats("water", scene.water.iter_mut().map(|water| &mut water.name));
        Ok(Scene { warnings: warnings.into_lines(), ..scene })
    }
}

/// Hands a class to the game as the property `class`.
fn with_class(mut properties: Properties, class: Option<&str>) -> Properties {
    if let Some(class) = class {
        properties.entry("class".to_owned()).or_insert_with(|| Property::Text(class.to_owned()));
    }
    properties
}
