//! One step, stage by stage.
//!
//! Collision takes at most eight lanes. It waits for memory, and in a small world it seldom has the pairs to fill more.

use super::step_options::Stage;
use super::{StepOptions, StepTimes, World};
use crate::collision::broad_phase::{BoxUpdates, PairFinder, Proxies};
use crate::collision::narrow_phase;
use crate::collision::narrow_phase::{CollisionView, Hook, Reporter, Updater};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::ccd::{Impacts, Surroundings};
use crate::dynamics::islands::Schedule;
use crate::dynamics::solver::{Job, Outcome, Solver};
use crate::dynamics::{Core, Graph, StepForces, islands};
use crate::error::{Result, check};
use crate::event::{Event, Removal};
use crate::features::character::{CharacterScratch, Characters};
use crate::features::liquids::{Flow, LiquidScratch};
use crate::features::{Edit, Features};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;
use crate::tuning::work::{THREADS_FROM, WORTH_RELEASING};
use stun2d_lanes::{Kernel, Lanes, Team};

/// The memory of the stages. It holds no state, so a clone starts without it and a rollback keeps its own.
#[derive(Default)]
pub(crate) struct Scratch {
    pairs: PairFinder,
    updater: Updater,
    pub schedule: Schedule,
    is_scheduled: bool,
    /// The manifolds after the first step, and zero once [`World::release_loading_memory`] has acted on that.
    loaded_manifolds: Option<usize>,
    reporter: Reporter,
    solver: Solver,
    pub impacts: Impacts,
    boxes: BoxUpdates,
    non_finite: Vec<BodyId>,
    overloaded: Vec<BodyId>,
    broken: Vec<JointId>,
    characters: CharacterScratch,
    liquids: LiquidScratch,
    forces: StepForces,
}

impl Scratch {
    pub fn forget_schedule(&mut self) {
        self.is_scheduled = false;
        self.liquids.movers.clear();
    }

    pub fn island_counts(&self) -> (usize, usize) {
        if self.is_scheduled { (self.schedule.islands().len(), self.schedule.blocks.list.len()) } else { (0, 0) }
    }
}

/// A step that is waiting for its lanes.
struct Step<'a, 'b, 'c> {
    world: &'a mut World,
    dt: f32,
    team: &'a mut Team<'b>,
    hook: Option<&'a mut Hook<'c>>,
    times: Option<&'a mut StepTimes>,
}

impl Kernel for Step<'_, '_, '_> {
    #[rustfmt::skip]
    fn run<L: Lanes>(self) {
        let Self { world, dt, team, mut hook, mut times } = self;
        let mut lap = |stage| times.iter_mut().for_each(|times| times.lap(stage));
        world.begin_step(dt);                       lap(None);
        world.steer_characters(dt);                 lap(Some(Stage::Characters));
        loop {
            world.foresee_boxes::<L>(dt, team);     lap(Some(Stage::Boxes));
            world.find_pairs::<L>(team);            lap(Some(Stage::Pairs));
            let hook = hook.as_deref_mut();
            world.update_contacts::<L>(dt, hook, team);
            let broke = world.shatter_struck(dt);   lap(Some(Stage::Contacts));
            // Shards need contacts of their own before the hit is solved.
            if !broke { break; }
        }
        let rested = world.rest_parked();           lap(Some(Stage::Sleep));
        let flows = world.prepare_liquids(dt);      lap(Some(Stage::Liquids));
        world.inflate_skins(dt);                    lap(Some(Stage::Fluids));
        world.measure_fluids(dt, team);             lap(Some(Stage::Fluids));
        world.place_feet(dt);                       lap(Some(Stage::Characters));
        world.core.aim_ropes(dt);                   lap(Some(Stage::Solve));
        world.find_islands(dt);                     lap(Some(Stage::Islands));
        world.prepare_impacts(dt, &rested);         lap(Some(Stage::Impacts));
        world.solve::<L>(dt, team);                 lap(Some(Stage::Solve));
        world.flow::<L>(flows, dt, team);           lap(Some(Stage::Liquids));
        world.finalize::<L>(dt, team);              lap(Some(Stage::Finalize));
        world.settle_impacts::<L>(dt, hook, team);  lap(Some(Stage::Impacts));
        world.update_boxes::<L>(dt, team);          lap(Some(Stage::Boxes));
        world.confine_liquids(flows, dt);           lap(Some(Stage::Liquids));
        world.report_contacts();                    lap(Some(Stage::Events));
        world.clear_forces_and_sleep(dt);           lap(Some(Stage::Sleep));
        world.settle_liquids(flows, dt);            lap(Some(Stage::Liquids));
        world.remove_casualties();                  lap(Some(Stage::Events));
        world.move_characters(dt);                  lap(Some(Stage::Characters));
        world.core.follow_ropes(dt);                lap(Some(Stage::Solve));
        world.report_water(dt, team);               lap(Some(Stage::Fluids));
        world.update_sensors();                     lap(Some(Stage::Sensors));
        world.shatter_hit();                        lap(Some(Stage::Impacts));
        world.remove_out_of_bounds();               lap(Some(Stage::Events));
        world.end_step(dt);
    }
}

impl World {
    /// Advances the world by `dt` seconds, on the calling thread. Keep `dt` the same from step to step, such as 1/60.
    ///
    /// If `dt` is zero or the world is paused, nothing changes and there are no events.
    pub fn step(&mut self, dt: f32) -> Result {
        self.step_with(dt, StepOptions::new())
    }

    /// Like [`step`](Self::step), with threads, a contact hook or a stopwatch.
    pub fn step_with(&mut self, dt: f32, options: StepOptions<'_>) -> Result {
        if let Some(open) = self.link.open() {
            return self.step_recorded(dt, options, open);
        }
        self.refused_gravity.clone().map_or(Ok(()), Err)?;
        if dt != 0.0 {
            check::range("dt", dt, 1e-9, 100.0)?;
        }
        self.core.events.reported.clear();
        self.core.events.taken = 0;
        if dt == 0.0 || self.core.clock.paused {
            return Ok(());
        }
        let StepOptions { threads, simd, hook, times } = options;
        let bodies = self.core.graph.bodies.awake.len().max(self.core.proxies.moved.len());
        let is_large = bodies.max(self.features.liquids.awake_count()) >= THREADS_FROM;
        let run = |team: &mut Team<'_>| Step { world: self, dt, team, hook, times }.dispatch(simd);
        match threads.filter(|_| is_large) {
            Some(threads) => Team::gather(threads, run),
            None => run(&mut Team::default()),
        }
        Ok(())
    }

    /// Bodies are often made packed, and never again have as many contacts. Once a third of those have gone, their
    /// memory is given back. That happens only once, so that a load which comes and goes does not keep allocating.
    fn release_loading_memory(&mut self) {
        let (manifolds, loaded) = (&mut self.core.graph.contacts.manifolds, self.scratch.loaded_manifolds.unwrap_or(0));
        if loaded >= WORTH_RELEASING && 3 * manifolds.len() < 2 * loaded {
            manifolds.shrink_to_fit();
            self.scratch = Scratch { loaded_manifolds: Some(0), ..Scratch::default() };
        }
    }

    fn begin_step(&mut self, dt: f32) {
        self.release_loading_memory();
        self.shown.forget_if_read();
        let bodies = &mut self.core.graph.bodies;
        for id in self.core.graph.just_slept.drain(..) {
            if let Ok(body) = bodies.find(id) {
                bodies.records[body].just_slept = false;
                let motion = &mut bodies.motions[body];
                motion.forget_path();
                (motion.previous_velocity, motion.previous_spin) = (Vec2::ZERO, 0.0);
            }
        }
        self.core.steer_to_aims(dt);
        self.wake_parked();
        self.part_soft_bodies();
    }

    fn steer_characters(&mut self, dt: f32) {
        self.features.characters.steer(&mut self.core, dt, &mut self.scratch.characters);
    }

    /// Tells whether any liquid is awake.
    fn prepare_liquids(&mut self, dt: f32) -> bool {
        let Self { core, features: Features { liquids, buoyancy, .. }, scratch, .. } = self;
        liquids.prepare(core, buoyancy, &mut scratch.liquids, dt)
    }

    /// Moves the awake liquid, and the bodies that it pushes.
    fn flow<L: Lanes>(&mut self, flows: bool, dt: f32, team: &mut Team<'_>) {
        if flows {
            let Core { graph, shapes, proxies, settings, tolerances, .. } = &mut self.core;
            let Features { liquids, buoyancy, floors, .. } = &mut self.features;
            let Scratch { schedule, solver, forces, liquids: scratch, .. } = &mut self.scratch;
            let job =
                Job { schedule, shapes, settings, tolerances, buoyancy, floors, followers: &forces.followers, dt };
            let mut flow = Flow::<L::UpToEight>::new(liquids, scratch, job, proxies);
            let substeps = flow.substeps();
            solver.solve_coupled::<L>(graph, job, (&mut flow, substeps), team);
            flow.store();
        }
    }

    fn inflate_skins(&mut self, dt: f32) {
        self.features.soft_bodies.inflate(&mut self.core, &mut self.scratch.forces, dt);
    }

    fn confine_liquids(&mut self, flows: bool, dt: f32) {
        if flows {
            self.features.liquids.confine(&self.core, &mut self.scratch.liquids, dt);
        }
    }

    /// Emitters come last, since the liquid that they gave before has then made room.
    fn settle_liquids(&mut self, flows: bool, dt: f32) {
        let Self { core, features: Features { liquids, buoyancy, .. }, scratch, .. } = self;
        if flows {
            liquids.form_layers(&mut scratch.liquids, core.clock.steps, dt);
        }
        if flows && core.settings.sleep {
            liquids.sleep(core, buoyancy, &scratch.schedule, &mut scratch.liquids);
        }
        self.drain_liquids();
        self.features.liquids.emit(&self.core, &mut self.scratch.liquids, dt);
    }

    fn foresee_boxes<L: Lanes>(&mut self, dt: f32, team: &mut Team<'_>) {
        self.scratch.boxes.add_leaving(&self.core.graph.bodies, dt);
        self.update_boxes::<L>(dt, team);
    }

    pub(super) fn find_pairs<L: Lanes>(&mut self, team: &mut Team<'_>) {
        self.core.proxies.tidy(&mut self.scratch.boxes.workspace);
        let Graph { bodies, contacts, joints, .. } = &self.core.graph;
        for &parts in self.scratch.pairs.run::<L::UpToEight>(
            &mut self.core.proxies,
            bodies,
            &self.core.shapes,
            contacts,
            joints,
            team,
        ) {
            narrow_phase::add_contact(&mut self.core.graph, &self.core.shapes, parts);
        }
    }

    pub(super) fn update_contacts<L: Lanes>(&mut self, dt: f32, hook: Option<&mut Hook<'_>>, team: &mut Team<'_>) {
        let Core { graph, shapes, proxies, settings, tolerances, .. } = &mut self.core;
        let updater = &mut self.scratch.updater;
        let view = CollisionView { bodies: &graph.bodies, shapes, proxies, tolerances };
        let changes = updater.watch_gaps::<L::UpToEight>(&mut graph.contacts, view, dt, team);
        narrow_phase::commit_changes(graph, shapes, changes, Graph::wake);

        let view = CollisionView { bodies: &graph.bodies, shapes, proxies, tolerances };
        let changes =
            updater.update_manifolds::<L::UpToEight>(&mut graph.contacts, view, [dt, settings.lookahead(dt)], team);
        narrow_phase::run_hook(&mut graph.contacts, changes, view, hook);
        narrow_phase::commit_changes(graph, shapes, changes, Graph::wake);
    }

    fn place_feet(&mut self, dt: f32) {
        self.features.characters.place_feet(&mut self.core, dt, &mut self.scratch.characters);
    }

    fn measure_fluids(&mut self, dt: f32, team: &mut Team<'_>) {
        self.features.buoyancy.measure_fluids(&self.core, dt, team);
    }

    pub(super) fn find_islands(&mut self, dt: f32) {
        let rate = self.core.settings.substeps as f32 / dt;
        let Scratch { schedule, is_scheduled, liquids: LiquidScratch { movers, .. }, .. } = &mut self.scratch;
        if std::mem::take(&mut self.core.graph.changed) || !*is_scheduled || !schedule.suits(&movers.pushed, rate) {
            schedule.rebuild(&self.core.graph, &movers.pushed, rate);
            *is_scheduled = true;
        }
    }

    /// Marks the crowds, and notes how the contacts are about to meet, for events and for bounces. The contacts of
    /// the `rested` bodies are new, so they are reported although they sleep.
    fn prepare_impacts(&mut self, dt: f32, rested: &[BodyIndex]) {
        let Scratch { schedule, reporter, .. } = &mut self.scratch;
        islands::note_crowds(&mut self.core.graph.bodies, schedule);
        let Graph { bodies, contacts, .. } = &self.core.graph;
        let of_rested = rested.iter().flat_map(|&body| contacts.of_body(&bodies.records[body]));
        let asleep = of_rested.map(|(place, _)| place).filter(|&place| contacts.pairs[place].is_touching());
        let places = schedule.reporting_contacts.iter().map(|&place| place as usize).chain(asleep);
        reporter.watch(places, &self.core.graph, &self.core.shapes);
        self.with_impacts(dt, |impacts, graph, _, surroundings| impacts.prepare(graph, surroundings));
    }

    fn with_impacts(&mut self, dt: f32, work: impl FnOnce(&mut Impacts, &mut Graph, &mut Proxies, Surroundings<'_>)) {
        let Self { core: Core { graph, proxies, shapes, settings, tolerances, .. }, features, scratch, .. } = self;
        let Features { buoyancy, cutting, .. } = &*features;
        let breaking_speed = &|body| cutting.fragility(body).map(|fragile| fragile.speed);
        let schedule = &scratch.schedule;
        let surroundings = Surroundings { shapes, schedule, buoyancy, settings, tolerances, breaking_speed, dt };
        work(&mut scratch.impacts, graph, proxies, surroundings);
    }

    fn solve<L: Lanes>(&mut self, dt: f32, team: &mut Team<'_>) {
        let Core { graph, shapes, settings, tolerances, .. } = &mut self.core;
        let (Scratch { schedule, solver, forces, .. }, buoyancy) = (&mut self.scratch, &self.features.buoyancy);
        let (floors, followers) = (&self.features.floors, &forces.followers[..]);
        solver.solve::<L>(graph, Job { schedule, shapes, settings, tolerances, buoyancy, floors, followers, dt }, team);
    }

    fn finalize<L: Lanes>(&mut self, dt: f32, team: &mut Team<'_>) {
        let Scratch { schedule, solver, impacts, boxes, non_finite, overloaded, .. } = &mut self.scratch;
        let graph = &mut self.core.graph;
        solver.finalize::<L>(&mut graph.bodies, schedule, dt, &self.core.tolerances, team);
        solver.for_each_outcome::<L>(schedule, |body, outcome| match outcome {
            Outcome::LeavingBox => boxes.add(body),
            Outcome::FastInCrowd => {
                impacts.search_path_in_crowd(body, &graph.bodies.motions[body], &self.core.proxies, dt)
            }
            Outcome::OffPath => impacts.search_path(body),
            Outcome::Overloaded => overloaded.push(BodyId(graph.bodies.records[body].key)),
            Outcome::NonFinite => {
                graph.bodies.motions[body].revert();
                non_finite.push(BodyId(graph.bodies.records[body].key));
            }
        });
        islands::note_overloads(graph, overloaded);
        if !non_finite.is_empty() {
            let mut overflowed = std::mem::take(non_finite);
            self.core.quarantine(&mut overflowed);
            self.scratch.non_finite = overflowed;
        }
    }

    fn settle_impacts<L: Lanes>(&mut self, dt: f32, hook: Option<&mut Hook<'_>>, team: &mut Team<'_>) {
        self.scratch.updater.unprotected().for_each(|body| self.scratch.impacts.search_path(body));
        self.with_impacts(dt, |impacts, graph, proxies, surroundings| {
            impacts.run::<L::Doubles>(graph, proxies, surroundings, hook, team);
        });
        Characters::lift_feet(&mut self.core, &mut self.scratch.characters);
        self.core.graph.bodies.restrain(&self.scratch.impacts.swept);
        self.scratch.boxes.renew(&self.scratch.impacts.swept, &mut self.core.graph.bodies);
    }

    fn update_boxes<L: Lanes>(&mut self, dt: f32, team: &mut Team<'_>) {
        self.scratch.boxes.run::<L::UpToEight>(
            &mut self.core.proxies,
            &mut self.core.graph.bodies,
            &self.core.shapes,
            (&self.core.tolerances, dt),
            team,
        );
    }

    fn report_contacts(&mut self) {
        let hit_speed = self.hit_speed();
        self.scratch.reporter.report(
            &mut self.core.graph,
            (&self.core.shapes, &self.scratch.impacts.outcome.hits),
            &self.core.tolerances,
            hit_speed,
            &mut self.core.events.pending,
        );
        self.scratch.broken.append(&mut self.scratch.impacts.outcome.broken);
        islands::find_broken(&self.core.graph, &self.scratch.schedule, &mut self.scratch.broken);
    }

    fn clear_forces_and_sleep(&mut self, dt: f32) {
        self.scratch.forces.take_back(&mut self.core);
        for &id in &self.core.pushed {
            if let Ok(body) = self.core.graph.bodies.find(id) {
                self.core.graph.bodies.motions[body].quiet_time = 0.0;
            }
        }
        self.clear_forces();
        if self.core.settings.sleep {
            islands::keep_driven_awake(&mut self.core.graph, &self.scratch.schedule);
            islands::sleep_quiet_islands(&mut self.core.graph, &self.scratch.schedule, dt, |island, graph| {
                // An island in liquid sleeps only together with that liquid.
                let is_in_liquid = self.scratch.liquids.movers.push_any(island);
                if is_in_liquid { Some(false) } else { self.features.buoyancy.is_balanced(island, graph) }
            });
        }
        self.scratch.impacts.wake_struck(&mut self.core.graph);
    }

    fn remove_casualties(&mut self) {
        while let Some(id) = self.scratch.broken.pop() {
            if let Ok(joint) = self.core.graph.joints.find(id) {
                self.core.events.pending.push(Event::JointBroken { joint: self.core.graph.joints.tagged(joint) });
                self.notify(Edit::Breaking(joint));
                self.core.destroy_joint(joint);
            }
        }
        self.scratch.non_finite.sort_unstable_by(|a, b| b.cmp(a));
        while let Some(id) = self.scratch.non_finite.pop() {
            if let Ok(body) = self.core.graph.bodies.find(id) {
                self.expel(body, Removal::NonFinite);
            }
        }
    }

    fn move_characters(&mut self, dt: f32) {
        self.features.characters.advance(&mut self.core, dt, &mut self.scratch.characters);
    }

    fn report_water(&mut self, dt: f32, team: &mut Team<'_>) {
        self.features.buoyancy.report_passages(&mut self.core, dt, team);
    }

    fn update_sensors(&mut self) {
        let Core { graph, shapes, proxies, tolerances, events, .. } = &mut self.core;
        self.features.sensors.update(
            (graph, &self.scratch.impacts.paths),
            shapes,
            proxies,
            tolerances,
            &mut events.pending,
        );
    }

    fn end_step(&mut self, dt: f32) {
        self.scratch.loaded_manifolds.get_or_insert(self.core.graph.contacts.manifolds.len());
        self.core.clock.steps += 1;
        self.core.clock.time += f64::from(dt);
        self.core.events.reported.append(&mut self.core.events.pending);
        self.core.events.pending.append(&mut self.scratch.reporter.next_events);
    }
}
