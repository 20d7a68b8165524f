//! The facade's world, behind a lock.
//!
//! Nothing waits for the lock, so nothing can deadlock: a world that is in use raises `BusyError`. Only a step lets
//! Python code run while it holds the lock. All else converts its arguments before, and its result after.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, TryLockError};

use bytemuck::cast_slice;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use stun2d_facade::{self as facade, Call, Drawing, Hit, Reading, Reply, Writing};

use crate::argument::{self, Argument};
use crate::error::{BusyError, Error, InvalidValueError, OrRaise};
use crate::level::Prefab;
use crate::{reply, stepping};

static CALLS: LazyLock<HashMap<&str, &Call>> = LazyLock::new(|| Call::all().map(|call| (call.name, call)).collect());

#[pyclass(frozen, module = "stun2d._native")]
pub struct World(Mutex<facade::World>);

impl World {
    pub fn lock(&self) -> PyResult<MutexGuard<'_, facade::World>> {
        self.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => BusyError::new_err(
                "the world is in a step; use it after the step, and not from a hook or from another thread",
            ),
            TryLockError::Poisoned(_) => Error::new_err("a fault in the engine has ended this world; load a snapshot"),
        })
    }
}

impl From<facade::World> for World {
    fn from(world: facade::World) -> Self {
        Self(Mutex::new(world))
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(settings: &str) -> PyResult<Self> {
        facade::World::new(settings).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn load(snapshot: &Bound<'_, PyAny>) -> PyResult<Self> {
        facade::World::load(&argument::bytes("snapshot", snapshot)?).map(Self::from).or_raise()
    }

    /// Makes any call of the facade's table.
    fn call<'py>(
        &self,
        owner: &Bound<'py, PyAny>,
        name: &str,
        target: u64,
        values: Vec<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let call = CALLS.get(name).copied().map_or_else(|| Call::named(name), Ok).or_raise()?;
        let convert = |(parameter, value)| Argument::new(parameter, value, owner);
        let arguments = call.parameters.iter().zip(&values).map(convert).collect::<PyResult<Vec<_>>>()?;
        let reply = self.lock()?.call(call, target, &Vec::from_iter(arguments.iter().map(Argument::value)));
        reply::value(reply.or_raise()?, owner)
    }

    fn step(&self, py: Python<'_>, dt: Option<Bound<'_, PyAny>>, hook: Option<Py<PyAny>>) -> PyResult<()> {
        let dt = dt.map(|dt| argument::number("dt", &dt)).transpose()?;
        stepping::step(py, &mut *self.lock()?, dt, hook)
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let events = Vec::from_iter(self.lock()?.events());
        events.into_iter().map(|event| reply::event(py, event)).collect()
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(self.lock()?.clone().into())
    }

    fn copy_from(&self, source: &Self) -> PyResult<()> {
        if !std::ptr::eq(self, source) {
            self.lock()?.clone_from(&*source.lock()?);
        }
        Ok(())
    }

    fn diff(&self, other: &Self) -> PyResult<Vec<String>> {
        Ok(if std::ptr::eq(self, other) { Vec::new() } else { self.lock()?.diff(&*other.lock()?) })
    }

    fn save(&self) -> PyResult<Vec<u8>> {
        Ok(self.lock()?.save())
    }

    fn restore(&self, snapshot: &Bound<'_, PyAny>) -> PyResult<()> {
        let snapshot = argument::bytes("snapshot", snapshot)?;
        self.lock()?.restore(&snapshot).or_raise()
    }

    fn source(&self) -> PyResult<Option<String>> {
        Ok(self.lock()?.source())
    }

    fn spawn<'py>(&self, owner: &Bound<'py, PyAny>, prefab: &Prefab, placement: &str) -> PyResult<Bound<'py, PyAny>> {
        let spawned = self.lock()?.spawn(&prefab.0, placement).or_raise()?;
        reply::value(Reply::Json(spawned), owner)
    }

    /// The bytes of the figures, and those of their points.
    fn draw(&self, blend: f32, with_contacts: bool) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let mut drawing = Drawing::default();
        self.lock()?.draw(blend, with_contacts, &mut drawing);
        Ok((cast_slice(&drawing.figures).to_vec(), cast_slice(&drawing.points).to_vec()))
    }

    /// The bytes of the ids of all bodies.
    fn body_ids<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let ids = Vec::from_iter(self.lock()?.engine().bodies().map(|body| body.id().to_bits()));
        Ok(PyBytes::new(py, cast_slice(&ids)))
    }

    fn read_poses(&self, py: Python<'_>, ids: PyBuffer<u64>, out: PyBuffer<f32>, blend: Option<f32>) -> PyResult<()> {
        self.read(py, blend.map_or(Reading::Pose, Reading::PoseAt), &ids, &out)
    }

    fn read_velocities(&self, py: Python<'_>, ids: PyBuffer<u64>, out: PyBuffer<f32>) -> PyResult<()> {
        self.read(py, Reading::Velocity, &ids, &out)
    }

    fn write(&self, py: Python<'_>, what: &str, ids: PyBuffer<u64>, rows: PyBuffer<f32>) -> PyResult<()> {
        let writing = match what {
            "poses" => Writing::Pose,
            "velocities" => Writing::Velocity,
            "forces" => Writing::Force,
            "impulses" => Writing::Impulse,
            _ => return Err(InvalidValueError::new_err(format!("{what} cannot be written"))),
        };
        let (ids, rows) = (ids.to_vec(py)?, rows.to_vec(py)?);
        self.lock()?.write(writing, &ids, rows.as_chunks().0).or_raise()
    }

    fn add_particles(
        &self,
        py: Python<'_>,
        liquid: u64,
        points: PyBuffer<f32>,
        velocities: PyBuffer<f32>,
    ) -> PyResult<()> {
        let (points, velocities) = (points.to_vec(py)?, velocities.to_vec(py)?);
        self.lock()?.add_particles(liquid, points.as_chunks().0, velocities.as_chunks().0).or_raise()
    }

    /// `out` is the bytes of the hits.
    fn cast_rays(&self, py: Python<'_>, rays: PyBuffer<f32>, filter: &str, out: PyBuffer<u8>) -> PyResult<()> {
        let rays = rays.to_vec(py)?;
        let (rays, _) = rays.as_chunks();
        let mut hits = vec![Hit::default(); rays.len()];
        self.lock()?.cast_rays(rays, Some(filter), &mut hits).or_raise()?;
        out.copy_from_slice(py, cast_slice(&hits))
    }
}

impl World {
    fn read(&self, py: Python<'_>, reading: Reading, ids: &PyBuffer<u64>, out: &PyBuffer<f32>) -> PyResult<()> {
        let ids = ids.to_vec(py)?;
        let mut rows = vec![[0.0; 3]; ids.len()];
        self.lock()?.read(reading, &ids, &mut rows).or_raise()?;
        out.copy_from_slice(py, rows.as_flattened())
    }
}
