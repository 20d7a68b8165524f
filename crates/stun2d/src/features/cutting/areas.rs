//! Finds the connected areas of a body around a cut, without visiting the whole body.
//!
//! A breadth-first search starts from each shape beside the cut, and the searches take turns (Even and Shiloach, 1981).
//! Searches that meet are merged. A search that runs out of shapes has found a whole area. So the work follows the size
//! of the smaller side, or the length of the way round the cut.

use crate::collision::distance;
use crate::dynamics::Core;
use crate::dynamics::shape::Part;
use crate::geometry::cut::UnionFind;
use crate::math::{Aabb, Transform, Vec2};
use crate::storage::Order;
use std::collections::{BTreeMap, VecDeque};

/// When a search may stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// When every area is complete, or has reached an anchor.
    AllAreas,
    /// Also when only one area still grows and no anchor has been found. If the shapes were held before the cut, that
    /// area is the one that leads to their anchor.
    AllButOne,
}

/// Shapes that are connected.
#[derive(Default)]
struct Area {
    shapes: Vec<u32>,
    /// The shapes whose neighbours have not been looked for.
    frontier: VecDeque<u32>,
    is_held: bool,
}

impl Area {
    fn is_growing(&self) -> bool {
        !self.is_held && !self.frontier.is_empty()
    }
}

struct Search<'a> {
    core: &'a Core,
    anchors: &'a [Vec2],
    /// An area that has been merged into another is empty.
    areas: Vec<Area>,
    area_of: BTreeMap<u32, usize>,
}

impl Search<'_> {
    fn add(&mut self, shape: u32, area: usize) {
        self.area_of.insert(shape, area);
        let area = &mut self.areas[area];
        area.shapes.push(shape);
        area.frontier.push_back(shape);
        area.is_held = area.is_held || self.core.holds_anchor(shape, self.anchors);
    }

    /// Merges the smaller of two areas into the larger, and returns the larger.
    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (large, small) = if self.areas[a].shapes.len() >= self.areas[b].shapes.len() { (a, b) } else { (b, a) };
        let Area { shapes, frontier, is_held } = std::mem::take(&mut self.areas[small]);
        self.area_of.extend(shapes.iter().map(|&shape| (shape, large)));
        self.areas[large].shapes.extend(shapes);
        self.areas[large].frontier.extend(frontier);
        self.areas[large].is_held |= is_held;
        large
    }

    /// Adds the neighbours of one shape of an area's frontier.
    fn grow(&mut self, mut area: usize) {
        let Some(shape) = self.areas[area].frontier.pop_front() else { return };
        for neighbour in self.core.neighbours(shape, None, |other| self.area_of.get(&other) != Some(&area)) {
            match self.area_of.get(&neighbour) {
                None => self.add(neighbour, area),
                Some(&other) if other != area => area = self.merge(area, other),
                Some(_) => {}
            }
        }
    }
}

impl Core {
    /// The whole areas around `seeds` that hold none of the `anchors`, as sorted lists of shapes. The seeds are distinct
    /// shapes of one enabled body, and are material.
    pub(super) fn unheld_areas(&self, seeds: &[u32], anchors: &[Vec2], extent: Extent) -> Vec<Vec<u32>> {
        let areas = seeds.iter().map(|_| Area::default()).collect();
        let mut search = Search { core: self, anchors, areas, area_of: BTreeMap::new() };
        seeds.iter().enumerate().for_each(|(area, &seed)| search.add(seed, area));
        let mut growing: Vec<usize> = (0..seeds.len()).collect();
        let mut has_found_anchor = false;
        loop {
            has_found_anchor |= growing.iter().any(|&area| search.areas[area].is_held);
            growing.retain(|&area| search.areas[area].is_growing());
            if growing.len() <= usize::from(extent == Extent::AllButOne && !has_found_anchor) {
                break;
            }
            for &area in &growing {
                if search.areas[area].is_growing() {
                    search.grow(area);
                }
            }
        }
        let is_whole = |area: &Area| !area.is_held && area.frontier.is_empty() && !area.shapes.is_empty();
        let mut whole: Vec<Vec<u32>> = search.areas.into_iter().filter(is_whole).map(|area| area.shapes).collect();
        whole.iter_mut().for_each(|shapes| shapes.sort_unstable());
        whole.order();
        whole
    }

    /// Whether some shapes of one enabled body are not all connected.
    pub(super) fn are_apart(&self, shapes: &[u32]) -> bool {
        let lacks_some = |area: &Vec<u32>| shapes.iter().any(|shape| area.binary_search(shape).is_err());
        self.unheld_areas(shapes, &[], Extent::AllButOne).iter().any(lacks_some)
    }

    /// The sorted, distinct `shapes` and their neighbours within an AABB of their body's frame, in sets that are connected.
    pub(super) fn neighbourhoods(&self, shapes: &[u32], within: Aabb) -> Vec<Vec<u32>> {
        let neighbours: Vec<_> = shapes.iter().map(|&shape| self.neighbours(shape, Some(within), |_| true)).collect();
        let mut all: Vec<u32> = neighbours.iter().flatten().chain(shapes).copied().collect();
        all.sort_unstable();
        all.dedup();
        let place = |shape: u32| all.partition_point(|&other| other < shape);
        let mut sets = UnionFind::new(all.len());
        for (&shape, neighbours) in shapes.iter().zip(neighbours) {
            neighbours.into_iter().for_each(|neighbour| _ = sets.join(place(shape), place(neighbour)));
        }
        sets.members().into_iter().map(|set| set.into_iter().map(|place| all[place]).collect()).collect()
    }

    /// The other material shapes of an enabled body that are within the slop of a shape and are `wanted`, in order. With
    /// an AABB in the body's frame, only the parts of the shape that overlap it count.
    pub(super) fn neighbours(&self, shape: u32, within: Option<Aabb>, wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        let (body, slop) = (self.shapes.body_of(shape), self.tolerances.slop);
        let pose = self.graph.bodies.motions[body].pose();
        let mut found = Vec::new();
        for (_, part) in self.shapes.parts_of(shape) {
            let bounds = part.convex.aabb(Transform::IDENTITY).grown(slop);
            if within.is_some_and(|within| !within.overlaps(bounds)) {
                continue;
            }
            self.proxies.tree(part.layer).for_each_overlap(part.convex.aabb(pose).grown(slop), |other| {
                let other = &self.shapes.parts[other];
                if other.body == body
                    && other.shape != shape
                    && has_area(other)
                    && !found.contains(&other.shape)
                    && other.convex.aabb(Transform::IDENTITY).overlaps(bounds)
                    && wanted(other.shape)
                    && distance(&part.convex, &other.convex, Transform::IDENTITY).distance <= slop
                {
                    found.push(other.shape);
                }
            });
        }
        found.sort_unstable();
        found
    }

    /// Whether one of the anchors is in a shape, or within the slop of it.
    pub(super) fn holds_anchor(&self, shape: u32, anchors: &[Vec2]) -> bool {
        if anchors.is_empty() {
            return false;
        }
        let (convexes, slop) = (self.shapes.parts_of(shape).map(|(_, part)| &part.convex), self.tolerances.slop);
        let bounds = self.local_aabb(shape).grown(slop);
        let mut near = anchors.iter().filter(|&&anchor| bounds.contains_point(anchor));
        near.any(|&anchor| convexes.clone().any(|convex| convex.gap_to(anchor) <= slop))
    }

    /// Whether a shape is solid and has area.
    pub(super) fn is_material(&self, shape: u32) -> bool {
        let record = &self.shapes.records[shape];
        record.options.is_solid() && has_area(&self.shapes.parts[record.first_part])
    }
}

fn has_area(part: &Part) -> bool {
    part.convex.count > 2 || part.convex.radius > 0.0
}
