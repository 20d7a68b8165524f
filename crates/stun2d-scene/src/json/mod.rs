//! JSON as people save it, and as they like to read it.
//!
//! `serde_json` lost because it has no comments, trailing commas or keys in any case, and because serde's `flatten`
//! and `tag` buffer each object, which is slow and forgets where a bad value stood. Here the reader and the writer
//! share one rule instead: the keys of an enum's variant stand beside its tag, in the object that holds the tag.

mod keys;
mod layout;
mod read;
mod scan;
mod write;

pub(crate) use read::{UnknownKeys, read, whole_number};
pub(crate) use scan::Scanner;
pub(crate) use write::write;
