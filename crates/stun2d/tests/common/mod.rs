//! What the tests share: a comparison, a few scenes, and stepping with the validator on.

// The model test is a crate of its own, and uses only a part of this.
#![allow(dead_code, unused_macros, unused_imports)]

use stun2d::{Body, BodyId, Event, Shape, Vec2, World};

/// The time step, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// Gravity, in m/s². A round number keeps the expected values plain.
pub const G: f32 = 10.0;

/// Numbers and vectors, which can be near one another.
pub trait Near<Expected> {
    fn gap(self, expected: Expected) -> f32;
}

impl Near<f32> for f32 {
    fn gap(self, expected: f32) -> f32 {
        (self - expected).abs()
    }
}

impl<Expected: Into<Vec2>> Near<Expected> for Vec2 {
    fn gap(self, expected: Expected) -> f32 {
        (self - expected.into()).length()
    }
}

/// `assert_near!(actual, expected, tolerance)`, for `f32` and `Vec2`, with an optional message. NaN is near nothing.
macro_rules! assert_near {
    ($actual:expr, $expected:expr, $tolerance:expr $(,)?) => {
        assert_near!($actual, $expected, $tolerance, "{}", stringify!($actual))
    };
    ($actual:expr, $expected:expr, $tolerance:expr, $($message:tt)+) => {{
        let (actual, expected, tolerance): (_, _, f32) = ($actual, $expected, $tolerance);
        assert!(
            $crate::common::Near::gap(actual, expected) <= tolerance,
            "{} is {actual:?}, not {expected:?} ± {tolerance:?}",
            format_args!($($message)+),
        );
    }};
}
pub(crate) use assert_near;

/// An empty world with gravity [`G`].
pub fn earth() -> World {
    World::new([0.0, -G])
}

/// An empty world with no gravity.
pub fn space() -> World {
    World::new([0.0, 0.0])
}

/// A static slab, 400 m wide, whose top is y = 0.
pub fn ground() -> Body {
    Body::fixed().at([0.0, -0.5]).shape(Shape::rect(400.0, 1.0))
}

/// [`earth`] with [`ground`].
pub fn grounded() -> World {
    let mut world = earth();
    add(&mut world, ground());
    world
}

/// A dynamic box of 1 m and 1 kg.
pub fn unit_box(x: f32, y: f32) -> Body {
    Body::dynamic().at([x, y]).shape(Shape::rect(1.0, 1.0))
}

/// Adds a body that is known to be good.
#[track_caller]
pub fn add(world: &mut World, body: Body) -> BodyId {
    world.add_body(body).unwrap()
}

/// Adds a pyramid of unit boxes that stands on y = 0 around `x`, and gives them from the bottom row up.
pub fn pyramid(world: &mut World, x: f32, rows: usize) -> Vec<BodyId> {
    let places = (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row as f32, column as f32)));
    let left = x - 0.5 * (rows as f32 - 1.0);
    places.map(|(row, column)| add(world, unit_box(left + column + 0.5 * row, row + 0.5))).collect()
}

/// Takes steps of [`DT`], validates the world after each, and gives all their events.
#[track_caller]
pub fn run(world: &mut World, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step(DT).unwrap();
        assert_eq!(world.validate(), Ok(()), "after step {}", world.step_count());
        events.extend_from_slice(world.events());
    }
    events
}

/// Checks that a clone, and a world loaded from a snapshot, run on with the same bits as the world itself.
pub fn assert_resumes(world: &mut World, steps: usize) {
    let (mut clone, loaded) = (world.clone(), World::load(&world.save(&[])).unwrap());
    assert!(loaded.is_exact);
    let mut loaded = loaded.world;
    for other in [&mut *world, &mut clone, &mut loaded] {
        run(other, steps);
    }
    assert_eq!([clone.state_hash(), loaded.state_hash()], [world.state_hash(); 2]);
}
