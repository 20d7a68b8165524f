//! The actions on one body.

use stun2d::{BodyId, BodyMut, BodyType, Floor, Motor};

use super::Stage;
use super::fault::{Outcome, refusal_of};
use super::names::Name;
use super::script::Deed;
use crate::Error;
use crate::model::Point;
use crate::text::quoted;

/// The keys of a `set` action.
pub(super) struct Changes {
    pub kind: Option<BodyType>,
    pub position: Option<Point>,
    pub angle: Option<f32>,
    pub velocity: Option<Point>,
    pub angular_velocity: Option<f32>,
    pub enabled: Option<bool>,
    pub awake: Option<bool>,
    pub floor: Option<Floor>,
}

impl Changes {
    /// The type goes first, since a static body takes no velocity; sleep goes last, since the others wake the body.
    pub fn apply(&self, mut body: BodyMut<'_>) -> Outcome {
        if let Some(kind) = self.kind {
            body.set_body_type(kind);
        }
        if let Some(enabled) = self.enabled {
            body.set_enabled(enabled);
        }
        self.position.map(|position| body.set_position(position)).transpose()?;
        self.angle.map(|angle| body.set_angle(angle)).transpose()?;
        self.velocity.map(|velocity| body.set_velocity(velocity)).transpose()?;
        self.angular_velocity.map(|spin| body.set_angular_velocity(spin)).transpose()?;
        self.floor.clone().map(|floor| body.set_floor(floor)).transpose()?;
        if let Some(awake) = self.awake {
            body.set_awake(awake);
        }
        Ok(())
    }
}

impl Stage {
    /// What bears the name now.
    pub(super) fn body(&self, name: Name) -> Outcome<BodyId> {
        self.bodies.id(name, &self.world).map_err(|absent| {
            let text = self.bodies.text(name);
            let remedy = || {
                format!(
                    "{} is a soft body; name one of its cells, such as {}",
                    quoted(&text),
                    quoted(&format!("{text}.1"))
                )
            };
            self.soft_body_id(&text).map_or(absent, |_| Error::new(remedy()).into())
        })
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

    /// Prepares a force, a torque, an impulse or a scale, whose amount is the action's `value`.
    pub(super) fn push(
        &mut self,
        name: &str,
        push: impl Fn(BodyMut<'_>) -> stun2d::Result + Send + Sync + 'static,
    ) -> Result<Deed, Error> {
        self.on_body(name, move |body| Ok(push(body).map_err(|error| refusal_of("value", error))?))
    }

    /// Prepares a `set_belt` action.
    pub(super) fn prepare_belt_speed(&mut self, body: &str, speed: f32) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let shapes = stage.world.body(stage.body(name)?)?.shapes();
            let moving: Vec<_> = shapes.filter(|shape| shape.belts().len() > 0).map(|shape| shape.id()).collect();
            moving.into_iter().try_for_each(|id| Ok(stage.world.shape_mut(id)?.set_belt_speed(speed)?))
        }))
    }

    /// Prepares a `set_tyre` action.
    pub(super) fn prepare_tyre(
        &mut self,
        body: &str,
        tyre: u32,
        angle: Option<f32>,
        motor: Option<Motor>,
    ) -> Result<Deed, Error> {
        self.on_body(body, move |mut body| {
            let tyres = body.get().floor().map_or(&[][..], |floor| &floor.tyres);
            let Some(&old) = tyres.get(tyre as usize) else {
                let cause = format!("is {tyre}, and the body has {} tyres; they are counted from 0", tyres.len());
                return Err(Error::new(cause).under("tyre").into());
            };
            Ok(body.set_tyre(tyre as usize, angle.unwrap_or(old.angle), motor.or(old.motor))?)
        })
    }

    /// Prepares a `set_shape` action.
    pub(super) fn prepare_shape_changes(
        &mut self,
        body: &str,
        place: Option<u32>,
        enabled: Option<bool>,
        material_id: Option<u16>,
    ) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let body = stage.world.body(stage.body(name)?)?;
            let all = || body.shapes().map(|shape| shape.id());
            let missing = |place| {
                let cause = format!("it is {place}, and the body has {} shapes; count them from 0", all().count());
                Error::new(cause).under("shape")
            };
            let shapes = match place {
                Some(place) => vec![all().nth(place as usize).ok_or_else(|| missing(place))?],
                None => all().collect(),
            };
            for id in shapes {
                let mut shape = stage.world.shape_mut(id)?;
                enabled.into_iter().for_each(|enabled| shape.set_enabled(enabled));
                material_id.into_iter().for_each(|material_id| shape.set_material_id(material_id));
            }
            Ok(())
        }))
    }

    /// Prepares an `ignore_pair` action.
    pub(super) fn prepare_ignoring(&mut self, a: &str, b: &str, ignore: bool) -> Result<Deed, Error> {
        let (a, b) = (self.bodies.resolve("a", a)?, self.bodies.resolve("b", b)?);
        Ok(Box::new(move |stage| Ok(stage.world.ignore_pair(stage.body(a)?, stage.body(b)?, ignore)?)))
    }

    /// Applies a scene's `ignored_pairs`.
    pub(super) fn add_ignored_pairs(&mut self, pairs: &[[String; 2]]) -> Result<(), Error> {
        pairs.iter().enumerate().try_for_each(|(index, [a, b])| {
            let outcome = self.prepare_ignoring(a, b, true).and_then(|ignore| ignore(self).map_err(Error::from));
            outcome.map_err(|error| error.in_item("ignored_pairs", index))
        })
    }

    /// Prepares a `walk` action.
    pub(super) fn prepare_walk(
        &mut self,
        body: &str,
        speed: Option<f32>,
        jump: Option<f32>,
        from_ground: bool,
    ) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let mut character = stage.world.character_mut(stage.body(name)?)?;
            speed.map(|speed| character.walk(speed)).transpose()?;
            let jump = jump.filter(|_| !from_ground || character.get().is_grounded());
            jump.map(|jump| character.jump(jump)).transpose()?;
            Ok(())
        }))
    }
}
