//! Characters.

mod edits;
mod forces;
mod knocks;
mod level;
mod physical;
mod platforms;

use crate::common::*;
use stun2d::{Belt, Body, BodyId, BodyType, Character, Settings, Shape, Vec2, World};

/// The gap that a character keeps, in metres.
const SKIN: f32 = 0.005;

/// Each is 0.6 m wide and 1.8 m tall, with its origin between its feet.
fn figures() -> [Shape; 3] {
    let block = |radius: f32| Shape::rect(0.6 - 2.0 * radius, 1.8 - 2.0 * radius).rounded(radius).offset([0.0, 0.9]);
    [capsule(), block(0.0), block(0.1)]
}

fn capsule() -> Shape {
    Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3)
}

fn hero(figure: Shape, x: f32, y: f32) -> Body {
    Body::kinematic().at([x, y]).shape(figure).character(Character::new())
}

fn block(min: [f32; 2], max: [f32; 2]) -> Body {
    let (min, max) = (Vec2::from(min), Vec2::from(max));
    Body::fixed().at(min.lerp(max, 0.5)).shape(Shape::rect(max.x - min.x, max.y - min.y))
}

/// It rises from the origin toward +x.
fn ramp(degrees: f32) -> Body {
    Body::fixed().shape(Shape::polygon([[0.0, 0.0], [20.0, 0.0], [20.0, 20.0 * degrees.to_radians().tan()]]))
}

fn at(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

fn is_grounded(world: &World, hero: BodyId) -> bool {
    world.character(hero).unwrap().is_grounded()
}

fn walk(world: &mut World, hero: BodyId, speed: f32, steps: usize) {
    world.character_mut(hero).unwrap().walk(speed).unwrap();
    run(world, steps);
}

/// Walks without once leaving the ground or going backward.
#[track_caller]
fn stroll(world: &mut World, hero: BodyId, speed: f32, steps: usize) {
    for _ in 0..steps {
        let before = at(world, hero);
        walk(world, hero, speed, 1);
        assert!(is_grounded(world, hero), "left the ground after {before} at {speed} m/s");
        assert!((at(world, hero).x - before.x) * speed.signum() > -1e-4, "went back from {before} at {speed} m/s");
    }
}

fn for_each_figure(level: &[Body], x: f32, y: f32, test: impl Fn(&mut World, BodyId)) {
    for figure in figures() {
        // A failure then shows which figure it was.
        println!("{figure:?}");
        let mut world = earth();
        for body in level {
            add(&mut world, body.clone());
        }
        let hero = add(&mut world, hero(figure, x, y));
        test(&mut world, hero);
    }
}
