//! Adds, reads, changes and removes bodies.

use std::mem::MaybeUninit;

use stun2d::{BodyMut, JointRef, ShapeRef};

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::body_def::{BodyDef, BodyType};
use crate::convert::{plain, take, take_from};
use crate::ids::{BodyId, Collider, InstanceId, JointId, ShapeId};
use crate::math::{Aabb, Pose, Vec2};
use crate::status::{Result, Status};
use crate::values::{Flag, List, Optional};

/// A body as it is now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BodyState {
    /// What moves it.
    pub r#type: MaybeUninit<BodyType>,
    /// Where its origin is.
    pub position: Vec2,
    /// How far it is turned, from -pi to pi.
    pub angle: f32,
    /// Its centre of mass, in the world.
    pub center: Vec2,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// Its spin, in rad/s.
    pub angular_velocity: f32,
    /// Its mass, which is 0 unless it is dynamic or a physical character.
    pub mass: f32,
    /// Its inertia about its centre of mass, which is 0 unless it is dynamic.
    pub inertia: f32,
    /// The game's own number.
    pub tag: u64,
    /// Whether steps move it.
    pub is_awake: Flag,
    /// Whether it takes part in the world.
    pub is_enabled: Flag,
}

ready!(BodyState);

/// A point at which a body touches another. A face that lies flat has one at each end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ContactPoint {
    /// The shape of the body that was asked.
    pub own: Collider,
    /// What it touches.
    pub other: Collider,
    /// Where.
    pub point: Vec2,
    /// The unit normal, from `own` to `other`. It points down for a body that stands on the ground.
    pub normal: Vec2,
    /// The gap, which is negative for a penetration.
    pub separation: f32,
    /// The impulse that pushed the two apart here, in the last step in which they were awake.
    pub impulse: f32,
    /// The force of friction on `own` at the end of that step.
    pub friction_force: Vec2,
}

record!(ContactPoint = stun2d::ContactPoint { own, other, point, normal, separation, impulse, friction_force });

fn edit_body(world: WorldMut, body: BodyId, work: impl FnOnce(&mut BodyMut) -> Result) -> Status {
    edit(world, |world| work(&mut world.engine_mut().body_mut(body.into())?))
}

/// Adds a body with its shapes. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_body(
    world: WorldMut,
    body: Option<&BodyDef>,
    out: Option<&mut MaybeUninit<BodyId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_body(take_from(body, "body")?)?))
}

/// Removes a body with its shapes and its joints.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_body(world: WorldMut, body: BodyId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_body(body.into())?))
}

/// Makes two bodies pass through each other whatever their filters say or, with false, meet again.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_ignore_pair(world: WorldMut, a: BodyId, b: BodyId, ignore: Flag) -> Status {
    edit(world, |world| Ok(world.engine_mut().ignore_pair(a.into(), b.into(), ignore.into())?))
}

/// Gives a body's position and angle.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_pose(world: Option<&World>, body: BodyId, out: Option<&mut MaybeUninit<Pose>>) -> Status {
    read(world, out, |world| {
        let body = world.engine().body(body.into())?;
        Ok(Pose { position: body.position().into(), angle: body.angle() })
    })
}

/// Gives a body's pose, velocity, mass and more.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_state(
    world: Option<&World>,
    body: BodyId,
    out: Option<&mut MaybeUninit<BodyState>>,
) -> Status {
    read(world, out, |world| {
        let body = world.engine().body(body.into())?;
        Ok(BodyState {
            r#type: plain(body.body_type()),
            position: body.position().into(),
            angle: body.angle(),
            center: body.center().into(),
            velocity: body.velocity().into(),
            angular_velocity: body.angular_velocity(),
            mass: body.mass(),
            inertia: body.inertia(),
            tag: body.tag(),
            is_awake: body.is_awake().into(),
            is_enabled: body.is_enabled().into(),
        })
    })
}

/// Describes a body as it is now, with its shapes, but without its joints or its friction with the floor.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_definition(
    world: WorldMut,
    body: BodyId,
    out: Option<&mut MaybeUninit<BodyDef>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().body(body.into())?.definition()))
}

/// Gives the least box around a body's shapes.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_aabb(world: Option<&World>, body: BodyId, out: Option<&mut MaybeUninit<Aabb>>) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.aabb()))
}

/// Gives where a point of a body's frame is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_world_point(
    world: Option<&World>,
    body: BodyId,
    local: Vec2,
    out: Option<&mut MaybeUninit<Vec2>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.world_point(local)))
}

/// Gives where a point of the world is in a body's frame.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_local_point(
    world: Option<&World>,
    body: BodyId,
    point: Vec2,
    out: Option<&mut MaybeUninit<Vec2>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.local_point(point)))
}

/// Gives the velocity of the point of a body that is now at `point`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_velocity_at(
    world: Option<&World>,
    body: BodyId,
    point: Vec2,
    out: Option<&mut MaybeUninit<Vec2>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.velocity_at(point)))
}

/// Gives the instance that a body was spawned with, or none.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_instance(
    world: Option<&World>,
    body: BodyId,
    out: Option<&mut MaybeUninit<InstanceId>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().body(body.into())?.instance()))
}

/// Lists a body's shapes, in the order in which they were added.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_shapes(
    world: WorldMut,
    body: BodyId,
    out: Option<&mut MaybeUninit<List<ShapeId>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().body(body.into())?.shapes().map(ShapeRef::id))))
}

/// Lists a body's joints.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_joints(
    world: WorldMut,
    body: BodyId,
    out: Option<&mut MaybeUninit<List<JointId>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().body(body.into())?.joints().map(JointRef::id))))
}

/// Lists the points at which a body touches others, as the last step found them.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_contacts(
    world: WorldMut,
    body: BodyId,
    out: Option<&mut MaybeUninit<List<ContactPoint>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().body(body.into())?.contacts())))
}

/// Teleports a body. It does not collide with what lies between.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_pose(world: WorldMut, body: BodyId, position: Vec2, angle: f32) -> Status {
    edit_body(world, body, |body| Ok(body.set_transform(position, angle)?))
}

/// Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_move_to(world: WorldMut, body: BodyId, position: Vec2, angle: f32) -> Status {
    edit_body(world, body, |body| Ok(body.move_to(position, angle)?))
}

/// Sets the velocity of a body's centre of mass.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_velocity(world: WorldMut, body: BodyId, velocity: Vec2) -> Status {
    edit_body(world, body, |body| Ok(body.set_velocity(velocity)?))
}

/// Sets a body's spin, in rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_angular_velocity(world: WorldMut, body: BodyId, spin: f32) -> Status {
    edit_body(world, body, |body| Ok(body.set_angular_velocity(spin)?))
}

/// Pushes a body's centre of mass during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_force(world: WorldMut, body: BodyId, force: Vec2) -> Status {
    edit_body(world, body, |body| Ok(body.apply_force(force)?))
}

/// Pushes a body at a point of the world during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_force_at(world: WorldMut, body: BodyId, force: Vec2, point: Vec2) -> Status {
    edit_body(world, body, |body| Ok(body.apply_force_at(force, point)?))
}

/// Twists a body during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_torque(world: WorldMut, body: BodyId, torque: f32) -> Status {
    edit_body(world, body, |body| Ok(body.apply_torque(torque)?))
}

/// Kicks a body's centre of mass. Its velocity changes at once.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_impulse(world: WorldMut, body: BodyId, impulse: Vec2) -> Status {
    edit_body(world, body, |body| Ok(body.apply_impulse(impulse)?))
}

/// Kicks a body at a point of the world.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_impulse_at(world: WorldMut, body: BodyId, impulse: Vec2, point: Vec2) -> Status {
    edit_body(world, body, |body| Ok(body.apply_impulse_at(impulse, point)?))
}

/// Changes a body's spin at once.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_apply_angular_impulse(world: WorldMut, body: BodyId, impulse: f32) -> Status {
    edit_body(world, body, |body| Ok(body.apply_angular_impulse(impulse)?))
}

/// Lets a body or a character fall through the one-way platforms that it is on.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_drop_through(world: WorldMut, body: BodyId) -> Status {
    edit_body(world, body, |body| Ok(body.drop_through()))
}

/// Changes what moves a body.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_type(world: WorldMut, body: BodyId, r#type: MaybeUninit<BodyType>) -> Status {
    edit_body(world, body, |body| Ok(body.set_body_type(take(&r#type, "type")?)))
}

/// Takes a body out of play, with its joints, or brings it back with the velocity that it had.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_enabled(world: WorldMut, body: BodyId, enabled: Flag) -> Status {
    edit_body(world, body, |body| Ok(body.set_enabled(enabled.into())))
}

/// Wakes a body, or stops it and puts it to sleep, with its whole island.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_awake(world: WorldMut, body: BodyId, awake: Flag) -> Status {
    edit_body(world, body, |body| Ok(body.set_awake(awake.into())))
}

/// Sets the game's own number for a body.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_tag(world: WorldMut, body: BodyId, tag: u64) -> Status {
    edit_body(world, body, |body| Ok(body.set_tag(tag)))
}

/// Sets the c, in 1/s, by which a body's speed decays as exp(-ct).
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_linear_damping(world: WorldMut, body: BodyId, damping: f32) -> Status {
    edit_body(world, body, |body| Ok(body.set_linear_damping(damping)?))
}

/// Sets the c, in 1/s, by which a body's spin decays as exp(-ct).
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_angular_damping(world: WorldMut, body: BodyId, damping: f32) -> Status {
    edit_body(world, body, |body| Ok(body.set_angular_damping(damping)?))
}

/// Sets the share of gravity that a body feels.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_gravity_scale(world: WorldMut, body: BodyId, scale: f32) -> Status {
    edit_body(world, body, |body| Ok(body.set_gravity_scale(scale)?))
}

/// Stops a body's spin for good, or lets it turn again.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_lock_rotation(world: WorldMut, body: BodyId, locked: Flag) -> Status {
    edit_body(world, body, |body| Ok(body.set_lock_rotation(locked.into())))
}

/// Overrides a body's mass or, if `mass` is not set, leaves it to density again.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_mass(world: WorldMut, body: BodyId, mass: Optional<f32>) -> Status {
    edit_body(world, body, |body| Ok(body.set_mass(take::<_, Option<f32>>(&mass, "mass")?)?))
}
