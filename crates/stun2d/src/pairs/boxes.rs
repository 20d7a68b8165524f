//! Keeps each moving part inside its box.

use super::Proxies;
use crate::define::Tolerances;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::store::{Bodies, BodyIndex, Layer, Part, Shapes};
use crate::tree::Workspace;
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 256;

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

struct Move {
    proxy: u32,
    is_sensor: bool,
    aabb: Aabb,
}

/// The stage that gives new boxes to the parts that have left theirs.
#[derive(Default)]
pub(crate) struct BoxUpdates {
    /// The bodies to look at, each with room for its new slack.
    pub bodies: Vec<(BodyIndex, f32)>,
    /// For each thread.
    moves: Vec<Vec<Move>>,
    pub workspace: Workspace,
}

impl BoxUpdates {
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
            for (body, slack) in run {
                *slack = check_body(*body, proxies, bodies, shapes, tolerances, moves);
            }
        });
        for (body, slack) in self.bodies.drain(..) {
            bodies.motions[body].slack = slack;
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
) -> f32 {
    let motion = &bodies.motions[body];
    let (pose, shift) = (motion.pose(), motion.center - motion.previous_center);
    let mut slack = f32::MAX;
    for (_, part) in shapes.parts_from(bodies.records[body].first_part) {
        let (needed, mut aabb) = (needed_box(part, pose, tolerances), proxies.aabb(part));
        if !aabb.contains(needed) {
            // Stretch the box a little the way that the body goes.
            let room = margin(part, tolerances);
            let ahead = (shift * 2.0).min(Vec2::new(room, room)).max(Vec2::new(-room, -room));
            aabb = needed.union(Aabb { min: needed.min + ahead, max: needed.max + ahead }).grown(room);
            moves.push(Move { proxy: part.proxy, is_sensor: part.layer == Layer::Sensors, aabb });
        }
        let room = (needed.min - aabb.min).min(aabb.max - needed.max);
        slack = slack.lesser(room.x.lesser(room.y));
    }
    slack
}
