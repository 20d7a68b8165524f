//! The tolerances that follow the game's units.

use stun2d_lanes::Lanes;

/// Lengths and speeds below which the engine does not care, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerances {
    /// One metre.
    pub meter: f32,
    /// 5 mm: a gap or an overlap that nobody sees.
    pub slop: f32,
    /// 2 cm: the gap at which contacts begin, so that an approaching body slows before it overlaps.
    pub speculative: f32,
    /// 5 cm: how far a pair may move before its contact is worked out anew.
    pub recycle: f32,
    /// 5 cm: the room that a shape has to move in before the tree hears of it.
    pub margin: f32,
    /// 3 m/s: the fastest that an overlap is pushed apart.
    pub push_out: f32,
    /// 5 cm/s: the default speed under which a body may sleep.
    pub sleep_speed: f32,
}

impl Tolerances {
    pub fn new(meter: f32) -> Self {
        Self {
            meter,
            slop: 0.005 * meter,
            speculative: 0.02 * meter,
            recycle: 0.05 * meter,
            margin: 0.05 * meter,
            push_out: 3.0 * meter,
            sleep_speed: 0.05 * meter,
        }
    }

    /// Half a millimetre: a length too small to matter, but far more than rounding.
    #[inline(always)]
    pub fn bias(&self) -> f32 {
        0.1 * self.slop
    }

    /// The step between two surfaces that a part of this inner radius slides over as if they were level: a fiftieth of
    /// that radius, up to the slop.
    #[inline(always)]
    pub fn flush<L: Lanes>(&self, inner_radius: L) -> L {
        (inner_radius * L::splat(0.02)).min(L::splat(self.slop))
    }
}
