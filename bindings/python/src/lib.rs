//! The native module of the Python package of stun2d, `stun2d._native`. `_native.pyi` has its types.
//!
//! It only carries values to the facade and back. What users see is the Python in `package/stun2d`.

#![forbid(unsafe_code)]

mod argument;
mod error;
mod json;
mod level;
mod package;
mod reply;
mod stepping;
mod world;

use pyo3::prelude::*;
use stun2d_facade::{Call, Drawing, EVENT_KINDS, ROLES};

#[pymodule]
#[pyo3(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<world::World>()?;
    module.add_class::<level::Level>()?;
    module.add_class::<level::Prefab>()?;
    module.add_function(wrap_pyfunction!(stepping::step_all, module)?)?;
    module.add_function(wrap_pyfunction!(json::to_json, module)?)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("CALLS", Vec::from_iter(Call::all().map(|call| call.name)))?;
    module.add("EVENT_KINDS", Vec::from_iter(EVENT_KINDS.iter().map(|kind| kind.name)))?;
    module.add("ROLES", ROLES)?;
    module.add("BACKGROUND", Drawing::BACKGROUND)
}
