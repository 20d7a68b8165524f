//! Maps the world, with y up, to the screen, with y down.

use eframe::egui::emath::RectTransform;
use eframe::egui::{self, Pos2, Rect, pos2, vec2};
use stun2d::{Aabb, Vec2};

/// How many times closer or further than its home the camera may go, well within what `f32` can tell apart.
const ZOOM_RANGE: f32 = 200.0;
/// The points of a viewport's height that are left for the captions above and below the level.
const CAPTIONS: f32 = 90.0;
/// In seconds: the time in which the view closes all but 1/e of the way to a body that it follows.
const FOLLOWING_LAG: f32 = 0.2;

/// Shows all of a home region in a viewport of any size, until it is panned or zoomed.
#[derive(Clone, Copy)]
pub struct Camera {
    pub viewport: Rect,
    home: Vec2,
    center: Vec2,
    zoom: f32,
    /// The point that it follows, as far as it has got. Panning moves the centre away from this.
    followed: Vec2,
}

impl Camera {
    pub fn new(home: Aabb, viewport: Rect) -> Self {
        Self { viewport, home: home.size(), center: home.center(), zoom: 1.0, followed: home.center() }
    }

    /// Points of the screen for each unit of the world.
    fn scale(&self) -> f32 {
        let room = (self.viewport.size() - vec2(0.0, CAPTIONS)).max(egui::Vec2::ONE);
        // Far from the origin, the edges of a closer view would be one number.
        let finest = (f32::EPSILON * self.center.length()).recip();
        finest.min(self.zoom * (room / vec2(self.home.x, self.home.y)).min_elem())
    }

    /// The length in the world that is shown as so many points.
    pub fn length(&self, points: f32) -> f32 {
        points / self.scale()
    }

    pub fn transform(&self) -> RectTransform {
        let size = self.viewport.size() * vec2(1.0, -1.0) / self.scale();
        RectTransform::from_to(Rect::from_center_size(pos2(self.center.x, self.center.y), size), self.viewport)
    }

    pub fn screen_point(&self, point: Vec2) -> Pos2 {
        self.transform() * pos2(point.x, point.y)
    }

    pub fn world_point(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.viewport.center()) / self.scale();
        self.center + Vec2::new(offset.x, -offset.y)
    }

    pub fn visible(&self) -> Aabb {
        Aabb::around([self.viewport.min, self.viewport.max].map(|corner| self.world_point(corner)))
    }

    /// The nearest point with round coordinates that is less than a point of the screen away.
    pub fn round_point(&self, point: Pos2) -> Vec2 {
        let (exact, steps) = (self.world_point(point), 10_f32.powf(self.scale().log10().ceil()));
        Vec2::new((exact.x * steps).round() / steps, (exact.y * steps).round() / steps)
    }

    /// Goes after a point for some seconds.
    pub fn follow(&mut self, point: Vec2, seconds: f32) {
        let step = (point - self.followed) * (1.0 - (-seconds / FOLLOWING_LAG).exp());
        self.followed += step;
        self.center += step;
    }

    /// Moves the picture by so many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.center = self.world_point(self.viewport.center() - by);
    }

    /// Magnifies the picture, which stays still under `pivot`.
    pub fn zoom(&mut self, factor: f32, pivot: Pos2) {
        let before = self.world_point(pivot);
        self.zoom = (self.zoom * factor).clamp(1.0 / ZOOM_RANGE, ZOOM_RANGE);
        self.center += before - self.world_point(pivot);
    }
}
