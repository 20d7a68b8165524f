//! Soft bodies on entities.

use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_math::Rect;

/// A square of 1 m and 1 kg, with few cells.
pub fn jelly() -> SoftBody {
    SoftBody::jelly(Collider::rectangle(1.0, 1.0)).with_cell_size(0.45)
}

fn soft(game: &Game, entity: Entity) -> stun2d::SoftBodyRef<'_> {
    game.physics().soft_body(entity).unwrap()
}

fn angle(game: &Game, entity: Entity) -> f32 {
    game.get::<Transform>(entity).rotation.to_scaled_axis().z
}

#[test]
fn the_transform_and_the_mesh_follow_the_cells_between_steps() {
    let mut game = Game::weightless();
    let pose = turned(at(2.0, 0.0), 0.5).with_scale(Vec3::new(-2.0, 1.0, 1.0));
    let jelly = game.spawn((jelly(), pose, LinearVelocity(Vec2::X / DT), AngularVelocity(1.0)));
    game.frame(250);
    near(soft(&game, jelly).mass(), 2.0, 1e-3);
    near_point(game.drawn(jelly), [3.5, 0.0], 1e-3);
    near(angle(&game, jelly), 0.5 + 1.5 * DT, 1e-3);
    near(game.get::<AngularVelocity>(jelly).0, 1.0, 0.01);
    let mesh = game.physics().soft_mesh(jelly).unwrap();
    let corners = mesh.indices.iter().map(|&index| mesh.rest_positions[index as usize]).collect::<Vec<_>>();
    near(corners.chunks(3).map(|it| 0.5 * (it[1] - it[0]).perp_dot(it[2] - it[0]).abs()).sum(), 1.0, 0.01);
    for (position, rest) in mesh.positions.iter().zip(&mesh.rest_positions) {
        near_point(*position, rest.to_array(), 0.01);
    }
}

#[test]
fn the_whole_is_teleported_pushed_and_shifted() {
    let mut game = Game::weightless();
    let jelly = game.spawn((jelly(), InterpolationDisabled));
    game.steps(1);
    let id = soft(&game, jelly).id();
    game.entity(jelly).insert(turned(at(3.0, 4.0), 1.0));
    game.commands(|commands| commands.shift_origin(vec2(8.0, 0.0)));
    game.steps(1);
    near_point(soft(&game, jelly).center(), [-5.0, 4.0], 1e-3);
    near_point(game.drawn(jelly), [-5.0, 4.0], 1e-3);
    near(soft(&game, jelly).cells().next().unwrap().angle(), 1.0, 1e-3);
    assert_eq!(soft(&game, jelly).id(), id);

    game.entity(jelly).insert(ExternalForce { force: Vec2::X, torque: 0.0 });
    game.entity(jelly).insert(ExternalImpulse { impulse: Vec2::Y, angular_impulse: 0.1 });
    game.steps(5);
    near_point(game.velocity(jelly), [5.0 * DT, 1.0], 1e-3);
    near(game.get::<AngularVelocity>(jelly).0, 0.1 * 6.0, 0.01);
    game.entity(jelly).remove::<ExternalForce>().insert((LinearVelocity(-Vec2::X), GravityScale(0.5)));
    game.app.insert_resource(Gravity(vec2(0.0, -G)));
    game.steps(1);
    near_point(soft(&game, jelly).velocity(), [-1.0, -0.5 * G * DT], 1e-3);
}

#[test]
fn soft_and_rigid_bodies_move_freely_under_each_other() {
    let mut game = Game::weightless();
    let cart = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X)));
    let jelly = game.spawn((jelly(), at(0.0, 3.0), LinearVelocity(Vec2::Y), ChildOf(cart)));
    let wheel = game.spawn((block(0.0, 3.0), ChildOf(jelly)));
    game.frame(550);
    near_point(game.drawn(jelly), [0.0, 3.0 + 4.5 * DT], 1e-3);
    near_point(game.drawn(wheel), [0.0, 6.0], 1e-3);
}

#[test]
fn a_joint_holds_the_cell_at_its_anchor_until_that_cell_is_carved_away() {
    let mut game = Game::weightless();
    let jelly = game.spawn((jelly(), at(5.0, 0.0)));
    let left = game.spawn(Joint::revolute(None, jelly).with_anchor(vec2(4.6, 0.4)));
    let load = game.spawn((RigidBody::Dynamic, Collider::circle(0.05), at(5.4, -0.4)));
    let right = game.spawn(Joint::weld(jelly, load));
    let expect_anchors = |game: &mut Game| {
        game.steps(1);
        let cell_at = |x, y| game.physics().body_at(jelly, vec2(x, y)).unwrap().id();
        assert_ne!(cell_at(4.6, 0.4), cell_at(5.4, -0.4));
        assert_eq!(game.physics().joint(left).unwrap().b().id(), cell_at(4.6, 0.4));
        assert_eq!(game.physics().joint(right).unwrap().a().unwrap().id(), cell_at(5.4, -0.4));
    };
    expect_anchors(&mut game);
    game.get_mut::<SoftBody>(jelly).density = 2.0;
    expect_anchors(&mut game);
    near(soft(&game, jelly).mass(), 2.0, 1e-3);
    game.entity(jelly).insert(Disabled);
    game.steps(1);
    assert_eq!(game.counts(), [1, 1, 0]);
    game.entity(jelly).remove::<Disabled>();
    expect_anchors(&mut game);

    game.commands(|commands| commands.carve(Collider::rectangle(1.2, 1.2), vec2(4.5, 0.5)));
    game.steps(1);
    assert!(!game.exists(left) && game.physics().joint(right).is_some());
    game.entity(jelly).despawn();
    game.steps(1);
    assert!(!game.exists(right));
    assert_eq!(game.counts(), [1, 1, 0]);
}

#[test]
fn queries_and_events_name_the_entity_once() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>();
    game.listen::<WaterEnter>();
    game.listen::<WaterExit>();
    game.listen::<Blasted>();
    let ground = game.spawn(floor());
    game.spawn(WaterRegion::rectangle(9.0, 1.2));
    let senses =
        (CollisionEventsEnabled, CollidingEntities::default(), RayCaster::new(Vec2::ZERO, bevy_math::Dir2::NEG_Y));
    let jelly = game.spawn((jelly(), at(0.0, 0.5), LinearVelocity(-0.5 * Vec2::Y), senses));
    game.steps(2);
    assert_eq!((game.heard::<CollisionStart>().len(), game.heard::<WaterEnter>().len()), (1, 1));
    assert_eq!(game.get::<CollidingEntities>(jelly)[..], [ground]);
    assert_eq!(game.get::<RayHits>(jelly)[0].collider, ground);
    let hits = game.query(|query| query.cast_ray_all(vec2(-3.0, 0.5), vec2(3.0, 0.5), &Default::default()));
    assert!(matches!(hits[..], [CastHit { collider, body, .. }] if collider == jelly && body == jelly));

    game.entity(jelly).insert(LinearVelocity(Vec2::X));
    let dry = game.spawn((self::jelly(), at(0.0, 20.0)));
    game.commands(|commands| commands.explode(Explosion::new([-2.0, 20.0], 5.0, 1.0)));
    near_point(soft(&game, jelly).velocity(), [1.0, 0.0], 1e-4);
    let gain = game.velocity(dry);
    game.entity(jelly).despawn();
    game.steps(1);
    let [blast] = game.heard::<Blasted>()[..] else { panic!("not one blast") };
    assert!(blast.body == dry && gain.x > 0.0);
    near_point(blast.impulse, gain.into(), 1e-3);
    assert_eq!(game.heard::<WaterExit>().len(), 1);
}

#[test]
fn a_cut_keeps_the_entity_until_no_cell_is_left() {
    let mut game = Game::weightless();
    game.app.insert_resource(WorldBounds(Rect::new(-9.0, -9.0, 9.0, 9.0)));
    game.listen::<Split>();
    game.listen::<BodyRemoved>();
    let [cut, spared] = [0.0, 2.0].map(|y| game.spawn((jelly(), at(0.0, y))));
    game.steps(1);
    game.commands(|commands| commands.slice_body(cut, vec2(0.1, -5.0), vec2(0.1, 5.0)));
    game.steps(1);
    assert!(soft(&game, cut).cells().count() > soft(&game, spared).cells().count());
    near(soft(&game, cut).mass(), 1.0, 1e-3);
    assert!(game.heard::<Split>().is_empty() && game.heard::<BodyRemoved>().is_empty());

    game.commands(|commands| commands.carve(Collider::circle(1.0), Vec2::ZERO));
    game.entity(spared).insert(at(20.0, 0.0));
    game.steps(2);
    let removed: Vec<_> = game.heard::<BodyRemoved>().iter().map(|it| (it.body, it.reason)).collect();
    assert_eq!(removed, [(cut, Removal::CarvedAway), (spared, Removal::OutOfBounds)]);
    assert!(!game.exists(cut) && !game.exists(spared));
    assert_eq!(game.physics().engine().soft_bodies().count(), 0);
}

#[test]
fn a_skin_is_pumped_up_in_place_and_a_bad_value_loses_nothing() {
    let mut game = Game::weightless();
    let ball = game.spawn(SoftBody::skin(Collider::circle(0.5), 10.0).with_cell_size(0.4));
    game.steps(1);
    let id = soft(&game, ball).id();
    game.get_mut::<SoftBody>(ball).pressure = Some(20.0);
    game.steps(1);
    near(soft(&game, ball).pressure(), 20.0, 0.5);
    game.get_mut::<SoftBody>(ball).density = f32::NAN;
    game.steps(2);
    expect_error(&["SoftBody", "density"]);
    assert_eq!(soft(&game, ball).id(), id);

    game.spawn((jelly(), block(5.0, 0.0), LinearVelocity(Vec2::X)));
    game.steps(3);
    expect_error(&["SoftBody", "RigidBody"]);
}
