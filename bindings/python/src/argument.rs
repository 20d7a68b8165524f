//! Turns Python values into the facade's arguments.
//!
//! `owner` is the `stun2d.World` that a call is made on. A handle among the arguments must belong to it.

use std::fmt::Display;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use stun2d_facade::{Kind, Parameter, Thing, Value};

use crate::error::{invalid, wrong_type};
use crate::json;
use crate::package::handle_class;

/// A [`Value`], with the memory that it may borrow.
pub enum Argument {
    Plain(Value<'static>),
    Bytes(Vec<u8>),
    Json(String),
}

impl Argument {
    /// Converts a value to the kind that its parameter takes.
    pub fn new(parameter: &Parameter, value: &Bound<'_, PyAny>, owner: &Bound<'_, PyAny>) -> PyResult<Self> {
        let name = parameter.name;
        Ok(Self::Plain(match parameter.kind {
            _ if value.is_none() => Value::None,
            Kind::Bool => Value::Bool(truth(name, value)?),
            Kind::Number => Value::Number(number(name, value)?),
            Kind::Integer => Value::Integer(integer(name, value)?),
            Kind::Vector => Value::Vector(vector(name, value)?),
            Kind::Id(thing) => Value::Id(id(name, value, thing, owner)?),
            Kind::Bytes => return bytes(name, value).map(Self::Bytes),
            Kind::Json => return json::to_json(name, value, owner).map(Self::Json),
        }))
    }

    pub fn value(&self) -> Value<'_> {
        match self {
            Self::Plain(value) => *value,
            Self::Bytes(bytes) => Value::Bytes(bytes),
            Self::Json(text) => Value::Json(text),
        }
    }
}

pub fn truth(name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(name, value, "True or False"))
}

pub fn number(name: &str, value: &Bound<'_, PyAny>) -> PyResult<f32> {
    value.extract().map_err(|_| wrong_type(name, value, "a number"))
}

pub fn integer(name: &str, value: &Bound<'_, PyAny>) -> PyResult<u64> {
    value.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            invalid(name, value, "a whole number from 0 to 2**64 - 1")
        } else {
            wrong_type(name, value, "a whole number")
        }
    })
}

pub fn vector(name: &str, value: &Bound<'_, PyAny>) -> PyResult<[f32; 2]> {
    value.extract().map_err(|_| wrong_type(name, value, "two numbers, such as (0, 1)"))
}

pub fn bytes(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    PyBuffer::get(value).map_err(|_| wrong_type(name, value, "bytes"))?.to_vec(value.py())
}

pub fn text<'a>(name: impl Display, value: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(&name, value, "a string"))?;
    string.to_str().map_err(|_| invalid(name, value, "text that can be encoded as UTF-8"))
}

/// The id in a handle, which must be of this kind.
pub fn id(name: impl Display, value: &Bound<'_, PyAny>, thing: Thing, owner: &Bound<'_, PyAny>) -> PyResult<u64> {
    let py = value.py();
    if !value.is_instance(handle_class(py, thing)?)? {
        return Err(wrong_type(name, value, format_args!("a stun2d.{thing:?}")));
    }
    if !value.getattr(intern!(py, "_world"))?.is(owner) {
        return Err(invalid(name, value, "a handle of this world, not of another"));
    }
    integer("id", &value.getattr(intern!(py, "_id"))?)
}
