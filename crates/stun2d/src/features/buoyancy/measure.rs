//! Measures the loads that fluids and fields put on each awake body in a step.

use super::clipper::StepFluids;
use super::tuning::MEASURE_GRAIN;
use super::water::Fluid;
use super::{Buoyancy, Displacer, Load, Passage, PosedBody, Region, Upright, WaterClipper};
use crate::dynamics::Core;
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord};
use crate::dynamics::shape::Shapes;
use crate::math::Vec2;
use crate::storage::NONE;
use crate::tuning::Tolerances;
use stun2d_lanes::Team;

/// The fluids and fields that act on an awake body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    body: BodyIndex,
    /// Zero unless the body is in a fluid.
    pub load: Load,
    pub(super) is_in_fluid: bool,
    is_near_field: bool,
    /// The categories of the body's solid shapes, and the distance that the body may move in the step.
    pub categories: u64,
    pub travel: f32,
}

/// The results of this step, and working memory. They are not state of the world, so a clone starts empty.
#[derive(Default)]
pub(crate) struct Measurements {
    exposures: Vec<Exposure>,
    /// By slot among the moving bodies: the index of the body's exposure, if it has one.
    places: Vec<u32>,
    /// One for each thread.
    pub clippers: Vec<WaterClipper>,
    /// For each awake body, whether it has entered, left or crossed water.
    pub crossings: Vec<(BodyIndex, bool)>,
    /// The passages of one body, each with the index of its region.
    pub passages: Vec<(Passage, usize)>,
    pub upright: Upright,
    pub(super) gravity: Vec2,
    pub(super) slop: f32,
    pub(super) dt: f32,
    /// The length of a sub-step.
    pub substep: f32,
}

impl Clone for Measurements {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.clear();
    }
}

impl Measurements {
    pub fn clear(&mut self) {
        self.exposures.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.exposures.is_empty()
    }

    /// The exposure of a body in this step, if the body is in a fluid or near a field.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> Option<&Exposure> {
        let exposure = self.exposures.get(*self.places.get(body.0 as usize)? as usize)?;
        (exposure.body == body && (exposure.is_in_fluid || exposure.is_near_field)).then_some(exposure)
    }
}

/// The parts of a world that a measurement reads.
#[derive(Clone, Copy)]
pub(crate) struct BuoyancyView<'a> {
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub tolerances: &'a Tolerances,
    pub gravity: Vec2,
    pub time: f64,
}

/// The categories that a field's mask is tested against: those of the body's solid shapes, or 1 if it has none.
pub(super) fn categories(body: &BodyRecord, shapes: &Shapes) -> u64 {
    let solid = shapes.of_body(body).map(|shape| &shapes.records[shape].options).filter(|options| options.is_solid());
    solid.map(|options| options.filter.category).reduce(|all, category| all | category).unwrap_or(1)
}

impl Buoyancy {
    #[inline]
    pub fn displacer(&self, body: BodyIndex) -> Option<&Displacer> {
        self.displacers.get(body.0 as usize)?.as_deref()
    }

    fn step_fluids(&self, gravity: Vec2, dt: f32) -> StepFluids<'_> {
        let upright = Upright::new(gravity);
        let air = self.air.map(|air| Fluid { flow: upright.of(air.wind), ..air.fluid() });
        StepFluids { regions: &self.regions, air, upright, gravity, dt }
    }

    /// Measures the awake bodies for a step of `dt` that has `substeps` sub-steps.
    pub fn measure(&mut self, view: BuoyancyView<'_>, dt: f32, substeps: u32, team: &mut Team<'_>) {
        let mut measurements = std::mem::take(&mut self.measurements);
        let (fluids, awake) = (self.step_fluids(view.gravity, dt), &view.bodies.awake);
        (measurements.upright, measurements.gravity, measurements.slop, measurements.dt) =
            (fluids.upright, view.gravity, view.tolerances.slop, dt);
        measurements.substep = dt / substeps as f32;
        measurements.places.resize(view.bodies.records.moving.len(), NONE);
        (0..).zip(awake).for_each(|(place, body)| measurements.places[body.slot()] = place);
        measurements.exposures.resize(awake.len(), Exposure::default());
        measurements.clippers.resize_with(team.size().max(measurements.clippers.len()), WaterClipper::default);
        team.for_each_with(
            &mut measurements.exposures,
            MEASURE_GRAIN,
            &mut measurements.clippers,
            |clipper, first, exposures| {
                for (exposure, &body) in exposures.iter_mut().zip(&awake[first..]) {
                    *exposure = self.measure_body(body, clipper, &fluids, view);
                }
            },
        );
        self.measurements = measurements;
    }

    #[inline]
    fn measure_body(
        &self,
        body: BodyIndex,
        clipper: &mut WaterClipper,
        fluids: &StepFluids<'_>,
        view: BuoyancyView<'_>,
    ) -> Exposure {
        let (motion, mut exposure) = (&view.bodies.motions[body], Exposure { body, ..Exposure::default() });
        if !view.bodies.records[body].is_moved_by_forces() {
            return exposure;
        }
        let start = self
            .displacer(body)
            .map(|displacer| PosedBody::new(displacer, motion, self.interiors(view.bodies), fluids.upright, view.time));
        if let Some(load) = start.and_then(|start| clipper.load(fluids, start)) {
            (exposure.load, exposure.is_in_fluid) = (load, true);
        }
        if !self.fields.is_empty() {
            let categories = categories(&view.bodies.records[body], view.shapes);
            let travel = 2.0 * motion.velocity.length() * fluids.dt + view.tolerances.margin;
            let mut fields = self.fields.near(motion.center, travel);
            exposure.is_near_field = fields.any(|(_, (_, field))| field.may_reach(categories, motion.center, travel));
            (exposure.categories, exposure.travel) = (categories, travel);
        }
        exposure
    }

    /// The mass and the inertia that fluids add to a dynamic body as it is now.
    pub fn added_mass(&self, body: BodyIndex, view: BuoyancyView<'_>) -> [f32; 2] {
        let Some(displacer) = self.displacer(body) else { return [0.0; 2] };
        let (fluids, motion) = (self.step_fluids(view.gravity, 0.0), &view.bodies.motions[body]);
        let load = WaterClipper::default()
            .load(&fluids, PosedBody::new(displacer, motion, self.interiors(view.bodies), fluids.upright, view.time));
        load.map_or([0.0; 2], |load| [load.added_mass, load.added_inertia])
    }

    /// Whether a body is in a region. A body that `was_in` stays in until it is `slop` above the water. This hysteresis
    /// stops a body at the surface from entering and leaving in every step.
    #[inline]
    pub fn is_in(region: &Region, at: PosedBody<'_>, was_in: bool, slop: f32, clipper: &mut WaterClipper) -> bool {
        let (alone, lowered) = ([(0, region)], PosedBody { center: at.center - Vec2::Y * slop, ..at });
        region.is_near(at.center, at.body.max_extent + slop)
            && ((was_in && at.dips_into(region))
                || clipper.is_wet(alone, at)
                || (was_in && clipper.is_wet(alone, lowered)))
    }
}

impl<'a> BuoyancyView<'a> {
    pub fn of(core: &'a Core) -> Self {
        let Core { graph, shapes, tolerances, .. } = core;
        Self { bodies: &graph.bodies, shapes, tolerances, gravity: core.gravity(), time: core.time() }
    }
}
