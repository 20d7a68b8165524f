//! Pouring, draining, queries, bad input, and the same bits.

use super::*;
use stun2d::{Aabb, Emitter, Event, Simd, StepOptions, Threads, Water};

#[test]
fn pouring_fills_only_the_empty_part_of_a_shape() {
    let mut world = earth();
    add(&mut world, Body::fixed().shape(rect([-1.0, -1.0], [0.0, 0.0])));
    let id = world.add_liquid(Liquid::new()).unwrap();
    let pi = std::f32::consts::PI;
    assert_near!(world.pour(id, &Shape::circle(1.0), Vec2::ZERO).unwrap(), 0.75 * pi, 0.05);
    assert_near!(world.pour(id, &Shape::rect(2.0, 2.0), Vec2::ZERO).unwrap(), 0.75 * (4.0 - pi), 0.05);
    assert_near!(world.liquid(id).unwrap().area_in(&rect([0.0, -1.0], [1.0, 1.0])).unwrap(), 2.0, 1e-4);
    assert_near!(world.drain(id, &rect([0.0, 0.0], [1.0, 1.0])).unwrap(), 1.0, 1e-4);
    assert_near!(world.liquid(id).unwrap().area(), 2.0, 1e-4);
}

#[test]
fn outlines_follow_each_part_and_its_holes_and_rays_hit_the_surface() {
    let mut world = space();
    let id = pour(&mut world, Liquid::new(), [-2.0, -2.0], [2.0, 2.0]);
    world.drain(id, &Shape::rect(2.0, 2.0)).unwrap();
    world.add_particles(id, &[Vec2::new(300.0, -200.0)], &[]).unwrap();
    let liquid = world.liquid(id).unwrap();
    let mut outlines = liquid.outlines();
    outlines.sort_by(|a, b| a.area().total_cmp(&b.area()));
    assert_eq!(Vec::from_iter(outlines.iter().map(|outline| outline.holes().len())), [0, 1]);
    assert_near!(outlines[0].area(), 0.01, 0.003);
    assert_near!(outlines[1].area(), 12.0, 24.0 * 0.02);

    let hit = liquid.cast_ray([0.33, 0.0], [0.33, 5.0]).unwrap().unwrap();
    assert_near!(hit.point, [0.33, 1.0], 0.025);
    assert!(hit.normal.y < -0.5 && (hit.fraction - 0.2).abs() < 0.01);
    assert_eq!(liquid.cast_ray([1.5, 0.0], [9.0, 0.0]).unwrap().unwrap().fraction, 0.0);
    assert_eq!(liquid.cast_ray([3.0, 0.0], [9.0, 0.0]).unwrap(), None);
}

#[test]
fn what_falls_into_water_is_reported_and_what_leaves_the_bounds_goes() {
    let mut world = earth();
    let sea = world.add_water(Water::rect([0.0, -5.0], [9.0, 0.0])).unwrap();
    world.set_bounds(Aabb::new([-9.0, -3.0], [9.0, 9.0])).unwrap();
    let id = pour(&mut world, Liquid::new().tag(7), [1.0, 0.5], [2.0, 1.0]);
    world.pour(id, &rect([-3.0, 0.5], [-2.0, 1.0]), Vec2::ZERO).unwrap();
    let joined = run(&mut world, 70).into_iter().map(|event| match event {
        Event::LiquidJoined { liquid, water, point, area, .. } => {
            assert!(liquid.tag == 7 && water.id == sea && point.distance(Vec2::new(1.5, 0.0)) < 0.6);
            area
        }
        other => panic!("{other:?}"),
    });
    assert_near!(joined.sum::<f32>(), 0.5, 1e-4);
    assert_eq!(world.liquid(id).unwrap().area(), 0.0);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut world, id) = pond(1.0, 0.2);
    let before = world.state_hash();
    let jet = |width| Liquid::new().emitter(Emitter::new([0.0, 0.0], [1.0, 0.0], width));
    let results = [
        (world.add_liquid(Liquid::new().spacing(0.2)).map(drop), "spacing"),
        (world.add_liquid(Liquid::new().density(0.0)).map(drop), "density"),
        (world.set_liquid(id, Liquid::new().viscosity(f32::NAN)), "viscosity"),
        (world.set_liquid(id, jet(1e6)), "emitters[0].width"),
        (world.set_liquid(id, Liquid::new().drain([1.0, 1.0], [0.0, 0.0])), "drains[0].max"),
        (world.pour(id, &Shape::rect(1e5, 1e5), Vec2::ZERO).map(drop), "shape"),
        (world.pour(id, &Shape::segment([0.0, 0.0], [1.0, 1.0]), Vec2::ZERO).map(drop), "shape"),
        (world.add_particles(id, &[Vec2::new(f32::NAN, 0.0)], &[]), "points"),
        (world.add_particles(id, &[Vec2::ZERO], &[Vec2::ZERO; 2]), "velocities"),
    ];
    for (result, place) in results {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(place)), "{place}: {result:?}");
    }
    assert_eq!(world.state_hash(), before);
    world.remove_liquid(id).unwrap();
    assert!(world.liquid(id).is_err() && world.add_liquid(Liquid::new().spacing(0.2)).is_ok());
}

#[test]
fn extreme_liquids_and_steps_stay_finite() {
    for (liquid, dt) in [
        (Liquid::new().viscosity(1e9).surface_tension(1e18), DT),
        (Liquid::new().density(1e-9).depth(1e9), DT),
        (Liquid::new().density(1e9), 100.0),
        (Liquid::new(), 1e-9),
    ] {
        let (mut world, _) = pond(1.0, 0.1);
        world.add_body(Body::dynamic().at([0.5, 0.3]).shape(Shape::circle(0.2))).unwrap();
        let id = world.add_liquid(liquid).unwrap();
        world.add_particles(id, &[Vec2::new(0.5, 0.2); 50], &[]).unwrap();
        for _ in 0..3 {
            world.step(dt).unwrap();
            assert_eq!(world.validate(), Ok(()));
        }
    }
}

fn splash() -> World {
    let (mut world, id) = pond(7.0, 3.0);
    world.pour(id, &rect([1.0, 3.5], [2.0, 4.5]), [9.0, -9.0]).unwrap();
    let goo = Liquid::new().density(1.3).surface_tension(0.05).emitter(Emitter::new([6.0, 3.5], [-1.0, -4.0], 0.3));
    world.add_liquid(goo.drain([6.0, 0.0], [7.0, 0.3])).unwrap();
    add(&mut world, unit_box(4.0, 3.6));
    world
}

#[test]
fn every_width_and_thread_count_gives_the_same_bits_and_so_do_clones_and_snapshots() {
    let mut threads = Threads::new(3);
    let hashes = Simd::available().into_iter().enumerate().map(|(index, simd)| {
        let mut world = splash();
        for _ in 0..20 {
            let options = StepOptions::new().simd(simd);
            world.step_with(DT, if index % 2 == 1 { options.threads(&mut threads) } else { options }).unwrap();
        }
        world.state_hash()
    });
    let mut world = splash();
    run(&mut world, 20);
    hashes.for_each(|hash| assert_eq!(hash, world.state_hash()));
    assert_resumes(&mut world, 5);
}

#[test]
fn a_warmed_up_step_of_liquid_allocates_nothing() {
    let (start, mut world) = (splash(), splash());
    let play =
        |world: &mut World| allocation_counter::measure(|| (0..10).for_each(|_| world.step(DT).unwrap())).count_total;
    for _ in 0..2 {
        play(&mut world);
        world.clone_from(&start);
    }
    assert_eq!(play(&mut world), 0);
}

#[test]
fn a_shift_of_the_origin_takes_particles_and_emitters_along() {
    let (mut world, id) = pond(1.0, 0.3);
    world.set_liquid(id, Liquid::new().emitter(Emitter::new([0.5, 1.0], [0.0, -1.0], 0.1))).unwrap();
    world.shift_origin([100.0, 0.0]).unwrap();
    run(&mut world, 30);
    assert_eq!(count(&world, id, |point| (-100.0..-99.0).contains(&point.x)), points(&world, id).len());
}
