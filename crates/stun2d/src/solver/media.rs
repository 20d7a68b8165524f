//! Fluids and fields, as the solver applies them in each sub-step.

use super::Job;
use crate::constraint::Context;
use crate::islands::Group;
use std::marker::PhantomData;
use stun2d_lanes::{Lanes, Team};

/// The bodies of a group that a fluid or a field acts on.
#[derive(Default)]
pub(super) struct Media<L>(PhantomData<L>);

impl<L: Lanes> Media<L> {
    /// After the bodies are loaded and before the constraints read their masses.
    pub fn start(&mut self, _group: &Group, _job: Job<'_>, _context: &Context<'_>, _team: &mut Team<'_>) {}

    /// After gravity and the warm start, before the constraints push.
    pub fn before_push(&mut self, _substep: u32, _context: &Context<'_>, _team: &mut Team<'_>) {}

    /// After the bodies have moved, before the constraints relax.
    pub fn before_relax(&mut self, _substep: u32, _context: &Context<'_>, _team: &mut Team<'_>) {}
}
