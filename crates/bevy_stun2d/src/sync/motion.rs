//! Gives bodies the velocities, the sleep and the pushes that the game asks for.

use super::{BodyLink, Changes, Edited};
use crate::physics::checked_for;
use crate::{AngularVelocity, ExternalForce, ExternalImpulse, LinearVelocity, Physics, RigidBody, Sleeping};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{BodyMut, BodyRef};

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
        due.extend(physics.bodies.get(&entity).is_some_and(|link| link.velocity != velocity.0).then_some(entity));
    });
    spins.for_each(&changes, |entity, spin| {
        due.extend(physics.bodies.get(&entity).is_some_and(|link| link.spin != spin.0).then_some(entity));
    });
    let wanted = |entity, link: &BodyLink| {
        let velocity = velocities.get(entity).map_or(link.velocity, |it| it.0);
        let wanted = (velocity, spins.get(entity).map_or(link.spin, |it| it.0), sleepers.contains(entity));
        (wanted != (link.velocity, link.spin, link.asleep)).then_some(wanted)
    };
    due.retain(|entity| physics.bodies.get(entity).is_some_and(|link| wanted(*entity, link).is_some()));
    for entity in changes.ordered(due) {
        if let Some(id) = physics.body(entity).map(BodyRef::id)
            && let (Some(link), Ok(mut body)) = (physics.bodies.get_mut(&entity), physics.engine.body_mut(id))
            && let Some(wanted) = wanted(entity, link)
        {
            set_motion(entity, link, &mut body, wanted);
        }
    }
}

fn set_motion(entity: Entity, link: &mut BodyLink, body: &mut BodyMut, (velocity, spin, asleep): (Vec2, f32, bool)) {
    // A new velocity would cancel its move.
    let is_free = link.kind != RigidBody::Animated;
    if std::mem::replace(&mut link.velocity, velocity) != velocity && is_free {
        checked_for::<LinearVelocity, _>(entity, body.set_velocity(velocity));
    }
    if std::mem::replace(&mut link.spin, spin) != spin && is_free {
        checked_for::<AngularVelocity, _>(entity, body.set_angular_velocity(spin));
    }
    if std::mem::replace(&mut link.asleep, asleep) != asleep {
        body.set_awake(!asleep);
    }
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
        if let (Some(mut body), Ok(mut kick)) = (physics.body_mut(entity), impulses.get_mut(entity)) {
            let ExternalImpulse { impulse, angular_impulse } = std::mem::take(&mut *kick);
            let result = body.apply_impulse(impulse).and_then(|()| body.apply_angular_impulse(angular_impulse));
            checked_for::<ExternalImpulse, _>(entity, result);
        }
    }
}
