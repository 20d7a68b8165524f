//! Turns the facade's replies and records into Python values.
//!
//! A record becomes the dict that its JSON would be, so that `stun2d._decoding` reads both in one way.

use bytemuck::cast_slice;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyDict};
use stun2d_facade::{Contact, EVENT_KINDS, Event, REMOVALS, Reply, Subject, Thing};

use crate::package::{handle_class, vector_class};

/// An id becomes a handle that belongs to `owner`. An array becomes its bytes, for NumPy to view.
pub fn value<'py>(reply: Reply, owner: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = owner.py();
    let handle = |thing, bits: u64| handle_class(py, thing)?.call1((owner, bits));
    match reply {
        Reply::None => Ok(py.None().into_bound(py)),
        Reply::Bool(truth) => truth.into_bound_py_any(py),
        Reply::Number(number) => number.into_bound_py_any(py),
        Reply::Integer(number) => number.into_bound_py_any(py),
        Reply::Vector([x, y]) => vector_class(py)?.call1((x, y)),
        Reply::Id(thing, bits) => handle(thing, bits),
        Reply::Ids(thing, ids) => {
            ids.into_iter().map(|bits| handle(thing, bits)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Reply::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Reply::Points(points) => Ok(PyByteArray::new(py, cast_slice(&points)).into_any()),
        Reply::Mesh(mesh) => {
            let arrays = [cast_slice(&mesh.positions), cast_slice(&mesh.rest_positions), cast_slice(&mesh.triangles)];
            arrays.map(|bytes| PyByteArray::new(py, bytes)).into_bound_py_any(py)
        }
        Reply::Json(text) => LOADS.import(py, "json", "loads")?.call1((text,)),
    }
}

#[derive(IntoPyObject)]
struct Tagged {
    id: u64,
    tag: u64,
}

#[derive(IntoPyObject)]
struct Collider {
    body: Tagged,
    shape: Tagged,
}

impl From<Subject> for Collider {
    fn from(Subject { id, tag, shape, shape_tag }: Subject) -> Self {
        Self { body: Tagged { id, tag }, shape: Tagged { id: shape, tag: shape_tag } }
    }
}

#[derive(IntoPyObject)]
struct EventFields {
    kind: &'static str,
    reason: &'static str,
    point: [f32; 2],
    normal: [f32; 2],
    speed: f32,
    impulse: f32,
    material_ids: [u32; 2],
    area: f32,
}

/// The fields that any event has, and the subjects of this one under their names.
pub fn event(py: Python<'_>, event: Event) -> PyResult<Bound<'_, PyDict>> {
    let Event { subjects, kind, reason, point, normal, speed, impulse, material_ids, area, .. } = event;
    let (kind, reason) = (EVENT_KINDS[kind as usize], REMOVALS[reason as usize]);
    let dict =
        EventFields { kind: kind.name, reason, point, normal, speed, impulse, material_ids, area }.into_pyobject(py)?;
    for (&(name, thing), subject) in kind.subjects.iter().zip(subjects) {
        match thing {
            Thing::Shape => dict.set_item(name, Collider::from(subject))?,
            _ => dict.set_item(name, Tagged { id: subject.id, tag: subject.tag })?,
        }
    }
    Ok(dict)
}

/// What a hook is told.
#[derive(IntoPyObject)]
pub struct ContactFields {
    a: Collider,
    b: Collider,
    point: [f32; 2],
    normal: [f32; 2],
    relative_velocity: [f32; 2],
    separation: f32,
    friction: f32,
    restitution: f32,
    surface_speed: f32,
    is_vetoed: bool,
}

impl From<Contact> for ContactFields {
    fn from(contact: Contact) -> Self {
        Self {
            a: contact.a.into(),
            b: contact.b.into(),
            point: contact.point,
            normal: contact.normal,
            relative_velocity: contact.relative_velocity,
            separation: contact.separation,
            friction: contact.friction,
            restitution: contact.restitution,
            surface_speed: contact.surface_speed,
            is_vetoed: contact.is_vetoed != 0,
        }
    }
}
