//! The calls on a joint.

use stun2d::{JointId, JointRef, Motor, Spring, Vec2};

use crate::Thing;
use crate::reply::{ids, list};

calls! {
    READS, "joint", Some(Thing::Joint), |host, id| joint = host.engine().joint(JointId::from_bits(id))?;
    id();
    definition();
    tag();
    kind();
    a();
    b();
    anchors();
    local_anchors();
    local_axis();
    reference_angle();
    grounds();
    target();
    target_angle();
    angle();
    travel();
    force();
    torque();
    limit();
    motor();
    spring();
    length();
    ratio();
    max_force();
    max_torque();
    correction();
    break_force();
    break_torque();
    wraps();
    is_enabled();
    collides_connected();
    geared() => joint.geared().map(|joints| ids(joints.map(JointRef::id)));
    bends() => list(joint.bends());
}

calls! {
    EDITS, "joint", Some(Thing::Joint), |host, id| joint = host.engine_mut().joint_mut(JointId::from_bits(id))?;
    set_limit(limit: Option<[f32; 2]>);
    set_motor(motor: Option<Motor>);
    set_spring(spring: Option<Spring>);
    set_length(length: Option<f32>);
    set_ratio(ratio: Option<f32>);
    set_max_force(max_force: Option<f32>);
    set_max_torque(max_torque: Option<f32>);
    set_correction(correction: Option<f32>);
    set_wrap(wrap: bool);
    set_break_force(break_force: Option<f32>);
    set_break_torque(break_torque: Option<f32>);
    set_target(target: Vec2);
    set_target_angle(target_angle: f32);
    set_local_anchors(on_a: Vec2, on_b: Vec2);
    set_local_axis(local_axis: Vec2);
    set_reference_angle(reference_angle: f32);
    set_grounds(over_a: Vec2, over_b: Vec2);
    set_enabled(enabled: bool);
    set_collide_connected(collide_connected: bool);
    set_tag(tag: u64);
}
