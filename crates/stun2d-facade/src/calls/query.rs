//! The calls that ask what is where.

use serde::Serialize;
use stun2d::{Aabb, Body, BodyId, Character, PredictedHit, Prediction, QueryFilter, Shape, Transform, Vec2};

use crate::Reply;
use crate::reply::{Pose, filled, json};

type Filter = QueryFilter<'static>;

calls! {
    CALLS, "world", None, |host, _| world = host.engine();
    cast_ray(from: Vec2, to: Vec2, filter: Filter);
    cast_ray_any(from: Vec2, to: Vec2, filter: Filter);
    cast_ray_all(from: Vec2, to: Vec2, filter: Filter) => filled(|hits| world.cast_ray_all(from, to, filter, hits));
    cast_shape(shape: Shape, from: Vec2, angle: f32, to: Vec2, filter: Filter) =>
        world.cast_shape(&world.probe(&shape)?, Transform::new(from, angle), to, filter);
    cast_shape_all(shape: Shape, from: Vec2, angle: f32, to: Vec2, filter: Filter) =>
        filled(|hits| world.cast_shape_all(&world.probe(&shape)?, Transform::new(from, angle), to, filter, hits));
    overlap_point(point: Vec2, filter: Filter) => filled(|found| world.overlap_point(point, filter, found));
    overlap_aabb(aabb: Aabb, filter: Filter) => filled(|found| world.overlap_aabb(aabb, filter, found));
    overlap_shape(shape: Shape, position: Vec2, angle: f32, filter: Filter) =>
        filled(|found| world.overlap_shape(&world.probe(&shape)?, Transform::new(position, angle), filter, found));
    overlap_depths(shape: Shape, position: Vec2, angle: f32, filter: Filter) =>
        filled(|found| world.overlap_depths(&world.probe(&shape)?, Transform::new(position, angle), filter, found));
    way_out(shape: Shape, position: Vec2, angle: f32, filter: Filter) =>
        world.way_out(&world.probe(&shape)?, Transform::new(position, angle), filter);
    nearest_point(point: Vec2, within: f32, filter: Filter);
    water_at(point: Vec2);
    water_surface(point: Vec2);
    move_and_slide(body: BodyId, travel: Vec2);
    move_and_walk(body: BodyId, travel: Vec2, rules: Character);
    predict(body: Body, steps: u32, dt: Option<f32>, filter: Filter) =>
        world.predict(&body, steps, dt.unwrap_or(host.dt()), filter).map(with_angles);
}

fn with_angles(Prediction { poses, hits, .. }: Prediction) -> Reply {
    #[derive(Serialize)]
    struct Keys {
        poses: Vec<Pose>,
        hits: Vec<PredictedHit>,
    }

    json(&Keys { poses: poses.into_iter().map(Pose::from).collect(), hits })
}
