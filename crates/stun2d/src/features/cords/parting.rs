//! Parts cords that are cut or overloaded.
//!
//! A link is never divided. A cord parts by losing one hinge, so no cut leaves a sliver or a thread that still holds.

use super::tuning::RECOIL_SPIN;
use super::{CordRecord, Cords};
use crate::collision::queries::QueryFilter;
use crate::collision::signed_distance;
use crate::dynamics::Core;
use crate::event::Event;
use crate::geometry::Convex;
use crate::id::{BodyId, CordId, Key, Tagged};
use crate::math::{Aabb, Real, Transform};
use std::ops::Range;

/// The stroke of a slice, or the shape of a carve.
pub(super) struct Blade<'a> {
    /// In the world's frame.
    parts: &'a [Convex],
    bounds: Aabb,
    filter: &'a QueryFilter<'a>,
}

impl<'a> Blade<'a> {
    pub fn new(parts: &'a [Convex], filter: &'a QueryFilter<'a>) -> Self {
        let bounds = parts.iter().map(|part| part.aabb(Transform::IDENTITY)).fold(Aabb::EMPTY, Aabb::union);
        Self { parts, bounds, filter }
    }

    fn distance_to(&self, convex: &Convex, pose: Transform) -> f32 {
        let distances = self.parts.iter().map(|part| signed_distance(convex, pose, part, Transform::IDENTITY));
        distances.fold(f32::MAX, Real::lesser)
    }

    fn touches(&self, core: &Core, link: BodyId) -> bool {
        let Ok(body) = core.graph.bodies.find(link) else { return false };
        let (record, pose) = (&core.graph.bodies.records[body], core.graph.bodies.motions[body].pose());
        record.options.enabled
            && core.shapes.parts_from(record.first_part).any(|(_, part)| {
                part.convex.aabb(pose).overlaps(self.bounds)
                    && core.shapes.records[part.shape].options.is_solid()
                    && self.filter.admits_solid(part, &core.shapes, &core.graph.bodies)
                    && self.distance_to(&part.convex, pose) <= 0.0
            })
    }

    /// Parts a cord once for each unbroken row of links that the blade touches.
    pub fn cut(&self, core: &mut Core, key: Key, cord: &CordRecord) {
        let mut next = 0;
        while let Some(first) = (next..cord.links.len()).find(|&link| self.touches(core, cord.links[link])) {
            let is_in_row = |link: usize| cord.hinge(core, link).is_some() && self.touches(core, cord.links[link]);
            next = (first + 1..cord.links.len()).find(|&link| !is_in_row(link)).unwrap_or(cord.links.len());
            if let Some(place) = self.nearest_hinge(core, cord, first..next)
                && let Some(hinge) = cord.hinge(core, place)
            {
                core.events.pending.push(Event::JointRemoved { joint: core.graph.joints.tagged(hinge) });
                part(core, key, cord, place, hinge);
                core.destroy_joint(hinge);
            }
        }
    }

    /// The place of the hinge of a row of links that is nearest to the blade. A hinge that has gone counts too, so a
    /// swipe that is made of many short slices parts a cord only once.
    fn nearest_hinge(&self, core: &Core, cord: &CordRecord, row: Range<usize>) -> Option<usize> {
        let places = (row.start..=row.end).filter(|&place| cord.hinges[place].is_some());
        let measured = places.filter_map(|place| {
            let link = place.min(row.end - 1);
            let point = cord.tips(core, link, 1.0)?[place - link];
            Some((self.distance_to(&Convex::new(&[point], 0.0), Transform::IDENTITY), place))
        });
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}

/// Parts a cord, if a joint that is about to break is one of its hinges.
pub(super) fn follow_break(cords: &Cords, core: &mut Core, joint: u32) {
    let id = core.graph.joints.tagged(joint).id;
    let place_in = |cord: &CordRecord| cord.hinges.iter().position(|&hinge| hinge == Some(id));
    if let Some((key, cord, place)) = cords.iter().find_map(|(key, cord)| Some((key, cord, place_in(cord)?))) {
        part(core, key, cord, place, joint);
    }
}

/// Reports that a cord is about to lose the joint at a place in its hinges, and makes the links beside it recoil.
fn part(core: &mut Core, key: Key, cord: &CordRecord, place: usize, joint: u32) {
    let pose = core.graph.bodies.motions[core.graph.joints.links[joint as usize].bodies[1]].pose();
    let point = pose * core.graph.joints.data[joint as usize].anchors[1];
    core.events.pending.push(Event::CordParted { cord: Tagged { id: CordId(key), tag: cord.definition.tag }, point });

    for (link, spin) in [(place.checked_sub(1), -RECOIL_SPIN), (Some(place), RECOIL_SPIN)] {
        let Some(body) = link.and_then(|link| core.graph.bodies.find(*cord.links.get(link)?).ok()) else { continue };
        if core.graph.bodies.records[body].options.enabled && core.graph.bodies.motions[body].inverse_inertia > 0.0 {
            core.graph.wake_and_reset_timer(body);
            core.graph.bodies.motions[body].spin += spin;
        }
    }
}
