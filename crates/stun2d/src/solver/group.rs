//! Takes one group of islands through all its sub-steps.

use super::Job;
use super::bodies::BodyBlock;
use super::media::Media;
use crate::constraint::{Constraint, ContactBlock, Context, Placed, Substep};
use crate::islands::{Batch, Group, Kernel, Schedule};
use crate::joints::{Family, Gear, PivotBlock, SliderBlock, TetherBlock};
use crate::lean::Lean;
use crate::math::wide::vectorized;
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
            Kernel::Joint(Family::Gear) => unreachable!("gears have no lanes"),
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
    gears: Blocks<Gear>,
    media: Media<L>,
}

impl<L: Lanes> Workspace<L> {
    pub fn solve(&mut self, group: &Group, job: Job<'_>, mut context: Context<'_>, team: &mut Team<'_>) {
        if group.effort > 0 {
            context.step = Substep::new(job.settings, job.tolerances, job.dt, group.effort);
        }
        if !group.can_strain {
            context.step.compliance = 0.0;
        }
        let (schedule, context) = (job.schedule, &context);
        self.load_bodies(group, schedule, context, team);
        self.media.start(group, job, context, team);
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
            self.each_body(
                team,
                #[inline(always)]
                |block| block.advance(group.has_joints, context),
            );

            self.sweep(
                if substep + 1 < context.step.count { Pass::Relax } else { Pass::Finish },
                group,
                schedule,
                context,
                team,
            );
        }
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
        self.gears.next = 0;
        for Batch { kernel, range, is_serial } in &schedule.batches[group.batches.clone()] {
            let (placed, alone) = (&schedule.placed[range.clone()], &mut Team::default());
            match kernel {
                Kernel::Joint(Family::Gear) => self.gears.sweep(placed, pass, context, alone),
                _ if *is_serial => self.serial.sweep(*kernel, placed, pass, context, alone),
                _ => self.wide.sweep(*kernel, placed, pass, context, team),
            }
        }
    }
}
