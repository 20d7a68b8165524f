//! No fast body passes through a wall, a flipper or another body.

use super::family::*;
use super::rigs::*;
use crate::common::*;
use std::f32::consts::PI;
use stun2d::BodyType::{Dynamic, Kinematic};
use stun2d::{Body, BodyId, Joint, Motor, Result, Shape, Vec2, World};

#[test]
fn a_spinning_lath_passes_through_neither_a_post_nor_the_floor() {
    family(60, |trial, random| {
        let level = [Shape::segment([-150.0, 0.0], [150.0, 0.0]), Shape::rect(0.2, 2.0).offset([0.0, 1.0])];
        let lath = Body::dynamic().at([uniform(random, -0.5, 0.5), 7.0]).velocity([0.0, -110.0]);
        let lath = lath.angular_velocity(uniform(random, -45.0, 45.0));
        let mut world = earth();
        world.add_body(Body::fixed().shapes(level.map(|shape| shape.friction(0.9))))?;
        let lath = world.add_body(lath.shape(Shape::rect(3.5, 0.08).friction(0.9)))?;
        while trial.step_until(&mut world, 4.0) && world.body(lath)?.position().x.abs() < 150.0 {
            trial.at_least("the lath's height", world.body(lath)?.position().y, -0.05);
        }
        let lath = world.body(lath)?;
        let distance_to_post = -lath.position().x / lath.angle().cos();
        let height_at_post = lath.world_point([distance_to_post, 0.0]).y;
        let is_impaled = distance_to_post.abs() < 1.7 && 0.0 < height_at_post && height_at_post < 1.9;
        trial.count("the number of laths left in the post", is_impaled.into(), 0);
        Ok(())
    });
}

#[test]
fn a_ball_that_is_fired_into_a_wedge_lodges_where_it_fits() {
    family(8, |trial, random| {
        let ball = Body::dynamic().at([uniform(random, -0.3, 0.3), 13.0]).velocity([0.0, -180.0]);
        each_case(trial, [0.1, uniform(random, 0.1, 0.25), 0.25], |trial, half_angle| {
            let sides = [-half_angle, half_angle].map(|angle| Shape::segment([0.0, 0.0], rotated([0.0, 12.0], angle)));
            let mut world = earth();
            world.add_body(Body::fixed().shapes(sides))?;
            let ball = world.add_body(ball.clone().shape(Shape::circle(0.3).friction(0.2)))?;
            run_for(trial, &mut world, 10.0);
            trial.near("the distance from the sides", world.body(ball)?.position().y * half_angle.sin(), 0.3, 0.03);
            Ok(())
        })
    });
}

/// Adds a closed table with bumpers and spinners. Gives its flippers, each with its side: −1 for left, 1 for right.
fn add_pinball_table(world: &mut World) -> Result<Vec<(BodyId, f32)>> {
    let outline = Shape::chain([[0.0, -2.0], [7.0, 5.0], [7.0, 18.0], [-7.0, 18.0], [-7.0, 5.0]]);
    let table = world.add_body(Body::fixed().shape(outline.closed(true).one_sided(true)))?;
    for place in [[-3.5, 8.0], [3.0, 14.0], [0.0, 11.0]] {
        world.add_body(Body::fixed().at(place).shape(Shape::circle(0.9).restitution(1.5)))?;
    }
    for place in [[-3.5, 15.0], [3.5, 7.0]] {
        let spinner =
            world.add_body(Body::dynamic().at(place).shapes([Shape::rect(2.6, 0.2), Shape::rect(0.2, 2.6)]))?;
        world.add_joint(Joint::revolute(table, spinner, place).motor(Motor::new(0.0, 0.1)))?;
    }
    let mut flippers = Vec::new();
    for (side, low, high) in [(-1.0, -0.5, 0.15), (1.0, -0.15, 0.5)] {
        let place = [1.9 * side, 0.2];
        let flipper = world.add_body(Body::dynamic().at(place).shape(Shape::rect(3.2, 0.35)))?;
        world.add_joint(Joint::revolute(table, flipper, place).limit(low, high))?;
        flippers.push((flipper, side));
    }
    Ok(flippers)
}

#[test]
fn a_pinball_stays_on_the_table_for_a_minute() {
    family(4, |trial, random| {
        let mut world = earth();
        let flippers = add_pinball_table(&mut world)?;
        let ball = world.add_body(Body::dynamic().at([uniform(random, -1.5, 1.5), 16.0]).shape(Shape::circle(0.2)))?;
        for step in 0..trial.steps(60.0) {
            let torque = if (step / trial.steps(1.0 / 3.0)).is_multiple_of(2) { 600.0 } else { -600.0 };
            for &(flipper, side) in &flippers {
                world.body_mut(flipper)?.apply_torque(torque * side)?;
            }
            trial.step(&mut world);
            let Vec2 { x, y } = world.body(ball)?.position();
            trial.at_most("the distance off the table", (x.abs() - 7.0).max(y - 18.0).max(x.abs() - 2.0 - y), 0.0);
        }
        Ok(())
    });
}

#[test]
fn a_swinging_flipper_never_passes_through_a_falling_ball() {
    family(120, |trial, random| {
        let ball = Body::dynamic().at([uniform(random, 0.6, 1.5), uniform(random, 0.2, 1.2)]);
        let ball = ball.velocity([0.0, -uniform(random, 10.0, 60.0)]).shape(Shape::circle(0.12));
        each_case(trial, [Dynamic, Kinematic], |trial, kind| {
            let blade = Shape::rect(2.0, 0.15).offset([1.0, 0.0]).density(20.0);
            let mut world = earth();
            let flipper = world.add_body(Body::new(kind).angle(-0.5).shape(blade))?;
            let ball = world.add_body(ball.clone())?;
            if kind == Dynamic {
                let hinge = Joint::revolute(None, flipper, [0.0, 0.0]);
                world.add_joint(hinge.limit(0.0, 1.0).motor(Motor::new(20.0, 1e5)))?;
            } else {
                world.body_mut(flipper)?.set_angular_velocity(20.0)?;
            }
            let place = |world: &World| world.body(flipper).unwrap().local_point(world.body(ball).unwrap().position());
            for _ in 0..5 {
                let before = place(&world);
                trial.step(&mut world);
                let after = place(&world);
                let is_along_blade = [before, after].iter().all(|point| 0.0 < point.x && point.x < 1.9);
                let has_crossed = is_along_blade && before.y > 0.0 && after.y < 0.0;
                trial.count("the number of crossings", has_crossed.into(), 0);
            }
            Ok(())
        })
    });
}

#[test]
fn a_thin_spinning_drum_keeps_its_balls() {
    family(1, |trial, random| {
        each_case(trial, [2.0, 6.0, 12.0], |trial, spin| {
            let angles = (0..6).map(|side| side as f32 * PI / 3.0);
            let sides = angles.map(|angle| Shape::rect(3.1, 0.1).offset(rotated([0.0, 2.6], angle)).angle(angle));
            let mut world = earth();
            world.add_body(Body::kinematic().angle(uniform(random, 0.0, PI)).angular_velocity(spin).shapes(sides))?;
            for index in 0..40 {
                let place = [0.3 * (index % 8) as f32 - 1.0, 0.3 * (index / 8) as f32 - 1.0];
                world.add_body(Body::dynamic().at(place).shape(Shape::circle(0.1).restitution(0.5)))?;
            }
            run_for(trial, &mut world, 10.0);
            let lost = world.bodies().filter(|body| body.position().length() > 3.0).count();
            trial.count("the number of balls lost", lost, 0);
            Ok(())
        })
    });
}

#[test]
fn a_shot_does_not_pass_through_a_wall_that_can_move() {
    family(120, |trial, random| {
        let shot = Body::dynamic().at([-uniform(random, 5.0, 10.0), 0.0]).shape(Shape::circle(0.08));
        let shot = shot.velocity([uniform(random, 30.0, 200.0), 0.0]);
        each_case(trial, [Dynamic, Kinematic], |trial, kind| {
            let mut world = space();
            let wall = world.add_body(Body::new(kind).shape(Shape::rect(0.1, 10.0).density(100.0)))?;
            let shot = world.add_body(shot.clone())?;
            run_for(trial, &mut world, 0.5);
            let lead = world.body(shot)?.position().x - world.body(wall)?.position().x;
            trial.at_most("the distance past the wall", lead, 0.0);
            Ok(())
        })
    });
}

#[test]
fn a_train_of_crates_does_not_hammer_a_plank_through_a_chain() {
    family(48, |trial, random| {
        let speed = uniform(random, 20.0, 80.0);
        let thickness = log_uniform(random, 0.04, 0.15);
        let mut world = earth();
        world.add_body(Body::fixed().shape(Shape::chain([[0.0, 30.0], [0.0, 0.0], [300.0, 0.0]])))?;
        let plank = world.add_body(Body::dynamic().at([0.5 * thickness, 0.75]).shape(Shape::rect(thickness, 1.5)))?;
        for index in 0..random.usize(2..=6) {
            let cargo = Body::dynamic().at([1.0 + 1.2 * index as f32, 0.3]).velocity([-speed, 0.0]);
            world.add_body(cargo.shape(Shape::rect(0.6, 0.6)))?;
        }
        run_for(trial, &mut world, 2.0);
        trial.at_least("the plank's distance from the wall", world.body(plank)?.position().x, 0.0);
        Ok(())
    });
}
