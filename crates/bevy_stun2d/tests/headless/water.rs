//! Water on entities.

use crate::common::*;

fn raft(x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::rectangle(4.0, 1.0), ColliderDensity(0.25), at(x, y))
}

#[test]
fn a_raft_floats_at_the_depth_of_its_density_wherever_the_water_is() {
    let mut game = Game::new();
    let pond = |x| (WaterRegion::rectangle(10.0, 5.0), at(x, -5.0).with_scale(Vec3::splat(2.0)));
    let [(_, still_raft), (moved_pond, moved_raft)] =
        [50.0, 100.0].map(|x| (game.spawn(pond(x)), game.spawn(raft(x, 1.0))));
    game.steps(RATE / 2);
    game.entity(moved_pond).insert(turned(at(100.0, -3.0), FRAC_PI_2));
    game.get_mut::<WaterRegion>(moved_pond).density = 0.5;
    game.steps(10 * RATE);
    near(game.drawn(still_raft).y, 0.5 - 0.25, 0.01);
    near(game.drawn(moved_raft).y, 2.0 + 0.5 - 0.5, 0.01);
}

#[test]
fn water_on_a_body_goes_with_it() {
    let mut game = Game::weightless();
    let tanker = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X / DT), WaterRegion::rectangle(1.0, 1.0)));
    game.steps(4);
    assert_eq!(game.physics().engine().water_at([3.0, 0.0]), Some(game.physics().water(tanker).unwrap()));
}

#[test]
fn a_stay_in_water_begins_and_ends_with_events() {
    let mut game = Game::new();
    game.listen::<WaterEnter>();
    game.listen::<WaterExit>();
    let pond = game.spawn((WaterRegion::rectangle(20.0, 10.0), at(0.0, -5.0)));
    let raft = game.spawn(raft(0.0, 0.5 + 0.8));
    game.steps(3 * RATE);
    let [entry] = game.heard::<WaterEnter>()[..] else { panic!("not one entry") };
    assert_eq!((entry.body, entry.water), (raft, pond));
    near(entry.speed, (2.0 * G * 0.8).sqrt(), G * DT * 1.5);

    game.entity(pond).despawn();
    game.steps(1);
    let [exit] = game.heard::<WaterExit>()[..] else { panic!("not one exit") };
    assert_eq!((exit.body, exit.water), (raft, pond));
    assert_eq!(game.physics().engine().waters().count(), 0);
}
