//! Makes anew the manifolds that cannot be [recycled](super::recycling), each for the [moment](super::prediction) at
//! which its parts meet.

use super::narrow::{Local, Meeting, Relative};
use super::prediction::{Approach, Rolling, closing_speeds};
use super::surface::{LastStep, Neighbours};
use super::{Change, Distance, Layout, Link, LinkFlags, Manifold, surface};
use crate::collision::sat::{FAR, Hulls, Touch, with_circle, with_polygon};
use crate::dynamics::body::BodyIndex;
use crate::math::wide::{Records, Vector, each_bit, first_lanes, inverse, or_last, write_quad};
use crate::storage::{Lean, NONE};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, MAX_WIDTH, Mask};

/// Metres that a manifold may glide. Past that, rounding in the normal would show in the separations.
const LONGEST_GLIDE: f32 = 16.0;
/// A normal that has turned further than this cosine starts again with no force.
const SAME_NORMAL: f32 = 0.8;
/// The share of the step for which a lone point's lever arms are taken. Arms that lag feed a rocking motion. Those of
/// the middle would keep it up for ever, so they lead a little.
const ROLLING_LEAD: f32 = 0.75;
/// The most tests of one pair in a step. A face, then a corner, then the place where they meet takes three.
const MOST_TESTS: usize = 5;

/// A run of contacts. Places count from its start.
pub(super) struct Task<'a> {
    pub links: &'a [Link],
    pub manifolds: &'a mut [Manifold],
    pub layout: Layout<'a>,
    pub last_step: LastStep<'a>,
    pub dt: f32,
    /// See [`Settings::lookahead`](crate::Settings::lookahead).
    pub lookahead: f32,
}

impl Task<'_> {
    #[inline(always)]
    pub fn collide_all<L: Lanes>(&mut self, local: &mut Local) {
        let mut hulls = [Hulls::<L>::new(), Hulls::new()];
        let Local { stale, ahead, changes, neighbours, foreseen, unprotected } = local;
        for (stale, round) in stale.0.iter_mut().zip([false, true]) {
            ahead.clear();
            ahead.extend(
                stale.iter().filter(|&&place| !self.links[place as usize].jostles()).map(|&place| (place, 0.0)),
            );
            stale.retain(|&place| self.links[place as usize].jostles());
            for places in stale.chunks(L::WIDTH) {
                self.collide::<L, false>(places, (round, 1, L::zero()), &mut hulls, (neighbours, unprotected));
                places.iter().for_each(|&place| self.conclude(place as usize, changes));
            }
            stale.clear();
            for test in 1..=MOST_TESTS {
                let mut kept = 0;
                for first in (0..ahead.len()).step_by(L::WIDTH) {
                    let run = &ahead[first..ahead.len().min(first + L::WIDTH)];
                    let places: [u32; MAX_WIDTH] = std::array::from_fn(|lane| or_last(run, lane).0);
                    let (places, times) = (&places[..run.len()], L::from_fn(|lane| or_last(run, lane).1));
                    let waits =
                        self.collide::<L, true>(places, (round, test, times), &mut hulls, (neighbours, unprotected));
                    for ((&place, wait), time) in places.iter().zip(waits.to_array()).zip((times + waits).to_array()) {
                        if wait != 0.0 {
                            ahead[kept] = (place, time);
                            kept += 1;
                            continue;
                        }
                        self.conclude(place as usize, changes);
                        if test > 1 && self.manifolds[place as usize].is_touching() {
                            foreseen.push_lean(self.links[place as usize].id);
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
        hulls: &mut [Hulls<L>; 2],
        (neighbours, unprotected): (&mut Neighbours, &mut Vec<BodyIndex>),
    ) -> L {
        let (links, layout) = (self.links, self.layout);
        let link = |lane: usize| &links[*or_last(places, lane) as usize];
        let now = Relative::new(&layout, link);
        let meeting = Meeting::new(&layout, link, if test > 1 { now.after(times) } else { now }, hulls);
        let [parts_a, parts_b] = &meeting.parts;
        let size = L::from_fn(|lane| solid_size(parts_a.get(lane).inner_radius, parts_b.get(lane).inner_radius));
        let [a, b] = hulls;
        let swing = b.reach(-meeting.corner_b);
        meeting.place(b);

        let (bias, flush) = (L::splat(layout.tolerances.bias()), layout.tolerances.flush(size));
        let mut touch = if round { with_circle(a, b.points[0], b.radius) } else { with_polygon(a, b, bias, flush) };
        let is_passing = L::splat(0.5 * FAR).less(touch.separations[0]);
        // A pair that is far apart is left alone until the step in which it meets, so that it has one hit.
        let is_far = L::splat(layout.tolerances.speculative).less(touch.clearance) & times.equals(L::zero());
        let left = L::select(is_far, L::splat(self.dt), L::splat(self.lookahead)) - times;
        let closing_speeds = closing_speeds(&touch, &meeting);
        let approach = Approach { touch: &touch, meeting: &meeting, hulls, closing_speeds, flush };
        let waits = if PREDICTS && test < MOST_TESTS { approach.wait(times, left.max(L::zero())) } else { L::zero() };
        let mut settled = [NONE; MAX_WIDTH];
        for lane in each_bit(if PREDICTS { waits.equals(L::zero()).bits() & first_lanes(places.len()) } else { 0 }) {
            settled[lane] = places[lane];
        }
        let settled = if PREDICTS { &settled[..places.len()] } else { places };

        if places.iter().any(|&place| links[place as usize].flags.intersects(LinkFlags::SURFACE)) {
            let was_touching = touch.separations[0].less(L::splat(layout.tolerances.speculative));
            let travel = closing_speeds[0].max(closing_speeds[1]) * left;
            touch = self.filter(touch, settled, times, neighbours);
            // A neighbour is to stop what runs into a seam, but along a curve that neighbour may be out of sight too.
            let is_lost = was_touching & L::splat(0.5 * FAR).less(touch.separations[0]) & (flush + flush).less(travel);
            for link in each_bit(is_lost.bits() & first_lanes(places.len())).map(link) {
                unprotected.extend((0..2).filter(|&end| link.is_dynamic(end)).map(|end| link.bodies[end]));
            }
        }
        let mut reuse = self.reuse(&touch, size, swing);
        if PREDICTS {
            // A plane that the parts have yet to reach may be one that they will miss.
            let gap = touch.separations[0].min(touch.separations[1]);
            // A lone point rolls, and lever arms that lag would keep a body rocking.
            let is_alone = L::splat(0.5 * FAR).less(touch.separations[1]) & gap.less(flush);
            let most = L::select(is_alone, flush * L::splat(0.5), L::select(flush.less(gap), gap, reuse[0]));
            reuse[0] = reuse[0].min(most);
        }
        if (0..places.len()).any(|lane| may_glide(link(lane))) {
            let longest = L::from_fn(|lane| f32::from(may_glide(link(lane))) * LONGEST_GLIDE * layout.tolerances.meter);
            reuse = self.glide(reuse, &touch, hulls[0].room_on_face(&touch).min(longest));
        }
        reuse[0] = L::select(is_passing, flush, reuse[0]);
        reuse[0] = L::select(L::zero().less(times), L::splat(Link::DUE), reuse[0]);
        let rolling = if PREDICTS { Rolling::new(&touch, &meeting, hulls) } else { Rolling::default() };
        self.store((places, settled), &touch, &meeting, (times, rolling), reuse);
        waits
    }

    /// Corrects or vetoes the touches at `places` for their seams and one-way surfaces.
    #[inline(always)]
    fn filter<L: Lanes>(&mut self, touch: Touch<L>, places: &[u32], times: L, neighbours: &mut Neighbours) -> Touch<L> {
        let mut lanes = touch.to_lanes();
        for ((touch, &place), time) in lanes.iter_mut().zip(places).zip(times.to_array()) {
            if let Some(link) = self.links.get(place as usize).filter(|link| link.flags.intersects(LinkFlags::SURFACE))
            {
                let (pair, old) = (surface::Pair::after(link, self.layout, time), &mut self.manifolds[place as usize]);
                pair.filter(touch, (link, old), self.last_step, self.dt, neighbours);
            }
        }
        Touch::from_lanes(&lanes)
    }

    /// Lets a pair that touches move by `room`, where that is more than it may. The swing grows in proportion, so
    /// that it may turn only as far as before.
    #[inline(always)]
    fn glide<L: Lanes>(&self, [tolerance, swing]: [L; 2], touch: &Touch<L>, room: L) -> [L; 2] {
        let is_touching =
            touch.separations[0].min(touch.separations[1]).at_most(L::splat(self.layout.tolerances.speculative));
        let glides = is_touching & L::zero().less(tolerance) & tolerance.less(room);
        [L::select(glides, room, tolerance), L::select(glides, swing * (room / tolerance), swing)]
    }

    /// How far the pair may move before the manifold is made anew, and what a radian of turn counts for.
    #[inline(always)]
    fn reuse<L: Lanes>(&self, touch: &Touch<L>, size: L, swing: L) -> [L; 2] {
        let tolerances = self.layout.tolerances;
        let (speculative, recycle) = (L::splat(tolerances.speculative), L::splat(tolerances.recycle));
        let [first, second] = touch.separations;
        // A face stays a face for a long way, but the normal at a lone point turns as the parts move.
        let on_face = first.max(second).at_most(speculative);
        let touching = L::select(on_face, recycle.min(size * L::splat(0.4)), speculative.min(size * L::splat(0.15)));
        let apart = self.layout.free_travel(touch.clearance);
        let is_touching = first.min(second).at_most(speculative);
        // The separations are linear in the angle, so let no corner turn by more than a tenth of a radian.
        let least_swing = (touching * L::splat(10.0)).keep(is_touching & L::zero().less(swing));
        [L::select(is_touching, touching, apart), swing.max(least_swing)]
    }

    #[inline(always)]
    fn store<L: Lanes>(
        &mut self,
        (tested, places): (&[u32], &[u32]),
        touch: &Touch<L>,
        meeting: &Meeting<'_, L>,
        (lead, Rolling { normal_spin, arm_speeds }): (L, Rolling<L>),
        [tolerance, swing]: [L; 2],
    ) {
        let Meeting { relative, centers, .. } = meeting;
        let Touch { normal, points, separations: [first, second], .. } = *touch;
        let is_touching = first.min(second).at_most(L::splat(self.layout.tolerances.speculative));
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
            |lane| &self.manifolds[*or_last(tested, lane) as usize],
        );
        let forces = carry_forces(&old, normal, [arms[1], arms[3]], is_touching);
        let (world_normal, unseen) = (relative.rotation_a.apply(normal), normal.dot(relative.remainder));
        let [impulse, passing, ..] = old.quad(offset_of!(Manifold, impulse));
        let bears_load = L::zero().less(forces[0] + forces[1]) & lead.equals(L::zero());
        let later = L::splat(ROLLING_LEAD * self.dt).keep(bears_load);
        let arms = [arms[0], arms[1], arms[2] + arm_speeds[0] * later, arms[3] + arm_speeds[1] * later];
        let mut gaps = separations;
        if L::zero().less(lead).any() {
            for (gap, speed) in gaps.iter_mut().zip(closing_speeds(touch, meeting)) {
                // An overlap that is still to come is nothing to push against.
                let now = (*gap + speed.max(L::zero()) * lead).max(L::splat(-self.layout.tolerances.slop));
                *gap = L::select(L::zero().less(lead), now, *gap);
            }
        }
        let Relative { offset, rotation, .. } = *relative;
        let manifolds = &mut *self.manifolds;
        write_quad(
            manifolds,
            places,
            offset_of!(Manifold, local_normal),
            [normal.x, normal.y, separations[0] - unseen, separations[1] - unseen],
        );
        write_quad(
            manifolds,
            places,
            offset_of!(Manifold, cached_offset),
            [offset.x, offset.y, rotation.cos, rotation.sin],
        );
        write_quad(manifolds, places, offset_of!(Manifold, arms), arms);
        write_quad(
            manifolds,
            places,
            offset_of!(Manifold, tolerance),
            [tolerance, swing, tangent_arms[0], tangent_arms[1]],
        );
        write_quad(manifolds, places, offset_of!(Manifold, normal), [world_normal.x, world_normal.y, gaps[0], gaps[1]]);
        write_quad(manifolds, places, offset_of!(Manifold, normal_forces), forces);
        write_quad(
            manifolds,
            places,
            offset_of!(Manifold, impulse),
            [impulse, passing, lead, normal_spin.keep(bears_load)],
        );
    }

    /// Finishes a new manifold, and notes whether anything must be done about it.
    #[inline]
    fn conclude(&mut self, place: usize, changes: &mut Vec<Change>) {
        let (link, manifold) = (&self.links[place], &mut self.manifolds[place]);
        let is_touching = manifold.is_touching();
        if link.flags.contains(LinkFlags::BELTS) && is_touching {
            surface::add_belts(manifold, link, self.layout);
        }
        let distance = match is_touching {
            false if !self.layout.boxes_overlap(link) => Distance::Far,
            // The tolerance is the clearance less half of this. So it takes half as much again to be apart as to be
            // close, and jitter does not move a contact to and fro.
            false if manifold.tolerance > self.layout.tolerances.speculative => Distance::Apart,
            _ => Distance::Close,
        };
        let is_hooked = is_touching & link.flags.contains(LinkFlags::HOOKS);
        if (distance != Distance::Close) | (is_touching != link.is_touching()) | is_hooked {
            changes.push_lean(Change { id: link.id, distance });
        }
    }
}

/// A one-way platform has to see every move, to tell what is passing through it.
#[inline(always)]
fn may_glide(link: &Link) -> bool {
    link.bodies[0].is_static() & !link.flags.contains(LinkFlags::ONE_WAY)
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
    let carries = is_touching & L::splat(SAME_NORMAL).less(old_normal.dot(normal));
    let total = (first + second).keep(carries);
    let (span, moment) = (arms[1] - arms[0], first * (first_arm - arms[0]) + second * (second_arm - arms[0]));
    let on_second = (moment * span * inverse(span * span)).clamp(L::zero(), total);
    [total - on_second, on_second, friction.keep(carries), rolling.keep(carries)]
}
