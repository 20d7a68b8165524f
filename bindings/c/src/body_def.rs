//! The description of a body.

use std::mem::MaybeUninit;

use crate::character::Character;
use crate::convert::{FromC, ToC, plain};
use crate::math::Vec2;
use crate::shape_def::ShapeDef;
use crate::status::Result;
use crate::values::{Flag, List, Loans, Optional};

/// What moves a body.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum BodyType {
    /// Forces, contacts and joints.
    Dynamic,
    /// The game, through its velocity. It pushes dynamic bodies and feels nothing.
    Kinematic,
    /// Nothing: it is part of the level.
    Static,
}

choice! { BodyType = stun2d::BodyType {
    Dynamic = stun2d::BodyType::Dynamic,
    Kinematic = stun2d::BodyType::Kinematic,
    Static = stun2d::BodyType::Static,
}}

/// Whether slices and carves affect a body.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Cuttable {
    /// Only while it is dynamic.
    IfDynamic,
    /// Whatever its type.
    Always,
    /// Not at all.
    Never,
}

choice!(Cuttable = Option<bool> { IfDynamic = None, Always = Some(true), Never = Some(false) });

/// Makes a body shatter around the point of a hard hit. Start from `stun2d_fragile`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Fragile {
    /// Whether the body is fragile.
    pub is_set: Flag,
    /// The speed of approach above which a hit breaks it.
    pub speed: f32,
    /// How many pieces it breaks into, from 2 to 4,096.
    pub pieces: u32,
}

definition! { Fragile = Option<stun2d::Fragile>, stun2d::Fragile::new(0.0, 0), { speed, pieces } }

/// The description of a body and its shapes. Start from `stun2d_body_def`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BodyDef {
    /// What moves it; dynamic by default.
    pub r#type: MaybeUninit<BodyType>,
    /// Where its origin is.
    pub position: Vec2,
    /// How far it is turned.
    pub angle: f32,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// Its spin, in rad/s.
    pub angular_velocity: f32,
    /// Its shapes. A dynamic body with none is a point mass.
    pub shapes: List<ShapeDef>,
    /// A number of the game's own, which comes back in events and query hits.
    pub tag: u64,
    /// The c, in 1/s, by which its speed decays as exp(-ct).
    pub linear_damping: f32,
    /// The same for its spin.
    pub angular_damping: f32,
    /// The share of gravity that it feels.
    pub gravity_scale: f32,
    /// A constant acceleration, added to gravity.
    pub acceleration: Vec2,
    /// Whether it never turns.
    pub lock_rotation: Flag,
    /// Whether its centre of mass never moves along the world's x axis.
    pub lock_x: Flag,
    /// The same for the y axis.
    pub lock_y: Flag,
    /// Whether it starts awake.
    pub awake: Flag,
    /// Whether it may fall asleep.
    pub can_sleep: Flag,
    /// Whether it moves and collides.
    pub enabled: Flag,
    /// The fastest that it may go. The world's own limit applies too.
    pub max_speed: Optional<f32>,
    /// The speed under which it counts as resting; 0.05 m/s by default.
    pub sleep_speed: Optional<f32>,
    /// Its mass, in place of what density gives. Given alone, it scales the inertia too.
    pub mass: Optional<f32>,
    /// Its centre of mass in its own frame, in place of what density gives.
    pub center_of_mass: Optional<Vec2>,
    /// Its inertia about its centre of mass, in place of what density gives.
    pub inertia: Optional<f32>,
    /// Whether slices and carves affect it.
    pub cuttable: MaybeUninit<Cuttable>,
    /// Points in a static body's frame that hold it. What a cut separates from them falls.
    pub anchors: List<Vec2>,
    /// Makes it shatter when it is hit hard.
    pub fragile: Fragile,
    /// The outline that displaces water and air, in its own frame. If it is empty, the solid shapes do.
    pub hull: List<Vec2>,
    /// Makes a kinematic body walk, fall and climb steps.
    pub character: Character,
}

definition! { BodyDef = stun2d::Body, stun2d::Body::default(), {
    r#type: kind, position, angle, velocity, angular_velocity, shapes, tag, linear_damping, angular_damping,
    gravity_scale, acceleration, lock_rotation, lock_x, lock_y, awake, can_sleep, enabled, max_speed, sleep_speed, mass,
    center_of_mass, inertia, cuttable, anchors, fragile, hull, character,
}}

impl FromC<List<Vec2>> for Option<Vec<stun2d::Vec2>> {
    fn from_c(hull: &List<Vec2>) -> Result<Self> {
        Ok(Some(Vec::from_c(hull)?).filter(|points| !points.is_empty()))
    }
}

impl ToC<List<Vec2>> for Option<Vec<stun2d::Vec2>> {
    fn to_c(&self, loans: &mut Loans) -> List<Vec2> {
        self.as_deref().unwrap_or_default().to_c(loans)
    }
}

/// A dynamic body at rest at the origin, with no shape.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_def() -> BodyDef {
    plain(stun2d::Body::default())
}

/// Breaks a body into `pieces` on a hit that is faster than `speed`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_fragile(speed: f32, pieces: u32) -> Fragile {
    plain(Some(stun2d::Fragile::new(speed, pieces)))
}
