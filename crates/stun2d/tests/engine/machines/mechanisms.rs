//! Mechanisms that a motor, the game or the sea drives move as their geometry says.

use super::rigs::*;
use super::trial::at_each_rate;
use crate::common::*;
use stun2d::{Body, Joint, Motor, Shape, Spring, Vec2, Water, Wave};

#[test]
fn a_hinged_lamp_follows_a_hand_that_is_teleported_in_every_step() {
    at_each_rate(|trial| {
        let mut world = earth();
        let hand = world.add_body(Body::kinematic().at([0.0, 10.0]).shape(ghost(Shape::circle(0.1))))?;
        let lamp = world.add_body(Body::dynamic().at([0.0, 9.5]).angular_damping(1.0).shape(Shape::rect(0.3, 1.0)))?;
        world.add_joint(Joint::revolute(hand, lamp, [0.0, 10.0]))?;
        for step in 1..=trial.steps(5.0) {
            let time = step as f32 / trial.rate as f32;
            world.body_mut(hand)?.set_position([5.0 * time, 10.0])?;
            trial.step(&mut world);
            trial.at_most("the gap in the hinge", widest_gap(&world), 0.1);
        }
        Ok(())
    });
}

#[test]
fn a_rope_that_is_reeled_in_lifts_its_load_at_that_rate() {
    at_each_rate(|trial| {
        let mut length = 10.0;
        let mut world = earth();
        let load = world.add_body(Body::dynamic().at([0.0, -length]).mass(70.0).shape(Shape::circle(0.3)))?;
        let rope = world.add_joint(Joint::rope(None, load, Vec2::ZERO, [0.0, -length]))?;
        for _ in 0..trial.steps(0.75) {
            length -= 8.0 / trial.rate as f32;
            world.joint_mut(rope)?.set_length(length)?;
            trial.step(&mut world);
        }
        trial.near("the height of the load", world.body(load)?.position().y, -length, 0.2);
        Ok(())
    });
}

/// A ram draws the feet of three stages together, from 4 m apart to 3 m.
#[test]
fn a_scissor_lift_raises_its_load_as_far_as_geometry_says() {
    const STAGE_HEIGHT: f32 = 0.8;
    const RAM_SPEED: f32 = 0.15;
    let deck_height = |time: f32| {
        let span = (4.0 - RAM_SPEED * time).max(3.0);
        3.0 * (16.0 + STAGE_HEIGHT * STAGE_HEIGHT - span * span).sqrt() + 0.2
    };
    at_each_rate(|trial| {
        let mut world = earth();
        // The two arms of each stage: the first rises to the right, and the second to the left.
        let mut stages = Vec::new();
        for low in [0.0, STAGE_HEIGHT, 2.0 * STAGE_HEIGHT] {
            let high = low + STAGE_HEIGHT;
            let rightward = world.add_body(bar([0.0, low], [4.0, high], 0.1, grouped))?;
            let leftward = world.add_body(bar([4.0, low], [0.0, high], 0.1, grouped))?;
            world.add_joint(Joint::revolute(rightward, leftward, [2.0, low + 0.5 * STAGE_HEIGHT]))?;
            if let Some(&(rightward_below, leftward_below)) = stages.last() {
                world.add_joint(Joint::revolute(leftward_below, rightward, [0.0, low]))?;
                world.add_joint(Joint::revolute(rightward_below, leftward, [4.0, low]))?;
            } else {
                world.add_joint(Joint::revolute(None, rightward, Vec2::ZERO))?;
                world.add_joint(Joint::wheel(None, leftward, [4.0, 0.0], Vec2::X))?;
            }
            stages.push((rightward, leftward));
        }
        let deck = world.add_body(Body::dynamic().at([2.0, 2.6]).shape(grouped(Shape::rect(5.0, 0.3))))?;
        world.add_joint(Joint::revolute(deck, stages[2].1, [0.0, 2.4]))?;
        world.add_joint(Joint::wheel(deck, stages[2].0, [4.0, 2.4], Vec2::X))?;
        let ram = Joint::distance(None, stages[0].1, Vec2::ZERO, [4.0, 0.0]).spring(Spring::new(0.0, 0.0));
        world.add_joint(ram.limit(3.0, 4.0).motor(Motor::new(-RAM_SPEED, 20_000.0)))?;
        world.add_body(unit_box(1.5, 3.25).mass(10.0))?;

        while trial.step_until(&mut world, 12.0) {
            let deck = world.body(deck)?;
            trial.near("the tilt of the deck", deck.angle(), 0.0, 0.03);
            if world.step_count() > trial.steps(1.0) {
                trial.near("the height after 1 s", deck.position().y, deck_height(world.time() as f32), 0.3);
            }
        }
        trial.near("the height at the top", world.body(deck)?.position().y, deck_height(12.0), 0.1);
        Ok(())
    });
}

#[test]
fn a_light_chain_holds_a_heavy_boat_in_a_current_and_waves() {
    at_each_rate(|trial| {
        let pin = |index: usize| Vec2::new(0.4 * index as f32, 0.3 * index as f32 - 6.0);
        let link = |index| (bar(pin(index), pin(index + 1), 0.03, |shape| ghost(shape.density(7.0))), pin(index));
        let mut world = earth();
        world.add_water(Water::rect([-30.0, -8.0], [60.0, 0.0]).current([2.0, 0.0]).wave(Wave::new(0.3, 12.0)))?;
        let boat = world.add_body(Body::dynamic().at([14.0, 0.0]).shape(Shape::rect(12.0, 3.0).density(0.5)))?;
        let links = add_chain(&mut world, None, 20, Joint::revolute, link)?;
        world.add_joint(Joint::revolute(links[19], boat, pin(20)))?;
        for _ in 0..trial.steps(30.0) {
            trial.step(&mut world);
            trial.at_most("the widest hinge", widest_gap(&world), 0.02);
            for &id in &links {
                trial.at_most("the speed of a link", world.body(id)?.velocity().length(), 8.0);
            }
        }
        Ok(())
    });
}
