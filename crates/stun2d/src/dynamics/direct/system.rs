//! Solves one pass of a block: finds the velocities v that make a convex cost least.
//!
//! cost = ½ (v − v*)ᵀ M (v − v*) − Σ ∫ p(s) ds        gradient = M (v − v*) − Jᵀ p        Hessian = M + Jᵀ K J
//!
//! v* is the velocity without the constraints, and p a row's impulse at its speed s = J v. K counts only for rows that
//! are between their bounds. This is the primal form that MuJoCo and Castro's SAP solve. Its matrix has the pattern of
//! the bodies' graph whichever rows act, and constraints that repeat each other do it no harm.
//!
//! With the right states of the rows, one step of Newton's method is exact, and those of the last pass are mostly
//! right. Where they are not, a few steps that each correct every wrong state usually find them: a primal–dual
//! active-set method. If they do not, the [interior-point method](super::interior) takes over.

use super::interior::Interior;
use super::jacobian::{JacobianPair, add_product, add_square, apply, for_each_pair, speeds};
use super::rows::{Pass, Rows};
use super::tolerance::Tolerance;
use super::vectorized;
use crate::dynamics::constraint::Substep;
use crate::dynamics::islands::Plan;
use crate::dynamics::sparse::Factor;
use crate::storage::Lean;
use crate::tuning::direct::{FRICTION_ROUNDS, MAX_ACTIVE_SET_STEPS};
use stun2d_lanes::{Doubles, Mask};

#[derive(Default)]
pub(super) struct System<D: Doubles> {
    /// The sub-step, and the length of a metre.
    pub h: f64,
    pub meter: f64,
    /// Whether the pass is an impact's. No later pass makes up for its errors.
    is_impact: bool,
    pub rows: Vec<Rows<D>>,
    /// How many of those are this block's, while it is being read. The rest are kept to be written over.
    row_count: usize,
    pub jacobian: Vec<JacobianPair<D>>,
    /// M and v*, for the dynamic nodes.
    pub masses: Vec<D>,
    pub unconstrained: Vec<D>,
    /// For all nodes. Those of the nodes that are not dynamic are given.
    pub velocities: Vec<D>,
    /// Whether the factors are those of the present masses, Jacobian and stiffnesses.
    pub is_factorized: bool,
    /// For all nodes: the force that is out of balance, and then Newton's step.
    pub steps: Vec<D>,
    pub interiors: Vec<Interior<D>>,
    factor: Factor<D>,
}

impl<D: Doubles> System<D> {
    /// Makes room for a block. Its rows are then [added](Self::add_rows).
    pub fn begin_block(&mut self, plan: &Plan<'_>, step: &Substep) {
        (self.h, self.meter) = (step.h.into(), step.tolerances.meter.into());
        self.jacobian.resize_lean(plan.ends.len() / 2, JacobianPair::default());
        for (pair, &nodes) in self.jacobian.iter_mut().zip(plan.ends.as_chunks().0) {
            (pair.nodes, pair.has_next) = (nodes, false);
        }
        self.rows.make_room(plan.members.len());
        self.masses.resize(plan.dynamic_count, D::default());
        self.unconstrained.resize(plan.dynamic_count, D::default());
        self.velocities.resize(plan.slots.len(), D::default());
        self.steps.resize(plan.slots.len(), D::default());
        (self.row_count, self.is_factorized) = (0, false);
    }

    /// Gives the place of a new set of rows, and the rows to write over. They are large, and are so made where they
    /// stay.
    #[inline(always)]
    pub fn add_rows(&mut self) -> (usize, &mut Rows<D>) {
        let place = self.row_count;
        self.row_count += 1;
        if place == self.rows.len() {
            self.rows.push_lean(Rows::default());
        }
        (place, &mut self.rows[place])
    }

    pub fn end_block(&mut self) {
        self.rows.truncate(self.row_count);
    }

    /// The impulse on each node of the rows' `previous` ones.
    #[inline(always)]
    pub fn previous_impulses(&mut self) -> &[D] {
        let (jacobian, steps) = (&self.jacobian[..], &mut self.steps[..]);
        steps.fill(D::zero());
        for rows in &self.rows {
            apply(jacobian, rows.pair, rows.previous, steps);
        }
        steps
    }

    /// Finds the velocities, and the speeds and impulses of the rows: for a new pass, or else for the last one again.
    #[inline(never)]
    pub fn solve(&mut self, pass: Option<Pass>, plan: &Plan<'_>) {
        self.is_impact = pass.map_or(self.is_impact, |pass| pass == Pass::Impact);
        let is_solved = vectorized!(D, {
            // A loop for each pass is much shorter than one that asks in every turn.
            let is_needed = match pass {
                Some(Pass::Biased) => self.begin_pass(Some(Pass::Biased)),
                Some(Pass::Relax) => self.begin_pass(Some(Pass::Relax)),
                _ => self.begin_pass(pass),
            };
            !is_needed || self.solve_by_states(plan)
        });
        if !is_solved {
            self.solve_from_inside(plan);
        }
    }

    /// Starts from v*, and finds the force that is out of balance there. Says whether any row needs an impulse.
    #[inline(always)]
    fn begin_pass(&mut self, pass: Option<Pass>) -> bool {
        let (jacobian, velocities, steps) = (&self.jacobian[..], &mut self.velocities[..], &mut self.steps[..]);
        velocities[..self.unconstrained.len()].copy_from_slice(&self.unconstrained);
        steps.fill(D::zero());
        let (mut is_needed, h, rate) = (false, D::splat(self.h), D::splat(1.0 / self.h));
        for rows in &mut self.rows {
            if let Some(pass) = pass {
                rows.aim(pass, h, rate);
            }
            (rows.speed, rows.impulse) = (speeds(jacobian, rows.pair, velocities), D::zero());
            is_needed = is_needed || rows.is_needed().any();
            apply(jacobian, rows.pair, rows.assumed(), steps);
        }
        is_needed
    }

    /// Says whether it has found the states.
    #[inline(always)]
    fn solve_by_states(&mut self, plan: &Plan<'_>) -> bool {
        let (mut steps, mut friction_rounds) = (0, 0);
        loop {
            self.factorize_for_states(plan);
            self.finish_step(plan);
            let tolerance = self.take_step(1.0);
            let (mut is_wrong, mut has_new_load) = (D::Mask::default(), D::Mask::default());
            let (jacobian, velocities) = (&self.jacobian[..], &self.velocities[..]);
            for rows in &mut self.rows {
                rows.speed = speeds(jacobian, rows.pair, velocities);
                rows.take_impulses();
                if rows.has_bounds {
                    has_new_load = has_new_load | rows.has_new_load(tolerance);
                    is_wrong = is_wrong | rows.review(false, tolerance);
                }
            }
            steps += 1;
            if !is_wrong.any() && has_new_load.any() && friction_rounds < FRICTION_ROUNDS {
                for rows in self.rows.iter_mut().filter(|rows| rows.has_bounds) {
                    is_wrong = is_wrong | rows.review(true, tolerance);
                }
                (steps, friction_rounds) = (0, friction_rounds + 1);
            }
            if !is_wrong.any() || steps == MAX_ACTIVE_SET_STEPS {
                return !is_wrong.any();
            }
            self.start_step();
            let (jacobian, steps) = (&self.jacobian[..], &mut self.steps[..]);
            for rows in &self.rows {
                apply(jacobian, rows.pair, rows.assumed(), steps);
            }
        }
    }

    /// Keeps the factors if the same rows are free.
    #[inline(always)]
    fn factorize_for_states(&mut self, plan: &Plan<'_>) {
        let mut holds = self.is_factorized;
        for rows in &mut self.rows {
            holds &= std::mem::replace(&mut rows.factorized_free, rows.is_free.bits()) == rows.is_free.bits();
            rows.effective_stiffness = rows.stiffness.keep(rows.is_free);
        }
        if !holds {
            self.factorize(plan);
        }
        self.is_factorized = true;
    }

    /// Starts the force that is out of balance with the part of the masses.
    #[inline(always)]
    pub fn start_step(&mut self) {
        let nodes = self.masses.iter().zip(&self.unconstrained).zip(&self.velocities);
        for (step, ((&mass, &unconstrained), &velocity)) in self.steps.iter_mut().zip(nodes) {
            *step = mass * (unconstrained - velocity);
        }
    }

    /// Turns that force into Newton's step.
    #[inline(always)]
    pub fn finish_step(&mut self, plan: &Plan<'_>) {
        self.factor.solve(plan.pattern, &mut self.steps);
        self.steps[plan.dynamic_count..].fill(D::zero());
    }

    /// Adds a share of the step to the velocities, and gives the tolerance that suits how much they have changed.
    #[inline(always)]
    pub fn take_step(&mut self, length: f64) -> Tolerance {
        let mut change = D::zero();
        for ((velocity, &step), &unconstrained) in self.velocities.iter_mut().zip(&self.steps).zip(&self.unconstrained)
        {
            *velocity = *velocity + step * D::splat(length);
            change = change.max((*velocity - unconstrained).abs());
        }
        let [x, y, ..] = change.to_array();
        Tolerance::new(if self.is_impact { 0.0 } else { (x + y) / self.meter }, self.h)
    }

    /// Factorises M + Jᵀ K J, with each row's effective K.
    #[inline(never)]
    pub fn factorize(&mut self, plan: &Plan<'_>) {
        vectorized!(D, {
            self.factor.reset(plan.pattern, &self.masses);
            let (blocks, jacobian) = (&mut self.factor.blocks[..], &self.jacobian[..]);
            let (dynamic_count, couplings) = (plan.dynamic_count as u32, plan.couplings);
            for rows in &self.rows {
                let stiffness = rows.effective_stiffness;
                if !D::zero().less(stiffness).any() {
                    continue;
                }
                for_each_pair(
                    jacobian,
                    rows.pair,
                    #[inline(always)]
                    |pair| {
                        for (columns, node) in pair.columns.iter().zip(pair.nodes) {
                            if node < dynamic_count {
                                add_square(&mut blocks[node as usize], columns, stiffness);
                            }
                        }
                    },
                );
                for coupling in &couplings[rows.couplings.start as usize..rows.couplings.end as usize] {
                    let columns = |end: u32| &jacobian[end as usize / 2].columns[end as usize % 2];
                    let (left, right) = (columns(coupling.ends[0]), columns(coupling.ends[1]));
                    add_product(&mut blocks[coupling.block as usize], left, stiffness, right);
                }
            }
            self.factor.factorize(plan.pattern, &self.masses);
        });
    }
}
