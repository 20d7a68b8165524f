//! Pairs of bodies that pass through each other.

use crate::common::*;
use crate::cutting::{pieces, slice_at};
use bevy_ecs::entity_disabling::Disabled;

fn pairs(game: &mut Game) -> usize {
    game.steps(1);
    game.physics().engine().ignored_pairs().count()
}

#[test]
fn a_body_falls_through_a_listed_body_that_comes_later() {
    let mut game = Game::new();
    let ground = game.spawn(());
    let (ghost, solid) = (game.spawn((block(0.0, 1.0), IgnoredBodies(vec![ground]))), game.spawn(block(3.0, 1.0)));
    game.steps(1);
    game.entity(ground).insert(floor());
    game.steps(RATE - 1);
    near(game.velocity(ghost).y, -G, 1e-3);
    near(game.drawn(solid).y, 0.5, 0.01);
}

#[test]
fn a_pair_is_ignored_while_either_body_lists_the_other() {
    let mut game = Game::weightless();
    let both = [0.0, 3.0].map(|x| game.spawn(block(x, 0.0)));
    for body in both {
        game.entity(body).insert(IgnoredBodies(both.into()));
    }
    assert_eq!(pairs(&mut game), 1);
    game.entity(both[0]).remove::<IgnoredBodies>();
    assert_eq!(pairs(&mut game), 1);
    for body in both {
        game.entity(body).insert(Disabled);
        assert_eq!(pairs(&mut game), 0);
        game.entity(body).remove::<Disabled>();
        assert_eq!(pairs(&mut game), 1);
    }
    game.get_mut::<IgnoredBodies>(both[1]).clear();
    assert_eq!(pairs(&mut game), 0);
}

#[test]
fn pieces_inherit_a_list_and_a_place_in_a_list() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let listed = game.spawn(block(5.0, 0.0));
    let whole = game.spawn((block(0.0, 0.0), IgnoredBodies(vec![listed])));
    let owner = game.spawn((block(-5.0, 0.0), IgnoredBodies(vec![whole])));
    slice_at(&mut game, 0.0);
    let pieces = pieces(&mut game, whole);
    let list = game.get::<IgnoredBodies>(owner);
    assert!(list.len() == 2 && pieces.iter().all(|piece| list.contains(piece)));
    game.entity(pieces[0]).remove::<IgnoredBodies>();
    assert_eq!(pairs(&mut game), 3);
    game.entity(owner).remove::<IgnoredBodies>();
    assert_eq!(pairs(&mut game), 1);
}
