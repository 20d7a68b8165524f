//! The state that every world has, and that features are built on.

use super::body::Growth;
use super::{Graph, Settings};
use crate::collision::broad_phase::Proxies;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::Shapes;
use crate::event::Events;
use crate::id::BodyId;
use crate::math::{Transform, Vec2};
use crate::storage::{Hasher, reusing_clone};
use crate::tuning::Tolerances;
use serde::{Deserialize, Serialize};

reusing_clone! {
    /// Bodies, shapes, joints and contacts. It knows nothing of the [features](crate::features).
    pub(crate) struct Core {
        pub settings: Settings,
        pub tolerances: Tolerances,
        pub clock: Clock,
        pub graph: Graph,
        pub shapes: Shapes,
        pub proxies: Proxies,
        /// The bodies that have a force or a torque on them.
        pub pushed: Vec<BodyId>,
        /// The kinematic bodies that are to reach a pose in the next step or, with `None`, did so in the last step.
        pub aims: Vec<(BodyId, Option<Transform>)>,
        pub events: Events,
        /// See [`World::set_local_tags`](crate::World::set_local_tags).
        pub has_local_tags: bool,
        pub growth: Growth,
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub steps: u64,
    pub time: f64,
    pub paused: bool,
}

impl Core {
    /// The settings have been checked.
    pub fn new(settings: Settings) -> Self {
        let (clock, graph, shapes, proxies, pushed, aims, events, has_local_tags, growth) = Default::default();
        let tolerances = Tolerances::new(settings.units_per_meter);
        Self { settings, tolerances, clock, graph, shapes, proxies, pushed, aims, events, has_local_tags, growth }
    }

    pub fn gravity(&self) -> Vec2 {
        self.settings.gravity_or_default()
    }

    pub fn time(&self) -> f64 {
        self.clock.time
    }

    /// The stamp for the id of a thing that is added now. `thing` is all that tells it from another in its place.
    pub fn stamp(&self, thing: &impl Serialize) -> u64 {
        self.digest(|hasher| hasher.value(&(self.clock.steps, thing)))
    }

    /// The digest of what `fill` adds. It leaves out tags if they are local.
    pub fn digest(&self, fill: impl FnOnce(&mut Hasher)) -> u64 {
        Hasher::new(self.has_local_tags).digest(fill)
    }

    #[inline]
    pub fn id_of(&self, body: BodyIndex) -> BodyId {
        BodyId(self.graph.bodies.records[body].key)
    }

    #[inline]
    pub fn view(&self) -> CollisionView<'_> {
        CollisionView {
            bodies: &self.graph.bodies,
            shapes: &self.shapes,
            proxies: &self.proxies,
            tolerances: &self.tolerances,
        }
    }

    /// Subtracts `by` from every position.
    pub fn shift_origin(&mut self, by: Vec2) {
        let all: Vec<_> = self.graph.bodies.ids.iter().map(|(_, &body)| body).collect();
        for &body in &all {
            let motion = &mut self.graph.bodies.motions[body];
            let shift = |center: f32, remainder: f32, by: f32| {
                let exact = f64::from(center) - f64::from(by) + f64::from(remainder);
                (exact as f32, (exact - f64::from(exact as f32)) as f32)
            };
            (motion.center.x, motion.remainder.x) = shift(motion.center.x, motion.remainder.x, by.x);
            (motion.center.y, motion.remainder.y) = shift(motion.center.y, motion.remainder.y, by.y);
            motion.previous_center -= by;
            self.renew_boxes(body, |world, part| world.proxies.seek_pairs(&world.shapes.parts[part]));
        }
        self.aims.iter_mut().filter_map(|(_, aim)| aim.as_mut()).for_each(|aim| aim.position -= by);
        self.shift_bends(by);
        let joints = &mut self.graph.joints;
        for (link, data) in joints.links.iter().zip(&mut joints.data) {
            data.grounds = data.grounds.map(|point| point - by);
            if link.bodies[0] == BodyIndex::WORLD {
                data.anchors[0] -= by;
            }
        }
    }
}
