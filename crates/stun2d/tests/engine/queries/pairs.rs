//! Two probes against each other, and the way out of the shapes of a world.

use crate::common::*;
use stun2d::{Body, Probe, QueryFilter, Result, Shape, Sweep, Transform, Vec2};

fn probe(shape: Shape) -> Probe {
    Probe::new(&shape).unwrap()
}

/// A floor at y = 0 for x > 0, and a wall at x = 0 for y > 0. Both are 2 m thick.
fn corner() -> Shape {
    Shape::polygon([[-2.0, -2.0], [8.0, -2.0], [8.0, 0.0], [0.0, 0.0], [0.0, 8.0], [-2.0, 8.0]])
}

fn random_shape(rng: &mut fastrand::Rng) -> Shape {
    let (width, height) = (0.3 + 2.0 * rng.f32(), 0.3 + 2.0 * rng.f32());
    match rng.u8(..5) {
        0 => Shape::circle(0.5 * width),
        1 => Shape::capsule([-width, 0.0], [0.0, 0.0], 0.3 * height),
        2 => Shape::rect(width, height).rounded(0.2 * f32::from(rng.u8(..2))),
        3 => Shape::polygon([[-width, height], [-width, -0.5], [width, -0.5], [width, height], [0.0, 0.0]]),
        _ => Shape::polygon(
            (0..10).map(|i| Transform::new(Vec2::ZERO, 0.628 * i as f32) * Vec2::new([1.5, 0.6][i % 2], 0.0)),
        ),
    }
}

fn random_pose(rng: &mut fastrand::Rng, spread: f32) -> Transform {
    Transform::new([spread * (rng.f32() - 0.5), spread * (rng.f32() - 0.5)], 6.0 * rng.f32())
}

/// The reference is `overlap_shape`, which knows only whether two shapes meet.
#[test]
fn the_way_out_frees_a_shape_and_no_shorter_move_does() -> Result {
    let (mut rng, mut found, mut overlaps) = (fastrand::Rng::with_seed(5), Vec::new(), 0);
    for case in 0..300 {
        let ([a, b], [pose_a, pose_b]) =
            ([(); 2].map(|()| random_shape(&mut rng)), [(); 2].map(|()| random_pose(&mut rng, 4.0)));
        let mut world = space();
        add(&mut world, Body::fixed().at(pose_a.position).angle(pose_a.angle()).shape(a.clone()));
        let (a, b) = (probe(a), probe(b));
        let mut meets_after = |shift: Vec2| {
            let pose = Transform { position: pose_b.position + shift, ..pose_b };
            world.overlap_shape(&b, pose, QueryFilter::new(), &mut found).map(|()| !found.is_empty())
        };
        let it = a.separation(pose_a, &b, pose_b)?;
        let depth = -it.distance;
        assert_eq!(meets_after(Vec2::ZERO)?, depth >= 0.0, "case {case}");
        for turn in 0..48 {
            let direction = Transform::new(Vec2::ZERO, 0.131 * turn as f32) * Vec2::X;
            assert_eq!(meets_after(direction * (0.99 * depth.abs()))?, depth > 0.0, "case {case}");
        }
        let touching = Transform { position: pose_b.position + it.normal * depth, ..pose_b };
        assert_near!(a.separation(pose_a, &b, touching)?.distance, 0.0, 1e-4, "case {case}");
        let on_a = world.nearest_point(it.points[0], 1.0, QueryFilter::new())?;
        assert!(on_a.is_some_and(|nearest| nearest.distance < 1e-4), "case {case}");
        assert_near!(world.way_out(&b, pose_b, QueryFilter::new())?.length(), depth.max(0.0), 1e-4, "case {case}");
        overlaps += usize::from(depth > 0.0);
    }
    assert!((100..250).contains(&overlaps), "{overlaps}");
    Ok(())
}

#[test]
fn a_ball_leaves_an_inner_corner_along_its_diagonal() -> Result {
    let mut world = space();
    add(&mut world, Body::fixed().at([100.0, 0.0]).shape(corner()));
    let (ball, mut found) = (world.probe(&Shape::circle(0.5))?, Vec::new());
    world.overlap_depths(&ball, [100.2, 0.1], QueryFilter::new(), &mut found)?;
    assert_eq!(found.len(), 1);
    assert_near!(found[0].normal * found[0].depth, [0.3, 0.4], 1e-4);
    Ok(())
}

#[test]
fn tiles_have_a_depth_each_and_one_way_out() -> Result {
    let mut world = space();
    for x in 0..20 {
        (0..5).for_each(|y| {
            _ = add(&mut world, Body::fixed().at([x as f32, -0.5 - y as f32]).shape(Shape::rect(1.0, 1.0)))
        });
    }
    let (cube, mut found) = (world.probe(&Shape::rect(0.5, 0.5))?, Vec::new());
    world.overlap_depths(&cube, [9.3, -1.5], QueryFilter::new(), &mut found)?;
    assert_near!(found[0].normal * found[0].depth, [0.45, 0.0], 1e-5);
    assert_near!(found[1].normal * found[1].depth, [-0.05, 0.0], 1e-5);
    assert_near!(world.way_out(&cube, [9.3, -1.5], QueryFilter::new())?, [0.0, 1.75], 1e-5);
    Ok(())
}

#[test]
fn a_manifold_has_the_ends_of_a_face_and_no_inner_edge() -> Result {
    let (cube, ball, mut points) = (probe(Shape::rect(1.0, 1.0)), probe(Shape::circle(0.5)), Vec::new());
    probe(Shape::rect(8.0, 2.0)).manifold([0.0, -1.0], &cube, [1.0, 0.48], 0.0, &mut points)?;
    points.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
    assert_eq!(points.len(), 2);
    for (it, x) in points.iter().zip([0.5, 1.5]) {
        assert_near!(it.point, [x, -0.01], 1e-5);
        assert_near!(it.normal * it.separation, [0.0, -0.02], 1e-5);
    }

    ball.manifold([0.0, 1.1], &cube, [0.0, 0.0], 0.05, &mut points)?;
    assert_eq!(points, []);
    ball.manifold([0.0, 1.1], &cube, [0.0, 0.0], 0.2, &mut points)?;
    assert_near!(points[0].point, [0.0, 0.55], 1e-5);
    assert_near!(points[0].normal * points[0].separation, [0.0, -0.1], 1e-5);

    // The teeth underneath divide the floor into parts.
    let teeth = (0..=16).map(|x| [0.5 * x as f32, [-1.0, -0.5][x % 2]]);
    let floor = probe(Shape::polygon(teeth.chain((0..=8).rev().map(|x| [x as f32, 1e-2 * (x % 2) as f32]))));
    for place in 100..700 {
        floor.manifold([0.0, 0.0], &cube, [0.01 * place as f32, 0.48], 0.0, &mut points)?;
        assert!(!points.is_empty() && points.iter().all(|it| it.normal.y > 0.99), "at {place}: {points:?}");
    }
    Ok(())
}

#[test]
fn the_time_of_impact_is_the_first_of_many_samples_that_touches() -> Result {
    let (mut rng, mut hits) = (fastrand::Rng::with_seed(9), 0);
    for case in 0..60 {
        let [a, b] = [(); 2].map(|()| probe(random_shape(&mut rng)));
        let [path_a, path_b] =
            [(); 2].map(|()| Sweep::new(random_pose(&mut rng, 12.0), random_pose(&mut rng, 12.0), Vec2::ZERO));
        let gap_at = |share: f32| a.separation(path_a.at(share), &b, path_b.at(share)).unwrap().distance;
        let first = (0..=200).map(|sample| sample as f32 / 200.0).find(|&share| gap_at(share) <= 0.0);
        match a.time_of_impact(path_a, &b, path_b)? {
            None => assert_eq!(first, None, "case {case}"),
            Some(hit) => {
                assert!(hit.fraction <= first.unwrap_or(1.0) && gap_at(hit.fraction) < 2e-4, "case {case}");
                hits += usize::from(hit.fraction > 0.0);
            }
        }
    }
    assert!(hits > 10, "{hits}");
    Ok(())
}

#[test]
fn a_pose_that_is_not_finite_is_refused_by_name() {
    let ball = probe(Shape::circle(1.0));
    let refusal = ball.separation([0.0, 0.0], &ball, [f32::NAN, 0.0]).unwrap_err();
    assert!(refusal.to_string().starts_with("other_pose.position is"));
    assert!(ball.time_of_impact(Transform::new([0.0, 0.0], f32::NAN), &ball, Transform::IDENTITY).is_err());
}
