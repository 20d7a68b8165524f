//! Rigid-body dynamics: bodies, shapes and joints, and the solvers that move them.
//!
//! | Folder | Job |
//! |---|---|
//! | `body`, `shape`, `joints` | Each thing's definition, store, public calls, saving and drawing. |
//! | `islands` | Groups the bodies that touch or are joined, puts them to sleep, and chooses a solver for them. |
//! | `solver`, `constraint` | The soft step: a sub-stepped Gauss–Seidel solver, in SIMD lanes. |
//! | `direct`, `sparse` | The direct solver, for joints and heavy loads, and its Cholesky factorisation. |
//! | `ccd` | Continuous collision detection, and bounces. |
//!
//! [`Core`] holds the state of them all.

pub(crate) mod body;
pub(crate) mod ccd;
pub(crate) mod constraint;
mod core;
pub(crate) mod direct;
mod graph;
pub(crate) mod islands;
pub(crate) mod joints;
mod quarantine;
mod settings;
pub(crate) mod shape;
pub(crate) mod solver;
pub(crate) mod sparse;
mod step_forces;
mod validate;

pub(crate) use self::core::{Clock, Core};
pub(crate) use graph::{CONTACT_COLORS, Graph, JOINT_COLORS};
pub use settings::Settings;
pub(crate) use step_forces::StepForces;
