//! The actions that slice, shatter, carve and explode.

use stun2d::{BodyId, Explosion, Piece, QueryFilter, Shatter};

use super::Stage;
use super::script::Deed;
use super::shapes::shape;
use crate::Error;
use crate::model::{self, Point};

pub(super) fn slice(from: Point, to: Point, mask: u64) -> Deed {
    Box::new(move |stage| {
        for split in stage.world.slice_with(from, to, QueryFilter::new().mask(mask))? {
            stage.name_pieces(split.body.id, &split.pieces);
        }
        Ok(())
    })
}

pub(super) fn carve(given: &model::Shape, mask: u64) -> Deed {
    let (tool, filter) = (shape(given).filter(stun2d::Filter::new()), QueryFilter::new().mask(given.mask & mask));
    Box::new(move |stage| {
        for carving in stage.world.carve_with(&tool, filter)? {
            stage.name_pieces(carving.body.id, &carving.pieces);
        }
        Ok(())
    })
}

pub(super) fn explode(explosion: Explosion, mask: u64) -> Deed {
    Box::new(move |stage| Ok(stage.world.explode_with(explosion, QueryFilter::new().mask(mask)).map(drop)?))
}

impl Stage {
    /// Prepares a `shatter` action.
    pub(super) fn prepare_shatter(
        &mut self,
        body: &str,
        point: Option<Point>,
        pieces: u32,
        seed: u64,
    ) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let body = stage.body(name)?;
            let point = point.unwrap_or(stage.world.body(body)?.center().into());
            let shards = stage.world.shatter(body, Shatter::new(pieces).at(point).seed(seed))?;
            stage.name_pieces(body, &shards);
            Ok(())
        }))
    }

    /// The events of a split come only after the step, and the very next action may name a piece.
    fn name_pieces(&mut self, parent: BodyId, pieces: &[Piece]) {
        let whole = self.bodies.of(parent, &self.world);
        for piece in pieces {
            self.bodies.give_to_part(whole, piece.body, &self.world);
        }
    }
}
