//! Draws water and force fields.

use super::{Buoyancy, FieldKind, Upright};
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::Core;
use crate::geometry::Outline;
use crate::math::{Aabb, Real, Rotation, Vec2};
use std::f32::consts::TAU;

/// The most arrows along each side of a uniform field.
const MAX_ARROWS: f32 = 8.0;
/// The arrows around a radial field.
const SPOKES: u32 = 12;
/// Metres from the centre at which a radial field with no limit is marked.
const MARKED_RADIUS: f32 = 4.0;

impl Buoyancy {
    pub(super) fn draw_fluids(&self, core: &Core, blend: f32, canvas: &mut dyn Canvas) {
        for region in self.regions.iter() {
            let paint = Paint { variant: region.id.0.index, tag: region.water.tag, ..Paint::new(Role::Water) };
            for ring in region.outlines(Upright::new(core.gravity()), core.time()) {
                let hulls = self.hulls_in(core, Aabb::around(ring.iter().copied()), blend);
                if hulls.is_empty() {
                    canvas.polygon(&[&ring], paint);
                    continue;
                }
                for pool in Outline::difference(&ring, &hulls) {
                    canvas.polygon(&pool.rings().collect::<Vec<_>>(), paint);
                }
            }
        }
        for (id, field) in self.fields.iter() {
            let paint = Paint { variant: id.0.index, ..Paint::new(Role::Field) };
            match field.kind {
                FieldKind::Uniform { region, acceleration } => draw_uniform(canvas, region, acceleration, paint),
                FieldKind::Floor { region, velocity, .. } => draw_uniform(canvas, region, velocity, paint),
                FieldKind::Radial { center, strength, radius, .. } => {
                    radius.into_iter().for_each(|radius| canvas.circle(center, radius, paint));
                    let radius = radius.unwrap_or(MARKED_RADIUS * core.tolerances.meter);
                    for spoke in (0..SPOKES).filter(|_| strength != 0.0) {
                        let out = Rotation::new(TAU * spoke as f32 / SPOKES as f32) * Vec2::X * radius;
                        draw_arrow(canvas, center + out * 0.8, out * (-0.07 * strength.signum()), paint);
                    }
                }
            }
        }
    }

    /// The hulls that keep water out and overlap `bounds`, in world coordinates.
    fn hulls_in(&self, core: &Core, bounds: Aabb, blend: f32) -> Vec<Vec<Vec2>> {
        let hulls = self.hulls.iter().filter_map(|(id, hull)| {
            let bodies = &core.graph.bodies;
            let boat =
                bodies.find(*id).ok().filter(|&boat| bodies.records[boat].options.enabled && !boat.is_static())?;
            let pose = bodies.motions[boat].drawn_at(blend);
            Some(hull.points().iter().map(|&point| pose * point).collect::<Vec<_>>())
        });
        hulls.filter(|hull| Aabb::around(hull.iter().copied()).overlaps(bounds)).collect()
    }
}

fn draw_uniform(canvas: &mut dyn Canvas, region: Aabb, acceleration: Vec2, paint: Paint) {
    let (Aabb { min, max }, size) = (region, region.size());
    canvas.polygon(&[&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]], paint);
    let spacing = 0.5 * size.x.lesser(size.y);
    if spacing == 0.0 || acceleration == Vec2::ZERO {
        return;
    }
    let [columns, rows] = [size.x, size.y].map(|side| (side / spacing).lesser(MAX_ARROWS) as u32);
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let along = |index: u32, count: u32| (index as f32 + 0.5) / count as f32;
        let middle = min + Vec2::new(size.x * along(column, columns), size.y * along(row, rows));
        draw_arrow(canvas, middle, acceleration.normalize_or_zero() * (0.25 * spacing), paint);
    }
}

/// An arrow from `middle` − `half` to `middle` + `half`.
fn draw_arrow(canvas: &mut dyn Canvas, middle: Vec2, half: Vec2, paint: Paint) {
    let (tip, barb) = (middle + half, half.perp() * 0.5);
    canvas.line(&[middle - half, tip], paint);
    canvas.line(&[middle + half * 0.3 + barb, tip, middle + half * 0.3 - barb], paint);
}
