//! Joints. The eleven kinds are made of a few parts, and fall into four families:
//!
//! | Family | Kinds | Parts |
//! |---|---|---|
//! | pivot | revolute, weld, friction, motor, target | a point, and a drive on the angle |
//! | slider | prismatic, wheel | a line, and drives on the travel and the angle |
//! | tether | distance, rope, pulley | a drive on a length |
//! | gear | gear | one row over four bodies |
//!
//! Here are the soft step's kernels for the first three, which serve nets that are too large to factorise, and joints that
//! only pull. The direct solver takes all others.

mod drive;
mod frame;
mod load;
mod pivot;
mod row;
mod setup;
mod slider;
mod tether;

pub(crate) use frame::{Anchors, Pose};
pub(crate) use load::bearable_share;
pub(crate) use pivot::PivotBlock;
pub(crate) use setup::{apply_options, measure, new_joint_data};
pub(crate) use slider::SliderBlock;
pub(crate) use tether::TetherBlock;

use crate::define::JointKind;

/// The kinds of joint that are solved alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Pivot,
    Slider,
    Tether,
    Gear,
}

impl Family {
    /// In the order in which they are solved.
    pub const ALL: [Self; 4] = [Self::Pivot, Self::Slider, Self::Tether, Self::Gear];

    #[inline]
    pub fn of(kind: JointKind) -> Self {
        use JointKind::*;
        match kind {
            Revolute | Weld | Friction | Motor | Target => Self::Pivot,
            Prismatic | Wheel => Self::Slider,
            Distance | Rope | Pulley => Self::Tether,
            Gear => Self::Gear,
        }
    }
}
