//! What belongs to an instance, and for how long.

use super::*;

/// The height at which a limb comes to rest.
fn height_at_rest(world: &mut World, limb: BodyId) -> Result<f32> {
    run(world, 90);
    world.body(limb).map(|limb| limb.position().y)
}

#[test]
fn ten_dolls_pile_up_and_none_collides_with_itself() -> Result {
    let ((prefab, limbs), mut world) = (doll(), grounded());
    let dolls: Vec<_> =
        (0..10).map(|level| world.spawn(&prefab, Placement::at([0.0, level as f32])).unwrap()).collect();
    run(&mut world, 90);
    for (level, doll) in dolls.iter().enumerate() {
        for (limb, x) in limbs.into_iter().zip([-0.25, 0.0, 0.25]) {
            assert_near!(world.body(doll.body(limb)?)?.position(), [x, level as f32 + 0.5], 0.05);
        }
    }
    Ok(())
}

#[test]
fn shared_groups_are_those_of_the_world_and_own_groups_are_not() -> Result {
    let (prefab, limbs) = doll();
    for (is_shared, height) in [(false, 1.5), (true, 0.5)] {
        let mut world = grounded();
        let doll = world.spawn(&prefab, Placement::at([0.0, 1.2]).shared_groups(is_shared))?;
        add(&mut world, Body::fixed().at([0.0, 0.5]).shape(Shape::rect(9.0, 1.0).filter(Filter::new().group(-1))));
        assert_near!(height_at_rest(&mut world, doll.body(limbs[0])?)?, height, 0.02);
    }
    Ok(())
}

#[test]
fn the_copies_of_two_instances_stay_apart_also_after_a_snapshot() -> Result {
    let ((prefab, limbs), mut pair) = (doll(), earth());
    pair.spawn(&prefab, Placement::default())?;
    let mut pair = World::load(&pair.save(&[]))?.world;
    let upper = pair.spawn(&prefab, Placement::at([0.0, 1.2]))?.body(limbs[0])?;
    let mut world = grounded();
    let copy = world.spawn(&Prefab::from_world(&pair), Placement::default().shared_groups(true))?;
    assert_near!(height_at_rest(&mut world, copy.body(upper)?)?, 1.5, 0.02);
    Ok(())
}

#[test]
fn the_cords_of_two_instances_still_cross() -> Result {
    let (mut workshop, mut world) = (earth(), earth());
    workshop.add_cord(Cord::hanging([0.0, 0.0], 2.0, 0.1))?;
    (0..2).try_for_each(|_| world.spawn(&Prefab::from_world(&workshop), Placement::default()).map(drop))?;
    run(&mut world, 30);
    world.bodies().for_each(|link| assert_near!(link.position().x, 0.0, 1e-4));
    Ok(())
}

#[test]
fn pieces_stay_in_their_instance_and_go_with_it() -> Result {
    let mut workshop = earth();
    add(&mut workshop, Body::fixed().at([0.0, 6.0]).cuttable(true).shape(Shape::rect(4.0, 1.0)));
    add(&mut workshop, unit_box(-3.0, 3.0).fragile(Fragile::new(2.0, 5)));
    add(&mut workshop, unit_box(0.0, 0.5));
    workshop.add_cord(Cord::new([-1.0, 4.0], [1.0, 4.0], 0.05))?;
    let (prefab, mut world) = (Prefab::from_world(&workshop), grounded());
    let [cut, kept] = [0.0, 20.0].map(|x| world.spawn(&prefab, Placement::at([x, 0.0])).unwrap().id());
    let whole = world.instance(cut)?.bodies().count();
    world.slice([0.1, 0.0], [0.1, 9.0])?;
    world.carve(&Shape::rect(0.2, 3.0).offset([-1.0, 6.0]))?;
    assert_resumes(&mut world, 60);
    assert_eq!(world.instance(cut)?.bodies().count(), whole + 2 + 4 + 1);
    assert_eq!(world.instance(cut)?.cords().map(|cord| cord.strands().count()).collect::<Vec<_>>(), [2]);
    assert_eq!(world.bodies().filter(|body| body.instance().is_none()).count(), 1);
    world.remove_instance(cut)?;
    assert_eq!(world.bodies().filter(|body| body.instance() == Some(kept)).count(), whole + 4);
    assert_eq!(world.bodies().count(), 1 + whole + 4);
    Ok(())
}

#[test]
fn an_instance_of_one_body_outlives_its_cuts() -> Result {
    let (mut workshop, mut world) = (space(), space());
    add(&mut workshop, unit_box(0.0, 0.0));
    let id = world.spawn(&Prefab::from_world(&workshop), Placement::default())?.id();
    for count in 2..10 {
        let x = 0.1 * count as f32 - 0.55;
        world.slice([x, -1.0], [x, 1.0])?;
        assert_eq!(world.instance(id)?.bodies().count(), count);
    }
    world.carve(&Shape::circle(3.0))?;
    assert_eq!(census(&world), [0; 7]);
    world.validate()
}

#[test]
fn removing_the_members_in_any_order_leaves_nothing_and_no_id_comes_back() -> Result {
    let (prefab, mut world, mut gone) = (Prefab::from_world(&rigs::everything(0)), earth(), Vec::new());
    for seed in 0..6 {
        let id = world.spawn(&prefab, Placement::default())?.id();
        assert!(gone.iter().all(|&old| world.instance(old).is_err() && world.remove_instance(old).is_err()));
        let instance = world.instance(id)?;
        type Removal = Box<dyn Fn(&mut World) -> Result>;
        let mut removals: Vec<Removal> = Vec::new();
        removals.extend(
            instance.bodies().map(BodyRef::id).map(|id| Box::new(move |it: &mut World| it.remove_body(id)) as _),
        );
        removals.extend(instance.waters().map(|id| Box::new(move |it: &mut World| it.remove_water(id)) as _));
        removals.extend(instance.fields().map(|id| Box::new(move |it: &mut World| it.remove_field(id)) as _));
        fastrand::Rng::with_seed(seed).shuffle(&mut removals);
        for remove in removals {
            assert!(world.instance(id).is_ok());
            remove(&mut world)?;
            world.validate()?;
        }
        assert_eq!(census(&world), [0; 7]);
        gone.push(id);
    }
    Ok(())
}

#[test]
fn removing_an_instance_drops_its_load_and_reports_only_the_joints_of_the_game() -> Result {
    let ((prefab, limbs), mut world) = (doll(), grounded());
    let machines = world.spawn(&Prefab::from_world(&rigs::everything(0)), Placement::at([0.0, 50.0]))?;
    world.remove_instance(machines.id())?;
    let doll = world.spawn(&prefab, Placement::default())?;
    let load = add(&mut world, unit_box(0.0, 1.5));
    let leash = world.add_joint(Joint::rope(None, doll.body(limbs[2])?, [3.0, 0.5], [0.25, 0.5]))?;
    let mut events = run(&mut world, 90);
    assert!(!world.body(load)?.is_awake());
    world.remove_instance(doll.id())?;
    events.extend(run(&mut world, 60));
    let removed =
        events.iter().filter_map(|it| if let Event::JointRemoved { joint, .. } = it { Some(joint.id) } else { None });
    assert_eq!(removed.collect::<Vec<_>>(), [leash]);
    assert_near!(world.body(load)?.position().y, 0.5, 0.02);
    assert_eq!(census(&world), [2, 0, 0, 0, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_rollback_takes_a_spawn_back_and_the_same_spawn_gives_the_same_ids() -> Result {
    let ((prefab, _), mut world) = (doll(), grounded());
    let old = world.spawn(&prefab, Placement::default())?;
    let saved = world.clone();
    let play = |world: &mut World, x: f32| {
        world.remove_instance(old.id()).unwrap();
        let new = world.spawn(&prefab, Placement::at([x, 2.0])).unwrap();
        run(world, 30);
        (new, world.state_hash())
    };
    let first = play(&mut world, 1.0);
    world.clone_from(&saved);
    assert!(world.instance(first.0.id()).is_err());
    assert_eq!(world.instance(old.id())?.bodies().count(), 3);
    assert_eq!(play(&mut world, 1.0), first);
    assert_eq!(play(&mut World::load(&saved.save(&[]))?.world, 1.0), first);
    world.clone_from(&saved);
    play(&mut world, 2.0);
    assert!(world.instance(first.0.id()).is_err());
    Ok(())
}

#[test]
fn the_hash_tells_an_instance_from_the_same_body_on_its_own() -> Result {
    let (mut plain, mut world) = (earth(), earth());
    add(&mut plain, unit_box(0.0, 0.0));
    let id = world.spawn(&Prefab::from_world(&plain), Placement::default())?.id();
    assert_ne!(world.state_hash(), plain.state_hash());
    assert!(world.diff(&plain).iter().any(|difference| difference.object == Object::Instance(id)));
    Ok(())
}
