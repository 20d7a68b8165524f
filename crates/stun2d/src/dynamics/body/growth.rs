//! Follows a moving body to which shapes are added one by one, without reading all its shapes each time.
//!
//! The mass is a running sum. The extents are distances from the centre of mass, which each new shape moves. But a
//! part's distance grows by no more than the centre has travelled since the part was last measured. So the parts wait
//! in a heap, and are measured again only when that bound says that they may be the farthest. The results have the same
//! bits as those of [`Core::update_mass`].

use super::BodyIndex;
use crate::dynamics::Core;
use crate::geometry::MassSum;
use crate::math::Real;
use std::collections::BinaryHeap;

/// A ratio that covers the rounding of a distance in `f32`.
const ROUNDING: f64 = 1.0 + 1e-6;

/// What is known of the body that last gained a shape. It holds no state of the world, so a clone starts empty.
#[derive(Default)]
pub(crate) struct Growth(Option<Box<Tally>>);

impl Clone for Growth {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Default)]
struct Tally {
    body: BodyIndex,
    mass: MassSum,
    /// The length of the path that the centre of mass has taken.
    drift: f64,
    /// For the cores of the parts, and for the parts with their rounding.
    farthest: [Farthest; 2],
}

#[derive(Default)]
struct Farthest {
    distance: f32,
    /// Each part, after its distance less the drift when it was last measured.
    parts: BinaryHeap<(i64, u32)>,
}

/// Maps floats to integers in the same order, and back.
fn ordered(bits: i64) -> i64 {
    bits ^ (((bits >> 63) as u64) >> 1) as i64
}

impl Farthest {
    /// Measures the `new` parts and, if the centre has moved, the old ones that may now be the farthest.
    fn update(&mut self, new: &[u32], drift: f64, has_moved: bool, measure: impl Fn(u32) -> f32) {
        let mut measured: Vec<(f32, u32)> = new.iter().map(|&part| (measure(part), part)).collect();
        let known = if has_moved { 0.0 } else { self.distance };
        self.distance = measured.iter().fold(known, |most, &(distance, _)| most.greater(distance));
        while let Some(&(key, part)) = self.parts.peek().filter(|_| has_moved) {
            if (f64::from_bits(ordered(key) as u64) + drift) * ROUNDING < f64::from(self.distance) {
                break;
            }
            self.parts.pop();
            let distance = measure(part);
            self.distance = self.distance.greater(distance);
            measured.push((distance, part));
        }
        let key = |distance: f32| ordered((f64::from(distance) - drift).to_bits() as i64);
        self.parts.extend(measured.into_iter().map(|(distance, part)| (key(distance), part)));
    }
}

impl Core {
    /// Does what [`update_mass`](Self::update_mass) does, for a moving body whose last shape has just been added.
    pub(crate) fn add_last_shape_to_mass(&mut self, body: BodyIndex, shape: u32) {
        let record = self.graph.bodies.records[body];
        let (mut tally, first_part) = match self.growth.0.take() {
            Some(tally) if tally.body == body => (tally, self.shapes.records[shape].first_part),
            _ => {
                self.graph.bodies.motions[body].thickness = f32::MAX;
                (Box::new(Tally { body, ..Tally::default() }), record.first_part)
            }
        };
        let parts: Vec<u32> = self.shapes.parts_from(first_part).map(|(index, _)| index).collect();
        for of_shape in parts.chunk_by(|&a, &b| self.shapes.parts[a].shape == self.shapes.parts[b].shape) {
            tally.mass.add(self.shape_mass(self.shapes.parts[of_shape[0]].shape));
        }
        let before = self.graph.bodies.motions[body].local_center;
        self.set_mass(body, tally.mass.total());

        let thickness = parts.iter().map(|&part| self.thickness_of(&self.shapes.parts[part]));
        let thickness = thickness.fold(self.graph.bodies.motions[body].thickness, Real::lesser);
        let (Tally { drift, farthest: [cores, wholes], .. }, motion) =
            (&mut *tally, &mut self.graph.bodies.motions[body]);
        let (center, convex) = (motion.local_center, |part: u32| &self.shapes.parts[part].convex);
        *drift += f64::from(center.distance(before)) * ROUNDING;
        cores.update(&parts, *drift, center != before, |part| convex(part).core_reach(center));
        wholes.update(&parts, *drift, center != before, |part| convex(part).core_reach(center) + convex(part).radius);
        (motion.turn_radius, motion.max_extent, motion.thickness) = (cores.distance, wholes.distance, thickness);
        self.growth.0 = Some(tally);
    }
}
