//! A canvas that remembers what is drawn on it.

use std::ops::Range;

use stun2d::{Aabb, Canvas, Paint, Role, Vec2};

/// What a world drew at one moment.
#[derive(Default)]
pub struct Sketch {
    /// The shapes of static bodies, apart, since they seldom change and may be very many.
    pub ground: Layer,
    /// Everything else, which goes on top.
    pub rest: Layer,
}

/// Figures from back to front.
#[derive(Default, PartialEq)]
pub struct Layer {
    figures: Vec<Figure>,
    /// Ranges of `points`.
    runs: Vec<Range<u32>>,
    points: Vec<Vec2>,
}

#[derive(PartialEq)]
pub struct Figure {
    pub form: Form,
    pub paint: Paint,
    pub bounds: Aabb,
    runs: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Polygon,
    /// The disc that fills the figure's bounds.
    Circle,
    Line,
    /// A mark at the centre of the figure's bounds.
    Dot,
}

impl Layer {
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The rings of a polygon, or the one run of points of a line.
    pub fn runs(&self, figure: &Figure) -> impl Iterator<Item = &[Vec2]> {
        let indices = |range: &Range<u32>| range.start as usize..range.end as usize;
        self.runs[indices(&figure.runs)].iter().map(move |run| &self.points[indices(run)])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.figures[..]) + size_of_val(&self.runs[..]) + size_of_val(&self.points[..])
    }

    pub fn shrink_to_fit(&mut self) {
        self.figures.shrink_to_fit();
        self.runs.shrink_to_fit();
        self.points.shrink_to_fit();
    }
}

impl Sketch {
    fn record(&mut self, form: Form, runs: &[&[Vec2]], bounds: Aabb, paint: Paint) {
        if !bounds.size().is_finite() || bounds.size().x < 0.0 {
            return;
        }
        let layer = if paint.role == Role::Static { &mut self.ground } else { &mut self.rest };
        let first_run = layer.runs.len() as u32;
        for run in runs {
            let first_point = layer.points.len() as u32;
            layer.points.extend_from_slice(run);
            layer.runs.push(first_point..layer.points.len() as u32);
        }
        layer.figures.push(Figure { form, paint, bounds, runs: first_run..layer.runs.len() as u32 });
    }
}

impl Canvas for Sketch {
    fn polygon(&mut self, rings: &[&[Vec2]], paint: Paint) {
        self.record(Form::Polygon, rings, Aabb::around(rings.iter().copied().flatten().copied()), paint);
    }

    fn circle(&mut self, center: Vec2, radius: f32, paint: Paint) {
        self.record(Form::Circle, &[], Aabb::new(center, center).grown(radius), paint);
    }

    fn line(&mut self, points: &[Vec2], paint: Paint) {
        self.record(Form::Line, &[points], Aabb::around(points.iter().copied()), paint);
    }

    fn dot(&mut self, point: Vec2, paint: Paint) {
        self.record(Form::Dot, &[], Aabb::new(point, point), paint);
    }
}
