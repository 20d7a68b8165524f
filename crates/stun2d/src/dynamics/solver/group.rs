//! Takes one group of islands through all its sub-steps.

use super::Job;
use super::bodies::BodyBlock;
use crate::dynamics::constraint::{Constraint, ContactBlock, Context, Placed};
use crate::dynamics::direct::{BlockSolver, Scene};
use crate::dynamics::islands::{Batch, Group, Kernel, Plan, Schedule};
use crate::dynamics::joints::Family;
use crate::dynamics::joints::kernels::{PivotBlock, SliderBlock, TetherBlock};
use crate::features::buoyancy::media::Media;
use crate::math::wide::vectorized;
use crate::storage::Lean;
use stun2d_lanes::{Lanes, Team};

/// Constraints, and bodies, a task: a microsecond or two of work.
const GRAIN: usize = 192;
const BODY_GRAIN: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Start,
    Push,
    Relax,
    /// The last relaxing, after which the forces are kept.
    Finish,
}

/// The blocks of one kernel, batch after batch. They are kept from step to step only for their memory.
struct Blocks<C> {
    blocks: Vec<C>,
    /// Where the next batch of this pass starts.
    next: usize,
}

impl<C> Default for Blocks<C> {
    fn default() -> Self {
        Self { blocks: Vec::new(), next: 0 }
    }
}

impl<C: Default + Clone> Blocks<C> {
    fn take(&mut self, count: usize) -> &mut [C] {
        let range = self.next..self.next + count;
        self.next = range.end;
        if range.end > self.blocks.len() {
            self.blocks.resize_lean(range.end, C::default());
        }
        &mut self.blocks[range]
    }

    #[inline]
    fn sweep<L: Lanes>(&mut self, placed: &[Placed], pass: Pass, context: &Context<'_>, team: &mut Team<'_>)
    where
        C: Constraint<L>,
    {
        team.for_each(self.take(placed.len().div_ceil(L::WIDTH)), GRAIN / L::WIDTH, |first, blocks| {
            run(blocks, &placed[first * L::WIDTH..], pass, context);
        });
    }
}

#[inline(never)]
fn run<L: Lanes, C: Constraint<L>>(blocks: &mut [C], placed: &[Placed], pass: Pass, context: &Context<'_>) {
    // A copy, so that the compiler knows that writing to the tables leaves it alone.
    let (placed, context) = (placed.chunks(L::WIDTH), *context);
    match pass {
        Pass::Start => vectorized!(
            L,
            for (block, placed) in blocks.iter_mut().zip(placed) {
                block.start(placed, &context);
            }
        ),
        Pass::Push => vectorized!(
            L,
            for block in blocks {
                block.push(&context);
            }
        ),
        Pass::Relax | Pass::Finish => vectorized!(
            L,
            for (block, placed) in blocks.iter_mut().zip(placed) {
                block.relax(&context);
                if pass == Pass::Finish {
                    block.finish(placed, &context);
                }
            }
        ),
    }
}

/// The blocks of every kernel at one width.
#[derive(Default)]
struct Kernels<L: Lanes> {
    contacts: Blocks<ContactBlock<L>>,
    pivots: Blocks<PivotBlock<L>>,
    sliders: Blocks<SliderBlock<L>>,
    tethers: Blocks<TetherBlock<L>>,
}

impl<L: Lanes> Kernels<L> {
    fn rewind(&mut self) {
        (self.contacts.next, self.pivots.next, self.sliders.next, self.tethers.next) = (0, 0, 0, 0);
    }

    fn sweep(&mut self, kernel: Kernel, placed: &[Placed], pass: Pass, context: &Context<'_>, team: &mut Team<'_>) {
        match kernel {
            Kernel::Contact => self.contacts.sweep(placed, pass, context, team),
            Kernel::Joint(Family::Pivot) => self.pivots.sweep(placed, pass, context, team),
            Kernel::Joint(Family::Slider) => self.sliders.sweep(placed, pass, context, team),
            Kernel::Joint(Family::Tether) => self.tethers.sweep(placed, pass, context, team),
            Kernel::Joint(Family::Gear) => unreachable!("every gear is in a block"),
        }
    }
}

/// The memory in which one thread, or the whole team, solves a group.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Workspace<L: Lanes> {
    bodies: Blocks<BodyBlock<L>>,
    wide: Kernels<L>,
    serial: Kernels<f32>,
    /// Those beyond the group's blocks are kept for their memory.
    direct: Vec<BlockSolver<L::Doubles>>,
    media: Media<L>,
}

impl<L: Lanes> Workspace<L> {
    pub fn solve(&mut self, group: &Group, job: Job<'_>, scene: Scene<'_>, team: &mut Team<'_>) {
        let (schedule, context) =
            (job.schedule, &Context { reports_overload: group.reports_overload, ..*scene.context });
        let scene = &Scene { context, has_soft_joints: group.has_joints, ..scene };
        self.direct.resize_with(self.direct.len().max(group.blocks.len()), BlockSolver::default);
        self.load_bodies(group, schedule, context, team);
        self.media.start(group, job, context, team);
        self.each_block(group, schedule, team, |block, plan| block.start(plan, scene));
        self.sweep(Pass::Start, group, schedule, context, team);
        for substep in 0..context.step.count {
            if substep > 0 {
                self.each_body(
                    team,
                    #[inline(always)]
                    |block| block.accelerate(context),
                );
            }
            self.media.before_push(substep, context, team);
            self.sweep(Pass::Push, group, schedule, context, team);
            self.each_block(group, schedule, team, |block, plan| block.push(substep, plan, scene));
            self.each_body(
                team,
                #[inline(always)]
                |block| block.advance(group.has_joints, context),
            );
            self.each_block(group, schedule, team, |block, plan| block.advance(substep, plan, scene));
            let pass = if substep + 1 < context.step.count { Pass::Relax } else { Pass::Finish };
            self.sweep(pass, group, schedule, context, team);
            self.each_block(group, schedule, team, |block, plan| block.relax(substep, plan, scene));
        }
        self.each_block(group, schedule, team, |block, _| block.finish(scene));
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
        for range in [&group.bodies, &group.guests] {
            team.for_each(self.bodies.take(range.len().div_ceil(L::WIDTH)), BODY_GRAIN / L::WIDTH, |first, blocks| {
                vectorized!(
                    L,
                    for (block, start) in blocks.iter_mut().zip(range.clone().skip(first * L::WIDTH).step_by(L::WIDTH))
                    {
                        block.start(&schedule.bodies[start..range.end.min(start + L::WIDTH)], start, context);
                    }
                );
            });
        }
    }

    fn each_body(&mut self, team: &mut Team<'_>, work: impl Fn(&mut BodyBlock<L>) + Sync) {
        team.for_each(&mut self.bodies.blocks[..self.bodies.next], BODY_GRAIN / L::WIDTH, |_, blocks| {
            vectorized!(
                L,
                for block in blocks {
                    work(block);
                }
            );
        });
    }

    fn sweep(&mut self, pass: Pass, group: &Group, schedule: &Schedule, context: &Context<'_>, team: &mut Team<'_>) {
        self.wide.rewind();
        self.serial.rewind();
        for Batch { kernel, range, is_serial } in &schedule.batches[group.batches.clone()] {
            let (placed, alone) = (&schedule.placed[range.clone()], &mut Team::default());
            if *is_serial {
                self.serial.sweep(*kernel, placed, pass, context, alone);
            } else {
                self.wide.sweep(*kernel, placed, pass, context, team);
            }
        }
    }
}
