//! The recent past, in bounded memory.
//!
//! The engine is deterministic, so it is enough to keep a copy of the state now and then, with the edits made since.
//! Any other moment is played again from the copy before it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use stun2d::{StepOptions, World};
use stun2d_scene::Stage;
use web_time::Instant;

use super::edit::{Edit, Outcome, State};
use super::soft::particle_count;
use super::toys::dynamic_bodies;

/// Steps between copies, and so the most that a jump has to play.
pub const CHAPTER_STEPS: u64 = 20;
/// Two minutes, at 60 steps a second.
pub const MOST_CHAPTERS: usize = 360;
/// The most bodies, shapes, joints and pairs in all copies together, at roughly half a kilobyte each.
pub const MOST_ITEMS: usize = 400_000;
/// The particles that take as much memory as one item.
const PARTICLES_PER_ITEM: usize = 12;

/// What is plotted of one step.
#[derive(Clone, Copy)]
pub struct Sample {
    /// In joules.
    pub kinetic: f32,
    /// In joules: that of gravity, from the world's origin.
    pub potential: f32,
    pub milliseconds: f32,
}

impl Sample {
    fn new(world: &World, began: Instant) -> Self {
        let mut sample = Self { kinetic: 0.0, potential: 0.0, milliseconds: 1e3 * began.elapsed().as_secs_f32() };
        let square_meter = world.units_per_meter().powi(2);
        for body in dynamic_bodies(world) {
            let twice =
                body.mass() * body.velocity().length_squared() + body.inertia() * body.angular_velocity().powi(2);
            sample.kinetic += 0.5 * twice / square_meter;
            sample.potential -= body.mass() * body.gravity_scale() * world.gravity().dot(body.center()) / square_meter;
        }
        for liquid in world.liquids() {
            let mass = liquid.definition().density * liquid.spacing().powi(2);
            for particle in liquid.particles() {
                sample.kinetic += 0.5 * mass * particle.velocity.length_squared() / square_meter;
                sample.potential -= mass * world.gravity().dot(particle.position) / square_meter;
            }
        }
        sample
    }
}

/// A copy of the state after a step, and the edits from then until the next copy.
struct Chapter {
    start: u64,
    state: State,
    items: usize,
    /// Each with the number of steps that came before it.
    edits: Vec<(u64, Edit)>,
    /// One for each step after `start`.
    samples: Vec<Sample>,
}

impl Chapter {
    fn new(start: u64, state: &State) -> Self {
        let counts = state.world().counts();
        let liquid = particle_count(state.world()) / PARTICLES_PER_ITEM;
        let items = counts.bodies + counts.shapes + counts.joints + counts.pairs + liquid;
        Self { start, state: state.clone(), items, edits: Vec::new(), samples: Vec::new() }
    }

    /// Whatever fails here failed the first time too, and was reported then.
    fn redo_edits(&self, state: &mut State, now: u64) {
        self.edits.iter().filter(|(at, _)| *at == now).for_each(|(_, edit)| _ = state.apply(edit));
    }

    fn redo_step(&self, state: &mut State, next: u64) {
        _ = (state.stage.step(), state.stage.take_warnings());
        self.redo_edits(state, next);
    }
}

/// A scene at play, which can be put back to any recent step. A step or an edit in the past forgets what followed.
pub struct Timeline {
    /// After `now` steps, and all edits that came before the next.
    state: State,
    now: u64,
    end: u64,
    /// Never empty.
    chapters: VecDeque<Chapter>,
}

impl Timeline {
    pub fn new(stage: Stage) -> Self {
        let state = State::new(stage);
        Self { chapters: [Chapter::new(0, &state)].into(), state, now: 0, end: 0 }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    /// The steps that it can go to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.chapters[0].start..=self.end
    }

    /// The samples of the steps up to now, the newest first.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let all = self.chapters.iter().rev().flat_map(|chapter| chapter.samples.iter().rev().copied());
        all.skip((self.end - self.now) as usize)
    }

    pub fn edit(&mut self, edit: Edit) -> Outcome {
        // What has no effect is not worth the future.
        if self.now < self.end {
            self.state.clone().apply(&edit)?;
        }
        self.forget_the_future();
        let (outcome, now) = (self.state.apply(&edit), self.now);
        self.last_chapter().edits.push((now, edit));
        outcome
    }

    /// Takes a new step, and gives whatever the scene's script has to complain of.
    pub fn step(&mut self, options: StepOptions<'_>) -> Vec<String> {
        self.forget_the_future();
        let began = Instant::now();
        let refusal = self.state.stage.step_with(options).err();
        let sample = Sample::new(self.state.world(), began);
        self.last_chapter().samples.push(sample);
        let mut complaints = self.state.stage.take_warnings();
        complaints.extend(refusal.map(|error| error.to_string()));
        self.now += 1;
        self.end = self.now;
        if self.now.is_multiple_of(CHAPTER_STEPS) {
            self.chapters.push_back(Chapter::new(self.now, &self.state));
            self.forget_the_distant_past();
        }
        complaints
    }

    /// Goes to the step in its span that is nearest to `step`.
    pub fn seek(&mut self, step: u64) {
        let step = step.clamp(*self.span().start(), self.end);
        let chapter = &self.chapters[self.chapters.partition_point(|chapter| chapter.start <= step) - 1];
        if !(chapter.start..=step).contains(&self.now) {
            (self.state, self.now) = (chapter.state.clone(), chapter.start);
            chapter.redo_edits(&mut self.state, self.now);
        }
        while self.now < step {
            self.now += 1;
            chapter.redo_step(&mut self.state, self.now);
        }
    }

    /// Plays its whole span again, into a file for `stun2d replay`.
    pub fn recording(&self) -> Vec<u8> {
        let mut state = self.chapters[0].state.clone();
        let recorder = state.stage.world_mut().record();
        for chapter in &self.chapters {
            chapter.redo_edits(&mut state, chapter.start);
            (1..=chapter.samples.len() as u64).for_each(|step| chapter.redo_step(&mut state, chapter.start + step));
        }
        let mut file = Vec::new();
        recorder.write_to(&mut file).expect("memory takes all that is written");
        file
    }

    fn last_chapter(&mut self) -> &mut Chapter {
        self.chapters.back_mut().expect("there is always a chapter")
    }

    fn forget_the_future(&mut self) {
        let now = self.now;
        if std::mem::replace(&mut self.end, now) > now {
            self.chapters.retain(|chapter| chapter.start <= now);
            let last = self.last_chapter();
            last.edits.retain(|(at, _)| *at <= now);
            last.samples.truncate((now - last.start) as usize);
        }
    }

    fn forget_the_distant_past(&mut self) {
        let mut items: usize = self.chapters.iter().map(|chapter| chapter.items).sum();
        while self.chapters.len() > MOST_CHAPTERS || (items > MOST_ITEMS && self.chapters.len() > 2) {
            items -= self.chapters.pop_front().map_or(0, |chapter| chapter.items);
        }
    }
}
