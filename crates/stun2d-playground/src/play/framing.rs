//! Chooses the part of a level to show first.

use stun2d::{Aabb, Vec2, World};
use stun2d_scene::Stage;

use super::picking::water_box;
use super::soft::liquid_box;
use super::toys::dynamic_bodies;

/// Metres of scenery that are shown around what moves. A longer floor would shrink that to specks.
const SURROUNDINGS: f32 = 24.0;
/// The empty border, as a share of the diagonal.
const MARGIN: f32 = 0.03;
/// A flat level gets sky above it, up to this share of its width.
const LEAST_HEIGHT: f32 = 0.5;
/// Metres around the origin of a level that has nothing in it.
const EMPTY_LEVEL: f32 = 10.0;

/// What the scene's camera asks for, and the whole level for what it leaves open.
pub fn framing(stage: &Stage) -> Aabb {
    let (level, camera) = (whole_level(stage.world()), stage.camera().cloned().unwrap_or_default());
    let center = stage.followed_center().or(camera.center.map(Vec2::from)).unwrap_or(level.center());
    let half = camera.size.map_or(level.size(), Vec2::from) * 0.5;
    Aabb::new(center - half, center + half)
}

fn whole_level(world: &World) -> Aabb {
    let meter = world.units_per_meter();
    let basins = world.waters().filter_map(|(_, water)| water_box(water));
    let liquids = || world.liquids().filter_map(liquid_box);
    let everything = || world.bodies().map(|body| body.aabb()).chain(basins).chain(liquids()).reduce(Aabb::union);
    let mut frame = world.bounds().or_else(everything).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
    if let Some(action) = dynamic_bodies(world).map(|body| body.aabb()).chain(liquids()).reduce(Aabb::union) {
        let near = action.grown(SURROUNDINGS * meter);
        frame = Aabb::around([frame.min.max(near.min), frame.max.min(near.max)]);
    }
    frame.max.y = frame.max.y.max(frame.min.y + LEAST_HEIGHT * frame.size().x);
    let diagonal = frame.size().length();
    frame.grown(if diagonal > 0.0 { MARGIN * diagonal } else { EMPTY_LEVEL * meter })
}
