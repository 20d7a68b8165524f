//! What a game needs to draw liquids and soft bodies in step with the transforms.

use crate::{Physics, soft};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{LiquidRef, Outline};

/// Triangles that follow a [`SoftBody`](crate::SoftBody), in its entity's frame. Only the positions change, until the
/// body is cut or made anew.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SoftMesh {
    /// Where each vertex is.
    pub positions: Vec<Vec2>,
    /// Where each vertex is at rest. Make texture coordinates from these.
    pub rest_positions: Vec<Vec2>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
}

impl Physics {
    /// The share of the last step at which transforms are drawn now. It is 1 in the fixed schedules, and while paused.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// Where the particles of an entity's liquid are drawn now, in the world. Their order changes in each step.
    pub fn particles(&self, entity: Entity) -> impl Iterator<Item = Vec2> {
        let particles = self.liquid(entity).into_iter().flat_map(LiquidRef::particles);
        particles.map(|particle| particle.position_at(self.blend).into())
    }

    /// The outline of each connected part of an entity's liquid as it is drawn now, in the world.
    pub fn liquid_outlines(&self, entity: Entity) -> Vec<Outline> {
        self.liquid(entity).map(|liquid| liquid.outlines_at(self.blend)).unwrap_or_default()
    }

    /// The mesh of an entity's soft body as it is drawn now. It is for a `Mesh2d` on that entity.
    pub fn soft_mesh(&self, entity: Entity) -> Option<SoftMesh> {
        let (soft, link) = (self.soft_body(entity)?, self.soft_bodies.get(&entity)?);
        let (mesh, pose) = (soft.mesh_at(link.blend), soft::pose(soft, link.blend));
        let unscaled = |point: stun2d::Vec2| Vec2::from(point) / link.scale;
        Some(SoftMesh {
            positions: mesh.positions.into_iter().map(|point| unscaled(pose.to_local(point))).collect(),
            rest_positions: mesh.rest_positions.into_iter().map(unscaled).collect(),
            indices: mesh.triangles.into_flattened(),
        })
    }
}
