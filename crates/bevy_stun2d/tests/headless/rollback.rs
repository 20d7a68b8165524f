//! Snapshots of the engine with its entities.

use crate::churn::{check, edit_among};
use crate::common::*;
use bevy_ecs::entity_disabling::Disabled;
use fastrand::Rng;

#[derive(Component, Clone, Debug, PartialEq)]
struct Aim(#[entities] Entity);

fn take(game: &mut Game) -> PhysicsSnapshot {
    PhysicsSnapshot::take(game.world()).unwrap()
}

fn hash(game: &Game) -> u64 {
    game.physics().engine().state_hash()
}

#[test]
fn a_cut_a_broken_joint_and_a_despawn_are_undone() {
    let mut game = Game::new();
    PhysicsSnapshot::include::<Aim>(&mut game.app);
    game.listen::<CollisionEnd>();
    let ground = game.spawn((floor(), CollisionEventsEnabled));
    let [plank, lamp, doomed] = [0.0, 5.0, 9.0].map(|x| game.spawn(block(x, 0.5)));
    let sprite = game.spawn((ChildOf(plank), at(0.3, 0.0)));
    let cord = game.spawn(Cord::new(None, vec2(9.0, 3.0), doomed, Vec2::Y, 0.1).with_links(2));
    let pond = game.spawn((WaterRegion::rectangle(1.0, 1.0), at(5.0, 0.0)));
    let hinge = game.spawn(Joint::revolute(None, lamp).with_break_force(100.0));
    let (hero, pooled) = (game.spawn(()), game.spawn((block(-5.0, 0.5), Disabled)));
    game.entity(lamp).insert(Aim(doomed));
    game.steps(5);
    let (snapshot, counts, before) = (take(&mut game), game.counts(), hash(&game));
    game.steps(5);
    let after = hash(&game);

    for _ in 0..2 {
        let mut ids = snapshot.restore(game.world());
        game.commands(|commands| commands.slice(vec2(0.0, -0.2), vec2(0.0, 2.0)));
        [doomed, cord, pond, pooled].into_iter().for_each(|entity| game.entity(ids.get_mapped(entity)).despawn());
        game.entity(lamp).insert((LinearVelocity(vec2(0.0, 50.0)), GravityScale(2.0)));
        game.entity(hero).insert(block(0.0, 9.0));
        game.app.insert_resource(Atmosphere::default());
        let bullet = game.spawn((at(0.0, 20.0), children![block(0.0, 0.0)]));
        game.frame(300);
        assert!(!game.exists(ids.get_mapped(hinge)) && !game.exists(ids.get_mapped(plank)));
        game.heard::<CollisionEnd>();

        let mut ids = snapshot.restore(game.world());
        let [plank, doomed, cord, pond, hinge, pooled] =
            [plank, doomed, cord, pond, hinge, pooled].map(|entity| ids.get_mapped(entity));
        assert_eq!((game.counts(), hash(&game)), (counts, before));
        assert!(!game.exists(bullet) && !game.has::<RigidBody>(hero) && !game.has::<GravityScale>(lamp));
        assert!(game.has::<Disabled>(pooled) && !game.world().contains_resource::<Atmosphere>());
        assert_eq!(game.get::<ChildOf>(sprite).parent(), plank);
        assert_eq!((game.get::<Aim>(lamp).0, game.get::<Cord>(cord).body2), (doomed, Some(doomed)));
        let physics = game.physics();
        assert!(physics.joint(hinge).is_some() && physics.cord(cord).is_some());
        assert_eq!(physics.engine().water(physics.water(pond).unwrap()).unwrap().tag, pond.to_bits());
        game.steps(5);
        assert_eq!(hash(&game), after);

        game.entity(sprite).remove::<ChildOf>();
        game.entity(plank).despawn();
        game.steps(1);
        let [end] = game.heard::<CollisionEnd>()[..] else { panic!("not one end") };
        assert!([[ground, plank], [plank, ground]].contains(&[end.body1, end.body2]));
    }
}

/// Random edits that do not depend on the ids of entities. It gives the hash after each step.
fn play(game: &mut Game, seed: u64) -> Vec<u64> {
    let mut rng = Rng::with_seed(seed);
    let step = |_| {
        let shapes =
            game.physics().engine().bodies().flat_map(|body| body.shapes().map(|it| it.tag()).chain([body.tag()]));
        let all: Vec<_> = shapes.map(Physics::entity).filter(|&entity| game.exists(entity)).collect();
        edit_among(game, &mut rng, &all);
        game.steps(1);
        hash(game)
    };
    (0..12).map(step).collect()
}

#[test]
fn random_edits_give_the_same_bits_after_a_detour_and_a_rollback() {
    for seed in seeds(2) {
        let (mut game, mut plain) = (Game::weightless(), Game::weightless());
        for round in 0..5 {
            let (seed, snapshot) = (100 * seed + round, take(&mut game));
            take(&mut plain);
            play(&mut game, !seed);
            snapshot.restore(game.world());
            assert_eq!(play(&mut game, seed), play(&mut plain, seed), "seed {seed}");
            check(&mut game);
            check(&mut plain);
        }
        forget_errors_about("child collider");
    }
}

#[test]
fn a_restore_marks_only_what_differs_as_changed() {
    let mut game = Game::new();
    let [ground, falling] = [game.spawn(floor()), game.spawn(block(0.0, 5.0))];
    game.steps(1);
    let snapshot = take(&mut game);
    game.steps(2);
    let ticks = |game: &mut Game| {
        let poses = [ground, falling].map(|it| game.entity(it).get_ref::<Transform>().unwrap().last_changed());
        (poses, game.entity(falling).get_ref::<Collider>().unwrap().last_changed())
    };
    let ([ground_before, falling_before], collider_before) = ticks(&mut game);
    snapshot.restore(game.world());
    let ([ground_after, falling_after], collider_after) = ticks(&mut game);
    assert_eq!((ground_after, collider_after), (ground_before, collider_before));
    assert_ne!(falling_after, falling_before);
}

#[test]
fn a_snapshot_needs_the_plugin_and_its_own_world() {
    let (mut game, mut other) = (Game::new(), Game::new());
    assert!(PhysicsSnapshot::take(&mut World::new()).is_none());
    expect_error(&["PhysicsPlugin"]);
    let body = other.spawn(block(0.0, 0.0));
    take(&mut game).restore(other.world());
    expect_error(&["another world"]);
    assert!(other.has::<RigidBody>(body));
}
