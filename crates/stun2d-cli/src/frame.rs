//! The state of a run at one step, as `--json` prints it.

use std::collections::HashSet;

use serde::Serialize;
use stun2d::{LiquidRef, Outline, SoftBodyRef, Vec2};
use stun2d_scene::{Stage, StageEvent};

#[derive(Serialize)]
pub struct Frame<'a> {
    pub step: u64,
    pub time: f32,
    pub hash: String,
    pub bodies: Vec<BodyState<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub soft_bodies: Vec<SoftBodyState<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub liquids: Vec<LiquidState<'a>>,
    events: &'a [DatedEvent],
}

#[derive(Serialize)]
pub struct BodyState<'a> {
    pub name: &'a str,
    pub position: [f32; 2],
    pub angle: f32,
    center: [f32; 2],
    pub velocity: [f32; 2],
    angular_velocity: f32,
    mass: f32,
    inertia: f32,
    pub awake: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    grounded: Option<bool>,
    #[serde(skip)]
    pub is_static: bool,
    #[serde(skip)]
    pub enabled: bool,
    #[serde(skip)]
    pub is_cell: bool,
}

#[derive(Serialize)]
pub struct SoftBodyState<'a> {
    pub name: &'a str,
    pub center: [f32; 2],
    pub velocity: [f32; 2],
    mass: f32,
    pub area: f32,
    pressure: f32,
    pub awake: bool,
    outlines: Vec<Rings>,
}

#[derive(Serialize)]
struct Rings {
    points: Vec<Vec2>,
    holes: Vec<Vec<Vec2>>,
}

impl<'a> SoftBodyState<'a> {
    fn of(name: &'a str, soft: SoftBodyRef<'_>) -> Self {
        let outlines = soft.mesh().outlines();
        let rings = |outline: &Outline| Rings { points: outline.points().to_vec(), holes: outline.holes().to_vec() };
        Self {
            name,
            center: soft.center().into(),
            velocity: soft.velocity().into(),
            mass: soft.mass(),
            area: outlines.iter().map(Outline::area).sum::<f32>() + 0.0,
            pressure: soft.pressure(),
            awake: soft.is_awake(),
            outlines: outlines.iter().map(rings).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct LiquidState<'a> {
    pub name: &'a str,
    spacing: f32,
    pub area: f32,
    pub awake: bool,
    pub points: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

impl<'a> LiquidState<'a> {
    fn of(name: &'a str, liquid: LiquidRef<'_>) -> Self {
        let (points, velocities) = liquid.particles().map(|particle| (particle.position, particle.velocity)).unzip();
        Self { name, spacing: liquid.spacing(), area: liquid.area(), awake: liquid.is_awake(), points, velocities }
    }
}

#[derive(Serialize)]
pub struct DatedEvent {
    /// The step whose end reported it.
    pub step: u64,
    #[serde(flatten)]
    pub event: StageEvent,
}

impl<'a> Frame<'a> {
    pub fn of(stage: &'a Stage, events: &'a [DatedEvent]) -> Self {
        let world = stage.world();
        let cells: HashSet<_> = world.soft_bodies().flat_map(SoftBodyRef::cells).map(|cell| cell.id()).collect();
        let soft_body = |(name, id)| Some(SoftBodyState::of(name, world.soft_body(id).ok()?));
        let liquid = |(name, id)| Some(LiquidState::of(name, world.liquid(id).ok()?));
        let state = |(name, id)| {
            let body = world.body(id).ok()?;
            Some(BodyState {
                name,
                position: body.position().into(),
                angle: body.angle(),
                center: body.center().into(),
                velocity: body.velocity().into(),
                angular_velocity: body.angular_velocity(),
                mass: body.mass(),
                inertia: body.inertia(),
                awake: body.is_awake(),
                grounded: world.character(id).ok().map(stun2d::CharacterRef::is_grounded),
                is_static: body.body_type() == stun2d::BodyType::Static,
                enabled: body.is_enabled(),
                is_cell: cells.contains(&id),
            })
        };
        Self {
            step: stage.steps_done(),
            time: (stage.steps_done() as f64 * f64::from(stage.dt())) as f32,
            hash: format!("{:016x}", world.state_hash()),
            bodies: stage.bodies().filter_map(state).collect(),
            soft_bodies: stage.soft_bodies().filter_map(soft_body).collect(),
            liquids: stage.liquids().filter_map(liquid).collect(),
            events,
        }
    }
}
