//! A first world: drop a ball on the ground, and read what happened.

use stun2d::{Body, Event, Result, Shape, World};

/// The length of a step, in seconds. Keep it the same for every step.
const DT: f32 = 1.0 / 60.0;

struct Outcome {
    landing_speed: f32,
    final_height: f32,
}

fn drop_a_ball() -> Result<Outcome> {
    // Units are metres, kilograms and seconds. The y axis points up, so gravity is negative.
    let mut world = World::new([0.0, -9.81]);

    // A fixed body never moves. This box is 20 m wide and 1 m high, and its top is at y = 0.
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(20.0, 1.0)))?;

    // A dynamic body falls and collides. `events(true)` asks for an event when the shape hits something.
    let ball = world.add_body(Body::dynamic().at([0.0, 4.0]).shape(Shape::circle(0.5).events(true)))?;

    let mut landing_speed = 0.0;
    for _ in 0..120 {
        world.step(DT)?;

        // Read the events after each step, because the next step discards them.
        while let Some(event) = world.next_event() {
            if let Event::Hit { speed, .. } = event {
                landing_speed = speed;
            }
        }
    }

    // The id that `add_body` returned is how a game finds the body again.
    let final_height = world.body(ball)?.position().y;
    Ok(Outcome { landing_speed, final_height })
}

fn main() -> Result {
    let outcome = drop_a_ball()?;
    println!("The ball landed at {:.1} m/s.", outcome.landing_speed);
    println!("Its centre rests {:.2} m above the ground.", outcome.final_height);
    Ok(())
}

#[test]
fn the_ball_lands_at_the_speed_of_free_fall_and_rests_on_the_ground() -> Result {
    let outcome = drop_a_ball()?;
    // The ball falls 3.5 m, so v = √(2 g h). The event may miss the speed that one step of gravity adds.
    let free_fall_speed = f32::sqrt(2.0 * 9.81 * 3.5);
    assert!((outcome.landing_speed - free_fall_speed).abs() < 9.81 * DT);
    assert!((outcome.final_height - 0.5).abs() < 0.005);
    Ok(())
}
