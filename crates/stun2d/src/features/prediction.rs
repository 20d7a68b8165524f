//! Predicts the path of a throw.
//!
//! The body is thrown in a small world of its own, so the prediction has the physics of a real step. Before each step,
//! the convex parts that the body might reach are copied into that world as static shapes. So the cost follows the
//! path, however large the real world is.

use crate::collision::queries::QueryFilter;
use crate::dynamics::body::{Body, BodyIndex, BodyType};
use crate::dynamics::shape::{Blueprint, Detail, ShapeOptions};
use crate::error::{Error, Result, check};
use crate::event::Event;
use crate::id::Collider;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::world::{StepOptions, World};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use stun2d_lanes::Simd;

/// Parts are copied from this many steps' travel around the body. The margin covers what a step may add to its speed,
/// and lets one search serve the next step too.
const STEPS_AHEAD: f32 = 3.0;

/// What [`World::predict`] foresees.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "trajectory")]
pub struct Prediction {
    /// The body's pose at the start, and after each step. The list ends early if the body falls asleep, shatters or
    /// leaves the level's bounds.
    pub poses: Vec<Transform>,
    /// The hits that are faster than the world's hit speed, in order.
    pub hits: Vec<PredictedHit>,
}

/// A hit on the path of a [`Prediction`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PredictedHit {
    /// The hit comes after the pose with this index, and before the next.
    pub step: usize,
    /// What is hit.
    pub collider: Collider,
    /// Where.
    pub point: Vec2,
    /// The unit vector out of its surface.
    pub normal: Vec2,
    /// The speed of approach.
    pub speed: f32,
}

impl World {
    /// The most steps that [`predict`](Self::predict) looks ahead.
    pub const MAX_PREDICTED_STEPS: u32 = 100_000;

    /// The path that a dynamic body would take if it were added now, for `steps` steps of `dt` seconds.
    ///
    /// It bounces, rolls, rides belts and feels water, air and fields as in real steps. It meets the shapes that both
    /// `filter` and its own filters allow. Those stay as they stand now, and do not give way.
    ///
    /// ```
    /// use stun2d::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::new([0.0, -10.0]);
    /// let ground = world.add_body(Body::fixed().at([0.0, -1.0]).shape(Shape::rect(100.0, 2.0)))?;
    /// let grenade = Body::dynamic().at([0.0, 0.1]).velocity([5.0, 10.0]).shape(Shape::circle(0.1).restitution(0.5));
    /// let landing = world.predict(&grenade, 180, 1.0 / 60.0, QueryFilter::new())?.hits[0];
    /// assert!(landing.collider.body.id == ground && (landing.point.x - 10.0).abs() < 0.05);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "trajectory", alias = "aim")]
    pub fn predict(&self, body: &Body, steps: u32, dt: f32, filter: QueryFilter<'_>) -> Result<Prediction> {
        check::count("steps", steps as usize, 0, Self::MAX_PREDICTED_STEPS as usize)?;
        check::range("dt", dt, 1e-9, 100.0)?;
        if body.kind != BodyType::Dynamic {
            return Err(Error::invalid("type", format_args!("is {:?}; give a dynamic body to throw", body.kind)));
        }
        let mut body = body.clone();
        body.shapes.iter_mut().for_each(|shape| shape.events = true);
        let mut range = Range::new(self, filter, &body)?;
        let thrown = range.world.add_body(body)?;

        let mut prediction = Prediction::default();
        while let Ok(body) = range.world.body(thrown) {
            let step = prediction.poses.len();
            prediction.poses.push(body.transform());
            if step == steps as usize || !body.is_awake() {
                break;
            }
            range.copy_parts_near(body.index, dt);
            // One body fills no lanes, and every width gives the same bits.
            range.world.step_with(dt, StepOptions::new().simd(Simd::SCALAR))?;
            prediction.hits.extend(range.world.events().iter().filter_map(|event| range.real_hit(event, step)));
        }
        Ok(prediction)
    }
}

/// The firing range: the small world, and what has been copied into it.
struct Range<'a> {
    real: &'a World,
    filter: QueryFilter<'a>,
    world: World,
    /// The copy of each real body, and the real parts that have been copied.
    bodies: BTreeMap<BodyIndex, BodyIndex>,
    parts: BTreeSet<u32>,
    /// The box of the last search.
    searched: Aabb,
    /// The most by which a bounce may multiply the body's speed.
    liveliness: f32,
}

impl<'a> Range<'a> {
    fn new(real: &'a World, filter: QueryFilter<'a>, thrown: &Body) -> Result<Self> {
        let mut world = World::with_settings(real.settings())?;
        world.core.clock.time = real.time();
        world.features.buoyancy = real.features.buoyancy.without_bodies();
        world.set_bounds(real.bounds())?;
        let liveliness = thrown.shapes.iter().map(|shape| shape.material.restitution).fold(1.0, Real::greater);
        let (bodies, parts) = Default::default();
        Ok(Self { real, filter, world, bodies, parts, searched: Aabb::EMPTY, liveliness })
    }

    fn copy_parts_near(&mut self, thrown: BodyIndex, dt: f32) {
        let (real, core) = (&self.real.core, &self.world.core);
        let motion = core.graph.bodies.motions[thrown];
        let rim_speed = motion.spin.abs() * motion.max_extent;
        let speed = motion.velocity.length() + rim_speed + motion.free_fall(core.gravity()).length() * dt;
        let body_box = Aabb::around([motion.center]).grown(motion.max_extent + core.tolerances.margin);
        // A bumper that one search finds may throw the body farther than that search has looked.
        while !self.searched.contains(body_box.grown(0.5 * STEPS_AHEAD * speed * self.liveliness * dt)) {
            self.searched = body_box.grown(STEPS_AHEAD * speed * self.liveliness * dt);
            for index in real.solid_parts_in(self.searched) {
                if self.filter.admits_solid(&real.shapes.parts[index], &real.shapes, &real.graph.bodies)
                    && self.parts.insert(index)
                {
                    self.copy_part(index);
                }
            }
        }
    }

    /// The copy is a shape of its own, whose tag is the number of the real shape.
    fn copy_part(&mut self, index: u32) {
        let real = &self.real.core;
        let (part, shape) = (&real.shapes.parts[index], real.shapes.owner(index));
        let body = *self.bodies.entry(part.body).or_insert_with(|| {
            let body = self.world.add_checked_body(Body::fixed(), Vec::new());
            self.world.core.graph.bodies.motions[body].place(real.graph.bodies.motions[part.body].pose());
            body
        });
        let options = ShapeOptions { tag: part.shape.into(), hooks: false, ..shape.options };
        let detail = Detail { belts: shape.belts().to_vec(), one_way: shape.one_way(), ..Detail::default() };
        let core = &mut self.world.core;
        let copy = core
            .store_shape(body, Blueprint { options, convexes: vec![part.convex], one_sided: part.one_sided, detail });
        core.insert_remains(core.shapes.records[copy].first_part, 1);
        self.liveliness = self.liveliness.greater(options.material.restitution);
    }

    fn real_hit(&self, event: &Event, step: usize) -> Option<PredictedHit> {
        let Event::Hit { a, b, point, normal, speed, .. } = *event else { return None };
        let is_copy = |it: &Collider| self.world.body(it.body.id).is_ok_and(|body| body.index.is_static());
        let (copy, normal) = [(a, normal), (b, -normal)].into_iter().find(|(it, _)| is_copy(it))?;
        let collider = self.real.core.shapes.collider(copy.shape.tag as u32, &self.real.core.graph.bodies);
        Some(PredictedHit { step, collider, point, normal, speed })
    }
}
