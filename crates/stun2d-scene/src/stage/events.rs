//! The engine's events, with names in place of ids.

use std::sync::Arc;

use serde::Serialize;
use stun2d::{BodyId, Event, JointId, Removal, WaterId};

use super::Stage;
use crate::model::{Point, is_default};

/// An [`Event`] with names in place of ids. It serialises as `stun2d run --json` prints it, but for the step.
///
/// ```
/// use stun2d_scene::{Example, Stage, StageEvent};
///
/// let mut stage = Stage::new(&Example::named("harbour")?.scene())?;
/// stage.step()?;
/// assert!(matches!(stage.events(), [StageEvent::WaterEnter { body, .. }] if &**body == "gift"));
/// # Ok::<(), stun2d_scene::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum StageEvent {
    /// Two shapes began to touch.
    #[non_exhaustive]
    ContactBegin {
        /// The body of one.
        a: Arc<str>,
        /// The body of the other.
        b: Arc<str>,
        /// Where they touch, in metres.
        point: Point,
        /// The unit normal, from `a` to `b`.
        normal: Point,
    },
    /// Two shapes ceased to touch.
    #[non_exhaustive]
    ContactEnd {
        /// The body of one.
        a: Arc<str>,
        /// The body of the other.
        b: Arc<str>,
    },
    /// Two shapes met faster than the world's hit speed.
    #[non_exhaustive]
    Hit {
        /// The body of one.
        a: Arc<str>,
        /// The body of the other.
        b: Arc<str>,
        /// Where they met, in metres.
        point: Point,
        /// The unit normal, from `a` to `b`.
        normal: Point,
        /// The speed of approach in m/s.
        speed: f32,
        /// The impulse along the normal, in N·s.
        impulse: f32,
        /// The material ids of `a` and of `b`, where they met. JSON leaves them out if both are 0.
        #[serde(skip_serializing_if = "is_default")]
        material_ids: [u16; 2],
    },
    /// A shape began to overlap a sensor.
    #[non_exhaustive]
    SensorBegin {
        /// The body that the sensor is on.
        sensor: Arc<str>,
        /// The body that came in.
        body: Arc<str>,
    },
    /// A shape ceased to overlap a sensor.
    #[non_exhaustive]
    SensorEnd {
        /// The body that the sensor is on.
        sensor: Arc<str>,
        /// The body that left.
        body: Arc<str>,
    },
    /// A body entered water.
    #[non_exhaustive]
    WaterEnter {
        /// The region of water.
        water: Arc<str>,
        /// The body.
        body: Arc<str>,
        /// Its speed through the water, in m/s.
        speed: f32,
    },
    /// A body left water.
    #[non_exhaustive]
    WaterExit {
        /// The region of water.
        water: Arc<str>,
        /// The body.
        body: Arc<str>,
        /// Its speed through the water, in m/s.
        speed: f32,
    },
    /// A `ray` action was run. After a miss, every optional field is `None`.
    #[non_exhaustive]
    Ray {
        /// The body that it hit first.
        body: Option<Arc<str>>,
        /// Where, in metres.
        point: Option<Point>,
        /// The unit normal of the surface there, or zero if the ray began inside.
        normal: Option<Point>,
        /// From the start of the ray, in metres.
        distance: Option<f32>,
        /// The material id of the surface there. It is 0 after a miss, and JSON leaves 0 out.
        #[serde(skip_serializing_if = "is_default")]
        material_id: u16,
    },
    /// A body was cut or shattered.
    #[non_exhaustive]
    Split {
        /// The body. It is gone, unless it has anchors.
        body: Arc<str>,
        /// Its pieces: `NAME.1`, `NAME.2` and so on.
        pieces: Vec<Arc<str>>,
    },
    /// The engine removed a body.
    #[non_exhaustive]
    Removed {
        /// The body, which is gone.
        body: Arc<str>,
        /// `out_of_bounds`, `carved_away` or `non_finite`.
        reason: &'static str,
    },
    /// A joint carried more than it could.
    #[non_exhaustive]
    JointBroken {
        /// The joint, which is gone.
        joint: Arc<str>,
    },
    /// A joint went with something that it joined.
    #[non_exhaustive]
    JointRemoved {
        /// The joint, which is gone.
        joint: Arc<str>,
    },
    /// A cord was cut, or carried more than it could.
    #[non_exhaustive]
    CordParted {
        /// The cord.
        cord: Arc<str>,
        /// Where it parted, in metres.
        point: Point,
    },
    /// Liquid fell into a region of water, and has gone. A step has one such event for each liquid and region.
    #[non_exhaustive]
    LiquidJoined {
        /// The liquid.
        liquid: Arc<str>,
        /// The region of water.
        water: Arc<str>,
        /// The middle of what has gone, in metres.
        point: Point,
        /// How much has gone, in m².
        area: f32,
    },
}

impl StageEvent {
    /// Its `type` in JSON, such as `contact_begin`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::ContactBegin { .. } => "contact_begin",
            Self::ContactEnd { .. } => "contact_end",
            Self::Hit { .. } => "hit",
            Self::SensorBegin { .. } => "sensor_begin",
            Self::SensorEnd { .. } => "sensor_end",
            Self::WaterEnter { .. } => "water_enter",
            Self::WaterExit { .. } => "water_exit",
            Self::Ray { .. } => "ray",
            Self::Split { .. } => "split",
            Self::Removed { .. } => "removed",
            Self::JointBroken { .. } => "joint_broken",
            Self::JointRemoved { .. } => "joint_removed",
            Self::CordParted { .. } => "cord_parted",
            Self::LiquidJoined { .. } => "liquid_joined",
        }
    }
}

impl Stage {
    pub(super) fn collect_events(&mut self) {
        let mut events = std::mem::take(&mut self.world_events);
        events.extend(std::iter::from_fn(|| self.world.next_event()));
        // A piece may be in another event before that of its split, and must have its name by then.
        for event in &events {
            if let Event::Split { body, piece, .. } = event {
                let whole = self.bodies.of(body.id, &self.world);
                self.bodies.give_to_part(whole, piece.id, &self.world);
            }
        }
        for &event in &events {
            match (self.with_names(event), self.events.last_mut()) {
                (Some(StageEvent::Split { body, pieces }), Some(StageEvent::Split { body: same, pieces: earlier }))
                    if body == *same =>
                {
                    earlier.extend(pieces);
                }
                (named, _) => self.events.extend(named),
            }
        }
        self.world_events = events;
    }

    fn with_names(&mut self, event: Event) -> Option<StageEvent> {
        let Self { world, bodies, joints, cords, waters, liquids, .. } = self;
        let mut name = |id: BodyId| {
            let name = bodies.of(id, world);
            bodies.text(name)
        };
        let mut joint_name = |id: JointId| {
            let name = joints.of(id, world);
            joints.text(name)
        };
        let mut water_name = |id: WaterId| {
            let name = waters.of(id, world);
            waters.text(name)
        };
        Some(match event {
            Event::ContactBegin { a, b, point, normal, .. } => {
                let (a, b, point, normal) = (name(a.body.id), name(b.body.id), point.into(), normal.into());
                StageEvent::ContactBegin { a, b, point, normal }
            }
            Event::ContactEnd { a, b, .. } => StageEvent::ContactEnd { a: name(a.body.id), b: name(b.body.id) },
            Event::Hit { a, b, point, normal, speed, impulse, material_ids, .. } => {
                let (a, b, point, normal) = (name(a.body.id), name(b.body.id), point.into(), normal.into());
                StageEvent::Hit { a, b, point, normal, speed, impulse, material_ids }
            }
            Event::SensorBegin { sensor, visitor, .. } => {
                StageEvent::SensorBegin { sensor: name(sensor.body.id), body: name(visitor.body.id) }
            }
            Event::SensorEnd { sensor, visitor, .. } => {
                StageEvent::SensorEnd { sensor: name(sensor.body.id), body: name(visitor.body.id) }
            }
            Event::WaterEnter { water, body, speed, .. } => {
                StageEvent::WaterEnter { water: water_name(water.id), body: name(body.id), speed }
            }
            Event::WaterExit { water, body, speed, .. } => {
                StageEvent::WaterExit { water: water_name(water.id), body: name(body.id), speed }
            }
            Event::Split { body, piece, .. } => StageEvent::Split { body: name(body.id), pieces: vec![name(piece.id)] },
            Event::Removed { body, reason, .. } => {
                let reason = match reason {
                    Removal::OutOfBounds => "out_of_bounds",
                    Removal::CarvedAway => "carved_away",
                    _ => "non_finite",
                };
                StageEvent::Removed { body: name(body.id), reason }
            }
            Event::JointBroken { joint, .. } => StageEvent::JointBroken { joint: joint_name(joint.id) },
            Event::JointRemoved { joint, .. } => StageEvent::JointRemoved { joint: joint_name(joint.id) },
            Event::CordParted { cord, point, .. } => {
                let name = cords.of(cord.id, world);
                StageEvent::CordParted { cord: cords.text(name), point: point.into() }
            }
            Event::LiquidJoined { liquid, water, point, area, .. } => {
                let name = liquids.of(liquid.id, world);
                let (liquid, water) = (liquids.text(name), water_name(water.id));
                StageEvent::LiquidJoined { liquid, water, point: point.into(), area }
            }
            _ => return None,
        })
    }
}
