//! Prevents ghost collisions with internal edges: the seams between parts that make one surface, such as tiles, the
//! links of a chain and the parts of a concave outline.
//!
//! One part cannot know that a neighbour covers its side, or that its corner is only a point on a flat floor. A box
//! that slides over the seam would catch there. Box2D stores "ghost vertices" with each link of a chain. Here nothing
//! is stored: each new normal is checked against the present neighbours. So any shapes can form a surface, and adding
//! or removing a tile needs no upkeep.

use super::penetration::outward;
use super::sat::{LocalManifold, on_face};
use crate::geometry::Convex;
use crate::math::{Real, Vec2};
use crate::tuning::narrow_phase::{FACE_OVERHANG, JUT_COSINE, NEAR_FACE_ANGLE, ON_FACE_ANGLE};

/// What becomes of a contact.
pub(crate) enum Correction {
    Keep,
    /// The contact is dropped, since a neighbour holds the other part.
    Drop,
    /// This contact with an open face takes its place.
    Replace(LocalManifold<f32>),
}

/// A part, the parts that abut it, and the one that touches it, all in one frame.
pub(crate) struct Seam<'a> {
    pub own: &'a Convex,
    pub neighbours: &'a [Convex],
    pub other: &'a Convex,
    /// Whether only the first edge of `own` is a surface.
    pub one_sided: bool,
    /// Gaps and steps up to this are taken for a flush join.
    pub slop: f32,
}

fn nearest_on((start, end): (Vec2, Vec2), point: Vec2) -> Vec2 {
    let edge = end - start;
    start + edge * ((point - start).dot(edge) / edge.length_squared()).within(0.0, 1.0)
}

impl Seam<'_> {
    /// Judges a contact with this normal, from `own` to `other`, and this least separation.
    pub fn judge(&self, normal: Vec2, separation: f32) -> Correction {
        if !self.is_ghost(normal) && !self.is_rounding(normal, separation) {
            return Correction::Keep;
        }
        let faces = if self.one_sided { 1 } else { self.own.count as usize };
        let mut best: Option<LocalManifold<f32>> = None;
        for face in 0..faces {
            let Some(local) = on_face(self.own, face, self.other, FACE_OVERHANG * self.slop) else { continue };
            let is_best = best.is_none_or(|best| local.clearance > best.clearance);
            if is_best && self.may_push(face, separation, separation - local.clearance) && !self.is_hidden(face) {
                best = Some(local);
            }
        }
        match best {
            Some(local) => Correction::Replace(local),
            // A buried part has no open face to leave by. It keeps its contact, since it would otherwise fall through.
            None if self.own.count > 2 && self.own.contains(self.other.middle()) => Correction::Keep,
            None => Correction::Drop,
        }
    }

    /// Whether a face that sees the other part `deeper` than the contact does is the one that it came in by. One that
    /// is grazed from the side, or lies behind a thin part, would see an overlap that is not there and throw it out.
    fn may_push(&self, face: usize, separation: f32, deeper: f32) -> bool {
        let overlaps = separation < -0.2 * self.slop;
        let most = if overlaps { 8.0 * self.slop } else { self.slop };
        // The back of a segment must not hold down the tip of what the next one is lifting out.
        let is_back = || self.own.count == 2 && self.leads_under_middle(1 - face);
        (deeper < most && self.is_mostly_outside(face) && !is_back())
            || (overlaps && (self.is_under_middle(face) || self.leads_under_middle(face)))
    }

    /// Whether a normal leads between two corners that coincide, and so may point anywhere, even into the part.
    fn is_rounding(&self, normal: Vec2, separation: f32) -> bool {
        let reach =
            |convex: &Convex, way| convex.points().iter().map(|point| point.dot(way)).fold(f32::MIN, Real::greater);
        let core_gap = separation + self.own.radius + self.other.radius;
        (0.0..0.2 * self.slop).contains(&core_gap) && reach(self.own, normal) + reach(self.other, -normal) > self.slop
    }

    /// Whether this is a ghost collision: no real surface has this normal here.
    pub fn is_ghost(&self, normal: Vec2) -> bool {
        if self.one_sided && outward(self.own.edge(0)).dot(normal) < -NEAR_FACE_ANGLE {
            return true;
        }
        if self.neighbours.is_empty() {
            return false;
        }
        for (face, edge) in self.own.edges().enumerate() {
            let (cos, sin) = (outward(edge).dot(normal), outward(edge).cross(normal).abs());
            if cos > 0.0 && sin < NEAR_FACE_ANGLE && self.is_hidden(face) {
                return true;
            }
            if cos > 0.0 && sin < ON_FACE_ANGLE {
                return false;
            }
        }
        let corners = self.own.points().iter().copied();
        let corner = corners.reduce(|best, point| if (point - best).dot(normal) > 0.0 { point } else { best });
        corner.is_some_and(|corner| self.neighbours.iter().any(|neighbour| self.goes_on(neighbour, corner, normal)))
    }

    /// Whether a neighbour carries the surface on from a corner, in front of the plane with this normal.
    fn goes_on(&self, neighbour: &Convex, corner: Vec2, normal: Vec2) -> bool {
        if (neighbour.radius - self.own.radius).abs() > self.slop {
            return false;
        }
        let leads_ahead = |end: Vec2| {
            let (height, length) = ((end - corner).dot(normal), end.distance(corner));
            length > 2.0 * self.slop && height > ON_FACE_ANGLE * length
        };
        let mut inside = neighbour.count > 2;
        for (start, end) in neighbour.edges() {
            if nearest_on((start, end), corner).distance(corner) <= self.slop {
                inside = false;
                if leads_ahead(start) || leads_ahead(end) {
                    return true;
                }
            }
            inside &= (end - start).cross(corner - start) > 0.0;
        }
        inside
    }

    fn is_hidden(&self, face: usize) -> bool {
        self.is_covered(face) || self.is_roofed(face)
    }

    /// Whether a segment juts out from an end of a polygon's face, between it and the other part.
    fn is_roofed(&self, face: usize) -> bool {
        let ((start, end), middle) = (self.own.edge(face), self.other.middle());
        let beyond =
            [(start, end), (end, start)].into_iter().find(|&(near, far)| (middle - near).dot(far - near) < 0.0);
        let Some((corner, far)) = beyond.filter(|_| self.own.count > 2) else { return false };
        self.neighbours.iter().filter(|neighbour| neighbour.count == 2).any(|neighbour| {
            let (a, b) = neighbour.edge(0);
            let is_between = (b - a).cross(middle - a) * (b - a).cross(far - a) < 0.0;
            let is_steep = outward((a, b)).dot(outward((start, end))).abs() < JUT_COSINE;
            is_between && is_steep && self.goes_on(neighbour, corner, outward((start, end)))
        })
    }

    /// Whether neighbours cover all of a face that the other part could reach.
    fn is_covered(&self, face: usize) -> bool {
        let (start, end) = self.own.edge(face);
        let (along, length) = ((end - start).normalize_or_zero(), start.distance(end));
        let reach = self.other.points().iter().map(|&point| (point - start).dot(along));
        let (low, high) = reach.fold((f32::MAX, f32::MIN), |(low, high), at| (low.lesser(at), high.greater(at)));
        let mut low = (low - self.other.radius).within(0.0, length);
        let high = (high + self.other.radius).within(0.0, length);
        // Walks along a line just outside the face, through whichever neighbour reaches farthest.
        let origin = start - along.perp() * (self.own.radius + self.slop);
        let mut first = true;
        loop {
            let span =
                |convex| span_against(convex, start, along, self.slop).or_else(|| span_inside(convex, origin, along));
            let spans = self.neighbours.iter().filter_map(span);
            let next = spans.filter(|span| span.0 <= low + self.slop).map(|span| span.1).fold(f32::MIN, Real::greater);
            if next <= low - if first { self.slop } else { 0.0 } {
                return false;
            }
            if next >= high - self.slop {
                return true;
            }
            (low, first) = (next.greater(low), false);
        }
    }

    /// Whether the other part reaches farther in front of a face than behind it.
    fn is_mostly_outside(&self, face: usize) -> bool {
        let ((start, end), overhang) = (self.own.edge(face), FACE_OVERHANG * self.slop);
        let (along, length) = ((end - start).normalize_or_zero(), start.distance(end));
        let place = |point: Vec2| Vec2::new(along.dot(point - start), (point - start).cross(along));
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for edge in 0..self.other.count as usize {
            let (from, to) = self.other.edge(edge);
            let (from, to) = (place(from), place(to));
            if from.x.greater(to.x) < -overhang || from.x.lesser(to.x) > length + overhang {
                continue;
            }
            for point in [from, to] {
                let beyond = point.x - point.x.within(-overhang, length + overhang);
                let height = if beyond == 0.0 { point.y } else { point.y - beyond * (to.y - from.y) / (to.x - from.x) };
                (low, high) = (low.lesser(height), high.greater(height));
            }
        }
        low + high >= 0.0
    }

    /// Whether the other part's middle is over a face, or has sunk straight through it while the part still spans it.
    fn is_under_middle(&self, face: usize) -> bool {
        let ((start, end), middle) = (self.own.edge(face), self.other.middle());
        let depth = outward((start, end)).dot(start - middle);
        (middle - start).dot(end - start) >= 0.0
            && (middle - end).dot(end - start) <= 0.0
            && (depth < 0.0 || (self.own.count > 2 && self.other.contains(middle + outward((start, end)) * depth)))
    }

    /// Whether the other part's middle is in front of a face but past its end, where a neighbour carries the face on.
    /// A tilted plank with its tip in one tile and its middle over the next is out of that one's reach.
    fn leads_under_middle(&self, face: usize) -> bool {
        let ((start, end), middle) = (self.own.edge(face), self.other.middle());
        let (normal, along) = (outward((start, end)), (end - start).normalize_or_zero());
        let (corner, onward) = if (middle - start).dot(along) < 0.0 { (start, -along) } else { (end, along) };
        let carries_on = |(from, to): (Vec2, Vec2)| {
            outward((from, to)).dot(normal) > JUT_COSINE
                && nearest_on((from, to), corner).distance(corner) <= self.slop
                && (from - corner).dot(onward).greater((to - corner).dot(onward)) > 2.0 * self.slop
        };
        (middle - start).dot(normal) > 0.0
            && (middle - corner).dot(onward) > 0.0
            && self.neighbours.iter().flat_map(Convex::edges).any(carries_on)
    }
}

/// The stretch of the line `origin + t × along` that a polygon's edge lies against, from the right. A line beside it
/// would leave a sharp corner of that polygon too soon.
fn span_against(convex: &Convex, origin: Vec2, along: Vec2, slop: f32) -> Option<(f32, f32)> {
    let is_on_line = |point: Vec2| along.cross(point - origin).abs() <= 0.2 * slop;
    let (start, end) =
        convex.edges().find(|&(start, end)| is_on_line(start) && is_on_line(end) && along.dot(start - end) > slop)?;
    (convex.count > 2).then(|| (along.dot(end - origin), along.dot(start - origin)))
}

/// The stretch of the line `origin + t × along` that is inside a polygon's core.
fn span_inside(convex: &Convex, origin: Vec2, along: Vec2) -> Option<(f32, f32)> {
    let (mut low, mut high) = (f32::MIN, f32::MAX);
    for (start, end) in convex.edges() {
        let (depth, rate) = ((end - start).cross(origin - start), (end - start).cross(along));
        if rate > 0.0 {
            low = low.greater(-depth / rate);
        } else if rate < 0.0 {
            high = high.lesser(-depth / rate);
        } else if depth < 0.0 {
            return None;
        }
    }
    (convex.count > 2 && low <= high).then_some((low, high))
}
