//! Joints that are refused, break, are removed, or have the world edited around them.

use super::*;
use stun2d::{BodyType, Error, Event, Motor, Spring, Vec2};

/// The tags of the joints that broke, and of those that were removed.
fn losses(events: &[Event]) -> [Vec<u64>; 2] {
    let mut tags = [Vec::new(), Vec::new()];
    for event in events {
        match event {
            Event::JointBroken { joint, .. } => tags[0].push(joint.tag),
            Event::JointRemoved { joint, .. } => tags[1].push(joint.tag),
            _ => {}
        }
    }
    tags.iter_mut().for_each(|tags| tags.sort_unstable());
    tags
}

/// Two discs on hinges tagged 1 and 2, under a gear tagged 3.
fn gearbox() -> (World, [BodyId; 2], [JointId; 3]) {
    let (world, a, input) = rig(earth(), disc(0.0, 0.0), |b| Joint::revolute(None, b, [0.0, 0.0]).tag(1));
    let (mut world, b, output) = rig(world, disc(3.0, 0.0), |b| Joint::revolute(None, b, [3.0, 0.0]).tag(2));
    let gear = join(&mut world, Joint::gear(input, output, 1.0).tag(3));
    (world, [a, b], [input, output, gear])
}

#[test]
fn every_kind_breaks_once_and_only_past_its_strength() {
    const HERE: Vec2 = Vec2::ZERO;
    const ABOVE: Vec2 = Vec2::new(0.0, 3.0);
    let joints: [fn(BodyId) -> Joint; 10] = [
        |b| Joint::revolute(None, b, HERE),
        |b| Joint::prismatic(None, b, HERE, Vec2::X),
        |b| Joint::wheel(None, b, HERE, Vec2::Y).spring(Spring::new(3.0, 2.0)),
        |b| Joint::distance(None, b, ABOVE, HERE),
        |b| Joint::rope(None, b, ABOVE, HERE),
        |b| Joint::weld(None, b, HERE),
        |b| Joint::pulley(None, b, [Vec2::X, HERE], [ABOVE; 2]),
        |b| Joint::friction(None, b, HERE).max_force(100.0),
        |b| Joint::motor_to(None, b, HERE, 0.0),
        |b| Joint::target(b, HERE, HERE).spring(Spring::new(3.0, 2.0)),
    ];
    for joint in joints {
        for (strength, breaks) in [(22.0, false), (18.0, true)] {
            let (mut world, b, id) = rig(earth(), disc(0.0, 0.0), |b| joint(b).break_force(strength).tag(7));
            let kind = world.joint(id).unwrap().kind();
            assert_eq!(losses(&run(&mut world, 90)), [vec![7; breaks.into()], vec![]], "{kind:?} at {strength} N");
            assert_eq!(world.body(b).unwrap().position().y < -1.0, breaks);
        }
    }
}

#[test]
fn a_weld_breaks_by_torque() {
    for (strength, breaks) in [(45.0, false), (35.0, true)] {
        let (mut world, _, weld) =
            rig(earth(), disc(2.0, 0.0), |b| Joint::weld(None, b, [0.0, 0.0]).break_torque(strength));
        run(&mut world, 60);
        assert_eq!(world.joint(weld).is_err(), breaks, "40 N·m on {strength} N·m");
    }
}

#[test]
fn a_blow_breaks_a_joint_that_holds_the_weight() {
    let (mut world, b, hook) =
        rig(earth(), disc(0.0, 0.0), |b| Joint::revolute(None, b, [0.0, 0.0]).break_force(200.0));
    run(&mut world, 10);
    // 20 N·s within a sixtieth of a second is at least 1,200 N.
    world.body_mut(b).unwrap().apply_impulse([20.0, 0.0]).unwrap();
    run(&mut world, 2);
    assert!(world.joint(hook).is_err());
}

#[test]
fn a_gear_strips_under_too_much_torque() {
    let (mut world, [_, b], [input, _, gear]) = gearbox();
    world.joint_mut(gear).unwrap().set_break_torque(4.0).unwrap();
    world.joint_mut(input).unwrap().set_motor(Motor::new(100.0, 6.0)).unwrap();
    assert_eq!(losses(&run(&mut world, 60)), [[0u64; 0]; 2]);
    world.joint_mut(input).unwrap().set_motor(Motor::new(100.0, 10.0)).unwrap();
    assert_eq!(losses(&run(&mut world, 60)), [vec![3], vec![]]);
    assert_near!(world.body(b).unwrap().angular_velocity(), -3.0, 0.1);
}

#[test]
fn a_body_takes_its_joints_and_their_gears_with_it() {
    for gone in 0..2 {
        let (mut world, bodies, joints) = gearbox();
        world.remove_body(bodies[gone]).unwrap();
        assert_eq!(losses(&run(&mut world, 2)), [vec![], vec![gone as u64 + 1, 3]]);
        assert_eq!(world.joints().map(|joint| joint.id()).collect::<Vec<_>>(), [joints[1 - gone]]);
    }
}

#[test]
fn a_gear_goes_with_a_joint_that_is_removed_or_breaks() {
    let (mut world, _, [input, ..]) = gearbox();
    world.remove_joint(input).unwrap();
    assert_eq!(losses(&run(&mut world, 2)), [vec![], vec![3]]);
    assert!(matches!(world.remove_joint(input), Err(Error::Stale { .. })));

    let (mut world, _, [_, output, _]) = gearbox();
    world.joint_mut(output).unwrap().set_break_force(1.0).unwrap();
    assert_eq!(losses(&run(&mut world, 5)), [vec![2], vec![3]]);
}

#[test]
fn a_gear_works_again_after_its_wheel_was_static_or_disabled() {
    let (mut world, [_, b], [input, ..]) = gearbox();
    world.joint_mut(input).unwrap().set_motor(Motor::new(2.0, 50.0)).unwrap();
    world.body_mut(b).unwrap().set_body_type(BodyType::Static);
    run(&mut world, 30);
    assert_near!(world.joint(input).unwrap().angle(), 0.0, 0.005);
    world.body_mut(b).unwrap().set_body_type(BodyType::Dynamic);
    world.body_mut(b).unwrap().set_enabled(false);
    run(&mut world, 30);
    assert_near!(world.joint(input).unwrap().b().angular_velocity(), 2.0, 0.005);
    world.body_mut(b).unwrap().set_enabled(true);
    run(&mut world, 30);
    assert_near!(world.body(b).unwrap().angular_velocity(), -2.0, 0.005);
}

#[test]
fn joined_bodies_collide_only_if_asked_to() {
    let mut world = grounded();
    let (lower, upper) = (add(&mut world, unit_box(0.0, 0.5)), add(&mut world, unit_box(0.0, 1.5)));
    let rope = join(&mut world, Joint::rope(lower, upper, [0.0, 0.5], [0.0, 1.5]).collide_connected(true));
    run(&mut world, 60);
    assert_near!(world.body(upper).unwrap().position().y, 1.5, 0.01);
    world.joint_mut(rope).unwrap().set_collide_connected(false);
    run(&mut world, 60);
    assert_near!(world.body(upper).unwrap().position().y, 0.5, 0.01);
}

#[test]
fn anchors_in_the_world_move_with_the_origin() {
    let joints: [fn(BodyId) -> Joint; 4] = [
        |b| Joint::revolute(None, b, [0.0, 1.0]),
        |b| Joint::pulley(None, b, [[2.0, 0.0], [0.0, 0.0]], [[2.0, 3.0], [0.0, 3.0]]),
        |b| Joint::motor_to(None, b, [0.0, 0.0], 0.0),
        |b| Joint::target(b, [0.0, 0.0], [0.0, 0.0]),
    ];
    for joint in joints {
        let (mut world, b, _) = rig(earth(), disc(0.0, 0.0), joint);
        world.shift_origin([100.0, -50.0]).unwrap();
        run(&mut world, 60);
        assert_near!(world.body(b).unwrap().position(), [-100.0, 50.0], 0.015);
    }
}

#[test]
fn a_bad_joint_is_refused_by_the_name_of_its_fault() {
    let (mut world, [a, b], [input, _, gear]) = gearbox();
    let (hinge, before) = (|| Joint::revolute(a, b, [0.0, 0.0]), world.state_hash());
    let cases = [
        ("b", Joint::weld(a, a, [0.0, 0.0])),
        ("anchor", Joint::weld(a, b, [f32::NAN, 0.0])),
        ("axis", Joint::prismatic(a, b, [0.0, 0.0], [0.0, 0.0])),
        ("limit", hinge().limit(1.0, -1.0)),
        ("motor.max", hinge().motor(Motor::new(1.0, -1.0))),
        ("spring.hertz", hinge().spring(Spring::new(f32::NAN, 1.0))),
        ("length", hinge().length(1.0)),
        ("joint_b", Joint::gear(input, input, 1.0)),
        ("joint_b", Joint::gear(input, gear, 1.0)),
    ];
    for (expected, joint) in cases {
        let error = world.add_joint(joint).unwrap_err();
        assert!(matches!(&error, Error::Invalid { place, .. } if place == expected), "{error} is not about {expected}");
    }
    assert_eq!(world.state_hash(), before);
}
