//! Imports projects from the LDtk editor: every level of every world, as one scene.

mod cells;
mod entities;
mod fields;
mod file;
mod legend;
mod levels;
mod role;

use std::collections::HashMap;
use std::path::Path;

use super::tiled::affine::Affine;
use super::tiled::budget::{Budget, properties_bytes};
use super::tiled::figure::{Figure, narrow};
use crate::model::{Marker, Properties, Property};
use crate::naming::{given, number_repeats};
use crate::open::ReadFile;
use crate::text::quoted;
use crate::warnings::Warnings;
use crate::{Error, ImportOptions, Scene, json};
use file::{Layer, Project, World};
use legend::Legend;
use levels::PlacedLevel;

const HOW_TO_MARK: &str = "nothing in this project is solid. In LDtk, give an IntGrid layer or one of its values a name \
    such as `Collisions` or `wall`, or give an entity the tag `solid` or `dynamic`; or name the solid layers with \
    `--layers A,B`";

const LAYER_TYPES: [&str; 4] = ["IntGrid", "Entities", "Tiles", "AutoLayer"];

struct Importer {
    legend: Legend,
    /// The unique names of the entities that are still to come, in their order.
    names: std::vec::IntoIter<String>,
    names_by_iid: HashMap<String, String>,
    budget: Budget,
    warnings: Warnings,
    scene: Scene,
}

/// Where a level or a layer lies.
struct Site<'a> {
    /// The name of the level.
    level: &'a str,
    /// From its pixels with y down to the world's metres with y up.
    to_world: Affine,
    /// The size of a cell in pixels.
    cell: f64,
}

/// Imports the project that starts at byte `start` of `text`. The paths in it are relative to `file`.
pub(crate) fn import<'a>(
    text: &str,
    start: usize,
    file: &'a Path,
    options: &ImportOptions,
    read_file: ReadFile<'a>,
) -> Result<Scene, Error> {
    let Project { default_grid_size: cell, defs, world_layout, levels, mut worlds } = json::read(text, start)?;
    let scale = 1.0 / pixels_per_meter(cell, options)?;
    let legend = Legend::new(&defs, options)?;
    let mut budget = Budget::default();
    let mut warnings = Warnings::default();
    worlds.insert(0, World { world_layout, levels, ..World::default() });
    let worlds = levels::gather(worlds, file, read_file, &mut budget)?;
    let levels = levels::side_by_side(worlds, cell, &mut warnings);

    let (mut level_names, names_by_iid) = unique_names(&levels);
    let names = level_names.split_off(levels.len()).into_iter();
    let mut importer = Importer { legend, names, names_by_iid, budget, warnings, scene: Scene::default() };
    for (placed, name) in levels.into_iter().zip(&level_names) {
        let site = Site { level: name, to_world: Affine::scale([scale, -scale]) * Affine::shift(placed.corner), cell };
        importer.add_level(placed, &site).map_err(|error| error.within(&format!("level {}", quoted(name))))?;
    }
    importer.finish()
}

fn pixels_per_meter(cell: f64, options: &ImportOptions) -> Result<f64, Error> {
    if cell <= 0.0 {
        return Err(Error::new(format_args!("a cell's size must be positive, not {cell}")).under("defaultGridSize"));
    }
    match options.pixels_per_meter {
        None => Ok(cell),
        Some(pixels) if pixels > 0.0 && pixels.is_finite() => Ok(pixels.into()),
        Some(pixels) => Err(Error::new(format_args!("the pixels per metre must be a positive number, not {pixels}"))),
    }
}

/// The names of the levels and then of the entities, and those of the entities by their ids. They are settled first,
/// since a reference may point into a later level.
fn unique_names(levels: &[PlacedLevel]) -> (Vec<String>, HashMap<String, String>) {
    let entities = levels.iter().flat_map(|placed| &placed.layers).flat_map(|layer| &layer.entity_instances);
    let identifiers =
        levels.iter().map(|placed| &placed.level.identifier).chain(entities.clone().map(|it| &it.identifier));
    let mut names: Vec<_> = identifiers.map(|identifier| given(&identifier.0)).collect();
    number_repeats("unnamed", names.iter_mut());
    let names: Vec<String> = names.into_iter().flatten().collect();
    let by_iid = entities.map(|entity| entity.iid.clone()).zip(names[levels.len()..].iter().cloned()).collect();
    (names, by_iid)
}

impl Importer {
    /// Adds a marker with the level's outline and fields, and then its layers.
    fn add_level(&mut self, PlacedLevel { level, layers, world, .. }: PlacedLevel, site: &Site) -> Result<(), Error> {
        let mut properties = text_properties([("class", "level"), ("iid", &level.iid), ("world", &world)]);
        properties.insert("depth".to_owned(), Property::Integer(level.world_depth.into()));
        self.budget.spend_bytes(properties_bytes(&properties))?;
        properties.extend(self.properties(level.field_instances, site, &format!("level {}", quoted(site.level)))?);
        let to_world = site.to_world * Affine::shift([level.width / 2.0, level.height / 2.0]);
        self.scene.markers.push(Marker {
            name: Some(site.level.to_owned()),
            position: narrow(to_world.shift)?,
            angle: 0.0,
            points: Figure::Rectangle([level.width, level.height]).points(to_world)?,
            properties,
        });
        for layer in layers {
            let place = format!("layer {}", quoted(&layer.identifier.0));
            if !LAYER_TYPES.iter().any(|known| known.eq_ignore_ascii_case(layer.kind.trim())) {
                self.warnings.add(&place, format_args!("{} is no known type of layer", quoted(&layer.kind)));
            }
            self.add_layer(layer, site).map_err(|error| error.within(&place))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: Layer, level: &Site) -> Result<(), Error> {
        let to_world = level.to_world * Affine::shift([layer.offset_x, layer.offset_y]);
        let site = Site { level: level.level, to_world, cell: layer.cell };
        self.add_cells(&layer, &site)?;
        let role = self.legend.layer(&layer);
        layer.entity_instances.into_iter().try_for_each(|entity| self.add_entity(entity, role, &site))
    }

    fn finish(self) -> Result<Scene, Error> {
        let Self { mut scene, mut warnings, .. } = self;
        match (scene.bodies.is_empty(), scene.water.is_empty()) {
            (true, true) => return Err(Error::new(HOW_TO_MARK)),
            (true, false) => warnings.add("project", HOW_TO_MARK),
            (false, _) => {}
        }
        number_repeats("layer", scene.bodies.iter_mut().map(|body| &mut body.name));
        number_repeats("water", scene.water.iter_mut().map(|water| &mut water.name));
        Ok(Scene { warnings: warnings.into_lines(), ..scene })
    }
}

/// Properties with these texts, but for the texts that are empty.
fn text_properties<const N: usize>(texts: [(&str, &str); N]) -> Properties {
    texts.into_iter().filter_map(|(name, text)| Some((name.to_owned(), Property::Text(given(text)?)))).collect()
}
