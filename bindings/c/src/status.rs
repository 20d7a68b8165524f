//! Status codes, the message of the last error, and the barrier that no panic crosses.

use std::cell::RefCell;
use std::ffi::CString;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use stun2d_facade::ErrorKind;

use crate::values::{Text, c_string};

/// How a call ended. After an error, `stun2d_last_error` says more.
/// cbindgen:prefix-with-name=false
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Status {
    /// It succeeded. This is 0.
    Stun2dOk,
    /// A value is out of range, or the call does not suit the thing.
    Stun2dErrorInvalid,
    /// An id names nothing in this world.
    Stun2dErrorStale,
    /// A snapshot is damaged or too new.
    Stun2dErrorSnapshot,
    /// A scene file or a level cannot be read, or its script cannot go on.
    Stun2dErrorScene,
    /// A pointer is null.
    Stun2dErrorNull,
    /// The world is in another call: on another thread, or around the hook or the predicate that made this one.
    Stun2dErrorBusy,
    /// Nothing has that name.
    Stun2dErrorNotFound,
    /// The engine has a fault. If the call could change the world, that world can now only be freed.
    Stun2dErrorInternal,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// A refusal on its way to C.
pub(crate) struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// A bad value, which [`at`](Self::at) is to name. `problem` reads on from the name: "is 7; give 0 or 1".
    pub fn invalid(problem: impl Display) -> Self {
        Self::new(Status::Stun2dErrorInvalid, format_args!(" {problem}"))
    }

    /// A null pointer, which [`at`](Self::at) is to name.
    pub fn null() -> Self {
        Self::new(Status::Stun2dErrorNull, " is null; give a valid pointer")
    }

    /// Puts the name of an argument or a field, or an index in brackets, before the message.
    pub fn at(self, place: impl Display) -> Self {
        let dot = if self.message.starts_with([' ', '[']) { "" } else { "." };
        Self::new(self.status, format_args!("{place}{dot}{}", self.message))
    }
}

impl<E: Into<stun2d_facade::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let stun2d_facade::Error { kind, message } = error.into();
        let status = match kind {
            ErrorKind::Invalid => Status::Stun2dErrorInvalid,
            ErrorKind::Stale => Status::Stun2dErrorStale,
            ErrorKind::Snapshot => Status::Stun2dErrorSnapshot,
            ErrorKind::Scene => Status::Stun2dErrorScene,
        };
        Self { status, message }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Does the work of an exported function, and turns a failure or a panic into a status and a message.
pub(crate) fn guard(work: impl FnOnce() -> Result) -> Status {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => Status::Stun2dOk,
        Ok(Err(failure)) => report(failure),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let message = format!("the engine has a fault ({}); please report it", cause.unwrap_or("a panic"));
            report(Failure::new(Status::Stun2dErrorInternal, message))
        }
    }
}

fn report(Failure { status, message }: Failure) -> Status {
    // A thread that is ending may have lost its storage already. It then gets the status alone.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// The message of the calling thread's last error, or "" if it has had none. It names the value and the remedy, and is
/// valid until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_last_error() -> Text {
    LAST_ERROR.try_with(|last| Text::of(&last.borrow())).unwrap_or(Text::of(c""))
}

/// The release of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_version() -> Text {
    static VERSION: LazyLock<CString> = LazyLock::new(|| c_string(env!("CARGO_PKG_VERSION")));
    Text::of(&VERSION)
}

/// A number that changes whenever results and hashes do. Peers in a network game must have the same one.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_simulation_version() -> u32 {
    stun2d::SIMULATION_VERSION
}
