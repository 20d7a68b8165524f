//! Numbers the owners of collision groups. An entity's id will not do: it differs between peers, and after a rollback.

use crate::{CollisionLayers, Physics};
use bevy_ecs::entity::EntityHashMap;
use std::collections::BTreeSet;
use stun2d::{BodyRef, Filter, ShapeRef};

/// After this many new owners, those that no shape names any more are dropped. That search visits every shape.
const OWNERS_BETWEEN_SEARCHES: u32 = 1024;

#[derive(Clone, Default)]
pub(crate) struct Scopes {
    pub of: EntityHashMap<u32>,
    last: u32,
}

impl Physics {
    pub(super) fn filter(&mut self, layers: CollisionLayers) -> Filter {
        let Some(owner) = layers.group_owner else { return layers.into() };
        let Scopes { of, last } = &mut self.scopes;
        if !of.contains_key(&owner) {
            *last = *last % (Filter::FIRST_SPAWNED_SCOPE - 1) + 1;
            if last.is_multiple_of(OWNERS_BETWEEN_SEARCHES) {
                let shapes = self.engine.bodies().flat_map(BodyRef::shapes);
                let liquids = self.engine.liquids().map(|liquid| liquid.definition().filter);
                let used: BTreeSet<_> = shapes.map(ShapeRef::filter).chain(liquids).map(|it| it.scope).collect();
                of.retain(|_, scope| used.contains(scope));
            }
        }
        Filter::from(layers).scope(*of.entry(owner).or_insert(*last))
    }
}
