//! Contacts: one for each pair of convex parts whose boxes overlap, whether they touch or not.
//!
//! In a pile, most do not. So a contact has a manifold only while its parts are close, and otherwise only a gap.

use crate::collision::sat::{ABSENT_FROM, FAR};
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord, Motion};
use crate::math::{Real, Rotation, Vec2};
use crate::storage::{Adjacency, Lean, NONE, Side, reusing_clone};
use bytemuck::{Pod, Zeroable};
use std::mem::offset_of;
use std::ops::Range;
use stun2d_lanes::{prefetch, prefetch_all};

const LEVEL_LISTS: usize = 1024;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct PairFlags: u16 {
        /// Within the speculative distance, and so coloured and solved.
        const TOUCHING = 1;
        /// Part `b` is a circle.
        const ROUND = 1 << 1;
        /// Body `a` is kinematic; the next bit is for `b`.
        const KINEMATIC_A = 1 << 2;
        const KINEMATIC_B = 1 << 3;
        /// Part `a` may abut others; the next bit is for `b`.
        const SEAMS_A = 1 << 4;
        const SEAMS_B = 1 << 5;
        const ONE_WAY = 1 << 6;
        const BELTS = 1 << 7;
        const HOOKS = 1 << 8;
        const EVENTS = 1 << 9;
        const BOUNCY = 1 << 10;
        /// Its beginning has been reported, and its end has not.
        const REPORTED = 1 << 11;
        /// Its bodies have been found to [jostle](Bodies::are_in_one_crowd).
        const IN_CROWD = 1 << 12;
        /// Its friction at rest differs from its sliding friction.
        const STATIC_FRICTION = 1 << 13;
        /// The contact was made between sleeping bodies and never measured. It may be touching, so they wake together.
        const UNSEEN = 1 << 15;

        /// Its friction is chosen anew before each solve.
        const REVISED = Self::HOOKS.bits() | Self::STATIC_FRICTION.bits();
        const KINEMATIC = Self::KINEMATIC_A.bits() | Self::KINEMATIC_B.bits();
        /// The convex shapes alone do not say whether and where the parts touch.
        const SURFACE = Self::SEAMS_A.bits() | Self::SEAMS_B.bits() | Self::ONE_WAY.bits();
    }
}

/// What a contact joins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactPair {
    pub bodies: [BodyIndex; 2],
    pub parts: [u32; 2],
    /// Stays the same while the contact moves about in the arrays.
    pub id: u32,
    /// While it has no manifold: how far the parts may yet move against each other before they are looked at.
    pub gap: f32,
    pub flags: PairFlags,
    pub color: u8,
}

impl ContactPair {
    /// The gap, or a manifold's tolerance, of a contact that must be looked at in the next step.
    pub const DUE: f32 = -1.0;

    #[inline]
    pub fn is_touching(&self) -> bool {
        self.flags.contains(PairFlags::TOUCHING)
    }

    /// Whether it is between two parts, in either order.
    #[inline]
    pub fn joins(&self, [a, b]: [u32; 2]) -> bool {
        (self.parts == [a, b]) | (self.parts == [b, a])
    }

    #[inline]
    pub fn is_in_crowd(&self) -> bool {
        self.flags.contains(PairFlags::IN_CROWD)
    }

    #[inline]
    pub fn is_dynamic(&self, end: usize) -> bool {
        !self.bodies[end].is_static() && !self.flags.contains([PairFlags::KINEMATIC_A, PairFlags::KINEMATIC_B][end])
    }
}

/// Where two parts touch and how hard, four floats at a time.
///
/// A point is kept as its lever arms: r × n for the normal and r × t for the tangent t = (n.y, −n.x), where r leads
/// from a centre of mass to the point. They are all that the solver needs, and do not change as the pair turns.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Manifold {
    /// From `a` to `b`, in the frame of `a`.
    pub local_normal: Vec2,
    /// The separations of the points when the manifold was made.
    pub base_separations: [f32; 2],

    /// The pose of `b` in the frame of `a` when the manifold was made.
    pub cached_offset: Vec2,
    pub cached_rotation: Rotation,

    /// The normal's arms at each point, on `a` and on `b`. A lone point rolls along its surfaces, and the second pair
    /// is then its own for later in the step.
    pub arms: [[f32; 2]; 2],

    /// How far the pair may move before the manifold is made anew; negative if that is due.
    pub tolerance: f32,
    /// How much of the tolerance a turn of one radian uses up.
    pub turn_radius: f32,
    /// The tangent's arms on `a` and on `b`. Both points lie on one face, so they share them.
    pub tangent_arms: [f32; 2],

    /// The normal in the world, and the present separations.
    pub normal: Vec2,
    pub separations: [f32; 2],

    /// Forces, not impulses, so that they hold for any length of sub-step.
    pub normal_forces: [f32; 2],
    pub friction_force: f32,
    pub rolling_torque: f32,

    pub friction: f32,
    /// The speed along the tangent at which friction lets `b` slide on `a`.
    pub surface_speed: f32,
    /// The cap on the rolling torque, for each unit of normal force.
    pub rolling_arm: f32,
    pub restitution: f32,

    /// The normal impulse of the last step.
    pub impulse: f32,
    /// Whether something is passing through a one-way platform, as a `Passing`.
    pub passing: f32,
    /// The seconds into the step at which the parts meet, if the manifold was made for that moment; or zero. The
    /// separations then hold the way that each point has to go.
    pub lead: f32,
    /// How fast the normal of a contact that bears a load is turning. The solver clears this and the lead.
    pub normal_spin: f32,
}

impl Manifold {
    /// A manifold with no points, which the next step must work out.
    pub fn new() -> Self {
        Self { base_separations: [FAR; 2], separations: [FAR; 2], tolerance: ContactPair::DUE, ..Self::zeroed() }
    }

    #[inline]
    pub fn is_touching(&self) -> bool {
        self.separations[0] < ABSENT_FROM
    }

    /// The separation of the deeper point.
    #[inline]
    pub fn separation(&self) -> f32 {
        self.separations[0].lesser(self.separations[1])
    }

    /// How fast each point closes, for the velocity and the spin of each body.
    #[inline]
    pub fn closing_speeds(&self, [(velocity_a, spin_a), (velocity_b, spin_b)]: [(Vec2, f32); 2]) -> [f32; 2] {
        let along = self.normal.dot(velocity_a - velocity_b);
        self.arms.map(|[on_a, on_b]| along + on_a * spin_a - on_b * spin_b)
    }

    pub fn point_count(&self) -> usize {
        self.separations.iter().filter(|&&separation| separation < ABSENT_FROM).count()
    }

    /// From the centre of mass of the body at one end to a point. A point may since have glided along a static `a`.
    pub fn lever(&self, point: usize, end: usize) -> Vec2 {
        self.normal.perp() * -self.arms[point][end] - self.normal * self.tangent_arms[end]
    }

    /// Makes the parts not touch, and has them looked at again in the next step.
    pub fn separate(&mut self) {
        let Self { friction, rolling_arm, restitution, passing, .. } = *self;
        *self = Self { friction, rolling_arm, restitution, passing, ..Self::new() };
    }
}

/// The runs into which contacts are sorted, in their order. One is awake if it has an awake body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zone {
    Close,
    CloseAsleep,
    ApartAsleep,
    Apart,
}

impl Zone {
    pub fn new(is_close: bool, is_awake: bool) -> Self {
        match (is_close, is_awake) {
            (true, true) => Self::Close,
            (true, false) => Self::CloseAsleep,
            (false, false) => Self::ApartAsleep,
            (false, true) => Self::Apart,
        }
    }
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Contacts {
        /// Zone after zone.
        pub pairs: Vec<ContactPair>,
        /// For the links of the first two zones.
        pub manifolds: Vec<Manifold>,
        /// Where each zone but the first starts.
        borders: [usize; 3],
        /// Where each id is in those arrays.
        pub places: Vec<u32>,
        pub free_ids: Vec<u32>,
        pub adjacency: Adjacency,
        /// The heads of the lists of contacts with the level. A step must not write to the level, so its parts have
        /// no heads of their own, and share these by their numbers.
        pub level_heads: Vec<u32>,
    }
}

impl Contacts {
    #[inline]
    pub fn place(&self, id: u32) -> usize {
        self.places[id as usize] as usize
    }

    /// The places of a zone.
    #[inline]
    pub fn zone(&self, zone: Zone) -> Range<usize> {
        let [first, second, third] = self.borders;
        let edges = [0, first, second, third, self.pairs.len()];
        edges[zone as usize]..edges[zone as usize + 1]
    }

    #[inline]
    pub fn is_close(&self, place: usize) -> bool {
        place < self.manifolds.len()
    }

    /// Starts to load what a change to a contact reads. The contact may have been removed.
    #[inline]
    pub fn prefetch(&self, id: u32, bodies: &Bodies) {
        let place = self.place(id);
        prefetch(self.manifolds.as_ptr().wrapping_add(place).cast::<u8>().wrapping_add(offset_of!(Manifold, normal)));
        for body in self.pairs.get(place).map_or([BodyIndex::WORLD; 2], |pair| pair.bodies) {
            prefetch(&bodies.records[body].contact_colors);
        }
    }

    /// Starts to load what removing a contact writes to.
    #[inline]
    pub fn prefetch_for_removal(&self, side: Side, bodies: &Bodies) {
        let (place, far_end) = (self.place(side.edge()), 1 - side.end());
        self.manifolds.get(place).into_iter().for_each(prefetch_all);
        self.adjacency.prefetch_neighbours(Side::new(side.edge(), far_end));
        let other = self.pairs[place].bodies[far_end];
        prefetch_all(&bodies.records[other]);
        bodies.prefetch(other, Motion::FOR_MANIFOLDS);
    }

    /// Has a contact looked at in the next step, however little its parts move.
    #[inline]
    pub fn invalidate(&mut self, place: usize) {
        match self.manifolds.get_mut(place) {
            Some(manifold) => manifold.tolerance = ContactPair::DUE,
            None => self.pairs[place].gap = ContactPair::DUE,
        }
    }

    /// The same for a contact that is apart. One that is close keeps its manifold.
    #[inline]
    pub fn invalidate_gap(&mut self, id: u32) {
        self.pairs[self.places[id as usize] as usize].gap = ContactPair::DUE;
    }

    /// The places of the contacts of a body that is not static, each with the end that the body is at.
    #[inline]
    pub fn of_body(&self, body: &BodyRecord) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        self.adjacency.iter(body.first_contact).map(|side| (self.place(side.edge()), side.end()))
    }

    /// The head of the shorter list of a moving body among two. It has every contact between them.
    #[inline]
    pub fn shorter_list(owners: [BodyIndex; 2], bodies: &Bodies) -> u32 {
        let moving = owners.into_iter().filter(|body| !body.is_static());
        let record = moving.map(|body| &bodies.records[body]).min_by_key(|record| record.contact_count);
        record.map_or(NONE, |record| record.first_contact)
    }

    /// The place of the contact between two parts of these bodies.
    #[inline]
    pub fn find(&self, parts: [u32; 2], owners: [BodyIndex; 2], bodies: &Bodies) -> Option<usize> {
        let mut places = self.adjacency.iter(Self::shorter_list(owners, bodies)).map(|side| self.place(side.edge()));
        places.find(|&place| self.pairs[place].joins(parts))
    }

    /// The head of a list that has every contact of a part, among others.
    pub fn list_of_part(&self, part: u32, body: BodyIndex, bodies: &Bodies) -> u32 {
        if body.is_static() {
            self.level_heads.get(part as usize % LEVEL_LISTS).copied().unwrap_or(NONE)
        } else {
            bodies.records[body].first_contact
        }
    }

    /// Adds a contact, and gives its place.
    pub fn insert(&mut self, mut pair: ContactPair, is_close: bool, bodies: &mut Bodies) -> usize {
        pair.id = self.free_ids.pop().unwrap_or_else(|| {
            self.places.push_lean(0);
            self.places.len() as u32 - 1
        });
        self.places[pair.id as usize] = self.pairs.len() as u32;
        self.pairs.push_lean(pair);
        let mut awake = false;
        for (end, &body) in pair.bodies.iter().enumerate() {
            if body.is_static() {
                self.level_heads.resize(LEVEL_LISTS, NONE);
                self.adjacency
                    .link(&mut self.level_heads[pair.parts[end] as usize % LEVEL_LISTS], Side::new(pair.id, end));
                continue;
            }
            let record = &mut bodies.records[body];
            self.adjacency.link(&mut record.first_contact, Side::new(pair.id, end));
            record.contact_count += 1;
            awake |= record.is_awake();
        }
        self.shift(pair.id, Zone::new(is_close, awake))
    }

    pub fn remove(&mut self, id: u32, bodies: &mut Bodies) {
        let place = self.shift(id, Zone::Apart);
        let pair = self.pairs.swap_remove(place);
        if let Some(moved) = self.pairs.get(place) {
            self.places[moved.id as usize] = place as u32;
        }
        self.free_ids.push_lean(id);
        for (end, &body) in pair.bodies.iter().enumerate() {
            if body.is_static() {
                self.adjacency
                    .unlink(&mut self.level_heads[pair.parts[end] as usize % LEVEL_LISTS], Side::new(id, end));
                continue;
            }
            let record = &mut bodies.records[body];
            self.adjacency.unlink(&mut record.first_contact, Side::new(id, end));
            record.contact_count -= 1;
        }
    }

    #[inline]
    pub fn set_awake(&mut self, id: u32, awake: bool) {
        self.shift(id, Zone::new(self.is_close(self.place(id)), awake));
    }

    /// Moves a contact to a zone, by a swap at each border on the way, and gives its place. One that becomes close
    /// gets a new manifold.
    #[inline]
    pub fn shift(&mut self, id: u32, to: Zone) -> usize {
        let mut place = self.place(id);
        for border in 0..to as usize {
            if place < self.borders[border] {
                self.borders[border] -= 1;
                place = self.swap(place, self.borders[border]);
                self.manifolds.truncate(self.borders[1]);
            }
        }
        for border in (to as usize..self.borders.len()).rev() {
            if place >= self.borders[border] {
                place = self.swap(place, self.borders[border]);
                self.borders[border] += 1;
                if self.manifolds.len() < self.borders[1] {
                    self.manifolds.push_lean(Manifold::new());
                }
            }
        }
        place
    }

    /// Swaps two contacts of one zone, and gives the first one's new place.
    #[inline]
    fn swap(&mut self, from: usize, to: usize) -> usize {
        if from != to {
            self.pairs.swap(from, to);
            if self.is_close(from) {
                self.manifolds.swap(from, to);
            }
            [from, to].into_iter().for_each(|place| self.places[self.pairs[place].id as usize] = place as u32);
        }
        to
    }
}
