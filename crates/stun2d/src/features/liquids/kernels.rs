//! The forces between particles, with Wendland's C² kernel. Each lane is one particle, and adds up its neighbours in order.
//!
//! ```text
//! t = max(0, 1 − |d|)      W = t⁴ (5 − 4t)      g = t³ d
//! e_i = (Σ W + wall − N) / D                    P_i = K (e_i + α (e_i − ē_i)),  and at least 0
//! a_i = 20 / (R D ρ_i) Σ ((P_i + P_j − C η v·g) g − C μ |g|² v / 4)
//! ```
//!
//! d is the offset from neighbour j to particle i, over the kernel's radius R, and v is v_i − v_j. e is the strain, ē its
//! recent mean, P the pressure, K the bulk modulus and ρ the density. N is Σ W at rest, and D is how much that rises with
//! the strain. Particles are counted and not weighed (Solenthaler and Pajarola, 2008), so two liquids meet with no gap.
//!
//! η damps jostling and shocks. It acts along each pair (Monaghan), so it keeps angular momentum, but rows of particles
//! slide past it. μ is the liquid's own dynamic viscosity, which acts in every direction (Morris).

use super::Droplet;
use super::medium::Medium;
use super::rows::Rows;
use super::tuning::{
    CORE, KERNEL_RADIUS, MAX_NEIGHBOURS, MAX_STRAIN, SHOCK_VISCOSITY, SUDDEN_STIFFNESS, VISCOSITY_PER_SUBSTEP,
};
use crate::math::Vec2;
use crate::math::wide::{Vector, flush};
use crate::storage::Lean;
use std::ops::Range;
use stun2d_lanes::{Lanes, SlotList, Slots, Table};

/// N, on a square lattice. A hexagonal one gives 0.1% more.
const REST_SUM: f32 = 1.042_846;
/// D = −½ Σ |d| W′, on a hexagonal lattice.
pub(super) const SUM_PER_STRAIN: f32 = 1.898_414;
/// C, times the spacing. It makes a simple shear on that lattice lose the energy that it should.
const VISCOUS_FACTOR: f32 = 129.51;

/// What the sub-steps know of each particle. The last entry is far from all, and pads the lists of neighbours.
#[derive(Default)]
pub(super) struct Quads {
    /// x, y, the cohesion and the density.
    pub places: Vec<[f32; 4]>,
    /// The velocity after a sub-step, what walls add to Σ W, and how much they soften the pressure.
    pub velocities: Vec<[f32; 4]>,
    /// The velocity before the forces of a sub-step, the pressure, and μ.
    pub states: Vec<[f32; 4]>,
}

impl Quads {
    #[inline]
    pub fn velocity(&self, place: usize) -> Vec2 {
        Vec2::new(self.velocities[place][0], self.velocities[place][1])
    }

    /// Adds to the velocity and the position of a particle.
    #[inline]
    pub fn correct(&mut self, place: usize, change: Vec2, shift: Vec2) {
        let ([vx, vy, ..], [x, y, ..]) = (&mut self.velocities[place], &mut self.places[place]);
        (*vx, *vy, *x, *y) = (*vx + change.x, *vy + change.y, *x + shift.x, *y + shift.y);
    }

    #[inline]
    pub fn tables(&mut self) -> Tables<'_> {
        let Self { places, velocities, states } = self;
        Tables { places: Table::new(places), velocities: Table::new(velocities), states: Table::new(states) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    places: Table<'a, [f32; 4]>,
    velocities: Table<'a, [f32; 4]>,
    states: Table<'a, [f32; 4]>,
}

/// A particle in each lane.
#[derive(Clone, Copy, Default)]
struct Block<L: Lanes> {
    own: Slots<L>,
    /// The end of its neighbours in those of the task.
    end: usize,
    /// What gravity and fields add to the velocity in a sub-step.
    fall: Vector<L>,
    /// 20 h / (R D ρ).
    response: L,
    viscosity: L,
    mean_strain: L,
}

/// The blocks that one thread takes.
#[derive(Default)]
pub(super) struct Task<L: Lanes> {
    blocks: Vec<Block<L>>,
    neighbours: SlotList<L>,
    /// g, for each of those.
    gradients: Vec<Vector<L>>,
}

/// What a task is made from.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub droplets: &'a [Droplet],
    pub accelerations: &'a [Vec2],
    pub rows: &'a Rows,
    pub medium: &'a Medium,
    /// The place of the entry that is far from all.
    pub nobody: u32,
}

impl<L: Lanes> Task<L> {
    #[inline(always)]
    pub fn prepare(&mut self, range: Range<usize>, inputs: Inputs<'_>) {
        let Inputs { droplets, accelerations, rows, medium, nobody } = inputs;
        self.blocks.clear();
        self.neighbours.clear();
        let (mut cursor, mut end) = (rows.cursor(range.start), 0);
        let mut lists = [[0; _]; stun2d_lanes::MAX_WIDTH];
        for first in range.clone().step_by(L::WIDTH) {
            let mut longest = 0;
            for (place, list) in (first..).zip(&mut lists[..L::WIDTH]) {
                let mut count = if place < range.end { rows.neighbours(place, &mut cursor, list) } else { 0 };
                if medium.has_filters && count > 0 {
                    count = drop_strangers(&mut list[..count], droplets[place].liquid, inputs);
                }
                list[count..][..MAX_NEIGHBOURS].fill(nobody);
                longest = longest.max(count);
            }
            end = self.neighbours.extend(longest.min(MAX_NEIGHBOURS), |rank, lane| lists[lane][rank]).end;
            let place = |lane: usize| (first + lane).min(range.end - 1);
            let [x, y, density, viscosity] = L::gather(
                #[inline(always)]
                |lane| {
                    let substance = &medium.substances[droplets[place(lane)].liquid as usize];
                    let Vec2 { x, y } = accelerations[place(lane)];
                    [x, y, substance.density, substance.viscosity]
                },
            );
            self.blocks.push_lean(Block {
                own: Slots::from_fn(|lane| (first + lane) as u32),
                end,
                fall: Vector::new(x, y) * L::splat(medium.h),
                response: L::splat(20.0 * medium.h / (KERNEL_RADIUS * medium.spacing * SUM_PER_STRAIN)) / density,
                viscosity: viscosity * density * L::splat(0.25 * VISCOUS_FACTOR / medium.spacing),
                mean_strain: L::from_fn(|lane| droplets[place(lane)].mean_strain),
            });
        }
        self.gradients.resize_lean(end, Vector::zero());
    }

    /// Finds the pressures, and applies cohesion.
    #[inline(always)]
    pub fn measure<const COHESIVE: bool>(&mut self, tables: Tables<'_>, medium: &Medium) {
        let (zero, one, scale) = (L::zero(), L::splat(1.0), L::splat(1.0 / (KERNEL_RADIUS * medium.spacing)));
        let mut start = 0;
        for block in &mut self.blocks {
            let [x, y, cohesion, density] = tables.places.gather(&block.own, 0);
            let [vx, vy, mut sum, softness] = tables.velocities.gather(&block.own, 0);
            let mut pull = Vector::zero();
            let range = std::mem::replace(&mut start, block.end)..block.end;
            let others = tables.places.gather_each(&self.neighbours, range.clone());
            for ([other_x, other_y, other_cohesion, other_density], gradient) in others.zip(&mut self.gradients[range])
            {
                let offset = Vector::new(x - other_x, y - other_y) * scale;
                let distance = offset.length();
                let t = (one - distance).max(zero);
                let cube = t * t * t;
                sum += cube * t * (L::splat(5.0) - L::splat(4.0) * t);
                *gradient = offset * cube;
                if COHESIVE {
                    let depth = (L::splat(CORE[0] / KERNEL_RADIUS) - distance).max(zero);
                    let repulsion = L::splat(CORE[1]) * depth / distance.max(L::splat(0.1));
                    let aversion = (density - other_density).abs() * L::splat(medium.aversion);
                    pull += offset * ((repulsion - cube) * cohesion.min(other_cohesion) + cube * aversion);
                }
            }
            let strain = ((sum - L::splat(REST_SUM)) / (L::splat(SUM_PER_STRAIN) * (one + softness)))
                .clamp(zero, L::splat(MAX_STRAIN));
            block.mean_strain = flush(block.mean_strain + (strain - block.mean_strain) * L::splat(medium.forgetting));
            let felt = strain + (strain - block.mean_strain) * L::splat(SUDDEN_STIFFNESS);
            let velocity = Vector::new(vx, vy) + pull * block.response;
            let pressure = felt.max(zero) * L::splat(medium.bulk_modulus);
            tables.states.scatter(&block.own, 0, [velocity.x, velocity.y, pressure, block.viscosity]);
        }
    }

    /// Applies pressure, viscosity and gravity, and moves the particles.
    #[inline(always)]
    pub fn advance<const VISCOUS: bool>(&self, tables: Tables<'_>, medium: &Medium) {
        let unit = VISCOUS_FACTOR * medium.least_density;
        let (shock, most_shock) = (SHOCK_VISCOSITY * unit, VISCOSITY_PER_SUBSTEP[1] * unit * medium.spacing / medium.h);
        let least = medium.least_viscosity * unit / medium.spacing;
        let mut start = 0;
        for block in &self.blocks {
            let [vx, vy, pressure, viscosity] = tables.states.gather(&block.own, 0);
            let mut push = Vector::zero();
            let range = std::mem::replace(&mut start, block.end)..block.end;
            let others = tables.states.gather_each(&self.neighbours, range.clone());
            for ([other_vx, other_vy, other_pressure, other_viscosity], &gradient) in others.zip(&self.gradients[range])
            {
                let relative = Vector::new(other_vx - vx, other_vy - vy);
                let closing = relative.dot(gradient);
                let damping = (closing * L::splat(shock)).clamp(L::zero(), L::splat(most_shock)) + L::splat(least);
                push += gradient * (pressure + other_pressure + damping * closing);
                if VISCOUS {
                    push += relative * (viscosity.min(other_viscosity) * gradient.dot(gradient));
                }
            }
            let velocity = Vector::new(vx, vy) + block.fall + push * block.response;
            let velocity = Vector::new(flush(velocity.x), flush(velocity.y));
            let [x, y, cohesion, density] = tables.places.gather(&block.own, 0);
            let place = Vector::new(x, y) + velocity * L::splat(medium.h);
            tables.places.scatter(&block.own, 0, [place.x, place.y, cohesion, density]);
            tables.velocities.scatter(&block.own, 0, [velocity.x, velocity.y, L::zero(), L::zero()]);
        }
    }

    /// Gives the task's particles their mean strains.
    #[inline(always)]
    pub fn finish(&self, droplets: &mut [Droplet]) {
        for (block, droplets) in self.blocks.iter().zip(droplets.chunks_mut(L::WIDTH)) {
            droplets.iter_mut().zip(block.mean_strain.to_array()).for_each(|(droplet, it)| droplet.mean_strain = it);
        }
    }
}

/// Keeps the neighbours that a liquid meets, and gives their number.
fn drop_strangers(list: &mut [u32], liquid: u32, inputs: Inputs<'_>) -> usize {
    let mut count = 0;
    for rank in 0..list.len() {
        list[count] = list[rank];
        count += usize::from(inputs.medium.meets(liquid, inputs.droplets[list[rank] as usize].liquid));
    }
    count
}
