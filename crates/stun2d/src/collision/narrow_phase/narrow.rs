//! Shares the awake contacts among the threads, and gathers what must be done about them.
//!
//! It has two passes. [`gaps`] finds the parts that have come close, and [`update`] keeps up the manifolds of those.

use super::occlusion::Occlusion;
use super::surface::{LastStep, Neighbours};
use super::{CollisionView, ContactPair, Contacts, PairFlags, Zone, gaps, update};
use crate::collision::sat::ConvexLanes;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::shape::Part;
use crate::math::wide::{Records, Turn, Vector, each_bit, vectorized};
use crate::storage::Lean;
use crate::tuning::work::CONTACTS_PER_TASK;
use std::mem::offset_of;
use std::ops::Range;
use stun2d_lanes::{Lanes, Team, prefetch};

/// How far the parts of a contact are from each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distance {
    /// They need a manifold.
    Close,
    Apart,
    /// Their boxes no longer overlap.
    Far,
}

/// A contact that may have begun or ceased to touch, or to be close.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub id: u32,
    pub distance: Distance,
}

/// The contacts of a task that need a test: polygons, then circles.
#[derive(Default)]
pub(super) struct Stale(pub [Vec<u32>; 2]);

impl Stale {
    /// Adds the lanes in `bits` of the links that start at `first`.
    #[inline(always)]
    pub fn add(&mut self, pairs: &[ContactPair], first: usize, bits: u32) {
        for lane in each_bit(bits) {
            self.0[usize::from(pairs[lane].flags.contains(PairFlags::ROUND))].push((first + lane) as u32);
        }
    }
}

/// The memory of one thread.
#[derive(Default)]
pub(super) struct Local {
    pub changes: Vec<Change>,
    pub stale: Stale,
    /// The contacts that are to be tested again further along their paths, each with the seconds from now.
    pub ahead: Vec<(u32, f32)>,
    /// The contacts whose manifolds are those of a later moment, by their ids.
    pub foreseen: Vec<u32>,
    /// See [`Updater::unprotected`].
    pub unprotected: Vec<BodyIndex>,
    pub neighbours: Neighbours,
}

/// The stage that updates contacts. Each pass gives its changes in the order of their ids.
#[derive(Default)]
pub(crate) struct Updater {
    locals: Vec<Local>,
    occlusion: Occlusion,
}

impl Updater {
    /// Updates the awake contacts that are apart.
    pub fn watch_gaps<L: Lanes>(
        &mut self,
        contacts: &mut Contacts,
        view: CollisionView<'_>,
        dt: f32,
        team: &mut Team<'_>,
    ) -> &[Change] {
        let apart = contacts.zone(Zone::Apart);
        self.share(&mut contacts.pairs[apart], team, |local, _, pairs| {
            vectorized!(L, gaps::watch::<L>(pairs, view, dt, local))
        });
        self.changes()
    }

    /// Updates the awake contacts that are close. A touching contact with hooks always counts as a change.
    pub fn update_manifolds<L: Lanes>(
        &mut self,
        contacts: &mut Contacts,
        view: CollisionView<'_>,
        [dt, lookahead]: [f32; 2],
        team: &mut Team<'_>,
    ) -> &[Change] {
        self.locals.iter_mut().for_each(|local| local.unprotected.clear());
        let (close, pairs) = (contacts.zone(Zone::Close), &contacts.pairs);
        let last_step = LastStep { pairs, places: &contacts.places, adjacency: &contacts.adjacency };
        self.share(&mut contacts.manifolds[close], team, |local, first, manifolds| {
            let pairs = &pairs[first..first + manifolds.len()];
            let mut task = update::Task { pairs, manifolds, view, last_step, dt, lookahead };
            vectorized!(L, task.recycle_all::<L>(local));
            vectorized!(L, task.collide_all::<L>(local));
        });
        let (first, others) = self.locals.split_at_mut(1);
        others.iter_mut().for_each(|local| first[0].foreseen.append(&mut local.foreseen));
        self.occlusion.drop_hidden(contacts, view, &mut first[0]);
        self.changes()
    }

    /// The bodies that their contacts may not keep out of everything, in no fixed order: those that have sunk deep into
    /// one that does not give way, and those that have lost a contact to a seam or to an [earlier
    /// hit](super::occlusion).
    pub fn unprotected(&self) -> impl Iterator<Item = BodyIndex> {
        self.locals.iter().flat_map(|local| &local.unprotected).copied()
    }

    fn share<T: Send>(
        &mut self,
        items: &mut [T],
        team: &mut Team<'_>,
        task: impl Fn(&mut Local, usize, &mut [T]) + Sync,
    ) {
        self.locals.resize_with(team.size(), Local::default);
        self.locals[0].changes.clear();
        team.for_each_with(items, CONTACTS_PER_TASK, &mut self.locals, |local, first, items| {
            (first..)
                .step_by(CONTACTS_PER_TASK)
                .zip(items.chunks_mut(CONTACTS_PER_TASK))
                .for_each(|(first, run)| task(local, first, run));
        });
    }

    fn changes(&mut self) -> &[Change] {
        let (first, others) = self.locals.split_at_mut(1);
        let all = &mut first[0].changes;
        for local in others {
            all.make_room(all.len() + local.changes.len());
            all.append(&mut local.changes);
        }
        all.sort_unstable_by_key(|change| change.id);
        all
    }
}

impl CollisionView<'_> {
    #[inline(always)]
    pub(super) fn boxes_overlap(&self, pair: &ContactPair) -> bool {
        let (a, b) = (&self.shapes.parts[pair.parts[0]], &self.shapes.parts[pair.parts[1]]);
        self.proxies.aabb(a).overlaps(self.proxies.aabb(b))
    }

    #[inline(always)]
    pub(super) fn prefetch_bodies(&self, pair: &ContactPair, bytes: Range<usize>) {
        self.bodies.prefetch(pair.bodies[0], bytes.clone());
        self.bodies.prefetch(pair.bodies[1], bytes);
    }

    #[inline(always)]
    pub(super) fn prefetch_parts(&self, pair: &ContactPair) {
        for part in pair.parts.map(|part| &self.shapes.parts[part]) {
            prefetch(&part.convex);
            prefetch(&part.proxy);
        }
    }

    /// How far parts with this clearance may move before they are looked at again.
    #[inline(always)]
    pub(super) fn free_travel<L: Lanes>(&self, clearance: L) -> L {
        clearance - L::splat(0.5 * self.tolerances.speculative)
    }
}

/// Body `b` as seen from body `a`.
#[derive(Clone, Copy)]
pub(super) struct Relative<L> {
    pub rotation_a: Turn<L>,
    pub rotation: Turn<L>,
    /// From centre of mass to centre of mass, and what rounding has left out of that.
    pub offset: Vector<L>,
    pub remainder: Vector<L>,
    pub local_centers: [Vector<L>; 2],
    /// That of `b`'s centre less that of `a`'s, along the axes of `a`.
    pub velocity: Vector<L>,
    pub spins: [L; 2],
}

impl<L: Lanes> Relative<L> {
    #[inline(always)]
    pub fn new<'a>(view: &CollisionView<'a>, pair: impl Fn(usize) -> &'a ContactPair) -> Self {
        let a = Records::<Motion, L>::new(
            #[inline(always)]
            |lane| &view.bodies.motions[pair(lane).bodies[0]],
        );
        let b = Records::<Motion, L>::new(
            #[inline(always)]
            |lane| &view.bodies.motions[pair(lane).bodies[1]],
        );
        let (center_a, rotation_a) = Turn::pose(a.quad(offset_of!(Motion, center)));
        let (center_b, rotation_b) = Turn::pose(b.quad(offset_of!(Motion, center)));
        let [remainder_a, local_center_a] = Vector::pair(a.quad(offset_of!(Motion, remainder)));
        let [remainder_b, local_center_b] = Vector::pair(b.quad(offset_of!(Motion, remainder)));
        let [ax, ay, spin_a, _] = a.quad(offset_of!(Motion, velocity));
        let [bx, by, spin_b, _] = b.quad(offset_of!(Motion, velocity));
        Self {
            rotation_a,
            rotation: rotation_a.to(rotation_b),
            offset: rotation_a.undo(center_b - center_a),
            remainder: rotation_a.undo(remainder_b - remainder_a),
            local_centers: [local_center_a, local_center_b],
            velocity: rotation_a.undo(Vector::new(bx - ax, by - ay)),
            spins: [spin_a, spin_b],
        }
    }

    /// The same after some time, if both bodies keep their velocities.
    #[inline(always)]
    pub fn after(&self, time: L) -> Self {
        let turn = Turn::new(self.spins[0] * time);
        Self {
            rotation_a: self.rotation_a.then(turn),
            rotation: self.rotation.then(Turn::new((self.spins[1] - self.spins[0]) * time)),
            offset: turn.undo(self.offset + self.velocity * time),
            remainder: turn.undo(self.remainder),
            velocity: turn.undo(self.velocity),
            ..*self
        }
    }

    /// How fast the centre of `b` moves in the turning frame of `a`.
    #[inline(always)]
    pub fn drift(&self) -> Vector<L> {
        self.velocity - self.offset.perp() * self.spins[0]
    }

    /// How fast `b` turns in that frame, either way.
    #[inline(always)]
    pub fn turning(&self) -> L {
        (self.spins[1] - self.spins[0]).abs()
    }
}

/// Two parts in the frame of body `a`, about the first corner of its part.
pub(super) struct LocalPair<'a, L: Lanes> {
    pub relative: Relative<L>,
    pub parts: [Records<'a, Part, L>; 2],
    /// The centres of mass.
    pub centers: [Vector<L>; 2],
    /// The first corner of `b` in its own frame, from its centre of mass.
    pub corner_b: Vector<L>,
}

impl<'a, L: Lanes> LocalPair<'a, L> {
    /// Loads the convex shapes. That of `b` is still in its own frame, about its own first corner.
    #[inline(always)]
    pub fn new(
        view: &CollisionView<'a>,
        pair: impl Fn(usize) -> &'a ContactPair + Copy,
        relative: Relative<L>,
        [a, b]: &mut [ConvexLanes<L>; 2],
    ) -> Self {
        let parts_a = Records::<Part, L>::new(
            #[inline(always)]
            |lane| &view.shapes.parts[pair(lane).parts[0]],
        );
        let parts_b = Records::<Part, L>::new(
            #[inline(always)]
            |lane| &view.shapes.parts[pair(lane).parts[1]],
        );
        let origin = a.load(&Records::new(|lane| &parts_a.get(lane).convex));
        let corner_b = b.load(&Records::new(|lane| &parts_b.get(lane).convex)) - relative.local_centers[1];
        let center_a = relative.local_centers[0] - origin;
        let centers = [center_a, (relative.offset + center_a) + relative.remainder];
        Self { relative, parts: [parts_a, parts_b], centers, corner_b }
    }

    /// The velocity of a point of `b` less that of a point of `a`.
    #[inline(always)]
    pub fn velocity(&self, [on_a, on_b]: [Vector<L>; 2]) -> Vector<L> {
        let Relative { velocity, spins, .. } = self.relative;
        velocity + ((on_b - self.centers[1]) * spins[1] - (on_a - self.centers[0]) * spins[0]).perp()
    }

    /// Brings the convex shape of `b` into the frame of `a`.
    #[inline(always)]
    pub fn place(&self, b: &mut ConvexLanes<L>) {
        b.place(self.centers[1] + self.relative.rotation.apply(self.corner_b), self.relative.rotation);
    }
}
