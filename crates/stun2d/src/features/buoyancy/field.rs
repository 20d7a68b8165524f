//! Force fields: accelerations that depend on where a body's centre of mass is.
//!
//! A radial field of strength s accelerates a body at the distance r by s, by s (1 − r / radius), or by s / r². Within
//! a core around the centre the field is softened: it fades to zero, so that sub-steps can integrate a path through the
//! centre.

use super::Zone;
use super::tuning::{CORE_FACTOR, INVERSE_SQUARE_CORE_FACTOR};
use super::water::check_box;
use crate::defaults::{all_bits, is_all_bits, is_default, is_one, one};
use crate::dynamics::body::Motion;
use crate::error::{Error, Result, check};
use crate::id::{FieldId, Key};
use crate::math::wide::{Vector, series};
use crate::math::{Aabb, Real, Vec2};
use serde::{Deserialize, Serialize};
use stun2d_lanes::Lanes;

/// The Taylor series of (1 − w)^(−3/2), to second order. With w = 1 − r² / core², it continues 1 / r³ smoothly into the
/// core, so a body leaves the core with the energy that it entered with. A kink at the edge would change the energy at
/// every crossing.
const SOFTENING: [f32; 3] = [1.0, 1.5, 1.875];

/// A region in which dynamic bodies accelerate, whatever their mass: a fan, a lift, a planet or a magnet.
///
/// ```
/// use stun2d::{Body, Falloff, Field, Shape, World};
/// let mut world = World::new([0.0, 0.0]);
/// world.add_field(Field::radial([0.0, 0.0], 1000.0, Falloff::InverseSquare))?;
/// let moon = world.add_body(Body::dynamic().at([10.0, 0.0]).velocity([0.0, 10.0]).shape(Shape::circle(0.2)))?;
/// for _ in 0..600 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(moon)?.center().length() - 10.0).abs() < 0.05);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
#[must_use]
#[doc(alias = "attractor", alias = "effector")]
pub struct Field {
    /// Its region and its pull.
    #[serde(flatten)]
    pub kind: FieldKind,
    /// It acts on a body that has a solid shape in one of these categories; all by default. A body with no solid
    /// shape counts as category 1.
    #[serde(default = "all_bits", skip_serializing_if = "is_all_bits")]
    pub mask: u64,
}

/// The region and the pull of a [`Field`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FieldKind {
    /// The same acceleration all over a box.
    #[non_exhaustive]
    Uniform {
        /// The box.
        #[serde(flatten)]
        region: Aabb,
        /// In m/s².
        acceleration: Vec2,
    },
    /// A pull toward a point.
    #[non_exhaustive]
    Radial {
        /// The point.
        center: Vec2,
        /// The pull in m/s², before falloff. A negative one pushes.
        strength: f32,
        /// How far it reaches, in metres, if it has a limit.
        #[serde(default, skip_serializing_if = "is_default")]
        radius: Option<f32>,
        /// How it weakens with distance.
        #[serde(default, skip_serializing_if = "is_default")]
        falloff: Falloff,
    },
    /// A zone of the floor, for a game that is seen from above: ice, mud or a moving belt. It acts only on bodies that
    /// have `floor` friction. Where zones overlap, the last counts.
    #[non_exhaustive]
    Floor {
        /// The box.
        #[serde(flatten)]
        region: Aabb,
        /// The velocity of the floor, in m/s.
        #[serde(default, skip_serializing_if = "is_default")]
        velocity: Vec2,
        /// A factor on the bodies' friction and grip; 1 by default. Ice has about 0.1.
        #[serde(default = "one", skip_serializing_if = "is_one")]
        friction: f32,
    },
}

/// How the pull of a radial [`Field`] depends on the distance r.
///
/// Every pull fades to nothing within a core, so that a body can fall through the centre. The core grows with the
/// strength and the sub-step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Falloff {
    /// The pull is the strength.
    #[default]
    None,
    /// The pull is the strength × (1 − r / radius).
    Linear,
    /// The pull is the strength / r².
    InverseSquare,
}

impl Zone for (FieldId, Field) {
    fn key(&self) -> Key {
        self.0.0
    }

    fn bounds(&self) -> Aabb {
        /// Beyond any body, and small enough for the sums of a BVH.
        const EVERYWHERE: f32 = 1e16;
        match self.1.kind {
            FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => region,
            FieldKind::Radial { center, radius, .. } => Aabb::new(center, center).grown(radius.unwrap_or(EVERYWHERE)),
        }
    }
}

impl Field {
    /// An acceleration in m/s², in the box between two corners.
    pub fn uniform(min: impl Into<Vec2>, max: impl Into<Vec2>, acceleration: impl Into<Vec2>) -> Self {
        let kind = FieldKind::Uniform { region: Aabb::new(min, max), acceleration: acceleration.into() };
        Self { kind, mask: u64::MAX }
    }

    /// A pull toward a point, which reaches everywhere. A negative strength pushes.
    pub fn radial(center: impl Into<Vec2>, strength: f32, falloff: Falloff) -> Self {
        Self { kind: FieldKind::Radial { center: center.into(), strength, radius: None, falloff }, mask: u64::MAX }
    }

    /// A pull toward a point, which ends at `radius` metres from it.
    pub fn radial_within(center: impl Into<Vec2>, radius: f32, strength: f32, falloff: Falloff) -> Self {
        let kind = FieldKind::Radial { center: center.into(), strength, radius: Some(radius), falloff };
        Self { kind, mask: u64::MAX }
    }

    /// A zone of the floor in the box between two corners, for bodies with [`Floor`](crate::Floor) friction. The floor
    /// there moves at `velocity`, and their friction and grip are multiplied by `friction`.
    #[doc(alias = "ice", alias = "mud", alias = "surface_effector")]
    pub fn floor(min: impl Into<Vec2>, max: impl Into<Vec2>, velocity: impl Into<Vec2>, friction: f32) -> Self {
        Self {
            kind: FieldKind::Floor { region: Aabb::new(min, max), velocity: velocity.into(), friction },
            mask: u64::MAX,
        }
    }

    /// With this mask.
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    pub(super) fn check(&self) -> Result {
        match self.kind {
            FieldKind::Uniform { region, acceleration } => {
                check_box(region)?;
                check::vector("acceleration", acceleration).map(drop)
            }
            FieldKind::Floor { region, velocity, friction } => {
                check_box(region)?;
                check::vector("velocity", velocity)?;
                check::not_negative("friction", friction).map(drop)
            }
            FieldKind::Radial { center, strength, radius, .. } => {
                check::vector("center", center)?;
                // The limit is high because the strength of an inverse square scales with the cube of the unit of
                // length, which may be a pixel.
                if !(-1e18..=1e18).contains(&strength) {
                    return Err(Error::invalid(
                        "strength",
                        format_args!("is {strength:?}; give a number within ±1e18"),
                    ));
                }
                check::positive("radius", radius.unwrap_or(1.0)).map(drop)
            }
        }
    }

    /// Whether it can act on a body of these categories whose centre stays within `travel` of `point`.
    #[inline]
    pub(super) fn may_reach(&self, categories: u64, point: Vec2, travel: f32) -> bool {
        self.mask & categories != 0
            && match self.kind {
                FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => {
                    region.grown(travel).contains_point(point)
                }
                FieldKind::Radial { center, radius, .. } => {
                    radius.is_none_or(|it| center.distance(point) <= it + travel)
                }
            }
    }

    /// The radius within which a radial field fades to zero, so that sub-steps of `h` can follow a body through the
    /// centre, and a body can rest there. No body oscillates about a centre that repels, so such a field needs a core
    /// of only `slop`.
    pub(super) fn min_core_radius(&self, h: f32, slop: f32) -> f32 {
        let FieldKind::Radial { strength, falloff, .. } = self.kind else { return slop };
        let fall = strength * h * h;
        slop.greater(match falloff {
            Falloff::None | Falloff::Linear => CORE_FACTOR * fall,
            Falloff::InverseSquare => libm::cbrtf(INVERSE_SQUARE_CORE_FACTOR * fall),
        })
    }

    /// The least core radius for one body. An inverse square fades once the field's centre is inside the body.
    #[inline]
    pub(super) fn body_core_radius(&self, motion: &Motion) -> f32 {
        match self.kind {
            FieldKind::Radial { falloff: Falloff::InverseSquare, .. } => motion.thickness.lesser(motion.max_extent),
            _ => 0.0,
        }
    }

    /// The approximate stiffness of the field at `point`, where its acceleration is `pull`: the restoring acceleration
    /// for each metre of displacement.
    pub(super) fn centering(&self, point: Vec2, pull: Vec2, core: f32) -> f32 {
        let FieldKind::Radial { center, strength, falloff, .. } = self.kind else { return 0.0 };
        let distance = center.distance(point);
        // Outside its core, an inverse square has no stable equilibrium, since its pull weakens as a body moves away.
        let holds = strength > 0.0 && distance > 0.0 && (falloff != Falloff::InverseSquare || distance < core);
        if holds { pull.length() / distance } else { 0.0 }
    }

    /// The acceleration at a point. A radial field fades within `core` of its centre.
    #[inline(always)]
    pub(super) fn at<L: Lanes>(&self, point: Vector<L>, core: L) -> Vector<L> {
        match self.kind {
            FieldKind::Uniform { region, acceleration } => {
                let (min, max) = (Vector::<L>::splat(region.min), Vector::<L>::splat(region.max));
                let after_min = min.x.at_most(point.x) & min.y.at_most(point.y);
                Vector::splat(acceleration).keep(after_min & point.x.less(max.x) & point.y.less(max.y))
            }
            FieldKind::Floor { .. } => Vector::zero(),
            FieldKind::Radial { center, strength, radius, falloff } => {
                let (inward, radius) = (Vector::splat(center) - point, L::splat(radius.unwrap_or(f32::MAX)));
                let (distance, strength) = (inward.length(), L::splat(strength));
                let outer = distance.max(core);
                let pull = match falloff {
                    Falloff::None => strength,
                    Falloff::Linear => strength * (L::splat(1.0) - distance / radius),
                    Falloff::InverseSquare => {
                        let share = distance / outer;
                        strength / (outer * outer) * series(L::splat(1.0) - share * share, SOFTENING)
                    }
                };
                (inward * (pull / outer)).keep(distance.less(radius))
            }
        }
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        match &mut self.kind {
            FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => {
                *region = Aabb::new(region.min - by, region.max - by)
            }
            FieldKind::Radial { center, .. } => *center -= by,
        }
    }
}
