//! Writes bodies, and what is about to happen to them.

use stun2d::{BodyRef, BodyType, CharacterRef, Vec2};

use super::{Export, finite, points, unless};
use crate::model::{self, Command};
use crate::text::quoted;

/// The format's default `sleep_speed`, in m/s.
const SLEEP_SPEED: f32 = 0.05;

impl Export<'_> {
    pub(super) fn body(&mut self, body: BodyRef<'_>) -> model::Body {
        let name = self.body_names[&body.id()].clone();
        let kind = match body.body_type() {
            BodyType::Static => model::BodyType::Static,
            BodyType::Kinematic => model::BodyType::Kinematic,
            _ => model::BodyType::Dynamic,
        };
        let mut written = model::Body {
            kind,
            position: body.position().into(),
            angle: body.angle(),
            velocity: body.velocity().into(),
            angular_velocity: body.angular_velocity(),
            linear_damping: body.linear_damping(),
            angular_damping: body.angular_damping(),
            gravity_scale: body.gravity_scale(),
            acceleration: body.acceleration().into(),
            lock_rotation: body.is_rotation_locked(),
            bullet: Default::default(),
            awake: !is_asleep(body),
            can_sleep: body.can_sleep(),
            sleep_speed: unless(body.sleep_speed(), SLEEP_SPEED * self.world.units_per_meter()),
            enabled: body.is_enabled(),
            tag: body.tag(),
            mass: body.mass_override(),
            center_of_mass: body.center_of_mass_override().map(Into::into),
            inertia: body.inertia_override(),
            cuttable: unless(body.is_cuttable(), kind == model::BodyType::Dynamic),
            fragile: body.fragile().map(|fragile| model::Fragile { speed: fragile.speed, pieces: fragile.pieces }),
            hull: body.hull().map(points),
            character: None,
            properties: model::Properties::new(),
            shapes: body.shapes().filter_map(|shape| self.shape(&name, shape)).collect(),
            name: Some(name.clone()),
        };
        if let Ok(character) = self.world.character(body.id()) {
            self.character(&name, body, character, &mut written);
        }
        self.pending(&name, body);
        written
    }

    fn character(&mut self, name: &str, body: BodyRef<'_>, character: CharacterRef<'_>, written: &mut model::Body) {
        if body.body_type() != BodyType::Kinematic {
            let place = format!("body {}", quoted(name));
            return self.warnings.add(place, "`character` is left out, as the body is no longer kinematic");
        }
        let (settings, speed) = (character.settings(), character.walk_speed());
        written.character = Some(model::Character {
            max_slope: unless(settings.max_slope, stun2d::Character::new().max_slope),
            step_height: settings.step_height,
            push_force: settings.push_force.map(finite),
        });
        if speed != 0.0 {
            self.commands.push(Command::Walk { body: name.to_owned(), speed: Some(speed), jump: None });
            // A character's walking is added to the velocity that it is given.
            let in_flight = body.velocity() - self.forward(body) * speed;
            written.velocity = character.ground().map_or(in_flight, |ground| ground.velocity).into();
        }
    }

    /// The way that a character walks at a positive speed.
    fn forward(&self, body: BodyRef<'_>) -> Vec2 {
        let down = (self.world.gravity() * body.gravity_scale() + body.acceleration()).normalize_or_zero();
        if down == Vec2::ZERO { body.world_vector(Vec2::X) } else { down.perp() }
    }

    fn pending(&mut self, name: &str, body: BodyRef<'_>) {
        if body.force() != Vec2::ZERO {
            self.commands.push(Command::Force { body: name.to_owned(), value: body.force().into(), point: None });
        }
        if body.torque() != 0.0 {
            self.commands.push(Command::Torque { body: name.to_owned(), value: body.torque() });
        }
        // Making its joints will wake it.
        if is_asleep(body) && body.joints().next().is_some() {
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
            });
        }
    }
}

fn is_asleep(body: BodyRef<'_>) -> bool {
    !body.is_awake() && body.is_enabled() && body.body_type() != BodyType::Static
}
