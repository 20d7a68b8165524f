//! Makes cords and tracks once their bodies are there, makes them anew when they change, and removes them.

use super::{Changes, Edited, Hidden, same_definition};
use crate::physics::checked_for;
use crate::{Cord, Physics, Track};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{BodyId, BodyRef, CordId, Result, TrackId};

/// A component that is a chain of links in the engine.
pub(crate) trait Chain: Component + Clone + PartialEq + std::fmt::Debug {
    type Id: Copy + Send + Sync;

    fn chains(physics: &mut Physics) -> &mut Chains<Self>;

    /// Adds it to the engine, if the bodies that it names are there.
    fn add(&self, physics: &mut Physics, tag: u64) -> Option<Result<Self::Id>>;

    fn remove(physics: &mut Physics, id: Self::Id);
}

#[derive(Clone)]
pub(crate) struct Chains<C: Chain> {
    pub links: EntityHashMap<ChainLink<C>>,
    /// Those that lack a body.
    pub waiting: Vec<Entity>,
}

impl<C: Chain> Default for Chains<C> {
    fn default() -> Self {
        Self { links: EntityHashMap::default(), waiting: Vec::new() }
    }
}

/// An entity's chain, and what was last asked for. If the engine refused that, the chain is the one from before, if
/// any.
#[derive(Clone)]
pub(crate) struct ChainLink<C: Chain> {
    pub id: Option<C::Id>,
    pub asked: C,
}

pub(super) fn sync<C: Chain>(mut physics: ResMut<Physics>, changes: Res<Changes>, edited: Edited<C>, hidden: Hidden) {
    let physics = &mut *physics;
    let Chains { links, waiting } = C::chains(physics);
    let stirred = changes.stirred.iter().copied().filter(|&it| edited.get(it).is_some() || links.contains_key(&it));
    for entity in changes.ordered(stirred.chain(edited.entities(&changes)).chain(waiting.drain(..))) {
        let Some(chain) = edited.get(entity).filter(|_| !hidden.contains(entity)) else {
            remove::<C>(physics, entity);
            continue;
        };
        let link = C::chains(physics).links.get(&entity);
        if link.is_some_and(|link| same_definition(&link.asked, chain)) {
            continue;
        }
        let old = link.and_then(|link| link.id);
        let Some(result) = chain.add(physics, entity.to_bits()) else {
            remove::<C>(physics, entity);
            C::chains(physics).waiting.push(entity);
            continue;
        };
        let added = checked_for::<C, _>(entity, result);
        if added.is_some() {
            remove::<C>(physics, entity);
        }
        C::chains(physics).links.insert(entity, ChainLink { id: added.or(old), asked: chain.clone() });
    }
}

fn remove<C: Chain>(physics: &mut Physics, entity: Entity) {
    if let Some(id) = C::chains(physics).links.remove(&entity).and_then(|link| link.id) {
        C::remove(physics, id);
    }
}

impl Chain for Cord {
    type Id = CordId;

    fn chains(physics: &mut Physics) -> &mut Chains<Self> {
        &mut physics.cords
    }

    fn add(&self, physics: &mut Physics, tag: u64) -> Option<Result<CordId>> {
        let mut it = stun2d::Cord::hanging(Vec2::ZERO, 0.0, self.thickness)
            .loose_a(self.loose1)
            .loose_b(self.loose2)
            .damping(self.damping)
            .density(self.density)
            .friction(self.friction)
            .cuttable(self.cuttable);
        (it.a, it.anchor_a) = end(physics, self.body1, Some(self.anchor1))?;
        (it.b, it.anchor_b) = end(physics, self.body2, self.anchor2)?;
        it.length = self.length;
        it.links = self.links;
        it.break_force = self.break_force;
        it.filter = physics.filter(self.layers);
        Some(physics.engine.add_cord(it.tag(tag)))
    }

    fn remove(physics: &mut Physics, id: CordId) {
        let _ = physics.engine.remove_cord(id);
    }
}

/// The body of a cord's end, and its anchor in the world.
fn end(
    physics: &Physics,
    body: Option<Entity>,
    anchor: Option<Vec2>,
) -> Option<(Option<BodyId>, Option<stun2d::Vec2>)> {
    let Some(entity) = body else { return Some((None, anchor.map(Into::into))) };
    let body = physics.body_at_local(entity, anchor.unwrap_or_default())?;
    Some((Some(body.id()), anchor.map(|anchor| body.world_point(anchor))))
}

impl Chain for Track {
    type Id = TrackId;

    fn chains(physics: &mut Physics) -> &mut Chains<Self> {
        &mut physics.tracks
    }

    fn add(&self, physics: &mut Physics, tag: u64) -> Option<Result<TrackId>> {
        let wheels: Option<Vec<_>> = self.wheels.iter().map(|&wheel| physics.body(wheel).map(BodyRef::id)).collect();
        let mut it = stun2d::Track::new(wheels?, self.links, self.thickness)
            .slack(self.slack)
            .density(self.density)
            .friction(self.friction)
            .filter(physics.filter(self.layers));
        it.break_force = self.break_force;
        Some(physics.engine.add_track(it.tag(tag)))
    }

    fn remove(physics: &mut Physics, id: TrackId) {
        let Ok(track) = physics.engine.track(id) else { return };
        let (tag, has_lost_links) = (track.definition().tag, track.links().count() < track.definition().links as usize);
        let _ = physics.engine.remove_track(id);
        if has_lost_links {
            // The pieces of a cut link are no longer the track's, but have its tag. So has a track that replaces it.
            let tracks = physics.engine.tracks().filter(|track| track.definition().tag == tag);
            let own_body = physics.body(Physics::entity(tag));
            let kept: Vec<_> = tracks.flat_map(|track| track.links()).chain(own_body).map(BodyRef::id).collect();
            let pieces = physics.engine.bodies().filter(|body| body.tag() == tag && !kept.contains(&body.id()));
            let pieces: Vec<_> = pieces.map(BodyRef::id).collect();
            pieces.into_iter().for_each(|piece| _ = physics.engine.remove_body(piece));
        }
    }
}
