//! Writes the members of instances as plain things, whose filter groups stay apart.

use std::collections::{HashMap, HashSet};

use stun2d::Filter;

use crate::Scene;

/// Moves the groups of instances into unused scopes of the game's. The world that the scene is built in would give
/// their present scopes to its own instances.
pub(super) fn lower_scopes(scene: &mut Scene) {
    let shapes = scene.bodies.iter_mut().flat_map(|body| &mut body.shapes);
    let filters = shapes.map(|shape| &mut shape.filter).chain(scene.cords.iter_mut().map(|cord| &mut cord.filter));
    let filters = filters.chain(scene.soft_bodies.iter_mut().map(|soft| &mut soft.filter));
    let filters = filters.chain(scene.liquids.iter_mut().map(|liquid| &mut liquid.filter));
    let (spawned, own): (Vec<_>, Vec<_>) = filters.partition(|filter| filter.scope >= Filter::FIRST_SPAWNED_SCOPE);
    let used: HashSet<_> = own.iter().map(|filter| filter.scope).collect();
    let mut unused = (1..Filter::FIRST_SPAWNED_SCOPE).filter(|scope| !used.contains(scope));
    let mut lowered = HashMap::new();
    for filter in spawned {
        filter.scope = *lowered.entry(filter.scope).or_insert_with(|| unused.next().unwrap_or(filter.scope));
    }
}
