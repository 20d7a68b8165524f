//! Puts the new ids of respawned entities in place of the old ones, in the engine and in the plugin's records.

use crate::sync::{Chain, Chains, JointLink};
use crate::{Liquid, Physics, SoftBody};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use std::sync::Arc;

type Renamed = EntityHashMap<Entity>;

pub(super) fn keys<T>(map: &mut EntityHashMap<T>, renamed: &Renamed) {
    // A new id is that of a new entity, so it is never one of the old ones.
    for (old, &new) in renamed {
        if let Some(value) = map.remove(old) {
            map.insert(new, value);
        }
    }
}

fn joints(links: &mut EntityHashMap<JointLink>, renamed: &mut Renamed) {
    keys(links, renamed);
    links.values_mut().for_each(|link| link.map_entities(renamed));
}

fn chains<C: Chain>(Chains { links, waiting }: &mut Chains<C>, renamed: &mut Renamed) {
    keys(links, renamed);
    links.values_mut().for_each(|link| C::map_entities(&mut link.asked, renamed));
    waiting.map_entities(renamed);
}

pub(super) fn physics(physics: &mut Physics, renamed: &mut Renamed) {
    // With no `..`, so that a new field has to be thought of here.
    let Physics {
        engine,
        bodies,
        colliders,
        joints: joint_links,
        absent_joints,
        cords,
        tracks,
        waters,
        fields,
        liquids,
        shelved_particles,
        soft_bodies,
        wet_soft_bodies,
        ignored,
        scopes,
        pushed,
        unweighed,
        touches,
        wet_links: _,
        environment: _,
        watched: _,
        origin_shift: _,
        blend: _,
        check_bodies: _,
        check_joints: _,
    } = physics;
    engine.replace_tags(&renamed.iter().map(|(old, new)| [old.to_bits(), new.to_bits()]).collect::<Vec<_>>());
    keys(bodies, renamed);
    keys(colliders, renamed);
    keys(waters, renamed);
    keys(fields, renamed);
    keys(liquids, renamed);
    liquids.values_mut().for_each(|link| Liquid::map_entities(Arc::make_mut(&mut link.asked), renamed));
    keys(shelved_particles, renamed);
    keys(soft_bodies, renamed);
    soft_bodies.values_mut().for_each(|link| SoftBody::map_entities(Arc::make_mut(&mut link.asked), renamed));
    wet_soft_bodies.iter_mut().for_each(|(entity, _)| entity.map_entities(renamed));
    keys(ignored, renamed);
    keys(&mut scopes.of, renamed);
    ignored.values_mut().for_each(|list| list.map_entities(renamed));
    joints(joint_links, renamed);
    joints(&mut absent_joints.shelved, renamed);
    absent_joints.waiting.map_entities(renamed);
    absent_joints.refused = absent_joints.refused.iter().map(|&entity| renamed.get_mapped(entity)).collect();
    chains(cords, renamed);
    chains(tracks, renamed);
    pushed.map_entities(renamed);
    unweighed.map_entities(renamed);
    for (mut pair, count) in std::mem::take(touches) {
        pair.map_entities(renamed);
        pair.sort();
        touches.insert(pair, count);
    }
}
