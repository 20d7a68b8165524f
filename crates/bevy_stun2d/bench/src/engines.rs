//! How each plugin is added, and how it spawns a thing. All else is left at its default.

use bevy::prelude::*;

use crate::scenes::Thing;

pub trait Engine {
    /// The component of a body that is asleep.
    type Sleeping: Component;

    fn install(app: &mut App);

    fn spawn(world: &mut World, thing: Thing);
}

/// The two plugins have the same names for all that the scenes need.
macro_rules! engine {
    ($engine:ident, $plugin:ident, $install:expr) => {
        pub struct $engine;

        impl Engine for $engine {
            type Sleeping = $plugin::prelude::Sleeping;

            fn install(app: &mut App) {
                ($install)(app);
            }

            fn spawn(world: &mut World, thing: Thing) {
                use $plugin::prelude::{Collider, RigidBody, SleepingDisabled};

                let (body, collider, center, can_sleep) = match thing {
                    Thing::Wall { center, size } => {
                        (RigidBody::Static, Collider::rectangle(size.x, size.y), center, true)
                    }
                    Thing::Crate { center, can_sleep } => {
                        (RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), center, can_sleep)
                    }
                    Thing::Ball { center } => (RigidBody::Dynamic, Collider::circle(0.5), center, false),
                };
                let mut entity = world.spawn((body, collider, Transform::from_translation(center.extend(0.0))));
                if !can_sleep {
                    entity.insert(SleepingDisabled);
                }
            }
        }
    };
}

engine!(Stun2d, bevy_stun2d, |app: &mut App| {
    app.add_plugins(bevy_stun2d::PhysicsPlugin::default());
});

engine!(Avian, avian2d, |app: &mut App| {
    app.add_plugins(avian2d::PhysicsPlugins::default()).insert_resource(avian2d::prelude::SubstepCount(4));
});
