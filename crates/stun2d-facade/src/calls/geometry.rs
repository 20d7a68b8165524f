//! The calls on outlines, and on shapes that are in no world. A world gives the shapes only its unit of length.

use stun2d::{Outline, Shape, Sweep, Transform, Vec2};

use crate::reply::filled;

calls! {
    OUTLINE, "outline", None, |host, _| none = ();
    trace(alpha: Vec<u8>, width: usize, threshold: u8, pixel_size: Vec2) =>
        Outline::trace(&alpha, width, threshold, pixel_size);
    area(outline: Outline) => outline.area();
    centroid(outline: Outline) => outline.centroid();
    aabb(outline: Outline) => outline.aabb();
    contains(outline: Outline, point: Vec2) => outline.contains(point);
    simplified(outline: Outline, tolerance: f32) => outline.simplified(tolerance);
    triangles(outline: Outline) => outline.triangles();
}

calls! {
    PROBE, "probe", None, |host, _| world = host.engine();
    separation(a: Shape, position_a: Vec2, angle_a: f32, b: Shape, position_b: Vec2, angle_b: f32) => {
        let (pose_a, pose_b) = (Transform::new(position_a, angle_a), Transform::new(position_b, angle_b));
        world.probe(&a)?.separation(pose_a, &world.probe(&b)?, pose_b)
    };
    manifold(a: Shape, position_a: Vec2, angle_a: f32, b: Shape, position_b: Vec2, angle_b: f32, margin: f32) => {
        let (pose_a, pose_b) = (Transform::new(position_a, angle_a), Transform::new(position_b, angle_b));
        filled(|points| world.probe(&a)?.manifold(pose_a, &world.probe(&b)?, pose_b, margin, points))
    };
    time_of_impact(
        a: Shape, from_a: Vec2, from_angle_a: f32, to_a: Vec2, to_angle_a: f32,
        b: Shape, from_b: Vec2, from_angle_b: f32, to_b: Vec2, to_angle_b: f32
    ) => {
        let path_a = Sweep::new(Transform::new(from_a, from_angle_a), Transform::new(to_a, to_angle_a), Vec2::ZERO);
        let path_b = Sweep::new(Transform::new(from_b, from_angle_b), Transform::new(to_b, to_angle_b), Vec2::ZERO);
        world.probe(&a)?.time_of_impact(path_a, &world.probe(&b)?, path_b)
    };
}
