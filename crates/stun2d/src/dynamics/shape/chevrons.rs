//! Draws moving surfaces: a line along each, and chevrons that travel with it.

use super::{BeltRegion, BeltRun, Form, ShapeRef};
use crate::draw::{Canvas, Paint, Role};
use crate::geometry::Outline;
use crate::math::{Real, Transform, Vec2};
use crate::world::World;

/// Metres from one chevron to the next. At 30 frames a second, belts of up to 9 m/s seem to go the right way.
const SPACING: f32 = 0.6;
/// Half the height of a chevron, in metres.
const SIZE: f32 = 0.09;
/// The least and the greatest number of chevrons around a shape.
const CHEVRONS: [f32; 2] = [6.0, 4096.0];
/// Pieces of edge for each chevron. An arc may begin anywhere along an edge, so each piece is tested on its own.
const PIECES: f32 = 8.0;

impl World {
    pub(crate) fn draw_belts(&self, blend: f32, canvas: &mut dyn Canvas) {
        for (key, record) in self.core.shapes.records.iter().filter(|(_, record)| !record.belts().is_empty()) {
            let (shape, meter) = (ShapeRef { world: self, index: key.index }, self.core.tolerances.meter);
            let (rings, has_area) = rings_of(shape);
            for ring in rings.iter().filter(|_| shape.is_enabled() && shape.body().is_enabled()) {
                let length: f32 = ring.windows(2).map(|edge| edge[0].distance(edge[1])).sum();
                // A whole number of chevrons fits around the ring, so that no chevron jumps where the ring closes.
                let spacing = length / libm::roundf(length / (SPACING * meter)).within(CHEVRONS[0], CHEVRONS[1]);
                let size = (SIZE * meter).lesser(0.25 * spacing);
                // The two sides of a line move in opposite directions, so each has its chevrons beside it.
                let lift = if has_area { 0.0 } else { size };
                let (runs, pose) = (record.belts(), shape.body().motion().drawn_at(blend));
                let paint = Paint { tag: shape.body().tag(), ..Paint::new(Role::Belt) };
                Painter { canvas, paint, runs, time: self.time(), pose, spacing, size, lift }.ring(ring);
            }
        }
    }
}

/// A shape's surfaces in its body's frame, each with the outside on its left, and whether they enclose anything.
fn rings_of(shape: ShapeRef<'_>) -> (Vec<Vec<Vec2>>, bool) {
    let (part, slop) = (&shape.world.core.shapes.parts[shape.record().first_part], shape.world.core.tolerances.slop);
    let backward = |points: &[Vec2], closed: bool| {
        points[..usize::from(closed)].iter().chain(points.iter().rev()).copied().collect::<Vec<_>>()
    };
    let around = |outline: &Outline| (outline.rings().map(|ring| backward(ring, true)).collect(), true);
    let sides = |points: &[Vec2], closed: bool| {
        let right = backward(points, closed);
        let left = backward(&right, false);
        (if part.one_sided { vec![left] } else { vec![left, right] }, part.one_sided)
    };
    match shape.record().form() {
        Form::Outline(outline) if part.convex.radius > 0.0 => around(&outline.rounded(part.convex.radius, slop)),
        Form::Outline(outline) => around(outline),
        Form::Chain { points, closed } => sides(points, *closed),
        Form::Convex => part.convex.outline(slop).as_ref().map_or_else(|| sides(part.convex.points(), false), around),
    }
}

struct Painter<'a> {
    canvas: &'a mut dyn Canvas,
    paint: Paint,
    runs: &'a [BeltRun],
    time: f64,
    pose: Transform,
    spacing: f32,
    size: f32,
    /// How far outside the surface the chevrons are.
    lift: f32,
}

impl Painter<'_> {
    fn ring(&mut self, ring: &[Vec2]) {
        let has_arcs = self.runs.iter().any(|run| matches!(run.belt.region, BeltRegion::Arc { .. }));
        let (mut line, mut covered) = (Vec::new(), 0.0);
        for edge in ring.windows(2) {
            let (length, along) = (edge[0].distance(edge[1]), (edge[1] - edge[0]).normalize_or_zero());
            let pieces = if has_arcs { libm::ceilf(PIECES * length / self.spacing) } else { 1.0 };
            for piece in 0..pieces as u32 {
                let [from, to] = [piece, piece + 1].map(|end| edge[0].lerp(edge[1], end as f32 / pieces));
                let speed_of = |run: &BeltRun| run.belt.speed_at(from.lerp(to, 0.5), along.perp());
                if let Some((run, speed)) = self.runs.iter().find_map(|run| Some((run, speed_of(run)?))) {
                    line.extend(line.is_empty().then_some(self.pose * from));
                    line.push(self.pose * to);
                    let first = (self.travel(run, speed) - covered).rem_euclid(self.spacing.into()) as f32;
                    self.chevrons(from, along, first..length / pieces, speed);
                } else {
                    self.finish(&mut line);
                }
                covered += f64::from(length / pieces);
            }
        }
        self.finish(&mut line);
    }

    /// The distance that the chevrons have moved. Where the speed varies along a belt, chevrons at their true speeds
    /// would bunch up without limit, so all move at the mean speed.
    fn travel(&self, run: &BeltRun, speed_here: f32) -> f64 {
        match run.belt.speed_end {
            Some(end) => f64::from(0.5 * (run.belt.speed.abs() + end.abs()).copysign(speed_here)) * self.time,
            None => run.distance(self.time),
        }
    }

    /// Draws the chevrons of one piece of edge. On a stopped belt they are plain bars.
    fn chevrons(&mut self, start: Vec2, along: Vec2, span: std::ops::Range<f32>, speed: f32) {
        let heading = if speed == 0.0 { 0.0 } else { speed.signum() };
        let (ahead, aside) = (along * (0.5 * self.size * heading), along.perp() * self.size);
        for index in 0..libm::ceilf((span.end - span.start) / self.spacing) as u32 {
            let middle = start + along * (span.start + self.spacing * index as f32) + along.perp() * self.lift;
            let corners = [aside - ahead, ahead, -aside - ahead];
            self.canvas.line(&corners.map(|corner| self.pose * (middle + corner)), self.paint);
        }
    }

    fn finish(&mut self, line: &mut Vec<Vec2>) {
        if !line.is_empty() {
            self.canvas.line(line, self.paint);
            line.clear();
        }
    }
}
