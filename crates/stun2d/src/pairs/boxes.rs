//! Keeps each moving part inside its box.

use super::Proxies;
use crate::define::Tolerances;
use crate::lean::Lean;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::store::{Bodies, BodyIndex, BodyRecord, Layer, Part, Shapes};
use crate::tree::Workspace;
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 256;
/// A body with no more contacts than this gets long boxes. In a crowd, those would only meet more neighbours.
const LONELY: u32 = 3;
/// A long box lasts for so many steps, unless that would take more than so many inner radii.
const STEPS_AHEAD: f32 = 16.0;
const LONGEST_STRETCH: f32 = 1.5;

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

struct Move {
    proxy: u32,
    is_sensor: bool,
    aabb: Aabb,
}

/// The stage that gives new boxes to the parts that have left theirs.
#[derive(Default)]
pub(crate) struct BoxUpdates {
    /// The bodies to look at, each with a place for what is found.
    bodies: Vec<(BodyIndex, Room)>,
    /// For each thread.
    moves: Vec<Vec<Move>>,
    pub workspace: Workspace,
}

impl BoxUpdates {
    /// Has a body's boxes looked at.
    pub fn add(&mut self, body: BodyIndex) {
        self.bodies.push_lean((body, Room::default()));
    }

    pub fn run(
        &mut self,
        proxies: &mut Proxies,
        bodies: &mut Bodies,
        shapes: &Shapes,
        tolerances: &Tolerances,
        team: &mut Team<'_>,
    ) {
        self.moves.resize_with(team.size(), Vec::new);
        team.for_each_with(&mut self.bodies, GRAIN, &mut self.moves, |moves, _, run| {
            for (body, room) in run {
                *room = check_body(*body, proxies, bodies, shapes, tolerances, moves);
            }
        });
        for (body, Room { slack, ahead }) in self.bodies.drain(..) {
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
    body: BodyIndex,
    proxies: &Proxies,
    bodies: &Bodies,
    shapes: &Shapes,
    tolerances: &Tolerances,
    moves: &mut Vec<Move>,
) -> Room {
    let (motion, record) = (&bodies.motions[body], &bodies.records[body]);
    let (pose, shift) = (motion.pose(), motion.center - motion.previous_center);
    let [mut below, mut above] = [Vec2::new(f32::MAX, f32::MAX); 2];
    for (_, part) in shapes.parts_from(record.first_part) {
        let (needed, mut aabb) = (needed_box(part, pose, tolerances), proxies.aabb(part));
        if !aabb.contains(needed) {
            let (room, ahead) = (margin(part, tolerances), stretch(part, record, shift, tolerances));
            aabb = needed.union(Aabb { min: needed.min + ahead, max: needed.max + ahead }).grown(room);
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
