//! Calls on linked belts.

use super::calls;
use super::shapes::random_filter;
use crate::dice::{Dice, vary};
use stun2d::{BodyId, Geometry, ShapeRef, Track, TrackId, World};

fn random_track(world: &World, dice: &mut Dice) -> Track {
    let is_disc = |shape: ShapeRef<'_>| matches!(shape.geometry(), Geometry::Circle { .. });
    let discs = || world.bodies().filter(|body| body.shapes().any(is_disc)).map(|body| body.id());
    let wheels: Vec<_> = (0..dice.pick(&[0, 1, 2, 2, 2, 3])).map(|_| dice.id(discs(), BodyId::from_bits)).collect();
    vary!(dice, 5, Track::new(wheels, dice.pick(&[0, 3, 16, 30, u32::MAX]), dice.number(0.02, 0.1));
        slack(dice.signed(0.02)), density(dice.number(0.0, 4.0)), friction(dice.number(0.0, 2.0)),
        filter(random_filter(dice)), break_force(dice.number(0.0, 400.0)), tag(6),
    )
}

fn track(world: &World, dice: &mut Dice) -> TrackId {
    dice.id(world.tracks().map(|track| track.id()), TrackId::from_bits)
}

calls!(|world, dice|
    4 => world.add_track(random_track(world, dice))?,
    1 => world.remove_track(track(world, dice))?,
    1 => world.track(track(world, dice)).map(|it| (it.links().count(), it.hinges().count(), it.is_closed()))?,
);
