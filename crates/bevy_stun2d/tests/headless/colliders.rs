//! Colliders: their forms, their place in the hierarchy, and their surfaces.

use crate::common::*;
use stun2d::Outline;

fn scaled(x: f32, y: f32) -> Transform {
    Transform::from_scale(Vec3::new(x, y, 1.0))
}

pub fn area(collider: &Collider) -> f32 {
    collider.triangles().iter().map(|&[a, b, c]| 0.5 * (b - a).perp_dot(c - a)).sum()
}

#[test]
fn every_form_weighs_and_covers_its_area_at_any_scale() {
    let frame = Outline::new([[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0]]).unwrap();
    let frame = frame.with_holes([[[1.0, 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]]]).unwrap();
    let discs = [-2.0, 2.0].map(|x| Geometry::Circle { center: [x, 0.0].into(), radius: 1.0 });
    let forms = [
        (Collider::circle(2.0), 4.0 * PI),
        (Collider::rectangle(2.0, 3.0), 6.0),
        (Collider::round_rectangle(2.0, 3.0, 0.5), 6.0 + 5.0 + 0.25 * PI),
        (Collider::capsule(0.5, 2.0), 2.0 + 0.25 * PI),
        (Collider::polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [1.0, 1.0], [0.0, 2.0]]), 3.0),
        (Collider::from(frame), 8.0),
        (Collider::compound(discs), 2.0 * PI),
    ];
    let mut game = Game::weightless();
    for (collider, expected) in forms {
        near(area(&collider), expected, 1e-3);
        for (x, y) in [(1.0, 1.0), (2.0, 2.0), (-2.0, 2.0), (3.0, 0.5)] {
            let body = game.spawn((RigidBody::Dynamic, collider.clone(), ColliderDensity(2.0), scaled(x, y)));
            game.steps(1);
            near(game.body(body).mass() / (2.0 * x.abs() * y), expected, 2e-3);
            let is_round = matches!(game.shape(body).geometry(), Geometry::Circle { .. });
            assert_eq!(is_round, matches!(collider.parts()[0], Geometry::Circle { .. }) && x.abs() == y);
            game.entity(body).despawn();
        }
    }
}

#[test]
fn lines_hold_a_body_up() {
    let ends = [[-5.0, 0.0], [5.0, 0.0]];
    let ledge = Collider::from(Geometry::Chain { points: ends.map(Into::into).into(), closed: false, one_sided: true });
    for line in [Collider::segment(ends[0], ends[1]), Collider::polyline(ends), ledge] {
        for mirror in [1.0, -1.0] {
            let mut game = Game::new();
            game.spawn((line.clone(), scaled(mirror, 1.0)));
            let body = game.spawn(block(0.0, 1.0));
            game.steps(RATE);
            near(game.drawn(body).y, 0.5, 0.01);
        }
    }
}

#[test]
fn a_nested_collider_is_where_bevy_draws_it() {
    let mut game = Game::weightless();
    let flipped = at(1.0, 2.0).with_rotation(Quat::from_rotation_z(0.4) * Quat::from_rotation_y(PI));
    let root = game.spawn(turned(at(-3.0, 1.0), 1.0).with_scale(Vec3::new(-1.5, 1.5, 1.0)));
    let body = game.spawn((RigidBody::Kinematic, AngularVelocity(1.0), InterpolationDisabled, flipped, ChildOf(root)));
    let arm = game.spawn((turned(at(2.0, 0.0), 0.7).with_scale(Vec3::new(2.0, 0.5, 1.0)), ChildOf(body)));
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 2.0]];
    let hand = game.spawn((Collider::polygon(corners), turned(at(0.5, 1.0), -0.3), ChildOf(arm)));
    for _ in 0..2 {
        game.steps(20);
        let Geometry::Polygon { points, .. } = game.shape(hand).geometry() else { panic!("not a polygon") };
        for corner in corners {
            let drawn = game.get::<GlobalTransform>(hand).transform_point(Vec2::from(corner).extend(0.0)).truncate();
            assert!(points.iter().any(|&point| game.body(body).world_point(point).distance(drawn.into()) < 1e-4));
        }
        game.get_mut::<Transform>(arm).translation.y += 1.0;
        game.get_mut::<Transform>(body).scale *= 2.0;
    }
}

#[test]
fn a_collider_goes_to_whichever_body_is_above_it() {
    let mut game = Game::weightless();
    let (first, second) = (game.spawn(block(0.0, 0.0)), game.spawn(block(20.0, 0.0)));
    let part = game.spawn((Collider::rectangle(2.0, 1.0), ColliderDensity(2.0), at(5.0, 0.0)));
    for (parent, masses, bodies) in
        [(None, [1.0, 1.0], 3), (Some(first), [5.0, 1.0], 2), (Some(second), [1.0, 5.0], 2), (None, [1.0, 1.0], 3)]
    {
        match parent {
            Some(parent) => game.entity(part).insert(ChildOf(parent)),
            None => game.entity(part).remove::<ChildOf>(),
        };
        game.steps(1);
        assert_eq!([first, second].map(|body| game.body(body).mass()), masses);
        assert_eq!(game.counts(), [bodies, 3, 0]);
    }
}

#[test]
fn a_changed_collider_keeps_its_surface() {
    let mut game = Game::weightless();
    let friction = Friction::new(0.25).with_combine(Combine::Min);
    let body = game.spawn((block(0.0, 0.0), ColliderDensity(3.0), friction, RollingResistance(0.1)));
    game.steps(1);
    let two =
        Collider::compound([Collider::rectangle(2.0, 1.0).parts(), Collider::rectangle(1.0, 4.0).parts()].concat());
    for (collider, mass) in [(Collider::rectangle(2.0, 2.0), 12.0), (two, 18.0)] {
        game.entity(body).insert(collider);
        game.steps(1);
        let shape = game.shape(body);
        assert_eq!(game.body(body).mass(), mass);
        assert_eq!(
            (shape.friction(), shape.friction_combine(), shape.rolling_resistance()),
            (0.25, Some(Combine::Min), 0.1)
        );
    }
}

#[test]
fn removing_the_surface_components_restores_the_engines_defaults() {
    let mut game = Game::weightless();
    let surface = (Friction::new(0.1), Restitution::new(0.5), ColliderDensity(4.0), RollingResistance(0.2));
    let rules = (
        CollisionLayers::new(2, 4),
        ColliderDisabled,
        MaterialId(4),
        CollisionEventsEnabled,
        OneWayPlatform(Vec2::Y),
        Conveyor::new(1.0),
    );
    let (dressed, plain) = (game.spawn((block(0.0, 0.0), surface, rules)), game.spawn(block(5.0, 0.0)));
    let is_plain = |game: &Game| game.shape(dressed).definition().tag(0) == game.shape(plain).definition().tag(0);
    game.steps(1);
    assert!(!is_plain(&game));
    game.entity(dressed).retain::<(RigidBody, Collider, Transform)>();
    game.steps(1);
    assert!(is_plain(&game));
}

#[test]
fn a_conveyor_and_a_sensor_can_replace_each_other_in_one_step() {
    let mut game = Game::new();
    let ground = game.spawn((floor(), Sensor));
    let parcel = game.spawn(block(0.0, 0.6));
    game.steps(1);
    game.entity(ground).remove::<Sensor>().insert(Conveyor::new(1.0));
    game.steps(RATE);
    near_point(game.velocity(parcel), [1.0, 0.0], 0.01);
    game.entity(ground).remove::<Conveyor>().insert(Sensor);
    game.steps(RATE);
    near_point(game.velocity(parcel), [1.0, -G], 0.01);
}

#[test]
fn friction_stops_a_block_in_v_squared_over_two_mu_g() {
    let mut game = Game::new();
    game.spawn((floor(), Friction::new(0.4)));
    let body = game.spawn((block(0.0, 0.5), Friction::new(0.4), LinearVelocity(vec2(4.0, 0.0))));
    game.steps(2 * RATE);
    near(game.drawn(body).x, 16.0 / (2.0 * 0.4 * G), 0.05);
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed() {
    let mut game = Game::weightless();
    game.spawn(floor());
    let bouncy = Restitution::new(0.5).with_combine(Combine::Max);
    let ball =
        game.spawn((RigidBody::Dynamic, Collider::circle(0.5), bouncy, at(0.0, 2.0), LinearVelocity(vec2(0.0, -6.0))));
    game.steps(RATE);
    near_point(game.velocity(ball), [0.0, 3.0], 0.02);
}

#[test]
fn layers_choose_what_meets() {
    let mut game = Game::new();
    game.spawn((floor(), CollisionLayers::new(0b01, 0b10).with_group(-1)));
    let layers = [(0b10, 0), (0b01, 0), (0b10, -1)]
        .map(|(category, group)| CollisionLayers::new(category, 0b01).with_group(group));
    let bodies = [0, 1, 2].map(|index| game.spawn((block(3.0 * index as f32, 0.5), layers[index])));
    game.steps(RATE);
    assert_eq!(bodies.map(|body| game.drawn(body).y > 0.0), [true, false, false]);
}

#[test]
fn a_group_matches_only_that_of_its_own_owner() {
    let mut game = Game::new();
    let [first, second] = [0.0, 1.0].map(|x| game.spawn(at(x, 0.0)));
    let own = |owner| CollisionLayers::default().with_own_group(-1, owner);
    game.spawn((floor(), own(first)));
    let layers = [own(first), own(second), CollisionLayers::default().with_group(-1)];
    let bodies = [0, 1, 2].map(|index| game.spawn((block(3.0 * index as f32, 0.5), layers[index])));
    game.steps(RATE);
    assert_eq!(bodies.map(|body| game.drawn(body).y > 0.0), [false, true, true]);
}

#[test]
fn a_one_way_platform_turns_with_its_entity() {
    let mut game = Game::new();
    let platform = (Collider::rectangle(0.2, 6.0), OneWayPlatform(Vec2::X), turned(at(0.0, 2.0), FRAC_PI_2));
    game.spawn((RigidBody::Static, children![platform]));
    let jumper = game.spawn((block(0.0, 0.0), LinearVelocity(vec2(0.0, 9.0))));
    game.steps(3 * RATE);
    near(game.drawn(jumper).y, 2.6, 0.01);
}

#[test]
fn a_conveyor_speeds_a_crate_up_at_mu_g_and_can_be_reversed() {
    let mut game = Game::new();
    let belt = game.spawn((floor(), Conveyor::new(2.0), Friction::new(0.5)));
    let cargo = game.spawn((block(0.0, 0.5), Friction::new(0.5)));
    game.steps(10);
    near(game.velocity(cargo).x, 0.5 * G * 10.0 * DT, 0.05);
    game.steps(RATE);
    near(game.velocity(cargo).x, 2.0, 0.01);
    game.get_mut::<Conveyor>(belt)[0].speed = -1.0;
    game.steps(RATE);
    near(game.velocity(cargo).x, -1.0, 0.01);
}

#[test]
fn a_conveyors_face_turns_and_mirrors_with_its_entity() {
    for mirror in [1.0, -1.0] {
        let mut game = Game::new();
        let belt = (Collider::rectangle(1.0, 40.0), Conveyor::from(Belt::face(Vec2::X, 2.0)));
        game.spawn((RigidBody::Static, scaled(mirror, 1.0), children![(belt, turned(at(0.0, -0.5), FRAC_PI_2))]));
        let cargo = game.spawn(block(0.0, 0.5));
        game.steps(RATE);
        near(game.velocity(cargo).x, 2.0 * mirror, 0.01);
    }
}

#[test]
fn a_collider_without_a_rigid_body_follows_a_move_in_the_engine() {
    let mut game = Game::new();
    let wall = game.spawn(Collider::circle(1.0));
    game.steps(1);
    game.physics_mut().body_mut(wall).unwrap().set_position([3.0, 0.0]).unwrap();
    game.steps(1);
    assert_eq!(game.drawn(wall), vec2(3.0, 0.0));
    game.physics_mut().engine_mut().shift_origin([0.0, 2.0]).unwrap();
    game.steps(1);
    assert_eq!(game.drawn(wall), vec2(3.0, -2.0));
}

#[test]
fn static_friction_holds_a_block_that_sliding_friction_would_not() {
    let mut game = Game::new();
    let sticky = Friction::new(0.2).with_static_coefficient(0.8);
    let (ground, body) = (game.spawn((floor(), sticky)), game.spawn((block(0.0, 0.5), sticky)));
    game.steps(RATE / 5);
    game.entity(body).insert(ExternalForce { force: vec2(0.5 * G, 0.0), torque: 0.0 });
    game.steps(RATE);
    near(game.drawn(body).x, 0.0, 0.01);
    for entity in [ground, body] {
        game.entity(entity).insert(Friction::new(0.2));
    }
    game.steps(RATE);
    near(game.velocity(body).x, (0.5 - 0.2) * G, 0.05);
}

#[test]
fn hits_and_queries_report_material_ids() {
    #[derive(Resource)]
    struct Felt([u16; 2]);

    let mut game = Game::new();
    let ground = game.spawn((floor(), MaterialId(7)));
    let body = game.spawn((block(0.0, 2.0), MaterialId(3), CollisionEventsEnabled));
    for (entity, ids) in [(ground, [7, 3]), (body, [3, 7])] {
        game.entity(entity).observe(move |hit: On<Hit>, mut commands: Commands| {
            assert_eq!(hit.material_ids, ids);
            commands.insert_resource(Felt(hit.material_ids));
        });
    }
    game.steps(RATE);
    assert_eq!(game.world().resource::<Felt>().0.iter().sum::<u16>(), 10);
    for id in [7, 0] {
        let found = game.query(|query| {
            let (from, filter) = (vec2(5.0, 1.0), SpatialFilter::default());
            let hit = query.cast_ray(from, vec2(5.0, -1.0), &filter).unwrap();
            [hit.material_id, query.nearest_point(from, 2.0, &filter).unwrap().material_id]
        });
        assert_eq!(found, [id; 2]);
        game.entity(ground).remove::<MaterialId>();
        game.steps(1);
    }
}

#[test]
fn a_disabled_collider_has_no_mass_and_stays_disabled_through_a_cut() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let body = game.spawn(block(0.0, 0.0));
    let shield = game.spawn((Collider::rectangle(1.0, 2.0), ColliderDisabled, at(2.0, 0.0), ChildOf(body)));
    let seen = |game: &mut Game| game.query(|query| query.overlap_point(vec2(2.0, 0.0), &SpatialFilter::default()));
    crate::cutting::slice_at(&mut game, 0.0);
    let right = crate::cutting::pieces(&mut game, body)[1];
    game.steps(1);
    near(game.body(right).mass(), 0.5, 1e-4);
    assert!(seen(&mut game).is_empty());
    game.entity(shield).remove::<ColliderDisabled>();
    game.steps(1);
    near(game.body(right).mass(), 2.5, 1e-4);
    assert_eq!(seen(&mut game), [shield]);
}

#[test]
fn an_ellipse_is_moved_turned_mirrored_and_sheared_with_its_entity() {
    near(area(&Collider::ellipse(4.0, 2.0)), 2.0 * PI, 0.05);
    for (scale, angle) in [([1.0, 1.0], 0.0), ([1.0, 1.0], 0.7), ([-2.0, 1.0], 0.7), ([0.5, 3.0], 2.0)] {
        let mut game = Game::weightless();
        let (outer, inner) = (Transform::from_scale(Vec2::from(scale).extend(1.0)), turned(at(3.0, 1.0), angle));
        let body = game.spawn((RigidBody::Dynamic, outer));
        game.spawn((Collider::ellipse(4.0, 2.0), inner, ChildOf(body)));
        game.steps(1);
        near(game.body(body).mass(), 2.0 * PI * f32::abs(scale[0] * scale[1]), 0.02);
        for turn in 0..12 {
            let rim = Vec2::from_angle(turn as f32 * PI / 6.0) * vec2(2.0, 1.0);
            for (share, count) in [(0.97, 1), (1.03, 0)] {
                let point = outer.transform_point(inner.transform_point((share * rim).extend(0.0))).truncate();
                assert_eq!(game.query(move |query| query.overlap_point(point, &SpatialFilter::default())).len(), count);
            }
        }
    }
}
