//! Colours and line widths, the same for every format.

use stun2d::{Paint, Role};

use super::sketch::{Figure, Form};
use super::view::View;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [u8; 4]);

pub const BACKGROUND: Color = Color(Paint::BACKGROUND);
/// The rim that sets a dot off from what it lies on.
const DOT_RIM: Color = Color([BACKGROUND.0[0], BACKGROUND.0[1], BACKGROUND.0[2], 153]);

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
        let line = Color(figure.paint.line());
        let is_mark = figure.paint.role != Role::Dynamic;
        let dot_scale = if is_mark { (view.body_size * view.scale / (2.0 * SMALL)).min(1.0) } else { 1.0 };
        let radius = if figure.form == Form::Dot { DOT * dot_scale } else { pixels.x / 2.0 };
        let (fill, stroke, stroke_width) = match (figure.form, figure.paint.role) {
            (Form::Polygon | Form::Circle, _) => {
                (figure.paint.fill().map(Color), Color(figure.paint.outline()), OUTLINE * thinning)
            }
            (Form::Dot, _) => (Some(line), DOT_RIM, OUTLINE * dot_scale),
            (Form::Line, Role::Static | Role::Kinematic | Role::Dynamic | Role::Belt) => (None, line, LINE),
            (Form::Line, _) => (None, line, MARK * thinning.sqrt()),
        };
        Self { fill, stroke, stroke_width, radius }
    }
}
