//! Rays, casts and overlaps.

use crate::common::*;
use bevy_math::{Isometry2d, Rot2};

/// Along the x axis: a sensor at 2, a child box at 5, and a compound of two discs at 10 and 14.
fn scene() -> (Game, [Entity; 4]) {
    let mut game = Game::weightless();
    let sensor = game.spawn((Collider::circle(0.5), Sensor, at(2.0, 0.0)));
    let body = game.spawn((RigidBody::Dynamic, at(5.0, 3.0)));
    let child = game.spawn((Collider::rectangle(2.0, 2.0), at(0.0, -3.0), ChildOf(body)));
    let discs = [10.0, 14.0].map(|x| Geometry::Circle { center: [x, 0.0].into(), radius: 1.0 });
    let discs = game.spawn((Collider::compound(discs), CollisionLayers::new(0b10, !0)));
    game.steps(1);
    (game, [sensor, body, child, discs])
}

const FAR: Vec2 = vec2(20.0, 0.0);

#[test]
fn a_ray_finds_what_its_filter_lets_it() {
    let (mut game, [sensor, body, child, discs]) = scene();
    let any = SpatialFilter::default;
    for (filter, collider, distance) in [
        (any(), child, 4.0),
        (any().with_sensors(true), sensor, 1.5),
        (any().with_mask(0b10), discs, 9.0),
        (any().without([body]), discs, 9.0),
        (any().without([child]), discs, 9.0),
    ] {
        let hit = game.query(move |query| query.cast_ray(Vec2::ZERO, FAR, &filter)).unwrap();
        assert_eq!((hit.collider, hit.body), (collider, if collider == child { body } else { collider }));
        near(hit.distance, distance, 1e-4);
        near_point(hit.point, [distance, 0.0], 1e-4);
        near_point(hit.normal, [-1.0, 0.0], 1e-4);
    }
    let hits = game.query(move |query| query.cast_ray_all(Vec2::ZERO, FAR, &any()));
    assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), [child, discs]);
}

#[test]
fn a_turned_square_meets_a_wall_with_its_corner() {
    let (mut game, [.., child, _]) = scene();
    let from = Isometry2d::from_rotation(Rot2::degrees(45.0));
    let cast =
        move |query: &SpatialQuery| query.cast_shape(&Collider::rectangle(1.0, 1.0), from, FAR, &Default::default());
    let hit = game.query(cast).unwrap();
    assert_eq!(hit.collider, child);
    near(hit.distance, 4.0 - 0.5f32.sqrt(), 0.01);
}

#[test]
fn overlaps_and_the_nearest_point_name_each_collider_once() {
    let (mut game, [_, body, child, discs]) = scene();
    let any = SpatialFilter::default;
    assert_eq!(game.query(move |query| query.overlap_point(vec2(5.5, 0.5), &any())), [child]);
    assert_eq!(game.query(move |query| query.overlap_point(vec2(12.0, 0.0), &any())), []);
    assert_eq!(game.query(move |query| query.overlap_shape(&Collider::circle(2.0), vec2(12.0, 0.0), &any())), [discs]);
    let nearest = game.query(move |query| query.nearest_point(vec2(1.0, 5.0), f32::INFINITY, &any())).unwrap();
    assert_eq!((nearest.collider, nearest.body), (child, body));
    near_point(nearest.point, [4.0, 1.0], 1e-4);
    near(nearest.distance, 5.0, 1e-4);
}

#[test]
fn a_prediction_names_the_entities_that_it_hits() {
    let (mut game, [_, body, child, _]) = scene();
    let ball = stun2d::Body::dynamic().velocity([10.0, 0.0]).shape(stun2d::Shape::circle(0.5).restitution(1.0));
    let path = game.query(move |query| query.predict(&ball, 70, 0.01, &SpatialFilter::default()));
    assert_eq!(path.hits.iter().map(|hit| (hit.collider, hit.body)).collect::<Vec<_>>(), [(child, body)]);
    near_point(path.points[70], [0.0, 0.0], 0.01);
}

#[test]
fn each_edge_keeps_its_material_in_a_mirror() {
    let corners = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]];
    let outside = [vec2(2.0, -1.0), vec2(5.0, 2.0), vec2(2.0, 5.0), vec2(-1.0, 2.0)];
    for (collider, edges) in [(Collider::polyline(corners), 3), (Collider::closed_polyline(corners), 4)] {
        let (mut game, mirror) = (Game::new(), vec2(-1.0, 1.0));
        game.spawn((collider.with_edge_material_ids(0..edges), Transform::from_scale(mirror.extend(1.0))));
        game.steps(1);
        for (id, point) in (0..edges).zip(outside) {
            let nearest = game.query(move |query| query.nearest_point(point * mirror, 9.0, &Default::default()));
            assert_eq!(nearest.unwrap().material_id, id);
        }
    }
}
