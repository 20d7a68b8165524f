//! Friction with the floor, and tyres, for games that are seen from above.

mod definition;
mod scaling;
mod solve;

pub use definition::{Floor, Tyre};
pub(crate) use solve::FloorSolver;

use super::{Edit, Feature, Leave};
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyMut, BodyRef};
use crate::dynamics::joints::Motor;
use crate::error::{Error, Result, Verdict};
use crate::features::cutting::Piece;
use crate::id::BodyId;
use crate::math::{Real, Scale, Transform, Vec2};
use crate::recording::record;
use crate::storage::{reusing_clone, sorted};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use std::sync::Arc;

/// Half the length and half the width with which a tyre is drawn, as shares of its body's thickness.
const DRAWN_TYRE: Vec2 = Vec2::new(0.4, 0.14);

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Floors {
        /// In the order of the ids.
        bodies: Vec<(BodyId, Arc<Floor>)>,
        /// The floor of the body that is being split, which its pieces take over. It is `None` between calls.
        inherited: Option<Arc<Floor>>,
    }
}

impl Floors {
    fn of(&self, body: BodyId) -> Option<&Arc<Floor>> {
        sorted::get(&self.bodies, body)
    }

    /// Each piece slides as the whole did, and keeps the tyres that are nearest to it.
    fn share_out(&mut self, core: &Core, floor: &Floor, pieces: &[Piece]) {
        let gap = |piece: &Piece, point: Vec2| {
            let record = core.graph.bodies.find(piece.body).map(|body| &core.graph.bodies.records[body]);
            let parts = record.into_iter().flat_map(|record| core.shapes.parts_from(record.first_part));
            parts.map(|(_, part)| part.convex.gap_to(point)).fold(f32::MAX, Real::lesser)
        };
        let nearest = |tyre: &Tyre| {
            let gaps = pieces.iter().map(|piece| (gap(piece, tyre.position), piece.body));
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, body)| body)
        };
        let owners: Vec<_> = floor.tyres.iter().map(nearest).collect();
        for piece in pieces {
            let own = floor.tyres.iter().zip(&owners).filter(|(_, owner)| **owner == Some(piece.body));
            let floor = Floor { tyres: own.map(|(&tyre, _)| tyre).collect(), ..*floor };
            sorted::set(&mut self.bodies, piece.body, Some(Arc::new(floor)));
        }
    }
}

impl<'w> BodyRef<'w> {
    /// See [`Body::floor`].
    pub fn floor(self) -> Option<&'w Floor> {
        self.world.features.floors.of(self.id()).map(|floor| &**floor)
    }
}

impl BodyMut<'_> {
    /// Gives it friction with the floor or, with `None`, takes that away.
    pub fn set_floor(&mut self, floor: impl Into<Option<Floor>>) -> Result {
        record!(self.set_floor(floor: Option<Floor>));
        let id = self.get().id();
        floor.as_ref().map_or(Ok(()), Floor::check)?;
        if floor.as_ref() != self.get().floor() {
            sorted::set(&mut self.world.features.floors.bodies, id, floor.map(Arc::new));
            self.world.core.graph.wake_and_reset_timer(self.index);
        }
        Ok(())
    }

    /// Steers, drives or brakes one of its [tyres](Floor::tyres).
    pub fn set_tyre(&mut self, index: usize, angle: f32, motor: impl Into<Option<Motor>>) -> Result {
        let mut floor = self.get().floor().cloned().unwrap_or_default();
        let count = floor.tyres.len();
        let missing =
            || Error::invalid("index", format_args!("is {index}, and the body has {count} tyres; give a lower one"));
        let tyre = floor.tyres.get_mut(index).ok_or_else(missing)?;
        (tyre.angle, tyre.motor) = (angle, motor.into());
        self.set_floor(floor)
    }
}

impl Feature for Floors {
    fn check(&self, definition: &Body) -> Result {
        definition.floor.as_ref().map_or(Ok(()), Floor::check)
    }

    fn adopt(&mut self, body: BodyId, definition: &Body) {
        sorted::set(&mut self.bodies, body, definition.floor.clone().map(Arc::new));
    }

    fn describe(&self, body: BodyId, definition: &mut Body) {
        definition.floor = self.of(body).map(|floor| Floor::clone(floor));
    }

    fn check_scale(&self, body: BodyId, scale: Scale) -> Result {
        self.check_scaled_tyres(body, scale)
    }

    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::Leaving(body, Leave::Removed) => sorted::set(&mut self.bodies, core.id_of(body), None),
            Edit::Scaled(body, scale) => self.scale_tyres(core.id_of(body), scale),
            Edit::Splitting(parent) => self.inherited = self.of(core.id_of(parent)).cloned(),
            Edit::Split { pieces, .. } => {
                self.inherited.take().into_iter().for_each(|floor| self.share_out(core, &floor, pieces))
            }
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.bodies.iter().for_each(|(body, floor)| inventory.add(Object::Body(*body), "floor", &**floor));
    }

    fn validate(&self, core: &Core) -> Verdict {
        core.graph.bodies.validate_list(self.bodies.iter().map(|&(body, _)| body))
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.bodies.is_empty() {
            snapshot.put("floors", &self.bodies.iter().map(|(body, floor)| (body, &**floor)).collect::<Vec<_>>());
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        for (body, floor) in snapshot.take::<Vec<(BodyId, Floor)>>("floors")? {
            floor.check()?;
            self.bodies.push((body, Arc::new(floor)));
        }
        Ok(())
    }

    fn draw(&self, core: &Core, blend: f32, canvas: &mut dyn Canvas) {
        for (id, floor) in &self.bodies {
            let Some(body) = core.graph.bodies.find(*id).ok().filter(|body| !body.is_static()) else { continue };
            let motion = &core.graph.bodies.motions[body];
            let Vec2 { x, y } = DRAWN_TYRE * motion.thickness.lesser(motion.max_extent);
            for tyre in &floor.tyres {
                let pose = motion.drawn_at(blend) * Transform::new(tyre.position, tyre.angle);
                let corners = [[-x, -y], [x, -y], [x, y], [-x, y]].map(|corner| pose * Vec2::from(corner));
                canvas.line(&[corners.as_slice(), &corners[..1]].concat(), Paint::new(Role::Joint));
            }
        }
    }
}
