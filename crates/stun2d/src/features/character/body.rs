//! What the characters' stages need to know about bodies, and do to them.

use super::{Character, Mover, Room, Walker};
use crate::collision::broad_phase::fat_box;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::math::Vec2;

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

    /// A mover for the character's own stages, which treats everything as a wall if the character has no weight.
    pub(super) fn own_mover<'a>(&'a self, body: BodyIndex, settings: Character, room: &'a mut Room) -> Mover<'a> {
        let mut mover = self.mover(body, settings, room);
        mover.is_weightless = self.free_fall_of(body) == Vec2::ZERO;
        mover
    }

    /// Moves a character by what its casts have found.
    pub(super) fn move_by_casts(&mut self, body: BodyIndex, travel: Vec2) {
        if travel != Vec2::ZERO {
            let motion = &mut self.graph.bodies.motions[body];
            let (start, shift) = (motion.center, motion.remainder + travel);
            motion.center = start + shift;
            motion.remainder = shift - (motion.center - start);
            self.note_unsolved_move(body);
        }
    }

    /// The force with which a body is pressed from opposite sides: half of what its contacts' forces cancel.
    pub(super) fn squeeze_on(&self, body: BodyIndex) -> f32 {
        let (contacts, mut total, mut net) = (&self.graph.contacts, 0.0, Vec2::ZERO);
        for (place, end) in
            contacts.of_body(&self.graph.bodies.records[body]).filter(|&(place, _)| contacts.pairs[place].is_touching())
        {
            let manifold = &contacts.manifolds[place];
            let force = manifold.normal_forces[0] + manifold.normal_forces[1];
            total += force;
            net += manifold.normal * if end == 1 { force } else { -force };
        }
        0.5 * (total - net.length())
    }

    /// Whether any contact gave a body an impulse in the last step.
    pub(super) fn was_pushed(&self, body: BodyIndex) -> bool {
        let contacts = &self.graph.contacts;
        let mut places = contacts.of_body(&self.graph.bodies.records[body]).map(|(place, _)| place);
        places.any(|place| contacts.pairs[place].is_touching() && contacts.manifolds[place].impulse > 0.0)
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
        for (_, part) in self.shapes.present_parts(&self.graph.bodies.records[body]) {
            if !self.proxies.aabb(part).contains(part.convex.aabb(pose).grown(0.5 * self.tolerances.speculative)) {
                self.proxies.move_part(part, fat_box(part, pose, &self.tolerances));
            }
        }
    }
}
