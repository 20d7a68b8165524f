//! When wet bodies sleep and wake.

use super::*;

#[test]
fn a_square_bar_sleeps_only_on_its_corner() {
    let mut world = flooded(sea());
    let bar = add(&mut world, block([0.0, 0.0], [1.0, 1.0], 0.5).angle(1e-4));
    run(&mut world, 3600);
    assert_near!(world.body(bar).unwrap().angle().abs(), PI / 4.0, 0.005);
    assert!(!world.body(bar).unwrap().is_awake());
}

#[test]
fn a_square_bar_of_two_welded_halves_sleeps_only_on_its_corner() {
    for cut in [Vec2::X, Vec2::Y] {
        let (mut world, size) = (flooded(sea()), Vec2::new(1.0, 1.0) - cut * 0.5);
        let halves = [-0.25, 0.25].map(|side| {
            let shape = Shape::rect(size.x, size.y).offset(cut * side).density(0.5);
            add(&mut world, Body::dynamic().angle(0.002).shape(shape))
        });
        world.add_joint(Joint::weld(halves[0], halves[1], [0.0, 0.0])).unwrap();
        run(&mut world, 3600);
        assert_near!(world.body(halves[0]).unwrap().angle().abs(), PI / 4.0, 0.005, "cut across {cut:?}");
        assert!(!world.body(halves[0]).unwrap().is_awake(), "cut across {cut:?}");
    }
}

/// The speed at which a unit box rises for good: its spare lift is 2v of viscosity and ½v² of drag.
fn creep(density: f32) -> f32 {
    ((4.0 + 2.0 * G * (1.0 - density).abs()).sqrt() - 2.0).copysign(1.0 - density)
}

#[test]
fn welded_bodies_sleep_in_mid_water_only_if_their_weights_and_lifts_cancel() {
    for densities in [[0.993, 0.993], [1.007, 1.007], [0.5, 1.5]] {
        let mut world = flooded(sea());
        let [upper, lower] =
            [0, 1].map(|it| add(&mut world, block([0.0, -5.0 - 1.2 * it as f32], [1.0; 2], densities[it])));
        world.add_joint(Joint::weld(upper, lower, [0.0, -5.6])).unwrap();
        run(&mut world, 600);
        let mean = 0.5 * (densities[0] + densities[1]);
        assert_near!(velocity(&world, upper), [0.0, creep(mean)], 5e-4, "{densities:?}");
        assert_eq!(world.body(upper).unwrap().is_awake(), mean != 1.0, "{densities:?}");
    }
}

#[test]
fn touching_bodies_keep_rising_or_parting() {
    for (densities, rises) in [([0.995, 0.99], 0.9925), ([0.995, 1.005], 0.995)] {
        let mut world = flooded(sea());
        let [upper, _] = [0, 1].map(|it| add(&mut world, block([0.0, -5.0 - it as f32], [1.0; 2], densities[it])));
        run(&mut world, 600);
        assert_near!(velocity(&world, upper), [0.0, creep(rises)], 5e-4, "{densities:?}");
    }
}

#[test]
fn a_slack_rope_or_a_bed_that_bears_nothing_holds_nothing_down() {
    let mut world = grounded();
    world.add_water(Water::rect([-20.0, -1.0], [20.0, 20.0])).unwrap();
    let [tied, lying, stone] = [([0.0, 5.0], 0.997), ([3.0, 0.5], 0.997), ([6.0, 0.5], 1.003)]
        .map(|(at, density)| add(&mut world, block(at, [1.0; 2], density)));
    world.add_joint(Joint::rope(None, tied, [0.0, 0.0], [0.0, 5.0]).length(5.2)).unwrap();
    run(&mut world, 1200);
    assert_near!(place(&world, tied), [0.0, 5.2], 0.002);
    assert_near!(velocity(&world, lying), [0.0, creep(0.997)], 5e-4);
    assert!(!world.body(tied).unwrap().is_awake() && !world.body(stone).unwrap().is_awake());
}

#[test]
fn weights_on_a_pulley_sleep_under_water() {
    let mut world = flooded(sea());
    let [left, right] = [-2.0, 2.0].map(|x| add(&mut world, block([x, -5.0], [1.0; 2], 3.0)));
    world.add_joint(Joint::pulley(left, right, [[-2.0, -5.0], [2.0, -5.0]], [[-2.0, 0.0], [2.0, 0.0]])).unwrap();
    run(&mut world, 300);
    assert!(world.bodies().all(|body| !body.is_awake()));
}

#[test]
fn heaps_and_chains_sleep_afloat_and_on_the_bed() {
    for (density, is_chain, has_air) in
        [(0.3, false, true), (0.6, false, false), (0.6, true, false), (2.0, false, true)]
    {
        let mut world = grounded();
        world.add_water(Water::rect([-90.0, -1.0], [90.0, 5.0])).unwrap();
        if has_air {
            world.set_air(stun2d::Air::new(0.0012)).unwrap();
        }
        if is_chain {
            let links = [0.0, 1.0, 2.0, 3.0, 4.0].map(|x| add(&mut world, block([x, 5.5], [1.0, 0.3], density)));
            for (x, pair) in [0.5, 1.5, 2.5, 3.5].into_iter().zip(links.windows(2)) {
                world.add_joint(Joint::revolute(pair[0], pair[1], [x, 5.5])).unwrap();
            }
            let ballast = add(&mut world, block([1.0, 3.0], [0.4, 0.4], 2.0));
            world.add_joint(Joint::rope(links[1], ballast, [1.0, 5.5], [1.0, 3.2])).unwrap();
        } else {
            add(&mut world, block([0.0, 5.0], [8.0, 1.0], density));
            for at in [[-0.7, 5.8], [0.0, 5.8], [0.7, 5.8], [1.4, 5.8], [-0.3, 6.4], [0.4, 6.4], [0.1, 7.0]] {
                add(&mut world, block(at, [0.6, 0.5], density));
            }
        }
        run(&mut world, 1800);
        assert!(world.bodies().all(|body| !body.is_awake()), "density {density}, chain: {is_chain}");
    }
}

#[test]
fn a_loaded_raft_sleeps_at_its_draft_whichever_way_gravity_points() {
    for angle in [0.0, 1.0, PI] {
        let turn = Rotation::new(angle);
        let mut world = World::new(turn * Vec2::new(0.0, -G));
        let corners = [[-20.0, -9.0], [20.0, -9.0], [20.0, 0.0], [-20.0, 0.0]];
        world.add_water(Water::polygon(corners.map(|corner| turn * Vec2::from(corner)))).unwrap();
        let raft = add(&mut world, block((turn * Vec2::Y * 0.25).into(), [6.0, 0.5], 0.001).angle(angle));
        add(&mut world, block((turn * Vec2::Y).into(), [1.0, 1.0], 1.5).angle(angle));
        run(&mut world, 1500);
        assert_near!((turn.inverse() * place(&world, raft)).y, 0.25 - 1.503 / 6.0, 0.002, "at {angle}");
        assert!(!world.body(raft).unwrap().is_awake(), "at {angle}");
    }
}

#[test]
fn nothing_sleeps_adrift_or_within_reach_of_waves() {
    let mut world = flooded(sea().current([0.003, 0.0]));
    let log = add(&mut world, block([0.0, 0.0], [2.0, 0.5], 0.5));
    run(&mut world, 600);
    assert_near!(velocity(&world, log).x, 0.003, 1e-4);

    let mut world = grounded();
    world.add_water(Water::rect([-50.0, -5.0], [50.0, -0.1]).wave(Wave::new(0.6, 40.0).speed(-2.0))).unwrap();
    let stranded = add(&mut world, block([-5.0, 0.25], [1.0, 0.5], 0.2));
    run(&mut world, 450);
    assert!(place(&world, stranded).y > 0.6);
}

#[test]
fn sleepers_follow_the_water_as_it_is_raised_and_removed() {
    let mut world = grounded();
    let pool = world.add_water(Water::rect([-9.0, -2.0], [9.0, -1.0])).unwrap();
    let raft = add(&mut world, block([0.0, 0.5], [2.0, 1.0], 0.5));
    assert_eq!(splashes(&run(&mut world, 120)), [0, 0]);
    let raised = world.water(pool).unwrap().clone().basin(Basin::Rect(Aabb::new([-9.0, -2.0], [9.0, 3.0])));
    world.set_water(pool, raised).unwrap();
    assert_eq!(splashes(&run(&mut world, 1200)), [1, 0]);
    assert_near!(place(&world, raft).y, 3.0, 0.002);
    assert!(!world.body(raft).unwrap().is_awake());
    world.remove_water(pool).unwrap();
    assert_eq!(splashes(&run(&mut world, 120)), [0, 1]);
    assert_near!(place(&world, raft).y, 0.5, 0.01);
    assert!(world.water(pool).is_err());
}

#[test]
fn foam_sleeps_at_any_rate() {
    let shapes = [Shape::rect(1.0, 1.0), Shape::rect(2.0, 0.1), Shape::rect(0.1, 0.1), Shape::circle(0.3)];
    for (rate, density) in [30, 60, 120].into_iter().flat_map(|rate| [1e-2, 1e-3, 1e-4].map(|density| (rate, density)))
    {
        for (index, shape) in shapes.iter().enumerate() {
            let mut world = flooded(sea());
            let foam = add(&mut world, Body::dynamic().at([0.0, 1.0]).angle(0.3).shape(shape.clone().density(density)));
            (0..30 * rate).for_each(|_| world.step(1.0 / rate as f32).unwrap());
            assert!(!world.body(foam).unwrap().is_awake(), "shape {index} of density {density} at {rate} Hz");
        }
    }
}

#[test]
fn what_creeps_along_a_rail_under_water_stays_awake() {
    for density in [0.997, 1.003] {
        let mut world = flooded(sea());
        let body = add(&mut world, block([0.0, -5.0], [1.0; 2], density));
        world.add_joint(Joint::prismatic(None, body, [0.0, -5.0], Vec2::Y)).unwrap();
        run(&mut world, 600);
        assert_near!(velocity(&world, body), [0.0, creep(density)], 5e-4, "at a density of {density}");
    }
}

#[test]
fn a_raft_sleeps_at_its_draft_under_an_idle_character() {
    for x in [0.0, 1.5] {
        let mut world = flooded(sea());
        let raft = add(&mut world, block([0.0, 0.0], [6.0, 1.0], 0.3));
        let hero = Body::kinematic().at([x, 1.41]).shape(Shape::capsule([0.0, -0.6], [0.0, 0.6], 0.3)).mass(0.3);
        add(&mut world, hero.character(stun2d::Character::new()));
        run(&mut world, 3600);
        assert!(!world.body(raft).unwrap().is_awake(), "with the character at {x}");
        assert_near!(place(&world, raft).y, 0.5 - 2.1 / 6.0, 0.003);
    }
}

#[test]
fn rising_water_wakes_only_what_its_surface_reaches() -> stun2d::Result {
    let mut world = grounded();
    let pool =
        |level: f32| Water::polygon([[-20.0, 0.0], [20.0, 0.0], [0.0, 0.5 * level], [30.0, level], [-30.0, level]]);
    let water = world.add_water(pool(4.0))?;
    let stone = |x: f32, y: f32| Body::dynamic().at([x, y]).shape(Shape::rect(1.0, 1.0).density(3.0));
    add(&mut world, Body::fixed().at([-9.0, 4.0]).shape(Shape::rect(2.0, 1.0)));
    let [sunk, on_shelf] = [stone(-5.0, 0.5), stone(-9.0, 5.0)].map(|stone| add(&mut world, stone));
    run(&mut world, 120);
    for centimetres in 401..700 {
        world.set_water(water, pool(0.01 * centimetres as f32))?;
        assert!(!world.body(sunk)?.is_awake(), "at {centimetres} cm");
        if !(449..=451).contains(&centimetres) && !(550..600).contains(&centimetres) {
            assert_eq!(world.body(on_shelf)?.is_awake(), (450..550).contains(&centimetres), "at {centimetres} cm");
        }
        run(&mut world, 1);
    }
    world.set_water(water, pool(7.0).density(4.0))?;
    assert!(world.body(sunk)?.is_awake());
    Ok(())
}
