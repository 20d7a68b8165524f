//! Finds the moment in the coming step at which a manifold is to be made.
//!
//! The solver takes a contact for a plane. Where the parts are nearest now, that plane may cross a path on which they
//! never meet, and it has the wrong normal if they do. So a pair that would reach its plane is moved along its path and
//! tested again, until it touches or passes. This is conservative advancement (Mirtich, 1996), with one exact case: two
//! round corners at a distance D, with radii that sum to R and a relative velocity u, meet after
//!
//! t = (D c − √(R² u² − D² l²)) / u²        c = −n · u        l = n × u
//!
//! Without the root, that is the time of their closest approach. There, the plane lies along the path and does nothing.

use super::narrow::LocalPair;
use crate::collision::sat::{ABSENT_FROM, ConvexLanes, LocalManifold};
use crate::math::wide::{Vector, inverse};
use crate::tuning::narrow_phase::MAX_TURN_BETWEEN_TESTS;
use stun2d_lanes::{Lanes, Mask};

/// How fast each point of a local manifold closes, if the bodies keep their velocities.
#[inline(always)]
pub(super) fn closing_speeds<L: Lanes>(local: &LocalManifold<L>, local_pair: &LocalPair<'_, L>) -> [L; 2] {
    let [first, second] = local.points;
    [-local.normal.dot(local_pair.velocity([first; 2])), -local.normal.dot(local_pair.velocity([second; 2]))]
}

/// How a local manifold changes while its parts stay together.
#[derive(Clone, Copy, Default)]
pub(super) struct Rolling<L> {
    /// How fast the normal turns: with the face that it is on, or with the line between two round corners.
    pub normal_spin: L,
    /// How fast the lever arms of a lone point change, on `a` and on `b`.
    pub arm_speeds: [L; 2],
}

impl<L: Lanes> Rolling<L> {
    #[inline(always)]
    pub fn new(local: &LocalManifold<L>, local_pair: &LocalPair<'_, L>, [a, b]: &[ConvexLanes<L>; 2]) -> Self {
        let LocalManifold { normal, points: [point, _], separations: [first, second], .. } = *local;
        let (cores, radii) = ([point - normal * a.radius, point + normal * b.radius], a.radius + b.radius);
        let of_corners =
            normal.cross(local_pair.velocity(cores)) * inverse((first + radii).max(a.radius.max(b.radius)));
        let (is_alone, [of_a, of_b]) = (L::splat(ABSENT_FROM).less(second), local_pair.relative.spins);
        let of_others = L::select(is_alone, of_corners.keep(L::zero().less(radii)), of_b);
        let normal_spin = L::select(a.has_face(normal), of_a, of_others);
        // The normal's line goes through the corner of `b`.
        let levers = [cores[1] - local_pair.centers[0], cores[1] - local_pair.centers[1]];
        let about_b = levers[1].perp() * of_b;
        let arm_speeds = [
            ((local_pair.relative.velocity + about_b).cross(normal) + levers[0].dot(normal) * normal_spin)
                .keep(is_alone),
            (about_b.cross(normal) + levers[1].dot(normal) * normal_spin).keep(is_alone),
        ];
        Self { normal_spin, arm_speeds }
    }
}

/// A local manifold that may not be the one at which its parts meet.
pub(super) struct Approach<'a, L: Lanes> {
    pub local: &'a LocalManifold<L>,
    pub local_pair: &'a LocalPair<'a, L>,
    pub convexes: &'a [ConvexLanes<L>; 2],
    pub closing_speeds: [L; 2],
    /// See [`Tolerances::flush`](crate::tuning::Tolerances::flush).
    pub flush: L,
}

impl<L: Lanes> Approach<'_, L> {
    /// The seconds after which the pair is to be tested again, or zero if the local manifold holds for all the time
    /// that is `left`. A pair that has gone too far in the time that it has `spent` goes back.
    #[inline(always)]
    pub fn wait(&self, spent: L, left: L) -> L {
        let Self { local, local_pair, convexes: [a, b], closing_speeds: speeds, flush } = *self;
        let (normal, [first, second]) = (local.normal, local.separations);
        let reaches = [first.max(L::zero()).less(speeds[0] * left), second.max(L::zero()).less(speeds[1] * left)];
        let is_passing = L::splat(ABSENT_FROM).less(first);
        let (gap, closing) = (first.min(second), L::select(second.less(first), speeds[1], speeds[0]));
        let has_overshot = L::zero().less(spent.min(closing)) & gap.less(-(flush + flush));
        if !(reaches[0] | reaches[1] | is_passing | has_overshot).any() {
            return L::zero();
        }
        let times = [first.max(L::zero()) * inverse(speeds[0]), second.max(L::zero()) * inverse(speeds[1])];
        let second_leads = reaches[1] & (!reaches[0] | times[1].less(times[0]));
        let point = Vector::select(second_leads, local.points[1], local.points[0]);

        // Only the cores count, since a disc's spin does not move its outline.
        let velocity = local_pair.velocity([point - normal * (a.radius + first), point + normal * b.radius]);
        let (square, radii) = (velocity.dot(velocity), a.radius + b.radius);
        let (distance, speed) = (first + radii, square.sqrt());
        let aside = distance * normal.cross(velocity).abs();
        // What slides on a support has sunk into it a little, and must not trip on a corner that is level with that.
        let is_graze = ((radii - flush.keep(!a.is_disc())) * speed).less(aside);
        let root = (radii * radii * square - aside * aside).max(L::zero()).sqrt().keep(!is_graze);
        let to_corner = ((distance * speeds[0] - root) * inverse(square)).clamp(L::zero(), left + left);
        // On the way to the corner it may meet a face, whose normal must still be plain there.
        let to_corner = to_corner.min((first + L::splat(0.5) * radii).max(L::zero()) * inverse(speeds[0]));

        let is_at_corner = L::splat(ABSENT_FROM).less(second) & !a.has_face(normal);
        let wait = L::select(is_at_corner, to_corner, L::select(second_leads, times[1], times[0]));
        let rests_on_face = !is_at_corner & gap.less(flush);
        let wait = wait.keep((reaches[0] | reaches[1]) & !rests_on_face & flush.less(L::splat(2.0) * speed * wait));
        let [spin_a, spin_b] = local_pair.relative.spins;
        let spin = spin_a.abs().keep(!a.is_disc()).max(spin_b.abs().keep(!b.is_disc()));
        let wait = L::select(
            L::splat(MAX_TURN_BETWEEN_TESTS).less(spin * wait),
            L::splat(MAX_TURN_BETWEEN_TESTS) / spin,
            wait,
        );
        let wait = L::select(has_overshot, (gap * inverse(closing)).max(spent * L::splat(-0.9)), wait);
        // Corners that are flush pass each other, and then a face meets a face.
        let to_pass = L::splat(3.0) * flush * inverse(speed);
        L::select(is_passing, to_pass.keep(to_pass.less(left)), wait)
    }
}
