//! What the layers, IntGrid values, tiles and entities of a project mean, from its definitions and the options.

use std::collections::{HashMap, HashSet};

use super::file::{Definitions, Entity, Layer, LayerDefinition};
use super::role::{Role, Words};
use crate::import::tiled::layer_names::check_chosen;
use crate::{Error, ImportOptions};

/// A kind of cell. It has no role if no name tells what it is.
#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    pub role: Option<Role>,
}

/// A value of an IntGrid layer, apart from its layer.
struct Value {
    kind: Kind,
    is_chosen: bool,
}

pub(super) struct Legend {
    /// The names in the options, in lower case.
    chosen: HashSet<String>,
    /// By the id of the layer's definition, and the value.
    values: HashMap<(i64, u32), Value>,
    /// By the id of the tileset, and that of the tile.
    tiles: HashMap<(i64, u32), Role>,
    /// The ids of the entity definitions that the editor draws as ellipses.
    ellipses: HashSet<i64>,
}

impl Legend {
    pub fn new(definitions: &Definitions, options: &ImportOptions) -> Result<Self, Error> {
        check_names(definitions, &options.layers)?;
        let ellipses = definitions.entities.iter().filter(|it| it.render_mode.trim().eq_ignore_ascii_case("Ellipse"));
        let mut legend = Self {
            chosen: options.layers.iter().map(|name| folded(name)).collect(),
            values: HashMap::new(),
            tiles: HashMap::new(),
            ellipses: ellipses.map(|entity| entity.uid).collect(),
        };
        definitions.layers.iter().for_each(|layer| legend.add_values(layer));
        for tileset in &definitions.tilesets {
            for tag in &tileset.enum_tags {
                let Some(role) = Words::of(&tag.enum_value_id.0).physical_role() else { continue };
                legend.tiles.extend(tag.tile_ids.iter().map(|&tile| ((tileset.uid, tile), role)));
            }
        }
        Ok(legend)
    }

    fn add_values(&mut self, layer: &LayerDefinition) {
        let groups: HashMap<_, _> = layer.int_grid_values_groups.iter().map(|it| (it.uid, &it.identifier.0)).collect();
        for (value, place) in layer.int_grid_values.iter().zip(1..) {
            let (name, number) = (&value.identifier.0, value.value.unwrap_or(place));
            let role = Words::of(name).role().or_else(|| Words::of(groups.get(&value.group_uid)?).role());
            let kind = Kind { name: if name.is_empty() { unnamed(number) } else { name.clone() }, role };
            self.values.insert((layer.uid, number), Value { kind, is_chosen: self.is_chosen(name) });
        }
    }

    fn is_chosen(&self, name: &str) -> bool {
        !name.is_empty() && self.chosen.contains(&folded(name))
    }

    /// What a value of an IntGrid layer is. Its own name comes first, but a wall in the background is no wall.
    pub fn value(&self, layer: &Layer, number: u32) -> Kind {
        let words = Words::of(&layer.identifier.0);
        let of_layer = if self.is_chosen(&layer.identifier.0) { Some(Role::Solid) } else { words.role() };
        let Some(Value { kind, is_chosen }) = self.values.get(&(layer.layer_def_uid, number)) else {
            return Kind { name: unnamed(number), role: of_layer };
        };
        let role = match (kind.role, of_layer) {
            _ if *is_chosen => Some(Role::Solid),
            (Some(Role::Solid), Some(Role::Open | Role::OneWay)) | (None, _) => of_layer,
            (own, _) => own,
        };
        Kind { name: kind.name.clone(), role }
    }

    /// What the name of a layer of tiles or of entities makes of its contents.
    pub fn layer(&self, layer: &Layer) -> Option<Role> {
        let name = &layer.identifier.0;
        if self.is_chosen(name) { Some(Role::Solid) } else { Words::of(name).physical_role() }
    }

    /// What the tags of a tile make of it.
    pub fn tile(&self, layer: &Layer, id: Option<u32>) -> Option<Role> {
        self.tiles.get(&(layer.tileset?, id?)).copied()
    }

    pub fn is_ellipse(&self, entity: &Entity) -> bool {
        entity.def_uid.is_some_and(|uid| self.ellipses.contains(&uid))
    }
}

fn unnamed(number: u32) -> String {
    format!("value_{number}")
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

fn check_names(definitions: &Definitions, wanted: &[String]) -> Result<(), Error> {
    let layers = definitions.layers.iter().map(|layer| layer.identifier.0.as_str());
    let values = definitions.layers.iter().flat_map(|layer| &layer.int_grid_values);
    let names = layers.chain(values.map(|value| value.identifier.0.as_str())).filter(|name| !name.is_empty());
    check_chosen(&names.map(str::to_owned).collect::<Vec<_>>(), wanted)
}
