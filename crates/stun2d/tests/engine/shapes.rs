//! Shapes: their mass, how each kind rests, and edits while the world runs.

use crate::common::*;
use std::f32::consts::PI;
use stun2d::{Body, Geometry, Result, Shape, Vec2};

/// The mass, the centre and the inertia of a body with these shapes.
fn mass_of(shapes: impl IntoIterator<Item = Shape>) -> (f32, Vec2, f32) {
    let mut world = space();
    let id = add(&mut world, Body::dynamic().shapes(shapes));
    let body = world.body(id).unwrap();
    (body.mass(), body.local_center(), body.inertia())
}

#[test]
fn discs_and_boxes_have_their_textbook_mass() {
    let (mass, center, inertia) = mass_of([Shape::circle(2.0).offset([1.0, 3.0]).density(0.5)]);
    assert_near!(mass, 2.0 * PI, 1e-5);
    assert_near!(center, [1.0, 3.0], 1e-6);
    assert_near!(inertia, 4.0 * PI, 1e-5);
    let (mass, center, inertia) = mass_of([Shape::rect(3.0, 4.0).angle(0.5).offset([100.0, 0.0])]);
    assert_near!(mass, 12.0, 1e-3);
    assert_near!(center, [100.0, 0.0], 1e-4);
    assert_near!(inertia, 25.0, 1e-3);
}

#[test]
fn lines_and_sensors_add_no_mass() {
    let line = [[0.0, 0.0], [5.0, 1.0], [9.0, 0.0]];
    let weightless = [Shape::segment(line[0], line[1]), Shape::chain(line), Shape::circle(3.0).sensor(true)];
    assert_eq!(mass_of(weightless.into_iter().chain([Shape::rect(2.0, 3.0)])), (6.0, Vec2::ZERO, 6.5));
}

/// Whether a point is within `radius` of a convex, counter-clockwise ring of one or more corners.
fn covers(corners: &[Vec2], radius: f32, point: Vec2) -> bool {
    let mut edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (point - a, b - a));
    edges.clone().all(|(to, edge)| edge.cross(to) > 0.0)
        || edges.any(|(to, edge)| {
            to.distance(edge * (to.dot(edge) / edge.length_squared().max(1e-9)).clamp(0.0, 1.0)) <= radius
        })
}

#[test]
fn the_mass_of_random_compounds_matches_a_sum_over_a_fine_grid() {
    const CELL: f32 = 0.02;
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..12 {
        let (mut shapes, mut cells) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..4) {
            let (count, density, radius) = (rng.usize(1..12), 0.5 + 3.0 * rng.f32(), 0.2 + 0.3 * rng.f32());
            let (middle, phase) = (Vec2::new(rng.f32(), rng.f32()), rng.f32());
            let angles = (0..count).map(|corner| 2.0 * PI * (corner as f32 + phase) / count as f32);
            let corners: Vec<_> = angles.map(|angle| middle + Vec2::new(1.3 * angle.cos(), angle.sin())).collect();
            let radius = if count > 2 && rng.bool() { 0.0 } else { radius };
            let shape = match corners[..] {
                [center] => Shape::circle(radius).offset(center),
                [a, b] => Shape::capsule(a, b, radius),
                _ => Shape::polygon(corners.clone()).rounded(radius),
            };
            shapes.push(shape.density(density));
            let grid = (-100..150).flat_map(|x| (-100..150).map(move |y| Vec2::new(x as f32, y as f32) * CELL));
            cells.extend(grid.filter(|&cell| covers(&corners, radius, cell)).map(|cell| (cell, density * CELL * CELL)));
        }
        let sum =
            |of: &dyn Fn(Vec2) -> f32| cells.iter().map(|&(at, mass)| f64::from(mass * of(at))).sum::<f64>() as f32;
        let expected_mass = sum(&|_| 1.0);
        let expected_center = Vec2::new(sum(&|at| at.x), sum(&|at| at.y)) / expected_mass;
        let expected_inertia = sum(&|at| (at - expected_center).length_squared());
        let (mass, center, inertia) = mass_of(shapes);
        assert_near!(mass / expected_mass, 1.0, 0.01);
        assert_near!(center, expected_center, 0.005);
        assert_near!(inertia / expected_inertia, 1.0, 0.02);
    }
}

#[test]
fn every_kind_of_shape_rests_on_every_kind_of_floor() -> Result {
    let floors = [
        Shape::rect(20.0, 1.0).offset([0.0, -0.5]),
        Shape::rect(20.0, 1.0).rounded(0.25).offset([0.0, -0.75]),
        Shape::capsule([-9.0, -0.5], [9.0, -0.5], 0.5),
        Shape::segment([-9.0, 0.0], [9.0, 0.0]),
        Shape::chain([[-9.0, 0.0], [0.1, 0.0], [9.0, 0.0]]),
        Shape::chain([[-9.0, 0.0], [0.1, 0.0], [9.0, 0.0]]).one_sided(true),
    ];
    let loads = [
        (Shape::circle(0.3), 0.3),
        (Shape::capsule([-0.5, 0.0], [0.5, 0.0], 0.2), 0.2),
        (Shape::rect(1.0, 0.5), 0.25),
        (Shape::rect(1.0, 0.5).rounded(0.1), 0.35),
        (Shape::polygon([[-1.0, -0.4], [1.0, -0.4], [0.3, 0.6]]), 0.4),
    ];
    for floor in &floors {
        for (load, height) in &loads {
            let mut world = earth();
            add(&mut world, Body::fixed().shape(floor.clone()));
            let id = add(&mut world, Body::dynamic().at([0.0, 2.0]).shape(load.clone()));
            run(&mut world, 150);
            assert_near!(world.body(id)?.position().y, *height, 0.005, "the height of {load:?} on {floor:?}");
            assert!(!world.body(id)?.is_awake(), "{load:?} on {floor:?} is awake");
        }
    }
    Ok(())
}

#[test]
fn only_a_one_sided_chain_lets_a_ball_up_through_it() -> Result {
    for (one_sided, height) in [(true, 2.25), (false, 0.25)] {
        let mut world = grounded();
        add(&mut world, Body::fixed().shape(Shape::chain([[-5.0, 2.0], [1.0, 2.0], [5.0, 2.0]]).one_sided(one_sided)));
        let ball = add(&mut world, Body::dynamic().at([0.0, 0.5]).velocity([0.0, 8.0]).shape(Shape::circle(0.25)));
        run(&mut world, 180);
        assert_near!(world.body(ball)?.position().y, height, 0.005);
    }
    Ok(())
}

#[test]
fn mass_follows_shapes_that_come_change_and_go() -> Result {
    let mut world = space();
    let id = add(&mut world, unit_box(0.0, 0.0).angular_velocity(1.0));
    let extra = world.add_shape(id, Shape::rect(1.0, 1.0).offset([4.0, 0.0]).density(3.0))?;
    assert_eq!((world.body(id)?.mass(), world.body(id)?.center()), (4.0, Vec2::new(3.0, 0.0)));
    assert_near!(world.body(id)?.inertia(), 4.0 / 6.0 + 9.0 + 3.0, 1e-5);
    assert_near!(world.body(id)?.velocity(), [0.0, 3.0], 1e-6);
    world.shape_mut(extra)?.set_density(1.0)?;
    assert_eq!(world.body(id)?.center(), Vec2::new(2.0, 0.0));
    world.shape_mut(extra)?.set_sensor(true)?;
    assert_eq!(world.body(id)?.mass(), 1.0);
    world.shape_mut(extra)?.set_sensor(false)?;
    world.remove_shape(extra)?;
    assert_eq!((world.body(id)?.mass(), world.body(id)?.center()), (1.0, Vec2::ZERO));
    world.validate()
}

#[test]
fn a_resting_body_rises_when_its_shape_grows_and_falls_when_it_goes() -> Result {
    let mut world = grounded();
    let id = add(&mut world, Body::dynamic().at([0.0, 0.5]));
    let shape = world.add_shape(id, Shape::rect(1.0, 1.0).friction(0.3).tag(5))?;
    run(&mut world, 60);
    world.shape_mut(shape)?.set_geometry(&Shape::circle(0.8))?;
    run(&mut world, 90);
    assert_near!(world.body(id)?.position().y, 0.8, 0.005);
    assert_eq!((world.shape(shape)?.friction(), world.shape(shape)?.tag()), (0.3, 5));
    world.remove_shape(shape)?;
    run(&mut world, 60);
    assert_near!(world.body(id)?.position().y, 0.8 - 5.0, 0.005);
    Ok(())
}

#[test]
fn shapes_keep_their_order_and_give_back_their_geometry() -> Result {
    let mut world = space();
    let id = add(&mut world, Body::fixed());
    let first = world.add_shape(id, Shape::circle(1.0))?;
    world.add_shape(id, Shape::circle(0.5).offset([2.0, 0.0]))?;
    let points = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]].map(Vec2::from).to_vec();
    world.shape_mut(first)?.set_geometry(&Shape::chain(points.clone()).closed(true))?;
    let geometries: Vec<_> = world.body(id)?.shapes().map(|shape| shape.geometry()).collect();
    let circle = Geometry::Circle { center: Vec2::new(2.0, 0.0), radius: 0.5 };
    assert_eq!(geometries, [Geometry::Chain { points, closed: true, one_sided: false }, circle]);
    world.validate()
}

/// A row of unit boxes whose tops are at y = 0, of which the first is a sensor.
fn tiles(count: u16) -> impl Iterator<Item = Shape> {
    (0..count).map(|x| Shape::rect(1.0, 1.0).offset([f32::from(x), -0.5]).sensor(x == 0))
}

#[test]
fn shapes_added_together_act_as_those_added_one_by_one() -> Result {
    for body in [Body::fixed(), Body::dynamic().gravity_scale(0.0)] {
        let (mut together, mut singly) = (earth(), earth());
        let [floor, _] = [&mut together, &mut singly].map(|world| {
            add(world, unit_box(20.0, 0.6));
            add(world, body.clone())
        });
        let ids = together.add_shapes(floor, tiles(40))?;
        assert_eq!(ids, tiles(40).map(|tile| singly.add_shape(floor, tile)).collect::<Result<Vec<_>>>()?);
        for world in [&mut together, &mut singly] {
            run(world, 30);
        }
        assert!(together.bodies().all(|body| body.position().y > -0.1));
        for (a, b) in together.bodies().zip(singly.bodies()) {
            assert_near!(a.position(), b.position(), 1e-3);
            assert_eq!(a.mass(), b.mass());
        }
    }
    Ok(())
}

#[test]
fn a_batch_with_a_bad_shape_adds_none() -> Result {
    let mut world = grounded();
    let id = add(&mut world, unit_box(0.0, 0.5));
    let error = world.add_shapes(id, tiles(3).chain([Shape::circle(-1.0)])).unwrap_err();
    assert!(error.to_string().contains("shapes[3].radius"), "{error}");
    run(&mut world, 1);
    assert_eq!((world.body(id)?.shapes().count(), world.body(id)?.mass()), (1, 1.0));
    Ok(())
}
