//! The kinds of thing that have ids.

use stun2d::{BodyId, CordId, FieldId, InstanceId, JointId, LiquidId, ShapeId, SoftBodyId, TrackId, WaterId};

/// One of the engine's ids.
pub(crate) trait Id: Copy {
    const THING: Thing;

    fn bits(self) -> u64;

    fn with_bits(bits: u64) -> Self;
}

macro_rules! things {
    ($($thing:ident, $name:literal: $id:ty;)*) => {
        /// What an id names. A character is named by its body.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Thing {
            $(#[doc = concat!("The id of one ", $name, ".")] $thing,)*
        }

        impl Thing {
            /// Each kind, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$thing),*];

            /// Such as `body`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$thing => $name,)*
                }
            }
        }

        $(impl Id for $id {
            const THING: Thing = Thing::$thing;

            fn bits(self) -> u64 {
                self.to_bits()
            }

            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits)
            }
        })*
    };
}

things! {
    Body, "body": BodyId;
    Shape, "shape": ShapeId;
    Joint, "joint": JointId;
    Water, "water": WaterId;
    Field, "field": FieldId;
    Track, "track": TrackId;
    Cord, "cord": CordId;
    Instance, "instance": InstanceId;
    Liquid, "liquid": LiquidId;
    SoftBody, "soft_body": SoftBodyId;
}
