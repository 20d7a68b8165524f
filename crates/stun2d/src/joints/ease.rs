//! Keeps a joint that is far open from closing violently.
//!
//! A teleport or a sweep may leave a joint open, and extra effort makes it stiffer while it is stretched. Its spring
//! would turn either into a great deal of energy. A plain cap on the push would also cap what the joint can carry, so
//! the cap is on the part of the push that the load does not explain, which is the speed at which the error closes:
//!
//! |β C + γ K λ| ≤ limit

use crate::constraint::{Context, Soft};
use crate::math::wide::{Vector, inverse, series};
use stun2d_lanes::Lanes;

/// Under extra effort, the share of its error that a joint closes in a second. Along a chain the speeds add up, and
/// under tension they do work, so it is low; the second number raises it for an error that is large enough to see.
const HEALING: [f32; 2] = [1.5, 150.0];

/// The lanes that may be closing too fast, and the speed that they may close at.
#[inline(always)]
pub(super) fn limit<L: Lanes>(error: L, fastest: f32, context: &Context<'_>) -> (L::Mask, L) {
    let fastest = L::splat(fastest);
    if context.step.has_effort {
        let share = series(error / fastest, [1e-3, HEALING[0], HEALING[1]]).min(L::splat(1.0));
        (L::zero().at_most(error), fastest * share)
    } else {
        (fastest.less(error * L::splat(context.step.joints.error_scale)), fastest)
    }
}

/// The error to push against. `held` is Kλ.
#[inline(always)]
pub(super) fn ease_vector<L: Lanes>(
    error: Vector<L>,
    held: Vector<L>,
    (applies, limit): (L::Mask, L),
    context: &Context<'_>,
) -> Vector<L> {
    let Soft { error_scale, impulse_scale, .. } = context.step.joints;
    let excess = error + held * L::splat(impulse_scale / error_scale);
    let (length, limit) = (excess.length(), limit * L::splat(1.0 / error_scale));
    error - (excess * ((length - limit) * inverse(length))).keep(applies & limit.less(length))
}

/// The same for one row, which may close at up to `fastest`.
#[inline(always)]
pub(super) fn ease<L: Lanes>(error: L, held: L, fastest: f32, context: &Context<'_>) -> L {
    let (Soft { error_scale, impulse_scale, .. }, (applies, limit)) =
        (context.step.joints, limit(error.abs(), fastest, context));
    let (excess, limit) = (error + held * L::splat(impulse_scale / error_scale), limit * L::splat(1.0 / error_scale));
    error - (excess - excess.clamp(-limit, limit)).keep(applies)
}
