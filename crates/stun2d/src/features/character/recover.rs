//! Gets a body out of what it overlaps, or finds that it is crushed.

use super::{Hit, Mover};
use crate::math::{Real, Vec2};

/// The most overlaps that are undone in a move.
const MAX_PUSHES: usize = 6;
/// The share of the skin that may be lost before it is restored.
const WORN: f32 = 0.05;
/// Skins of overlap from which a body is crushed, and up to which dynamic ground lifts it.
const DEEP: f32 = 4.0;
/// A buried body looks for room at this many distances, up to its own size.
const ESCAPE_STEPS: u8 = 16;

impl Mover<'_> {
    /// Restores the skin. The body slides out, so that one thing never pushes it through another.
    pub fn recover(&mut self) {
        let (touches, skin) = ((self.wall, self.ceiling), self.around.skin);
        for _ in 0..MAX_PUSHES {
            let Some(hit) = self.deepest() else { break };
            // Straight up out of the ground, or it would creep downhill.
            let way = if self.is_walkable(hit.normal) { self.up / hit.normal.dot(self.up) } else { hit.normal };
            let start = self.around.offset;
            self.slide(way * (skin - hit.gap), |_| true);
            if self.around.offset.distance(start) < WORN * skin {
                break;
            }
        }
        (self.wall, self.ceiling) = touches;
        self.crushed = self.deepest().is_some_and(|hit| hit.gap < -DEEP * skin) && !self.escape();
    }

    /// Light bodies are left to the solver, which moves them instead.
    fn deepest(&mut self) -> Option<Hit> {
        let skin = self.around.skin;
        self.around.look_around(skin);
        let stays = |hit: &Hit| !self.around.gives_way(hit) || (self.is_walkable(hit.normal) && hit.gap > -DEEP * skin);
        self.around.within((1.0 - WORN) * skin).filter(stays).reduce(|a, b| if b.gap < a.gap { b } else { a })
    }

    /// Takes a body that is buried in the level to the nearest room above, beside or below it. Among tiles, the
    /// shortest way out of one leads into the next.
    fn escape(&mut self) -> bool {
        let overlaps = |mover: &Self, with_level: bool| {
            let mut hits = mover.around.within(0.0).filter(|hit| !mover.around.is_dynamic(hit));
            hits.any(|hit| mover.around.body_of(&hit).is_static() == with_level)
        };
        if overlaps(self, false) {
            return false;
        }
        let (start, size) = (self.around.offset, self.around.aabb.size());
        let reach = size.x.greater(size.y);
        self.around.look_around(reach);
        let ways: [Vec2; 4] = [self.up, self.right(), -self.right(), -self.up];
        for step in 1..=ESCAPE_STEPS {
            for way in ways {
                let leap = way * (reach * f32::from(step) / f32::from(ESCAPE_STEPS));
                self.around.offset = start + leap;
                if !overlaps(self, true) && !overlaps(self, false) {
                    self.around.advance(-leap, |_| true);
                    return true;
                }
            }
        }
        self.around.offset = start;
        false
    }
}
