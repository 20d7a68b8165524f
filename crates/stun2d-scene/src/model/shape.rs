//! Shapes, their materials and their belts.

use serde::{Deserialize, Serialize};

use super::defaults::{all_bits, first_bit, is_all_bits, is_default, is_first_bit, is_origin, is_zero};
use super::{Point, Properties};

/// One shape of a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Shape {
    /// A name for the game's own use. It need not be unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its outline.
    #[serde(flatten)]
    pub geometry: Geometry,
    /// Where its origin is in the body's frame, in metres.
    #[serde(default, skip_serializing_if = "is_origin")]
    pub offset: Point,
    /// Its rotation about its own origin, in radians.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f32,
    /// Density in kg/m². By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f32>,
    /// The coefficient of friction. By default 0.6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f32>,
    /// The share of the speed of approach that a bounce gives back.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub restitution: f32,
    /// How its friction combines with another shape's. By default, as the geometric mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction_combine: Option<Combine>,
    /// How its restitution combines with another shape's. By default the larger counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restitution_combine: Option<Combine>,
    /// Resists rolling with a torque of up to this × radius × normal force.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rolling_resistance: f32,
    /// Whether it only reports overlaps. A sensor adds no mass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sensor: bool,
    /// A number for the game's own use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: u64,
    /// Whether its contacts and hits are reported. Either shape of a pair suffices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: bool,
    /// The bits of the categories that it belongs to. By default 1.
    #[serde(default = "first_bit", skip_serializing_if = "is_first_bit")]
    pub category: u64,
    /// The bits of the categories that it collides with. By default all.
    #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
    pub mask: u64,
    /// Shapes of one negative group never collide, and those of one positive group always do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: i32,
    /// A local direction: only what comes from that side is held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_way: Option<Point>,
    /// Regions whose surface moves. The first that matches a contact point applies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub belts: Vec<Belt>,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<Geometry> for Shape {
    fn from(geometry: Geometry) -> Self {
        Self {
            name: None,
            geometry,
            offset: [0.0; 2],
            angle: 0.0,
            density: None,
            friction: None,
            restitution: 0.0,
            friction_combine: None,
            restitution_combine: None,
            rolling_resistance: 0.0,
            sensor: false,
            tag: 0,
            events: false,
            category: 1,
            mask: u64::MAX,
            group: 0,
            one_way: None,
            belts: Vec::new(),
            properties: Properties::new(),
        }
    }
}

impl Default for Shape {
    /// A box of 1 m by 1 m.
    fn default() -> Self {
        Geometry::Box { size: [1.0; 2], radius: 0.0 }.into()
    }
}

/// The outline of a shape, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Geometry {
    /// A rectangle centred on the shape's origin.
    #[non_exhaustive]
    Box {
        /// Its full width and height.
        size: Point,
        /// Rounding, added outside.
        #[serde(default, skip_serializing_if = "is_zero")]
        radius: f32,
    },
    /// A disc centred on the shape's origin.
    #[non_exhaustive]
    Circle {
        /// Its radius.
        radius: f32,
    },
    /// All within a radius of a segment.
    #[non_exhaustive]
    Capsule {
        /// The centres of its two ends.
        points: [Point; 2],
        /// Its radius.
        radius: f32,
    },
    /// A line with no thickness.
    #[non_exhaustive]
    Segment {
        /// Its two ends.
        points: [Point; 2],
    },
    /// Any simple outline, convex or not, in either winding.
    #[non_exhaustive]
    Polygon {
        /// Its corners, in order.
        points: Vec<Point>,
        /// Outlines taken out of it.
        #[serde(default, skip_serializing_if = "is_default")]
        holes: Vec<Vec<Point>>,
        /// Rounding, added outside.
        #[serde(default, skip_serializing_if = "is_zero")]
        radius: f32,
    },
    /// Joined segments, with nothing to catch on at the joins.
    #[non_exhaustive]
    Chain {
        /// Two or more points, in order.
        points: Vec<Point>,
        /// Whether the last point joins the first.
        #[serde(rename = "loop", default, skip_serializing_if = "is_default")]
        closed: bool,
        /// Whether it is solid only on the right of its direction.
        #[serde(default, skip_serializing_if = "is_default")]
        one_sided: bool,
    },
}

/// How the values of two touching shapes give one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Combine {
    /// √(a × b).
    #[default]
    GeometricMean,
    /// (a + b) / 2.
    Average,
    /// a × b.
    Multiply,
    /// The smaller.
    Min,
    /// The larger.
    Max,
}

/// A region of a shape whose surface moves: all of it, unless `face` or `arc` is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Belt {
    /// The surface's speed in m/s. Positive is clockwise, so that a top face moves toward +x.
    pub speed: f32,
    /// A local direction: the region is where the outward normal is within 45° of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<Point>,
    /// The region runs counter-clockwise from the first angle to the second, in radians about the body's origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arc: Option<[f32; 2]>,
    /// The speed in m/s at the end of the arc; it varies linearly in between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_end: Option<f32>,
}
