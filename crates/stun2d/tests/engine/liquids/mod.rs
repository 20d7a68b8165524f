//! Liquid that flows.

mod blasts;
mod bodies;
mod calls;
mod flows;
mod gaps;
mod light_bodies;
mod sleep;
mod vessels;

use crate::common::*;
use stun2d::{Body, BodyId, Liquid, LiquidId, Shape, Vec2, World};

fn rect(min: [f32; 2], max: [f32; 2]) -> Shape {
    let (min, max) = (Vec2::from(min), Vec2::from(max));
    Shape::rect(max.x - min.x, max.y - min.y).offset(min.lerp(max, 0.5))
}

/// Slippery thin walls from x = 0 to `width`, on y = 0.
fn add_tank(world: &mut World, width: f32) -> BodyId {
    add(world, Body::fixed().shape(Shape::chain([[0.0, 20.0], [0.0, 0.0], [width, 0.0], [width, 20.0]]).friction(0.0)))
}

fn pour(world: &mut World, liquid: Liquid, min: [f32; 2], max: [f32; 2]) -> LiquidId {
    let id = world.add_liquid(liquid).unwrap();
    world.pour(id, &rect(min, max), Vec2::ZERO).unwrap();
    id
}

/// A tank with water in it.
fn pond(width: f32, depth: f32) -> (World, LiquidId) {
    let mut world = earth();
    add_tank(&mut world, width);
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [width, depth]);
    (world, id)
}

fn points(world: &World, id: LiquidId) -> Vec<Vec2> {
    world.liquid(id).unwrap().particles().map(|particle| particle.position).collect()
}

fn center(world: &World, id: LiquidId) -> Vec2 {
    let points = points(world, id);
    points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / points.len() as f32
}

fn count(world: &World, id: LiquidId, test: impl Fn(Vec2) -> bool) -> usize {
    points(world, id).into_iter().filter(|&point| test(point)).count()
}

/// Steps until all is asleep, and gives the seconds that it took.
fn run_to_sleep(world: &mut World, most_seconds: u32) -> f32 {
    let is_awake = |world: &World| world.liquids().any(|it| it.is_awake()) || world.awake_bodies().next().is_some();
    for step in 1..=60 * most_seconds {
        run(world, 1);
        if !is_awake(world) {
            return step as f32 * DT;
        }
    }
    let fastest = world.liquids().flat_map(|it| it.particles()).map(|it| it.velocity.length()).fold(0.0, f32::max);
    panic!("still awake after {most_seconds} s; the fastest particle has {fastest} m/s");
}
