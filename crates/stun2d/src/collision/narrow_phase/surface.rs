//! What the hulls alone do not say about a contact: seams, one-sided and one-way surfaces, and belts.

use super::{Layout, Link, LinkFlags, Manifold};
use crate::collision::distance;
use crate::collision::internal_edges::{Seam, Verdict};
use crate::collision::penetration::nearest;
use crate::collision::sat::Touch;
use crate::dynamics::body::{Bodies, BodyType, Motion};
use crate::dynamics::shape::{BeltRun, Freedom, Part, ShapeRecord};
use crate::geometry::Hull;
use crate::math::wide::inverse;
use crate::math::{Real, Transform, Vec2};
use crate::storage::Adjacency;

/// A one-way platform holds where its normal has at least this cosine with its side: slopes up to 72°.
const HOLDS_FROM: f32 = 0.3;
/// Its corner catches only what comes from within 45° of its side, so that a ball can enter it from the end.
const CORNER_HOLDS_FROM: f32 = 0.7;

/// Whether a one-way part catches what meets it with this outward normal. All three are in one frame.
pub(crate) fn catches(hull: &Hull, side: Vec2, normal: Vec2) -> bool {
    let is_on_face = || hull.edges().any(|(start, end)| normal.cross((end - start).normalize_or_zero()) > 1.0 - 1e-5);
    side.dot(normal) > CORNER_HOLDS_FROM || (side.dot(normal) > HOLDS_FROM && is_on_face())
}

/// The values of [`Manifold::passing`].
pub(crate) struct Passing;

impl Passing {
    pub const NO: f32 = 0.0;
    /// It came from the wrong side, and is held once it is clear of the top.
    pub const THROUGH: f32 = 1.0;
    /// It was told to drop, and is not held while it is on top.
    pub const DROPPING: f32 = 2.0;
}

/// The contacts as the last step left them. Other threads are writing the manifolds, but no link changes until all
/// have finished.
#[derive(Clone, Copy)]
pub(super) struct LastStep<'a> {
    pub links: &'a [Link],
    pub places: &'a [u32],
    pub adjacency: &'a Adjacency,
}

impl LastStep<'_> {
    /// The parts that a part touched, if its body is not static.
    fn touched_by(self, part: u32, layout: Layout<'_>) -> impl Iterator<Item = u32> {
        let body = &layout.bodies.records[layout.shapes.parts[part].body];
        self.adjacency.iter(body.first_contact).filter_map(move |side| {
            let link = &self.links[self.places[side.edge() as usize] as usize];
            (link.is_touching() && link.parts[side.end()] == part).then(|| link.parts[1 - side.end()])
        })
    }
}

/// Whether a part may form one surface with others: the level's, those of its shape, or those of its kinematic body.
pub(crate) fn has_seams(part: &Part, shape: &ShapeRecord, bodies: &Bodies) -> bool {
    let shares_a_platform = || {
        let body = &bodies.records[part.body];
        body.options.kind == BodyType::Kinematic && body.first_part != body.last_part
    };
    part.hull.count > 1 && (part.body.is_static() || part.one_sided || shape.part_count > 1 || shares_a_platform())
}

/// Room for the hulls around a seam.
pub(crate) type Neighbours = Vec<Hull>;

impl Layout<'_> {
    /// The seam at part `own` as a hull meets it, in the frame of `own`'s body. Only neighbours that `counts` accepts
    /// can hide a face.
    pub fn seam<'a>(
        &self,
        own: &'a Part,
        other: &'a Hull,
        counts: impl Fn(&ShapeRecord) -> bool,
        neighbours: &'a mut Neighbours,
    ) -> Seam<'a> {
        let (pose, slop) = (self.bodies.motions[own.body].pose(), self.tolerances.slop);
        let (own_box, other_box) = (own.hull.aabb(pose), other.aabb(pose).grown(self.tolerances.speculative));
        let near = crate::math::Aabb { min: own_box.min.max(other_box.min), max: own_box.max.min(other_box.max) };
        let is_dynamic = self.bodies.records[own.body].is_dynamic();
        let is_one_way = self.shapes.records[own.shape].one_way().is_some();
        neighbours.clear();
        self.proxies.tree(own.layer).for_each_overlap(near.grown(2.0 * slop), |index| {
            let part = &self.shapes.parts[index];
            let is_kin =
                if is_dynamic { part.shape == own.shape } else { own.body.is_static() || part.body == own.body };
            if !is_kin || std::ptr::eq(part, own) {
                return;
            }
            let shape = &self.shapes.records[part.shape];
            let frame = || self.bodies.motions[part.body].pose().relative_to(pose);
            let hull = if part.body == own.body { part.hull } else { part.hull.transformed(frame()) };
            // A one-way part hides a solid one only from what is on top of it.
            let bears = |side: Vec2| {
                let side = frame().rotation * side;
                reach_along(&hull, side) + reach_along(other, -side)
                    < self.tolerances.recycle.greater(0.5 * other.inner_radius())
            };
            if counts(shape) && (is_one_way || shape.one_way().is_none_or(bears)) {
                neighbours.push(hull);
            }
        });
        Seam { own: &own.hull, neighbours, other, one_sided: own.one_sided, slop }
    }
}

fn reach_along(hull: &Hull, direction: Vec2) -> f32 {
    hull.points().iter().map(|point| point.dot(direction)).fold(f32::MIN, Real::greater) + hull.radius
}

/// Two parts with their bodies' poses. A touch between them is in the frame of body `a`, about the first corner of its
/// part.
pub(crate) struct Pair<'a> {
    pub parts: [&'a Part; 2],
    pub poses: [Transform; 2],
    pub layout: Layout<'a>,
}

impl<'a> Pair<'a> {
    /// The parts of a contact, after some time at their present velocities.
    #[inline]
    pub(super) fn after(link: &Link, layout: Layout<'a>, time: f32) -> Self {
        let pose = |motion: &Motion| if time > 0.0 { motion.pose_after(time) } else { motion.pose() };
        let poses = link.bodies.map(|body| pose(&layout.bodies.motions[body]));
        Self { parts: link.parts.map(|part| &layout.shapes.parts[part]), poses, layout }
    }

    /// Corrects or vetoes a new touch.
    #[inline(never)]
    pub(super) fn filter(
        &self,
        touch: &mut Touch<f32>,
        (link, old): (&Link, &mut Manifold),
        last_step: LastStep<'_>,
        dt: f32,
        neighbours: &mut Neighbours,
    ) {
        let speculative = self.layout.tolerances.speculative;
        if touch.separation() > speculative {
            old.passing = if touch.clearance > speculative { Passing::NO } else { old.passing };
            return;
        }
        // A normal that has passed once passes again, unless something has been edited.
        let is_known = link.is_touching() && old.tolerance >= 0.0 && old.local_normal == touch.normal.into();
        if is_known && !link.flags.contains(LinkFlags::ONE_WAY) {
            return;
        }
        self.mend_seams(touch, link.flags, neighbours);
        if link.flags.contains(LinkFlags::ONE_WAY) && touch.separation() <= speculative {
            old.passing = self.passing(touch, old.passing, link, last_step, dt);
            if old.passing != Passing::NO {
                *touch = Touch::VETOED;
            }
        }
    }

    /// Moves a touch off the seams of the parts that `flags` names, or vetoes it.
    pub fn mend_seams(&self, touch: &mut Touch<f32>, flags: LinkFlags, neighbours: &mut Neighbours) {
        for (end, seams) in [LinkFlags::SEAMS_A, LinkFlags::SEAMS_B].into_iter().enumerate() {
            if flags.contains(seams) && touch.separation() <= self.layout.tolerances.speculative {
                self.mend(touch, end, neighbours);
            }
        }
    }

    /// Whether the touch is on the solid side of every one-way part. One that `was_held` may slide on around a corner.
    pub fn is_caught(&self, touch: &Touch<f32>, was_held: bool) -> bool {
        (0..2).all(|end| {
            let side = self.layout.shapes.records[self.parts[end].shape].one_way();
            let (hull, normal) = (&self.parts[end].hull, self.outward(touch, end));
            side.is_none_or(|side| if was_held { side.dot(normal) > HOLDS_FROM } else { catches(hull, side, normal) })
        })
    }

    /// Whether the middle of one part is behind the other, and that is one-sided.
    pub fn is_behind(&self, end: usize) -> bool {
        let (own, other) = (self.parts[end], self.parts[1 - end]);
        let middle = || self.poses[1 - end].relative_to(self.poses[end]) * other.hull.middle();
        let (start, finish) = own.hull.edge(0);
        own.one_sided && (finish - start).cross(middle() - start) > 0.0
    }

    /// The normal out of one end, in that body's frame.
    fn outward(&self, touch: &Touch<f32>, end: usize) -> Vec2 {
        let normal = Vec2::from(touch.normal);
        if end == 0 { normal } else { self.poses[1].rotation.inverse() * (self.poses[0].rotation * -normal) }
    }

    fn mend(&self, touch: &mut Touch<f32>, end: usize, neighbours: &mut Neighbours) {
        let (own, other) = (self.parts[end], self.parts[1 - end]);
        let hull = other.hull.transformed(self.poses[1 - end].relative_to(self.poses[end]));
        if self.is_behind(end) {
            *touch = Touch::VETOED;
            return;
        }
        let filter = self.layout.shapes.records[other.shape].options.filter;
        let seam = self.layout.seam(own, &hull, |shape| shape.options.filter.collides_with(filter), neighbours);
        match seam.judge(self.outward(touch, end), touch.separation()) {
            Verdict::Keep => {}
            Verdict::Replace(on_face) if on_face.separation() <= self.layout.tolerances.speculative => {
                let mut frame = if end == 0 { Transform::IDENTITY } else { self.poses[1].relative_to(self.poses[0]) };
                frame.position -= self.parts[0].hull.padded[0];
                *touch = on_face.transformed(frame);
                touch.normal = if end == 0 { touch.normal } else { -touch.normal };
            }
            _ => *touch = Touch::VETOED,
        }
    }

    /// Decides whether a one-way platform lets the other part pass.
    fn passing(&self, touch: &Touch<f32>, before: f32, link: &Link, last_step: LastStep<'_>, dt: f32) -> f32 {
        let was_held = link.is_touching();
        if !self.is_caught(touch, was_held) {
            return Passing::THROUGH;
        }
        if before == Passing::DROPPING {
            return before;
        }
        // What was above the top a step ago is held, however deep it has come since.
        let point = self.poses[0] * (Vec2::from(touch.points[0]) + self.parts[0].hull.padded[0]);
        let [a, b] = self.parts.map(|part| self.layout.bodies.motions[part.body].velocity_at(point));
        let fall = if before == Passing::NO {
            (a - b).dot(self.poses[0].rotation * Vec2::from(touch.normal)) * dt
        } else {
            0.0
        };
        let (tolerances, is_new) = (self.layout.tolerances, before == Passing::NO);
        let allowed = if is_new { tolerances.speculative } else { 2.0 * tolerances.slop };
        let excess = -(touch.separation() + fall.abs()) - allowed;
        // So is what slides on from the next tile, still pressed in by its landing.
        let reach = tolerances.speculative + (a - b).length() * dt;
        let slides_on = |end: usize| {
            let mut holders = last_step.touched_by(link.parts[1 - end], self.layout);
            self.layout.shapes.records[self.parts[end].shape].one_way().is_some()
                && holders.any(|holder| self.depth_in(holder, end, reach).is_some_and(|depth| depth > excess))
        };
        if was_held || excess < 0.0 || slides_on(0) || slides_on(1) { Passing::NO } else { Passing::THROUGH }
    }

    /// How far the other part was pressed into `holder` a step ago, if that bore it and is within `reach` of the
    /// one-way platform at `end`.
    fn depth_in(&self, holder: u32, end: usize, reach: f32) -> Option<f32> {
        let (holder, platform, rider) = (&self.layout.shapes.parts[holder], self.parts[end], self.parts[1 - end]);
        let side = self.layout.shapes.records[platform.shape].one_way()?;
        let pose = |part: &Part| self.layout.bodies.motions[part.body].previous_pose();
        let [holder, rider] = [holder, rider].map(|part| part.hull.transformed(pose(part).relative_to(pose(platform))));
        let (gap, normal, _) = nearest(&holder, &rider, Vec2::ZERO);
        let abuts = || distance(&holder, &platform.hull, Transform::IDENTITY).distance <= reach;
        (side.dot(normal) > HOLDS_FROM && abuts()).then_some(-gap)
    }
}

/// Sets the surface speed from the belts on both shapes. Each point finds its own regions, and counts by its load.
/// The manifold is kept only for as long as that speed is sure to hold.
#[inline(never)]
pub(crate) fn add_belts(manifold: &mut Manifold, link: &Link, layout: Layout<'_>) {
    let mut speeds = [0.0; 2];
    for end in 0..2 {
        let (shape, motion) = (layout.shapes.owner(link.parts[end]), &layout.bodies.motions[link.bodies[end]]);
        if shape.belts().is_empty() {
            continue;
        }
        let to_local = motion.rotation.inverse();
        let normal = if end == 0 { manifold.local_normal } else { to_local * -manifold.normal };
        let points = [0, 1].map(|point| to_local * manifold.lever(point, end) + motion.local_center);
        let freedom = match end {
            0 if link.bodies[0].is_static() => Freedom::Across(normal),
            1 if link.flags.contains(LinkFlags::ROUND) => Freedom::Rolling,
            _ => Freedom::OnFace,
        };
        for (speed, point) in speeds.iter_mut().zip(points) {
            *speed += shape.belt_speed_at(point, normal);
            for BeltRun { belt, .. } in shape.belts() {
                manifold.tolerance = manifold.tolerance.lesser(belt.steady_for(point, freedom));
            }
        }
    }
    if speeds[0] != speeds[1] {
        manifold.tolerance = manifold.tolerance.lesser(0.0);
    }
    let [first, second] = match manifold.normal_forces {
        [0.0, 0.0] => manifold.base_separations.map(|gap| f32::from(gap <= layout.tolerances.speculative)),
        loads => loads,
    };
    manifold.surface_speed = speeds[0] + (speeds[1] - speeds[0]) * (second * inverse(first + second));
}
