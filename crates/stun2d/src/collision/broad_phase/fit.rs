//! Tests whether a part's box still holds its coming path, and makes a new box if not, for a part in each lane.
//!
//! ```text
//! needed = the part now, grown by half the speculative distance
//! path   = needed ∪ the same after the lead
//! new    = (path ∪ the path some steps further on), grown by the margin
//! ```

use super::boxes::{lead, margin};
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::shape::{Layer, Part};
use crate::geometry::MAX_CORNERS;
use crate::math::wide::{Records, Turn, Vector, each_bit, filled, first_lanes};
use crate::math::{Aabb, Real, Vec2};
use crate::storage::Lean;
use crate::tuning::broad_phase::{
    LONG_BOX_STEPS, MAX_BOX_STRETCH, MAX_CONTACTS_CLEAR_OF_CROWD, MAX_CONTACTS_FOR_LONG_BOX,
};
use bytemuck::{Pod, Zeroable};
use std::hint::select_unpredictable;
use std::mem::offset_of;
use stun2d_lanes::{Lanes, MAX_WIDTH, Mask, prefetch};

/// A body whose boxes are to be looked at.
pub(super) struct Entry {
    pub body: BodyIndex,
    /// Whether the body gets new boxes even if its old boxes still hold it.
    is_renewed: bool,
    pub is_in_crowd: bool,
    /// The least room that any of its parts then has in its box, below and above.
    room: [Vec2; 2],
}

impl Entry {
    pub fn new(body: BodyIndex, is_renewed: bool) -> Self {
        Self { body, is_renewed, is_in_crowd: false, room: [Vec2::new(f32::MAX, f32::MAX); 2] }
    }

    /// The body's new `aabb_margin_left` and `ahead`, if it moves by `shift` in a step.
    #[inline]
    pub fn margins(&self, shift: Vec2) -> (f32, Vec2) {
        let [below, above] = self.room;
        let least = below.min(above);
        let margin = least.x.lesser(least.y);
        let ahead =
            |shift: f32, below: f32, above: f32| select_unpredictable(shift < 0.0, margin - below, above - margin);
        (margin, Vec2::new(ahead(shift.x, below.x, above.x), ahead(shift.y, below.y, above.y)))
    }
}

/// A part's new box.
pub(super) struct Move {
    pub proxy: u32,
    pub is_sensor: bool,
    pub aabb: Aabb,
}

/// A part to look at.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Item {
    /// Each is one or zero.
    is_renewed: f32,
    is_in_crowd: f32,
    may_stretch: f32,
    part: u32,
    entry: u32,
}

/// The memory of one thread.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Fitter {
    items: Vec<Item>,
    pub moves: Vec<Move>,
}

impl Fitter {
    /// Notes the new boxes that the bodies need, and the room that they then have.
    #[inline(always)]
    pub fn fit<L: Lanes>(&mut self, entries: &mut [Entry], view: CollisionView<'_>, dt: f32) {
        self.list_parts(entries, view);
        for run in self.items.chunks(L::WIDTH) {
            let mut spare = None;
            let items = filled::<_, L>(run, &mut spare);
            let parts = Records::<Part, L>::new(
                #[inline(always)]
                |lane| &view.shapes.parts[items[lane].part],
            );
            let (needed, aabb, is_new) = fit(items, &parts, view, dt);
            let (mut rooms, mut boxes) = ([[Vec2::ZERO; 2]; MAX_WIDTH], [Aabb::EMPTY; MAX_WIDTH]);
            Bounds { min: needed.min - aabb.min, max: aabb.max - needed.max }.store(&mut rooms);
            aabb.store(&mut boxes);
            for (item, [below, above]) in run.iter().zip(rooms) {
                let room = &mut entries[item.entry as usize].room;
                *room = [room[0].min(below), room[1].min(above)];
            }
            for lane in each_bit(is_new.bits() & first_lanes(run.len())) {
                let Part { proxy, layer, .. } = *parts.get(lane);
                self.moves.push_lean(Move { proxy, is_sensor: layer == Layer::Sensors, aabb: boxes[lane] });
            }
        }
    }

    #[inline(always)]
    fn list_parts(&mut self, entries: &mut [Entry], CollisionView { bodies, shapes, .. }: CollisionView<'_>) {
        self.items.clear();
        // Each loop asks for what the next reads, so that the loads of many bodies overlap.
        entries.iter().for_each(|entry| prefetch(&bodies.records[entry.body].first_part));
        for entry in entries.iter() {
            let part = shapes.parts.get(bodies.records[entry.body].first_part);
            part.into_iter().for_each(|part| prefetch(&part.next));
        }
        for (place, entry) in (0..).zip(entries) {
            let record = &bodies.records[entry.body];
            bodies.prefetch(entry.body, Motion::FOR_BOXES);
            entry.is_in_crowd = bodies.is_in_crowd(entry.body) & (record.contact_count > MAX_CONTACTS_CLEAR_OF_CROWD);
            let (is_renewed, is_in_crowd) = (entry.is_renewed.into(), entry.is_in_crowd.into());
            let may_stretch = (record.contact_count <= MAX_CONTACTS_FOR_LONG_BOX).into();
            for (index, part) in shapes.present_parts(record) {
                prefetch(&part.convex);
                self.items.push(Item { is_renewed, is_in_crowd, may_stretch, part: index, entry: place });
            }
        }
    }
}

/// The box that each part needs now, the box that it is to have, and whether that is new.
#[inline(always)]
fn fit<L: Lanes>(
    items: &[Item],
    parts: &Records<'_, Part, L>,
    CollisionView { bodies, proxies, tolerances, .. }: CollisionView<'_>,
    dt: f32,
) -> (Bounds<L>, Bounds<L>, L::Mask) {
    let motions = Records::<Motion, L>::new(
        #[inline(always)]
        |lane| &bodies.motions[parts.get(lane).body],
    );
    let (center, rotation) = Turn::pose(motions.quad(offset_of!(Motion, center)));
    let [_, local_center] = Vector::pair(motions.quad(offset_of!(Motion, remainder)));
    let [vx, vy, spin, _] = motions.quad(offset_of!(Motion, velocity));
    let [.., max_extent] = motions.quad(offset_of!(Motion, acceleration));
    let [turn_radius, thickness, ..] = motions.quad(offset_of!(Motion, turn_radius));
    let [is_renewed, is_in_crowd, may_stretch, _] = Records::<Item, L>::new(|lane| &items[lane]).quad(0);

    let (velocity, overrun) = (Vector::new(vx, vy), thickness.keep(L::zero().less(is_in_crowd)));
    let (speed, turning) = (velocity.length(), spin.abs() * turn_radius);
    let lead = lead([speed, speed + turning], [max_extent, overrun], dt);
    let gap = L::splat(0.5 * tolerances.speculative);
    let needed = Bounds::around(parts, center - rotation.apply(local_center), rotation).grown(gap);
    let mut later = needed.moved(velocity * lead).grown(turning * lead);
    // A turn that is small for the body's size is not worth working out.
    let turns_far = (L::splat(0.25) * thickness).less(turning * lead);
    if turns_far.any() {
        let rotation = rotation.then(Turn::new(spin * lead));
        let position = center + velocity * lead - rotation.apply(local_center);
        later = Bounds::select(turns_far, Bounds::around(parts, position, rotation).grown(gap), later);
    }
    let path = Bounds::select(turns_far | L::zero().less(lead), needed.union(later), needed);

    let [min, max] = Vector::pair(L::gather(
        #[inline(always)]
        |lane| bytemuck::must_cast(proxies.aabb(parts.get(lane))),
    ));
    let old = Bounds { min, max };
    let is_new = L::zero().less(is_renewed) | !old.contains(path);
    let inner_radius = L::from_fn(|lane| parts.get(lane).inner_radius);
    let most = (L::splat(MAX_BOX_STRETCH) * inner_radius).max(L::splat(tolerances.slop));
    let most = Vector::new(most, most).keep(L::zero().less(may_stretch));
    let stretch = (velocity * L::splat(dt) * L::splat(LONG_BOX_STEPS)).min(most).max(-most);
    let new = path.union(path.moved(stretch)).grown(margin(inner_radius, tolerances));
    (needed, Bounds::select(is_new, new, old), is_new)
}

/// An [`Aabb`] in each lane.
#[derive(Clone, Copy)]
struct Bounds<L> {
    min: Vector<L>,
    max: Vector<L>,
}

impl<L: Lanes> Bounds<L> {
    /// Those of parts at a pose.
    #[inline(always)]
    fn around(parts: &Records<'_, Part, L>, position: Vector<L>, rotation: Turn<L>) -> Self {
        let count = (0..L::WIDTH).fold(1, |most, lane| most.max(parts.get(lane).convex.count as usize));
        let mut core = Self { min: Vector::splat(Aabb::EMPTY.min), max: Vector::splat(Aabb::EMPTY.max) };
        for pair in 0..count.min(MAX_CORNERS).div_ceil(2) {
            let corners = Vector::pair(L::gather(
                #[inline(always)]
                |lane| bytemuck::cast_ref::<_, [[f32; 4]; MAX_CORNERS / 2]>(&parts.get(lane).convex.padded)[pair],
            ));
            for corner in corners {
                let corner = rotation.apply(corner);
                core = core.union(Self { min: corner, max: corner });
            }
        }
        core.moved(position).grown(L::from_fn(|lane| parts.get(lane).convex.radius))
    }

    #[inline(always)]
    fn moved(self, by: Vector<L>) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline(always)]
    fn grown(self, by: L) -> Self {
        Self { min: self.min - Vector::new(by, by), max: self.max + Vector::new(by, by) }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    fn contains(self, Self { min, max }: Self) -> L::Mask {
        self.min.x.at_most(min.x) & self.min.y.at_most(min.y) & max.x.at_most(self.max.x) & max.y.at_most(self.max.y)
    }

    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { min: Vector::select(mask, yes.min, no.min), max: Vector::select(mask, yes.max, no.max) }
    }

    #[inline(always)]
    fn store<T: Pod>(self, lanes: &mut [T; MAX_WIDTH]) {
        L::scatter(
            [self.min.x, self.min.y, self.max.x, self.max.y],
            #[inline(always)]
            |lane, quad| lanes[lane] = bytemuck::must_cast(quad),
        );
    }
}
