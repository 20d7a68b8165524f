//! A contact as four [rows](super::row): a stop at each point, Coulomb friction, and rolling resistance.
//!
//! ```text
//! J_normal = [−n, −r_a × n, n, r_b × n]        |p_friction| ≤ μ (p₁ + p₂)
//! ```
//!
//! n is the normal, r the lever from a centre of mass to the point, and p an impulse. The bound of friction is taken
//! from the last normal impulses, as in Castro's lagged model, which keeps the problem convex.

use super::contact_features::ContactFeatures;
use super::jacobian::effective_mass;
use super::node::Node;
use super::row::{Role, Row};
use super::rows::Rows;
use super::stiffness::Scales;
use super::system::System;
use super::{BlockInputs, narrow, widen};
use crate::collision::narrow_phase::{ContactPair, Manifold};
use crate::collision::sat::ABSENT_FROM;
use crate::dynamics::islands::{Member, Plan};
use crate::math::Real;
use crate::math::wide::{Vector, flush};
use crate::tuning::direct::{CONTACT_PLAY, LEVEL_WEIGHT, STILL_LOADED};
use std::mem::offset_of;
use stun2d_lanes::Doubles;

pub(super) struct ContactRows {
    place: u32,
    rows: usize,
    pair: usize,
    nodes: [usize; 2],
    /// For each point: the impulse of a sub-step that keeps the island in the direct solver.
    heavy_loads: [f64; 2],
    /// The normal impulse of the step so far.
    pub impulse: f64,
    /// Worked out once the bodies have moved.
    features: Option<ContactFeatures>,
}

/// The columns of the Jacobian for both ends. `arms` has r × n for each point, and `tangent_arms` r × t.
#[inline(always)]
fn columns<D: Doubles>(normal: Vector<f32>, arms: [[f32; 2]; 2], tangent_arms: [f32; 2]) -> [[D; 3]; 2] {
    let x: D = widen([normal.x, normal.x, normal.y, 0.0]);
    let y: D = widen([normal.y, normal.y, -normal.x, 0.0]);
    let on_a: D = widen([arms[0][0], arms[1][0], tangent_arms[0], 1.0]);
    [[-x, -y, -on_a], [x, y, widen([arms[0][1], arms[1][1], tangent_arms[1], 1.0])]]
}

impl ContactRows {
    /// Adds the contact's rows to the system.
    #[inline(always)]
    pub fn new<D: Doubles>(
        (member, place): (&Member, u32),
        plan: &Plan<'_>,
        inputs: &BlockInputs<'_>,
        (nodes, scales): (&[Node<D>], &Scales),
        system: &mut System<D>,
    ) -> Self {
        let (manifolds, step) = (inputs.context.manifolds, &inputs.context.step);
        let [x, y, first_gap, second_gap] = manifolds.read(place, offset_of!(Manifold, normal));
        let [a0, b0, a1, b1] = manifolds.read(place, offset_of!(Manifold, arms));
        let [_, _, tangent_a, tangent_b] = manifolds.read(place, offset_of!(Manifold, tolerance));
        let mut forces = manifolds.read(place, offset_of!(Manifold, normal_forces));
        let [friction, surface_speed, rolling_arm, _] = manifolds.read(place, offset_of!(Manifold, friction));

        // A new manifold shares the old force between its points, though only the deeper may touch.
        let (deeper, other) = if second_gap < first_gap { (1, 0) } else { (0, 1) };
        if f64::from(first_gap.greater(second_gap)) > CONTACT_PLAY[1] * f64::from(step.tolerances.meter) {
            (forces[deeper], forces[other]) = (forces[0] + forces[1], 0.0);
        }

        let pair = &mut system.jacobian[member.pair as usize];
        pair.columns = columns(Vector::new(x, y), [[a0, b0], [a1, b1]], [tangent_a, tangent_b]);
        let ends = [pair.nodes[0] as usize, pair.nodes[1] as usize];
        let mass = effective_mass(&system.jacobian, member.pair, nodes);

        let on_level = ends.contains(&plan.dynamic_count);
        let linear =
            Row { weight: if on_level { LEVEL_WEIGHT } else { 1.0 }, unit: step.tolerances.meter, ..Row::IDLE };
        let point = |gap: f32, force: f32| Row {
            role: Role::Hold,
            range: [0.0, f64::INFINITY],
            cap: if gap < ABSENT_FROM { f64::INFINITY } else { 0.0 },
            force,
            play: CONTACT_PLAY,
            most_closing: step.tolerances.push_out * step.h,
            ..linear
        };
        let friction_impulse = Row { role: Role::Friction, ..linear };
        let rows = [
            point(first_gap, forces[0]),
            point(second_gap, forces[1]),
            Row { speed: surface_speed.into(), friction: friction.into(), force: forces[2], ..friction_impulse },
            Row {
                weight: scales.turning,
                friction: rolling_arm.into(),
                force: forces[3],
                unit: 1.0,
                ..friction_impulse
            },
        ];
        let (position, (first_rows, room)) = (widen([first_gap, second_gap, 0.0, 0.0]), system.add_rows());
        *room = Rows::new(&rows, member, position, mass, scales.least_rigidity, scales.h);

        let load = STILL_LOADED * f64::from(step.bearable_load) * scales.h;
        let [first_load, second_load, ..] = (mass * D::splat(load)).to_array();
        Self {
            place,
            rows: first_rows,
            pair: member.pair as usize,
            nodes: ends,
            heavy_loads: [first_load, second_load],
            impulse: 0.0,
            features: None,
        }
    }

    /// Whether the manifold was made for a later moment, and so must be followed back to this one.
    #[inline(always)]
    pub fn is_foreseen(&self, inputs: &BlockInputs<'_>) -> bool {
        let [_, _, lead, _] = inputs.context.manifolds.read(self.place, offset_of!(Manifold, impulse));
        lead > 0.0
    }

    /// Brings the Jacobian and the separations up to date with how the nodes have moved.
    #[inline(always)]
    pub fn follow<D: Doubles>(&mut self, inputs: &BlockInputs<'_>, nodes: &[Node<D>], system: &mut System<D>) {
        let features = self.features.get_or_insert_with(|| ContactFeatures::new(self.place, inputs));
        let moved = [&nodes[self.nodes[0]].moved, &nodes[self.nodes[1]].moved];
        let (normal, separations, levers) = features.follow(moved);
        let arm = |point: usize, end: usize| levers[point][end].cross(normal);
        let (arms, [a, b]) = ([[arm(0, 0), arm(0, 1)], [arm(1, 0), arm(1, 1)]], levers[features.deepest()]);
        system.jacobian[self.pair].columns = columns(normal, arms, [-a.dot(normal), -b.dot(normal)]);
        system.rows[self.rows].position = widen([separations[0], separations[1], 0.0, 0.0]);
    }

    /// Works out how the separations curve in a sub-step, from the system's velocities. Without that, a wheel would be
    /// thrown up by each round end that it rolls toward, though it only grazes it.
    #[inline(always)]
    pub fn foresee_drift<D: Doubles>(&mut self, inputs: &BlockInputs<'_>, nodes: &[Node<D>], system: &mut System<D>) {
        let features = self.features.get_or_insert_with(|| ContactFeatures::new(self.place, inputs));
        let moved = [&nodes[self.nodes[0]].moved, &nodes[self.nodes[1]].moved];
        let h = D::splat(system.h);
        let moves = [narrow(system.velocities[self.nodes[0]] * h), narrow(system.velocities[self.nodes[1]] * h)];
        let [first, second] = features.drift(moved, moves);
        system.rows[self.rows].drift = widen([first, second, features.slip(moves), 0.0]);
    }

    /// After the compression of an impact: has the points give back their share of it. Says whether they have any to
    /// give.
    #[inline(always)]
    pub fn expand<D: Doubles>(&self, inputs: &BlockInputs<'_>, system: &mut System<D>) -> bool {
        let [.., restitution] = inputs.context.manifolds.read(self.place, offset_of!(Manifold, friction));
        let rows = &mut system.rows[self.rows];
        rows.give_at_least(rows.impulse * widen([restitution, restitution, 0.0, 0.0]));
        restitution > 0.0
    }

    /// Counts in so many times the impulses of the last pass.
    #[inline(always)]
    pub fn count<D: Doubles>(&mut self, system: &System<D>, times: f64) {
        let [first, second, ..] = system.rows[self.rows].impulse.to_array();
        self.impulse += (first + second) * times;
    }

    /// Keeps the forces for the next step, and says whether they would overload the soft step.
    #[inline(always)]
    pub fn store_impulses<D: Doubles>(&self, inputs: &BlockInputs<'_>, system: &System<D>) -> bool {
        let (manifolds, steady) = (inputs.context.manifolds, system.rows[self.rows].steady);
        let forces = narrow(steady * D::splat(inputs.context.step.rate.into()));
        manifolds.write(self.place, offset_of!(Manifold, normal_forces), forces.map(flush));
        let [_, passing, ..] = manifolds.read(self.place, offset_of!(Manifold, impulse));
        manifolds.write(
            self.place,
            offset_of!(Manifold, impulse),
            [flush(self.impulse.greater(0.0) as f32), passing, 0.0, 0.0],
        );
        // A manifold that is kept has separations that are only nearly right, and rigid rows would feel the difference.
        if self.features.is_some() {
            let [_, turn_radius, a, b] = manifolds.read(self.place, offset_of!(Manifold, tolerance));
            manifolds.write(self.place, offset_of!(Manifold, tolerance), [ContactPair::DUE, turn_radius, a, b]);
        }
        let [first, second, ..] = steady.to_array();
        first > self.heavy_loads[0] || second > self.heavy_loads[1]
    }
}
