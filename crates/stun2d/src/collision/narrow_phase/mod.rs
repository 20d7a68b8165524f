//! The life of a contact: made for a new pair, updated every step, reported, and removed.

mod gaps;
mod hook;
mod lifecycle;
mod narrow;
mod occlusion;
mod prediction;
mod recycling;
mod report;
pub(crate) mod saving;
mod store;
mod surface;
mod update;

pub use hook::ContactEdit;
pub(crate) use hook::{Hook, ask_hook, run_hook};
pub(crate) use lifecycle::{add_contact, commit_changes, describe, refresh_contact, remove_contact};
pub(crate) use narrow::{Change, Distance, Updater};
pub(crate) use report::{Hit, Reporter, closing_speed, contact_point};
pub(crate) use store::{Contacts, Link, LinkFlags, Manifold, Zone};
pub(crate) use surface::{Neighbours, Pair, Passing, add_belts, catches, has_seams};
pub(crate) use update::solid_size;

use crate::collision::broad_phase::Proxies;
use crate::dynamics::Tolerances;
use crate::dynamics::body::Bodies;
use crate::dynamics::shape::Shapes;

/// The parts of a world that say where everything is.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub proxies: &'a Proxies,
    pub tolerances: &'a Tolerances,
}
