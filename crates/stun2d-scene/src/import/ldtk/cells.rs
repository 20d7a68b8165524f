//! Turns the cells of a layer into one static body, regions of water and markers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use stun2d::{Aabb, Vec2};

use super::file::Layer;
use super::legend::Kind;
use super::role::Role;
use super::{Importer, Site, text_properties};
use crate::Error;
use crate::import::tiled::affine::Affine;
use crate::import::tiled::budget::{properties_bytes, shape_bytes};
use crate::import::tiled::figure::{Figure, narrow};
use crate::import::tiled::merge::{Block, merge};
use crate::model::{Body, Marker, Shape, Water};
use crate::text::quoted;

/// The roles that a tile can have in a scene, with the names of their kinds. A tile's stamp is a place in this list.
const TILE_ROLES: [(Role, &str); 3] = [(Role::Solid, "solid"), (Role::OneWay, "one_way"), (Role::Water, "water")];

/// Runs of cells, and the kind of each stamp in them.
#[derive(Default)]
struct Cells {
    blocks: Vec<Block>,
    kinds: BTreeMap<u32, Kind>,
}

impl Importer {
    pub(super) fn add_cells(&mut self, layer: &Layer, site: &Site) -> Result<(), Error> {
        // The tiles of an IntGrid layer are only the picture of its values.
        let cells = if layer.int_grid_csv.is_empty() { self.tile_runs(layer) } else { self.value_runs(layer)? };
        let Cells { mut blocks, kinds } = cells;
        // One-way platforms do not merge upward, since each must hold what lands on it.
        merge(&mut blocks, |stamp| [true, kinds[&stamp].role != Some(Role::OneWay)]);

        let name = format!("{}/{}", site.level, layer.identifier.0);
        let mut shapes = Vec::new();
        for block in blocks {
            let size = [block.width, block.height].map(|cells| f64::from(cells) * site.cell);
            let center =
                [f64::from(block.x) * site.cell + size[0] / 2.0, f64::from(block.y) * site.cell + size[1] / 2.0];
            let kind = &kinds[&block.stamp];
            if matches!(kind.role, Some(Role::Solid | Role::OneWay)) {
                let [width, height] = narrow(site.to_world.vector(size).map(f64::abs))?;
                let mut shape =
                    Shape::from(stun2d::Shape::rect(width, height).offset(narrow(site.to_world.vector(center))?));
                shape.name = Some(kind.name.clone());
                shape.one_way = (kind.role == Some(Role::OneWay)).then_some(Vec2::Y);
                self.budget.spend_bytes(shape_bytes(&shape))?;
                shapes.push(shape);
            } else {
                self.add_region(&name, kind, Figure::Rectangle(size), site.to_world * Affine::shift(center), site)?;
            }
        }
        if !shapes.is_empty() {
            let mut body = Body::from(stun2d::Body::fixed().at(narrow(site.to_world.shift)?));
            body.name = Some(name);
            body.properties = text_properties([("in_level", site.level)]);
            body.shapes = shapes;
            self.budget.spend_bytes(size_of::<Body>() + properties_bytes(&body.properties))?;
            self.scene.bodies.push(body);
        }
        Ok(())
    }

    /// Adds a block of cells that is not solid. `layer` is the name that the layer has in the scene.
    fn add_region(
        &mut self,
        layer: &str,
        kind: &Kind,
        figure: Figure,
        to_world: Affine,
        site: &Site,
    ) -> Result<(), Error> {
        let points = figure.points(to_world)?;
        let properties = text_properties([("class", &kind.name), ("in_level", site.level)]);
        self.budget.spend_bytes(size_of::<Water>() + layer.len() + properties_bytes(&properties))?;
        let name = Some(layer.to_owned());
        if kind.role == Some(Role::Water) {
            let Aabb { min, max } = Aabb::around(points);
            self.scene.water.push(Water { name, definition: stun2d::Water::rect(min, max), properties });
        } else {
            self.scene.markers.push(Marker { name, position: narrow(to_world.shift)?, angle: 0.0, points, properties });
        }
        Ok(())
    }

    /// The stamp of a cell is its value. The budget of cells keeps their coordinates within `i32`.
    fn value_runs(&mut self, layer: &Layer) -> Result<Cells, Error> {
        let mut cells = Cells::default();
        for (row, y) in layer.int_grid_csv.chunks(layer.columns.max(1) as usize).zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let block = Block { stamp: run[0], x, y, width: run.len() as u32, height: 1 };
                x += run.len() as i32;
                if block.stamp != 0 {
                    // The list may have as much room again to spare, and sorting it needs more.
                    self.budget.spend_bytes(3 * size_of::<Block>())?;
                    cells.blocks.push(block);
                    if let Entry::Vacant(kind) = cells.kinds.entry(block.stamp) {
                        kind.insert(self.value_kind(layer, block.stamp)?);
                    }
                }
            }
        }
        Ok(cells)
    }

    fn value_kind(&mut self, layer: &Layer, value: u32) -> Result<Kind, Error> {
        let kind = self.legend.value(layer, value);
        // Each kind makes at least one shape or region, so this refuses nothing that would fit.
        self.budget.spend_bytes(size_of::<Shape>())?;
        if kind.role.is_none() {
            let place = format!("layer {}, value {}", quoted(&layer.identifier.0), quoted(&kind.name));
            self.warnings.add(place, "no name says that it is solid, so its cells are markers; see `--layers`");
        }
        Ok(kind)
    }

    /// A tile counts for the cell that holds its centre. Of the tiles in one cell, the most solid counts.
    fn tile_runs(&self, layer: &Layer) -> Cells {
        let mut cells = Cells::default();
        let of_layer = self.legend.layer(layer);
        if of_layer == Some(Role::Open) {
            return cells;
        }
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let role = self.legend.tile(layer, tile.id).or(of_layer);
            let Some((&(_, name), stamp)) = TILE_ROLES.iter().zip(0..).find(|(it, _)| Some(it.0) == role) else {
                continue;
            };
            let [x, y] = tile.px.map(|corner| (corner / layer.cell + 0.5).floor() as i32);
            cells.blocks.push(Block { stamp, x, y, width: 1, height: 1 });
            cells.kinds.entry(stamp).or_insert_with(|| Kind { name: name.to_owned(), role });
        }
        cells.blocks.sort_by_key(|block| (block.y, block.x, block.stamp));
        cells.blocks.dedup_by_key(|block| (block.y, block.x));
        cells
    }
}
