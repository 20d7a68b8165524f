//! Calls that cut, break and blast bodies, and bound the level.

use super::bodies::{body, random_body};
use super::calls;
use super::shapes::random_form;
use crate::dice::Dice;
use stun2d::{Aabb, Body, Explosion, Fragile, QueryFilter, Shatter, Vec2};

fn fragile(dice: &mut Dice) -> Fragile {
    Fragile::new(dice.number(0.0, 4.0), dice.pick(&[0, 2, 5, u32::MAX]))
}

fn points(dice: &mut Dice) -> Vec<Vec2> {
    (0..dice.below(7)).map(|_| dice.point()).collect()
}

calls!(|world, dice|
    2 => world.slice(dice.point(), dice.point())?,
    1 => world.slice_with(dice.point(), dice.point(), QueryFilter::new().mask(dice.pick(&[1, 2])))?,
    1 => world.slice_body(dice.body(world), dice.point(), dice.point())?,
    1 => world.shatter(dice.body(world), Shatter::new(dice.pick(&[0, 1, 2, 6, u32::MAX])).at(dice.point()).seed(dice.pick(&[0, u64::MAX])))?,
    1 => world.add_body(random_body(dice).shapes([random_form(dice), random_form(dice)]).cuttable(true))?,
    2 => world.carve(&random_form(dice).offset(dice.point()))?,
    1 => world.slice_path(points(dice))?,
    2 => world.fill(dice.body(world), &random_form(dice).offset(dice.point()))?,
    1 => world.add_body(Body::fixed().shapes([random_form(dice), random_form(dice)]).cuttable(true).anchors(points(dice)))?,
    1 => body(world, dice)?.set_anchors(&points(dice))?,
    1 => world.body(dice.body(world))?.outlines(),
    1 => world.body(dice.body(world))?.outlines_in(Aabb::around(points(dice)))?,
    1 => world.body(dice.body(world))?.outline_hash(Aabb::around(points(dice)))?,
    1 => world.explode_with(Explosion::new(dice.point(), dice.number(0.0, 4.0), dice.signed(8.0)), QueryFilter::new().mask(dice.pick(&[1, 3])))?,
    1 => world.set_bounds(dice.maybe(|dice| Aabb::new(dice.point(), dice.point()).grown(dice.number(4.0, 20.0))))?,
    1 => body(world, dice)?.set_fragile(dice.maybe(fragile))?,
    1 => world.add_body(random_body(dice).fragile(fragile(dice)))?,
);
