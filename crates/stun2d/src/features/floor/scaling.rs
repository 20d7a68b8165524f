//! Moves the tyres of a body that is scaled, and resizes the floor friction of a copy.

use super::{Floor, Floors};
use crate::error::Result;
use crate::id::BodyId;
use crate::math::{Scale, Similarity, multiply};
use crate::storage::sorted;
use std::sync::Arc;

impl Floors {
    fn scaled(&self, body: BodyId, scale: Scale) -> Option<Floor> {
        let mut floor = Floor::clone(self.of(body)?);
        floor.move_tyres(scale);
        Some(floor)
    }

    pub(super) fn check_scaled_tyres(&self, body: BodyId, scale: Scale) -> Result {
        self.scaled(body, scale).as_ref().map_or(Ok(()), Floor::check)
    }

    pub(super) fn scale_tyres(&mut self, body: BodyId, scale: Scale) {
        let floor = self.scaled(body, scale).map(Arc::new);
        sorted::set(&mut self.bodies, body, floor);
    }
}

impl Floor {
    fn move_tyres(&mut self, scale: Scale) {
        for tyre in &mut self.tyres {
            (tyre.position, tyre.angle) = (scale.point(tyre.position), scale.angle(tyre.angle));
        }
    }

    /// Changes it to that of a similar body. `frame` is the similarity within that body.
    pub(crate) fn resize(&mut self, frame: Similarity) {
        self.move_tyres(frame.scale);
        self.deceleration *= frame.acceleration;
        multiply(&mut self.angular_deceleration, frame.acceleration / frame.length());
        for tyre in &mut self.tyres {
            tyre.grip *= frame.acceleration;
            if let Some(motor) = &mut tyre.motor {
                motor.speed *= frame.speed();
                motor.max *= frame.force();
            }
        }
    }
}
