//! The component for water.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use stun2d::Water;

/// Water, which lifts and slows dynamic bodies and reports them with [`WaterEnter`](crate::WaterEnter) and
/// [`WaterExit`](crate::WaterExit). Its basin is in the entity's frame; its current and waves are in the world's.
///
/// ```
/// # use bevy_stun2d::prelude::*;
/// let pond = WaterRegion::rectangle(10.0, 3.0);
/// let river = WaterRegion(Water::rect([0.0, -2.0], [40.0, 0.0]).current([1.5, 0.0]).wave(Wave::new(0.1, 4.0)));
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[require(Transform)]
#[doc(alias = "buoyancy")]
pub struct WaterRegion(pub Water);

impl WaterRegion {
    /// Still water in a box around the origin, of this full width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let half = 0.5 * Vec2::new(width, height);
        Self(Water::rect(-half, half))
    }
}
