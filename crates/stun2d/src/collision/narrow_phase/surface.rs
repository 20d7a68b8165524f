//! What the convex shapes alone do not say about a contact: seams, one-sided and one-way surfaces, and belts.

use super::{CollisionView, ContactPair, Manifold, PairFlags};
use crate::collision::distance;
use crate::collision::internal_edges::{Correction, Seam};
use crate::collision::penetration::nearest;
use crate::collision::sat::LocalManifold;
use crate::dynamics::body::{Bodies, BodyType, Motion};
use crate::dynamics::shape::{BeltRun, ContactMobility, Part, ShapeRecord};
use crate::geometry::Convex;
use crate::math::wide::inverse;
use crate::math::{Real, Transform, Vec2};
use crate::storage::Adjacency;
use crate::tuning::narrow_phase::{ONE_WAY_CORNER_COSINE, ONE_WAY_COSINE};

/// Whether a one-way part catches what meets it with this outward normal. All three are in one frame.
pub(crate) fn catches(convex: &Convex, side: Vec2, normal: Vec2) -> bool {
    let is_on_face = || convex.edges().any(|(start, end)| normal.cross((end - start).normalize_or_zero()) > 1.0 - 1e-5);
    side.dot(normal) > ONE_WAY_CORNER_COSINE || (side.dot(normal) > ONE_WAY_COSINE && is_on_face())
}

/// The values of [`Manifold::passing`].
pub(crate) struct Passing;

impl Passing {
    pub const NO: f32 = 0.0;
    /// The part came from the open side. The platform holds it again once it is clear of the top.
    pub const THROUGH: f32 = 1.0;
    /// The part was told to drop through, and is not held while it is on top.
    pub const DROPPING: f32 = 2.0;
}

/// The contacts as the last step left them. Other threads are writing the manifolds, but no link changes until all
/// have finished.
#[derive(Clone, Copy)]
pub(super) struct LastStep<'a> {
    pub pairs: &'a [ContactPair],
    pub places: &'a [u32],
    pub adjacency: &'a Adjacency,
}

impl LastStep<'_> {
    /// The parts that a part touched, if its body is not static.
    fn touched_by(self, part: u32, view: CollisionView<'_>) -> impl Iterator<Item = u32> {
        let body = &view.bodies.records[view.shapes.parts[part].body];
        self.adjacency.iter(body.first_contact).filter_map(move |side| {
            let pair = &self.pairs[self.places[side.edge() as usize] as usize];
            (pair.is_touching() && pair.parts[side.end()] == part).then(|| pair.parts[1 - side.end()])
        })
    }
}

/// Whether a part may form one surface with others: the level's, those of its shape, or those of its kinematic body.
pub(crate) fn has_seams(part: &Part, shape: &ShapeRecord, bodies: &Bodies) -> bool {
    let shares_a_platform = || {
        let body = &bodies.records[part.body];
        body.options.kind == BodyType::Kinematic && body.first_part != body.last_part
    };
    part.convex.count > 1 && (part.body.is_static() || part.one_sided || shape.part_count > 1 || shares_a_platform())
}

/// Room for the convex shapes around a seam.
pub(crate) type Neighbours = Vec<Convex>;

impl CollisionView<'_> {
    /// The seam at part `own` as a convex shape meets it, in the frame of `own`'s body. Only neighbours that `counts`
    /// accepts can hide a face.
    pub fn seam<'a>(
        &self,
        own: &'a Part,
        other: &'a Convex,
        counts: impl Fn(&ShapeRecord) -> bool,
        neighbours: &'a mut Neighbours,
    ) -> Seam<'a> {
        let (pose, slop) = (self.bodies.motions[own.body].pose(), self.tolerances.slop);
        let (own_box, other_box) = (own.convex.aabb(pose), other.aabb(pose).grown(self.tolerances.speculative));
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
            let convex = if part.body == own.body { part.convex } else { part.convex.transformed(frame()) };
            // A one-way part hides a solid one only from what is on top of it.
            let bears = |side: Vec2| {
                let side = frame().rotation * side;
                convex.reach_along(side) + other.reach_along(-side)
                    < self.tolerances.recycle.greater(0.5 * other.inner_radius())
            };
            if counts(shape) && (is_one_way || shape.one_way().is_none_or(bears)) {
                neighbours.push(convex);
            }
        });
        Seam { own: &own.convex, neighbours, other, one_sided: own.one_sided, slop }
    }
}

/// Two parts with their bodies' poses. A local manifold between them is in the frame of body `a`, about the first
/// corner of its part.
pub(crate) struct PosedPair<'a> {
    pub parts: [&'a Part; 2],
    pub poses: [Transform; 2],
    pub view: CollisionView<'a>,
}

impl<'a> PosedPair<'a> {
    /// The parts of a contact, after some time at their present velocities.
    #[inline]
    pub(super) fn after(pair: &ContactPair, view: CollisionView<'a>, time: f32) -> Self {
        let pose = |motion: &Motion| if time > 0.0 { motion.pose_after(time) } else { motion.pose() };
        let poses = pair.bodies.map(|body| pose(&view.bodies.motions[body]));
        Self { parts: pair.parts.map(|part| &view.shapes.parts[part]), poses, view }
    }

    /// Corrects or vetoes a new local manifold.
    #[inline(never)]
    pub(super) fn filter(
        &self,
        local: &mut LocalManifold<f32>,
        (pair, old): (&ContactPair, &mut Manifold),
        last_step: LastStep<'_>,
        dt: f32,
        neighbours: &mut Neighbours,
    ) {
        let speculative = self.view.tolerances.speculative;
        if local.separation() > speculative {
            old.passing = if local.clearance > speculative { Passing::NO } else { old.passing };
            return;
        }
        // A normal that has passed once passes again, unless something has been edited.
        let is_known = pair.is_touching() && old.tolerance >= 0.0 && old.local_normal == local.normal.into();
        if is_known && !pair.flags.contains(PairFlags::ONE_WAY) {
            return;
        }
        self.mend_seams(local, pair.flags, neighbours);
        if pair.flags.contains(PairFlags::ONE_WAY) && local.separation() <= speculative {
            old.passing = self.passing(local, old.passing, pair, last_step, dt);
            if old.passing != Passing::NO {
                *local = LocalManifold::VETOED;
            }
        }
    }

    /// Moves a local manifold off the seams of the parts that `flags` names, or vetoes it.
    pub fn mend_seams(&self, local: &mut LocalManifold<f32>, flags: PairFlags, neighbours: &mut Neighbours) {
        for (end, seams) in [PairFlags::SEAMS_A, PairFlags::SEAMS_B].into_iter().enumerate() {
            if flags.contains(seams) && local.separation() <= self.view.tolerances.speculative {
                self.mend(local, end, neighbours);
            }
        }
    }

    /// Whether the local manifold is on the solid side of every one-way part. One that `was_held` may slide on around a
    /// corner.
    pub fn is_caught(&self, local: &LocalManifold<f32>, was_held: bool) -> bool {
        (0..2).all(|end| {
            let side = self.view.shapes.records[self.parts[end].shape].one_way();
            let (convex, normal) = (&self.parts[end].convex, self.outward(local, end));
            side.is_none_or(
                |side| if was_held { side.dot(normal) > ONE_WAY_COSINE } else { catches(convex, side, normal) },
            )
        })
    }

    /// Whether the middle of one part is behind the other, and that is one-sided.
    pub fn is_behind(&self, end: usize) -> bool {
        let (own, other) = (self.parts[end], self.parts[1 - end]);
        let middle = || self.poses[1 - end].relative_to(self.poses[end]) * other.convex.middle();
        let (start, finish) = own.convex.edge(0);
        own.one_sided && (finish - start).cross(middle() - start) > 0.0
    }

    /// The normal out of one end, in that body's frame.
    fn outward(&self, local: &LocalManifold<f32>, end: usize) -> Vec2 {
        let normal = Vec2::from(local.normal);
        if end == 0 { normal } else { self.poses[1].rotation.inverse() * (self.poses[0].rotation * -normal) }
    }

    fn mend(&self, local: &mut LocalManifold<f32>, end: usize, neighbours: &mut Neighbours) {
        let (own, other) = (self.parts[end], self.parts[1 - end]);
        let convex = other.convex.transformed(self.poses[1 - end].relative_to(self.poses[end]));
        if self.is_behind(end) {
            *local = LocalManifold::VETOED;
            return;
        }
        let filter = self.view.shapes.records[other.shape].options.filter;
        let seam = self.view.seam(own, &convex, |shape| shape.options.filter.collides_with(filter), neighbours);
        match seam.judge(self.outward(local, end), local.separation()) {
            Correction::Keep => {}
            Correction::Replace(on_face) if on_face.separation() <= self.view.tolerances.speculative => {
                let mut frame = if end == 0 { Transform::IDENTITY } else { self.poses[1].relative_to(self.poses[0]) };
                frame.position -= self.parts[0].convex.padded[0];
                *local = on_face.transformed(frame);
                local.normal = if end == 0 { local.normal } else { -local.normal };
            }
            _ => *local = LocalManifold::VETOED,
        }
    }

    /// Decides whether a one-way platform lets the other part pass.
    fn passing(
        &self,
        local: &LocalManifold<f32>,
        before: f32,
        pair: &ContactPair,
        last_step: LastStep<'_>,
        dt: f32,
    ) -> f32 {
        let was_held = pair.is_touching();
        if !self.is_caught(local, was_held) {
            return Passing::THROUGH;
        }
        if before == Passing::DROPPING {
            return before;
        }
        // A part that was above the platform a step ago is held, however deep it has come since.
        let point = self.poses[0] * (Vec2::from(local.points[0]) + self.parts[0].convex.padded[0]);
        let [a, b] = self.parts.map(|part| self.view.bodies.motions[part.body].velocity_at(point));
        let fall = if before == Passing::NO {
            (a - b).dot(self.poses[0].rotation * Vec2::from(local.normal)) * dt
        } else {
            0.0
        };
        let (tolerances, is_new) = (self.view.tolerances, before == Passing::NO);
        let allowed = if is_new { tolerances.speculative } else { 2.0 * tolerances.slop };
        let excess = -(local.separation() + fall.abs()) - allowed;
        // So is a part that slides on from the next tile, and still has the penetration of its landing.
        let reach = tolerances.speculative + (a - b).length() * dt;
        let slides_on = |end: usize| {
            let mut holders = last_step.touched_by(pair.parts[1 - end], self.view);
            self.view.shapes.records[self.parts[end].shape].one_way().is_some()
                && holders.any(|holder| self.depth_in(holder, end, reach).is_some_and(|depth| depth > excess))
        };
        if was_held || excess < 0.0 || slides_on(0) || slides_on(1) { Passing::NO } else { Passing::THROUGH }
    }

    /// How far the other part was pressed into `holder` a step ago, if that bore it and is within `reach` of the
    /// one-way platform at `end`.
    fn depth_in(&self, holder: u32, end: usize, reach: f32) -> Option<f32> {
        let (holder, platform, rider) = (&self.view.shapes.parts[holder], self.parts[end], self.parts[1 - end]);
        let side = self.view.shapes.records[platform.shape].one_way()?;
        let pose = |part: &Part| self.view.bodies.motions[part.body].previous_pose();
        let [holder, rider] =
            [holder, rider].map(|part| part.convex.transformed(pose(part).relative_to(pose(platform))));
        let (gap, normal, _) = nearest(&holder, &rider, Vec2::ZERO);
        let abuts = || distance(&holder, &platform.convex, Transform::IDENTITY).distance <= reach;
        (side.dot(normal) > ONE_WAY_COSINE && abuts()).then_some(-gap)
    }
}

/// Sets the surface speed from the belts on both shapes. Each point finds its own regions, and counts by its load.
/// The manifold is kept only for as long as that speed is sure to hold.
#[inline(never)]
pub(crate) fn add_belts(manifold: &mut Manifold, pair: &ContactPair, view: CollisionView<'_>) {
    let mut speeds = [0.0; 2];
    for end in 0..2 {
        let (shape, motion) = (view.shapes.owner(pair.parts[end]), &view.bodies.motions[pair.bodies[end]]);
        if shape.belts().is_empty() {
            continue;
        }
        let to_local = motion.rotation.inverse();
        let normal = if end == 0 { manifold.local_normal } else { to_local * -manifold.normal };
        let points = [0, 1].map(|point| to_local * manifold.lever(point, end) + motion.local_center);
        let mobility = match end {
            0 if pair.bodies[0].is_static() => ContactMobility::Across(normal),
            1 if pair.flags.contains(PairFlags::ROUND) => ContactMobility::Rolling,
            _ => ContactMobility::OnFace,
        };
        for (speed, point) in speeds.iter_mut().zip(points) {
            *speed += shape.belt_speed_at(point, normal);
            for BeltRun { belt, .. } in shape.belts() {
                manifold.tolerance = manifold.tolerance.lesser(belt.steady_for(point, mobility));
            }
        }
    }
    if speeds[0] != speeds[1] {
        manifold.tolerance = manifold.tolerance.lesser(0.0);
    }
    let [first, second] = match manifold.normal_forces {
        [0.0, 0.0] => manifold.base_separations.map(|gap| f32::from(gap <= view.tolerances.speculative)),
        loads => loads,
    };
    manifold.surface_speed = speeds[0] + (speeds[1] - speeds[0]) * (second * inverse(first + second));
}
