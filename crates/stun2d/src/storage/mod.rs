//! The containers that hold a world's state. They are made so that a rollback copies little and allocates nothing.

mod adjacency;
mod digest;
mod digest_serde;
mod lean;
mod order;
mod paged;
mod registry;
pub(crate) mod sorted;

pub(crate) use adjacency::{Adjacency, NONE, Side};
pub(crate) use digest::{Digest, Hasher};
pub(crate) use lean::{Lean, kept};
pub(crate) use order::Order;
pub(crate) use paged::Paged;
pub(crate) use registry::{Registry, SavedIds, claim};

/// Defines a struct whose `clone_from` copies field by field, so that a rollback reuses every buffer.
macro_rules! reusing_clone {
    ($(#[$meta:meta])* $vis:vis struct $name:ident $(<$param:ident>)? {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
    }) => {
        $(#[$meta])*
        $vis struct $name $(<$param>)? { $($(#[$field_meta])* $field_vis $field: $type),* }

        impl $(<$param: Clone>)? Clone for $name $(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_clone;
