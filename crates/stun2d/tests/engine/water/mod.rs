//! Water.

mod crossings;
mod entries;
mod floating;
mod sleep;
mod wetness;

use crate::common::*;
use std::f32::consts::{PI, TAU};
use stun2d::{
    Aabb, Basin, Body, BodyId, BodyType, EntryDamping, Event, Joint, Rotation, Settings, Shape, Simd, StepOptions,
    Threads, Vec2, Water, Wave, World,
};

/// Its surface is y = 0.
fn sea() -> Water {
    Water::rect([-200.0, -200.0], [200.0, 0.0])
}

fn ideal(water: Water) -> Water {
    water.drag(0.0).viscosity(0.0).added_mass(0.0)
}

fn flooded(water: Water) -> World {
    let mut world = earth();
    world.add_water(water).unwrap();
    world
}

fn block(at: [f32; 2], [width, height]: [f32; 2], density: f32) -> Body {
    Body::dynamic().at(at).shape(Shape::rect(width, height).density(density))
}

fn place(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

/// Entries and exits.
fn splashes(events: &[Event]) -> [usize; 2] {
    let entries = events.iter().filter(|event| matches!(event, Event::WaterEnter { .. })).count();
    [entries, events.iter().filter(|event| matches!(event, Event::WaterExit { .. })).count()]
}

#[test]
fn lanes_threads_and_rollback_give_the_same_bits() {
    let mut start = flooded(sea().wave(Wave::new(0.3, 7.0)).current([0.5, 0.0]));
    start.set_air(stun2d::Air::new(0.01).wind([-3.0, 0.0])).unwrap();
    start.add_field(stun2d::Field::radial_within([0.0, 0.0], 20.0, 5.0, stun2d::Falloff::Linear)).unwrap();
    for index in 0..450_u16 {
        let shape = if index % 2 == 0 { Shape::rect(0.6, 0.3) } else { Shape::circle(0.3) };
        let at = [f32::from(index / 3) - 75.0, f32::from(index % 3) - 0.5];
        add(&mut start, Body::dynamic().at(at).angle(index.into()).shape(shape.density(0.5)));
    }
    let (mut threads, mut world, mut hashes) = (Threads::new(2), start.clone(), Vec::new());
    for simd in Simd::available() {
        world.clone_from(&start);
        for _ in 0..40 {
            let options = StepOptions::new().simd(simd);
            world.step_with(DT, if hashes.is_empty() { options } else { options.threads(&mut threads) }).unwrap();
        }
        hashes.push(world.state_hash());
    }
    assert!(hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:?}");
}

#[test]
fn bad_water_is_refused_by_name() {
    let mut world = earth();
    let bow_tie = [[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]];
    for (water, place) in [
        (sea().density(-1.0), "density"),
        (sea().current([f32::NAN, 0.0]), "current"),
        (sea().wave(Wave::new(1.0, 0.0)), "waves[0].wavelength"),
        (sea().entry_damping(EntryDamping::new(1.0, 3.0, 1.0)), "entry_damping.y"),
        (Water::rect([0.0, 0.0], [1.0, -1.0]), "max"),
        (Water::polygon(bow_tie), "points"),
    ] {
        assert!(world.add_water(water).unwrap_err().to_string().starts_with(place), "{place}");
    }
    assert!(world.add_body(Body::dynamic().hull(bow_tie)).unwrap_err().to_string().starts_with("hull"));
    assert_eq!((world.waters().count(), world.bodies().count()), (0, 0));
}
