//! A bad value is logged once, by name, and loses nothing.

use crate::common::*;

const NAN: f32 = f32::NAN;

#[test]
fn a_bad_component_leaves_its_body_as_it_was() {
    let edits: [(fn(&mut EntityWorldMut), [&str; 2]); 17] = [
        (|it| _ = it.insert(Mass(-1.0)), ["Mass", "-1.0"]),
        (|it| _ = it.insert(LinearDamping(NAN)), ["LinearDamping", "NaN"]),
        (|it| _ = it.insert(LinearVelocity(Vec2::NAN)), ["LinearVelocity", "NaN"]),
        (|it| _ = it.insert(AngularVelocity(f32::INFINITY)), ["AngularVelocity", "inf"]),
        (|it| _ = it.insert(ExternalForce { force: Vec2::NAN, torque: 0.0 }), ["ExternalForce", "NaN"]),
        (|it| _ = it.insert(ExternalImpulse { impulse: Vec2::NAN, angular_impulse: 0.0 }), ["ExternalImpulse", "NaN"]),
        (|it| _ = it.insert(Fragile::new(1.0, 0)), ["Fragile", "pieces"]),
        (|it| _ = it.insert(Friction::new(-2.0)), ["Friction", "-2.0"]),
        (|it| _ = it.insert(Friction::new(0.5).with_static_coefficient(-3.0)), ["Friction", "-3.0"]),
        (|it| _ = it.insert(MaxLinearSpeed(-1.0)), ["MaxLinearSpeed", "-1.0"]),
        (|it| _ = it.insert(FloorFriction(Floor::new(NAN))), ["FloorFriction", "NaN"]),
        (|it| _ = it.insert(Collider::ellipse(-2.0, 1.0)), ["Collider", "-2.0"]),
        (|it| _ = it.insert(Conveyor::new(NAN)), ["Conveyor", "speed"]),
        (|it| _ = it.insert(OneWayPlatform(Vec2::ZERO)), ["OneWayPlatform", "zero"]),
        (|it| _ = it.insert(Collider::circle(NAN)), ["Collider", "radius"]),
        (
            |it| _ = it.insert(Collider::polygon([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 1.0]])),
            ["Collider", "cross"],
        ),
        (|it| it.get_mut::<Transform>().unwrap().translation.x = NAN, ["Transform", "NaN"]),
    ];
    let mut game = Game::weightless();
    for (edit, [component, value]) in edits {
        let body = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X), InterpolationDisabled));
        game.steps(1);
        edit(&mut game.entity(body));
        game.steps(5);
        expect_error(&[component, value, &body.to_string()]);
        near_point(game.drawn(body), [6.0 * DT, 0.0], 1e-5);
        assert_eq!((game.body(body).mass(), game.velocity(body)), (1.0, Vec2::X));
        game.entity(body).despawn();
    }
}

#[test]
fn what_is_refused_at_first_comes_once_it_is_mended() {
    let mut game = Game::weightless();
    let body = game.spawn((block(NAN, 0.0), Mass(2.0)));
    game.steps(3);
    expect_error(&["Transform", "position"]);
    game.entity(body).insert(Transform::from_scale(Vec3::ZERO));
    game.steps(3);
    expect_error(&["Collider", "no area"]);
    game.entity(body).insert(at(1.0, 0.0));
    game.steps(1);
    assert_eq!((game.counts(), game.body(body).mass()), ([1, 1, 0], 2.0));
}

#[test]
fn water_of_negative_size_is_refused() {
    let mut game = Game::new();
    game.spawn(WaterRegion::rectangle(-1.0, 1.0));
    game.steps(3);
    expect_error(&["WaterRegion"]);
    assert_eq!(game.physics().engine().waters().count(), 0);
}

#[test]
fn a_bad_joint_is_named() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0, 0.0));
    let part = game.spawn((Collider::circle(0.1), ChildOf(body)));
    for (joint, words) in [
        (Joint::weld(body, body), "same body"),
        (Joint::revolute(None, body).with_wrap(true), "does not apply"),
        (Joint::weld(None, part), "child collider"),
    ] {
        game.spawn(joint);
        game.steps(3);
        expect_error(&["Joint", words]);
    }
    let hinge = game.spawn(Joint::revolute(None, body));
    game.steps(1);
    game.get_mut::<Joint>(hinge).limit = Some([1.0, -1.0]);
    game.steps(3);
    expect_error(&["Joint", "limit"]);
    assert_eq!(game.counts()[2], 1);
}

#[test]
fn bad_settings_queries_and_cuts_do_nothing() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(0.0));
    expect_error(&["pixels_per_meter"]);
    game.app.insert_resource(Gravity(Vec2::NAN));
    let (body, nothing) = (game.spawn(block(0.0, 0.0)), game.spawn(()));
    game.steps(RATE);
    expect_error(&["Gravity"]);
    near(game.velocity(body).y, -9.81, 1e-3);

    assert_eq!(game.query(|query| query.cast_ray(Vec2::NAN, Vec2::ZERO, &Default::default())), None);
    expect_error(&["query", "NaN"]);
    game.commands(|commands| commands.slice(Vec2::NAN, Vec2::ZERO));
    expect_error(&["slice", "NaN"]);
    game.commands(|commands| commands.carve(Collider::segment(Vec2::ZERO, Vec2::X), Vec2::ZERO));
    expect_error(&["carve", "no area"]);
    game.commands(|commands| commands.shatter(body, Shatter::new(0).at(Vec2::ZERO)));
    expect_error(&["shatter", "pieces"]);
    game.commands(|commands| commands.shatter(nothing, Shatter::new(4).at(Vec2::ZERO)));
    expect_error(&["not a rigid body"]);
    assert_eq!(game.counts(), [1, 1, 0]);
}
