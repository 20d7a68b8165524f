//! The script: what happens to the world, and when.

use serde::{Deserialize, Serialize};
use stun2d::{BodyType, Explosion, Floor, Motor, Shatter, Spring};

use super::defaults::{all_bits, is_all_bits, is_default, is_origin, is_true, yes};
use super::{Body, Instance, Joint, LiquidChanges, Point, Shape, SoftBody, WaterChanges};

/// A command and the steps before which it runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Action {
    /// It runs when this many steps are done, just before the next.
    #[serde(default)]
    pub step: u64,
    /// It runs again before each later step, up to and including this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u64>,
    /// It runs again only once in this many steps, and for ever if there is no `until`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<u64>,
    /// It stands in for a player, and so is skipped once a button has been pressed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub demo: bool,
    /// What it does.
    #[serde(flatten)]
    pub command: Command,
}

/// What an action does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Pushes a body for one step.
    #[non_exhaustive]
    Force {
        /// The name of the body.
        body: String,
        /// The force in newtons.
        value: Point,
        /// Where it acts, in the world, in metres. By default the centre of mass.
        #[serde(skip_serializing_if = "Option::is_none")]
        point: Option<Point>,
    },
    /// Kicks a body.
    #[non_exhaustive]
    Impulse {
        /// The name of the body.
        body: String,
        /// The impulse in N·s.
        value: Point,
        /// Where it acts, in the world, in metres. By default the centre of mass.
        #[serde(skip_serializing_if = "Option::is_none")]
        point: Option<Point>,
    },
    /// Twists a body for one step.
    #[non_exhaustive]
    Torque {
        /// The name of the body.
        body: String,
        /// The torque in N·m.
        value: f32,
    },
    /// Spins a body up at once.
    #[non_exhaustive]
    AngularImpulse {
        /// The name of the body.
        body: String,
        /// The angular impulse in N·m·s.
        value: f32,
    },
    /// Changes what is given of a body.
    #[non_exhaustive]
    Set {
        /// The name of the body.
        body: String,
        /// What moves it.
        #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
        kind: Option<BodyType>,
        /// Where its origin is, in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Point>,
        /// Its rotation in radians.
        #[serde(skip_serializing_if = "Option::is_none")]
        angle: Option<f32>,
        /// The velocity of its centre of mass, in m/s.
        #[serde(skip_serializing_if = "Option::is_none")]
        velocity: Option<Point>,
        /// Its spin in rad/s.
        #[serde(skip_serializing_if = "Option::is_none")]
        angular_velocity: Option<f32>,
        /// Whether it moves and collides.
        #[serde(skip_serializing_if = "Option::is_none")]
        enabled: Option<bool>,
        /// Whether it is awake.
        #[serde(skip_serializing_if = "Option::is_none")]
        awake: Option<bool>,
        /// Its friction with the floor and its tyres, which replace what it had.
        #[serde(skip_serializing_if = "Option::is_none")]
        floor: Option<Floor>,
    },
    /// Adds bodies and soft bodies, and then joints.
    #[non_exhaustive]
    Add {
        /// The new bodies.
        #[serde(default, skip_serializing_if = "is_default")]
        bodies: Vec<Body>,
        /// The new soft bodies.
        #[serde(default, skip_serializing_if = "is_default")]
        soft_bodies: Vec<SoftBody>,
        /// The new joints.
        #[serde(default, skip_serializing_if = "is_default")]
        joints: Vec<Joint>,
    },
    /// Removes what is named.
    #[non_exhaustive]
    Remove {
        /// The name of a body.
        #[serde(skip_serializing_if = "Option::is_none")]
        body: Option<String>,
        /// The name of a joint.
        #[serde(skip_serializing_if = "Option::is_none")]
        joint: Option<String>,
        /// The name of a region of water.
        #[serde(skip_serializing_if = "Option::is_none")]
        water: Option<String>,
        /// The name of a track.
        #[serde(skip_serializing_if = "Option::is_none")]
        track: Option<String>,
        /// The name of a field.
        #[serde(skip_serializing_if = "Option::is_none")]
        field: Option<String>,
        /// The name of a cord.
        #[serde(skip_serializing_if = "Option::is_none")]
        cord: Option<String>,
        /// The name of an instance of a prefab.
        #[serde(skip_serializing_if = "Option::is_none")]
        instance: Option<String>,
        /// The name of a liquid.
        #[serde(skip_serializing_if = "Option::is_none")]
        liquid: Option<String>,
        /// The name of a soft body.
        #[serde(skip_serializing_if = "Option::is_none")]
        soft_body: Option<String>,
    },
    /// Adds a copy of a prefab.
    #[non_exhaustive]
    Spawn {
        /// Which prefab, and where.
        #[serde(flatten)]
        instance: Instance,
    },
    /// Sets the speed of all the belts of a body.
    #[non_exhaustive]
    SetBelt {
        /// The name of the body.
        body: String,
        /// The speed in m/s.
        speed: f32,
    },
    /// Changes what is given of a region of water.
    #[non_exhaustive]
    SetWater {
        /// The name of the region.
        water: String,
        /// The keys that change.
        #[serde(flatten)]
        #[cfg_attr(test, schemars(with = "stun2d::Water"))]
        changes: WaterChanges,
    },
    /// Changes what is given of a joint.
    #[non_exhaustive]
    SetJoint {
        /// The name of the joint.
        joint: String,
        /// The least and greatest angle in radians, or travel or length in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<[f32; 2]>,
        /// Its motor.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
        /// Its spring.
        #[serde(skip_serializing_if = "Option::is_none")]
        spring: Option<Spring>,
        /// The point that a target joint drags toward, in the world, in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Point>,
        /// Its length in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<f32>,
        /// Whether a rope bends around the corners of the level.
        #[serde(skip_serializing_if = "Option::is_none")]
        wrap: Option<bool>,
        /// Whether it acts.
        #[serde(skip_serializing_if = "Option::is_none")]
        enabled: Option<bool>,
    },
    /// Steers a character.
    #[non_exhaustive]
    Walk {
        /// The name of the body.
        body: String,
        /// Its speed along the ground in m/s, kept until changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        speed: Option<f32>,
        /// An upward speed in m/s, given once.
        #[serde(skip_serializing_if = "Option::is_none")]
        jump: Option<f32>,
        /// Whether it jumps only if it stands on something.
        #[serde(default, skip_serializing_if = "is_default")]
        from_ground: bool,
    },
    /// Lets a body fall through the one-way platforms that hold it.
    #[non_exhaustive]
    DropThrough {
        /// The name of the body.
        body: String,
    },
    /// Reports the nearest solid shape along a segment.
    #[non_exhaustive]
    Ray {
        /// Where it starts, in metres.
        from: Point,
        /// Where it ends, in metres.
        to: Point,
        /// The bits of the categories that it affects. By default all.
        #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
        mask: u64,
    },
    /// Separates cuttable bodies wherever a segment, or a path, goes right across their material.
    #[non_exhaustive]
    Slice {
        /// Where the segment starts, in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<Point>,
        /// Where the segment ends, in metres.
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Point>,
        /// The points of a path, in metres, in place of `from` and `to`.
        #[serde(default, skip_serializing_if = "is_default")]
        points: Vec<Point>,
        /// The bits of the categories that it affects. By default all.
        #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
        mask: u64,
    },
    /// Breaks a body into pieces.
    #[non_exhaustive]
    Shatter {
        /// The name of the body.
        body: String,
        /// How it breaks.
        #[serde(flatten)]
        shatter: Shatter,
    },
    /// Takes a shape out of every cuttable body.
    #[non_exhaustive]
    Carve {
        /// The shape, in world coordinates.
        shape: Box<Shape>,
        /// The bits of the categories that it affects. By default all.
        #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
        mask: u64,
    },
    /// Adds to a body the part of a shape that is empty space.
    #[non_exhaustive]
    Fill {
        /// The name of the body.
        body: String,
        /// The shape, in world coordinates.
        shape: Box<Shape>,
    },
    /// Blasts bodies away from a point. Cover shields.
    #[non_exhaustive]
    Explode {
        /// The blast.
        #[serde(flatten)]
        explosion: Explosion,
        /// The bits of the categories that it affects. By default all.
        #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
        mask: u64,
    },
    /// Moves the world's origin, which subtracts from every position.
    #[non_exhaustive]
    ShiftOrigin {
        /// Where the new origin is, in the old coordinates, in metres.
        by: Point,
    },
    /// Steers, drives or brakes a tyre. What is not given stays as it is.
    #[non_exhaustive]
    SetTyre {
        /// The name of the body.
        body: String,
        /// The tyre's place in the body's `floor.tyres`, from 0.
        tyre: u32,
        /// How far it is steered from the body's x axis, in radians.
        #[serde(skip_serializing_if = "Option::is_none")]
        angle: Option<f32>,
        /// Its motor. A `speed` of 0 brakes, and a `max` of 0 lets it roll freely.
        #[serde(skip_serializing_if = "Option::is_none")]
        motor: Option<Motor>,
    },
    /// Stretches or mirrors a body about its origin.
    #[non_exhaustive]
    Scale {
        /// The name of the body.
        body: String,
        /// The factors along the body's own x and y axes. A negative factor mirrors it.
        value: Point,
    },
    /// Changes what is given of a body's shapes.
    #[non_exhaustive]
    SetShape {
        /// The name of the body.
        body: String,
        /// The place of one shape in the body's list, from 0. By default all its shapes.
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<u32>,
        /// Whether it takes part in the world.
        #[serde(skip_serializing_if = "Option::is_none")]
        enabled: Option<bool>,
        /// The material id of its whole surface.
        #[serde(skip_serializing_if = "Option::is_none")]
        material_id: Option<u16>,
    },
    /// Makes two bodies pass through each other, or meet again.
    #[non_exhaustive]
    IgnorePair {
        /// The name of one body.
        a: String,
        /// The name of the other.
        b: String,
        /// Whether they ignore each other; true by default.
        #[serde(default = "yes", skip_serializing_if = "is_true")]
        ignore: bool,
    },
    /// Fills the empty space in a shape with a liquid.
    #[non_exhaustive]
    Pour {
        /// The name of the liquid.
        liquid: String,
        /// The shape, in world coordinates.
        shape: Box<Shape>,
        /// The velocity of what is poured, in m/s.
        #[serde(default, skip_serializing_if = "is_origin")]
        velocity: Point,
    },
    /// Removes the part of a liquid that is in a shape.
    #[non_exhaustive]
    Drain {
        /// The name of the liquid.
        liquid: String,
        /// The shape, in world coordinates.
        shape: Box<Shape>,
    },
    /// Changes what is given of a liquid. A list of `emitters` or `drains` replaces the old one.
    #[non_exhaustive]
    SetLiquid {
        /// The name of the liquid.
        liquid: String,
        /// The keys that change.
        #[serde(flatten)]
        #[cfg_attr(test, schemars(with = "stun2d::Liquid"))]
        changes: LiquidChanges,
    },
    /// Pumps a skin up or lets it down.
    #[non_exhaustive]
    SetPressure {
        /// The name of the skin.
        soft_body: String,
        /// Its pressure at the area of its outline, in N/m.
        pressure: f32,
    },
}

impl Default for Command {
    /// Adds nothing.
    fn default() -> Self {
        Self::Add { bodies: Vec::new(), soft_bodies: Vec::new(), joints: Vec::new() }
    }
}
