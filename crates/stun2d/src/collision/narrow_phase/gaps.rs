//! Watches the contacts that are apart, for those that have come close.
//!
//! Each step takes from the gap the farthest that any point of one body can have moved, as seen from the other:
//!
//! |Δx| + swing × |Δθ|
//!
//! Only when the coming step would use up the gap are the hulls measured. Bodies that move as one therefore need no
//! test at all.

use super::narrow::{Local, Meeting, Relative};
use super::{Change, Distance, Layout, Link, LinkFlags};
use crate::collision::sat::{Hulls, clearance, with_circle};
use crate::dynamics::body::Motion;
use crate::math::wide::{Records, Turn, Vector, first_lanes, or_last};
use crate::storage::Lean;
use std::mem::offset_of;
use stun2d_lanes::{Lanes, Mask};

#[inline(always)]
pub(super) fn watch<L: Lanes>(links: &mut [Link], layout: Layout<'_>, dt: f32, local: &mut Local) {
    for (first, run) in (0..).step_by(L::WIDTH).zip(links.chunks_mut(L::WIDTH)) {
        let (last_move, next_move) = moves::<L>(run, &layout, dt);
        let gaps = L::from_fn(|lane| or_last(run, lane).gap) - last_move;
        run.iter_mut().zip(gaps.to_array()).for_each(|(link, gap)| link.gap = gap);
        local.stale.add(run, first, (!next_move.less(gaps)).bits() & first_lanes(run.len()));
    }
    let mut hulls = [Hulls::<L>::new(), Hulls::new()];
    for (stale, round) in local.stale.0.iter_mut().zip([false, true]) {
        stale.retain(|&place| {
            let link = &links[place as usize];
            let is_near = layout.boxes_overlap(link);
            if !is_near {
                local.changes.push_lean(Change { id: link.id, distance: Distance::Far });
            }
            is_near
        });
        for places in stale.chunks(L::WIDTH) {
            let (clearance, closing) = measure(links, places, round, &layout, &mut hulls);
            let is_close = clearance.at_most(L::splat(layout.tolerances.speculative)).bits();
            let will_meet = clearance.at_most(closing * L::splat(dt)).bits();
            for (lane, (&place, gap)) in places.iter().zip(layout.free_travel(clearance).to_array()).enumerate() {
                let link = &mut links[place as usize];
                link.gap = gap;
                link.flags.set(LinkFlags::JOSTLING, link.jostles() || layout.bodies.jostle(link.bodies));
                if (is_close | if link.jostles() { 0 } else { will_meet }) >> lane & 1 == 1 {
                    local.changes.push_lean(Change { id: link.id, distance: Distance::Close });
                }
            }
        }
        stale.clear();
    }
}

/// The farthest that a point of one body has moved in the last step as seen from the other, and will in the next.
#[inline(always)]
fn moves<L: Lanes>(links: &[Link], layout: &Layout<'_>, dt: f32) -> (L, L) {
    // A static body has no swing, so it is always the one that looks on.
    let body = |lane: usize, end: usize| {
        let [a, b] = or_last(links, lane).bodies;
        &layout.bodies.motions[if b.is_static() == (end == 0) { b } else { a }]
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
    let [swing, ..] = mover.quad(offset_of!(Motion, swing));
    let last_move = (now - before).length() + swing * turned_before.to(turned).chord();
    if links.iter().all(Link::jostles) {
        return (last_move, L::zero());
    }
    let ([ax, ay, spin_a, _], [bx, by, spin_b, _]) =
        (onlooker.quad(offset_of!(Motion, velocity)), mover.quad(offset_of!(Motion, velocity)));
    let (_, frame) = Turn::pose(onlooker.quad(offset_of!(Motion, center)));
    let drift = frame.undo(Vector::new(bx - ax, by - ay)) - now.perp() * spin_a;
    let time = L::from_fn(|lane| if or_last(links, lane).jostles() { 0.0 } else { dt });
    (last_move, (drift.length() + swing * (spin_b - spin_a).abs()) * time)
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
    links: &[Link],
    places: &[u32],
    round: bool,
    layout: &Layout<'_>,
    hulls: &mut [Hulls<L>; 2],
) -> (L, L) {
    let link = |lane: usize| &links[*or_last(places, lane) as usize];
    let meeting = Meeting::new(layout, link, Relative::new(layout, link), hulls);
    let [a, b] = hulls;
    let swing = b.reach(-meeting.corner_b);
    meeting.place(b);
    let (clearance, axis) = if round {
        let touch = with_circle(a, b.points[0], b.radius);
        (touch.clearance, touch.normal)
    } else {
        clearance(a, b)
    };
    (clearance, swing * meeting.relative.turning() - axis.dot(meeting.relative.drift()))
}
