//! Shares a body's mass among its pieces, so that mass, centre of mass and inertia are conserved.
//!
//! The body has the mass M, the centre c and the inertia I, and piece i has mᵢ, cᵢ and Iᵢ. By the parallel-axis
//! theorem,
//!
//! ```text
//! M = Σ mᵢ        M c = Σ mᵢ cᵢ        I = Σ (Iᵢ + mᵢ |cᵢ − c|²)
//! ```
//!
//! Pieces that then move as the body did have its momentum, angular momentum and kinetic energy.

use crate::dynamics::body::MassOverrides;
use crate::error::check;
use crate::geometry::MassProperties;
use crate::math::{Real, Vec2};

/// Amounts that differ by less than this share count as equal, since the difference is a rounding error.
const ROUNDING: f32 = 1e-5;

/// Adjusts the mass properties of the pieces so that they add up to `whole`. They come from the densities, and their
/// total mass must be positive.
pub(super) fn share_out(whole: MassProperties, pieces: &mut [MassProperties]) {
    let sum: MassProperties = pieces.iter().copied().sum();
    let mass_scale = whole.mass / sum.mass;
    // If the whole has less inertia than the pieces, their centres move inward. A body with zero inertia cannot rotate,
    // so the centres of its pieces stay.
    let shortfall = whole.inertia / (mass_scale * sum.inertia);
    let spread = if shortfall > 0.0 && shortfall < 1.0 - ROUNDING { shortfall.sqrt() } else { 1.0 };
    let own: f32 = pieces.iter().map(|piece| piece.inertia).sum();
    let surplus = if shortfall > 1.0 + ROUNDING { (whole.inertia - mass_scale * sum.inertia) / own } else { 0.0 };
    let inertia_scale = if whole.inertia > 0.0 { mass_scale * spread * spread + surplus } else { 0.0 };
    for piece in pieces {
        let center = whole.center + (piece.center - sum.center) * spread;
        *piece = MassProperties { mass: piece.mass * mass_scale, center, inertia: piece.inertia * inertia_scale };
    }
}

/// The mass properties of a body with these overrides. `natural` is what its shapes give, and has a positive mass.
pub(super) fn overridden(natural: MassProperties, overrides: MassOverrides) -> MassProperties {
    let mass = overrides.mass.unwrap_or(natural.mass);
    let inertia = overrides.inertia.unwrap_or(natural.inertia * (mass / natural.mass));
    MassProperties { mass, center: overrides.center.unwrap_or(natural.center), inertia }
}

/// The overrides that turn the mass properties `natural` into `wanted`. A value is overridden if it differs, or if the
/// `parent` overrides it.
pub(super) fn overrides_for(wanted: MassProperties, natural: MassProperties, parent: MassOverrides) -> MassOverrides {
    let is_near = |error: f32, size: f32| error.abs() <= ROUNDING * size;
    let size = (natural.inertia / natural.mass).sqrt() + natural.center.length();
    let has_mass = is_near(wanted.mass - natural.mass, wanted.mass);
    let has_center = is_near(wanted.center.distance(natural.center), size);
    let has_inertia = is_near(wanted.inertia - natural.inertia * (wanted.mass / natural.mass), wanted.inertia);
    within_range(MassOverrides {
        mass: (parent.mass.is_some() || !has_mass).then_some(wanted.mass),
        center: (parent.center.is_some() || !has_center).then_some(wanted.center),
        inertia: (parent.inertia.is_some() || !has_inertia).then_some(wanted.inertia),
    })
}

/// Adjusts a body's overrides when the mass properties of its shapes change from `before` to `after`.
pub(super) fn rescale_overrides(
    overrides: MassOverrides,
    before: MassProperties,
    after: MassProperties,
) -> MassOverrides {
    if before.inertia <= 0.0 || after.mass <= 0.0 {
        return overrides;
    }
    within_range(MassOverrides {
        mass: overrides.mass.map(|mass| mass * (after.mass / before.mass)),
        center: overrides.center.map(|center| center + (after.center - before.center)),
        inertia: overrides.inertia.map(|inertia| inertia * (after.inertia / before.inertia)),
    })
}

fn within_range(overrides: MassOverrides) -> MassOverrides {
    let [least, most] = MassOverrides::RANGE;
    let limit = Vec2::new(check::MAX_LENGTH, check::MAX_LENGTH);
    MassOverrides {
        mass: overrides.mass.filter(|mass| !mass.is_nan()).map(|mass| mass.within(least, most)),
        center: overrides.center.filter(|center| center.is_finite()).map(|center| center.min(limit).max(-limit)),
        inertia: overrides.inertia.filter(|inertia| !inertia.is_nan()).map(|inertia| inertia.lesser(check::MAX_AMOUNT)),
    }
}
