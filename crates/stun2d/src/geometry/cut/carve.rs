//! Subtracts an outline from material.
//!
//! Two rules keep repeated carves cheap. Detail that is much smaller than the slop is dropped, so carving in one place
//! adds no points. A patch with many points is divided, so a later carve touches only a small patch.

use super::{Patch, SLIVER_THICKNESS};
use crate::geometry::fill::{Grid, clip, clip_to, path};
use crate::geometry::point::left_to_right;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::Order;
use std::cmp::Reverse;

/// Points. A carved patch with more is divided.
pub(super) const MAX_PATCH_POINTS: usize = 96;

/// Slops. A smaller patch is never divided, so the division always ends.
const MIN_DIVIDED_SIZE: f64 = 16.0;

/// Slops. A corner is dropped if that moves the outline by less.
pub(super) const DETAIL: f32 = 0.1;

/// The share of the slop by which dropping detail and rounding may move a surface that a cut does not reach.
pub(crate) const SURFACE_DRIFT: f32 = 2.0 * DETAIL;

/// Whether to divide a patch that has too many points.
#[derive(Clone, Copy)]
pub(crate) enum Division<'a> {
    /// The patch is not divided.
    None,
    /// The patch is divided. The function returns the pins of a source: AABBs in which its surface must stay in one
    /// patch.
    Around(&'a dyn Fn(usize) -> Vec<Aabb>),
}

/// What a carve changes.
#[derive(Debug, Default)]
pub(crate) struct Carved {
    /// The indices in the material of the patches that are replaced, in order.
    pub replaced: Vec<usize>,
    /// The remains of those patches. Several may have one source, and adjoin along a line of constant x or y. The first
    /// patch of each source has the most pins.
    pub added: Vec<Patch>,
    /// The remains that are too thin to simulate.
    pub crumbs: Vec<Patch>,
}

/// Subtracts `tool`, at this `pose`, from the material, which need only hold the patches near the tool. Returns `None`
/// if nothing changes.
pub(crate) fn carve(
    material: &[Patch],
    tool: &Outline,
    pose: Transform,
    division: Division<'_>,
    slop: f32,
) -> Option<Carved> {
    let tool: Vec<Vec<Vec2>> = tool.rings().map(|ring| ring.iter().map(|&point| pose * point).collect()).collect();
    let (mut carved, reach) = (Carved::default(), Aabb::around(tool[0].iter().copied()));
    for (place, patch) in material.iter().enumerate().filter(|(_, patch)| patch.outline.aabb().overlaps(reach)) {
        let Some(remains) = subtract(&patch.outline, &tool, slop) else { continue };
        carved.replaced.push(place);
        // The limit is lower for a patch that was already thin, so that its remains are not all crumbs.
        let thinnest = SLIVER_THICKNESS * slop.lesser(patch.outline.thickness());
        let (crumbs, mut outlines): (Vec<_>, Vec<_>) =
            remains.into_iter().partition(|outline| outline.thickness() < thinnest);
        if let Division::Around(pins_of) = division {
            outlines = divide_all(outlines, &pins_of(patch.source), reach, slop);
        }
        carved.crumbs.extend(crumbs.into_iter().map(|outline| patch.part(outline)));
        carved.added.extend(outlines.into_iter().map(|outline| patch.part(outline)));
    }
    (!carved.replaced.is_empty()).then_some(carved)
}

/// The outline minus the tool, or `None` if the tool removes nothing that matters.
fn subtract(outline: &Outline, tool: &[Vec<Vec2>], slop: f32) -> Option<Vec<Outline>> {
    // The tool is clipped to the outline's AABB, so that a huge tool does not make the grid coarse.
    let window = outline.aabb().grown(slop);
    let backwards = tool.iter().map(|ring| clip_to(path(ring), window).into_iter().rev().collect());
    let regions = Grid::over(window).fill(outline.rings().map(path).chain(backwards));
    if matches!(&regions[..], [only] if is_nearly_equal(only, outline, Grid::over(window), slop)) {
        return None;
    }
    Some(
        regions
            .into_iter()
            .filter_map(|region| region.tidied(slop))
            .map(|region| region.thinned(DETAIL * slop))
            .collect(),
    )
}

/// Whether each outline has its corners on the edges of the other, apart from dropped detail and rounding.
fn is_nearly_equal(a: &Outline, b: &Outline, grid: Grid, slop: f32) -> bool {
    let reach = 2.0 * f64::from(DETAIL * slop).greater(grid.spacing);
    let follows = |a: &Outline, b: &Outline| {
        let mut corners: Vec<Vec2> = b.rings().flatten().map(|&corner| grid.snap(corner)).collect();
        corners.order_by(|&a, &b| left_to_right(a, b));
        let is_corner = |point| corners.binary_search_by(|&corner| left_to_right(corner, grid.snap(point))).is_ok();
        let is_on_edge =
            |point: Point| b.edges().any(|(start, end)| point.distance_to_segment(start.into(), end.into()) <= reach);
        a.rings().flatten().all(|&point| is_corner(point) || is_on_edge(point.into()))
    };
    // If the tool has cut from one existing corner to another, only the area shows the change.
    let perimeter = 2.0 * b.area() / b.thickness();
    (a.area() - b.area()).abs() <= reach as f32 * perimeter && follows(a, b) && follows(b, a)
}

/// The pins that an edge of the outline passes through.
fn pins_on(outline: &Outline, pins: &[Aabb]) -> impl Iterator<Item = Aabb> {
    let passes_through = |pin: Aabb, (start, end): (Vec2, Vec2)| {
        let (along, half) = (end - start, pin.size() * 0.5);
        Aabb::around([start, end]).overlaps(pin)
            && along.cross(pin.center() - start).abs() <= along.x.abs() * half.y + along.y.abs() * half.x
    };
    pins.iter().copied().filter(move |&pin| outline.edges().any(|edge| passes_through(pin, edge)))
}

/// Divides the outlines that have too many points. The first of the results has the most pins.
pub(crate) fn divide_all(outlines: Vec<Outline>, pins: &[Aabb], crater: Aabb, slop: f32) -> Vec<Outline> {
    let mut parts: Vec<_> =
        outlines.into_iter().flat_map(|outline| divide_around(outline, pins, crater, slop)).collect();
    parts.sort_by_cached_key(|outline| Reverse(pins_on(outline, pins).count()));
    parts
}

/// Divides an outline with too many points, so that one part has all the pins.
///
/// Halving could separate the pins. So a square around the `crater` is cut out instead: the largest square that leaves
/// the pins connected. Later carves nearby touch only that square. If there is no such square, the outline stays whole
/// for now.
fn divide_around(outline: Outline, pins: &[Aabb], crater: Aabb, slop: f32) -> Vec<Outline> {
    if outline.point_count() <= MAX_PATCH_POINTS {
        return vec![outline];
    }
    let pins: Vec<Aabb> = pins_on(&outline, pins).collect();
    if pins.is_empty() {
        return divide(outline, slop);
    }
    let bounds = outline.aabb().grown(slop);
    let (grid, longer_side) = (Grid::over(bounds), |aabb: Aabb| aabb.size().x.greater(aabb.size().y));
    let tidy = |regions: Vec<Outline>| regions.into_iter().filter_map(|region| region.tidied(slop));
    let smallest = longer_side(crater).greater(MIN_DIVIDED_SIZE as f32 * slop);
    let sides = std::iter::successors(Some(longer_side(bounds)), |side| Some(0.5 * side));
    for side in sides.take_while(|&side| side >= smallest) {
        let square = Aabb::around([crater.center()]).grown(0.5 * side).intersection(bounds);
        let Some(square) = square.filter(|&square| !pins.iter().any(|pin| pin.overlaps(square))) else { continue };
        let (min, max) = (grid.snap(square.min), grid.snap(square.max));
        let clockwise = path(&[min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)]);
        let mut outside: Vec<Outline> = tidy(grid.fill(outline.rings().map(path).chain([clockwise]))).collect();
        let is_home =
            |part: &Outline| part.point_count() < outline.point_count() && pins_on(part, &pins).count() == pins.len();
        if let Some(home) = outside.iter().position(is_home).map(|place| outside.remove(place)) {
            let inside = tidy(grid.fill(outline.rings().map(|ring| clip_to(path(ring), Aabb { min, max }))));
            return [home].into_iter().chain(inside.chain(outside).flat_map(|part| divide(part, slop))).collect();
        }
    }
    vec![outline]
}

/// Halves the outline across its longer side, again and again, until every part has few points.
fn divide(outline: Outline, slop: f32) -> Vec<Outline> {
    let (mut open, mut done) = (vec![outline], Vec::new());
    while let Some(outline) = open.pop() {
        let bounds = outline.aabb();
        let (grid, size) = (Grid::over(bounds), bounds.size());
        let (normal, length) =
            if size.x >= size.y { (Point::new(1.0, 0.0), size.x) } else { (Point::new(0.0, 1.0), size.y) };
        let smallest = MIN_DIVIDED_SIZE * f64::from(slop).greater(grid.spacing);
        if outline.point_count() <= MAX_PATCH_POINTS || f64::from(length) < smallest {
            done.push(outline);
            continue;
        }
        let seam = libm::round(normal.dot(bounds.center().into()) / grid.spacing) * grid.spacing;
        for sign in [1.0, -1.0] {
            let half = grid.fill(outline.rings().map(|ring| clip(&path(ring), normal * sign, seam * sign)));
            open.extend(half.into_iter().filter_map(|region| region.tidied(slop)));
        }
    }
    done
}
