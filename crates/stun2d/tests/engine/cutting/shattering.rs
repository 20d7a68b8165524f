//! Shattering, on request and of fragile bodies.

use super::Totals;
use crate::common::*;
use stun2d::{Body, BodyType, Event, Fragile, Joint, Shape, Shatter};

fn splits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Split { .. })).count()
}

#[test]
fn a_seed_gives_the_same_shards_and_they_carry_on_as_the_whole_did() {
    let mut whole = space();
    let id = add(&mut whole, Body::dynamic().shape(Shape::circle(2.0)).velocity([3.0, 0.0]).angular_velocity(2.0));
    let hashes = [1, 1, 2].map(|seed| {
        let mut world = whole.clone();
        assert_eq!(world.shatter(id, Shatter::new(30).at([1.0, 0.0]).seed(seed)).unwrap().len(), 30);
        Totals::of(&whole).assert_kept(&world, 1e-4);
        world.state_hash()
    });
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

#[test]
fn what_cannot_shatter_stays_and_bad_values_are_refused() {
    let mut world = space();
    let wire = add(&mut world, Body::dynamic().shape(Shape::segment([0.0, 0.0], [1.0, 0.0])));
    let speck = add(&mut world, Body::dynamic().shape(Shape::rect(0.004, 0.004)));
    for id in [wire, speck] {
        assert_eq!(world.shatter(id, Shatter::new(5).at([0.0, 0.0])), Ok(Vec::new()));
        assert!(
            world.shatter(id, Shatter::new(u32::MAX).at([0.0, 0.0])).unwrap_err().to_string().starts_with("pieces is")
        );
    }
    let error = world.add_body(Body::dynamic().fragile(Fragile::new(-1.0, 5))).unwrap_err();
    assert!(error.to_string().starts_with("fragile.speed is -1"));
    assert_eq!(world.bodies().count(), 2);
}

#[test]
fn a_fragile_body_breaks_once_and_only_above_its_speed() {
    // A fall of 1.8 m ends at 6 m/s.
    for (fall, pieces) in [(1.6, 0), (2.0, 5), (200.0, 5)] {
        let mut world = grounded();
        add(&mut world, unit_box(0.0, 0.5 + fall).fragile(Fragile::new(6.0, 5)));
        assert_eq!(splits(&run(&mut world, 420)), pieces, "after a fall of {fall} m");
        assert!(world.bodies().skip(1).all(|body| body.center().y > 0.0 && body.fragile().is_some() == (pieces == 0)));
    }
}

#[test]
fn a_stone_goes_through_a_static_window() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(Shape::rect(0.1, 3.0)).fragile(Fragile::new(3.0, 12)));
    let stone = Body::dynamic().at([-2.0, 0.3]).velocity([20.0, 0.0]).shape(Shape::circle(0.2).density(20.0));
    let stone = add(&mut world, stone);
    let momentum = Totals::of(&world).momentum;
    assert_eq!(splits(&run(&mut world, 30)), 12);
    assert!(world.bodies().all(|body| body.body_type() == BodyType::Dynamic));
    assert!(world.body(stone).unwrap().velocity().x > 15.0);
    assert_near!(Totals::of(&world).momentum, momentum, 0.01);
}

#[test]
fn two_fragile_bodies_break_each_other_and_keep_their_momentum() {
    let mut world = space();
    add(&mut world, unit_box(0.0, 0.0).fragile(Fragile::new(3.0, 4)).awake(false));
    add(&mut world, unit_box(-2.0, 0.2).fragile(Fragile::new(3.0, 6)).velocity([8.0, 0.0]));
    assert_eq!(splits(&run(&mut world, 30)), 10);
    assert_near!(Totals::of(&world).momentum, [8.0, 0.0], 1e-3);
}

#[test]
fn a_body_that_takes_the_place_of_a_fragile_one_is_not_fragile() {
    let mut world = space();
    let vase = add(&mut world, unit_box(0.0, 0.0));
    world.body_mut(vase).unwrap().set_fragile(Fragile::new(1.0, 2)).unwrap();
    world.body_mut(vase).unwrap().set_body_type(BodyType::Static);
    assert!(world.body(vase).unwrap().fragile().is_some());
    world.remove_body(vase).unwrap();
    let next = add(&mut world, unit_box(0.0, 0.0));
    assert_eq!((world.body(next).unwrap().fragile(), world.validate()), (None, Ok(())));
}

#[test]
fn a_break_keeps_the_momentum_of_all_that_takes_part() {
    let stone = |x: f32, y: f32, speed: f32| {
        Body::dynamic().at([x, y]).velocity([speed, 0.0]).shape(Shape::circle(0.2).density(20.0))
    };
    let others = [unit_box(1.0, 0.0), stone(-2.0, -0.25, 10.0), stone(2.0, 0.0, -10.0), stone(-2.5, 0.25, 10.0)];
    for (place, other) in others.into_iter().enumerate() {
        let mut world = space();
        add(&mut world, unit_box(0.0, 0.0).fragile(Fragile::new(3.0, 6)));
        let (striker, other) = (add(&mut world, stone(-2.0, 0.25, 10.0)), add(&mut world, other));
        if place == 3 {
            world.add_joint(Joint::weld(striker, other, [-2.25, 0.25])).unwrap();
        }
        let momentum = Totals::of(&world).momentum;
        assert_eq!(splits(&run(&mut world, 30)), 6);
        assert_near!(Totals::of(&world).momentum, momentum, 0.01, "the momentum in case {place}");
    }
}

#[test]
fn a_flat_landing_is_as_hard_as_its_faster_corner() {
    // The corners of its base come down at 2 and at 8 m/s.
    for (speed, pieces) in [(7.5, 4), (8.5, 0)] {
        let mut world = space();
        add(&mut world, ground());
        add(&mut world, unit_box(0.0, 0.5).velocity([0.0, -5.0]).angular_velocity(6.0).fragile(Fragile::new(speed, 4)));
        assert_eq!(splits(&run(&mut world, 1)), pieces);
    }
}

#[test]
fn shards_stay_above_a_thin_floor() {
    for (speed, start) in [6.0, 12.0].into_iter().flat_map(|speed| (0..20).map(move |start| (speed, start as f32))) {
        let mut world = earth();
        add(&mut world, Body::fixed().shape(Shape::segment([-50.0, 0.0], [50.0, 0.0])));
        let vase = Body::dynamic().at([0.0, 1.2 + 0.01 * start]).velocity([0.0, -speed]).shape(Shape::circle(0.5));
        add(&mut world, vase.fragile(Fragile::new(3.0, 12)));
        assert_eq!(splits(&run(&mut world, 40)), 12);
        assert!(world.bodies().skip(1).all(|shard| shard.center().y > 0.0), "at {speed} m/s from start {start}");
    }
}

#[test]
fn the_shards_of_a_one_way_ledge_land_on_the_floor() {
    let mut world = grounded();
    let ledge = add(&mut world, Body::fixed().at([0.0, 2.0]).shape(Shape::rect(3.0, 0.2).one_way([0.0, 1.0])));
    let shards = world.shatter(ledge, Shatter::new(6).at([0.0, 2.1]).seed(1)).unwrap();
    run(&mut world, 120);
    assert!(shards.iter().all(|shard| (0.0..0.3).contains(&world.body(shard.body).unwrap().center().y)));
}

#[test]
fn a_hit_that_a_touching_ball_passes_on_shatters_glass() {
    let mut world = space();
    let ball = |x: f32| Body::dynamic().at([x, 0.0]).shape(Shape::circle(0.2).restitution(0.8));
    let glass = add(&mut world, unit_box(0.7, 0.0).fragile(stun2d::Fragile::new(3.0, 5)));
    add(&mut world, ball(0.0));
    add(&mut world, ball(-1.5).velocity([30.0, 0.0]));
    run(&mut world, 10);
    assert!(world.body(glass).is_err());
}
