//! Commands that cut and fill bodies.

use crate::commands::sealed;
use crate::frame::Frame;
use crate::passes::{self, Pass};
use crate::physics::checked;
use crate::{Collider, Physics, pieces, report};
use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, Vec2};
use stun2d::{BodyId, BodyRef, Piece, QueryFilter, Removal, Shatter};

/// Cuts, on `Commands`. They take effect when commands are applied, paused or not, and see every change made to an
/// entity before then. A body that falls apart is replaced by entities for its pieces, with a [`Split`](crate::Split).
/// A soft body keeps its entity, in however many parts.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// fn wreak_havoc(mut commands: Commands) {
///     commands.slice(Vec2::new(-5.0, 1.0), Vec2::new(5.0, 2.0));
///     commands.carve(Collider::circle(1.5), Vec2::new(3.0, 0.0));
/// }
/// ```
pub trait CutCommands: sealed::Sealed {
    /// Separates every [`Cuttable`](crate::Cuttable) body wherever the segment goes right across it.
    fn slice(&mut self, from: Vec2, to: Vec2) {
        self.slice_masked(from, to, u64::MAX);
    }

    /// Like [`slice`](Self::slice), through only the colliders whose category is in `mask`.
    fn slice_masked(&mut self, from: Vec2, to: Vec2, mask: u64);

    /// Like [`slice`](Self::slice), along a path that may bend and cross itself.
    fn slice_path(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.slice_path_masked(points, u64::MAX);
    }

    /// Like [`slice_path`](Self::slice_path), through only the colliders whose category is in `mask`.
    fn slice_path_masked(&mut self, points: impl IntoIterator<Item = Vec2>, mask: u64);

    /// Like [`slice`](Self::slice), through only one body.
    fn slice_body(&mut self, body: Entity, from: Vec2, to: Vec2);

    /// Takes a shape out of every [`Cuttable`](crate::Cuttable) body. One that is left in one part keeps its entity,
    /// and its colliders change; one of which nothing is left is [removed](crate::BodyRemoved).
    fn carve(&mut self, shape: Collider, pose: impl Into<Isometry2d>) {
        self.carve_masked(shape, pose, u64::MAX);
    }

    /// Like [`carve`](Self::carve), out of only the colliders whose category is in `mask`.
    fn carve_masked(&mut self, shape: Collider, pose: impl Into<Isometry2d>, mask: u64);

    /// Adds to an entity's [`Collider`] the part of a shape that is empty space. It goes round the bodies in its way.
    fn fill(&mut self, collider: Entity, shape: Collider, pose: impl Into<Isometry2d>);

    /// Breaks a rigid body, cuttable or not, into dynamic shards.
    fn shatter(&mut self, body: Entity, shatter: Shatter);
}

impl CutCommands for Commands<'_, '_> {
    fn slice_masked(&mut self, from: Vec2, to: Vec2, mask: u64) {
        queue_cut(self, move |world| {
            let splits = world.resource_mut::<Physics>().engine.slice_with(from, to, QueryFilter::new().mask(mask));
            settle_slice(world, splits);
        });
    }

    fn slice_path_masked(&mut self, points: impl IntoIterator<Item = Vec2>, mask: u64) {
        let points: Vec<Vec2> = points.into_iter().collect();
        queue_cut(self, move |world| {
            let splits = world.resource_mut::<Physics>().engine.slice_path_with(points, QueryFilter::new().mask(mask));
            settle_slice(world, splits);
        });
    }

    fn fill(&mut self, collider: Entity, shape: Collider, pose: impl Into<Isometry2d>) {
        let placement = Frame::from(pose.into()).affine();
        queue_cut(self, move |world| {
            for form in shape.placed(placement) {
                let mut physics = world.resource_mut::<Physics>();
                let Some(model) = physics.shapes(collider).next() else {
                    return log::error!("entity {collider} cannot be filled, since it is not a collider");
                };
                let (body, id, mut tool) = (Physics::entity(model.body().tag()), model.body().id(), model.definition());
                (tool.geometry, tool.offset, tool.angle) = (form.geometry, form.offset, form.angle);
                let filling = checked("a fill", physics.engine.fill(id, &tool));
                settle(world, filling.into_iter().map(|filling| (body, id, filling.pieces)).collect());
            }
        });
    }

    fn carve_masked(&mut self, shape: Collider, pose: impl Into<Isometry2d>, mask: u64) {
        let placement = Frame::from(pose.into()).affine();
        queue_cut(self, move |world| {
            for tool in shape.placed(placement) {
                let filter = QueryFilter::new().mask(mask);
                let carvings = checked("a carve", world.resource_mut::<Physics>().engine.carve_with(&tool, filter));
                settle(
                    world,
                    carvings
                        .into_iter()
                        .flatten()
                        .map(|it| (Physics::entity(it.body.tag), it.body.id, it.pieces))
                        .collect(),
                );
            }
        });
    }

    fn slice_body(&mut self, body: Entity, from: Vec2, to: Vec2) {
        queue_cut(self, move |world| {
            let mut physics = world.resource_mut::<Physics>();
            if physics.soft_body(body).is_none() {
                return split(world, body, ["a slice", "sliced"], |engine, id| engine.slice_body(id, from, to));
            }
            let is_cell = |collider: stun2d::Collider| collider.body.tag == body.to_bits();
            let splits = physics.engine.slice_with(from, to, QueryFilter::new().matching(&is_cell));
            settle_slice(world, splits);
        });
    }

    fn shatter(&mut self, body: Entity, shatter: Shatter) {
        queue_cut(self, move |world| {
            split(world, body, ["a shatter", "shattered"], |engine, id| engine.shatter(id, shatter))
        });
    }
}

/// Cuts one rigid body. The noun and the verb name the cut in errors.
fn split(
    world: &mut World,
    body: Entity,
    [noun, verb]: [&str; 2],
    cut: impl FnOnce(&mut stun2d::World, BodyId) -> stun2d::Result<Vec<Piece>>,
) {
    let mut physics = world.resource_mut::<Physics>();
    let Some(id) = physics.body(body).map(BodyRef::id) else {
        return log::error!("entity {body} cannot be {verb}, since it is not a rigid body");
    };
    let pieces = checked(noun, cut(&mut physics.engine, id));
    settle(world, pieces.into_iter().map(|pieces| (body, id, pieces)).collect());
}

fn queue_cut(commands: &mut Commands, cut: impl FnOnce(&mut World) + Send + 'static) {
    passes::queue(commands, "cut", cut);
}

fn settle_slice(world: &mut World, splits: stun2d::Result<Vec<stun2d::Split>>) {
    let splits = checked("a slice", splits).into_iter().flatten();
    settle(world, splits.map(|it| (Physics::entity(it.body.tag), it.body.id, it.pieces)).collect());
}

/// Makes the entities follow what a cut has done to some bodies.
fn settle(world: &mut World, cut: Vec<(Entity, BodyId, Vec<Piece>)>) {
    let (mut splits, mut gone) = (Vec::new(), Vec::new());
    for (entity, id, pieces) in cut {
        let physics = world.resource::<Physics>();
        // The pieces of a cell are cells of the same entity.
        if physics.soft_body(entity).is_some() && physics.engine.body(id).is_err() {
            gone.push((entity, id));
        }
        if physics.bodies.get(&entity).is_none_or(|link| link.id != id) {
            continue;
        }
        if !pieces.is_empty() {
            splits.push(pieces::adopt(world, entity, &pieces.iter().map(|piece| piece.body).collect::<Vec<_>>()));
        } else if physics.body(entity).is_some() {
            pieces::follow_carve(world, entity, id);
        } else {
            gone.push((entity, id));
        }
    }
    if !splits.is_empty() {
        Pass::WriteBack.run(world);
    }
    splits.into_iter().for_each(|split| report::finish_split(world, split));
    gone.into_iter().for_each(|(entity, id)| report::finish_removal(world, entity, id, Removal::CarvedAway));
}
