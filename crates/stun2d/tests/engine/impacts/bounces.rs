//! Single impacts and near misses, against exact answers.

use super::family::*;
use super::rigs::*;
use crate::common::*;
use fastrand::Rng;
use stun2d::{Body, Joint, Result, Shape, Vec2};

/// Sends a ball of a random size at its twin, `offset` diameters off centre. Gives the shot's speed and the twin's
/// velocity after 3 s.
fn shoot(trial: &Trial, random: &mut Rng, offset: f32) -> Result<(f32, Vec2)> {
    let radius = log_uniform(random, 0.025, 0.5);
    let speed = log_uniform(random, 0.5, 10.0);
    let distance = 2.0 * radius + speed * uniform(random, 0.1, 0.2);
    let ball = Body::dynamic().shape(elastic(Shape::circle(radius)));
    let mut world = space();
    world.add_body(ball.clone().at([-distance, -2.0 * radius * offset]).velocity([speed, 0.0]))?;
    let twin = world.add_body(ball)?;
    run_for(trial, &mut world, 3.0);
    Ok((speed, world.body(twin)?.velocity()))
}

#[test]
fn a_cut_shot_sends_the_ball_along_the_line_of_centres() {
    family_at_each_rate(96, |trial, random| {
        let cut = uniform(random, 0.0, 75.0).to_radians();
        let (speed, velocity) = shoot(trial, random, cut.sin())?;
        trial.near("the direction in degrees", velocity.y.atan2(velocity.x).to_degrees(), cut.to_degrees(), 1.0);
        trial.near("the share of the shot's speed", velocity.length() / speed, cut.cos(), 0.02);
        Ok(())
    });
}

#[test]
fn a_near_miss_leaves_the_ball_at_rest() {
    family_at_each_rate(96, |trial, random| {
        let offset = uniform(random, 1.03, 1.2);
        let (_, velocity) = shoot(trial, random, offset)?;
        trial.at_most("the speed of the ball that is missed", velocity.length(), 1e-4);
        Ok(())
    });
}

#[test]
fn a_dropped_elastic_shape_keeps_its_energy() {
    family_at_each_rate(96, |trial, random| {
        let width = uniform(random, 0.4, 2.0);
        let height = uniform(random, 0.3, 1.0);
        let shape = match random.u8(..3) {
            0 => Shape::rect(width, height),
            1 => capsule(width, 0.5 * height),
            _ => Shape::polygon([[-0.5 * width, 0.0], [0.5 * width, 0.0], [0.0, height]]),
        };
        let body = Body::dynamic().at([0.0, uniform(random, 2.0, 5.0)]).angle(uniform(random, 0.0, 3.0));
        let mut world = earth();
        world.add_body(floor(200.0, 0.0))?;
        world.add_body(body.shape(elastic(shape)))?;
        let start_energy = energy(&world);
        run_for(trial, &mut world, 4.0);
        trial.near("the share of the energy kept for 4 s", energy(&world) / start_energy, 1.0, 0.05);
        Ok(())
    });
}

/// The share of its kinetic energy that a box keeps when it falls on a corner, with no spin.
///
/// The impact is summed from small impulses, for a unit mass at a unit speed, with Coulomb friction. By Stronge's
/// restitution, it ends when the normal impulse has returned `restitution`² of the work that it absorbed.
fn energy_kept_in_corner_impact(size: Vec2, angle: f32, restitution: f64, friction: f64) -> f32 {
    const IMPULSE: f64 = 1.0 / 4000.0;
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let levers = corners.into_iter().map(|[x, y]| rotated([x * size.x, y * size.y], angle));
    let lever = levers.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let [lever_x, lever_y] = [lever.x, lever.y].map(f64::from);
    let inertia = f64::from(size.length_squared()) / 12.0;
    let tangent_mass = 1.0 / (1.0 + lever_y * lever_y / inertia);

    let [mut velocity_x, mut velocity_y, mut spin] = [0.0, -1.0, 0.0];
    let [mut absorbed, mut returned] = [0.0, 0.0];
    loop {
        let normal_speed = velocity_y + spin * lever_x;
        if normal_speed >= 0.0 && returned >= restitution * restitution * absorbed {
            return (velocity_x * velocity_x + velocity_y * velocity_y + inertia * spin * spin) as f32;
        }
        absorbed -= normal_speed.min(0.0) * IMPULSE;
        returned += normal_speed.max(0.0) * IMPULSE;
        velocity_y += IMPULSE;
        spin += lever_x * IMPULSE / inertia;

        let slip = velocity_x - spin * lever_y;
        let tangent_impulse = (-slip * tangent_mass).clamp(-friction * IMPULSE, friction * IMPULSE);
        velocity_x += tangent_impulse;
        spin -= lever_y * tangent_impulse / inertia;
    }
}

#[test]
fn a_box_that_lands_on_a_corner_keeps_what_a_fine_model_keeps() {
    family_at_each_rate(96, |trial, random| {
        let size = Vec2::new(uniform(random, 0.8, 1.6), uniform(random, 0.6, 1.2));
        let angle = uniform(random, 0.45, 1.1);
        let restitution = uniform(random, 0.4, 0.9);
        let body = Body::dynamic().at([0.0, uniform(random, 1.5, 2.0)]).angle(angle).velocity([0.0, -4.0]);
        let mut world = space();
        world.add_body(floor(200.0, 0.6))?;
        let body = world.add_body(body.shape(Shape::rect(size.x, size.y).restitution(restitution)))?;
        let start_energy = kinetic_energy(&world);
        while world.body(body)?.velocity().y <= -3.99 && trial.step_until(&mut world, 1.0) {}
        let expected = energy_kept_in_corner_impact(size, angle, restitution.into(), 0.6);
        trial.at_least("the vertical velocity after the landing", world.body(body)?.velocity().y, -3.99);
        trial.near("the share of the energy kept", kinetic_energy(&world) / start_energy, expected, 0.1);
        Ok(())
    });
}

#[test]
fn a_ball_that_clears_a_block_by_millimetres_flies_straight_on() {
    family_at_each_rate(96, |trial, random| {
        let radius = uniform(random, 0.05, 0.3);
        let speed = uniform(random, 5.0, 30.0);
        let start = [-uniform(random, 2.0, 3.0), radius + uniform(random, 0.006, 0.02)];
        let mut world = space();
        world.add_body(Body::fixed().at([0.5, -0.5]).shape(Shape::rect(1.0, 1.0)))?;
        let ball = Body::dynamic().at(start).velocity([speed, 0.0]);
        let ball = world.add_body(ball.shape(Shape::circle(radius).restitution(0.8)))?;
        run_for(trial, &mut world, 1.0);
        trial.near("the speed across its path", world.body(ball)?.velocity().y, 0.0, 1e-4);
        Ok(())
    });
}

#[test]
fn a_bank_shot_follows_the_mirrored_line() {
    family_at_each_rate(96, |trial, random| {
        let radius = uniform(random, 0.05, 0.5);
        let height = uniform(random, 1.0, 3.0);
        let velocity = Vec2::new(uniform(random, 0.0, 15.0), -uniform(random, 5.0, 20.0));
        let mut world = space();
        world.add_body(floor(200.0, 0.0))?;
        let ball = Body::dynamic().at([0.0, radius + height]).velocity(velocity);
        let ball = world.add_body(ball.shape(elastic(Shape::circle(radius))))?;
        run_for(trial, &mut world, 1.0);
        let mirrored = Vec2::new(velocity.x, radius - velocity.y - height);
        trial.at_most("the distance from the mirrored place", world.body(ball)?.position().distance(mirrored), 0.02);
        Ok(())
    });
}

#[test]
fn the_last_ball_of_a_cradle_is_no_slower_at_a_higher_restitution() {
    family(8, |trial, random| {
        let distance = uniform(random, 1.5, 2.5);
        let mut previous_speed = 0.0;
        each_case(trial, (5..=25).map(|fiftieths| fiftieths as f32 / 50.0), |trial, restitution| {
            let ball = Body::dynamic().shape(Shape::circle(0.5).restitution(restitution).friction(0.0));
            let mut world = space();
            world.add_body(ball.clone().at([-distance, 0.0]).velocity([5.0, 0.0]))?;
            let [.., last] = [0.0, 1.0, 2.0, 3.0].map(|x| add(&mut world, ball.clone().at([x, 0.0])));
            run_for(trial, &mut world, 1.0);
            let speed = world.body(last)?.velocity().x;
            trial.at_most("the fall in the last ball's speed", previous_speed - speed, 0.01);
            previous_speed = speed;
            Ok(())
        })
    });
}

#[test]
fn a_ball_bounces_off_a_hinged_door_by_its_effective_mass() {
    const SPEED: f32 = 4.0;
    const BALL_MASS: f32 = 0.25;
    // A bar of 3 kg and 2 m, about its end: m L² / 3.
    const DOOR_INERTIA: f32 = 4.0;
    family(24, |trial, random| {
        let lever = uniform(random, 1.0, 1.9);
        let ball = Body::dynamic().at([-uniform(random, 0.9, 1.1), -lever]).mass(BALL_MASS).velocity([SPEED, 0.0]);
        let mut world = space();
        let door = world.add_body(Body::dynamic().at([0.0, -1.0]).mass(3.0).shape(elastic(Shape::rect(0.05, 2.0))))?;
        let ball = world.add_body(ball.shape(elastic(Shape::circle(0.1))))?;
        world.add_joint(Joint::revolute(None, door, [0.0, 0.0]))?;
        run_for(trial, &mut world, 1.0 / 3.0);
        let door_mass = DOOR_INERTIA / (lever * lever);
        let rebound = SPEED * (BALL_MASS - door_mass) / (BALL_MASS + door_mass);
        let spin = 2.0 * SPEED * BALL_MASS / (BALL_MASS + door_mass) / lever;
        trial.near("the ball's velocity", world.body(ball)?.velocity().x, rebound, 0.05);
        trial.near("the door's spin", world.body(door)?.angular_velocity(), spin, 0.03);
        Ok(())
    });
}
