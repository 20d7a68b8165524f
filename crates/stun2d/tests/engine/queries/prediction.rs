//! A prediction is the path that the body takes when it is really thrown.

use crate::common::*;
use stun2d::{Aabb, Belt, Body, Field, Filter, QueryFilter, Result, Shape, Vec2, Water, World};

/// Hills, a tiled wall, a belt, a one-way ledge, a pool and an updraught.
fn course() -> Result<World> {
    let mut world = earth();
    let hills = (-60..60).map(|x| [x as f32, 0.2 * ((x * x) % 5) as f32]);
    add(&mut world, Body::fixed().shape(Shape::chain(hills)));
    add(
        &mut world,
        Body::fixed().at([14.0, 0.0]).shapes((0..12).map(|y| Shape::rect(1.0, 1.0).offset([0.0, y as f32]))),
    );
    add(&mut world, Body::fixed().at([-6.0, 2.0]).angle(0.1).shape(Shape::rect(5.0, 0.4).belt(Belt::new(-3.0))));
    add(&mut world, Body::fixed().at([0.0, 7.0]).shape(Shape::rect(6.0, 0.2).one_way(Vec2::Y)));
    world.add_water(Water::rect([5.0, -1.0], [11.0, 3.0]))?;
    world.add_field(Field::uniform([-14.0, 0.0], [-10.0, 9.0], [0.0, 6.0]))?;
    run(&mut world, 3);
    Ok(world)
}

#[test]
fn a_throw_goes_where_it_was_predicted() -> Result {
    let (course, mut hits) = (course()?, 0);
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let velocity = [24.0 * rng.f32() - 12.0, 14.0 * rng.f32()];
        let ball =
            Body::dynamic().at([0.0, 4.0]).velocity(velocity).shape(Shape::circle(0.2).restitution(0.6 * rng.f32()));
        let prediction = course.predict(&ball, 180, DT, QueryFilter::new())?;
        let mut world = course.clone();
        let thrown = add(&mut world, ball);
        for (step, pose) in prediction.poses.iter().enumerate() {
            assert_near!(pose.position, world.body(thrown)?.position(), 0.02, "seed {seed}, step {step}");
            world.step(DT)?;
        }
        assert!(prediction.poses.len() == 181 || !world.body(thrown)?.is_awake());
        hits += prediction.hits.len();
    }
    assert!(hits > 40, "{hits}");
    Ok(())
}

#[test]
fn bounces_are_where_the_parabola_puts_them() -> Result {
    let world = grounded();
    let ball =
        Body::dynamic().at([0.0, 5.25]).velocity([3.0, 0.0]).shape(Shape::circle(0.25).restitution(0.5).friction(0.0));
    let hits = world.predict(&ball, 140, DT, QueryFilter::new())?.hits;
    assert_eq!(hits.len(), 2);
    for (hit, (time, speed)) in hits.iter().zip([(1.0, 10.0), (2.0, 5.0)]) {
        assert_near!(hit.point, [3.0 * time, 0.0], 0.03);
        assert_near!(hit.normal * hit.speed, [0.0, speed], 0.1);
        assert_near!((hit.step as f32 + 0.5) * DT, time, DT);
        assert_eq!(Some(hit.collider.shape.id), world.shapes().next().map(|shape| shape.id()));
    }
    Ok(())
}

#[test]
fn a_shot_meets_bodies_as_they_stand_unless_a_filter_leaves_them_out() -> Result {
    let mut world = space();
    let archer = add(&mut world, unit_box(0.0, 0.0));
    add(&mut world, Body::dynamic().at([3.0, 0.0]).shape(Shape::circle(1.0).filter(Filter::new().group(-1))));
    let target = add(&mut world, Body::dynamic().at([40.0, 0.0]).velocity([0.0, 90.0]).shape(Shape::rect(0.02, 1.0)));
    let arrow = Body::dynamic().velocity([300.0, 0.0]).shape(Shape::circle(0.05).filter(Filter::new().group(-1)));
    let before = world.state_hash();
    let hits = world.predict(&arrow, 30, DT, QueryFilter::new().without(archer))?.hits;
    assert_eq!(hits.iter().map(|hit| hit.collider.body.id).collect::<Vec<_>>(), [target]);
    assert_eq!(world.state_hash(), before);
    Ok(())
}

#[test]
fn the_path_ends_at_the_bounds_and_bad_values_are_refused() -> Result {
    let mut world = earth();
    world.set_bounds(Aabb::new([-9.0, -4.5], [9.0, 9.0]))?;
    let (stone, all) = (unit_box(0.0, 0.0), QueryFilter::new());
    assert!((60..=61).contains(&world.predict(&stone, 600, DT, all)?.poses.len()));
    assert!(world.predict(&Body::fixed(), 1, DT, all).is_err() && world.predict(&stone, 1, 0.0, all).is_err());
    assert!(world.predict(&stone, World::MAX_PREDICTED_STEPS + 1, DT, all).is_err());
    Ok(())
}
