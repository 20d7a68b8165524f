//! Plays a script of calls on a world and its twin, and cuts a failing one down.

use crate::altered::load_without_cache;
use crate::calls::{self, Call};
use crate::common::{DT, grounded, pyramid};
use crate::dice::Dice;
use crate::ledger::Ledger;
use std::panic::{AssertUnwindSafe, catch_unwind};
use stun2d::{ContactEdit, Recorder, Replay, Simd, StepOptions, Threads, World};

const MOVES: usize = 300;

#[derive(Clone, Copy)]
enum Action {
    Call(&'static Call),
    Step,
    /// Keeps a clone, and replaces the twin with another.
    Save,
    /// Takes the twin back to the clone, and replays what has happened since.
    RollBack,
    /// Replaces the twin with what a snapshot of it loads as.
    Reload,
}

/// An action, and the seed of its values.
type Move = (Action, u64);

#[derive(Clone)]
pub struct Script {
    hostility: f32,
    /// Whether there are enough bodies for a step to call on threads.
    is_large: bool,
    moves: Vec<Move>,
}

impl Script {
    /// Each script leaves out some of the calls, so that the rest get further than they would among them all.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let calls = calls::all().filter(|call| call.weight > 8 || rng.u8(..5) > 1);
        let mut actions: Vec<_> = calls.flat_map(|call| vec![Action::Call(call); call.weight]).collect();
        let share = actions.len() / 40;
        actions.extend(
            [(Action::Step, 8), (Action::Save, 1), (Action::RollBack, 1), (Action::Reload, 1)]
                .iter()
                .flat_map(|&(action, shares)| vec![action; shares * share]),
        );
        let is_large = seed % 50 == 7;
        let moves = (0..if is_large { MOVES / 5 } else { MOVES })
            .map(|_| (actions[rng.usize(..actions.len())], rng.u64(..)))
            .collect();
        Self { hostility: [0.0, 0.01, 0.1][seed as usize % 3], is_large, moves }
    }

    /// Says which promise was broken, in words that do not depend on the values.
    pub fn play(&self, log: &mut Option<String>) -> Result<(), String> {
        catch_unwind(AssertUnwindSafe(|| {
            let mut trial = Trial::new(self);
            self.moves.iter().try_for_each(|&next| trial.make(next, log))?;
            trial.finish()
        }))
        .unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(format!("a panic: {}", without_digits(text.unwrap_or_default())))
        })
    }

    /// Drops ever shorter runs of moves, as long as the fault stays.
    pub fn shrunk(mut self, fault: &str) -> Self {
        for length in [128, 64, 32, 16, 8, 4, 2, 1, 1] {
            for start in (0..self.moves.len()).step_by(length).rev() {
                let mut shorter = self.clone();
                shorter.moves.drain(start..self.moves.len().min(start + length));
                if shorter.play(&mut None).is_err_and(|other| other == fault) {
                    self = shorter;
                }
            }
        }
        self
    }
}

struct Trial {
    hostility: f32,
    world: World,
    twin: World,
    saved: World,
    /// The moves that were not refused since the save.
    since_save: Vec<Move>,
    threads: Threads,
    ledger: Ledger,
    /// Of `world`, with the calls that were refused.
    recorder: Recorder,
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

fn without_digits(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_digit(), "")
}

impl Trial {
    fn new(script: &Script) -> Self {
        let mut world = grounded();
        pyramid(&mut world, 20.0, if script.is_large { 30 } else { 0 });
        let (twin, saved, threads) = (world.clone(), world.clone(), Threads::new(if script.is_large { 3 } else { 1 }));
        Self {
            hostility: script.hostility,
            recorder: world.record(),
            world,
            twin,
            saved,
            since_save: Vec::new(),
            threads,
            ledger: Ledger::default(),
        }
    }

    fn make(&mut self, (action, seed): Move, log: &mut Option<String>) -> Result<(), String> {
        let mut dice = Dice::new(seed, self.hostility, log);
        match action {
            Action::Call(call) => {
                dice.note(format_args!("\n  {}", call.name));
                let outcome = (call.make)(&mut self.world, &mut dice);
                self.check_that_an_edit_shows()?;
                if let Ok(answer) = dice.note(outcome) {
                    ensure(!answer.contains("NaN"), "an answer is NaN")?;
                    self.since_save.push((action, seed));
                    ensure(self.replay((action, seed)) == Ok(answer), "the twin answered differently")?;
                }
            }
            Action::Step => {
                dice.note(format_args!("\n  step"));
                // Each is a move of its own to the twin, so that every step's events are compared.
                for _ in 0..dice.pick(&[1, 1, 1, 2, 5, 40]) {
                    if step(&mut self.world, seed, self.hostility, Simd::default(), None, log).is_ok() {
                        self.since_save.push((action, seed));
                        ensure(self.replay((action, seed)).is_ok(), "the twin refused a step")?;
                        self.ledger.record(&self.world)?;
                        self.compare()?;
                    }
                }
            }
            Action::Save => {
                dice.note(format_args!("\n  save"));
                self.saved.clone_from(&self.twin);
                self.twin = self.world.clone();
                self.since_save.clear();
            }
            Action::RollBack => {
                dice.note(format_args!("\n  roll back"));
                self.twin.clone_from(&self.saved);
                let moves = std::mem::take(&mut self.since_save);
                ensure(moves.into_iter().all(|old| self.replay(old).is_ok()), "a replayed call was refused")?;
                self.saved.clone_from(&self.world);
                ensure(calls::describe(&self.world) == calls::describe(&self.twin), "a replay reads differently")?;
            }
            Action::Reload => {
                dice.note(format_args!("\n  save and load"));
                self.reload()?;
            }
        }
        self.compare()
    }

    /// The twin has not had the last call yet. If the worlds read differently, the hash and `diff` must tell.
    fn check_that_an_edit_shows(&self) -> Result<(), String> {
        let is_alike = self.world.state_hash() == self.twin.state_hash();
        ensure(is_alike == self.world.diff(&self.twin).is_empty(), "the hash and the diff disagree")?;
        ensure(!is_alike || calls::describe(&self.world) == calls::describe(&self.twin), "the hash misses an edit")
    }

    fn reload(&mut self) -> Result<(), String> {
        let snapshot = self.twin.save(&[]);
        let loaded = World::load(&snapshot).map_err(|error| without_digits(&error.to_string()))?;
        ensure(loaded.is_exact, "a snapshot's cache was dropped")?;
        self.twin = loaded.world;
        self.twin.validate().map_err(|error| error.to_string())?;
        ensure(self.twin.save(&[]) == snapshot, "a loaded world saves differently")?;
        ensure(calls::describe(&self.world) == calls::describe(&self.twin), "a loaded world reads differently")?;

        let mut later_release = load_without_cache(&snapshot);
        later_release.step(DT).map_err(|error| error.to_string())?;
        later_release.validate().map_err(|error| error.to_string())
    }

    fn replay(&mut self, (action, seed): Move) -> stun2d::Result<String> {
        if let Action::Call(call) = action {
            return (call.make)(&mut self.twin, &mut Dice::new(seed, self.hostility, &mut None));
        }
        let levels = Simd::available();
        let simd = levels[seed as usize % levels.len()];
        step(&mut self.twin, seed, self.hostility, simd, Some(&mut self.threads), &mut None).map(|()| String::new())
    }

    fn compare(&self) -> Result<(), String> {
        self.world.validate().map_err(|error| error.to_string())?;
        ensure(self.world.state_hash() == self.twin.state_hash(), "the twin's hash differs")?;
        ensure(self.world.first_difference(&self.twin).is_none(), "a body of the twin differs")?;
        ensure(self.world.is_paused() == self.twin.is_paused(), "only one twin is paused")?;
        // The twin's rollbacks add to its moved bodies, after those of the last step.
        let moved = |world: &World| world.moved_bodies().map(|body| body.id()).collect::<Vec<_>>();
        ensure(moved(&self.twin).starts_with(&moved(&self.world)), "the twin has moved other bodies")?;
        let events = format!("{:?}", self.world.events());
        ensure(!events.contains("NaN") && !events.contains("inf"), "an event is not finite")?;
        ensure(self.world.events() == self.twin.events(), "the twin's events differ")
    }

    /// Removes everything, which must end all that has begun.
    fn finish(mut self) -> Result<(), String> {
        let description = calls::describe(&self.world);
        ensure(description == calls::describe(&self.twin), "the twin reads differently")?;
        ensure(!description.contains("NaN"), "something reads as NaN")?;
        let ids: Vec<_> = self.world.bodies().map(|body| body.id()).collect();
        ids.into_iter().for_each(|id| self.world.remove_body(id).unwrap());
        self.world.set_paused(false);
        self.world.step(DT).unwrap();
        self.world.validate().map_err(|error| error.to_string())?;
        let counts = self.world.counts();
        ensure(counts.shapes + counts.joints + counts.pairs + counts.awake_bodies == 0, "something outlived its body")?;
        self.ledger.record(&self.world)?;
        self.check_recording()?;
        self.ledger.close()
    }

    fn check_recording(&self) -> Result<(), String> {
        let mut bytes = Vec::new();
        self.recorder.write_to(&mut bytes).unwrap();
        let mut replay = Replay::new(&bytes).map_err(|error| error.to_string())?;
        while let Some(step) = replay.step().map_err(|error| error.to_string())? {
            ensure(step.hash == step.recorded_hash, "a recording plays differently")?;
        }
        ensure(replay.world().state_hash() == self.world.state_hash(), "a recording ends differently")
    }
}

/// A step, with a hook that meddles. The length is mostly the usual one.
fn step(
    world: &mut World,
    seed: u64,
    hostility: f32,
    simd: Simd,
    threads: Option<&mut Threads>,
    log: &mut Option<String>,
) -> stun2d::Result {
    let mut dice = Dice::new(!seed, hostility, log);
    let dt = if dice.one_in(5) { dice.number(0.0, 0.1) } else { DT };
    let mut hook = |contact: &mut ContactEdit| match dice.below(8) {
        0 => contact.veto(),
        1 => drop(contact.set_friction(dice.number(0.0, 2.0))),
        2 => drop(contact.set_restitution(dice.number(0.0, 1.0))),
        3 => drop(contact.set_surface_speed(dice.signed(5.0))),
        4 => {
            let seen = (contact.normal(), contact.separation(), contact.relative_velocity(), contact.surface_speed());
            assert!(!format!("{seen:?}").contains("NaN"), "a hook sees NaN");
        }
        _ => {}
    };
    let options = StepOptions::new().simd(simd).hook(&mut hook);
    world.step_with(dt, if let Some(threads) = threads { options.threads(threads) } else { options })
}
