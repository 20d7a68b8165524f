//! Locked axes, speed limits and friction with the floor.

use crate::common::*;
use crate::cutting::{pieces, slice_at};

#[test]
fn a_lock_holds_one_axis_until_it_is_removed() {
    let mut game = Game::new();
    game.app.insert_resource(Gravity(vec2(3.0, -4.0)));
    let (lift, tram) = (game.spawn((block(0.0, 0.0), LockedX)), game.spawn((block(9.0, 0.0), LockedY)));
    game.steps(RATE);
    near_point(game.velocity(lift), [0.0, -4.0], 1e-3);
    near_point(game.velocity(tram), [3.0, 0.0], 1e-3);
    game.entity(lift).remove::<LockedX>();
    game.steps(RATE);
    near_point(game.velocity(lift), [3.0, -8.0], 1e-3);
}

#[test]
fn a_fall_stops_gaining_at_the_speed_limit() {
    let mut game = Game::new();
    let body = game.spawn((block(0.0, 0.0), MaxLinearSpeed(2.0)));
    game.steps(RATE);
    near(game.velocity(body).y, -2.0, 1e-3);
    game.entity(body).remove::<MaxLinearSpeed>();
    game.steps(RATE);
    near(game.velocity(body).y, -2.0 - G, 1e-3);
}

#[test]
fn a_puck_slides_as_far_as_the_floor_lets_it() {
    let mut game = Game::weightless();
    let puck = game.spawn((block(0.0, 0.0), LinearVelocity(vec2(4.0, 0.0)), FloorFriction(Floor::new(2.0))));
    game.steps(3 * RATE);
    // v² / 2a.
    near_point(game.drawn(puck), [4.0, 0.0], 0.05);
    game.entity(puck).remove::<FloorFriction>().insert(LinearVelocity(Vec2::Y));
    game.steps(RATE);
    near_point(game.velocity(puck), [0.0, 1.0], 1e-5);
}

fn car() -> impl Bundle {
    let floor = Floor::new(0.0).tyre(Tyre::new([1.25, 0.0], 9.0)).tyre(Tyre::new([-1.25, 0.0], 9.0));
    (RigidBody::Dynamic, Collider::rectangle(4.0, 1.8), Mass(1000.0), FloorFriction(floor))
}

#[test]
fn changing_the_tyres_drives_and_steers_a_car() {
    let mut game = Game::weightless();
    let car = game.spawn(car());
    game.steps(RATE);
    for steering in [0.2f32, -0.1] {
        let mut floor = game.get_mut::<FloorFriction>(car);
        floor.tyres[0].angle = steering;
        floor.tyres[1].motor = Some(Motor::new(5.0, 3000.0));
        game.steps(4 * RATE);
        near(game.get::<AngularVelocity>(car).0, 5.0 * steering.tan() / 2.5, 0.01);
    }
}

#[test]
fn pieces_keep_their_restraints_and_their_own_tyres() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let car = game.spawn((car(), LockedY, MaxLinearSpeed(2.0)));
    slice_at(&mut game, 0.0);
    for (piece, x) in pieces(&mut game, car).into_iter().zip([-1.25, 1.25]) {
        game.entity(piece).insert(LinearVelocity(vec2(4.0 * x, 3.0)));
        game.steps(2);
        near_point(game.velocity(piece), [2.0 * f32::signum(x), 0.0], 1e-3);
        assert_eq!(game.get::<FloorFriction>(piece).tyres, [Tyre::new([x, 0.0], 9.0)]);
        assert_eq!(game.body(piece).floor().unwrap().tyres.len(), 1);
    }
}

#[test]
fn a_body_is_locked_in_every_way_that_any_component_says() {
    let mut game = Game::weightless();
    let push = ExternalForce { force: Vec2::ONE, torque: 1.0 };
    let body = game.spawn((block(0.0, 0.0), push, LockedAxes::ALL_LOCKED, LockedX));
    let is_moving = |game: &mut Game| {
        game.steps(1);
        [game.velocity(body).x, game.velocity(body).y, game.get::<AngularVelocity>(body).0].map(|speed| speed != 0.0)
    };
    assert_eq!(is_moving(&mut game), [false; 3]);
    game.entity(body).insert(LockedAxes::ROTATION_LOCKED);
    assert_eq!(is_moving(&mut game), [false, true, false]);
    game.entity(body).remove::<LockedX>();
    assert_eq!(is_moving(&mut game), [true, true, false]);
    game.entity(body).remove::<LockedAxes>();
    assert_eq!(is_moving(&mut game), [true; 3]);
}

#[test]
fn a_body_without_its_sleep_threshold_has_the_engines_default() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_meter(50.0));
    let [plain, body] = [game.spawn(block(0.0, 0.0)), game.spawn((block(5.0, 0.0), SleepThreshold(9.0)))];
    game.steps(1);
    assert_eq!(game.body(body).sleep_speed(), 9.0);
    game.entity(body).remove::<SleepThreshold>();
    game.steps(1);
    assert_eq!(game.body(body).sleep_speed(), game.body(plain).sleep_speed());
}
