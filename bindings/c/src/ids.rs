//! The ids of the things in a world.

use bytemuck::{Pod, Zeroable};
use stun2d_facade::Subject;

use crate::convert::{FromC, ToC};
use crate::status::Result;
use crate::values::Loans;

/// Names a body, or the character that the body is.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct BodyId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a shape.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ShapeId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a joint.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct JointId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a region of water.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WaterId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a force field.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct FieldId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a cord.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CordId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a track.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TrackId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a spawned copy of a prefab.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct InstanceId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a liquid.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LiquidId {
    /// 0 for none.
    pub bits: u64,
}

/// Names a soft body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SoftBodyId {
    /// 0 for none.
    pub bits: u64,
}

macro_rules! ids {
    ($($id:ident),*) => {$(
        impl From<$id> for stun2d::$id {
            fn from(id: $id) -> Self {
                Self::from_bits(id.bits)
            }
        }

        impl From<stun2d::$id> for $id {
            fn from(id: stun2d::$id) -> Self {
                Self { bits: id.to_bits() }
            }
        }

        same!(stun2d::$id = $id);

        impl FromC<$id> for Option<stun2d::$id> {
            fn from_c(&id: &$id) -> Result<Self> {
                Ok((id.bits != 0).then(|| id.into()))
            }
        }

        impl ToC<$id> for Option<stun2d::$id> {
            fn to_c(&self, _: &mut Loans) -> $id {
                self.map($id::from).unwrap_or_default()
            }
        }
    )*};
}

ids!(BodyId, ShapeId, JointId, WaterId, FieldId, CordId, TrackId, InstanceId, LiquidId, SoftBodyId);

/// A shape and the body that it is on. They may be gone by now, so they come with their tags.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Collider {
    /// The body.
    pub body: BodyId,
    /// The body's tag.
    pub body_tag: u64,
    /// The shape. It is none in an event that is about a whole body.
    pub shape: ShapeId,
    /// The shape's tag.
    pub shape_tag: u64,
}

record!(Collider = stun2d::Collider { body: body.id, body_tag: body.tag, shape: shape.id, shape_tag: shape.tag });

impl From<Subject> for Collider {
    fn from(Subject { id, tag, shape, shape_tag }: Subject) -> Self {
        Self { body: BodyId { bits: id }, body_tag: tag, shape: ShapeId { bits: shape }, shape_tag }
    }
}
