//! Flows with known answers.

use super::*;
use stun2d::{Emitter, Falloff, Field, Filter, Settings};

#[test]
fn a_column_of_five_metres_keeps_its_volume_within_three_percent() {
    for (spacing, width) in [(0.1, 0.8), (0.2, 2.0)] {
        let mut world = earth();
        add_tank(&mut world, width);
        let id = pour(&mut world, Liquid::new().spacing(spacing), [0.0, 0.0], [width, 5.0]);
        run_to_sleep(&mut world, 25);
        assert_near!(center(&world, id).y, 2.5, 0.075, "at a spacing of {spacing}");
    }
}

/// Martin and Moyce (1952) released columns twice as high as wide. In units of √(g a), where a is the width, their front
/// settles to a speed of about 1.9. Ritter's shallow water gives 2.8 for a reservoir with no end, which is an upper bound.
#[test]
fn the_front_of_a_dam_break_has_the_measured_speed() {
    let mut world = earth();
    add_tank(&mut world, 20.0);
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [1.5, 3.0]);
    let mut front_after = |steps| {
        run(&mut world, steps);
        let mut xs: Vec<f32> = points(&world, id).iter().map(|point| point.x).collect();
        xs.sort_by(f32::total_cmp);
        xs[xs.len() - 5]
    };
    let (early, late) = (front_after(30), front_after(24));
    assert_near!((late - early) / (24.0 * DT) / (G * 1.5).sqrt(), 1.9, 0.25);
}

#[test]
fn a_jet_from_a_hole_has_torricellis_speed() {
    let mut world = earth();
    let walls = [[0.0, 9.0], [0.0, 0.0], [1.75, 0.0]].map(Vec2::from);
    let mirrored = walls.map(|point| Vec2::new(4.0 - point.x, point.y));
    add(&mut world, Body::fixed().shape(Shape::chain(walls).friction(0.0)).shape(Shape::chain(mirrored).friction(0.0)));
    let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [4.0, 3.0]);
    run(&mut world, 60);
    let (mut ratios, first_count) = (Vec::new(), count(&world, id, |point| point.y > 0.0));
    let mut expected_area = 0.0;
    for _ in 0..60 {
        run(&mut world, 1);
        let level = count(&world, id, |point| point.y > 0.0) as f32 * 0.01 / 4.0;
        let jet = world.liquid(id).unwrap().particles().filter(|it| (-0.6..-0.4).contains(&it.position.y));
        ratios.extend(jet.map(|it| it.velocity.length() / (2.0 * G * (level - it.position.y)).sqrt()));
        expected_area += 0.5 * (2.0 * G * level).sqrt() * DT;
    }
    assert_near!(ratios.iter().sum::<f32>() / ratios.len() as f32, 1.0, 0.1);
    // Kirchhoff: a jet from a slot contracts to π / (π + 2) of its width.
    let area = (first_count - count(&world, id, |point| point.y > 0.0)) as f32 * 0.01;
    assert_near!(area / expected_area, 0.611, 0.1);
}

/// Down a slope θ, a film of depth h that sticks to the slope has the mean speed g sin θ h² / 3ν.
#[test]
fn honey_runs_down_a_slope_at_the_speed_of_a_viscous_film() {
    let mut world = World::new([1.0, -G]);
    add(&mut world, Body::fixed().shape(Shape::segment([-20.0, 0.0], [20.0, 0.0]).friction(1.0)));
    let id = pour(&mut world, Liquid::new().viscosity(0.3), [-6.0, 0.0], [6.0, 0.6]);
    run(&mut world, 90);
    let middle: Vec<_> = world.liquid(id).unwrap().particles().filter(|it| it.position.x.abs() < 1.0).collect();
    let depth = middle.len() as f32 * 0.01 / 2.0;
    let speed = middle.iter().map(|it| it.velocity.x).sum::<f32>() / middle.len() as f32;
    assert_near!(speed / (depth * depth / (3.0 * 0.3)), 1.0, 0.25);
}

#[test]
fn surface_tension_gives_a_puddle_its_depth() {
    for depth in [0.3_f32, 0.5] {
        let mut world = earth();
        add(&mut world, Body::fixed().shape(Shape::segment([-20.0, 0.0], [20.0, 0.0]).friction(0.0)));
        let id = pour(&mut world, Liquid::new().surface_tension(0.25 * G * depth * depth), [-1.0, 0.0], [1.0, 1.0]);
        run(&mut world, 480);
        assert_near!(2.0 * center(&world, id).y, depth, 0.25 * depth);
    }
}

#[test]
fn oil_comes_to_lie_on_water_wherever_it_starts() {
    let (beside, under) = ([[0.0, 0.0], [0.6, 1.2], [0.6, 0.0]], [[0.0, 0.0], [1.2, 0.6], [0.0, 0.6]]);
    for (density, [oil_min, oil_max, water_min]) in [(0.5, beside), (0.8, under), (0.95, under)] {
        let mut world = earth();
        add_tank(&mut world, 1.2);
        let oil = pour(&mut world, Liquid::new().density(density), oil_min, oil_max);
        let water = pour(&mut world, Liquid::new(), water_min, [1.2, 1.2]);
        run_to_sleep(&mut world, 60);
        assert_near!(center(&world, oil).y, 0.9, 0.04, "at a density of {density}");
        assert_near!(center(&world, water).y, 0.3, 0.04, "at a density of {density}");
    }
}

#[test]
fn water_does_not_sink_into_oil_through_a_lid_that_holds_it() {
    let lid = Shape::segment([0.0, 0.4], [1.0, 0.4]);
    for lid in [lid.clone(), lid.clone().one_way([0.0, 1.0]), lid.filter(Filter::new().mask(1))] {
        let mut world = earth();
        add_tank(&mut world, 1.0);
        add(&mut world, Body::fixed().shape(lid.clone()));
        pour(&mut world, Liquid::new().density(0.5).filter(Filter::new().category(2)), [0.0, 0.0], [1.0, 0.4]);
        let water = pour(&mut world, Liquid::new(), [0.0, 0.4], [1.0, 1.0]);
        run_to_sleep(&mut world, 20);
        assert_eq!(count(&world, water, |point| point.y > 0.4), 60, "{lid:?}");
    }
}

#[test]
fn an_emitter_of_any_width_pours_that_times_its_speed() {
    for width in [0.02, 0.05, 0.11, 0.14, 0.25] {
        let mut world = space();
        let id = world.add_liquid(Liquid::new().emitter(Emitter::new([0.0, 0.0], [4.0, 0.0], width))).unwrap();
        run(&mut world, 60);
        assert_near!(world.liquid(id).unwrap().area(), 4.0 * width, 0.031, "at a width of {width}");
    }
}

#[test]
fn a_carried_emitter_pours_as_a_still_one_does_in_its_own_frame() {
    for carried in [[1.0, 0.0], [12.0, 0.0], [-4.0, 0.0], [3.0, 20.0]].map(Vec2::from) {
        let mut world = space();
        let id = world.add_liquid(Liquid::new()).unwrap();
        for step in 0..60 {
            let hose = Emitter::new(carried * (step as f32 * DT), [4.0, 0.0], 0.2).mouth_velocity(carried);
            world.set_liquid(id, Liquid::new().emitter(hose)).unwrap();
            run(&mut world, 1);
        }
        assert_near!(world.liquid(id).unwrap().area(), 0.8, 0.031, "at {carried:?}");
        assert!((center(&world, id) - carried).distance(Vec2::new(2.0, 0.0)) < 0.1, "at {carried:?}");
    }
}

#[test]
fn liquids_that_do_not_meet_share_one_space() {
    let mut world = earth();
    add_tank(&mut world, 1.0);
    let ids = [2, 4]
        .map(|bit| pour(&mut world, Liquid::new().filter(Filter::new().category(bit).mask(1)), [0.0; 2], [1.0; 2]));
    run(&mut world, 60);
    ids.into_iter().for_each(|id| assert_near!(center(&world, id).y, 0.5, 0.02));
}

#[test]
fn a_radial_field_gathers_liquid_round_a_planet() {
    let mut world = space();
    add(&mut world, Body::fixed().shape(Shape::circle(1.0)));
    world.add_field(Field::radial([0.0, 0.0], 10.0, Falloff::None)).unwrap();
    let id = pour(&mut world, Liquid::new().viscosity(0.02), [-0.9, 1.2], [0.9, 3.0]);
    run(&mut world, 420);
    let radius = (1.0 + 1.8 * 1.8 / std::f32::consts::PI).sqrt();
    assert_eq!(count(&world, id, |point| !(1.0..radius + 0.15).contains(&point.length())), 0);
}

#[test]
fn an_emitter_pours_its_width_times_its_speed_in_air_and_pumps_under_a_surface() {
    let jet = Liquid::new().emitter(Emitter::new([1.0, 0.5], [2.0, 0.0], 0.2));
    let (mut world, id) = pond(4.0, 0.1);
    world.set_liquid(id, jet.clone()).unwrap();
    run(&mut world, 120);
    assert_near!(world.liquid(id).unwrap().area() - 0.4, 0.2 * 2.0 * 2.0, 0.03);

    let (mut world, id) = pond(3.0, 1.0);
    world.set_liquid(id, jet).unwrap();
    run(&mut world, 90);
    let ahead = world.liquid(id).unwrap().particles().filter(|it| it.position.distance(Vec2::new(1.4, 0.5)) < 0.2);
    assert!(ahead.map(|it| it.velocity.x).fold(0.0, f32::max) > 0.5);
}

#[test]
fn a_world_in_pixels_flows_as_one_in_metres() {
    let centers = [1.0, 64.0].map(|meter| {
        let mut world = World::with_settings(Settings::new().units_per_meter(meter)).unwrap();
        add_tank(&mut world, 3.0 * meter);
        let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [meter, 0.3 * meter]);
        run(&mut world, 20);
        center(&world, id) / meter
    });
    assert_near!(centers[1], centers[0], 0.002);
}

#[test]
fn particles_at_one_point_or_on_one_line_spread_into_a_level_pool() {
    for step in [[0.0, 0.0], [0.0, 0.1], [0.0, 0.01], [0.005, 0.0]] {
        let mut world = earth();
        add_tank(&mut world, 2.0);
        // A heap flies apart, so the tank has a lid.
        add(&mut world, Body::fixed().shape(rect([-1.0, 12.0], [3.0, 13.0])));
        let id = world.add_liquid(Liquid::new()).unwrap();
        let start: Vec<_> = (0..100).map(|it| Vec2::new(1.0, 0.5) + Vec2::from(step) * it as f32).collect();
        world.add_particles(id, &start, &[]).unwrap();
        run_to_sleep(&mut world, 60);
        assert_eq!(count(&world, id, |point| (0.0..0.6).contains(&point.y)), 100, "from {step:?}");
        assert!((center(&world, id).y - 0.25).abs() < 0.02, "{:?} from {step:?}", center(&world, id));
    }
}

#[test]
fn a_jet_that_is_one_particle_wide_spreads_on_the_floor() {
    let mut world = earth();
    add_tank(&mut world, 2.0);
    let id = world.add_liquid(Liquid::new().emitter(Emitter::new([1.0, 2.0], [0.0, -1.0], 0.1))).unwrap();
    run(&mut world, 300);
    assert!(count(&world, id, |point| (point.x - 1.0).abs() > 0.2) > 25);
}
