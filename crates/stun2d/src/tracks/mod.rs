//! Linked belts: closed loops of hinged links around wheels.
//!
//! The links and their hinges are ordinary bodies and joints, so a step knows nothing of tracks. A track only lays
//! them out, and remembers which they are.

mod define;
pub(crate) mod layout;

pub use define::Track;

use crate::id::{BodyId, JointId};
use crate::store::Registry;

/// What a track was made from and of. Any of the things that it names may have been removed since.
#[derive(Clone)]
pub(crate) struct TrackRecord {
    pub definition: Track,
    /// Clockwise around the loop.
    pub links: Vec<BodyId>,
    /// Each joins the link of its index to the next.
    pub hinges: Vec<JointId>,
    pub link_length: f32,
}

impl Default for TrackRecord {
    fn default() -> Self {
        Self { definition: Track::new([], 0, 0.0), links: Vec::new(), hinges: Vec::new(), link_length: 0.0 }
    }
}

pub(crate) type Tracks = Registry<TrackRecord>;
