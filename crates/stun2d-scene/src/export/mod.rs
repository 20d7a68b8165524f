//! Writes a live world as a scene, from the definitions that the engine gives.

mod bodies;
mod cords;
mod instances;
mod joints;
mod soft_bodies;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use stun2d::{
    BodyId, BodyRef, BodyType, CordId, Field, FieldId, JointId, LiquidId, LiquidRef, SoftBodyId, Water, WaterId, World,
};

use crate::model::{self, Action, Command};
use crate::naming::number_repeats;
use crate::text::quoted;
use crate::warnings::Warnings;
use crate::{Scene, Stage};

impl Scene {
    /// A scene that starts where the world is now, so that a bug report is one small file.
    ///
    /// It runs as the world would to within rounding, except that contacts and joints start with no force in them,
    /// and the time that a body has rested starts again. For the same bits, clone the world instead. Whatever else a
    /// scene cannot hold is listed in [`warnings`](Self::warnings), but for three requests that last one step and
    /// cannot be read back: `move_to`, `jump` and `drop_through`.
    ///
    /// Bodies are called `body_0`, `body_1` and so on, in the order of [`World::bodies`]. A world does not know the
    /// length of its steps, so set `world.dt` if that is not 1/60 s.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// use stun2d_scene::Scene;
    ///
    /// let mut world = World::default();
    /// world.add_body(Body::dynamic().at([0.0, 4.0]).shape(Shape::rect(2.0, 1.0)))?;
    /// let report = Scene::from_world(&world).to_json();
    /// assert!(report.contains(r#"{"type": "box", "size": [2, 1]}"#));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn from_world(world: &World) -> Self {
        Export::new(world, None).finish()
    }

    /// Does what [`from_world`](Self::from_world) does, with the stage's names and its `dt`.
    ///
    /// The actions that are still to come, the markers and the custom properties are not written: they are in the
    /// scene that the stage was built from.
    pub fn from_stage(stage: &Stage) -> Self {
        let mut scene = Export::new(stage.world(), Some(stage)).finish();
        scene.world.dt = Some(stage.dt());
        scene
    }
}

/// A scene that is being written.
struct Export<'w> {
    world: &'w World,
    body_names: HashMap<BodyId, String>,
    joint_names: HashMap<JointId, String>,
    cord_names: HashMap<CordId, String>,
    water_names: HashMap<WaterId, String>,
    field_names: HashMap<FieldId, String>,
    liquid_names: HashMap<LiquidId, String>,
    soft_body_names: HashMap<SoftBodyId, String>,
    /// The cells of the soft bodies that are written whole. Actions place them.
    placed_cells: HashSet<BodyId>,
    /// The cells that are written as plain bodies, and whose filter groups the engine chose.
    loose_cells: HashSet<BodyId>,
    /// What has no key of its own, and is done before the first step.
    commands: Vec<Command>,
    warnings: Warnings,
}

impl<'w> Export<'w> {
    fn new(world: &'w World, stage: Option<&Stage>) -> Self {
        Self {
            world,
            body_names: names("body", world.bodies().map(|body| body.id()), stage.map(Stage::bodies)),
            joint_names: names("joint", world.joints().map(|joint| joint.id()), stage.map(Stage::joints)),
            cord_names: names("cord", world.cords().map(|cord| cord.id()), stage.map(Stage::cords)),
            water_names: names("water", world.waters().map(|(id, _)| id), stage.map(Stage::waters)),
            field_names: names("field", world.fields().map(|(id, _)| id), stage.map(Stage::fields)),
            liquid_names: names("liquid", world.liquids().map(LiquidRef::id), stage.map(Stage::liquids)),
            soft_body_names: names(
                "soft_body",
                world.soft_bodies().map(|soft| soft.id()),
                stage.map(Stage::soft_bodies),
            ),
            placed_cells: HashSet::new(),
            loose_cells: HashSet::new(),
            commands: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    fn finish(mut self) -> Scene {
        let world = self.world;
        if world.is_paused() {
            self.warnings.add("world", "it is paused, and the scene is not");
        }
        if world.tracks().next().is_some() {
            self.warnings.add("tracks", "their links and hinges are written as plain bodies and joints");
        }
        if world.instances().next().is_some() {
            self.warnings.add("instances", "their members are written as plain bodies, joints and so on");
        }
        let soft_bodies = self.soft_bodies();
        let cords = self.cords();
        let is_plain = |id| self.body_names.contains_key(&id) && !self.placed_cells.contains(&id);
        let bodies: Vec<_> = world.bodies().filter(|body| is_plain(body.id())).collect();
        let joints = world.joints().filter(|joint| self.joint_names.contains_key(&joint.id()));
        // A gear can only be made once its joints have been.
        let (gears, joints): (Vec<_>, Vec<_>) = joints.partition(|joint| joint.geared().is_some());
        let mut settings = model::World::from(world.settings());
        settings.bounds = world.bounds();
        settings.air = world.air();
        let field = |(id, field): (FieldId, &Field)| model::Field {
            name: Some(self.field_names[&id].clone()),
            definition: field.clone(),
        };
        let fields = world.fields().map(field).collect();
        let mut scene = Scene {
            world: settings,
            bodies: bodies.into_iter().map(|body| self.body(body)).collect(),
            joints: joints.into_iter().chain(gears).map(|joint| self.joint(joint)).collect(),
            ignored_pairs: world.ignored_pairs().map(|pair| pair.map(|id| self.body_names[&id].clone())).collect(),
            water: world.waters().map(|(id, water)| self.water(id, water)).collect(),
            liquids: world.liquids().map(|liquid| self.liquid(liquid)).collect(),
            soft_bodies,
            cords,
            fields,
            actions: self.commands.into_iter().map(|command| Action { command, ..Action::default() }).collect(),
            warnings: self.warnings.into_lines(),
            ..Scene::default()
        };
        instances::lower_scopes(&mut scene);
        scene
    }

    fn liquid(&self, liquid: LiquidRef<'_>) -> model::Liquid {
        let particles = liquid.particles().map(|it| (model::Point::from(it.position), model::Point::from(it.velocity)));
        let (points, velocities) = particles.unzip();
        let name = Some(self.liquid_names[&liquid.id()].clone());
        model::Liquid { name, points, velocities, ..liquid.definition().clone().into() }
    }

    fn water(&mut self, id: WaterId, water: &Water) -> model::Water {
        let name = self.water_names[&id].clone();
        let mut warn = |what| self.warnings.add(format_args!("water {}", quoted(&name)), what);
        if !water.waves.is_empty() && self.world.time() > 0.0 {
            warn("its waves start again from where they were at time 0");
        }
        let is_wet = |body: BodyRef<'_>| body.body_type() == BodyType::Dynamic && body.is_wet();
        if water.entry_damping.is_some() && self.world.bodies().any(is_wet) {
            warn("its `entry_damping` may slow the bodies that are wet already a second time");
        }
        model::Water { name: Some(name), ..water.clone().into() }
    }
}

/// A name for each id: the given one, or else one such as `body_7`.
fn names<'a, Id: Copy + Eq + Hash>(
    noun: &str,
    ids: impl Iterator<Item = Id>,
    given: Option<impl Iterator<Item = (&'a str, Id)>>,
) -> HashMap<Id, String> {
    let given: HashMap<_, _> = given.into_iter().flatten().map(|(name, id)| (id, name)).collect();
    let mut named: Vec<_> = ids.map(|id| (id, given.get(&id).map(|&name| name.to_owned()))).collect();
    number_repeats(noun, named.iter_mut().map(|(_, name)| name));
    named.into_iter().filter_map(|(id, name)| Some((id, name?))).collect()
}
