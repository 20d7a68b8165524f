//! The kinds of joint. Each has a file with its [`Spec`], its drives and its constructor.

mod distance;
mod elastic;
mod friction;
mod gear;
mod motor;
mod prismatic;
mod pulley;
mod revolute;
mod rope;
mod target;
mod weld;
mod wheel;

pub(crate) use elastic::is_too_stiff;

use super::JointOptions;
use super::setup::{Drive, Drives, Hold};
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($(#[$attribute:meta])* $kind:ident => $file:ident,)*) => {
        /// The kinds of joint. Each is described at its constructor on [`Joint`](super::Joint).
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum JointKind {
            $($(#[$attribute])* $kind,)*
        }

        impl JointKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            #[inline]
            pub(crate) fn spec(self) -> &'static Spec {
                match self {
                    $(Self::$kind => &$file::SPEC,)*
                }
            }
        }
    };
}

kinds! {
    /// A hinge.
    #[default]
    Revolute => revolute,
    /// A slider.
    Prismatic => prismatic,
    /// A wheel on a suspension.
    Wheel => wheel,
    /// A rod, a strut or a spring.
    Distance => distance,
    /// A greatest distance.
    Rope => rope,
    /// A rigid bond.
    Weld => weld,
    /// A rope over two fixed points.
    Pulley => pulley,
    /// A ratio between two other joints.
    Gear => gear,
    /// A brake on sliding and turning.
    Friction => friction,
    /// A drive to a relative pose.
    #[doc(alias = "motor_velocity", alias = "JointMotor")]
    Motor => motor,
    /// A drag toward a point.
    Target => target,
    /// A hinge that gives way on a spring.
    Elastic => elastic,
}

/// All that the engine knows about one kind of joint.
pub(crate) struct Spec {
    pub family: Family,
    /// See [`JointKind::keys`].
    pub keys: &'static [&'static str],
    /// Whether it may hold against any force. If not, it only pulls, on a spring or up to a cap, and is no reason to
    /// solve its island directly.
    pub is_rigid: bool,
    /// Whether it is removed when the material at its anchor is carved away. If not, it acts on the body as a whole.
    pub grips_material: bool,
    /// What it asks of the solver, given options that have been checked.
    pub(super) drives: fn(&JointOptions) -> Drives,
}

/// The geometries that the solvers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// A [`Hold`] on the two anchors, and a drive on the angle.
    Pivot,
    /// Keeps the anchor of `b` on a line of `a`, with drives on the travel along that line and on the angle.
    Slider,
    /// A drive on a length. The angle is free.
    Tether,
    /// One row over the four bodies of two other joints.
    Gear,
}

impl Family {
    /// In the order in which they are solved.
    pub const ALL: [Self; 4] = [Self::Pivot, Self::Slider, Self::Tether, Self::Gear];
}

impl JointKind {
    /// The fields of [`Joint`](super::Joint) and [`JointOptions`] that this kind takes, besides the bodies, the
    /// anchors, `enabled`, `collide_connected`, `break_force`, `break_torque` and `tag`. They are also its keys in a
    /// scene file.
    ///
    /// ```
    /// assert_eq!(stun2d::JointKind::Friction.keys(), ["max_force", "max_torque"]);
    /// ```
    pub fn keys(self) -> &'static [&'static str] {
        self.spec().keys
    }

    #[inline]
    pub(crate) fn family(self) -> Family {
        self.spec().family
    }

    pub(crate) fn takes(self, key: &str) -> bool {
        self.keys().contains(&key)
    }

    /// Refuses `place` unless `applies` is true of this kind.
    pub(super) fn require(self, place: &str, applies: impl Fn(Self) -> bool) -> Result {
        if applies(self) {
            return Ok(());
        }
        let kinds: Vec<_> = Self::ALL.iter().filter(|&&kind| applies(kind)).collect();
        Err(Error::invalid(place, format_args!("does not apply to a {self:?} joint, only to {kinds:?}")))
    }

    /// Refuses the first key that is given, and that this kind does not take.
    pub(super) fn check_keys(self, keys: &[(&str, bool)]) -> Result {
        let mut given = keys.iter().filter(|(_, is_given)| *is_given);
        given.try_for_each(|(key, _)| self.require(key, |kind| kind.takes(key)))
    }
}
