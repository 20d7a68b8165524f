//! The calls on what is made of bodies: characters, cords, tracks and instances.

use stun2d::{BodyId, BodyRef, Character, CordId, CordRef, InstanceId, JointRef, TrackId, TrackRef};

use crate::Thing;
use crate::reply::{ids, list};

calls! {
    CHARACTER_READS, "character", Some(Thing::Body), |host, id| it = host.engine().character(BodyId::from_bits(id))?;
    body();
    settings();
    walk_speed();
    mass();
    is_grounded();
    ground();
    wall();
    ceiling();
    is_crushed();
}

calls! {
    CHARACTER_EDITS, "character", Some(Thing::Body),
    |host, id| it = host.engine_mut().character_mut(BodyId::from_bits(id))?;
    walk(speed: f32);
    jump(speed: f32);
    drop_through();
    set_settings(settings: Character);
}

calls! {
    CORD, "cord", Some(Thing::Cord), |host, id| cord = host.engine().cord(CordId::from_bits(id))?;
    id();
    definition();
    link_length();
    tension();
    is_whole();
    links() => ids(cord.links().map(BodyRef::id));
    hinges() => ids(cord.hinges().map(JointRef::id));
    joints() => ids(cord.joints().map(JointRef::id));
    ties() => list(cord.ties().map(|tie| tie.map(JointRef::id)));
    strands() => list(cord.strands());
    strands_at(blend: f32) => list(cord.strands_at(blend));
}

calls! {
    TRACK, "track", Some(Thing::Track), |host, id| track = host.engine().track(TrackId::from_bits(id))?;
    id();
    definition();
    link_length();
    is_closed();
    links() => ids(track.links().map(BodyRef::id));
    hinges() => ids(track.hinges().map(JointRef::id));
}

calls! {
    INSTANCE, "instance", Some(Thing::Instance), |host, id| it = host.engine().instance(InstanceId::from_bits(id))?;
    id();
    bodies() => ids(it.bodies().map(BodyRef::id));
    joints() => ids(it.joints().map(JointRef::id));
    tracks() => ids(it.tracks().map(TrackRef::id));
    cords() => ids(it.cords().map(CordRef::id));
    waters() => ids(it.waters());
    fields() => ids(it.fields());
}
