//! The stage that finds which visits to sensors have begun and ended.
//!
//! Each awake or edited body searches for sensors along its path, and each sensor on such a body searches for the
//! shapes that are at rest. An earlier visit of such a body has ended if the search does not find it again.
//!
//! Thousands of bodies with sensors at one point would make millions of visits, so a step has a budget of tests. Past
//! it, the bodies that need more than an equal share keep their visits as they are, and search again in the next step.
//! Keeping the first visits found would be simpler, but would depend on the tree, and blind the sensors elsewhere.

use super::crossing::crossing;
use super::tuning::{BASE_TESTS, TESTS_PER_PART};
use super::{Sensors, Visit, begin_event, end_event, flip};
use crate::collision::broad_phase::Proxies;
use crate::collision::distance;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::Graph;
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::dynamics::ccd::{Paths, swept_box};
use crate::dynamics::shape::{Layer, Part, Shapes};
use crate::event::Event;
use crate::id::BodyId;
use crate::math::Aabb;
use crate::tuning::Tolerances;

/// The working memory of the stage. It holds no state of the world, so a clone starts empty and a rollback does not
/// copy it.
#[derive(Default)]
pub(crate) struct VisitSearch {
    /// The bodies that search in this step.
    bodies: Vec<BodyIndex>,
    /// The sensor parts whose AABBs are stretched over their paths, with the AABBs to restore afterwards.
    stretched: Vec<(u32, Aabb)>,
    /// The visits that continue or begin, and the earlier visits of the searching bodies that have ended.
    inside: Vec<Visit>,
    ended: Vec<Visit>,
    /// The visits that began and ended within the step, each with the share of the step at which it began.
    crossed: Vec<(Visit, f32)>,
    /// The number of pairs of parts that may still be tested.
    room: usize,
    /// The bodies that needed more than their share of the budget, in the order of `bodies`.
    congested: Vec<BodyIndex>,
}

impl Clone for VisitSearch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Sensors {
    /// Brings the visits up to date with the step that has been taken, and reports the changes.
    pub fn update(
        &mut self,
        (graph, paths): (&Graph, &Paths),
        shapes: &Shapes,
        proxies: &mut Proxies,
        tolerances: &Tolerances,
        events: &mut Vec<Event>,
    ) {
        if !proxies.sensors.is_empty() {
            let (mut search, bodies) = (std::mem::take(&mut self.search), &graph.bodies);
            search.choose_bodies(self, graph, paths, proxies);
            search.stretch_sensors(bodies, paths, shapes, proxies);
            if !search.stretched.is_empty() {
                search.choose_bodies(self, graph, paths, proxies);
            }
            search.find_overlaps(self, paths, CollisionView { bodies, shapes, proxies, tolerances });
            for (part, aabb) in search.stretched.drain(..) {
                proxies.move_part(&shapes.parts[part], aabb);
            }
            search.keep_changes(self);
            search.report(shapes, bodies, events);
            search.commit(self);
            self.edited.clear();
            self.edited.extend(search.congested.drain(..).map(|body| BodyId(bodies.records[body].key)));
            self.edited.sort_unstable();
            self.search = search;
        } else {
            self.edited.clear();
        }
    }
}

/// A box around a part's whole path in the last step.
fn path_box(part: &Part, motion: &Motion, paths: &Paths) -> Aabb {
    let legs = paths.spans([part.body]).map(|span| paths.between(part.body, span, motion));
    legs.fold(part.convex.aabb(motion.pose()), |aabb, leg| aabb.union(swept_box(&part.convex, &leg, motion.max_extent)))
}

impl VisitSearch {
    /// Chooses the edited bodies, and the bodies that were awake and came near a sensor. The sensor may be on the body
    /// itself.
    fn choose_bodies(&mut self, sensors: &Sensors, graph: &Graph, paths: &Paths, proxies: &Proxies) {
        let bodies = &graph.bodies;
        let is_near = |&body: &BodyIndex| {
            let motion = &bodies.motions[body];
            let starts = paths.spans([body]).map(|span| paths.between(body, span, motion).center);
            proxies.sensors.overlaps_any(Aabb::around(starts.chain([motion.center])).grown(motion.max_extent))
        };
        let slept = graph.just_slept.iter().filter_map(|&id| bodies.find(id).ok());
        self.bodies.clear();
        self.bodies.extend(bodies.awake.iter().copied().chain(slept).filter(is_near));
        self.bodies.extend(sensors.edited.iter().filter_map(|&id| bodies.find(id).ok()));
        self.bodies.sort_unstable();
        self.bodies.dedup();
    }

    /// Stretches the AABB of each moving sensor over its whole path, so that a body that crosses the path finds the
    /// sensor. `update` restores the AABBs.
    fn stretch_sensors(&mut self, bodies: &Bodies, paths: &Paths, shapes: &Shapes, proxies: &mut Proxies) {
        for &body in self.bodies.iter().filter(|body| !body.is_static()) {
            let parts = shapes.parts_from(bodies.records[body].first_part);
            for (index, part) in parts.filter(|(_, part)| part.layer == Layer::Sensors) {
                let (aabb, path) = (proxies.aabb(part), path_box(part, &bodies.motions[body], paths));
                if !aabb.contains(path) {
                    proxies.move_part(part, aabb.union(path));
                    self.stretched.push((index, aabb));
                }
            }
        }
    }

    /// Searches from every chosen body. If that would exceed the budget, each body gets an equal share of it instead.
    fn find_overlaps(&mut self, sensors: &Sensors, paths: &Paths, view: CollisionView<'_>) {
        let (chosen, CollisionView { bodies, shapes, .. }) = (std::mem::take(&mut self.bodies), view);
        let budget = BASE_TESTS + TESTS_PER_PART * shapes.parts.len();
        self.room = budget;
        if !chosen.iter().all(|&body| self.search_from(body, paths, view)) {
            self.truncate([0, 0]);
            for &body in &chosen {
                let before = [self.inside.len(), self.crossed.len()];
                self.room = budget / chosen.len();
                if !self.search_from(body, paths, view) {
                    self.truncate(before);
                    self.congested.push(body);
                }
            }
        }
        let of_chosen = chosen.iter().flat_map(|&body| shapes.of_body(&bodies.records[body]));
        let is_congested = |&shape: &u32| self.congested.binary_search(&shapes.body_of(shape)).is_ok();
        self.ended
            .extend(of_chosen.flat_map(|shape| sensors.visits_of(shape)).filter(|it| !it.iter().any(is_congested)));
        self.bodies = chosen;
    }

    fn truncate(&mut self, [inside, crossed]: [usize; 2]) {
        self.inside.truncate(inside);
        self.crossed.truncate(crossed);
    }

    /// Finds the visits of one body. Returns whether there was room to finish.
    fn search_from(&mut self, body: BodyIndex, paths: &Paths, view: CollisionView<'_>) -> bool {
        let CollisionView { bodies, shapes, proxies, .. } = view;
        let parts = shapes.parts_from(bodies.records[body].first_part).map(|(_, part)| part);
        parts.filter(|part| part.layer != Layer::Absent).all(|part| {
            let path = path_box(part, &bodies.motions[body], paths);
            let mut test = |sensor: &Part, visitor: &Part| self.test(sensor, visitor, paths, view);
            if part.layer != Layer::Sensors {
                return proxies.sensors.all_overlaps(path, &mut |sensor| test(&shapes.parts[sensor], part));
            }
            let mut test_both_ways = |other: u32| {
                let sees = |[sensor, _]: &[&Part; 2]| shapes.records[sensor.shape].options.sees_sensors;
                let other = &shapes.parts[other];
                [[part, other], [other, part]].into_iter().filter(sees).all(|[sensor, visitor]| test(sensor, visitor))
            };
            if shapes.any_sees_sensors && !proxies.sensors.all_overlaps(path, &mut test_both_ways) {
                return false;
            }
            let mut test_if_at_rest = |index: u32| {
                let visitor = &shapes.parts[index];
                bodies.records[visitor.body].is_awake() || test(part, visitor)
            };
            proxies.moving.all_overlaps(path, &mut test_if_at_rest)
                && (body.is_static() || proxies.level.all_overlaps(path, &mut test_if_at_rest))
        })
    }

    /// Notes whether a part is in a sensor, or has crossed it. Returns whether there was room for the test.
    fn test(&mut self, sensor: &Part, visitor: &Part, paths: &Paths, view: CollisionView<'_>) -> bool {
        let (visit, parts) = ([sensor.shape, visitor.shape], [sensor, visitor]);
        let [own_filter, filter] = visit.map(|shape| view.shapes.records[shape].options.filter);
        let is_level = sensor.body.is_static() && visitor.body.is_static();
        if sensor.body == visitor.body
            || is_level
            || !own_filter.collides_with(filter)
            || view.bodies.is_ignored([sensor.body, visitor.body])
        {
            return true;
        }
        if self.room == 0 {
            return false;
        }
        self.room -= 1;
        let motions = parts.map(|part| &view.bodies.motions[part.body]);
        let gap = distance(&sensor.convex, &visitor.convex, motions[1].pose().relative_to(motions[0].pose())).distance;
        if gap <= 0.0 {
            self.inside.push(visit);
        } else if let Some(time) = crossing(parts, motions, paths, gap, view.tolerances.slop) {
            self.crossed.push((visit, time));
        }
        true
    }

    /// Merges the results for the parts of each shape, and keeps only the visits that have begun or ended.
    fn keep_changes(&mut self, sensors: &Sensors) {
        let Self { inside, ended, crossed, .. } = self;
        for visits in [&mut *inside, &mut *ended] {
            visits.sort_unstable();
            visits.dedup();
        }
        let is_inside = |visit: &Visit| inside.binary_search(visit).is_ok();
        ended.retain(|visit| !is_inside(visit));
        crossed.retain(|(visit, _)| !is_inside(visit) && !sensors.visits.contains(*visit));
        crossed.sort_unstable_by_key(|&(visit, time)| (visit, time.to_bits()));
        crossed.dedup_by_key(|&mut (visit, _)| visit);
        crossed.sort_unstable_by_key(|&(visit, time)| (time.to_bits(), visit));
        inside.retain(|&visit| !sensors.visits.contains(visit));
    }

    /// Reports in the order in which the events happen to one body: the sensors that it left, then crossed, then
    /// entered.
    fn report(&mut self, shapes: &Shapes, bodies: &Bodies, events: &mut Vec<Event>) {
        events.extend(self.ended.iter().map(|&visit| end_event(visit, shapes, bodies)));
        for (visit, _) in self.crossed.drain(..) {
            events.extend([begin_event(visit, shapes, bodies), end_event(visit, shapes, bodies)]);
        }
        events.extend(self.inside.iter().map(|&visit| begin_event(visit, shapes, bodies)));
    }

    fn commit(&mut self, sensors: &mut Sensors) {
        sensors.visits.remove(self.ended.iter().copied());
        sensors.visits.insert(&self.inside);
        for visits in [&mut self.inside, &mut self.ended] {
            visits.iter_mut().for_each(|visit| *visit = flip(*visit));
            visits.sort_unstable();
        }
        sensors.by_visitor.remove(self.ended.drain(..));
        sensors.by_visitor.insert(&self.inside);
        self.inside.clear();
    }
}
