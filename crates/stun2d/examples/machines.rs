//! Machines: a motor turns a pinion, the pinion raises a rack, and the rack lifts a heavy load on a rope.

use stun2d::{Body, Joint, Motor, Result, Shape, World};

const DT: f32 = 1.0 / 60.0;
const PINION_RADIUS: f32 = 0.25;
/// In radians a second, counter-clockwise.
const MOTOR_SPEED: f32 = 2.0;
/// A thousand times the mass of the rack. Such a ratio needs no tuning.
const LOAD_MASS: f32 = 400.0;

struct Outcome {
    load_rise: f32,
    rope_tension: f32,
    motor_torque: f32,
}

fn lift_a_load() -> Result<Outcome> {
    let mut world = World::new([0.0, -9.81]);
    let pinion = world.add_body(Body::dynamic().at([-0.5, 0.0]).shape(Shape::circle(PINION_RADIUS)))?;
    let rack = world.add_body(Body::dynamic().shape(Shape::rect(0.1, 4.0)))?;
    let load = world.add_body(Body::dynamic().at([0.0, -5.0]).shape(Shape::rect(1.0, 1.0)).mass(LOAD_MASS))?;

    // A revolute joint is a hinge. `None` fixes it to the world. The motor may use up to 50,000 N·m.
    let axle = world.add_joint(Joint::revolute(None, pinion, [-0.5, 0.0]).motor(Motor::new(MOTOR_SPEED, 50_000.0)))?;

    // A prismatic joint lets the rack slide along an axis, here the vertical one.
    let rail = world.add_joint(Joint::prismatic(None, rack, [0.0, 0.0], [0.0, 1.0]))?;

    // A gear joint couples two other joints. It keeps the rail's travel − radius × the axle's angle constant.
    world.add_joint(Joint::gear(rail, axle, -PINION_RADIUS))?;

    let rope = world.add_joint(Joint::rope(rack, load, [0.0, -2.0], [0.0, -4.5]))?;

    for _ in 0..120 {
        world.step(DT)?;
    }

    // A joint reports the force and the torque that it applied to its second body.
    Ok(Outcome {
        load_rise: world.body(load)?.position().y + 5.0,
        rope_tension: world.joint(rope)?.force().length(),
        motor_torque: world.joint(axle)?.torque(),
    })
}

fn main() -> Result {
    let outcome = lift_a_load()?;
    println!("In 2 s, the load rose {:.2} m.", outcome.load_rise);
    println!("The rope carries {:.0} N, and the motor gives {:.0} N·m.", outcome.rope_tension, outcome.motor_torque);
    Ok(())
}

#[test]
fn the_load_rises_at_the_rim_speed_and_the_motor_carries_its_weight() -> Result {
    let outcome = lift_a_load()?;
    let weight = LOAD_MASS * 9.81;
    assert!((outcome.load_rise - MOTOR_SPEED * PINION_RADIUS * 2.0).abs() < 0.01);
    assert!((outcome.rope_tension / weight - 1.0).abs() < 0.01);
    assert!((outcome.motor_torque / (weight * PINION_RADIUS) - 1.0).abs() < 0.01);
    Ok(())
}
