//! Adds, reads, changes and removes joints.

use std::mem::MaybeUninit;

use stun2d::JointMut;

use crate::access::{World, WorldMut, change, edit, read};
use crate::convert::{take, take_from};
use crate::ids::JointId;
use crate::joint_def::{JointDef, Limit, Motor, Spring};
use crate::math::Vec2;
use crate::status::{Result, Status};
use crate::values::Flag;

/// A joint as it is now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointState {
    /// Its anchors on `a` and on `b`, in the world.
    pub anchors: [Vec2; 2],
    /// How far `b` has turned against `a`. Hinges and wheels count whole turns.
    pub angle: f32,
    /// The travel along its axis, the rope that a pulley has out, or else the distance between the anchors.
    pub travel: f32,
    /// The force with which it held `b` at the end of the last step.
    pub force: Vec2,
    /// The torque with which it held or drove `b` then, about the anchor.
    pub torque: f32,
}

ready!(JointState);

fn edit_joint(world: WorldMut, joint: JointId, work: impl FnOnce(&mut JointMut) -> Result) -> Status {
    edit(world, |world| work(&mut world.engine_mut().joint_mut(joint.into())?))
}

/// Adds a joint, and wakes its bodies. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_joint(
    world: WorldMut,
    joint: Option<&JointDef>,
    out: Option<&mut MaybeUninit<JointId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_joint(take_from(joint, "joint")?)?))
}

/// Removes a joint and the gears on it.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_joint(world: WorldMut, joint: JointId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_joint(joint.into())?))
}

/// Gives a joint's anchors, angle, travel and load.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_state(
    world: Option<&World>,
    joint: JointId,
    out: Option<&mut MaybeUninit<JointState>>,
) -> Status {
    read(world, out, |world| {
        let joint = world.engine().joint(joint.into())?;
        let (anchors, force) = (joint.anchors().map(Into::into), joint.force().into());
        Ok(JointState { anchors, angle: joint.angle(), travel: joint.travel(), force, torque: joint.torque() })
    })
}

/// Describes a joint as it is now, with its anchors and its axis in its bodies' own frames.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_definition(
    world: Option<&World>,
    joint: JointId,
    out: Option<&mut MaybeUninit<JointDef>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().joint(joint.into())?.definition()))
}

/// Sets a joint's limit or, if `limit` is zeroed, takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_limit(world: WorldMut, joint: JointId, limit: Limit) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_limit(take::<_, Option<[f32; 2]>>(&limit, "limit")?)?))
}

/// Sets a joint's motor or, if `motor` is zeroed, takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_motor(world: WorldMut, joint: JointId, motor: Motor) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_motor(take::<_, Option<stun2d::Motor>>(&motor, "motor")?)?))
}

/// Sets a joint's spring or, if `spring` is zeroed, takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_spring(world: WorldMut, joint: JointId, spring: Spring) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_spring(take::<_, Option<stun2d::Spring>>(&spring, "spring")?)?))
}

/// Sets the length of a distance joint, a rope or a pulley.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_length(world: WorldMut, joint: JointId, length: f32) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_length(length)?))
}

/// Moves a target joint's target, in the world, or a motor joint's offset, in the frame of `a`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_target(world: WorldMut, joint: JointId, target: Vec2) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_target(target)?))
}

/// Changes the angle to which a motor joint drives `b`, relative to `a`.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_target_angle(world: WorldMut, joint: JointId, angle: f32) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_target_angle(angle)?))
}

/// Switches a joint off or on. A disabled joint holds nothing, and lets its bodies collide.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_joint_set_enabled(world: WorldMut, joint: JointId, enabled: Flag) -> Status {
    edit_joint(world, joint, |joint| Ok(joint.set_enabled(enabled.into())))
}
