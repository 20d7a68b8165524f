//! A machine that nothing drives gains no energy, and an error in a joint closes without adding speed.

use super::rigs::*;
use super::trial::at_each_rate;
use crate::common::*;
use std::convert::identity;
use std::f32::consts::FRAC_PI_2;
use stun2d::{Body, Joint, Shape, Spring, Vec2};

#[test]
fn a_balanced_windmill_of_welded_blades_stands_still() {
    at_each_rate(|trial| {
        let mut world = earth();
        let hub = world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
        for angle in (0..4).map(|index| index as f32 * FRAC_PI_2) {
            let blade = Body::dynamic().at(rotated([1.5, 0.0], angle)).angle(angle);
            let blade = world.add_body(blade.shape(ghost(Shape::rect(2.0, 0.3))))?;
            world.add_joint(Joint::weld(hub, blade, rotated([0.5, 0.0], angle)))?;
        }
        world.add_joint(Joint::revolute(None, hub, Vec2::ZERO))?;
        while trial.step_until(&mut world, 5.0) {
            if world.step_count() >= trial.steps(1.0) {
                trial.at_most("the top speed after 1 s", top_speed(&world), 0.1);
            }
        }
        Ok(())
    });
}

/// The number of planks, and the sag in metres with which they are built.
const BRIDGES: [(usize, f32); 3] = [(30, 0.0), (40, 1.0), (60, 3.0)];

#[test]
fn an_empty_bridge_gains_no_energy() {
    at_each_rate(|trial| {
        for (count, sag) in BRIDGES {
            trial.variant = format!("{count} planks");
            let mut world = earth();
            add_bridge(&mut world, count, sag, identity)?;
            let start_energy = energy(&world);
            while trial.step_until(&mut world, 60.0) {
                trial.at_most("the energy gained, in J,", energy(&world) - start_energy, 10.0);
            }
        }
        Ok(())
    });
}

#[test]
fn an_empty_bridge_with_a_little_damping_falls_asleep() {
    at_each_rate(|trial| {
        for (count, sag) in BRIDGES {
            trial.variant = format!("{count} planks");
            let mut world = earth();
            add_bridge(&mut world, count, sag, |plank| plank.linear_damping(0.3))?;
            while trial.step_until(&mut world, 60.0) {}
            trial.count("the number of planks awake after a minute", awake_count(&world), 0);
        }
        Ok(())
    });
}

#[test]
fn a_hinged_column_with_no_restitution_lands_and_stays_down() {
    at_each_rate(|trial| {
        for (count, height) in [(4, 2.0), (8, 20.0)] {
            trial.variant = format!("{count} parts");
            let pin = |index: usize| Vec2::new(0.0, height + 0.06 + 0.4 * index as f32);
            let part = |index| bar(pin(index), pin(index + 1), 0.06, identity);
            let mut world = thick_ground();
            let foot = world.add_body(part(0))?;
            add_chain(&mut world, Some(foot), count - 1, Joint::revolute, |index| (part(index + 1), pin(index + 1)))?;
            let landing_speed = (2.0 * G * height).sqrt();
            while trial.step_until(&mut world, 3.0) {
                let rising_speed = world.bodies().map(|body| body.velocity().y).sum::<f32>() / count as f32;
                trial.at_most("the rebound over the speed of landing", rising_speed / landing_speed, 0.1);
            }
        }
        Ok(())
    });
}

#[test]
fn a_small_hub_between_sprung_sliders_gains_no_energy() {
    at_each_rate(|trial| {
        for radius in [0.5, 0.25, 0.1] {
            trial.variant = format!("a hub of {radius} m");
            let mut world = thick_ground();
            let hub = world.add_body(Body::dynamic().at([0.0, 2.5]).shape(Shape::circle(radius)))?;
            for (position, velocity) in [([-3.0, 2.5], [0.0, 0.0]), ([3.0, 2.5], [-3.0, 4.0])] {
                let disc = world.add_body(Body::dynamic().at(position).velocity(velocity).shape(Shape::circle(1.5)))?;
                world.add_joint(Joint::prismatic(hub, disc, position, Vec2::X).spring(Spring::new(8.0, 1.5)))?;
            }
            let start_energy = energy(&world);
            while trial.step_until(&mut world, 10.0) {
                trial.at_most("the energy over that at the start", energy(&world) / start_energy, 1.02);
            }
        }
        Ok(())
    });
}

#[test]
fn a_pulley_that_runs_out_of_rope_keeps_its_length_and_gains_no_energy() {
    at_each_rate(|trial| {
        let starts = [Vec2::new(-2.0, 7.0), Vec2::new(2.0, 7.0)];
        let wheels = [Vec2::new(-2.0, 10.0), Vec2::new(2.0, 10.0)];
        let mut world = earth();
        let light = world.add_body(Body::dynamic().at(starts[0]).shape(Shape::rect(0.5, 0.5).density(4.0)))?;
        let heavy = world.add_body(Body::dynamic().at(starts[1]).shape(Shape::rect(0.5, 0.5).density(12.0)))?;
        world.add_joint(Joint::pulley(light, heavy, starts, wheels))?;
        let start_energy = energy(&world);
        while trial.step_until(&mut world, 15.0) {
            let light_side = world.body(light)?.position().distance(wheels[0]);
            let heavy_side = world.body(heavy)?.position().distance(wheels[1]);
            trial.at_most("the length of the rope", light_side + heavy_side, 6.1);
            trial.at_most("the energy gained, in J,", energy(&world) - start_energy, 2.0);
        }
        Ok(())
    });
}

/// Only gravity may do work on the links. While the hinges close, the kinetic energy is thus at most that of a free
/// fall. After that, the links have only the energy of their new heights to swing with.
#[test]
fn a_chain_follows_a_teleported_anchor_without_gaining_speed() {
    const CLOSING_STEPS: u32 = 6;
    at_each_rate(|trial| {
        for jump in [[5.0, 0.0], [0.0, 5.0], [-3.0, 4.0], [4.0, -3.0]] {
            trial.variant = format!("a jump of {jump:?}");
            let pin = |index: usize| Vec2::new(0.0, -0.5 * index as f32);
            let link = |index| (damped(bar(pin(index), pin(index + 1), 0.04, ghost).mass(1.0)), pin(index));
            let mut world = earth();
            let anchor = world.add_body(Body::kinematic())?;
            add_chain(&mut world, Some(anchor), 10, Joint::revolute, link)?;
            while trial.step_until(&mut world, 0.25) {}

            world.body_mut(anchor)?.set_position(jump)?;
            let free_fall_speed = G * CLOSING_STEPS as f32 / trial.rate as f32;
            for _ in 0..CLOSING_STEPS {
                trial.step(&mut world);
                let speed = (2.0 * kinetic_energy(&world) / total_mass(&world)).sqrt();
                trial.at_most("the root mean square speed while the hinges close", speed, 1.1 * free_fall_speed);
            }
            trial.at_most("the widest hinge after a few steps", widest_gap(&world), 0.01);

            let start_energy = energy(&world);
            while trial.step_until(&mut world, 3.0) {
                trial.at_most("the energy gained, as a lift in metres,", gain_as_lift(&world, start_energy), 0.05);
            }
        }
        Ok(())
    });
}

#[test]
fn a_heavy_weight_on_light_links_keeps_its_swing() {
    at_each_rate(|trial| {
        let (mut world, mut last) = (earth(), None);
        let along = |index: usize| rotated([0.0, -0.4 * index as f32], 0.5);
        for index in 0..20 {
            let link = bar(along(index), along(index + 1), 0.03, ghost);
            let link = world.add_body(link.mass(if index == 19 { 10_000.0 } else { 1.0 }))?;
            world.add_joint(Joint::revolute(last.replace(link), link, along(index)))?;
        }
        let start_energy = energy(&world);
        while trial.step_until(&mut world, 10.0) {}
        // It starts 0.95 m above its lowest point.
        trial.near("the height gained in 10 s", gain_as_lift(&world, start_energy), -0.05, 0.05);
        Ok(())
    });
}

/// As when a level was saved from an engine with softer joints. Closing the hinges draws the bridge nearly straight.
#[test]
fn a_bridge_that_starts_stretched_is_no_bowstring() {
    at_each_rate(|trial| {
        let (mut world, mut last) = (earth(), None);
        let pin = |index: usize| Vec2::new(2.0 * index as f32, -0.012 * (index * (20 - index)) as f32);
        for (from, to) in (0..20).map(|index| (pin(index), pin(index + 1))) {
            let plank = Body::dynamic().at(from.lerp(to, 0.5)).angle((to.y - from.y) / (to.x - from.x));
            let plank = world.add_body(plank.shape(Shape::rect(2.0, 0.25)))?;
            let on_last = if last.is_some() { Vec2::X } else { from };
            world.add_joint(Joint::revolute(last.replace(plank), plank, from).local_anchors(on_last, -Vec2::X))?;
        }
        world.add_joint(Joint::revolute(None, last.unwrap(), pin(20)).local_anchors(pin(20), Vec2::X))?;
        while trial.step_until(&mut world, 3.0) {
            trial.at_most("the top speed", top_speed(&world), 2.0);
        }
        trial.at_most("the widest gap", widest_gap(&world), 0.002);
        Ok(())
    });
}

#[test]
fn a_pulley_that_runs_out_of_rope_comes_to_rest() {
    at_each_rate(|trial| {
        for weight in [3.0, 20.0, 100.0] {
            trial.variant = format!("{weight} kg");
            let mut world = earth();
            let hang = |x: f32, mass: f32| damped(Body::dynamic().at([x, 3.0]).shape(Shape::rect(0.5, 0.5)).mass(mass));
            let light = world.add_body(hang(0.0, 1.0).velocity([0.5, 0.0]))?;
            let heavy = world.add_body(hang(2.0, weight))?;
            world.add_joint(Joint::pulley(light, heavy, [[0.0, 3.25], [2.0, 3.25]], [[0.0, 5.0], [2.0, 5.0]]))?;
            while trial.step_until(&mut world, 60.0) {}
            trial.count("the number of awake bodies", awake_count(&world), 0);
            trial.near("the height of the heavy one", world.body(heavy)?.position().y, 1.25, 0.01);
        }
        Ok(())
    });
}

#[test]
fn a_weak_motor_joint_brings_a_thrown_body_to_rest() {
    at_each_rate(|trial| {
        let mut world = earth();
        let base = world.add_body(damped(Body::dynamic().at([0.0, 1.0]).shape(Shape::rect(0.5, 0.5)).mass(1.5)))?;
        let thrown = Body::dynamic().at([1.6, 2.0]).shape(Shape::rect(0.2, 0.2)).mass(0.1).velocity([5.0, 0.0]);
        let thrown = world.add_body(damped(thrown))?;
        world.add_joint(Joint::revolute(None, base, [0.0, 1.0]).limit(-0.3, 0.3))?;
        world.add_joint(Joint::motor_to(base, thrown, [1.6, 1.0], 0.0).max_force(2.0).max_torque(100.0))?;
        while trial.step_until(&mut world, 30.0) {}
        trial.count("the number of awake bodies", awake_count(&world), 0);
        Ok(())
    });
}
