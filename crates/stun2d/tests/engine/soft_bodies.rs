//! Jellies and skins.

use crate::common::*;
use stun2d::{
    Aabb, Air, Belt, Body, Geometry, Joint, Placement, Prefab, Shape, SoftBody, SoftBodyId, Vec2, Water, World,
};

fn block(width: f32, height: f32) -> SoftBody {
    SoftBody::jelly(Shape::rect(width, height).geometry).at([0.0, 0.5 * height])
}

fn ball(radius: f32, pressure: f32) -> SoftBody {
    SoftBody::skin(Shape::circle(radius).geometry, pressure).at([0.0, radius])
}

fn bounds(world: &World, id: SoftBodyId) -> Aabb {
    Aabb::around(world.soft_body(id).unwrap().mesh().positions)
}

fn area(world: &World, id: SoftBodyId) -> f32 {
    world.soft_body(id).unwrap().mesh().outlines().iter().map(|outline| outline.area()).sum()
}

#[test]
fn a_jelly_has_the_mass_and_the_mesh_of_any_outline() {
    let star = (0..10).map(|corner| {
        stun2d::Rotation::new(corner as f32 * 0.2 * std::f32::consts::PI) * Vec2::X * (1.0 - 0.5 * (corner % 2) as f32)
    });
    let frame = Shape::polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]).hole([
        [0.5, 0.5],
        [1.5, 0.5],
        [1.5, 1.5],
        [0.5, 1.5],
    ]);
    for (shape, expected) in
        [(Shape::polygon(star), 1.469), (frame, 3.0), (Shape::circle(0.5), 0.785), (Shape::rect(4.0, 0.1), 0.4)]
    {
        let mut world = space();
        let id = world.add_soft_body(SoftBody::jelly(shape.geometry).at([5.0, 0.0]).angle(1.0).density(2.0)).unwrap();
        run(&mut world, 5);
        let (soft, frame) = (world.soft_body(id).unwrap(), stun2d::Transform::new([5.0, 0.0], 1.0));
        assert_near!(soft.mass(), 2.0 * expected, 0.03 * expected);
        assert_near!(area(&world, id), expected, 0.02 * expected);
        let mesh = soft.mesh();
        assert_eq!(mesh.outlines().len(), 1);
        mesh.positions.iter().zip(&mesh.rest_positions).for_each(|(&at, &rest)| assert_near!(at, frame * rest, 0.006));
    }
}

/// A column of height H and width w sags by F H / E w under a load F, and by ρ g H² / 2E under its own weight.
#[test]
fn a_jelly_sags_under_a_load_by_hookes_law() {
    for (modulus, load, cell) in [(200.0, 2.0, 0.25), (1000.0, 15.0, 0.25), (400.0, 4.0, 0.15)] {
        let mut world = grounded();
        world.add_soft_body(block(1.5, 1.0).stiffness(modulus).cell_size(cell)).unwrap();
        let lid =
            add(&mut world, Body::dynamic().at([0.0, 1.1]).mass(load).lock_rotation(true).shape(Shape::rect(2.0, 0.2)));
        run(&mut world, 360);
        let expected = (load * G / 1.5 + 0.5 * G) / modulus;
        assert_near!(
            1.1 - world.body(lid).unwrap().position().y,
            expected,
            0.25 * expected,
            "with a modulus of {modulus}"
        );
    }
}

#[test]
fn a_small_or_stiff_jelly_comes_to_rest_after_a_drop() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let (size, stiffness) = (0.25 + random.f32(), 10.0_f32.powf(2.2 + 2.3 * random.f32()));
        let (mut world, dt) = (grounded(), 1.0 / random.choice([30.0, 60.0, 120.0]).unwrap());
        let id = world.add_soft_body(block(size, size).at([0.0, size]).stiffness(stiffness)).unwrap();
        (0..(4.0 / dt) as u32).for_each(|_| world.step(dt).unwrap());
        assert!(!world.soft_body(id).unwrap().is_awake(), "{size} m, {stiffness} N/m, {dt} s");
        assert_near!(world.soft_body(id).unwrap().center().y, 0.5 * size, 0.05);
    }
}

#[test]
fn a_stiff_jelly_that_is_too_large_for_the_direct_solver_gains_no_energy() {
    let mut world = space();
    let id = world.add_soft_body(block(1.0, 1.0).cell_size(0.06).stiffness(1e5)).unwrap();
    let corner = world.soft_body(id).unwrap().cell_at([0.5, 1.0]).unwrap().id();
    world.body_mut(corner).unwrap().set_velocity([1.0, 0.0]).unwrap();
    run(&mut world, 60);
    assert!(world.soft_body(id).unwrap().cells().all(|cell| cell.velocity().length() < 0.02));
}

#[test]
fn an_elastic_joint_that_is_made_stiff_resumes_from_a_snapshot() {
    let mut world = space();
    let [a, b] = [0.0, 1.2].map(|x| add(&mut world, unit_box(x, 0.0).angular_velocity(3.0 * x)));
    let joint = world.add_joint(Joint::elastic(a, b, [0.6, 0.0])).unwrap();
    run(&mut world, 5);
    world.joint_mut(joint).unwrap().set_spring(stun2d::Spring::new(100.0, 0.5)).unwrap();
    run(&mut world, 1);
    assert_resumes(&mut world, 5);
}

#[test]
fn a_skin_bears_its_pressure_times_its_contact_patch() {
    for (pressure, load) in [(40.0, 2.0), (100.0, 4.0), (100.0, 8.0)] {
        let mut world = grounded();
        let id = world.add_soft_body(ball(0.6, pressure).density(0.5).cell_size(0.08)).unwrap();
        let lid = Body::dynamic().at([0.0, 1.3]).mass(load).lock_rotation(true).lock_x(true).linear_damping(3.0);
        add(&mut world, lid.shape(Shape::rect(3.0, 0.2)));
        run(&mut world, 300);
        let skin = world.soft_body(id).unwrap();
        let flat = Aabb::around(skin.mesh().positions.into_iter().filter(|point| point.y < 0.004));
        assert_near!(
            flat.size().x,
            (load + skin.mass()) * G / skin.pressure(),
            0.1,
            "at {pressure} N/m under {load} kg"
        );
    }
}

#[test]
fn both_sleep_and_recover_from_being_crushed_flat() {
    for soft in [block(1.0, 1.0), ball(0.5, 60.0)] {
        let mut world = grounded();
        let id = world.add_soft_body(soft.clone()).unwrap();
        run(&mut world, 600);
        assert!(!world.soft_body(id).unwrap().is_awake(), "{soft:?}");
        let press =
            add(&mut world, Body::kinematic().at([0.0, 1.5]).velocity([0.0, -1.0]).shape(Shape::rect(9.0, 1.0)));
        run(&mut world, 54);
        assert!(bounds(&world, id).size().y < 0.25, "{:?}", bounds(&world, id));
        world.remove_body(press).unwrap();
        run(&mut world, 300);
        assert_near!(bounds(&world, id).size(), [1.0, 1.0], 0.12, "{soft:?}");
    }
}

#[test]
fn jellies_stand_on_each_other_and_ride_a_belt() {
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, -0.5]).shape(Shape::rect(99.0, 1.0).belt(Belt::new(1.0))));
    let ids = [block(2.0, 0.6), block(1.0, 0.6).at([0.0, 0.95])]
        .map(|soft| world.add_soft_body(soft.cell_size(0.3)).unwrap());
    run(&mut world, 240);
    let [under, over] = ids.map(|id| world.soft_body(id).unwrap());
    assert_near!(over.velocity(), [1.0, 0.0], 0.05);
    assert_near!(over.center().y - under.center().y, 0.58, 0.03);
}

#[test]
fn a_skin_rolls_on_with_no_brake_from_its_own_gas() {
    let mut world = space();
    let id = world.add_soft_body(ball(0.5, 60.0).at([0.0, 0.0])).unwrap();
    let cells: Vec<_> = world.soft_body(id).unwrap().cells().map(|cell| (cell.id(), cell.center())).collect();
    for &(cell, center) in &cells {
        let mut cell = world.body_mut(cell).unwrap();
        cell.set_velocity(center.perp() * 10.0).unwrap();
        cell.set_angular_velocity(10.0).unwrap();
    }
    run(&mut world, 180);
    assert_near!(world.body(cells[0].0).unwrap().angular_velocity(), 10.0, 1.0);
    assert_near!(world.soft_body(id).unwrap().velocity(), [0.0, 0.0], 0.01);
}

#[test]
fn both_float_half_under_at_half_the_density_of_water_and_a_light_skin_rises_in_air() {
    for soft in [block(2.0, 0.6).cell_size(0.3), ball(0.5, 60.0)] {
        let mut world = earth();
        world.add_water(Water::rect([-9.0, -9.0], [9.0, 0.0])).unwrap();
        let id = world.add_soft_body(soft.density(0.5)).unwrap();
        run(&mut world, 420);
        assert_near!(world.soft_body(id).unwrap().center().y, 0.0, 0.04);
    }
    let mut world = earth();
    world.set_air(Air::new(0.1)).unwrap();
    let id = world.add_soft_body(ball(0.5, 3.0).density(0.05)).unwrap();
    run(&mut world, 120);
    assert!(world.soft_body(id).unwrap().velocity().y > 0.3);
    assert_near!(area(&world, id), 0.785, 0.05);
}

#[test]
fn a_jelly_hangs_from_a_joint_with_its_weight_and_an_elastic_joint_gives_by_hookes_law() {
    let mut world = earth();
    let id = world.add_soft_body(block(1.0, 1.0).cell_size(0.3).stiffness(1000.0)).unwrap();
    let cell = world.soft_body(id).unwrap().cell_at([0.0, 1.0]).unwrap().id();
    let hook = Joint::elastic(None, cell, [0.0, 1.0]).spring(stun2d::Spring::stiffness(100.0, 10.0));
    let hook = world.add_joint(hook).unwrap();
    run(&mut world, 600);
    let [fixed, held] = world.joint(hook).unwrap().anchors();
    assert_near!(fixed - held, [0.0, G / 100.0], 0.01);
}

#[test]
fn a_slice_leaves_two_jellies_with_no_thread_between_them_even_under_strain() {
    for seed in 0..12 {
        let (mut random, mut world) = (fastrand::Rng::with_seed(seed), grounded());
        let id = world.add_soft_body(block(1.0, 1.0).at([0.0, 2.5]).cell_size(0.25).stiffness(60.0)).unwrap();
        for x in [-0.4, 0.0, 0.4] {
            let cell = world.soft_body(id).unwrap().cell_at([x, 3.0]).unwrap().id();
            world.add_joint(Joint::revolute(None, cell, [x, 3.0])).unwrap();
        }
        run(&mut world, 60);
        let height = 2.2 + 0.3 * random.f32();
        world.slice([-2.0, height - 0.4 * (random.f32() - 0.5)], [2.0, height]).unwrap();
        assert_resumes(&mut world, 60);
        let soft = world.soft_body(id).unwrap();
        assert_near!(soft.mass(), 1.0, 0.01);
        let fallen: f32 = soft.cells().filter(|cell| cell.center().y < 1.0).map(|cell| cell.mass()).sum();
        assert_near!(fallen, height - 1.93, 0.15, "seed {seed}");
    }
}

#[test]
fn the_halves_of_a_jelly_rest_on_each_other() {
    let mut world = grounded();
    let id = world.add_soft_body(block(1.5, 1.0).cell_size(0.3)).unwrap();
    world.slice([-2.0, 0.55], [2.0, 0.55]).unwrap();
    run(&mut world, 120);
    assert_near!(bounds(&world, id).max.y, 0.97, 0.04);
}

#[test]
fn a_skin_that_is_cut_loses_its_gas() {
    let mut world = grounded();
    let id = world.add_soft_body(ball(0.5, 60.0)).unwrap();
    world.slice([0.03, 0.8], [0.03, 2.0]).unwrap();
    assert_eq!(world.soft_body(id).unwrap().pressure(), 0.0);
    assert!(world.set_pressure(id, 9.0).is_err());
    run(&mut world, 180);
    assert!(bounds(&world, id).max.y < 0.3);
}

#[test]
fn a_mirrored_and_scaled_copy_of_a_skin_keeps_its_gas() {
    let mut original = earth();
    original.add_soft_body(ball(0.5, 60.0)).unwrap();
    let mut world = grounded();
    let instance =
        world.spawn(&Prefab::from_world(&original), Placement::default().mirrored(true).scale(2.0)).unwrap().id();
    run(&mut world, 120);
    let id = world.soft_bodies().next().unwrap().id();
    assert_near!(area(&world, id), 4.0 * 0.785, 0.15);
    world.remove_instance(instance).unwrap();
    assert_eq!(world.soft_bodies().count(), 0);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut world = earth();
    let (before, line) = (world.state_hash(), Geometry::clone(&Shape::segment([0.0, 0.0], [1.0, 0.0]).geometry));
    for (soft, place) in [
        (SoftBody::jelly(line), "shape"),
        (block(1.0, 1.0).cell_size(0.001), "cell_size"),
        (block(1e4, 1e4).cell_size(0.1), "cell_size"),
        (block(1.0, 1.0).stiffness(f32::NAN), "stiffness"),
        (ball(1.0, -1.0), "pressure"),
        (ball(1.0, 1.0).stiffness(1.0), "stiffness"),
    ] {
        let result = world.add_soft_body(soft);
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(place)), "{place}: {result:?}");
    }
    assert_eq!(world.state_hash(), before);
}
