//! Bodies slide over joins and round bends at the pace of their own speed.

use super::family::*;
use super::rigs::*;
use crate::common::*;
use std::f32::consts::{PI, TAU};
use stun2d::{Body, Shape};

#[test]
fn shapes_slide_down_a_ramp_of_blocks_with_no_ghost_collisions() {
    const SECONDS: f32 = 290.0 / 60.0;
    family(8, |trial, random| {
        let slope = uniform(random, 0.15, 0.3);
        let start = rotated([-uniform(random, 37.0, 39.0), 0.5], -slope);
        each_case(trial, ["ball", "capsule", "box"], |trial, name| {
            let shape = match name {
                "ball" => Shape::circle(0.5),
                "capsule" => capsule(1.0, 0.5),
                _ => Shape::rect(1.0, 1.0),
            };
            let mut world = earth();
            for index in 0..10 {
                let block = Body::fixed().at(rotated([-2.0 - 4.0 * index as f32, -0.25], -slope)).angle(-slope);
                world.add_body(block.shape(Shape::rect(4.0, 0.5).friction(0.0)))?;
            }
            let body = world.add_body(Body::dynamic().at(start).angle(-slope).shape(shape.friction(0.0)))?;
            while trial.step_until(&mut world, SECONDS) {
                trial.near("the speed off the ramp", rotated(world.body(body)?.velocity(), slope).y, 0.0, 0.05);
            }
            trial.near("the speed at the foot", top_speed(&world), G * slope.sin() * SECONDS, 0.05);
            Ok(())
        })
    });
}

#[test]
fn a_ball_in_a_loop_keeps_pace_and_loses_only_what_the_corners_take() {
    const CORNER: f32 = TAU / 120.0;
    family(8, |trial, random| {
        let speeds = [10.0, log_uniform(random, 10.0, 80.0), 80.0];
        let start_x = uniform(random, -0.05, 0.05);
        each_case(trial, speeds, |trial, speed| {
            let outline = (0..120).map(|index| rotated([5.0, 0.0], CORNER * (index as f32 + 0.5)));
            let mut world = space();
            world.add_body(Body::fixed().shape(Shape::chain(outline).closed(true).one_sided(true).friction(0.0)))?;
            let ball = Body::dynamic().at([start_x, -4.747]).velocity([speed, 0.0]);
            let ball = world.add_body(ball.shape(Shape::circle(0.25).friction(0.0)))?;
            let mut swept_angle = 0.0;
            let mut distance_by_speed = 0.0;
            for _ in 0..trial.steps(30.0 / speed) {
                let before = world.body(ball)?.position();
                trial.step(&mut world);
                let after = world.body(ball)?.position();
                swept_angle += before.cross(after).atan2(before.dot(after));
                distance_by_speed += top_speed(&world) / trial.rate as f32;
            }
            let kept = CORNER.cos().powf(swept_angle / CORNER);
            trial.near("the distance over that of its speed", 4.75 * swept_angle / distance_by_speed, 1.0, 0.1);
            trial.near("the share of its speed kept", top_speed(&world) / speed, kept, 0.1);
            Ok(())
        })
    });
}

#[test]
fn a_box_that_is_thrown_onto_ice_moves_as_far_in_every_step() {
    family(24, |trial, random| {
        let body = Body::dynamic().at([0.0, uniform(random, 0.8, 1.2)]).angle(uniform(random, 0.0, 0.5 * PI));
        let body = body.velocity([30.0, -6.0]).shape(Shape::rect(0.5, 0.5).friction(0.0));
        each_case(trial, [0.0, 5.0], |trial, spin| {
            let mut world = earth();
            world.add_body(floor(400.0, 0.0))?;
            let body = world.add_body(body.clone().angular_velocity(spin))?;
            for _ in 0..trial.steps(2.0) {
                let before = world.body(body)?.position().x;
                trial.step(&mut world);
                let speed = (world.body(body)?.position().x - before) * trial.rate as f32;
                trial.at_least("a step's travel over the usual", speed / 30.0, 0.9);
            }
            Ok(())
        })
    });
}
