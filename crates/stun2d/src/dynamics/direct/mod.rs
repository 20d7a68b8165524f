//! The direct solver: finds the impulses of all the constraints of a block at once, by a sparse factorisation.
//!
//! A step is leapfrog with constraints, which is known as RATTLE (Andersen, 1983). With sub-steps of length h:
//!
//! ```text
//! biased   u ← u + Δ + M⁻¹ Jᵀ(x) p      p keeps the constraints at x + h u
//! move     x ← x + h u                  and closes any error that the load does not explain
//! relax    v = u + Δ + M⁻¹ Jᵀ(x) p      once, at the end: p keeps them at the velocity v
//! ```
//!
//! M is the masses, J the Jacobian of the constraints, and Δ what gravity, water and the soft constraints add to the
//! velocity. The first biased pass and the relaxing each span half a sub-step, so u is the velocity in the middle of
//! one.
//!
//! | File | Job |
//! |---|---|
//! | [`block`] | takes a block through those passes |
//! | [`row`], [`rows`] | give each impulse as a function of its speed |
//! | [`contact`], [`joint`], [`freedom`] | make the rows |
//! | [`contact_features`], [`linkage`], [`gear`] | follow their geometry |
//! | [`system`], [`jacobian`], [`interior`], [`tolerance`] | solve one pass |
//! | [`stiffness`] | sizes the rows, and keeps light links stable under tension |
//! | [`closing`], [`breaking`] | close errors, and break joints |
//! | [`impact`] | solves an impact among several contacts and joints |

mod block;
mod breaking;
mod closing;
mod contact;
mod contact_features;
mod freedom;
mod gear;
mod impact;
mod interior;
mod jacobian;
mod joint;
mod linkage;
mod node;
mod row;
mod rows;
mod stiffness;
mod system;
mod tolerance;

pub(crate) use block::BlockSolver;

use crate::collision::narrow_phase::ContactPair;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::constraint::{Context, Quad};
use crate::dynamics::islands::{Kernel, Plan};
use crate::dynamics::joints::JointRecord;
use crate::dynamics::shape::Shapes;
use crate::storage::Registry;
use crate::tuning::work::PREFETCH_DISTANCE;

/// All that a block can reach while it is solved.
#[derive(Clone, Copy)]
pub(crate) struct BlockInputs<'a> {
    pub context: &'a Context<'a>,
    /// The body in each slot, from the first.
    pub bodies: &'a [BodyIndex],
    pub pairs: &'a [ContactPair],
    pub joint_records: &'a Registry<JointRecord>,
    pub shapes: &'a Shapes,
    /// Whether any constraint reads the table of poses.
    pub has_soft_joints: bool,
}

impl BlockInputs<'_> {
    /// Starts to load the first joints of a block that is soon to be solved.
    pub fn prefetch(&self, plan: &Plan<'_>) {
        for (member, &joint) in plan.members.iter().zip(plan.indices).take(PREFETCH_DISTANCE) {
            if member.kernel != Kernel::Contact {
                self.context.prefetch_joint(joint);
            }
        }
    }
}

#[inline(always)]
fn widen<D: stun2d_lanes::Doubles>([a, b, c, d]: Quad) -> D {
    D::new([a.into(), b.into(), c.into(), d.into()])
}

#[inline(always)]
fn narrow<D: stun2d_lanes::Doubles>(values: D) -> Quad {
    let [a, b, c, d] = values.to_array();
    [a as f32, b as f32, c as f32, d as f32]
}

/// Runs a block of code compiled for the instructions of some `Doubles`.
macro_rules! vectorized {
    ($doubles:ty, $work:expr) => {
        <$doubles as stun2d_lanes::Doubles>::vectorize(
            #[inline(always)]
            || $work,
        )
    };
}
use vectorized;
