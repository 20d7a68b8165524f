//! Calls on characters.

use super::bodies::body;
use super::calls;
use super::shapes::random_shape;
use crate::dice::{Dice, vary};
use stun2d::{Body, BodyId, Character, CharacterMut, Result, Shape, World};

fn rules(dice: &mut Dice) -> Character {
    vary!(dice, 3, Character::new();
        max_slope(dice.number(0.0, 1.5)), step_height(dice.number(0.0, 0.8)), push_force(dice.number(0.0, 100.0)),
        physical(true), crush_force(dice.number(0.0, 100.0)), air_control(dice.number(0.0, 1.0)),
    )
}

fn walker(dice: &mut Dice) -> Body {
    let shape = if dice.flag() { Shape::capsule([0.0, -0.4], [0.0, 0.4], 0.3) } else { random_shape(dice) };
    Body::kinematic().at(dice.point()).shape(shape).character(rules(dice))
}

fn character<'w>(world: &'w mut World, dice: &mut Dice) -> Result<CharacterMut<'w>> {
    let walkers = world.characters().map(|character| character.body().id());
    world.character_mut(dice.id(walkers, BodyId::from_bits))
}

calls!(|world, dice|
    3 => world.add_body(walker(dice))?,
    2 => body(world, dice)?.set_character(dice.maybe(rules))?,
    3 => character(world, dice)?.walk(dice.signed(8.0))?,
    1 => character(world, dice)?.jump(dice.number(0.0, 8.0))?,
    1 => character(world, dice)?.drop_through(),
    1 => character(world, dice)?.set_settings(rules(dice))?,
    1 => {
        let character = character(world, dice)?;
        let it = character.get();
        (it.ground(), it.wall(), it.ceiling(), it.is_crushed(), it.mass())
    },
    1 => world.move_and_slide(dice.body(world), dice.vector(4.0))?,
    1 => world.move_and_walk(dice.body(world), dice.vector(4.0), rules(dice))?,
);
