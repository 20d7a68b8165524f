//! The shapes that were drawn on a tile in Tiled's collision editor.

use stun2d::BodyType;

use super::Importer;
use super::affine::Affine;
use super::budget::{object_bytes, properties_bytes};
use super::document::Layer;
use super::figure::Figure;
use super::library::PlacedTile;
use super::physics::Physics;
use super::project::Usage;
use super::settings::Settings;
use crate::Error;
use crate::model::Shape;
use crate::naming::given;

impl Importer<'_, '_> {
    /// `None` if no shape is drawn on the tile, and empty if all are switched off. `to_meters` takes the pixels of the
    /// tile's image, and `outer` is what the shapes inherit.
    pub(super) fn collision_shapes(
        &mut self,
        tile: &PlacedTile,
        to_meters: Affine,
        outer: Physics,
    ) -> Result<Option<Vec<Shape>>, Error> {
        let group = tile.details().map(|details| &details.collision).filter(|group| !group.objects.is_empty());
        let Some(group) = group else { return Ok(None) };
        // The objects on a tile have ids of their own, so their references are to each other and not to the map.
        let map_names = std::mem::take(&mut self.names);
        let map_prefix = std::mem::take(&mut self.prefix);
        let shapes = self.group_shapes(group, tile, to_meters, outer);
        self.names = map_names;
        self.prefix = map_prefix;
        shapes
    }

    fn group_shapes(
        &mut self,
        group: &Layer,
        tile: &PlacedTile,
        to_meters: Affine,
        outer: Physics,
    ) -> Result<Option<Vec<Shape>>, Error> {
        let folder = &tile.tileset.folder;
        group.objects.iter().try_for_each(|object| self.add_object_name(object, folder))?;
        let of_group = self.settings_with_class(&group.properties, group.class(), Usage::Layer, &tile.place())?;
        let mut shapes = Vec::new();
        let mut is_any_switched_off = false;
        for object in &group.objects {
            let place = format!("{}, object {}", tile.place(), object.id);
            self.budget.spend_bytes(object_bytes(object))?;
            let mut object = object.clone();
            let (own, _) = self.object_settings(&mut object, folder, &place)?;
            let own = own.or(&self.class_settings(object.class(), Usage::Object, &place)?);
            let Settings { physics: own, properties } = self.inherit(own, &of_group)?.flipped_like(tile);
            if own.body != outer.body.or(Some(BodyType::Static)) {
                self.warn_of_unused(own.body_only(), &place, "it is set on a collision shape; set it on the tile");
            }
            let physics = own.or(outer);
            if physics.solid == Some(false) {
                is_any_switched_off = true;
                continue;
            }
            let (figure, origin) = Figure::of(&object);
            let placed = Affine::shift([object.x, object.y]) * Affine::turn(object.rotation.unwrap_or(0.0));
            let warn = |what: &str| self.warnings.add(&place, what);
            for shape in figure.shapes(to_meters * placed * Affine::shift(origin), warn)? {
                let name = object.name.as_deref().and_then(given);
                self.budget.spend_bytes(name.as_ref().map_or(0, String::len) + properties_bytes(&properties))?;
                shapes.push((object.id, Shape { name, properties: properties.clone(), ..physics.applied_to(shape) }));
            }
        }
        let named = |(id, shape): (u32, Shape)| Shape { name: self.names.take_target(id).or(shape.name), ..shape };
        Ok((is_any_switched_off || !shapes.is_empty()).then(|| shapes.into_iter().map(named).collect()))
    }
}
