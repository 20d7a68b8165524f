//! Turns the engine's events into Bevy's, and clears away the entities whose things are gone.

use crate::events::*;
use crate::passes::Pass;
use crate::sync::{Changes, end_joint};
use crate::{Physics, RigidBody, Sleeping, SoftBody, pieces};
use bevy_app::App;
use bevy_ecs::prelude::*;
use stun2d::{BodyId, Event as Happening, Removal, Tagged, WaterId};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CollisionStart>()
        .add_message::<CollisionEnd>()
        .add_message::<Hit>()
        .add_message::<WaterEnter>()
        .add_message::<WaterExit>()
        .add_message::<LiquidJoined>()
        .add_message::<JointBroken>()
        .add_message::<CordParted>()
        .add_message::<TrackBroken>()
        .add_message::<Blasted>()
        .add_message::<Split>()
        .add_message::<BodyRemoved>();
}

/// Pieces get their entities first, so that events can name them. Their parents go last, so that they hear of the hit.
pub(crate) fn after_step(world: &mut World) {
    let happenings = world.resource::<Physics>().engine.events().to_vec();
    let splits: Vec<_> =
        unadopted(world, &happenings).into_iter().map(|(body, ids)| pieces::adopt(world, body, &ids)).collect();
    Pass::WriteBack.run(world);
    for &happening in &happenings {
        relay(world, happening);
    }
    end_soft_stays(world, &happenings);
    splits.into_iter().for_each(|split| finish_split(world, split));
    for happening in happenings {
        match happening {
            Happening::Removed { body, reason, .. } => {
                finish_removal(world, Physics::entity(body.tag), body.id, reason)
            }
            Happening::JointBroken { joint, .. } => {
                let entity = Physics::entity(joint.tag);
                // The hinges of a cord or a track have a tag too.
                if world.resource::<Physics>().joints.get(&entity).is_some_and(|link| link.id == joint.id) {
                    send(world, JointBroken { joint: entity });
                    end_joint(world, entity);
                } else if world.resource::<Physics>().track(entity).is_some() {
                    send(world, TrackBroken { track: entity });
                }
            }
            _ => {}
        }
    }
}

/// The entities whose bodies have split other than by a command, each with the pieces that are still there.
/// The pieces of one that has been despawned since the step are left for the next sync to remove.
fn unadopted(world: &World, happenings: &[Happening]) -> Vec<(Entity, Vec<BodyId>)> {
    let physics = world.resource::<Physics>();
    let mut splits: Vec<(Entity, Vec<BodyId>)> = Vec::new();
    for happening in happenings {
        let Happening::Split { body, piece, .. } = happening else { continue };
        let entity = Physics::entity(body.tag);
        // A body with anchors stays. Its piece has the same tag until the piece gets an entity.
        let is_new =
            physics.body(entity).is_none() || physics.engine.body(piece.id).is_ok_and(|it| it.tag() == body.tag);
        if physics.bodies.contains_key(&entity) && is_new && world.get_entity(entity).is_ok() {
            let place = splits.iter().rposition(|split| split.0 == entity).unwrap_or_else(|| {
                splits.push((entity, Vec::new()));
                splits.len() - 1
            });
            splits[place].1.extend(physics.engine.body(piece.id).map(|_| piece.id));
        }
    }
    splits
}

fn relay(world: &mut World, happening: Happening) {
    let entity = Physics::entity;
    match happening {
        Happening::ContactBegin { a, b, .. } | Happening::SensorBegin { sensor: a, visitor: b, .. } => {
            let pair = entities(world.resource(), [a, b]);
            if is_first_touch(world, pair) {
                let event = |[(collider1, body1), (collider2, body2)]: Pair| CollisionStart {
                    collider1,
                    collider2,
                    body1,
                    body2,
                };
                send_both(world, event(pair), event([pair[1], pair[0]]));
            }
        }
        Happening::ContactEnd { a, b, .. } | Happening::SensorEnd { sensor: a, visitor: b, .. } => {
            let pair = entities(world.resource(), [a, b]);
            if was_last_touch(world, pair) {
                let event = |[(collider1, body1), (collider2, body2)]: Pair| CollisionEnd {
                    collider1,
                    collider2,
                    body1,
                    body2,
                };
                send_both(world, event(pair), event([pair[1], pair[0]]));
            }
        }
        Happening::Hit { a, b, point, normal, speed, impulse, material_ids: [on_a, on_b], .. } => {
            let (pair, point) = (entities(world.resource(), [a, b]), point.into());
            let event = |[(collider1, body1), (collider2, body2)]: Pair, normal, material_ids| Hit {
                collider1,
                collider2,
                body1,
                body2,
                point,
                normal,
                speed,
                impulse,
                material_ids,
            };
            send_both(
                world,
                event(pair, normal.into(), [on_a, on_b]),
                event([pair[1], pair[0]], (-normal).into(), [on_b, on_a]),
            );
        }
        Happening::CordParted { cord, point, .. }
            if world.resource::<Physics>().cords.links.contains_key(&entity(cord.tag)) =>
        {
            send(world, CordParted { cord: entity(cord.tag), point: point.into() });
        }
        Happening::LiquidJoined { liquid, water, point, area, .. } => {
            send(
                world,
                LiquidJoined { liquid: entity(liquid.tag), water: entity(water.tag), point: point.into(), area },
            );
        }
        Happening::WaterEnter { water, body, .. } | Happening::WaterExit { water, body, .. }
            if world.resource::<Physics>().wet_soft_bodies.contains(&(entity(body.tag), water.id)) => {}
        Happening::WaterExit { body, .. } if world.resource::<Physics>().soft_body(entity(body.tag)).is_some() => {}
        Happening::WaterEnter { water, body, speed, .. }
            if world.resource::<Physics>().soft_body(entity(body.tag)).is_some() =>
        {
            world.resource_mut::<Physics>().wet_soft_bodies.push((entity(body.tag), water.id));
            send(world, WaterEnter { body: entity(body.tag), water: entity(water.tag), speed });
        }
        Happening::WaterEnter { water, body, .. } if world.resource::<Physics>().is_link(entity(body.tag), body.id) => {
            world.resource_mut::<Physics>().wet_links.insert((body.id, water.id));
        }
        Happening::WaterExit { water, body, .. }
            if world.resource::<Physics>().wet_links.contains(&(body.id, water.id)) =>
        {
            world.resource_mut::<Physics>().wet_links.remove(&(body.id, water.id));
        }
        Happening::WaterEnter { water, body, speed, .. } => {
            send(world, WaterEnter { body: body_entity(world.resource(), body), water: entity(water.tag), speed });
        }
        Happening::WaterExit { water, body, speed, .. } => {
            send(world, WaterExit { body: body_entity(world.resource(), body), water: entity(water.tag), speed });
        }
        _ => {}
    }
}

/// A soft body enters water with its first cell, and leaves with its last.
fn end_soft_stays(world: &mut World, happenings: &[Happening]) {
    for happening in happenings {
        let &Happening::WaterExit { water, body, speed, .. } = happening else { continue };
        let (body, mut physics) = (Physics::entity(body.tag), world.resource_mut::<Physics>());
        let stay = physics.wet_soft_bodies.iter().position(|&stay| stay == (body, water.id));
        if let Some(stay) = stay.filter(|_| !is_in_water(&physics, body, water.id)) {
            physics.wet_soft_bodies.swap_remove(stay);
            send(world, WaterExit { body, water: Physics::entity(water.tag), speed });
        }
    }
}

fn is_in_water(physics: &Physics, entity: Entity, water: WaterId) -> bool {
    physics.parts(entity).filter_map(|cell| cell.wet_center()).any(|wet| physics.engine.water_at(wet) == Some(water))
}

/// Two colliders, each with its body.
type Pair = [(Entity, Entity); 2];

/// A piece has had its parent's tag until now, so what still exists is asked for its own.
fn entities(physics: &Physics, colliders: [stun2d::Collider; 2]) -> Pair {
    colliders.map(|stun2d::Collider { shape, body, .. }| {
        let tag = physics.engine.shape(shape.id).map_or(shape.tag, |shape| shape.tag());
        (Physics::entity(tag), body_entity(physics, body))
    })
}

fn body_entity(physics: &Physics, body: Tagged<BodyId>) -> Entity {
    Physics::entity(physics.engine.body(body.id).map_or(body.tag, |body| body.tag()))
}

fn key([(a, _), (b, _)]: Pair) -> [Entity; 2] {
    [a.min(b), a.max(b)]
}

fn is_first_touch(world: &mut World, pair: Pair) -> bool {
    let count = world.resource_mut::<Physics>().into_inner().touches.entry(key(pair)).or_default();
    *count += 1;
    *count == 1
}

fn was_last_touch(world: &mut World, pair: Pair) -> bool {
    let touches = &mut world.resource_mut::<Physics>().into_inner().touches;
    let left = touches.remove(&key(pair)).map_or(0, |count| count - 1);
    touches.extend((left > 0).then_some((key(pair), left)));
    left == 0
}

pub(crate) fn send<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.write_message(event.clone());
    world.trigger(event);
    world.flush();
}

fn send_both<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E, swapped: E) {
    world.write_message(event.clone());
    world.trigger(event);
    world.trigger(swapped);
    world.flush();
}

pub(crate) fn finish_split(world: &mut World, split: Split) {
    let entity = split.body;
    send(world, split);
    let mut physics = world.resource_mut::<Physics>();
    physics.check_joints = true;
    if physics.body(entity).is_none() {
        physics.bodies.remove(&entity);
        let _ = world.try_despawn(entity);
    }
}

/// Follows the loss of an entity's body, or of a cell of its soft body.
pub(crate) fn finish_removal(world: &mut World, entity: Entity, id: BodyId, reason: Removal) {
    let physics = world.resource_mut::<Physics>().into_inner();
    if physics.bodies.get(&entity).is_some_and(|link| link.id == id) {
        physics.bodies.remove(&entity);
        retire::<RigidBody>(world, entity, reason);
    } else if physics.soft_body(entity).is_some_and(|soft| soft.cells().next().is_none()) {
        physics.soft_bodies.remove(&entity).into_iter().for_each(|link| _ = physics.engine.remove_soft_body(link.id));
        retire::<SoftBody>(world, entity, reason);
    } else if physics.soft_body(entity).is_some() {
        end_lost_joints(world, entity);
    }
}

/// Takes the component `C` of a body that is gone, and then the entity.
fn retire<C: Component>(world: &mut World, entity: Entity, reason: Removal) {
    world.resource_mut::<Physics>().check_joints = true;
    let Ok(mut removed) = world.get_entity_mut(entity) else { return };
    removed.remove::<(C, Sleeping)>();
    send(world, BodyRemoved { body: entity, reason });
    if world.get::<RigidBody>(entity).is_none() && world.get::<SoftBody>(entity).is_none() {
        let _ = world.try_despawn(entity);
    }
}

/// Ends the joints that have gone with a cell of a soft body. A sync would tie each of them to the next cell.
fn end_lost_joints(world: &mut World, soft: Entity) {
    let physics = world.resource::<Physics>();
    let held = physics.joints.iter().filter(|(_, link)| link.joint.body1 == Some(soft) || link.joint.body2 == soft);
    let lost = held.map(|(&joint, _)| joint).filter(|&joint| physics.joint(joint).is_none());
    for joint in world.resource::<Changes>().ordered(lost) {
        end_joint(world, joint);
    }
}
