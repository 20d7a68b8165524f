//! A fingerprint of a world's state, to check that two machines agree.

use super::World;
use crate::dynamics::body::BodyRef;
use crate::id::BodyId;
use crate::math::Vec2;

/// Mixes words by multiplying and rotating. It is quick and the same everywhere, but no defence against forgery.
pub(crate) struct Hasher(u64);

impl Hasher {
    fn new() -> Self {
        Self(0x243F_6A88_85A3_08D3)
    }

    pub fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }

    /// Zeros of both signs count as one.
    pub fn floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|&float| self.word((float + 0.0).to_bits().into()));
    }

    pub fn points(&mut self, points: &[Vec2]) {
        points.iter().for_each(|point| self.floats(&[point.x, point.y]));
    }
}

impl BodyRef<'_> {
    fn hash(self) -> u64 {
        let (mut hasher, record, m) = (Hasher::new(), self.record(), self.motion());
        hasher.word(self.id().to_bits());
        hasher.word(
            record.options.kind as u64 | u64::from(record.is_awake()) << 8 | u64::from(record.options.enabled) << 9,
        );
        hasher.floats(&[m.center.x, m.center.y, m.rotation.cos, m.rotation.sin, m.remainder.x, m.remainder.y]);
        hasher.floats(&[
            m.velocity.x,
            m.velocity.y,
            m.spin,
            record.mass,
            record.inertia,
            m.force.x,
            m.force.y,
            m.torque,
            m.quiet_time,
        ]);
        hasher.0
    }
}

impl World {
    /// A fingerprint of the time, of every body's id, pose, motion and mass, and of what contacts, joints and the
    /// other features carry from step to step. Worlds that have had the same calls have the same one, on any platform.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        hasher.word(self.time().to_bits());
        self.bodies().for_each(|body| hasher.word(body.hash()));
        for (pair, manifold) in self.core.graph.contacts.pairs.iter().zip(&self.core.graph.contacts.manifolds) {
            hasher.word(u64::from(pair.parts[0]) << 32 | u64::from(pair.parts[1]));
            hasher.floats(&[manifold.normal_forces[0], manifold.normal_forces[1], manifold.friction_force]);
        }
        for joint in self.joints() {
            hasher.word(joint.id().to_bits());
            hasher.floats(&[joint.force().x, joint.force().y, joint.torque()]);
            if !joint.is_enabled() {
                hasher.word(u64::MAX);
            }
            joint.bends().for_each(|bend| hasher.points(&[bend]));
        }
        for (body, aim) in self.core.aims.iter().filter_map(|&(body, aim)| Some((body, aim?))) {
            hasher.word(body.to_bits());
            hasher.floats(&[aim.position.x, aim.position.y, aim.rotation.cos, aim.rotation.sin]);
        }
        self.ignored_pairs().flatten().for_each(|body| hasher.word(body.to_bits()));
        if self.core.has_parts_outside_trees() {
            self.shapes().filter(|shape| !shape.is_enabled()).for_each(|shape| hasher.word(shape.id().to_bits()));
        }
        self.features.all().for_each(|feature| feature.hash(&self.core, &mut hasher));
        hasher.0
    }

    /// The first body that only one of two worlds has, or whose pose, motion or mass differs between them: where to
    /// start looking when their hashes differ.
    #[doc(alias = "desync")]
    pub fn first_difference(&self, other: &Self) -> Option<BodyId> {
        let differs = |body: &BodyRef<'_>, world: &Self| world.body(body.id()).map(BodyRef::hash) != Ok(body.hash());
        let firsts = [self.bodies().find(|body| differs(body, other)), other.bodies().find(|body| differs(body, self))];
        firsts.into_iter().flatten().map(BodyRef::id).min()
    }
}
