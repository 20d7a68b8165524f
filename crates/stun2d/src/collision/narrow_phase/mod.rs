//! The narrow phase: keeps a contact manifold for each pair of parts that the broad phase has found to be near.
//!
//! ```text
//! added → apart, with a gap → close, with a manifold → touching, and solved → removed
//!         (gaps)              (recycling, update)       (report)
//! ```
//!
//! A contact is speculative: it exists a little before the parts touch, and lets them close by just their gap.

mod gaps;
mod hook;
mod lifecycle;
mod narrow;
mod occlusion;
mod prediction;
mod recycling;
mod report;
pub(crate) mod saving;
mod state;
mod store;
mod surface;
mod update;

pub use hook::ContactEdit;
pub(crate) use hook::{Hook, HookVerdict, ask_hook, run_hook};
pub(crate) use lifecycle::{add_contact, commit_changes, describe, refresh_contact, remove_contact};
pub(crate) use narrow::{Change, Distance, Updater};
pub(crate) use report::{Hit, Reporter, closing_speed, contact_point, is_reported};
pub(crate) use store::{ContactPair, Contacts, Manifold, PairFlags, Zone};
pub(crate) use surface::{Neighbours, Passing, PosedPair, add_belts, catches, has_seams};
pub(crate) use update::solid_size;

use crate::collision::broad_phase::Proxies;
use crate::dynamics::body::Bodies;
use crate::dynamics::shape::Shapes;
use crate::tuning::Tolerances;

/// The parts of a world that say where everything is.
#[derive(Clone, Copy)]
pub(crate) struct CollisionView<'a> {
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub proxies: &'a Proxies,
    pub tolerances: &'a Tolerances,
}
