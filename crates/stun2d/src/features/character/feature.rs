//! How characters follow edits, and are hashed, checked and saved.

use super::{Characters, Walker};
use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyType};
use crate::dynamics::shape::Part;
use crate::error::{Result, Verdict, check, ensure};
use crate::features::cutting::Piece;
use crate::features::{Edit, Feature, Leave};
use crate::id::{BodyId, Collider};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};

impl Feature for Characters {
    fn check(&self, definition: &Body) -> Result {
        definition.character.map_or(Ok(()), |character| character.check_on(definition.kind))
    }

    fn adopt(&mut self, body: BodyId, definition: &Body) {
        definition.character.into_iter().for_each(|settings| self.insert(body, settings));
    }

    fn describe(&self, body: BodyId, definition: &mut Body) {
        let place = self.place(body).ok().filter(|_| definition.kind == BodyType::Kinematic);
        definition.character = place.map(|place| self.walkers[place].settings);
    }

    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        if self.walkers.is_empty() {
            return;
        }
        self.edited = true;
        let place = |body| self.place(core.id_of(body));
        match edit {
            Edit::Leaving(body, leave) => match (place(body), leave) {
                (Ok(place), Leave::Removed) => drop(self.walkers.remove(place)),
                (Ok(place), _) => self.walkers[place].lose_touch(),
                _ => {}
            },
            Edit::Changed(body) => {
                let Ok(place) = place(body) else { return };
                let (walker, motion) = (&mut self.walkers[place], &core.graph.bodies.motions[body]);
                if walker.pivot.distance(motion.center) > motion.max_extent + core.tolerances.speculative {
                    walker.lose_touch();
                }
            }
            Edit::Kicked(body, change) => {
                let Ok(place) = place(body) else { return };
                let (walker, up) = (&mut self.walkers[place], core.up_of(body));
                walker.launch(core.graph.bodies.motions[body].velocity, up);
                walker.kick(change, up);
            }
            Edit::DropThrough(body) => {
                let Ok(place) = place(body) else { return };
                self.walkers[place].drops = true;
                core.graph.wake_and_reset_timer(body);
            }
            Edit::OriginShifted(by) => {
                for Walker { pivot, outcome, .. } in &mut self.walkers {
                    *pivot -= by;
                    let surfaces = [&mut outcome.ground, &mut outcome.wall, &mut outcome.ceiling];
                    surfaces.into_iter().flatten().for_each(|surface| surface.point -= by);
                }
            }
            Edit::Retagged(map) => {
                for Walker { outcome, .. } in &mut self.walkers {
                    let surfaces = [&mut outcome.ground, &mut outcome.wall, &mut outcome.ceiling];
                    surfaces.into_iter().flatten().for_each(|surface| map.apply_to_collider(&mut surface.collider));
                }
            }
            Edit::Split { parent, pieces } => self.stand_on_pieces(core, parent, pieces),
            Edit::Scaled(..) => {}
            Edit::Entered(_) | Edit::ShapeLeaving(_) | Edit::Splitting(_) | Edit::GravityChanged => {}
            Edit::Cut { .. } | Edit::Breaking(_) => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.walkers.iter().for_each(|walker| inventory.add(Object::Body(walker.id), "character", walker));
    }

    fn validate(&self, core: &Core) -> Verdict {
        core.graph.bodies.validate_list(self.walkers.iter().map(|walker| walker.id))?;
        let is_finite = |walker: &Walker| walker.flight.is_finite() && walker.skid.is_finite();
        ensure(self.walkers.iter().all(is_finite), "a character is not finite")
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.walkers.is_empty() || self.edited {
            snapshot.put("characters", self);
        }
    }

    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        *self = snapshot.take("characters")?;
        for walker in &self.walkers {
            let body = core.graph.bodies.find(walker.id)?;
            core.graph.bodies.records[body].options.character = Some(walker.settings.kind());
            core.restore_mass(body);
        }
        self.walkers.iter().try_for_each(check_saved)
    }
}

fn check_saved(walker: &Walker) -> Result {
    let Walker { settings, speed, jump, flight, velocity, outcome, pivot, .. } = *walker;
    settings.check()?;
    check::number("speed", speed)?;
    check::number("jump", jump.unwrap_or(0.0))?;
    let surfaces = [outcome.ground, outcome.wall, outcome.ceiling].into_iter().flatten();
    let vectors = surfaces.flat_map(|surface| [surface.point, surface.normal, surface.velocity]);
    check::finite(vectors.chain([flight, velocity, outcome.travel, pivot]).flat_map(<[f32; 2]>::from))
}

impl Characters {
    /// Stands the characters that were on a body on the pieces that are under them.
    fn stand_on_pieces(&mut self, core: &Core, parent: BodyId, pieces: &[Piece]) {
        let (bodies, shapes) = (&core.graph.bodies, &core.shapes);
        let grounds = self.walkers.iter_mut().filter_map(|walker| walker.outcome.ground.as_mut());
        // A body with anchors stays, and so do most of its shapes.
        let is_gone = |Collider { body, shape, .. }| body.id == parent && shapes.find(shape.id).is_err();
        for ground in grounds.filter(|ground| is_gone(ground.collider)) {
            let gap = |part: &Part| part.convex.gap_to(bodies.motions[part.body].pose().to_local(ground.point));
            let pieces = pieces.iter().filter_map(|piece| bodies.find(piece.body).ok());
            let parts = pieces.flat_map(|piece| shapes.parts_from(bodies.records[piece].first_part));
            let solid = parts.filter(|(_, part)| shapes.records[part.shape].options.is_solid());
            let nearest = solid.map(|(_, part)| (gap(part), part.shape)).min_by(|a, b| a.0.total_cmp(&b.0));
            ground.collider = nearest.map_or(ground.collider, |(_, shape)| shapes.collider(shape, bodies));
        }
    }
}
