//! What the model test has found, each cut down to its cause.

use crate::common::{DT, add, grounded, unit_box};
use stun2d::{Body, Event, Joint, Result, Shape, Simd, SoftBody, StepOptions, World};

#[test]
fn a_body_that_is_enabled_again_stays_inside_its_new_box() -> Result {
    for (speed, steps) in (1..40).flat_map(|speed| (1..12).map(move |steps| (0.1 * speed as f32, steps))) {
        let mut world = World::new([0.0, 0.0]);
        let id = add(&mut world, unit_box(0.0, 0.0).velocity([speed, speed]));
        (0..steps).try_for_each(|_| world.step(DT))?;
        world.body_mut(id)?.set_enabled(false);
        world.body_mut(id)?.set_enabled(true);
        for nudge in 20..60 {
            let mut nudged = world.clone();
            nudged.body_mut(id)?.set_velocity([0.1 * nudge as f32, 0.0])?;
            nudged.step(DT)?;
            nudged.validate()?;
        }
    }
    Ok(())
}

#[test]
fn a_refused_batch_of_shapes_uses_up_no_id() -> Result {
    let mut world = World::default();
    let body = add(&mut world, unit_box(0.0, 0.0));
    let mut twin = world.clone();
    assert!(world.add_shapes(body, [Shape::circle(1.0), Shape::circle(-1.0)]).is_err());
    assert_eq!(world.add_shape(body, Shape::circle(1.0))?, twin.add_shape(body, Shape::circle(1.0))?);
    Ok(())
}

#[test]
fn a_kinematic_body_that_runs_into_a_pinned_one_gives_finite_hits() -> Result {
    for (speed, height) in [(1.5, 0.0), (9.0, 0.2), (60.0, 0.7)] {
        let mut world = World::new([0.0, 0.0]);
        let pinned = add(&mut world, Body::dynamic().lock_x(true).lock_y(true).shape(Shape::circle(0.5).events(true)));
        let ram = Body::kinematic().at([-2.0, height]).velocity([speed, 0.0]).angular_velocity(-8.0);
        add(&mut world, ram.shape(Shape::rect(1.5, 1.0)));
        for _ in 0..120 {
            world.step(DT)?;
            assert!(world.events().iter().all(|it| !matches!(it, Event::Hit { impulse, .. } if !impulse.is_finite())));
        }
        assert_eq!(world.body(pinned)?.position().length(), 0.0);
    }
    Ok(())
}

#[test]
fn joints_that_change_solver_give_the_same_bits_at_every_width() -> Result {
    for place in 0..40 {
        let mut world = grounded();
        let (outline, x) = (Shape::rect(1.5, 1.0).geometry, 0.05 * place as f32);
        let (ground, lever) = (add(&mut world, Body::fixed()), add(&mut world, unit_box(3.5, 1.5)));
        world.add_joint(Joint::motor_to(lever, ground, [1.0, 2.0], 3.2))?;
        world.add_soft_body(SoftBody::jelly(outline.clone()).at([1.0, 0.5]).cell_size(0.8).density(3.0))?;
        world.add_soft_body(SoftBody::skin(outline, 10.0).at([1.5 + x, 1.0]).cell_size(0.8))?;
        let hash_with = |&simd: &Simd| {
            let mut world = world.clone();
            (0..60).try_for_each(|_| world.step_with(DT, StepOptions::new().simd(simd))).map(|()| world.state_hash())
        };
        let hashes = Simd::available().iter().map(hash_with).collect::<Result<Vec<_>>>()?;
        assert!(hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:x?} at {x}");
    }
    Ok(())
}

#[test]
fn the_hash_shows_that_a_chain_has_lost_the_ids_of_its_edges() -> Result {
    let mut world = World::default();
    let body = add(&mut world, Body::fixed());
    let chain = world.add_shape(body, Shape::chain([[0.0, 0.0], [1.0, 0.0]]).edge_material_ids([0]))?;
    let before = world.state_hash();
    world.shape_mut(chain)?.set_material_id(0);
    assert_ne!(world.state_hash(), before);
    Ok(())
}
