//! The soft step: a sub-stepped Gauss–Seidel solver with soft constraints, after Erin Catto's "Solver2D" (2024).
//!
//! Each sub-step of length h does this:
//!
//! ```text
//! v ← v + h a       gravity and forces
//! warm start        apply the impulses of the last sub-step
//! solve_biased      solve each constraint once, with a bias against its error
//! x ← x + h v       move the bodies
//! relax             solve each constraint again with no bias, to take back the speed that the bias added
//! ```
//!
//! Constraints of one colour share no dynamic body, so they are solved together in SIMD lanes and on threads. The
//! [direct solver](crate::dynamics::direct) takes its blocks in the same passes, after the soft constraints.

pub(crate) mod bodies;
mod finalize;
mod followers;
mod group;
mod locks;
mod partner;

pub(crate) use bodies::MAX_SPIN;
pub(crate) use finalize::Outcome;
pub(crate) use partner::Partner;

use super::{Graph, Settings};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::constraint::{BodyTables, Context, FIRST_SLOT, GROUND, Quad, Substep};
use crate::dynamics::direct::BlockInputs;
use crate::dynamics::islands::{Group, Schedule};
use crate::dynamics::shape::Shapes;
use crate::features::buoyancy::Buoyancy;
use crate::features::floor::Floors;
use crate::math::Vec2;
use crate::storage::{Lean, kept};
use crate::tuning::Tolerances;
use crate::tuning::work::SHARED_GROUP_FROM;
use group::Workspace;
use std::any::Any;
use stun2d_lanes::{Lanes, Table, Team};

/// The solver's memory. None of it outlasts a step.
#[derive(Default)]
pub(crate) struct Solver {
    tables: [Vec<Quad>; 4],
    /// A `Vec<Workspace<L>>` for the lanes of the last step, with one for each thread.
    workspaces: Option<Box<dyn Any + Send + Sync>>,
    small_groups: Vec<Group>,
    outcomes: finalize::Outcomes,
}

/// What the solver is told about a step.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub schedule: &'a Schedule,
    pub shapes: &'a Shapes,
    pub settings: &'a Settings,
    pub tolerances: &'a Tolerances,
    pub buoyancy: &'a Buoyancy,
    pub floors: &'a Floors,
    /// The forces that turn with their bodies, in the order of the bodies.
    pub followers: &'a [(BodyIndex, Vec2)],
    pub dt: f32,
}

impl Solver {
    /// Finds how far each awake body moves, and its new velocity. It leaves out the coupled group.
    pub fn solve<L: Lanes>(&mut self, graph: &mut Graph, job: Job<'_>, team: &mut Team<'_>) {
        let (schedule, mut small_groups) = (job.schedule, std::mem::take(&mut self.small_groups));
        self.with_inputs::<L>(graph, job, (job.settings.substeps, team.size()), |workspaces, inputs| {
            // The threads share a large group colour by colour, and take small ones whole.
            let fair_share = schedule.constraint_refs.len() / (2 * team.size());
            small_groups.clear();
            for group in schedule.groups.iter().filter(|group| !group.is_coupled) {
                if team.size() > 1 && group.constraints > SHARED_GROUP_FROM.max(fair_share) {
                    workspaces[0].solve(group, job, inputs, None, team);
                } else {
                    small_groups.push(group.clone());
                }
            }
            team.for_each_with(&mut small_groups, 1, workspaces, |workspace, _, groups| {
                groups.iter().for_each(|group| workspace.solve(group, job, inputs, None, &mut Team::default()));
            });
        });
        self.small_groups = small_groups;
    }

    /// Takes a partner through so many sub-steps, together with the coupled group if there is one.
    pub fn solve_coupled<L: Lanes>(
        &mut self,
        graph: &mut Graph,
        job: Job<'_>,
        (partner, substeps): (&mut dyn Partner, u32),
        team: &mut Team<'_>,
    ) {
        let group = job.schedule.groups.iter().find(|group| group.is_coupled).cloned().unwrap_or_default();
        self.with_inputs::<L>(graph, job, (substeps, team.size()), |workspaces, inputs| {
            workspaces[0].solve(&group, job, inputs, Some(partner), team);
        });
    }

    fn with_inputs<L: Lanes>(
        &mut self,
        graph: &mut Graph,
        job: Job<'_>,
        (substeps, threads): (u32, usize),
        work: impl FnOnce(&mut [Workspace<L>], BlockInputs<'_>),
    ) {
        let schedule = job.schedule;
        for table in &mut self.tables {
            table.resize_lean(FIRST_SLOT as usize + schedule.bodies.len(), [0.0; 4]);
        }
        self.tables[3][GROUND as usize] = [0.0, 0.0, 1.0, 0.0];
        let [masses, velocities, shifts, poses] = self.tables.each_mut().map(|table| Table::new(table));
        let context = Context {
            tables: BodyTables { masses, velocities, shifts, poses },
            manifolds: Table::new(&mut graph.contacts.manifolds),
            joints: Table::new(&mut graph.joints.data),
            joint_links: &graph.joints.links,
            bodies: &graph.bodies,
            first_kinematic_copy: FIRST_SLOT + schedule.awake_count as u32,
            reports_overload: false,
            step: Substep::new(job.settings, job.tolerances, job.dt, substeps),
        };
        let inputs = BlockInputs {
            context: &context,
            bodies: &schedule.bodies,
            pairs: &graph.contacts.pairs,
            joint_records: &graph.joints.records,
            shapes: job.shapes,
            has_soft_joints: false,
        };
        let workspaces = kept::<Vec<Workspace<L>>>(&mut self.workspaces);
        workspaces.resize_with(threads, Workspace::default);
        work(workspaces, inputs);
    }
}
