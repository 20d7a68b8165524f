//! What a prefab takes from a live world, and what a spawn refuses.

use super::*;

#[test]
fn a_copy_takes_what_is_among_its_bodies_and_leaves_the_rest() -> Result {
    let mut world = earth();
    let [a, b, outsider] =
        [0.0, 3.0, 6.0].map(|x| add(&mut world, Body::dynamic().at([x, 9.0]).shape(Shape::circle(0.5))));
    let hinges = [(a, 0.0), (b, 3.0), (outsider, 6.0)].map(|(body, x)| Joint::revolute(None, body, [x, 9.0]));
    let hinges = hinges.map(|hinge| world.add_joint(hinge).unwrap());
    let gears = [1, 2].map(|other| world.add_joint(Joint::gear(hinges[0], hinges[other], 2.0)).unwrap());
    let rod = world.add_joint(Joint::distance(b, outsider, [3.0, 9.0], [6.0, 9.0]))?;
    let track = world.add_track(Track::new([a, b], 24, 0.1))?;
    let own = world.add_cord(Cord::hanging([0.0, 9.0], 2.0, 0.05).a(a).links(4))?;
    let tip = world.cord(own)?.links().last().unwrap().id();
    let on_link = world.add_cord(Cord::hanging([0.0, 7.0], 1.0, 0.05).a(tip).links(2))?;
    let shared = world.add_cord(Cord::new([3.0, 9.0], [6.0, 9.0], 0.05).a(b).b(outsider))?;
    world.ignore_pair(a, b, true)?;
    world.ignore_pair(a, outsider, true)?;

    let mut other = earth();
    let copy = other.spawn(&Prefab::from_bodies(&world, [b, a, b], [0.0, 9.0])?, Placement::at([20.0, 0.0]))?;
    assert_eq!(other.bodies().count(), 2 + 24 + 4 + 2);
    assert_near!(other.body(copy.body(b)?)?.position(), [23.0, 0.0], 0.0);
    assert_near!(other.joint(copy.joint(hinges[1])?)?.anchors()[0], [23.0, 0.0], 0.0);
    assert_eq!([gears[0], gears[1], hinges[2], rod].map(|id| copy.joint(id).is_ok()), [true, false, false, false]);
    assert_eq!([own, on_link, shared].map(|id| copy.cord(id).is_ok()), [true, true, false]);
    assert!(other.track(copy.track(track)?)?.is_closed() && other.cords().all(CordRef::is_whole));
    assert_eq!(other.track(copy.track(track)?)?.definition().wheels, [copy.body(a)?, copy.body(b)?]);
    assert_eq!(other.ignored_pairs().collect::<Vec<_>>(), [[copy.body(a)?, copy.body(b)?]]);
    assert_resumes(&mut other, 10);
    Ok(())
}

#[test]
fn a_wound_hinge_keeps_its_angle_and_its_limit() -> Result {
    let mut world = space();
    let drum = add(&mut world, unit_box(0.0, 0.0));
    let hinge = world.add_joint(Joint::revolute(None, drum, [0.0, 0.0]).limit(0.0, 9.0).motor(Motor::new(8.0, 1e4)))?;
    run(&mut world, 60);
    let copy =
        world.spawn(&Prefab::from_bodies(&world, [drum], Vec2::ZERO)?, Placement::at([5.0, 0.0]).mirrored(true))?;
    let hinge = copy.joint(hinge)?;
    assert_near!(world.joint(hinge)?.angle(), -8.0, 0.02);
    assert_eq!(world.joint(hinge)?.limit(), Some([-9.0, 0.0]));
    run(&mut world, 60);
    assert_near!(world.joint(hinge)?.angle(), -9.0, 0.01);
    Ok(())
}

#[test]
fn shards_and_parted_cords_can_be_copied() -> Result {
    for seed in 0..8 {
        let mut original = earth();
        let pane = add(&mut original, Body::dynamic().shape(Shape::rect(2.0, 1.0)));
        original.shatter(pane, Shatter::new(60).seed(seed))?;
        original.add_cord(Cord::new([5.0, 0.0], [9.0, 0.0], 0.05))?;
        original.slice([7.0, -1.0], [7.0, 1.0])?;
        let mut world = earth();
        world.spawn(&Prefab::from_world(&original), Placement::default().mirrored(true).scale(0.5))?;
        let mass = |world: &World| world.bodies().map(BodyRef::mass).sum::<f32>();
        assert_near!(mass(&world), 0.25 * mass(&original), 2e-3);
        assert_eq!(world.cords().map(|cord| cord.strands().count()).collect::<Vec<_>>(), [2]);
    }
    Ok(())
}

#[test]
fn what_was_asleep_is_spawned_asleep_unless_it_is_thrown() -> Result {
    let mut chunk = grounded();
    let boxes = pyramid(&mut chunk, 0.0, 3);
    chunk.add_joint(Joint::weld(boxes[0], boxes[1], [-0.5, 0.5]))?;
    chunk.add_water(Water::rect([-9.0, 0.0], [9.0, 0.2]))?;
    run(&mut chunk, 120);
    let (prefab, mut world) = (Prefab::from_world(&chunk), earth());
    world.spawn(&prefab, Placement::at([0.0, 10.0]))?;
    assert_resumes(&mut world, 2);
    assert_eq!(world.awake_bodies().count(), 0);
    world.spawn(&prefab, Placement::at([0.0, 30.0]).velocity([0.0, 2.0]))?;
    assert_eq!(world.awake_bodies().map(BodyRef::velocity).collect::<Vec<_>>(), [Vec2::new(0.0, 2.0); 6]);
    assert_resumes(&mut world, 2);
    Ok(())
}

#[test]
fn a_cord_that_is_spawned_on_a_ceiling_hangs_still() -> Result {
    let mut workshop = earth();
    workshop.add_cord(Cord::hanging([0.0, 0.0], 2.0, 0.1))?;
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, 5.2]).shape(Shape::rect(9.0, 1.0)));
    let lamp = world.spawn(&Prefab::from_world(&workshop), Placement::at([1.0, 5.0]))?;
    run(&mut world, 120);
    assert_near!(*world.cords().next().unwrap().strands().next().unwrap().last().unwrap(), [1.0, 3.0], 0.01);
    assert_eq!(world.awake_bodies().count(), 0);
    world.remove_instance(lamp.id())?;
    assert_eq!(census(&world), [1, 0, 0, 0, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_refused_spawn_changes_nothing() -> Result {
    let (prefab, mut world) = (Prefab::from_world(&rigs::everything(0)), grounded());
    let first = world.spawn(&prefab, Placement::default())?;
    world.remove_instance(first.id())?;
    let before = world.save(&[]);
    let plain = Placement::default();
    for (placement, place) in [
        (Placement::at([f32::NAN, 0.0]), "position"),
        (plain.scale(0.0), "scale"),
        (plain.scale(-1.0), "scale"),
        (plain.angle(f32::INFINITY), "angle"),
        (plain.velocity([1e9, 0.0]).scale(1e3).angle(0.5), "bodies["),
        (Placement::at([-1e9, 0.0]), "bodies["),
        (plain.angle(0.5), "lock_y"),
    ] {
        let error = world.spawn(&prefab, placement).unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
        assert_eq!(world.save(&[]), before);
    }
    assert!(Prefab::from_bodies(&world, [], Vec2::ZERO).is_err());
    assert!(matches!(Prefab::from_bodies(&world, [BodyId::from_bits(7)], Vec2::ZERO), Err(Error::Stale { .. })));
    Ok(())
}

#[test]
fn a_prefab_reads_back_from_text_and_a_damaged_one_is_refused_or_whole() -> Result {
    use serde_json::Value;
    let prefab = Prefab::from_world(&rigs::everything(1));
    let text = serde_json::to_value(&prefab).unwrap();
    assert_eq!(serde_json::from_value::<Prefab>(text.clone()).unwrap(), prefab);

    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(0), [0; 2]);
    for _ in 0..300 {
        let mut damaged = text.clone();
        let mut value = &mut damaged;
        while !(value.is_number() || value.is_string() || value.is_boolean() || value.is_null()) {
            if let Some(list) = value.as_array_mut().filter(|list| !list.is_empty() && random.u8(..8) == 0) {
                let place = random.usize(..list.len());
                if random.bool() {
                    drop(list.remove(place))
                } else {
                    list.push(list[place].clone())
                }
                break;
            }
            let mut inner: Vec<&mut Value> = match value {
                Value::Array(list) => list.iter_mut().collect(),
                other => other.as_object_mut().unwrap().values_mut().collect(),
            };
            let Some(place) = random.choice(0..inner.len()) else { break };
            value = inner.swap_remove(place);
            if value.is_number() {
                *value = random.choice([0.into(), 1.into(), (-1).into(), Value::from(1e30)]).unwrap();
            }
        }
        let Ok(damaged) = serde_json::from_value::<Prefab>(damaged) else { continue };
        let mut world = earth();
        let spawned = world.spawn(&damaged, Placement::default().mirrored(true));
        outcomes[usize::from(spawned.is_ok())] += 1;
        match spawned {
            Ok(spawned) => {
                assert_resumes(&mut world, 1);
                world.remove_instance(spawned.id())?;
                assert_eq!(census(&world), [0; 7]);
            }
            Err(_) => assert_eq!(world.save(&[]), earth().save(&[])),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
    Ok(())
}

#[test]
fn a_spawn_takes_no_more_memory_in_a_large_world() -> Result {
    let (prefab, _) = doll();
    let [small, large] = [10, 10_000].map(|count| {
        let mut world = earth();
        (0..count).for_each(|index| _ = add(&mut world, unit_box(2.0 * index as f32, 9.0)));
        let mut cycle = || world.spawn(&prefab, Placement::default()).and_then(|it| world.remove_instance(it.id()));
        cycle().unwrap();
        allocation_counter::measure(|| cycle().unwrap()).bytes_total
    });
    assert!(large <= 2 * small, "{large} bytes against {small}");
    Ok(())
}

#[test]
fn a_sleeper_that_is_copied_without_its_floor_or_is_turned_falls() -> Result {
    let mut workshop = grounded();
    let pile = pyramid(&mut workshop, 0.0, 2);
    run(&mut workshop, 90);
    assert_eq!(workshop.awake_bodies().count(), 0);
    let alone = (Prefab::from_bodies(&workshop, pile.clone(), [0.0, 0.0])?, 0.0);
    for (prefab, angle) in [alone, (Prefab::from_world(&workshop), std::f32::consts::PI)] {
        let mut world = earth();
        let copy = world.spawn(&prefab, Placement::at([0.0, 5.0]).angle(angle))?;
        run(&mut world, 60);
        assert_near!(world.body(copy.body(pile[2])?)?.velocity().y, -G, 0.5);
    }
    Ok(())
}
