//! Finds a map's tilesets, templates and project, and reads each file once.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::cells::Gid;
use super::document::{self, Object, Tile};
use super::project::{Project, ProjectFile};
use super::{folders, tmx, value, xml};
use crate::json;
use crate::open::{LARGEST_FILE, ReadFile};
use crate::text::{self, quoted};
use crate::warnings::Warnings;
use crate::{Error, ImportOptions};

/// Reads a map, a tileset or a template, from XML or from JSON that begins at byte `start`.
pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    start: usize,
    from_xml: fn(xml::Element) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.trim_start().starts_with('<') { xml::read(text, from_xml) } else { json::read(text, start) }
}

pub(super) struct Tileset {
    pub settings: document::Tileset,
    /// Where the templates of its tiles' objects are looked for.
    pub folder: PathBuf,
    tiles: BTreeMap<u32, Tile>,
}

impl Tileset {
    fn new(mut settings: document::Tileset, folder: &Path) -> Self {
        let mut tiles: BTreeMap<_, _> = settings.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
        for (id, properties) in std::mem::take(&mut settings.old_tile_properties) {
            if let Ok(id) = id.parse() {
                tiles.entry(id).or_default().properties = value::untyped(properties);
            }
        }
        Self { settings, folder: folder.to_owned(), tiles }
    }

    pub fn place(&self) -> String {
        format!("tileset {}", quoted(&self.settings.name))
    }
}

/// A tile as it is placed in a cell or as an object.
#[derive(Clone)]
pub(super) struct PlacedTile {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub gid: Gid,
}

impl PlacedTile {
    /// What the tileset says of this tile, if anything.
    pub fn details(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// Whether the tileset has this tile. Old tilesets do not say how many they have.
    pub fn exists(&self) -> bool {
        let settings = &self.tileset.settings;
        let is_collection = settings.columns == Some(0);
        self.details().is_some() || !is_collection && settings.tile_count.is_none_or(|count| self.id < count)
    }

    /// The size of its image in pixels.
    pub fn size(&self) -> [f64; 2] {
        let own = self
            .details()
            .map_or([None; 2], |tile| [tile.width.or(tile.image_width), tile.height.or(tile.image_height)]);
        [own[0].unwrap_or(self.tileset.settings.tile_width), own[1].unwrap_or(self.tileset.settings.tile_height)]
    }

    pub fn place(&self) -> String {
        format!("{}, tile {}", self.tileset.place(), self.id)
    }
}

/// The tilesets of a map or a template, by their first tile's number. One that cannot be read matters only if a tile
/// of it is used.
pub(super) struct Tilesets(BTreeMap<u32, Result<Rc<Tileset>, Error>>);

impl Tilesets {
    pub fn tile(&self, gid: Gid) -> Result<Option<PlacedTile>, Error> {
        if gid.number() == 0 {
            return Ok(None);
        }
        let found = self.0.range(..=gid.number()).next_back();
        let (first, tileset) = found.ok_or_else(|| Error::new(format_args!("no tileset has tile {}", gid.number())))?;
        Ok(Some(PlacedTile { tileset: tileset.clone()?, id: gid.number() - first, gid }))
    }
}

pub(super) struct Template {
    pub object: Object,
    pub tilesets: Tilesets,
}

pub(super) struct Library<'a> {
    read_file: ReadFile<'a>,
    /// One file can go by endless paths, so the total is bounded too.
    bytes_read: u64,
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, Error>>,
    templates: HashMap<PathBuf, Rc<Template>>,
    /// By the folder of the map.
    projects: HashMap<PathBuf, Rc<Project>>,
}

impl<'a> Library<'a> {
    pub fn new(read_file: ReadFile<'a>) -> Self {
        Self { read_file, bytes_read: 0, tilesets: HashMap::new(), templates: HashMap::new(), projects: HashMap::new() }
    }

    pub fn tilesets(&mut self, entries: impl IntoIterator<Item = document::Tileset>, folder: &Path) -> Tilesets {
        let load = |entry: document::Tileset| match &entry.source {
            Some(source) => (entry.first_gid, self.tileset(resolve(folder, source))),
            None => (entry.first_gid, Ok(Rc::new(Tileset::new(entry, folder)))),
        };
        Tilesets(entries.into_iter().map(load).collect())
    }

    fn tileset(&mut self, path: PathBuf) -> Result<Rc<Tileset>, Error> {
        if let Some(known) = self.tilesets.get(&path) {
            return known.clone();
        }
        let tileset = self.read(&path, "tileset", tmx::tileset).and_then(|settings| match settings.source {
            Some(_) => Err(Error::new("a tileset file cannot refer to itself or to another").in_file(&path)),
            None => Ok(Rc::new(Tileset::new(settings, folder_of(&path)))),
        });
        self.tilesets.insert(path, tileset.clone());
        tileset
    }

    pub fn template(&mut self, folder: &Path, source: &str) -> Result<Rc<Template>, Error> {
        let path = resolve(folder, source);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let document::Template { tileset, object } = self.read(&path, "template", tmx::template)?;
        if object.template.is_some() {
            return Err(Error::new("a template cannot include itself or another template").in_file(&path));
        }
        let template = Rc::new(Template { object, tilesets: self.tilesets(tileset, folder_of(&path)) });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    /// The project of the maps in `folder`. It is empty if there is none.
    pub fn project(&mut self, folder: &Path, options: &ImportOptions, warnings: &mut Warnings) -> Rc<Project> {
        if let Some(known) = self.projects.get(folder) {
            return known.clone();
        }
        let paths = folders::nearest_projects(folder, options);
        let file = paths.first().map_or_else(ProjectFile::default, |path| self.project_file(path, warnings));
        if let [first, _, ..] = &paths[..] {
            let name = quoted(&first.file_name().unwrap_or_default().to_string_lossy());
            warnings.add("project", format_args!("the folder has several project files, and only {name} is read"));
        }
        let project = Rc::new(Project::new(file));
        self.projects.insert(folder.to_owned(), project.clone());
        project
    }

    /// No map names its project, and it may not need the one that was found, so a fault here is only a warning.
    fn project_file(&mut self, path: &Path, warnings: &mut Warnings) -> ProjectFile {
        let file =
            self.read(path, "project", |root| Err(root.error("a Tiled project is JSON"))).unwrap_or_else(|error| {
                warnings.add("project", format_args!("its classes and enums are left out: {error}"));
                ProjectFile::default()
            });
        if !file.object_types_file.is_empty() {
            warnings.add("project", "its object types file is not read; save the project with Tiled 1.9 or later");
        }
        file
    }

    pub fn read<T: DeserializeOwned>(
        &mut self,
        path: &Path,
        noun: &str,
        from_xml: fn(xml::Element) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let missing = |error| Error::new(format_args!("cannot read the {noun} `{}`: {error}", path.display()));
        if self.bytes_read > LARGEST_FILE {
            let limit = LARGEST_FILE >> 20;
            return Err(Error::new(format_args!("the level refers to over {limit} MB of other files")));
        }
        let bytes = (self.read_file)(path).map_err(missing)?;
        self.bytes_read += bytes.len() as u64;
        text::decode(&bytes).and_then(|text| parse(&text, 0, from_xml)).map_err(|error| error.in_file(path))
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// Tiled writes forward slashes everywhere, but tools on Windows may not.
pub(super) fn resolve(folder: &Path, source: &str) -> PathBuf {
    folder.join(source.replace('\\', "/"))
}
