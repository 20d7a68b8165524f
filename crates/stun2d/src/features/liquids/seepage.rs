//! The pressure in gaps that are too narrow for particles to flow in.
//!
//! Real liquid seeps under a cork that lies on the floor, and lifts it. Without that, the cork would stick like a suction cup.
//! So where liquid stands at the **mouth** of a gap between two bodies, the gap has the pressure of liquid at rest. That goes
//! only as far as the box around the body's wet surface, so a gate that is dry on one side is not lifted.
//!
//! So has a surface that is inside another body, or near one that it passes through. Without that, the liquid would fold a
//! cord into one link.
//!
//! The pressure is summed over samples of the body's surface. A particle in the gap pushes the body by itself, so it counts
//! as a sample of negative length.

use super::Droplet;
use super::medium::Medium;
use super::movers::Movers;
use super::solid::{Solid, find_solids};
use super::tuning::{MAX_SAMPLES, NARROW_GAP, PASSED_ON};
use super::twist::Twist;
use super::walls::{Touch, Walls};
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::BodyIndex;
use crate::geometry::Convex;
use crate::math::wide::inverse;
use crate::math::{Aabb, Real, Rotation, Transform, Vec2};
use crate::storage::Lean;
use std::f32::consts::TAU;

#[derive(Default)]
pub(super) struct Seepage {
    /// For each touch of a body that liquid pushes: the place of its mover, and in the low half its own place.
    order: Vec<u64>,
    /// The touches of other bodies, by particles that touch one mover too.
    mouths: Vec<Touch>,
    solids: Vec<Solid>,
}

/// The liquid at the start of a step.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub view: CollisionView<'a>,
    pub droplets: &'a [Droplet],
    pub accelerations: &'a [Vec2],
    pub walls: &'a Walls,
    pub medium: &'a Medium,
}

/// A piece of a body's surface.
#[derive(Clone, Copy)]
struct Sample {
    point: Vec2,
    normal: Vec2,
    length: f32,
}

/// What is across a gap from a sample.
struct Gap<'a> {
    solid: &'a Solid,
    normal: Vec2,
    /// From 0 to 1.
    narrowness: f32,
    overlaps: bool,
}

impl Seepage {
    /// Gives each mover the force of its gaps.
    pub fn press(&mut self, scene: Scene<'_>, movers: &mut Movers) {
        let Self { order, mouths, solids } = self;
        order.clear();
        for (place, touch) in (0..).zip(&scene.walls.touches).filter(|(_, touch)| touch.share > 0.0) {
            if let Some(mover) = touch.mover.filter(|&mover| movers.list[mover as usize].is_pushed) {
                order.push_lean(u64::from(mover) << 32 | place);
            }
        }
        order.sort_unstable();
        let widest = NARROW_GAP[1] * scene.medium.spacing;
        for keys in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            let (index, touches) =
                ((keys[0] >> 32) as usize, keys.iter().map(|&key| &scene.walls.touches[key as u32 as usize]));
            let has_company =
                |own: &Touch| scene.walls.of_particle(own.particle as usize).iter().any(|it| it.mover != own.mover);
            if !touches.clone().any(has_company) {
                continue;
            }
            mouths.clear();
            mouths.extend(touches.clone().flat_map(|touch| scene.mouths(touch)));
            let mover = movers.list[index];
            let wet = Aabb::around(touches.clone().map(|touch| mover.pose.to_local(scene.point(touch)))).grown(widest);
            let (level, gradient) = scene.mean_head(touches.clone(), mover.center);
            let parts = scene.view.shapes.present_parts(&scene.view.bodies.records[mover.body]);
            for (number, part) in parts.filter(|(_, part)| part.convex.aabb(Transform::IDENTITY).overlaps(wet)) {
                find_solids(scene.view, part.convex.aabb(mover.pose).grown(widest), solids);
                let filter = scene.view.shapes.records[part.shape].options.filter;
                solids.retain(|solid| solid.part != number && !solid.is_porous);
                let mut press = |sample: Sample| {
                    let Some(gap) = scene.gap(sample, solids).filter(|gap| gap.solid.body != mover.body) else {
                        return;
                    };
                    let mean = (level + gradient.dot(sample.point - mover.center)).greater(0.0);
                    let pressure = if gap.overlaps || !gap.solid.filter.collides_with(filter) {
                        movers.pushed_place_of(gap.solid.body).map_or(0.0, |_| mean)
                    } else {
                        // A single particle's pressure is rough, and the mean over the body may be that of other liquid.
                        scene.pressure_from(mouths, sample.point, gap.normal).within(0.0, mean)
                    };
                    push_apart(movers, scene.view, (index, gap.solid.body), sample, pressure * gap.narrowness);
                };
                for_each_sample(&part.convex.transformed(mover.pose), scene.medium.spacing, |sample| {
                    if wet.contains_point(mover.pose.to_local(sample.point)) {
                        press(Sample { length: PASSED_ON * sample.length, ..sample });
                    }
                });
                for touch in touches.clone().filter(|touch| touch.part == number && touch.slope > 0.0) {
                    let point = scene.point(touch) - touch.normal * touch.height;
                    press(Sample { point, normal: touch.normal, length: -scene.length(touch) });
                }
            }
        }
    }
}

impl Scene<'_> {
    fn point(&self, touch: &Touch) -> Vec2 {
        self.droplets[touch.particle as usize].particle.position
    }

    fn pressure(&self, touch: &Touch) -> f32 {
        self.droplets[touch.particle as usize].mean_strain * self.medium.bulk_modulus
    }

    /// The gradient of the pressure, if the liquid were at rest.
    fn gradient(&self, touch: &Touch) -> Vec2 {
        let place = touch.particle as usize;
        self.accelerations[place] * self.medium.substances[self.droplets[place].liquid as usize].density
    }

    /// The pressure of a particle, continued to a point.
    fn pressure_at(&self, touch: &Touch, point: Vec2) -> f32 {
        self.pressure(touch) + self.gradient(touch).dot(point - self.point(touch))
    }

    /// The length of surface that a particle presses on.
    fn length(&self, touch: &Touch) -> f32 {
        touch.slope * self.medium.spacing * self.medium.spacing
    }

    /// The other bodies that the particle of a touch is beside, with no wall of the first in between.
    fn mouths<'s>(&'s self, own: &'s Touch) -> impl Iterator<Item = &'s Touch> {
        let all = self.walls.of_particle(own.particle as usize);
        let walls = all.iter().filter(move |touch| touch.mover == own.mover);
        let is_hidden = move |other: &Touch| walls.clone().any(|wall| wall.normal.dot(other.normal) > 0.9);
        all.iter().filter(move |other| other.share > 0.0 && !is_hidden(other))
    }

    /// The pressure at a point and its gradient, as means over a wet surface.
    fn mean_head<'t>(&self, touches: impl Iterator<Item = &'t Touch>, point: Vec2) -> (f32, Vec2) {
        let (mut pressure, mut gradient, mut length) = (0.0, Vec2::ZERO, 0.0);
        for touch in touches {
            pressure += self.pressure_at(touch, point) * self.length(touch);
            gradient += self.gradient(touch) * self.length(touch);
            length += self.length(touch);
        }
        (pressure * inverse(length), gradient * inverse(length))
    }

    /// The pressure at a point of a gap, by the mouths that are on the same wall. Those with more pressure count for more.
    fn pressure_from(&self, mouths: &[Touch], point: Vec2, normal: Vec2) -> f32 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for mouth in mouths.iter().filter(|mouth| mouth.normal.dot(normal) > 0.5) {
            // This is zero for two points on one line, or on one circle.
            let off_wall = 0.5 * (point - self.point(mouth)).dot(normal + mouth.normal);
            if off_wall.abs() < NARROW_GAP[1] * self.medium.spacing {
                sum += self.pressure_at(mouth, point) * self.pressure(mouth);
                weights += self.pressure(mouth);
            }
        }
        sum * inverse(weights)
    }

    /// The nearest of some solids in front of a sample, if it is near enough.
    fn gap<'s>(&self, sample: Sample, solids: &'s [Solid]) -> Option<Gap<'s>> {
        // Shapes that touch may overlap a little, and a thin one would then seem to face the other way.
        let inset = 2.0 * self.view.tolerances.slop;
        let [narrow, wide] = NARROW_GAP.map(|width| width * self.medium.spacing);
        let (mut least, mut nearest) = (wide, None);
        for solid in solids {
            let (normal, height) = solid.nearest(solid.pose.to_local(sample.point - sample.normal * inset));
            let gap = Gap { solid, normal: solid.pose.rotation * normal, narrowness: 1.0, overlaps: height <= 0.0 };
            if gap.overlaps {
                return Some(gap);
            }
            // The width is measured along the sample's normal.
            let facing = -gap.normal.dot(sample.normal);
            if height < (least + inset) * facing {
                least = height / facing - inset;
                nearest = Some(Gap { narrowness: ((wide - least) / (wide - narrow)).lesser(1.0), ..gap });
            }
        }
        nearest
    }
}

/// Pushes a mover away from another body. Two movers have samples of one gap, and each gives half.
fn push_apart(
    movers: &mut Movers,
    view: CollisionView<'_>,
    (own, other): (usize, BodyIndex),
    sample: Sample,
    pressure: f32,
) {
    let force = pressure * sample.length;
    let pushed = movers.pushed_place_of(other);
    let mut push = |place: usize, force: f32| {
        let mover = &mut movers.list[place];
        mover.seepage = mover.seepage + Twist::lever(sample.normal, sample.point - mover.center) * force;
    };
    match pushed {
        Some(other) => {
            push(own, -0.5 * force);
            push(other, 0.5 * force);
        }
        // The liquid does not reach it, so the gap is inside a heap, which is pressed as a whole.
        None if view.bodies.records[other].is_moved_by_forces() => {}
        None => push(own, -force),
    }
}

/// Divides the edges and the round corners of a part into samples about `pitch` long.
fn for_each_sample(convex: &Convex, pitch: f32, mut visit: impl FnMut(Sample)) {
    let count_for = |length: f32| (libm::ceilf(length / pitch) as u32).min(MAX_SAMPLES);
    for (start, end) in convex.edges() {
        let (normal, length) = (-(end - start).normalize_or_zero().perp(), start.distance(end));
        let count = count_for(length);
        for index in 0..count {
            let point = start.lerp(end, (index as f32 + 0.5) / count as f32) + normal * convex.radius;
            visit(Sample { point, normal, length: length / count as f32 });
        }
    }
    let count = count_for(TAU * convex.radius);
    for index in 0..count {
        let normal = Rotation::new(TAU * index as f32 / count as f32) * Vec2::X;
        let farther = |a: Vec2, b: Vec2| if b.dot(normal) > a.dot(normal) { b } else { a };
        let corner = convex.points().iter().copied().fold(convex.padded[0], farther);
        visit(Sample { point: corner + normal * convex.radius, normal, length: TAU * convex.radius / count as f32 });
    }
}
