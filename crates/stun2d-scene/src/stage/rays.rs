//! The `ray` action.

use stun2d::QueryFilter;

use super::StageEvent;
use super::script::Deed;
use crate::model::Point;

/// Reports the nearest solid hit, or a miss, with the events of the step that follows.
pub(super) fn prepare(from: Point, to: Point, mask: u64) -> Deed {
    Box::new(move |stage| {
        let hit = stage.world.cast_ray(from, to, QueryFilter::new().mask(mask))?;
        let body = hit.map(|hit| stage.bodies.of(hit.collider.body.id, &stage.world));
        stage.events.push(StageEvent::Ray {
            body: body.map(|name| stage.bodies.text(name)),
            point: hit.map(|hit| hit.point.into()),
            normal: hit.map(|hit| hit.normal.into()),
            distance: hit.map(|hit| hit.distance),
            material_id: hit.map_or(0, |hit| hit.material_id),
        });
        Ok(())
    })
}
