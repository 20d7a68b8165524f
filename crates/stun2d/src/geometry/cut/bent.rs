//! Cuts material along a path of several segments, which may cross itself.
//!
//! 1. The path divides the union of the material into faces. A stretch that ends inside a face divides nothing.
//! 2. Faces are joined into one piece if they touch away from the path, if a patch that resists lies in both, or if one
//!    is a sliver.
//! 3. The path divides each patch into fragments, and each fragment goes to the piece whose face it lies in.

use super::blade::Blade;
use super::boolean::union;
use super::groups::{BoundedOutline, Meeting, UnionFind, sweep};
use super::slice::bounds;
use super::{Patch, SLIVER_THICKNESS};
use crate::geometry::fill::{Grid, path};
use crate::geometry::point::turn;
use crate::geometry::triangulate::triangulate;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Order;

/// The connected pieces that a cut through `points` leaves, or nothing if it separates nothing. The rules are those of
/// a straight [`slice`](super::slice()).
pub(crate) fn slice_bent(material: &[Patch], points: &[Vec2], slop: f32) -> Option<Vec<Vec<Patch>>> {
    let window = (!material.is_empty()).then(|| bounds(material).grown(2.0 * slop))?;
    // A path that ends on the surface goes through. The polygon that approximates a curve reaches beyond the curve.
    let snap = Blade::new(Point::ZERO, Point::ZERO, window, slop).snap;
    let overrun = if material.iter().any(Patch::is_curved) { snap.greater(slop.into()) } else { snap };
    let cut = BentCut { segments: segments_in(points, overrun, window), grid: Grid::over(window), slop };

    let (mut faces, mut cuts) = (Vec::new(), Vec::new());
    for (region, outline) in union(material.iter().map(|patch| &patch.outline), slop).iter().enumerate() {
        let first = faces.len();
        faces.extend(cut.fragments(outline).into_iter().map(|outline| Face {
            bounds: outline.aabb(),
            outline,
            region,
        }));
        cuts.extend((first + 1..faces.len()).map(|face| (first, face)));
    }
    let mut groups = cut.join_faces(&faces, &mut cuts);
    if cuts.iter().all(|&(a, b)| groups.together(a, b)) {
        return None;
    }
    let located = |patch: &Patch| {
        let fragments = cut.fragments(&patch.outline).into_iter();
        fragments.map(|fragment| (face_at(&faces, inner_point(&fragment)), fragment)).collect()
    };
    let fragments: Vec<Vec<(usize, Outline)>> = material.iter().map(located).collect();
    for (_, fragments) in material.iter().zip(&fragments).filter(|(patch, _)| patch.resists) {
        fragments.iter().for_each(|&(face, _)| _ = groups.join(fragments[0].0, face));
    }
    if cuts.iter().all(|&(a, b)| groups.together(a, b)) {
        return None;
    }

    let mut pieces = vec![Vec::new(); faces.len()];
    for (patch, mut fragments) in material.iter().zip(fragments) {
        fragments.iter_mut().for_each(|(face, _)| *face = groups.root(*face));
        cut.distribute(patch, fragments, &mut pieces);
    }
    pieces.retain(|piece| !piece.is_empty());
    (pieces.len() > 1).then_some(pieces)
}

struct BentCut {
    segments: Vec<[Point; 2]>,
    grid: Grid,
    slop: f32,
}

struct Face {
    outline: Outline,
    bounds: Aabb,
    /// The index of the region of the union that it is a part of.
    region: usize,
}

impl BentCut {
    fn fragments(&self, outline: &Outline) -> Vec<Outline> {
        let bounds = outline.aabb().grown(self.slop);
        let is_near = |segment: &[Point; 2]| Aabb::around(segment.map(Point::narrow)).overlaps(bounds);
        let near: Vec<[Point; 2]> = self.segments.iter().copied().filter(is_near).collect();
        let fragments = if near.is_empty() { Vec::new() } else { self.grid.faces(outline, &near) };
        if fragments.len() < 2 { vec![outline.clone()] } else { fragments }
    }

    /// Joins the faces that the path does not separate. Adds to `cuts` the faces that met only on the path.
    fn join_faces(&self, faces: &[Face], cuts: &mut Vec<(usize, usize)>) -> UnionFind {
        let outlines: Vec<BoundedOutline> = faces.iter().map(|face| BoundedOutline::new(&face.outline)).collect();
        let is_on_path = |point: Vec2| {
            let gap = |&[start, end]: &[Point; 2]| Point::from(point).distance_to_segment(start, end);
            self.segments.iter().any(|segment| gap(segment) <= self.slop.into())
        };
        let mut groups = UnionFind::new(faces.len());
        let mut touching = Vec::new();
        sweep(
            &outlines,
            self.slop,
            |_| (),
            &mut groups,
            |a, b| {
                touching.extend(outlines[a].touches(&outlines[b], self.slop).then_some((a, b)));
                Meeting::Undecided
            },
        );
        for &(a, b) in touching.iter().filter(|&&(a, b)| faces[a].region != faces[b].region) {
            let meets_off_path = |a: usize, b: usize| {
                outlines[a].corners_near(&outlines[b], self.slop, |at| !is_on_path(at)).next().is_some()
            };
            if meets_off_path(a, b) || meets_off_path(b, a) {
                groups.join(a, b);
            } else {
                cuts.push((a, b));
            }
        }

        let mut is_solid = vec![false; faces.len()];
        for (index, face) in faces.iter().enumerate() {
            is_solid[groups.root(index)] |= face.outline.thickness() >= SLIVER_THICKNESS * self.slop;
        }
        let first_solid = is_solid.iter().position(|&is_solid| is_solid).unwrap_or(0);
        for (a, b) in touching.into_iter().chain((0..faces.len()).map(|stray| (stray, first_solid))) {
            let (a, b) = (groups.root(a), groups.root(b));
            if !is_solid[a] || !is_solid[b] {
                groups.join(a, b);
                is_solid[groups.root(a)] = is_solid[a] || is_solid[b];
            }
        }
        groups
    }

    /// Merges the fragments of one patch that go to the same piece, and adds the results to their pieces.
    fn distribute(&self, patch: &Patch, mut fragments: Vec<(usize, Outline)>, pieces: &mut [Vec<Patch>]) {
        fragments.order_by_key(|&(piece, _)| piece);
        let (mut owners, mut parts) = (Vec::new(), Vec::new());
        for together in fragments.chunk_by(|a, b| a.0 == b.0).filter(|together| together.len() < fragments.len()) {
            let regions = self.grid.fill(together.iter().flat_map(|(_, fragment)| fragment.rings().map(path)));
            parts.extend(regions.into_iter().filter_map(|region| region.tidied(self.slop)).map(|it| patch.part(it)));
            owners.resize(parts.len(), together[0].0);
        }
        if parts.is_empty() {
            return pieces[fragments[0].0].push(patch.clone());
        }
        patch.spread_error(&mut parts);
        owners.into_iter().zip(parts).for_each(|(owner, part)| pieces[owner].push(part));
    }
}

/// The segments of a path whose two ends are lengthened by `overrun`, clipped to a window.
fn segments_in(points: &[Vec2], overrun: f64, window: Aabb) -> Vec<[Point; 2]> {
    let mut segments: Vec<[Point; 2]> = points.windows(2).map(|ends| [ends[0].into(), ends[1].into()]).collect();
    segments.retain(|[start, end]| start != end);
    if let Some([start, end]) = segments.first_mut() {
        *start = *start + (*start - *end).normalize_or_zero() * overrun;
    }
    if let Some([start, end]) = segments.last_mut() {
        *end = *end + (*end - *start).normalize_or_zero() * overrun;
    }
    segments.into_iter().filter_map(|segment| clip_segment(segment, window)).collect()
}

/// The part of a segment that is in a window (Liang–Barsky). An end that is in the window keeps its bits.
fn clip_segment([start, end]: [Point; 2], window: Aabb) -> Option<[Point; 2]> {
    let (min, max, travel) = (Point::from(window.min) - start, Point::from(window.max) - start, end - start);
    let (mut enters, mut leaves) = (0.0, 1.0);
    for (low, high, travel) in [(min.x, max.x, travel.x), (min.y, max.y, travel.y)] {
        if travel != 0.0 {
            enters = (low / travel).lesser(high / travel).greater(enters);
            leaves = (low / travel).greater(high / travel).lesser(leaves);
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters < leaves).then(|| [start.lerp(end, enters), end.lerp(start, 1.0 - leaves)])
}

/// A point well inside an outline: the middle of its largest triangle.
fn inner_point(outline: &Outline) -> Vec2 {
    let triangles = triangulate(outline.rings()).unwrap_or_default();
    let corners = triangles.corners.iter().map(|corners| corners.map(|corner| triangles.points[corner]));
    let largest = corners.max_by(|a, b| turn(a[0], a[1], a[2]).total_cmp(&turn(b[0], b[1], b[2])));
    largest.map_or(outline.points()[0], |[a, b, c]| (a + b + c) / 3.0)
}

/// The face that contains a point, or else the nearest face.
fn face_at(faces: &[Face], point: Vec2) -> usize {
    let nearest = || {
        let gaps = faces.iter().map(|face| face.outline.gap_to(point)).enumerate();
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(face, _)| face)
    };
    faces
        .iter()
        .position(|face| face.bounds.contains_point(point) && face.outline.contains(point))
        .unwrap_or_else(nearest)
}
