//! A copy moves as its original does, seen through the mirror, the lens and the turn of its placement.

use super::rigs::RIGS;
use super::*;
use fastrand::Rng;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Steps a rig for `head_start` steps, and copies it to a world with `unit` units to the metre, whose gravity is turned
/// as the copy is. Then both run for two of the original's seconds, and must agree to `tolerance` metres and radians.
fn compare(seed: u64, head_start: usize, placement: Placement, unit: f32, tolerance: f32) -> Result {
    let (side, turn) = (if placement.mirrored { -1.0 } else { 1.0 }, Rotation::new(placement.angle));
    for (name, rig) in RIGS {
        let settings = Settings::new().sleep(false);
        let mut original = World::with_settings(settings.gravity([0.0, -G]))?;
        rig(&mut original, &mut Rng::with_seed(seed))?;
        let start = original.clone();
        run(&mut original, head_start);
        let gravity = turn * Vec2::new(0.0, -G * unit);
        let mut world = World::with_settings(settings.gravity(gravity).units_per_meter(unit))?;
        let spawned = world.spawn(&Prefab::from_world(&original), placement);
        if name == "top_down" && (placement.angle / FRAC_PI_2).fract() != 0.0 {
            assert!(spawned.unwrap_err().to_string().contains("quarter turns"));
            continue;
        }
        let spawned = spawned?;
        let mut has_moved = false;
        for step in 0..120 {
            original.step(DT)?;
            world.step(DT * placement.scale.sqrt())?;
            for body in original.bodies() {
                let copy = world.body(spawned.body(body.id())?)?;
                let seen = turn.inverse() * (copy.center() - placement.position) / (placement.scale * unit);
                let case = format!("{name}, seed {seed}, step {step}, {placement:?}: {body:?}");
                // A track flaps, which magnifies the rounding of its placement.
                let flaps = original.tracks().flat_map(TrackRef::links).any(|link| link.id() == body.id());
                let tolerance = if flaps { tolerance.max(0.03) } else { tolerance };
                assert_near!(Vec2::new(side * seen.x, seen.y), body.center(), tolerance, "{case}");
                // The links of a cord are mirrored across their other axis.
                let is_link = original.cords().flat_map(CordRef::links).any(|link| link.id() == body.id());
                let half_turn = if is_link && placement.mirrored { PI } else { 0.0 };
                let error = copy.angle() - placement.angle - half_turn - side * body.angle();
                assert_near!((error + PI).rem_euclid(TAU) - PI, 0.0, 4.0 * tolerance, "the angle in {case}");
                has_moved |= body.center().distance(start.body(body.id())?.center()) > 0.5;
            }
        }
        assert!(has_moved, "{name}");
        world.validate()?;
    }
    Ok(())
}

#[test]
fn a_mirrored_copy_moves_as_the_mirror_image() -> Result {
    (0..4).try_for_each(|seed| compare(seed, 0, Placement::at([3.0, -2.0]).mirrored(true), 1.0, 0.01))
}

#[test]
fn a_turned_copy_moves_as_the_original_does_under_turned_gravity() -> Result {
    for (seed, angle) in (0..).zip([FRAC_PI_2, PI, 0.7, -2.1]) {
        compare(seed, 0, Placement::at([-5.0, 4.0]).angle(angle).mirrored(seed % 2 == 1), 1.0, 0.01)?;
    }
    Ok(())
}

#[test]
fn a_scaled_copy_makes_the_same_motion_in_the_root_of_its_scale_times_as_long() -> Result {
    for (seed, scale) in (0..).zip([0.5, 2.0, 4.0]) {
        compare(seed, 0, Placement::at([1.0, 1.0]).scale(scale).mirrored(seed == 1), 1.0, 0.03)?;
    }
    Ok(())
}

#[test]
fn a_copy_in_a_world_of_pixels_makes_the_same_motion() -> Result {
    (0..2).try_for_each(|seed| compare(seed, 0, Placement::at([64.0, 32.0]).mirrored(seed == 1), 32.0, 0.01))
}

#[test]
fn a_copy_that_is_taken_in_motion_goes_on_as_the_original_does() -> Result {
    for (seed, head_start) in (0..).zip([20, 45, 70]) {
        compare(seed, head_start, Placement::default().mirrored(seed != 0), 1.0, 0.03)?;
    }
    Ok(())
}

#[test]
fn a_scaled_joint_breaks_under_the_same_share_of_its_weight() -> Result {
    for (strength, scale) in [0.8, 1.25].into_iter().flat_map(|strength| [(strength, 0.3), (strength, 5.0)]) {
        let mut workshop = earth();
        let [lamp, sign] = [0.0, 5.0].map(|x| add(&mut workshop, unit_box(x, 0.0)));
        workshop.add_joint(Joint::revolute(None, lamp, [0.0, 1.0]).break_force(strength * G))?;
        workshop.add_joint(Joint::weld(None, sign, [3.0, 0.0]).break_torque(strength * 2.0 * G))?;
        let mut world = earth();
        let copy = world.spawn(&Prefab::from_world(&workshop), Placement::default().scale(scale))?;
        assert_near!(world.body(copy.body(lamp)?)?.mass(), scale * scale, 1e-4);
        run(&mut world, 60);
        assert_eq!(world.joints().count(), if strength > 1.0 { 2 } else { 0 }, "{strength} at {scale}");
    }
    Ok(())
}

#[test]
fn mirrored_waves_run_the_other_way() -> Result {
    let mut original = earth();
    original.add_water(Water::rect([-9.0, -5.0], [9.0, 0.0]).wave(Wave::new(0.3, 6.0)))?;
    let mut world = earth();
    world.spawn(&Prefab::from_world(&original), Placement::default().mirrored(true))?;
    let speed = world.waters().next().unwrap().1.waves[0].speed;
    assert_near!(speed.unwrap(), -(G * 6.0 / TAU).sqrt(), 1e-5);
    Ok(())
}

#[test]
fn mirrored_tracks_and_cords_keep_the_order_of_their_links() -> Result {
    let mut world = earth();
    world.spawn(&Prefab::from_world(&rigs::everything(0)), Placement::default().mirrored(true).scale(2.0))?;
    let (track, cord) = (world.tracks().next().unwrap(), world.cords().next().unwrap());
    let lines =
        [(track.links().collect::<Vec<_>>(), track.link_length()), (cord.links().collect(), cord.link_length())];
    for (links, length) in &lines {
        let tip = Vec2::X * (0.5 * length);
        links.windows(2).for_each(|pair| assert_near!(pair[0].world_point(tip), pair[1].world_point(-tip), 1e-3));
    }
    let links = &lines[0].0;
    let turning: f32 =
        links.windows(2).map(|pair| pair[0].world_vector(Vec2::X).cross(pair[1].world_vector(Vec2::X))).sum();
    assert!(turning < -3.0, "the loop is not clockwise");
    for (hinge, pair) in track.hinges().zip(links.windows(2)) {
        assert_eq!([hinge.b().id(), hinge.a().unwrap().id()], [pair[0].id(), pair[1].id()]);
    }
    Ok(())
}

#[test]
fn a_machine_that_is_mirrored_body_by_body_moves_as_the_mirror_image() -> Result {
    for seed in 0..4 {
        let (mut original, mut random) = (earth(), Rng::with_seed(seed));
        let frame = add(&mut original, Body::fixed());
        let [crank, arm, rack] = [1.0, 4.0, 7.0].map(|x| add(&mut original, unit_box(x, 0.0).angle(random.f32())));
        let motor = Motor::new(1.0 + random.f32(), 90.0);
        let hinge = original.add_joint(Joint::revolute(frame, crank, [1.0, 0.0]).motor(motor).limit(-0.1, 1.5))?;
        original.add_joint(Joint::revolute(crank, arm, [3.0, 0.0]).spring(Spring::new(2.0, 1.0).target(0.5)))?;
        let rail = original.add_joint(Joint::prismatic(frame, rack, [7.0, 0.0], [1.0, 1.0]))?;
        original.add_joint(Joint::gear(hinge, rail, -2.0))?;
        let mut world = original.clone();
        for body in original.bodies() {
            let mut mirrored = world.body_mut(body.id())?;
            mirrored.scale([-1.0, 1.0])?;
            mirrored.set_position([-body.position().x, body.position().y])?;
            mirrored.set_angle(-body.angle())?;
        }
        run(&mut original, 120);
        run(&mut world, 120);
        assert_near!(world.joint(hinge)?.angle(), -1.5, 0.01);
        for body in original.bodies() {
            assert_near!(world.body(body.id())?.position(), [-body.position().x, body.position().y], 0.01);
        }
    }
    Ok(())
}

#[test]
fn a_door_on_the_world_that_is_mirrored_stays_put_and_opens_the_other_way() -> Result {
    let mut world = space();
    let door = add(&mut world, Body::dynamic().angle(0.5).shape(Shape::rect(2.0, 0.1).offset([1.0, 0.0])));
    let hinge =
        world.add_joint(Joint::revolute(None, door, [0.0, 0.0]).limit(0.0, 1.0).motor(Motor::new(1.0, 50.0)))?;
    run(&mut world, 15);
    world.body_mut(door)?.scale([-1.0, 1.0])?;
    assert_near!(world.joint(hinge)?.angle(), -0.25, 0.01);
    run(&mut world, 90);
    // It was at 0.75, with 0.75 left to go.
    assert_near!(world.body(door)?.angle(), 0.0, 0.01);
    Ok(())
}
