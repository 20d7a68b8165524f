//! What a game puts on its entities.

mod body;
mod collider;
mod joint;
mod surface;
mod water;

pub use body::*;
pub use collider::Collider;
pub use joint::Joint;
pub(crate) use joint::{Anchors, Layout};
pub use surface::*;
pub use water::WaterRegion;
