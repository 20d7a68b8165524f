//! Continuous collision: stops a fast body where it first meets something, so that a contact catches it in the next
//! step. Every fast dynamic body is swept against the level; against moving bodies, one of the two must be a bullet.

use crate::collide::{Impact, Toi, ray, time_of_impact};
use crate::contacts::{Layout, catches, has_seams};
use crate::define::Tolerances;
use crate::geometry::Hull;
use crate::lean::Lean;
use crate::math::{Aabb, Real, Rotation, Sweep, Vec2};
use crate::pairs::{Proxies, fat_box, may_collide};
use crate::store::{Bodies, BodyIndex, Graph, Joints, Layer, Motion, NONE, Part, ShapeRecord, Shapes};
use stun2d_lanes::Team;

/// Bodies a task.
const GRAIN: usize = 64;
/// A part that touches something already is swept as a disc of this share of its inner radius. It may then slide
/// and turn as it likes, but its middle cannot cross.
const CORE: f32 = 0.25;

/// A fast body, and what it met first.
#[derive(Clone, Copy)]
struct Fast {
    body: BodyIndex,
    fraction: f32,
    /// The part that it met. The lowest wins among those met at once.
    part: u32,
    /// How far that went on to move.
    carry: Vec2,
}

/// The stage that sweeps fast bodies.
#[derive(Default)]
pub(crate) struct Sweeper {
    fast: Vec<Fast>,
    /// For each thread.
    neighbours: Vec<Vec<Hull>>,
}

impl Sweeper {
    pub fn add(&mut self, body: BodyIndex) {
        self.fast.push_lean(Fast { body, fraction: 1.0, part: 0, carry: Vec2::ZERO });
    }

    /// Sweeps the bodies that were added. `stopped` is told those whose boxes must be looked at.
    pub fn run(
        &mut self,
        graph: &mut Graph,
        proxies: &mut Proxies,
        world: Surroundings<'_>,
        team: &mut Team<'_>,
        mut stopped: impl FnMut(&mut Motion, BodyIndex),
    ) {
        self.neighbours.resize_with(team.size(), Vec::new);
        let has_bullets = graph.bodies.bullet_count > 0;
        if has_bullets {
            self.set_boxes(&graph.bodies, proxies, world, |part, motion| {
                swept_box(part, motion).grown(world.tolerances.margin)
            });
        }
        let layout = Layout { bodies: &graph.bodies, shapes: world.shapes, proxies, tolerances: world.tolerances };
        team.for_each_with(&mut self.fast, GRAIN, &mut self.neighbours, |neighbours, _, run| {
            let mut search = Search { layout, joints: &graph.joints, neighbours };
            run.iter_mut().for_each(|fast| search.sweep(fast, has_bullets));
        });
        if has_bullets {
            self.find_carries(&graph.bodies, world.shapes);
        }
        for fast in self.fast.iter().filter(|fast| fast.fraction < 1.0) {
            stop(&mut graph.bodies.motions[fast.body], fast, world.gravity, world.dt);
        }
        if has_bullets {
            self.set_boxes(&graph.bodies, proxies, world, |part, motion| {
                fat_box(part, motion.pose(), world.tolerances)
            });
        }
        for fast in self.fast.drain(..).filter(|fast| has_bullets || fast.fraction < 1.0) {
            stopped(&mut graph.bodies.motions[fast.body], fast.body);
        }
    }

    /// What a body has met may go on moving, to its own stop or to the end of the step, and takes the body along.
    fn find_carries(&mut self, bodies: &Bodies, shapes: &Shapes) {
        self.fast.sort_unstable_by_key(|fast| fast.body);
        for index in 0..self.fast.len() {
            let Fast { body, fraction, part, .. } = self.fast[index];
            let other = shapes.parts[part].body;
            let end = self.fast.binary_search_by_key(&other, |fast| fast.body).map_or(1.0, |at| self.fast[at].fraction);
            if fraction < end && !other.is_static() {
                let (motion, path) = (&bodies.motions[body], bodies.motions[other].sweep());
                let center = motion.previous_center.lerp(motion.center, fraction);
                self.fast[index].carry = path.at(end) * path.at(fraction).to_local(center) - center;
            }
        }
    }

    /// For a while, fast bodies have boxes around their whole paths, so that those whose paths cross find each other.
    fn set_boxes(
        &self,
        bodies: &Bodies,
        proxies: &mut Proxies,
        world: Surroundings<'_>,
        aabb: impl Fn(&Part, &Motion) -> Aabb,
    ) {
        for fast in &self.fast {
            for (_, part) in world
                .shapes
                .parts_from(bodies.records[fast.body].first_part)
                .filter(|(_, part)| part.layer == Layer::Moving)
            {
                proxies.move_part(part, aabb(part, &bodies.motions[fast.body]));
            }
        }
    }
}

/// What a sweep reads besides the graph and the trees.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub shapes: &'a Shapes,
    pub tolerances: &'a Tolerances,
    pub gravity: Vec2,
    pub dt: f32,
}

/// Takes a body back to its impact, and takes back the speed that it gained by falling after that.
fn stop(motion: &mut Motion, fast: &Fast, gravity: Vec2, dt: f32) {
    motion.turn *= fast.fraction;
    motion.rotation = (motion.previous_rotation * Rotation::new(motion.turn)).normalized();
    motion.center = motion.previous_center.lerp(motion.center, fast.fraction) + fast.carry;
    motion.remainder = Vec2::ZERO;
    let (fall, change) = (motion.free_fall(gravity) * dt, motion.velocity - motion.previous_velocity);
    if (change - fall).length_squared() < 0.25 * fall.length_squared() {
        motion.velocity -= change * (1.0 - fast.fraction);
    }
}

/// A box around a part's whole path in the last step.
#[inline]
pub(crate) fn swept_box(part: &Part, motion: &Motion) -> Aabb {
    part.hull.aabb(motion.previous_pose()).union(part.hull.aabb(motion.pose())).grown(bulge(motion))
}

/// How far a point strays from the line between its ends: an arc of θ radians, by at most θ²/8 of its radius.
#[inline]
fn bulge(motion: &Motion) -> f32 {
    motion.swing * (0.125 * motion.turn * motion.turn).lesser(2.0)
}

/// Whether a part's whole path is in front of one face of a static part, or so little behind it that a contact will
/// put that right. Most of what is swept only slides along the level, and this spares it the search.
fn stays_in_front(part: &Part, motion: &Motion, obstacle: &Part, fixed: &Motion, tolerances: &Tolerances) -> bool {
    let poses = [motion.previous_pose(), motion.pose()].map(|pose| pose.relative_to(fixed.pose()));
    let least = part.hull.radius + obstacle.hull.radius + bulge(motion)
        - (CORE * part.inner_radius).lesser(tolerances.speculative);
    obstacle.hull.edges().any(|(start, end)| {
        let normal = -(end - start).perp().normalize_or_zero();
        poses.iter().all(|pose| {
            let (local, height) = (pose.rotation.inverse() * normal, normal.dot(pose.position - start));
            part.hull.points().iter().all(|&point| height + local.dot(point) > least)
        })
    })
}

struct Search<'a> {
    layout: Layout<'a>,
    joints: &'a Joints,
    neighbours: &'a mut Vec<Hull>,
}

impl Search<'_> {
    fn sweep(&mut self, fast: &mut Fast, has_bullets: bool) {
        let Layout { bodies, shapes, proxies, tolerances } = self.layout;
        let (motion, record) = (&bodies.motions[fast.body], &bodies.records[fast.body]);
        if !has_bullets
            && !proxies.level.may_overlap(Aabb::around([motion.previous_center, motion.center]).grown(motion.reach))
        {
            return;
        }
        for (_, part) in shapes.parts_from(record.first_part).filter(|(_, part)| part.layer == Layer::Moving) {
            let mut meet = |index: u32| {
                let obstacle = &shapes.parts[index];
                let counts =
                    obstacle.body.is_static() || record.options.bullet || bodies.records[obstacle.body].options.bullet;
                let other = &bodies.motions[obstacle.body];
                let is_passed =
                    || obstacle.body.is_static() && stays_in_front(part, motion, obstacle, other, tolerances);
                if !counts || is_passed() || !may_collide(part, obstacle, bodies, shapes, self.joints) {
                    return;
                }
                let Some(fraction) = self.impact(obstacle, &other.sweep(), part, &motion.sweep()) else { return };
                if (fraction, index) < (fast.fraction, fast.part) {
                    (fast.fraction, fast.part) = (fraction, index);
                }
            };
            let path = swept_box(part, motion);
            proxies.level.for_each_overlap(path, &mut meet);
            if has_bullets {
                proxies.moving.for_each_overlap(path.grown(tolerances.margin), &mut meet);
            }
        }
    }

    /// The share of the step after which `part` must stop for `obstacle`, if it must.
    fn impact(&mut self, obstacle: &Part, obstacle_path: &Sweep, part: &Part, path: &Sweep) -> Option<f32> {
        let (slop, shape) = (self.layout.tolerances.slop, &self.layout.shapes.records[obstacle.shape]);
        let (start, end) = obstacle.hull.edge(0);
        let middle = obstacle_path.at(0.0).to_local(path.at(0.0) * part.hull.middle());
        if obstacle.one_sided && (end - start).cross(middle - start) > 0.0 {
            return None;
        }
        let own = &self.layout.shapes.records[part.shape];
        let sweep =
            |hull: &Hull| time_of_impact(&obstacle.hull, obstacle_path, hull, path, 0.5 * slop, 0.25 * slop, 1.0);
        match sweep(&part.hull) {
            Toi::Clear => return None,
            Toi::Hit(impact) if self.is_real(obstacle, obstacle_path, part, path, &impact) => {
                // Being stopped tears a body from its joints, so one that has any may sink in a little first.
                let has_joints = self.layout.bodies.records[part.body].first_joint != NONE;
                let depth = (0.5 * part.inner_radius).lesser(self.layout.tolerances.speculative);
                let closing = (obstacle_path.shift - path.shift).length()
                    + path.turn.abs() * self.layout.bodies.motions[part.body].swing;
                return Some(impact.fraction + if has_joints && closing > 0.0 { depth / closing } else { 0.0 });
            }
            _ if [shape, own].iter().any(|shape| shape.one_way().is_some() || shape.options.hooks) => return None,
            _ => {}
        }
        match sweep(&Hull::new(&[part.hull.middle()], CORE * part.inner_radius)) {
            Toi::Hit(impact) => Some(impact.fraction),
            Toi::Clear => None,
            // Pressed in as far as its core, it may still go anywhere but farther in.
            Toi::Touching => {
                let end = obstacle_path.at(1.0).to_local(path.at(1.0) * part.hull.middle());
                let crossing = ray(&obstacle.hull, middle, end - middle, 1.0).filter(|hit| hit.fraction > 0.0);
                crossing.map(|_| 0.0)
            }
        }
    }

    /// Whether an impact is on a surface that would hold: not on a seam, nor on the open side of a one-way platform.
    fn is_real(&mut self, obstacle: &Part, obstacle_path: &Sweep, part: &Part, path: &Sweep, impact: &Impact) -> bool {
        let (shapes, poses) = (self.layout.shapes, [obstacle_path.at(impact.fraction), path.at(impact.fraction)]);
        let (shape, own) = (&shapes.records[obstacle.shape], &shapes.records[part.shape]);
        let outward = [poses[0].rotation.inverse() * impact.normal, poses[1].rotation.inverse() * -impact.normal];
        let passes = |part: &Part, shape: &ShapeRecord, normal| {
            shape.one_way().is_some_and(|side| !catches(&part.hull, side, normal))
        };
        if passes(obstacle, shape, outward[0]) || passes(part, own, outward[1]) {
            return false;
        }
        let hull = part.hull.transformed(poses[1].relative_to(poses[0]));
        let collides = |neighbour: &ShapeRecord| neighbour.options.filter.collides_with(own.options.filter);
        !(has_seams(obstacle, shape, self.layout.bodies)
            && self.layout.seam(obstacle, &hull, collides, self.neighbours).is_ghost(outward[0]))
    }
}
