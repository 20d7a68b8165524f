//! The actions that slice, shatter, carve, fill and explode.

use stun2d::{BodyId, Explosion, Filter, Piece, QueryFilter, Shatter};

use super::Stage;
use super::script::Deed;
use crate::Error;
use crate::model::{self, Point};

pub(super) fn slice(segment: Option<(Point, Point)>, points: Vec<Point>, mask: u64) -> Deed {
    Box::new(move |stage| {
        let filter = QueryFilter::new().mask(mask);
        let splits = match segment {
            Some((from, to)) => stage.world.slice_with(from, to, filter)?,
            None => stage.world.slice_path_with(points.iter().copied(), filter)?,
        };
        for split in splits {
            stage.name_pieces(split.body.id, &split.pieces);
        }
        Ok(())
    })
}

pub(super) fn carve(given: &model::Shape, mask: u64) -> Deed {
    // The engine takes a query filter, and refuses a tool that has a filter of its own.
    let tool = given.definition.clone().filter(Filter::new());
    let filter = QueryFilter::new().mask(given.filter.mask & mask);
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
    pub(super) fn prepare_shatter(&mut self, body: &str, shatter: Shatter) -> Result<Deed, Error> {
        let name = self.bodies.resolve("body", body)?;
        Ok(Box::new(move |stage| {
            let body = stage.body(name)?;
            let shards = stage.world.shatter(body, shatter)?;
            stage.name_pieces(body, &shards);
            Ok(())
        }))
    }

    /// Prepares a `fill` action.
    pub(super) fn prepare_fill(&mut self, body: &str, shape: &model::Shape) -> Result<Deed, Error> {
        let (name, shape) = (self.bodies.resolve("body", body)?, shape.definition.clone());
        Ok(Box::new(move |stage| {
            let body = stage.body(name)?;
            let filling = stage.world.fill(body, &shape)?;
            stage.name_pieces(body, &filling.pieces);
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
