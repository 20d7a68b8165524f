//! Turns each object of a map into a body, a region of water or a marker.

use std::path::Path;
use std::rc::Rc;

use stun2d::{Aabb, BodyType};

use super::affine::{Affine, Vector};
use super::budget::{object_bytes, properties_bytes, shape_bytes};
use super::cells::Gid;
use super::document::{Object, inherit_properties};
use super::figure::{Figure, narrow};
use super::library::{PlacedTile, Template};
use super::physics::Physics;
use super::tiles::image_in_box;
use super::{Importer, Inherited, with_class};
use crate::Error;
use crate::import::outline;
use crate::model::{Body, Marker, Properties, Shape, Water};
use crate::naming::given;

/// An object with all that it inherits, and where it is.
struct Placed<'a> {
    id: u32,
    name: Option<String>,
    properties: Properties,
    physics: Physics,
    figure: Figure<'a>,
    /// From the figure's pixels to the world's metres.
    to_world: Affine,
    /// Counter-clockwise radians.
    angle: f32,
    /// Where it is in the file, for warnings.
    place: &'a str,
}

impl Placed<'_> {
    fn name_or_id(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("object_{}", self.id))
    }
}

impl Importer<'_> {
    pub(super) fn add_object(&mut self, mut object: Object, inherited: &Inherited, place: &str) -> Result<(), Error> {
        let tile = self.complete(&mut object)?;
        let mut properties = std::mem::take(&mut object.properties);
        let physics = Physics::take(&mut properties, |what| self.warnings.add(place, what))?.or(inherited.physics);
        self.budget.spend_bytes(properties_bytes(&inherited.properties))?;
        inherit_properties(&mut properties, &inherited.properties);
        let (figure, origin) = match &tile {
            Some(tile) => tile_figure(&object, tile),
            None => Figure::of(&object),
        };
        let degrees = object.rotation.unwrap_or(0.0);
        let position = Affine::shift(inherited.offset) * Affine::shift([object.x, object.y]);
        let placed = Placed {
            id: object.id,
            name: object.name.as_deref().and_then(given),
            properties: with_class(properties, object.class()),
            physics,
            figure,
            to_world: self.to_meters * position * Affine::turn(degrees) * Affine::shift(origin),
            angle: libm::remainder(-degrees, 360.0).to_radians() as f32 + 0.0,
            place,
        };
        if object.class().is_some_and(|class| class.eq_ignore_ascii_case("water")) {
            return self.add_water(placed);
        }

        let is_solid = inherited.solid_objects || physics.body.is_some() || physics.solid == Some(true);
        let shapes = self.object_shapes(&placed, tile.as_ref(), is_solid)?;
        if shapes.is_empty() && physics.body.is_none() {
            self.add_marker(placed)
        } else {
            self.add_body(placed, shapes)
        }
    }

    pub(super) fn apply_template(&mut self, object: &mut Object, folder: &Path) -> Result<Option<Rc<Template>>, Error> {
        let Some(source) = &object.template else { return Ok(None) };
        let template = self.library.template(folder, source)?;
        self.budget.spend_bytes(object_bytes(&template.object))?;
        object.inherit(&template.object);
        Ok(Some(template))
    }

    /// Gives the object what it inherits from its template and its tile, and finds that tile.
    fn complete(&mut self, object: &mut Object) -> Result<Option<PlacedTile>, Error> {
        let tile = match (object.gid, self.apply_template(object, self.folder)?) {
            (Some(gid), _) => self.tilesets.tile(Gid(gid))?,
            (None, Some(template)) => template.tilesets.tile(Gid(template.object.gid.unwrap_or(0)))?,
            (None, None) => None,
        };
        if let Some(details) = tile.as_ref().and_then(PlacedTile::details) {
            self.budget.spend_bytes(properties_bytes(&details.properties) + details.class().map_or(0, str::len))?;
            object.class = object.class().or(details.class()).map(str::to_owned);
            inherit_properties(&mut object.properties, &details.properties);
        }
        Ok(tile)
    }

    /// The tile's own collision shapes, or else the whole figure if it is solid.
    fn object_shapes(
        &mut self,
        placed: &Placed,
        tile: Option<&PlacedTile>,
        is_solid: bool,
    ) -> Result<Vec<Shape>, Error> {
        let mut shapes = match (tile, &placed.figure) {
            (Some(tile), &Figure::Rectangle(size)) => {
                self.collision_shapes(tile, self.to_meters * image_in_box(tile, size), placed.physics)?
            }
            _ => Vec::new(),
        };
        if shapes.is_empty() && is_solid {
            let shape = placed.figure.shape(self.to_meters, |what| self.warnings.add(placed.place, what))?;
            shapes = shape.map_or_else(Vec::new, |shape| vec![placed.physics.applied_to(shape)]);
        }
        self.budget.spend_bytes(shapes.iter().map(shape_bytes).sum())?;
        Ok(shapes)
    }

    fn add_body(&mut self, placed: Placed, shapes: Vec<Shape>) -> Result<(), Error> {
        let kind = placed.physics.body.unwrap_or(BodyType::Static);
        let mut body = Body::from(stun2d::Body::new(kind).at(narrow(placed.to_world.shift)?).angle(placed.angle));
        body.name = Some(placed.name_or_id());
        body.properties = placed.properties;
        body.shapes = shapes;
        self.scene.bodies.push(body);
        Ok(())
    }

    fn add_water(&mut self, placed: Placed) -> Result<(), Error> {
        let points = placed.figure.points(placed.to_world)?;
        if !outline::is_simple(&points) {
            self.warnings.add(placed.place, "this water is left out, as its outline has no area or crosses itself");
            return Ok(());
        }
        let mut definition = match (&placed.figure, &points[..]) {
            (Figure::Rectangle(_), &[corner, _, opposite, _]) if placed.to_world.keeps_axes() => {
                let Aabb { min, max } = Aabb::around([corner, opposite]);
                stun2d::Water::rect(min, max)
            }
            _ => stun2d::Water::polygon(points),
        };
        definition.density = placed.physics.density.unwrap_or(definition.density);
        self.scene.water.push(Water { name: Some(placed.name_or_id()), definition, properties: placed.properties });
        Ok(())
    }

    /// Keeps an object that is not solid, unless it is mere decoration, with no name, class or property.
    fn add_marker(&mut self, placed: Placed) -> Result<(), Error> {
        if placed.name.is_some() || !placed.properties.is_empty() {
            self.scene.markers.push(Marker {
                name: placed.name,
                position: narrow(placed.to_world.shift)?,
                angle: placed.angle,
                points: placed.figure.points(placed.to_world)?,
                properties: placed.properties,
            });
        }
        Ok(())
    }
}

/// The box that a tile object is drawn in, and where its centre is from the object's position, before rotation.
fn tile_figure(object: &Object, tile: &PlacedTile) -> (Figure<'static>, Vector) {
    let (given, image) = ([object.width, object.height], tile.size());
    let size = [0, 1].map(|axis| given[axis].filter(|&side| side != 0.0).unwrap_or(image[axis]));
    let [x, y] = match tile.tileset.settings.object_alignment.to_ascii_lowercase().as_str() {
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
    (Figure::Rectangle(size), [x * size[0], y * size[1]])
}
