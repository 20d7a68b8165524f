//! Collision hooks.

use crate::common::*;
use bevy_ecs::system::SystemParam;

#[derive(Component)]
struct Ghost;

#[derive(Component)]
struct Springy;

/// The normal out of the floor, as the hook saw it.
#[derive(Component)]
struct Bounced(Vec2);

#[derive(SystemParam)]
struct Rules<'w, 's> {
    ghosts: Query<'w, 's, (), With<Ghost>>,
    springy: Query<'w, 's, (), With<Springy>>,
}

impl CollisionHooks for Rules<'_, '_> {
    fn filter_pairs(&self, collider1: Entity, collider2: Entity, _: &mut Commands) -> bool {
        !self.ghosts.contains(collider1) && !self.ghosts.contains(collider2)
    }

    fn modify_contacts(&self, contact: &mut HookContact, commands: &mut Commands) -> bool {
        for (body, normal) in [(contact.body1, -contact.normal()), (contact.body2, contact.normal())] {
            if self.springy.contains(body) {
                contact.set_restitution(0.5).unwrap();
                commands.entity(body).insert(Bounced(normal));
            }
        }
        true
    }
}

#[test]
fn hooks_veto_and_change_the_contacts_of_colliders_that_ask_for_them() {
    let mut game = Game::with(PhysicsPlugin::default().with_collision_hooks::<Rules>());
    game.app.insert_resource(Gravity(Vec2::ZERO));
    game.spawn(floor());
    let thrown = |x| (RigidBody::Dynamic, Collider::circle(0.5), at(x, 1.0), LinearVelocity(vec2(0.0, -4.0)));
    let ghost = game.spawn((thrown(0.0), Ghost, CollisionHooksEnabled));
    let unhooked = game.spawn((thrown(3.0), Ghost));
    let ball = game.spawn((thrown(6.0), Springy, CollisionHooksEnabled));
    game.steps(RATE / 2);
    near(game.velocity(ghost).y, -4.0, 1e-5);
    near(game.velocity(unhooked).y, 0.0, 1e-2);
    near(game.velocity(ball).y, 2.0, 1e-2);
    near_point(game.get::<Bounced>(ball).0, [0.0, 1.0], 1e-5);
}
