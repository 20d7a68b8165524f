//! A picture of a world, as a list of figures.

use std::mem::MaybeUninit;

use bytemuck::cast_slice;
use stun2d_facade::{Drawing, ROLES};

use crate::access::{WorldMut, lend_drawn};
use crate::math::{Vec2, checked_blend};
use crate::status::Status;
use crate::values::{Flag, List};

/// What a figure's points mean.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum FigureKind {
    /// The outline of an area, counter-clockwise.
    Polygon,
    /// A hole in the last polygon, clockwise.
    Hole,
    /// The centre of a disc.
    Circle,
    /// A line through two or more points.
    Line,
    /// A mark of a few pixels.
    Dot,
}

/// In the facade's order.
const KINDS: [FigureKind; 5] =
    [FigureKind::Polygon, FigureKind::Hole, FigureKind::Circle, FigureKind::Line, FigureKind::Dot];

/// What a figure stands for.
#[derive(Clone, Copy)]
#[repr(u32)]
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
    /// A mark on a shape, such as the spoke that shows how a disc is turned.
    Detail,
    /// A joint's anchors, and the lines between them.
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
    /// Liquid that flows. The figure's `variant` tells one liquid from another.
    Liquid,
}

/// In the facade's order. This stops compiling when the facade gains a role.
const ALL_ROLES: [Role; ROLES.len()] = {
    use Role::*;
    [Static, Kinematic, Dynamic, Disabled, Sensor, Detail, Joint, Belt, Water, Field, Bounds, Contact, Liquid]
};

/// A colour in sRGB, not premultiplied.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// One part of a picture, in the world's coordinates.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Figure {
    /// What its points mean.
    pub kind: FigureKind,
    /// What it stands for.
    pub role: Role,
    /// Its points.
    pub points: List<Vec2>,
    /// The radius of a circle.
    pub radius: f32,
    /// How many of the next figures are its holes.
    pub holes: u32,
    /// The default colour of its inside, which is clear if it has none.
    pub fill: Color,
    /// The default colour of its edge, its line or its dot.
    pub stroke: Color,
    /// The tag of the body, the joint, the water or the liquid that it belongs to.
    pub tag: u64,
    /// A number that differs from body to body, to pick a colour by.
    pub variant: u32,
    /// Whether its body sleeps.
    pub is_asleep: Flag,
}

/// The result points into `drawing`.
fn figure(figure: &stun2d_facade::Figure, drawing: &Drawing) -> Figure {
    let points: &[Vec2] = cast_slice(&drawing.points[figure.first as usize..][..figure.count as usize]);
    Figure {
        kind: KINDS[figure.kind as usize],
        role: ALL_ROLES[figure.role as usize],
        // SAFETY: The world keeps its drawing unchanged until it is drawn again, which ends the loan.
        points: unsafe { List::new(points.as_ptr(), points.len()) },
        radius: figure.radius,
        holes: figure.holes,
        fill: figure.fill.into(),
        stroke: figure.stroke.into(),
        tag: figure.tag,
        variant: figure.variant,
        is_asleep: (figure.is_asleep != 0).into(),
    }
}

/// Lists the figures that show a world, from back to front, a share `blend` of the way through the last step. With 1,
/// they show it as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_draw(
    world: WorldMut,
    blend: f32,
    with_contacts: Flag,
    out: Option<&mut MaybeUninit<List<Figure>>>,
) -> Status {
    lend_drawn(world, out, |world, drawing, loans| {
        world.draw(checked_blend(blend)?, with_contacts.into(), drawing);
        Ok(loans.keep(drawing.figures.iter().map(|each| figure(each, drawing)).collect()))
    })
}

/// The colour that the default colours are meant to be seen on.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_background() -> Color {
    Drawing::BACKGROUND.into()
}
