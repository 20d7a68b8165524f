//! Adding material to bodies.

use crate::common::*;
use stun2d::{Aabb, Belt, Body, BodyId, Character, Filter, Shape, Vec2, World};

fn land(world: &mut World, material: Shape) -> BodyId {
    add(world, Body::fixed().at([0.0, -2.0]).shape(material).cuttable(true))
}

fn slab() -> Shape {
    Shape::rect(60.0, 4.0)
}

#[test]
fn old_and_new_material_each_keep_their_own_properties() -> stun2d::Result {
    let mut world = space();
    let block = add(&mut world, Body::dynamic().at([10.0, 0.0]).shape(Shape::rect(4.0, 4.0).tag(1)));
    let lead = Shape::rect(4.0, 4.0).offset([11.0, 0.0]).density(3.0).tag(2).belt(Belt::new(1.0));
    let filling = world.fill(block, &lead)?;
    assert_eq!((filling.area, filling.changed), (4.0, Aabb::new([2.0, -2.0], [3.0, 2.0])));
    let body = world.body(block)?;
    let shapes: Vec<_> = body.shapes().map(|it| (it.tag(), it.area(), it.definition().belts.len())).collect();
    assert_eq!(shapes, [(1, 16.0, 0), (2, 4.0, 1)]);
    assert_near!(body.mass(), 16.0 + 12.0, 1e-4);
    assert_near!(body.center(), [10.0 + 2.5 * 12.0 / 28.0, 0.0], 1e-5);
    assert_eq!(world.fill(block, &lead)?.changed, Aabb::EMPTY);
    Ok(())
}

#[test]
fn a_fill_undoes_a_carve_of_a_spinning_body_with_an_overridden_mass() -> stun2d::Result {
    let mut world = space();
    let plank = Body::dynamic().shape(Shape::rect(4.0, 1.0)).mass(40.0).velocity([1.0, 0.0]).angular_velocity(2.0);
    let plank = add(&mut world, plank);
    world.carve(&Shape::rect(2.0, 2.0).offset([2.0, 0.0]))?;
    world.fill(plank, &Shape::rect(4.0, 1.0))?;
    let body = world.body(plank)?;
    assert_eq!(body.shapes().count(), 1);
    assert_near!(body.mass(), 40.0, 1e-3);
    assert_near!(body.inertia(), 40.0 * 17.0 / 12.0, 1e-3);
    assert_near!(body.velocity(), [1.0, 0.0], 1e-5);
    Ok(())
}

#[test]
fn a_crate_slides_over_filled_craters_of_any_material() -> stun2d::Result {
    for (tag, depth) in [(0, 0.0), (1, 0.0), (0, 0.3), (1, 0.3), (1, -0.6)] {
        let mut world = earth();
        let land = land(&mut world, slab().friction(0.0));
        for x in [3.0, 4.3, 8.0] {
            world.carve(&Shape::circle(1.0).offset([x, -depth]))?;
            world.fill(land, &Shape::rect(3.0, 2.0).offset([x, -1.0]).friction(0.0).tag(tag))?;
        }
        let outlines = world.body(land)?.outlines();
        assert_eq!((outlines.len(), outlines[0].points().len(), outlines[0].holes().len()), (1, 4, 0));
        let sled = add(&mut world, unit_box(0.0, 0.5).velocity([4.0, 0.0]));
        for _ in 0..180 {
            run(&mut world, 1);
            assert_near!(world.body(sled)?.velocity(), [4.0, 0.0], 0.02, "tag {tag}, depth {depth}");
        }
    }
    Ok(())
}

#[test]
fn what_is_buried_rests_in_a_pocket_and_can_be_dug_out() -> stun2d::Result {
    let bodies = [
        Body::dynamic().shape(Shape::rect(0.5, 0.5)),
        Body::dynamic().shape(Shape::circle(0.25)),
        Body::kinematic().shape(Shape::capsule([0.0, -0.05], [0.0, 0.05], 0.2)).character(Character::default()),
    ];
    for body in bodies {
        let mut world = earth();
        let (land, buried) = (land(&mut world, slab()), add(&mut world, body.at([0.1, 0.25]).cuttable(false)));
        run(&mut world, 60);
        world.fill(land, &Shape::circle(1.0).offset([0.0, 0.5]))?;
        assert_resumes(&mut world, 120);
        assert_near!(world.body(buried)?.position(), [0.1, 0.25], 0.015);
        assert!(world.body(buried)?.character().is_some() || !world.body(buried)?.is_awake());
        world.carve(&Shape::rect(3.0, 4.0).offset([0.0, 1.0]))?;
        run(&mut world, 90);
        assert_near!(world.body(buried)?.position().y, -0.75, 0.02);
    }
    Ok(())
}

#[test]
fn a_fill_leaves_no_pocket_for_what_would_pass_through_it() -> stun2d::Result {
    let mut world = space();
    let land = land(&mut world, slab());
    add(&mut world, Body::dynamic().at([0.0, 1.0]).shape(Shape::rect(1.0, 1.0).filter(Filter::new().mask(0))));
    let ignored = add(&mut world, unit_box(1.2, 1.0));
    world.ignore_pair(land, ignored, true)?;
    assert_eq!(world.fill(land, &Shape::rect(4.0, 4.0))?.area, 8.0);
    Ok(())
}

#[test]
fn a_fill_of_a_dynamic_body_stops_at_the_ground_and_leaves_out_what_is_apart() -> stun2d::Result {
    let mut world = grounded();
    let cargo = add(&mut world, unit_box(0.0, 0.5));
    // The part of the square that is under the ground's slab is not connected.
    world.fill(cargo, &Shape::rect(4.0, 4.0))?;
    assert_near!(world.body(cargo)?.mass(), 8.0, 0.03);
    assert_eq!(world.fill(cargo, &Shape::circle(1.0).offset([9.0, 9.0]))?.area, 0.0);
    run(&mut world, 60);
    assert_near!(world.body(cargo)?.position(), [0.0, 0.5], 0.01);
    Ok(())
}

#[test]
fn a_kinematic_or_disabled_body_is_filled_in_its_own_frame() -> stun2d::Result {
    for body in [Body::kinematic().angular_velocity(1.0), Body::fixed().enabled(false)] {
        let mut world = space();
        let id = add(&mut world, body.at([5.0, 0.0]).angle(std::f32::consts::FRAC_PI_2).shape(Shape::rect(2.0, 2.0)));
        let filling = world.fill(id, &Shape::rect(2.0, 2.0).offset([5.0, 1.0]))?;
        assert_near!(filling.area, 2.0, 1e-4);
        assert_near!(filling.changed.center(), [1.5, 0.0], 1e-4);
        assert_eq!(world.body(id)?.outlines()[0].points().len(), 4);
        run(&mut world, 2);
    }
    Ok(())
}

#[test]
fn a_fill_wakes_only_what_it_touches_and_ends_no_contact() -> stun2d::Result {
    let mut world = earth();
    let land = land(&mut world, slab().events(true));
    let [near, far] = [0.0, 6.0].map(|x| add(&mut world, unit_box(x, 0.5)));
    run(&mut world, 90);
    world.carve(&Shape::circle(1.0).offset([3.0, 0.0]))?;
    world.fill(land, &Shape::rect(20.0, 2.0).offset([0.0, -1.0]).events(true))?;
    assert_eq!((run(&mut world, 2), world.awake_bodies().count()), (Vec::new(), 0));
    world.fill(land, &Shape::circle(0.4).offset([0.7, 0.0]).events(true))?;
    assert_eq!([near, far].map(|id| world.body(id).unwrap().is_awake()), [true, false]);
    Ok(())
}

#[test]
fn digging_and_filling_one_place_piles_nothing_up() -> stun2d::Result {
    for materials in [1, 3] {
        let (mut world, mut rng) = (space(), fastrand::Rng::with_seed(materials));
        let land = land(&mut world, slab());
        let mut most = [0, 0];
        for round in 0..600 {
            let mut disc = || Shape::circle(0.5 + 0.5 * rng.f32()).offset(Vec2::new(rng.f32(), -1.5 - rng.f32()));
            let (dug, filled) = (disc(), disc());
            world.carve(&dug)?;
            world.fill(land, &filled.tag(round % materials))?;
            world.fill(land, &dug.tag(round % materials))?;
            let half = &mut most[round as usize / 300];
            *half = world.body(land)?.shapes().count().max(*half);
        }
        assert_near!(world.body(land)?.area(), 240.0, 0.05);
        assert!(if materials == 1 { most == [1, 1] } else { most[1] < 2 * most[0] && most[1] < 200 }, "{most:?}");
    }
    Ok(())
}

#[test]
fn a_bad_fill_is_refused_and_changes_nothing() {
    let mut world = space();
    let land = land(&mut world, slab());
    let saved = world.save(&[]);
    for (shape, message) in [
        (Shape::segment([0.0, 0.0], [0.0, 1.0]), "shape has no area"),
        (Shape::circle(f32::NAN), "shape.radius is NaN"),
        (Shape::circle(1.0).sensor(true), "shape is a sensor"),
    ] {
        assert!(world.fill(land, &shape).unwrap_err().to_string().starts_with(message), "{message}");
    }
    assert_eq!(world.save(&[]), saved);
}

#[test]
fn earth_that_will_fall_goes_round_a_platform() -> stun2d::Result {
    let mut world = earth();
    let land = add(&mut world, ground().anchors([[0.0, 0.0]]));
    add(&mut world, Body::fixed().at([0.0, 5.0]).shape(Shape::rect(6.0, 0.5)));
    let filling = world.fill(land, &Shape::rect(2.0, 2.0).offset([0.0, 5.0]))?;
    assert_eq!(filling.pieces.len(), 2);
    assert_near!(filling.area, 3.0, 0.03);
    Ok(())
}
