//! A recording plays as its game did. The model test records every call.

use crate::common::*;
use crate::every_feature::{STEPS, advance, after};
use stun2d::{Collider, Error, QueryFilter, Recorder, Replay, Result, Shape, World};

fn bytes_of(recorder: &Recorder) -> Vec<u8> {
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    bytes
}

/// The last world and the number of steps, each of which must have its recorded hash.
fn play(bytes: &[u8]) -> Result<(World, u64)> {
    let (mut replay, mut steps) = (Replay::new(bytes)?, 0);
    while let Some(step) = replay.step()? {
        assert_eq!(step.hash, step.recorded_hash, "in step {steps}");
        steps += 1;
    }
    assert_eq!(replay.steps(), steps);
    Ok((replay.world().clone(), steps))
}

#[test]
fn a_recording_that_starts_in_the_middle_of_a_game_plays_exactly() -> Result {
    let mut world = after(10);
    let recorder = world.record();
    (10..STEPS).for_each(|_| _ = advance(&mut world));
    assert_eq!(play(&bytes_of(&recorder))?.0.diff(&world), []);
    Ok(())
}

#[test]
fn rollbacks_take_no_snapshot_unless_the_copy_was_changed() -> Result {
    let mut world = grounded();
    let top = *pyramid(&mut world, 0.0, 10).last().unwrap();
    let (recorder, mut saved, mut second) = (world.record(), World::default(), World::default());
    let mut bytes = bytes_of(&recorder);
    let start = bytes.len();
    for frame in 0..20 {
        saved.clone_from(&world);
        second.clone_from(&saved);
        world.body_mut(top)?.apply_impulse([5.0, 0.0])?;
        run(&mut world, 2);
        world.clone_from([&saved, &second][frame % 2]);
        run(&mut world, 1);
    }
    bytes.extend(bytes_of(&recorder));
    assert!(bytes.len() - start < 20 * 300, "{} bytes", bytes.len() - start);

    saved.remove_body(top)?;
    world.clone_from(&saved);
    run(&mut world, 1);
    bytes.extend(bytes_of(&recorder));
    let (replayed, steps) = play(&bytes)?;
    assert_eq!((replayed.diff(&world), steps), (Vec::new(), 61));
    Ok(())
}

#[test]
fn a_predicate_and_a_refused_call_act_as_they_did() -> Result {
    let mut world = space();
    let recorder = world.record();
    (0..4).for_each(|tag| _ = add(&mut world, unit_box(2.0 * tag as f32, 0.0).tag(tag)));
    world.slice_with([-2.0, 0.0], [9.0, 0.0], QueryFilter::new().matching(&|it: Collider| it.body.tag % 2 == 1))?;
    assert!(world.add_body(unit_box(0.0, 9.0).shape(Shape::circle(1.0).one_sided(true))).is_err());
    let replayed = play(&bytes_of(&recorder))?.0;
    assert_eq!((replayed.counts().bodies, replayed.diff(&world)), (6, Vec::new()));
    Ok(())
}

#[test]
fn a_recording_that_is_cut_off_or_damaged_never_plays_wrongly() {
    let mut world = space();
    let recorder = world.record();
    let start = bytes_of(&recorder);
    add(&mut world, unit_box(0.0, 0.0));
    run(&mut world, 3);
    let bytes = [start.clone(), bytes_of(&recorder)].concat();
    for place in 0..bytes.len() {
        assert_eq!(play(&bytes[..place]).is_ok(), place >= start.len());
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        match Replay::new(&damaged) {
            Ok(replay) => assert!(replay.is_cut_off() || replay.simulation_version() != stun2d::SIMULATION_VERSION),
            Err(error) => assert!(matches!(error, Error::Recording { .. }), "{error}"),
        }
    }
}

#[test]
fn bytes_that_a_full_disk_refuses_are_kept() -> Result {
    let mut world = grounded();
    let (recorder, mut disk) = (world.record(), [0; 100]);
    run(&mut world, 2);
    assert!(recorder.write_to(&mut &mut disk[..]).is_err());
    assert_eq!(play(&[disk.to_vec(), bytes_of(&recorder)].concat())?.1, 2);
    Ok(())
}
