//! A picture of a world, as two arrays.

use bytemuck::{Pod, Zeroable};
use stun2d::{Canvas, Paint, Role, Vec2};

use crate::World;

/// The names of the kinds of thing that are drawn, in the order of the engine's `Role`.
pub const ROLES: [&str; 13] = [
    "static",
    "kinematic",
    "dynamic",
    "disabled",
    "sensor",
    "detail",
    "joint",
    "belt",
    "water",
    "field",
    "bounds",
    "contact",
    "liquid",
];

/// What a [`Figure`]'s points mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// One figure of a [`Drawing`]. A colour is red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Figure {
    /// The tag of the body, joint, water or liquid that it belongs to.
    pub tag: u64,
    /// A [`FigureKind`].
    pub kind: u32,
    /// An index into [`ROLES`].
    pub role: u32,
    /// The index of its first point.
    pub first: u32,
    /// The number of its points.
    pub count: u32,
    /// How many of the next figures are its holes.
    pub holes: u32,
    /// 1 if its body sleeps.
    pub is_asleep: u32,
    /// Differs from body to body, to pick a colour by.
    pub variant: u32,
    /// That of a circle.
    pub radius: f32,
    /// The default colour of its inside, which is clear if it has none.
    pub fill: [u8; 4],
    /// The default colour of its edge, its line or its dot.
    pub stroke: [u8; 4],
}

/// Figures from back to front, in the world's coordinates. Keep it from frame to frame, to reuse its memory.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The figures.
    pub figures: Vec<Figure>,
    /// The points of them all.
    pub points: Vec<[f32; 2]>,
}

impl Drawing {
    /// The colour that the default colours are meant to be seen on.
    pub const BACKGROUND: [u8; 4] = Paint::BACKGROUND;

    fn add(&mut self, kind: FigureKind, points: &[Vec2], paint: Paint) -> &mut Figure {
        let is_area = !matches!(kind, FigureKind::Line | FigureKind::Dot);
        let index = self.figures.len();
        self.figures.push(Figure {
            tag: paint.tag,
            kind: kind as u32,
            role: paint.role as u32,
            first: self.points.len() as u32,
            count: points.len() as u32,
            is_asleep: paint.asleep.into(),
            variant: paint.variant,
            fill: paint.fill().filter(|_| is_area).unwrap_or_default(),
            stroke: if is_area { paint.outline() } else { paint.line() },
            ..Figure::zeroed()
        });
        self.points.extend(points.iter().map(|point| [point.x, point.y]));
        &mut self.figures[index]
    }
}

const _: () = assert!(Role::Liquid as usize == ROLES.len() - 1);

impl Canvas for Drawing {
    fn polygon(&mut self, rings: &[&[Vec2]], paint: Paint) {
        let [outline, holes @ ..] = rings else { return };
        self.add(FigureKind::Polygon, outline, paint).holes = holes.len() as u32;
        for hole in holes {
            self.add(FigureKind::Hole, hole, paint);
        }
    }

    fn circle(&mut self, center: Vec2, radius: f32, paint: Paint) {
        self.add(FigureKind::Circle, &[center], paint).radius = radius;
    }

    fn line(&mut self, points: &[Vec2], paint: Paint) {
        self.add(FigureKind::Line, points, paint);
    }

    fn dot(&mut self, point: Vec2, paint: Paint) {
        self.add(FigureKind::Dot, &[point], paint);
    }
}

impl World {
    /// Makes `drawing` a picture of the world, a share `blend` of the way through the last step.
    pub fn draw(&self, blend: f32, with_contacts: bool, drawing: &mut Drawing) {
        drawing.figures.clear();
        drawing.points.clear();
        self.engine().draw_at(blend, drawing);
        if with_contacts {
            self.engine().draw_contacts(drawing);
        }
    }
}
