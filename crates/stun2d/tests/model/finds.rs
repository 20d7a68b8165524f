//! What the model test has found, each cut down to its cause.

use crate::common::{DT, add, unit_box};
use stun2d::{Body, Event, Result, Shape, World};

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
