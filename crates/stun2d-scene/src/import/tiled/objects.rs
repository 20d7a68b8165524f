//! Turns each object of a map into a body, a region of water or a marker.

use std::path::Path;
use std::rc::Rc;

use stun2d::{Aabb, BodyType};

use super::affine::{Affine, Vector};
use super::budget::{object_bytes, properties_bytes, shape_bytes};
use super::cells::Gid;
use super::document::Object;
use super::figure::{Figure, narrow};
use super::library::{PlacedTile, Template};
use super::physics::Physics;
use super::project::Usage;
use super::references::name_from_id;
use super::settings::Settings;
use super::tiles::{drawing_offset, image_in_box};
use super::{Importer, Inherited, is_water};
use crate::model::{Body, Marker, Properties, Shape, Water};
use crate::naming::given;
use crate::{Error, Scene};

/// What an object became, by its index in the scene.
pub(super) enum Item {
    Body(usize),
    Water(usize),
    Marker(usize),
}

impl Item {
    pub fn name_in(self, scene: &mut Scene) -> &mut Option<String> {
        match self {
            Self::Body(index) => &mut scene.bodies[index].name,
            Self::Water(index) => &mut scene.water[index].name,
            Self::Marker(index) => &mut scene.markers[index].name,
        }
    }
}

/// An object with all that it inherits, and where it is.
struct Placed<'a> {
    id: u32,
    name: Option<String>,
    properties: Properties,
    physics: Physics,
    figure: Figure<'a>,
    /// From the figure's pixels to the world's metres.
    to_world: Affine,
    /// Counter-clockwise degrees.
    degrees: f64,
    /// Where it is in the file, for warnings.
    place: &'a str,
}

impl Placed<'_> {
    fn name_or_id(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(self.id))
    }

    fn angle(&self) -> f32 {
        libm::remainder(self.degrees, 360.0).to_radians() as f32 + 0.0
    }
}

impl Importer<'_, '_> {
    pub(super) fn add_object(&mut self, mut object: Object, inherited: &Inherited, place: &str) -> Result<(), Error> {
        let (own, template) = self.object_settings(&mut object, self.folder, place)?;
        let tile = match (object.gid, template) {
            (Some(gid), _) => self.tilesets.tile(Gid(gid))?,
            (None, Some(template)) => template.tilesets.tile(Gid(template.object.gid.unwrap_or(0)))?,
            (None, None) => None,
        };
        let own_physics = own.physics;
        let own_class = self.class_settings(object.class(), Usage::Object, place)?;
        // A tile is shared by many places, so it cannot make itself solid where an object or a layer says no.
        let is_switched_off = match own_physics.solid {
            Some(solid) => !solid,
            None => inherited.settings.physics.solid == Some(false) && own_class.physics.solid != Some(true),
        };
        let settings = match &tile {
            Some(tile) => own.or(&self.tile_settings(tile, object.class().map(|_| own_class))?),
            None => own.or(&own_class),
        };
        let without_layer = settings.physics;
        let Settings { physics, properties } = self.inherit(settings, &inherited.settings)?;

        let (figure, origin) = match &tile {
            Some(tile) => tile_figure(&object, tile),
            None => Figure::of(&object),
        };
        let clockwise = object.rotation.unwrap_or(0.0);
        let position = Affine::shift(inherited.offset) * Affine::shift([object.x, object.y]);
        let placed = Placed {
            id: object.id,
            name: object.name.as_deref().and_then(given),
            properties,
            physics,
            figure,
            to_world: self.to_meters * position * Affine::turn(clockwise) * Affine::shift(origin),
            degrees: -clockwise,
            place,
        };
        let class = object.class().or(tile.as_ref().and_then(|tile| tile.details()?.class()));
        if class.map_or(inherited.is_water, is_water) {
            self.warn_of_unused(own_physics.without_density(), place, "the object is water");
            return self.add_water(placed);
        }

        let shapes = if is_switched_off { Vec::new() } else { self.object_shapes(&placed, tile.as_ref())? };
        let is_point_mass = !is_switched_off && physics.solid == Some(true) && physics.body.is_some();
        if shapes.is_empty() && !is_point_mass {
            // To switch an object off is to overrule what it inherits, which needs no warning.
            let unused = if physics.solid.is_none() { without_layer } else { own_physics };
            self.warn_of_unused(unused, place, "the object is not solid");
            self.add_marker(placed)
        } else {
            self.add_body(placed, shapes)
        }
    }

    fn template_of(&mut self, object: &Object, folder: &Path) -> Result<Option<Rc<Template>>, Error> {
        object.template.as_ref().map(|source| self.library.template(folder, source)).transpose()
    }

    /// Lets properties refer to the object.
    pub(super) fn add_object_name(&mut self, object: &Object, folder: &Path) -> Result<(), Error> {
        let template = self.template_of(object, folder)?;
        let name = object.name.as_deref().or(template.as_ref().and_then(|template| template.object.name.as_deref()));
        self.budget.spend_bytes(name.map_or(0, str::len))?;
        self.names.add_object(object.id, name);
        Ok(())
    }

    /// Completes the object from its template, and reads what the two of them set.
    pub(super) fn object_settings(
        &mut self,
        object: &mut Object,
        folder: &Path,
        place: &str,
    ) -> Result<(Settings, Option<Rc<Template>>), Error> {
        let own = self.settings(&object.properties, place)?;
        let Some(template) = self.template_of(object, folder)? else { return Ok((own, None)) };
        self.budget.spend_bytes(object_bytes(&template.object))?;
        object.inherit(&template.object);
        Ok((own.or(&self.settings(&template.object.properties, place)?), Some(template)))
    }

    /// The tile's own collision shapes, or else the whole figure if it is solid.
    fn object_shapes(&mut self, placed: &Placed, tile: Option<&PlacedTile>) -> Result<Vec<Shape>, Error> {
        let drawn = match (tile, &placed.figure) {
            (Some(tile), &Figure::Rectangle(size)) => {
                self.collision_shapes(tile, self.to_meters * image_in_box(tile, size), placed.physics)?
            }
            _ => None,
        };
        let shapes = match drawn {
            Some(shapes) => shapes,
            None if placed.physics.solid == Some(true) => {
                let shapes = placed.figure.shapes(self.to_meters, |what| self.warnings.add(placed.place, what))?;
                shapes.into_iter().map(|shape| placed.physics.applied_to(shape)).collect()
            }
            None => Vec::new(),
        };
        self.budget.spend_bytes(shapes.iter().map(shape_bytes).sum())?;
        Ok(shapes)
    }

    fn add_body(&mut self, placed: Placed, mut shapes: Vec<Shape>) -> Result<(), Error> {
        // The side of a one-way shape is in the body's frame, and must point up in the world.
        let up = narrow(Affine::turn(-placed.degrees).y)?;
        shapes.iter_mut().filter_map(|shape| shape.one_way.as_mut()).for_each(|side| *side = up.into());
        let kind = placed.physics.body.unwrap_or(BodyType::Static);
        let mut body = Body::from(stun2d::Body::new(kind).at(narrow(placed.to_world.shift)?).angle(placed.angle()));
        body.name = Some(placed.name_or_id());
        body.properties = placed.properties;
        body.shapes = shapes;
        self.items.push((placed.id, Item::Body(self.scene.bodies.len())));
        self.scene.bodies.push(body);
        Ok(())
    }

    fn add_water(&mut self, placed: Placed) -> Result<(), Error> {
        // Water needs an area, so a polyline counts as closed.
        let regions = match placed.figure {
            Figure::Polyline(vertices) => Figure::Polygon(vertices).regions(placed.to_world)?,
            _ => placed.figure.regions(placed.to_world)?,
        };
        if regions.is_empty() || regions.iter().any(|region| !region.holes.is_empty()) {
            let warning = "this water is left out, as its outline has no area, has a hole or crosses itself";
            self.warnings.add(placed.place, warning);
            return Ok(());
        }
        self.items.push((placed.id, Item::Water(self.scene.water.len())));
        for region in regions {
            let mut definition = match (&placed.figure, &region.points[..]) {
                (Figure::Rectangle(_), &[corner, _, opposite, _]) if placed.to_world.keeps_axes() => {
                    let Aabb { min, max } = Aabb::around([corner, opposite]);
                    stun2d::Water::rect(min, max)
                }
                _ => stun2d::Water::polygon(region.points),
            };
            definition.density = placed.physics.density.unwrap_or(definition.density);
            let name = placed.name_or_id();
            self.budget.spend_bytes(name.len() + properties_bytes(&placed.properties))?;
            self.scene.water.push(Water { name: Some(name), definition, properties: placed.properties.clone() });
        }
        Ok(())
    }

    fn add_marker(&mut self, placed: Placed) -> Result<(), Error> {
        self.items.push((placed.id, Item::Marker(self.scene.markers.len())));
        self.scene.markers.push(Marker {
            position: narrow(placed.to_world.shift)?,
            angle: placed.angle(),
            points: placed.figure.points(placed.to_world)?,
            name: placed.name,
            properties: placed.properties,
        });
        Ok(())
    }
}

/// The box that a tile object is drawn in, and where its centre is from the object's position, before rotation.
fn tile_figure(object: &Object, tile: &PlacedTile) -> (Figure<'static>, Vector) {
    let (given, image) = ([object.width, object.height], tile.size());
    let size = [0, 1].map(|axis| given[axis].filter(|&side| side != 0.0).unwrap_or(image[axis]));
    let [x, y] = match tile.tileset.settings.object_alignment.trim().to_ascii_lowercase().as_str() {
        "topleft" => [0.5, 0.5],
        "top" => [0.0, 0.5],
        "topright" => [-0.5, 0.5],
        "left" => [0.5, 0.0],
        "center" => [0.0, 0.0],
        "right" => [-0.5, 0.0],
        "bottom" => [0.0, -0.5],
        "bottomright" => [-0.5, -0.5],
        _ => [0.5, -0.5],
    };
    let offset = drawing_offset(tile, size);
    (Figure::Rectangle(size), [x * size[0] + offset[0], y * size[1] + offset[1]])
}
