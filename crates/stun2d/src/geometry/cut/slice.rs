//! Cuts material along a segment.
//!
//! 1. The patches are split into fragments along the infinite line through the segment.
//! 2. Fragments that touch are joined into one piece, unless the segment separates them. It does so if it reaches every
//!    place where they touch, and they are on opposite sides or meet at only one point.
//! 3. The fragments of one patch that are in the same piece are merged again, so a cut that stops inside the material
//!    leaves no trace.

use super::blade::Blade;
use super::groups::{BoundedOutline, Meeting, UnionFind, sweep};
use super::{Patch, SLIVER_THICKNESS};
use crate::geometry::fill::{Grid, path};
use crate::geometry::point::left_to_right;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Order;
use std::borrow::Cow;
use std::cmp::Ordering;

/// The connected pieces that a cut from `from` to `to` leaves, or nothing if it separates nothing.
///
/// A sliver stays attached to its neighbour, so no material is lost. Patches that were apart before the cut become
/// separate pieces.
pub(crate) fn slice(material: &[Patch], from: Vec2, to: Vec2, slop: f32) -> Option<Vec<Vec<Patch>>> {
    let stroke = Point::from(to) - from.into();
    if stroke == Point::ZERO {
        return None;
    }
    let blade = Blade::new(from.into(), stroke.normalize_or_zero(), bounds(material), slop);
    Cut { material, blade, span: (0.0, stroke.length()), slop }.pieces(usize::MAX)
}

pub(super) fn bounds(material: &[Patch]) -> Aabb {
    material.iter().map(|patch| patch.outline.aabb()).fold(Aabb::EMPTY, Aabb::union)
}

/// The least and the greatest of the values. With no values, the first is greater than the second.
pub(super) fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.lesser(value), high.greater(value)))
}

pub(super) struct Cut<'a> {
    pub material: &'a [Patch],
    pub blade: Blade,
    /// The stretch of the blade's line that cuts.
    pub span: (f64, f64),
    pub slop: f32,
}

struct Fragment<'a> {
    patch: usize,
    outline: Cow<'a, Outline>,
    /// The side of the blade, or `Equal` if the fragment is on both sides.
    side: Ordering,
    /// The root of the fragment's group, once the groups are known.
    piece: usize,
}

/// The stretch along which the blade separates two fragments.
struct CutFace {
    between: (usize, usize),
    length: f64,
}

impl<'a> Cut<'a> {
    /// At most `most` pieces, or `None` if the cut separates nothing.
    pub fn pieces(&self, most: usize) -> Option<Vec<Vec<Patch>>> {
        let mut fragments = Vec::with_capacity(self.material.len() + 1);
        for patch in 0..self.material.len() {
            self.for_each_fragment(patch, |outline, side| fragments.push(Fragment { patch, outline, side, piece: 0 }));
        }
        let on = |side| fragments.iter().any(|fragment| fragment.side == side);
        if !on(Ordering::Less) || !on(Ordering::Greater) {
            return None;
        }
        let mut groups = UnionFind::new(fragments.len());
        // If there are only two fragments, they are on opposite sides, and so share no corner away from the blade.
        if fragments.len() > 2 {
            self.join_at_shared_corners(&fragments, &mut groups);
        }
        let mut cut_faces = self.join_what_touches(&fragments, &mut groups);
        cut_faces.order_by(|a, b| b.length.total_cmp(&a.length));
        self.attach_slivers(&fragments, &cut_faces, &mut groups);

        let mut count = groups.count();
        for CutFace { between: (a, b), .. } in cut_faces.iter().rev() {
            count -= usize::from(count > most && groups.join(*a, *b));
        }
        if cut_faces.iter().all(|&CutFace { between: (a, b), .. }| groups.together(a, b)) {
            return None;
        }
        fragments.iter_mut().enumerate().for_each(|(index, fragment)| fragment.piece = groups.root(index));
        self.assemble(fragments)
    }

    fn for_each_fragment(&self, patch: usize, mut keep: impl FnMut(Cow<'a, Outline>, Ordering)) {
        let (outline, snap) = (&self.material[patch].outline, self.blade.snap);
        let whole = Cow::Borrowed(outline);
        let (low, high) = range(outline.points().iter().map(|&point| self.blade.height(point)));
        let (first, last) = range(outline.points().iter().map(|&point| self.blade.along(point)));
        if low >= -snap || high <= snap {
            return keep(whole, if high > snap { Ordering::Greater } else { Ordering::Less });
        }
        if last < self.span.0 || first > self.span.1 || self.material[patch].resists {
            return keep(whole, Ordering::Equal);
        }
        if let Some([left, right]) = self.blade.halve(outline) {
            keep(Cow::Owned(left), Ordering::Greater);
            return keep(Cow::Owned(right), Ordering::Less);
        }
        match self.blade.split(outline) {
            [left, _] if left.is_empty() => keep(whole, Ordering::Less),
            [_, right] if right.is_empty() => keep(whole, Ordering::Greater),
            [left, right] => {
                left.into_iter().for_each(|region| keep(Cow::Owned(region), Ordering::Greater));
                right.into_iter().for_each(|region| keep(Cow::Owned(region), Ordering::Less));
            }
        }
    }

    /// Joins fragments that share a corner away from the blade, so that a patch that was connected by only a corner
    /// stays connected.
    fn join_at_shared_corners(&self, fragments: &[Fragment], groups: &mut UnionFind) {
        let mut corners = Vec::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let points = fragment.outline.rings().flatten();
            corners.extend(points.filter(|&&point| !self.is_near_line(point, 0.0)).map(|&point| (point, index)));
        }
        corners.order_by(|a, b| left_to_right(a.0, b.0));
        for pair in corners.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            groups.join(pair[0].1, pair[1].1);
        }
    }

    /// Whether a point is within `reach` of the line. The test allows for the bending of the cut, and as much again for
    /// rounding.
    fn is_near_line(&self, point: Vec2, reach: f32) -> bool {
        self.blade.height(point).abs() <= 2.0 * self.blade.snap + f64::from(reach)
    }

    fn join_what_touches(&self, fragments: &[Fragment], groups: &mut UnionFind) -> Vec<CutFace> {
        let outlines: Vec<BoundedOutline> =
            fragments.iter().map(|fragment| BoundedOutline::new(&fragment.outline)).collect();
        let mut cut_faces = Vec::new();
        sweep(
            &outlines,
            self.slop,
            |index| fragments[index].side,
            groups,
            |a, b| {
                let same_patch = fragments[a].patch == fragments[b].patch;
                if fragments[a].side.is_eq() || fragments[a].side != fragments[b].side.reverse() {
                    let (first, second) = (&outlines[a], &outlines[b]);
                    let is_joined =
                        !same_patch && first.touches(second, self.slop) && !self.parts_at_a_point(first, second);
                    return if is_joined { Meeting::Joined } else { Meeting::Undecided };
                }
                let reach = if same_patch { self.blade.snap as f32 } else { self.slop };
                let near = |a: usize, b: usize| {
                    outlines[a].corners_near(&outlines[b], reach, move |at| self.is_near_line(at, reach))
                };
                let (first, last) = range(near(a, b).chain(near(b, a)).map(|corner| self.blade.along(corner)));
                // The polygon that approximates a curve reaches beyond the curve, so the tolerance is wider.
                let is_curved = self.material[fragments[a].patch].is_curved();
                if first <= last && !self.reaches(first, last, if is_curved { self.slop } else { reach }) {
                    return Meeting::Joined;
                }
                cut_faces.extend((first <= last).then_some(CutFace { between: (a, b), length: last - first }));
                if self.is_parted_from_group(&fragments[b], last - first) { Meeting::Apart } else { Meeting::Undecided }
            },
        );
        cut_faces
    }

    /// Whether a fragment need not be tested against the rest of a group on the other side, now that it has a cut face
    /// of this length there. That is so if the blade passes the whole fragment, and no face can be twice as long.
    fn is_parted_from_group(&self, fragment: &Fragment, length: f64) -> bool {
        let corners = fragment.outline.points().iter().filter(|&&corner| self.is_near_line(corner, 2.0 * self.slop));
        let (first, last) = range(corners.map(|&corner| self.blade.along(corner)));
        first <= last && self.reaches(first, last, -self.slop) && 2.0 * length >= last - first
    }

    /// Whether the segment covers the line from `first` to `last`, within `tolerance` at each end.
    fn reaches(&self, first: f64, last: f64, tolerance: f32) -> bool {
        self.span.0 - f64::from(tolerance) <= first && last <= self.span.1 + f64::from(tolerance)
    }

    /// Whether two fragments meet only at one point, through which the blade goes.
    fn parts_at_a_point(&self, a: &BoundedOutline, b: &BoundedOutline) -> bool {
        let is_cut = |at| self.is_near_line(at, 0.0) && self.reaches(self.blade.along(at), self.blade.along(at), 0.0);
        a.corners_near(b, self.slop, is_cut)
            .chain(b.corners_near(a, self.slop, is_cut))
            .next()
            .is_some_and(|at| a.meets_only_at(at, b, self.slop))
    }

    /// Joins each group that has only slivers to a neighbour, across its longest cut face. A group with no cut face
    /// joins the first solid group.
    fn attach_slivers(&self, fragments: &[Fragment], cut_faces: &[CutFace], groups: &mut UnionFind) {
        let mut solid = vec![false; fragments.len()];
        for (index, fragment) in fragments.iter().enumerate() {
            solid[groups.root(index)] |= fragment.outline.thickness() >= SLIVER_THICKNESS * self.slop;
        }
        let first_solid = solid.iter().position(|&solid| solid).unwrap_or(0);
        let strays = (0..fragments.len()).map(|index| (index, first_solid));
        for (a, b) in cut_faces.iter().map(|face| face.between).chain(strays) {
            let (a, b) = (groups.root(a), groups.root(b));
            if !solid[a] || !solid[b] {
                groups.join(a, b);
                solid[groups.root(a)] = solid[a] || solid[b];
            }
        }
    }

    fn assemble(&self, mut fragments: Vec<Fragment<'a>>) -> Option<Vec<Vec<Patch>>> {
        fragments.order_by_key(|fragment| (fragment.patch, fragment.piece));
        let mut pieces = vec![Vec::new(); fragments.len()];
        for of_patch in fragments.chunk_by_mut(|a, b| a.patch == b.patch) {
            self.distribute(of_patch, &mut pieces);
        }
        pieces.retain(|piece| !piece.is_empty());
        (pieces.len() > 1).then_some(pieces)
    }

    /// Merges the fragments of one patch, which are sorted by piece, and adds the results to their pieces.
    fn distribute(&self, fragments: &mut [Fragment<'a>], pieces: &mut [Vec<Patch>]) {
        let (count, first_piece, patch) = (fragments.len(), fragments[0].piece, &self.material[fragments[0].patch]);
        let (mut owners, mut parts) = (Vec::new(), Vec::new());
        for together in fragments.chunk_by_mut(|a, b| a.piece == b.piece).filter(|together| together.len() < count) {
            let mut keep = |region: Outline| parts.extend(region.tidied(self.slop).map(|outline| patch.part(outline)));
            if let [only] = together {
                keep(std::mem::replace(&mut only.outline, Cow::Borrowed(&patch.outline)).into_owned());
            } else {
                let paths = together.iter().flat_map(|fragment| fragment.outline.rings().map(path));
                Grid::over(patch.outline.aabb()).fill(paths).into_iter().for_each(keep);
            }
            owners.resize(parts.len(), together[0].piece);
        }
        if parts.is_empty() {
            return pieces[first_piece].push(patch.clone());
        }
        patch.share_out(&mut parts, self.blade.origin, self.blade.direction.perp());
        owners.into_iter().zip(parts).for_each(|(owner, part)| pieces[owner].push(part));
    }
}
