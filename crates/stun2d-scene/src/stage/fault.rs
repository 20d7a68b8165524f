//! Why something in a scene was not done.

use std::sync::Arc;

use crate::Error;
use crate::text::quoted;

pub(super) type Outcome<T = ()> = Result<T, Fault>;

pub(super) enum Fault {
    /// It names something that has gone, or has not come yet. An action is then skipped with a warning.
    Absent { kind: &'static str, name: Arc<str> },
    /// It is wrong.
    Refused(Error),
}

impl Fault {
    /// Puts `list[index]` in front of the place.
    pub fn in_item(self, list: &str, index: usize) -> Self {
        match self {
            Self::Refused(error) => Self::Refused(error.in_item(list, index)),
            absent => absent,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<stun2d::Error> for Fault {
    fn from(error: stun2d::Error) -> Self {
        Self::Refused(refusal(error))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Absent { kind, name } => Self::new(format_args!("the {kind} {} is not in the world", quoted(&name))),
            Fault::Refused(error) => error,
        }
    }
}

/// The engine names a bad value by its key in the scene format, so that name is the end of the place.
pub(super) fn refusal(error: stun2d::Error) -> Error {
    match &error {
        stun2d::Error::Invalid { place, problem, .. } => {
            let key = place.rsplit('.').next().unwrap_or(place);
            Error::new(format_args!("{key} {problem}")).under(place)
        }
        _ => Error::new(error),
    }
}

/// For a value that the engine knows by another name than its `key` in the file.
pub(super) fn refusal_of(key: &str, error: stun2d::Error) -> Error {
    match &error {
        stun2d::Error::Invalid { place, .. } if place == "point" => refusal(error),
        stun2d::Error::Invalid { .. } => Error::new(error).under(key),
        _ => Error::new(error),
    }
}

/// For a definition whose `key` holds an id from some other world.
pub(super) fn unnamed(key: &str) -> Error {
    Error::new("the definition has an id here, which means nothing in a scene; give a name").under(key)
}
