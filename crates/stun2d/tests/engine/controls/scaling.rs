//! Scaling and mirroring a live body.

use super::*;
use std::f32::consts::PI;
use stun2d::{Belt, Body, Floor, Joint, Result, Shape, Tyre, Vec2, Water};

#[test]
fn mass_follows_the_scale_of_every_form_with_or_without_overrides() -> Result {
    let forms = [
        Shape::circle(0.5),
        Shape::rect(2.0, 1.0).rounded(0.2),
        Shape::capsule([0.0, 0.0], [1.0, 1.0], 0.3),
        Shape::rect(2.0, 2.0).hole([[0.0, 0.0], [0.5, 0.0], [0.0, 0.5]]),
    ];
    for (form, [x, y]) in forms.iter().flat_map(|form| [[-2.0, 2.0], [3.0, -0.5]].map(|factors| (form, factors))) {
        for body in [Body::dynamic(), Body::dynamic().mass(7.0).center_of_mass([1.0, 2.0]).inertia(3.0)] {
            let mut world = space();
            let id = add(&mut world, body.at([5.0, 1.0]).angle(0.7).shape(form.clone().offset([1.0, 0.5])));
            let (before, shape) = (world.clone(), world.shapes().next().unwrap().id());
            world.body_mut(id)?.scale([x, y])?;
            let (old, new) = (before.body(id)?, world.body(id)?);
            assert_near!(new.mass() / old.mass(), (x * y).abs(), 2e-3);
            assert_near!(new.local_center(), [x * old.local_center().x, y * old.local_center().y], 2e-3);
            assert_near!(new.position(), [5.0, 1.0], 1e-5);
            if x == -y {
                assert_near!(new.inertia() / old.inertia(), 16.0, 1e-3);
            }
            assert_eq!(world.shape(shape)?.body().id(), id);
            run_with_copies(&mut world, 2);
        }
    }
    Ok(())
}

#[test]
fn a_mirrored_belt_runs_the_other_way_and_wakes_its_load() -> Result {
    for belt in [Belt::face(Vec2::Y, 2.0), Belt::arc(0.0, PI, 2.0), Belt::arc(-PI, PI, 2.0)] {
        let mut world = earth();
        let conveyor = add(&mut world, Body::fixed().shape(Shape::rect(40.0, 1.0).belt(belt).one_way(Vec2::Y)));
        let parcel = add(&mut world, unit_box(0.0, 1.0).awake(false));
        world.body_mut(conveyor)?.scale([-1.0, 1.0])?;
        run_with_copies(&mut world, 60);
        assert_near!(world.body(parcel)?.velocity(), [-2.0, 0.0], 0.01);
    }
    Ok(())
}

#[test]
fn joints_tyres_and_one_way_sides_follow() -> Result {
    let mut world = space();
    let cart = Body::dynamic().shape(Shape::rect(1.0, 1.0).one_way([1.0, 1.0]));
    let cart = add(&mut world, cart.floor(Floor::new(0.0).tyre(Tyre::new([1.0, 2.0], 9.0))));
    let rider = add(&mut world, unit_box(3.0, 1.0));
    let rail = world.add_joint(Joint::prismatic(cart, rider, [3.0, 1.0], [1.0, 1.0]))?;
    world.body_mut(cart)?.scale([-3.0, 4.0])?;
    assert_near!(world.joint(rail)?.local_anchors()[0], [-9.0, 4.0], 1e-5);
    assert_near!(world.joint(rail)?.local_axis(), [-0.6, 0.8], 1e-6);
    assert_near!(world.body(cart)?.shapes().next().unwrap().one_way().unwrap(), [-0.8, 0.6], 1e-6);
    let tyre = world.body(cart)?.floor().unwrap().tyres[0];
    assert_near!(tyre.position, [-3.0, 8.0], 0.0);
    assert_near!(tyre.angle.abs(), PI, 1e-6);
    world.validate()
}

#[test]
fn a_scaled_hull_displaces_more_water() -> Result {
    let mut world = earth();
    world.add_water(Water::rect([-20.0, -20.0], [20.0, 0.0]))?;
    let boat = add(&mut world, unit_box(0.0, 0.0).hull([[-2.0, -0.5], [2.0, -0.5], [2.0, 0.5], [-2.0, 0.5]]));
    world.body_mut(boat)?.scale([-2.0, 2.0])?;
    run(&mut world, 500);
    // A mass of 4 sinks a hull that is 8 wide by 0.5.
    assert_near!(world.body(boat)?.position().y, 0.5, 0.02);
    Ok(())
}

#[test]
fn a_resting_contact_goes_on_through_a_mirror_and_the_body_can_be_cut() -> Result {
    let mut world = grounded();
    let block = add(&mut world, Body::dynamic().at([0.0, 0.5]).shape(Shape::rect(1.0, 1.0).events(true)));
    run(&mut world, 60);
    world.body_mut(block)?.scale([-2.0, 1.0])?;
    assert_eq!(beginnings_and_ends(&run_with_copies(&mut world, 60)), [0, 0]);
    assert!(!world.body(block)?.is_awake());
    let pieces = world.slice_body(block, [0.0, -1.0], [0.0, 2.0])?;
    assert_near!(world.body(pieces[0].body)?.mass(), 1.0, 1e-3);
    Ok(())
}

#[test]
fn a_refused_scale_changes_nothing() -> Result {
    let mut world = space();
    let cart = add(&mut world, unit_box(0.0, 0.0).floor(Floor::new(0.0).tyre(Tyre::new([1e8, 0.0], 9.0))));
    let before = world.save(&[]);
    for factors in [[0.0, 1.0], [1.0, f32::NAN], [f32::INFINITY, 1.0], [100.0, 1.0]] {
        let error = world.body_mut(cart)?.scale(factors).unwrap_err();
        assert!(error.to_string().contains("scale"), "{error}");
        assert_eq!(world.save(&[]), before);
    }
    Ok(())
}
