//! Adds, moves, changes and removes soft bodies.

use super::{Changes, Hidden, Mirror, joints, same, same_definition};
use crate::frame::{Frame, Hierarchy, Tree};
use crate::physics::{checked_for, refuse};
use crate::{Collider, LinearVelocity, Physics, RigidBody, SoftBody, soft};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use std::sync::Arc;
use stun2d::{BodyRef, SoftBodyId, SoftBodyRef};

/// An entity's soft body.
#[derive(Clone)]
pub(crate) struct SoftLink {
    pub id: SoftBodyId,
    pub mirror: Mirror,
    /// The scale that its shape was made with.
    pub scale: Vec2,
    /// The share of the last step at which its `Transform` is.
    pub blend: f32,
    /// What was last asked for, and at which scale. If the engine refused that, the soft body is the one from before.
    pub asked: Arc<SoftBody>,
    asked_scale: Vec2,
}

pub(super) fn sync(
    mut physics: ResMut<Physics>,
    mut changes: ResMut<Changes>,
    tree: Tree,
    softs: Query<(Ref<SoftBody>, Option<&LinearVelocity>)>,
    rigid: Query<(), Or<(With<RigidBody>, With<Collider>)>>,
    hidden: Hidden,
) {
    let (physics, mut made) = (&mut *physics, Vec::new());
    for &entity in &changes.stirred {
        let soft = softs.get(entity).ok().filter(|_| !hidden.contains(entity));
        let (Some((soft, velocity)), Ok(local)) = (soft, tree.transforms.get(entity)) else {
            remove(physics, entity);
            continue;
        };
        if rigid.contains(entity) {
            if physics.soft_bodies.contains_key(&entity) || changes.is_recent(soft.last_changed()) {
                refuse::<SoftBody>(entity, "the entity has a RigidBody or a Collider; give each an entity of its own");
            }
            remove(physics, entity);
            continue;
        }
        let (soft, parent) = (soft.into_inner(), tree.parent_frame(entity));
        follow_transform(physics, entity, parent, &local);
        let frame = parent.then(Frame::of(&local));
        if adjust(physics, entity, soft, frame.scale) {
            continue;
        }
        let velocity = velocity.map(|it| it.0).filter(|it| it.is_finite()).unwrap_or_default();
        let Some(id) = add(physics, entity, soft, frame, velocity) else { continue };
        let mut mirror = Mirror::new(parent, &local, physics.engine.soft_body(id).ok().map(|it| soft::pose(it, 1.0)));
        mirror.velocity = velocity;
        mirror.carries = physics.soft_bodies.get(&entity).is_some_and(|old| old.mirror.carries);
        remove(physics, entity);
        let (scale, asked) = (frame.scale, Arc::new(soft.clone()));
        physics.soft_bodies.insert(entity, SoftLink { id, mirror, scale, blend: 1.0, asked, asked_scale: scale });
        made.push(entity);
    }
    changes.new_bodies.extend(&made);
    changes.new_shapes.extend(made);
}

fn add(physics: &mut Physics, entity: Entity, soft: &SoftBody, frame: Frame, velocity: Vec2) -> Option<SoftBodyId> {
    let shape = soft.shape.scaled(frame.scale);
    let [shape] = shape.parts() else {
        refuse::<SoftBody>(entity, format_args!("its shape has {} parts; give one", shape.parts().len()));
        return None;
    };
    let mut it = stun2d::SoftBody::jelly(shape.clone())
        .at(frame.position)
        .angle(frame.angle)
        .velocity(velocity)
        .density(soft.density)
        .friction(soft.friction)
        .damping(soft.damping)
        .filter(physics.filter(soft.layers))
        .cuttable(soft.cuttable);
    it.stiffness = soft.stiffness;
    it.pressure = soft.pressure;
    it.cell_size = soft.cell_size;
    checked_for::<SoftBody, _>(entity, physics.engine.add_soft_body(it.tag(entity.to_bits())))
}

/// Records what is asked of an entity's soft body, and gives a skin its new pressure. It says whether that is all that
/// has to be done.
fn adjust(physics: &mut Physics, entity: Entity, soft: &SoftBody, scale: Vec2) -> bool {
    let Some(link) = physics.soft_bodies.get_mut(&entity) else { return false };
    let keeps_scale = same(std::mem::replace(&mut link.asked_scale, scale).to_array(), scale.to_array());
    if same_definition(&*link.asked, soft) {
        return keeps_scale;
    }
    let old = std::mem::replace(&mut link.asked, Arc::new(soft.clone()));
    let is_only_pumped = keeps_scale && *soft == SoftBody { pressure: soft.pressure, ..SoftBody::clone(&old) };
    let Some((_, pressure)) = old.pressure.zip(soft.pressure).filter(|_| is_only_pumped) else { return false };
    checked_for::<SoftBody, _>(entity, physics.engine.set_pressure(link.id, pressure));
    true
}

/// Moves all the cells as one, if the game has moved the entity.
fn follow_transform(physics: &mut Physics, entity: Entity, parent: Frame, local: &Transform) -> Option<()> {
    let Physics { engine, soft_bodies, .. } = physics;
    let link = soft_bodies.get_mut(&entity)?;
    let (moved, turned) = Some(link.mirror.observe(parent, local)).filter(|&(moved, turned)| moved || turned)?;
    let (soft, frame) = (engine.soft_body(link.id).ok()?, parent.then(Frame::of(local)));
    let old = soft::pose(soft, 1.0);
    let new = stun2d::Transform::new(
        if moved { frame.position.into() } else { old.position },
        if turned { frame.angle } else { old.angle() },
    );
    let poses: Vec<_> = soft.cells().map(|cell| (cell.id(), new * cell.transform().relative_to(old))).collect();
    let result = poses.into_iter().try_for_each(|(id, to)| engine.body_mut(id)?.set_transform(to.position, to.angle()));
    // Without a pose, the writeback mends the `Transform`.
    link.mirror.pose = checked_for::<Transform, _>(entity, result)
        .and_then(|()| engine.soft_body(link.id).ok())
        .map(|soft| soft::pose(soft, 1.0));
    Some(())
}

fn remove(physics: &mut Physics, entity: Entity) {
    let Some(link) = physics.soft_bodies.remove(&entity) else { return };
    let cells = physics.engine.soft_body(link.id).into_iter().flat_map(SoftBodyRef::cells);
    let joints = cells.flat_map(BodyRef::joints).map(|joint| Physics::entity(joint.tag()));
    for joint in joints.filter(|&joint| joint != entity).collect::<Vec<_>>() {
        joints::note_length(physics, joint);
    }
    physics.check_joints = true;
    let _ = physics.engine.remove_soft_body(link.id);
}
