//! Follows every finger on the screen. egui makes a pointer only of the first.

use std::collections::BTreeMap;

use eframe::egui::{Event, Pos2, Rect, TouchPhase};

struct Finger {
    began: Pos2,
    now: Pos2,
    /// It stays for the frame in which it is lifted, so that no tap is missed.
    is_lifted: bool,
}

#[derive(Default)]
pub struct Fingers {
    by_id: BTreeMap<u64, Finger>,
    are_several: bool,
}

impl Fingers {
    /// Call it once in each frame.
    pub fn follow(&mut self, events: &[Event]) {
        self.by_id.retain(|_, finger| !finger.is_lifted);
        self.are_several &= !self.by_id.is_empty();
        for event in events {
            let &Event::Touch { id, phase, pos, .. } = event else { continue };
            if phase == TouchPhase::Start {
                self.by_id.insert(id.0, Finger { began: pos, now: pos, is_lifted: false });
                self.are_several |= self.by_id.values().filter(|finger| !finger.is_lifted).count() > 1;
            } else if let Some(finger) = self.by_id.get_mut(&id.0) {
                finger.now = pos;
                finger.is_lifted = phase != TouchPhase::Move;
            }
        }
    }

    /// Whether two have been down at once since the screen was last clear.
    pub fn are_several(&self) -> bool {
        self.are_several
    }

    pub fn are_down(&self) -> bool {
        !self.by_id.is_empty()
    }

    pub fn all_began_in(&self, rect: Rect) -> bool {
        self.by_id.values().all(|finger| rect.contains(finger.began))
    }

    /// Whether a finger is on `button`, and began on the `pad` that holds it.
    pub fn press(&self, button: Rect, pad: Rect) -> bool {
        self.by_id.values().any(|finger| button.contains(finger.now) && pad.contains(finger.began))
    }
}
