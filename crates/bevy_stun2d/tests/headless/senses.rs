//! Ray casters, shape casters and lists of colliding entities.

use crate::common::*;
use bevy_math::Dir2;

/// A static square of 1 m.
fn wall(x: f32, y: f32) -> impl Bundle {
    (Collider::rectangle(1.0, 1.0), at(x, y))
}

#[track_caller]
fn expect_hits(hits: &[CastHit], expected: &[(Entity, f32)]) {
    assert!(hits.iter().map(|hit| hit.collider).eq(expected.iter().map(|hit| hit.0)), "{hits:?}");
    hits.iter().zip(expected).for_each(|(hit, expected)| near(hit.distance, expected.1, 2e-3));
}

fn sorted<const N: usize>(mut entities: [Entity; N]) -> Vec<Entity> {
    entities.sort();
    entities.into()
}

fn touching(game: &Game, entity: Entity) -> Vec<Entity> {
    let mut list = game.get::<CollidingEntities>(entity).to_vec();
    list.sort();
    list
}

#[test]
fn a_ray_lists_each_collider_once_and_nearest_first() {
    let mut game = Game::weightless();
    let far = game.spawn(wall(900.0, 0.0));
    let discs = [0.0, 2.0].map(|x| Geometry::Circle { center: [x, 0.0].into(), radius: 0.5 });
    let pair = game.spawn((Collider::compound(discs), at(3.0, 0.0)));
    let sensor = game.spawn((wall(8.0, 0.0), Sensor));
    let eye = game.spawn((block(0.0, 0.0), RayCaster::default()));
    let ray = RayCaster::default;
    let cases = [
        (ray(), vec![(pair, 2.5), (far, 899.5)]),
        (ray().with_max_hits(1), vec![(pair, 2.5)]),
        (ray().with_max_hits(0), vec![]),
        (ray().with_max_distance(899.0), vec![(pair, 2.5)]),
        (ray().with_ignore_self(false).with_max_hits(2), vec![(eye, 0.0), (pair, 2.5)]),
        (
            ray().with_query_filter(SpatialFilter::default().with_sensors(true).without([pair])),
            vec![(sensor, 7.5), (far, 899.5)],
        ),
    ];
    for (caster, expected) in cases {
        game.entity(eye).insert(caster);
        game.steps(1);
        expect_hits(game.get::<RayHits>(eye), &expected);
    }
}

#[test]
fn a_caster_that_is_off_or_gone_has_no_hits() {
    let mut game = Game::weightless();
    game.spawn(wall(3.0, 0.0));
    let eye = game.spawn((RayCaster::default(), ShapeCaster::default()));
    let counts = |game: &Game| [game.get::<RayHits>(eye).len(), game.get::<ShapeHits>(eye).len()];
    game.steps(1);
    assert_eq!(counts(&game), [1, 1]);
    game.get_mut::<RayCaster>(eye).enabled = false;
    game.entity(eye).remove::<ShapeCaster>();
    game.steps(1);
    assert_eq!(counts(&game), [0, 0]);
}

#[test]
fn a_child_casts_from_the_true_pose_of_its_body_and_mirrors_with_it() {
    let mut game = Game::weightless();
    let [left, right] = [-10.0, 10.0].map(|x| game.spawn(wall(x, 0.0)));
    let body = game.spawn((RigidBody::Kinematic, LinearVelocity(vec2(5.0, 0.0))));
    game.spawn((wall(2.0, 0.0), ChildOf(body)));
    let eye =
        game.spawn((RayCaster::new(vec2(0.0, -0.25), Dir2::NEG_Y), turned(at(0.5, 0.0), FRAC_PI_2), ChildOf(body)));
    game.steps(10);
    expect_hits(game.get::<RayHits>(eye), &[(right, 9.5 - 1.0 - 0.75)]);
    near_point(game.get::<RayHits>(eye)[0].normal, [-1.0, 0.0], 1e-5);

    game.get_mut::<Transform>(body).scale = Vec3::new(-2.0, 2.0, 1.0);
    game.steps(10);
    expect_hits(game.get::<RayHits>(eye), &[(left, 9.5 + 2.0 - 1.5)]);
}

#[test]
fn a_shape_is_turned_and_scaled_and_finds_one_hit_unless_asked() {
    let mut game = Game::weightless();
    let [near_wall, far_wall] = [5.0, 700.0].map(|x| game.spawn(wall(x, 0.0)));
    let plank = ShapeCaster::new(Collider::rectangle(0.2, 2.0), Vec2::ZERO, FRAC_PI_2, Dir2::X);
    let caster = game.spawn((plank.clone(), Transform::from_scale(Vec3::splat(2.0))));
    game.steps(1);
    expect_hits(game.get::<ShapeHits>(caster), &[(near_wall, 2.5)]);
    game.entity(caster).insert(plank.with_max_hits(5));
    game.steps(1);
    expect_hits(game.get::<ShapeHits>(caster), &[(near_wall, 2.5), (far_wall, 697.5)]);
}

#[test]
fn a_shape_that_starts_in_the_ground_gives_its_normal() {
    let mut game = Game::new();
    let ground = game.spawn(floor());
    let feet = game.spawn((ShapeCaster::new(Collider::circle(0.5), Vec2::ZERO, 0.0, Dir2::NEG_Y), at(0.0, 0.4)));
    game.steps(1);
    let hits = game.get::<ShapeHits>(feet);
    expect_hits(hits, &[(ground, 0.0)]);
    near_point(hits[0].normal, [0.0, 1.0], 1e-4);
    near_point(hits[0].point, [0.0, 0.0], 1e-3);
}

#[test]
fn a_bad_caster_is_logged_once_and_finds_nothing() {
    let mut game = Game::weightless();
    game.spawn(wall(3.0, 0.0));
    let eye = game.spawn(RayCaster::default().with_max_distance(f32::NAN));
    game.steps(3);
    expect_error(&["RayCaster", &eye.to_string()]);
    game.entity(eye).insert(ShapeCaster::new(Collider::circle(-1.0), Vec2::ZERO, 0.0, Dir2::X));
    game.steps(3);
    expect_error(&["ShapeCaster", "radius"]);
    assert!(game.get::<RayHits>(eye).is_empty() && game.get::<ShapeHits>(eye).is_empty());
}

#[test]
fn a_list_has_contacts_and_overlaps_even_of_a_sleeping_body() {
    let mut game = Game::new();
    let ground = game.spawn(floor());
    let zone = game.spawn((wall(0.0, 1.0), Sensor));
    let cargo = game.spawn(block(0.0, 0.5));
    game.steps(RATE);
    assert!(game.has::<Sleeping>(cargo));
    for entity in [ground, zone, cargo] {
        game.entity(entity).insert(CollidingEntities::default());
    }
    game.steps(1);
    assert_eq!(touching(&game, cargo), sorted([ground, zone]));
    assert_eq!([touching(&game, ground), touching(&game, zone)], [[cargo], [cargo]]);

    let changed = |game: &mut Game| game.entity(cargo).get_ref::<CollidingEntities>().unwrap().last_changed();
    let before = changed(&mut game);
    game.steps(2);
    assert_eq!(changed(&mut game), before);

    game.entity(cargo).despawn();
    game.steps(1);
    assert_eq!([touching(&game, ground), touching(&game, zone)], [[], []]);
}

#[test]
fn a_body_lists_what_any_of_its_colliders_touches() {
    let mut game = Game::new();
    let [left, right] = [-2.0, 2.0].map(|x| game.spawn(wall(x, -1.0)));
    let bench = game.spawn((RigidBody::Dynamic, CollidingEntities::default()));
    let leg = game.spawn((wall(-2.0, 0.0), CollidingEntities::default(), ChildOf(bench)));
    game.spawn((wall(2.0, 0.0), ChildOf(bench)));
    game.steps(3);
    assert_eq!(touching(&game, bench), sorted([left, right]));
    assert_eq!(touching(&game, leg), [left]);
}

#[test]
fn a_character_lists_the_ground_that_it_stands_on() {
    for physical in [false, true] {
        let mut game = Game::new();
        let ground = game.spawn(floor());
        let character = CharacterController(Character::new().physical(physical));
        let hero = game.spawn((character, Collider::capsule(0.3, 1.2), at(0.0, 1.5), CollidingEntities::default()));
        game.steps(1);
        assert_eq!(touching(&game, hero), []);
        game.steps(RATE);
        assert_eq!(touching(&game, hero), [ground], "physical: {physical}");
    }
}

#[test]
fn a_rollback_brings_back_what_was_sensed_under_its_new_id() {
    let mut game = Game::new();
    let ground = game.spawn(floor());
    let cargo = game.spawn((block(0.0, 0.5), RayCaster::new(Vec2::ZERO, Dir2::NEG_Y), CollidingEntities::default()));
    game.steps(2);
    let snapshot = PhysicsSnapshot::take(game.world()).unwrap();
    game.entity(ground).despawn();
    game.steps(2);
    assert!(touching(&game, cargo).is_empty() && game.get::<RayHits>(cargo).is_empty());

    let ground = snapshot.restore(game.world()).get_mapped(ground);
    for _ in 0..2 {
        assert_eq!(touching(&game, cargo), [ground]);
        expect_hits(game.get::<RayHits>(cargo), &[(ground, 0.5)]);
        game.steps(1);
    }
}
