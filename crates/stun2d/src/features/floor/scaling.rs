//! Moves the tyres of a body that is scaled.

use super::{Floor, Floors};
use crate::error::Result;
use crate::id::BodyId;
use crate::math::Scale;
use crate::storage::sorted;
use std::sync::Arc;

impl Floors {
    fn scaled(&self, body: BodyId, scale: Scale) -> Option<Floor> {
        let mut floor = Floor::clone(self.of(body)?);
        for tyre in &mut floor.tyres {
            (tyre.position, tyre.angle) = (scale.point(tyre.position), scale.angle(tyre.angle));
        }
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
