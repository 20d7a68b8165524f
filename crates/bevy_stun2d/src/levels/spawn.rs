//! Places a level in a scratch world of the engine, and spawns an entity for each thing there.

use super::level::{Contents, Label};
use super::liquids::Conversion;
use super::settings::WorldSettings;
use super::{LevelMarker, LevelPart, LevelProperties};
use crate::components::*;
use crate::frame::{Frame, Hierarchy, turn};
use crate::physics::checked;
use crate::{Gravity, Physics};
use bevy_ecs::name::Name;
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;
use stun2d::{Aabb, Basin, BodyId, BodyRef, FieldKind, Filter, JointId, Placement, Settings, Vec2};
use stun2d_scene::SceneInstance;
use stun2d_scene::model::Marker;

/// The share by which two numbers may differ through rounding, and count as the same.
pub(super) const ROUNDING: f32 = 1e-4;

/// A level where its root puts it, in the game's units.
pub(super) struct Placed<'a> {
    contents: &'a Contents,
    scratch: stun2d::World,
    copy: SceneInstance,
    placement: Placement,
}

impl<'a> Placed<'a> {
    /// Logs why the level cannot be placed, if it cannot.
    pub fn new(world: &World, root: Entity, contents: &'a Contents) -> Option<Self> {
        let what = format_args!("the LevelRoot of entity {root}");
        let Frame { position, angle, scale } = world.global(root);
        if (scale.x.abs() - scale.y.abs()).abs() > ROUNDING * scale.y.abs() {
            log::error!("{what} is refused: its scale is {scale}; scale x and y alike");
            return None;
        }
        let placement = Placement::at(position)
            .angle(if scale.y < 0.0 { angle + PI } else { angle })
            .scale(scale.y.abs())
            .mirrored(scale.x * scale.y < 0.0)
            .shared_groups(true);
        let engine = &world.get_resource::<Physics>()?.engine;
        let gravity = WorldSettings::new(&contents.scene.world, engine.units_per_meter(), placement).gravity;
        let gravity = gravity.or(world.get_resource::<Gravity>().copied()).map_or(engine.gravity(), |it| it.0.into());
        let settings = Settings::new().units_per_meter(engine.units_per_meter()).gravity(gravity);
        let mut scratch = checked(what, stun2d::World::with_settings(settings))?;
        let copy = checked(what, contents.prefab.spawn(&mut scratch, placement))?;
        Some(Self { contents, scratch, copy, placement })
    }

    pub fn settings(&self) -> WorldSettings {
        WorldSettings::new(&self.contents.scene.world, self.scratch.units_per_meter(), self.placement)
    }

    pub fn spawn(&self, world: &mut World, root: Entity) {
        let (instances, scopes, bodies, labelled) = Default::default();
        let mut spawner = Spawner { world, root, level: self, instances, scopes, bodies, labelled };
        spawner.markers();
        spawner.regions();
        spawner.bodies();
        spawner.soft_bodies_and_liquids();
        spawner.joints();
        spawner.tracks_and_cords();
        spawner.ignored_pairs();
        spawner.check_timestep();
        spawner.add_properties();
    }
}

struct Spawner<'a> {
    world: &'a mut World,
    root: Entity,
    level: &'a Placed<'a>,
    instances: BTreeMap<&'a str, Entity>,
    /// The owner of the filter groups of each scope but the level's own.
    scopes: BTreeMap<u32, Entity>,
    bodies: BTreeMap<BodyId, Entity>,
    labelled: Vec<(Entity, &'a Label)>,
}

impl<'a> Spawner<'a> {
    /// Spawns an entity at a pose of the world, under the instance that its name starts with, or else under the root.
    fn part(&mut self, name: Option<&str>, label: &'a Label, pose: stun2d::Transform) -> Entity {
        let instance = |name: &str| name.rmatch_indices('/').find_map(|(end, _)| self.instances.get(&name[..end]));
        let parent = name.and_then(instance).copied().unwrap_or(self.root);
        let frame = self.world.global(parent);
        let (position, x_axis) = frame.localize(pose);
        // The engine has scaled and mirrored the thing already.
        let scale = frame.scale.recip().extend(1.0);
        let transform = Transform { translation: position.extend(0.0), rotation: turn(x_axis, Quat::IDENTITY), scale };
        self.child(parent, name, label, transform)
    }

    /// An entity that has no place of its own, such as a joint's.
    fn link(&mut self, name: &str, tag: u64) -> Entity {
        let origin = stun2d::Transform::new(self.level.placement.position, 0.0);
        self.part(Some(name), self.level.contents.label(tag), origin)
    }

    fn child(&mut self, parent: Entity, name: Option<&str>, label: &'a Label, transform: Transform) -> Entity {
        let entity = self.spawn_under(parent, transform);
        // The prefab calls a marker with no name `INSTANCE/`.
        if let Some(name) = name.filter(|name| !name.is_empty() && !name.ends_with('/')) {
            self.insert(entity, Name::new(name.to_owned()));
        }
        self.labelled.push((entity, label));
        entity
    }

    /// What would be under an entity that is gone is gone too.
    fn spawn_under(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        if self.world.get_entity(parent).is_err() {
            return parent;
        }
        self.world.spawn((LevelPart, bundle, ChildOf(parent))).id()
    }

    /// The game's observers run within each edit, and may despawn anything.
    fn edit(&mut self, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut)) {
        if let Ok(mut entity) = self.world.get_entity_mut(entity) {
            edit(&mut entity);
        }
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.edit(entity, |entity| _ = entity.insert(bundle));
    }

    fn markers(&mut self) {
        let Placed { contents, copy, .. } = self.level;
        let pose = |marker: &Marker| stun2d::Transform::new(marker.position, marker.angle);
        let (instances, markers): (Vec<_>, Vec<_>) =
            copy.markers().iter().partition(|marker| contents.label_of_marker(marker).is_instance);
        // By name, an instance comes before those within it.
        let instances = instances.into_iter().filter_map(|it| Some((it.name.as_ref()?.strip_suffix('/')?, it)));
        for (name, origin) in instances.collect::<BTreeMap<_, _>>() {
            let entity = self.part(Some(name), contents.label_of_marker(origin), pose(origin));
            self.instances.insert(name, entity);
        }
        for marker in markers {
            let entity = self.part(marker.name.as_deref(), contents.label_of_marker(marker), pose(marker));
            let points = marker.points.iter().map(|&point| pose(marker).to_local(point).into());
            self.insert(entity, LevelMarker { points: points.collect() });
        }
    }

    /// Each region's entity is at its centre.
    fn regions(&mut self) {
        let Placed { contents, scratch, copy, .. } = self.level;
        for (name, mut water) in copy.waters().filter_map(|(name, id)| Some((name, scratch.water(id).ok()?.clone()))) {
            let center = match &mut water.basin {
                Basin::Rect(region) => center_box(region),
                Basin::Polygon(points) => {
                    let center = Aabb::around(points.iter().copied()).center();
                    points.iter_mut().for_each(|point| *point -= center);
                    center
                }
                _ => Vec2::ZERO,
            };
            let entity = self.part(Some(name), contents.label(water.tag), stun2d::Transform::new(center, 0.0));
            self.insert(entity, WaterRegion(water.tag(0)));
        }
        for (name, mut field) in copy.fields().filter_map(|(name, id)| Some((name, scratch.field(id).ok()?.clone()))) {
            let center = match &mut field.kind {
                FieldKind::Uniform { region, .. } | FieldKind::Floor { region, .. } => center_box(region),
                FieldKind::Radial { center, .. } => std::mem::take(center),
                _ => Vec2::ZERO,
            };
            let entity = self.part(Some(name), contents.label(0), stun2d::Transform::new(center, 0.0));
            self.insert(entity, ForceField(field));
        }
    }

    fn bodies(&mut self) {
        let Placed { contents, scratch, copy, .. } = self.level;
        let track_links = scratch.tracks().flat_map(|track| track.links());
        let links: BTreeSet<_> =
            scratch.cords().flat_map(|cord| cord.links()).chain(track_links).map(BodyRef::id).collect();
        let sleepers: BTreeSet<_> = contents.sleepers.iter().filter_map(|name| copy.body_id(name)).collect();
        for (name, id) in copy.bodies().filter(|(_, id)| !links.contains(id)) {
            let body = scratch.body(id).ok().filter(|body| contents.label(body.tag()).soft_body.is_none());
            let Some(body) = body else { continue };
            let entity = self.part(Some(name), contents.label(body.tag()), body.transform());
            let mut definition = body.definition();
            definition.awake &= !sleepers.contains(&id);
            let shapes = std::mem::take(&mut definition.shapes);
            let transform = self.world.get::<Transform>(entity).copied().unwrap_or_default();
            self.edit(entity, |entity| _ = entity.insert_body(&definition));
            self.insert(entity, transform);
            self.bodies.insert(id, entity);
            for shape in &shapes {
                let label = contents.label(shape.tag);
                let is_plain = label.name.is_none() && label.properties == LevelProperties::default();
                let collider = if is_plain && shapes.len() == 1 {
                    entity
                } else {
                    self.child(entity, label.name.as_deref(), label, Transform::IDENTITY)
                };
                self.edit(collider, |collider| _ = collider.insert_shape(shape));
                if shape.filter.group != 0 {
                    let layers = self.layers(shape.filter);
                    self.insert(collider, layers);
                }
            }
        }
    }

    fn soft_bodies_and_liquids(&mut self) {
        let Placed { contents, scratch, copy, placement } = self.level;
        let unit = scratch.units_per_meter() / contents.scene.world.units_per_meter;
        let conversion = Conversion::new(*placement, unit, scratch.units_per_meter());
        let mut entities = BTreeMap::new();
        for (name, body) in copy.bodies().filter_map(|(name, id)| Some((name, scratch.body(id).ok()?))) {
            let label = contents.label(body.tag());
            let Some(index) = label.soft_body else { continue };
            let entity = *entities.entry(index).or_insert_with(|| {
                let (given, entity) =
                    (&contents.scene.soft_bodies[index], self.part(Some(name), label, body.transform()));
                let soft = conversion.soft_body(given).with_layers(self.layers(given.filter));
                self.insert(entity, (soft, LinearVelocity(body.velocity().into())));
                entity
            });
            self.bodies.insert(body.id(), entity);
        }
        let mut liquids: Vec<_> = contents.scene.liquids.iter().zip(&contents.liquid_labels).collect();
        // Exact particles come first, so that what is poured leaves room for them.
        liquids.sort_by_key(|(given, _)| given.points.is_empty());
        for (given, label) in liquids {
            let entity = self.part(label.name.as_deref(), label, stun2d::Transform::new(placement.position, 0.0));
            let liquid = conversion.liquid(given).with_layers(self.layers(given.filter));
            self.insert(entity, liquid);
        }
    }

    /// The level's own groups belong to its root, and those of each instance to an entity that is only for that.
    fn layers(&mut self, filter: Filter) -> CollisionLayers {
        let group_owner = match (filter.group, filter.scope) {
            (0, _) => None,
            (_, 0) => Some(self.root),
            (_, scope) => {
                let known = self.scopes.get(&scope).copied();
                let owner = known.unwrap_or_else(|| self.spawn_under(self.root, Name::new("groups")));
                self.scopes.insert(scope, owner);
                Some(owner)
            }
        };
        CollisionLayers { group_owner, ..filter.into() }
    }

    /// Whether all these bodies are entities. If one is the link of a cord or a track, this warns about `name`.
    fn can_join(&self, name: &str, bodies: impl IntoIterator<Item = BodyId>) -> bool {
        let are_entities = bodies.into_iter().all(|body| self.bodies.contains_key(&body));
        if !are_entities {
            self.warn(name, "it needs a link of a cord or a track, and links are not entities");
        }
        are_entities
    }

    fn warn(&self, name: &str, reason: &str) {
        let (root, name) = (self.root, stun2d_scene::printable(name));
        log::warn!("the level of entity {root} is spawned without `{name}`: {reason}");
    }

    fn joints(&mut self) {
        let Placed { scratch, copy, .. } = self.level;
        let track_hinges = scratch.tracks().flat_map(|track| track.hinges());
        let hinges: BTreeSet<_> =
            scratch.cords().flat_map(|cord| cord.joints()).chain(track_hinges).map(|joint| joint.id()).collect();
        let mut entities = BTreeMap::<JointId, Entity>::new();
        // A gear comes after its joints.
        for (name, id) in copy.joints().filter(|(_, id)| !hinges.contains(id)) {
            let Ok(joint) = scratch.joint(id) else { continue };
            let held =
                joint.geared().unwrap_or([joint; 2]).into_iter().flat_map(|it| it.a().into_iter().chain([it.b()]));
            if self.can_join(name, held.map(BodyRef::id)) {
                let entity = self.link(name, joint.tag());
                self.insert(entity, Joint::from_engine(joint, |id| self.bodies[&id], |id| entities[&id]));
                entities.insert(id, entity);
            }
        }
    }

    fn tracks_and_cords(&mut self) {
        let Placed { scratch, copy, .. } = self.level;
        for (name, track) in copy.tracks().filter_map(|(name, id)| Some((name, scratch.track(id).ok()?))) {
            let definition = track.definition();
            if self.can_join(name, definition.wheels.iter().copied()) {
                let mut component = Track::from_engine(track, |id| self.bodies[&id]);
                component.layers = self.layers(definition.filter);
                let entity = self.link(name, definition.tag);
                self.insert(entity, component);
            }
        }
        for (name, cord) in copy.cords().filter_map(|(name, id)| Some((name, scratch.cord(id).ok()?))) {
            let definition = cord.definition();
            if self.can_join(name, [definition.a, definition.b].into_iter().flatten()) {
                let mut component = Cord::from_engine(cord, |id| self.bodies[&id]);
                component.layers = self.layers(definition.filter);
                let entity = self.link(name, definition.tag);
                self.insert(entity, component);
            }
        }
    }

    fn ignored_pairs(&mut self) {
        let mut lists = BTreeMap::<BodyId, Vec<Entity>>::new();
        for [a, b] in self.level.scratch.ignored_pairs() {
            if self.can_join("one of ignored_pairs", [a, b]) {
                lists.entry(a).or_default().push(self.bodies[&b]);
            }
        }
        for (body, list) in lists {
            self.insert(self.bodies[&body], IgnoredBodies(list));
        }
    }

    /// A level does not set the step, since all the game's fixed systems run at that rate.
    fn check_timestep(&self) {
        let timestep = self.world.get_resource::<Time<Fixed>>().map(|time| time.timestep().as_secs_f32());
        if let (Some(dt), Some(timestep)) = (self.level.contents.scene.world.dt, timestep)
            && (dt - timestep).abs() > ROUNDING * timestep
        {
            self.warn("world.dt", &format!("it is {dt} s, and the game steps by {timestep} s; set `Time<Fixed>`"));
        }
    }

    fn add_properties(mut self) {
        self.insert(self.root, LevelProperties { values: self.level.contents.scene.properties.clone(), tag: 0 });
        for (entity, label) in std::mem::take(&mut self.labelled) {
            self.insert(entity, label.properties.clone());
        }
    }
}

/// Moves a box to the origin, and gives where its centre was.
fn center_box(region: &mut Aabb) -> Vec2 {
    let center = region.center();
    *region = Aabb::new(region.min - center, region.max - center);
    center
}
