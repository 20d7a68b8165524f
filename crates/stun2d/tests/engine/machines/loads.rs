//! Light bodies carry heavy loads, in any direction and beside large piles.

use super::rigs::*;
use super::trial::at_each_rate;
use crate::common::*;
use std::f32::consts::{FRAC_PI_2, PI};
use stun2d::{Belt, Body, Joint, Shape, Vec2};

#[test]
fn a_light_box_carries_a_heavy_one_in_any_direction_without_gravity() {
    at_each_rate(|trial| {
        for angle in [0.0, FRAC_PI_2, PI, -FRAC_PI_2, 0.7, -2.5] {
            trial.variant = format!("a wall that faces {angle} rad");
            let normal = rotated(Vec2::X, angle);
            let pressed = |distance: f32| Body::dynamic().at(normal * distance).angle(angle).acceleration(normal * -G);
            let mut world = space();
            world.add_body(Body::fixed().at(-normal).angle(angle).shape(Shape::rect(2.0, 20.0)))?;
            world.add_body(pressed(0.5).shape(Shape::rect(1.0, 1.0)))?;
            let heavy = world.add_body(pressed(1.5).shape(Shape::rect(1.0, 1.0).density(1000.0)))?;
            while trial.step_until(&mut world, 5.0) {
                trial.at_most("the sinking", 1.5 - world.body(heavy)?.position().dot(normal), 0.01);
            }
        }
        Ok(())
    });
}

#[test]
fn a_light_box_that_touches_a_large_pyramid_carries_a_heavy_one() {
    at_each_rate(|trial| {
        let mut world = thick_ground();
        pyramid(&mut world, 0.0, 60);
        world.add_body(unit_box(30.5, 0.5))?;
        let heavy = world.add_body(unit_box(30.5, 1.5).mass(1000.0))?;
        while trial.step_until(&mut world, 1.0) {
            trial.at_most("the sinking", 1.5 - world.body(heavy)?.position().y, 0.01);
        }
        Ok(())
    });
}

#[test]
fn a_loaded_chain_that_touches_a_large_pyramid_keeps_its_hinges_shut() {
    const STEPS: usize = 60;
    at_each_rate(|trial| {
        let mut world = thick_ground();
        pyramid(&mut world, 0.0, 60);
        // The chain hangs along the side of the bottom row, at x = 30. A weak sideways pull keeps it in contact.
        let pin = |index: usize| Vec2::new(30.05, 10.1 - 0.25 * index as f32);
        let link = |index| {
            let body = match index {
                39 => bar(pin(index), pin(index + 1), 0.05, ghost).mass(1000.0),
                _ => bar(pin(index), pin(index + 1), 0.05, grouped).mass(1.0).acceleration([-1.0, 0.0]),
            };
            (body, pin(index))
        };
        let links = add_chain(&mut world, None, 40, Joint::revolute, link)?;
        let mut steps_in_contact = 0;
        for _ in 0..STEPS {
            trial.step(&mut world);
            trial.at_most("the widest hinge", widest_gap(&world), 0.005);
            steps_in_contact += usize::from(links.iter().any(|&id| world.body(id).unwrap().contacts().count() > 0));
        }
        trial.at_least("the share of steps in contact", steps_in_contact as f32 / STEPS as f32, 0.5);
        Ok(())
    });
}

#[test]
fn forty_links_swing_a_weight_100_000_times_as_heavy_as_each() {
    at_each_rate(|trial| {
        let link = |index| {
            let pin = Vec2::new(0.5 * index as f32, 0.0);
            let body = Body::dynamic().at([pin.x + 0.25, 0.0]).shape(ghost(Shape::rect(0.5, 0.1)));
            (body.mass(if index == 39 { 1e5 } else { 1.0 }), pin)
        };
        let mut world = earth();
        let weight = add_chain(&mut world, None, 40, Joint::revolute, link)?[39];
        let mut lowest = f32::INFINITY;
        let mut far_turn = f32::NEG_INFINITY;
        while trial.step_until(&mut world, 10.0) {
            let position = world.body(weight)?.position();
            trial.at_most("the widest hinge", widest_gap(&world), 0.005);
            trial.at_most("the height of the weight", position.y, 0.05);
            lowest = lowest.min(position.y);
            if position.x < 0.0 {
                far_turn = far_turn.max(position.y);
            }
        }
        trial.near("the lowest point of the weight", lowest, -19.75, 0.05);
        trial.at_least("the height of the far turn", far_turn, -1.0);
        Ok(())
    });
}

/// The slab is 256 times as heavy as a square foot. It falls 6 m, and lands after 1.1 s.
#[test]
fn small_feet_carry_a_slab_that_is_dropped_on_them() {
    let triangle = Shape::polygon([[-0.5, -0.5], [0.5, -0.5], [0.0, 0.5]]);
    at_each_rate(|trial| {
        for (name, foot) in [("boxes", Shape::rect(1.0, 1.0)), ("triangles", triangle.clone())] {
            trial.variant = format!("on {name}");
            let mut world = thick_ground();
            for x in [-7.0, 7.0] {
                world.add_body(Body::dynamic().at([x, 0.5]).shape(foot.clone()))?;
            }
            let slab = world.add_body(Body::dynamic().at([0.0, 15.0]).shape(Shape::rect(16.0, 16.0)))?;
            while trial.step_until(&mut world, 10.0) {
                if world.step_count() >= trial.steps(7.0 / 6.0) {
                    trial.at_most("the rebound", world.body(slab)?.position().y - 9.0, 0.6);
                }
            }
            trial.near("the height at rest", world.body(slab)?.position().y, 9.0, 0.03);
        }
        Ok(())
    });
}

/// The heavy box falls 1 m into the place of the top box.
#[test]
fn a_pyramid_carries_a_heavy_box_that_is_dropped_on_it() {
    at_each_rate(|trial| {
        for ratio in [100.0, 200.0, 300.0] {
            for rows in [6, 8, 10] {
                trial.variant = format!("{ratio}:1 on {rows} rows");
                let mut world = thick_ground();
                let top = pyramid(&mut world, 0.0, rows).pop().unwrap();
                world.remove_body(top)?;
                let heavy = world.add_body(unit_box(0.0, rows as f32 + 0.5).mass(ratio))?;
                while trial.step_until(&mut world, 10.0) {}
                trial.at_least("the height at the end", world.body(heavy)?.position().y, rows as f32 - 1.0);
            }
        }
        Ok(())
    });
}

#[test]
fn a_long_queue_on_a_running_belt_stays_calm_and_keeps_its_length() {
    at_each_rate(|trial| {
        for count in [120, 180] {
            trial.variant = format!("{count} parcels");
            let mut world = earth();
            let belt = Shape::rect(200.0, 0.4).belt(Belt::face(Vec2::Y, 1.5));
            world.add_body(Body::fixed().at([-100.0, -0.2]).shape(belt))?;
            let _gate = world.add_body(Body::fixed().at([0.5, 1.0]).shape(Shape::rect(1.0, 2.0)))?;
            let parcel = |index| Body::dynamic().at([-0.25 - 0.5 * index as f32, 0.25]).shape(Shape::rect(0.5, 0.5));
            let parcels: Vec<_> = (0..count).map(|index| add(&mut world, parcel(index))).collect();
            while trial.step_until(&mut world, 15.0) {
                trial.at_most("the top speed", top_speed(&world), 1.6);
            }
            let full_length = 0.5 * count as f32;
            let length = 0.25 - world.body(parcels[count - 1])?.position().x;
            trial.near("the length of the queue", length, full_length, 0.01 * full_length);
        }
        Ok(())
    });
}
