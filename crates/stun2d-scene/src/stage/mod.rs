//! Builds a scene into a world, and plays its script.
//!
//! Each topic has a file that gives its definitions and actions to the engine. The engine checks the values,
//! and its complaints are given their place in the file.

mod abilities;
mod additions;
mod amounts;
mod bodies;
mod controls;
mod cords;
mod cutting;
mod events;
mod fault;
mod fluids;
mod instances;
mod joints;
mod library;
mod liquids;
mod names;
mod numbering;
mod prefab;
mod rays;
mod rehearsal;
mod saving;
mod script;
mod settings;
mod soft_bodies;
mod tracks;

use std::sync::Arc;

use stun2d::{
    BodyId, CordId, Event, FieldId, InstanceId, JointId, LiquidId, SoftBodyId, StepOptions, TrackId, WaterId, World,
};

pub use events::StageEvent;
pub use prefab::{SceneInstance, ScenePrefab};

use crate::model::Marker;
use crate::{Error, Scene, check};
use additions::Additions;
use controls::{Controls, Player};
use library::Library;
use names::Names;
use saving::Level;
use script::Script;

/// A scene at play: a [`World`], the names of what is in it, and the actions that are still to come.
///
/// ```
/// use stun2d_scene::{Scene, Stage};
///
/// let scene = Scene::parse(
///     r#"{"bodies": [{"name": "ball", "mass": 2}],
///         "actions": [{"step": 0, "do": "impulse", "body": "ball", "value": [6, 0]}]}"#,
/// )?;
/// let mut stage = Stage::new(&scene)?;
/// stage.step()?;
/// let ball = stage.body_id("ball").expect("nothing removes it");
/// assert_eq!(stage.world().body(ball)?.velocity().x, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stage {
    world: World,
    dt: f32,
    steps_done: u64,
    bodies: Names<BodyId>,
    joints: Names<JointId>,
    tracks: Names<TrackId>,
    cords: Names<CordId>,
    waters: Names<WaterId>,
    fields: Names<FieldId>,
    liquids: Names<LiquidId>,
    soft_bodies: Names<SoftBodyId>,
    instances: Names<InstanceId>,
    /// Those of each instance that has any.
    markers: Vec<(InstanceId, Arc<[Marker]>)>,
    script: Script,
    controls: Arc<Controls>,
    player: Player,
    /// The level that the script belongs to.
    level: Option<Level>,
    /// The level that the world began as, if that is known. It differs from `level` only after a `resume`.
    world_level: Option<Level>,
    events: Vec<StageEvent>,
    world_events: Vec<Event>,
    warnings: Vec<String>,
}

impl Stage {
    /// Builds the scene's world, and checks its script. No action has run yet.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let library = Library::new(scene)?;
        let mut stage = Self::without_script(scene, &library)?;
        stage.foresee_instances(scene, &library)?;
        stage.script = Script::prepare(&mut stage, &scene.actions, &library)?;
        stage.controls = Controls::prepare(&mut stage, scene, &library)?.into();
        rehearsal::rehearse(&stage, scene, &library)?;
        stage.level = Some(Level::of(&stage.world));
        stage.world_level = stage.level;
        Ok(stage)
    }

    fn empty(world: World, dt: f32) -> Self {
        Self {
            world,
            dt,
            steps_done: 0,
            bodies: Names::default(),
            joints: Names::default(),
            tracks: Names::default(),
            cords: Names::default(),
            waters: Names::default(),
            fields: Names::default(),
            liquids: Names::default(),
            soft_bodies: Names::default(),
            instances: Names::default(),
            markers: Vec::new(),
            script: Script::default(),
            controls: Arc::default(),
            player: Player::default(),
            level: None,
            world_level: None,
            events: Vec::new(),
            world_events: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// A copy of all but the world.
    fn with_world(&self, world: World) -> Self {
        Self {
            world,
            bodies: self.bodies.clone(),
            joints: self.joints.clone(),
            tracks: self.tracks.clone(),
            cords: self.cords.clone(),
            waters: self.waters.clone(),
            fields: self.fields.clone(),
            liquids: self.liquids.clone(),
            soft_bodies: self.soft_bodies.clone(),
            instances: self.instances.clone(),
            markers: self.markers.clone(),
            script: self.script.clone(),
            controls: self.controls.clone(),
            player: self.player.clone(),
            events: self.events.clone(),
            world_events: self.world_events.clone(),
            warnings: self.warnings.clone(),
            ..*self
        }
    }

    fn without_script(scene: &Scene, library: &Library) -> Result<Self, Error> {
        check::name_lengths(scene)?;
        let (world, dt) = settings::build(&scene.world).map_err(|error| error.under("world"))?;
        let (bodies, joints, soft_bodies) = names::defined_in(scene);
        let mut stage = Self {
            bodies,
            joints,
            soft_bodies,
            liquids: Names::new(scene.liquids.iter().filter_map(|liquid| liquid.name.as_deref())),
            tracks: Names::new(scene.tracks.iter().map(|track| track.name.as_str())),
            cords: Names::new(scene.cords.iter().map(|cord| cord.name.as_str())),
            waters: Names::new(scene.water.iter().filter_map(|water| water.name.as_deref())),
            fields: Names::new(scene.fields.iter().filter_map(|field| field.name.as_deref())),
            instances: Names::new(scene.instances.iter().filter_map(|instance| instance.name.as_deref())),
            ..Self::empty(world, dt)
        };
        stage.add_fluids(scene)?;
        let liquids = stage.add_liquids(&scene.liquids)?;
        amounts::check(scene, &stage.world)?;
        stage.add_instances(&scene.instances, library)?;
        Additions::add_now(&mut stage, scene)?;
        stage.add_tracks(&scene.tracks)?;
        stage.add_cords(&scene.cords)?;
        stage.add_ignored_pairs(&scene.ignored_pairs)?;
        stage.pour_liquids(&scene.liquids, &liquids)?;
        Ok(stage)
    }

    /// Runs the actions that are due, and the `hold` commands of the buttons in force, and then one step of the world.
    ///
    /// It fails if the engine refuses an action in a way that could not be foreseen. The world is then not stepped,
    /// and the next call goes on from the following action. A button whose command is refused is no longer held.
    pub fn step(&mut self) -> Result<(), Error> {
        self.step_with(StepOptions::default())
    }

    /// Does what [`step`](Self::step) does, with a choice of threads, vector instructions and hooks.
    pub fn step_with(&mut self, options: StepOptions<'_>) -> Result<(), Error> {
        self.events.clear();
        self.world_events.clear();
        self.perform_due_actions()?;
        self.perform_held_buttons()?;
        self.world.step_with(self.dt, options).map_err(fault::refusal)?;
        self.steps_done += 1;
        self.collect_events();
        self.bodies.forget_the_gone(&self.world);
        self.joints.forget_the_gone(&self.world);
        self.soft_bodies.forget_the_gone(&self.world);
        self.liquids.forget_the_gone(&self.world);
        self.forget_gone_instances();
        Ok(())
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to edit between steps. What is added through this has no name until an event needs one.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Gives up the names and the script.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The duration of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Sets the duration of the steps to come. The script counts steps, so it runs faster or slower with them.
    pub fn set_dt(&mut self, dt: f32) -> Result<(), Error> {
        if dt != self.dt {
            self.dt = settings::check_dt(dt)?;
        }
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps_done(&self) -> u64 {
        self.steps_done
    }

    /// The names and ids of the bodies that are in the world, in order of creation.
    pub fn bodies(&self) -> impl Iterator<Item = (&str, BodyId)> {
        self.bodies.present(&self.world)
    }

    /// The names and ids of the joints that are in the world, in order of creation.
    pub fn joints(&self) -> impl Iterator<Item = (&str, JointId)> {
        self.joints.present(&self.world)
    }

    pub(crate) fn cords(&self) -> impl Iterator<Item = (&str, CordId)> {
        self.cords.present(&self.world)
    }

    pub(crate) fn waters(&self) -> impl Iterator<Item = (&str, WaterId)> {
        self.waters.present(&self.world)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, FieldId)> {
        self.fields.present(&self.world)
    }

    /// The body of this name, if it is in the world now.
    pub fn body_id(&self, name: &str) -> Option<BodyId> {
        self.bodies.bearer(name, &self.world)
    }

    /// The joint of this name, if it is in the world now.
    pub fn joint_id(&self, name: &str) -> Option<JointId> {
        self.joints.bearer(name, &self.world)
    }

    /// The track of this name, if it is in the world now.
    pub fn track_id(&self, name: &str) -> Option<TrackId> {
        self.tracks.bearer(name, &self.world)
    }

    /// The cord of this name, if it is in the world now.
    pub fn cord_id(&self, name: &str) -> Option<CordId> {
        self.cords.bearer(name, &self.world)
    }

    /// The region of water of this name, if it is in the world now.
    pub fn water_id(&self, name: &str) -> Option<WaterId> {
        self.waters.bearer(name, &self.world)
    }

    /// The field of this name, if it is in the world now.
    pub fn field_id(&self, name: &str) -> Option<FieldId> {
        self.fields.bearer(name, &self.world)
    }

    /// The name of a body that is in the world, such as one that a query found, if it has one yet.
    pub fn body_name(&self, id: BodyId) -> Option<&str> {
        self.bodies.borne_by(id, &self.world)
    }

    /// What the last step reported. The stage takes these from the world, whose `next_event` then has none.
    pub fn events(&self) -> &[StageEvent] {
        &self.events
    }

    /// The same events as the world gave them, with ids.
    pub fn world_events(&self) -> &[Event] {
        &self.world_events
    }

    /// Lines for the user about actions that were skipped since the last call. An action gives at most one.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        self.with_world(self.world.clone())
    }

    /// Rolls back, as [`World`]'s `clone_from` does.
    fn clone_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
        *self = source.with_world(std::mem::take(&mut self.world));
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Stage").field("dt", &self.dt).field("steps_done", &self.steps_done).finish_non_exhaustive()
    }
}
