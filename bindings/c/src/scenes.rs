//! Scene files and levels, and the names in them.

use std::ffi::{CString, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::LazyLock;

use stun2d_facade::{Level, World as Facade};
use stun2d_scene::{Scene, Stage, printable};

use crate::access::{World, WorldMut, create, edit, lend, read};
use crate::convert::{ToC, take};
use crate::ids::{BodyId, CordId, FieldId, InstanceId, JointId, LiquidId, SoftBodyId, TrackId, WaterId};
use crate::math::Vec2;
use crate::status::{Failure, Result, Status};
use crate::values::{Flag, List, Loans, Optional, Text, c_string};

/// How to import a Tiled map or an LDtk project. When it is zeroed, it has the defaults.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ImportOptions {
    /// How many of the map's pixels make a metre; by default the width of one tile.
    pub pixels_per_meter: Optional<f32>,
    /// The layers on which everything is solid.
    pub layers: List<Name>,
    /// The files of an archive, among which a Tiled project and the maps of a Tiled world are looked for.
    pub known_files: List<Name>,
}

/// The name of a layer or of a file.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Name(Text);

/// Reads a file that a level refers to, and returns whether it could. The bytes are copied at once, so they need only
/// stay until the next call.
pub type FileReader = Option<extern "C-unwind" fn(path: Text, bytes: &mut List<u8>, context: *mut c_void) -> Flag>;

/// A place that the engine ignores and the game reads, such as a spawn point or a patrol route.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Marker {
    /// Its name, which need not be unique, or "".
    pub name: Text,
    /// Where it is.
    pub position: Vec2,
    /// How far it is turned.
    pub angle: f32,
    /// Its outline or its path, in the world.
    pub points: List<Vec2>,
    /// Its custom properties, as a JSON object.
    pub properties: Text,
}

impl ToC<Marker> for stun2d_scene::model::Marker {
    fn to_c(&self, loans: &mut Loans) -> Marker {
        Marker {
            name: self.name.as_deref().unwrap_or_default().to_c(loans),
            position: self.position.into(),
            angle: self.angle,
            points: self.points.to_c(loans),
            properties: serde_json::json!(self.properties).to_string().to_c(loans),
        }
    }
}

/// A world, written as a scene file.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SceneFile {
    /// The text of the file.
    pub text: Text,
    /// A line for each thing that the file could not hold.
    pub warnings: Text,
}

impl ToC<SceneFile> for Level {
    fn to_c(&self, loans: &mut Loans) -> SceneFile {
        SceneFile { text: self.to_json().to_c(loans), warnings: self.warnings().join("\n").to_c(loans) }
    }
}

fn import_options(options: Option<&ImportOptions>) -> Result<stun2d_scene::ImportOptions> {
    let names = |list: List<Name>, place| -> Result<Vec<String>> {
        list.get(place)?.iter().map(|name| name.0.get(place).map(str::to_owned)).collect()
    };
    let c = options.copied().unwrap_or_default();
    let mut options = stun2d_scene::ImportOptions::default().known_files(names(c.known_files, "options.known_files")?);
    options.pixels_per_meter = take(&c.pixels_per_meter, "options.pixels_per_meter")?;
    options.layers = names(c.layers, "options.layers")?;
    Ok(options)
}

pub(crate) fn open_scene(path: Text, options: Option<&ImportOptions>) -> Result<Scene> {
    Ok(Scene::open(path.get("path")?, &import_options(options)?)?)
}

fn read_file(path: &Path, reader: FileReader, context: *mut c_void) -> io::Result<Vec<u8>> {
    let (path, mut bytes) = (c_string(&path.to_string_lossy()), List::default());
    if !reader.is_some_and(|reader| reader(Text::of(&path), &mut bytes, context).into()) {
        return Err(io::ErrorKind::NotFound.into());
    }
    bytes.get("bytes").map(<[u8]>::to_vec).map_err(|_| io::Error::other("the reader gave a bad pointer or count"))
}

pub(crate) fn not_found(kind: &str, name: &str) -> Failure {
    let message = format!("no {kind} is named `{}`; give the name that it has in its scene", printable(name));
    Failure::new(Status::Stun2dErrorNotFound, message)
}

fn find<Id, E: ToC<Id>>(
    world: Option<&World>,
    kind: &str,
    name: Text,
    out: Option<&mut MaybeUninit<Id>>,
    search: fn(&Stage, &str) -> Option<E>,
) -> Status {
    read(world, out, |world| {
        let name = name.get("name")?;
        world.stage().and_then(|stage| search(stage, name)).ok_or_else(|| not_found(kind, name))
    })
}

/// Makes a world from the text of a scene file, with its names. Steps play its script.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_from_scene(text: Text, out: Option<&mut MaybeUninit<*mut World>>) -> Status {
    create(out, || Ok(Facade::from_scene(text.get("text")?)?))
}

/// Makes a world from a scene file, a Tiled map, an LDtk project or a R.U.B.E. export. `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_open(
    path: Text,
    options: Option<&ImportOptions>,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    create(out, || Ok(Level(open_scene(path, options)?).into_world()?))
}

/// Does what `stun2d_world_open` does without the disk, for a game that keeps its files in an archive. `bytes` are the
/// contents of the file at `path`, and `reader` is called with `context` for each file that it refers to. `options`,
/// `reader` and `context` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_parse(
    bytes: List<u8>,
    path: Text,
    options: Option<&ImportOptions>,
    reader: FileReader,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    create(out, || {
        let read = |path: &Path| read_file(path, reader, context);
        let scene = Scene::parse_with(bytes.get("bytes")?, path.get("path")?, &import_options(options)?, read)?;
        Ok(Level(scene).into_world()?)
    })
}

/// Makes a world from one of the scenes that are built in, such as "harbour".
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_from_example(name: Text, out: Option<&mut MaybeUninit<*mut World>>) -> Status {
    create(out, || Ok(Level::example(name.get("name")?)?.into_world()?))
}

/// A line for each scene that is built in, with its name, a colon and its summary.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_example_list() -> Text {
    static LINES: LazyLock<CString> = LazyLock::new(|| {
        c_string(&Level::examples().map(|(name, summary)| format!("{name}: {summary}\n")).collect::<String>())
    });
    Text::of(&LINES)
}

/// Writes a world as it is now as a scene file, with the names that it has.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_to_scene(world: WorldMut, out: Option<&mut MaybeUninit<SceneFile>>) -> Status {
    lend(world, out, |world| Ok(Level::from_world(world)))
}

/// Presses a button of the scene's `controls`, or lets it go.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_set_button(world: WorldMut, name: Text, is_held: Flag) -> Status {
    edit(world, |world| Ok(world.set_button(name.get("name")?, is_held.into())?))
}

/// Gives the lines for the user since the last call, or "": what an import left out, and actions that were skipped.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_take_warnings(world: WorldMut, out: Option<&mut MaybeUninit<Text>>) -> Status {
    lend(world, out, |world| Ok(world.take_warnings().join("\n")))
}

/// Lists the markers of the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_markers(world: WorldMut, out: Option<&mut MaybeUninit<List<Marker>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.markers().cloned())))
}

/// Gives the name that a body has in the world's scene, or "".
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_name(world: WorldMut, body: BodyId, out: Option<&mut MaybeUninit<Text>>) -> Status {
    lend(world, out, |world| {
        let body = world.engine().body(body.into())?.id();
        Ok(world.stage().and_then(|stage| stage.body_name(body)).unwrap_or_default().to_owned())
    })
}

/// Finds the body that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_body(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<BodyId>>,
) -> Status {
    find(world, "body", name, out, Stage::body_id)
}

/// Finds the joint that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_joint(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<JointId>>,
) -> Status {
    find(world, "joint", name, out, Stage::joint_id)
}

/// Finds the cord that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_cord(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<CordId>>,
) -> Status {
    find(world, "cord", name, out, Stage::cord_id)
}

/// Finds the track that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_track(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<TrackId>>,
) -> Status {
    find(world, "track", name, out, Stage::track_id)
}

/// Finds the region of water that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_water(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<WaterId>>,
) -> Status {
    find(world, "water", name, out, Stage::water_id)
}

/// Finds the force field that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_field(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<FieldId>>,
) -> Status {
    find(world, "field", name, out, Stage::field_id)
}

/// Finds the instance that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_instance(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<InstanceId>>,
) -> Status {
    find(world, "instance", name, out, Stage::instance_id)
}

/// Finds the liquid that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_liquid(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<LiquidId>>,
) -> Status {
    find(world, "liquid", name, out, Stage::liquid_id)
}

/// Finds the soft body that has this name in the world's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_find_soft_body(
    world: Option<&World>,
    name: Text,
    out: Option<&mut MaybeUninit<SoftBodyId>>,
) -> Status {
    find(world, "soft body", name, out, Stage::soft_body_id)
}
