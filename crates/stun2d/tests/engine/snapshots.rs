//! Save games resume exactly, open in later releases, and are refused when they are damaged.

use crate::altered::*;
use crate::common::*;
use crate::every_feature::*;
use std::collections::{HashMap, HashSet};
use stun2d::{Body, BodyRef, Error, Event, Joint, JointKind, Result, Settings, Shape, World};

/// It must never be written again. Its simulation version is 0, so every release reads its durable part alone.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/format-1.snapshot");

#[track_caller]
fn refusal(snapshot: &[u8]) -> String {
    match World::load(snapshot) {
        Err(error @ Error::Snapshot { .. }) => error.to_string(),
        other => panic!("expected a refusal, and got {other:?}"),
    }
}

#[test]
fn a_world_that_is_saved_and_loaded_at_every_step_runs_as_an_unbroken_one() -> Result {
    let mut world = after(0);
    for expected in replay(&mut after(0), STEPS) {
        let snapshot = world.save(b"names");
        let loaded = World::load(&snapshot)?;
        assert!(loaded.is_exact, "at step {}", world.step_count());
        assert_eq!(loaded.user_data, b"names");
        assert_eq!(loaded.world.validate(), Ok(()));
        assert_eq!(loaded.world.events(), world.events());
        assert!(loaded.world.save(b"names") == snapshot, "it saves differently at step {}", world.step_count());
        world = loaded.world;
        assert_eq!(replay(&mut world, 1), [expected], "at step {}", world.step_count());
    }
    Ok(())
}

#[test]
fn an_empty_and_paused_world_keeps_its_settings() -> Result {
    let settings = Settings::new().units_per_meter(32.0).substeps(7).sleep(false);
    let mut world = World::with_settings(settings)?;
    world.set_paused(true);
    let loaded = World::load(&world.save(&[]))?.world;
    assert_eq!((loaded.settings(), loaded.is_paused(), loaded.bodies().count()), (settings, true, 0));
    Ok(())
}

#[test]
fn a_joint_whose_length_could_not_be_loaded_is_refused() -> Result {
    let mut world = World::default();
    let (a, b) = (add(&mut world, unit_box(0.0, 0.0)), add(&mut world, unit_box(2.0, 0.0)));
    let pulley = Joint::pulley(a, b, [[0.0, 0.0], [2.0, 0.0]], [[0.0, 9e8], [2.0, 9e8]]);
    assert!(world.add_joint(pulley).unwrap_err().to_string().starts_with("length is"));
    World::load(&world.save(&[])).map(drop)
}

#[test]
fn what_is_cut_at_the_edge_of_the_range_can_be_loaded() -> Result {
    let far_centre = Body::dynamic().center_of_mass([1e9, 0.0]).inertia(1e20).shape(Shape::rect(4e4, 4e4));
    let far_rim = Body::dynamic().shape(Shape::circle(9e8).offset([9e8, 0.0]));
    for body in [far_centre, far_rim] {
        let mut world = World::default();
        world.add_body(body)?;
        world.slice([1e4, -1e9], [1e4, 1e9])?;
        assert!(World::load(&world.save(&[]))?.is_exact);
    }
    Ok(())
}

#[test]
fn stale_ids_stay_stale_and_new_ids_are_those_of_an_unbroken_run() -> Result {
    let mut world = grounded();
    let ids = pyramid(&mut world, 0.0, 4);
    [7, 2, 5].into_iter().try_for_each(|index| world.remove_body(ids[index]))?;
    let mut loaded = load_without_cache(&world.save(&[]));
    for _ in 0..5 {
        assert_eq!(loaded.add_body(unit_box(9.0, 9.0))?, world.add_body(unit_box(9.0, 9.0))?);
    }
    assert!(loaded.body(ids[2]).is_err() && loaded.body(ids[3]).is_ok());
    Ok(())
}

#[test]
fn a_resting_pile_takes_at_most_800_bytes_a_body() -> Result {
    let mut world = grounded();
    world.set_settings(world.settings().sleep(false))?;
    let boxes = pyramid(&mut world, 0.0, 30).len();
    (0..60).try_for_each(|_| world.step(DT))?;
    let size = world.save(&[]).len() / boxes;
    println!("{size} bytes a body");
    assert!(size <= 800);
    Ok(())
}

#[test]
fn without_its_cache_every_body_is_as_it_was() {
    let state = |it: BodyRef<'_>| (it.id(), it.position(), it.angle(), it.velocity(), it.mass(), it.inertia());
    let states = |world: &World| world.bodies().map(state).collect::<Vec<_>>();
    let sleepers = |world: &World| world.bodies().filter(|it| !it.is_awake()).map(BodyRef::id).collect::<HashSet<_>>();
    let mut world = after(0);
    for _ in 0..STEPS {
        let loaded = load_without_cache(&world.save(&[]));
        assert_eq!(states(&loaded), states(&world), "at step {}", world.step_count());
        assert!(sleepers(&loaded).is_subset(&sleepers(&world)), "at step {}", world.step_count());
        // Finding contacts anew wakes what is about to be touched, a step or two early.
        for &woken in sleepers(&world).difference(&sleepers(&loaded)) {
            let mut later = world.clone();
            replay(&mut later, 2);
            assert!(later.body(woken).unwrap().is_awake(), "{woken:?} at step {}", world.step_count());
        }
        advance(&mut world);
    }
}

#[test]
fn without_its_cache_every_beginning_still_gets_one_end() -> Result {
    let (mut world, mut open) = (after(0), HashMap::<String, i32>::new());
    let mut count = |events: &[Event]| {
        for event in events {
            let (pair, change) = match event {
                Event::ContactBegin { a, b, .. } => (format!("{a:?} on {b:?}"), 1),
                Event::ContactEnd { a, b, .. } => (format!("{a:?} on {b:?}"), -1),
                Event::SensorBegin { sensor, visitor, .. } => (format!("{visitor:?} in {sensor:?}"), 1),
                Event::SensorEnd { sensor, visitor, .. } => (format!("{visitor:?} in {sensor:?}"), -1),
                Event::WaterEnter { water, body, .. } => (format!("{body:?} in {water:?}"), 1),
                Event::WaterExit { water, body, .. } => (format!("{body:?} in {water:?}"), -1),
                _ => continue,
            };
            let depth = open.entry(pair).or_default();
            *depth += change;
            assert!((0..=1).contains(depth), "{event:?} is out of turn");
        }
    };
    for step in 0..STEPS {
        if step % 5 == 0 {
            world = load_without_cache(&world.save(&[]));
        }
        count(&advance(&mut world));
    }
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    ids.into_iter().try_for_each(|id| world.remove_body(id))?;
    count(&run(&mut world, 1));
    assert!(open.len() > 10 && open.values().all(|&depth| depth == 0), "{open:#?}");
    Ok(())
}

#[test]
fn without_its_cache_a_contact_that_an_edit_has_broken_ends() -> Result {
    let mut world = grounded();
    let cargo = add(&mut world, Body::dynamic().at([0.0, 0.5]).shape(Shape::rect(1.0, 1.0).events(true)));
    run(&mut world, 5);
    world.body_mut(cargo)?.set_position([0.0, 9.0])?;
    let events = run(&mut load_without_cache(&world.save(&[])), 2);
    assert!(matches!(events[..], [Event::ContactEnd { .. }]), "{events:?}");
    Ok(())
}

#[test]
fn without_its_cache_a_body_goes_on_dropping_through_its_platform() -> Result {
    for steps in 0..5 {
        let mut world = earth();
        add(&mut world, Body::fixed().at([0.0, -0.25]).shape(Shape::rect(9.0, 0.5).one_way([0.0, 1.0])));
        let [dropper, stayer] = [-2.0, 2.0].map(|x| add(&mut world, unit_box(x, 0.5)));
        run(&mut world, 10);
        world.body_mut(dropper)?.drop_through();
        run(&mut world, steps);
        let mut loaded = load_without_cache(&world.save(&[]));
        run(&mut loaded, 60 - steps);
        assert_near!(loaded.body(dropper)?.position().y, 0.5 - 0.5 * G, 0.05, "saved after {steps} steps");
        assert_near!(loaded.body(stayer)?.position().y, 0.5, 0.005);
    }
    Ok(())
}

#[test]
fn format_1_has_everything_that_was_put_in_it() -> Result {
    let stun2d::Loaded { world, user_data, .. } = World::load(FORMAT_1)?;
    assert_eq!(user_data, b"harbour, slot 2");
    let body = |tag| world.body(tagged(&world, tag));
    assert_eq!((world.step_count(), world.hit_speed(), world.max_speed()), (SAVED_AT, 0.5, 120.0));
    assert_near!(world.time() as f32, 1.0, 1e-6);
    assert_near!(world.gravity(), [0.0, -G], 0.0);
    assert_near!(world.bounds().unwrap().max, [100.0, 60.0], 0.0);
    assert_near!(world.air().unwrap().wind, [1.0, 0.0], 0.0);
    assert_eq!(world.waters().map(|(_, it)| (it.tag, it.waves.len())).collect::<Vec<_>>(), [(77, 0), (0, 1)]);
    assert_eq!(world.fields().map(|(_, field)| field.mask).collect::<Vec<_>>(), [1, u64::MAX]);
    assert_eq!(world.tracks().map(|it| (it.definition().tag, it.links().count())).collect::<Vec<_>>(), [(41, 16)]);
    assert_eq!(world.character(tagged(&world, tag::HERO))?.walk_speed(), 2.0);
    assert_eq!(body(tag::VASE)?.fragile().map(|fragile| fragile.pieces), Some(4));
    assert!(!body(tag::GHOST)?.is_enabled() && !body(tag::STACK[2])?.is_awake());
    assert_near!(body(tag::FRAME)?.mass(), 3.0, 1e-5);
    assert_near!(body(tag::PARCEL)?.velocity(), [2.0, 0.0], 0.02);
    let [belt, sensor] = body(tag::BELT)?.shapes().collect::<Vec<_>>()[..] else { panic!("it has two shapes") };
    assert_near!(belt.belt_distance(0).unwrap() as f32, 2.0, 1e-5);
    assert_eq!(sensor.visitors().map(|visitor| visitor.body.tag).collect::<Vec<_>>(), [tag::PARCEL]);

    use JointKind::*;
    for kind in [Revolute, Prismatic, Wheel, Distance, Rope, Weld, Pulley, Gear, Friction, Motor, Target] {
        assert!(world.joints().any(|joint| joint.kind() == kind), "no {kind:?} joint");
    }
    // A motor of 9 rad/s has turned the crank more than once.
    assert_near!(world.joints().find(|joint| joint.tag() == 31).unwrap().angle(), 9.0, 0.3);
    Ok(())
}

#[test]
fn format_1_runs_on() -> Result {
    let mut world = World::load(FORMAT_1)?.world;
    let [parcel, raft, hero, top] = [tag::PARCEL, tag::RAFT, tag::HERO, tag::STACK[2]].map(|it| tagged(&world, it));
    let start = world.body(parcel)?.position().x;
    let events = run(&mut world, 1);
    assert!(events.iter().any(|event| matches!(event, Event::Split { body, .. } if body.tag == tag::LOG)));
    assert_near!(world.body(hero)?.velocity().y, 4.0, 0.2, "the jump that was waiting");

    let events = run(&mut world, 59);
    assert!(events.iter().any(|event| matches!(event, Event::Split { body, .. } if body.tag == tag::VASE)));
    assert_near!(world.body(parcel)?.position().x - start, 2.0, 0.02, "a second on the belt");
    assert_near!(world.body(raft)?.position().y, 0.0, 0.05, "a raft of half the water's density");
    assert_near!(world.body(top)?.position(), [-40.0, 5.5], 0.02);

    world.remove_body(tagged(&world, tag::SHELF))?;
    run(&mut world, 30);
    assert_near!(world.body(top)?.position().y, 5.5 - 0.5 * G * 0.25, 0.05, "the stack without its shelf");
    Ok(())
}

#[test]
fn a_refusal_says_what_is_wrong() {
    assert!(refusal(&[]).starts_with("the snapshot is empty"));
    assert!(refusal(b"{\"bodies\": []}").contains("does not begin as one of stun2d's"));
    assert!(refusal(&FORMAT_1[..100]).contains(&format!("cut off at 100 bytes of {}", FORMAT_1.len())));
    assert!(refusal(&[FORMAT_1, &[0]].concat()).contains("should have"));
    assert!(refusal(&altered(FORMAT_1, |bytes| bytes[FORMAT_AT] = 200)).contains("format 200"));
}

#[test]
fn a_section_that_nothing_reads_is_refused_rather_than_lost() -> Result {
    let mut world = World::default();
    world.set_bounds(stun2d::Aabb::new([0.0, 0.0], [1.0, 1.0]))?;
    let renamed = altered(&world.save(&[]), |bytes| {
        let at = bytes.windows(6).position(|name| name == b"bounds").unwrap();
        bytes[at] = b'm';
    });
    assert!(refusal(&renamed).contains("no section is called \"mounds\""));
    Ok(())
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let mut world = grounded();
    pyramid(&mut world, 0.0, 2);
    run(&mut world, 2);
    let good = world.save(b"mine");
    for at in 0..good.len() {
        refusal(&good[..at]);
        for bit in 0..8 {
            let mut bad = good.clone();
            bad[at] ^= 1 << bit;
            refusal(&bad);
        }
    }
}

#[test]
fn a_huge_length_allocates_little_wherever_it_stands() {
    let mut world = grounded();
    pyramid(&mut world, 0.0, 2);
    run(&mut world, 2);
    let good = world.save(&[]);
    for at in SIMULATION_AT..good.len() - 9 {
        let bad = altered(&good, |bytes| bytes[at..][..5].copy_from_slice(&[0xFF, 0xFF, 0xFF, 0xFF, 0x07]));
        assert!(allocation_counter::measure(|| drop(World::load(&bad))).bytes_max < 500_000, "at byte {at}");
    }
}

#[test]
fn a_cache_that_does_not_fit_is_dropped_and_the_game_is_kept() -> Result {
    let world = after(SAVED_AT);
    let good = world.save(&[]);
    let cache_at = HEADER + u64::from_le_bytes(good[DURABLE_LENGTH_AT..][..8].try_into().unwrap()) as usize;
    let loaded = World::load(&altered(&good, |bytes| bytes[cache_at + 500..].fill(1)))?;
    assert!(!loaded.is_exact);
    assert_eq!(loaded.world.first_difference(&world), None);
    Ok(())
}

/// `STUN2D_SNAPSHOT_TRIALS=100000` runs it for longer.
#[test]
fn whatever_is_accepted_can_be_stepped_cut_and_emptied() {
    let trials = std::env::var("STUN2D_SNAPSHOT_TRIALS").map_or(600, |text| text.parse().unwrap());
    let (good, mut accepted) = (after(SAVED_AT).save(&[]), 0);
    for seed in 0..trials {
        let mut random = fastrand::Rng::with_seed(seed);
        let bad = altered(&good, |bytes| {
            for _ in 0..random.usize(1..3) {
                let at = random.usize(HEADER..bytes.len());
                bytes[at] = [0, 1, 0x7E, bytes[at].wrapping_add(1), bytes[at] ^ 0x80, random.u8(..)][random.usize(..6)];
            }
        });
        let Ok(stun2d::Loaded { mut world, .. }) = World::load(&bad) else { continue };
        accepted += 1;
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            (0..3).for_each(|_| world.step(DT).unwrap());
            _ = world.slice([-90.0, 0.4], [90.0, 0.6]);
            world.step(DT).unwrap();
            let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
            ids.into_iter().for_each(|id| world.remove_body(id).unwrap());
            world.step(DT).unwrap();
        }));
        assert!(outcome.is_ok(), "with seed {seed}");
    }
    assert!(accepted > trials / 4 && accepted < trials, "{accepted} of {trials} were accepted");
}
