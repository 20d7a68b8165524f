//! The world: everything that a game simulates, and the API through which it does so.

mod bodies;
mod body_mut;
mod body_ref;
mod character;
mod cutting;
mod draw;
mod fluids;
mod handover;
mod hash;
mod joint_access;
mod joints;
mod mass;
mod notice;
mod parts;
mod quarantine;
mod queries;
mod sensors;
mod shape_access;
mod shapes;
mod snapshot;
mod step;
mod step_options;
mod tracks;
mod validate;

pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use character::{CharacterMut, CharacterRef};
pub use joint_access::{JointMut, JointRef};
pub use shape_access::{ShapeMut, ShapeRef};
pub use step_options::{Counts, StepOptions, StepTimes};
pub use tracks::TrackRef;

use crate::define::{Settings, Tolerances};
use crate::error::{Result, check};
use crate::event::Event;
use crate::id::BodyId;
use crate::math::{Transform, Vec2};
use crate::pairs::Proxies;
use crate::store::{Graph, Shapes, reusing_clone};
use notice::Notice;

reusing_clone! {
    /// Bodies, their shapes and joints, and all that acts on them.
    ///
    /// The same calls give the same bits on every platform. A clone is a complete snapshot: keep one, and
    /// [`clone_from`](Clone::clone_from) it to roll back.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    ///
    /// let mut world = World::new([0.0, -9.81]);
    /// world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)))?;
    /// let ball = world.add_body(Body::dynamic().at([0.0, 4.0]).shape(Shape::circle(0.5)))?;
    /// for _ in 0..120 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.body(ball)?.position().y - 0.5).abs() < 0.01);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "PhysicsPipeline", alias = "Space", alias = "PhysicsWorld", alias = "b2World")]
    pub struct World {
        settings: Settings,
        tolerances: Tolerances,
        clock: Clock,
        graph: Graph,
        shapes: Shapes,
        proxies: Proxies,
        /// The bodies that have a force or a torque on them.
        pushed: Vec<BodyId>,
        /// The kinematic bodies that are to reach a pose in the next step or, with none, did so in the last.
        aims: Vec<(BodyId, Option<Transform>)>,
        events: Events,
        sensors: crate::sensors::Sensors,
        environment: crate::fluids::Environment,
        characters: crate::character::Characters,
        cutting: crate::cutting::Cutting,
        tracks: crate::tracks::Tracks,
        scratch: step::Scratch,
    }
}

#[derive(Clone, Copy, Default)]
struct Clock {
    steps: u64,
    time: f64,
    paused: bool,
}

reusing_clone! {
    #[derive(Default)]
    struct Events {
        /// Those of the last step, and how many of them have been taken.
        reported: Vec<Event>,
        taken: usize,
        /// Those of the edits since, and of the step under way.
        pending: Vec<Event>,
    }
}

impl Default for World {
    fn default() -> Self {
        Self::from_checked(Settings::new())
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("time", &self.time()).field("counts", &self.counts()).finish_non_exhaustive()
    }
}

impl World {
    /// An empty world in metres, with this gravity. A gravity that is not finite is refused by [`step`](Self::step).
    pub fn new(gravity: impl Into<Vec2>) -> Self {
        Self::from_checked(Settings::new().gravity(gravity))
    }

    /// An empty world with these settings.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.check().map(|()| Self::from_checked(settings))
    }

    fn from_checked(settings: Settings) -> Self {
        let (clock, graph, shapes, proxies, pushed, aims, events, scratch) = Default::default();
        let (sensors, environment, characters, cutting, tracks) = Default::default();
        let tolerances = Tolerances::new(settings.units_per_meter);
        Self {
            settings,
            tolerances,
            clock,
            graph,
            shapes,
            proxies,
            pushed,
            aims,
            events,
            sensors,
            environment,
            characters,
            cutting,
            tracks,
            scratch,
        }
    }

    /// The settings, to change and hand to [`set_settings`](Self::set_settings).
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings, except for the units. A change to gravity, or turning sleep off, wakes every body.
    pub fn set_settings(&mut self, settings: Settings) -> Result {
        settings.check()?;
        if settings.units_per_meter != self.settings.units_per_meter {
            return Err(crate::Error::invalid("units_per_meter", "cannot change; make a new world"));
        }
        let old = std::mem::replace(&mut self.settings, settings);
        let gravity_changed = old.gravity_or_default() != self.gravity();
        self.graph.changed = true;
        if gravity_changed || (old.sleep && !settings.sleep) {
            let all: Vec<_> = self.graph.bodies.ids.iter().map(|(_, &body)| body).collect();
            all.into_iter().for_each(|body| self.graph.rouse(body));
        }
        if gravity_changed {
            self.notify(Notice::GravityChanged);
        }
        Ok(())
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> Vec2 {
        self.settings.gravity_or_default()
    }

    /// Changes gravity, and wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result {
        self.set_settings(self.settings.gravity(gravity))
    }

    /// See [`Settings::units_per_meter`].
    pub fn units_per_meter(&self) -> f32 {
        self.settings.units_per_meter
    }

    /// See [`Settings::substeps`].
    pub fn substeps(&self) -> u32 {
        self.settings.substeps
    }

    /// See [`Settings::sleep`].
    pub fn allows_sleep(&self) -> bool {
        self.settings.sleep
    }

    /// See [`Settings::hit_speed`].
    pub fn hit_speed(&self) -> f32 {
        self.settings.hit_speed_or_default()
    }

    /// See [`Settings::max_speed`].
    pub fn max_speed(&self) -> f32 {
        self.settings.max_speed_or_default()
    }

    /// The seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.clock.time
    }

    /// The steps taken so far, without those that were paused or had no length.
    pub fn step_count(&self) -> u64 {
        self.clock.steps
    }

    /// Whether steps do nothing.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Makes steps do nothing, or lets them go on. A paused world can still be edited and queried.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
    }

    /// Takes the next event of the last step. The world may be edited between calls; the events of such edits come
    /// with the next step's, and that step drops whatever has not been taken.
    #[doc(alias = "EventHandler", alias = "GetContactEvents", alias = "GetSensorEvents")]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = *self.events().first()?;
        self.events.taken += 1;
        Some(event)
    }

    /// The events of the last step that have not been taken.
    pub fn events(&self) -> &[Event] {
        &self.events.reported[self.events.taken..]
    }

    /// Moves the origin to `by`: every position becomes that much less, and nothing else changes. A large game does
    /// this now and then, so that the action stays where `f32` is precise.
    #[doc(alias = "ShiftOrigin")]
    pub fn shift_origin(&mut self, by: impl Into<Vec2>) -> Result {
        let by = check::vector("by", by.into())?;
        self.shift_everything(by);
        self.notify(Notice::OriginShifted(by));
        Ok(())
    }
}
