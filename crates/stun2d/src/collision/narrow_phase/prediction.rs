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

use super::narrow::Meeting;
use crate::collision::sat::{FAR, Hulls, Touch};
use crate::math::wide::{Vector, inverse};
use stun2d_lanes::{Lanes, Mask};

/// Radians: the most that a part turns between two tests. The speeds of its points hold only for a small turn.
const MOST_TURN: f32 = 0.3;

/// How fast each point of a touch closes, if the bodies keep their velocities.
#[inline(always)]
pub(super) fn closing_speeds<L: Lanes>(touch: &Touch<L>, meeting: &Meeting<'_, L>) -> [L; 2] {
    let [first, second] = touch.points;
    [-touch.normal.dot(meeting.velocity([first; 2])), -touch.normal.dot(meeting.velocity([second; 2]))]
}

/// How a touch changes while its parts stay together.
#[derive(Clone, Copy, Default)]
pub(super) struct Rolling<L> {
    /// How fast the normal turns: with the face that it is on, or with the line between two round corners.
    pub normal_spin: L,
    /// How fast the lever arms of a lone point change, on `a` and on `b`.
    pub arm_speeds: [L; 2],
}

impl<L: Lanes> Rolling<L> {
    #[inline(always)]
    pub fn new(touch: &Touch<L>, meeting: &Meeting<'_, L>, [a, b]: &[Hulls<L>; 2]) -> Self {
        let Touch { normal, points: [point, _], separations: [first, second], .. } = *touch;
        let (cores, radii) = ([point - normal * a.radius, point + normal * b.radius], a.radius + b.radius);
        let of_corners = normal.cross(meeting.velocity(cores)) * inverse((first + radii).max(a.radius.max(b.radius)));
        let (is_alone, [of_a, of_b]) = (L::splat(0.5 * FAR).less(second), meeting.relative.spins);
        let of_others = L::select(is_alone, of_corners.keep(L::zero().less(radii)), of_b);
        let normal_spin = L::select(a.has_face(normal), of_a, of_others);
        // The normal's line goes through the corner of `b`.
        let levers = [cores[1] - meeting.centers[0], cores[1] - meeting.centers[1]];
        let about_b = levers[1].perp() * of_b;
        let arm_speeds = [
            ((meeting.relative.velocity + about_b).cross(normal) + levers[0].dot(normal) * normal_spin).keep(is_alone),
            (about_b.cross(normal) + levers[1].dot(normal) * normal_spin).keep(is_alone),
        ];
        Self { normal_spin, arm_speeds }
    }
}

/// A touch that may not be the one at which its parts meet.
pub(super) struct Approach<'a, L: Lanes> {
    pub touch: &'a Touch<L>,
    pub meeting: &'a Meeting<'a, L>,
    pub hulls: &'a [Hulls<L>; 2],
    pub closing_speeds: [L; 2],
    /// See [`Tolerances::flush`](crate::dynamics::Tolerances::flush).
    pub flush: L,
}

impl<L: Lanes> Approach<'_, L> {
    /// The seconds after which the pair is to be tested again, or zero if the touch holds for all the time that is
    /// `left`. A pair that has gone too far in the time that it has `spent` goes back.
    #[inline(always)]
    pub fn wait(&self, spent: L, left: L) -> L {
        let Self { touch, meeting, hulls: [a, b], closing_speeds: speeds, flush } = *self;
        let (normal, [first, second]) = (touch.normal, touch.separations);
        let reaches = [first.max(L::zero()).less(speeds[0] * left), second.max(L::zero()).less(speeds[1] * left)];
        let is_passing = L::splat(0.5 * FAR).less(first);
        let (gap, closing) = (first.min(second), L::select(second.less(first), speeds[1], speeds[0]));
        let has_overshot = L::zero().less(spent.min(closing)) & gap.less(-(flush + flush));
        if !(reaches[0] | reaches[1] | is_passing | has_overshot).any() {
            return L::zero();
        }
        let times = [first.max(L::zero()) * inverse(speeds[0]), second.max(L::zero()) * inverse(speeds[1])];
        let second_leads = reaches[1] & (!reaches[0] | times[1].less(times[0]));
        let point = Vector::select(second_leads, touch.points[1], touch.points[0]);

        // Only the cores count, since a disc's spin does not move its outline.
        let velocity = meeting.velocity([point - normal * (a.radius + first), point + normal * b.radius]);
        let (square, radii) = (velocity.dot(velocity), a.radius + b.radius);
        let (distance, speed) = (first + radii, square.sqrt());
        let aside = distance * normal.cross(velocity).abs();
        // What slides on a support has sunk into it a little, and must not trip on a corner that is level with that.
        let is_graze = ((radii - flush.keep(!a.is_disc())) * speed).less(aside);
        let root = (radii * radii * square - aside * aside).max(L::zero()).sqrt().keep(!is_graze);
        let to_corner = ((distance * speeds[0] - root) * inverse(square)).clamp(L::zero(), left + left);
        // On the way to the corner it may meet a face, whose normal must still be plain there.
        let to_corner = to_corner.min((first + L::splat(0.5) * radii).max(L::zero()) * inverse(speeds[0]));

        let is_at_corner = L::splat(0.5 * FAR).less(second) & !a.has_face(normal);
        let wait = L::select(is_at_corner, to_corner, L::select(second_leads, times[1], times[0]));
        let rests_on_face = !is_at_corner & gap.less(flush);
        let wait = wait.keep((reaches[0] | reaches[1]) & !rests_on_face & flush.less(L::splat(2.0) * speed * wait));
        let [spin_a, spin_b] = meeting.relative.spins;
        let spin = spin_a.abs().keep(!a.is_disc()).max(spin_b.abs().keep(!b.is_disc()));
        let wait = L::select(L::splat(MOST_TURN).less(spin * wait), L::splat(MOST_TURN) / spin, wait);
        let wait = L::select(has_overshot, (gap * inverse(closing)).max(spent * L::splat(-0.9)), wait);
        // Corners that are flush pass each other, and then a face meets a face.
        let to_pass = L::splat(3.0) * flush * inverse(speed);
        L::select(is_passing, to_pass.keep(to_pass.less(left)), wait)
    }
}
