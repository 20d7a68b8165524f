//! Takes one group of islands through all the sub-steps of the [soft step](super), while its data is in the cache.
//!
//! Each pass visits the joints and then the contacts, colour by colour, and then the direct solver's blocks.

use super::bodies::BodyBlock;
use super::followers::Followers;
use super::locks::Locks;
use super::{Job, Partner};
use crate::dynamics::body::Motion;
use crate::dynamics::constraint::{Constraint, ConstraintRef, ContactBlock, Context};
use crate::dynamics::direct::{BlockInputs, BlockSolver};
use crate::dynamics::islands::{Batch, Group, Kernel, Plan, Schedule};
use crate::dynamics::joints::Family;
use crate::dynamics::joints::kernels::{PivotBlock, SliderBlock, TetherBlock};
use crate::features::buoyancy::media::Media;
use crate::features::floor::FloorSolver;
use crate::math::wide::{ahead, filled, vectorized};
use crate::storage::Lean;
use crate::tuning::work::{CONSTRAINTS_PER_TASK, INTEGRATIONS_PER_TASK};
use stun2d_lanes::{Lanes, Team};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Prepare,
    Biased,
    Relax,
    /// The last relaxing, after which the forces are kept.
    Store,
}

/// The blocks of one kernel, batch after batch. They are kept from step to step only for their memory.
struct LaneBlocks<C> {
    blocks: Vec<C>,
    /// Where the next batch of this pass starts.
    next: usize,
}

impl<C> Default for LaneBlocks<C> {
    fn default() -> Self {
        Self { blocks: Vec::new(), next: 0 }
    }
}

impl<C: Default + Clone> LaneBlocks<C> {
    fn take(&mut self, count: usize) -> &mut [C] {
        let range = self.next..self.next + count;
        self.next = range.end;
        if range.end > self.blocks.len() {
            self.blocks.resize_lean(range.end, C::default());
        }
        &mut self.blocks[range]
    }

    #[inline]
    fn run_pass<L: Lanes>(
        &mut self,
        constraint_refs: &[ConstraintRef],
        pass: Pass,
        context: &Context<'_>,
        team: &mut Team<'_>,
    ) where
        C: Constraint<L>,
    {
        team.for_each(
            self.take(constraint_refs.len().div_ceil(L::WIDTH)),
            CONSTRAINTS_PER_TASK / L::WIDTH,
            |first, blocks| {
                run(blocks, &constraint_refs[first * L::WIDTH..], pass, context);
            },
        );
    }
}

#[inline(never)]
fn run<L: Lanes, C: Constraint<L>>(
    blocks: &mut [C],
    constraint_refs: &[ConstraintRef],
    pass: Pass,
    context: &Context<'_>,
) {
    // A copy, so that the compiler knows that writing to the tables leaves it alone.
    let context = *context;
    let starts = (0..).step_by(L::WIDTH);
    match pass {
        Pass::Prepare => vectorized!(
            L,
            for (block, first) in blocks.iter_mut().zip(starts) {
                prefetch::<L, C>(constraint_refs, first, &context);
                block.prepare(filled::<_, L>(&constraint_refs[first..], &mut None), &context);
            }
        ),
        Pass::Biased => vectorized!(
            L,
            for block in blocks {
                block.solve_biased(&context);
            }
        ),
        Pass::Relax | Pass::Store => vectorized!(
            L,
            for (block, first) in blocks.iter_mut().zip(starts) {
                block.relax(&context);
                if pass == Pass::Store {
                    prefetch::<L, C>(constraint_refs, first, &context);
                    block.store_impulses(filled::<_, L>(&constraint_refs[first..], &mut None), &context);
                }
            }
        ),
    }
}

/// Starts to load the records of a block that is some way after the one at `first`.
#[inline(always)]
fn prefetch<L: Lanes, C: Constraint<L>>(constraint_refs: &[ConstraintRef], first: usize, context: &Context<'_>) {
    for constraint_ref in ahead::<_, L>(constraint_refs, first) {
        C::prefetch(constraint_ref.index, context);
    }
}

/// The blocks of every kernel at one width.
#[derive(Default)]
struct Kernels<L: Lanes> {
    contacts: LaneBlocks<ContactBlock<L>>,
    pivots: LaneBlocks<PivotBlock<L>>,
    sliders: LaneBlocks<SliderBlock<L>>,
    tethers: LaneBlocks<TetherBlock<L>>,
}

impl<L: Lanes> Kernels<L> {
    fn rewind(&mut self) {
        (self.contacts.next, self.pivots.next, self.sliders.next, self.tethers.next) = (0, 0, 0, 0);
    }

    fn run_pass(
        &mut self,
        kernel: Kernel,
        constraint_refs: &[ConstraintRef],
        pass: Pass,
        context: &Context<'_>,
        team: &mut Team<'_>,
    ) {
        match kernel {
            Kernel::Contact => self.contacts.run_pass(constraint_refs, pass, context, team),
            Kernel::Joint(Family::Pivot) => self.pivots.run_pass(constraint_refs, pass, context, team),
            Kernel::Joint(Family::Slider) => self.sliders.run_pass(constraint_refs, pass, context, team),
            Kernel::Joint(Family::Tether) => self.tethers.run_pass(constraint_refs, pass, context, team),
            Kernel::Joint(Family::Gear) => unreachable!("every gear is in a block"),
        }
    }
}

/// The memory in which one thread, or the whole team, solves a group.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Workspace<L: Lanes> {
    bodies: LaneBlocks<BodyBlock<L>>,
    wide: Kernels<L>,
    serial: Kernels<f32>,
    /// Those beyond the group's blocks are kept for their memory.
    direct: Vec<BlockSolver<L::Doubles>>,
    media: Media<L>,
    floors: FloorSolver,
    followers: Followers,
    locks: Locks,
}

impl<L: Lanes> Workspace<L> {
    pub fn solve(
        &mut self,
        group: &Group,
        job: Job<'_>,
        inputs: BlockInputs<'_>,
        mut partner: Option<&mut dyn Partner>,
        team: &mut Team<'_>,
    ) {
        let (schedule, context) =
            (job.schedule, &Context { reports_overload: group.reports_overload, ..*inputs.context });
        let inputs = &BlockInputs { context, has_soft_joints: group.has_joints, ..inputs };
        self.direct.resize_with(self.direct.len().max(group.blocks.len()), BlockSolver::default);
        let next = schedule.blocks.list.get(group.blocks.end).filter(|_| !group.blocks.is_empty());
        next.into_iter().for_each(|block| inputs.prefetch(&schedule.blocks.plan(block)));
        self.load_bodies(group, schedule, context, team);
        self.media.prepare(group, job, context, team);
        self.floors.prepare(group, job, context);
        self.followers.prepare(group, job, context);
        self.locks.prepare(group, schedule, context);
        self.each_block(group, schedule, team, |block, plan| block.prepare(plan, inputs));
        self.run_pass(Pass::Prepare, group, schedule, context, team);
        for substep in 0..context.step.count {
            if substep > 0 {
                self.each_body(
                    team,
                    #[inline(always)]
                    |block| block.accelerate(context),
                );
            }
            self.media.before_biased_pass(substep, context, team);
            partner.iter_mut().for_each(|partner| partner.push(substep, context, team));
            self.followers.turn(substep, context);
            self.solve_single_bodies(context);
            self.run_pass(Pass::Biased, group, schedule, context, team);
            self.solve_single_bodies(context);
            self.each_block(group, schedule, team, |block, plan| block.solve_biased(substep, plan, inputs));
            self.each_body(
                team,
                #[inline(always)]
                |block| block.advance(group.has_joints, context),
            );
            self.each_block(group, schedule, team, |block, plan| block.advance(substep, plan, inputs));
            let pass = if substep + 1 < context.step.count { Pass::Relax } else { Pass::Store };
            self.run_pass(pass, group, schedule, context, team);
            self.solve_single_bodies(context);
            self.each_block(group, schedule, team, |block, plan| block.relax(substep, plan, inputs));
            partner.iter_mut().for_each(|partner| partner.follow(context));
        }
        self.each_block(group, schedule, team, |block, _| block.store_impulses(inputs));
    }

    /// The constraints that hold one body to the world.
    fn solve_single_bodies(&mut self, context: &Context<'_>) {
        self.floors.solve(context);
        self.locks.solve(context);
    }

    #[inline]
    fn each_block(
        &mut self,
        group: &Group,
        schedule: &Schedule,
        team: &mut Team<'_>,
        work: impl Fn(&mut BlockSolver<L::Doubles>, &Plan<'_>) + Sync,
    ) {
        let blocks = &schedule.blocks.list[group.blocks.clone()];
        team.for_each(&mut self.direct[..blocks.len()], 1, |first, solvers| {
            for (solver, block) in solvers.iter_mut().zip(&blocks[first..]) {
                work(solver, &schedule.blocks.plan(block));
            }
        });
    }

    fn load_bodies(&mut self, group: &Group, schedule: &Schedule, context: &Context<'_>, team: &mut Team<'_>) {
        self.bodies.next = 0;
        for range in [&group.bodies, &group.kinematic_copies] {
            team.for_each(
                self.bodies.take(range.len().div_ceil(L::WIDTH)),
                INTEGRATIONS_PER_TASK / L::WIDTH,
                |first, blocks| {
                    vectorized!(
                        L,
                        for (block, start) in
                            blocks.iter_mut().zip(range.clone().skip(first * L::WIDTH).step_by(L::WIDTH))
                        {
                            ahead::<_, L>(&schedule.bodies, start)
                                .iter()
                                .for_each(|&body| context.bodies.prefetch(body, Motion::FOR_SOLVER));
                            block.prepare(&schedule.bodies[start..range.end.min(start + L::WIDTH)], start, context);
                        }
                    );
                },
            );
        }
    }

    fn each_body(&mut self, team: &mut Team<'_>, work: impl Fn(&mut BodyBlock<L>) + Sync) {
        team.for_each(&mut self.bodies.blocks[..self.bodies.next], INTEGRATIONS_PER_TASK / L::WIDTH, |_, blocks| {
            vectorized!(
                L,
                for block in blocks {
                    work(block);
                }
            );
        });
    }

    fn run_pass(&mut self, pass: Pass, group: &Group, schedule: &Schedule, context: &Context<'_>, team: &mut Team<'_>) {
        self.wide.rewind();
        self.serial.rewind();
        for Batch { kernel, range, is_serial } in &schedule.batches[group.batches.clone()] {
            let (constraint_refs, alone) = (&schedule.constraint_refs[range.clone()], &mut Team::default());
            if *is_serial {
                self.serial.run_pass(*kernel, constraint_refs, pass, context, alone);
            } else {
                self.wide.run_pass(*kernel, constraint_refs, pass, context, team);
            }
        }
    }
}
