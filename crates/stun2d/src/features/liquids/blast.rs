//! What an explosion does to liquid.
//!
//! In each direction, the liquid that the blast sees takes the impulse that a body at its near face would take, and shares
//! it. So its speed does not depend on the spacing, and a charge under a surface throws up a plume where the liquid is thin.
//!
//! ```text
//! Δv = impulse × (1 − near / radius) / load        load = ∫ ρ dr
//! ```

use super::flow::slowed;
use super::tuning::BLAST_WEDGES;
use super::{Droplet, Liquids};
use crate::features::cutting::Explosion;
use crate::math::{Aabb, Real, Vec2};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

const WEDGE_ANGLE: f32 = TAU / BLAST_WEDGES as f32;

/// The liquid in one direction.
#[derive(Clone, Copy)]
struct Wedge {
    near: f32,
    /// Its mass for each unit of width.
    load: f32,
}

impl Liquids {
    /// Pushes the particles that are within the radius, and for whose category and offset `is_seen` is true.
    pub fn blast(&mut self, explosion: Explosion, max_speed: f32, is_seen: impl Fn(u64, Vec2) -> bool) {
        let Explosion { center, radius, impulse } = explosion;
        let categories: BTreeMap<_, _> = self.records.iter().map(|(key, it)| (key.index, it.filter.category)).collect();
        let is_reached = |droplet: &Droplet| {
            let offset = droplet.particle.position - center;
            offset.length() < radius && is_seen(categories[&droplet.liquid], offset)
        };
        let bounds = Aabb::around([center]).grown(radius);
        self.wake(|pool, _| pool.bounds.overlaps(bounds) && pool.droplets.iter().any(is_reached));

        let (spacing, records) = (self.spacing, &self.records);
        let reached: Vec<_> = self.awake.iter_mut().filter(|droplet| is_reached(droplet)).collect();
        let mut wedges = [Wedge { near: radius, load: 0.0 }; BLAST_WEDGES as usize];
        for droplet in &reached {
            let offset = droplet.particle.position - center;
            let covered = wedges_covered(offset, spacing);
            let width = covered.len() as f32 * WEDGE_ANGLE * offset.length().greater(0.5 * spacing);
            for wedge in covered {
                wedges[wedge].near = wedges[wedge].near.lesser(offset.length());
                wedges[wedge].load += records[droplet.liquid].density * spacing * spacing / width;
            }
        }
        for Droplet { particle, liquid, .. } in reached {
            let offset = particle.position - center;
            let covered = wedges_covered(offset, spacing).map(|wedge| wedges[wedge]);
            // Far away, a wedge is wider than a lone particle, which takes only what meets it.
            let (count, own_load) = (covered.len() as f32, records[*liquid].density * spacing);
            let response = covered.map(|it| (1.0 - it.near / radius) / it.load.greater(own_load)).sum::<f32>() / count;
            let speed = (impulse * response).within(-max_speed, max_speed);
            particle.velocity = slowed(particle.velocity + offset.normalize_or_zero() * speed, max_speed);
        }
    }
}

/// The wedges that a particle covers. There is at least one.
fn wedges_covered(offset: Vec2, spacing: f32) -> impl ExactSizeIterator<Item = usize> {
    let (middle, half) = (libm::atan2f(offset.y, offset.x), (0.5 * spacing / offset.length()).lesser(1.0));
    let [first, end] = [middle - half, middle + half].map(|angle| libm::roundf(angle / WEDGE_ANGLE) as i32);
    (first..end.max(first + 1)).map(|wedge| wedge.rem_euclid(BLAST_WEDGES) as usize)
}
