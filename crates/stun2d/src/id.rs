//! The names by which a game knows what is in a world.

use serde::{Deserialize, Serialize};

/// A slot, and which of the things that the slot has held. See [`Registry`](crate::storage::Registry).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub(crate) struct Key {
    pub index: u32,
    pub generation: u32,
}

impl From<[u32; 2]> for Key {
    fn from([index, generation]: [u32; 2]) -> Self {
        Self { index, generation }
    }
}

impl From<Key> for [u32; 2] {
    fn from(key: Key) -> Self {
        [key.index, key.generation]
    }
}

macro_rules! ids {
    ($($(#[$attribute:meta])* $name:ident: $thing:literal),*) => {$(
        #[doc = concat!("Names a ", $thing, " in its world and that world's clones.")]
        ///
        /// Once the thing is removed, its id gives an error; it never comes to name another.
        ///
        /// After a rollback, the id of a thing that was added in the frames taken back gives an error too. It is valid
        /// again if the same thing is added again in the same step. Another thing gets it once in a million times.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "[u32; 2]"))]
        $(#[$attribute])*
        pub struct $name(pub(crate) Key);

        impl $name {
            /// The id as one number, to keep in a save game or send over a network.
            pub const fn to_bits(self) -> u64 {
                (self.0.generation as u64) << 32 | self.0.index as u64
            }

            /// The reverse of [`to_bits`](Self::to_bits).
            pub const fn from_bits(bits: u64) -> Self {
                Self(Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.0.index, self.0.generation)
            }
        }
    )*};
}

ids!(
    #[doc(alias = "RigidBodyHandle", alias = "b2BodyId")]
    BodyId: "body",
    #[doc(alias = "ColliderHandle", alias = "b2ShapeId", alias = "b2ChainId")]
    ShapeId: "shape",
    #[doc(alias = "ImpulseJointHandle", alias = "b2JointId")]
    JointId: "joint",
    WaterId: "region of water",
    FieldId: "force field",
    TrackId: "track",
    CordId: "cord",
    LiquidId: "liquid",
    SoftBodyId: "soft body",
    InstanceId: "spawned instance of a prefab"
);

/// An id with the game's tag, which is still of use when the thing itself is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tagged<Id> {
    /// The id.
    pub id: Id,
    /// The tag that the thing had.
    pub tag: u64,
}

/// Names a shape and the body that it is on, in events and query hits. To describe one, see [`Shape`](crate::Shape).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collider {
    /// The body.
    pub body: Tagged<BodyId>,
    /// The shape.
    pub shape: Tagged<ShapeId>,
}
