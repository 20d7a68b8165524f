//! The table of calls.
//!
//! A call is named for its callee and for the engine's method, as `body.apply_force`. It takes the method's arguments.
//! A `Transform` is a position and an angle, and a `Probe` is the definition of a shape.

/// Defines the calls on one kind of callee. A line gives a method and its arguments. After `=>` it may say how to
/// answer, where that is more than to call the method with those arguments.
macro_rules! calls {
    (
        $list:ident, $prefix:literal, $target:expr, |$host:ident, $id:pat_param| $callee:ident = $find:expr;
        $($method:ident($($argument:ident: $type:ty),*) $(=> $answer:expr)?;)*
    ) => {
        pub(super) static $list: &[$crate::Call] = &[$($crate::Call {
            name: concat!($prefix, ".", stringify!($method)),
            target: $target,
            parameters: &[$($crate::Parameter {
                name: stringify!($argument),
                kind: <$type as $crate::argument::Argument>::KIND,
            }),*],
            #[allow(unused_variables, unused_mut, reason = "not every call needs them")]
            make: |$host, $id, arguments| {
                $(let $argument: $type = arguments.take()?;)*
                let mut $callee = $find;
                $crate::reply::Answer::answer(first_of!($($answer,)? $callee.$method($($argument),*)))
            },
        }),*];
    };
}

macro_rules! first_of {
    ($first:expr $(, $other:expr)?) => {
        $first
    };
}

mod body;
mod deformable;
mod geometry;
mod joint;
mod parts;
mod play;
mod query;
mod shape;
mod world;

use crate::argument::Arguments;
use crate::{Error, Parameter, Reply, Result, Thing, Value, World};

/// One line of the table. Find it once, and then make it with [`World::call`].
#[derive(Debug)]
pub struct Call {
    /// Such as `body.apply_force`.
    pub name: &'static str,
    /// What it is made on, unless that is the world.
    pub target: Option<Thing>,
    /// What it takes.
    pub parameters: &'static [Parameter],
    make: fn(&mut World, u64, &mut Arguments<'_>) -> Result<Reply>,
}

impl Call {
    /// The whole table, always in the same order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let lists = [
            world::READS,
            world::EDITS,
            play::CALLS,
            query::CALLS,
            body::READS,
            body::EDITS,
            shape::READS,
            shape::EDITS,
            joint::READS,
            joint::EDITS,
            parts::CHARACTER_READS,
            parts::CHARACTER_EDITS,
            parts::CORD,
            parts::TRACK,
            parts::INSTANCE,
            deformable::LIQUID,
            deformable::SOFT_BODY,
            geometry::OUTLINE,
            geometry::PROBE,
        ];
        lists.into_iter().flatten()
    }

    /// The call of this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::all().find(|call| call.name == name).ok_or_else(|| {
            let name = stun2d_scene::printable(name);
            Error::invalid(format_args!("there is no call `{name}`; give a name such as `body.set_velocity`"))
        })
    }
}

impl World {
    /// Makes a call on the thing whose id is `target`. A call on the world ignores `target`.
    pub fn call(&mut self, call: &Call, target: u64, values: &[Value<'_>]) -> Result<Reply> {
        let (name, most, given) = (call.name, call.parameters.len(), values.len());
        if given > most {
            return Err(Error::invalid(format_args!("`{name}` got {given} arguments; give at most {most}")));
        }
        (call.make)(self, target, &mut Arguments { parameters: call.parameters.iter(), values: values.iter() })
    }
}
