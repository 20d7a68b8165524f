//! A plane sweep from left to right, which checks that rings are simple and triangulates them.
//!
//! The sweep line holds the edges that it crosses, from bottom to top. The first two edges to cross are neighbours in
//! that list before they cross, so only neighbours are tested (Shamos and Hoey).
//!
//! Material lies between the first and second edge, the third and fourth, and so on. Each such band keeps a front: a
//! convex chain of corners, behind which the band is already triangulated. Every test is exact.

use super::Outline;
use super::point::{edges_of, left_to_right, turn};
use crate::math::Vec2;
use crate::storage::Order;
use std::cmp::Ordering::Equal;
use std::collections::VecDeque;

/// Edge `index` of ring `ring`, which starts at the point with that index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeName {
    pub ring: usize,
    pub index: usize,
}

/// Why rings do not bound a region.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    /// The edges cross or overlap, or one ends in the middle of the other.
    Crossing(EdgeName, EdgeName),
    /// The edge has the material on its right.
    InsideOut(EdgeName),
}

/// Counter-clockwise triangles, as indices into distinct points.
#[derive(Default)]
pub(super) struct Triangles {
    pub points: Vec<Vec2>,
    pub corners: Vec<[usize; 3]>,
}

impl Outline {
    /// Counter-clockwise triangles that cover it exactly, to draw it with. Their corners are its own.
    ///
    /// ```
    /// let arrow = stun2d::Outline::new([[0.0, 1.0], [-1.0, 0.0], [0.0, 3.0], [1.0, 0.0]])?;
    /// assert_eq!(arrow.triangles().len(), 2);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "triangulate", alias = "mesh")]
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        // An outline is checked when it is made, so the sweep finds no flaw.
        let Triangles { points, corners } = triangulate(self.rings()).unwrap_or_default();
        corners.into_iter().map(|triangle| triangle.map(|corner| points[corner])).collect()
    }
}

#[derive(Clone, Copy)]
struct Edge {
    left: Vec2,
    right: Vec2,
    rightward: bool,
    name: EdgeName,
}

impl Edge {
    /// Positive above the edge.
    fn side(&self, point: Vec2) -> f64 {
        turn(self.left, self.right, point)
    }

    /// Whether two edges share any point other than a common end.
    fn meets(&self, other: &Self) -> bool {
        let (mine, theirs) = ([self.left, self.right], [other.left, other.right]);
        let (my_sides, their_sides) = (mine.map(|end| other.side(end)), theirs.map(|end| self.side(end)));
        if my_sides == [0.0; 2] {
            return left_to_right(self.left, other.right).is_lt() && left_to_right(other.left, self.right).is_lt();
        }
        let straddles = |[a, b]: [f64; 2]| (a <= 0.0 && b >= 0.0) || (a >= 0.0 && b <= 0.0);
        straddles(my_sides) && straddles(their_sides) && !mine.iter().any(|end| theirs.contains(end))
    }
}

/// The corners that face the sweep line in one band, bottom to top.
type Front = VecDeque<usize>;

#[derive(Default)]
struct SweepLine<'a> {
    crossed: Vec<&'a Edge>,
    /// One for each pair of crossed edges.
    fronts: Vec<Front>,
    inside_out: Option<EdgeName>,
    done: Triangles,
}

/// Fills rings that have the material on their left and no edge of zero length. They may share corners.
pub(super) fn triangulate<'a>(rings: impl Iterator<Item = &'a [Vec2]>) -> Result<Triangles, Flaw> {
    let mut edges = Vec::new();
    for (ring, points) in rings.enumerate() {
        edges.extend(edges_of(points).enumerate().map(|(index, (start, end))| {
            let rightward = left_to_right(start, end).is_lt();
            let (left, right) = if rightward { (start, end) } else { (end, start) };
            Edge { left, right, rightward, name: EdgeName { ring, index } }
        }));
    }
    let mut stops: Vec<Vec2> = edges.iter().map(|edge| if edge.rightward { edge.left } else { edge.right }).collect();
    stops.order_by(|&a, &b| left_to_right(a, b));
    stops.dedup();
    edges.order_by(|a, b| {
        left_to_right(a.left, b.left).then_with(|| 0.0.partial_cmp(&a.side(b.right)).unwrap_or(Equal))
    });

    let (mut line, mut ahead) = (SweepLine::default(), edges.as_slice());
    for stop in stops {
        let starting;
        (starting, ahead) = ahead.split_at(ahead.iter().take_while(|edge| edge.left == stop).count());
        line.pass(stop, starting)?;
    }
    line.inside_out.map_or(Ok(line.done), |name| Err(Flaw::InsideOut(name)))
}

impl<'a> SweepLine<'a> {
    /// Moves the sweep line past a corner. `starting` holds the edges that begin there, from bottom to top.
    fn pass(&mut self, stop: Vec2, starting: &'a [Edge]) -> Result<(), Flaw> {
        let below = self.crossed.partition_point(|edge| edge.side(stop) > 0.0);
        let ending = self.crossed[below..].iter().take_while(|edge| edge.right == stop).count();
        if let (Some(through), Some(new)) = (self.crossed.get(below + ending), starting.first())
            && through.side(stop) == 0.0
        {
            return Err(Flaw::Crossing(through.name, new.name));
        }
        self.crossed.splice(below..below + ending, starting);

        let changed = below.saturating_sub(1)..(below + starting.len() + 1).min(self.crossed.len());
        if let Some(pair) = self.crossed[changed].windows(2).find(|pair| pair[0].meets(pair[1])) {
            return Err(Flaw::Crossing(pair[0].name, pair[1].name));
        }
        // A crossing farther on would explain the flaw better, so the reversed edge is only recorded here.
        let backwards = starting.iter().zip(below..).find(|(edge, place)| edge.rightward != (place % 2 == 0));
        self.inside_out = self.inside_out.or(backwards.map(|(edge, _)| edge.name));

        self.done.points.push(stop);
        self.fill(below, ending, starting.len());
        Ok(())
    }

    /// Joins the newest point to the bands that reach it, and opens the bands that start at it.
    fn fill(&mut self, below: usize, ending: usize, starting: usize) {
        let newest = self.done.points.len() - 1;
        let (band_below, band_above) = (below % 2 == 1, (below + ending) % 2 == 1);
        let first = below.div_ceil(2);
        if band_below && ending == 0 {
            let front = &mut self.fronts[first - 1];
            let rightmost = (0..front.len()).max_by_key(|&place| front[place]).unwrap_or(0);
            let upper = front.split_off(rightmost);
            front.push_back(upper[0]);
            self.fronts.insert(first, upper);
        }
        let bands_between = |edges: usize| edges.saturating_sub(usize::from(band_below)) / 2;
        let opened = (0..bands_between(starting)).map(|_| Front::from([newest]));
        for mut closed in self.fronts.splice(first..first + bands_between(ending), opened) {
            self.done.join_at_bottom(&mut closed);
        }
        if band_below {
            self.done.join_at_top(&mut self.fronts[first - 1]);
        }
        if band_above {
            self.done.join_at_bottom(&mut self.fronts[first + bands_between(starting)]);
        }
        if band_below && starting == 0 {
            let upper = self.fronts.remove(first);
            self.fronts[first - 1].extend(upper.into_iter().skip(1));
        }
    }
}

impl Triangles {
    fn join_at_bottom(&mut self, front: &mut Front) {
        while front.len() > 1 && self.add_if_facing(front[0], front[1]) {
            front.pop_front();
        }
        front.push_front(self.points.len() - 1);
    }

    fn join_at_top(&mut self, front: &mut Front) {
        while front.len() > 1 && self.add_if_facing(front[front.len() - 2], front[front.len() - 1]) {
            front.pop_back();
        }
        front.push_back(self.points.len() - 1);
    }

    /// Adds the triangle between the newest point and an edge of a front, if the edge faces the point. Returns whether
    /// it does.
    fn add_if_facing(&mut self, lower: usize, upper: usize) -> bool {
        let corners = [lower, self.points.len() - 1, upper];
        let [a, b, c] = corners.map(|corner| self.points[corner]);
        let facing = turn(a, b, c) > 0.0;
        self.corners.extend(facing.then_some(corners));
        facing
    }
}
