//! Steps of one length, for frames of any length.
//!
//! The frames' time is saved up and spent in whole steps, and bodies are drawn between the last two.

use crate::dynamics::body::BodyRef;
use crate::error::{Result, check};
use crate::event::Event;
use crate::math::Transform;
use crate::world::{StepOptions, World};

/// At 60 steps a second, a game keeps real time down to 7.5 frames a second.
const DEFAULT_MAX_STEPS: u32 = 8;

/// A step is due when all but this share of its time has come, so that a frame of 1/20 s is three steps of 1/60 s,
/// however both were rounded.
const ROUNDING: f64 = 1e-5;

/// Why a [`Driver`] calls the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tick {
    /// A step is about to be taken. Apply forces now: they last for one step.
    BeforeStep,
    /// The step that has just been taken reported this.
    Event(Event),
}

/// Turns the time of frames into steps of one length, so that a game plays the same at any frame rate.
///
/// ```
/// use stun2d::{Body, Driver, Event, Shape, Tick, World};
///
/// let mut world = World::new([0.0, -9.81]);
/// let rocket = world.add_body(Body::dynamic().shape(Shape::rect(1.0, 2.0).events(true)))?;
/// let (mut driver, mut damage) = (Driver::new(1.0 / 60.0)?, 0.0);
///
/// for _frame in 0..144 {
///     driver.advance(&mut world, 1.0 / 144.0, |world, tick| {
///         match tick {
///             Tick::BeforeStep => world.body_mut(rocket)?.apply_force([0.0, 30.0])?,
///             Tick::Event(Event::Hit { speed, .. }) => damage += speed,
///             _ => {}
///         }
///         Ok(())
///     })?;
///     let draw_at = driver.transform(world.body(rocket)?);
/// }
/// assert_eq!(world.step_count(), 60);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "accumulator", alias = "FixedTimestep")]
pub struct Driver {
    dt: f32,
    max_steps: u32,
    /// The time that has come and has not been simulated, in steps.
    owed: f64,
    dropped_time: f64,
}

impl Driver {
    /// A driver whose steps last `dt` seconds, such as 1/60.
    pub fn new(dt: f32) -> Result<Self> {
        let dt = check::range("dt", dt, 1e-9, 100.0)?;
        Ok(Self { dt, max_steps: DEFAULT_MAX_STEPS, owed: 0.0, dropped_time: 0.0 })
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The most steps that one frame takes; 8 by default.
    pub fn max_steps(&self) -> u32 {
        self.max_steps
    }

    /// Caps the steps of one frame. Time beyond that is dropped, so a machine that cannot keep up plays in slow
    /// motion, where catching up would make each frame longer than the last.
    pub fn set_max_steps(&mut self, steps: u32) -> Result {
        check::count("max_steps", steps as usize, 1, 1_000_000).map(|_| self.max_steps = steps)
    }

    /// The seconds that the cap on steps has dropped so far.
    pub fn dropped_time(&self) -> f64 {
        self.dropped_time
    }

    /// Takes the steps that are due after `frame_time` more seconds, and gives their number, which may be 0.
    ///
    /// `game` is called before each step, and after it with each of its events, and may edit the world. An error from
    /// it ends the call and loses nothing: the next call delivers the remaining events and takes the remaining steps.
    /// No time passes for a paused world.
    pub fn advance(
        &mut self,
        world: &mut World,
        frame_time: f32,
        game: impl FnMut(&mut World, Tick) -> Result,
    ) -> Result<u32> {
        self.advance_with(world, frame_time, StepOptions::new(), game)
    }

    /// Like [`advance`](Self::advance), with threads, a contact hook or a stopwatch for every step.
    pub fn advance_with(
        &mut self,
        world: &mut World,
        frame_time: f32,
        mut options: StepOptions<'_>,
        mut game: impl FnMut(&mut World, Tick) -> Result,
    ) -> Result<u32> {
        check::not_negative("frame_time", frame_time)?;
        if !world.is_paused() {
            self.save_up(frame_time);
        }
        deliver_events(world, &mut game)?;
        let mut steps = 0;
        while self.steps_due() >= 1.0 && !world.is_paused() {
            game(world, Tick::BeforeStep)?;
            if world.is_paused() {
                break;
            }
            world.step_with(self.dt, options.reborrow())?;
            (self.owed, steps) = (self.owed - 1.0, steps + 1);
            deliver_events(world, &mut game)?;
        }
        Ok(steps)
    }

    /// Gives the number of steps that are due after `frame_time` more seconds, and counts them as taken. It is for a
    /// game that takes the steps itself, in place of [`advance`](Self::advance).
    ///
    /// ```
    /// let mut driver = stun2d::Driver::new(0.02)?;
    /// assert_eq!(driver.take_steps(0.05)?, 2);
    /// assert!((driver.blend() - 0.5).abs() < 1e-4);
    /// assert_eq!(driver.take_steps(0.01)?, 1);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn take_steps(&mut self, frame_time: f32) -> Result<u32> {
        self.save_up(check::not_negative("frame_time", frame_time)?);
        let due = self.steps_due();
        self.owed -= due;
        Ok(due as u32)
    }

    fn steps_due(&self) -> f64 {
        (self.owed + ROUNDING).floor()
    }

    fn save_up(&mut self, frame_time: f32) {
        let (dt, most) = (f64::from(self.dt), f64::from(self.max_steps));
        self.owed += f64::from(frame_time) / dt;
        let due = self.steps_due();
        if due > most {
            self.owed = self.owed - due + most;
            self.dropped_time += (due - most) * dt;
        }
    }

    /// How far the present frame is between the start and the end of the last step, from 0 to 1.
    #[doc(alias = "alpha", alias = "overstep_fraction")]
    pub fn blend(&self) -> f32 {
        self.owed.clamp(0.0, 1.0) as f32
    }

    /// Where to draw a body in this frame. Motion is smooth, and one step behind; a teleport shows at once.
    #[doc(alias = "interpolate")]
    pub fn transform(&self, body: BodyRef<'_>) -> Transform {
        body.sweep().at(self.blend())
    }
}

fn deliver_events(world: &mut World, game: &mut impl FnMut(&mut World, Tick) -> Result) -> Result {
    while let Some(event) = world.next_event() {
        game(world, Tick::Event(event))?;
    }
    Ok(())
}
