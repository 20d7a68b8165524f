//! The fixed schedule: interpolation, pausing, ordering, and results that do not depend on the frame rate.

use crate::common::*;

/// A body that moves 1 m and turns 0.1 rad in each step.
fn mover() -> impl Bundle {
    (block(0.0, 0.0), LinearVelocity(Vec2::X / DT), AngularVelocity(0.1 / DT))
}

#[test]
fn a_body_is_drawn_one_step_behind_at_a_steady_pace() {
    let mut game = Game::weightless();
    let body = game.spawn(mover());
    game.steps(1);
    for frame in 1..20 {
        game.frame(30);
        let steps = 0.3 * frame as f32;
        near(game.drawn(body).x, steps, 1e-4);
        near(game.get::<Transform>(body).right().y, (0.1 * steps).sin(), 1e-3);
    }
}

#[test]
fn an_extrapolated_body_is_drawn_with_no_delay_and_simulated_as_any_other() {
    let mut game = Game::weightless();
    let body = game.spawn((mover(), CenterOfMass(Vec2::Y), TransformExtrapolation));
    game.steps(1);
    for frame in 1..=10 {
        game.frame(30);
        let steps = 1.0 + 0.3 * frame as f32;
        let center = game.get::<Transform>(body).transform_point(Vec3::Y).truncate();
        near_point(center, [steps, 1.0], 1e-3);
        near(game.get::<Transform>(body).right().y, (0.1 * steps).sin(), 1e-3);
    }
    near_point(game.body(body).center(), [4.0, 1.0], 1e-4);
}

#[test]
fn in_a_schedule_that_is_not_fixed_a_step_is_as_long_as_its_frame() {
    let mut game = Game::with(PhysicsPlugin::default().in_schedule(Update));
    let body = game.spawn((mover(), GravityScale(0.0)));
    game.frame(30);
    game.frame(150);
    near(game.drawn(body).x, 1.8, 1e-4);
}

#[test]
fn fixed_systems_see_the_true_pose_on_either_side_of_the_step() {
    #[derive(Resource, Default)]
    struct Sightings(Vec<f32>);
    let mut game = Game::weightless();
    game.spawn(mover());
    let look = |body: Single<&Transform>, mut seen: ResMut<Sightings>| seen.0.push(body.translation.x);
    game.app.init_resource::<Sightings>().add_systems(FixedUpdate, look);
    game.app.add_systems(FixedPostUpdate, look.after(PhysicsSystems::Writeback));
    (0..5).for_each(|_| game.frame(70));
    assert_eq!(game.app.world().resource::<Sightings>().0, [0.0, 1.0, 1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn a_teleport_between_steps_holds_and_is_not_smeared() {
    let mut game = Game::weightless();
    let body = game.spawn(mover());
    game.frame(120);
    game.get_mut::<Transform>(body).translation.x = 100.0;
    game.frame(30);
    assert_eq!(game.drawn(body).x, 100.0);
    game.frame(75);
    near(game.drawn(body).x, 100.25, 1e-4);
    near(game.body(body).angle(), 0.2, 1e-3);
}

#[test]
fn aiming_a_body_in_each_frame_does_not_slow_it() {
    let mut game = Game::weightless();
    let body = game.spawn((block(0.0, 0.0), LinearVelocity(Vec2::X / DT)));
    for frame in 1..=20 {
        game.get_mut::<Transform>(body).rotation = Quat::from_rotation_z(0.1 * frame as f32);
        game.frame(50);
    }
    near(game.body(body).position().x, 10.0, 1e-4);
    near(game.body(body).angle(), 2.0, 1e-4);
}

#[test]
fn a_paused_world_holds_still_but_takes_edits() {
    let mut game = Game::weightless();
    let body = game.spawn(mover());
    game.steps(2);
    game.physics_mut().set_paused(true);
    let late = game.spawn((block(0.0, 9.0), ExternalForce { force: Vec2::X, torque: 0.0 }));
    game.steps(1);
    for _ in 0..10 {
        game.frame(70);
        near(game.drawn(body).x, 2.0, 1e-5);
    }
    assert_eq!(game.query(|query| query.overlap_point(vec2(0.0, 9.0), &Default::default())), [late]);
    game.physics_mut().set_paused(false);
    game.steps(1);
    near(game.body(body).position().x, 3.0, 1e-5);
    near(game.velocity(late).x, DT, 1e-6);
}

/// A heap that is added to, thinned out and sliced, while `clutter` other entities come and go in each frame.
fn heap(frame: u32, clutter: usize) -> Vec<[u32; 3]> {
    #[derive(Component)]
    struct Decoration;
    let mut game = Game::with(PhysicsPlugin::default());
    game.spawn((floor(), Conveyor::new(0.5)));
    let play = move |mut commands: Commands, mut step: Local<u32>, mut bodies: Local<Vec<Entity>>| {
        *step += 1;
        for column in (0..3).filter(|_| *step % 10 == 1) {
            let mut body = commands.spawn(block(1.1 * column as f32 + 0.01 * *step as f32, 3.0));
            if (column + clutter).is_multiple_of(2) {
                body.insert(Decoration);
            }
            bodies.push(body.id());
        }
        match *step {
            30 => bodies.drain(..2).for_each(|body| commands.entity(body).despawn()),
            60 => commands.slice(vec2(-9.0, 0.2), vec2(9.0, 2.0)),
            _ => {}
        }
    };
    game.app.add_systems(FixedUpdate, play);
    for _ in 0..70 * 100 / frame {
        let others: Vec<_> =
            (0..clutter).map(|index| if index < 3 { game.spawn(at(0.0, 0.0)) } else { game.spawn(()) }).collect();
        others.into_iter().for_each(|other| game.entity(other).despawn());
        game.frame(frame);
    }
    let bodies = game.physics().engine().bodies();
    bodies.map(|body| [body.position().x, body.position().y, body.angle()].map(f32::to_bits)).collect()
}

#[test]
fn frame_rate_and_other_entities_change_no_bit() {
    let plain = heap(100, 0);
    assert!(plain.len() > 1 + 21 - 2, "nothing was sliced");
    assert_eq!(heap(40, 201), plain);
    assert_eq!(heap(250, 3), plain);
}

#[test]
fn threads_change_no_bit() {
    /// The engine calls on its threads from this many awake bodies.
    const CROWD: usize = 400;
    let hash = |threads| {
        let mut game = Game::with(PhysicsPlugin::default().with_threads(threads));
        game.spawn((floor(), Conveyor::new(0.5)));
        for index in 0..CROWD + 20 {
            let (column, row) = ((index % 70) as f32, (index / 70) as f32);
            game.spawn(block(1.1 * column + 0.3 * row - 40.0, 0.5 + row));
        }
        game.steps(8);
        let counts = game.physics().engine().counts();
        assert!(counts.awake_bodies >= CROWD && counts.contacts >= CROWD, "{counts:?}");
        game.physics().engine().state_hash()
    };
    assert_eq!(hash(2), hash(1));
}

#[test]
fn the_plugin_gives_the_bits_that_the_engine_alone_does() {
    use stun2d::{Body, Shape};
    let (mut game, mut alone) = (Game::new(), stun2d::World::new([0.0, -G]));
    game.spawn(floor());
    alone.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(100.0, 1.0))).unwrap();
    for index in 0..6 {
        let [x, y] = [0.3 * index as f32, 1.0 + 1.5 * index as f32];
        game.spawn(block(x, y));
        alone.add_body(Body::dynamic().at([x, y]).shape(Shape::rect(1.0, 1.0))).unwrap();
    }
    (0..250).for_each(|_| game.frame(60));
    (0..150).for_each(|_| alone.step(DT).unwrap());
    let poses = |world: &stun2d::World| world.bodies().map(|body| body.transform()).collect::<Vec<_>>();
    assert_eq!(poses(game.physics().engine()), poses(&alone));
}

#[test]
fn other_entities_do_not_change_the_hash() {
    let hash = |others: usize| {
        let mut game = Game::new();
        (0..others).for_each(|_| _ = game.spawn(()));
        game.spawn(floor());
        game.spawn(block(0.0, 1.0));
        game.steps(30);
        game.physics().engine().state_hash()
    };
    assert_eq!(hash(5), hash(0));
}
