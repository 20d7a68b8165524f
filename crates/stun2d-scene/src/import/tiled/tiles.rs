//! Turns tiles into shapes, and a tile layer into one body.

use std::collections::{BTreeMap, HashMap};

use stun2d::{BodyType, Geometry};

use super::affine::{Affine, Vector};
use super::budget::{properties_bytes, shape_bytes};
use super::cells::{self, Gid};
use super::document::{Chunk, Layer, inherit_properties};
use super::figure::{Figure, narrow};
use super::library::PlacedTile;
use super::merge::{Block, merge};
use super::project::Usage;
use super::settings::Settings;
use super::{Importer, Inherited};
use crate::model::{Body, Shape};
use crate::naming::given;
use crate::{Error, json};

/// The shapes that a tile puts in a cell, about the cell's centre.
struct Stamp {
    shapes: Vec<Shape>,
    /// Whether it is one box that reaches its neighbours along x, and along y.
    merges: [bool; 2],
}

/// The stamps of one layer. Tiles that differ only in their picture share one, so that they merge.
#[derive(Default)]
struct Stamps {
    list: Vec<Stamp>,
    by_gid: BTreeMap<Gid, Option<u32>>,
    by_contents: HashMap<String, u32>,
}

impl Importer<'_, '_> {
    pub(super) fn add_tiles(&mut self, layer: &mut Layer, inherited: &Inherited) -> Result<(), Error> {
        let whole = layer.data.take().map(|data| Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
        let mut stamps = Stamps::default();
        let mut blocks = Vec::new();
        for chunk in whole.into_iter().chain(layer.chunks.drain(..)) {
            self.add_runs(chunk, &layer.compression, inherited, &mut stamps, &mut blocks)?;
        }
        merge(&mut blocks, |stamp| stamps.list[stamp as usize].merges);
        if !blocks.is_empty() {
            let kind = inherited.settings.physics.body.unwrap_or(BodyType::Static);
            let mut body = Body::from(stun2d::Body::new(kind).at(narrow(self.to_meters.point(inherited.offset))?));
            body.name = given(&layer.name);
            body.properties = inherited.settings.properties.clone();
            body.shapes = self.stamp_blocks(&blocks, &stamps.list)?;
            self.scene.bodies.push(body);
        }
        Ok(())
    }

    /// Adds a block for each run of solid cells in the chunk's rows.
    fn add_runs(
        &mut self,
        Chunk { x: left, y: top, width, height, data }: Chunk,
        compression: &str,
        inherited: &Inherited,
        stamps: &mut Stamps,
        blocks: &mut Vec<Block>,
    ) -> Result<(), Error> {
        let cells = cells::unpack(data, compression, self.budget.spend_cells(width, height)?)?;
        if left.checked_add_unsigned(width).and(top.checked_add_unsigned(height)).is_none() {
            return Err(Error::new(format_args!("the chunk at {left}, {top} is too far out; move it nearer")));
        }
        for (row, y) in cells.chunks(width.max(1) as usize).zip(top..) {
            let mut next_x = left;
            for run in row.chunk_by(|a, b| a == b) {
                let columns = next_x..next_x + run.len() as i32;
                next_x = columns.end;
                let Some(stamp) = self.stamp_of(Gid(run[0]), inherited, stamps)? else { continue };
                let merges = stamps.list[stamp as usize].merges[0];
                let width = if merges { run.len() } else { 1 };
                for x in columns.step_by(width) {
                    let block = Block { stamp, x, y, width: width as u32, height: 1 };
                    if !(merges && blocks.last_mut().is_some_and(|last| last.absorb_right(&block))) {
                        // The list may have as much room again to spare, and sorting it needs more.
                        self.budget.spend_bytes(3 * size_of::<Block>())?;
                        blocks.push(block);
                    }
                }
            }
        }
        Ok(())
    }

    fn stamp_of(&mut self, gid: Gid, inherited: &Inherited, stamps: &mut Stamps) -> Result<Option<u32>, Error> {
        // A tile is shared by many places, so it cannot make itself solid on a layer that says no.
        if gid.number() == 0 || inherited.settings.physics.solid == Some(false) {
            return Ok(None);
        }
        if let Some(&known) = stamps.by_gid.get(&gid) {
            return Ok(known);
        }
        let Some(tile) = self.tilesets.tile(gid)? else { return Ok(None) };
        let shapes = self.cell_shapes(&tile, inherited).map_err(|error| error.within(&tile.place()))?;
        self.budget.spend_bytes(size_of::<Shape>() + shapes.iter().map(shape_bytes).sum::<usize>())?;
        let stamp = (!shapes.is_empty()).then(|| {
            *stamps.by_contents.entry(json::write(&shapes)).or_insert_with(|| {
                stamps.list.push(Stamp { merges: self.merges(&shapes), shapes });
                stamps.list.len() as u32 - 1
            })
        });
        stamps.by_gid.insert(gid, stamp);
        Ok(stamp)
    }

    /// One-way platforms do not merge upward, since each must hold what lands on it.
    fn merges(&self, shapes: &[Shape]) -> [bool; 2] {
        let [shape] = shapes else { return [false; 2] };
        let Geometry::Box { size, .. } = shape.geometry else { return [false; 2] };
        let cell = self.to_meters.vector(self.cell).map(|side| side.abs() as f32);
        [size.x == cell[0], size.y == cell[1] && shape.one_way.is_none()]
    }

    fn cell_shapes(&mut self, tile: &PlacedTile, inherited: &Inherited) -> Result<Vec<Shape>, Error> {
        let Settings { physics: own, properties } = self.tile_settings(tile, None)?;
        let layer = inherited.settings.physics;
        let mut physics = own.or(layer);
        physics.body = layer.body;
        let drawn = self.collision_shapes(tile, self.to_meters * image_in_cell(tile, self.cell), physics)?;
        let mut shapes = match drawn {
            Some(shapes) => shapes,
            None if physics.solid == Some(true) => {
                let whole_cell = Figure::Rectangle(self.cell).shapes(self.to_meters, |_| {})?;
                whole_cell.into_iter().map(|shape| physics.applied_to(shape)).collect()
            }
            None => Vec::new(),
        };
        if shapes.is_empty() && physics.solid.is_none() {
            self.warn_of_unused(own, &tile.place(), "the tile is not solid");
        } else if own.body != layer.body.or(Some(BodyType::Static)) {
            self.warn_of_unused(
                own.body_only(),
                &tile.place(),
                "a tile layer is one body; place the tile as an object",
            );
        }
        for shape in &mut shapes {
            self.budget.spend_bytes(properties_bytes(&properties))?;
            inherit_properties(&mut shape.properties, &properties);
        }
        Ok(shapes)
    }

    /// What a tile, its class and its tileset set. The class of an object that shows the tile replaces the tile's.
    pub(super) fn tile_settings(
        &mut self,
        tile: &PlacedTile,
        object_class: Option<Settings>,
    ) -> Result<Settings, Error> {
        let place = tile.place();
        if !tile.exists() {
            self.warnings.add(&place, "the tileset has no such tile, so it is read as a tile without shapes");
        }
        let own = match tile.details() {
            Some(details) => self.settings(&details.properties, &place)?.flipped_like(tile),
            None => Settings::default(),
        };
        let class = match object_class {
            Some(class) => class,
            None => {
                let name = tile.details().and_then(|details| details.class());
                // A class that is only for objects reaches them through their tile, too.
                let is_for_tiles = name.is_some_and(|name| self.project.class(name, Usage::Tile).is_some());
                let usage = if is_for_tiles { Usage::Tile } else { Usage::Object };
                self.class_settings(name, usage, &place)?.flipped_like(tile)
            }
        };
        let settings = own.or(&class);
        Ok(Settings { physics: settings.physics.or(self.tileset_physics(tile)?), ..settings })
    }

    fn stamp_blocks(&mut self, blocks: &[Block], stamps: &[Stamp]) -> Result<Vec<Shape>, Error> {
        let shapes_of = |block: &Block| &stamps[block.stamp as usize].shapes;
        for shape in blocks.iter().flat_map(shapes_of) {
            self.budget.spend_bytes(shape_bytes(shape))?;
        }
        let mut shapes = Vec::with_capacity(blocks.iter().map(|block| shapes_of(block).len()).sum());
        let cells_to_meters = self.to_meters * Affine::scale(self.cell);
        for block in blocks {
            let cells = [block.width, block.height].map(f64::from);
            let center =
                cells_to_meters.point([f64::from(block.x) + cells[0] / 2.0, f64::from(block.y) + cells[1] / 2.0]);
            let whole = cells_to_meters.vector(cells).map(f64::abs);
            for mut shape in shapes_of(block).iter().cloned() {
                let offset = <[f32; 2]>::from(shape.offset).map(f64::from);
                shape.offset = narrow([0, 1].map(|axis| center[axis] + offset[axis]))?.into();
                if let Geometry::Box { size, .. } = &mut shape.geometry {
                    let own = <[f32; 2]>::from(*size).map(f64::from);
                    *size = narrow([0, 1].map(|axis| if cells[axis] > 1.0 { whole[axis] } else { own[axis] }))?.into();
                }
                shapes.push(shape);
            }
        }
        Ok(shapes)
    }
}

/// From the pixels of a tile's image to those of its cell, about the cell's centre. The image stands on the cell's
/// bottom left corner, unless the tileset has it scaled to the grid.
fn image_in_cell(tile: &PlacedTile, cell: Vector) -> Affine {
    let (settings, image) = (&tile.tileset.settings, tile.size());
    let drawn = if settings.render_size.trim().eq_ignore_ascii_case("grid") { cell } else { image };
    let [width, height] = if tile.gid.swaps_axes() { [drawn[1], drawn[0]] } else { drawn };
    let center = Affine::shift([(width - cell[0]) / 2.0, (cell[1] - height) / 2.0]);
    center * Affine::shift(drawing_offset(tile, drawn)) * image_in_box(tile, drawn)
}

/// From the pixels of a tile's image to those of the box that it is drawn in, about the box's centre.
pub(super) fn image_in_box(tile: &PlacedTile, drawn: Vector) -> Affine {
    let stretch = stretch(tile, drawn);
    Affine::flips(tile.gid, stretch.vector(tile.size())) * stretch
}

/// How far the tileset moves the box that a tile is drawn in. The offset is scaled with the image, but not flipped.
pub(super) fn drawing_offset(tile: &PlacedTile, drawn: Vector) -> Vector {
    let offset = tile.tileset.settings.tile_offset;
    stretch(tile, drawn).vector([offset.x, offset.y])
}

/// Scales a tile's image to the box that it is drawn in.
fn stretch(tile: &PlacedTile, drawn: Vector) -> Affine {
    let image = tile.size();
    let scale = [0, 1].map(|axis| if image[axis] > 0.0 { drawn[axis] / image[axis] } else { 1.0 });
    let keeps_aspect = tile.tileset.settings.fill_mode.trim().eq_ignore_ascii_case("preserve-aspect-fit");
    Affine::scale(if keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale })
}
