//! Bodies.

use serde::{Deserialize, Serialize};

use super::defaults::{is_default, is_one, is_origin, is_yes, is_zero, one, yes};
use super::{Point, Properties, Shape};

/// A rigid body and its shapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Body {
    /// What joints, actions and events call it. Generated if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What moves it. By default it is dynamic.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub kind: BodyType,
    /// Where its origin is, in metres.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub position: Point,
    /// Its rotation in radians.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f32,
    /// The velocity of its centre of mass, in m/s.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub velocity: Point,
    /// Its spin in rad/s.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angular_velocity: f32,
    /// The c, in 1/s, by which its speed decays as e^(−ct).
    #[serde(default, skip_serializing_if = "is_zero")]
    pub linear_damping: f32,
    /// The c, in 1/s, by which its spin decays as e^(−ct).
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angular_damping: f32,
    /// The share of gravity that it feels. By default 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub gravity_scale: f32,
    /// A constant acceleration in m/s², added to gravity.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub acceleration: Point,
    /// Whether it never turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lock_rotation: bool,
    /// Has no effect. It is accepted so that older files still open.
    #[serde(default, skip_serializing)]
    #[cfg_attr(test, schemars(with = "bool", extend("deprecated" = true)))]
    pub(crate) bullet: IgnoredFlag,
    /// Whether it starts awake. By default it does.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub awake: bool,
    /// Whether it may fall asleep. By default it may.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub can_sleep: bool,
    /// The speed in m/s under which it counts as resting. By default 0.05.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sleep_speed: Option<f32>,
    /// Whether it moves and collides. By default it does.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// A number for the game's own use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
    /// Its mass in kg, in place of what density gives. Given alone, it scales the inertia too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f32>,
    /// Its centre of mass in its own frame, in metres, in place of what density gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center_of_mass: Option<Point>,
    /// Its inertia about the centre of mass, in kg·m², in place of what density gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inertia: Option<f32>,
    /// Whether slicing and carving affect it. By default, only if it is dynamic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cuttable: Option<bool>,
    /// Makes it shatter when it is hit hard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fragile: Option<Fragile>,
    /// The outline that displaces water, in its own frame. By default its solid shapes do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hull: Option<Vec<Point>>,
    /// Makes a kinematic body walk, fall and climb steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<Character>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// Its shapes. A dynamic body with none is a point mass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: None,
            kind: BodyType::Dynamic,
            position: [0.0; 2],
            angle: 0.0,
            velocity: [0.0; 2],
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            acceleration: [0.0; 2],
            lock_rotation: false,
            bullet: IgnoredFlag,
            awake: true,
            can_sleep: true,
            sleep_speed: None,
            enabled: true,
            tag: 0,
            mass: None,
            center_of_mass: None,
            inertia: None,
            cuttable: None,
            fragile: None,
            hull: None,
            character: None,
            properties: Properties::new(),
            shapes: Vec::new(),
        }
    }
}

/// The value of a deprecated key: true or false, which is read and then dropped.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "bool")]
pub(crate) struct IgnoredFlag;

impl From<bool> for IgnoredFlag {
    fn from(_: bool) -> Self {
        Self
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BodyType {
    /// Nothing: it stays where it is put.
    Static,
    /// The game, which sets its velocity.
    Kinematic,
    /// Forces and contacts.
    #[default]
    Dynamic,
}

/// When and how a body shatters. Its pieces are not fragile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Fragile {
    /// It shatters around the point of a hit faster than this, in m/s.
    pub speed: f32,
    /// How many pieces it breaks into.
    pub pieces: u32,
}

/// How a character moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Character {
    /// The steepest slope that it walks up, in radians. By default π/4.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_slope: Option<f32>,
    /// The highest step that it climbs, in metres. By default 0.3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_height: Option<f32>,
    /// The most force with which it pushes dynamic bodies, in newtons.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push_force: Option<f32>,
}
