//! A character: it walks up a low step, stops at a wall, and jumps.

use stun2d::{Body, Character, Result, Shape, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.3;
const JUMP_SPEED: f32 = 5.0;

struct Outcome {
    feet_at_wall: Vec2,
    jump_height: f32,
}

fn walk_and_jump() -> Result<Outcome> {
    let mut world = World::new([0.0, -9.81]);

    // The level: a floor at y = 0, a step of 0.2 m from x = 2, and a wall at x = 5.
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)))?;
    world.add_body(Body::fixed().at([4.0, 0.1]).shape(Shape::rect(4.0, 0.2)))?;
    world.add_body(Body::fixed().at([5.5, 3.0]).shape(Shape::rect(1.0, 6.0)))?;

    // A character is a kinematic body. This capsule is 1.8 m tall, and the body's origin is at its feet.
    let figure = Shape::capsule([0.0, RADIUS], [0.0, 1.8 - RADIUS], RADIUS);
    let hero = world.add_body(Body::kinematic().shape(figure).character(Character::new().step_height(0.3)))?;

    // The walking speed stays set until the game changes it.
    world.character_mut(hero)?.walk(3.0)?;
    for _ in 0..180 {
        world.step(DT)?;
        if world.character(hero)?.wall().is_some() {
            world.character_mut(hero)?.walk(0.0)?;
        }
    }
    let feet_at_wall = world.body(hero)?.position();

    // `jump` also works in the air, so the game decides when a jump is allowed.
    if world.character(hero)?.is_grounded() {
        world.character_mut(hero)?.jump(JUMP_SPEED)?;
    }
    let mut jump_height: f32 = 0.0;
    for _ in 0..90 {
        world.step(DT)?;
        jump_height = jump_height.max(world.body(hero)?.position().y - feet_at_wall.y);
    }
    Ok(Outcome { feet_at_wall, jump_height })
}

fn main() -> Result {
    let outcome = walk_and_jump()?;
    println!("The character stopped at x = {:.2}, y = {:.2}.", outcome.feet_at_wall.x, outcome.feet_at_wall.y);
    println!("Then it jumped {:.2} m high.", outcome.jump_height);
    Ok(())
}

#[test]
fn the_character_stops_on_the_step_at_the_wall_and_jumps_as_a_projectile() -> Result {
    let outcome = walk_and_jump()?;
    // A character keeps 5 mm from the floor and from the wall.
    assert!(outcome.feet_at_wall.distance(Vec2::new(5.0 - RADIUS, 0.2)) < 0.01);
    // h = v² / (2 g)
    assert!((outcome.jump_height - JUMP_SPEED * JUMP_SPEED / (2.0 * 9.81)).abs() < 0.01);
    Ok(())
}
