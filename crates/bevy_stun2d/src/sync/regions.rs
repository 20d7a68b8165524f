//! Adds, moves and removes regions: water, force fields, and the emitters and drains of liquids.

use super::{Changes, Hidden, same_definition};
use crate::frame::{Frame, Hierarchy, Tree, engine_point};
use crate::physics::checked_for;
use crate::{ForceField, Physics, WaterRegion};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use std::sync::Arc;
use stun2d::{Aabb, Basin, FieldId, FieldKind, Result, Vec2, WaterId};

/// A component that is a region of the engine's world, in its entity's frame.
pub(crate) trait Region: Component + Clone + PartialEq + std::fmt::Debug {
    type Id: Copy + Send + Sync;

    fn links(physics: &mut Physics) -> &mut EntityHashMap<RegionLink<Self>>;

    /// Puts it in place of `old` if the engine still has that, and otherwise adds it.
    fn put(&self, physics: &mut Physics, old: Option<Self::Id>, place: Place, entity: Entity) -> Result<Self::Id>;

    fn remove(engine: &mut stun2d::World, id: Self::Id) -> Result;
}

/// Where a region is, and how the body that carries it moves there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub frame: Frame,
    velocity: Vec2,
    spin: f32,
}

impl Place {
    pub fn velocity_at(self, point: Vec2) -> Vec2 {
        self.velocity + (point - Vec2::from(self.frame.position)).perp() * self.spin
    }
}

/// An entity's region, and what was last asked for. If the engine refused that, the region is the one from before.
#[derive(Clone)]
pub(crate) struct RegionLink<R: Region> {
    pub id: Option<R::Id>,
    pub place: Place,
    /// A snapshot shares it, since a liquid may list many particles.
    pub asked: Arc<R>,
}

pub(super) fn sync<R: Region>(
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    tree: Tree,
    regions: Query<&R>,
    hidden: Hidden,
) {
    for &entity in &changes.stirred {
        let link = R::links(&mut physics).remove(&entity);
        let old = link.as_ref().and_then(|link| link.id);
        let Some(region) = regions.get(entity).ok().filter(|_| !hidden.contains(entity)) else {
            old.into_iter().for_each(|id| _ = R::remove(&mut physics.engine, id));
            continue;
        };
        let frame = tree.global(entity);
        let carrier = tree.lineage(entity).find_map(|above| physics.body_at(above, frame.position));
        let (velocity, spin) =
            carrier.map_or((Vec2::ZERO, 0.0), |body| (body.velocity_at(frame.position), body.angular_velocity()));
        let place = Place { frame, velocity, spin };
        let link =
            link.filter(|link| link.place == place && same_definition(&*link.asked, region)).unwrap_or_else(|| {
                let id = checked_for::<R, _>(entity, region.put(&mut physics, old, place, entity));
                RegionLink { id: id.or(old), place, asked: Arc::new(region.clone()) }
            });
        R::links(&mut physics).insert(entity, link);
        // It has to follow the bodies above it.
        super::bodies::mark_carriers(&mut physics, tree.lineage(entity));
    }
}

impl Region for WaterRegion {
    type Id = WaterId;

    fn links(physics: &mut Physics) -> &mut EntityHashMap<RegionLink<Self>> {
        &mut physics.waters
    }

    fn put(
        &self,
        physics: &mut Physics,
        old: Option<WaterId>,
        Place { frame, .. }: Place,
        entity: Entity,
    ) -> Result<WaterId> {
        let engine = &mut physics.engine;
        let water = self.0.clone().basin(placed_basin(&self.basin, frame)).tag(entity.to_bits());
        match old.filter(|&id| engine.water(id).is_ok()) {
            Some(id) => engine.set_water(id, water).map(|()| id),
            None => engine.add_water(water),
        }
    }

    fn remove(engine: &mut stun2d::World, id: WaterId) -> Result {
        engine.remove_water(id)
    }
}

impl Region for ForceField {
    type Id = FieldId;

    fn links(physics: &mut Physics) -> &mut EntityHashMap<RegionLink<Self>> {
        &mut physics.fields
    }

    fn put(
        &self,
        physics: &mut Physics,
        old: Option<FieldId>,
        Place { frame, .. }: Place,
        _: Entity,
    ) -> Result<FieldId> {
        let engine = &mut physics.engine;
        let mut field = self.0.clone();
        match &mut field.kind {
            FieldKind::Uniform { region, acceleration: vector, .. }
            | FieldKind::Floor { region, velocity: vector, .. } => {
                *region = placed_box(*region, frame);
                *vector = frame.turned((*vector).into()).into();
            }
            FieldKind::Radial { center, radius, .. } => {
                *center = engine_point(frame.affine(), *center);
                *radius = radius.map(|radius| radius * frame.scale.abs().max_element());
            }
            _ => {}
        }
        match old.filter(|&id| engine.field(id).is_ok()) {
            Some(id) => engine.set_field(id, field).map(|()| id),
            None => engine.add_field(field),
        }
    }

    fn remove(engine: &mut stun2d::World, id: FieldId) -> Result {
        engine.remove_field(id)
    }
}

fn placed_corners(Aabb { min, max }: Aabb, frame: Frame) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|point| engine_point(frame.affine(), point))
}

/// The bounding box of a placed box. One that is inside out stays so, for the engine to refuse.
pub(crate) fn placed_box(region: Aabb, frame: Frame) -> Aabb {
    if !(region.min.x <= region.max.x && region.min.y <= region.max.y) {
        return region;
    }
    let [a, b, c, d] = placed_corners(region, frame).map(bevy_math::Vec2::from);
    Aabb::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

fn placed_basin(basin: &Basin, frame: Frame) -> Basin {
    match *basin {
        Basin::Rect(region) if frame.angle == 0.0 => Basin::Rect(placed_box(region, frame)),
        Basin::Rect(region) => Basin::Polygon(placed_corners(region, frame).into()),
        Basin::Polygon(ref points) => {
            let affine = frame.affine();
            Basin::Polygon(points.iter().map(|&point| engine_point(affine, point)).collect())
        }
        _ => basin.clone(),
    }
}
