//! Gives bodies the velocities, the sleep and the pushes that the game asks for.

use super::{Changes, Edited, Mirror};
use crate::physics::checked_for;
use crate::{AngularVelocity, ExternalForce, ExternalImpulse, LinearVelocity, Physics, RigidBody, Sleeping, soft};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::Result;

/// It comes after the shapes, which move the centre of mass and so change its velocity, and the joints, which wake.
pub(super) fn sync_velocities(
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    velocities: Edited<LinearVelocity>,
    spins: Edited<AngularVelocity>,
    sleepers: Query<(), With<Sleeping>>,
) {
    let physics = &mut *physics;
    let mut due = [&changes.stirred[..], &changes.notes.sleep_toggled].concat();
    velocities.for_each(&changes, |entity, velocity| {
        due.extend(physics.mirror(entity).is_some_and(|it| it.velocity != velocity.0).then_some(entity));
    });
    spins.for_each(&changes, |entity, spin| {
        due.extend(physics.mirror(entity).is_some_and(|it| it.spin != spin.0).then_some(entity));
    });
    let wanted = |entity, mirror: &Mirror| {
        let velocity = velocities.get(entity).map_or(mirror.velocity, |it| it.0);
        let wanted = (velocity, spins.get(entity).map_or(mirror.spin, |it| it.0), sleepers.contains(entity));
        (wanted != (mirror.velocity, mirror.spin, mirror.asleep)).then_some(wanted)
    };
    due.retain(|&entity| physics.mirror(entity).is_some_and(|mirror| wanted(entity, mirror).is_some()));
    for entity in changes.ordered(due) {
        if let Some(wanted) = physics.mirror(entity).and_then(|mirror| wanted(entity, mirror)) {
            set_motion(physics, entity, wanted);
        }
    }
}

fn set_motion(physics: &mut Physics, entity: Entity, (velocity, spin, asleep): (Vec2, f32, bool)) {
    // A new velocity would cancel its move.
    let is_free = physics.bodies.get(&entity).is_none_or(|link| link.kind != RigidBody::Animated);
    let Some(mirror) = physics.mirror_mut(entity) else { return };
    let old = *mirror;
    (mirror.velocity, mirror.spin, mirror.asleep) = (velocity, spin, asleep);
    if old.velocity != velocity && is_free {
        checked_for::<LinearVelocity, _>(entity, set_velocity(physics, entity, velocity));
    }
    if old.spin != spin && is_free {
        checked_for::<AngularVelocity, _>(entity, set_spin(physics, entity, spin));
    }
    if old.asleep != asleep {
        for id in physics.part_ids(entity) {
            physics.engine.body_mut(id).into_iter().for_each(|mut body| body.set_awake(!asleep));
        }
    }
}

/// A soft body goes on wobbling.
fn set_velocity(physics: &mut Physics, entity: Entity, velocity: Vec2) -> Result {
    match physics.soft_body(entity).map(|soft| soft.mass() * (velocity - Vec2::from(soft.velocity()))) {
        Some(momentum) => add_momentum(physics, entity, momentum, 0.0),
        None => physics.body_mut(entity).map_or(Ok(()), |mut body| body.set_velocity(velocity)),
    }
}

fn set_spin(physics: &mut Physics, entity: Entity, spin: f32) -> Result {
    match physics.soft_body(entity).map(|it| soft::inertia(it) * (spin - soft::spin(it))) {
        Some(momentum) => add_momentum(physics, entity, Vec2::ZERO, momentum),
        None => physics.body_mut(entity).map_or(Ok(()), |mut body| body.set_angular_velocity(spin)),
    }
}

/// An impulse would not do, since in water some of it goes to the added mass.
fn add_momentum(physics: &mut Physics, entity: Entity, linear: Vec2, angular: f32) -> Result {
    physics.share_out(entity, linear, angular, |body, linear, angular| {
        let cell = body.get();
        let velocity = Vec2::from(cell.velocity()) + linear / cell.mass();
        let spin = cell.angular_velocity() + angular / cell.inertia();
        body.set_velocity(velocity).and_then(|()| body.set_angular_velocity(spin))
    })
}

fn kick(physics: &mut Physics, entity: Entity, impulse: Vec2, angular_impulse: f32) -> Result {
    physics.share_out(entity, impulse, angular_impulse, |body, impulse, angular_impulse| {
        body.apply_impulse(impulse).and_then(|()| body.apply_angular_impulse(angular_impulse))
    })
}

/// Applies the impulses, and lists the entities that have a force, so that a step need look at no others.
pub(super) fn sync_pushes(
    mut physics: ResMut<Physics>,
    changes: Res<Changes>,
    forces: Edited<ExternalForce>,
    mut impulses: ParamSet<(Edited<ExternalImpulse>, Query<&mut ExternalImpulse>)>,
) {
    let is_pushed = |&entity: &Entity| forces.get(entity).is_some_and(|push| *push != ExternalForce::default());
    let pushed = std::mem::take(&mut physics.pushed).into_iter().chain(forces.entities(&changes));
    physics.pushed = changes.ordered(pushed.filter(is_pushed));

    let edited = impulses.p0().entities(&changes);
    let mut impulses = impulses.p1();
    let is_kicked = |&entity: &Entity| impulses.get(entity).is_ok_and(|kick| *kick != ExternalImpulse::default());
    for entity in changes.ordered(edited.into_iter().chain(changes.new_bodies.iter().copied()).filter(is_kicked)) {
        if let (Some(_), Ok(mut asked)) = (physics.mirror(entity), impulses.get_mut(entity)) {
            let ExternalImpulse { impulse, angular_impulse } = std::mem::take(&mut *asked);
            checked_for::<ExternalImpulse, _>(entity, kick(&mut physics, entity, impulse, angular_impulse));
        }
    }
}
