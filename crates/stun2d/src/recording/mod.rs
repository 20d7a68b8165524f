//! Record and replay.
//!
//! The engine is deterministic, so a snapshot and the calls that follow it are all of a game's physics. Each public call
//! that changes a world begins with [`record!`], and is listed in [`calls`].
//!
//! ```text
//! calls   the list of calls, and how each is made again
//! tape    what a world writes while it is recorded
//! format  the bytes
//! replay  plays them
//! ```

pub(crate) mod calls;
mod format;
mod replay;
mod tape;

pub use replay::{Replay, ReplayedStep};
pub(crate) use tape::Link;
pub use tape::Recorder;

/// Records the call that it stands in, such as `record!(self.move_to(position: Vec2, angle))`. The calls that this call
/// makes are left out.
///
/// An argument that is given a type is converted to that type with `into`, also for the rest of the function. A query
/// filter comes last, after a comma. Its predicate cannot be stored, so the predicate's answers are.
macro_rules! record {
    ($this:ident.$method:ident($($argument:ident $(: $type:ty)?),*) $(, $filter:ident)?) => {
        $($(let $argument: $type = $argument.into();)?)*
        let _open = $crate::recording::calls::Callee::link($this).open().map(|open| {
            let call = <Self as $crate::recording::calls::Callee>::Call::$method($($argument.to_owned()),*);
            open.call($crate::recording::calls::Callee::address($this, call)) $(.filter(&$filter))?
        });
        $(
            let watched = |collider| _open.as_ref().is_none_or(|open| open.ask(&$filter, collider));
            let $filter = if _open.is_some() { $filter.matching(&watched) } else { $filter };
        )?
    };
}
pub(crate) use record;
