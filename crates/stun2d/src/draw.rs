//! The interface through which a world draws itself, and its default colours.

use crate::math::Vec2;

/// Something that a world can be drawn on with [`World::draw`](crate::World::draw). Everything is in world
/// coordinates and comes back to front. Line widths are the canvas's to choose, and [`Paint`] suggests colours.
///
/// ```
/// use stun2d::{Body, Canvas, Paint, Shape, Vec2, World};
///
/// struct Discs(Vec<(u64, Vec2)>);
///
/// impl Canvas for Discs {
///     fn circle(&mut self, center: Vec2, _radius: f32, paint: Paint) {
///         self.0.push((paint.tag, center));
///     }
///     fn polygon(&mut self, _: &[&[Vec2]], _: Paint) {}
///     fn line(&mut self, _: &[Vec2], _: Paint) {}
///     fn dot(&mut self, _: Vec2, _: Paint) {}
/// }
///
/// let (mut world, mut discs) = (World::new([0.0, 0.0]), Discs(Vec::new()));
/// world.add_body(Body::dynamic().tag(7).velocity([8.0, 0.0]).shape(Shape::circle(0.5)))?;
/// world.step(0.5)?;
/// world.draw_at(0.25, &mut discs);
/// world.draw(&mut discs);
/// assert_eq!(discs.0, [(7, Vec2::new(1.0, 0.0)), (7, Vec2::new(4.0, 0.0))]);
/// # Ok::<(), stun2d::Error>(())
/// ```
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

/// What a figure on a [`Canvas`] stands for, and its default colours.
///
/// A colour is red, green, blue and opacity, in sRGB and not premultiplied.
///
/// ```
/// use stun2d::{Paint, Role};
///
/// let [_red, _green, _blue, opacity] = Paint::new(Role::Water).fill().unwrap();
/// assert!(opacity < 255, "bodies show through water");
/// assert_eq!(Paint::new(Role::Bounds).fill(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paint {
    /// The kind of thing.
    pub role: Role,
    /// Whether it belongs to a sleeping body.
    pub asleep: bool,
    /// A number that differs from body to body and stays the same for each, to pick its colour by.
    pub variant: u32,
    /// The tag of the body, joint or water that it belongs to; 0 for anything else.
    pub tag: u64,
}

impl Paint {
    /// The dark blue that the default colours are meant to be seen on.
    pub const BACKGROUND: [u8; 4] = NIGHT;

    /// The paint for something awake that has the first variant.
    pub const fn new(role: Role) -> Self {
        Self { role, asleep: false, variant: 0, tag: 0 }
    }

    /// The colour of the inside of a polygon or a circle, unless it is left empty.
    pub fn fill(self) -> Option<[u8; 4]> {
        match self.role {
            Role::Static => Some(GROUND),
            Role::Kinematic | Role::Dynamic | Role::Belt | Role::Contact => Some(self.line()),
            Role::Disabled | Role::Field => Some(tint(self.line(), 0.08)),
            Role::Sensor => Some(tint(SENSOR, 0.12)),
            Role::Water => Some(tint(WATER, 0.4)),
            Role::Liquid => Some(tint(self.liquid(), 0.7)),
            Role::Detail | Role::Joint | Role::Bounds => None,
        }
    }

    /// The colour of the edge of a polygon or a circle.
    pub fn outline(self) -> [u8; 4] {
        match self.role {
            Role::Static => GROUND_EDGE,
            Role::Kinematic | Role::Dynamic => mix(self.line(), NIGHT, 0.6),
            _ => self.line(),
        }
    }

    /// The colour of a line or a dot. It also suits the edges on a canvas that cannot fill.
    pub fn line(self) -> [u8; 4] {
        let body = |awake| if self.asleep { mix(awake, GROUND, SLEEP_FADE) } else { awake };
        match self.role {
            Role::Static => mix(GROUND_EDGE, CHALK, 0.2),
            Role::Kinematic => body(MACHINE),
            Role::Dynamic => body(BODIES[self.variant as usize % BODIES.len()]),
            Role::Disabled => tint(MACHINE, 0.4),
            Role::Sensor => tint(SENSOR, 0.7),
            Role::Detail => tint(CHALK, if self.asleep { 0.4 } else { 0.75 }),
            Role::Joint => tint(CHALK, if self.asleep { 0.5 } else { 0.85 }),
            Role::Belt => BELT,
            Role::Water => tint(FOAM, 0.6),
            Role::Field => tint(FIELD, 0.45),
            Role::Bounds => tint(ALARM, 0.4),
            Role::Contact => ALARM,
            Role::Liquid => mix(self.liquid(), CHALK, 0.4),
        }
    }

    fn liquid(self) -> Color {
        LIQUIDS[self.variant as usize % LIQUIDS.len()]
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
    /// A disabled shape or joint, or a shape of a disabled body.
    Disabled,
    /// A sensor.
    Sensor,
    /// A mark on a shape: the spoke that shows how a disc is turned, or the open side of a one-way platform.
    Detail,
    /// A joint's anchors and the lines between them.
    Joint,
    /// A moving surface, and the chevrons that travel with it.
    Belt,
    /// A region of water, without the insides of convex shapes. It is drawn over the bodies, so let it show them.
    Water,
    /// The region of a force field, and its arrows.
    Field,
    /// The level's bounds.
    Bounds,
    /// A contact point and its normal.
    Contact,
    /// Liquid that flows. Its `variant` tells one liquid from another.
    Liquid,
}

type Color = [u8; 4];

const NIGHT: Color = hex(0x181d28);
const GROUND: Color = hex(0x364056);
const GROUND_EDGE: Color = hex(0x5d6b8a);
const MACHINE: Color = hex(0x8496ba);
const WATER: Color = hex(0x2f8fe0);
const FOAM: Color = hex(0x9ad4ff);
const SENSOR: Color = hex(0x7be0a2);
const FIELD: Color = hex(0xb79bf5);
const BELT: Color = hex(0xffd95e);
const ALARM: Color = hex(0xff6b6b);
const CHALK: Color = hex(0xeef2fa);
/// Dynamic bodies take these in turn. None is blue, so that each stands out from water.
const LIQUIDS: [Color; 4] = [WATER, hex(0xe0a030), hex(0x58c060), hex(0xd8506c)];
const BODIES: [Color; 7] =
    [hex(0xf2a65a), hex(0x5fc9b3), hex(0xef7b6c), hex(0xf3d37a), hex(0xb39ae8), hex(0x9fd07a), hex(0xee9bb8)];
/// How far a sleeper's colour fades toward that of the ground.
const SLEEP_FADE: f32 = 0.4;

const fn hex(rgb: u32) -> Color {
    (rgb << 8 | 0xff).to_be_bytes()
}

fn tint([red, green, blue, _]: Color, opacity: f32) -> Color {
    [red, green, blue, (opacity * 255.0) as u8]
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8)
}
