//! Notices bodies entering and leaving water, and reports it.

use crate::event::Event;
use crate::fluids::{EntryDamping, Environment, Gauge, Holds, Inheritance, Placement, Region};
use crate::id::{BodyId, WaterId};
use crate::math::{Real, Vec2};
use crate::store::BodyIndex;
use crate::world::World;
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 256;

impl World {
    /// Reports the bodies that the step has moved into or out of water.
    pub(in crate::world) fn after_fluids(&mut self, dt: f32, team: &mut Team<'_>) {
        if self.environment.regions.is_empty() {
            return;
        }
        let (mut survey, time) = (std::mem::take(&mut self.environment.survey), self.time() + f64::from(dt));
        let (bodies, upright) = (&self.graph.bodies, survey.upright);
        let slept = self.graph.just_slept.iter().filter_map(|&id| bodies.find(id).ok());
        survey.crossings.clear();
        survey.crossings.extend(bodies.awake.iter().copied().chain(slept).map(|body| (body, false)));
        let (environment, slop) = (&self.environment, self.tolerances.slop);
        team.for_each_with(&mut survey.crossings, GRAIN, &mut survey.gauges, |gauge, _, crossings| {
            for (body, has_crossed) in crossings {
                let Some(displacer) = environment.displacer(*body) else { continue };
                let at = Placement::new(displacer, &bodies.motions[*body], environment.holds(bodies), upright, time);
                let stays = environment.stays.of(*body);
                *has_crossed = environment.regions.iter().any(|region| {
                    let was_in = stays.clone().any(|water| water == region.id);
                    was_in != Environment::is_in(region, at, was_in, slop, gauge)
                });
            }
        });
        survey.crossings.retain(|&(_, has_crossed)| has_crossed);
        survey.crossings.sort_unstable_by_key(|&(body, _)| bodies.records[body].key);
        for &(body, _) in &survey.crossings {
            if let Some(damping) = self.update_stays(body, time, true, &mut survey.gauges[0]) {
                self.damp_entry(body, damping);
            }
        }
        self.environment.survey = survey;
    }

    /// Follows an edit to a body or to the water. What enters by an edit is not damped.
    pub(super) fn review_stays(&mut self, body: BodyIndex) {
        self.update_stays(body, self.time(), false, &mut Gauge::default());
    }

    /// Reports what a body has entered and left. If it was dry, gives the damping of the water that it has entered.
    fn update_stays(&mut self, body: BodyIndex, time: f64, has_moved: bool, gauge: &mut Gauge) -> Option<EntryDamping> {
        let (upright, motion) = (self.upright(), &self.graph.bodies.motions[body]);
        let Environment { regions, stays, displacers, hulls, .. } = &mut self.environment;
        let holds = Holds { hulls, displacers, bodies: &self.graph.bodies };
        let at = Placement::new(displacers.get(body.0 as usize)?.as_deref()?, motion, holds, upright, time);
        let (was_dry, mut damping) = (stays.of(body).next().is_none(), None);
        for region in regions.iter() {
            let was_in = stays.of(body).any(|water| water == region.id);
            if was_in == Environment::is_in(region, at, was_in, self.tolerances.slop, gauge) {
                continue;
            }
            let (water, tagged) = (region.tagged(), self.graph.bodies.records[body].tagged());
            let speed = speed_through(region, motion.velocity);
            if was_in {
                stays.end(body, region.id);
                self.events.pending.push(Event::WaterExit { water, body: tagged, speed });
            } else {
                // The water may have slowed it already.
                let speed =
                    if has_moved { speed.greater(speed_through(region, motion.previous_velocity)) } else { speed };
                stays.begin(body, region.id);
                self.events.pending.push(Event::WaterEnter { water, body: tagged, speed });
                damping = region.water.entry_damping.or(damping);
            }
        }
        damping.filter(|_| was_dry)
    }

    fn damp_entry(&mut self, body: BodyIndex, EntryDamping { x, y, spin }: EntryDamping) {
        let (upright, motion) = (self.upright(), &mut self.graph.bodies.motions[body]);
        if motion.inverse_mass > 0.0 {
            let velocity = upright.of(motion.velocity);
            motion.velocity = upright.rotation * Vec2::new(velocity.x * x, velocity.y * y);
            motion.spin *= spin;
        }
    }

    pub(super) fn report_exit(&mut self, body: BodyIndex, water: WaterId) {
        if let Ok(index) = self.environment.find_water(water) {
            let (region, bodies) = (&self.environment.regions[index], &self.graph.bodies);
            let speed = speed_through(region, bodies.motions[body].velocity);
            let body = bodies.records[body].tagged();
            self.events.pending.push(Event::WaterExit { water: region.tagged(), body, speed });
        }
    }

    /// A body whose type has changed goes on with its stays, unless it has become static.
    pub(super) fn resume_stays(&mut self, body: BodyIndex) {
        for water in std::mem::take(&mut self.environment.stays.in_transit) {
            if body.is_static() { self.report_exit(body, water) } else { self.environment.stays.begin(body, water) }
        }
    }

    /// Silently ends the stays in water of a body that is about to be replaced by its pieces.
    pub(in crate::world) fn fluids_before_split(&mut self, parent: BodyIndex) -> Inheritance {
        Inheritance(self.environment.stays.take(parent))
    }

    /// Silences the entries of a piece that has just been added, into the water that its parent was in.
    pub(in crate::world) fn fluids_after_split(&mut self, inheritance: &Inheritance, piece: BodyIndex) {
        let (piece, stays) = (BodyId(self.graph.bodies.records[piece].key), self.environment.stays.of(piece));
        for inherited in stays.filter(|water| inheritance.0.contains(water)) {
            let is_entry = |event: &Event| matches!(event, Event::WaterEnter { water, body, .. } if body.id == piece && water.id == inherited);
            if let Some(at) = self.events.pending.iter().rposition(is_entry) {
                self.events.pending.remove(at);
            }
        }
    }
}

fn speed_through(region: &Region, velocity: Vec2) -> f32 {
    velocity.distance(region.water.current)
}
