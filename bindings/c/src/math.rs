//! Points, poses and boxes, and the functions that fill in optional values.

use bytemuck::{Pod, Zeroable};

use crate::convert::plain;
use crate::status::{Failure, Result};
use crate::values::Optional;

/// A point or a vector.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Up, unless the game decides otherwise.
    pub y: f32,
}

impl From<Vec2> for stun2d::Vec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<stun2d::Vec2> for Vec2 {
    fn from(stun2d::Vec2 { x, y }: stun2d::Vec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        [x, y]
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

same!(stun2d::Vec2 = Vec2, [f32; 2] = Vec2);

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// Its origin.
    pub position: Vec2,
    /// In radians, counter-clockwise.
    pub angle: f32,
}

impl From<Pose> for stun2d::Transform {
    fn from(pose: Pose) -> Self {
        Self::new(pose.position, pose.angle)
    }
}

ready!(Pose);

/// An axis-aligned box.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Aabb {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl From<Aabb> for stun2d::Aabb {
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self::new(min, max)
    }
}

impl From<stun2d::Aabb> for Aabb {
    fn from(aabb: stun2d::Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}

same!(stun2d::Aabb = Aabb);

/// Refuses a share of a step that is out of range.
pub(crate) fn checked_blend(blend: f32) -> Result<f32> {
    if (0.0..=1.0).contains(&blend) {
        return Ok(blend);
    }
    Err(Failure::invalid(format_args!("is {blend:?}; give a number from 0 to 1")).at("blend"))
}

/// A point or a vector.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// An optional number that is set.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_some(value: f32) -> Optional<f32> {
    plain(Some(value))
}

/// An optional point or vector that is set.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_some_vec2(x: f32, y: f32) -> Optional<Vec2> {
    plain(Some([x, y]))
}
