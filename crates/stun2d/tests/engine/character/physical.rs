//! The physical character.

use super::*;
use stun2d::{Field, Joint, Water};

fn physical(figure: Shape, x: f32, y: f32) -> Body {
    Body::kinematic().at([x, y]).mass(70.0).shape(figure).character(Character::new().physical(true))
}

#[test]
fn it_stands_still_and_sleeps_on_any_slope_that_it_can_walk_and_slides_down_a_steeper_one() {
    for figure in figures() {
        for degrees in [0.0f32, 20.0, -40.0, 60.0] {
            let mut world = earth();
            add(
                &mut world,
                Body::fixed().angle(degrees.to_radians()).shape(Shape::rect(80.0, 1.0).offset([0.0, -0.5])),
            );
            let hero = add(&mut world, physical(figure.clone(), 0.0, 0.6));
            run(&mut world, 60);
            let start = at(&world, hero);
            run(&mut world, 60);
            let stands = at(&world, hero).distance(start) < 0.002 && !world.body(hero).unwrap().is_awake();
            assert_eq!([stands, is_grounded(&world, hero)], [degrees < 45.0; 2], "{degrees}° {figure:?}");
        }
    }
}

#[test]
fn it_takes_stairs_and_hills_up_and_down_at_its_speed_without_leaving_them() {
    let stairs =
        (0..6).map(|step| block([2.0 + 0.5 * step as f32, 0.0], [9.0 - 0.5 * step as f32, 0.2 * (step + 1) as f32]));
    let hill = Body::fixed().shape(Shape::polygon([[2.0, 0.0], [9.0, 0.0], [5.5, 1.5]]));
    for level in [stairs.collect(), vec![hill]] {
        for figure in figures() {
            let mut world = grounded();
            level.iter().for_each(|body| _ = add(&mut world, body.clone()));
            let hero = add(&mut world, physical(figure.clone(), 0.0, 0.005));
            run(&mut world, 5);
            world.character_mut(hero).unwrap().walk(4.0).unwrap();
            let mut top = 0.0f32;
            for step in 0..180 {
                run(&mut world, 1);
                top = top.max(at(&world, hero).y);
                assert!(is_grounded(&world, hero), "step {step} at {} {figure:?}", at(&world, hero));
            }
            assert!(top > 1.19 && at(&world, hero).x > 10.3, "{top} {} {figure:?}", at(&world, hero));
            assert_resumes(&mut world, 20);
        }
    }
}

#[test]
fn it_jumps_to_its_height_even_beside_a_wall() {
    let mut world = grounded();
    add(&mut world, block([0.4, 0.0], [2.0, 9.0]));
    let hero = add(&mut world, physical(capsule(), 0.0, 0.005));
    walk(&mut world, hero, 3.0, 30);
    assert!(world.character(hero).unwrap().wall().is_some());
    world.character_mut(hero).unwrap().jump(6.0).unwrap();
    run(&mut world, 36);
    assert_near!(at(&world, hero).y, 36.0 / (2.0 * G), 0.02);
}

#[test]
fn it_shares_momentum_with_what_runs_it_over() {
    let mut world = grounded();
    let hero = add(&mut world, physical(capsule(), 0.0, 0.005));
    let block = add(
        &mut world,
        Body::dynamic().at([-2.0, 1.5]).mass(630.0).velocity([10.0, 0.0]).shape(Shape::rect(3.0, 3.0).friction(0.0)),
    );
    run(&mut world, 4);
    assert_near!(world.body(block).unwrap().velocity().x, 9.0, 0.15);
    assert_near!(world.body(hero).unwrap().velocity().x, 9.0, 0.15);
}

#[test]
fn it_swings_on_a_rope_as_high_as_it_started_and_flies_off_when_that_is_removed() {
    let mut world = earth();
    let hero = add(&mut world, physical(capsule(), 3.0, -1.0));
    let rope = world.add_joint(Joint::rope(None, hero, [0.0, 0.0], [3.0, 0.0])).unwrap();
    let mut far = Vec2::ZERO;
    for _ in 0..130 {
        run(&mut world, 1);
        far = if at(&world, hero).x < far.x { at(&world, hero) } else { far };
    }
    assert_near!(far, [-3.0, -1.0], 0.06);
    assert_resumes(&mut world, 50);
    world.remove_joint(rope).unwrap();
    let before = world.body(hero).unwrap().velocity();
    run(&mut world, 30);
    assert_near!(world.body(hero).unwrap().velocity(), before - Vec2::new(0.0, 0.5 * G), 0.01);
}

#[test]
fn water_floats_it_and_a_fan_lifts_it_but_not_a_kinematic_character() {
    let figure = Shape::rect(0.5, 2.0).offset([0.0, 1.0]);
    let mut world = grounded();
    world.add_water(Water::rect([-5.0, 0.0], [5.0, 4.0]).density(140.0)).unwrap();
    world.add_field(Field::uniform([10.0, -1.0], [20.0, 900.0], [0.0, G + 1.0])).unwrap();
    let [floating, flying] = [0.0, 12.0].map(|x| add(&mut world, physical(figure.clone(), x, 0.005)));
    let plain = [2.0, 14.0].map(|x| add(&mut world, hero(figure.clone(), x, 0.005).mass(70.0)));
    run(&mut world, 900);
    assert_near!(at(&world, floating).y, 3.0, 0.02);
    assert_near!(world.body(flying).unwrap().velocity().y, 15.0, 0.05);
    plain.into_iter().for_each(|hero| assert_near!(at(&world, hero).y, 0.005, 0.001));
}

#[test]
fn it_rides_a_belt_and_a_platform_and_falls_when_its_ground_is_carved_away() {
    let mut world = earth();
    let belt = Shape::rect(40.0, 1.0).offset([0.0, -0.5]).belt(stun2d::Belt::new(2.0));
    let deck = add(&mut world, Body::kinematic().velocity([1.0, 0.5]).cuttable(true).shape(belt));
    let hero = add(&mut world, physical(capsule(), 0.0, 0.005));
    walk(&mut world, hero, -0.5, 60);
    assert_near!(world.body(hero).unwrap().velocity(), [2.5, 0.5], 0.01);
    world.character_mut(hero).unwrap().walk(0.0).unwrap();
    world.body_mut(deck).unwrap().set_velocity([-2.0, 0.0]).unwrap();
    run(&mut world, 30);
    world.carve(&Shape::rect(6.0, 4.0).offset(at(&world, hero))).unwrap();
    run(&mut world, 30);
    assert_near!(world.body(hero).unwrap().velocity().y, -0.5 * G, 0.05);
}

#[test]
fn a_rope_or_a_gale_stops_it_on_stairs() {
    for (figure, has_rope) in figures().into_iter().flat_map(|figure| [(figure.clone(), true), (figure, false)]) {
        let mut world = grounded();
        (0..40).for_each(|step| {
            _ = add(&mut world, block([2.0 + 0.3 * step as f32, 0.0], [20.0, 0.2 * (step + 1) as f32]))
        });
        let hero = add(&mut world, physical(figure.clone(), 0.0, 0.005));
        if has_rope {
            world.add_joint(Joint::rope(None, hero, [0.0, 0.0], [0.0, 0.005]).length(4.0)).unwrap();
        } else {
            world.add_field(Field::uniform([3.0, 0.0], [30.0, 30.0], [-43.0, 0.0])).unwrap();
        }
        world.character_mut(hero).unwrap().walk(3.0).unwrap();
        let mut reach = 0.0f32;
        for _ in 0..300 {
            run(&mut world, 1);
            reach = reach.max(at(&world, hero).length());
        }
        assert!((3.0..4.15).contains(&reach), "{reach} {has_rope} {figure:?}");
    }
}

#[test]
fn it_keeps_to_a_sharp_crest_at_any_speed() {
    for (figure, pitch) in figures().into_iter().flat_map(|it| [0.2f32, 0.4, 0.75].map(|pitch| (it.clone(), pitch))) {
        for speed in [2.0, 5.0, 8.0] {
            let mut world = grounded();
            add(&mut world, Body::fixed().shape(Shape::polygon([[3.0, 0.0], [11.0, 0.0], [7.0, 4.0 * pitch.tan()]])));
            let hero = add(&mut world, physical(figure.clone(), 0.0, 0.005));
            run(&mut world, 5);
            world.character_mut(hero).unwrap().walk(speed).unwrap();
            for _ in 0..(960.0 / speed) as usize {
                run(&mut world, 1);
                assert!(is_grounded(&world, hero), "{speed} m/s, {pitch} rad, at {} {figure:?}", at(&world, hero));
            }
        }
    }
}

#[test]
fn it_does_not_climb_a_steep_slope_on_the_moon() {
    let mut world = World::new([0.0, -1.6]);
    add(&mut world, block([-9.0, -1.0], [9.0, 0.0]));
    add(&mut world, Body::fixed().shape(Shape::polygon([[2.0, 0.0], [42.0, 0.0], [42.0, 51.0]])));
    let hero = add(&mut world, physical(capsule(), 0.0, 0.005));
    world.character_mut(hero).unwrap().walk(2.0).unwrap();
    for _ in 0..600 {
        run(&mut world, 1);
        // Its run-up alone can lift it by v² / 2g.
        assert!(at(&world, hero).y < 1.25, "{}", at(&world, hero));
    }
}
