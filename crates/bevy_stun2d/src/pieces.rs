//! Gives entities to the pieces of a body, and rewrites colliders to what a cut has left of them.

use crate::components::*;
use crate::frame::Hierarchy;
use crate::physics::checked_for;
use crate::sync::{BodyLink, Changes, ColliderLink, own_mass};
use crate::{Physics, Split};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use stun2d::{BodyId, BodyRef, BodyType, JointKind, QueryFilter, ShapeId, ShapeRef};

/// An entity for each of some pieces.
type Heirs = BTreeMap<BodyId, Entity>;

/// How the colliders at and under a body's entity lie after a cut.
struct Estate {
    /// The body's entity.
    root: Entity,
    /// Each collider, in the order of the hierarchy, with the shapes that it has on each piece.
    colliders: Vec<(Entity, ColliderLink, BTreeMap<BodyId, Vec<ShapeId>>)>,
    /// For each entity, the pieces that have a shape of it or of a descendant.
    reach: EntityHashMap<BTreeSet<BodyId>>,
    /// The clones of each entity that reaches several pieces.
    clones: EntityHashMap<Heirs>,
}

/// Spawns the pieces that the body of `root` has become. `root` is left for the caller to despawn, unless its body has
/// anchors and stays. That body is then one of the heirs, and its entities are their own clones.
pub(crate) fn adopt(world: &mut World, root: Entity, pieces: &[BodyId]) -> Split {
    let link = world.resource::<Physics>().bodies.get(&root).cloned();
    let Some(link) = link.filter(|_| !pieces.is_empty()) else { return Split { body: root, pieces: Vec::new() } };
    let land = world.resource::<Physics>().body(root).map(BodyRef::id);
    let mut estate = Estate::survey(world, root, link.id, &[pieces, land.as_slice()].concat());
    let heirs = clones_for(world, root, pieces.iter().copied(), land);
    estate.divide(world, root, heirs.clone(), land);

    let physics = world.resource_mut::<Physics>().into_inner();
    for (&id, &heir) in &heirs {
        physics.bodies.insert(heir, BodyLink { id, ..link.clone() });
        physics.engine.body_mut(id).into_iter().for_each(|mut body| body.set_tag(heir.to_bits()));
    }
    physics.watched.extend(heirs.keys());
    let whole_mass = heirs.values().filter_map(|&heir| physics.body(heir)).map(BodyRef::mass).sum();
    estate.hand_over(world);
    for &piece in pieces {
        describe(world, heirs[&piece], whole_mass);
        follow_joints(world, root, heirs[&piece]);
        follow_cords(world, heirs[&piece]);
    }
    follow_ignored(world, root, &heirs);
    let pieces = pieces.iter().map(|piece| heirs[piece]).filter(|&heir| world.get_entity(heir).is_ok());
    Split { body: root, pieces: pieces.collect() }
}

/// A clone of `source` for each piece. The `land`, if there is one, keeps `source` itself.
fn clones_for(world: &mut World, source: Entity, pieces: impl Iterator<Item = BodyId>, land: Option<BodyId>) -> Heirs {
    let clones = pieces.filter(|&piece| Some(piece) != land).map(|piece| (piece, clone(world, source)));
    clones.chain(land.map(|land| (land, source))).collect()
}

/// Follows a carve or a fill that has made no piece of the body of `root`.
pub(crate) fn follow_carve(world: &mut World, root: Entity, id: BodyId) {
    Estate::survey(world, root, id, &[id]).hand_over(world);
    describe(world, root, 0.0);
}

impl Estate {
    fn survey(world: &mut World, root: Entity, whole: BodyId, pieces: &[BodyId]) -> Self {
        let physics = world.resource::<Physics>();
        let mut shapes = EntityHashMap::<BTreeMap<_, Vec<_>>>::default();
        for shape in pieces.iter().flat_map(|&piece| physics.engine.body(piece)).flat_map(BodyRef::shapes) {
            shapes
                .entry(Physics::entity(shape.tag()))
                .or_default()
                .entry(shape.body().id())
                .or_default()
                .push(shape.id());
        }
        let mut estate = Self { root, colliders: Vec::new(), reach: Default::default(), clones: Default::default() };
        let mut open = vec![root];
        while let Some(entity) = open.pop() {
            open.extend(children(world, entity));
            let link = physics.colliders.get(&entity).filter(|link| link.body == whole && !link.shapes.is_empty());
            let Some(link) = link else { continue };
            let shapes = shapes.remove(&entity).unwrap_or_default();
            for ancestor in world.lineage(entity).take_while(|&ancestor| ancestor != root) {
                estate.reach.entry(ancestor).or_default().extend(shapes.keys());
            }
            estate.colliders.push((entity, link.clone(), shapes));
        }
        // These have been despawned or moved away since the last sync, and the next one has to find their shapes.
        let links = &mut world.resource_mut::<Physics>().into_inner().colliders;
        for (stray, shares) in shapes {
            links.entry(stray).and_modify(|link| link.shapes = shares.into_values().flatten().collect());
        }
        estate
    }

    /// Shares out the children of `source` among its clones.
    fn divide(&mut self, world: &mut World, source: Entity, heirs: Heirs, land: Option<BodyId>) {
        for child in children(world, source) {
            let reach = self.reach.remove(&child).unwrap_or_default();
            if reach.len() > 1 {
                let clones = clones_for(world, child, reach.into_iter(), land);
                clones.iter().for_each(|(piece, &clone)| adopt_child(world, heirs[piece], clone));
                self.divide(world, child, clones, land);
            } else if let Some(piece) = reach.first().copied().or_else(|| self.nearest(world, child, &heirs)) {
                adopt_child(world, heirs[&piece], child);
            }
        }
        if land.is_none() {
            rehouse_joint(world, source);
            heirs.values().take(1).for_each(|&heir| bequeath_liquid(world, source, heir));
        }
        self.clones.insert(source, heirs);
    }

    fn nearest(&self, world: &World, entity: Entity, heirs: &Heirs) -> Option<BodyId> {
        let (engine, &first) = (&world.resource::<Physics>().engine, heirs.keys().next()?);
        let point = engine.body(first).ok()?.world_point(world.placement(entity, self.root).translation);
        let is_heir = |collider: stun2d::Collider| heirs.contains_key(&collider.body.id);
        let nearest = engine.nearest_point(point, f32::INFINITY, QueryFilter::new().matching(&is_heir));
        Some(nearest.ok().flatten().map_or(first, |nearest| nearest.collider.body.id))
    }

    /// Gives the shapes to the entities that now have them.
    fn hand_over(self, world: &mut World) {
        for (source, old, shares) in self.colliders {
            let stays_bare = |clones: &Heirs| clones.get(&old.body) == Some(&source) && !shares.contains_key(&old.body);
            if self.clones.get(&source).map_or(shares.is_empty(), stays_bare) {
                put::<Collider>(world, source, None);
            }
            for (body, shapes) in shares {
                let heir = self.clones.get(&source).map_or(source, |clones| clones[&body]);
                let Physics { engine, colliders, .. } = world.resource_mut::<Physics>().into_inner();
                for &id in &shapes {
                    engine.shape_mut(id).into_iter().for_each(|mut shape| shape.set_tag(heir.to_bits()));
                }
                let parts = || shapes.iter().flat_map(|&id| engine.shape(id));
                let forms: Arc<[_]> = parts().map(ShapeRef::geometry).collect();
                let (collider, mass) = if forms == old.forms {
                    (old.collider.clone(), old.mass)
                } else {
                    let mass = old.mass.map(|_| parts().map(|shape| shape.density() * shape.area()).sum());
                    (Arc::new(Collider::from_placed(parts(), old.placement)), mass)
                };
                colliders.insert(heir, ColliderLink { body, shapes, forms, collider: collider.clone(), mass, ..old });
                put(world, heir, Some(Collider::clone(&collider)));
                if let Some(mass) = mass {
                    put(world, heir, Some(Mass(mass)));
                }
            }
        }
    }
}

fn children(world: &World, entity: Entity) -> Vec<Entity> {
    world.get::<Children>(entity).map(|children| children.to_vec()).unwrap_or_default()
}

// The game's observers run within each of the following changes, and may despawn anything.

/// The clone of an entity that is gone is gone too, so the next sync takes from the engine whatever it is given.
fn clone(world: &mut World, source: Entity) -> Entity {
    let Ok(mut source) = world.get_entity_mut(source) else {
        let ghost = world.spawn_empty().id();
        world.despawn(ghost);
        world.resource_mut::<Changes>().note(ghost);
        return ghost;
    };
    source.clone_and_spawn_with_opt_out(|cloner| {
        cloner.without_required_by_components(|cloner| {
            _ = cloner.deny::<(Children, Collider, Joint, Cord, Track, Liquid)>()
        });
    })
}

fn adopt_child(world: &mut World, parent: Entity, child: Entity) {
    if world.get_entity(parent).is_ok() {
        put(world, child, Some(ChildOf(parent)));
    }
}

/// Inserts or removes a component, unless that would change nothing.
fn put<T: Component + PartialEq>(world: &mut World, entity: Entity, value: Option<T>) {
    match (world.get_entity_mut(entity), value) {
        (Ok(mut entity), Some(value)) if entity.get() != Some(&value) => _ = entity.insert(value),
        (Ok(mut entity), None) => _ = entity.remove::<T>(),
        _ => {}
    }
}

/// Corrects the components in which a body differs from the one that it was cut from.
fn describe(world: &mut World, entity: Entity, whole_mass: f32) {
    let Some(body) = world.resource::<Physics>().body(entity) else { return };
    let mass = own_mass(world.resource(), body);
    let hull = body.hull().map(|points| points.iter().map(|&point| point.into()).collect());
    let (center, inertia) = (body.center_of_mass_override(), body.inertia_override());
    let (is_dynamic, is_fragile) = (body.body_type() == BodyType::Dynamic, body.fragile().is_some());
    let is_character = body.character().is_some();
    let has_anchors = !body.anchors().is_empty();
    let floor = body.floor().cloned();
    let share = if whole_mass > 0.0 { body.mass() / whole_mass } else { 1.0 };
    world.resource_mut::<Physics>().bodies.entry(entity).and_modify(|link| link.mass = mass);
    put(world, entity, mass.map(Mass));
    put(world, entity, center.map(|center| CenterOfMass(center.into())));
    put(world, entity, inertia.map(AngularInertia));
    put(world, entity, hull.map(BuoyancyHull));
    put(world, entity, floor.map(FloorFriction));
    if let Some(&ExternalForce { force, torque }) = world.get(entity) {
        put(world, entity, Some(ExternalForce { force: force * share, torque: torque * share }));
    }
    if !is_fragile {
        put::<Fragile>(world, entity, None);
    }
    if !has_anchors {
        put::<TerrainAnchors>(world, entity, None);
    }
    if !is_character {
        put::<CharacterController>(world, entity, None);
    }
    if is_dynamic {
        world.resource_mut::<Physics>().bodies.entry(entity).and_modify(|link| link.kind = RigidBody::Dynamic);
        put(world, entity, Some(RigidBody::Dynamic));
    }
}

/// Moves a joint from an entity that is about to go to one of its own.
fn rehouse_joint(world: &mut World, source: Entity) {
    let Some(&joint) = world.get::<Joint>(source) else { return };
    let home = world.spawn(joint).id();
    let Physics { engine, joints, .. } = world.resource_mut::<Physics>().into_inner();
    if let Some(link) = joints.remove(&source) {
        engine.joint_mut(link.id).into_iter().for_each(|mut joint| joint.set_tag(home.to_bits()));
        joints.insert(home, link);
    }
    put::<Joint>(world, source, None);
}

/// Moves a liquid, with its particles, from an entity that is about to go to one of its clones.
fn bequeath_liquid(world: &mut World, source: Entity, heir: Entity) {
    let Some(liquid) = world.get::<Liquid>(source).cloned() else { return };
    let physics = world.resource_mut::<Physics>().into_inner();
    if let Some((id, definition)) = physics.liquid(source).map(|it| (it.id(), it.definition().clone())) {
        checked_for::<Liquid, _>(heir, physics.engine.set_liquid(id, definition.tag(heir.to_bits())));
    }
    let link = physics.liquids.remove(&source);
    physics.liquids.extend(link.map(|link| (heir, link)));
    world.resource_mut::<Changes>().note(heir);
    put(world, heir, Some(liquid));
    put::<Liquid>(world, source, None);
}

/// Names `piece` in place of `whole` in the joints that the engine has moved to it.
fn follow_joints(world: &mut World, whole: Entity, piece: Entity) {
    let physics = world.resource::<Physics>();
    let joints = physics.body(piece).into_iter().flat_map(BodyRef::joints);
    // The hinges of a cord have a tag too.
    let joints = joints
        .filter(|joint| physics.joints.get(&Physics::entity(joint.tag())).is_some_and(|link| link.id == joint.id()));
    let joints = joints.filter(|joint| joint.kind() != JointKind::Gear).map(|joint| Physics::entity(joint.tag()));
    let mut renamed: EntityHashMap<_> = [(whole, piece)].into_iter().collect();
    for entity in joints.collect::<Vec<_>>() {
        world.get_mut::<Joint>(entity).into_iter().for_each(|mut joint| Joint::map_entities(&mut joint, &mut renamed));
        world.resource_mut::<Physics>().joints.entry(entity).and_modify(|link| link.map_entities(&mut renamed));
    }
}

/// Names `piece` in the cords whose ends the engine has tied to it.
fn follow_cords(world: &mut World, piece: Entity) {
    let physics = world.resource::<Physics>();
    let ties = physics.body(piece).into_iter().flat_map(BodyRef::joints).filter_map(|joint| {
        let entity = Physics::entity(joint.tag());
        let ties = physics.cord(entity)?.ties();
        Some((entity, ties.iter().position(|tie| tie.is_some_and(|tie| tie.id() == joint.id()))?))
    });
    for (entity, end) in ties.collect::<Vec<_>>() {
        let rename = |cord: &mut Cord| *(if end == 0 { &mut cord.body1 } else { &mut cord.body2 }) = Some(piece);
        world.get_mut::<Cord>(entity).into_iter().for_each(|mut cord| rename(&mut cord));
        world.resource_mut::<Physics>().cords.links.entry(entity).and_modify(|link| rename(&mut link.asked));
    }
}

/// Gives the pieces the list of ignored bodies that `whole` had, and puts them in its place in the other lists.
fn follow_ignored(world: &mut World, whole: Entity, heirs: &Heirs) {
    let rename = |list: &mut Vec<Entity>| {
        if list.contains(&whole) {
            list.retain(|&entity| entity != whole);
            list.extend(heirs.values());
        }
    };
    let lists = &mut world.resource_mut::<Physics>().into_inner().ignored;
    let own = lists.remove(&whole);
    let owners: Vec<_> = lists.iter().filter(|(_, list)| list.contains(&whole)).map(|(&owner, _)| owner).collect();
    lists.values_mut().for_each(rename);
    lists.extend(heirs.values().filter_map(|&heir| Some((heir, own.clone()?))));
    for owner in owners {
        world.get_mut::<IgnoredBodies>(owner).into_iter().for_each(|mut list| rename(&mut list.0));
    }
}
