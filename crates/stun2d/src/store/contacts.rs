//! Contacts: one for each pair of convex parts that are near each other, whether they touch or not.

use super::{Adjacency, Bodies, BodyIndex, BodyRecord, NONE, Side, push_lean, reusing_clone};
use crate::collide::manifold::FAR;
use crate::math::{Rotation, Vec2};
use bytemuck::{Pod, Zeroable};

const LEVEL_LISTS: usize = 1024;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct LinkFlags: u16 {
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
        /// It was made between sleepers, so it may touch for all that is known, and they wake together.
        const UNSEEN = 1 << 15;

        const KINEMATIC = Self::KINEMATIC_A.bits() | Self::KINEMATIC_B.bits();
        /// The hulls alone do not say whether and where the parts touch.
        const SURFACE = Self::SEAMS_A.bits() | Self::SEAMS_B.bits() | Self::ONE_WAY.bits();
    }
}

/// What a contact joins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub bodies: [BodyIndex; 2],
    pub parts: [u32; 2],
    /// Stays the same while the contact moves about in the arrays.
    pub id: u32,
    pub flags: LinkFlags,
    pub color: u8,
}

impl Link {
    #[inline]
    pub fn is_touching(&self) -> bool {
        self.flags.contains(LinkFlags::TOUCHING)
    }

    #[inline]
    pub fn is_dynamic(&self, end: usize) -> bool {
        !self.bodies[end].is_static() && !self.flags.contains([LinkFlags::KINEMATIC_A, LinkFlags::KINEMATIC_B][end])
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

    /// The normal's arms at each point, on `a` and on `b`.
    pub arms: [[f32; 2]; 2],

    /// How far the pair may move before the manifold is made anew; negative if that is due.
    pub tolerance: f32,
    /// How much of that a radian of turn uses up.
    pub swing: f32,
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
    /// The speeds at which a bounce wants the points to part in this step, whatever holds the bodies.
    pub rebounds: [f32; 2],
}

impl Manifold {
    /// Apart, and due to be worked out.
    pub fn new() -> Self {
        Self { base_separations: [FAR; 2], separations: [FAR; 2], tolerance: -1.0, ..Self::zeroed() }
    }

    #[inline]
    pub fn is_touching(&self) -> bool {
        self.separations[0] < 0.5 * FAR
    }

    pub fn point_count(&self) -> usize {
        self.separations.iter().filter(|&&separation| separation < 0.5 * FAR).count()
    }

    /// From the centre of mass of the body at one end to a point.
    pub fn lever(&self, point: usize, end: usize) -> Vec2 {
        self.normal.perp() * -self.arms[point][end] - self.normal * self.tangent_arms[end]
    }

    /// Makes the parts not touch, and has them looked at again in the next step.
    pub fn part(&mut self) {
        let Self { friction, rolling_arm, restitution, passing, .. } = *self;
        *self = Self { friction, rolling_arm, restitution, passing, ..Self::new() };
    }
}

reusing_clone! {
    /// `links` and `manifolds` go together, and begin with the contacts that have an awake body.
    #[derive(Default)]
    pub(crate) struct Contacts {
        pub links: Vec<Link>,
        pub manifolds: Vec<Manifold>,
        pub awake_count: usize,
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

    /// The places of the contacts of a body that is not static, each with the end that the body is at.
    #[inline]
    pub fn of_body(&self, body: &BodyRecord) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        self.adjacency.iter(body.first_contact).map(|side| (self.place(side.edge()), side.end()))
    }

    /// The head of a list that has every contact of a part, among others.
    pub fn list_of_part(&self, part: u32, body: BodyIndex, bodies: &Bodies) -> u32 {
        if body.is_static() {
            self.level_heads.get(part as usize % LEVEL_LISTS).copied().unwrap_or(NONE)
        } else {
            bodies.records[body].first_contact
        }
    }

    /// Adds a contact that does not touch yet.
    pub fn insert(&mut self, mut link: Link, manifold: Manifold, bodies: &mut Bodies) {
        link.id = self.free_ids.pop().unwrap_or_else(|| {
            push_lean(&mut self.places, 0);
            self.places.len() as u32 - 1
        });
        self.places[link.id as usize] = self.links.len() as u32;
        push_lean(&mut self.links, link);
        push_lean(&mut self.manifolds, manifold);
        let mut awake = false;
        for (end, &body) in link.bodies.iter().enumerate() {
            if body.is_static() {
                self.level_heads.resize(LEVEL_LISTS, NONE);
                self.adjacency
                    .link(&mut self.level_heads[link.parts[end] as usize % LEVEL_LISTS], Side::new(link.id, end));
                continue;
            }
            let record = &mut bodies.records[body];
            self.adjacency.link(&mut record.first_contact, Side::new(link.id, end));
            record.contact_count += 1;
            awake |= record.is_awake();
        }
        self.set_awake(link.id, awake);
    }

    pub fn remove(&mut self, id: u32, bodies: &mut Bodies) {
        self.set_awake(id, false);
        let place = self.place(id);
        let link = self.links.swap_remove(place);
        self.manifolds.swap_remove(place);
        if let Some(moved) = self.links.get(place) {
            self.places[moved.id as usize] = place as u32;
        }
        self.free_ids.push(id);
        for (end, &body) in link.bodies.iter().enumerate() {
            if body.is_static() {
                self.adjacency
                    .unlink(&mut self.level_heads[link.parts[end] as usize % LEVEL_LISTS], Side::new(id, end));
                continue;
            }
            let record = &mut bodies.records[body];
            self.adjacency.unlink(&mut record.first_contact, Side::new(id, end));
            record.contact_count -= 1;
        }
    }

    /// Moves a contact across the border between the awake ones and the rest.
    #[inline]
    pub fn set_awake(&mut self, id: u32, awake: bool) {
        let place = self.place(id);
        if awake == (place < self.awake_count) {
            return;
        }
        let border = self.awake_count - usize::from(!awake);
        self.awake_count = border + usize::from(awake);
        if place != border {
            self.links.swap(place, border);
            self.manifolds.swap(place, border);
            self.places[self.links[place].id as usize] = place as u32;
            self.places[id as usize] = border as u32;
        }
    }
}
