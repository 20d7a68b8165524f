//! What happens in the playground, apart from how it is shown.

mod edit;
mod files;
mod framing;
mod session;
#[cfg(test)]
pub mod tests;
mod timeline;

pub use edit::{Edit, Toy};
pub use files::{Content, Dropped};
pub use framing::framing;
pub use session::{Session, Source};
