//! Which level is open, and how time passes in it.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use stun2d::{Driver, StepOptions, StepTimes, Vec2, World};
use stun2d_scene::{Example, ImportOptions, Stage};
use web_time::Instant;

use super::edit::{Edit, State};
use super::files::{Dropped, Files};
use super::timeline::Timeline;

const FIRST_EXAMPLE: &str = "harbour";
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

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Example(Example),
    /// The first of these that is a level. Which one that is shows only by trying, as a tileset may be JSON too.
    Files(Vec<PathBuf>),
}

pub struct Session {
    pub files: Files,
    pub import_options: ImportOptions,
    pub is_paused: bool,
    /// Whether the player has joined in since the start.
    pub is_touched: bool,
    /// Seconds of the scene for each real one.
    pub speed: f32,
    /// Where the pointer pulls the body that it holds.
    pub pull: Option<Vec2>,
    /// Why the level that was asked for, or the last edit, failed.
    pub problem: Option<String>,
    pub warnings: Vec<String>,
    /// The mean time of each stage of a step.
    pub stage_times: Vec<(&'static str, Duration)>,
    timeline: Timeline,
    /// The level as it began, and where it came from.
    opened: (Stage, Source),
    /// What to load when a file changes. It differs from what is open if it has never loaded.
    wanted: Source,
    driver: Driver,
    stopwatch: (StepTimes, u32),
}

impl Default for Session {
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let example = Example::named(FIRST_EXAMPLE).expect("it is built in");
        let stage = build(example);
        Self {
            files: Files::default(),
            import_options: ImportOptions::default(),
            is_paused: false,
            speed: 1.0,
            pull: None,
            problem: None,
            warnings: Vec::new(),
            stage_times: Vec::new(),
            timeline: Timeline::new(stage.clone()),
            driver: driver_for(&stage),
            opened: (stage, Source::Example(example)),
            wanted: Source::Example(example),
            is_touched: false,
            stopwatch: (StepTimes::new(|| START.elapsed()), 0),
        }
    }
}

fn build(example: Example) -> Stage {
    Stage::new(&example.scene()).expect("the examples are valid scenes")
}

fn driver_for(stage: &Stage) -> Driver {
    let mut driver = Driver::new(stage.dt()).expect("a level with a step of 0 does not load");
    driver.set_max_steps(MOST_STEPS).expect("it is in range");
    driver
}

impl Session {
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

    /// Where the scene that is at play came from.
    pub fn source(&self) -> &Source {
        &self.opened.1
    }

    /// What was last asked for, even if it failed.
    pub fn wanted(&self) -> &Source {
        &self.wanted
    }

    pub fn open_example(&mut self, example: Example) {
        self.wanted = Source::Example(example);
        self.reload();
    }

    /// Opens the level among `files`. If there is none, they are for the map that was asked for last.
    pub fn open_files(&mut self, files: Vec<Dropped>) {
        let levels: Vec<PathBuf> =
            files.iter().map(|(path, _)| path).filter(|path| self.files.may_be_a_level(path)).cloned().collect();
        files.into_iter().for_each(|(path, content)| self.files.insert(path, content));
        if !levels.is_empty() {
            self.wanted = Source::Files(levels);
            self.reload();
        } else if matches!(self.wanted, Source::Example(_)) {
            self.problem =
                Some("that is no level; drop a scene file, a Tiled map, an LDtk project or a R.U.B.E. export".into());
        } else {
            self.reload_if_changed();
        }
    }

    pub fn reload_if_changed(&mut self) {
        if self.files.have_changed() {
            self.reload();
        }
    }

    /// Starts the wanted level. If that fails, the scene goes on as it was.
    pub fn reload(&mut self) {
        self.files.forget_reads();
        let paths = match self.wanted.clone() {
            Source::Example(example) => return self.begin(build(example), Vec::new()),
            Source::Files(paths) => paths,
        };
        let mut problems = Vec::new();
        for path in paths {
            match self.files.load(&path, &self.import_options) {
                Ok((stage, warnings)) => {
                    self.wanted = Source::Files(vec![path]);
                    return self.begin(stage, warnings);
                }
                Err(problem) => problems.push(problem),
            }
        }
        self.problem = Some(problems.join("\n"));
    }

    fn begin(&mut self, stage: Stage, warnings: Vec<String>) {
        self.is_paused &= *self.source() == self.wanted;
        (self.opened, self.problem, self.warnings) = ((stage, self.wanted.clone()), None, warnings);
        self.restart();
    }

    pub fn restart(&mut self) {
        self.driver = driver_for(&self.opened.0);
        (self.timeline, self.is_touched) = (Timeline::new(self.opened.0.clone()), false);
    }

    pub fn edit(&mut self, edit: Edit) {
        self.is_touched = true;
        if let Err(error) = self.timeline.edit(edit) {
            self.problem = Some(error.to_string());
        }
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
        if matches!(self.source(), Source::Example(_)) && !self.is_touched && self.world().time() > ENCORE {
            self.restart();
        }
        let began = Instant::now();
        let due = self.driver.take_steps(seconds.min(LONGEST_FRAME) * self.speed).unwrap_or(0);
        for _ in (0..due).take_while(|&done| done == 0 || began.elapsed() < STEPPING_TIME) {
            self.step();
        }
    }

    fn step(&mut self) {
        if let Some(to) = self.pull.filter(|_| self.state().is_holding()) {
            self.edit(Edit::Pull(to));
        }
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
