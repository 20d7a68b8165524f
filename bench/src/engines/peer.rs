//! Plays a scene on another engine. Names are looked up ahead, as they are for stun2d, so that a step's time is the
//! engine's alone.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use stun2d::{Geometry, Vec2};
use stun2d_scene::Scene;
use stun2d_scene::model::{Body, Command, Joint, Point, Property, World};

use super::{Engine, Settings, State};

pub const DEFAULT_GRAVITY: Vec2 = Vec2::new(0.0, -9.81);
pub const DEFAULT_DT: f32 = 1.0 / 60.0;

/// What an adapter provides. It refuses whatever it cannot carry over, so that no scene is timed with a part missing.
pub trait Peer: Sized {
    type Handle: Copy;

    fn new(world: &World, threads: usize) -> Result<Self>;
    fn add_body(&mut self, body: &Body) -> Result<Self::Handle>;
    /// Without `a`, the joint is to the world.
    fn add_joint(&mut self, joint: &Joint, a: Option<Self::Handle>, b: Self::Handle) -> Result<()>;
    fn act(&mut self, body: Self::Handle, command: &Command) -> Result<()>;
    fn step(&mut self);
    fn cast_ray(&self, from: Point, to: Point) -> Option<f32>;
    fn state(&self, body: Self::Handle) -> State;
    fn into_heap_bytes(self) -> u64;
}

/// Fails if a scene uses `what`.
pub fn refuse(used: bool, what: &str) -> Result<()> {
    ensure!(!used, "this engine, or its adapter, lacks {what}");
    Ok(())
}

/// Whether a body has the custom property `bullet`, which turns on a peer's continuous collision with moving bodies.
/// stun2d needs no such flag.
pub fn is_bullet(body: &Body) -> bool {
    body.properties.get("bullet").and_then(Property::as_bool) == Some(true)
}

/// Where a joint holds its two bodies, in the world.
pub fn anchors(joint: &Joint) -> Result<[Vec2; 2]> {
    let both = joint.anchor.or(joint.anchor_a).zip(joint.anchor.or(joint.anchor_b));
    both.map(Into::into).context("give the joint's anchors in world coordinates")
}

/// Bodies are named by their place in the order of creation.
#[derive(Clone, Copy)]
enum Edit<'a> {
    AddBody(&'a Body),
    AddJoint(&'a Joint, Option<usize>, usize),
    Act(usize, &'a Command),
}

#[derive(Default)]
struct Names<'a> {
    bodies: HashMap<&'a str, usize>,
    count: usize,
}

impl<'a> Names<'a> {
    fn find(&self, name: &str) -> Result<usize> {
        self.bodies.get(name).copied().with_context(|| format!("no body is named {name}"))
    }

    fn additions(&mut self, bodies: &'a [Body], joints: &'a [Joint]) -> Result<Vec<Edit<'a>>> {
        let mut edits = Vec::new();
        for body in bodies {
            refuse(body.character.is_some() || body.fragile.is_some(), "characters and fragile bodies")?;
            refuse(body.acceleration != Vec2::ZERO, "a body's own acceleration")?;
            refuse(body.shapes.iter().any(|shape| shape.events || shape.sensor), "events")?;
            refuse(body.shapes.iter().any(|shape| shape.one_way.is_some()), "one-way shapes")?;
            let is_off_center =
                |geometry: &Geometry| matches!(geometry, Geometry::Circle { center, .. } if *center != Vec2::ZERO);
            refuse(body.shapes.iter().any(|shape| is_off_center(&shape.geometry)), "a circle's `center`")?;
            self.bodies.extend(body.name.as_deref().map(|name| (name, self.count)));
            self.count += 1;
            edits.push(Edit::AddBody(body));
        }
        for joint in joints {
            refuse(joint.options.break_force.or(joint.options.break_torque).is_some(), "joints that break")?;
            let [a, b] = [&joint.a, &joint.b].map(|name| name.as_deref().map(|name| self.find(name)).transpose());
            edits.push(Edit::AddJoint(joint, a?, b?.context("the adapters lack gears")?));
        }
        Ok(edits)
    }

    fn edits(&mut self, command: &'a Command) -> Result<Vec<Edit<'a>>> {
        match command {
            Command::Add { bodies, joints, soft_bodies, .. } if soft_bodies.is_empty() => {
                self.additions(bodies, joints)
            }
            Command::Force { body, .. }
            | Command::Impulse { body, .. }
            | Command::Torque { body, .. }
            | Command::AngularImpulse { body, .. }
            | Command::Set { body, .. }
            | Command::Remove { body: Some(body), .. } => Ok(vec![Edit::Act(self.find(body)?, command)]),
            other => bail!("the adapters lack {other:?}"),
        }
    }
}

pub struct Scripted<'a, P: Peer> {
    peer: P,
    /// In order of creation; none once a body is removed.
    bodies: Vec<Option<P::Handle>>,
    script: BTreeMap<u64, Vec<Edit<'a>>>,
    steps_done: u64,
}

impl<'a, P: Peer> Scripted<'a, P> {
    pub fn load(scene: &'a Scene, settings: &Settings) -> Result<Self> {
        let world = &scene.world;
        refuse(!scene.water.is_empty() || world.air.is_some(), "fluids")?;
        refuse(!scene.fields.is_empty() || !scene.tracks.is_empty(), "fields and tracks")?;
        refuse(world.bounds.is_some() || world.units_per_meter != 1.0, "bounds and units")?;
        let peer = P::new(world, settings.threads)?;
        let mut this = Self { peer, bodies: Vec::new(), script: BTreeMap::new(), steps_done: 0 };
        let mut names = Names::default();
        this.apply(&names.additions(&scene.bodies, &scene.joints)?)?;

        let mut actions = Vec::from_iter(&scene.actions);
        actions.sort_by_key(|action| action.step);
        for action in actions {
            for step in action.step..action.until.unwrap_or(action.step + 1) {
                this.script.entry(step).or_default().extend(names.edits(&action.command)?);
            }
        }
        Ok(this)
    }

    fn apply(&mut self, edits: &[Edit<'_>]) -> Result<()> {
        for &edit in edits {
            let find = |index: usize| self.bodies.get(index).copied().flatten().context("the body has gone");
            match edit {
                Edit::AddBody(body) => self.bodies.push(Some(self.peer.add_body(body)?)),
                Edit::AddJoint(joint, a, b) => self.peer.add_joint(joint, a.map(find).transpose()?, find(b)?)?,
                Edit::Act(body, command) => {
                    self.peer.act(find(body)?, command)?;
                    self.bodies[body].take_if(|_| matches!(command, Command::Remove { .. }));
                }
            }
        }
        Ok(())
    }
}

impl<P: Peer> Engine for Scripted<'_, P> {
    fn step(&mut self) -> Result<()> {
        if let Some(edits) = self.script.remove(&self.steps_done) {
            self.apply(&edits)?;
        }
        self.peer.step();
        self.steps_done += 1;
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        self.bodies.iter().flatten().map(|&body| self.peer.state(body)).collect()
    }

    fn cast_ray(&self, from: Point, to: Point) -> Option<f32> {
        self.peer.cast_ray(from, to)
    }

    fn into_heap_bytes(self: Box<Self>) -> u64 {
        self.peer.into_heap_bytes()
    }
}
