//! The bytes of a save game: its envelope, and how each kind of value is written.
//!
//! Every field is named here in the order in which it is written, so the format does not follow from the layout of a
//! struct, and a field that is added to a saved one does not compile until it has a place. What the durable part
//! of a released format holds must never change: raise the format, and go on reading the old one.

mod codec;
mod definitions;
mod envelope;
mod events;
mod geometry;

pub(crate) use codec::{Reader, Saved, Writer, choices, record};
pub(crate) use envelope::Parts;

use crate::error::{Error, Result};
use crate::world::World;

/// Names the results of this release. Releases with the same number give the same bits for the same calls, so peers
/// should compare it before they play, and a snapshot resumes exactly only under the number that saved it.
pub const SIMULATION_VERSION: u32 = 2;

/// What [`World::load`] finds in a snapshot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The world, with the ids that it had.
    pub world: World,
    /// The bytes that were given to [`World::save`].
    pub user_data: Vec<u8>,
    /// Whether the world will run on with the bits of an unbroken run. If not, as after a change of
    /// [`SIMULATION_VERSION`], it is whole but its contacts have been found anew.
    pub is_exact: bool,
}

#[cold]
pub(crate) fn damaged(fault: impl std::fmt::Display) -> Error {
    Error::Snapshot { problem: format!("is damaged ({fault}); load another copy or an earlier save") }
}

pub(crate) fn ensure(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(damaged(fault)) }
}
