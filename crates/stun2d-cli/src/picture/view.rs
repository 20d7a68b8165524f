//! The map from the world to pixels.

use stun2d::{Aabb, Vec2};

/// A picture is at most this many times as wide as it is tall, or as tall as it is wide.
const MOST_ELONGATION: f32 = 2.4;

pub struct View {
    pub width: u32,
    pub height: u32,
    /// Pixels in a unit of length.
    pub scale: f32,
    /// The size of a typical body in units of length, which dots must not hide.
    pub body_size: f32,
    center: Vec2,
    y_down: bool,
}

impl View {
    /// Shows all of `region`, as large as fits in the given pixels.
    pub fn fit(region: Aabb, [most_width, most_height]: [u32; 2], y_down: bool) -> Self {
        let size = region.size().max(Vec2::new(f32::EPSILON, f32::EPSILON));
        let size = size.max(Vec2::new(size.y, size.x) / MOST_ELONGATION);
        let scale = (most_width as f32 / size.x).min(most_height as f32 / size.y);
        let pixels = |length: f32| ((length * scale).round() as u32).max(1);
        Self {
            width: pixels(size.x),
            height: pixels(size.y),
            scale,
            body_size: f32::INFINITY,
            center: region.center(),
            y_down,
        }
    }

    /// From the top left corner.
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = (point - self.center) * self.scale;
        Vec2::new(self.width as f32 / 2.0 + x, self.height as f32 / 2.0 + if self.y_down { y } else { -y })
    }

    /// A ring or a line in pixels, with what lies far off the page pressed flat against a border around it.
    /// Painters lose precision, or give up, on corners that are millions of pixels away.
    pub fn pixels(&self, points: &[Vec2], closed: bool) -> Vec<Vec2> {
        let border = self.page().grown(self.width as f32);
        let pixels: Vec<Vec2> = points.iter().map(|&point| self.pixel(point)).collect();
        if pixels.iter().all(|&pixel| border.contains_point(pixel)) {
            return pixels;
        }
        let mut pressed = Vec::new();
        for (index, &from) in pixels.iter().enumerate() {
            let to = *pixels.get(index + 1).unwrap_or(if closed { &pixels[0] } else { &from });
            pressed.push(from);
            pressed.extend(crossings(from, to, border));
        }
        pressed.into_iter().map(|pixel| pixel.max(border.min).min(border.max)).collect()
    }

    fn page(&self) -> Aabb {
        Aabb::new(Vec2::ZERO, [self.width as f32, self.height as f32])
    }

    /// Whether something within `bounds`, or a line around it, may be seen.
    pub fn shows(&self, bounds: Aabb) -> bool {
        /// Pixels by which outlines and dots stick out.
        const SPILL: f32 = 4.0;
        Aabb::around([self.pixel(bounds.min), self.pixel(bounds.max)]).overlaps(self.page().grown(SPILL))
    }
}

/// The points, in order, at which a segment crosses the lines that the sides of `border` lie on.
fn crossings(from: Vec2, to: Vec2, border: Aabb) -> impl Iterator<Item = Vec2> {
    let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(f64::from);
    let [left, right] = [border.min.x, border.max.x].map(|x| (f64::from(x) - x0) / (x1 - x0));
    let [top, bottom] = [border.min.y, border.max.y].map(|y| (f64::from(y) - y0) / (y1 - y0));
    let mut shares = [left, right, top, bottom];
    shares.sort_by(f64::total_cmp);
    let within = shares.into_iter().filter(|&share| 0.0 < share && share < 1.0);
    within.map(move |share| Vec2::new((x0 + share * (x1 - x0)) as f32, (y0 + share * (y1 - y0)) as f32))
}
