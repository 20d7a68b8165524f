//! What the characters' stages need to know about bodies, and do to them.

use super::{Character, Mover, Room, Walker};
use crate::collision::broad_phase::fat_box;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::math::Vec2;

use crate::geometry::MassProperties;

impl Core {
    pub(super) fn ground_body(&self, walker: &Walker) -> Option<BodyIndex> {
        self.graph.bodies.find(walker.outcome.ground?.collider.body.id).ok()
    }

    pub(super) fn free_fall_of(&self, body: BodyIndex) -> Vec2 {
        let motion = &self.graph.bodies.motions[body];
        self.gravity() * motion.gravity_scale + motion.acceleration
    }

    /// Against the body's fall or, if it is weightless, its own y axis.
    pub(super) fn up_of(&self, body: BodyIndex) -> Vec2 {
        let up = -self.free_fall_of(body).normalize_or_zero();
        if up == Vec2::ZERO { self.graph.bodies.motions[body].rotation * Vec2::Y } else { up }
    }

    pub(super) fn mover<'a>(&'a self, body: BodyIndex, settings: Character, room: &'a mut Room) -> Mover<'a> {
        Mover::new(self.view(), &self.graph.joints, room, body, settings, self.up_of(body))
    }

    /// The mass that a character's body would have if it were dynamic.
    pub(super) fn character_mass(&self, body: BodyIndex) -> f32 {
        let record = &self.graph.bodies.records[body];
        record.options.overrides.mass.unwrap_or_else(|| {
            let of_shapes: MassProperties = self.shapes.of_body(record).map(|shape| self.shape_mass(shape)).sum();
            if of_shapes.mass > 0.0 { of_shapes.mass } else { 1.0 }
        })
    }

    /// How far the last step took a point that is fixed to a body.
    pub(super) fn carried(&self, body: BodyIndex, point: Vec2) -> Vec2 {
        let motion = &self.graph.bodies.motions[body];
        let (shift, arm) = (motion.center - motion.previous_center, point - motion.previous_center);
        if motion.turn == 0.0 {
            shift
        } else {
            shift + (motion.rotation * (motion.previous_rotation.inverse() * arm) - arm)
        }
    }

    /// Boxes and gaps only allow for what the solver moves.
    pub(super) fn note_unsolved_move(&mut self, body: BodyIndex) {
        self.each_contact_of_body(body, |core, contact| core.graph.contacts.invalidate_gap(contact));
        let motion = &mut self.graph.bodies.motions[body];
        motion.aabb_margin_left = 0.0;
        let pose = motion.pose();
        for (_, part) in self.shapes.parts_from(self.graph.bodies.records[body].first_part) {
            if !self.proxies.aabb(part).contains(part.convex.aabb(pose).grown(0.5 * self.tolerances.speculative)) {
                self.proxies.move_part(part, fat_box(part, pose, &self.tolerances));
            }
        }
    }
}
