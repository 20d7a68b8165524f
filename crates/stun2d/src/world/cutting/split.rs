//! Replaces a body by its pieces, which carry on as if they had always been there.

use super::plan::{Draft, Plan};
use crate::cutting::{Fragile, Piece};
use crate::define::{BodyOptions, BodyType};
use crate::event::Event;
use crate::geometry::cut::SURFACE_DRIFT;
use crate::id::{BodyId, Tagged};
use crate::math::Vec2;
use crate::store::{Bodies, BodyIndex, Motion, NONE};
use crate::world::World;
use crate::world::handover::Handover;
use crate::world::notice::{Leave, Notice};
use crate::world::shapes::Blueprint;

impl World {
    /// Makes a split for which there is room.
    pub(super) fn split(&mut self, plan: Plan) -> Vec<Piece> {
        let parent = plan.parent;
        let (tagged, motion) = (self.graph.bodies.records[parent].tagged(), self.graph.bodies.motions[parent]);
        let aim = self.aims.iter().rfind(|(id, _)| *id == tagged.id).map(|&(_, aim)| aim);
        let is_jointed = self.graph.bodies.records[parent].first_joint != NONE;
        let joints = if is_jointed { self.share_out_joints(&plan) } else { Vec::new() };
        let inheritance = self.fluids_before_split(parent);
        let heir = plan.heir();
        let mut kept = heir.map_or_else(Vec::new, |heir| plan.pieces[heir].originals.clone());
        kept.sort_unstable();
        let mut handover = (plan.options.kind == BodyType::Static).then(Handover::default);
        if let Some(handover) = &mut handover {
            for shape in self.shapes.of_body(&self.graph.bodies.records[parent]).collect::<Vec<_>>() {
                self.begin_handover(handover, shape, kept.binary_search(&shape).is_ok());
            }
        }
        match heir {
            Some(heir) => self.hand_down(parent, &plan.pieces[heir], &kept, plan.fragile),
            None => self.destroy_body(parent),
        }

        let mut pieces = Vec::with_capacity(plan.pieces.len());
        for (place, Draft { shapes, outlines, overrides, .. }) in plan.pieces.into_iter().enumerate() {
            let options = BodyOptions { overrides, ..plan.options };
            let body =
                if heir == Some(place) { parent } else { self.add_piece(options, plan.fragile, shapes, &motion) };
            self.fluids_after_split(&inheritance, body);
            let piece = self.graph.bodies.records[body].tagged();
            self.aims.extend(aim.filter(|_| options.kind == BodyType::Kinematic).map(|aim| (piece.id, aim)));
            pieces.push(Piece { body: piece.id, outlines });
        }
        for (joint, holder) in joints {
            let holder = self.graph.bodies.ids[pieces[holder].body.0.index];
            self.reattach_joints(&[joint], parent, holder);
            self.graph.joints.data[joint as usize].scale_forces(self.graph.bodies.motions[holder].share_of(&motion));
        }
        self.characters_after_split(tagged.id, &pieces);
        let event = |piece: &Piece| Event::Split { body: tagged, piece: Tagged { id: piece.body, ..tagged } };
        self.events.pending.extend(pieces.iter().map(event));
        if let Some(handover) = handover {
            let bodies = &self.graph.bodies;
            let records = pieces.iter().map(|piece| &bodies.records[bodies.ids[piece.body.0.index]]);
            let new_shapes = records.flat_map(|record| self.shapes.of_body(record)).collect();
            self.finish_handover(handover, new_shapes, SURFACE_DRIFT * self.tolerances.slop);
        }
        pieces
    }

    /// Turns a static body into one of its pieces. To the game it is a new body with new shapes, but its parts stay in
    /// the tree: taking out and putting back a whole terrain would cost a frame. `kept` are the shapes of that piece,
    /// in order. The body's contacts have been removed.
    fn hand_down(&mut self, body: BodyIndex, heir: &Draft, kept: &[u32], fragile: Option<Fragile>) {
        self.notify(Notice::Leaving(body, Leave::Removed));
        for shape in self.shapes.of_body(&self.graph.bodies.records[body]).collect::<Vec<_>>() {
            if kept.binary_search(&shape).is_ok() {
                self.shapes.renew_id(shape);
            } else {
                self.withdraw_shape(shape);
                self.discard_shape(shape);
            }
        }
        let Bodies { ids, records, .. } = &mut self.graph.bodies;
        ids.remove(records[body].key.index);
        (records[body].key, records[body].options.overrides) = (ids.insert(body), heir.overrides);
        self.cutting.set_fragility(BodyId(records[body].key), fragile);
        self.notify(Notice::Entered(body));
    }

    /// A piece starts with its parent's very motion, and weighing it then moves its centre.
    fn add_piece(
        &mut self,
        options: BodyOptions,
        fragile: Option<Fragile>,
        shapes: Vec<Blueprint>,
        parent: &Motion,
    ) -> BodyIndex {
        let (force, torque, quiet_shift, quiet_turn, ahead) = Default::default();
        let body =
            self.store_body(options, Motion { force, torque, quiet_shift, quiet_turn, ahead, ..*parent }, shapes);
        let (record, motion) = (&self.graph.bodies.records[body], &mut self.graph.bodies.motions[body]);
        let (id, offset) = (BodyId(record.key), motion.local_center - parent.local_center);
        let arm = parent.rotation * offset;
        motion.remainder += arm - (motion.center - parent.center);
        motion.previous_velocity += (parent.previous_rotation * offset).perp() * parent.previous_spin;
        if parent.force != Vec2::ZERO || parent.torque != 0.0 {
            // Each piece speeds up as it would have in the whole.
            let turning = parent.torque * parent.inverse_inertia;
            motion.force = (parent.force * parent.inverse_mass + arm.perp() * turning) * record.mass;
            motion.torque = turning * record.inertia;
            self.pushed.push(id);
        }
        self.cutting.set_fragility(id, fragile);
        self.graph.rouse(body);
        if options.enabled {
            self.insert_remains(self.graph.bodies.records[body].first_part, usize::MAX);
            self.notify(Notice::Entered(body));
        }
        body
    }
}
