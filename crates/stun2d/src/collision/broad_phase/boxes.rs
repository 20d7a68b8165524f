//! Keeps each moving part inside its fat AABB, with the path that the part is about to take.
//!
//! Whatever the part will meet on that path then has a speculative contact with it. To avoid testing every part in
//! every step, each body counts down the margin that its boxes have left. A move by Δx and a turn by Δθ use up at most
//!
//! ```text
//! |Δx| + r |Δθ|        r = how far a turn of one radian moves the outline
//! ```
//!
//! The boxes are looked at only when that margin has run out.

use super::Proxies;
use super::fit::{Entry, Fitter, Move};
use crate::collision::bvh::Workspace;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::dynamics::shape::{Part, Shapes};
use crate::math::wide::{Vector, inverse, vectorized};
use crate::math::{Aabb, Transform, Vec2};
use crate::storage::Lean;
use crate::tuning::Tolerances;
use crate::tuning::broad_phase::{MAX_BOXED_PATH, MAX_BOXED_PATH_IN_CROWD};
use crate::tuning::work::BOXES_PER_TASK;
use stun2d_lanes::{Lanes, Team};

/// Whether a body goes too far in a step for its boxes to hold its path.
#[inline(always)]
pub(crate) fn outruns_boxes<L: Lanes>(distance: L, reach: L, is_in_crowd: L::Mask) -> L::Mask {
    (reach * L::select(is_in_crowd, L::splat(MAX_BOXED_PATH_IN_CROWD), L::splat(MAX_BOXED_PATH))).less(distance)
}

/// The seconds of its coming path that a body's boxes must hold. A body in a crowd may overrun its boxes by its own
/// thickness, which is too little to tunnel through a moving body. Its path is searched against the level instead.
#[inline(always)]
pub(crate) fn lead<L: Lanes>(speeds: [L; 2], [reach, overrun]: [L; 2], dt: f32) -> L {
    let ([of_center, of_outline], dt) = (speeds, L::splat(dt));
    (dt - overrun * inverse(of_outline)).max(L::zero()).keep(!outruns_boxes(
        of_center * dt,
        reach,
        L::zero().less(overrun),
    ))
}

/// The part of a move that a body's room `ahead` takes.
#[inline(always)]
pub(crate) fn within_room<L: Lanes>(shift: Vector<L>, ahead: Vector<L>) -> Vector<L> {
    let zero = L::zero();
    Vector::new(
        shift.x.clamp(ahead.x.min(zero), ahead.x.max(zero)),
        shift.y.clamp(ahead.y.min(zero), ahead.y.max(zero)),
    )
}

/// How much of its [`aabb_margin_left`](Motion::aabb_margin_left) a move takes from a body.
#[inline(always)]
pub(crate) fn margin_used<L: Lanes>(shift: Vector<L>, turn: L, ahead: Vector<L>, turn_radius: L) -> L {
    let beyond = shift - within_room(shift, ahead);
    beyond.x.abs().max(beyond.y.abs()) + turn.abs() * turn_radius
}

/// Whether a body may be out of its boxes after some time.
#[inline]
fn may_leave(motion: &Motion, time: f32) -> bool {
    let ahead = if motion.aabb_margin_left > 0.0 { motion.ahead } else { Vec2::ZERO };
    motion.aabb_margin_left
        < margin_used(
            Vector::splat(motion.velocity * time),
            motion.spin * time,
            Vector::splat(ahead),
            motion.turn_radius,
        )
}

/// The margin around a moving part. A small part gets less, since it would otherwise have too many neighbours.
#[inline(always)]
pub(super) fn margin<L: Lanes>(inner_radius: L, tolerances: &Tolerances) -> L {
    (L::splat(0.25) * inner_radius).clamp(L::splat(tolerances.slop), L::splat(tolerances.margin))
}

/// A new box for a part. Those of two parts overlap once the parts are near enough for a contact.
pub(crate) fn fat_box(part: &Part, pose: Transform, tolerances: &Tolerances) -> Aabb {
    let room = if part.body.is_static() { 0.0 } else { margin(part.inner_radius, tolerances) };
    part.convex.aabb(pose).grown(0.5 * tolerances.speculative).grown(room)
}

/// The stage that gives new boxes to the parts that have left theirs.
#[derive(Default)]
pub(crate) struct BoxUpdates {
    bodies: Vec<Entry>,
    /// For each thread.
    fitters: Vec<Fitter>,
    pub workspace: Workspace,
}

impl BoxUpdates {
    /// Has a body's boxes looked at.
    pub fn add(&mut self, body: BodyIndex) {
        self.bodies.push_lean(Entry::new(body, false));
    }

    /// Has these bodies get new boxes. They may have been added already.
    pub fn renew(&mut self, renewed: &[BodyIndex], bodies: &mut Bodies) {
        if renewed.is_empty() {
            return;
        }
        // The margin of −∞ marks these bodies for the next line. Each gets a new margin when the stage runs.
        renewed.iter().for_each(|&body| bodies.motions[body].aabb_margin_left = f32::NEG_INFINITY);
        self.bodies.retain(|entry| bodies.motions[entry.body].aabb_margin_left != f32::NEG_INFINITY);
        renewed.iter().for_each(|&body| self.bodies.push_lean(Entry::new(body, true)));
    }

    /// After an edit, or before a longer step: adds the awake bodies that the step may take out of their boxes.
    pub fn add_leaving(&mut self, bodies: &Bodies, dt: f32) {
        if dt > bodies.boxed_for {
            bodies.awake.iter().filter(|&&body| may_leave(&bodies.motions[body], dt)).for_each(|&body| self.add(body));
        }
    }

    pub fn run<L: Lanes>(
        &mut self,
        proxies: &mut Proxies,
        bodies: &mut Bodies,
        shapes: &Shapes,
        (tolerances, dt): (&Tolerances, f32),
        team: &mut Team<'_>,
    ) {
        bodies.boxed_for = dt;
        if self.bodies.is_empty() {
            return;
        }
        self.fitters.resize_with(team.size(), Fitter::default);
        let view = CollisionView { bodies, shapes, proxies, tolerances };
        team.for_each_with(&mut self.bodies, BOXES_PER_TASK, &mut self.fitters, |fitter, _, entries| {
            for entries in entries.chunks_mut(BOXES_PER_TASK) {
                vectorized!(L, fitter.fit::<L>(entries, view, dt));
            }
        });
        for entry in self.bodies.drain(..) {
            if !entry.is_in_crowd {
                bodies.leave_crowd(entry.body);
            }
            let motion = &mut bodies.motions[entry.body];
            (motion.aabb_margin_left, motion.ahead) = entry.margins(motion.velocity * dt);
        }
        let refit = proxies.moving.prefers_refit(self.fitters.iter().map(|fitter| fitter.moves.len()).sum());
        for Move { proxy, is_sensor, aabb } in self.fitters.iter_mut().flat_map(|fitter| fitter.moves.drain(..)) {
            if is_sensor {
                proxies.sensors.move_proxy(proxy, aabb);
                continue;
            }
            if refit {
                proxies.moving.overwrite(proxy, aabb)
            } else {
                proxies.moving.move_proxy(proxy, aabb)
            }
            proxies.moved.push(proxy);
        }
        if refit {
            proxies.moving.refit(&mut self.workspace);
        }
    }
}
