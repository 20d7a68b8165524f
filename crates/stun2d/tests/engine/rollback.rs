//! A clone holds all of a world's state, whatever features it uses.

use crate::common::*;
use crate::every_feature::*;
use stun2d::{Result, Shatter, World};

#[test]
fn a_clone_from_any_step_replays_exactly() {
    let (mut world, unbroken) = (after(0), replay(&mut after(0), STEPS));
    for expected in unbroken.windows(6) {
        assert_eq!(replay(&mut world.clone(), 6), expected, "from step {}", world.step_count());
        advance(&mut world);
    }
}

#[test]
fn a_wrong_guess_leaves_no_trace_once_rolled_back() -> Result {
    let (mut world, mut saved) = (after(0), World::default());
    for expected in replay(&mut after(0), STEPS) {
        saved.clone_from(&world);
        world.shatter(
            tagged(&world, tag::RAFT),
            Shatter::new(5).at(world.body(tagged(&world, tag::RAFT))?.center()).seed(1),
        )?;
        world.remove_body(tagged(&world, tag::GROUND))?;
        world.set_gravity([3.0, 3.0])?;
        (0..2).try_for_each(|_| world.step(DT))?;
        world.clone_from(&saved);
        assert_eq!(replay(&mut world, 1), [expected], "at step {}", world.step_count());
    }
    Ok(())
}

#[test]
fn a_rollback_hands_out_the_same_ids_again() -> Result {
    let saved = after(SAVED_AT);
    let mut world = saved.clone();
    let first = [world.add_body(unit_box(0.0, 20.0))?, world.add_body(unit_box(2.0, 20.0))?];
    world.remove_body(first[0])?;
    world.clone_from(&saved);
    assert_eq!([world.add_body(unit_box(0.0, 20.0))?, world.add_body(unit_box(2.0, 20.0))?], first);
    Ok(())
}

#[test]
fn a_warm_rollback_allocates_nothing_with_every_feature() {
    // Nothing breaks or leaves in these steps: making and removing things allocates.
    let start = after(35);
    let (mut world, mut saved) = (start.clone(), start.clone());
    let mut play = || {
        world.clone_from(&start);
        for _ in 0..10 {
            saved.clone_from(&world);
            (0..3).for_each(|_| world.step(DT).unwrap());
            world.clone_from(&saved);
            world.step(DT).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut play).count_total, 0);
}

#[test]
fn the_first_difference_is_the_body_that_was_nudged() -> Result {
    let ours = after(SAVED_AT);
    let (mut theirs, parcel) = (ours.clone(), tagged(&ours, tag::PARCEL));
    assert_eq!(ours.first_difference(&theirs), None);
    theirs.body_mut(parcel)?.apply_impulse([1e-4, 0.0])?;
    assert_ne!(ours.state_hash(), theirs.state_hash());
    assert_eq!(ours.first_difference(&theirs), Some(parcel));
    Ok(())
}
