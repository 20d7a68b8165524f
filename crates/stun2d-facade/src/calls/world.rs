//! The calls that list, add, change, cut and remove what is in a world.

use stun2d::{
    Aabb, Air, Body, BodyId, BodyRef, Cord, CordId, CordRef, Explosion, Field, FieldId, InstanceId, InstanceRef, Joint,
    JointId, JointRef, Liquid, LiquidId, LiquidRef, QueryFilter, Settings, Shape, ShapeId, ShapeRef, Shatter, SoftBody,
    SoftBodyId, SoftBodyRef, Track, TrackId, TrackRef, Vec2, Water, WaterId,
};

use crate::Error;
use crate::reply::{ids, list};

calls! {
    READS, "world", None, |host, _| world = host.engine();
    settings();
    gravity();
    units_per_meter();
    substeps();
    allows_sleep();
    hit_speed();
    max_speed();
    bounds();
    air();
    time();
    step_count();
    is_paused();
    has_local_tags();
    state_hash();
    counts();
    validate();
    bodies() => ids(world.bodies().map(BodyRef::id));
    awake_bodies() => ids(world.awake_bodies().map(BodyRef::id));
    moved_bodies() => ids(world.moved_bodies().map(BodyRef::id));
    characters() => ids(world.characters().map(|character| character.body().id()));
    shapes() => ids(world.shapes().map(ShapeRef::id));
    joints() => ids(world.joints().map(JointRef::id));
    cords() => ids(world.cords().map(CordRef::id));
    tracks() => ids(world.tracks().map(TrackRef::id));
    instances() => ids(world.instances().map(InstanceRef::id));
    liquids() => ids(world.liquids().map(LiquidRef::id));
    soft_bodies() => ids(world.soft_bodies().map(SoftBodyRef::id));
    waters() => ids(world.waters().map(|(id, _)| id));
    fields() => ids(world.fields().map(|(id, _)| id));
    balloon(radius: f32) =>
        world.air().map(|air| air.balloon(radius)).ok_or_else(|| Error::invalid("the world has no air; set some first"));
    water(water: WaterId);
    field(field: FieldId);
    is_pair_ignored(a: BodyId, b: BodyId);
    ignored_pairs() => list(world.ignored_pairs());
}

calls! {
    EDITS, "world", None, |host, _| world = host.engine_mut();
    set_settings(settings: Settings);
    set_gravity(gravity: Vec2);
    set_bounds(bounds: Option<Aabb>);
    set_air(air: Option<Air>);
    set_paused(paused: bool);
    set_local_tags(local: bool);
    shift_origin(by: Vec2);
    clear_forces();
    ignore_pair(a: BodyId, b: BodyId, ignore: bool);
    add_body(body: Body);
    remove_body(body: BodyId);
    add_shape(body: BodyId, shape: Shape);
    add_shapes(body: BodyId, shapes: Vec<Shape>) => world.add_shapes(body, shapes).map(ids);
    remove_shape(shape: ShapeId);
    add_joint(joint: Joint);
    remove_joint(joint: JointId);
    add_water(water: Water);
    set_water(id: WaterId, water: Water);
    remove_water(water: WaterId);
    add_field(field: Field);
    set_field(id: FieldId, field: Field);
    remove_field(field: FieldId);
    add_cord(cord: Cord);
    remove_cord(cord: CordId);
    add_track(track: Track);
    remove_track(track: TrackId);
    add_liquid(liquid: Liquid);
    set_liquid(id: LiquidId, liquid: Liquid);
    remove_liquid(liquid: LiquidId);
    pour(liquid: LiquidId, shape: Shape, velocity: Vec2) => world.pour(liquid, &shape, velocity);
    drain(liquid: LiquidId, shape: Shape) => world.drain(liquid, &shape);
    add_soft_body(soft_body: SoftBody);
    remove_soft_body(soft_body: SoftBodyId);
    set_pressure(soft_body: SoftBodyId, pressure: f32);
    remove_instance(instance: InstanceId);
    slice(from: Vec2, to: Vec2, filter: QueryFilter<'static>) => world.slice_with(from, to, filter);
    slice_path(points: Vec<Vec2>, filter: QueryFilter<'static>) => world.slice_path_with(points, filter);
    slice_body(body: BodyId, from: Vec2, to: Vec2);
    shatter(body: BodyId, shatter: Shatter);
    carve(shape: Shape, filter: QueryFilter<'static>) => world.carve_with(&shape, filter);
    fill(body: BodyId, shape: Shape) => world.fill(body, &shape);
    explode(explosion: Explosion, filter: QueryFilter<'static>) => world.explode_with(explosion, filter);
}
