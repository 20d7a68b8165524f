//! Replaces a body by its pieces, which inherit its motion, forces and joints. Static pieces also inherit its contacts.

use super::plan::{PiecePlan, Plan};
use super::{Fragile, Piece};
use crate::dynamics::body::{Bodies, BodyIndex, BodyOptions, BodyType, Motion};
use crate::dynamics::shape::{Blueprint, Handover};
use crate::event::Event;
use crate::features::{Edit, Leave};
use crate::geometry::cut::SURFACE_DRIFT;
use crate::id::{BodyId, Tagged};
use crate::math::Vec2;
use crate::storage::NONE;
use crate::world::World;

impl World {
    /// Carries out a plan. The caller has checked that the world has room for the new parts.
    pub(super) fn split(&mut self, plan: Plan) -> Vec<Piece> {
        let parent = plan.parent;
        let (tagged, motion) =
            (self.core.graph.bodies.records[parent].tagged(), self.core.graph.bodies.motions[parent]);
        let aim = self.core.aims.iter().rfind(|(id, _)| *id == tagged.id).map(|&(_, aim)| aim);
        let is_jointed = self.core.graph.bodies.records[parent].first_joint != NONE;
        let joints = if is_jointed { self.core.share_out_joints(&plan) } else { Vec::new() };
        let ignored: Vec<BodyId> = self.core.graph.bodies.ignored_by(tagged.id).collect();
        self.notify(Edit::Splitting(parent));
        let reused_piece = plan.reused_piece();
        let mut kept = reused_piece.map_or_else(Vec::new, |reused_piece| plan.pieces[reused_piece].originals.clone());
        kept.sort_unstable();
        let mut handover = (plan.options.kind == BodyType::Static).then(Handover::default);
        if let Some(handover) = &mut handover {
            for shape in self.core.shapes.of_body(&self.core.graph.bodies.records[parent]).collect::<Vec<_>>() {
                self.core.begin_handover(handover, shape, kept.binary_search(&shape).is_ok());
            }
        }
        match reused_piece {
            Some(reused_piece) => self.reuse_as_piece(parent, &plan.pieces[reused_piece], &kept, plan.fragile),
            None => self.destroy_body(parent),
        }

        let mut pieces = Vec::with_capacity(plan.pieces.len());
        for (place, PiecePlan { shapes, outlines, overrides, .. }) in plan.pieces.into_iter().enumerate() {
            let options = BodyOptions { overrides, character: None, ..plan.options };
            let body = if reused_piece == Some(place) {
                parent
            } else {
                self.add_piece(options, plan.fragile, shapes, &motion)
            };
            plan.boat.iter().for_each(|boat| self.inherit_hull(body, boat));
            let piece = self.core.graph.bodies.records[body].tagged();
            self.core.aims.extend(aim.filter(|_| options.kind == BodyType::Kinematic).map(|aim| (piece.id, aim)));
            pieces.push(Piece { body: piece.id, outlines });
        }
        let inherited = pieces.iter().flat_map(|piece| ignored.iter().map(|&other| [piece.body, other]));
        self.core.graph.bodies.add_ignored_pairs(inherited);
        for (joint, holder) in joints {
            let holder = self.core.graph.bodies.ids[pieces[holder].body.0.index];
            self.core.reattach_joints(&[joint], parent, holder);
            self.core.graph.joints.data[joint as usize]
                .scale_forces(self.core.graph.bodies.motions[holder].share_of(&motion));
        }
        self.notify(Edit::Split { parent: tagged.id, pieces: &pieces });
        let event = |piece: &Piece| Event::Split { body: tagged, piece: Tagged { id: piece.body, ..tagged } };
        self.core.events.pending.extend(pieces.iter().map(event));
        if let Some(handover) = handover {
            let bodies = &self.core.graph.bodies;
            let records = pieces.iter().map(|piece| &bodies.records[bodies.ids[piece.body.0.index]]);
            let new_shapes = records.flat_map(|record| self.core.shapes.of_body(record)).collect();
            self.core.finish_handover(handover, new_shapes, SURFACE_DRIFT * self.core.tolerances.slop);
        }
        pieces
    }

    /// Turns a static body into one of its pieces. The game sees a new body with new shapes, but the parts stay in the
    /// BVH: to remove and insert a whole terrain would take a frame. `kept` holds the shapes of that piece, sorted. The
    /// body's contacts must have been removed.
    fn reuse_as_piece(&mut self, body: BodyIndex, reused_piece: &PiecePlan, kept: &[u32], fragile: Option<Fragile>) {
        let stamp = self.core.stamp(&(self.core.id_of(body), kept));
        self.notify(Edit::Leaving(body, Leave::Removed));
        for shape in self.core.shapes.of_body(&self.core.graph.bodies.records[body]).collect::<Vec<_>>() {
            if kept.binary_search(&shape).is_ok() {
                self.core.shapes.renew_id(shape, stamp);
            } else {
                self.core.withdraw_shape(shape);
                self.core.discard_shape(shape);
            }
        }
        self.core.graph.bodies.forget_ignored_pairs(body);
        let Bodies { ids, records, .. } = &mut self.core.graph.bodies;
        ids.remove(records[body].key.index);
        (records[body].key, records[body].options.overrides) = (ids.insert(body, stamp), reused_piece.overrides);
        self.features.cutting.set_fragility(BodyId(records[body].key), fragile);
        self.notify(Edit::Entered(body));
    }

    /// Adds a piece. It starts with a copy of its parent's motion, and computing its mass then moves its centre.
    pub(super) fn add_piece(
        &mut self,
        options: BodyOptions,
        fragile: Option<Fragile>,
        shapes: Vec<Blueprint>,
        parent: &Motion,
    ) -> BodyIndex {
        let (force, torque, quiet_shift, quiet_turn, ahead) = Default::default();
        let body = self.core.store_body(
            options,
            Motion { force, torque, quiet_shift, quiet_turn, ahead, ..*parent },
            shapes,
            &parent.center,
        );
        let (record, motion) = (&self.core.graph.bodies.records[body], &mut self.core.graph.bodies.motions[body]);
        let (id, offset) = (BodyId(record.key), motion.local_center - parent.local_center);
        let arm = parent.rotation * offset;
        motion.remainder += arm - (motion.center - parent.center);
        motion.previous_velocity += (parent.previous_rotation * offset).perp() * parent.previous_spin;
        if parent.force != Vec2::ZERO || parent.torque != 0.0 {
            // Each piece gets the acceleration that it would have had as a part of the parent.
            let turning = parent.torque * parent.inverse_inertia;
            motion.force = (parent.force * parent.inverse_mass + arm.perp() * turning) * record.mass;
            motion.torque = turning * record.inertia;
            self.core.pushed.push(id);
        }
        self.features.cutting.set_fragility(id, fragile);
        self.core.graph.wake_and_reset_timer(body);
        if options.enabled {
            self.core.insert_remains(self.core.graph.bodies.records[body].first_part, usize::MAX);
            self.notify(Edit::Entered(body));
        }
        body
    }
}
