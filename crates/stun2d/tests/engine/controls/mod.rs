//! Scaling, ellipses, ignored pairs, switches, material ids, and the anchors of motor joints.

mod ellipses;
mod ignoring;
mod materials;
mod motor_anchors;
mod scaling;
mod switches;

use crate::common::*;
use stun2d::{Event, World};

/// Runs a world, and checks that a rollback and a snapshot both give the same run.
#[track_caller]
fn run_with_copies(world: &mut World, steps: usize) -> Vec<Event> {
    let (saved, loaded) = (world.clone(), World::load(&world.save(&[])).unwrap());
    assert!(loaded.is_exact);
    let events = run(world, steps);
    let mut rolled_back = world.clone();
    rolled_back.clone_from(&saved);
    for mut copy in [rolled_back, loaded.world] {
        assert_eq!(run(&mut copy, steps), events);
        assert_eq!(copy.state_hash(), world.state_hash());
    }
    events
}

/// The numbers of contacts and visits that have begun, and that have ended.
fn beginnings_and_ends(events: &[Event]) -> [usize; 2] {
    let begins = |event: &&Event| matches!(event, Event::ContactBegin { .. } | Event::SensorBegin { .. });
    let ends = |event: &&Event| matches!(event, Event::ContactEnd { .. } | Event::SensorEnd { .. });
    [events.iter().filter(begins).count(), events.iter().filter(ends).count()]
}
