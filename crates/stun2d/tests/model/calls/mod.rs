//! Every public call, with one file for each feature.

mod bodies;
mod characters;
mod cords;
mod cutting;
mod driver;
mod fluids;
mod joints;
mod liquids;
mod outlines;
mod prefabs;
mod queries;
mod shapes;
mod tracks;
mod world;

use crate::dice::Dice;
use stun2d::{Result, World};

pub use world::describe;

/// A call changes the world at most once, so that a refusal means that nothing has changed.
pub struct Call {
    pub name: &'static str,
    /// How often it is made, next to the others. One above 8 is in every script.
    pub weight: usize,
    /// Gives the answer as text.
    pub make: fn(&mut World, &mut Dice) -> Result<String>,
}

pub fn all() -> impl Iterator<Item = &'static Call> {
    [
        bodies::CALLS,
        shapes::CALLS,
        joints::CALLS,
        world::CALLS,
        queries::CALLS,
        cutting::CALLS,
        fluids::CALLS,
        characters::CALLS,
        tracks::CALLS,
        cords::CALLS,
        liquids::CALLS,
        prefabs::CALLS,
        outlines::CALLS,
        driver::CALLS,
    ]
    .into_iter()
    .flatten()
}

/// `calls!(|world, dice| weight => expression, …)` defines `CALLS`. An expression may use `?`.
macro_rules! calls {
    (|$world:ident, $dice:ident| $($weight:literal => $call:expr),+ $(,)?) => {
        #[allow(unused_variables)]
        pub const CALLS: &[$crate::calls::Call] = &[$($crate::calls::Call {
            name: stringify!($call),
            weight: $weight,
            make: |$world, $dice| Ok(format!("{:?}", $call)),
        }),+];
    };
}
pub(crate) use calls;
