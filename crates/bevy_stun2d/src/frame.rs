//! Bevy's transforms as frames in the plane, and where the hierarchy puts them.
//!
//! `GlobalTransform` is a frame late in a fixed step, so frames are worked out from each `Transform` on the way up.
//! The trigonometry is `libm`'s, which is the same on every platform.

use crate::RigidBody;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Isometry2d, Quat, Vec2};
use bevy_transform::components::Transform;

/// A scale, then a turn, then a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub position: Vec2,
    pub angle: f32,
    pub scale: Vec2,
}

impl Frame {
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, angle: 0.0, scale: Vec2::ONE };

    /// A transform that shows its back, as a sprite turned about y does, is mirrored.
    pub fn of(transform: &Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        let angle = libm::atan2f(2.0 * (z * w - x * y), w * w - z * z + y * y - x * x);
        let facing = if shows_back(transform.rotation) { -1.0 } else { 1.0 };
        Self {
            position: transform.translation.truncate(),
            angle,
            scale: transform.scale.truncate() * Vec2::new(facing, 1.0),
        }
    }

    /// −1 if it mirrors, and otherwise 1.
    fn handedness(self) -> f32 {
        (self.scale.x * self.scale.y).signum()
    }

    /// Where a frame within this one is. The shear of a turned child under an uneven scale is dropped.
    pub fn then(self, child: Self) -> Self {
        Self {
            position: self.position + direction(self.angle).rotate(self.scale * child.position),
            angle: self.angle + self.handedness() * child.angle,
            scale: self.scale * child.scale,
        }
    }

    /// The position and the direction of the x axis that a child needs to have this pose.
    #[inline]
    pub fn localize(self, pose: stun2d::Transform) -> (Vec2, Vec2) {
        let (position, rotation) = (Vec2::from(pose.position), Vec2::from(pose.rotation * stun2d::Vec2::X));
        if self == Self::IDENTITY {
            return (position, rotation);
        }
        let back = direction(-self.angle);
        (back.rotate(position - self.position) / self.scale, back.rotate(rotation) * Vec2::new(1.0, self.handedness()))
    }

    /// A vector of this frame, turned and mirrored but not scaled.
    pub fn turned(self, vector: Vec2) -> Vec2 {
        direction(self.angle).rotate(vector * self.scale.signum())
    }

    /// Where it is once the origin has moved to `by`.
    pub fn shifted(self, by: Vec2) -> Self {
        Self { position: self.position - by, ..self }
    }

    pub fn affine(self) -> Affine2 {
        let x = direction(self.angle);
        Affine2::from_cols(x * self.scale.x, x.perp() * self.scale.y, self.position)
    }
}

impl From<Isometry2d> for Frame {
    fn from(Isometry2d { translation, rotation }: Isometry2d) -> Self {
        Self { position: translation, angle: libm::atan2f(rotation.sin, rotation.cos), scale: Vec2::ONE }
    }
}

pub(crate) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

fn shows_back(rotation: Quat) -> bool {
    let [x, y, z, w] = rotation.to_array();
    x * x + y * y > z * z + w * w
}

/// The turn about z that takes the x axis to a unit vector, facing the same way as `like`.
#[inline]
pub(crate) fn turn(Vec2 { x, y }: Vec2, like: Quat) -> Quat {
    // Both vectors point along half the angle. Each is used where its sum does not cancel.
    let half = if x >= 0.0 { Vec2::new(1.0 + x, y) } else { Vec2::new(y.abs(), (1.0 - x).copysign(y)) };
    let Vec2 { x: cos, y: sin } = half / half.length();
    if shows_back(like) { Quat::from_xyzw(-sin, cos, 0.0, 0.0) } else { Quat::from_xyzw(0.0, 0.0, sin, cos) }
}

pub(crate) fn engine_point(placement: Affine2, point: stun2d::Vec2) -> stun2d::Vec2 {
    placement.transform_point2(point.into()).into()
}

/// The entities' parents and transforms.
pub(crate) trait Hierarchy {
    fn parent(&self, entity: Entity) -> Option<Entity>;

    fn local(&self, entity: Entity) -> Frame;

    /// The entity, and then its ancestors.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    fn global(&self, entity: Entity) -> Frame {
        self.parent(entity).map_or(self.local(entity), |parent| self.global(parent).then(self.local(entity)))
    }

    fn parent_frame(&self, entity: Entity) -> Frame {
        self.parent(entity).map_or(Frame::IDENTITY, |parent| self.global(parent))
    }

    /// From an entity's frame to that of the body above it, which has no scale. The body's motion changes no bit of it.
    fn placement(&self, entity: Entity, body: Entity) -> Affine2 {
        let below = self.lineage(entity).take_while(|&entity| entity != body);
        let within = below.fold(Affine2::IDENTITY, |inner, entity| self.local(entity).affine() * inner);
        Affine2::from_scale(self.global(body).scale) * within
    }
}

/// The hierarchy, for a system of a [`Pass`](crate::passes::Pass).
#[derive(SystemParam)]
pub(crate) struct Tree<'w, 's> {
    pub transforms: Query<'w, 's, Mut<'static, Transform>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    bodies: Query<'w, 's, (), With<RigidBody>>,
}

impl Tree<'_, '_> {
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.children.get(entity).into_iter().flat_map(|children| children.iter())
    }

    /// The nearest entity with a `RigidBody`, from this one up.
    pub fn rigid_body(&self, entity: Entity) -> Option<Entity> {
        self.lineage(entity).find(|&entity| self.bodies.contains(entity))
    }
}

impl Hierarchy for Tree<'_, '_> {
    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.parents.get(entity).ok().map(ChildOf::parent)
    }

    fn local(&self, entity: Entity) -> Frame {
        self.transforms.get(entity).map_or(Frame::IDENTITY, |transform| Frame::of(&transform))
    }
}

impl Hierarchy for World {
    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get(entity).map(ChildOf::parent)
    }

    fn local(&self, entity: Entity) -> Frame {
        self.get(entity).map_or(Frame::IDENTITY, Frame::of)
    }
}
