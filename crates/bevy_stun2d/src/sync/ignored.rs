//! Makes pairs of bodies ignore each other while either one lists the other.

use super::Changes;
use crate::{IgnoredBodies, Physics};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use stun2d::Result;

/// Puts an entity's list in place of the list that it had.
pub(super) fn apply(physics: &mut Physics, entity: Entity, list: Option<&IgnoredBodies>) -> Result {
    let new = list.map_or(&[][..], |list| &list.0);
    for other in physics.ignored.remove(&entity).unwrap_or_default() {
        let is_mutual = physics.ignored.get(&other).is_some_and(|list| list.contains(&entity));
        if !is_mutual && !new.contains(&other) {
            set_ignored(physics, [entity, other], false);
        }
    }
    new.iter().for_each(|&other| set_ignored(physics, [entity, other], true));
    physics.ignored.extend(list.map(|list| (entity, list.0.clone())));
    Ok(())
}

/// Adds the pairs whose listed body has only now entered the engine.
pub(super) fn follow_new_bodies(mut physics: ResMut<Physics>, changes: Res<Changes>) {
    if changes.new_bodies.is_empty() || physics.ignored.is_empty() {
        return;
    }
    let new: EntityHashSet = changes.new_bodies.iter().copied().collect();
    let owners = physics.ignored.iter().filter(|(_, list)| list.iter().any(|other| new.contains(other)));
    for owner in changes.ordered(owners.map(|(&owner, _)| owner)) {
        for other in physics.ignored[&owner].clone().into_iter().filter(|other| new.contains(other)) {
            set_ignored(&mut physics, [owner, other], true);
        }
    }
}

fn set_ignored(physics: &mut Physics, pair: [Entity; 2], ignore: bool) {
    let [first, second] = pair.map(|entity| physics.part_ids(entity));
    for a in first.into_iter().filter(|_| pair[0] != pair[1]) {
        // An error would mean that a body is gone, or is paired with itself.
        second.iter().for_each(|&b| _ = physics.engine.ignore_pair(a, b, ignore));
    }
}
