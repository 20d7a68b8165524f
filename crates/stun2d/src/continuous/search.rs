//! Finds the parts that lie on a body's path.

use super::impact::CORE;
use super::path::{RelativePath, swept_box};
use super::stop::Stop;
use crate::contacts::Layout;
use crate::geometry::Hull;
use crate::math::{Aabb, Real};
use crate::store::{Bodies, BodyIndex, Contacts, Joints, Layer, Part, Shapes};

/// A part may sink into a face of a bat by this share of its inner radius, as one that is not fast may into the level.
/// Stopping it would drag it along a platform that only slides past.
const BAT_SINK: f32 = 0.5;

/// What a body is swept against.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacles {
    Level,
    /// Moving bodies too, where one of the two is a bullet.
    All,
}

pub(super) struct Search<'a> {
    pub layout: Layout<'a>,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
    pub neighbours: &'a mut Vec<Hull>,
    /// Whether a part may sink into the level as far as its core.
    pub only_cores: bool,
}

/// The parts of a body that is not static, without its sensors.
pub(super) fn solid_parts<'a>(
    body: BodyIndex,
    bodies: &Bodies,
    shapes: &'a Shapes,
) -> impl Iterator<Item = (u32, &'a Part)> + use<'a> {
    shapes.parts_from(bodies.records[body].first_part).filter(|(_, part)| part.layer == Layer::Moving)
}

impl Search<'_> {
    /// What a dynamic body meets first.
    pub fn first_stop(&mut self, body: BodyIndex, obstacles: Obstacles) -> Stop {
        let Layout { bodies, shapes, proxies, tolerances } = self.layout;
        let (motion, mut first) = (&bodies.motions[body], Stop::none(body));
        if obstacles == Obstacles::Level
            && !proxies.level.may_overlap(Aabb::around([motion.previous_center, motion.center]).grown(motion.reach))
        {
            return first;
        }
        for (own, part) in solid_parts(body, bodies, shapes) {
            let mut meet = |index: u32| {
                let obstacle = &shapes.parts[index];
                let counts = if obstacle.body.is_static() {
                    !self.slides_along_level(part, obstacle)
                } else {
                    self.either_is_bullet(part, obstacle)
                };
                if counts {
                    first = self.stop(own, index).filter(|stop| stop.order(&first).is_lt()).unwrap_or(first);
                }
            };
            let path = swept_box(part, motion);
            proxies.level.for_each_overlap(path, &mut meet);
            if obstacles == Obstacles::All {
                proxies.moving.for_each_overlap(path.grown(tolerances.margin), &mut meet);
            }
        }
        first
    }

    /// Tells `found` of every part of a dynamic body that must stop for a bat, in no fixed order.
    pub fn for_each_strike(&mut self, bat: BodyIndex, mut found: impl FnMut(Stop)) {
        let Layout { bodies, shapes, proxies, tolerances } = self.layout;
        for (own, obstacle) in solid_parts(bat, bodies, shapes) {
            let path = swept_box(obstacle, &bodies.motions[bat]).grown(tolerances.margin);
            proxies.moving.for_each_overlap(path, |index| {
                let part = &shapes.parts[index];
                if self.either_is_bullet(part, obstacle)
                    && bodies.records[part.body].is_dynamic()
                    && !self.slides_along_bat(part, obstacle)
                {
                    self.stop(index, own).filter(Stop::is_early).into_iter().for_each(&mut found);
                }
            });
        }
    }

    fn either_is_bullet(&self, part: &Part, obstacle: &Part) -> bool {
        [part, obstacle].iter().any(|part| self.layout.bodies.records[part.body].options.bullet)
    }

    /// An overlap so slight that any contact will put it right.
    fn graze(&self, part: &Part) -> f32 {
        (CORE * part.inner_radius).lesser(self.layout.tolerances.speculative)
    }

    /// Most of what is swept does no more than this.
    fn slides_along_level(&self, part: &Part, obstacle: &Part) -> bool {
        let motions = &self.layout.bodies.motions;
        let path = RelativePath::past_level(&motions[part.body], &motions[obstacle.body]);
        path.stays_in_front(part, obstacle, [self.graze(part); 2])
    }

    fn slides_along_bat(&self, part: &Part, obstacle: &Part) -> bool {
        let (Layout { bodies, shapes, .. }, graze) = (self.layout, self.graze(part));
        // A one-way shape lets through what it finds deep inside.
        let is_one_way = [part, obstacle].iter().any(|part| shapes.records[part.shape].one_way().is_some());
        let sink = if is_one_way { graze } else { BAT_SINK * part.inner_radius };
        let path = RelativePath::past_moving(&bodies.motions[part.body], &bodies.motions[obstacle.body]);
        path.stays_in_front(part, obstacle, [graze, sink])
    }
}
