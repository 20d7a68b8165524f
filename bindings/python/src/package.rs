//! Finds the classes of the Python package that values are made of.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use stun2d_facade::Thing;

/// `stun2d.Vec2`.
pub fn vector_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "stun2d", "Vec2")
}

/// `stun2d.Handle`.
pub fn handle_base(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "stun2d", "Handle")
}

/// The class of one kind of handle, which is named as the [`Thing`] is: `stun2d.Body`, and so on.
pub fn handle_class(py: Python<'_>, thing: Thing) -> PyResult<&Bound<'_, PyAny>> {
    static CLASSES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let find = |thing| Ok(py.import("stun2d")?.getattr(format!("{thing:?}"))?.unbind());
    let classes = CLASSES.get_or_try_init(py, || Thing::ALL.iter().map(find).collect::<PyResult<_>>())?;
    Ok(classes[thing as usize].bind(py))
}
