//! Contacts: friction, restitution, rolling, filters, stacks and fast bodies.

use crate::common::*;
use stun2d::{Body, BodyId, BodyType, Combine, Filter, Joint, Result, Rotation, Shape, Vec2, World};

fn floor() -> Shape {
    Shape::rect(400.0, 1.0).offset([0.0, -0.5])
}

/// A world with the floor turned by `tilt`, and a body on it whose shape is 1 m high.
fn on_floor(floor: Shape, tilt: f32, body: Body) -> (World, BodyId) {
    let mut world = earth();
    add(&mut world, Body::fixed().angle(tilt).shape(floor));
    let id = add(&mut world, body.at(Rotation::new(tilt) * Vec2::new(0.0, 0.5)).angle(tilt));
    (world, id)
}

fn slab() -> Shape {
    Shape::rect(3.0, 1.0)
}

#[test]
fn a_sliding_slab_stops_after_v_squared_over_two_mu_g() -> Result {
    let (mut world, id) = on_floor(floor(), 0.0, Body::dynamic().velocity([6.0, 0.0]).shape(slab()));
    run(&mut world, 120);
    assert_near!(world.body(id)?.position().x, 36.0 / (2.0 * 0.6 * G), 0.03);
    Ok(())
}

#[test]
fn a_slab_slides_only_on_a_slope_steeper_than_its_friction() -> Result {
    for tilt in [0.5f32, 0.6, 0.9] {
        let (mut world, id) = on_floor(floor(), tilt, Body::dynamic().shape(slab()));
        run(&mut world, 120);
        let expected = 2.0 * G * (tilt.sin() - 0.6 * tilt.cos()).max(0.0);
        assert_near!(world.body(id)?.velocity().length(), expected, 0.02, "the speed at a tilt of {tilt}");
    }
    Ok(())
}

#[test]
fn a_skidding_disc_ends_up_rolling_at_two_thirds_of_its_speed() -> Result {
    let (mut world, id) = on_floor(floor(), 0.0, Body::dynamic().velocity([6.0, 0.0]).shape(Shape::circle(0.5)));
    run(&mut world, 120);
    assert_near!(world.body(id)?.velocity().x, 4.0, 0.02);
    assert_near!(world.body(id)?.angular_velocity(), -8.0, 0.04);
    Ok(())
}

#[test]
fn rolling_resistance_slows_a_disc_at_two_thirds_of_its_coefficient_times_g() -> Result {
    let disc = Body::dynamic().velocity([4.0, 0.0]).angular_velocity(-8.0);
    let (mut world, id) = on_floor(floor(), 0.0, disc.shape(Shape::circle(0.5).rolling_resistance(0.15)));
    run(&mut world, 120);
    assert_near!(world.body(id)?.velocity().x, 4.0 - 2.0 * (2.0 / 3.0 * 0.15 * G), 0.03);
    run(&mut world, 240);
    assert_near!(world.body(id)?.position().x, 8.0, 0.08);
    assert!(!world.body(id)?.is_awake());
    Ok(())
}

/// The rules of two shapes whose values are 0.8 and 0.2, and the pair's value.
const RULES: [(Option<Combine>, Option<Combine>, f32); 7] = [
    (Some(Combine::GeometricMean), None, 0.4),
    (None, Some(Combine::Average), 0.5),
    (Some(Combine::Min), None, 0.2),
    (None, Some(Combine::Multiply), 0.16),
    (Some(Combine::Max), None, 0.8),
    (Some(Combine::Average), Some(Combine::Min), 0.2),
    (Some(Combine::Max), Some(Combine::Min), 0.8),
];

#[test]
fn frictions_combine_by_the_later_rule() -> Result {
    for (first, second, friction) in RULES.into_iter().chain([(None, None, 0.4)]) {
        let floor = first.into_iter().fold(floor().friction(0.8), Shape::friction_combine);
        let slab = second.into_iter().fold(slab().friction(0.2), Shape::friction_combine);
        let (mut world, id) = on_floor(floor, 0.0, Body::dynamic().velocity([10.0, 0.0]).shape(slab));
        run(&mut world, 60);
        assert_near!(world.body(id)?.velocity().x, 10.0 - friction * G, 0.03, "the speed by {first:?}, {second:?}");
    }
    Ok(())
}

#[test]
fn restitutions_combine_by_the_later_rule() -> Result {
    for (first, second, restitution) in RULES.into_iter().chain([(None, None, 0.8)]) {
        let floor = first.into_iter().fold(floor().restitution(0.8), Shape::restitution_combine);
        let ball = second.into_iter().fold(Shape::circle(0.5).restitution(0.2), Shape::restitution_combine);
        let mut world = space();
        add(&mut world, Body::fixed().shape(floor));
        let id = add(&mut world, Body::dynamic().at([0.0, 2.03]).velocity([0.0, -10.0]).shape(ball));
        run(&mut world, 30);
        assert_near!(world.body(id)?.velocity().y, 10.0 * restitution, 0.02, "the speed by {first:?}, {second:?}");
    }
    Ok(())
}

#[test]
fn a_collision_keeps_momentum_and_parts_at_the_restitution() -> Result {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = space();
        let ball = |mass| Body::dynamic().mass(mass).shape(Shape::circle(0.5).restitution(restitution));
        let (a, b) = (add(&mut world, ball(1.0).at([-2.02, 0.0]).velocity([4.0, 0.0])), add(&mut world, ball(3.0)));
        run(&mut world, 60);
        let (a, b) = (world.body(a)?.velocity().x, world.body(b)?.velocity().x);
        assert_near!(a + 3.0 * b, 4.0, 1e-4);
        assert_near!(b - a, 4.0 * restitution, 0.02);
    }
    Ok(())
}

#[test]
fn a_change_of_friction_reaches_a_sleeping_contact() -> Result {
    let (mut world, id) = on_floor(floor(), 0.3, Body::dynamic().shape(slab()));
    run(&mut world, 90);
    assert!(!world.body(id)?.is_awake());
    let floor = world.bodies().next().unwrap().shapes().next().unwrap().id();
    world.shape_mut(floor)?.set_friction(0.0)?;
    run(&mut world, 60);
    assert_near!(world.body(id)?.velocity().length(), G * 0.3f32.sin(), 0.01);
    Ok(())
}

#[test]
fn groups_overrule_masks_and_both_masks_must_agree() -> Result {
    let plain = Filter::new();
    let cases = [
        (plain.category(1 << 63), plain.mask(1 << 63), true),
        (plain.category(2), plain.mask(1), false),
        (plain.mask(2), plain, false),
        (plain.group(-3), plain.group(-3), false),
        (plain.group(-3), plain.group(-4), true),
        (plain.group(3).mask(0), plain.group(3), true),
    ];
    for (a, b, collides) in cases {
        let (mut world, id) = on_floor(floor().filter(a), 0.0, Body::dynamic().shape(slab().filter(b)));
        run(&mut world, 60);
        assert_near!(world.body(id)?.position().y, if collides { 0.5 } else { -4.5 }, 0.005, "y for {a:?}, {b:?}");
    }
    Ok(())
}

#[test]
fn a_change_of_filter_ends_and_begins_contacts_where_the_shapes_are() -> Result {
    let (mut world, id) = on_floor(floor(), 0.0, Body::dynamic().shape(slab()));
    run(&mut world, 60);
    let floor = world.bodies().next().unwrap().shapes().next().unwrap().id();
    world.shape_mut(floor)?.set_filter(Filter::new().mask(0));
    run(&mut world, 12);
    assert_near!(world.body(id)?.position().y, 0.3, 0.005);
    world.shape_mut(floor)?.set_filter(Filter::new());
    run(&mut world, 90);
    assert_near!(world.body(id)?.position().y, 0.5, 0.005);
    Ok(())
}

#[test]
fn a_column_and_a_pyramid_stand_and_fall_asleep() -> Result {
    let mut world = grounded();
    let column: Vec<_> = (0..15).map(|level| add(&mut world, unit_box(-20.0, 0.5 + level as f32))).collect();
    let pyramid = pyramid(&mut world, 0.0, 12);
    run(&mut world, 600);
    // Soft contacts give a little under load: here, less than 1% of the height.
    assert_near!(world.body(column[14])?.position(), [-20.0, 14.5], 0.145);
    assert_near!(world.body(pyramid[77])?.position(), [0.0, 11.5], 0.03);
    assert_eq!(world.counts().awake_bodies, 0);
    Ok(())
}

#[test]
fn nothing_fast_passes_through_a_thin_static_wall() -> Result {
    let mut rng = fastrand::Rng::with_seed(3);
    let shots = [Shape::circle(0.05), Shape::rect(0.1, 0.1), Shape::capsule([-0.4, 0.0], [0.4, 0.0], 0.03)];
    for wall in [Shape::rect(0.05, 900.0), Shape::segment([0.0, -450.0], [0.0, 450.0])] {
        let mut world = space();
        add(&mut world, Body::fixed().shape(wall));
        for shot in shots.iter().cycle().take(60) {
            let body = Body::dynamic().at([-2.0 - 5.0 * rng.f32(), 0.0]).angle(6.0 * rng.f32());
            let body = body.velocity([20.0 + 370.0 * rng.f32(), 40.0 * rng.f32()]).angular_velocity(50.0 * rng.f32());
            add(&mut world, body.shape(shot.clone().filter(Filter::new().group(-1))));
        }
        run(&mut world, 60);
        assert_eq!(world.bodies().filter(|body| body.position().x > 0.0).count(), 0);
    }
    Ok(())
}

#[test]
fn a_shot_gives_its_momentum_to_a_thin_moving_plate() -> Result {
    let mut world = space();
    let plate = add(&mut world, Body::dynamic().mass(9.0).shape(Shape::rect(0.05, 4.0)));
    let shot = Body::dynamic().at([-7.0, 0.0]).velocity([300.0, 0.0]).mass(1.0);
    let shot = add(&mut world, shot.shape(Shape::circle(0.05)));
    run(&mut world, 10);
    assert!(world.body(shot)?.position().x < world.body(plate)?.position().x);
    assert_near!(world.body(plate)?.velocity().x, 30.0, 0.3);
    Ok(())
}

#[test]
fn a_gear_that_comes_to_hang_on_another_body_changes_which_pair_collides() -> Result {
    let mut world = space();
    let disc = |x: f32| Body::dynamic().at([x, 0.0]).shape(Shape::circle(0.5));
    let [frame, first, second] = [0.0, -5.0, 0.9].map(|x| add(&mut world, disc(x)));
    let first_axle = world.add_joint(Joint::revolute(frame, first, [-5.0, 0.0]))?;
    let second_axle = world.add_joint(Joint::revolute(None, second, [0.9, 0.0]))?;
    world.add_joint(Joint::gear(first_axle, second_axle, 1.0))?;
    for (kind, pairs) in [(BodyType::Dynamic, 1), (BodyType::Static, 0), (BodyType::Dynamic, 1)] {
        world.body_mut(first)?.set_body_type(kind);
        run(&mut world, 1);
        assert_eq!(world.counts().pairs, pairs, "with a {kind:?} wheel");
    }
    Ok(())
}
