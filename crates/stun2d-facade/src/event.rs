//! Events, as records of one layout.

use bytemuck::{Pod, Zeroable};
use stun2d::{Collider, Removal, Tagged};

use crate::thing::Id;
use crate::{Thing, World};

/// A thing that an event or a hit is about. It may be gone by now, so it comes with its tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Subject {
    /// The thing, or the body of a shape.
    pub id: u64,
    /// Its tag.
    pub tag: u64,
    /// The shape, or 0.
    pub shape: u64,
    /// The shape's tag.
    pub shape_tag: u64,
}

impl<T: Id> From<Tagged<T>> for Subject {
    fn from(thing: Tagged<T>) -> Self {
        Self { id: thing.id.bits(), tag: thing.tag, ..Self::default() }
    }
}

impl From<Collider> for Subject {
    fn from(Collider { body, shape, .. }: Collider) -> Self {
        Self { shape: shape.id.bits(), shape_tag: shape.tag, ..body.into() }
    }
}

/// Something that happened in the last step. What its kind does not use is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// What it is about, in the order of [`EventKind::subjects`].
    pub subjects: [Subject; 2],
    /// An index into [`EVENT_KINDS`].
    pub kind: u32,
    /// An index into [`REMOVALS`].
    pub reason: u32,
    /// Where it happened.
    pub point: [f32; 2],
    /// The unit normal, from the first subject to the second.
    pub normal: [f32; 2],
    /// The speed of approach, or the speed through the water.
    pub speed: f32,
    /// The impulse of a hit.
    pub impulse: f32,
    /// The material ids of a hit's two shapes.
    pub material_ids: [u32; 2],
    /// How much liquid has joined water.
    pub area: f32,
    /// Always 0. It makes the size a multiple of that of an id.
    pub padding: u32,
}

/// Says how to read the [`Event`]s of one kind.
#[derive(Clone, Copy, Debug)]
pub struct EventKind {
    /// Such as `contact_begin`.
    pub name: &'static str,
    /// The name and the kind of each subject. One that is a shape has its body too.
    pub subjects: &'static [(&'static str, Thing)],
    /// The names of the other fields that it uses.
    pub fields: &'static [&'static str],
}

/// Why the engine removes a body.
pub const REMOVALS: [&str; 3] = ["out_of_bounds", "non_finite", "carved_away"];

/// A field of the engine's event as the record has it.
trait Flatten<T> {
    fn flatten(self) -> T;
}

impl Flatten<f32> for f32 {
    fn flatten(self) -> f32 {
        self
    }
}

impl Flatten<[f32; 2]> for stun2d::Vec2 {
    fn flatten(self) -> [f32; 2] {
        self.into()
    }
}

impl Flatten<[u32; 2]> for [u16; 2] {
    fn flatten(self) -> [u32; 2] {
        self.map(u32::from)
    }
}

impl Flatten<u32> for Removal {
    fn flatten(self) -> u32 {
        match self {
            Self::OutOfBounds => 0,
            Self::CarvedAway => 2,
            _ => 1,
        }
    }
}

macro_rules! events {
    ($($variant:ident, $name:literal, [$($subject:ident: $thing:ident),*], [$($field:ident),*];)*) => {
        /// The kinds of event. New ones are added at the end.
        pub const EVENT_KINDS: &[EventKind] = &[$(EventKind {
            name: $name,
            subjects: &[$((stringify!($subject), Thing::$thing)),*],
            fields: &[$(stringify!($field)),*],
        }),*];

        enum Number {
            $($variant,)*
        }

        impl Event {
            fn of(event: &stun2d::Event) -> Option<Self> {
                match *event {
                    $(stun2d::Event::$variant { $($subject,)* $($field,)* .. } => {
                        let mut subjects = [$(Subject::from($subject)),*].into_iter();
                        let subjects = std::array::from_fn(|_| subjects.next().unwrap_or_default());
                        let kind = Number::$variant as u32;
                        Some(Self { subjects, kind, $($field: $field.flatten(),)* ..Self::default() })
                    })*
                    _ => None,
                }
            }
        }
    };
}

events! {
    ContactBegin, "contact_begin", [a: Shape, b: Shape], [point, normal];
    ContactEnd, "contact_end", [a: Shape, b: Shape], [];
    Hit, "hit", [a: Shape, b: Shape], [point, normal, speed, impulse, material_ids];
    SensorBegin, "sensor_begin", [sensor: Shape, visitor: Shape], [];
    SensorEnd, "sensor_end", [sensor: Shape, visitor: Shape], [];
    WaterEnter, "water_enter", [water: Water, body: Body], [speed];
    WaterExit, "water_exit", [water: Water, body: Body], [speed];
    Split, "split", [body: Body, piece: Body], [];
    Removed, "removed", [body: Body], [reason];
    JointBroken, "joint_broken", [joint: Joint], [];
    JointRemoved, "joint_removed", [joint: Joint], [];
    CordParted, "cord_parted", [cord: Cord], [point];
    LiquidJoined, "liquid_joined", [liquid: Liquid, water: Water], [point, area];
}

impl World {
    /// What the last step reported. The events stay until the next step.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.engine_events().iter().filter_map(Event::of)
    }
}
