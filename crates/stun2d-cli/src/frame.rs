//! The state of a run at one step, as `--json` prints it.

use serde::Serialize;
use stun2d_scene::{Stage, StageEvent};

#[derive(Serialize)]
pub struct Frame<'a> {
    pub step: u64,
    pub time: f32,
    pub hash: String,
    pub bodies: Vec<BodyState<'a>>,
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
            })
        };
        Self {
            step: stage.steps_done(),
            time: (stage.steps_done() as f64 * f64::from(stage.dt())) as f32,
            hash: format!("{:016x}", world.state_hash()),
            bodies: stage.bodies().filter_map(state).collect(),
            events,
        }
    }
}
