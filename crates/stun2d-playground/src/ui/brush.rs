//! A canvas that draws a world with egui, in the engine's colours.

use earcut::Earcut;
use eframe::egui::emath::RectTransform;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke};
use stun2d::{Canvas, Paint, Role, Vec2};

/// The width of an outline, in points.
const OUTLINE: f32 = 1.2;
/// The width of a line that is a shape of its own, in points.
const LINE: f32 = 2.2;
/// The width of any other line, in points.
const MARK: f32 = 1.5;
/// The radius of a dot, in points.
const DOT: f32 = 2.5;
/// A figure of fewer points than this gets a thinner outline, which would otherwise smother it.
const SMALL: f32 = 12.0;

pub struct Brush<'a> {
    painter: &'a Painter,
    to_screen: RectTransform,
    restyle: &'a dyn Fn(Paint) -> Option<Paint>,
    earcut: Earcut<f32>,
}

impl<'a> Brush<'a> {
    /// `restyle` may change the paint of each figure, or leave the figure out.
    pub fn new(painter: &'a Painter, to_screen: RectTransform, restyle: &'a dyn Fn(Paint) -> Option<Paint>) -> Self {
        Self { painter, to_screen, restyle, earcut: Earcut::new() }
    }

    fn project(&self, point: Vec2) -> Pos2 {
        self.to_screen * Pos2::new(point.x, point.y)
    }

    /// The paint for a figure that covers `rect`, if it is to be seen.
    fn paint_within(&self, rect: Rect, paint: Paint) -> Option<Paint> {
        (self.restyle)(paint).filter(|_| rect.is_finite() && rect.expand(DOT).intersects(self.painter.clip_rect()))
    }

    /// egui itself fills only convex outlines.
    fn fill(&mut self, rings: &[Vec<Pos2>], color: Color32) -> Mesh {
        let (mut mesh, mut starts) = (Mesh::default(), Vec::new());
        for ring in rings {
            starts.push(mesh.vertices.len() as u32);
            ring.iter().for_each(|&point| mesh.colored_vertex(point, color));
        }
        self.earcut.earcut(rings.iter().flatten().map(|point| [point.x, point.y]), &starts[1..], &mut mesh.indices);
        mesh
    }

    /// Edge by edge, since a joined line grows a spike at each sharp corner.
    fn stroke<'p>(&self, starts: &[Pos2], ends: impl Iterator<Item = &'p Pos2>, stroke: Stroke) {
        self.painter.extend(starts.iter().zip(ends).map(|(&start, &end)| Shape::line_segment([start, end], stroke)));
    }
}

impl Canvas for Brush<'_> {
    fn polygon(&mut self, rings: &[&[Vec2]], paint: Paint) {
        let rings: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(|&at| self.project(at)).collect()).collect();
        let rect = rings.first().map_or(Rect::NOTHING, |outline| Rect::from_points(outline));
        let Some(paint) = self.paint_within(rect, paint) else { return };
        if let Some(fill) = paint.fill() {
            self.painter.add(self.fill(&rings, color(fill)));
        }
        for ring in &rings {
            self.stroke(ring, ring.iter().cycle().skip(1), outline(rect, paint));
        }
    }

    fn circle(&mut self, center: Vec2, radius: f32, paint: Paint) {
        let (center, radius) = (self.project(center), radius * self.to_screen.scale().x);
        let rect = Rect::from_pos(center).expand(radius);
        if let Some(paint) = self.paint_within(rect, paint) {
            self.painter.circle(center, radius, paint.fill().map_or(Color32::TRANSPARENT, color), outline(rect, paint));
        }
    }

    fn line(&mut self, points: &[Vec2], paint: Paint) {
        let points: Vec<_> = points.iter().map(|&point| self.project(point)).collect();
        if let Some(paint) = self.paint_within(Rect::from_points(&points), paint) {
            let is_solid = matches!(paint.role, Role::Static | Role::Kinematic | Role::Dynamic | Role::Belt);
            let stroke = Stroke::new(if is_solid { LINE } else { MARK }, color(paint.line()));
            self.stroke(&points, points.iter().skip(1), stroke);
        }
    }

    fn dot(&mut self, point: Vec2, paint: Paint) {
        let point = self.project(point);
        if let Some(paint) = self.paint_within(Rect::from_pos(point), paint) {
            self.painter.circle_filled(point, DOT, color(paint.line()));
        }
    }
}

fn outline(figure: Rect, paint: Paint) -> Stroke {
    Stroke::new(OUTLINE * (figure.size().max_elem() / SMALL).min(1.0), color(paint.outline()))
}

pub fn color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}
