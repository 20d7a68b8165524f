//! Makes the cells and the bonds of a soft body.
//!
//! A seam of length L between two cells whose centres are d apart has the stiffness E L / d, where E is Young's modulus.
//! Half of that is at each of its two Gauss points, which gives it the right stiffness against bending too.

use super::tuning::{CURVE_TOLERANCE, DEFAULT_CELLS, DEFAULT_SOUND_SPEED, LEAST_CELL, SKIN_THICKNESS};
use super::{Cell, SoftBody, SoftRecord, gas};
use crate::dynamics::body::Body;
use crate::dynamics::joints::{Joint, Spring};
use crate::dynamics::shape::{Blueprint, Shape};
use crate::error::{Error, Result};
use crate::geometry::{Outline, Tiling};
use crate::id::SoftBodyId;
use crate::math::{Real, Vec2};
use crate::recording::record;
use crate::world::World;

/// ½ − 1 / √12, and its complement.
const GAUSS_POINTS: [f32; 2] = [0.211_324_87, 0.788_675_1];

/// A soft body in its own frame, with nothing of the world's yet.
#[derive(Default)]
struct Layout {
    cells: Vec<(Body, Shape)>,
    /// The places of two cells, the point at which they are bonded, and the spring unless it is a hinge.
    bonds: Vec<([usize; 2], Vec2, Option<Spring>)>,
    gas_area: f32,
}

impl World {
    /// Adds a jelly or a skin.
    pub fn add_soft_body(&mut self, soft: SoftBody) -> Result<SoftBodyId> {
        record!(self.add_soft_body(soft));
        soft.check()?;
        let outline = self.outline_of(&soft).map_err(|error| error.inside("shape"))?;
        let layout = if soft.pressure.is_some() {
            self.lay_out_skin(&soft, &outline)
        } else {
            self.lay_out_jelly(&soft, &outline)
        }?;
        let filter = soft.filter_of(self.features.soft_bodies.parts.wrapping_add(1));

        // Every check comes before the first change, so an error leaves the world as it was.
        let mut prepared = Vec::new();
        for (body, shape) in layout.cells {
            let body =
                body.at(soft.position).angle(soft.angle).velocity(soft.velocity).cuttable(soft.cuttable).tag(soft.tag);
            let shape = shape.density(soft.density).friction(soft.friction).filter(filter).tag(soft.tag);
            let blueprint = body.check().and_then(|()| Blueprint::new(&shape, &self.core.tolerances));
            prepared.push((body, blueprint.map_err(|error| error.inside("cells"))?));
        }
        self.core.check_room(prepared.iter().map(|(_, blueprint)| blueprint.convexes.len()).sum())?;

        let (part, mut cells, mut bonds) = (self.features.soft_bodies.new_part(), Vec::new(), Vec::new());
        for (body, blueprint) in prepared {
            let index = self.add_checked_body(body, vec![blueprint]);
            cells.push(Cell { body: self.core.id_of(index), part });
        }
        for (places, point, spring) in layout.bonds {
            let [a, b] = places.map(|place| cells[place].body);
            let bond = spring
                .map_or_else(|| Joint::revolute(a, b, point), |spring| Joint::elastic(a, b, point).spring(spring));
            bonds.push(self.add_joint(bond.local_anchors(point, point).tag(soft.tag))?);
        }
        let stamp = self.core.stamp(&soft);
        let record = SoftRecord { definition: soft, cells, bonds, gas_area: layout.gas_area, is_torn: false };
        Ok(SoftBodyId(self.features.soft_bodies.records.insert(record, stamp)))
    }

    fn outline_of(&self, soft: &SoftBody) -> Result<Outline> {
        let no_area =
            || Error::invalid("type", "has no area; give a box, a circle, an ellipse, a capsule or a polygon");
        let rough = soft.shape.outline(self.core.tolerances.slop)?.ok_or_else(no_area)?;
        soft.shape.outline(CURVE_TOLERANCE * rough.aabb().size().length())?.ok_or_else(no_area)
    }

    /// The size of the cells, given how many there are for each size.
    fn cell_size(&self, soft: &SoftBody, default: f32, count: impl Fn(f32) -> f32) -> Result<f32> {
        let least = LEAST_CELL * self.core.tolerances.slop;
        let size = soft.cell_size.unwrap_or(default.greater(least));
        if size < least {
            return Err(Error::invalid("cell_size", format_args!("is {size:?}; give {least:?} or more")));
        }
        if count(size) > SoftBody::MAX_CELLS as f32 {
            let problem =
                format_args!("is {size:?}, which makes over {} cells; give a greater one", SoftBody::MAX_CELLS);
            return Err(Error::invalid("cell_size", problem));
        }
        Ok(size)
    }

    fn lay_out_jelly(&self, soft: &SoftBody, outline: &Outline) -> Result<Layout> {
        // A thin or slanting outline has few cells, but many hexagons in its box.
        let (area, size) = (outline.area() / Tiling::AREA, outline.aabb().size());
        let count =
            |pitch: f32| (area / (pitch * pitch)).greater((size.x / pitch + 1.0) * (size.y / pitch + 1.0) / 50.0);
        let pitch = self.cell_size(soft, (area / DEFAULT_CELLS[0]).sqrt(), count)?;
        let Tiling { cells, seams } = Tiling::new(outline, pitch, self.core.tolerances.slop);
        if cells.is_empty() {
            return Err(Error::invalid("shape", "is too thin for a jelly; give a thicker one"));
        }
        let sound_speed = DEFAULT_SOUND_SPEED * self.core.tolerances.meter;
        let modulus = soft.stiffness.unwrap_or(soft.density * sound_speed * sound_speed);
        let mut layout = Layout::default();
        for seam in seams {
            let ([start, end], [a, b]) = (seam.ends, seam.cells.map(|cell| cells[cell].centroid()));
            let distance = (b - a).cross((end - start).normalize_or_zero()).abs().greater(0.5 * pitch);
            let stiffness = (0.5 * modulus * start.distance(end) / distance).lesser(1e20);
            let spring = Spring::stiffness(stiffness, soft.damping);
            layout.bonds.extend(GAUSS_POINTS.map(|share| (seam.cells, start.lerp(end, share), Some(spring))));
        }
        for cell in cells {
            let shape = cell
                .holes()
                .iter()
                .fold(Shape::polygon(cell.points().iter().copied()), |it, hole| it.hole(hole.iter().copied()));
            layout.cells.push((Body::dynamic(), shape));
        }
        Ok(layout)
    }

    fn lay_out_skin(&self, soft: &SoftBody, outline: &Outline) -> Result<Layout> {
        if !outline.holes().is_empty() {
            return Err(Error::invalid("shape.holes", "are given, but a skin is one ring; leave them out"));
        }
        let length: f32 = edges(outline.points()).map(|(start, end)| start.distance(end)).sum();
        let size = self.cell_size(soft, length / DEFAULT_CELLS[1], |size| length / size)?;
        let count = libm::roundf(length / size).greater(6.0);
        let outer = spread_evenly(outline.points(), length / count, count as usize);
        let radius = (0.5 * SKIN_THICKNESS * length / count).lesser(0.5 * outline.area() / length);
        let inward =
            |place: usize| (outer[(place + 1) % outer.len()] - outer[(place + outer.len() - 1) % outer.len()]).perp();
        let ring: Vec<Vec2> =
            (0..outer.len()).map(|place| outer[place] + inward(place).normalize_or_zero() * radius).collect();

        let share = outline.area() / count;
        let mut layout = Layout { gas_area: gas::area(ring.iter().copied()), ..Layout::default() };
        for (place, (start, end)) in edges(&ring).enumerate() {
            // Each link displaces its share of the gas, as a slice of a cake.
            let (from, to) = (outer[place], outer[(place + 1) % outer.len()]);
            let tip = from.lerp(to, 0.5) + (to - from).perp() * (2.0 * share / (to - from).length_squared());
            let mass = soft.density * share;
            let link = Body::dynamic().mass(mass).inertia(mass * (end - start).length_squared()).hull([from, to, tip]);
            layout.cells.push((link, Shape::capsule(start, end, radius)));
            layout.bonds.push(([(place + ring.len() - 1) % ring.len(), place], start, None));
        }
        Ok(layout)
    }
}

fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// `count` points along a ring, `step` apart.
fn spread_evenly(ring: &[Vec2], step: f32, count: usize) -> Vec<Vec2> {
    let (mut points, mut walked) = (Vec::new(), 0.0);
    for (start, end) in edges(ring) {
        let length = start.distance(end);
        while points.len() < count && points.len() as f32 * step < walked + length {
            points.push(start.lerp(end, (points.len() as f32 * step - walked) / length));
        }
        walked += length;
    }
    points
}
