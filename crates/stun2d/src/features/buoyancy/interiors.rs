//! The insides of hulls, which keep the water away from what a boat carries.

use super::cell::Cell;
use super::{Displacer, Upright};
use crate::dynamics::body::{Bodies, Motion};
use crate::geometry::{Convex, MAX_CORNERS, Outline};
use crate::id::BodyId;
use crate::math::{Real, Transform};
use std::sync::Arc;

/// The cells of an interior overlap by this share of the boat's extent, so that rounding leaves no film of water
/// between them.
const OVERLAP: f32 = 1e-5;

/// The hollow bodies of a world.
#[derive(Clone, Copy)]
pub(crate) struct HullInteriors<'a> {
    pub hulls: &'a [(BodyId, Arc<Outline>)],
    pub displacers: &'a [Option<Arc<Displacer>>],
    pub bodies: &'a Bodies,
    /// The share of the last step at which the poses are taken, or `None` for the present poses.
    pub share_of_step: Option<f32>,
}

impl<'a> HullInteriors<'a> {
    /// The boats that may keep water away from a body. Each pose is in the upright frame, relative to the body's centre
    /// of mass. Only a larger boat keeps another boat dry.
    #[inline]
    pub(super) fn around(
        self,
        body: &'a Displacer,
        body_motion: &'a Motion,
        upright: Upright,
    ) -> impl Iterator<Item = (&'a Displacer, Transform)> {
        let locate = move |motion: &Motion| match self.share_of_step {
            Some(share) => motion.sweep().center_and_rotation_at(share),
            None => (motion.center, motion.rotation),
        };
        self.hulls.iter().filter_map(move |&(id, _)| {
            let index = self.bodies.find(id).ok()?;
            let (boat, motion) = (self.displacers.get(index.0 as usize)?.as_deref()?, &self.bodies.motions[index]);
            let (center, rotation) = locate(motion);
            let (offset, range) = (center - locate(body_motion).0, boat.max_extent + body.max_extent);
            let fits = body.interior.is_empty() || body.moments.area < boat.moments.area;
            let pose = || Transform { position: upright.of(offset), rotation: upright.rotation.inverse() * rotation };
            (fits && offset.length_squared() < range * range).then(|| (boat, pose()))
        })
    }
}

/// Calls `take` with each cell of a boat's interior.
pub(super) fn for_each_cell(boat: &Displacer, pose: Transform, mut take: impl FnMut(Cell)) {
    let overlap = OVERLAP * boat.max_extent;
    for part in boat.interior.iter().map(|part| part.transformed(pose)) {
        let mut cuts: [f32; MAX_CORNERS] = part.padded.map(|corner| corner.x);
        cuts.sort_unstable_by(f32::total_cmp);
        for slab in cuts.windows(2).filter(|slab| slab[0] < slab[1]) {
            let ([low, high], [next_low, next_high]) = (span(&part, slab[0]), span(&part, slab[1]));
            let (bottom, top) = ([low - overlap, next_low - overlap], [high + overlap, next_high + overlap]);
            take(Cell { sides: [slab[0], slab[1]], bottom, top });
        }
    }
}

/// The least and the greatest y of a convex polygon at `x`.
fn span(part: &Convex, x: f32) -> [f32; 2] {
    let crossed = part.edges().filter(|(a, b)| a.x != b.x && a.x.lesser(b.x) <= x && x <= a.x.greater(b.x));
    let heights = crossed.map(|(a, b)| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)));
    heights.fold([f32::MAX, f32::MIN], |[low, high], y| [low.lesser(y), high.greater(y)])
}
