//! Linked belts.

#[derive(Clone, Default)]
pub(crate) struct Tracks;
