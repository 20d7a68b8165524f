//! Finds the connected components of a set of outlines.

use super::Patch;
use crate::geometry::point::turn;
use crate::geometry::{Outline, Point};
use crate::math::{Aabb, Vec2};
use crate::storage::Order;

/// The indices of the patches in each connected piece, in order of their first patch.
pub(crate) fn connected_groups<'a>(patches: impl IntoIterator<Item = &'a Patch>, slop: f32) -> Vec<Vec<usize>> {
    let outlines: Vec<BoundedOutline> = patches.into_iter().map(|patch| BoundedOutline::new(&patch.outline)).collect();
    let mut groups = UnionFind::new(outlines.len());
    sweep(
        &outlines,
        slop,
        |_| (),
        &mut groups,
        |a, b| {
            if outlines[a].touches(&outlines[b], slop) { Meeting::Joined } else { Meeting::Undecided }
        },
    );
    groups.members()
}

/// Whether two outlines overlap, or come within `reach` of each other.
pub(crate) fn are_touching(a: &Outline, b: &Outline, reach: f32) -> bool {
    let (a, b) = (BoundedOutline::new(a), BoundedOutline::new(b));
    a.bounds.grown(reach).overlaps(b.bounds) && a.touches(&b, reach)
}

/// Disjoint sets of indices. The root of each set is its least index.
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn together(&mut self, a: usize, b: usize) -> bool {
        self.root(a) == self.root(b)
    }

    /// Merges the sets of `a` and `b`, and returns whether they were separate.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    pub fn count(&self) -> usize {
        self.parents.iter().enumerate().filter(|&(member, &parent)| member == parent).count()
    }

    pub fn members(&mut self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.parents.len()];
        for member in 0..self.parents.len() {
            members[self.root(member)].push(member);
        }
        members.retain(|group| !group.is_empty());
        members
    }
}

/// An outline with its AABB.
pub(super) struct BoundedOutline<'a> {
    outline: &'a Outline,
    bounds: Aabb,
}

/// What a test of two outlines says about the later one and the group of the earlier one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meeting {
    Joined,
    /// They stay apart, and no other member of the group that is of the same kind need be tested.
    Apart,
    Undecided,
}

/// Tests the pairs of outlines whose AABBs are within `reach` of each other, and joins those that `meet` says.
///
/// This is sweep and prune along x, with the open outlines listed by group and by `kind`. An outline is tested against
/// a list only until that is decided, so a heap of outlines that all overlap costs one test for each.
pub(super) fn sweep<K: PartialEq>(
    outlines: &[BoundedOutline],
    reach: f32,
    kind: impl Fn(usize) -> K,
    groups: &mut UnionFind,
    mut meet: impl FnMut(usize, usize) -> Meeting,
) {
    let mut order: Vec<usize> = (0..outlines.len()).collect();
    order.order_by(|&a, &b| outlines[a].bounds.min.x.total_cmp(&outlines[b].bounds.min.x));
    let mut open: Vec<Vec<usize>> = Vec::new();
    for later in order {
        let (bounds, mut own) = (outlines[later].bounds, Vec::new());
        open.retain_mut(|members| {
            for place in (0..members.len()).rev() {
                let (earlier, near) = (members[place], outlines[members[place]].bounds.grown(reach));
                if near.max.x < bounds.min.x {
                    members.swap_remove(place);
                } else if groups.together(earlier, later) {
                    break;
                } else if near.overlaps(bounds) {
                    match meet(earlier, later) {
                        Meeting::Joined => _ = groups.join(earlier, later),
                        Meeting::Apart => break,
                        Meeting::Undecided => {}
                    }
                }
            }
            if members.first().is_some_and(|&member| kind(member) == kind(later) && groups.together(member, later)) {
                if members.len() > own.len() {
                    std::mem::swap(members, &mut own);
                }
                own.append(members);
            }
            !members.is_empty()
        });
        own.push(later);
        open.push(own);
    }
}

impl<'a> BoundedOutline<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        Self { outline, bounds: outline.aabb() }
    }

    /// Whether the two outlines overlap, or come within `reach` of each other.
    pub fn touches(&self, other: &Self, reach: f32) -> bool {
        self.corners_near(other, reach, |_| true).next().is_some()
            || other.corners_near(self, reach, |_| true).next().is_some()
            || self.outline.contains(other.outline.points()[0])
            || other.outline.contains(self.outline.points()[0])
            || self.crosses(other, |_| true)
    }

    /// Whether the two outlines are apart everywhere except within `reach` of `point`.
    pub fn meets_only_at(&self, point: Vec2, other: &Self, reach: f32) -> bool {
        let is_away = |corner: Vec2| corner.distance(point) > reach;
        let keeps_out = |a: &Self, b: &Self| {
            let corner = a.outline.points().iter().copied().find(|&corner| is_away(corner));
            a.corners_near(b, reach, is_away).next().is_none()
                && corner.is_some_and(|corner| !b.outline.contains(corner))
        };
        let passes = |(start, end): (Vec2, Vec2)| {
            Point::from(point).distance_to_segment(start.into(), end.into()) <= reach.into()
        };
        keeps_out(self, other) && keeps_out(other, self) && !self.crosses(other, |edges| !edges.into_iter().all(passes))
    }

    /// The corners that pass `wanted` and are within `reach` of an edge of `other`.
    pub fn corners_near(&self, other: &Self, reach: f32, wanted: impl Fn(Vec2) -> bool) -> impl Iterator<Item = Vec2> {
        let (edges, window) = (other.edges_in(self.bounds.grown(reach)), other.bounds.grown(reach));
        self.outline.rings().flatten().copied().filter(move |&corner| {
            let is_near = |&(start, end): &(Vec2, Vec2)| {
                Aabb::around([start, end]).grown(reach).contains_point(corner)
                    && Point::from(corner).distance_to_segment(start.into(), end.into()) <= reach.into()
            };
            window.contains_point(corner) && wanted(corner) && edges.iter().any(is_near)
        })
    }

    /// Whether an edge of each outline crosses the other edge, in a pair that passes `counts`.
    fn crosses(&self, other: &Self, counts: impl Fn([(Vec2, Vec2); 2]) -> bool) -> bool {
        let parts = |(start, end), (a, b)| turn(start, end, a) * turn(start, end, b) < 0.0;
        let (mine, theirs) = (self.edges_in(other.bounds), other.edges_in(self.bounds));
        mine.iter()
            .any(|&edge| theirs.iter().any(|&other| parts(edge, other) && parts(other, edge) && counts([edge, other])))
    }

    fn edges_in(&self, window: Aabb) -> Vec<(Vec2, Vec2)> {
        self.outline.edges().filter(|&(start, end)| Aabb::around([start, end]).overlaps(window)).collect()
    }
}
