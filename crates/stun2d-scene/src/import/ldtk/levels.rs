//! Gathers the levels of every world, reads those that have files of their own, and lays them out in one plane.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::{Layer, Layout, Level, World};
use crate::import::tiled::affine::Vector;
use crate::import::tiled::budget::Budget;
use crate::open::{LARGEST_FILE, ReadFile, asking_ahead};
use crate::text::{self, quoted};
use crate::warnings::Warnings;
use crate::{Error, json};

/// Cells of empty space between worlds, and between the depths of a world: about a screen.
const GAP_CELLS: f64 = 16.0;

pub(super) struct PlacedLevel {
    pub level: Level,
    pub layers: Vec<Layer>,
    /// The name of its world, which is empty if the project has only one.
    pub world: String,
    /// Its top left corner, in pixels.
    pub corner: Vector,
}

/// Reads the files of levels.
struct LevelFiles<'a> {
    folder: &'a Path,
    read_file: ReadFile<'a>,
    /// Any number of levels can name one file, so the total is bounded.
    bytes_read: u64,
}

/// The file that has a level's layers, if the project in `folder` does not have them itself.
fn external_path(level: &Level, folder: &Path) -> Option<PathBuf> {
    let source = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none())?;
    Some(folder.join(source.replace('\\', "/")))
}

impl LevelFiles<'_> {
    /// Takes the level's layers from it, or from its file. That file has the level's fields too.
    fn take_layers(&mut self, level: &mut Level) -> Result<Vec<Layer>, Error> {
        if let Some(layers) = level.layer_instances.take() {
            return Ok(layers);
        }
        let path = external_path(level, self.folder)
            .ok_or_else(|| Error::new("it has neither `layerInstances` nor an `externalRelPath`"))?;
        let bytes = (self.read_file)(&path)
            .map_err(|error| Error::new(format_args!("cannot read the level `{}`: {error}", path.display())))?;
        self.bytes_read += bytes.len() as u64;
        if self.bytes_read > LARGEST_FILE {
            return Err(Error::new(format_args!("the project refers to over {} MB of levels", LARGEST_FILE >> 20)));
        }
        let read = text::decode(&bytes).and_then(|text| json::read::<Level>(&text, 0));
        let external = read.map_err(|error| error.in_file(&path))?;
        level.field_instances = external.field_instances;
        external.layer_instances.ok_or_else(|| Error::new("this level has no `layerInstances`").in_file(&path))
    }
}

/// The levels of all the worlds, each at its place in its own world.
pub(super) fn gather(
    worlds: Vec<World>,
    project: &Path,
    read_file: ReadFile<'_>,
    budget: &mut Budget,
) -> Result<Vec<Vec<PlacedLevel>>, Error> {
    let folder = project.parent().unwrap_or(Path::new(""));
    let needed = worlds.iter().flat_map(|world| &world.levels).filter_map(|level| external_path(level, folder));
    let mut read_file = asking_ahead(read_file, needed.collect());
    let mut files = LevelFiles { folder, read_file: &mut read_file, bytes_read: 0 };
    let gather_world = |world: World| {
        let mut placed = Vec::new();
        let mut end = [0.0; 2];
        for mut level in world.levels {
            let place = format!("level {}", quoted(&level.identifier.0));
            let layers = files.take_layers(&mut level).map_err(|error| error.within(&place))?;
            for layer in &layers {
                check_layer(layer, budget)
                    .map_err(|error| error.within(&format!("{place}, layer {}", quoted(&layer.identifier.0))))?;
            }
            let corner = match world.world_layout {
                Layout::Free => [level.world_x, level.world_y],
                Layout::Row => [end[0], 0.0],
                Layout::Column => [0.0, end[1]],
            };
            end = [end[0] + level.width, end[1] + level.height];
            placed.push(PlacedLevel { level, layers, world: world.identifier.0.clone(), corner });
        }
        Ok(placed)
    };
    worlds.into_iter().map(gather_world).collect()
}

fn check_layer(layer: &Layer, budget: &mut Budget) -> Result<(), Error> {
    if layer.cell <= 0.0 {
        return Err(Error::new(format_args!("a cell's size must be positive, not {}", layer.cell)).under("__gridSize"));
    }
    if layer.kind.trim().eq_ignore_ascii_case("IntGrid") || !layer.int_grid_csv.is_empty() {
        let (wanted, found) = (budget.spend_cells(layer.columns, layer.rows)?, layer.int_grid_csv.len());
        if wanted != found {
            let cause =
                format!("expected {wanted} cells, but found {found}; save the project again in LDtk 1.0 or later");
            return Err(Error::new(cause).under("intGridCsv"));
        }
    }
    Ok(())
}

/// Worlds, and the depths of a world, share their coordinates. This keeps the first where it is, and moves each of the
/// others to the right of the one before. `cell` is the size of a cell in pixels.
pub(super) fn side_by_side(worlds: Vec<Vec<PlacedLevel>>, cell: f64, warnings: &mut Warnings) -> Vec<PlacedLevel> {
    let mut planes: BTreeMap<_, Vec<PlacedLevel>> = BTreeMap::new();
    for (world, levels) in worlds.into_iter().enumerate() {
        for placed in levels {
            let depth = placed.level.world_depth;
            planes.entry((world, depth.unsigned_abs(), depth)).or_default().push(placed);
        }
    }
    let mut all = Vec::new();
    let mut free_x = None;
    for ((.., depth), mut levels) in planes {
        if let Some(free_x) = free_x {
            let shift = free_x - levels.iter().map(|placed| placed.corner[0]).fold(f64::INFINITY, f64::min);
            levels.iter_mut().for_each(|placed| placed.corner[0] += shift);
            let place = match levels[0].world.as_str() {
                "" => format!("depth {depth}"),
                world => format!("world {}, depth {depth}", quoted(world)),
            };
            warnings.add(place, format_args!("its levels are moved by {shift} pixels along x, clear of the others"));
        }
        let right = levels.iter().map(|placed| placed.corner[0] + placed.level.width).fold(f64::MIN, f64::max);
        free_x = Some(right + GAP_CELLS * cell);
        all.append(&mut levels);
    }
    all
}
