//! One error for the engine and for its files.

use std::fmt::{self, Display};

/// The result of a call.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Decides the exception or the code that a language gives.
    pub kind: ErrorKind,
    /// Names the value and the remedy.
    pub message: String,
}

/// The kinds of error that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A value is of the wrong type or out of range.
    Invalid,
    /// An id names something that has been removed.
    Stale,
    /// A snapshot is damaged or too new.
    Snapshot,
    /// A scene file or a level cannot be read, or its script cannot go on.
    Scene,
}

impl Error {
    /// An error of the kind `Invalid`.
    pub fn invalid(message: impl Display) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.to_string() }
    }

    pub(crate) fn snapshot(message: impl Display) -> Self {
        Self { kind: ErrorKind::Snapshot, message: message.to_string() }
    }

    /// Puts the place before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<stun2d::Error> for Error {
    fn from(error: stun2d::Error) -> Self {
        let kind = match error {
            stun2d::Error::Stale { .. } => ErrorKind::Stale,
            stun2d::Error::Snapshot { .. } => ErrorKind::Snapshot,
            _ => ErrorKind::Invalid,
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<stun2d_scene::Error> for Error {
    fn from(error: stun2d_scene::Error) -> Self {
        Self { kind: ErrorKind::Scene, message: error.to_string() }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
