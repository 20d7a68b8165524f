//! Switching one shape or one joint off, and what a sensor refuses.

use super::*;
use stun2d::{Belt, Body, Character, Joint, Motor, QueryFilter, Result, Shape, Water};

#[test]
fn a_disabled_shape_holds_nothing_senses_nothing_and_is_not_seen() -> Result {
    let mut world = earth();
    let level = add(&mut world, Body::fixed());
    let shelf = Shape::rect(4.0, 1.0).offset([0.0, -0.5]).events(true);
    let shapes = world.add_shapes(level, [shelf, Shape::circle(50.0).sensor(true)])?;
    let block = add(&mut world, unit_box(0.0, 0.5));
    assert_eq!(beginnings_and_ends(&run(&mut world, 60)), [2, 0]);
    for &shape in &shapes {
        world.shape_mut(shape)?.set_enabled(false);
    }
    assert!(world.cast_ray([1.5, 1.0], [1.5, -2.0], QueryFilter::new().sensors(true))?.is_none());
    assert_eq!(beginnings_and_ends(&run_with_copies(&mut world, 60)), [0, 2]);
    assert_near!(world.body(block)?.position().y, 0.5 - 0.5 * G, 0.01);

    world.body_mut(level)?.set_position([0.0, -6.0])?;
    for &shape in &shapes {
        world.shape_mut(shape)?.set_enabled(true);
    }
    assert_eq!(beginnings_and_ends(&run(&mut world, 60)), [2, 0]);
    assert_near!(world.body(block)?.position().y, -5.5, 0.01);
    Ok(())
}

#[test]
fn a_disabled_shape_has_no_mass_and_no_lift_and_is_not_cut() -> Result {
    let mut world = earth();
    world.add_water(Water::rect([-20.0, -20.0], [20.0, 0.0]))?;
    let float = Shape::circle(3.0).offset([0.5, 0.0]).enabled(false);
    let raft = add(&mut world, Body::dynamic().shape(Shape::rect(4.0, 1.0).density(0.5)).shape(float));
    assert_eq!(world.body(raft)?.mass(), 2.0);
    run_with_copies(&mut world, 60);
    assert_near!(world.body(raft)?.position(), [0.0, 0.0], 1e-3);
    assert_eq!(world.slice_body(raft, [0.0, -1.0], [0.0, 1.0])?.len(), 2);
    let disabled: Vec<_> = world.shapes().filter(|shape| !shape.is_enabled()).map(|shape| shape.id()).collect();
    assert_eq!(disabled.len(), 1);
    world.remove_shape(disabled[0])?;
    world.validate()
}

#[test]
fn a_character_ducks_by_switching_off_its_head() -> Result {
    let mut world = grounded();
    add(&mut world, Body::fixed().at([3.0, 2.0]).shape(Shape::rect(1.0, 1.0)));
    let hero = add(&mut world, Body::kinematic().at([0.0, 0.51]).shape(Shape::circle(0.5)).character(Character::new()));
    let head = world.add_shape(hero, Shape::circle(0.5).offset([0.0, 1.5]))?;
    assert_near!(world.move_and_slide(hero, [5.0, 0.0])?.travel.x, 2.0, 0.02);
    world.shape_mut(head)?.set_enabled(false);
    world.character_mut(hero)?.walk(3.0)?;
    run_with_copies(&mut world, 120);
    assert!(world.body(hero)?.position().x > 5.0);
    Ok(())
}

#[test]
fn switches_are_in_the_hash() -> Result {
    let mut world = space();
    let level = add(&mut world, Body::fixed());
    let shape = world.add_shape(level, Shape::circle(1.0))?;
    let block = add(&mut world, unit_box(5.0, 0.0));
    let joint = world.add_joint(Joint::weld(None, block, [5.0, 0.0]))?;
    let first = world.state_hash();
    world.shape_mut(shape)?.set_enabled(false);
    let second = world.state_hash();
    world.joint_mut(joint)?.set_enabled(false);
    assert!(first != second && second != world.state_hash());
    Ok(())
}

#[test]
fn a_disabled_joint_lets_go_and_pulls_back_when_it_is_enabled() -> Result {
    let mut world = earth();
    let shelf = add(&mut world, Body::fixed().at([0.0, -6.0]).shape(Shape::rect(9.0, 1.0)));
    let lamp = add(&mut world, unit_box(0.0, 0.0));
    let weld = world.add_joint(Joint::weld(shelf, lamp, [0.0, 0.0]))?;
    run(&mut world, 60);
    assert!(!world.body(lamp)?.is_awake());
    world.joint_mut(weld)?.set_enabled(false);
    run_with_copies(&mut world, 30);
    assert_near!(world.body(lamp)?.position().y, -0.125 * G, 0.01);
    assert_near!(world.joint(weld)?.force(), [0.0, 0.0], 0.0);
    run(&mut world, 120);
    assert_near!(world.body(lamp)?.position().y, -5.0, 0.01);
    assert!(!world.body(lamp)?.is_awake());
    world.joint_mut(weld)?.set_enabled(true);
    run_with_copies(&mut world, 180);
    assert_near!(world.body(lamp)?.position(), [0.0, 0.0], 0.01);

    world.joint_mut(weld)?.set_enabled(false);
    world.slice_body(lamp, [0.2, -1.0], [0.2, 1.0])?;
    assert!(!world.joint(weld)?.is_enabled());
    world.remove_body(shelf)?;
    assert!(world.joint(weld).is_err());
    world.validate()
}

#[test]
fn a_gear_does_nothing_while_one_of_its_joints_is_disabled() -> Result {
    let mut world = space();
    let [driver, driven] = [0.0, 3.0].map(|x| add(&mut world, unit_box(x, 0.0)));
    let first = world.add_joint(Joint::revolute(None, driver, [0.0, 0.0]).motor(Motor::new(2.0, 100.0)))?;
    let second = world.add_joint(Joint::revolute(None, driven, [3.0, 0.0]).enabled(false))?;
    world.add_joint(Joint::gear(first, second, 1.0))?;
    run_with_copies(&mut world, 60);
    assert_eq!(world.body(driven)?.angular_velocity(), 0.0);
    world.joint_mut(second)?.set_enabled(true);
    run(&mut world, 30);
    assert_near!(world.body(driven)?.angular_velocity(), -2.0, 0.01);
    Ok(())
}

#[test]
fn a_belt_on_a_sensor_is_refused() -> Result {
    let mut world = space();
    let level = add(&mut world, Body::fixed());
    let (zone, belt) = (Shape::rect(1.0, 1.0).sensor(true), Belt::new(1.0));
    let shapes = world.add_shapes(level, [zone.clone(), Shape::rect(1.0, 1.0).belt(belt)])?;
    let outcomes = [
        world.add_shape(level, zone.belt(belt)).map(drop),
        world.shape_mut(shapes[0])?.set_belts(&[belt]),
        world.shape_mut(shapes[1])?.set_sensor(true),
    ];
    assert!(
        outcomes.into_iter().all(|outcome| outcome.is_err_and(|error| error.to_string().contains("`floor` field")))
    );
    Ok(())
}

#[test]
fn a_snapshot_with_a_belt_on_a_sensor_opens_without_the_belt() -> Result {
    let mut world = space();
    add(&mut world, Body::fixed().shape(Shape::rect(1.0, 1.0).events(true).belt(Belt::new(1.0))));
    let old = crate::altered::altered(&world.save(&[]), |bytes| {
        // In MessagePack, 0xC3 is true.
        let at = bytes.windows(7).position(|key| key == b"events\xC3").unwrap();
        bytes[at..][..6].copy_from_slice(b"sensor");
    });
    let world = World::load(&old)?.world;
    assert!(world.shapes().all(|shape| shape.is_sensor() && shape.belts().len() == 0));
    Ok(())
}
