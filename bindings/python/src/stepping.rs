//! Steps worlds while other Python threads run.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use pyo3::prelude::*;
use stun2d_facade::{self as facade, Contact};

use crate::argument::{number, truth};
use crate::error::OrRaise;
use crate::reply::ContactFields;
use crate::world::World;

/// Takes one step. After a hook has raised an exception, the step ends without the hook, and then raises it.
pub fn step(py: Python<'_>, world: &mut facade::World, dt: Option<f32>, hook: Option<Py<PyAny>>) -> PyResult<()> {
    let Some(hook) = hook else { return py.detach(|| world.step(dt, None)).or_raise() };
    let mut hooked = Ok(());
    let mut relay = |contact: &mut Contact| {
        if hooked.is_ok() {
            hooked = Python::attach(|py| call_hook(hook.bind(py), contact));
        }
    };
    let stepped = py.detach(|| world.step(dt, Some(&mut relay)));
    hooked.and(stepped.or_raise())
}

/// `hook` takes the contact's fields, and gives a `stun2d.Contact`.
fn call_hook(hook: &Bound<'_, PyAny>, contact: &mut Contact) -> PyResult<()> {
    let edited = hook.call1((ContactFields::from(*contact),))?;
    let read = |name| number(name, &edited.getattr(name)?);
    let numbers = [read("friction")?, read("restitution")?, read("surface_speed")?];
    contact.is_vetoed = truth("is_vetoed", &edited.getattr("is_vetoed")?)?.into();
    [contact.friction, contact.restitution, contact.surface_speed] = numbers;
    Ok(())
}

/// Gives each world so many steps. A world that fails stops there, and the first such error is raised at the end.
///
/// The threads last only for the call, since a pool would have none in a child of `fork`.
#[pyfunction]
pub fn step_all(py: Python<'_>, worlds: Vec<Bound<'_, World>>, steps: u64, threads: Option<usize>) -> PyResult<()> {
    let mut guards = worlds.iter().map(|world| world.get().lock()).collect::<PyResult<Vec<_>>>()?;
    let mut outcomes = vec![Ok(()); guards.len()];
    let queue = Mutex::new(Vec::from_iter(guards.iter_mut().map(|guard| &mut **guard).zip(&mut outcomes)));
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get)).min(worlds.len());
    let next = || queue.lock().ok()?.pop();
    let work = || {
        while let Some((world, outcome)) = next() {
            *outcome = (0..steps).try_for_each(|_| world.step(None, None));
        }
    };
    py.detach(|| {
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    });
    outcomes.into_iter().enumerate().try_for_each(|(index, outcome)| {
        outcome.map_err(|error| facade::Error { message: format!("worlds[{index}]: {error}"), ..error }).or_raise()
    })
}
