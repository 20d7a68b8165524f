//! What moves a kinematic character, and what its blows do.

use super::*;
use stun2d::{Event, Explosion, Fragile};

fn standing(figure: Shape) -> (World, BodyId) {
    let mut world = grounded();
    let hero = add(&mut world, hero(figure, 0.0, 0.005).mass(70.0));
    run(&mut world, 60);
    (world, hero)
}

#[test]
fn a_throw_an_impulse_or_a_blast_slides_it_along_the_ground_until_it_rests() {
    for blow in 0..3 {
        let (mut world, hero) = standing(capsule());
        match blow {
            0 => world.body_mut(hero).unwrap().set_velocity([8.0, 0.0]).unwrap(),
            1 => world.body_mut(hero).unwrap().apply_impulse([560.0, 0.0]).unwrap(),
            _ => drop(world.explode(Explosion::new([-1.5, 0.9], 6.0, 400.0)).unwrap()),
        }
        let speed = world.body(hero).unwrap().velocity().x;
        assert_resumes(&mut world, 120);
        assert!(speed > 4.0 && !world.body(hero).unwrap().is_awake());
        assert_near!(at(&world, hero).x, speed * speed / 40.0, 0.1, "blow {blow}");
    }
}

#[test]
fn a_jump_shares_its_momentum_with_what_is_overhead() {
    for mass in [0.01, 1.0, 20.0] {
        let mut world = grounded();
        let hero = add(&mut world, hero(Shape::rect(0.6, 1.8).offset([0.0, 0.9]), 0.0, 0.005).mass(70.0));
        add(&mut world, Body::dynamic().at([0.0, 2.06]).mass(mass).shape(Shape::rect(0.5, 0.5)));
        run(&mut world, 30);
        world.character_mut(hero).unwrap().jump(7.0).unwrap();
        let mut top = 0.0f32;
        for _ in 0..60 {
            run(&mut world, 1);
            top = top.max(at(&world, hero).y);
        }
        let speed = 7.0 * 70.0 / (70.0 + mass);
        assert_near!(top, speed * speed / (2.0 * G), 0.08, "under {mass} kg");
    }
}

#[test]
fn its_blows_are_hits_and_break_what_is_fragile() {
    let (mut world, hero) = standing(capsule().events(true));
    let vase =
        add(&mut world, Body::dynamic().at([3.0, 0.5]).shape(Shape::rect(0.5, 1.0)).fragile(Fragile::new(5.0, 6)));
    world.character_mut(hero).unwrap().walk(8.0).unwrap();
    run(&mut world, 40);
    assert!(world.body(vase).is_err());

    let (mut world, hero) = standing(capsule().events(true));
    add(&mut world, block([3.0, 0.0], [4.0, 3.0]));
    world.character_mut(hero).unwrap().walk(8.0).unwrap();
    let hits: Vec<_> = run(&mut world, 60)
        .into_iter()
        .filter_map(|event| if let Event::Hit { speed, .. } = event { Some(speed) } else { None })
        .collect();
    assert_eq!(hits.len(), 1, "{hits:?}");
    assert_near!(hits[0], 8.0, 0.1);
}

#[test]
fn a_heavy_load_crushes_it_and_a_light_one_does_not() {
    for (mass, is_crushed) in [(100.0, false), (80_000.0, true)] {
        let (mut world, hero) = standing(Shape::rect(0.6, 1.8).offset([0.0, 0.9]));
        let load = add(&mut world, unit_box(0.0, 2.32).mass(mass));
        run(&mut world, 120);
        assert_eq!(world.character(hero).unwrap().is_crushed(), is_crushed, "{mass} kg");
        world.remove_body(load).unwrap();
        run(&mut world, 2);
        assert!(!world.character(hero).unwrap().is_crushed());
    }
}

#[test]
fn it_is_grounded_in_the_notch_of_a_dynamic_body() {
    for mass in [30.0, 3000.0] {
        let mut world = grounded();
        let notch =
            Shape::polygon([[-2.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.2, 3.0], [0.0, 0.6], [-1.2, 3.0], [-2.0, 3.0]]);
        add(&mut world, Body::dynamic().mass(mass).shape(notch));
        let hero = add(&mut world, hero(capsule(), 0.3, 2.5).mass(70.0));
        run(&mut world, 90);
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(is_grounded(&world, hero), "{mass} kg");
        }
    }
}

#[test]
fn with_no_gravity_it_slides_along_a_wall_at_any_angle() {
    for turn in 0..12 {
        let (mut world, rotation) = (space(), stun2d::Rotation::new(turn as f32 * std::f32::consts::TAU / 12.0));
        add(&mut world, Body::fixed().angle(rotation.angle()).shape(Shape::rect(40.0, 1.0).offset([0.0, -2.0])));
        let hero = add(&mut world, hero(Shape::circle(0.4), 0.0, 0.0));
        for _ in 0..180 {
            world.body_mut(hero).unwrap().set_velocity(rotation * Vec2::new(2.0, -2.0)).unwrap();
            run(&mut world, 1);
        }
        assert_near!(rotation.inverse() * at(&world, hero), [6.0, -1.095], 0.03, "turn {turn}");
    }
}
