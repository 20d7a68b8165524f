//! The trapezoidal decomposition of water: cells with vertical sides.
//!
//! A cell is convex, and subtracting one cell from another leaves only cells.

use crate::math::{Real, Vec2};

/// The area between two straight lines, from one x to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cell {
    /// Each array has the value at the left side, and then the value at the right side.
    pub sides: [f32; 2],
    pub bottom: [f32; 2],
    pub top: [f32; 2],
}

impl Cell {
    #[inline]
    pub fn width(&self) -> f32 {
        self.sides[1] - self.sides[0]
    }

    /// The height at `x` of a line that has the heights `line` at the sides.
    #[inline]
    pub fn height(&self, line: [f32; 2], x: f32) -> f32 {
        if line[0] == line[1] { line[0] } else { line[0] + (line[1] - line[0]) * ((x - self.sides[0]) / self.width()) }
    }

    /// The part from `left` to `right`, if there is one.
    #[inline]
    pub fn between(&self, left: f32, right: f32) -> Option<Self> {
        let sides = [left.greater(self.sides[0]), right.lesser(self.sides[1])];
        let along = |line| [self.height(line, sides[0]), self.height(line, sides[1])];
        (sides[0] < sides[1]).then(|| Self { sides, bottom: along(self.bottom), top: along(self.top) })
    }

    /// The cell in coordinates that are relative to `origin`.
    #[inline]
    pub fn around(&self, origin: Vec2) -> Self {
        let less = |[left, right]: [f32; 2], by: f32| [left - by, right - by];
        Self { sides: less(self.sides, origin.x), bottom: less(self.bottom, origin.y), top: less(self.top, origin.y) }
    }

    /// The part over which the line `high` is above the line `low`.
    #[inline]
    fn where_above(&self, high: [f32; 2], low: [f32; 2]) -> Option<Self> {
        let gaps = [high[0] - low[0], high[1] - low[1]];
        let crossing = || self.sides[0] + self.width() * (gaps[0] / (gaps[0] - gaps[1]));
        match gaps {
            [(..=0.0), (..=0.0)] => None,
            [(0.0..), (0.0..)] => Some(*self),
            [(0.0..), _] => self.between(f32::MIN, crossing()),
            _ => self.between(crossing(), f32::MAX),
        }
    }

    /// The cell without the part where its top is below its bottom.
    #[inline]
    pub fn without_inversion(&self) -> Option<Self> {
        self.where_above(self.top, self.bottom)
    }

    /// The interval of a straight path, as shares from 0 to 1, that is inside the cell when each of its four sides is
    /// moved out by `reach` (Cyrus–Beck clipping).
    pub fn span_near(&self, path: [Vec2; 2], reach: f32) -> Option<[f32; 2]> {
        let corners = |line: [f32; 2]| [0, 1].map(|end| Vec2::new(self.sides[end], line[end]));
        let ([low_left, low_right], [high_left, high_right]) = (corners(self.bottom), corners(self.top));
        let lines = [
            (low_left, -Vec2::X),
            (low_right, Vec2::X),
            (low_left, (low_left - low_right).perp().normalize_or_zero()),
            (high_left, (high_right - high_left).perp().normalize_or_zero()),
        ];
        lines.into_iter().try_fold([0.0, 1.0], |[from, to]: [f32; 2], (on_line, outward)| {
            let [start, end] = path.map(|point| (point - on_line).dot(outward) - reach);
            let span = match (start > 0.0, end > 0.0) {
                (true, true) => return None,
                (true, false) => [from.greater(start / (start - end)), to],
                (false, true) => [from, to.lesser(start / (start - end))],
                (false, false) => [from, to],
            };
            (span[0] <= span[1]).then_some(span)
        })
    }

    fn flipped(&self) -> Self {
        Self { sides: self.sides, bottom: self.top.map(|y| -y), top: self.bottom.map(|y| -y) }
    }

    /// The parts of the cell that are below the line that has the heights `line` at the sides.
    fn under(&self, line: [f32; 2]) -> impl Iterator<Item = Self> + use<> {
        let cap = |part: Self| Self { top: part.sides.map(|x| self.height(line, x)), ..part }.without_inversion();
        let whole = if line == self.top { Some(*self) } else { self.where_above(line, self.top) };
        whole.into_iter().chain(self.where_above(self.top, line).and_then(cap))
    }

    fn over(&self, line: [f32; 2]) -> impl Iterator<Item = Self> + use<> {
        self.flipped().under(line.map(|y| -y)).map(|part| part.flipped())
    }

    /// Calls `keep` with the parts that are within `reach` of y = 0. Their coordinates are small, so sums over them
    /// lose no precision.
    #[inline]
    pub fn trim(&self, reach: f32, mut keep: impl FnMut(Self)) {
        let is_near = |y: f32| y.abs() <= 2.0 * reach;
        let tame = |line: [f32; 2]| match line {
            [left, right] if left >= reach && right >= reach => Some([reach; 2]),
            [left, right] if left <= -reach && right <= -reach => Some([-reach; 2]),
            [left, right] => (is_near(left) && is_near(right)).then_some(line),
        };
        match (tame(self.bottom), tame(self.top)) {
            (Some(bottom), Some(top)) => Self { bottom, top, ..*self }.without_inversion().into_iter().for_each(keep),
            _ => {
                for part in self.without_inversion().iter().flat_map(|cell| cell.under([reach; 2])) {
                    part.over([-reach; 2]).for_each(&mut keep);
                }
            }
        }
    }

    /// Calls `keep` with the parts that are outside `other`.
    pub fn subtract(&self, other: &Self, mut keep: impl FnMut(Self)) {
        let Some(shared) = self.between(other.sides[0], other.sides[1]) else { return keep(*self) };
        let along = |line| shared.sides.map(|x| other.height(line, x));
        let (bottom, top) = (along(other.bottom), along(other.top));
        if shared.where_above(shared.top, bottom).is_none() || shared.where_above(top, shared.bottom).is_none() {
            return keep(*self);
        }
        let beside = [self.between(f32::MIN, other.sides[0]), self.between(other.sides[1], f32::MAX)];
        beside.into_iter().flatten().chain(shared.under(bottom)).chain(shared.over(top)).for_each(&mut keep);
    }
}

/// Cuts a simple polygon into cells, with upright cuts that go from each corner to the nearest edges.
pub(super) fn decompose(corners: &[Vec2]) -> Vec<Cell> {
    let ends = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a.x != b.x);
    let edges: Vec<[Vec2; 2]> = ends.map(|(&a, &b)| if a.x < b.x { [a, b] } else { [b, a] }).collect();
    let height = |edge: usize, x: f64| {
        let [[x0, y0], [x1, y1]] = edges[edge].map(|end| [f64::from(end.x), f64::from(end.y)]);
        y0 + (y1 - y0) * ((x - x0) / (x1 - x0))
    };
    let mut cuts: Vec<f32> = corners.iter().map(|corner| corner.x).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();

    let (mut cells, mut crossed) = (Vec::<Cell>::new(), Vec::new());
    // For each edge, the edge above it and the cell between the two. That cell grows as long as the two edges face each
    // other.
    let mut open: Vec<Option<(usize, usize)>> = vec![None; edges.len()];
    for slab in cuts.windows(2) {
        let (left, right) = (slab[0], slab[1]);
        let middle = 0.5 * (f64::from(left) + f64::from(right));
        crossed.clear();
        crossed.extend((0..edges.len()).filter(|&edge| edges[edge][0].x <= left && right <= edges[edge][1].x));
        crossed.sort_by(|&a, &b| height(a, middle).total_cmp(&height(b, middle)));
        for pair in crossed.chunks_exact(2) {
            let along = |edge| [left, right].map(|x| height(edge, x.into()) as f32);
            let cell = Cell { sides: [left, right], bottom: along(pair[0]), top: along(pair[1]) };
            match open[pair[0]] {
                Some((above, index)) if above == pair[1] && cells[index].sides[1] == left => {
                    let grown = &mut cells[index];
                    (grown.sides[1], grown.bottom[1], grown.top[1]) = (right, cell.bottom[1], cell.top[1]);
                }
                _ => {
                    open[pair[0]] = Some((pair[1], cells.len()));
                    cells.push(cell);
                }
            }
        }
    }
    cells
}
