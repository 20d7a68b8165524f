//! Every call that changes a world, as data. A call that only passes on to one of these needs no line.
//!
//! The names are a recording's format. Each is the name of its method.

use super::Link;
use crate::{
    Aabb, Air, Belt, Body, BodyId, BodyMut, BodyType, Character, CharacterMut, Combine, Cord, CordId, Explosion, Field,
    FieldId, Filter, Floor, Fragile, InstanceId, Joint, JointId, JointMut, Liquid, LiquidId, Motor, Placement, Prefab,
    QueryFilter, Result, Settings, Shape, ShapeId, ShapeMut, Shatter, SoftBody, SoftBodyId, Spring, Track, TrackId,
    Vec2, Water, WaterId, World,
};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    World(WorldCall),
    Body(BodyId, BodyCall),
    Shape(ShapeId, ShapeCall),
    Joint(JointId, JointCall),
    Character(BodyId, CharacterCall),
}

impl Call {
    /// `filter` is for the calls that take one.
    pub fn make(self, world: &mut World, filter: QueryFilter<'_>) -> Result {
        match self {
            Self::World(call) => call.make(world, filter),
            Self::Body(id, call) => call.make(&mut world.body_mut(id)?, filter),
            Self::Shape(id, call) => call.make(&mut world.shape_mut(id)?, filter),
            Self::Joint(id, call) => call.make(&mut world.joint_mut(id)?, filter),
            Self::Character(id, call) => call.make(&mut world.character_mut(id)?, filter),
        }
        Ok(())
    }
}

/// A type whose calls are recorded.
pub(crate) trait Callee {
    type Call;

    fn link(&mut self) -> &mut Link;

    /// A call on this very object.
    fn address(&self, call: Self::Call) -> Call;
}

/// Defines the calls of one type. After an argument's name, brackets may say how to lend the stored value to the method.
macro_rules! calls {
    (
        $calls:ident of $this:ident: $callee:ty, in $world:expr, as $address:expr, given $filter:ident;
        $($method:ident($($argument:ident $([$($lend:tt)*])?: $type:ty),*) $(with $passed:ident)?;)*
    ) => {
        #[derive(Serialize, Deserialize)]
        #[allow(non_camel_case_types, clippy::enum_variant_names, clippy::large_enum_variant)]
        pub(crate) enum $calls {
            $($method($($type),*),)*
        }

        impl $calls {
            #[allow(unused_variables)]
            fn make(self, callee: &mut $callee, $filter: QueryFilter<'_>) {
                match self {
                    $(Self::$method($($argument),*) => _ = callee.$method($($argument $($($lend)*)?,)* $($passed)?),)*
                }
            }
        }

        impl Callee for $callee {
            type Call = $calls;

            #[inline]
            fn link(&mut self) -> &mut Link {
                let $this = self;
                &mut $world.link
            }

            #[allow(unused_variables)]
            fn address(&self, call: $calls) -> Call {
                let $this = self;
                $address(call)
            }
        }
    };
}

calls! {
    WorldCall of world: World, in world, as Call::World, given filter;
    ignore_pair(a: BodyId, b: BodyId, ignore: bool);
    add_body(body: Body);
    remove_body(id: BodyId);
    clear_forces();
    add_joint(joint: Joint);
    remove_joint(id: JointId);
    add_shape(body: BodyId, shape: Shape);
    add_shapes(body: BodyId, shapes: Vec<Shape>);
    remove_shape(id: ShapeId);
    set_bounds(bounds: Option<Aabb>);
    add_water(water: Water);
    set_water(id: WaterId, water: Water);
    remove_water(id: WaterId);
    set_air(air: Option<Air>);
    add_field(field: Field);
    set_field(id: FieldId, field: Field);
    remove_field(id: FieldId);
    add_cord(cord: Cord);
    remove_cord(id: CordId);
    add_liquid(liquid: Liquid);
    set_liquid(id: LiquidId, liquid: Liquid);
    remove_liquid(id: LiquidId);
    pour(id: LiquidId, shape [.borrow()]: Shape, velocity: Vec2);
    add_particles(id: LiquidId, points [.as_slice()]: Vec<Vec2>, velocities [.as_slice()]: Vec<Vec2>);
    drain(id: LiquidId, shape [.borrow()]: Shape);
    add_soft_body(soft: SoftBody);
    remove_soft_body(id: SoftBodyId);
    set_pressure(id: SoftBodyId, pressure: f32);
    carve_with(shape [.borrow()]: Shape) with filter;
    explode_with(explosion: Explosion) with filter;
    fill(body: BodyId, shape [.borrow()]: Shape);
    shatter(body: BodyId, shatter: Shatter);
    slice_with(from: Vec2, to: Vec2) with filter;
    slice_path_with(points: Vec<Vec2>) with filter;
    slice_body(body: BodyId, from: Vec2, to: Vec2);
    remove_instance(id: InstanceId);
    spawn(prefab [.borrow()]: Prefab, placement: Placement);
    add_track(track: Track);
    remove_track(id: TrackId);
    set_local_tags(local: bool);
    replace_tags(pairs [.as_slice()]: Vec<[u64; 2]>);
    set_settings(settings: Settings);
    set_gravity(gravity: Vec2);
    set_paused(paused: bool);
    shift_origin(by: Vec2);
}

calls! {
    BodyCall of body: BodyMut<'_>, in body.world, as |call| Call::Body(body.get().id(), call), given filter;
    set_transform(position: Vec2, angle: f32);
    set_position(position: Vec2);
    move_to(position: Vec2, angle: f32);
    set_velocity(velocity: Vec2);
    set_angular_velocity(spin: f32);
    apply_force(force: Vec2);
    apply_force_at(force: Vec2, point: Vec2);
    apply_torque(torque: f32);
    clear_forces();
    apply_impulse(impulse: Vec2);
    apply_impulse_at(impulse: Vec2, point: Vec2);
    apply_angular_impulse(impulse: f32);
    drop_through();
    set_body_type(kind: BodyType);
    set_enabled(enabled: bool);
    set_awake(awake: bool);
    set_tag(tag: u64);
    set_linear_damping(damping: f32);
    set_angular_damping(damping: f32);
    set_gravity_scale(scale: f32);
    set_acceleration(acceleration: Vec2);
    set_sleep_speed(speed: f32);
    set_can_sleep(can_sleep: bool);
    set_lock_rotation(locked: bool);
    set_lock_x(locked: bool);
    set_lock_y(locked: bool);
    set_max_speed(speed: Option<f32>);
    set_cuttable(cuttable: Option<bool>);
    set_mass(mass: Option<f32>);
    set_center_of_mass(center: Option<Vec2>);
    set_inertia(inertia: Option<f32>);
    scale(factors: Vec2);
    set_hull(points [.as_deref()]: Option<Vec<Vec2>>);
    set_character(settings: Option<Character>);
    set_anchors(points [.as_slice()]: Vec<Vec2>);
    set_fragile(fragile: Option<Fragile>);
    set_floor(floor: Option<Floor>);
}

calls! {
    ShapeCall of shape: ShapeMut<'_>, in shape.world, as |call| Call::Shape(shape.get().id(), call), given filter;
    set_geometry(shape [.borrow()]: Shape);
    set_density(density: f32);
    set_friction(friction: f32);
    set_static_friction(friction: Option<f32>);
    set_friction_combine(rule: Option<Combine>);
    set_restitution(restitution: f32);
    set_restitution_combine(rule: Option<Combine>);
    set_rolling_resistance(resistance: f32);
    set_filter(filter: Filter);
    set_sensor(sensor: bool);
    set_sees_sensors(sees_sensors: bool);
    set_enabled(enabled: bool);
    set_material_id(id: u16);
    set_events(events: bool);
    set_hooks(hooks: bool);
    set_one_way(side: Option<Vec2>);
    set_belts(belts [.as_slice()]: Vec<Belt>);
    set_tag(tag: u64);
}

calls! {
    JointCall of joint: JointMut<'_>, in joint.world, as |call| Call::Joint(joint.get().id(), call), given filter;
    set_limit(limit: Option<[f32; 2]>);
    set_motor(motor: Option<Motor>);
    set_spring(spring: Option<Spring>);
    set_length(length: Option<f32>);
    set_ratio(ratio: Option<f32>);
    set_max_force(force: Option<f32>);
    set_max_torque(torque: Option<f32>);
    set_correction(share: Option<f32>);
    set_wrap(wrap: bool);
    set_break_force(force: Option<f32>);
    set_break_torque(torque: Option<f32>);
    set_target(target: Vec2);
    set_target_angle(angle: f32);
    set_local_anchors(on_a: Vec2, on_b: Vec2);
    set_local_axis(axis: Vec2);
    set_reference_angle(angle: f32);
    set_grounds(over_a: Vec2, over_b: Vec2);
    set_enabled(enabled: bool);
    set_collide_connected(collide: bool);
    set_tag(tag: u64);
}

calls! {
    CharacterCall of it: CharacterMut<'_>, in it.world, as |call| Call::Character(it.get().body().id(), call), given filter;
    walk(speed: f32);
    jump(speed: f32);
}
