//! Belts, rollers and decks carry a load with no jam, hop or creep.

use super::family::*;
use crate::common::*;
use stun2d::BodyType::{Kinematic, Static};
use stun2d::{Belt, Body, Shape, Vec2};

fn conveyor(length: f32, thickness: f32, speed: f32) -> Shape {
    Shape::rect(length, thickness).belt(Belt::face(Vec2::Y, speed))
}

#[test]
fn a_crate_crosses_a_gap_to_a_slightly_lower_belt() {
    family(16, |trial, random| {
        let drop = uniform(random, 0.002, 0.0056);
        let start = [-uniform(random, 2.0, 2.12), 0.2];
        each_case(trial, [0.5, 2.0], |trial, speed| {
            let mut world = earth();
            world.add_body(Body::fixed().at([-2.005, -0.25]).shape(conveyor(4.0, 0.5, speed)))?;
            world.add_body(Body::fixed().at([20.005, -0.25 - drop]).shape(conveyor(40.0, 0.5, speed)))?;
            let cargo = world.add_body(Body::dynamic().at(start).shape(Shape::rect(1.5, 0.4)))?;
            run_for(trial, &mut world, 6.0 / speed);
            trial.at_least("the distance past the gap", world.body(cargo)?.position().x, 3.0);
            Ok(())
        })
    });
}

#[test]
fn a_parcel_crosses_between_level_belts() {
    family(60, |trial, random| {
        let gap = pick(random, &[0.0, 0.004, 0.02]);
        let start = [-uniform(random, 2.0, 2.08), 0.2];
        each_case(trial, [(Static, Static), (Kinematic, Static), (Static, Kinematic)], |trial, (first, second)| {
            let mut world = earth();
            world.add_body(Body::new(first).at([-5.0, -0.2]).shape(conveyor(10.0, 0.4, 2.0)))?;
            world.add_body(Body::new(second).at([5.0 + gap, -0.2]).shape(conveyor(10.0, 0.4, 2.0)))?;
            let parcel = world.add_body(Body::dynamic().at(start).shape(Shape::rect(0.6, 0.4)))?;
            run_for(trial, &mut world, 4.0);
            trial.at_least("the distance past the gap", world.body(parcel)?.position().x, 2.0);
            Ok(())
        })
    });
}

/// The parcel always spans three rollers or more, so the ideal hop is 0. Each limit on the hop is the lesser of
/// Box2D's and Rapier's hops.
#[test]
fn a_parcel_stays_down_on_driven_rollers_and_takes_their_speed() {
    family(3, |trial, random| {
        let start = [uniform(random, 0.5, 0.75), 0.2];
        each_case(trial, [(1.0, 0.002), (3.0, 0.013), (6.0, 0.08)], |trial, (speed, hop_limit)| {
            let mut world = earth();
            for index in 0..160 {
                let roller = Body::kinematic().at([0.25 * index as f32, -0.1]).angular_velocity(-speed / 0.1);
                world.add_body(roller.shape(Shape::circle(0.1)))?;
            }
            let parcel = world.add_body(Body::dynamic().at(start).shape(Shape::rect(1.0, 0.4)))?;
            while trial.step_until(&mut world, 6.0) {
                trial.at_most("the hop", world.body(parcel)?.position().y - 0.2, hop_limit);
            }
            trial.near("the parcel's speed", world.body(parcel)?.velocity().x, speed, 0.04 * speed * speed);
            Ok(())
        })
    });
}

/// The deck rocks by 12° for a minute, and the crate would slide only at 45°.
#[test]
fn a_crate_keeps_its_place_on_a_rocking_deck() {
    // In rad/s: an amplitude of 0.21 rad at an angular frequency of 2 rad/s.
    const PEAK_SPIN: f32 = 0.42;
    family(4, |trial, random| {
        let x = uniform(random, -2.0, 2.0);
        let mut world = earth();
        let deck = world.add_body(Body::kinematic().shape(Shape::rect(10.0, 0.4).friction(1.0)))?;
        // The crate starts with the deck's motion. Otherwise the end that goes down would drop away under it.
        let start = Vec2::new(x, 0.7);
        let cargo = Body::dynamic().at(start).velocity(start.perp() * PEAK_SPIN).angular_velocity(PEAK_SPIN);
        let cargo = world.add_body(cargo.shape(Shape::rect(1.0, 1.0).friction(1.0)))?;
        for step in 0..trial.steps(60.0) {
            let time = (step as f32 + 0.5) / trial.rate as f32;
            world.body_mut(deck)?.set_angular_velocity(PEAK_SPIN * (2.0 * time).cos())?;
            trial.step(&mut world);
            let place = world.body(deck)?.local_point(world.body(cargo)?.position());
            trial.near("the creep", place.x - x, 0.0, 0.005);
        }
        Ok(())
    });
}
