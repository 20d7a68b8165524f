//! The calls on a shape.

use stun2d::{Belt, Combine, Filter, Shape, ShapeId, Vec2};

use crate::Thing;
use crate::reply::list;

calls! {
    READS, "shape", Some(Thing::Shape), |host, id| shape = host.engine().shape(ShapeId::from_bits(id))?;
    id();
    definition();
    tag();
    body();
    geometry();
    aabb();
    area();
    mass();
    density();
    friction();
    static_friction();
    friction_combine();
    restitution();
    restitution_combine();
    rolling_resistance();
    material_id();
    edge_material_ids();
    is_enabled();
    filter();
    is_sensor();
    sees_sensors();
    has_events();
    has_hooks();
    one_way();
    outline(tolerance: f32) => shape.geometry().outline(tolerance);
    belts() => list(shape.belts());
    belt_distance(index: usize);
    visitors() => list(shape.visitors());
    visited_sensors() => list(shape.visited_sensors());
}

calls! {
    EDITS, "shape", Some(Thing::Shape), |host, id| shape = host.engine_mut().shape_mut(ShapeId::from_bits(id))?;
    set_geometry(geometry: Shape) => shape.set_geometry(&geometry);
    set_density(density: f32);
    set_friction(friction: f32);
    set_static_friction(static_friction: Option<f32>);
    set_friction_combine(friction_combine: Option<Combine>);
    set_restitution(restitution: f32);
    set_restitution_combine(restitution_combine: Option<Combine>);
    set_rolling_resistance(rolling_resistance: f32);
    set_filter(filter: Filter);
    set_sensor(sensor: bool);
    set_sees_sensors(sees_sensors: bool);
    set_enabled(enabled: bool);
    set_material_id(material_id: u16);
    set_events(events: bool);
    set_hooks(hooks: bool);
    set_one_way(one_way: Option<Vec2>);
    set_belts(belts: Vec<Belt>) => shape.set_belts(&belts);
    set_belt_speed(speed: f32);
    set_tag(tag: u64);
}
