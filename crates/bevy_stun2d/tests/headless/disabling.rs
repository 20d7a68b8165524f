//! Entities that are taken out of play for a time.

use crate::common::*;

#[derive(Component)]
struct Pooled;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Stashed;

fn hide_and_show<C: Component>(marker: fn() -> C) {
    let mut game = Game::weightless();
    game.world().register_disabling_component::<C>();
    let root = game.spawn(at(0.0, 9.0));
    let body = game.spawn((block(0.0, 0.0), ChildOf(root)));
    let others = [
        game.spawn(Joint::revolute(None, body)),
        game.spawn(Cord::hanging(None, vec2(5.0, 0.0), 1.0, 0.1).with_links(2)),
        game.spawn(WaterRegion::rectangle(1.0, 1.0)),
        game.spawn(ForceField::uniform(1.0, 1.0, Vec2::Y)),
    ];
    let census = |game: &mut Game| {
        game.steps(1);
        let engine = game.physics().engine();
        (game.counts(), engine.waters().count(), engine.fields().count())
    };
    let all = census(&mut game);
    assert_eq!(all, ([3, 3, 3], 1, 1));

    game.entity(body).insert(marker());
    assert_eq!(census(&mut game), ([2, 2, 2], 1, 1));
    others.into_iter().for_each(|other| _ = game.entity(other).insert(marker()));
    assert_eq!(census(&mut game), ([0, 0, 0], 0, 0));

    // A hidden parent still places its child.
    game.entity(root).insert(marker());
    others.into_iter().chain([body]).for_each(|entity| _ = game.entity(entity).remove::<C>());
    assert_eq!(census(&mut game), all);
    near_point(game.body(body).position(), [0.0, 9.0], 1e-5);
}

#[test]
fn any_disabling_component_takes_things_out_of_the_engine_until_it_goes() {
    hide_and_show(|| Pooled);
    hide_and_show(|| Stashed);
}

#[test]
fn a_disabled_animated_body_comes_back_where_its_transform_is() {
    let mut game = Game::new();
    let lift = game.spawn((RigidBody::Animated, Collider::circle(1.0)));
    game.steps(1);
    game.entity(lift).insert((RigidBodyDisabled, at(5.0, 0.0)));
    game.steps(2);
    game.entity(lift).remove::<RigidBodyDisabled>();
    game.steps(1);
    near_point(game.body(lift).position(), [5.0, 0.0], 1e-6);
    assert_eq!(game.velocity(lift), Vec2::ZERO);
}
