//! Joints and tracks.

use serde::{Deserialize, Serialize};

use super::defaults::{is_default, is_one, is_zero, one};
use super::{Point, Properties};

/// A joint between two bodies, or between a body and the world.
///
/// World anchors and axes are taken at the moment of creation, and angles and travel count from that moment. With
/// local anchors, travel is the distance between the anchors along the axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Joint {
    /// What gears, actions and events call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What it holds.
    #[serde(flatten)]
    pub kind: JointKind,
    /// The name of the first body. By default the world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<String>,
    /// The name of the second body. Only a gear goes without.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<String>,
    /// Where it holds both bodies, in the world, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Point>,
    /// Where it holds a, in the world, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_a: Option<Point>,
    /// Where it holds b, in the world, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_b: Option<Point>,
    /// Where it holds a, from that body's origin and in its frame, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_anchor_a: Option<Point>,
    /// Where it holds b, from that body's origin and in its frame, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_anchor_b: Option<Point>,
    /// Whether the two bodies still collide with each other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collide_connected: bool,
    /// The force in newtons above which it breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_force: Option<f32>,
    /// The torque in N·m above which it breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_torque: Option<f32>,
    /// A number for the game's own use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

/// What a joint holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum JointKind {
    /// A hinge.
    #[non_exhaustive]
    Revolute {
        /// The angle of b less that of a, in radians, at which the joint's angle is zero. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        reference_angle: Option<f32>,
        /// The least and greatest angle in radians, beyond ±π too.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<[f32; 2]>,
        /// Drives the angle.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
        /// Pulls the angle toward a target.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
    /// A slider.
    #[non_exhaustive]
    Prismatic {
        /// The direction of travel, in the world.
        #[serde(skip_serializing_if = "Option::is_none")]
        axis: Option<Point>,
        /// That direction in the frame of a, in place of `axis`.
        #[serde(skip_serializing_if = "Option::is_none")]
        local_axis: Option<Point>,
        /// The angle of b less that of a, in radians, at which the joint's angle is zero. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        reference_angle: Option<f32>,
        /// The least and greatest travel in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<[f32; 2]>,
        /// Drives the travel.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
        /// Pulls the travel toward a target.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
    /// A wheel, b, on a suspension.
    #[non_exhaustive]
    Wheel {
        /// The direction of the suspension, in the world.
        #[serde(skip_serializing_if = "Option::is_none")]
        axis: Option<Point>,
        /// That direction in the frame of a, in place of `axis`.
        #[serde(skip_serializing_if = "Option::is_none")]
        local_axis: Option<Point>,
        /// The least and greatest travel in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<[f32; 2]>,
        /// Drives the wheel's spin.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
        /// The suspension's spring.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
    /// A rod between two anchors.
    #[non_exhaustive]
    Distance {
        /// Its length in metres. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<f32>,
        /// The least and greatest length in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<[f32; 2]>,
        /// Drives the length.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
        /// Makes the rod a spring.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
    /// A greatest distance between two anchors.
    #[non_exhaustive]
    Rope {
        /// That distance in metres. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<f32>,
    },
    /// Holds two bodies as one.
    #[non_exhaustive]
    Weld {
        /// The angle of b less that of a, in radians, at which the joint's angle is zero. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        reference_angle: Option<f32>,
        /// Lets the weld flex.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
    /// A rope from a, over two fixed points, to b.
    #[non_exhaustive]
    Pulley {
        /// The point from which a hangs, in the world, in metres.
        ground_a: Point,
        /// The point from which b hangs, in the world, in metres.
        ground_b: Point,
        /// The weight of b's side in the length. By default 1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        ratio: f32,
        /// The length of a's side + ratio × that of b's side, in metres. By default the present one.
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<f32>,
    },
    /// Couples two revolute or prismatic joints, so that a + ratio × b stays constant.
    #[non_exhaustive]
    Gear {
        /// The name of the first joint.
        joint_a: String,
        /// The name of the second joint.
        joint_b: String,
        /// The ratio. By default 1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        ratio: f32,
    },
    /// Resists all motion of b relative to a.
    #[non_exhaustive]
    Friction {
        /// The most force that it uses, in newtons.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_force: Option<f32>,
        /// The most torque that it uses, in N·m.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_torque: Option<f32>,
    },
    /// Drives b to a pose relative to a.
    #[non_exhaustive]
    Motor {
        /// Where b's origin should be in the frame of a, in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        offset: Option<Point>,
        /// What the angle of b less that of a should be, in radians.
        #[serde(skip_serializing_if = "Option::is_none")]
        angle: Option<f32>,
        /// The most force that it uses, in newtons.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_force: Option<f32>,
        /// The most torque that it uses, in N·m.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_torque: Option<f32>,
        /// The share of the error that it corrects in a step, from 0 to 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        correction: Option<f32>,
    },
    /// Drags the anchor on b toward a point, as a mouse does.
    #[non_exhaustive]
    Target {
        /// That point, in the world, in metres. By default where the anchor is.
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Point>,
        /// The most force that it uses, in newtons.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_force: Option<f32>,
        /// How hard it pulls.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
    },
}

impl Default for JointKind {
    /// A free hinge.
    fn default() -> Self {
        Self::Revolute { reference_angle: None, limit: None, motor: None, spring: None }
    }
}

/// Drives a joint at a speed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Motor {
    /// The speed in rad/s or m/s.
    #[serde(default)]
    pub speed: f32,
    /// The most torque in N·m, or force in newtons, that it uses.
    pub max: f32,
}

/// A damped spring in a joint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Spring {
    /// Its frequency in Hz.
    pub hertz: f32,
    /// Its damping ratio: 1 is critical.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damping: Option<f32>,
    /// The angle in radians, or the travel or length in metres, at which it rests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f32>,
}

/// A closed belt of hinged links around wheels, which drive it by friction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Track {
    /// Its name. The links are named `NAME.1`, `NAME.2` and so on.
    pub name: String,
    /// The names of the bodies whose circles it is wrapped around.
    pub wheels: Vec<String>,
    /// How many links it has.
    pub links: u32,
    /// The thickness of a link in metres.
    pub thickness: f32,
    /// Extra length, as a share of the loop's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub slack: f32,
    /// The density of the links in kg/m². By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f32>,
    /// The links' coefficient of friction. By default 0.6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f32>,
}
