//! Divides an outline into hexagonal cells. Two hexagons that touch always share an edge, and not only a corner.

use super::fill::Grid;
use super::{Outline, Point};
use crate::math::{Real, Vec2};
use crate::storage::Order;
use std::collections::BTreeMap;

/// What the outline leaves of a hexagon joins a neighbour if it is less than this share of a whole one.
const LEAST_SHARE: f32 = 0.4;
const ROOT_3: f64 = 1.732_050_807_568_877_2;

pub(crate) struct Tiling {
    pub cells: Vec<Outline>,
    pub seams: Vec<Seam>,
}

/// An edge between two cells.
pub(crate) struct Seam {
    pub cells: [usize; 2],
    pub ends: [Vec2; 2],
}

impl Tiling {
    /// The area of a hexagon, over the square of the distance between the centres of two.
    pub const AREA: f32 = 0.5 * ROOT_3 as f32;

    /// `pitch` is the distance between the centres of neighbours. The cost follows the hexagons in the outline's box.
    pub fn new(outline: &Outline, pitch: f32, slop: f32) -> Self {
        let bounds = outline.aabb();
        let faces =
            Grid::over(bounds.grown(3.0 * pitch)).faces(outline, &honeycomb(bounds.center(), bounds.size(), pitch));
        let seams = seams_of(&faces);
        let owners = merge_small(&faces, &seams, LEAST_SHARE * Self::AREA * pitch * pitch);

        let mut members = BTreeMap::<usize, Vec<Outline>>::new();
        faces.into_iter().zip(&owners).for_each(|(face, &owner)| members.entry(owner).or_default().push(face));
        let (mut cells, mut places) = (Vec::new(), BTreeMap::new());
        for (owner, faces) in members {
            if let Some(cell) = Outline::union(&faces, slop).into_iter().max_by(|a, b| a.area().total_cmp(&b.area())) {
                places.insert(owner, cells.len());
                cells.push(cell);
            }
        }
        let between_cells = |Seam { cells: [a, b], ends }| {
            let cells = [*places.get(&owners[a])?, *places.get(&owners[b])?];
            (cells[0] != cells[1]).then_some(Seam { cells, ends })
        };
        Self { seams: seams.into_iter().filter_map(between_cells).collect(), cells }
    }
}

/// The edges of the hexagons that cover a box. Their corners are whole numbers of two steps, so they meet exactly.
fn honeycomb(center: Vec2, size: Vec2, pitch: f32) -> Vec<[Point; 2]> {
    let step = Point::new(0.5, 0.5 / ROOT_3) * f64::from(pitch);
    let [columns, rows] =
        [f64::from(size.x) / (4.0 * step.x), f64::from(size.y) / (6.0 * step.y)].map(|half| half as i32 + 1);
    let mut edges = Vec::new();
    for (row, column) in (-rows..=rows).flat_map(|row| (-columns - 1..=columns).map(move |column| (row, column))) {
        let corner = |[x, y]: [i32; 2]| {
            Point::from(center)
                + Point::new(f64::from(2 * column + (row & 1) + x) * step.x, f64::from(3 * row + y) * step.y)
        };
        edges.extend([[0, 2], [1, 1], [1, -1], [0, -2]].windows(2).map(|ends| [corner(ends[0]), corner(ends[1])]));
    }
    edges
}

fn seams_of(faces: &[Outline]) -> Vec<Seam> {
    let bits = |point: Vec2| [(point.x + 0.0).to_bits(), (point.y + 0.0).to_bits()];
    let (mut open, mut seams) = (BTreeMap::new(), Vec::new());
    for (face, outline) in faces.iter().enumerate() {
        for (&start, &end) in outline.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
            match open.remove(&[bits(end), bits(start)]) {
                Some(other) => seams.push(Seam { cells: [other, face], ends: [start, end] }),
                None => _ = open.insert([bits(start), bits(end)], face),
            }
        }
    }
    seams
}

/// For each face, the one that stands for its cell. The longest seams are the first to go.
fn merge_small(faces: &[Outline], seams: &[Seam], least_area: f32) -> Vec<usize> {
    let (mut owners, mut areas): (Vec<_>, Vec<_>) = faces.iter().map(Outline::area).enumerate().unzip();
    let root = |owners: &[usize], face: usize| {
        std::iter::successors(Some(face), |&face| (owners[face] != face).then_some(owners[face])).last().unwrap_or(face)
    };
    let mut order: Vec<_> =
        seams.iter().map(|seam| (!seam.ends[0].distance(seam.ends[1]).to_bits(), seam.cells)).collect();
    order.order();
    for (_, cells) in order {
        let [a, b] = cells.map(|face| root(&owners, face));
        if a != b && areas[a].lesser(areas[b]) < least_area {
            let (small, large) = if areas[a] < areas[b] { (a, b) } else { (b, a) };
            owners[small] = large;
            areas[large] += areas[small];
        }
    }
    (0..faces.len()).map(|face| root(&owners, face)).collect()
}
