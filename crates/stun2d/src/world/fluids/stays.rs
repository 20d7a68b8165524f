//! Notices bodies entering and leaving water, and reports it.

use crate::event::Event;
use crate::fluids::{EntryDamping, Environment, Gauge, Inheritance, Passage, Placement, Region};
use crate::id::{BodyId, WaterId};
use crate::math::{Real, Vec2};
use crate::store::BodyIndex;
use crate::world::World;
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 256;

impl World {
    /// Reports the bodies that the step has moved into, out of or through water.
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
                let dt = at.may_have_crossed().then_some(dt);
                *has_crossed = environment.regions.iter().any(|region| {
                    let was_in = stays.clone().any(|water| water == region.id);
                    passage(region, at, was_in, dt, slop, gauge).is_some()
                });
            }
        });
        survey.crossings.retain(|&(_, has_crossed)| has_crossed);
        survey.crossings.sort_unstable_by_key(|&(body, _)| bodies.records[body].key);
        survey.passages.reserve(environment.regions.len());
        for &(body, _) in &survey.crossings {
            self.find_passages(body, time, Some(dt), &mut survey.gauges[0], &mut survey.passages);
            if let Some(damping) = self.update_stays(body, true, &survey.passages) {
                self.damp_entry(body, damping);
            }
            survey.passages.clear();
        }
        self.environment.survey = survey;
    }

    /// Follows an edit to a body or to the water. What enters by an edit is not damped.
    pub(super) fn review_stays(&mut self, body: BodyIndex) {
        let mut passages = Vec::new();
        self.find_passages(body, self.time(), None, &mut Gauge::default(), &mut passages);
        self.update_stays(body, false, &passages);
    }

    /// Lists what a body has done with each region, in order. `dt` is that of the step that moved it, if one did.
    fn find_passages(
        &self,
        body: BodyIndex,
        time: f64,
        dt: Option<f32>,
        gauge: &mut Gauge,
        passages: &mut Vec<(Passage, usize)>,
    ) {
        let (environment, bodies) = (&self.environment, &self.graph.bodies);
        let Some(displacer) = environment.displacer(body) else { return };
        let at = Placement::new(displacer, &bodies.motions[body], environment.holds(bodies), self.upright(), time);
        let dt = dt.filter(|_| at.may_have_crossed());
        for (index, region) in environment.regions.iter().enumerate() {
            let was_in = environment.stays.of(body).any(|water| water == region.id);
            passages.extend(passage(region, at, was_in, dt, self.tolerances.slop, gauge).map(|it| (it, index)));
        }
        passages.sort_unstable();
    }

    /// Reports what a body has entered and left. If it was dry, gives the damping of the water that it has entered.
    fn update_stays(
        &mut self,
        body: BodyIndex,
        has_moved: bool,
        passages: &[(Passage, usize)],
    ) -> Option<EntryDamping> {
        let (motion, tagged) = (&self.graph.bodies.motions[body], self.graph.bodies.records[body].tagged());
        let Environment { regions, stays, .. } = &mut self.environment;
        let was_dry = stays.of(body).next().is_none();
        for &(passage, index) in passages {
            let region = &regions[index];
            let (water, speed) = (region.tagged(), speed_through(region, motion.velocity));
            // The water may have slowed it already.
            let entry_speed =
                if has_moved { speed.greater(speed_through(region, motion.previous_velocity)) } else { speed };
            let enter = Event::WaterEnter { water, body: tagged, speed: entry_speed };
            let exit = Event::WaterExit { water, body: tagged, speed };
            match passage {
                Passage::Left => {
                    stays.end(body, region.id);
                    self.events.pending.push(exit);
                }
                Passage::Crossed(_) => self.events.pending.extend([enter, exit]),
                Passage::Entered => {
                    stays.begin(body, region.id);
                    self.events.pending.push(enter);
                }
            }
        }
        // Of the regions that damp, the one that was added last counts.
        let damping = passages.iter().filter_map(|&(_, index)| Some((index, regions[index].water.entry_damping?)));
        damping.max_by_key(|&(index, _)| index).filter(|_| was_dry).map(|(_, damping)| damping)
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

/// What a body has done with a region, if anything. Its path is searched only if the `dt` of its step is given.
#[inline]
fn passage(
    region: &Region,
    at: Placement<'_>,
    was_in: bool,
    dt: Option<f32>,
    slop: f32,
    gauge: &mut Gauge,
) -> Option<Passage> {
    match (was_in, Environment::is_in(region, at, was_in, slop, gauge)) {
        (true, true) => None,
        (true, false) => Some(Passage::Left),
        (false, true) => Some(Passage::Entered),
        (false, false) => gauge.crossing(region, at, dt?).map(|share| Passage::Crossed(share.to_bits())),
    }
}

fn speed_through(region: &Region, velocity: Vec2) -> f32 {
    velocity.distance(region.water.current)
}
