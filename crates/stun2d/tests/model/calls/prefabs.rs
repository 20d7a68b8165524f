//! Calls on prefabs and their instances.

use super::calls;
use crate::dice::{Dice, vary};
use std::f32::consts::FRAC_PI_2;
use stun2d::{InstanceId, Placement, Prefab, Result, World};

/// A world with more bodies is not copied whole, or a script could double it again and again.
const MOST_BODIES_TO_DOUBLE: usize = 30;

fn random_prefab(world: &World, dice: &mut Dice) -> Result<Prefab> {
    if dice.one_in(4) && world.bodies().count() <= MOST_BODIES_TO_DOUBLE {
        return Ok(Prefab::from_world(world));
    }
    let bodies: Vec<_> = (0..dice.pick(&[0, 1, 2, 3, 5])).map(|_| dice.body(world)).collect();
    Prefab::from_bodies(world, bodies, dice.point())
}

fn random_placement(dice: &mut Dice) -> Placement {
    vary!(dice, 3, Placement::at(dice.point());
        angle(FRAC_PI_2 * dice.signed(2.0)), scale(dice.number(0.5, 1.5)), mirrored(true), velocity(dice.vector(5.0)),
        shared_groups(true),
    )
}

fn instance(world: &World, dice: &mut Dice) -> InstanceId {
    dice.id(world.instances().map(|instance| instance.id()), InstanceId::from_bits)
}

calls!(|world, dice|
    3 => world.spawn(&random_prefab(world, dice)?, random_placement(dice))?,
    1 => world.remove_instance(instance(world, dice))?,
    1 => world.instance(instance(world, dice)).map(|it| (it.bodies().collect::<Vec<_>>(), it.joints().count()))?,
    1 => world.instance(instance(world, dice)).map(|it| (it.tracks().count(), it.cords().count()))?,
    1 => world.instance(instance(world, dice)).map(|it| (it.waters().count(), it.fields().count()))?,
    1 => world.body(dice.body(world))?.instance(),
);
