//! What the bearers of a name can do, over a whole run: walk, or take a change to a tyre, a shape, a joint's key or
//! a pressure.
//!
//! Several things may bear one name in turn, so each answer is the most that any of them allows. Nothing is known of a
//! name that the run itself may generate, such as `crate.2`.

use std::collections::HashMap;

use stun2d::JointKind;

use super::Stage;
use super::numbering::may_be_generated;
use crate::Scene;
use crate::model::Command;

/// Among them, these take every set of keys of `set_joint` that any kind of joint takes.
const VERSATILE_KINDS: [JointKind; 4] = [JointKind::Revolute, JointKind::Distance, JointKind::Rope, JointKind::Target];

#[derive(Default)]
struct BodyAbilities {
    walks: bool,
    tyres: usize,
    shapes: usize,
    /// A body with anchors keeps its name when it is cut or broken, and may then have more shapes.
    has_anchors: bool,
}

#[derive(Default)]
pub(super) struct Abilities<'a> {
    bodies: HashMap<&'a str, BodyAbilities>,
    joints: HashMap<&'a str, Vec<JointKind>>,
    /// Whether a soft body of this name is a skin.
    skins: HashMap<&'a str, bool>,
    /// The distance between the particles of all the liquids.
    pub spacing: Option<f32>,
    /// Whether the script has an action that may give a body more shapes.
    reshapes: bool,
}

impl<'a> Abilities<'a> {
    /// Lists the names about which the commands of a scene will ask.
    pub fn needed_by(scene: &'a Scene) -> Self {
        let mut abilities = Self::default();
        for (_, command) in scene.commands() {
            match command {
                Command::Walk { body, .. } | Command::SetTyre { body, .. } | Command::SetShape { body, .. } => {
                    abilities.bodies.entry(body).or_default();
                }
                Command::Set { body, floor: Some(floor), .. } => {
                    let known = abilities.bodies.entry(body).or_default();
                    known.tyres = known.tyres.max(floor.tyres.len());
                }
                Command::SetJoint { joint, .. } => _ = abilities.joints.entry(joint).or_default(),
                Command::SetPressure { soft_body, .. } => _ = abilities.skins.entry(soft_body).or_default(),
                Command::Carve { .. } | Command::Fill { .. } => abilities.reshapes = true,
                _ => {}
            }
        }
        abilities.bodies.retain(|name, _| !may_be_generated(name));
        abilities.joints.retain(|name, _| !may_be_generated(name));
        abilities.skins.retain(|name, _| !may_be_generated(name));
        abilities
    }

    /// Takes account of what is on a stage.
    pub fn note(&mut self, stage: &Stage) {
        self.spacing = self.spacing.or(stage.world.liquids().next().map(|liquid| liquid.spacing()));
        for (name, id) in stage.soft_bodies() {
            let Some(is_skin) = self.skins.get_mut(name) else { continue };
            *is_skin |= stage.world.soft_body(id).is_ok_and(|soft| soft.definition().pressure.is_some());
        }
        for (name, id) in stage.bodies() {
            let Some(known) = self.bodies.get_mut(name) else { continue };
            let Ok(body) = stage.world.body(id) else { continue };
            known.walks |= body.character().is_some();
            known.tyres = known.tyres.max(body.floor().map_or(0, |floor| floor.tyres.len()));
            known.shapes = known.shapes.max(body.shapes().count());
            known.has_anchors |= !body.anchors().is_empty();
        }
        for (name, id) in stage.joints() {
            let Some(kinds) = self.joints.get_mut(name) else { continue };
            let Ok(joint) = stage.world.joint(id) else { continue };
            if !kinds.contains(&joint.kind()) {
                kinds.push(joint.kind());
            }
        }
    }

    pub fn may_walk(&self, body: &str) -> bool {
        self.bodies.get(body).is_none_or(|known| known.walks)
    }

    pub fn may_be_skin(&self, soft_body: &str) -> bool {
        self.skins.get(soft_body).is_none_or(|&is_skin| is_skin)
    }

    pub fn most_tyres(&self, body: &str) -> Option<usize> {
        self.bodies.get(body).map(|known| known.tyres)
    }

    pub fn most_shapes(&self, body: &str) -> Option<usize> {
        self.bodies.get(body).filter(|known| !self.reshapes && !known.has_anchors).map(|known| known.shapes)
    }

    /// Of the kinds of joint that may bear the name, the first that lacks the fewest of these keys.
    pub fn best_kind(&self, joint: &str, keys: impl Iterator<Item = &'static str> + Clone) -> JointKind {
        let known = self.joints.get(joint).filter(|kinds| !kinds.is_empty());
        let kinds = known.map_or(&VERSATILE_KINDS[..], Vec::as_slice).iter().copied();
        kinds.min_by_key(|kind| keys.clone().filter(|key| !kind.keys().contains(key)).count()).unwrap_or_default()
    }
}
