//! Over thousands of impacts, elastic bodies keep their energy and no body gains any.

use super::family::*;
use super::rigs::*;
use crate::common::*;
use std::f32::consts::PI;
use stun2d::{Body, Shape, Vec2};

#[test]
fn an_elastic_shape_stays_in_a_weightless_room_and_keeps_its_energy() {
    family(4, |trial, random| {
        let velocity = rotated([13.0, 21.0], uniform(random, -0.4, 0.4));
        let body = Body::dynamic().velocity(velocity).angle(uniform(random, 0.0, PI));
        each_case(trial, ["ball", "capsule", "bar"], |trial, name| {
            let shape = match name {
                "ball" => Shape::circle(0.4),
                "capsule" => capsule(1.2, 0.2),
                _ => Shape::rect(3.0, 0.2),
            };
            let corners = [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]];
            let walls = (0..4).map(|side| Shape::segment(corners[side], corners[(side + 1) % 4]));
            let mut world = space();
            world.add_body(Body::fixed().shapes(walls))?;
            let body = world.add_body(body.clone().shape(elastic(shape)))?;
            let start_energy = kinetic_energy(&world);
            while trial.step_until(&mut world, 60.0) {
                let place = world.body(body)?.position();
                trial.at_most("the distance from the middle", place.x.abs().max(place.y.abs()), 8.0);
            }
            trial.near("the share of the energy kept", kinetic_energy(&world) / start_energy, 1.0, 0.1);
            Ok(())
        })
    });
}

#[test]
fn bouncy_balls_in_a_jar_gain_no_energy_and_come_to_rest() {
    family(1, |trial, random| {
        each_case(trial, [0.7, 0.9], |trial, restitution| {
            let mut world = thick_ground();
            world.add_body(Body::fixed().shapes([-3.5, 3.5].map(|x| Shape::rect(1.0, 60.0).offset([x, 30.0]))))?;
            for index in 0..150 {
                let x = 0.58 * (index % 10) as f32 - 2.6 + uniform(random, -0.03, 0.03);
                let ball = Body::dynamic().at([x, 0.5 + 0.6 * (index / 10) as f32]);
                world.add_body(ball.shape(Shape::circle(0.25).restitution(restitution).friction(0.1)))?;
            }
            let start_energy = energy(&world);
            while trial.step_until(&mut world, 30.0) {
                if world.step_count().is_multiple_of(trial.steps(0.5)) {
                    trial.at_most("the energy over the first", energy(&world) / start_energy, 1.01);
                }
            }
            trial.at_most("the speed of the fastest ball at the end", top_speed(&world), 0.05);
            Ok(())
        })
    });
}

#[test]
fn a_life_size_break_keeps_its_energy_and_leaves_no_ball_in_a_cushion() {
    family(8, |trial, random| {
        let ball = Body::dynamic().shape(elastic(Shape::circle(0.0286)).density(66.0));
        let sides = [-0.73, 0.73].map(|y| Shape::rect(3.0, 0.2).offset([0.0, y]));
        let ends = [-1.37, 1.37].map(|x| Shape::rect(0.2, 2.0).offset([x, 0.0]));
        let mut world = space();
        world.add_body(Body::fixed().shapes(sides).shapes(ends))?;
        let start = [-0.6, uniform(random, -0.02, 0.02)];
        world.add_body(ball.clone().at(start).velocity([uniform(random, 6.0, 10.0), 0.0]))?;
        for row in 0..5 {
            for index in 0..=row {
                let place = [0.6 + 0.0496 * row as f32, 0.0573 * (index as f32 - 0.5 * row as f32)];
                world.add_body(ball.clone().at(place))?;
            }
        }
        let start_energy = kinetic_energy(&world);
        run_for(trial, &mut world, 10.0);
        trial.near("the share of the energy kept", kinetic_energy(&world) / start_energy, 1.0, 0.05);
        let places = world.bodies().map(|body| body.position());
        let outside = places.filter(|place| place.x.abs() > 1.25 || place.y.abs() > 0.61).count();
        trial.count("the number of balls in or past a cushion", outside, 0);
        Ok(())
    });
}

#[test]
fn a_ball_that_rolls_in_a_bowl_of_straight_sides_gains_no_energy() {
    family(2, |trial, random| {
        let start_angle = uniform(random, 0.7, 1.2);
        each_case(trial, [(0.5, 5.0), (0.15, 2.0)], |trial, (radius, bowl_radius)| {
            let center = Vec2::new(0.0, bowl_radius);
            let outline = (0..=200).map(|index| rotated([bowl_radius, 0.0], PI * (1.0 + index as f32 / 200.0)));
            let start = center + rotated([0.0, radius - bowl_radius + 0.001], start_angle);
            let mut world = earth();
            world.add_body(Body::fixed().at(center).shape(Shape::chain(outline)))?;
            let ball = world.add_body(Body::dynamic().at(start).shape(Shape::circle(radius)))?;
            let rest_energy = world.body(ball)?.mass() * G * radius;
            let start_energy = energy(&world) - rest_energy;
            while trial.step_until(&mut world, 120.0) {
                trial.at_most("the energy over the first", (energy(&world) - rest_energy) / start_energy, 1.01);
            }
            Ok(())
        })
    });
}
