//! The interface through which a world draws itself.

use crate::math::Vec2;

/// Something that a world can be drawn on with [`World::draw`](crate::World::draw). Everything is in world
/// coordinates and comes back to front. Colours and line widths are the canvas's to choose.
#[doc(alias = "DebugDraw", alias = "DebugRenderBackend")]
pub trait Canvas {
    /// An area. The first ring is its outline, counter-clockwise, and any others are holes, clockwise.
    fn polygon(&mut self, rings: &[&[Vec2]], paint: Paint);

    /// A disc.
    fn circle(&mut self, center: Vec2, radius: f32, paint: Paint);

    /// A line through two or more points.
    fn line(&mut self, points: &[Vec2], paint: Paint);

    /// A mark of a few pixels.
    fn dot(&mut self, point: Vec2, paint: Paint);
}

/// What a figure on a [`Canvas`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paint {
    /// The kind of thing.
    pub role: Role,
    /// Whether it belongs to a sleeping body.
    pub asleep: bool,
    /// A number that differs from body to body and stays the same for each, to pick its colour by.
    pub variant: u32,
}

impl Paint {
    /// The paint for something awake that has the first variant.
    pub const fn new(role: Role) -> Self {
        Self { role, asleep: false, variant: 0 }
    }
}

/// The kinds of thing that a world draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A shape of a static body.
    Static,
    /// A shape of a kinematic body.
    Kinematic,
    /// A shape of a dynamic body.
    Dynamic,
    /// A shape of a disabled body.
    Disabled,
    /// A sensor.
    Sensor,
    /// A mark on a shape: the spoke that shows how a disc is turned, or the open side of a one-way platform.
    Detail,
    /// A joint's anchors and the lines between them.
    Joint,
    /// A moving surface, and the chevrons that travel with it.
    Belt,
    /// A region of water. It is drawn over the bodies, so let it show them.
    Water,
    /// The region of a force field, and its arrows.
    Field,
    /// The level's bounds.
    Bounds,
    /// A contact point and its normal.
    Contact,
}
