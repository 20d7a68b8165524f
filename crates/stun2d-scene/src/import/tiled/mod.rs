//! Imports maps from the Tiled editor, in XML or JSON.
//!
//! The `tiled` crate lost because it reads no JSON, and both formats should take one path from the first step on.

pub(super) mod affine;
pub(super) mod budget;
mod cells;
mod collision;
mod document;
pub(super) mod figure;
mod folders;
mod json;
pub(super) mod layer_names;
mod library;
pub(super) mod merge;
mod objects;
pub(super) mod physics;
mod project;
mod references;
mod resolve;
mod settings;
mod tiles;
mod tmx;
mod value;
mod world;
mod xml;

use std::path::Path;
use std::rc::Rc;

use crate::naming::number_repeats;
use crate::open::ReadFile;
use crate::text::quoted;
use crate::warnings::Warnings;
use crate::{Error, ImportOptions, Scene, check};
use affine::{Affine, Vector};
use budget::Budget;
use document::{Layer, Map, inherit_properties};
use library::{Library, Tilesets};
use objects::Item;
use physics::Physics;
use project::{Project, Usage};
use references::ObjectNames;
use settings::Settings;
pub(crate) use world::import_world;

const HOW_TO_MARK: &str = "nothing in this map is solid. In Tiled, draw collision shapes on tiles or give them a true \
    `collides` property, put objects on a layer named `collision`, or give an object a `body` property of `static` or \
    `dynamic`; or name the solid layers with `--layers A,B`";

/// What all the maps of one level share.
struct Job<'a> {
    options: &'a ImportOptions,
    library: Library<'a>,
    budget: Budget,
    /// Unless the options give it, the first map decides.
    pixels_per_meter: Option<f64>,
    layer_names: Vec<String>,
}

/// Imports one map.
struct Importer<'a, 'files> {
    options: &'a ImportOptions,
    library: &'a mut Library<'files>,
    budget: &'a mut Budget,
    folder: &'a Path,
    tilesets: Tilesets,
    project: Rc<Project>,
    names: ObjectNames,
    /// What the world puts before the map's names.
    prefix: &'a str,
    /// The size of a cell in pixels.
    cell: Vector,
    /// From pixels with y down to metres with y up.
    to_meters: Affine,
    warnings: Warnings,
    scene: Scene,
    /// The id of each object, and what it became.
    items: Vec<(u32, Item)>,
}

/// What a layer's contents have from it and from the groups around it.
#[derive(Default)]
struct Inherited {
    /// In pixels.
    offset: Vector,
    settings: Settings,
    is_water: bool,
}

/// Imports the map that starts at byte `start` of `text`. The paths in it are relative to `file`.
pub(crate) fn import<'a>(
    text: &str,
    start: usize,
    file: &'a Path,
    options: &'a ImportOptions,
    read_file: ReadFile<'a>,
) -> Result<Scene, Error> {
    let map = library::parse(text, start, tmx::map)?;
    let mut job = Job::new(options, read_file)?;
    let scene = job.import_map(map, file, [0.0; 2], "")?;
    job.finish(scene)
}

impl<'a> Job<'a> {
    fn new(options: &'a ImportOptions, read_file: ReadFile<'a>) -> Result<Self, Error> {
        if let Some(pixels) = options.pixels_per_meter.filter(|pixels| !(*pixels > 0.0 && pixels.is_finite())) {
            return Err(Error::new(format_args!("the pixels per metre must be a positive number, not {pixels}")));
        }
        Ok(Self {
            options,
            library: Library::new(read_file),
            budget: Budget::default(),
            pixels_per_meter: options.pixels_per_meter.map(f64::from),
            layer_names: Vec::new(),
        })
    }

    /// `origin` is where the map's top left corner goes, in pixels.
    fn import_map(&mut self, mut map: Map, file: &Path, origin: Vector, prefix: &str) -> Result<Scene, Error> {
        check_map(&map)?;
        let scale = 1.0 / *self.pixels_per_meter.get_or_insert(map.tile_width);
        let folder = library::folder_of(file);
        let mut warnings = Warnings::default();
        let mut importer = Importer {
            options: self.options,
            tilesets: self.library.tilesets(map.tilesets.drain(..), folder),
            project: self.library.project(folder, self.options, &mut warnings),
            library: &mut self.library,
            budget: &mut self.budget,
            folder,
            names: ObjectNames::default(),
            prefix,
            cell: [map.tile_width, map.tile_height],
            to_meters: Affine::scale([scale, -scale]),
            warnings,
            scene: Scene::default(),
            items: Vec::new(),
        };
        importer.gather_names(&map.layers, &mut self.layer_names)?;
        importer.add_map_properties(&map)?;
        let outermost = Inherited { offset: origin, ..Inherited::default() };
        map.layers.iter_mut().try_for_each(|layer| importer.add_layer(layer, &outermost))?;
        Ok(importer.finish())
    }

    fn finish(self, mut scene: Scene) -> Result<Scene, Error> {
        layer_names::check_chosen(&self.layer_names, &self.options.layers)?;
        check::name_lengths(&scene)?;
        match (scene.bodies.is_empty(), scene.water.is_empty()) {
            // The warnings may hold the reason, such as a project file that could not be read.
            (true, true) => Err(match scene.warnings.first() {
                Some(warning) => Error::new(format_args!("{HOW_TO_MARK}. Note: {warning}")),
                None => Error::new(HOW_TO_MARK),
            }),
            (true, false) => {
                scene.warnings.push(format!("map: {HOW_TO_MARK}"));
                Ok(scene)
            }
            (false, _) => Ok(scene),
        }
    }
}

fn check_map(map: &Map) -> Result<(), Error> {
    if let Some(other) = map.orientation.as_ref().filter(|name| !name.trim().eq_ignore_ascii_case("orthogonal")) {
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

fn layer_place(layer: &Layer) -> String {
    format!("layer {}", quoted(&layer.name))
}

fn is_water(class: &str) -> bool {
    class.eq_ignore_ascii_case("water")
}

impl Importer<'_, '_> {
    /// A property can refer to an object that comes later, so all names are needed first.
    fn gather_names(&mut self, layers: &[Layer], layer_names: &mut Vec<String>) -> Result<(), Error> {
        for layer in layers {
            layer_names.push(layer.name.clone());
            if layer.data.is_some() || !layer.chunks.is_empty() {
                self.names.add_layer(&layer.name);
            }
            for object in &layer.objects {
                let place = || format!("{}, object {}", layer_place(layer), object.id);
                self.add_object_name(object, self.folder).map_err(|error| error.within(&place()))?;
            }
            self.gather_names(&layer.layers, layer_names)?;
        }
        Ok(())
    }

    fn add_map_properties(&mut self, map: &Map) -> Result<(), Error> {
        let mut properties = self.properties(&map.properties, "map")?;
        inherit_properties(&mut properties, &self.class_properties(map.class(), Usage::Map, "map")?);
        // A map's `density` may well mean something else to the game, so no value is refused here.
        let physics = Physics::take(&mut properties.clone(), |_| {}).unwrap_or_default();
        let reason = "it is set on the map; set it on a layer or a group";
        self.warn_of_unused(physics, "map", reason);
        if physics.solid.is_some() && physics.names().next().is_none() {
            self.warnings.add("map", format_args!("`collides` has no effect, because {reason}"));
        }
        self.scene.properties = properties;
        Ok(())
    }

    fn add_layer(&mut self, layer: &mut Layer, outer: &Inherited) -> Result<(), Error> {
        let place = layer_place(layer);
        let within = |error: Error| error.within(&place);
        let mut own =
            self.settings_with_class(&layer.properties, layer.class(), Usage::Layer, &place).map_err(within)?;
        let is_chosen = self.options.layers.iter().any(|name| layer_names::same_name(name, &layer.name));
        own.physics.solid = is_chosen.then_some(true).or(own.physics.solid).or(layer_names::says_solid(&layer.name));
        let own_physics = own.physics;
        let inherited = Inherited {
            offset: [outer.offset[0] + layer.offset_x, outer.offset[1] + layer.offset_y],
            settings: self.inherit(own, &outer.settings).map_err(within)?,
            is_water: layer.class().map_or(outer.is_water, is_water),
        };

        let count = |scene: &Scene| scene.bodies.len() + scene.water.len();
        let count_before = count(&self.scene);
        self.add_tiles(layer, &inherited).map_err(within)?;
        for object in layer.objects.drain(..) {
            let place = format!("{place}, object {}", object.id);
            self.add_object(object, &inherited, &place).map_err(|error| error.within(&place))?;
        }
        layer.layers.iter_mut().try_for_each(|inner| self.add_layer(inner, &inherited))?;
        if count(&self.scene) == count_before {
            self.warn_of_unused(own_physics, &place, "nothing on the layer is solid");
        }
        Ok(())
    }

    fn finish(self) -> Scene {
        let Self { mut scene, mut names, items, warnings, .. } = self;
        for (id, item) in items {
            if let Some(name) = names.take_target(id) {
                *item.name_in(&mut scene) = Some(name);
            }
        }
        // The rest is decoration.
        scene.markers.retain(|marker| marker.name.is_some() || !marker.properties.is_empty());
        number_repeats("layer", scene.bodies.iter_mut().map(|body| &mut body.name));
        number_repeats("water", scene.water.iter_mut().map(|water| &mut water.name));
        Scene { warnings: warnings.into_lines(), ..scene }
    }
}
