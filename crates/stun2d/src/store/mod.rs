//! The state of a world, as indexed plain data.

mod bodies;
mod contacts;
mod graph;
mod joints;
mod lists;
mod paged;
mod registry;
mod shapes;

pub(crate) use bodies::{Bodies, BodyIndex, BodyRecord, Motion};
pub(crate) use contacts::{Contacts, Link, LinkFlags, Manifold, Zone};
pub(crate) use graph::{CONTACT_COLORS, Graph, JOINT_COLORS};
pub(crate) use joints::{DriveData, JointData, JointLink, JointRecord, Joints};
pub(crate) use lists::{Adjacency, NONE, Side};
pub(crate) use paged::Paged;
pub(crate) use registry::{Entry, Registry};
pub(crate) use shapes::{BeltRun, Detail, Form, Layer, Part, ShapeRecord, Shapes};

/// Defines a struct whose `clone_from` goes field by field, so that a rollback reuses every buffer.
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
