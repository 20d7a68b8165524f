//! Stops and walls hold against any drive, and a joint that breaks passes on no more than its strength.

use super::rigs::*;
use super::trial::{at_each_rate, at_rates};
use crate::common::*;
use std::f32::consts::FRAC_PI_4;
use stun2d::{Body, Joint, Motor, Shape, Vec2};

#[test]
fn a_flipper_keeps_to_its_stop() {
    let flippers = [(0.07, 0.1, 1.0), (0.07, 0.01, 1.0), (2.0, 0.6, 1e3), (2.0, 0.6, 1e4), (2.0, 0.6, 1e6)];
    at_each_rate(|trial| {
        for (length, mass, torque) in flippers {
            trial.variant = format!("{length} m, {mass} kg, {torque} N m");
            let mut world = earth();
            world.set_settings(world.settings().sleep(false))?;
            let shape = Shape::rect(length, 0.2 * length).offset([0.5 * length, 0.0]);
            let flipper = world.add_body(Body::dynamic().mass(mass).shape(shape))?;
            let hinge = Joint::revolute(None, flipper, Vec2::ZERO).limit(0.0, 0.9).motor(Motor::new(20.0, torque));
            let hinge = world.add_joint(hinge)?;
            while trial.step_until(&mut world, 2.0) {}
            trial.near("the angle", world.joint(hinge)?.angle(), 0.9, 0.05);
        }
        Ok(())
    });
}

#[test]
fn a_stop_holds_against_a_motor_that_acts_through_a_gear() {
    at_each_rate(|trial| {
        for (ratio, torque) in [(1.0, 1e3), (4.0, 1e3), (0.5, 1e6), (4.0, 1e6)] {
            trial.variant = format!("a ratio of {ratio}, {torque} N m");
            let mut world = earth();
            world.set_settings(world.settings().sleep(false))?;
            let [driver, driven] =
                [0.0, 2.0].map(|x| add(&mut world, Body::dynamic().at([x, 0.0]).shape(Shape::circle(0.5))));
            let input = world.add_joint(Joint::revolute(None, driver, [0.0, 0.0]).motor(Motor::new(-20.0, torque)))?;
            let output = world.add_joint(Joint::revolute(None, driven, [2.0, 0.0]).limit(0.0, 0.9))?;
            world.add_joint(Joint::gear(input, output, ratio))?;
            while trial.step_until(&mut world, 2.0) {}
            trial.near("the angle of the driven wheel", world.joint(output)?.angle(), 0.9, 0.05);
            trial.near("the angle of the driver", world.joint(input)?.angle(), -0.9 * ratio, 0.05 * ratio);
        }
        Ok(())
    });
}

#[test]
fn a_wall_stops_an_arm_that_a_strong_motor_drives() {
    // The arm turns anticlockwise until this corner meets the face of the wall, at x = −1.
    let corner = Vec2::new(2.0, 0.1);
    let resting_angle = (-1.0 / corner.length()).acos() - corner.y.atan2(corner.x);
    at_each_rate(|trial| {
        for torque in [1e3, 1e4, 1e6] {
            trial.variant = format!("{torque} N m");
            let mut world = earth();
            world.set_settings(world.settings().sleep(false))?;
            world.add_body(Body::fixed().at([-1.5, 0.0]).shape(Shape::rect(1.0, 10.0)))?;
            let arm = world.add_body(Body::dynamic().mass(1.0).shape(Shape::rect(2.0, 0.2).offset([1.0, 0.0])))?;
            let hinge = world.add_joint(Joint::revolute(None, arm, Vec2::ZERO).motor(Motor::new(5.0, torque)))?;
            while trial.step_until(&mut world, 2.0) {
                if world.step_count() >= trial.steps(1.0) {
                    trial.near("the angle after 1 s", world.joint(hinge)?.angle(), resting_angle, 0.01);
                    trial.at_most("the gap in the hinge after 1 s", widest_gap(&world), 0.01);
                    trial.at_most("the speed after 1 s", top_speed(&world), 0.1);
                }
            }
        }
        Ok(())
    });
}

#[test]
fn a_slow_ram_pushes_nothing_through_a_wall() {
    at_each_rate(|trial| {
        // The face of the ram goes from x = 1 to 5 cm short of the wall, and back.
        let strokes = [(0.5, trial.steps(3.9)), (2.0, trial.steps(3.9) / 4)];
        for (name, shape) in [("a ball", Shape::circle(0.3)), ("a crate", Shape::rect(0.6, 0.6))] {
            for (speed, steps) in strokes {
                trial.variant = format!("{name} at {speed} m/s");
                let mut world = thick_ground();
                world.add_body(Body::fixed().at([3.05, 5.0]).shape(Shape::rect(0.1, 10.0)))?;
                let crushed = world.add_body(Body::dynamic().at([2.0, 0.3]).shape(shape.clone()))?;
                let ram = world.add_body(Body::kinematic().at([0.0, 1.0]).shape(Shape::rect(2.0, 1.98)))?;
                for velocity in [speed, -speed] {
                    world.body_mut(ram)?.set_velocity([velocity, 0.0])?;
                    (0..steps).for_each(|_| trial.step(&mut world));
                }
                trial.at_most("x at the end", world.body(crushed)?.position().x, 3.0);
            }
        }
        Ok(())
    });
}

/// A weld of 100 N may take 100 N × dt from its box of 1 kg. At 30 Hz, that alone is more than the 2 m/s allowed here.
#[test]
fn a_blast_breaks_every_weak_weld() {
    at_rates([60, 120], |trial| {
        let mut world = space();
        let hub = world.add_body(Body::dynamic().shape(Shape::circle(1.4)))?;
        let mut boxes = Vec::new();
        for angle in (0..8).map(|index| index as f32 * FRAC_PI_4) {
            let outward = rotated(Vec2::X, angle);
            let id = world.add_body(Body::dynamic().at(outward * 2.0).angle(angle).shape(Shape::rect(1.0, 1.0)))?;
            world.add_joint(Joint::weld(hub, id, outward * 1.5).break_force(100.0))?;
            boxes.push((id, outward));
        }
        trial.step(&mut world);
        for &(id, outward) in &boxes {
            world.body_mut(id)?.apply_impulse(outward * 50.0)?;
        }
        let mut broken = 0;
        while trial.step_until(&mut world, 1.0 / 6.0) {
            broken += broken_count(&world);
        }
        trial.count("the number of broken welds", broken, 8);
        for (id, _) in boxes {
            trial.at_least("the speed of a box", world.body(id)?.velocity().length(), 48.0);
        }
        Ok(())
    });
}

/// The weight is too heavy or too fast for every hinge. The top hinge carries the most, and while it yields, the rest carry less
/// than their strength.
#[test]
fn an_overloaded_chain_parts_in_one_place() {
    at_each_rate(|trial| {
        for (weight, speed) in [(60.0, 0.0), (200.0, 0.0), (1000.0, 0.0), (10.0, 5.0), (30.0, 20.0)] {
            trial.variant = format!("{weight} kg at {speed} m/s");
            let pin = |index: usize| Vec2::new(0.0, -0.5 * index as f32);
            let mass = |index| if index == 10 { weight } else { 1.0 };
            let link = |index| (bar(pin(index), pin(index + 1), 0.04, ghost).mass(mass(index)), pin(index));
            let mut world = earth();
            let links =
                add_chain(&mut world, None, 11, |a, b, pin| Joint::revolute(a, b, pin).break_force(500.0), link)?;
            world.body_mut(links[10])?.set_velocity([0.0, -speed])?;
            let mut broken = 0;
            while trial.step_until(&mut world, 1.0) {
                broken += broken_count(&world);
            }
            trial.count("the number of broken hinges", broken, 1);
        }
        Ok(())
    });
}
