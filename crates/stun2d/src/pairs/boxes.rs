//! Keeps each moving part inside its box, with the path that it is about to take. Whatever the part will meet on that
//! path then has a contact with it.

use super::Proxies;
use crate::define::Tolerances;
use crate::lean::Lean;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::store::{Bodies, BodyIndex, BodyRecord, Layer, Motion, Part, Shapes};
use crate::tree::Workspace;
use stun2d_lanes::{Lanes, Team};

/// Bodies a task.
const GRAIN: usize = 256;
/// A body with no more contacts than this gets long boxes. In a crowd, those would only meet more neighbours.
const LONELY: u32 = 3;
/// A long box lasts for so many steps, unless that would take more than so many inner radii.
const STEPS_AHEAD: f32 = 16.0;
const LONGEST_STRETCH: f32 = 1.5;
/// A body that goes more than so many times its reach in a step gets no box for its path, which would meet far more than
/// the body does. The path is searched instead.
const LONGEST_PATH: f32 = 8.0;
/// The share of its thickness that a body in a crowd may go beyond its boxes. Its neighbours are in its way already.
const CROWD_OVERRUN: f32 = 0.5;

/// Whether a body goes too far in a step for its boxes to hold its path.
#[inline(always)]
pub(crate) fn outruns_boxes<L: Lanes>(distance: L, reach: L) -> L::Mask {
    (reach * L::splat(LONGEST_PATH)).less(distance)
}

/// The seconds of its coming path that a body's boxes must hold.
#[inline]
fn lead(motion: &Motion, record: &BodyRecord, dt: f32) -> f32 {
    let speed = motion.velocity.length();
    let travel = (speed + motion.spin.abs() * motion.swing) * dt;
    let is_in_crowd = (record.contact_colors as u32).count_ones() > 1;
    let overrun = if is_in_crowd { CROWD_OVERRUN * motion.thickness } else { 0.0 };
    if travel <= overrun || outruns_boxes(speed * dt, motion.reach) { 0.0 } else { dt * (1.0 - overrun / travel) }
}

/// The box that a part must stay inside. Those of two parts overlap once the parts are near enough for a contact.
#[inline]
fn needed_box(part: &Part, pose: Transform, tolerances: &Tolerances) -> Aabb {
    part.hull.aabb(pose).grown(0.5 * tolerances.speculative)
}

/// The room around a moving part: less for a small one, which would else meet too many neighbours.
#[inline]
fn margin(part: &Part, tolerances: &Tolerances) -> f32 {
    (0.25 * part.inner_radius).within(tolerances.slop, tolerances.margin)
}

/// A new box for a part.
pub(crate) fn fat_box(part: &Part, pose: Transform, tolerances: &Tolerances) -> Aabb {
    let room = if part.body.is_static() { 0.0 } else { margin(part, tolerances) };
    needed_box(part, pose, tolerances).grown(room)
}

/// A body's new `slack` and `ahead`.
#[derive(Clone, Copy, Default)]
struct Room {
    slack: f32,
    ahead: Vec2,
}

/// A body whose boxes are to be looked at.
struct Entry {
    body: BodyIndex,
    /// Whether it gets new ones even if the old still hold it.
    is_renewed: bool,
    room: Room,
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
        self.bodies.push_lean(Entry { body, is_renewed: false, room: Room::default() });
    }

    /// Has these bodies get new boxes. They are in order, and may have been added already.
    pub fn renew(&mut self, bodies: &[BodyIndex]) {
        if !bodies.is_empty() {
            self.bodies.retain(|entry| bodies.binary_search(&entry.body).is_err());
            bodies.iter().for_each(|&body| self.bodies.push_lean(Entry { body, is_renewed: true, room: Room::default() }));
        }
    }

    /// Adds the awake bodies that the coming step may take out of their boxes.
    pub fn add_leaving(&mut self, bodies: &Bodies, dt: f32) {
        for &body in &bodies.awake {
            let motion = &bodies.motions[body];
            let beyond = |time: f32| {
                let shift = motion.velocity * time;
                let past = shift - shift.max(motion.ahead.min(Vec2::ZERO)).min(motion.ahead.max(Vec2::ZERO));
                let past = if motion.slack > 0.0 { past } else { shift };
                past.x.abs().greater(past.y.abs()) + motion.spin.abs() * motion.swing * time > motion.slack
            };
            if beyond(dt) && beyond(lead(motion, &bodies.records[body], dt)) {
                self.add(body);
            }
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
        if self.bodies.is_empty() {
            return;
        }
        self.moves.resize_with(team.size(), Vec::new);
        team.for_each_with(&mut self.bodies, GRAIN, &mut self.moves, |moves, _, run| {
            for entry in run {
                entry.room = check_body(entry, proxies, bodies, shapes, (tolerances, dt), moves);
            }
        });
        for Entry { body, room: Room { slack, ahead }, .. } in self.bodies.drain(..) {
            let motion = &mut bodies.motions[body];
            (motion.slack, motion.ahead) = (slack, ahead);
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
) -> Room {
    let (motion, record) = (&bodies.motions[body], &bodies.records[body]);
    let (pose, shift) = (motion.pose(), motion.velocity * dt);
    let lead = lead(motion, record, dt);
    let later = (lead > 0.0).then(|| motion.pose_after(lead));
    let [mut below, mut above] = [Vec2::new(f32::MAX, f32::MAX); 2];
    for (_, part) in shapes.parts_from(record.first_part) {
        let (needed, mut aabb) = (needed_box(part, pose, tolerances), proxies.aabb(part));
        let path = later.map_or(needed, |later| needed.union(needed_box(part, later, tolerances)));
        if is_renewed || !aabb.contains(path) {
            let (room, ahead) = (margin(part, tolerances), stretch(part, record, shift, tolerances));
            aabb = path.union(Aabb { min: path.min + ahead, max: path.max + ahead }).grown(room);
            moves.push_lean(Move { proxy: part.proxy, is_sensor: part.layer == Layer::Sensors, aabb });
        }
        (below, above) = (below.min(needed.min - aabb.min), above.min(aabb.max - needed.max));
    }
    let least = below.min(above);
    let slack = least.x.lesser(least.y);
    let ahead = |shift: f32, below: f32, above: f32| if shift < 0.0 { slack - below } else { above - slack };
    Room { slack, ahead: Vec2::new(ahead(shift.x, below.x, above.x), ahead(shift.y, below.y, above.y)) }
}

/// How far a new box reaches the way that its body goes.
#[inline]
fn stretch(part: &Part, body: &BodyRecord, shift: Vec2, tolerances: &Tolerances) -> Vec2 {
    let most =
        if body.contact_count <= LONELY { (LONGEST_STRETCH * part.inner_radius).greater(tolerances.slop) } else { 0.0 };
    (shift * STEPS_AHEAD).min(Vec2::new(most, most)).max(Vec2::new(-most, -most))
}
