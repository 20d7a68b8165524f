//! Liquid and bodies push each other.

use super::*;
use stun2d::{Belt, Character, Emitter, Joint};

#[test]
fn a_plank_floats_at_archimedes_draught() {
    for (density, thickness) in [(0.5, 0.6), (0.2, 0.6), (0.8, 0.4), (0.02, 0.3)] {
        let mut world = earth();
        add_tank(&mut world, 3.0);
        let level = 1.0 + density * thickness * 1.6 / 3.0;
        let plank = add(
            &mut world,
            Body::dynamic().at([1.5, 1.0 + 0.5 * thickness]).shape(Shape::rect(1.6, thickness).density(density)),
        );
        pour(&mut world, Liquid::new(), [0.0, 0.0], [3.0, 1.0]);
        run_to_sleep(&mut world, 40);
        let bottom = world.body(plank).unwrap().position().y - 0.5 * thickness;
        assert_near!(level - bottom, density * thickness, 0.05, "the draught at a density of {density}");
    }
}

#[test]
fn a_scale_under_a_bucket_bears_the_liquid_too() {
    for bucket_mass in [0.1, 5.0] {
        let mut world = earth();
        let walls = Shape::chain([[-0.5, 1.5], [-0.5, 0.0], [0.5, 0.0], [0.5, 1.5]]);
        let bucket = add(&mut world, Body::dynamic().mass(bucket_mass).inertia(0.3 * bucket_mass).shape(walls));
        let rope = world.add_joint(Joint::rope(None, bucket, [0.0, 3.0], [0.0, 1.5])).unwrap();
        let id = pour(&mut world, Liquid::new(), [-0.5, 0.0], [0.5, 1.0]);
        run(&mut world, 300);
        let pulls = (0..120).map(|_| (run(&mut world, 1), world.joint(rope).unwrap().force().y).1);
        assert_near!(pulls.sum::<f32>() / 120.0, (1.0 + bucket_mass) * G, 0.2);
        assert_eq!(count(&world, id, |point| point.y < -0.02), 0);
    }
}

#[test]
fn a_slug_gives_a_free_plate_the_momentum_that_it_loses() {
    let mut world = space();
    let plate = add(&mut world, Body::dynamic().at([1.0, 0.0]).shape(Shape::rect(0.2, 3.0)));
    let id = world.add_liquid(Liquid::new()).unwrap();
    world.pour(id, &rect([-1.0, -0.3], [0.0, 0.3]), [5.0, 0.0]).unwrap();
    run(&mut world, 40);
    let liquid: f32 = world.liquid(id).unwrap().particles().map(|it| 0.01 * it.velocity.x).sum();
    let plate = world.body(plate).unwrap();
    assert!(plate.velocity().x > 1.5, "{}", plate.velocity());
    assert_near!(liquid + plate.mass() * plate.velocity().x, 0.6 * 5.0, 0.01);
}

#[test]
fn a_jet_turns_a_wheel_up_to_its_own_speed() {
    let mut world = earth();
    let paddles = (0..4).map(|index| Shape::rect(2.4, 0.05).angle(index as f32 * std::f32::consts::FRAC_PI_4));
    let wheel = add(&mut world, paddles.fold(Body::dynamic(), Body::shape));
    world.add_joint(Joint::revolute(None, wheel, [0.0, 0.0])).unwrap();
    let jet = Emitter::new([1.0, 1.5], [0.0, -3.0], 0.2);
    world.add_liquid(Liquid::new().emitter(jet).drain([-50.0, -9.0], [50.0, -2.0])).unwrap();
    run(&mut world, 300);
    let (speed, jet_speed) = (-world.body(wheel).unwrap().angular_velocity(), (9.0 + 2.0 * G * 1.5).sqrt());
    assert!((0.6 * jet_speed..1.1 * jet_speed).contains(&speed), "{speed} against {jet_speed}");
}

#[test]
fn a_bucket_that_is_hinged_low_tips_once_it_has_filled() {
    let mut world = earth();
    let walls = Shape::chain([[-0.4, 0.8], [-0.4, -0.2], [0.3, -0.2], [0.9, 0.8]]);
    let bucket = add(&mut world, Body::dynamic().mass(0.3).center_of_mass([-0.2, 0.0]).inertia(0.1).shape(walls));
    world.add_joint(Joint::revolute(None, bucket, [0.0, 0.0]).limit(-2.0, 0.0)).unwrap();
    world.add_liquid(Liquid::new().emitter(Emitter::new([-0.1, 1.2], [0.0, -2.0], 0.1))).unwrap();
    let angles: Vec<f32> = (0..8).map(|_| (run(&mut world, 45), world.body(bucket).unwrap().angle()).1).collect();
    assert!(angles[0] > -0.05 && angles[1] > -0.05 && angles.iter().any(|&angle| angle < -1.0), "{angles:?}");
}

#[test]
fn a_belt_brings_a_puddle_to_its_speed() {
    for viscosity in [0.0, 0.3] {
        let mut world = earth();
        add(&mut world, Body::fixed().shape(rect([-20.0, -1.0], [40.0, 0.0]).belt(Belt::new(2.0))));
        let id = pour(&mut world, Liquid::new().viscosity(viscosity), [0.0, 0.0], [1.0, 0.3]);
        run(&mut world, 240);
        let before = center(&world, id).x;
        run(&mut world, 30);
        assert_near!((center(&world, id).x - before) / 0.5, 2.0, 0.2);
    }
}

#[test]
fn a_kinematic_character_wades_to_a_wall_and_throws_no_jet() {
    let (mut world, id) = pond(4.0, 0.6);
    let figure = Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3);
    let hero = add(&mut world, Body::kinematic().at([0.6, 0.01]).shape(figure).character(Character::new()));
    let mut fastest = 0.0_f32;
    for _ in 0..120 {
        world.character_mut(hero).unwrap().walk(3.0).unwrap();
        run(&mut world, 1);
        fastest = world.liquid(id).unwrap().particles().map(|it| it.velocity.length()).fold(fastest, f32::max);
    }
    assert_near!(world.body(hero).unwrap().position().x, 3.7, 0.02);
    assert!((1.0..4.5).contains(&fastest), "{fastest}");
}

#[test]
fn a_physical_character_wades_and_floats() {
    let figure = || Shape::capsule([0.0, 0.3], [0.0, 0.9], 0.3).density(0.8);
    let [wader, swimmer] = [0.6, 1.6].map(|depth| {
        let (mut world, _) = pond(4.0, depth);
        let hero = Body::kinematic().at([0.6, 0.01]).shape(figure()).character(Character::new().physical(true));
        let hero = add(&mut world, hero);
        world.character_mut(hero).unwrap().walk(if depth < 1.0 { 2.0 } else { 0.0 }).unwrap();
        run(&mut world, if depth < 1.0 { 120 } else { 420 });
        world.body(hero).unwrap().position()
    });
    assert!(wader.x > 3.0, "{wader}");
    // A fifth of its area is in the top 0.28 m.
    assert_near!(swimmer.y + 1.2, 1.6 + 0.28, 0.1);
}

#[test]
fn a_body_behind_a_wall_and_the_liquid_before_it_leave_each_other_alone() {
    let (mut world, id) = pond(1.5, 1.0);
    add(
        &mut world,
        Body::fixed().shape(rect([-0.2, 0.0], [0.0, 4.0])).shape(rect([1.5, -1.0], [4.0, 0.0]).friction(0.0)),
    );
    let cork = add(&mut world, Body::dynamic().at([1.75, 0.2]).shape(Shape::rect(0.4, 0.4).density(0.05)));
    run_to_sleep(&mut world, 10);
    let ball = Body::dynamic().at([-1.5, 0.6]).velocity([25.0, 0.0]).gravity_scale(0.0).shape(Shape::circle(0.25));
    add(&mut world, ball);
    for _ in 0..10 {
        run(&mut world, 1);
        assert!(world.liquid(id).unwrap().particles().all(|it| it.velocity.length() < 0.3));
    }
    assert_near!(world.body(cork).unwrap().position().x, 1.75, 0.001);
}

#[test]
fn bodies_that_liquid_does_not_touch_move_as_they_do_without_it() {
    let places = [false, true].map(|is_wet| {
        let mut world = grounded();
        let crates = pyramid(&mut world, -10.0, 4);
        add(&mut world, unit_box(-9.8, 7.0));
        if is_wet {
            pour(&mut world, Liquid::new(), [5.0, 0.0], [6.0, 0.5]);
            add(&mut world, unit_box(5.5, 1.1));
        }
        run(&mut world, 60);
        Vec::from_iter(crates.into_iter().map(|id| world.body(id).unwrap().transform()))
    });
    assert_eq!(places[0], places[1]);
}
