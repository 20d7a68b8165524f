//! Raises the exceptions of `stun2d.errors`.

use std::fmt::Display;

use pyo3::import_exception;
use pyo3::prelude::*;
use stun2d_facade::ErrorKind;

import_exception!(stun2d.errors, BusyError);
import_exception!(stun2d.errors, Error);
import_exception!(stun2d.errors, InvalidValueError);
import_exception!(stun2d.errors, SceneError);
import_exception!(stun2d.errors, SnapshotError);
import_exception!(stun2d.errors, StaleHandleError);
import_exception!(stun2d.errors, WrongTypeError);

/// The most characters of a value that a message shows.
const LONGEST_EXCERPT: usize = 60;

/// A result of the facade.
pub trait OrRaise<T> {
    /// Turns an error into the exception of its kind.
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for stun2d_facade::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind {
            ErrorKind::Invalid => InvalidValueError::new_err(error.message),
            ErrorKind::Stale => StaleHandleError::new_err(error.message),
            ErrorKind::Snapshot => SnapshotError::new_err(error.message),
            ErrorKind::Scene => SceneError::new_err(error.message),
        })
    }
}

/// The error for a value that is not of the `wanted` type.
pub fn wrong_type(name: impl Display, value: &Bound<'_, PyAny>, wanted: impl Display) -> PyErr {
    WrongTypeError::new_err(complaint(name, value, wanted))
}

/// The error for a value that is of the right type, but is not what is `wanted`.
pub fn invalid(name: impl Display, value: &Bound<'_, PyAny>, wanted: impl Display) -> PyErr {
    InvalidValueError::new_err(complaint(name, value, wanted))
}

fn complaint(name: impl Display, value: &Bound<'_, PyAny>, wanted: impl Display) -> String {
    let mut shown = value.repr().map_or_else(|_| "not printable".into(), |text| text.to_string_lossy().into_owned());
    if let Some((end, _)) = shown.char_indices().nth(LONGEST_EXCERPT) {
        shown.replace_range(end.., "...");
    }
    format!("{name} is {shown}; give {wanted}")
}
