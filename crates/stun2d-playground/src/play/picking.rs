//! Finds what is under the pointer, and where a thing is.

use std::collections::{BTreeSet, HashSet};

use stun2d::{
    Aabb, Basin, BodyId, BodyRef, BodyType, Field, FieldKind, JointRef, LiquidRef, QueryFilter, SoftBodyRef, Vec2,
    Water, World,
};
use stun2d_scene::Stage;

use super::Session;
use super::soft::{liquid_box, liquid_points, skins_around, soft_body_box, soft_body_of};
use super::stroke::distance_to_segment;
use super::things::{BODY, CORD, FIELD, INSTANCE, JOINT, LIQUID, SOFT_BODY, Thing, WATER};

/// The bodies that cover the point, or else the nearest within `reach`. Those that move come first, and then the small.
pub fn bodies_at(world: &World, point: Vec2, reach: f32) -> Vec<BodyId> {
    let (everything, mut found) = (QueryFilter::new().sensors(true), Vec::new());
    if world.overlap_point(point, everything, &mut found).is_ok() && found.is_empty() {
        found.extend(world.nearest_point(point, reach, everything).ok().flatten().map(|nearest| nearest.collider));
    }
    let ids: BTreeSet<_> = found.iter().map(|collider| collider.body.id).collect();
    let mut bodies: Vec<_> = ids.into_iter().filter_map(|id| world.body(id).ok()).collect();
    let is_static = |body: &BodyRef<'_>| body.body_type() == BodyType::Static;
    bodies.sort_by(|a, b| is_static(a).cmp(&is_static(b)).then(a.area().total_cmp(&b.area())));
    bodies.into_iter().map(BodyRef::id).collect()
}

/// What [`bodies_at`] finds, with each soft body in place of its cells. A body that has no name gets an empty one.
pub fn solids_at(stage: &Stage, point: Vec2, reach: f32) -> Vec<Thing> {
    let world = stage.world();
    let whole = |soft: SoftBodyRef<'_>| {
        SOFT_BODY.named(stage.soft_bodies().find(|&(_, id)| id == soft.id()).map_or("", |(name, _)| name))
    };
    let thing = |id| soft_body_of(world, id).map_or_else(|| BODY.named(stage.body_name(id).unwrap_or("")), whole);
    let is_static = |&id: &BodyId| world.body(id).is_ok_and(|body| body.body_type() == BodyType::Static);
    let (fixed, moving): (Vec<_>, Vec<_>) = bodies_at(world, point, reach).into_iter().partition(is_static);
    let skins = skins_around(world, point).map(whole);
    let mut seen = HashSet::new();
    let all = moving.into_iter().map(thing).chain(skins).chain(fixed.into_iter().map(thing));
    all.filter(|thing| seen.insert(thing.clone())).collect()
}

pub fn water_box(water: &Water) -> Option<Aabb> {
    match &water.basin {
        Basin::Rect(rect) => Some(*rect),
        Basin::Polygon(points) => Some(Aabb::around(points.iter().copied())),
        _ => None,
    }
}

fn field_box(field: &Field) -> Option<Aabb> {
    match field.kind {
        FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => Some(region),
        FieldKind::Radial { center, radius, .. } => Some(Aabb::around([center]).grown(radius.unwrap_or(0.0))),
        _ => None,
    }
}

fn distance_to_joint(joint: JointRef<'_>, point: Vec2) -> f32 {
    let [a, b] = joint.anchors();
    let grounds = joint.grounds().into_iter().flatten();
    let line: Vec<_> = [a].into_iter().chain(grounds).chain(joint.bends()).chain([b]).collect();
    line.windows(2).map(|ends| distance_to_segment(point, ends[0], ends[1])).fold(f32::INFINITY, f32::min)
}

/// The box around a thing, if it is in the world.
fn extent(stage: &Stage, thing: &Thing) -> Option<Aabb> {
    let (world, name) = (stage.world(), &thing.name);
    match thing.kind {
        BODY => Some(world.body(stage.body_id(name)?).ok()?.aabb()),
        JOINT => Some(Aabb::around(world.joint(stage.joint_id(name)?).ok()?.anchors())),
        CORD => world.cord(stage.cord_id(name)?).ok()?.links().map(BodyRef::aabb).reduce(Aabb::union),
        SOFT_BODY => soft_body_box(world.soft_body(stage.soft_body_id(name)?).ok()?),
        LIQUID => liquid_box(world.liquid(stage.liquid_id(name)?).ok()?),
        WATER => water_box(world.water(stage.water_id(name)?).ok()?),
        FIELD => field_box(world.field(stage.field_id(name)?).ok()?),
        INSTANCE => world.instance(stage.instance_id(name)?).ok()?.bodies().map(BodyRef::aabb).reduce(Aabb::union),
        _ => None,
    }
}

impl Session {
    /// What is at a point of the scene at play, the hardest to hit first.
    pub fn things_at(&self, point: Vec2, reach: f32) -> Vec<Thing> {
        let (stage, world, tree) = (&self.state().stage, self.world(), self.document().tree());
        let is_near = |id| world.joint(id).is_ok_and(|joint| distance_to_joint(joint, point) <= reach);
        let joints = stage.joints().filter(|&(_, id)| is_near(id)).map(|(name, _)| JOINT.named(name));
        // The hinges of a cord, a track or a soft body would hide its links.
        let joints = joints.filter(|joint| self.document().index().owner(joint).is_some_and(|it| it.0.kind == JOINT));
        let is_wet =
            |liquid: LiquidRef<'_>| liquid_points(liquid).any(|it| it.distance(point) <= reach + liquid.spacing());
        let liquids = stage.liquids().filter(|&(_, id)| world.liquid(id).is_ok_and(is_wet));
        let liquids = liquids.map(|(name, _)| LIQUID.named(name));
        let regions = [WATER, FIELD].into_iter().flat_map(|kind| {
            let entries = tree[kind.list].as_array().into_iter().flatten();
            entries.filter_map(move |entry| Some(kind.named(entry["name"].as_str()?)))
        });
        let regions =
            regions.filter(|it| extent(stage, it).is_some_and(|rect| rect.grown(reach).contains_point(point)));
        joints.chain(solids_at(stage, point, reach)).chain(liquids).chain(regions).collect()
    }

    /// The box around all that a change to the thing would change, or else around the thing.
    pub fn extent(&self, thing: &Thing) -> Option<Aabb> {
        let (stage, owner) = (&self.state().stage, self.document().index().owner(thing));
        let whole = owner.filter(|(owner, _)| owner.kind != thing.kind).and_then(|(owner, _)| extent(stage, owner));
        whole.or_else(|| extent(stage, thing))
    }

    /// How far a body or a soft body of the level has gone since the start.
    pub fn travel(&self, thing: &Thing) -> Vec2 {
        let place = |stage: &Stage| match thing.kind {
            SOFT_BODY => Some(stage.world().soft_body(stage.soft_body_id(&thing.name)?).ok()?.center()),
            _ => Some(stage.world().body(stage.body_id(&thing.name)?).ok()?.position()),
        };
        let is_own =
            self.document().index().owner(thing).is_some_and(|(owner, _)| [BODY, SOFT_BODY].contains(&owner.kind));
        let places = place(&self.state().stage).zip(place(&self.document().stage)).filter(|_| is_own);
        places.map_or(Vec2::ZERO, |(now, start)| now - start)
    }
}
