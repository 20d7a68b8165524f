//! Makes anew the manifolds that cannot be [recycled](super::recycling).
//!
//! Each is made by [SAT](crate::collision::sat) for the [moment](super::prediction) at which its parts meet, and is
//! then corrected for the surface. For the warm start, the old normal force is shared between the new
//! points so that its sum and its moment stay the same.

use super::narrow::{Local, LocalPair, Relative};
use super::prediction::{Approach, Rolling, closing_speeds};
use super::surface::{LastStep, Neighbours};
use super::{Change, CollisionView, ContactPair, Distance, Manifold, PairFlags, surface};
use crate::collision::sat::{ABSENT_FROM, ConvexLanes, FAR, LocalManifold, with_circle, with_polygon};
use crate::dynamics::body::BodyIndex;
use crate::math::wide::{Records, Vector, each_bit, filled, first_lanes, inverse, or_last, write_quads};
use crate::storage::{Lean, NONE};
use crate::tuning::narrow_phase::{MAX_GLIDE, MAX_TESTS, ROLLING_LEAD, SAME_NORMAL_COSINE};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, MAX_WIDTH, Mask};

/// A run of contacts. Places count from its start.
pub(super) struct Task<'a> {
    pub pairs: &'a [ContactPair],
    pub manifolds: &'a mut [Manifold],
    pub view: CollisionView<'a>,
    pub last_step: LastStep<'a>,
    pub dt: f32,
    /// See [`Settings::lookahead`](crate::Settings::lookahead).
    pub lookahead: f32,
}

impl Task<'_> {
    #[inline(always)]
    pub fn collide_all<L: Lanes>(&mut self, local: &mut Local) {
        let mut convexes = [ConvexLanes::<L>::new(), ConvexLanes::new()];
        let Local { stale, ahead, changes, neighbours, foreseen, unprotected } = local;
        for (stale, round) in stale.0.iter_mut().zip([false, true]) {
            stale.iter().for_each(|&place| self.view.prefetch_parts(&self.pairs[place as usize]));
            ahead.clear();
            ahead.extend(
                stale.iter().filter(|&&place| !self.pairs[place as usize].is_in_crowd()).map(|&place| (place, 0.0)),
            );
            stale.retain(|&place| self.pairs[place as usize].is_in_crowd());
            for places in stale.chunks(L::WIDTH) {
                self.collide::<L, false>(places, (round, 1, L::zero()), &mut convexes, (neighbours, unprotected));
                places.iter().for_each(|&place| self.conclude(place as usize, changes));
            }
            stale.clear();
            for test in 1..=MAX_TESTS {
                let mut kept = 0;
                for first in (0..ahead.len()).step_by(L::WIDTH) {
                    let run = &ahead[first..ahead.len().min(first + L::WIDTH)];
                    let places: [u32; MAX_WIDTH] = std::array::from_fn(|lane| or_last(run, lane).0);
                    let (places, times) = (&places[..run.len()], L::from_fn(|lane| or_last(run, lane).1));
                    let waits =
                        self.collide::<L, true>(places, (round, test, times), &mut convexes, (neighbours, unprotected));
                    for ((&place, wait), time) in places.iter().zip(waits.to_array()).zip((times + waits).to_array()) {
                        if wait != 0.0 {
                            ahead[kept] = (place, time);
                            kept += 1;
                            continue;
                        }
                        self.conclude(place as usize, changes);
                        if test > 1 && self.manifolds[place as usize].is_touching() {
                            foreseen.push_lean(self.pairs[place as usize].id);
                        }
                    }
                }
                ahead.truncate(kept);
            }
        }
    }

    /// Makes the manifolds anew, as they will be after `times`. Where a pair is to be tested again further on, it
    /// leaves the old one, and gives the seconds to that test.
    #[inline(always)]
    fn collide<L: Lanes, const PREDICTS: bool>(
        &mut self,
        places: &[u32],
        (round, test, times): (bool, usize, L),
        convexes: &mut [ConvexLanes<L>; 2],
        (neighbours, unprotected): (&mut Neighbours, &mut Vec<BodyIndex>),
    ) -> L {
        let (pairs, view) = (self.pairs, self.view);
        let mut spare = None;
        let tested = filled::<_, L>(places, &mut spare);
        let pair = |lane: usize| &pairs[tested[lane] as usize];
        let now = Relative::new(&view, pair);
        let local_pair = LocalPair::new(&view, pair, if test > 1 { now.after(times) } else { now }, convexes);
        let [parts_a, parts_b] = &local_pair.parts;
        let size = L::from_fn(|lane| solid_size(parts_a.get(lane).inner_radius, parts_b.get(lane).inner_radius));
        let [a, b] = convexes;
        let turn_radius = b.reach(-local_pair.corner_b);
        local_pair.place(b);

        let (bias, flush) = (L::splat(view.tolerances.bias()), view.tolerances.flush(size));
        let mut local_manifold =
            if round { with_circle(a, b.points[0], b.radius) } else { with_polygon(a, b, bias, flush) };
        let is_passing = L::splat(ABSENT_FROM).less(local_manifold.separations[0]);
        // A pair that is far apart is left alone until the step in which it meets, so that it has one hit.
        let is_far = L::splat(view.tolerances.speculative).less(local_manifold.clearance) & times.equals(L::zero());
        let left = L::select(is_far, L::splat(self.dt), L::splat(self.lookahead)) - times;
        let closing_speeds = closing_speeds(&local_manifold, &local_pair);
        let approach = Approach { local: &local_manifold, local_pair: &local_pair, convexes, closing_speeds, flush };
        let waits = if PREDICTS && test < MAX_TESTS { approach.wait(times, left.max(L::zero())) } else { L::zero() };
        let mut settled = [NONE; MAX_WIDTH];
        for lane in each_bit(if PREDICTS { waits.equals(L::zero()).bits() & first_lanes(places.len()) } else { 0 }) {
            settled[lane] = places[lane];
        }
        let settled = if PREDICTS { &settled[..places.len()] } else { places };

        if (0..L::WIDTH).fold(PairFlags::empty(), |all, lane| all | pair(lane).flags).intersects(PairFlags::SURFACE) {
            let was_touching = local_manifold.separations[0].less(L::splat(view.tolerances.speculative));
            let travel = closing_speeds[0].max(closing_speeds[1]) * left;
            local_manifold = self.filter(local_manifold, settled, times, neighbours);
            // A neighbour is to stop what runs into a seam, but along a curve that neighbour may be out of sight too.
            let is_lost =
                was_touching & L::splat(ABSENT_FROM).less(local_manifold.separations[0]) & (flush + flush).less(travel);
            for pair in each_bit(is_lost.bits() & first_lanes(places.len())).map(pair) {
                unprotected.extend((0..2).filter(|&end| pair.is_dynamic(end)).map(|end| pair.bodies[end]));
            }
        }
        let mut reuse = self.reuse(&local_manifold, size, turn_radius);
        if PREDICTS {
            // The parts have not reached this contact plane yet, and may turn aside before they do.
            let gap = local_manifold.separations[0].min(local_manifold.separations[1]);
            // A lone point rolls, and lever arms that lag would keep a body rocking.
            let is_alone = L::splat(ABSENT_FROM).less(local_manifold.separations[1]) & gap.less(flush);
            let most = L::select(is_alone, flush * L::splat(0.5), L::select(flush.less(gap), gap, reuse[0]));
            reuse[0] = reuse[0].min(most);
        }
        if (0..L::WIDTH).fold(false, |any, lane| any | may_glide(pair(lane))) {
            let longest = L::from_fn(|lane| f32::from(may_glide(pair(lane))) * MAX_GLIDE * view.tolerances.meter);
            reuse = self.glide(reuse, &local_manifold, convexes[0].room_on_face(&local_manifold).min(longest));
        }
        reuse[0] = L::select(is_passing, flush, reuse[0]);
        reuse[0] = L::select(L::zero().less(times), L::splat(ContactPair::DUE), reuse[0]);
        let rolling = if PREDICTS { Rolling::new(&local_manifold, &local_pair, convexes) } else { Rolling::default() };
        self.store((tested, settled), &local_manifold, &local_pair, (times, rolling), reuse);
        waits
    }

    /// Corrects or vetoes the touches at `places` for their seams and one-way surfaces.
    #[inline(always)]
    fn filter<L: Lanes>(
        &mut self,
        local: LocalManifold<L>,
        places: &[u32],
        times: L,
        neighbours: &mut Neighbours,
    ) -> LocalManifold<L> {
        let mut lanes = local.to_lanes();
        for ((local, &place), time) in lanes.iter_mut().zip(places).zip(times.to_array()) {
            if let Some(contact_pair) =
                self.pairs.get(place as usize).filter(|contact_pair| contact_pair.flags.intersects(PairFlags::SURFACE))
            {
                let (pair, old) =
                    (surface::PosedPair::after(contact_pair, self.view, time), &mut self.manifolds[place as usize]);
                pair.filter(local, (contact_pair, old), self.last_step, self.dt, neighbours);
            }
        }
        LocalManifold::from_lanes(&lanes)
    }

    /// Lets a pair that touches move by `room`, where that is more than it may. The swing grows in proportion, so
    /// that it may turn only as far as before.
    #[inline(always)]
    fn glide<L: Lanes>(&self, [tolerance, turn_radius]: [L; 2], local: &LocalManifold<L>, room: L) -> [L; 2] {
        let is_touching =
            local.separations[0].min(local.separations[1]).at_most(L::splat(self.view.tolerances.speculative));
        let glides = is_touching & L::zero().less(tolerance) & tolerance.less(room);
        [L::select(glides, room, tolerance), L::select(glides, turn_radius * (room / tolerance), turn_radius)]
    }

    /// How far the pair may move before the manifold is made anew, and what a radian of turn counts for.
    #[inline(always)]
    fn reuse<L: Lanes>(&self, local: &LocalManifold<L>, size: L, turn_radius: L) -> [L; 2] {
        let tolerances = self.view.tolerances;
        let (speculative, recycle) = (L::splat(tolerances.speculative), L::splat(tolerances.recycle));
        let [first, second] = local.separations;
        // A face stays a face for a long way, but the normal at a lone point turns as the parts move.
        let on_face = first.max(second).at_most(speculative);
        let touching = L::select(on_face, recycle.min(size * L::splat(0.4)), speculative.min(size * L::splat(0.15)));
        let apart = self.view.free_travel(local.clearance);
        let is_touching = first.min(second).at_most(speculative);
        // The separations are linear in the angle, so let no corner turn by more than a tenth of a radian.
        let least_turn_radius = (touching * L::splat(10.0)).keep(is_touching & L::zero().less(turn_radius));
        [L::select(is_touching, touching, apart), turn_radius.max(least_turn_radius)]
    }

    #[inline(always)]
    fn store<L: Lanes>(
        &mut self,
        (tested, places): (&[u32], &[u32]),
        touch: &LocalManifold<L>,
        local_pair: &LocalPair<'_, L>,
        (lead, Rolling { normal_spin, arm_speeds }): (L, Rolling<L>),
        [tolerance, turn_radius]: [L; 2],
    ) {
        let LocalPair { relative, centers, .. } = local_pair;
        let LocalManifold { normal, points, separations: [first, second], .. } = *touch;
        let is_touching = first.min(second).at_most(L::splat(self.view.tolerances.speculative));
        let separations = [L::select(is_touching, first, L::splat(FAR)), L::select(is_touching, second, L::splat(FAR))];
        let arms = [
            (points[0] - centers[0]).cross(normal),
            (points[0] - centers[1]).cross(normal),
            (points[1] - centers[0]).cross(normal),
            (points[1] - centers[1]).cross(normal),
        ];
        let deepest = Vector::select(second.less(first), points[1], points[0]);
        let tangent_arms = [(centers[0] - deepest).dot(normal), (centers[1] - deepest).dot(normal)];

        let old = Records::<Manifold, L>::new(
            #[inline(always)]
            |lane| &self.manifolds[tested[lane] as usize],
        );
        let forces = carry_forces(&old, normal, [arms[1], arms[3]], is_touching);
        let (world_normal, unseen) = (relative.rotation_a.apply(normal), normal.dot(relative.remainder));
        let [impulse, passing, ..] = old.quad(offset_of!(Manifold, impulse));
        let bears_load = L::zero().less(forces[0] + forces[1]) & lead.equals(L::zero());
        let later = L::splat(ROLLING_LEAD * self.dt).keep(bears_load);
        let arms = [arms[0], arms[1], arms[2] + arm_speeds[0] * later, arms[3] + arm_speeds[1] * later];
        let mut gaps = separations;
        if L::zero().less(lead).any() {
            for (gap, speed) in gaps.iter_mut().zip(closing_speeds(touch, local_pair)) {
                // A penetration that is only predicted must not be pushed out.
                let now = (*gap + speed.max(L::zero()) * lead).max(L::splat(-self.view.tolerances.slop));
                *gap = L::select(L::zero().less(lead), now, *gap);
            }
        }
        let Relative { offset, rotation, .. } = *relative;
        let quads = [
            (
                offset_of!(Manifold, local_normal),
                [normal.x, normal.y, separations[0] - unseen, separations[1] - unseen],
            ),
            (offset_of!(Manifold, cached_offset), [offset.x, offset.y, rotation.cos, rotation.sin]),
            (offset_of!(Manifold, arms), arms),
            (offset_of!(Manifold, tolerance), [tolerance, turn_radius, tangent_arms[0], tangent_arms[1]]),
            (offset_of!(Manifold, normal), [world_normal.x, world_normal.y, gaps[0], gaps[1]]),
            (offset_of!(Manifold, normal_forces), forces),
            (offset_of!(Manifold, impulse), [impulse, passing, lead, normal_spin.keep(bears_load)]),
        ];
        write_quads(self.manifolds, places, quads);
    }

    /// Finishes a new manifold, and notes whether anything must be done about it.
    #[inline]
    fn conclude(&mut self, place: usize, changes: &mut Vec<Change>) {
        let (pair, manifold) = (&self.pairs[place], &mut self.manifolds[place]);
        let is_touching = manifold.is_touching();
        if pair.flags.contains(PairFlags::BELTS) && is_touching {
            surface::add_belts(manifold, pair, self.view);
        }
        let distance = match is_touching {
            false if !self.view.boxes_overlap(pair) => Distance::Far,
            // The tolerance is the clearance less half of this. So it takes half as much again to be apart as to be
            // close, and jitter does not move a contact to and fro.
            false if manifold.tolerance > self.view.tolerances.speculative => Distance::Apart,
            _ => Distance::Close,
        };
        let is_revised = is_touching & pair.flags.intersects(PairFlags::REVISED);
        if (distance != Distance::Close) | (is_touching != pair.is_touching()) | is_revised {
            changes.push_lean(Change { id: pair.id, distance });
        }
    }
}

/// A one-way platform has to see every move, to tell what is passing through it.
#[inline(always)]
fn may_glide(pair: &ContactPair) -> bool {
    pair.bodies[0].is_static() & !pair.flags.contains(PairFlags::ONE_WAY)
}

/// The lesser of two inner radii, leaving out that of a segment.
#[inline(always)]
pub(crate) fn solid_size(a: f32, b: f32) -> f32 {
    if a > 0.0 && (a < b || b == 0.0) { a } else { b }
}

/// Shares the old normal force between the new points so that it keeps its line of action. Unlike matching points
/// by their features, that also works when a point appears, goes, or passes to another edge.
#[inline(always)]
fn carry_forces<L: Lanes>(
    old: &Records<'_, Manifold, L>,
    normal: Vector<L>,
    arms: [L; 2],
    is_touching: L::Mask,
) -> [L; 4] {
    let [old_normal, _] = Vector::pair(old.quad(offset_of!(Manifold, local_normal)));
    let [_, first_arm, _, second_arm] = old.quad(offset_of!(Manifold, arms));
    let [first, second, friction, rolling] = old.quad(offset_of!(Manifold, normal_forces));
    let carries = is_touching & L::splat(SAME_NORMAL_COSINE).less(old_normal.dot(normal));
    let total = (first + second).keep(carries);
    let (span, moment) = (arms[1] - arms[0], first * (first_arm - arms[0]) + second * (second_arm - arms[0]));
    let on_second = (moment * span * inverse(span * span)).clamp(L::zero(), total);
    [total - on_second, on_second, friction.keep(carries), rolling.keep(carries)]
}
