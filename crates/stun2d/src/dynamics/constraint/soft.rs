//! Soft constraints, after Erin Catto: a constraint is a stiff, damped spring that is integrated implicitly.
//!
//! For an error C, its rate Ċ, an effective mass m and the impulse λ so far, the next impulse is
//!
//! Δλ = −m (α Ċ + β C) − γ λ        γ = 1 / (1 + hω d)    α = 1 − γ    β = hω² γ
//!
//! where h is the sub-step, ω the spring's angular frequency, and d = 2ζ + hω its damping.

use crate::dynamics::Settings;
use crate::math::{Real, Vec2};
use crate::tuning::Tolerances;
use crate::tuning::soft_step::{BEARABLE_GIVE, CONTACT_DAMPING, CONTACT_HERTZ, JOINT_DAMPING};
use std::f32::consts::TAU;
use stun2d_lanes::Lanes;

/// α, β and γ.
#[derive(Clone, Copy, Default)]
pub(crate) struct Soft<L> {
    pub speed_scale: L,
    pub error_scale: L,
    pub impulse_scale: L,
}

impl<L: Lanes> Soft<L> {
    #[inline(always)]
    fn with_damping(omega: L, damping: L, h: L) -> Self {
        let weight = h * omega * damping;
        let impulse_scale = L::splat(1.0) / (L::splat(1.0) + weight);
        Self { speed_scale: weight * impulse_scale, error_scale: h * omega * omega * impulse_scale, impulse_scale }
    }

    /// A spring that the game has asked for. The hω in d is damping that keeps a stiff spring stable; a slow one does
    /// not need it, and is spared most of it, so that it swings on as it should. At 0 Hz it does nothing.
    #[inline(always)]
    pub fn spring(hertz: L, damping: L, h: f32) -> Self {
        let (omega, h) = (hertz * L::splat(TAU), L::splat(h));
        Self::with_damping(omega, damping + damping + h * omega * (h * omega * L::splat(2.0)).min(L::splat(1.0)), h)
    }

    /// Holds the speed at −`rate` × the error, whatever it takes.
    #[inline(always)]
    pub fn rigid(rate: L) -> Self {
        Self { speed_scale: L::splat(1.0), error_scale: rate, impulse_scale: L::zero() }
    }

    #[inline(always)]
    pub fn splat(soft: Soft<f32>) -> Self {
        Self {
            speed_scale: L::splat(soft.speed_scale),
            error_scale: L::splat(soft.error_scale),
            impulse_scale: L::splat(soft.impulse_scale),
        }
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            speed_scale: L::select(mask, yes.speed_scale, no.speed_scale),
            error_scale: L::select(mask, yes.error_scale, no.error_scale),
            impulse_scale: L::select(mask, yes.impulse_scale, no.impulse_scale),
        }
    }

    /// The change of impulse Δλ.
    #[inline(always)]
    pub fn impulse(self, mass: L, speed: L, error: L, so_far: L) -> L {
        -(mass * (self.speed_scale * speed + self.error_scale * error) + self.impulse_scale * so_far)
    }
}

/// The numbers that depend on how finely a step is divided.
#[derive(Clone, Copy)]
pub(crate) struct Substep {
    pub count: u32,
    /// The length of the sub-step, and its inverse.
    pub h: f32,
    pub rate: f32,
    pub dt: f32,
    /// Between bodies that give way to each other, and against one that does not.
    pub contacts: [Soft<f32>; 2],
    pub joints: Soft<f32>,
    /// The load on a contact, as an acceleration of its own bodies, at which it would give by [`BEARABLE_GIVE`].
    pub bearable_load: f32,
    pub gravity: Vec2,
    pub max_speed: f32,
    pub tolerances: Tolerances,
}

impl Substep {
    /// `count` is at least that of the settings. More sub-steps than those make nothing stiffer.
    pub fn new(settings: &Settings, tolerances: &Tolerances, dt: f32, count: u32) -> Self {
        let (h, rate) = (dt / count as f32, count as f32 / dt);
        // A spring needs eight sub-steps a swing. Short steps do not stiffen it, so a varying `dt` shakes nothing.
        let asked = settings.substeps as f32;
        let hertz = (CONTACT_HERTZ * asked / Settings::DEFAULT_SUBSTEPS as f32).lesser(asked / dt / 8.0);
        let soft = |hertz: f32, damping: f32| Soft::with_damping(TAU * hertz, 2.0 * damping + h * TAU * hertz, h);
        Self {
            count,
            h,
            rate,
            dt,
            contacts: [soft(hertz, CONTACT_DAMPING), soft(2.0 * hertz, CONTACT_DAMPING)],
            joints: soft(2.0 * hertz, JOINT_DAMPING),
            bearable_load: BEARABLE_GIVE * tolerances.meter * (TAU * hertz) * (TAU * hertz),
            gravity: settings.gravity_or_default(),
            max_speed: settings.max_speed_or_default(),
            tolerances: *tolerances,
        }
    }
}
