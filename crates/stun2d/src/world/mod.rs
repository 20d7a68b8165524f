//! The world: everything that a game simulates, and the API through which it does so.

mod diff;
mod draw;
mod edits;
mod hash;
pub(crate) mod inventory;
mod moved;
pub(crate) mod snapshot;
mod step;
mod step_options;
pub(crate) mod tags;

pub use diff::Difference;
pub use edits::Edits;
pub use inventory::Object;
pub use step_options::{Counts, StepOptions, StepTimes};

use crate::dynamics::{Core, Settings};
use crate::error::{Error, Result, check};
use crate::event::Event;
use crate::features::{Edit, Features};
use crate::math::Vec2;
use crate::recording::Link;
use crate::recording::record;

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
    pub(crate) core: Core,
    pub(crate) features: Features,
    pub(crate) scratch: step::Scratch,
    /// Why [`World::new`] could not take its gravity. Each step reports it until another gravity is set.
    refused_gravity: Option<Error>,
    shown: moved::Shown,
    edits: Edits,
    pub(crate) link: Link,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let (refused_gravity, link) = (self.refused_gravity.clone(), self.link.for_copy());
        Self { refused_gravity, link, ..Self::from_parts(self.core.clone(), self.features.clone()) }
    }

    /// Makes this world a copy of `source`, in the memory that it has. That is how to save a frame and to roll back.
    fn clone_from(&mut self, source: &Self) {
        self.link.follow(source);
        self.shown.keep(&self.core.graph.bodies);
        self.edits = Edits::default();
        self.core.clone_from(&source.core);
        self.features.clone_from(&source.features);
        self.refused_gravity.clone_from(&source.refused_gravity);
        self.scratch.forget_schedule();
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
    /// An empty world in metres, with this gravity.
    ///
    /// A gravity that is not finite never enters the world. Every [`step`](Self::step) returns the error instead, until
    /// [`set_gravity`](Self::set_gravity) gives another. [`with_settings`](Self::with_settings) returns it at once.
    pub fn new(gravity: impl Into<Vec2>) -> Self {
        Self::with_settings(Settings::new().gravity(gravity)).unwrap_or_else(|error| Self {
            refused_gravity: Some(error),
            ..Self::from_checked(Settings::new().gravity(Vec2::ZERO))
        })
    }

    /// An empty world with these settings.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        settings.check().map(|()| Self::from_checked(settings))
    }

    fn from_checked(settings: Settings) -> Self {
        Self::from_parts(Core::new(settings), Features::default())
    }

    fn from_parts(core: Core, features: Features) -> Self {
        let (scratch, refused_gravity, shown, edits, link) = Default::default();
        Self { core, features, scratch, refused_gravity, shown, edits, link }
    }

    /// The settings, to change and hand to [`set_settings`](Self::set_settings).
    pub fn settings(&self) -> Settings {
        self.core.settings
    }

    /// Changes the settings, except for the units. A change to gravity, or turning sleep off, wakes every body.
    pub fn set_settings(&mut self, settings: Settings) -> Result {
        record!(self.set_settings(settings));
        settings.check()?;
        if settings.units_per_meter != self.core.settings.units_per_meter {
            return Err(Error::invalid("units_per_meter", "cannot change; make a new world"));
        }
        let old = std::mem::replace(&mut self.core.settings, settings);
        let gravity_changed = old.gravity_or_default() != self.gravity();
        self.core.graph.changed = true;
        if gravity_changed || (old.sleep && !settings.sleep) {
            let all: Vec<_> = self.core.graph.bodies.ids.iter().map(|(_, &body)| body).collect();
            all.into_iter().for_each(|body| self.core.graph.wake_and_reset_timer(body));
        }
        if gravity_changed {
            self.refused_gravity = None;
            self.notify(Edit::GravityChanged);
        }
        Ok(())
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> Vec2 {
        self.core.gravity()
    }

    /// Changes gravity, and wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result {
        record!(self.set_gravity(gravity: Vec2));
        self.set_settings(self.core.settings.gravity(gravity)).map(|()| self.refused_gravity = None)
    }

    /// See [`Settings::units_per_meter`].
    pub fn units_per_meter(&self) -> f32 {
        self.core.settings.units_per_meter
    }

    /// See [`Settings::substeps`].
    pub fn substeps(&self) -> u32 {
        self.core.settings.substeps
    }

    /// See [`Settings::sleep`].
    pub fn allows_sleep(&self) -> bool {
        self.core.settings.sleep
    }

    /// See [`Settings::hit_speed`].
    pub fn hit_speed(&self) -> f32 {
        self.core.settings.hit_speed_or_default()
    }

    /// See [`Settings::max_speed`].
    pub fn max_speed(&self) -> f32 {
        self.core.settings.max_speed_or_default()
    }

    /// The seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.core.clock.time
    }

    /// The steps taken so far, without those that were paused or had no length.
    pub fn step_count(&self) -> u64 {
        self.core.clock.steps
    }

    /// Whether steps do nothing.
    pub fn is_paused(&self) -> bool {
        self.core.clock.paused
    }

    /// Makes steps do nothing, or lets them go on. A paused world can still be edited and queried.
    pub fn set_paused(&mut self, paused: bool) {
        record!(self.set_paused(paused));
        self.core.clock.paused = paused;
    }

    /// Takes the next event of the last step. The world may be edited between calls; the events of such edits come
    /// with the next step's, and that step drops whatever has not been taken.
    #[doc(alias = "EventHandler", alias = "GetContactEvents", alias = "GetSensorEvents")]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = *self.events().first()?;
        self.core.events.taken += 1;
        Some(event)
    }

    /// The events of the last step that have not been taken.
    pub fn events(&self) -> &[Event] {
        self.core.events.unread()
    }

    /// Moves the origin to `by`: every position becomes that much less, and nothing else changes. A large game does
    /// this now and then, so that the action stays where `f32` is precise.
    #[doc(alias = "ShiftOrigin")]
    pub fn shift_origin(&mut self, by: impl Into<Vec2>) -> Result {
        record!(self.shift_origin(by: Vec2));
        let by = check::vector("by", by)?;
        self.core.shift_origin(by);
        self.edits = Edits { bodies: None, origin_shift: self.edits.origin_shift + by };
        self.notify(Edit::OriginShifted(by));
        Ok(())
    }

    /// Checks the engine's own structures, which is slow. An error means a fault in the engine, not in the game.
    pub fn validate(&self) -> Result {
        let verdict =
            self.core.validate().and_then(|()| self.features.all().try_for_each(|it| it.validate(&self.core)));
        verdict
            .map_err(|fault| Error::invalid("the world", format_args!("is inconsistent: {fault}; please report this")))
    }
}
