//! Random edits, after each of which the engine and the entities must agree.

use crate::common::*;
use fastrand::Rng;

fn edit(game: &mut Game, rng: &mut Rng) {
    let all: Vec<_> = game.world().query_filtered::<Entity, With<Transform>>().iter(game.app.world()).collect();
    edit_among(game, rng, &all);
}

pub fn edit_among(game: &mut Game, rng: &mut Rng, all: &[Entity]) {
    let point = vec2(rng.f32(), rng.f32()) * 6.0 - 3.0;
    let pose = turned(at(point.x, point.y), rng.f32());
    let (Some(&a), Some(&b), true) = (rng.choice(all), rng.choice(all), all.len() > 5) else {
        game.spawn((block(point.x, point.y), CollisionEventsEnabled, children![(Collider::circle(0.4), at(0.7, 0.0))]));
        return;
    };
    let kinds = [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Animated, RigidBody::Static];
    let is_below_a = |game: &Game| {
        std::iter::successors(Some(b), |&it| game.app.world().get(it).map(ChildOf::parent)).any(|it| it == a)
    };
    match rng.u32(..18) {
        0 | 1 => game.entity(a).despawn(),
        2 => _ = game.entity(a).insert(kinds[rng.usize(..4)]),
        3 => _ = game.entity(a).remove::<RigidBody>(),
        4 => _ = game.entity(a).insert(Collider::capsule(0.3, 1.0)),
        5 => _ = game.entity(a).remove::<Collider>(),
        6 if !is_below_a(game) => _ = game.entity(a).insert(ChildOf(b)),
        7 => _ = game.entity(a).remove::<ChildOf>(),
        8 => _ = game.entity(a).insert(pose),
        9 => game.commands(|commands| commands.slice(point * 9.0, point * -9.0)),
        10 => game.commands(|commands| commands.carve(Collider::circle(0.6), point)),
        11 => _ = game.entity(a).insert((Cuttable(true), Fragile::new(2.0, 3))),
        12 if a != b && game.has::<RigidBody>(a) && game.has::<RigidBody>(b) => _ = game.spawn(Joint::rope(a, b)),
        13 => _ = game.entity(a).insert(Sleeping),
        14 => _ = game.entity(a).remove::<(Sleeping, RigidBodyDisabled)>(),
        15 => _ = game.entity(a).insert(RigidBodyDisabled),
        16 => _ = game.entity(a).insert(LinearVelocity(point)),
        _ => _ = game.spawn((block(point.x, point.y), Sensor)),
    }
}

pub fn check(game: &mut Game) {
    // A paused step shows the true poses.
    game.steps(1);
    game.physics_mut().set_paused(true);
    game.steps(1);
    game.physics_mut().set_paused(false);

    let engine = game.physics().engine();
    for body in engine.bodies() {
        assert_eq!(game.body(Physics::entity(body.tag())).id(), body.id());
        for shape in body.shapes() {
            let collider = Physics::entity(shape.tag());
            let mut lineage =
                std::iter::successors(Some(collider), |&it| game.app.world().get(it).map(ChildOf::parent));
            assert_eq!(lineage.find(|&it| game.has::<RigidBody>(it)).unwrap_or(collider).to_bits(), body.tag());
        }
    }
    for joint in engine.joints() {
        let Joint { body1, body2, .. } = *game.get(Physics::entity(joint.tag()));
        assert_eq!((body1.map(Entity::to_bits), body2.to_bits()), (joint.a().map(|a| a.tag()), joint.b().tag()));
    }
    let parts: usize = game.world().query::<&Collider>().iter(game.app.world()).map(|it| it.parts().len()).sum();
    assert_eq!(game.counts()[1], parts);
    for (entity, kind) in game.world().query::<(Entity, &RigidBody)>().iter(game.app.world()) {
        if *kind == RigidBody::Dynamic {
            let body = game.body(entity);
            near_point(body.position(), game.drawn(entity).into(), 1e-3);
            assert_eq!(game.has::<Sleeping>(entity), body.is_enabled() && !body.is_awake());
            assert_eq!(game.velocity(entity), body.velocity().into());
        }
    }
}

#[test]
fn the_engine_and_the_entities_agree_after_any_edits() {
    for seed in seeds(4) {
        let (mut game, mut rng) = (Game::weightless(), Rng::with_seed(seed));
        game.listen::<CollisionStart>();
        game.listen::<CollisionEnd>();
        for _ in 0..40 {
            for _ in 0..4 {
                edit(&mut game, &mut rng);
                game.frame(rng.u32(..90));
            }
            check(&mut game);
        }
        let all: Vec<_> = game.world().query_filtered::<Entity, With<Transform>>().iter(game.app.world()).collect();
        all.into_iter().for_each(|entity| _ = game.world().try_despawn(entity));
        game.steps(2);
        assert_eq!(game.counts(), [0, 0, 0], "seed {seed}");
        assert_eq!(game.world().query::<&Joint>().iter(game.app.world()).count(), 0, "seed {seed}");
        assert_eq!(game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len(), "seed {seed}");
        forget_errors_about("child collider");
    }
}
