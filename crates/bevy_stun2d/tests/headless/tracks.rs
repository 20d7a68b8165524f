//! Tracks.

use crate::common::*;

const LINKS: usize = 12;

fn wheel(x: f32) -> impl Bundle {
    (RigidBody::Kinematic, Collider::circle(0.5), at(x, 0.0), AngularVelocity(-2.0))
}

#[test]
fn a_track_waits_for_its_wheels_is_driven_by_them_and_leaves_nothing_behind() {
    let mut game = Game::new();
    game.listen::<WaterEnter>();
    let wheels = [game.spawn(wheel(-1.0)), game.spawn(())];
    let track = game.spawn(Track::new(wheels, LINKS as u32, 0.1).with_friction(2.0));
    game.spawn((WaterRegion(Water::rect([-0.2, -1.0], [0.2, 0.0]).density(0.01)), at(0.0, 0.0)));
    game.steps(1);
    assert!(game.physics().track(track).is_none());
    game.entity(wheels[1]).insert(wheel(1.0));
    game.steps(20);
    let top = game.physics().track(track).unwrap().links().max_by(|a, b| a.position().y.total_cmp(&b.position().y));
    near(top.unwrap().velocity().x, 1.0, 0.3);
    assert_eq!(game.heard::<WaterEnter>(), []);

    for is_replaced in [true, false] {
        game.commands(|commands| commands.slice(vec2(0.1, -2.0), vec2(0.1, 2.0)));
        assert!(game.counts()[0] > 2 + LINKS);
        if is_replaced {
            game.get_mut::<Track>(track).slack = 0.01;
        } else {
            game.entity(track).despawn();
        }
        game.steps(1);
        assert_eq!(game.counts()[0], if is_replaced { 2 + LINKS } else { 2 });
    }
}

#[test]
fn a_track_reports_that_it_breaks() {
    let mut game = Game::new();
    game.listen::<TrackBroken>();
    let wheels = [-1.0, 1.0].map(|x| game.spawn(wheel(x)));
    let track = game.spawn(Track::new(wheels, LINKS as u32, 0.1).with_break_force(0.01));
    game.steps(5);
    assert_eq!(game.heard::<TrackBroken>().first().map(|broken| broken.track), Some(track));
    assert!(!game.physics().track(track).unwrap().is_closed());
}
