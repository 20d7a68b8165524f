//! The playground without its window, and how time passes in it.

use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use stun2d::{Driver, StepOptions, StepTimes, World};
use stun2d_scene::{Example, Stage};
use web_time::Instant;

use super::document::{Document, Origin};
use super::edit::{Edit, Grip, State};
use super::history::{History, Version};
use super::host::Host;
use super::imports::Imports;
use super::keeping::Kept;
use super::things::Thing;
use super::timeline::Timeline;

pub(super) const FIRST_EXAMPLE: &str = "harbour";
/// In seconds. An example has played out by now, and begins again unless the player has joined in.
const ENCORE: f64 = 15.0;
/// In seconds. After a longer frame the scene falls behind, where catching up would make the next frame longer still.
const LONGEST_FRAME: f32 = 0.1;
/// A frame takes no more steps once they have cost this much, so that the window answers in any scene.
const STEPPING_TIME: Duration = Duration::from_millis(30);
/// The steps over which stage times are averaged. A browser's clock is too coarse for one.
const TIMED_STEPS: u32 = 30;
/// In one frame. It is far more than usual, since a scene may have very short steps.
const MOST_STEPS: u32 = 1000;
const MOST_WARNINGS: usize = 100;

pub struct Session {
    pub imports: Imports,
    pub history: History,
    pub is_paused: bool,
    /// Whether the player has joined in since the start.
    pub is_touched: bool,
    /// Seconds of the scene for each real one.
    pub speed: f32,
    /// What the pointer holds. Like the buttons, it reaches the scene with the next step, so that a click in the past
    /// discards nothing.
    pub grip: Option<Grip>,
    pub selection: Option<Thing>,
    /// Why a level could not be opened or kept.
    pub problem: Option<String>,
    /// Why a tool had no effect, or what has just been done.
    pub notice: Option<String>,
    pub warnings: Vec<String>,
    /// The mean time of each stage of a step.
    pub stage_times: Vec<(&'static str, Duration)>,
    pub(super) host: Box<dyn Host>,
    pub(super) kept: Kept,
    pub(super) version: Version,
    pub(super) levels_opened: u64,
    timeline: Timeline,
    /// The buttons for the next step, in order of pressing, each with whether it is still down.
    buttons: Vec<(String, bool)>,
    driver: Driver,
    stopwatch: (StepTimes, u32),
}

fn driver_for(stage: &Stage) -> Driver {
    let mut driver = Driver::new(stage.dt()).expect("a level with a step of 0 does not load");
    driver.set_max_steps(MOST_STEPS).expect("it is in range");
    driver
}

impl Session {
    /// Starts with what the page's address asks for, or else with an example.
    pub fn new(host: impl Host + 'static) -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let document = Document::of_example(Example::named(FIRST_EXAMPLE).expect("it is built in"));
        let mut session = Self {
            imports: Imports::default(),
            history: History::default(),
            is_paused: false,
            is_touched: false,
            speed: 1.0,
            grip: None,
            selection: None,
            problem: None,
            notice: None,
            warnings: Vec::new(),
            stage_times: Vec::new(),
            kept: Kept::new(&host),
            host: Box::new(host),
            timeline: Timeline::new(document.stage.clone()),
            buttons: Vec::new(),
            driver: driver_for(&document.stage),
            version: Version { document: document.into(), level: 0 },
            levels_opened: 0,
            stopwatch: (StepTimes::new(|| START.elapsed()), 0),
        };
        session.keep();
        session
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.version.document
    }

    /// A number that changes when another level is opened, and not when this one is changed or reloaded.
    pub fn level(&self) -> u64 {
        self.version.level
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    pub fn world(&self) -> &World {
        self.state().world()
    }

    /// How far through the last step to draw the bodies.
    pub fn blend(&self) -> f32 {
        if self.is_paused { 1.0 } else { self.driver.blend() }
    }

    /// Takes back all that the player has done in play.
    pub fn restart(&mut self) {
        self.play(None);
        self.speed = 1.0;
        self.is_touched = false;
    }

    /// Goes on with a timeline of the document, or else with a new one. Gives the timeline that it replaces.
    pub(super) fn play(&mut self, timeline: Option<Timeline>) -> Timeline {
        let stage = &self.version.document.stage;
        self.driver = driver_for(stage);
        self.grip = None;
        std::mem::replace(&mut self.timeline, timeline.unwrap_or_else(|| Timeline::new(stage.clone())))
    }

    /// Pauses at the start of the level.
    pub fn rewind(&mut self) {
        if !self.timeline.span().contains(&0) {
            self.play(None);
        }
        self.go_to(0);
    }

    /// Tells whether the edit had an effect. If it had none, the notice says why.
    pub fn edit(&mut self, edit: Edit) -> bool {
        self.is_touched = true;
        self.notice = self.timeline.edit(edit).err().map(|reason| reason.to_string());
        self.notice.is_none()
    }

    /// Says whether a button of the level is down. A tap that falls between two steps is held for one step.
    pub fn set_button(&mut self, name: &str, is_down: bool) {
        match self.buttons.iter_mut().find(|(held, _)| held == name) {
            Some((_, is_still_down)) => *is_still_down = is_down,
            None if is_down => self.buttons.push((name.into(), true)),
            None => {}
        }
        self.buttons.retain(|&(_, is_down)| is_down || !self.is_paused);
    }

    /// Pauses at a step. One that is yet to come is a single new step.
    pub fn go_to(&mut self, step: u64) {
        (self.is_paused, self.is_touched) = (true, true);
        let end = *self.timeline.span().end();
        self.timeline.seek(step);
        if step > end {
            self.step();
        }
    }

    /// Takes the steps that are due after `seconds` of real time.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_paused {
            return;
        }
        if matches!(self.document().origin, Origin::Example(_)) && !self.is_touched && self.world().time() > ENCORE {
            self.play(None);
        }
        let began = Instant::now();
        let due = self.driver.take_steps(seconds.min(LONGEST_FRAME) * self.speed).unwrap_or(0);
        for _ in (0..due).take_while(|&done| done == 0 || began.elapsed() < STEPPING_TIME) {
            self.step();
        }
    }

    /// The edits that give the scene what the player now holds.
    fn inputs(&self) -> Vec<Edit> {
        let stage = &self.state().stage;
        let wanted: Vec<_> = self.buttons.iter().map(|(name, _)| name).collect();
        let known: Vec<_> = stage.buttons().map(|button| &button.name).collect();
        let released = known.iter().filter(|name| stage.is_held(name) && !wanted.contains(name));
        let pressed = wanted.iter().filter(|name| !stage.is_held(name) && known.contains(name));
        let buttons = released.chain(pressed).map(|&name| Edit::SetButton(name.clone(), !stage.is_held(name)));
        buttons.chain((self.grip != self.state().grip()).then_some(Edit::SetGrip(self.grip))).collect()
    }

    fn step(&mut self) {
        for edit in self.inputs() {
            self.edit(edit);
        }
        self.buttons.retain(|&(_, is_down)| is_down);
        let (times, steps) = &mut self.stopwatch;
        for warning in self.timeline.step(StepOptions::new().times(times)) {
            if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        *steps = (*steps + 1) % TIMED_STEPS;
        if *steps == 0 {
            self.stage_times = times.iter().map(|(stage, time)| (stage, time / TIMED_STEPS)).collect();
            times.reset();
        }
    }
}
