//! What happens in the playground, apart from how it is shown.
//!
//! There are two kinds of change. A [`Build`] changes the [`Document`], which is what is saved, and starts the level
//! again. An [`Edit`] changes the scene at play, and lasts only on the timeline.

mod belts;
mod build;
mod document;
mod edit;
mod files;
mod framing;
mod history;
mod host;
mod imports;
mod keeping;
mod levels;
mod link;
mod moment;
mod picking;
mod session;
mod soft;
mod stroke;
#[cfg(test)]
pub mod tests;
mod things;
mod timeline;
mod toys;

pub use belts::fastest_belt;
pub use build::{Build, Figure, Tie};
pub use document::{Document, Origin};
pub use edit::{Edit, Grip};
#[cfg(target_arch = "wasm32")]
pub use files::LARGEST_FILE;
pub use files::{Content, Dropped, MOST_FILES, is_read_from_folders};
pub use framing::framing;
pub use host::Host;
pub use keeping::Saving;
pub use session::Session;
pub use things::{BODY, JOINT, LIQUID, SOFT_BODY, Thing};
pub use timeline::Sample;
pub use toys::Toy;
