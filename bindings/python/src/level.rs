//! The facade's levels and prefabs. Neither changes once it is made.

use std::io;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use stun2d_facade as facade;

use crate::argument::{bytes, text, vector};
use crate::error::OrRaise;
use crate::world::World;

#[pyclass(frozen, module = "stun2d._native")]
pub struct Level(facade::Level);

#[pymethods]
impl Level {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, options: &str) -> PyResult<Self> {
        py.detach(|| facade::Level::open(&path, Some(options))).map(Self).or_raise()
    }

    /// The importers may look for a file that is not there, so only they decide what an `OSError` of `read_file` means.
    /// Any other exception is raised.
    #[staticmethod]
    fn parse(data: &Bound<'_, PyAny>, path: PathBuf, options: &str, read_file: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut raised = None;
        let read = |path: &Path| {
            read_file.call1((path,)).and_then(|file| bytes("the result of read_file", &file)).map_err(|error| {
                if error.is_instance_of::<PyOSError>(data.py()) {
                    return error.into();
                }
                raised.get_or_insert(error);
                io::Error::from(io::ErrorKind::Other)
            })
        };
        let level = facade::Level::parse(&bytes("data", data)?, &path, Some(options), read);
        raised.map_or_else(|| level.map(Self).or_raise(), Err)
    }

    #[staticmethod]
    fn example(name: &Bound<'_, PyAny>) -> PyResult<Self> {
        facade::Level::example(text("name", name)?).map(Self).or_raise()
    }

    #[staticmethod]
    fn examples() -> Vec<(&'static str, &'static str)> {
        facade::Level::examples().collect()
    }

    #[staticmethod]
    fn from_world(world: &World) -> PyResult<Self> {
        Ok(Self(facade::Level::from_world(&*world.lock()?)))
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    fn build(&self, py: Python<'_>) -> PyResult<World> {
        py.detach(|| self.0.clone().into_world()).map(World::from).or_raise()
    }
}

#[pyclass(frozen, module = "stun2d._native")]
pub struct Prefab(pub facade::Prefab);

#[pymethods]
impl Prefab {
    #[staticmethod]
    fn from_scene(text: &str) -> PyResult<Self> {
        facade::Prefab::from_scene(text).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_world(world: &World) -> PyResult<Self> {
        Ok(Self(facade::Prefab::from_world(&*world.lock()?)))
    }

    #[staticmethod]
    fn from_bodies(world: &World, ids: Vec<u64>, origin: &Bound<'_, PyAny>) -> PyResult<Self> {
        let origin = vector("origin", origin)?;
        facade::Prefab::from_bodies(&*world.lock()?, &ids, origin).map(Self).or_raise()
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }
}
