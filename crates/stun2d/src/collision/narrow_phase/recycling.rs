//! Keeps the manifolds that still hold. This is Erin Catto's contact recycling.
//!
//! While `b` has barely moved in the frame of `a`, the manifold is kept, and only its separations s follow:
//!
//! ```text
//! s = s₀ + n · Δx + (r × n) sin Δθ
//! ```
//!
//! n is the normal, r the lever from the centre of `b` to the point, and Δx and Δθ the motion of `b` since the manifold
//! was made. Recycling saves most of the collision tests, and its steady lever arms keep a tall column of soft contacts
//! from buckling. Along a face of the level the formula is exact, so there `b` may slide as far as the face goes.

use super::narrow::{Local, Relative};
use super::update::Task;
use super::{CollisionView, ContactPair, Manifold};
use crate::collision::sat::ABSENT_FROM;
use crate::dynamics::CONTACT_COLORS;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::math::wide::{Records, Turn, Vector, ahead, each_bit, first_lanes, or_last, write_quad};
use crate::tuning::narrow_phase::{MAX_NORMAL_LAG, PRESSED_DEPTH, STEADY_SPIN};
use std::mem::offset_of;
use stun2d_lanes::{Lanes, MAX_WIDTH, Mask};

impl Task<'_> {
    /// Lists the manifolds that must be made anew.
    #[inline(always)]
    pub fn recycle_all<L: Lanes>(&mut self, local: &mut Local) {
        // The full runs are compiled apart from the last, so that their lanes are at known places.
        let full = self.pairs.len() / L::WIDTH * L::WIDTH;
        for first in (0..full).step_by(L::WIDTH) {
            ahead::<_, L>(self.pairs, first)
                .iter()
                .for_each(|pair| self.view.prefetch_bodies(pair, Motion::FOR_MANIFOLDS));
            self.recycle_run::<L>(first, L::WIDTH, local);
        }
        if full < self.pairs.len() {
            self.recycle_run::<L>(full, self.pairs.len() - full, local);
        }
    }

    #[inline(always)]
    fn recycle_run<L: Lanes>(&mut self, first: usize, count: usize, local: &mut Local) {
        let (pairs, manifolds) = (&self.pairs[first..][..count], &mut self.manifolds[first..][..count]);
        let (stale, sunk) = recycle::<L>(pairs, manifolds, &self.view, self.lookahead);
        local.stale.add(pairs, first, stale & first_lanes(count));
        for lane in each_bit(sunk & first_lanes(count)).filter(|&lane| !pairs[lane].is_in_crowd()) {
            if let Some(body) = pressed_body(&pairs[lane], &manifolds[lane], &self.view) {
                local.unprotected.push(body);
            }
        }
    }
}

/// Updates the separations as if the manifolds still held. Gives the lanes where they do not, and those that have sunk
/// in far enough for a body to be [`PRESSED_DEPTH`].
#[inline(always)]
fn recycle<L: Lanes>(
    pairs: &[ContactPair],
    manifolds: &mut [Manifold],
    view: &CollisionView<'_>,
    lookahead: f32,
) -> (u32, u32) {
    const IN_ORDER: [u32; MAX_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let relative = Relative::<L>::new(
        view,
        #[inline(always)]
        |lane| or_last(pairs, lane),
    );
    let old = Records::<Manifold, L>::new(
        #[inline(always)]
        |lane| or_last(manifolds, lane),
    );
    let [local_normal, base] = Vector::pair(old.quad(offset_of!(Manifold, local_normal)));
    let (cached_offset, cached_rotation) = Turn::pose(old.quad(offset_of!(Manifold, cached_offset)));
    let [_, first_arm, _, second_arm] = old.quad(offset_of!(Manifold, arms));
    let [tolerance, turn_radius, ..] = old.quad(offset_of!(Manifold, tolerance));
    let [old_normal, _] = Vector::pair(old.quad(offset_of!(Manifold, normal)));

    let (shift, turn) = (relative.offset - cached_offset, cached_rotation.to(relative.rotation));
    let along = local_normal.dot(shift + relative.remainder);
    let (first, second) = (base.x + along + first_arm * turn.sin, base.y + along + second_arm * turn.sin);
    let mut room = tolerance - turn_radius * turn.chord();
    // Where there is a gap, the manifold must hold until the end of the coming step too.
    let has_gap = L::splat(view.tolerances.bias()).less(base.x.min(base.y));
    let is_any_predicted = !pairs.iter().all(ContactPair::is_in_crowd);
    let time = || L::from_fn(|lane| if or_last(pairs, lane).is_in_crowd() { 0.0 } else { lookahead });
    if is_any_predicted && has_gap.any() {
        room -= ((relative.drift().length() + turn_radius * relative.turning()) * time()).keep(has_gap);
    }
    let least = first.min(second);
    let has_left = L::splat(view.tolerances.speculative).less(least) & least.less(L::splat(ABSENT_FROM));
    // The room of a manifold that glides is only along its face.
    let has_sunk = along.less(L::splat(-view.tolerances.recycle));
    let holds = L::zero().less(room) & shift.dot(shift).less(room * room) & !(has_left | has_sunk);

    let normal = relative.rotation_a.apply(local_normal);
    let is_steady = relative.spins[0].abs().less(L::splat(STEADY_SPIN))
        & L::splat(1.0 - 0.5 * MAX_NORMAL_LAG * MAX_NORMAL_LAG).less(normal.dot(old_normal));
    let normal = Vector::select(is_steady, old_normal, normal);
    write_quad(manifolds, &IN_ORDER[..pairs.len()], offset_of!(Manifold, normal), [normal.x, normal.y, first, second]);
    if is_any_predicted && (!is_steady).any() {
        let old = Records::<Manifold, L>::new(
            #[inline(always)]
            |lane| or_last(manifolds, lane),
        );
        let [impulse, passing, lead, old_spin] = old.quad(offset_of!(Manifold, impulse));
        let spin = L::select(!is_steady & L::zero().less(impulse.min(time())), relative.spins[0], old_spin);
        write_quad(manifolds, &IN_ORDER[..pairs.len()], offset_of!(Manifold, impulse), [impulse, passing, lead, spin]);
    }
    // The tolerance is in proportion to the smaller part, unless the manifold glides on the level.
    let overlaps = least.less(L::splat(-0.5 * view.tolerances.slop));
    let mut deep = (overlaps & (least + least).less(-tolerance)).bits();
    if overlaps.any() && pairs.iter().fold(0, |colors, contact_pair| colors | contact_pair.color) >= CONTACT_COLORS {
        deep |= (overlaps
            & L::from_fn(|lane| f32::from(or_last(pairs, lane).color < CONTACT_COLORS)).equals(L::zero()))
        .bits();
    }
    ((!holds).bits(), deep)
}

/// The body of a contact that has sunk deep into one that does not give way to it.
#[inline(always)]
fn pressed_body(pair: &ContactPair, manifold: &Manifold, view: &CollisionView<'_>) -> Option<BodyIndex> {
    let [a, b] = pair.bodies.map(|body| &view.bodies.motions[body]);
    let (body, motion) = match [a.yields_to(b), b.yields_to(a)] {
        [true, false] => (pair.bodies[0], a),
        [false, true] => (pair.bodies[1], b),
        _ => return None,
    };
    (manifold.separation() < -PRESSED_DEPTH * motion.thickness).then_some(body)
}
