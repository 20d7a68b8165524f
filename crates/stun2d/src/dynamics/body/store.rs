//! How a world keeps its bodies. Static bodies are kept apart from the rest, in pages that clones share.

use super::{Body, BodyOptions, BodyType};
use crate::error::{Result, Verdict, ensure};
use crate::features::character::CharacterKind;
use crate::id::{BodyId, Key, Tagged};
use crate::math::wide::{Turn, flush, inverse};
use crate::math::{Real, Rotation, Sweep, Transform, Vec2};
use crate::storage::{Lean, NONE, Paged, Registry, reusing_clone};
use crate::tuning::ccd::LIKE_SIZE;
use crate::tuning::soft_step::UNYIELDING_MASS_RATIO;
use bytemuck::{Pod, Zeroable};
use std::mem::offset_of;
use std::ops::{Index, IndexMut, Range};
use stun2d_lanes::prefetch_bytes;

/// Where a body is kept. It changes only when the body becomes or ceases to be static.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BodyIndex(pub u32);

impl BodyIndex {
    const STATIC: u32 = 1 << 31;
    /// The static body with no id and no shape that stands for the world in joints.
    pub const WORLD: Self = Self(Self::STATIC);

    #[inline(always)]
    pub fn is_static(self) -> bool {
        self.0 & Self::STATIC != 0
    }

    /// The place among the static bodies, or among the others.
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 & !Self::STATIC) as usize
    }
}

/// What the wide passes know of a body. They read it four floats at a time, so the grouping matters. What
/// one pass reads is side by side, in as few cache lines as can be.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Motion {
    /// Like `max_extent`, without the rounding: how far a turn of one radian can move the outline.
    pub turn_radius: f32,
    /// The least inner radius of a solid part. It is the measure of how far the body may sink into another.
    pub thickness: f32,
    /// How far it may move along each axis, in the direction of the sign, before that uses up any `aabb_margin_left`.
    pub ahead: Vec2,

    pub previous_center: Vec2,
    pub previous_rotation: Rotation,

    /// The centre of mass in the world.
    pub center: Vec2,
    pub rotation: Rotation,

    /// What rounding has left out of `center`, so that slow motion far from the origin adds up.
    pub remainder: Vec2,
    pub local_center: Vec2,

    pub velocity: Vec2,
    pub spin: f32,
    /// Seconds for which every point has been under `sleep_speed`.
    pub quiet_time: f32,

    pub acceleration: Vec2,
    pub sleep_speed: f32,
    /// How far the surface gets from the centre of mass.
    pub max_extent: f32,

    /// Zero unless the body is dynamic.
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,

    pub force: Vec2,
    pub torque: f32,
    pub gravity_scale: f32,

    pub previous_velocity: Vec2,
    pub previous_spin: f32,
    /// The angle turned in the last step.
    pub turn: f32,

    /// How far the body has moved and turned during its `quiet_time`.
    pub quiet_shift: Vec2,
    pub quiet_turn: f32,
    /// How far the body may still move before a shape could leave its box in the tree.
    pub aabb_margin_left: f32,
}

impl Motion {
    /// The bytes that are read to watch a gap, to keep a manifold, to fit a box, and to solve.
    pub const FOR_GAPS: Range<usize> = 0..offset_of!(Self, acceleration);
    pub const FOR_MANIFOLDS: Range<usize> = offset_of!(Self, center)..offset_of!(Self, acceleration);
    pub const FOR_BOXES: Range<usize> = 0..offset_of!(Self, inverse_mass);
    pub const FOR_SOLVER: Range<usize> = offset_of!(Self, velocity)..offset_of!(Self, previous_velocity);

    #[inline]
    pub fn pose(&self) -> Transform {
        Transform { position: self.center - self.rotation * self.local_center, rotation: self.rotation }
    }

    pub fn previous_pose(&self) -> Transform {
        let rotation = self.previous_rotation;
        Transform { position: self.previous_center - rotation * self.local_center, rotation }
    }

    /// The pose after some time at the present velocity.
    #[inline]
    pub fn pose_after(&self, time: f32) -> Transform {
        let Turn { cos, sin } = Turn::new(self.spin * time);
        let rotation = self.rotation * Rotation { cos, sin };
        Transform { position: self.center + self.velocity * time - rotation * self.local_center, rotation }
    }

    /// Puts the body somewhere as if it had been there for a step.
    pub fn place(&mut self, pose: Transform) {
        (self.center, self.rotation, self.remainder) = (pose * self.local_center, pose.rotation, Vec2::ZERO);
        self.forget_path();
    }

    /// Keeps a velocity as the solver does, with no tiny number and no negative zero.
    #[inline]
    pub fn set_velocity(&mut self, velocity: Vec2, spin: f32) {
        (self.velocity, self.spin) = (Vec2::new(flush(velocity.x), flush(velocity.y)), flush(spin));
    }

    pub fn forget_path(&mut self) {
        (self.previous_center, self.previous_rotation, self.turn) = (self.center, self.rotation, 0.0);
    }

    /// Takes back the last step, and stops the body.
    pub fn revert(&mut self) {
        (self.center, self.rotation, self.remainder) = (self.previous_center, self.previous_rotation, Vec2::ZERO);
        (self.velocity, self.spin, self.turn) = (Vec2::ZERO, 0.0, 0.0);
    }

    /// The path of the last step.
    pub fn sweep(&self) -> Sweep {
        let (center, rotation) = (self.previous_center, self.previous_rotation);
        Sweep { local_center: self.local_center, center, rotation, shift: self.center - center, turn: self.turn }
    }

    /// The pose at which it is drawn, a share `blend` of the way through the last step.
    pub fn drawn_at(&self, blend: f32) -> Transform {
        if blend < 1.0 { self.sweep().at(blend.greater(0.0)) } else { self.pose() }
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.center).perp() * self.spin
    }

    /// The mass to within rounding, for passes that do not read the body's record.
    #[inline]
    pub fn mass(&self) -> f32 {
        inverse(self.inverse_mass)
    }

    /// Its inverse mass and inverse inertia, once a fluid has added this mass and inertia to its own.
    #[inline]
    pub fn inverse_masses_with(&self, [mass, inertia]: [f32; 2]) -> [f32; 2] {
        [(self.inverse_mass, mass), (self.inverse_inertia, inertia)].map(|(own, added)| own / (1.0 + added * own))
    }

    /// The lesser of the shares that it has of another's mass and inertia, up to 1.
    pub fn share_of(&self, whole: &Self) -> f32 {
        let share = |own: f32, other: f32| if own > other && other > 0.0 { other / own } else { 1.0 };
        share(self.inverse_mass, whole.inverse_mass).lesser(share(self.inverse_inertia, whole.inverse_inertia))
    }

    /// Whether it gives way to another body: it is dynamic, and not many times heavier.
    #[inline]
    pub fn yields_to(&self, other: &Self) -> bool {
        self.inverse_mass > 0.0 && self.inverse_mass * UNYIELDING_MASS_RATIO >= other.inverse_mass
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Vec2::ZERO || self.spin != 0.0
    }

    pub fn is_moving_kinematic(&self) -> bool {
        self.inverse_mass == 0.0 && self.is_moving()
    }

    /// Gravity and the body's own acceleration, without the forces of this step.
    #[inline]
    pub fn free_fall(&self, gravity: Vec2) -> Vec2 {
        if self.inverse_mass > 0.0 { gravity * self.gravity_scale + self.acceleration } else { Vec2::ZERO }
    }
}

/// The rest of a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyRecord {
    /// Zero unless the body is dynamic.
    pub mass: f32,
    pub inertia: f32,
    /// The place in [`Bodies::awake`], or [`NONE`].
    pub awake_index: u32,
    /// The ends of the list of its convex parts, shape after shape.
    pub first_part: u32,
    pub last_part: u32,
    /// A static body keeps no list of contacts, since a step must not write to the level.
    pub first_contact: u32,
    pub contact_count: u32,
    pub first_joint: u32,
    /// The colours that its contacts and its joints have taken, as bits.
    pub contact_colors: u64,
    pub joint_colors: u16,
    /// Whether it is in [`Graph::just_slept`](crate::dynamics::Graph::just_slept).
    pub just_slept: bool,
    pub key: Key,
    pub options: BodyOptions,
}

impl Default for BodyRecord {
    fn default() -> Self {
        Self {
            mass: 0.0,
            inertia: 0.0,
            awake_index: NONE,
            first_part: NONE,
            last_part: NONE,
            first_contact: NONE,
            contact_count: 0,
            first_joint: NONE,
            contact_colors: 0,
            joint_colors: 0,
            just_slept: false,
            key: Key::default(),
            options: BodyOptions::of(&Body::dynamic()),
        }
    }
}

impl BodyRecord {
    #[inline]
    pub fn is_awake(&self) -> bool {
        self.awake_index != NONE
    }

    /// Whether the solver moves it. That is true of a character too, although its type is kinematic.
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.options.kind == BodyType::Dynamic || self.options.active_character().is_some()
    }

    /// Whether the solver's move of it stands. Water, air and fields act only on such a body.
    #[inline]
    pub fn is_moved_by_forces(&self) -> bool {
        self.options.kind == BodyType::Dynamic || self.options.active_character() == Some(CharacterKind::Physical)
    }

    pub fn tagged(&self) -> Tagged<BodyId> {
        Tagged { id: BodyId(self.key), tag: self.options.tag }
    }
}

reusing_clone! {
    /// One value for each [`BodyIndex`].
    #[derive(Default)]
    pub(crate) struct PerBody<T> {
        pub moving: Vec<T>,
        pub level: Paged<T>,
    }
}

impl<T> Index<BodyIndex> for PerBody<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, body: BodyIndex) -> &T {
        // A static body's index is beyond any other, so one comparison serves as the bounds check too.
        match self.moving.get(body.0 as usize) {
            Some(value) => value,
            None => &self.level[body.0 ^ BodyIndex::STATIC],
        }
    }
}

impl<T: Clone> IndexMut<BodyIndex> for PerBody<T> {
    #[inline(always)]
    fn index_mut(&mut self, body: BodyIndex) -> &mut T {
        if body.is_static() { &mut self.level[body.slot() as u32] } else { &mut self.moving[body.0 as usize] }
    }
}

reusing_clone! {
    pub(crate) struct Bodies {
        pub ids: Registry<BodyIndex>,
        pub motions: PerBody<Motion>,
        pub records: PerBody<BodyRecord>,
        /// By slot: a copy of each moving body's mass, for the pass that reads nothing else.
        pub masses: Vec<f32>,
        pub free_moving: Vec<BodyIndex>,
        pub free_static: Vec<BodyIndex>,
        pub awake: Vec<BodyIndex>,
        /// In order: bodies whose islands bear more than the soft step would hold.
        pub overloaded: Vec<BodyId>,
        /// By slot among the moving bodies, and no longer than it need be: whether each is in a
        /// [crowd](crate::dynamics::islands::note_crowds).
        pub in_crowd: Vec<bool>,
        /// The longest step whose path the awake bodies' boxes are known to hold. An edit makes it zero.
        pub boxed_for: f32,
        /// Whether any body has ever had a lock or a greatest speed. If not, the solver need not look for them.
        pub has_restraints: bool,
        /// The pairs of bodies that ignore each other, sorted. Each pair is here in both orders.
        pub ignored_pairs: Vec<[BodyId; 2]>,
    }
}

impl Default for Bodies {
    fn default() -> Self {
        let (ids, motions, records, free_moving, free_static, awake, overloaded, in_crowd) = Default::default();
        let mut bodies = Self {
            ids,
            motions,
            records,
            masses: Vec::new(),
            free_moving,
            free_static,
            awake,
            overloaded,
            in_crowd,
            boxed_for: 0.0,
            has_restraints: false,
            ignored_pairs: Vec::new(),
        };
        let options = BodyOptions::of(&Body::fixed());
        bodies.store(BodyRecord { options, ..BodyRecord::default() }, Motion::default());
        bodies
    }
}

impl Bodies {
    /// Keeps a growing list of ids in proportion to the world, by dropping its repeats and the bodies that are gone.
    pub fn compact(&self, ids: &mut Vec<BodyId>) {
        if ids.len() > 2 * self.ids.count {
            ids.retain(|&id| self.find(id).is_ok());
            ids.sort_unstable();
            ids.dedup();
        }
    }

    #[inline]
    pub fn find(&self, id: BodyId) -> Result<BodyIndex> {
        self.ids.get(id.0, "body").copied()
    }

    /// Starts to load some bytes of a body's motion. A static body's is not worth that.
    #[inline(always)]
    pub fn prefetch(&self, body: BodyIndex, bytes: Range<usize>) {
        prefetch_bytes(self.motions.moving.as_ptr().wrapping_add(body.slot()), bytes);
    }

    /// Checks a list of bodies that is searched by bisection.
    pub fn validate_list(&self, mut ids: impl Iterator<Item = BodyId> + Clone) -> Verdict {
        ensure(ids.clone().is_sorted_by(|a, b| a < b), "a list of bodies is out of order")?;
        ensure(ids.all(|id| self.find(id).is_ok()), "a list names a body that is gone")
    }

    /// Gives a new body an id and a place.
    pub fn insert(&mut self, options: BodyOptions, motion: Motion, stamp: u64) -> BodyIndex {
        let key = self.ids.insert(BodyIndex::WORLD, stamp);
        self.insert_as(key, options, motion)
    }

    /// Gives a place to a body whose id is in use already.
    pub fn insert_as(&mut self, key: Key, options: BodyOptions, motion: Motion) -> BodyIndex {
        let body = self.store(BodyRecord { key, options, ..BodyRecord::default() }, motion);
        self.ids[key.index] = body;
        body
    }

    /// Forgets a body that is asleep and has no parts, contacts or joints left.
    pub fn remove(&mut self, body: BodyIndex) {
        let (record, _) = self.take(body);
        self.ids.remove(record.key.index);
    }

    /// Changes the type of a body that is asleep, and gives its place, which may be new.
    pub fn retype(&mut self, body: BodyIndex, kind: BodyType) -> BodyIndex {
        let (mut record, motion) = self.take(body);
        record.options.kind = kind;
        let body = self.store(record, motion);
        self.ids[record.key.index] = body;
        body
    }

    fn store(&mut self, record: BodyRecord, motion: Motion) -> BodyIndex {
        let is_static = record.options.kind == BodyType::Static;
        self.has_restraints |= record.options.is_restrained();
        if let Some(body) = if is_static { self.free_static.pop() } else { self.free_moving.pop() } {
            (self.records[body], self.motions[body]) = (record, motion);
            self.set_mass(body, record.mass);
            body
        } else if is_static {
            self.records.level.push(record);
            BodyIndex(self.motions.level.push(motion) | BodyIndex::STATIC)
        } else {
            self.records.moving.push_lean(record);
            self.motions.moving.push_lean(motion);
            self.masses.push_lean(record.mass);
            BodyIndex(self.motions.moving.len() as u32 - 1)
        }
    }

    pub fn set_mass(&mut self, body: BodyIndex, mass: f32) {
        self.records[body].mass = mass;
        if !body.is_static() {
            self.masses[body.slot()] = mass;
        }
    }

    fn take(&mut self, body: BodyIndex) -> (BodyRecord, Motion) {
        self.leave_crowd(body);
        if body.is_static() { &mut self.free_static } else { &mut self.free_moving }.push(body);
        (std::mem::take(&mut self.records[body]), std::mem::take(&mut self.motions[body]))
    }

    #[inline]
    pub fn is_in_crowd(&self, body: BodyIndex) -> bool {
        self.in_crowd.get(body.0 as usize).is_some_and(|&is_in| is_in)
    }

    pub fn leave_crowd(&mut self, body: BodyIndex) {
        if let Some(is_in) = self.in_crowd.get_mut(body.0 as usize) {
            *is_in = false;
        }
    }

    /// Whether two bodies are in crowds and of like size. Their hits are then not worth foreseeing or sweeping for:
    /// each has others in its way, and nobody could tell that the two had sunk into each other for a step.
    #[inline]
    pub fn are_in_one_crowd(&self, [a, b]: [BodyIndex; 2]) -> bool {
        self.is_in_crowd(a) && self.is_in_crowd(b) && {
            let (a, b) = (&self.motions[a], &self.motions[b]);
            a.max_extent.greater(b.max_extent) < LIKE_SIZE * a.thickness.lesser(b.thickness)
        }
    }

    /// The enabled bodies that are not static, in the order of their ids.
    pub fn enabled_moving(&self) -> Vec<BodyIndex> {
        self.enabled_moving_where(|_| true)
    }

    /// Those of the [`enabled_moving`](Self::enabled_moving) bodies that pass a test.
    pub fn enabled_moving_where(&self, test: impl Fn(BodyIndex) -> bool) -> Vec<BodyIndex> {
        let records = &self.records;
        let all = (0..records.moving.len() as u32).map(BodyIndex);
        // A vacant slot has the key of no body.
        let enabled = all.filter(|&body| records[body].options.enabled && records[body].key.generation % 2 == 1);
        let mut bodies: Vec<_> = enabled.filter(|&body| test(body)).collect();
        bodies.sort_unstable_by_key(|&body| records[body].key);
        bodies
    }

    /// Takes back what the exact solvers have moved bodies along their locked axes, and the speed beyond their greatest
    /// that an impact has given to the `swept` ones.
    pub fn restrain(&mut self, swept: &[BodyIndex]) {
        if !self.has_restraints {
            return;
        }
        for &body in self.awake.iter().filter(|&&body| self.records[body].is_dynamic()) {
            let (options, motion) = (&self.records[body].options, &mut self.motions[body]);
            if options.locks[0] {
                (motion.center.x, motion.remainder.x) = (motion.previous_center.x, 0.0);
            }
            if options.locks[1] {
                (motion.center.y, motion.remainder.y) = (motion.previous_center.y, 0.0);
            }
            motion.velocity = options.unlocked(motion.velocity);
        }
        for &body in swept {
            if let Some(most) = self.records[body].options.max_speed {
                let velocity = &mut self.motions[body].velocity;
                *velocity *= (most / velocity.length()).lesser(1.0);
            }
        }
    }

    /// Whether any body that is not static is asleep or disabled.
    pub fn any_sleeps(&self) -> bool {
        self.awake.len() + self.free_moving.len() < self.records.moving.len()
    }

    pub fn list_awake(&mut self, body: BodyIndex) {
        self.records[body].awake_index = self.awake.len() as u32;
        self.awake.push_lean(body);
    }

    pub fn unlist_awake(&mut self, body: BodyIndex) {
        let index = std::mem::replace(&mut self.records[body].awake_index, NONE);
        self.awake.swap_remove(index as usize);
        if let Some(&moved) = self.awake.get(index as usize) {
            self.records[moved].awake_index = index;
        }
    }
}
