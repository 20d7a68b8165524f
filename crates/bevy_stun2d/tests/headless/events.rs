//! Messages and observers.

use crate::common::*;

#[derive(Component, Default)]
struct Touched(Vec<Entity>);

#[test]
fn a_contact_is_one_message_and_triggers_each_collider() {
    let mut game = Game::new();
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    let (ground, body) = (game.spawn(floor()), game.spawn((RigidBody::Dynamic, at(0.0, 1.0))));
    let foot = game.spawn((Collider::circle(0.5), CollisionEventsEnabled, ChildOf(body)));
    game.spawn(block(5.0, 1.0));
    for entity in [ground, foot] {
        game.entity(entity).insert(Touched::default()).observe(
            |touch: On<CollisionStart>, mut all: Query<&mut Touched>| {
                all.get_mut(touch.collider1).unwrap().0.extend([touch.collider2, touch.body2]);
            },
        );
    }
    game.steps(3 * RATE);
    assert_eq!((game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len()), (1, 0));
    assert_eq!(game.get::<Touched>(ground).0, [foot, body]);
    assert_eq!(game.get::<Touched>(foot).0, [ground, ground]);

    game.entity(body).despawn();
    game.steps(1);
    let [end] = game.heard::<CollisionEnd>()[..] else { panic!("not one end") };
    let ends = [(end.collider1, end.body1), (end.collider2, end.body2)];
    assert!(ends.contains(&(foot, body)) && ends.contains(&(ground, ground)));
}

#[test]
fn a_compound_touches_once() {
    let mut game = Game::new();
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    game.spawn((floor(), CollisionEventsEnabled));
    let feet = [-1.0, 1.0].map(|x| Geometry::Circle { center: [x, 0.0].into(), radius: 0.5 });
    let body = game.spawn((RigidBody::Dynamic, Collider::compound(feet), at(0.0, 0.5)));
    game.steps(RATE);
    game.entity(body).insert(at(0.0, 9.0));
    game.steps(2);
    assert_eq!((game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len()), (1, 1));
}

#[test]
fn a_hit_has_the_speed_of_the_fall_and_a_normal_away_from_the_observer() {
    #[derive(Resource, Default)]
    struct Hits(Vec<Hit>);
    let mut game = Game::new();
    game.app.init_resource::<Hits>().add_observer(|hit: On<Hit>, mut hits: ResMut<Hits>| hits.0.push(*hit));
    let ground = game.spawn((floor(), CollisionEventsEnabled));
    game.spawn((RigidBody::Dynamic, Collider::circle(0.5), at(2.0, 0.5 + 1.8)));
    game.steps(RATE);
    let hits = &game.app.world().resource::<Hits>().0;
    assert_eq!(hits.len(), 2);
    for hit in hits {
        near(hit.speed, (2.0 * G * 1.8).sqrt(), 1.5 * G * DT);
        near_point(hit.point, [2.0, 0.0], 0.1);
        near_point(hit.normal, [0.0, if hit.collider1 == ground { 1.0 } else { -1.0 }], 1e-4);
    }
}

#[test]
fn a_sensor_reports_a_visit_and_stops_nothing() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    let visitor = game.spawn((block(-3.0, 0.0), LinearVelocity(vec2(3.0, 0.0))));
    let gate = game.spawn((Collider::rectangle(1.0, 4.0), Sensor));
    game.steps(RATE);
    let [start] = game.heard::<CollisionStart>()[..] else { panic!("not one start") };
    assert_eq!((start.collider1, start.collider2, game.heard::<CollisionEnd>().len()), (gate, visitor, 0));
    game.steps(RATE);
    assert_eq!(game.heard::<CollisionEnd>().len(), 1);
    assert_eq!(game.velocity(visitor), vec2(3.0, 0.0));
}

#[test]
fn a_sensor_that_moves_within_its_body_keeps_its_visitor() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>();
    game.spawn(block(0.0, 0.0));
    let body = game.spawn(RigidBody::Kinematic);
    let sensor = game.spawn((Collider::circle(3.0), Sensor, ChildOf(body)));
    for _ in 0..10 {
        game.get_mut::<Transform>(sensor).translation.x += 0.1;
        game.steps(1);
    }
    assert_eq!(game.heard::<CollisionStart>().len(), 1);
}

#[test]
fn what_leaves_the_bounds_is_despawned_unless_an_observer_brings_it_back() {
    let mut game = Game::new();
    game.listen::<BodyRemoved>();
    game.physics_mut().engine_mut().set_bounds(stun2d::Aabb::new([-9.0, -3.0], [9.0, 9.0])).unwrap();
    let (lost, player) = (game.spawn(block(0.0, 0.0)), game.spawn((block(3.0, 0.0), Mass(2.0))));
    let (child, rope) = (game.spawn(ChildOf(lost)), game.spawn(Joint::rope(None, lost).with_length(99.0)));
    game.entity(player).observe(|removed: On<BodyRemoved>, mut commands: Commands| {
        commands.entity(removed.body).insert((RigidBody::Dynamic, at(3.0, 8.0), LinearVelocity::default()));
    });
    game.steps(RATE);
    let removals: Vec<_> = game.heard::<BodyRemoved>().iter().map(|removed| (removed.body, removed.reason)).collect();
    assert_eq!(removals, [(lost, Removal::OutOfBounds), (player, Removal::OutOfBounds)]);
    assert!(![lost, child, rope].iter().any(|&entity| game.exists(entity)));
    assert_eq!((game.counts(), game.body(player).mass()), ([1, 1, 0], 2.0));
    near_point(game.drawn(player), [3.0, 8.0], 0.2);
}

#[test]
fn a_body_that_is_no_entity_is_a_placeholder() {
    let mut game = Game::new();
    game.listen::<CollisionStart>();
    let ground = stun2d::Body::fixed().shape(stun2d::Shape::rect(9.0, 1.0).events(true));
    game.physics_mut().engine_mut().add_body(ground).unwrap();
    let body = game.spawn(block(0.0, 1.0));
    game.steps(5);
    let [start] = game.heard::<CollisionStart>()[..] else { panic!("not one start") };
    assert!([body, Entity::PLACEHOLDER].iter().all(|entity| [start.body1, start.body2].contains(entity)));
}

#[test]
fn a_sensor_notices_another_only_if_it_asks() {
    let mut game = Game::weightless();
    game.listen::<CollisionStart>();
    let [hitbox, hurtbox] = [(); 2].map(|()| game.spawn((RigidBody::Kinematic, Collider::circle(1.0), Sensor)));
    game.steps(2);
    assert!(game.heard::<CollisionStart>().is_empty());
    game.entity(hitbox).insert(SeesSensors);
    game.steps(1);
    let [start] = game.heard::<CollisionStart>()[..] else { panic!("not one start") };
    assert_eq!((start.collider1, start.collider2), (hitbox, hurtbox));
}
