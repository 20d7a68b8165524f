//! Notices bodies entering and leaving water, and reports it.

use super::tuning::PASSAGE_GRAIN;
use super::zones::Nearby;
use super::{Buoyancy, EntryDamping, Passage, PosedBody, Region, Upright, WaterClipper};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::event::Event;
use crate::features::cutting::Piece;
use crate::id::WaterId;
use crate::math::{Aabb, Real, Vec2};
use stun2d_lanes::Team;

impl Buoyancy {
    /// Reports the bodies that the step has moved into, out of or through water.
    pub(crate) fn report_passages(&mut self, core: &mut Core, dt: f32, team: &mut Team<'_>) {
        if self.regions.is_empty() {
            return;
        }
        let (mut measurements, time) = (std::mem::take(&mut self.measurements), core.time() + f64::from(dt));
        let (bodies, upright) = (&core.graph.bodies, measurements.upright);
        measurements.crossings.clear();
        measurements.crossings.extend(core.graph.stepped().map(|body| (body, false)));
        let slop = core.tolerances.slop;
        team.for_each_with(
            &mut measurements.crossings,
            PASSAGE_GRAIN,
            &mut measurements.clippers,
            |clipper, _, crossings| {
                for (body, has_crossed) in crossings {
                    let Some(displacer) = self.displacer(*body) else { continue };
                    let at = PosedBody::new(displacer, &bodies.motions[*body], self.interiors(bodies), upright, time);
                    let immersions = self.immersions.of(*body);
                    let dt = at.may_have_crossed().then_some(dt);
                    *has_crossed = self.regions_on_path(*body, at, slop).any(|(_, region)| {
                        let was_in = immersions.clone().any(|water| water == region.id);
                        passage(region, at, was_in, dt, slop, clipper).is_some()
                    });
                }
            },
        );
        measurements.crossings.retain(|&(_, has_crossed)| has_crossed);
        measurements.crossings.sort_unstable_by_key(|&(body, _)| bodies.records[body].key);
        measurements.passages.reserve(self.regions.len());
        for &(body, _) in &measurements.crossings {
            self.find_passages(core, body, time, Some(dt), &mut measurements.clippers[0], &mut measurements.passages);
            if let Some(damping) = self.update_immersions(core, body, true, &measurements.passages) {
                self.damp_entry(core, body, damping);
            }
            measurements.passages.clear();
        }
        self.measurements = measurements;
    }

    /// Updates a body's immersions after an edit to the body or to the water. An entry that an edit causes gets no
    /// entry damping.
    pub(super) fn review_immersions(&mut self, core: &mut Core, body: BodyIndex) {
        let mut passages = Vec::new();
        self.find_passages(core, body, core.time(), None, &mut WaterClipper::default(), &mut passages);
        self.update_immersions(core, body, false, &passages);
    }

    /// The regions that a body may have entered, crossed or left in the last step.
    #[inline]
    fn regions_on_path(&self, body: BodyIndex, at: PosedBody<'_>, slop: f32) -> Nearby<'_, Region> {
        let path = Aabb::around([at.upright.of(at.motion.previous_center), at.center]);
        self.regions.search([path.grown(at.body.max_extent + slop)], self.immersions.of(body).map(|water| water.0))
    }

    /// Lists a body's passages, in order. `dt` is the length of the step that moved the body, or `None` after an edit.
    fn find_passages(
        &self,
        core: &Core,
        body: BodyIndex,
        time: f64,
        dt: Option<f32>,
        clipper: &mut WaterClipper,
        passages: &mut Vec<(Passage, usize)>,
    ) {
        let bodies = &core.graph.bodies;
        let Some(displacer) = self.displacer(body) else { return };
        let at = PosedBody::new(
            displacer,
            &bodies.motions[body],
            self.interiors(bodies),
            Upright::new(core.gravity()),
            time,
        );
        let dt = dt.filter(|_| at.may_have_crossed());
        for (index, region) in self.regions_on_path(body, at, core.tolerances.slop) {
            let was_in = self.immersions.of(body).any(|water| water == region.id);
            passages.extend(passage(region, at, was_in, dt, core.tolerances.slop, clipper).map(|it| (it, index)));
        }
        passages.sort_unstable();
    }

    /// Records and reports a body's passages. If the body was dry, returns the entry damping of the water that it has
    /// entered.
    fn update_immersions(
        &mut self,
        core: &mut Core,
        body: BodyIndex,
        has_moved: bool,
        passages: &[(Passage, usize)],
    ) -> Option<EntryDamping> {
        let (motion, tagged) = (&core.graph.bodies.motions[body], core.graph.bodies.records[body].tagged());
        let Self { regions, immersions, .. } = self;
        let was_dry = immersions.of(body).next().is_none();
        for &(passage, index) in passages {
            let region = &regions[index];
            let (water, speed) = (region.tagged(), speed_through(region, motion.velocity));
            // The water may have slowed the body already in this step.
            let entry_speed =
                if has_moved { speed.greater(speed_through(region, motion.previous_velocity)) } else { speed };
            let enter = Event::WaterEnter { water, body: tagged, speed: entry_speed };
            let exit = Event::WaterExit { water, body: tagged, speed };
            match passage {
                Passage::Left => {
                    immersions.end(body, region.id);
                    core.events.pending.push(exit);
                }
                Passage::Crossed(_) => core.events.pending.extend([enter, exit]),
                Passage::Entered => {
                    immersions.begin(body, region.id);
                    core.events.pending.push(enter);
                }
            }
        }
        // Of the regions that have entry damping, the region that was added last applies.
        let damping = passages.iter().filter_map(|&(_, index)| Some((index, regions[index].water.entry_damping?)));
        damping.max_by_key(|&(index, _)| index).filter(|_| was_dry).map(|(_, damping)| damping)
    }

    fn damp_entry(&self, core: &mut Core, body: BodyIndex, EntryDamping { x, y, spin }: EntryDamping) {
        let is_slowed = core.graph.bodies.records[body].is_moved_by_forces();
        let (upright, motion) = (Upright::new(core.gravity()), &mut core.graph.bodies.motions[body]);
        if is_slowed {
            let velocity = upright.of(motion.velocity);
            motion.velocity = upright.rotation * Vec2::new(velocity.x * x, velocity.y * y);
            motion.spin *= spin;
        }
    }

    pub(super) fn report_exit(&self, core: &mut Core, body: BodyIndex, water: WaterId) {
        if let Ok(index) = self.find_water(water) {
            let (region, bodies) = (&self.regions[index], &core.graph.bodies);
            let speed = speed_through(region, bodies.motions[body].velocity);
            let body = bodies.records[body].tagged();
            core.events.pending.push(Event::WaterExit { water: region.tagged(), body, speed });
        }
    }

    /// Restores the immersions of a body whose type has changed. If the body has become static, they end.
    pub(super) fn resume_immersions(&mut self, core: &mut Core, body: BodyIndex) {
        for water in std::mem::take(&mut self.immersions.in_transit) {
            if body.is_static() { self.report_exit(core, body, water) } else { self.immersions.begin(body, water) }
        }
    }

    /// Removes the `WaterEnter` events of new pieces, for the water that their parent was already in.
    pub(super) fn inherit_immersions(&mut self, core: &mut Core, pieces: &[Piece]) {
        let inherited = std::mem::take(&mut self.immersions.inherited);
        for piece in pieces.iter().filter(|_| !inherited.is_empty()) {
            let Ok(index) = core.graph.bodies.find(piece.body) else { continue };
            for immersion in self.immersions.of(index).filter(|water| inherited.contains(water)) {
                let is_entry = |event: &Event| match event {
                    Event::WaterEnter { water, body, .. } => body.id == piece.body && water.id == immersion,
                    _ => false,
                };
                if let Some(at) = core.events.pending.iter().rposition(is_entry) {
                    core.events.pending.remove(at);
                }
            }
        }
    }
}

/// A body's passage for one region, if it has one. The body's path is searched only if the `dt` of its step is given.
#[inline]
fn passage(
    region: &Region,
    at: PosedBody<'_>,
    was_in: bool,
    dt: Option<f32>,
    slop: f32,
    clipper: &mut WaterClipper,
) -> Option<Passage> {
    match (was_in, Buoyancy::is_in(region, at, was_in, slop, clipper)) {
        (true, true) => None,
        (true, false) => Some(Passage::Left),
        (false, true) => Some(Passage::Entered),
        (false, false) => clipper.crossing(region, at, dt?).map(|share| Passage::Crossed(share.to_bits())),
    }
}

fn speed_through(region: &Region, velocity: Vec2) -> f32 {
    velocity.distance(region.water.current)
}
