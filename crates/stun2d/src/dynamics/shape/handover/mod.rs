//! Hands contacts over from old parts of the level to the parts that replace them.
//!
//! A carve, a split or new geometry replaces whole shapes, although most of their surface stays where it was. Such an
//! edit has three stages:
//!
//! 1. [`Core::begin_handover`] removes the contacts of the old parts, wakes nothing, and notes what was near them.
//! 2. The edit replaces the parts. The new parts must have the same frame as the old parts.
//! 3. [`Core::finish_handover`] compares the old and the new surface around each dynamic part. Where they differ, the
//!    body wakes. Where they are the same, each contact point passes, with its force, to the new part that it lies on.

mod points;
mod surface;

use super::{Layer, Part};
use crate::collision::broad_phase::may_collide;
use crate::collision::distance;
use crate::collision::narrow_phase::{
    ContactPair, Manifold, PairFlags, contact_point, is_reported, refresh_contact, remove_contact,
};
use crate::dynamics::Core;
use crate::event::Event;
use crate::geometry::Convex;
use crate::math::{Real, Transform, Vec2};
use crate::storage::Order;
use points::{LoadedPoint, merge_points, points_of};
use surface::{is_alike, is_same_surface};

/// What an edit to one static body remembers of the parts that it replaces.
#[derive(Default)]
pub(crate) struct Handover {
    /// The pose of the static body.
    pose: Transform,
    neighbours: Vec<Neighbour>,
}

/// A part of a dynamic body, and an old part of the level near it.
struct Neighbour {
    moving_part: u32,
    old: Part,
    /// Their contact, if they touched.
    contact: Option<(ContactPair, Manifold)>,
}

impl Core {
    /// Removes the contacts of a solid shape of the level, and wakes nothing. Any other shape is left unchanged. Unless
    /// `stays` is true, the shape is also removed from the BVH, so that withdrawing it afterwards wakes nothing either.
    pub(crate) fn begin_handover(&mut self, handover: &mut Handover, shape: u32, stays: bool) {
        let record = &self.shapes.records[shape];
        if self.shapes.parts[record.first_part].layer != Layer::Level {
            return;
        }
        handover.pose = self.graph.bodies.motions[self.shapes.body_of(shape)].pose();
        self.each_part(record.first_part, record.part_count as usize, |core, index| {
            core.detach_neighbours(index, &mut handover.neighbours);
            if !stays {
                core.remove_from_tree(index);
            }
        });
    }

    fn detach_neighbours(&mut self, index: u32, neighbours: &mut Vec<Neighbour>) {
        let (old, first) = (self.shapes.parts[index], neighbours.len());
        for moving_part in self.moving_parts_in(self.proxies.aabb(&old).grown(self.tolerances.margin)) {
            if self.may_collide(&old, &self.shapes.parts[moving_part]) {
                neighbours.push(Neighbour { moving_part, old, contact: None });
            }
        }
        let near = &mut neighbours[first..];
        self.each_contact_of_part(index, |core, contact| {
            let place = core.graph.contacts.place(contact);
            let pair = core.graph.contacts.pairs[place];
            let moving_part = pair.parts[moving_end(&pair)];
            if let Ok(at) = near.binary_search_by_key(&moving_part, |neighbour| neighbour.moving_part) {
                near[at].contact = pair.is_touching().then(|| (pair, core.graph.contacts.manifolds[place]));
            }
            core.proxies.seek_pairs(&core.shapes.parts[moving_part]);
            remove_contact(&mut core.graph, &core.shapes, contact, &mut core.events.pending);
        });
    }

    /// Gives the contacts to the shapes that have taken the place of the old shapes, or wakes their bodies.
    /// `detail` is how far the edit may have moved a surface that it was not meant to change.
    pub(crate) fn finish_handover(&mut self, handover: Handover, mut new_shapes: Vec<u32>, detail: f32) {
        let Handover { pose, mut neighbours } = handover;
        neighbours.order_by_key(|neighbour| neighbour.moving_part);
        new_shapes.order();
        for of_moving_part in neighbours.chunk_by(|a, b| a.moving_part == b.moving_part) {
            let moving_part = self.shapes.parts[of_moving_part[0].moving_part];
            let new = self.parts_around(&moving_part, &new_shapes);
            let convex =
                moving_part.convex.transformed(self.graph.bodies.motions[moving_part.body].pose().relative_to(pose));
            let before: Vec<&Part> = of_moving_part.iter().map(|neighbour| &neighbour.old).collect();
            let after: Vec<&Part> = new.iter().map(|&index| &self.shapes.parts[index]).collect();
            let was_touching = of_moving_part.iter().any(|neighbour| neighbour.contact.is_some());
            let range = if was_touching { self.tolerances.speculative } else { self.support_range(moving_part.body) };
            if !(is_same_surface(&before, &after, &convex, range, detail)
                && self.transfer_points(of_moving_part, &new, pose))
            {
                self.graph.wake_and_reset_timer(moving_part.body);
            }
        }
    }

    /// The parts of these shapes of the level that are near a moving part and may collide with it, in order.
    fn parts_around(&self, moving_part: &Part, shapes: &[u32]) -> Vec<u32> {
        let mut parts = Vec::new();
        let aabb =
            moving_part.convex.aabb(self.graph.bodies.motions[moving_part.body].pose()).grown(self.tolerances.margin);
        self.proxies.level.for_each_overlap(aabb, |index| {
            let part = &self.shapes.parts[index];
            if shapes.binary_search(&part.shape).is_ok() && self.may_collide(part, moving_part) {
                parts.push(index);
            }
        });
        parts.sort_unstable();
        parts
    }

    fn may_collide(&self, a: &Part, b: &Part) -> bool {
        may_collide(a, b, &self.graph.bodies, &self.shapes, &self.graph.joints)
    }

    /// Makes the contacts of one moving part with the `new` parts. Returns whether every loaded point has found a new
    /// part.
    fn transfer_points(&mut self, neighbours: &[Neighbour], new: &[u32], pose: Transform) -> bool {
        let (moving_part, speculative) = (neighbours[0].moving_part, self.tolerances.speculative);
        let Part { convex, body, .. } = self.shapes.parts[moving_part];
        let motion = self.graph.bodies.motions[body];
        let is_in_reach = |index: &u32| {
            distance(&self.shapes.parts[*index].convex, &convex, motion.pose().relative_to(pose)).distance
                <= speculative
        };
        let in_reach: Vec<u32> = new.iter().copied().filter(is_in_reach).collect();

        let (mut passed, mut is_complete) = (Vec::new(), true);
        for Neighbour { old, contact, .. } in neighbours {
            let Some((pair, manifold)) = contact else { continue };
            let end = moving_end(pair);
            let outward = pose.rotation.inverse() * if end == 1 { manifold.normal } else { -manifold.normal };
            for point in points_of(pair, manifold).filter(|point| point.force > 0.0 || point.separation <= speculative)
            {
                match self.best_part_for_point(
                    pose.to_local(motion.center + point.levers[end]),
                    outward,
                    old,
                    &in_reach,
                ) {
                    Some(new_part) => passed.push((new_part, point)),
                    None => is_complete &= point.force == 0.0,
                }
            }
        }
        passed.order_by_key(|&(new_part, _)| new_part);
        for of_new_part in passed.chunk_by(|a, b| a.0 == b.0) {
            let points: Vec<LoadedPoint<'_>> = of_new_part.iter().map(|&(_, point)| point).collect();
            self.rebuild_contact(of_new_part[0].0, &points);
        }
        is_complete
    }

    /// The candidate that best takes over a contact point of the `old` part. The best part is near the point, and its
    /// surface is equally far out along the normal. In a corner, the second test tells the floor from the wall.
    fn best_part_for_point(&self, point: Vec2, outward: Vec2, old: &Part, candidates: &[u32]) -> Option<u32> {
        // A point that has penetrated may be inside a part that lies just under the surface, so the point is raised to
        // the surface.
        let height = old.convex.reach_along(outward);
        let raised = Convex::new(&[point + outward * (height - point.dot(outward))], 0.0);
        let on_old = distance(&old.convex, &raised, Transform::IDENTITY).point_a;
        // A point on a seam is moved along the surface, to the side that the old part was on.
        let (tangent, slop) = (outward.perp(), self.tolerances.slop);
        let point = on_old + tangent * (old.convex.middle() - on_old).dot(tangent).within(-slop, slop);
        let misfit = |index: u32| {
            let convex = &self.shapes.parts[index].convex;
            convex.gap_to(point) + (convex.reach_along(outward) - height).abs()
        };
        let alike = candidates.iter().copied().filter(|&index| is_alike(old, &self.shapes.parts[index]));
        alike.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)))
    }

    /// Makes a touching contact from the points that one moving part had on old parts. The manifold is computed again
    /// when the body is next awake.
    fn rebuild_contact(&mut self, new_part: u32, points: &[LoadedPoint<'_>]) {
        let mut parts = points[0].pair.parts;
        parts[1 - moving_end(points[0].pair)] = new_part;
        let bodies = parts.map(|part| self.shapes.parts[part].body);
        let graph = &mut self.graph;
        let place =
            graph.contacts.insert(ContactPair { bodies, parts, ..ContactPair::default() }, true, &mut graph.bodies);
        graph.contacts.manifolds[place] = merge_points(points);
        refresh_contact(graph, &self.shapes, place);
        graph.begin_touch(place);
        let was_reported = points.iter().any(|point| point.pair.flags.contains(PairFlags::REPORTED));
        if was_reported && graph.contacts.pairs[place].flags.contains(PairFlags::EVENTS) {
            self.restore_contact_events(place);
        }
    }

    /// Removes the pending `ContactEnd` event of the same two shapes. If the level's shape has a new id, that event
    /// stays and a `ContactBegin` follows it. Otherwise a sleeping contact would not be reported until it woke.
    fn restore_contact_events(&mut self, place: usize) {
        let (contacts, bodies) = (&self.graph.contacts, &self.graph.bodies);
        let (pair, manifold) = (&contacts.pairs[place], &contacts.manifolds[place]);
        let [first, second] = pair.parts.map(|part| self.shapes.parts[part].shape);
        if !is_reported(&self.graph, &self.shapes, pair.parts) {
            // Events name the shape with the lower number first.
            let [a, b] = [first.min(second), first.max(second)].map(|shape| self.shapes.collider(shape, bodies));
            let ids = [a.shape.id, b.shape.id];
            let is_its_end =
                |event: &Event| matches!(event, Event::ContactEnd { a, b } if [a.shape.id, b.shape.id] == ids);
            match self.events.pending.iter().rposition(is_its_end) {
                Some(at) => drop(self.events.pending.remove(at)),
                None => {
                    let normal = if first < second { manifold.normal } else { -manifold.normal };
                    let point = contact_point(pair, manifold, bodies);
                    self.events.pending.push(Event::ContactBegin { a, b, point, normal });
                }
            }
        }
        self.graph.contacts.pairs[place].flags.insert(PairFlags::REPORTED);
    }
}

/// The end of a contact with the level at which the dynamic body is.
fn moving_end(pair: &ContactPair) -> usize {
    usize::from(pair.bodies[0].is_static())
}
