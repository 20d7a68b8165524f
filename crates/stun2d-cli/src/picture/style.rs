//! Colours and line widths, the same for every format.

use stun2d::{Paint, Role};

use super::sketch::{Figure, Form};
use super::view::View;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [u8; 4]);

impl Color {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    fn opacity(self, share: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (share * 255.0) as u8])
    }

    fn toward(self, other: Self, share: f32) -> Self {
        let mix = |i: usize| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8;
        Self([mix(0), mix(1), mix(2), self.0[3]])
    }
}

pub const BACKGROUND: Color = Color::hex(0x181d28);
const GROUND: Color = Color::hex(0x364056);
const GROUND_EDGE: Color = Color::hex(0x5d6b8a);
const MACHINE: Color = Color::hex(0x8496ba);
const WATER: Color = Color::hex(0x2f8fe0);
const FOAM: Color = Color::hex(0x9ad4ff);
const SENSOR: Color = Color::hex(0x7be0a2);
const FIELD: Color = Color::hex(0xb79bf5);
const BELT: Color = Color::hex(0xffd95e);
const ALARM: Color = Color::hex(0xff6b6b);
const CHALK: Color = Color::hex(0xeef2fa);
/// Dynamic bodies take these in turn. None is blue, so that each stands out from water.
const BODIES: [Color; 7] = [
    Color::hex(0xf2a65a),
    Color::hex(0x5fc9b3),
    Color::hex(0xef7b6c),
    Color::hex(0xf3d37a),
    Color::hex(0xb39ae8),
    Color::hex(0x9fd07a),
    Color::hex(0xee9bb8),
];

/// How far a sleeper's colour fades toward that of the ground.
const SLEEP_FADE: f32 = 0.4;
/// The width of an outline in pixels.
const OUTLINE: f32 = 1.0;
/// The width in pixels of a line that is a shape of its own.
const LINE: f32 = 2.0;
/// The width in pixels of any other line.
const MARK: f32 = 1.5;
/// The radius of a dot in pixels.
const DOT: f32 = 2.5;
/// A figure of fewer pixels than this gets a thinner line, which would otherwise smother it.
const SMALL: f32 = 16.0;

/// How to draw one figure.
pub struct Style {
    pub fill: Option<Color>,
    pub stroke: Color,
    /// In pixels.
    pub stroke_width: f32,
    /// The radius in pixels, if the figure is a disc or a dot.
    pub radius: f32,
}

impl Style {
    pub fn of(figure: &Figure, view: &View) -> Self {
        let pixels = figure.bounds.size() * view.scale;
        let thinning = (pixels.x.max(pixels.y) / SMALL).min(1.0);
        let Colors { fill, outline, line } = colors(figure.paint);
        let is_mark = figure.paint.role != Role::Dynamic;
        let dot_scale = if is_mark { (view.body_size * view.scale / (2.0 * SMALL)).min(1.0) } else { 1.0 };
        let radius = if figure.form == Form::Dot { DOT * dot_scale } else { pixels.x / 2.0 };
        let (fill, stroke, stroke_width) = match (figure.form, figure.paint.role) {
            (Form::Polygon | Form::Circle, _) => (fill, outline, OUTLINE * thinning),
            (Form::Dot, _) => (Some(line), BACKGROUND.opacity(0.6), OUTLINE * dot_scale),
            (Form::Line, Role::Static | Role::Kinematic | Role::Dynamic | Role::Belt) => (None, line, LINE),
            (Form::Line, _) => (None, line, MARK * thinning.sqrt()),
        };
        Self { fill, stroke, stroke_width, radius }
    }
}

struct Colors {
    fill: Option<Color>,
    outline: Color,
    /// For lines and dots.
    line: Color,
}

fn colors(paint: Paint) -> Colors {
    let body = |awake: Color| {
        let color = if paint.asleep { awake.toward(GROUND, SLEEP_FADE) } else { awake };
        Colors { fill: Some(color), outline: color.toward(BACKGROUND, 0.6), line: color }
    };
    let glass = |color: Color, fill: f32, edge: f32| {
        let edge = color.opacity(edge);
        Colors { fill: (fill > 0.0).then(|| color.opacity(fill)), outline: edge, line: edge }
    };
    match paint.role {
        Role::Static => Colors { fill: Some(GROUND), outline: GROUND_EDGE, line: GROUND_EDGE.toward(CHALK, 0.2) },
        Role::Dynamic => body(BODIES[paint.variant as usize % BODIES.len()]),
        Role::Kinematic => body(MACHINE),
        Role::Disabled => glass(MACHINE, 0.08, 0.4),
        Role::Sensor => glass(SENSOR, 0.12, 0.7),
        Role::Detail => glass(CHALK, 0.0, if paint.asleep { 0.4 } else { 0.75 }),
        Role::Belt => glass(BELT, 1.0, 1.0),
        Role::Water => Colors { fill: Some(WATER.opacity(0.4)), ..glass(FOAM, 0.0, 0.6) },
        Role::Field => glass(FIELD, 0.08, 0.45),
        Role::Bounds => glass(ALARM, 0.0, 0.4),
        Role::Contact => glass(ALARM, 1.0, 1.0),
        _ => glass(CHALK, 0.0, if paint.asleep { 0.5 } else { 0.85 }),
    }
}
