//! The facade's tests, as one program.

mod arrays;
mod calls;
mod coverage;
mod play;

use stun2d_facade::{Call, Reply, Result, Value, World};

fn call(world: &mut World, name: &str, target: u64, values: &[Value<'_>]) -> Result<Reply> {
    world.call(Call::named(name)?, target, values)
}

fn id_of(reply: Result<Reply>) -> u64 {
    match reply.unwrap() {
        Reply::Id(_, id) => id,
        other => panic!("{other:?} is no id"),
    }
}

fn add(world: &mut World, body: &str) -> u64 {
    id_of(call(world, "world.add_body", 0, &[Value::Json(body)]))
}

/// A world with a gravity of 10, and a floor whose top is at y = 0.
fn with_floor() -> (World, u64) {
    let mut world = World::new(r#"{"gravity": [0, -10]}"#).unwrap();
    let floor = r#"{"type": "static", "position": [0, -1], "tag": 5,
        "shapes": [{"type": "box", "size": [40, 2], "events": true, "hooks": true, "tag": 6}]}"#;
    let floor = add(&mut world, floor);
    (world, floor)
}

/// A ball of 2 kg and a radius of 0.5.
fn add_ball(world: &mut World, [x, y]: [f32; 2]) -> u64 {
    add(world, &format!(r#"{{"position": [{x}, {y}], "mass": 2, "shapes": [{{"type": "circle", "radius": 0.5}}]}}"#))
}

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(None, None).unwrap());
}
