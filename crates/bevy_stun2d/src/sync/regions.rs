//! Adds, moves and removes water.

use super::Changes;
use crate::frame::{Frame, Hierarchy, Tree, engine_point};
use crate::physics::checked_for;
use crate::{Physics, WaterRegion};
use bevy_ecs::prelude::*;
use stun2d::{Aabb, Basin, Vec2};

pub(super) fn sync(mut physics: ResMut<Physics>, changes: Res<Changes>, tree: Tree, regions: Query<&WaterRegion>) {
    let Physics { engine, waters, .. } = &mut *physics;
    for &entity in &changes.stirred {
        let tag = entity.to_bits();
        let old = waters.remove(&entity).filter(|&id| engine.water(id).is_ok_and(|water| water.tag == tag));
        let Ok(WaterRegion(water)) = regions.get(entity) else {
            old.into_iter().for_each(|id| _ = engine.remove_water(id));
            continue;
        };
        let water = water.clone().basin(placed(&water.basin, tree.global(entity))).tag(tag);
        let result = match old {
            Some(id) if engine.water(id) == Ok(&water) => Ok(id),
            Some(id) => engine.set_water(id, water).map(|()| id),
            None => engine.add_water(water),
        };
        waters.extend(checked_for::<WaterRegion, _>(entity, result).or(old).map(|id| (entity, id)));
    }
}

fn placed(basin: &Basin, frame: Frame) -> Basin {
    let affine = frame.affine();
    let place = |point| engine_point(affine, point);
    match *basin {
        // A box that is inside out stays so, for the engine to refuse.
        Basin::Rect(Aabb { min, max }) if frame.angle == 0.0 && frame.scale.min_element() > 0.0 => {
            Basin::Rect(Aabb::new(place(min), place(max)))
        }
        Basin::Rect(Aabb { min, max }) => {
            Basin::Polygon([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(place).into())
        }
        Basin::Polygon(ref points) => Basin::Polygon(points.iter().copied().map(place).collect()),
        _ => basin.clone(),
    }
}
