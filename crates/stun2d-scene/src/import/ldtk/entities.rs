//! Turns each entity into a body, a region of water or a marker.

use stun2d::{Aabb, BodyType, Shape};

use super::file::Entity;
use super::role::Role;
use super::{Importer, Site, text_properties};
use crate::Error;
use crate::import::tiled::affine::Affine;
use crate::import::tiled::budget::{properties_bytes, shape_bytes};
use crate::import::tiled::figure::{Figure, narrow};
use crate::import::tiled::physics::Physics;
use crate::model::{Body, Marker, Properties, Property, Water};
use crate::text::quoted;

impl Importer {
    /// `of_layer` is what the name of the entity's layer makes of it.
    pub(super) fn add_entity(&mut self, entity: Entity, of_layer: Option<Role>, site: &Site) -> Result<(), Error> {
        let name = self.names.next().unwrap_or_default();
        let place = format!("entity {}", quoted(&name));
        self.add_named_entity(entity, name, of_layer, site).map_err(|error| error.within(&place))
    }

    fn add_named_entity(
        &mut self,
        entity: Entity,
        name: String,
        of_layer: Option<Role>,
        site: &Site,
    ) -> Result<(), Error> {
        let place = format!("level {}, entity {}", quoted(site.level), quoted(&name));
        let name = Some(name);
        let size = [entity.width.abs(), entity.height.abs()];
        let figure = if self.legend.is_ellipse(&entity) { Figure::Ellipse(size) } else { Figure::Rectangle(size) };
        let center = [0, 1].map(|axis| entity.px[axis] + (0.5 - entity.pivot[axis]) * size[axis]);
        let to_world = site.to_world * Affine::shift(center);
        let position = narrow(to_world.shift)?;

        let mut properties =
            text_properties([("class", &entity.identifier.0), ("iid", &entity.iid), ("in_level", site.level)]);
        let of_tags = physics_of_tags(&entity.tags, of_layer)?;
        let is_water =
            entity.tags.iter().chain([&entity.identifier.0]).any(|it| it.trim().eq_ignore_ascii_case("water"));
        if !entity.tags.is_empty() {
            properties.insert("tags".to_owned(), Property::List(entity.tags.into_iter().map(Property::Text).collect()));
        }
        self.budget.spend_bytes(size_of::<Body>() + properties_bytes(&properties))?;
        properties.extend(self.properties(entity.field_instances, site, &place)?);
        let mut for_the_game = properties.clone();
        let physics = Physics::take(&mut for_the_game, |what| self.warnings.add(&place, what))?.or(of_tags);

        if is_water || (of_layer == Some(Role::Water) && physics.body.is_none()) {
            if size.contains(&0.0) {
                self.warnings.add(place, "this water is left out, as it has no area");
                return Ok(());
            }
            let mut definition = water(&figure, to_world)?;
            definition.density = physics.density.unwrap_or(definition.density);
            self.scene.water.push(Water { name, definition, properties });
        } else if physics.body.is_some() || physics.solid.unwrap_or(of_layer == Some(Role::Solid)) {
            let mut body = Body::from(stun2d::Body::new(physics.body.unwrap_or(BodyType::Static)).at(position));
            let meters = narrow(to_world.vector(size).map(f64::abs))?;
            if meters.contains(&0.0) {
                self.warnings.add(place, "it has no area, so it is not solid");
            } else {
                let shape = physics.applied_to(form(&figure, meters));
                self.budget.spend_bytes(shape_bytes(&shape))?;
                body.shapes.extend((physics.solid != Some(false) || shape.sensor).then_some(shape));
            }
            body.name = name;
            body.properties = for_the_game;
            self.scene.bodies.push(body);
        } else {
            self.scene.markers.push(Marker {
                name,
                position,
                angle: 0.0,
                points: figure.points(to_world)?,
                properties,
            });
        }
        Ok(())
    }
}

/// A tag such as `solid` or `sensor` counts as a true field, and a tag such as `dynamic` as the field `body`.
fn physics_of_tags(tags: &[String], of_layer: Option<Role>) -> Result<Physics, Error> {
    let mut fields = Properties::new();
    if of_layer == Some(Role::OneWay) {
        fields.insert("oneway".to_owned(), Property::Bool(true));
    }
    for tag in tags {
        match tag.to_lowercase().replace(['_', '-', ' '], "").as_str() {
            flag @ ("solid" | "collides" | "sensor" | "oneway") => fields.insert(flag.to_owned(), Property::Bool(true)),
            kind @ ("static" | "dynamic" | "kinematic") => {
                fields.insert("body".to_owned(), Property::Text(kind.to_owned()))
            }
            _ => None,
        };
    }
    Physics::take(&mut fields, |_| {})
}

fn form(figure: &Figure, [width, height]: [f32; 2]) -> Shape {
    match figure {
        Figure::Ellipse(_) if width == height => Shape::circle(width / 2.0),
        Figure::Ellipse(_) => Shape::ellipse(width, height),
        _ => Shape::rect(width, height),
    }
}

fn water(figure: &Figure, to_world: Affine) -> Result<stun2d::Water, Error> {
    let points = figure.points(to_world)?;
    if matches!(figure, Figure::Ellipse(_)) {
        return Ok(stun2d::Water::polygon(points));
    }
    let Aabb { min, max } = Aabb::around(points);
    Ok(stun2d::Water::rect(min, max))
}
