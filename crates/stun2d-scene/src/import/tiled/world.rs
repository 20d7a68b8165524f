//! Imports a `.world` file: several maps, each in its place.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use super::affine::Vector;
use super::library::{folder_of, resolve};
use super::references::ObjectNames;
use super::resolve::Resolver;
use super::value::Values;
use super::{Job, folders, json, tmx};
use crate::naming::number_repeats;
use crate::open::{ReadFile, asking_ahead};
use crate::text::quoted;
use crate::warnings::Warnings;
use crate::{Error, ImportOptions, Scene};

/// Each map is a file to read, however small the world's own file is.
const MOST_MAPS: usize = 10_000;

/// Each pattern is tried on every file in the folder.
const MOST_PATTERNS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
    #[serde(deserialize_with = "json::properties")]
    properties: Values,
}

/// A map, and its top left corner in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Places the maps whose file names hold two numbers, at number × multiplier + offset.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// Imports the world that starts at byte `start` of `text`. The paths in it are relative to `file`.
pub(crate) fn import_world<'a>(
    text: &str,
    start: usize,
    file: &'a Path,
    options: &'a ImportOptions,
    read_file: ReadFile<'a>,
) -> Result<Scene, Error> {
    let world: World = crate::json::read(text, start)?;
    let mut warnings = Warnings::default();
    let maps = placed_maps(&world, file, options, &mut warnings)?;
    let mut read_file = asking_ahead(read_file, maps.iter().map(|(path, _)| path.clone()).collect());
    let mut job = Job::new(options, &mut read_file)?;
    let stem = |path: &Path| path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
    let mut names: Vec<_> = maps.iter().map(|(path, _)| stem(path)).collect();
    number_repeats("map", names.iter_mut());

    let mut scene = Scene::default();
    if !world.properties.is_empty() {
        let project = job.library.project(folder_of(file), options, &mut warnings);
        let (names, budget) = (&mut ObjectNames::default(), &mut job.budget);
        scene.properties =
            Resolver { project: &project, names, prefix: "", budget, warnings: &mut warnings, place: "world" }
                .properties(&world.properties)?;
    }
    for ((path, origin), name) in maps.iter().zip(names.into_iter().flatten()) {
        let prefix = format!("{name}/");
        let map = job.library.read(path, "map", tmx::map)?;
        let part = job.import_map(map, path, *origin, &prefix).map_err(|error| error.in_file(path))?;
        part.warnings.iter().for_each(|warning| warnings.add(quoted(&name), warning));
        append(&mut scene, part, &prefix);
    }
    scene.warnings = warnings.into_lines();
    job.finish(scene)
}

fn placed_maps(
    world: &World,
    file: &Path,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Vec<(PathBuf, Vector)>, Error> {
    if world.patterns.len() > MOST_PATTERNS {
        return Err(Error::new(format_args!("the world has more than {MOST_PATTERNS} patterns")));
    }
    let folder = folder_of(file);
    let mut maps: Vec<_> = world.maps.iter().map(|map| (resolve(folder, &map.file_name), [map.x, map.y])).collect();
    if !world.patterns.is_empty() {
        let unlisted = "the world's folder cannot be listed; name its files in `ImportOptions::known_files`";
        let files = folders::list(folder, options, |_| true).ok_or_else(|| Error::new(unlisted).under("patterns"))?;
        for (index, pattern) in world.patterns.iter().enumerate() {
            let matches = pattern.matches(&files).map_err(|error| error.in_item("patterns", index))?;
            if matches.is_empty() {
                warnings.add(format_args!("patterns[{index}]"), "no file in the world's folder matches it");
            }
            maps.extend(matches);
        }
    }
    match maps.len() {
        0 => Err(Error::new("the world has no maps")),
        1..=MOST_MAPS => Ok(maps),
        _ => Err(Error::new(format_args!("the world has more than {MOST_MAPS} maps"))),
    }
}

impl Pattern {
    fn matches(&self, files: &[PathBuf]) -> Result<Vec<(PathBuf, Vector)>, Error> {
        let refuse = |cause: &str| Error::new(format_args!("{} {cause}", quoted(&self.regexp))).under("regexp");
        let regex = Regex::new(&self.regexp).map_err(|error| refuse(&format!("cannot be read: {error}")))?;
        // The whole match counts as a group.
        if regex.captures_len() != 3 {
            return Err(refuse("should have two groups, for x and y"));
        }
        let mut maps = Vec::new();
        for file in files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let Some(groups) = regex.captures(&name) else { continue };
            let number = |group| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            let (Some(column), Some(row)) = (number(1), number(2)) else {
                return Err(refuse(&format!("does not find two whole numbers in {}", quoted(&name))));
            };
            let x = column * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            let y = row * self.multiplier_y.unwrap_or(1.0) + self.offset_y;
            maps.push((file.clone(), [x, y]));
        }
        Ok(maps)
    }
}

/// Adds a map's contents to the world, with `prefix` before each name.
fn append(world: &mut Scene, mut map: Scene, prefix: &str) {
    let bodies = map.bodies.iter_mut().map(|body| &mut body.name);
    let water = map.water.iter_mut().map(|water| &mut water.name);
    let markers = map.markers.iter_mut().map(|marker| &mut marker.name);
    bodies.chain(water).chain(markers).flatten().for_each(|name| name.insert_str(0, prefix));
    world.bodies.append(&mut map.bodies);
    world.water.append(&mut map.water);
    world.markers.append(&mut map.markers);
    world.properties.extend(map.properties.into_iter().map(|(name, value)| (format!("{prefix}{name}"), value)));
}
