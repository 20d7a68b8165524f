//! Joints.
//!
//! Each [kind](kinds) of joint is one short file, which says what the kind asks of its angle and of its length. The
//! solvers know only the four [families](Family) that the kinds fall into.

mod access;
mod copying;
mod definition;
mod draw;
mod frames;
pub(crate) mod kernels;
mod kinds;
mod lifecycle;
mod rope;
pub(crate) mod saving;
mod scaling;
mod setup;
mod store;
mod wrapping;

pub use access::{JointMut, JointRef};
pub(crate) use copying::{JointCopy, JointEnd, JointPlan};
pub use definition::{Joint, JointOptions, Motor, Spring};
pub(crate) use draw::draw_joint;
pub use kinds::JointKind;
pub(crate) use kinds::{Family, is_too_stiff};
pub(crate) use store::{DriveData, JointData, JointLink, JointRecord, Joints};
