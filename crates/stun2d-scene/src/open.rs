//! Opens a level of any known format, and writes scene files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::format::{self, Format};
use crate::import::{ldtk, rube, tiled};
use crate::json;
use crate::model::VERSION;
use crate::{Error, Scene, check, schema, text, upgrade};

/// The most bytes of a file that is read: some five million bodies.
pub(crate) const LARGEST_FILE: u64 = 512 << 20;

/// How to import a Tiled map or an LDtk project. Other formats need no options.
///
/// ```
/// use stun2d_scene::{ImportOptions, Scene};
///
/// let map = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
///     <objectgroup name="Walls"><object id="1" x="0" y="96" width="128" height="32"/></objectgroup></map>"#;
/// let options = ImportOptions::default().pixels_per_meter(32.0).layer("Walls");
/// let scene = Scene::parse_with(map, "cave.tmx", &options, |path| std::fs::read(path))?;
/// assert_eq!(scene.bodies[0].position, [2.0, -3.5].into());
/// # Ok::<(), stun2d_scene::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// How many of the map's pixels make a metre. By default, the width of one tile, or LDtk's default grid size.
    pub pixels_per_meter: Option<f32>,
    /// The names of layers on which everything is solid. In LDtk, ladders and water stay what they are, and a name may
    /// also be that of an IntGrid value.
    pub layers: Vec<String>,
    /// Files that exist, such as the entries of an archive. A Tiled project, and the maps that match the patterns of a
    /// Tiled world, are looked for among these. If there are any, no folder on disk is listed.
    pub known_files: Vec<PathBuf>,
    /// Whether [`Scene::parse_with`] may list folders on disk to find those files. [`Scene::open`] always may.
    pub list_folders: bool,
}

impl ImportOptions {
    /// Sets how many of the map's pixels make a metre.
    #[must_use]
    pub fn pixels_per_meter(self, pixels: f32) -> Self {
        Self { pixels_per_meter: Some(pixels), ..self }
    }

    /// Makes everything on this layer solid.
    #[must_use]
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Adds to [`known_files`](Self#structfield.known_files).
    #[must_use]
    pub fn known_files(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.known_files.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Sets whether [`Scene::parse_with`] may list folders on disk.
    #[must_use]
    pub fn list_folders(self, list_folders: bool) -> Self {
        Self { list_folders, ..self }
    }
}

/// Gives the contents of a file that a map refers to.
pub(crate) type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Reads as `read_file` does. The first file that it has not fetched yet makes it ask for all of `needed` too.
pub(crate) fn asking_ahead(
    read_file: ReadFile<'_>,
    mut needed: Vec<PathBuf>,
) -> impl FnMut(&Path) -> io::Result<Vec<u8>> {
    move |path| {
        read_file(path).inspect_err(|error| {
            if error.kind() == io::ErrorKind::WouldBlock {
                needed.drain(..).for_each(|other| _ = read_file(&other));
            }
        })
    }
}

impl Scene {
    /// Opens a scene file, a Tiled map, an LDtk project or a R.U.B.E. export, told apart by content.
    ///
    /// What an importer cannot carry over is listed in [`warnings`](Self::warnings).
    ///
    /// ```no_run
    /// # use stun2d_scene::{ImportOptions, Scene};
    /// let level = Scene::open("cave.tmx", &ImportOptions::default().pixels_per_meter(32.0).layer("Walls"))?;
    /// # Ok::<(), stun2d_scene::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Self, Error> {
        Self::open_with(path, options, |_| {})
    }

    /// Does what [`open`](Self::open) does, and tells `on_read` of each file just before it is read: the level, and
    /// then each file that it needs. Watch those to reload the level when it changes, or has been mended.
    pub fn open_with(
        path: impl AsRef<Path>,
        options: &ImportOptions,
        mut on_read: impl FnMut(&Path),
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let options = &options.clone().list_folders(true);
        on_read(path);
        let bytes = read_whole(path).map_err(|error| Error::new(format_args!("cannot read the file: {error}")));
        Self::parse_with(bytes.map_err(|error| error.in_file(path))?, path, options, |other| {
            on_read(other);
            read_referenced(other)
        })
    }

    /// Reads the contents of a scene file, a R.U.B.E. export, or a map or project that refers to no other file.
    ///
    /// ```
    /// let mut scene = stun2d_scene::Scene::parse(r#"{"bodies": [{"name": "ball"}]}"#)?;
    /// scene.bodies[0].position.y = 4.0;
    /// assert!(scene.to_json().contains(r#""position": [0, 4]"#));
    /// # Ok::<(), stun2d_scene::Error>(())
    /// ```
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let mut no_files = |_: &Path| Err(io::Error::other("use `Scene::open` or `Scene::parse_with` for this map"));
        read_level(bytes.as_ref(), Path::new(""), &ImportOptions::default(), &mut no_files)
    }

    /// Does what [`open`](Self::open) does, for games that keep their files in an archive or fetch them.
    ///
    /// `bytes` are the contents of the file at `path`. `read_file` gives those of each tileset, template or level that
    /// it refers to, whose path is the map's folder joined with the reference, and so may hold `..`.
    ///
    /// If fetching is asynchronous, let `read_file` note each path that it lacks and fail with
    /// [`WouldBlock`](io::ErrorKind::WouldBlock). Then fetch those files, and call this again until none is lacking.
    /// All the levels of a project, or the maps of a world, are asked for in one call.
    pub fn parse_with(
        bytes: impl AsRef<[u8]>,
        path: impl AsRef<Path>,
        options: &ImportOptions,
        mut read_file: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        read_level(bytes.as_ref(), path, options, &mut read_file).map_err(|error| error.in_file(path))
    }

    /// Reads the text of a scene file, and no other format. A program that calls only this leaves out the importers.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut scene = match format::recognise(text)? {
            (Format::Scene, start) => read_scene(text, start)?,
            _ => return Err(Error::new("this is a level of another editor, not a scene file; import it first")),
        };
        upgrade::drop_belts_of_sensors(&mut scene);
        Ok(scene)
    }

    /// The text of a scene file that reads back to the same bits. Keys that have their default value are left out.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= LARGEST_FILE {
        bytes.reserve_exact(size as usize);
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

/// The caller may open a pipe, but a map may not refer to one: reading it could wait for ever.
fn read_referenced(path: &Path) -> io::Result<Vec<u8>> {
    if path.metadata()?.is_file() { read_whole(path) } else { Err(io::Error::other("it is not a regular file")) }
}

fn read_level<'a>(
    bytes: &[u8],
    path: &'a Path,
    options: &'a ImportOptions,
    files: ReadFile<'a>,
) -> Result<Scene, Error> {
    let text = text::decode(bytes)?;
    let mut scene = match format::recognise(&text)? {
        (Format::Scene, start) => read_scene(&text, start),
        (Format::Tiled, start) => tiled::import(&text, start, path, options, files),
        (Format::TiledWorld, start) => tiled::import_world(&text, start, path, options, files),
        (Format::Ldtk, start) => ldtk::import(&text, start, path, options, files),
        (Format::Rube, start) => rube::import(&text, start),
    }?;
    upgrade::drop_belts_of_sensors(&mut scene);
    Ok(scene)
}

fn read_scene(text: &str, start: usize) -> Result<Scene, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    // A newer file may well have keys that this release lacks, and then its version is the thing to report.
    let scene = json::read_by_rule::<Scene>(text, start, &schema::RULE).or_else(|error| {
        json::read(text, start).map_or(Ok(()), |Header { version }| check_version(version))?;
        Err(error)
    })?;
    check_version(scene.version)?;
    check::check(&scene)?;
    Ok(scene)
}

fn check_version(version: u32) -> Result<(), Error> {
    let cause = match version {
        1..=VERSION => return Ok(()),
        0 => "there is no version 0; the first is 1".to_owned(),
        _ => {
            format!("the file is of version {version}, newer than the {VERSION} that this release reads; update stun2d")
        }
    };
    Err(Error::new(cause).under("version"))
}
