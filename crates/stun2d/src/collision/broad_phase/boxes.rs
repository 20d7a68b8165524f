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
use crate::collision::bvh::Workspace;
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord, Motion};
use crate::dynamics::shape::{Layer, Part, Shapes};
use crate::math::wide::{Vector, inverse};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::Lean;
use crate::tuning::Tolerances;
use crate::tuning::broad_phase::{
    LONG_BOX_STEPS, MAX_BOX_STRETCH, MAX_BOXED_PATH, MAX_BOXED_PATH_IN_CROWD, MAX_CONTACTS_CLEAR_OF_CROWD,
    MAX_CONTACTS_FOR_LONG_BOX,
};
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

/// The box that a part must stay inside. Those of two parts overlap once the parts are near enough for a contact.
#[inline]
fn needed_box(part: &Part, pose: Transform, tolerances: &Tolerances) -> Aabb {
    part.convex.aabb(pose).grown(0.5 * tolerances.speculative)
}

/// The margin around a moving part. A small part gets less, since it would otherwise have too many neighbours.
#[inline]
fn margin(part: &Part, tolerances: &Tolerances) -> f32 {
    (0.25 * part.inner_radius).within(tolerances.slop, tolerances.margin)
}

/// A new box for a part.
pub(crate) fn fat_box(part: &Part, pose: Transform, tolerances: &Tolerances) -> Aabb {
    let room = if part.body.is_static() { 0.0 } else { margin(part, tolerances) };
    needed_box(part, pose, tolerances).grown(room)
}

/// A body's new `aabb_margin_left` and `ahead`.
#[derive(Clone, Copy, Default)]
struct Margins {
    aabb_margin_left: f32,
    ahead: Vec2,
    is_in_crowd: bool,
}

/// A body whose boxes are to be looked at.
struct Entry {
    body: BodyIndex,
    /// Whether the body gets new boxes even if its old boxes still hold it.
    is_renewed: bool,
    room: Margins,
}

struct Move {
    proxy: u32,
    is_sensor: bool,
    aabb: Aabb,
}

/// The stage that gives new boxes to the parts that have left theirs.
#[derive(Default)]
pub(crate) struct BoxUpdates {
    bodies: Vec<Entry>,
    /// For each thread.
    moves: Vec<Vec<Move>>,
    pub workspace: Workspace,
}

impl BoxUpdates {
    /// Has a body's boxes looked at.
    pub fn add(&mut self, body: BodyIndex) {
        self.bodies.push_lean(Entry { body, is_renewed: false, room: Margins::default() });
    }

    /// Has these bodies get new boxes. They may have been added already.
    pub fn renew(&mut self, renewed: &[BodyIndex], bodies: &mut Bodies) {
        if renewed.is_empty() {
            return;
        }
        // The margin of −∞ marks these bodies for the next line. Each gets a new margin when the stage runs.
        renewed.iter().for_each(|&body| bodies.motions[body].aabb_margin_left = f32::NEG_INFINITY);
        self.bodies.retain(|entry| bodies.motions[entry.body].aabb_margin_left != f32::NEG_INFINITY);
        renewed
            .iter()
            .for_each(|&body| self.bodies.push_lean(Entry { body, is_renewed: true, room: Margins::default() }));
    }

    /// After an edit, or before a longer step: adds the awake bodies that the step may take out of their boxes.
    pub fn add_leaving(&mut self, bodies: &Bodies, dt: f32) {
        if dt > bodies.boxed_for {
            bodies.awake.iter().filter(|&&body| may_leave(&bodies.motions[body], dt)).for_each(|&body| self.add(body));
        }
    }

    pub fn run(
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
        self.moves.resize_with(team.size(), Vec::new);
        team.for_each_with(&mut self.bodies, BOXES_PER_TASK, &mut self.moves, |moves, _, run| {
            for entry in run {
                entry.room = check_body(entry, proxies, bodies, shapes, (tolerances, dt), moves);
            }
        });
        for Entry { body, room: Margins { aabb_margin_left, ahead, is_in_crowd }, .. } in self.bodies.drain(..) {
            if !is_in_crowd {
                bodies.leave_crowd(body);
            }
            let motion = &mut bodies.motions[body];
            (motion.aabb_margin_left, motion.ahead) = (aabb_margin_left, ahead);
        }
        let refit = proxies.moving.prefers_refit(self.moves.iter().map(Vec::len).sum());
        for Move { proxy, is_sensor, aabb } in self.moves.iter_mut().flat_map(|moves| moves.drain(..)) {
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

/// Notes the new boxes that a body needs, and gives the least room that any of its parts then has.
#[inline]
fn check_body(
    &Entry { body, is_renewed, .. }: &Entry,
    proxies: &Proxies,
    bodies: &Bodies,
    shapes: &Shapes,
    (tolerances, dt): (&Tolerances, f32),
    moves: &mut Vec<Move>,
) -> Margins {
    let (motion, record) = (&bodies.motions[body], &bodies.records[body]);
    let is_in_crowd = bodies.is_in_crowd(body) && record.contact_count > MAX_CONTACTS_CLEAR_OF_CROWD;
    let (speed, overrun) = (motion.velocity.length(), if is_in_crowd { motion.thickness } else { 0.0 });
    let lead = lead([speed, speed + motion.spin.abs() * motion.turn_radius], [motion.max_extent, overrun], dt);
    let (pose, shift) = (motion.pose(), motion.velocity * dt);
    // A turn that is small for the body's size is not worth working out.
    let (way, turn_radius) = (motion.velocity * lead, motion.spin.abs() * motion.turn_radius * lead);
    let later = (turn_radius > 0.25 * motion.thickness).then(|| motion.pose_after(lead));
    let [mut below, mut above] = [Vec2::new(f32::MAX, f32::MAX); 2];
    for (_, part) in shapes.present_parts(record) {
        let (needed, mut aabb) = (needed_box(part, pose, tolerances), proxies.aabb(part));
        let path = match later {
            Some(later) => needed.union(needed_box(part, later, tolerances)),
            None if lead > 0.0 => {
                needed.union(Aabb { min: needed.min + way, max: needed.max + way }.grown(turn_radius))
            }
            None => needed,
        };
        if is_renewed || !aabb.contains(path) {
            let (room, ahead) = (margin(part, tolerances), stretch(part, record, shift, tolerances));
            aabb = path.union(Aabb { min: path.min + ahead, max: path.max + ahead }).grown(room);
            moves.push_lean(Move { proxy: part.proxy, is_sensor: part.layer == Layer::Sensors, aabb });
        }
        (below, above) = (below.min(needed.min - aabb.min), above.min(aabb.max - needed.max));
    }
    let least = below.min(above);
    let aabb_margin_left = least.x.lesser(least.y);
    let ahead = |shift: f32, below: f32, above: f32| {
        if shift < 0.0 { aabb_margin_left - below } else { above - aabb_margin_left }
    };
    let ahead = Vec2::new(ahead(shift.x, below.x, above.x), ahead(shift.y, below.y, above.y));
    Margins { aabb_margin_left, ahead, is_in_crowd }
}

/// How far a new box reaches the way that its body goes.
#[inline]
fn stretch(part: &Part, body: &BodyRecord, shift: Vec2, tolerances: &Tolerances) -> Vec2 {
    let most = if body.contact_count <= MAX_CONTACTS_FOR_LONG_BOX {
        (MAX_BOX_STRETCH * part.inner_radius).greater(tolerances.slop)
    } else {
        0.0
    };
    (shift * LONG_BOX_STEPS).min(Vec2::new(most, most)).max(Vec2::new(-most, -most))
}
