//! Finds what fluids and fields do to each awake body in a step.

use super::gauge::Surroundings;
use super::water::Fluid;
use super::{Buoyancy, Displacer, Gauge, Load, Passage, Placement, Region, Upright};
use crate::dynamics::Core;
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord};
use crate::dynamics::shape::Shapes;
use crate::math::Vec2;
use crate::storage::NONE;
use crate::tuning::Tolerances;
use stun2d_lanes::Team;

/// Bodies a task: about ten microseconds of work.
const GRAIN: usize = 64;

/// What acts on an awake body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    body: BodyIndex,
    /// Zero unless it is in a fluid.
    pub load: Load,
    pub(super) is_in_fluid: bool,
    is_near_field: bool,
    /// Those of its solid shapes, and how far it may go in the step.
    pub categories: u64,
    pub travel: f32,
}

/// What was found in this step. It is no state, so a clone starts without it.
#[derive(Default)]
pub(crate) struct Survey {
    exposures: Vec<Exposure>,
    /// By slot among the moving bodies: where its exposure is, if it has one.
    places: Vec<u32>,
    /// One for each thread.
    pub gauges: Vec<Gauge>,
    /// For each awake body, whether it has entered, left or crossed water.
    pub crossings: Vec<(BodyIndex, bool)>,
    /// Those of one body, each with its region's place in the list.
    pub passages: Vec<(Passage, usize)>,
    pub upright: Upright,
    pub(super) gravity: Vec2,
    pub(super) slop: f32,
    pub(super) dt: f32,
    /// The length of a sub-step.
    pub substep: f32,
}

impl Clone for Survey {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.clear();
    }
}

impl Survey {
    pub fn clear(&mut self) {
        self.exposures.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.exposures.is_empty()
    }

    /// What acts on a body in this step, if anything may.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> Option<&Exposure> {
        let exposure = self.exposures.get(*self.places.get(body.0 as usize)? as usize)?;
        (exposure.body == body && (exposure.is_in_fluid || exposure.is_near_field)).then_some(exposure)
    }
}

/// When and where the buoyancy is asked about.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub tolerances: &'a Tolerances,
    pub gravity: Vec2,
    pub time: f64,
}

/// The categories by which fields know a body.
pub(crate) fn categories(body: &BodyRecord, shapes: &Shapes) -> u64 {
    let solid = shapes.of_body(body).map(|shape| &shapes.records[shape].options).filter(|options| !options.sensor);
    solid.map(|options| options.filter.category).reduce(|all, category| all | category).unwrap_or(1)
}

impl Buoyancy {
    #[inline]
    pub fn displacer(&self, body: BodyIndex) -> Option<&Displacer> {
        self.displacers.get(body.0 as usize)?.as_deref()
    }

    fn surroundings(&self, gravity: Vec2, dt: f32) -> Surroundings<'_> {
        let upright = Upright::new(gravity);
        let air = self.air.map(|air| Fluid { flow: upright.of(air.wind), ..air.fluid() });
        Surroundings { regions: &self.regions, air, upright, gravity, dt }
    }

    /// Measures the awake bodies for a step of `dt`, in so many sub-steps.
    pub fn measure(&mut self, now: Moment<'_>, dt: f32, substeps: u32, team: &mut Team<'_>) {
        let mut survey = std::mem::take(&mut self.survey);
        let (around, awake) = (self.surroundings(now.gravity, dt), &now.bodies.awake);
        (survey.upright, survey.gravity, survey.slop, survey.dt) =
            (around.upright, now.gravity, now.tolerances.slop, dt);
        survey.substep = dt / substeps as f32;
        survey.places.resize(now.bodies.records.moving.len(), NONE);
        (0..).zip(awake).for_each(|(place, body)| survey.places[body.slot()] = place);
        survey.exposures.resize(awake.len(), Exposure::default());
        survey.gauges.resize_with(team.size().max(survey.gauges.len()), Gauge::default);
        team.for_each_with(&mut survey.exposures, GRAIN, &mut survey.gauges, |gauge, first, exposures| {
            for (exposure, &body) in exposures.iter_mut().zip(&awake[first..]) {
                *exposure = self.expose(body, gauge, &around, now);
            }
        });
        self.survey = survey;
    }

    #[inline]
    fn expose(&self, body: BodyIndex, gauge: &mut Gauge, around: &Surroundings<'_>, now: Moment<'_>) -> Exposure {
        let (motion, mut exposure) = (&now.bodies.motions[body], Exposure { body, ..Exposure::default() });
        if motion.inverse_mass == 0.0 {
            return exposure;
        }
        let start = self
            .displacer(body)
            .map(|displacer| Placement::new(displacer, motion, self.holds(now.bodies), around.upright, now.time));
        if let Some(load) = start.and_then(|start| gauge.load(around, start)) {
            (exposure.load, exposure.is_in_fluid) = (load, true);
        }
        if !self.fields.is_empty() {
            let categories = categories(&now.bodies.records[body], now.shapes);
            let travel = 2.0 * motion.velocity.length() * around.dt + now.tolerances.margin;
            exposure.is_near_field = self.fields.iter().any(|(_, it)| it.may_reach(categories, motion.center, travel));
            (exposure.categories, exposure.travel) = (categories, travel);
        }
        exposure
    }

    /// The mass and the inertia that fluids add to a dynamic body as it is now.
    pub fn added_mass(&self, body: BodyIndex, now: Moment<'_>) -> [f32; 2] {
        let Some(displacer) = self.displacer(body) else { return [0.0; 2] };
        let (around, motion) = (self.surroundings(now.gravity, 0.0), &now.bodies.motions[body]);
        let load = Gauge::default()
            .load(&around, Placement::new(displacer, motion, self.holds(now.bodies), around.upright, now.time));
        load.map_or([0.0; 2], |load| [load.added_mass, load.added_inertia])
    }

    /// Whether a body is in a region. One that `was_in` stays so until it is clear by `slop`, so that a body on the
    /// brink does not come and go.
    #[inline]
    pub fn is_in(region: &Region, at: Placement<'_>, was_in: bool, slop: f32, gauge: &mut Gauge) -> bool {
        let (alone, lowered) = (std::slice::from_ref(region), Placement { center: at.center - Vec2::Y * slop, ..at });
        region.is_near(at.center, at.body.max_extent + slop)
            && ((was_in && at.dips_into(region)) || gauge.is_wet(alone, at) || (was_in && gauge.is_wet(alone, lowered)))
    }
}

impl<'a> Moment<'a> {
    pub fn of(core: &'a Core) -> Self {
        let Core { graph, shapes, tolerances, .. } = core;
        Self { bodies: &graph.bodies, shapes, tolerances, gravity: core.gravity(), time: core.time() }
    }
}
