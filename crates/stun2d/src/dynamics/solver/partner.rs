//! Something outside the solver that moves in the same sub-steps as the bodies that it pushes, as liquid does.
//!
//! Those bodies are **coupled**. All their islands are in one group, which takes as many sub-steps as the partner needs. So
//! joints and contacts answer each push at once, and the partner always meets a body where it really is.

use crate::dynamics::constraint::Context;
use stun2d_lanes::Team;

/// It reads and writes the solver's tables. The warm start repeats whatever it has added to a velocity in a sub-step.
pub(crate) trait Partner {
    /// After gravity, the warm start and the fluids, and before the constraints.
    fn push(&mut self, substep: u32, context: &Context<'_>, team: &mut Team<'_>);

    /// After the bodies have moved, and the constraints have relaxed.
    fn follow(&mut self, context: &Context<'_>);
}
