//! Seeded families of ordinary scenes. Nothing drives them, so each gains no energy, keeps its joints shut, and sleeps.
//!
//! `STUN2D_MACHINE_DRAWS=100` draws more scenes from each family.

use super::random::*;
use super::rigs::*;
use super::trial::at_rates;
use crate::common::*;
use fastrand::Rng;
use stun2d::{Body, Joint, Result, Shape, Vec2, World};

/// Each scene that `build` draws is asleep within `seconds`. Its energy and joints are measured six times a second.
#[track_caller]
fn assert_settles(seconds: f32, gap_limit: f32, build: fn(&mut Rng) -> Result<World>) {
    let draws = std::env::var("STUN2D_MACHINE_DRAWS").map_or(8, |text| text.parse().unwrap());
    let mut seed = 0;
    at_rates([60, 30, 60, 120].into_iter().cycle().take(draws), |trial| {
        seed += 1;
        trial.variant = format!("seed {seed}");
        let mut world = build(&mut Rng::with_seed(seed))?;
        let start_energy = energy(&world);
        while trial.step_until(&mut world, seconds) {
            if world.step_count().is_multiple_of(trial.steps(1.0 / 6.0)) || is_asleep(&world) {
                trial.at_most("the energy gained, as a lift in metres,", gain_as_lift(&world, start_energy), 0.05);
                trial.at_most("the widest joint", widest_gap(&world), gap_limit);
            }
        }
        trial.count("the number of bodies awake at the end", awake_count(&world), 0);
        Ok(())
    });
}

#[test]
fn hanging_chains_settle() {
    assert_settles(40.0, 0.01, |random| {
        let count = random.usize(4..=30);
        let length = uniform(random, 0.15, 0.6);
        let tilt = pick(random, &[0.0, 0.0, 0.3, 1.2]);
        let pin = |index: usize| rotated([0.0, -length * index as f32], tilt);
        let link = |index| (damped(bar(pin(index), pin(index + 1), 0.04, ghost).mass(1.0)), pin(index));
        let mut world = earth();
        let links = add_chain(&mut world, None, count, Joint::revolute, link)?;
        let weight = Body::dynamic().at(pin(count + 1)).shape(ghost(Shape::circle(length)));
        let weight = world.add_body(damped(weight.mass(log_uniform(random, 1.0, 1000.0))))?;
        world.add_joint(Joint::revolute(links[count - 1], weight, pin(count)))?;
        Ok(world)
    });
}

#[test]
fn loaded_bridges_settle() {
    assert_settles(40.0, 0.01, |random| {
        let count = random.usize(8..=60);
        let sag = pick(random, &[0.0, 0.03, 0.06]) * count as f32;
        let mut world = earth();
        add_bridge(&mut world, count, sag, damped)?;
        if pick(random, &[false, true, true]) {
            let cargo = Body::dynamic().at([0.1, 0.6 - sag]).shape(Shape::rect(1.2, 0.6).friction(1.0));
            world.add_body(damped(cargo.mass(log_uniform(random, 1.0, 200.0))))?;
        }
        Ok(world)
    });
}

#[test]
fn stacks_of_any_masses_settle() {
    assert_settles(10.0, 0.01, |random| {
        let count = random.usize(2..=8);
        let size = uniform(random, 0.5, 1.5);
        let only_top_is_heavy = random.f32() < 0.6;
        let mut world = thick_ground();
        for index in 0..count {
            let mass = if only_top_is_heavy && index + 1 < count { 1.0 } else { log_uniform(random, 1.0, 100.0) };
            let height = size * (index as f32 + 0.5);
            world.add_body(Body::dynamic().at([0.0, height]).mass(mass).shape(Shape::rect(size, size)))?;
        }
        Ok(world)
    });
}

#[test]
fn dropped_contraptions_of_welded_boxes_settle() {
    assert_settles(20.0, 0.01, |random| {
        let size = uniform(random, 0.3, 1.0);
        let mut cells = vec![Vec2::ZERO];
        for _ in 0..random.usize(2..=24) {
            let cell = pick(random, &cells) + pick(random, &[Vec2::X, -Vec2::X, Vec2::Y]);
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let tilt = uniform(random, -0.3, 0.3);
        let place = |cell: Vec2| rotated(cell * size, tilt) + Vec2::new(0.0, 3.0 * size + 1.0);
        let mut world = thick_ground();
        let mut ids = Vec::new();
        for &cell in &cells {
            let body = Body::dynamic().at(place(cell)).angle(tilt).shape(grouped(Shape::rect(size, size)));
            ids.push(world.add_body(damped(body.mass(log_uniform(random, 1.0, 30.0))))?);
        }
        for (&cell, &id) in cells.iter().zip(&ids) {
            for side in [Vec2::X, Vec2::Y] {
                if let Some(neighbour) = cells.iter().position(|&other| other == cell + side) {
                    world.add_joint(Joint::weld(id, ids[neighbour], place(cell + side * 0.5)))?;
                }
            }
        }
        Ok(world)
    });
}

#[test]
fn crates_wedged_in_welded_carts_settle() {
    assert_settles(10.0, 0.06, |random| {
        let mut world = thick_ground();
        let base = world.add_body(Body::dynamic().at([0.0, 0.25]).shape(Shape::rect(2.0, 0.5)))?;
        for x in [-0.75, 0.75] {
            let side = world.add_body(Body::dynamic().at([x, 1.0]).shape(Shape::rect(0.5, 1.0)))?;
            world.add_joint(Joint::weld(base, side, [x, 0.5]))?;
        }
        let shape = Shape::rect(uniform(random, 1.0, 1.06), 0.6);
        world.add_body(Body::dynamic().at([0.0, 1.3]).angle(uniform(random, -0.15, 0.15)).shape(shape))?;
        Ok(world)
    });
}

#[test]
fn dropped_ragdolls_settle() {
    assert_settles(20.0, 0.02, |random| {
        let position = Vec2::new(0.0, uniform(random, 2.0, 10.0));
        let velocity = Vec2::new(uniform(random, -8.0, 8.0), 0.0);
        let mut world = thick_ground();
        add_ragdoll(&mut world, position, uniform(random, -3.0, 3.0), velocity)?;
        Ok(world)
    });
}
