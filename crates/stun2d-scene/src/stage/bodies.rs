//! Bodies, and the actions on one body.

use stun2d::{Body, BodyId, BodyMut, BodyType};

use super::Stage;
use super::characters::character;
use super::fault::{Outcome, refusal_of};
use super::names::Name;
use super::script::Deed;
use super::settings::Maybe;
use super::shapes::shape;
use crate::Error;
use crate::model::{self, Point};

pub(super) fn body(given: &model::Body) -> Body {
    bare_body(given).shapes(given.shapes.iter().map(shape))
}

/// Without its shapes.
pub(super) fn bare_body(given: &model::Body) -> Body {
    Body::new(body_type(given.kind))
        .at(given.position)
        .angle(given.angle)
        .velocity(given.velocity)
        .angular_velocity(given.angular_velocity)
        .linear_damping(given.linear_damping)
        .angular_damping(given.angular_damping)
        .gravity_scale(given.gravity_scale)
        .acceleration(given.acceleration)
        .lock_rotation(given.lock_rotation)
        .awake(given.awake)
        .can_sleep(given.can_sleep)
        .maybe(given.sleep_speed, Body::sleep_speed)
        .enabled(given.enabled)
        .maybe(given.mass, Body::mass)
        .maybe(given.center_of_mass, Body::center_of_mass)
        .maybe(given.inertia, Body::inertia)
        .maybe(given.cuttable, Body::cuttable)
        .maybe(given.fragile.as_ref().map(|given| stun2d::Fragile::new(given.speed, given.pieces)), Body::fragile)
        .maybe(given.character.as_ref().map(character), Body::character)
        .maybe(given.hull.clone(), Body::hull)
        .tag(given.tag)
}

fn body_type(kind: model::BodyType) -> BodyType {
    match kind {
        model::BodyType::Static => BodyType::Static,
        model::BodyType::Kinematic => BodyType::Kinematic,
        model::BodyType::Dynamic => BodyType::Dynamic,
    }
}

/// The keys of a `set` action.
pub(super) struct Changes {
    pub kind: Option<model::BodyType>,
    pub position: Option<Point>,
    pub angle: Option<f32>,
    pub velocity: Option<Point>,
    pub angular_velocity: Option<f32>,
    pub enabled: Option<bool>,
    pub awake: Option<bool>,
}

impl Changes {
    /// The type goes first, since a static body takes no velocity; sleep goes last, since the others wake the body.
    pub fn apply(&self, mut body: BodyMut<'_>) -> Outcome {
        if let Some(kind) = self.kind {
            body.set_body_type(body_type(kind));
        }
        if let Some(enabled) = self.enabled {
            body.set_enabled(enabled);
        }
        self.position.map(|position| body.set_position(position)).transpose()?;
        self.angle.map(|angle| body.set_angle(angle)).transpose()?;
        self.velocity.map(|velocity| body.set_velocity(velocity)).transpose()?;
        self.angular_velocity.map(|spin| body.set_angular_velocity(spin)).transpose()?;
        if let Some(awake) = self.awake {
            body.set_awake(awake);
        }
        Ok(())
    }
}

impl Stage {
    /// What bears the name now.
    pub(super) fn body(&self, name: Name) -> Outcome<BodyId> {
        self.bodies.id(name, &self.world)
    }

    /// Prepares an action on the body that its `body` key names.
    pub(super) fn on_body(
        &mut self,
        name: &str,
        act: impl Fn(BodyMut<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", name)?;
        Ok(Box::new(move |stage| act(stage.world.body_mut(stage.body(name)?)?)))
    }

    /// Prepares a force, a torque or an impulse, whose amount is the action's `value`.
    pub(super) fn push(
        &mut self,
        name: &str,
        push: impl Fn(BodyMut<'_>) -> stun2d::Result + Send + Sync + 'static,
    ) -> Result<Deed, Error> {
        self.on_body(name, move |body| Ok(push(body).map_err(|error| refusal_of("value", error))?))
    }
}
