//! The contact manifold of two convex parts, by the separating axis test (SAT) and clipping, for a pair in each lane.
//!
//! For an edge of one core, with an outward normal n and a point e, and the corners c of the other core:
//!
//! ```text
//! separation = min over c of n · (c − e)
//! ```
//!
//! The edge with the greatest separation is the reference face. The incident edge is the edge of the other core that
//! faces it most squarely. That is clipped to the length of the face (Sutherland and Hodgman, 1974), and its two ends
//! are the contact points. Where the cores are nearest at a corner instead, that corner is the only point. The radii
//! are added last. Erin Catto's Box2D makes its manifolds in the same way.
//!
//! Faces that share only a sliver at their ends make no contact. A parcel has sunk a little into its belt, and would
//! otherwise stop at the side of the next.

use crate::geometry::{Convex, MAX_CORNERS};
use crate::math::wide::{Records, Turn, Vector, inverse};
use crate::math::{Transform, Vec2};
use crate::tuning::narrow_phase::PARALLEL_SINE;
use stun2d_lanes::{Lanes, MAX_WIDTH};

/// The separation of a point that is not there. The solver needs no mask for it: so distant a point never gets an
/// impulse.
pub(crate) const FAR: f32 = 1e18;
/// A separation above this is [`FAR`], whatever a step has added to it or taken from it.
pub(crate) const ABSENT_FROM: f32 = 0.5 * FAR;
/// The separation of a point that is there, but that the solver is to leave alone.
pub(crate) const OUT_OF_REACH: f32 = 1e15;

/// A [`Convex`] in each lane. Those with fewer than `count` corners end in edges of no length, which change nothing.
pub(crate) struct ConvexLanes<L> {
    /// The one after the last is the first again.
    pub points: [Vector<L>; MAX_CORNERS + 1],
    /// Zero for an edge of no length.
    normals: [Vector<L>; MAX_CORNERS],
    pub radius: L,
    count: usize,
}

impl<L: Lanes> ConvexLanes<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            points: [Vector::zero(); MAX_CORNERS + 1],
            normals: [Vector::zero(); MAX_CORNERS],
            radius: L::zero(),
            count: 0,
        }
    }

    /// Takes in the corners, moved so that the first is at the origin, and says where that was.
    /// Working near the origin keeps precision in a level whose shapes are far from their body's.
    #[inline(always)]
    pub fn load(&mut self, convexes: &Records<'_, Convex, L>) -> Vector<L> {
        self.count = (0..L::WIDTH).fold(2, |most, lane| most.max(convexes.get(lane).count as usize)).min(MAX_CORNERS);
        self.radius = L::from_fn(|lane| convexes.get(lane).radius);
        let mut origin = Vector::zero();
        for pair in 0..self.count.div_ceil(2) {
            let [p, q] = Vector::pair(L::gather(
                #[inline(always)]
                |lane| bytemuck::cast::<_, [[f32; 4]; MAX_CORNERS / 2]>(convexes.get(lane).padded)[pair],
            ));
            if pair == 0 {
                origin = p;
            }
            (self.points[2 * pair], self.points[2 * pair + 1]) = (p - origin, q - origin);
        }
        self.points[self.count] = self.points[0];
        origin
    }

    /// Turns the corners and then moves them.
    #[inline(always)]
    pub fn place(&mut self, position: Vector<L>, rotation: Turn<L>) {
        for point in &mut self.points[..=self.count] {
            *point = rotation.apply(*point) + position;
        }
    }

    /// The distance from `center` to the farthest corner.
    #[inline(always)]
    pub fn reach(&self, center: Vector<L>) -> L {
        let mut most = L::zero();
        for &point in &self.points[..self.count] {
            most = most.max((point - center).dot(point - center));
        }
        most.sqrt()
    }

    #[inline(always)]
    fn find_normals(&mut self) {
        for i in 0..self.count {
            self.normals[i] = (self.points[i + 1] - self.points[i]).right().normalized().0;
        }
    }

    #[inline(always)]
    fn edge(&self, i: usize, separation: L) -> Edge<L> {
        Edge { start: self.points[i], end: self.points[i + 1], normal: self.normals[i], separation }
    }

    /// Edge `i`, with how far in front of it all of `others` are.
    #[inline(always)]
    fn facing(&self, i: usize, others: &[Vector<L>]) -> Edge<L> {
        let mut least = L::splat(FAR);
        for &other in others {
            least = least.min(self.normals[i].dot(other - self.points[i]));
        }
        self.edge(i, least)
    }

    /// The edge that `others` are farthest in front of.
    #[inline(always)]
    fn best_face(&self, others: &[Vector<L>]) -> Edge<L> {
        let mut best = self.facing(0, others);
        for i in 1..self.count {
            let edge = self.facing(i, others);
            let is_real = L::zero().less(edge.normal.dot(edge.normal));
            best = Edge::select(is_real & best.separation.less(edge.separation), edge, best);
        }
        best
    }

    /// Whether the core is a point.
    #[inline(always)]
    pub fn is_disc(&self) -> L::Mask {
        self.points[0].x.equals(self.points[1].x) & self.points[0].y.equals(self.points[1].y)
    }

    /// Whether a face has just this normal.
    #[inline(always)]
    pub fn has_face(&self, normal: Vector<L>) -> L::Mask {
        let is_face = |own: Vector<L>| own.x.equals(normal.x) & own.y.equals(normal.y);
        let mut found = is_face(self.normals[0]);
        for &own in &self.normals[1..self.count] {
            found = found | is_face(own);
        }
        found
    }

    /// How far both points of a local manifold with this convex shape are from the ends of the face that has its
    /// normal, if one has.
    #[inline(always)]
    pub fn room_on_face(&self, LocalManifold { normal, points: [p, q], .. }: &LocalManifold<L>) -> L {
        let along = normal.perp();
        let (first, last) = (along.dot(*p).min(along.dot(*q)), along.dot(*p).max(along.dot(*q)));
        let mut room = L::zero();
        for i in 0..self.count {
            let is_the_face = self.normals[i].x.equals(normal.x) & self.normals[i].y.equals(normal.y);
            let to_an_end = (first - along.dot(self.points[i])).min(along.dot(self.points[i + 1]) - last);
            room = L::select(is_the_face, to_an_end, room);
        }
        room
    }

    /// The edge whose normal is most against `normal`.
    #[inline(always)]
    fn edge_against(&self, normal: Vector<L>) -> [Vector<L>; 2] {
        let (mut least, mut start, mut end) = (self.normals[0].dot(normal), self.points[0], self.points[1]);
        for i in 1..self.count {
            let alignment = self.normals[i].dot(normal);
            let better = alignment.less(least);
            least = alignment.min(least);
            start = Vector::select(better, self.points[i], start);
            end = Vector::select(better, self.points[i + 1], end);
        }
        [start, end]
    }
}

#[derive(Clone, Copy)]
struct Edge<L> {
    start: Vector<L>,
    end: Vector<L>,
    normal: Vector<L>,
    separation: L,
}

impl<L: Lanes> Edge<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            start: Vector::select(mask, yes.start, no.start),
            end: Vector::select(mask, yes.end, no.end),
            normal: Vector::select(mask, yes.normal, no.normal),
            separation: L::select(mask, yes.separation, no.separation),
        }
    }
}

/// Where two convex shapes touch, or would.
#[derive(Clone, Copy)]
pub(crate) struct LocalManifold<L> {
    /// From `a` to `b`.
    pub normal: Vector<L>,
    pub points: [Vector<L>; 2],
    /// The second is [`FAR`] if there is one point. Both are if two corners are passing each other.
    pub separations: [L; 2],
    /// The surfaces are at least this far apart.
    pub clearance: L,
}

impl<L: Lanes> LocalManifold<L> {
    #[inline(always)]
    pub fn to_lanes(self) -> [LocalManifold<f32>; MAX_WIDTH] {
        let Self { normal: n, points: [p, q], separations: [s, t], clearance } = self;
        let (mut lanes, clearances) = ([LocalManifold::VETOED; MAX_WIDTH], clearance.to_array());
        L::scatter([n.x, n.y, s, t], |lane, [x, y, s, t]| {
            (lanes[lane].normal, lanes[lane].separations) = (Vector::new(x, y), [s, t])
        });
        L::scatter([p.x, p.y, q.x, q.y], |lane, quad| {
            (lanes[lane].points, lanes[lane].clearance) = (Vector::pair(quad), clearances[lane])
        });
        lanes
    }

    #[inline(always)]
    pub fn from_lanes(lanes: &[LocalManifold<f32>; MAX_WIDTH]) -> Self {
        let [x, y, s, t] = L::gather(|lane| {
            [lanes[lane].normal.x, lanes[lane].normal.y, lanes[lane].separations[0], lanes[lane].separations[1]]
        });
        let points = Vector::pair(L::gather(|lane| bytemuck::cast(lanes[lane].points.map(Vec2::from))));
        Self {
            normal: Vector::new(x, y),
            points,
            separations: [s, t],
            clearance: L::from_fn(|lane| lanes[lane].clearance),
        }
    }
}

impl LocalManifold<f32> {
    /// No contact, though the convex shapes may be near: it has to be judged again in the next step.
    pub const VETOED: Self = {
        let zero = Vector { x: 0.0, y: 0.0 };
        Self { normal: zero, points: [zero; 2], separations: [FAR; 2], clearance: -FAR }
    };

    pub fn separation(&self) -> f32 {
        Lanes::min(self.separations[0], self.separations[1])
    }

    pub fn transformed(self, pose: Transform) -> Self {
        let points = self.points.map(|point| Vector::splat(pose * Vec2::from(point)));
        Self { normal: Vector::splat(pose.rotation * Vec2::from(self.normal)), points, ..self }
    }
}

/// The share of the way from `start` to `end` that is nearest to `point`, and that point.
#[inline(always)]
fn nearest_on<L: Lanes>(start: Vector<L>, end: Vector<L>, point: Vector<L>) -> (L, Vector<L>) {
    let edge = end - start;
    let share = ((point - start).dot(edge) * inverse(edge.dot(edge))).clamp(L::zero(), L::splat(1.0));
    (share, start + edge * share)
}

/// Collides each convex shape with a circle.
#[inline(always)]
pub(crate) fn with_circle<L: Lanes>(a: &mut ConvexLanes<L>, center: Vector<L>, radius: L) -> LocalManifold<L> {
    a.find_normals();
    let face = a.best_face(&[center]);
    let (share, nearest) = nearest_on(face.start, face.end, center);
    let (outward, distance) = (center - nearest).normalized();
    let past_an_end = share.at_most(L::zero()) | L::splat(1.0).at_most(share);
    let at_corner = past_an_end & L::zero().at_most(face.separation) & L::zero().less(outward.dot(outward));
    let normal = Vector::select(at_corner, outward, face.normal);
    // Circles with one centre have no normal of their own.
    let normal = Vector::select(normal.dot(normal).equals(L::zero()), Vector::splat(Vec2::Y), normal);
    let separation = L::select(at_corner, distance, face.separation) - (a.radius + radius);
    let point = center - normal * radius;
    LocalManifold { normal, points: [point; 2], separations: [separation, L::splat(FAR)], clearance: separation }
}

/// Collides convex shapes of two or more corners. `bias` is a length too small to matter, by which faces win over
/// corners and `a` over `b`, so that rounding does not make the choice flicker. Sharp corners that overlap by less than
/// `flush` pass each other.
#[inline(always)]
pub(crate) fn with_polygon<L: Lanes>(
    a: &mut ConvexLanes<L>,
    b: &mut ConvexLanes<L>,
    bias: L,
    flush: L,
) -> LocalManifold<L> {
    a.find_normals();
    b.find_normals();
    let (face_a, face_b) = (a.best_face(&b.points[..b.count]), b.best_face(&a.points[..a.count]));
    let flip = (face_a.separation + bias).less(face_b.separation);
    let face = Edge::select(flip, face_b, face_a);
    let (on_a, on_b) = (a.edge_against(face.normal), b.edge_against(face.normal));
    let incident = [Vector::select(flip, on_a[0], on_b[0]), Vector::select(flip, on_a[1], on_b[1])];
    let core_gap = face_a.separation.max(face_b.separation);

    let (clipped, overlaps) = clip(&face, incident);
    let (corner, distance) = nearest_corner(&face, incident, bias);
    let corner_is_nearer =
        bias.less(core_gap) & (distance + bias).less(clipped.separations[0].min(clipped.separations[1]));
    let at_corner = corner_is_nearer | (!overlaps & (-bias).less(core_gap));
    let cores = LocalManifold {
        normal: Vector::select(at_corner, corner.normal, clipped.normal),
        points: [Vector::select(at_corner, corner.points[0], clipped.points[0]), clipped.points[1]],
        separations: [
            L::select(at_corner, distance, clipped.separations[0]),
            L::select(at_corner, L::splat(FAR), clipped.separations[1]),
        ],
        clearance: core_gap,
    };
    let local = add_rounding(cores, L::select(flip, b.radius, a.radius), L::select(flip, a.radius, b.radius));
    let is_passing = (a.radius + b.radius).less(flush) & are_passing(&face, incident, flush);
    let [first, second] = local.separations;
    let separations = [L::select(is_passing, L::splat(FAR), first), L::select(is_passing, L::splat(FAR), second)];
    LocalManifold { normal: Vector::select(flip, -local.normal, local.normal), separations, ..local }
}

/// Whether an end of the face is within `flush` of the incident edge's, with the rest of that edge beyond the face.
/// The edge must be in line with the face or, like the end of a segment, square to it.
#[inline(always)]
fn are_passing<L: Lanes>(face: &Edge<L>, [last, first]: [Vector<L>; 2], flush: L) -> L::Mask {
    let along = face.normal.perp();
    let (to, from) = (along.dot(last - face.start), along.dot(face.end - first));
    let (run, rise) = (along.dot(last - first).abs(), face.normal.dot(last - first).abs());
    let is_square = run.min(rise).less(L::splat(PARALLEL_SINE) * run.max(rise));
    let is_long = (flush * L::splat(4.0)).less(along.dot(face.end - face.start).min(run.max(rise)));
    to.min(from).abs().less(flush) & face.separation.abs().less(flush) & is_square & is_long
}

/// The clearance that [`with_polygon`] would find, for half the work, and the axis along which it is measured.
#[inline(always)]
pub(crate) fn clearance<L: Lanes>(a: &mut ConvexLanes<L>, b: &mut ConvexLanes<L>) -> (L, Vector<L>) {
    a.find_normals();
    b.find_normals();
    let (face_a, face_b) = (a.best_face(&b.points[..b.count]), b.best_face(&a.points[..a.count]));
    let axis = Vector::select(face_a.separation.less(face_b.separation), -face_b.normal, face_a.normal);
    (face_a.separation.max(face_b.separation) - (a.radius + b.radius), axis)
}

/// The part of the incident edge that is over the face, with its heights; or the whole edge, if no part is.
#[inline(always)]
fn clip<L: Lanes>(face: &Edge<L>, [last, first]: [Vector<L>; 2]) -> (LocalManifold<L>, L::Mask) {
    let along = face.normal.perp();
    let length = along.dot(face.end - face.start);
    let (from, to) = (along.dot(first - face.start), along.dot(last - face.start));
    let overlaps = from.at_most(length) & L::zero().at_most(to);
    let step = (last - first) * inverse(to - from).keep(overlaps);
    let points = [first + step * (-from).max(L::zero()), last - step * (to - length).max(L::zero())];
    let separations = [face.normal.dot(points[0] - face.start), face.normal.dot(points[1] - face.start)];
    (LocalManifold { normal: face.normal, points, separations, clearance: face.separation }, overlaps)
}

/// The point of the incident edge that is nearest to an end of the face, and its distance.
#[inline(always)]
fn nearest_corner<L: Lanes>(face: &Edge<L>, [start, end]: [Vector<L>; 2], bias: L) -> (LocalManifold<L>, L) {
    let (p, q) = (nearest_on(start, end, face.start).1, nearest_on(start, end, face.end).1);
    let (to_p, to_q) = (p - face.start, q - face.end);
    let first = to_p.dot(to_p).at_most(to_q.dot(to_q));
    let (outward, distance) = Vector::select(first, to_p, to_q).normalized();
    // Between corners that coincide, the direction is only rounding.
    let normal = Vector::select(bias.less(distance), outward, face.normal);
    let points = [Vector::select(first, p, q); 2];
    (LocalManifold { normal, points, separations: [distance, L::splat(FAR)], clearance: distance }, distance)
}

/// From points on the incident core and gaps between cores, to points midway between surfaces and their gaps.
#[inline(always)]
fn add_rounding<L: Lanes>(cores: LocalManifold<L>, face_radius: L, incident_radius: L) -> LocalManifold<L> {
    let (radii, mut local) = (face_radius + incident_radius, cores);
    for i in 0..2 {
        local.separations[i] -= radii;
        local.points[i] -= cores.normal * (incident_radius + L::splat(0.5) * local.separations[i]);
    }
    local.points[1] =
        Vector::select(local.separations[1].less(L::splat(ABSENT_FROM)), local.points[1], local.points[0]);
    LocalManifold { clearance: cores.clearance - radii, ..local }
}

impl ConvexLanes<f32> {
    fn of(convex: &Convex) -> Self {
        let mut convexes = Self { radius: convex.radius, count: (convex.count as usize).max(2), ..Self::new() };
        for (i, point) in convexes.points.iter_mut().enumerate() {
            *point = Vector::splat(convex.padded[i % MAX_CORNERS]);
        }
        convexes.find_normals();
        convexes
    }
}

/// Collides two convex shapes that are in one frame. If only one is a disc, it is `b`.
pub(crate) fn between(a: &Convex, b: &Convex, bias: f32) -> LocalManifold<f32> {
    match b.points() {
        &[center] => with_circle(&mut ConvexLanes::of(a), Vector::splat(center), b.radius),
        _ => with_polygon(&mut ConvexLanes::of(a), &mut ConvexLanes::of(b), bias, 0.0),
    }
}

/// Collides `b` with one edge of `a`, both in one frame, if any of `b`'s core is over that edge or within `reach` of
/// its ends.
pub(crate) fn on_face(a: &Convex, edge: usize, b: &Convex, reach: f32) -> Option<LocalManifold<f32>> {
    let (start, end) = a.edge(edge);
    let along = (end - start).normalize_or_zero();
    let [start, end, normal] = [start - along * reach, end + along * reach, -along.perp()].map(Vector::splat);
    let face = Edge { start, end, normal, separation: 0.0 };
    let (mut cores, overlaps) = clip(&face, ConvexLanes::of(b).edge_against(normal));
    cores.clearance = Lanes::min(cores.separations[0], cores.separations[1]);
    if b.count == 1 {
        cores.separations[1] = FAR;
    }
    overlaps.then(|| add_rounding(cores, a.radius, b.radius))
}

#[cfg(test)]
#[path = "sat_tests.rs"]
mod tests;
