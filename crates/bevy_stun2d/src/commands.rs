//! Commands that act on the whole world.

use crate::frame::Frame;
use crate::passes::{self, Pass};
use crate::physics::checked;
use crate::{Blasted, Collider, Physics, report};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, Vec2};
use stun2d::{Blast, Explosion, LiquidId, LiquidRef, QueryFilter, Shape};

/// Explosions, pouring, draining and shifts of the origin, on `Commands`. They take effect when commands are applied,
/// and see every change made to an entity before then.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn detonate(hit: On<Hit>, mut commands: Commands) {
///     commands.explode(Explosion::new(hit.point, 6.0, 10.0));
/// }
/// ```
pub trait PhysicsCommands: sealed::Sealed {
    /// Pushes the bodies that the blast can see, with a [`Blasted`] for each.
    fn explode(&mut self, explosion: Explosion) {
        self.explode_masked(explosion, u64::MAX);
    }

    /// Like [`explode`](Self::explode), but it passes through the colliders whose category is not in `mask`.
    fn explode_masked(&mut self, explosion: Explosion, mask: u64);

    /// Fills a shape, at a pose of the world, with an entity's [`Liquid`](crate::Liquid) that has this velocity. It
    /// leaves out the space that solid colliders and liquid take already.
    fn pour(&mut self, liquid: Entity, shape: Collider, pose: impl Into<Isometry2d>, velocity: Vec2);

    /// Removes the particles of an entity's [`Liquid`](crate::Liquid) that are in a shape, at a pose of the world.
    fn drain(&mut self, liquid: Entity, shape: Collider, pose: impl Into<Isometry2d>);

    /// Moves the origin to `by`, so that every position becomes that much less. Nothing wakes or changes its velocity.
    ///
    /// It moves the root of each hierarchy that has a body, a collider, water, a field or a liquid in it. It also
    /// moves the [`WorldBounds`](crate::WorldBounds), and the points of the world that joints and cords hold. Move all
    /// else, such as the camera, yourself.
    #[doc(alias = "floating_origin")]
    fn shift_origin(&mut self, by: Vec2);
}

pub(crate) mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_ecs::system::Commands<'_, '_> {}
}

impl PhysicsCommands for Commands<'_, '_> {
    fn explode_masked(&mut self, explosion: Explosion, mask: u64) {
        passes::queue(self, "blown up", move |world| {
            let blasts = world.resource_mut::<Physics>().engine.explode_with(explosion, QueryFilter::new().mask(mask));
            Pass::WriteBack.run(world);
            let blasts = checked("an explosion", blasts).unwrap_or_default();
            for blasted in by_entity(world.resource(), blasts) {
                report::send(world, blasted);
            }
        });
    }

    fn pour(&mut self, liquid: Entity, shape: Collider, pose: impl Into<Isometry2d>, velocity: Vec2) {
        let pour = move |engine: &mut stun2d::World, id, shape: &Shape| engine.pour(id, shape, velocity);
        queue_for_liquid(self, liquid, (shape, pose.into()), ["a pour", "poured"], pour);
    }

    fn drain(&mut self, liquid: Entity, shape: Collider, pose: impl Into<Isometry2d>) {
        queue_for_liquid(self, liquid, (shape, pose.into()), ["a drain", "drained"], stun2d::World::drain);
    }

    fn shift_origin(&mut self, by: Vec2) {
        passes::queue(self, "shifted", move |world| {
            checked("a shift of the origin", world.resource_mut::<Physics>().engine.shift_origin(by));
            Pass::WriteBack.run(world);
        });
    }
}

/// A soft body takes the sum of the blasts on its cells. The links of cords and tracks are left out.
fn by_entity(physics: &Physics, blasts: Vec<Blast>) -> Vec<Blasted> {
    let (mut all, mut places) = (Vec::new(), EntityHashMap::default());
    for Blast { body, impulse, angular_impulse, .. } in blasts {
        let (entity, impulse) = (Physics::entity(body.tag), Vec2::from(impulse));
        if physics.body(entity).is_some_and(|it| it.id() == body.id) {
            all.push(Blasted { body: entity, impulse, angular_impulse });
        } else if let (Some(soft), Ok(cell)) = (physics.soft_body(entity), physics.engine.body(body.id)) {
            let &mut (place, center) = places.entry(entity).or_insert_with(|| {
                all.push(Blasted { body: entity, impulse: Vec2::ZERO, angular_impulse: 0.0 });
                (all.len() - 1, soft.center())
            });
            all[place].impulse += impulse;
            all[place].angular_impulse += angular_impulse + Vec2::from(cell.center() - center).perp_dot(impulse);
        }
    }
    all
}

/// Queues `action` for each part of a shape. The noun and the verb name the action in errors.
fn queue_for_liquid(
    commands: &mut Commands,
    liquid: Entity,
    (shape, pose): (Collider, Isometry2d),
    [noun, verb]: [&'static str; 2],
    action: impl Fn(&mut stun2d::World, LiquidId, &Shape) -> stun2d::Result<f32> + Send + 'static,
) {
    passes::queue(commands, verb, move |world| {
        let mut physics = world.resource_mut::<Physics>();
        let Some(id) = physics.liquid(liquid).map(LiquidRef::id) else {
            return log::error!("entity {liquid} cannot be {verb}, since it is not a liquid");
        };
        for part in shape.placed(Frame::from(pose).affine()) {
            checked(noun, action(&mut physics.engine, id, &part));
        }
    });
}
