//! The engine's world, and which of its things each entity is.

use crate::sync::{BodyLink, ColliderLink, CordLink, JointLink};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use std::fmt::Display;
use stun2d::{BodyId, BodyMut, BodyRef, CharacterMut, CordRef, JointRef, ShapeRef, WaterId};

/// The simulation, for all that the components do not cover. An entity joins it in the next fixed step.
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
///
/// fn detonate(mut physics: ResMut<Physics>) -> Result {
///     physics.engine_mut().explode(stun2d::Explosion::new(Vec2::ZERO, 6.0, 10.0))?;
///     Ok(())
/// }
/// ```
#[derive(Resource)]
#[doc(alias = "RapierContext", alias = "Collisions", alias = "Forces")]
pub struct Physics {
    pub(crate) engine: stun2d::World,
    pub(crate) bodies: EntityHashMap<BodyLink>,
    pub(crate) colliders: EntityHashMap<ColliderLink>,
    pub(crate) joints: EntityHashMap<JointLink>,
    pub(crate) cords: EntityHashMap<CordLink>,
    /// What each [`IgnoredBodies`](crate::IgnoredBodies) held at the last sync.
    pub(crate) ignored: EntityHashMap<Vec<Entity>>,
    pub(crate) waters: EntityHashMap<WaterId>,
    /// The bodies that may come to differ from their components even if the next step does not simulate them.
    pub(crate) watched: EntityHashSet,
    /// Whether any body may.
    pub(crate) check_bodies: bool,
    /// Whether a joint may have gone with something that it held.
    pub(crate) check_joints: bool,
}

impl Physics {
    pub(crate) fn new(mut engine: stun2d::World) -> Self {
        // Tags are entities, which differ between peers.
        engine.set_local_tags(true);
        let (bodies, colliders, joints, cords, ignored, waters, watched) = Default::default();
        Self {
            engine,
            bodies,
            colliders,
            joints,
            cords,
            ignored,
            waters,
            watched,
            check_bodies: false,
            check_joints: false,
        }
    }

    /// The engine's world. The tag of each body, shape, joint, cord and water is its entity's bits.
    pub fn engine(&self) -> &stun2d::World {
        &self.engine
    }

    /// The engine's world, to change: its settings, bounds, air and fields, explosions, and things that are no entity.
    ///
    /// The plugin steps it. Leave the tags of entities' things alone, and cut with [`CutCommands`](crate::CutCommands):
    /// a split made here reaches the entities only after the next step, and a carve does not rewrite the `Collider`.
    /// The next step looks at every static and sleeping body, which [`body_mut`](Self::body_mut) spares it.
    pub fn engine_mut(&mut self) -> &mut stun2d::World {
        self.check_bodies = true;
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
        self.watched.insert(entity);
        self.engine.body_mut(id).ok()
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
        self.engine.cord(self.cords.get(&entity)?.id?).ok().filter(|cord| cord.definition().tag == entity.to_bits())
    }

    /// Whether a body is a link of the entity's cord. A link has the entity's tag, but is not the entity's body.
    pub(crate) fn is_link(&self, entity: Entity, body: BodyId) -> bool {
        self.cord(entity).is_some_and(|cord| cord.links().any(|link| link.id() == body))
    }
}

/// Logs why the engine refused `what`, if it did.
pub(crate) fn checked<T>(what: impl Display, result: stun2d::Result<T>) -> Option<T> {
    result.inspect_err(|error| log::error!("{what} is refused: {error}")).ok()
}

/// Logs why the engine refused an entity's component `C`, if it did.
pub(crate) fn checked_for<C, T>(entity: Entity, result: stun2d::Result<T>) -> Option<T> {
    let name = || std::any::type_name::<C>().rsplit("::").next().unwrap_or_default();
    result.map_or_else(|error| checked(format_args!("the {} of entity {entity}", name()), Err(error)), Some)
}
