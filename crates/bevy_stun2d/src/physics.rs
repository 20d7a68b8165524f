//! The engine's world, and which of its things each entity is.

use crate::environment::Environment;
use crate::sync::{
    AbsentJoints, BodyLink, Chains, ColliderLink, JointLink, Mirror, RegionLink, Scopes, ShelvedParticles, SoftLink,
};
use crate::{Cord, ForceField, Liquid, Track, WaterRegion, soft};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use stun2d::{
    BodyId, BodyMut, BodyRef, CharacterMut, CordRef, FieldId, JointRef, LiquidRef, ShapeRef, SoftBodyRef, TrackRef,
    WaterId,
};

/// The simulation, for all that the components do not cover. An entity joins it in the next fixed step.
///
/// A clone does not hold the entities. To roll back, use a [`PhysicsSnapshot`](crate::PhysicsSnapshot).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// # #[derive(Component)]
/// # struct Player;
/// fn jump(mut physics: ResMut<Physics>, player: Single<Entity, With<Player>>) -> Result {
///     let Some(mut body) = physics.body_mut(*player) else { return Ok(()) };
///     if body.get().contacts().any(|contact| contact.normal.y < -0.7) {
///         body.apply_impulse(Vec2::Y * 5.0 * body.get().mass())?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource, Clone)]
#[doc(alias = "RapierContext", alias = "Collisions", alias = "Forces")]
pub struct Physics {
    pub(crate) engine: stun2d::World,
    pub(crate) bodies: EntityHashMap<BodyLink>,
    pub(crate) colliders: EntityHashMap<ColliderLink>,
    pub(crate) joints: EntityHashMap<JointLink>,
    pub(crate) absent_joints: AbsentJoints,
    pub(crate) cords: Chains<Cord>,
    pub(crate) tracks: Chains<Track>,
    pub(crate) waters: EntityHashMap<RegionLink<WaterRegion>>,
    pub(crate) fields: EntityHashMap<RegionLink<ForceField>>,
    pub(crate) liquids: EntityHashMap<RegionLink<Liquid>>,
    pub(crate) shelved_particles: EntityHashMap<ShelvedParticles>,
    pub(crate) soft_bodies: EntityHashMap<SoftLink>,
    /// What each [`IgnoredBodies`](crate::IgnoredBodies) held at the last sync.
    pub(crate) ignored: EntityHashMap<Vec<Entity>>,
    pub(crate) scopes: Scopes,
    pub(crate) environment: Environment,
    /// The entities whose [`ExternalForce`](crate::ExternalForce) is not zero, in order.
    pub(crate) pushed: Vec<Entity>,
    /// During a sync: the bodies whose colliders' masses have to be added up again.
    pub(crate) unweighed: Vec<Entity>,
    /// For each pair of colliders that touch, the lesser first, how many pairs of their shapes do.
    pub(crate) touches: BTreeMap<[Entity; 2], u32>,
    /// The links of cords and tracks that are in water. Their water events are not sent, since they are not entities.
    pub(crate) wet_links: BTreeSet<(BodyId, WaterId)>,
    /// The soft bodies that have sent a [`WaterEnter`](crate::WaterEnter), and no exit yet.
    pub(crate) wet_soft_bodies: Vec<(Entity, WaterId)>,
    /// The bodies that may come to differ from their components even if the next step does not simulate them.
    pub(crate) watched: Vec<BodyId>,
    /// Whether any body may.
    pub(crate) check_bodies: bool,
    /// Whether a joint may have gone with something that it held.
    pub(crate) check_joints: bool,
    /// How far the engine's origin has moved without the entities.
    pub(crate) origin_shift: Vec2,
    pub(crate) blend: f32,
}

impl Physics {
    pub(crate) fn new(mut engine: stun2d::World) -> Self {
        // Tags are entities, which differ between peers.
        engine.set_local_tags(true);
        let (bodies, colliders, joints, absent_joints, cords, tracks, waters, fields) = Default::default();
        let (ignored, scopes, environment, pushed, unweighed, touches, wet_links, watched) = Default::default();
        let (liquids, shelved_particles, soft_bodies, wet_soft_bodies) = Default::default();
        Self {
            engine,
            bodies,
            colliders,
            joints,
            absent_joints,
            cords,
            tracks,
            waters,
            fields,
            liquids,
            shelved_particles,
            soft_bodies,
            ignored,
            scopes,
            environment,
            pushed,
            unweighed,
            touches,
            wet_links,
            wet_soft_bodies,
            watched,
            check_bodies: false,
            check_joints: false,
            origin_shift: Vec2::ZERO,
            blend: 1.0,
        }
    }

    /// Learns from the engine what has been edited, by the plugin or by the game.
    pub(crate) fn collect_edits(&mut self) {
        let edits = self.engine.take_edits();
        self.check_bodies |= edits.bodies.is_none();
        self.watched.extend(edits.bodies.into_iter().flatten());
        self.origin_shift += Vec2::from(edits.origin_shift);
    }

    /// The engine's world. The tag of each thing in it is its entity's bits.
    pub fn engine(&self) -> &stun2d::World {
        &self.engine
    }

    /// The engine's world, to change, or to add things that are no entity.
    ///
    /// The plugin steps it. Leave the tags of entities' things alone, and cut with [`CutCommands`](crate::CutCommands):
    /// a split made here reaches the entities only after the next step, and a carve does not rewrite the `Collider`.
    /// A shift of the origin that is made here reaches the entities before the next step or frame.
    pub fn engine_mut(&mut self) -> &mut stun2d::World {
        &mut self.engine
    }

    /// The entity that a tag of the engine's names, or `Entity::PLACEHOLDER` for a thing without a tag.
    pub fn entity(tag: u64) -> Entity {
        Entity::try_from_bits(tag).unwrap_or(Entity::PLACEHOLDER)
    }

    /// Whether steps do nothing.
    pub fn is_paused(&self) -> bool {
        self.engine.is_paused()
    }

    /// Makes steps do nothing, or lets them go on. Changes to entities still reach the engine, and queries work.
    pub fn set_paused(&mut self, paused: bool) {
        self.engine.set_paused(paused);
    }

    /// An entity's body, to read its mass, its contacts, how wet it is and so on.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        self.engine.body(self.bodies.get(&entity)?.id).ok().filter(|body| body.tag() == entity.to_bits())
    }

    /// An entity's body, to push or change at once. Its `Transform` and velocities follow after the next step.
    pub fn body_mut(&mut self, entity: Entity) -> Option<BodyMut<'_>> {
        let id = self.body(entity)?.id();
        self.engine.body_mut(id).ok()
    }

    /// An entity's body or, of a soft body, the cell that is nearest to a point of the world.
    pub fn body_at(&self, entity: Entity, point: Vec2) -> Option<BodyRef<'_>> {
        self.body(entity).or_else(|| self.soft_body(entity)?.cell_at(point))
    }

    /// Like [`body_at`](Self::body_at), to push it at that point.
    pub fn body_at_mut(&mut self, entity: Entity, point: Vec2) -> Option<BodyMut<'_>> {
        let id = self.body_at(entity, point)?.id();
        self.engine.body_mut(id).ok()
    }

    /// An entity's soft body, to read its cells, its mass and its pressure.
    pub fn soft_body(&self, entity: Entity) -> Option<SoftBodyRef<'_>> {
        self.engine.soft_body(self.soft_bodies.get(&entity)?.id).ok()
    }

    /// An entity's liquid, to measure it, cast a ray at it, or read its particles as of the last step.
    pub fn liquid(&self, entity: Entity) -> Option<LiquidRef<'_>> {
        self.engine.liquid(self.liquids.get(&entity)?.id?).ok()
    }

    /// An entity's character, to steer. To read it alone, use [`BodyRef::character`].
    pub fn character_mut(&mut self, entity: Entity) -> Option<CharacterMut<'_>> {
        let id = self.body(entity)?.id();
        self.engine.character_mut(id).ok()
    }

    /// The shapes of an entity's collider, one for each of its parts.
    pub fn shapes(&self, entity: Entity) -> impl Iterator<Item = ShapeRef<'_>> {
        let ids = self.colliders.get(&entity).into_iter().flat_map(|link| &link.shapes);
        ids.filter_map(|&id| self.engine.shape(id).ok()).filter(move |shape| shape.tag() == entity.to_bits())
    }

    /// An entity's joint, to read its angle, travel and load.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_>> {
        self.engine.joint(self.joints.get(&entity)?.id).ok().filter(|joint| joint.tag() == entity.to_bits())
    }

    /// An entity's cord, to read its strands and its tension.
    pub fn cord(&self, entity: Entity) -> Option<CordRef<'_>> {
        self.engine
            .cord(self.cords.links.get(&entity)?.id?)
            .ok()
            .filter(|cord| cord.definition().tag == entity.to_bits())
    }

    /// An entity's track, to read its links.
    pub fn track(&self, entity: Entity) -> Option<TrackRef<'_>> {
        self.engine.track(self.tracks.links.get(&entity)?.id?).ok()
    }

    /// The engine's id for an entity's water.
    pub fn water(&self, entity: Entity) -> Option<WaterId> {
        self.waters.get(&entity)?.id
    }

    /// The engine's id for an entity's force field.
    pub fn field(&self, entity: Entity) -> Option<FieldId> {
        self.fields.get(&entity)?.id
    }

    /// Like [`body_at`](Self::body_at), for a point in the entity's frame.
    pub(crate) fn body_at_local(&self, entity: Entity, local: Vec2) -> Option<BodyRef<'_>> {
        self.body(entity).or_else(|| soft::cell_at_local(self.soft_body(entity)?, local))
    }

    /// An entity's body, or the cells of its soft body.
    pub(crate) fn parts(&self, entity: Entity) -> impl Iterator<Item = BodyRef<'_>> {
        self.body(entity).into_iter().chain(self.soft_body(entity).into_iter().flat_map(SoftBodyRef::cells))
    }

    pub(crate) fn part_ids(&self, entity: Entity) -> Vec<BodyId> {
        self.parts(entity).map(BodyRef::id).collect()
    }

    /// Gives `apply` a push on an entity's body, or each cell's share of a push on its soft body.
    pub(crate) fn share_out(
        &mut self,
        entity: Entity,
        linear: Vec2,
        angular: f32,
        apply: impl Fn(&mut BodyMut, Vec2, f32) -> stun2d::Result,
    ) -> stun2d::Result {
        if let Some(mut body) = self.body_mut(entity) {
            return apply(&mut body, linear, angular);
        }
        let mut shares = self.soft_body(entity).map(|it| soft::shares(it, linear, angular)).into_iter().flatten();
        shares.try_for_each(|(id, linear, angular)| apply(&mut self.engine.body_mut(id)?, linear, angular))
    }

    /// That of an entity's rigid or soft body.
    pub(crate) fn mirror(&self, entity: Entity) -> Option<&Mirror> {
        self.bodies.get(&entity).map(|link| &link.mirror).or_else(|| Some(&self.soft_bodies.get(&entity)?.mirror))
    }

    pub(crate) fn mirror_mut(&mut self, entity: Entity) -> Option<&mut Mirror> {
        let rigid = self.bodies.get_mut(&entity).map(|link| &mut link.mirror);
        rigid.or_else(|| Some(&mut self.soft_bodies.get_mut(&entity)?.mirror))
    }

    /// Whether a body with an entity's tag belongs to that entity's cord or track, and is not the entity's own body.
    pub(crate) fn is_link(&self, entity: Entity, body: BodyId) -> bool {
        let has_chain = self.cords.links.contains_key(&entity) || self.tracks.links.contains_key(&entity);
        has_chain && self.bodies.get(&entity).is_none_or(|link| link.id != body)
    }
}

/// Logs why the engine refused `what`, if it did.
pub(crate) fn checked<T>(what: impl Display, result: stun2d::Result<T>) -> Option<T> {
    result.inspect_err(|error| log::error!("{what} is refused: {error}")).ok()
}

/// Logs why the engine refused an entity's component `C`, if it did.
pub(crate) fn checked_for<C, T>(entity: Entity, result: stun2d::Result<T>) -> Option<T> {
    result.inspect_err(|error| refuse::<C>(entity, error)).ok()
}

/// Logs that an entity's component `C` is refused, and why.
pub(crate) fn refuse<C>(entity: Entity, reason: impl Display) {
    let name = std::any::type_name::<C>().rsplit("::").next().unwrap_or_default();
    log::error!("the {name} of entity {entity} is refused: {reason}");
}
