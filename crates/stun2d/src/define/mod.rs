//! What a game hands to a world: descriptions of bodies, shapes and joints, and the world's settings.

mod belt;
mod body;
mod filter;
mod joint;
mod material;
mod settings;
mod shape;

pub(crate) use belt::Freedom;
pub use belt::{Belt, BeltRegion};
pub use body::{Body, BodyType};
pub(crate) use body::{BodyOptions, MassOverrides};
pub use filter::Filter;
pub(crate) use joint::{Frame, JointOptions};
pub use joint::{Joint, JointKind, Motor, Spring};
pub use material::Combine;
pub(crate) use material::Material;
pub use settings::Settings;
pub(crate) use settings::Tolerances;
pub(crate) use shape::ShapeOptions;
pub use shape::{Geometry, Shape};
