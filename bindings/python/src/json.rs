//! Writes definitions as JSON, from dicts, sequences, NumPy's arrays and scalars, and handles.

use std::fmt::{self, Display};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde_json::{Map, Value, json};
use stun2d_facade::Thing;

use crate::argument::{id, text};
use crate::error::{InvalidValueError, invalid, wrong_type};
use crate::package::handle_base;

/// The depth that a scene file may have. It also ends the walk through a list that holds itself.
const DEEPEST: usize = 100;

/// The JSON of a value. `name` begins the message of an error, and any handle in the value must belong to `owner`.
#[pyfunction]
pub fn to_json(name: &str, value: &Bound<'_, PyAny>, owner: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(Writer { owner }.write(value, &Place { parent: None, step: Step::Key(name), depth: 0 })?.to_string())
}

/// The way to a value, which is shown as `body.shapes[0].radius`.
struct Place<'a> {
    parent: Option<&'a Self>,
    step: Step<'a>,
    depth: usize,
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Place<'a> {
    fn child(&'a self, step: Step<'a>) -> Self {
        Self { parent: Some(self), step, depth: self.depth + 1 }
    }

    /// Of all the ids in definitions, only those of a gear's joints are not of bodies.
    fn thing(&self) -> Thing {
        if matches!(self.step, Step::Key("joint_a" | "joint_b")) { Thing::Joint } else { Thing::Body }
    }
}

impl Display for Place<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parent.map_or(Ok(()), |parent| parent.fmt(out))?;
        match self.step {
            Step::Key(key) if self.parent.is_none() => out.write_str(key),
            Step::Key(key) => write!(out, ".{key}"),
            Step::Index(index) => write!(out, "[{index}]"),
        }
    }
}

struct Writer<'a, 'py> {
    owner: &'a Bound<'py, PyAny>,
}

impl Writer<'_, '_> {
    fn write(&self, value: &Bound<'_, PyAny>, place: &Place<'_>) -> PyResult<Value> {
        if place.depth > DEEPEST {
            let message = format!("a value is nested more than {DEEPEST} deep; give one that does not hold itself");
            Err(InvalidValueError::new_err(message))
        } else if value.is_none() {
            Ok(Value::Null)
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Ok(truth.is_true().into())
        } else if value.is_instance_of::<PyFloat>() {
            real(value, place)
        } else if value.is_instance_of::<PyInt>() {
            let whole = value.extract::<i64>().map(Value::from).or_else(|_| value.extract::<u64>().map(Value::from));
            whole.or_else(|_| real(value, place))
        } else if value.is_instance_of::<PyString>() {
            text(place, value).map(Value::from)
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            self.list(value, place)
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            self.object(mapping, place)
        } else {
            self.not_built_in(value, place)
        }
    }

    fn not_built_in(&self, value: &Bound<'_, PyAny>, place: &Place<'_>) -> PyResult<Value> {
        let py = value.py();
        if value.is_instance(handle_base(py)?)? {
            let bits = id(place, value, place.thing(), self.owner)?;
            return Ok(json!([bits as u32, bits >> 32]));
        }
        // This is how NumPy gives the built-in form of an array or a scalar. Its widest float has none.
        if let Ok(built_in) = value.call_method0(intern!(py, "tolist"))
            && !built_in.hasattr(intern!(py, "tolist"))?
        {
            return self.write(&built_in, place);
        }
        if value.len().is_ok() {
            self.list(&py.get_type::<PyList>().call1((value,))?, place)
        } else {
            real(value, place)
        }
    }

    fn list(&self, items: &Bound<'_, PyAny>, place: &Place<'_>) -> PyResult<Value> {
        items
            .try_iter()?
            .enumerate()
            .map(|(index, item)| self.write(&item?, &place.child(Step::Index(index))))
            .collect()
    }

    fn object(&self, mapping: &Bound<'_, PyMapping>, place: &Place<'_>) -> PyResult<Value> {
        let mut object = Map::new();
        for item in mapping.items()? {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
            let key = text(format_args!("a key of {place}"), &key)?;
            object.insert(key.to_owned(), self.write(&value, &place.child(Step::Key(key)))?);
        }
        Ok(object.into())
    }
}

/// JSON has no infinity. The engine takes the greatest `f32` for it.
fn real(value: &Bound<'_, PyAny>, place: &Place<'_>) -> PyResult<Value> {
    let wanted = "a number, a string, a list, a dict or a handle";
    match value.extract::<f64>().map_err(|_| wrong_type(place, value, wanted))? {
        number if number.is_nan() => Err(invalid(place, value, "a number")),
        number if number.is_infinite() => Ok(f64::from(f32::MAX).copysign(number).into()),
        number => Ok(number.into()),
    }
}
