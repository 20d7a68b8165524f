//! Turns what the engine's calls return into something that another language can take.

use serde::Serialize;
use stun2d::{
    Aabb, Air, Body, BodyId, BodyRef, BodyType, CastHit, Character, Combine, Cord, CordId, CordRef, Counts, Field,
    FieldId, Filling, Filter, Floor, Fragile, Geometry, InstanceId, InstanceRef, Joint, JointId, JointKind, JointRef,
    Liquid, LiquidHit, LiquidId, Motor, NearestPoint, Outline, Separation, Settings, Shape, ShapeId, ShapeRef, Slide,
    SoftBody, SoftBodyId, SoftMesh, Spring, Surface, SweptHit, Track, TrackId, TrackRef, Transform, Vec2, Water,
    WaterId,
};
use stun2d_scene::Definition;

use crate::thing::Id;
use crate::{Error, Result, Thing};

/// What a call gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// Nothing, or an optional value that is not there.
    None,
    /// True or false.
    Bool(bool),
    /// A real number.
    Number(f64),
    /// A whole number, such as a tag or a count.
    Integer(u64),
    /// A point or a vector.
    Vector([f32; 2]),
    /// The bits of an id.
    Id(Thing, u64),
    /// The bits of several ids.
    Ids(Thing, Vec<u64>),
    /// Bytes, such as those of a recording.
    Bytes(Vec<u8>),
    /// A point or a vector for each particle of a liquid.
    Points(Vec<[f32; 2]>),
    /// The mesh of a soft body.
    Mesh(Box<Mesh>),
    /// JSON text: an object, a list or a keyword.
    Json(String),
}

/// A [`SoftMesh`], as plain numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mesh {
    /// Where each vertex is, in the world.
    pub positions: Vec<[f32; 2]>,
    /// Where each vertex is at rest, in the frame of the body's shape.
    pub rest_positions: Vec<[f32; 2]>,
    /// The indices of each triangle's vertices, counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
}

impl From<SoftMesh> for Mesh {
    fn from(SoftMesh { positions, rest_positions, triangles, .. }: SoftMesh) -> Self {
        Self { positions: pairs(positions), rest_positions: pairs(rest_positions), triangles }
    }
}

/// A type that a call returns.
pub(crate) trait Answer {
    fn answer(self) -> Result<Reply>;
}

impl<T: Answer, E: Into<Error>> Answer for std::result::Result<T, E> {
    fn answer(self) -> Result<Reply> {
        self.map_err(Into::into)?.answer()
    }
}

impl<T: Answer> Answer for Option<T> {
    fn answer(self) -> Result<Reply> {
        self.map_or(Ok(Reply::None), T::answer)
    }
}

impl<T: Serialize> Answer for Vec<T> {
    fn answer(self) -> Result<Reply> {
        Ok(json(&self))
    }
}

impl<T: Serialize> Answer for &[T] {
    fn answer(self) -> Result<Reply> {
        Ok(json(self))
    }
}

macro_rules! answers {
    ($($($type:ty),+ => |$value:pat_param| $reply:expr;)*) => {$($(
        impl Answer for $type {
            fn answer(self) -> Result<Reply> {
                let $value = self;
                Ok($reply)
            }
        }
    )+)*};
}

answers! {
    Reply => |reply| reply;
    () => |()| Reply::None;
    bool => |truth| Reply::Bool(truth);
    f32 => |number| Reply::Number(number.into());
    f64 => |number| Reply::Number(number);
    u16, u32 => |number| Reply::Integer(number.into());
    u64 => |number| Reply::Integer(number);
    usize => |number| Reply::Integer(number as u64);
    Vec2 => |vector| Reply::Vector(vector.into());
    SoftMesh => |mesh| Reply::Mesh(Box::new(mesh.into()));
    Transform => |transform| json(&Pose::from(transform));
    BodyId, ShapeId, JointId, WaterId, FieldId, TrackId, CordId, InstanceId, LiquidId, SoftBodyId => |id| one(id);
    BodyRef<'_>, ShapeRef<'_>, JointRef<'_>, TrackRef<'_>, CordRef<'_>, InstanceRef<'_> => |thing| one(thing.id());
    Air, Body, Character, &Cord, &Field, &Floor, Fragile, Joint, &Liquid, Motor, Settings, Shape, &SoftBody, Spring,
    &Track, &Water => |definition| Reply::Json(definition.to_json()?);
    Aabb, BodyType, CastHit, Combine, Counts, Filling, Filter, Geometry, JointKind, LiquidHit, NearestPoint, Outline,
    Separation, Slide, Surface, SweptHit, &str, [f32; 2], [Vec2; 2] => |data| json(&data);
}

/// A [`Transform`] as other languages see it. It is widened, to equal the position and the angle that cross as numbers.
#[derive(Serialize)]
pub(crate) struct Pose {
    position: [f64; 2],
    angle: f64,
}

impl From<Transform> for Pose {
    fn from(transform: Transform) -> Self {
        Self { position: <[f32; 2]>::from(transform.position).map(f64::from), angle: transform.angle().into() }
    }
}

fn one<T: Id>(id: T) -> Reply {
    Reply::Id(T::THING, id.bits())
}

pub(crate) fn ids<T: Id>(ids: impl IntoIterator<Item = T>) -> Reply {
    Reply::Ids(T::THING, ids.into_iter().map(T::bits).collect())
}

pub(crate) fn pairs(vectors: impl IntoIterator<Item = Vec2>) -> Vec<[f32; 2]> {
    vectors.into_iter().map(Into::into).collect()
}

pub(crate) fn to_json<T: Serialize + ?Sized>(data: &T) -> String {
    serde_json::to_string(data).expect("plain data can be written to memory")
}

pub(crate) fn json<T: Serialize + ?Sized>(data: &T) -> Reply {
    Reply::Json(to_json(data))
}

pub(crate) fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Reply {
    json(&Vec::from_iter(items))
}

/// The list that a query fills.
pub(crate) fn filled<T>(query: impl FnOnce(&mut Vec<T>) -> stun2d::Result) -> stun2d::Result<Vec<T>> {
    let mut found = Vec::new();
    query(&mut found).map(|()| found)
}
