//! An id from frames that were rolled back never names another thing.

use crate::common::*;
use std::collections::BTreeSet;
use stun2d::{Body, Joint, Result, Shape, Water, World};

#[test]
fn the_ids_of_a_wrong_guess_are_stale_once_other_things_take_their_slots() -> Result {
    let (mut rng, mut world, mut saved) = (fastrand::Rng::with_seed(1), grounded(), World::default());
    for _ in 0..500 {
        let mut spawn = |world: &mut World| -> Result<_> {
            let x = rng.f32();
            let body = world.add_body(Body::dynamic().at([x, 5.0]))?;
            let shape = world.add_shape(body, Shape::circle(0.1))?;
            let joint = world.add_joint(Joint::revolute(None, body, [0.0, 6.0]))?;
            Ok((body, shape, joint, world.add_water(Water::rect([x, 0.0], [9.0, 1.0]))?))
        };
        saved.clone_from(&world);
        let guessed = spawn(&mut world)?;
        world.clone_from(&saved);
        let real = spawn(&mut world)?;
        assert!(world.body(guessed.0).is_err() && world.shape(guessed.1).is_err());
        assert!(world.joint(guessed.2).is_err() && world.water(guessed.3).is_err());
        world.remove_body(real.0)?;
        world.remove_water(real.3)?;
        world.step(DT)?;
    }
    Ok(())
}

#[test]
fn the_same_thing_with_another_tag_or_in_another_step_has_another_id() -> Result {
    let ids = [(0, 1), (0, 2), (1, 1)].map(|(steps, tag)| {
        let mut world = earth();
        run(&mut world, steps);
        add(&mut world, unit_box(0.0, 0.0).tag(tag))
    });
    assert_eq!(BTreeSet::from(ids).len(), 3);
    Ok(())
}

#[test]
fn ids_never_repeat_while_slots_wear_out() -> Result {
    let (mut world, mut seen) = (space(), BTreeSet::new());
    for x in 0..20_000 {
        let body = add(&mut world, unit_box(x as f32, 0.0));
        assert!(seen.insert(body));
        world.remove_body(body)?;
    }
    let slots: BTreeSet<u32> = seen.iter().map(|id| id.to_bits() as u32).collect();
    assert!((2..10).contains(&slots.len()), "{} slots", slots.len());
    let mut loaded = World::load(&world.save(&[]))?.world;
    assert_eq!(add(&mut loaded, unit_box(0.0, 0.0)), add(&mut world, unit_box(0.0, 0.0)));
    Ok(())
}
