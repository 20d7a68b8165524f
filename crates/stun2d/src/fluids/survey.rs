//! Finds what fluids and fields do to each awake body in a step, and whether that lets it sleep.

use super::gauge::Surroundings;
use super::water::Fluid;
use super::{Displacer, Environment, Field, Gauge, Load, Placement, Region, Upright};
use crate::define::Tolerances;
use crate::math::wide::Vector;
use crate::math::{Real, Vec2};
use crate::store::{Bodies, BodyIndex, BodyRecord, Graph, Motion, NONE, Shapes};
use stun2d_lanes::Team;

/// Bodies a task: about ten microseconds of work.
const GRAIN: usize = 64;
/// A floating body sleeps below this share of its sleep speed, and of that speed each second.
const CALM: f32 = 0.1;
/// It must also be within this share of the slop of its balance: 1 mm.
const SETTLED: f32 = 0.2;
/// The share of a body's weight that rounding may leave unbalanced.
const ROUNDING: f32 = 1e-4;

/// What acts on an awake body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    body: BodyIndex,
    /// Zero unless it is in a fluid.
    pub load: Load,
    is_in_fluid: bool,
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
    /// For each awake body, whether it has entered or left water.
    pub crossings: Vec<(BodyIndex, bool)>,
    pub upright: Upright,
    gravity: Vec2,
    slop: f32,
    dt: f32,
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

/// When and where the environment is asked about.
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

impl Environment {
    #[inline]
    pub fn displacer(&self, body: BodyIndex) -> Option<&Displacer> {
        self.displacers.get(body.0 as usize)?.as_deref()
    }

    fn surroundings(&self, gravity: Vec2, dt: f32) -> Surroundings<'_> {
        let upright = Upright::new(gravity);
        let air = self.air.map(|air| Fluid { flow: upright.of(air.wind), ..air.fluid() });
        Surroundings { regions: &self.regions, air, upright, gravity, dt }
    }

    /// Measures the awake bodies for a step of `dt`.
    pub fn measure(&mut self, now: Moment<'_>, dt: f32, team: &mut Team<'_>) {
        let mut survey = std::mem::take(&mut self.survey);
        let (around, awake) = (self.surroundings(now.gravity, dt), &now.bodies.awake);
        (survey.upright, survey.gravity, survey.slop, survey.dt) =
            (around.upright, now.gravity, now.tolerances.slop, dt);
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
        region.is_near(at.center, at.body.reach + slop)
            && ((was_in && at.dips_into(region)) || gauge.is_wet(alone, at) || (was_in && gauge.is_wet(alone, lowered)))
    }

    /// For a body that has just been stepped in a fluid or a field, whether it is in balance there, and so may sleep.
    pub fn is_balanced(&self, body: BodyIndex, graph: &Graph) -> Option<bool> {
        if self.survey.is_empty() {
            return None;
        }
        let Survey { upright, gravity, slop, dt, .. } = self.survey;
        let (record, motion) = (&graph.bodies.records[body], &graph.bodies.motions[body]);
        let (center, reach) = (upright.of(motion.center), self.displacer(body).map_or(0.0, |it| it.reach));
        if reach > 0.0 && self.regions.iter().any(|it| it.is_near(center, reach) && it.stirs(center, reach)) {
            return Some(false);
        }
        let Exposure { load, is_in_fluid, categories, .. } = self.survey.of(body)?;
        let is_held = record.contact_colors != 0 || record.first_joint != NONE;
        let speed = motion.velocity.length() + motion.spin.abs() * motion.reach;
        if load.flow > 0.0 && speed > CALM * load.flow {
            return Some(false);
        }
        if is_held {
            return Some(load.stiffness == 0.0 || is_calm(motion, speed, dt));
        }
        let fields = self.fields.iter().filter(|(_, field)| field.mask & categories != 0);
        let point = Vector::new(motion.center.x, motion.center.y);
        let pull = fields.fold(Vec2::ZERO, |sum, (_, it)| sum + it.at(point, Field::core(motion, slop), slop).into());
        let fall = motion.free_fall(gravity);
        let is_balanced =
            holds(load, upright.of(fall + pull) * motion.mass(), fall.length() * motion.mass(), motion, slop);
        // A field does not slow a body, so one that coasts through it stays awake.
        if *is_in_fluid { Some(is_balanced && is_calm(motion, speed, dt)) } else { (!is_balanced).then_some(false) }
    }
}

/// Whether a body is neither moving nor at the turn of a slow bob.
fn is_calm(motion: &Motion, speed: f32, dt: f32) -> bool {
    let change =
        motion.velocity.distance(motion.previous_velocity) + (motion.spin - motion.previous_spin).abs() * motion.reach;
    speed.greater(change / dt) < CALM * motion.sleep_speed
}

/// Whether a free body, with `other` forces on it, is near a balance that it would return to.
fn holds(load: &Load, other: Vec2, weight: f32, motion: &Motion, slop: f32) -> bool {
    let Load { resistance, velocity, spin, .. } = load;
    let [xx, xy, yy] = resistance.sliding;
    // What is left of the forces when the body stops.
    let slowing = Vec2::new(xx * velocity.x + xy * velocity.y, xy * velocity.x + yy * velocity.y);
    let force = resistance.force + other + slowing + resistance.coupling * *spin;
    let torque = resistance.torque + resistance.coupling.dot(*velocity) + resistance.turning * spin;
    let (noise, settled) = (ROUNDING * weight.greater(load.lift), SETTLED * slop);
    let is_level = force.x.abs() <= noise && force.y.abs() <= noise + load.stiffness * settled;
    let (noise, twist) = (noise * motion.reach, (torque - load.arm * force.y).abs());
    let is_upright = load.righting >= -noise && (twist - noise) * motion.reach <= load.righting.greater(0.0) * settled;
    is_level && (is_upright || motion.inverse_inertia == 0.0)
}
