//! The soft step's kernels for joints, with one joint in each lane.
//!
//! They serve nets that are too large to factorise, and joints that only pull. The
//! [direct solver](crate::dynamics::direct) takes all other joints, and every gear.

mod drive;
mod frame;
mod load;
mod pivot;
mod row;
mod slider;
mod tether;

pub(crate) use frame::{Anchors, Pose, Start};
pub(crate) use load::bearable_share;
pub(crate) use pivot::PivotBlock;
pub(crate) use slider::SliderBlock;
pub(crate) use tether::TetherBlock;
