//! Joints, machines and stacks under load, at the default settings and at 30 to 120 steps a second.

mod energy;
mod limits;
mod loads;
mod mechanisms;
mod ordinary;
pub mod random;
pub mod rigs;
pub mod trial;
