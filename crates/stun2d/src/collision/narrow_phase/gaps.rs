//! Watches the contacts that are apart, for those that have come close.
//!
//! Each step takes from the gap the farthest that any point of one body can have moved, as seen from the other body:
//!
//! ```text
//! |Δx| + r |Δθ|        r = how far a turn of one radian moves the outline
//! ```
//!
//! This is the bound of conservative advancement (Mirtich, 1996). The shapes are measured only when the coming step
//! would use up the gap, so bodies that move together need no test at all.

use super::narrow::{Local, LocalPair, Relative};
use super::{Change, CollisionView, ContactPair, Distance, PairFlags};
use crate::collision::sat::{ConvexLanes, clearance, with_circle};
use crate::dynamics::body::Motion;
use crate::math::wide::{Records, Turn, Vector, ahead, filled, first_lanes};
use crate::storage::Lean;
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask};

#[inline(always)]
pub(super) fn watch<L: Lanes>(pairs: &mut [ContactPair], view: CollisionView<'_>, dt: f32, local: &mut Local) {
    for first in (0..pairs.len()).step_by(L::WIDTH) {
        ahead::<_, L>(pairs, first).iter().for_each(|pair| view.prefetch_bodies(pair, Motion::FOR_GAPS));
        let mut spare = None;
        let run = filled::<_, L>(&pairs[first..], &mut spare);
        let (last_move, next_move) = moves::<L>(run, &view, dt);
        let gaps = L::from_fn(|lane| run[lane].gap) - last_move;
        let count = L::WIDTH.min(pairs.len() - first);
        local.stale.add(run, first, (!next_move.less(gaps)).bits() & first_lanes(count));
        pairs[first..].iter_mut().zip(&gaps.to_array()[..L::WIDTH]).for_each(|(pair, &gap)| pair.gap = gap);
    }
    let mut convexes = [ConvexLanes::<L>::new(), ConvexLanes::new()];
    for (stale, round) in local.stale.0.iter_mut().zip([false, true]) {
        stale.iter().for_each(|&place| view.prefetch_parts(&pairs[place as usize]));
        stale.retain(|&place| {
            let pair = &pairs[place as usize];
            let is_near = view.boxes_overlap(pair);
            if !is_near {
                local.changes.push_lean(Change { id: pair.id, distance: Distance::Far });
            }
            is_near
        });
        for places in stale.chunks(L::WIDTH) {
            let (clearance, closing) = measure(pairs, places, round, &view, &mut convexes);
            let is_close = clearance.at_most(L::splat(view.tolerances.speculative)).bits();
            let will_meet = clearance.at_most(closing * L::splat(dt)).bits();
            for (lane, (&place, gap)) in places.iter().zip(view.free_travel(clearance).to_array()).enumerate() {
                let pair = &mut pairs[place as usize];
                pair.gap = gap;
                pair.flags.set(PairFlags::IN_CROWD, pair.is_in_crowd() || view.bodies.are_in_one_crowd(pair.bodies));
                if (is_close | if pair.is_in_crowd() { 0 } else { will_meet }) >> lane & 1 == 1 {
                    local.changes.push_lean(Change { id: pair.id, distance: Distance::Close });
                }
            }
        }
        stale.clear();
    }
}

/// The farthest that a point of one body has moved in the last step as seen from the other, and will in the next.
#[inline(always)]
fn moves<L: Lanes>(pairs: &[ContactPair], view: &CollisionView<'_>, dt: f32) -> (L, L) {
    // A static body does not turn, so the motion is always measured in its frame.
    let body = |lane: usize, end: usize| {
        let [a, b] = pairs[lane].bodies;
        &view.bodies.motions[if b.is_static() == (end == 0) { b } else { a }]
    };
    let onlooker = Records::<Motion, L>::new(
        #[inline(always)]
        |lane| body(lane, 0),
    );
    let mover = Records::<Motion, L>::new(
        #[inline(always)]
        |lane| body(lane, 1),
    );
    let (before, turned_before) = seen_from(&onlooker, &mover, offset_of!(Motion, previous_center));
    let (now, turned) = seen_from(&onlooker, &mover, offset_of!(Motion, center));
    let [turn_radius, ..] = mover.quad(offset_of!(Motion, turn_radius));
    let last_move = (now - before).length() + turn_radius * turned_before.to(turned).chord();
    if pairs.iter().all(ContactPair::is_in_crowd) {
        return (last_move, L::zero());
    }
    let ([ax, ay, spin_a, _], [bx, by, spin_b, _]) =
        (onlooker.quad(offset_of!(Motion, velocity)), mover.quad(offset_of!(Motion, velocity)));
    let (_, frame) = Turn::pose(onlooker.quad(offset_of!(Motion, center)));
    let drift = frame.undo(Vector::new(bx - ax, by - ay)) - now.perp() * spin_a;
    let time = L::from_fn(|lane| if pairs[lane].is_in_crowd() { 0.0 } else { dt });
    (last_move, (drift.length() + turn_radius * (spin_b - spin_a).abs()) * time)
}

/// The pose of one body in the frame of another, from the poses that are `offset` bytes into their motions.
#[inline(always)]
fn seen_from<L: Lanes>(
    onlooker: &Records<'_, Motion, L>,
    mover: &Records<'_, Motion, L>,
    offset: usize,
) -> (Vector<L>, Turn<L>) {
    let ((origin, frame), (center, rotation)) = (Turn::pose(onlooker.quad(offset)), Turn::pose(mover.quad(offset)));
    (frame.undo(center - origin), frame.to(rotation))
}

/// A distance that the surfaces are at least apart by, and the fastest that it shrinks.
#[inline(always)]
fn measure<L: Lanes>(
    pairs: &[ContactPair],
    places: &[u32],
    round: bool,
    view: &CollisionView<'_>,
    convexes: &mut [ConvexLanes<L>; 2],
) -> (L, L) {
    let mut spare = None;
    let places = filled::<_, L>(places, &mut spare);
    let pair = |lane: usize| &pairs[places[lane] as usize];
    let local_pair = LocalPair::new(view, pair, Relative::new(view, pair), convexes);
    let [a, b] = convexes;
    let turn_radius = b.reach(-local_pair.corner_b);
    local_pair.place(b);
    let (clearance, axis) = if round {
        let local = with_circle(a, b.points[0], b.radius);
        (local.clearance, local.normal)
    } else {
        clearance(a, b)
    };
    (clearance, turn_radius * local_pair.relative.turning() - axis.dot(local_pair.relative.drift()))
}
