//! Moves a body through its obstacles: sliding, walking and flying.

use super::footing::Footing;
use super::obstacles::{Hit, Obstacles, Room};
use super::tuning::CEILING;
use super::{Character, Slide};
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::Joints;
use crate::dynamics::shape::Part;
use crate::math::{Real, Rotation, Vec2};

/// The most surfaces that one move follows.
const MAX_TURNS: usize = 8;
/// Radians added to the slope limit, so that a slope of just that angle is not refused by rounding.
const SLOPE_MARGIN: f32 = 2e-3;

/// A move under way.
pub(crate) struct Mover<'a> {
    pub around: Obstacles<'a>,
    pub up: Vec2,
    pub(super) slope: Rotation,
    pub(super) step_height: f32,
    pub footing: Option<Footing>,
    pub wall: Option<Hit>,
    pub ceiling: Option<Hit>,
    pub(super) crushed: bool,
    /// With no gravity, there is no ground and no ceiling, and everything is a wall.
    pub is_weightless: bool,
    /// Whether it has gone up a step.
    pub has_climbed: bool,
}

impl<'a> Mover<'a> {
    pub fn new(
        view: CollisionView<'a>,
        joints: &'a Joints,
        room: &'a mut Room,
        body: BodyIndex,
        settings: Character,
        up: Vec2,
    ) -> Self {
        Self {
            around: Obstacles::new(view, joints, room, body),
            up,
            slope: Rotation::new(settings.max_slope + SLOPE_MARGIN),
            step_height: settings.step_height_or_default(view.tolerances),
            footing: None,
            wall: None,
            ceiling: None,
            crushed: false,
            is_weightless: false,
            has_climbed: false,
        }
    }

    pub fn right(&self) -> Vec2 {
        -self.up.perp()
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        !self.is_weightless && normal.dot(self.up) >= self.slope.cos()
    }

    pub fn is_ceiling(&self, normal: Vec2) -> bool {
        !self.is_weightless && normal.dot(self.up) < -CEILING
    }

    pub fn least_walkable_cosine(&self) -> f32 {
        self.slope.cos()
    }

    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    pub fn outcome(&self) -> Slide {
        let surface = |hit: Hit| self.around.surface(&hit, hit.normal);
        Slide {
            travel: self.around.offset,
            ground: self.footing.map(|footing| self.around.surface(&footing.hit, footing.normal)),
            wall: self.wall.map(surface),
            ceiling: self.ceiling.map(surface),
            crushed: self.crushed,
        }
    }

    fn note(&mut self, hit: Hit) {
        if self.is_ceiling(hit.normal) {
            self.ceiling = Some(hit);
        } else if !self.is_walkable(hit.normal) {
            self.wall = Some(hit);
        }
    }

    /// Moves as a frictionless thing would, along whatever `counts`.
    pub fn slide(&mut self, travel: Vec2, counts: impl Fn(&Part) -> bool) {
        let mut rest = travel;
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.around.advance(rest, &counts) else { return };
            self.note(hit);
            let along = hit.normal.perp();
            let next = along * (rest.dot(along) * left);
            // In a corner, the second surface leads back the way that the body came.
            if next.dot(travel) <= 0.0 || along.dot(travel) * along.dot(rest) <= 0.0 {
                return;
            }
            rest = next;
        }
    }

    /// Goes `distance` along the ground, to the right if it is positive, up and down slopes and steps.
    pub fn walk(&mut self, distance: f32) {
        let Some(mut footing) = self.footing else { return };
        let (mut rest, mut normal, start) = (distance, footing.normal, self.around.offset);
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.around.advance(-normal.perp() * rest, |_| true) else { break };
            rest *= left;
            // Going round the edge of a step would slow a rounded foot.
            let is_edge = self.tread(hit).is_some_and(|tread| tread.normal.dot(hit.normal) < 0.999);
            if (is_edge || !self.is_walkable(hit.normal)) && self.step_up(rest, footing.height) {
                return;
            } else if self.is_walkable(hit.normal) {
                (normal, footing) = (hit.normal, Footing::on(hit, self.up));
            } else {
                self.note(hit);
                break;
            }
        }
        self.keep_to_ground(self.around.offset - start, footing.height, distance);
    }

    /// After a move from ground of this height, goes down onto the ground again. That may fall away as steeply as it
    /// can be walked, and by a step besides.
    pub fn keep_to_ground(&mut self, moved: Vec2, height: f32, heading: f32) {
        let steepest = moved.dot(self.right()).abs() * (self.slope.sin() / self.slope.cos()).lesser(2.0);
        let drop = self.step_height + steepest + moved.dot(self.up).greater(0.0) + 2.0 * self.around.skin;
        self.snap_down(drop, height, heading);
    }

    /// Tries to go up, across by `distance` and down again, onto a step above ground of this height.
    fn step_up(&mut self, distance: f32, height: f32) -> bool {
        let (start, before, skin) = (self.around.offset, self.footing, self.around.skin);
        let highest = height + self.step_height + skin;
        // A shorter stride would only graze the edge on the way down.
        let stride = distance.abs().greater(0.5 * skin).copysign(distance);
        self.around.advance(self.up * (highest + skin - self.around.sole(self.up)).greater(0.0), |_| true);
        self.around.advance(self.right() * stride, |_| true);
        let moved = self.around.offset - start;
        if moved.dot(self.right()).abs() > 0.25 * skin {
            self.snap_down(moved.dot(self.up) + 2.0 * skin, height, distance);
            if self.footing.is_some_and(|footing| footing.height <= highest) {
                self.has_climbed = true;
                return true;
            }
        }
        (self.around.offset, self.footing) = (start, before);
        false
    }

    /// Goes down onto ground within `drop`, or else stays and is in the air.
    fn snap_down(&mut self, drop: f32, height: f32, heading: f32) {
        let start = self.around.offset;
        self.around.advance(self.up * -drop, |_| true);
        self.find_footing(Some((height, heading)));
        if self.footing.is_none() {
            self.around.offset = start;
        }
    }

    /// Moves through the air: across, and then up or down. Apart, the two cannot add up to climbing a steep slope or
    /// to sliding down a gentle one.
    pub fn fly(&mut self, travel: Vec2) {
        self.footing = None;
        let (across, rise) = (self.right() * travel.dot(self.right()), self.up * travel.dot(self.up));
        self.follow(across, |mover, normal| mover.is_walkable(normal) || normal.dot(mover.up) < -CEILING);
        let was_at_ceiling = self.ceiling.take();
        self.follow(rise, |mover, normal| !mover.is_walkable(normal) && normal.dot(mover.up) >= -CEILING);
        self.ceiling = self.ceiling.or(was_at_ceiling);
    }

    /// Moves along the surfaces that are `slippery`, and stops at any other.
    fn follow(&mut self, travel: Vec2, slippery: impl Fn(&Self, Vec2) -> bool) {
        let (mut rest, mut share) = (travel, 1.0);
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.around.advance(rest, |_| true) else { return };
            self.note(hit);
            share *= left;
            let next = hit.normal.perp() * (travel.dot(hit.normal.perp()) * share);
            if !slippery(self, hit.normal) || next.cross(travel) * rest.cross(travel) < 0.0 {
                return;
            }
            rest = next;
        }
    }
}
