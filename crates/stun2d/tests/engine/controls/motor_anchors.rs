//! A motor joint with an anchor on its body.

use super::*;
use stun2d::{Joint, Result};

#[test]
fn a_motor_joint_drives_the_origin_to_its_offset_wherever_its_anchor_is() -> Result {
    let mut world = space();
    let block = add(&mut world, unit_box(0.0, 0.0));
    let motor = world.add_joint(Joint::motor_to(None, block, [2.0, 1.0], 1.0).local_anchor_b([0.5, 0.5]))?;
    let twin = world.joint(motor)?.definition();
    world.remove_joint(motor)?;
    let motor = world.add_joint(twin)?;
    run_with_copies(&mut world, 90);
    assert_near!(world.body(block)?.position(), [2.0, 1.0], 1e-3);

    world.joint_mut(motor)?.set_target([-1.0, 0.0])?;
    world.joint_mut(motor)?.set_target_angle(-0.5)?;
    assert_near!(world.joint(motor)?.target().unwrap(), [-1.0, 0.0], 1e-6);
    run(&mut world, 90);
    assert_near!(world.body(block)?.position(), [-1.0, 0.0], 1e-3);
    assert_near!(world.body(block)?.angle(), -0.5, 1e-3);
    Ok(())
}

#[test]
fn a_motor_joint_carries_a_weight_at_its_anchor() -> Result {
    let mut world = earth();
    let block = add(&mut world, unit_box(0.0, 0.0));
    let motor = world.add_joint(Joint::motor_to(None, block, [0.0, 0.0], 0.0).local_anchor_b([-0.5, 0.0]))?;
    run(&mut world, 20);
    assert_near!(world.joint(motor)?.force(), [0.0, G], 0.05);
    assert_near!(world.joint(motor)?.torque(), 0.5 * G, 0.05);
    Ok(())
}
