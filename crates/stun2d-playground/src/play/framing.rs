//! Chooses the part of a level to show first.

use stun2d::{Aabb, Basin, Vec2, World};

use super::edit::dynamic_bodies;

/// Metres of scenery that are shown around the dynamic bodies. A longer floor would shrink them to specks.
const SURROUNDINGS: f32 = 24.0;
/// The empty border, as a share of the diagonal.
const MARGIN: f32 = 0.03;
/// A flat level gets sky above it, up to this share of its width.
const LEAST_HEIGHT: f32 = 0.5;
/// Metres around the origin of a level that has nothing in it.
const EMPTY_LEVEL: f32 = 10.0;

pub fn framing(world: &World) -> Aabb {
    let meter = world.units_per_meter();
    let basins = world.waters().filter_map(|(_, water)| match &water.basin {
        Basin::Rect(rect) => Some(*rect),
        Basin::Polygon(points) => Some(Aabb::around(points.iter().copied())),
        _ => None,
    });
    let everything = || world.bodies().map(|body| body.aabb()).chain(basins).reduce(Aabb::union);
    let mut frame = world.bounds().or_else(everything).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
    if let Some(action) = dynamic_bodies(world).map(|body| body.aabb()).reduce(Aabb::union) {
        let near = action.grown(SURROUNDINGS * meter);
        frame = Aabb::around([frame.min.max(near.min), frame.max.min(near.max)]);
    }
    frame.max.y = frame.max.y.max(frame.min.y + LEAST_HEIGHT * frame.size().x);
    let diagonal = frame.size().length();
    frame.grown(if diagonal > 0.0 { MARGIN * diagonal } else { EMPTY_LEVEL * meter })
}
