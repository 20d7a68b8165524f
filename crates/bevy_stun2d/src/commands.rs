//! Commands that act on the whole world.

use crate::passes::{self, Pass};
use crate::physics::checked;
use crate::{Blasted, Physics, report};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{Blast, Explosion, QueryFilter};

/// Explosions and shifts of the origin, on `Commands`. They take effect when commands are applied, and see every change
/// made to an entity before then.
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

    /// Moves the origin to `by`, so that every position becomes that much less. Nothing wakes or changes its velocity.
    ///
    /// It moves the root of each hierarchy that has a body, a collider, water or a field in it. It also moves the
    /// [`WorldBounds`](crate::WorldBounds), and the points of the world that joints and cords hold. Move all else, such
    /// as the camera, yourself.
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
            for Blast { body, impulse, angular_impulse, .. } in checked("an explosion", blasts).unwrap_or_default() {
                let entity = Physics::entity(body.tag);
                if world.resource::<Physics>().body(entity).is_some_and(|it| it.id() == body.id) {
                    report::send(world, Blasted { body: entity, impulse: impulse.into(), angular_impulse });
                }
            }
        });
    }

    fn shift_origin(&mut self, by: Vec2) {
        passes::queue(self, "shifted", move |world| {
            checked("a shift of the origin", world.resource_mut::<Physics>().engine.shift_origin(by));
            Pass::WriteBack.run(world);
        });
    }
}
