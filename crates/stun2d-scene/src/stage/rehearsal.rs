//! Tries each action once before the run, so that a bad value is found before step 1.
//!
//! Nobody knows what the world will hold at step 9,000 without taking 9,000 steps. So each action runs alone, in an
//! empty world, on a stand-in for each thing that it names. The cost then depends only on the action, and an action is
//! refused only for a fault that no state of the world can cure.

use stun2d::{
    Belt, Body, BodyType, Character, Floor, Joint, JointId, JointKind, Liquid, Shape, SoftBody, Tyre, Vec2, Water,
    World,
};

use super::Stage;
use super::abilities::Abilities;
use super::fault::{Fault, Outcome, refusal};
use super::library::Library;
use super::prefab::LARGEST_COORDINATE;
use crate::model::{self, Command};
use crate::{Error, Scene};

/// The most tyres that the engine allows on a body.
const MOST_TYRES: usize = 64;

/// Tries the commands of a scene on its stage, which has not taken a step.
pub(super) fn rehearse(stage: &Stage, scene: &Scene, library: &Library) -> Result<(), Error> {
    let empty = World::with_settings(stage.world.settings()).map_err(refusal)?;
    let mut abilities = Abilities::needed_by(scene);
    abilities.note(stage);
    // What the script creates comes first, since the other commands are tried against it.
    let creates = |command: &Command| matches!(command, Command::Add { .. } | Command::Spawn { .. });
    let (creations, others): (Vec<_>, Vec<_>) = scene.commands().partition(|(_, command)| creates(command));
    for (place, command) in creations.into_iter().chain(others) {
        let mut trial = Stage::empty(empty.clone(), stage.dt);
        if let Err(Fault::Refused(error)) = trial.try_alone(command, &abilities, library) {
            return Err(place.locate(error));
        }
        if creates(command) {
            abilities.note(&trial);
        }
    }
    Ok(())
}

impl Stage {
    fn try_alone(&mut self, command: &Command, abilities: &Abilities, library: &Library) -> Outcome {
        match command {
            // A static body takes any push that is in range, whatever the mass and the speed of the real body are.
            Command::Force { body, .. }
            | Command::Impulse { body, .. }
            | Command::Torque { body, .. }
            | Command::AngularImpulse { body, .. }
            | Command::Set { body, .. }
            | Command::Scale { body, .. }
            | Command::Shatter { body, .. }
            | Command::Fill { body, .. } => self.stand_in_body(body, plain(BodyType::Static))?,
            Command::IgnorePair { a, b, .. } => {
                self.stand_in_body(a, Body::dynamic())?;
                self.stand_in_body(b, Body::dynamic())?;
            }
            Command::SetBelt { body, .. } => {
                self.stand_in_body(body, plain(BodyType::Static).shape(self.unit_circle().belt(Belt::new(1.0))))?;
            }
            &Command::Walk { ref body, speed, jump, .. } => {
                let mut walker = plain(BodyType::Kinematic).shape(self.unit_circle());
                walker.character = abilities.may_walk(body).then(Character::default);
                self.stand_in_body(body, walker)?;
                // The stand-in has no ground to jump from.
                return self.prepare_walk(body, speed, jump, false)?(self);
            }
            Command::SetTyre { body, tyre, .. } => {
                let count = abilities.most_tyres(body).unwrap_or(MOST_TYRES).min((*tyre as usize).saturating_add(1));
                let mut floor = Floor::default();
                floor.tyres = vec![Tyre::new(Vec2::ZERO, 1.0); count.min(MOST_TYRES)];
                self.stand_in_body(body, Body::dynamic().floor(floor))?;
            }
            Command::SetShape { body, shape, .. } => {
                let too_few = |&count: &usize| shape.is_some_and(|place| place as usize >= count);
                let Some(count) = abilities.most_shapes(body).filter(too_few) else { return Ok(()) };
                let mut stand_in = plain(BodyType::Static);
                stand_in.shapes = vec![self.unit_circle(); count];
                self.stand_in_body(body, stand_in)?;
            }
            Command::SetJoint { joint, limit, motor, spring, target, length, wrap, .. } => {
                let keys = [
                    limit.map(|_| "limit"),
                    motor.map(|_| "motor"),
                    spring.map(|_| "spring"),
                    target.map(|_| "target"),
                    length.map(|_| "length"),
                    wrap.filter(|&wrap| wrap).map(|_| "wrap"),
                ];
                let id = self.plain_joint(abilities.best_kind(joint, keys.into_iter().flatten()))?;
                let name = self.joints.define(Some(joint));
                self.joints.give(name, id, &self.world);
            }
            Command::SetWater { water, .. } => {
                // Any one corner that the action moves still leaves a region.
                let id = self.world.add_water(Water::rect([-LARGEST_COORDINATE; 2], [LARGEST_COORDINATE; 2]))?;
                let name = self.waters.define(Some(water));
                self.waters.give(name, id, &self.world);
            }
            Command::Pour { liquid, .. } | Command::Drain { liquid, .. } | Command::SetLiquid { liquid, .. } => {
                let mut stand_in = Liquid::new();
                stand_in.spacing = abilities.spacing;
                let id = self.world.add_liquid(stand_in)?;
                let name = self.liquids.define(Some(liquid));
                self.liquids.give(name, id, &self.world);
            }
            Command::SetPressure { soft_body, .. } => {
                let mut stand_in = SoftBody::jelly(self.unit_circle().geometry).cell_size(self.world.units_per_meter());
                stand_in.pressure = abilities.may_be_skin(soft_body).then_some(0.0);
                let id = self.world.add_soft_body(stand_in)?;
                let name = self.soft_bodies.define(Some(soft_body));
                self.soft_bodies.give(name, id, &self.world);
            }
            Command::Add { bodies, soft_bodies, joints } => {
                soft_bodies.iter().for_each(|soft| _ = self.define_soft_body(soft.name.as_deref()));
                self.stand_in_for_ends(bodies, joints)?;
            }
            // These have nothing but names, which were looked up when the script was prepared.
            Command::Remove { .. } | Command::DropThrough { .. } => return Ok(()),
            Command::Spawn { .. }
            | Command::Ray { .. }
            | Command::Slice { .. }
            | Command::Carve { .. }
            | Command::Explode { .. }
            | Command::ShiftOrigin { .. } => {}
        }
        self.prepare(command, library)?(self)
    }

    /// Adds what the joints of an `add` action join, unless the action adds that itself.
    fn stand_in_for_ends(&mut self, bodies: &[model::Body], joints: &[model::Joint]) -> Outcome {
        bodies.iter().filter_map(|body| body.name.as_deref()).for_each(|name| _ = self.bodies.define(Some(name)));
        joints.iter().filter_map(|joint| joint.name.as_deref()).for_each(|name| _ = self.joints.define(Some(name)));
        for joint in joints {
            for body in [&joint.a, &joint.b].into_iter().flatten() {
                self.stand_in_body(body, Body::dynamic())?;
            }
            for geared in [&joint.joint_a, &joint.joint_b].into_iter().flatten() {
                if self.joints.find(geared).is_none() {
                    let id = self.plain_joint(JointKind::Revolute)?;
                    let name = self.joints.define(Some(geared));
                    self.joints.give(name, id, &self.world);
                }
            }
        }
        Ok(())
    }

    /// Adds a body of this name, unless the name is known already.
    fn stand_in_body(&mut self, name: &str, body: Body) -> Outcome {
        if self.bodies.find(name).is_none() {
            let id = self.world.add_body(body)?;
            let name = self.bodies.define(Some(name));
            self.bodies.give(name, id, &self.world);
        }
        Ok(())
    }

    /// Adds a joint that has only the keys that its kind needs, and the bodies that it joins.
    fn plain_joint(&mut self, kind: JointKind) -> Outcome<JointId> {
        let mut joint = Joint::default();
        joint.kind = kind;
        if kind == JointKind::Gear {
            joint.joint_a = Some(self.plain_joint(JointKind::Revolute)?);
            joint.joint_b = Some(self.plain_joint(JointKind::Revolute)?);
        } else {
            joint.a = Some(self.world.add_body(Body::dynamic())?);
            joint.b = Some(self.world.add_body(Body::dynamic())?);
        }
        let if_needed = |key| kind.keys().contains(&key).then_some(Vec2::X);
        joint.axis = if_needed("axis");
        joint.ground_a = if_needed("ground_a");
        joint.ground_b = if_needed("ground_b");
        Ok(self.world.add_joint(joint)?)
    }

    fn unit_circle(&self) -> Shape {
        Shape::circle(self.world.units_per_meter())
    }
}

fn plain(kind: BodyType) -> Body {
    let mut body = Body::default();
    body.kind = kind;
    body
}
