//! Writes bodies, and what is about to happen to them.

use stun2d::{Aabb, BodyRef, BodyType, CharacterRef, Geometry, Shape, Vec2};

use super::Export;
use crate::model::{self, Command};
use crate::text::quoted;

impl Export<'_> {
    pub(super) fn body(&mut self, body: BodyRef<'_>) -> model::Body {
        let name = self.body_names[&body.id()].clone();
        let mut written = model::Body::from(body.definition());
        written.name = Some(name.clone());
        written.shapes.iter_mut().for_each(|shape| use_plainest_keys(shape));
        if self.loose_cells.contains(&body.id()) {
            // The scene's soft bodies will be given the same groups. `lower_scopes` finds these an unused scope.
            written.shapes.iter_mut().for_each(|shape| shape.filter.scope = u32::MAX);
        }
        if written.shapes.iter().any(|shape| shape.hooks) {
            let place = format!("a shape of body {}", quoted(&name));
            self.warnings.add(place, "its contacts go through a hook, which is the game's own code");
        }
        if let Ok(character) = self.world.character(body.id()) {
            self.character(&name, body, character, &mut written);
        }
        self.pending(&name, body, &written);
        written
    }

    fn character(&mut self, name: &str, body: BodyRef<'_>, character: CharacterRef<'_>, written: &mut model::Body) {
        if body.body_type() != BodyType::Kinematic {
            let place = format!("body {}", quoted(name));
            return self.warnings.add(place, "`character` is left out, as the body is no longer kinematic");
        }
        let speed = character.walk_speed();
        if speed != 0.0 {
            self.commands.push(Command::Walk {
                body: name.to_owned(),
                speed: Some(speed),
                jump: None,
                from_ground: false,
            });
        }
        // The walking of a kinematic character is added to the velocity that it is given.
        if speed != 0.0 && !written.character.is_some_and(|character| character.physical) {
            let in_flight = body.velocity() - self.forward(body) * speed;
            written.velocity = character.ground().map_or(in_flight, |ground| ground.velocity);
        }
    }

    /// The way that a character walks at a positive speed.
    fn forward(&self, body: BodyRef<'_>) -> Vec2 {
        let down = (self.world.gravity() * body.gravity_scale() + body.acceleration()).normalize_or_zero();
        if down == Vec2::ZERO { body.world_vector(Vec2::X) } else { down.perp() }
    }

    pub(super) fn pending_push(&mut self, name: &str, body: BodyRef<'_>) {
        if body.force() != Vec2::ZERO {
            self.commands.push(Command::Force { body: name.to_owned(), value: body.force().into(), point: None });
        }
        if body.torque() != 0.0 {
            self.commands.push(Command::Torque { body: name.to_owned(), value: body.torque() });
        }
    }

    pub(super) fn pending(&mut self, name: &str, body: BodyRef<'_>, written: &model::Body) {
        self.pending_push(name, body);
        // Making its joints or its ignored pairs will wake it.
        if !written.awake && (body.joints().next().is_some() || body.ignored_bodies().next().is_some()) {
            let (kind, position, angle, velocity, angular_velocity, enabled) = Default::default();
            let (body, awake) = (name.to_owned(), Some(false));
            self.commands.push(Command::Set {
                body,
                kind,
                position,
                angle,
                velocity,
                angular_velocity,
                enabled,
                awake,
                floor: None,
            });
        }
    }
}

/// Writes a box as a `box`, and the centre of a box or a circle as its `offset`. The shape has no offset or angle yet.
fn use_plainest_keys(shape: &mut Shape) {
    match &mut shape.geometry {
        Geometry::Circle { center, .. } => shape.offset = std::mem::take(center),
        Geometry::Polygon { points, holes, radius } if holes.is_empty() => {
            let around = Aabb::around(points.iter().copied());
            if is_box(points, around) {
                shape.geometry = Geometry::Box { size: around.size(), radius: *radius };
                shape.offset = around.center();
            }
        }
        _ => {}
    }
}

/// Whether the box's size and centre give back exactly these corners.
fn is_box(corners: &[Vec2], around: Aabb) -> bool {
    let (center, half) = (around.center(), around.size() * 0.5);
    let ends = [half, -half, Vec2::new(half.x, -half.y), Vec2::new(-half.x, half.y)];
    corners.len() == ends.len() && ends.iter().all(|&end| corners.contains(&(center + end)))
}
