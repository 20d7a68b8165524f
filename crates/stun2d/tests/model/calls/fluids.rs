//! Calls on water, air and force fields.

use super::bodies::{body, random_body};
use super::calls;
use super::shapes::random_points;
use crate::dice::{Dice, vary};
use stun2d::{Air, EntryDamping, Falloff, Field, FieldId, Vec2, Water, WaterId, World};

fn corners(dice: &mut Dice) -> [Vec2; 2] {
    [Vec2::new(dice.number(-8.0, 0.0), dice.number(-1.0, 1.0)), Vec2::new(dice.number(0.0, 8.0), dice.number(1.0, 5.0))]
}

fn random_water(dice: &mut Dice) -> Water {
    let [min, max] = corners(dice);
    let water =
        if dice.one_in(3) { Water::polygon([min, dice.point(), max, dice.point()]) } else { Water::rect(min, max) };
    let wave =
        |dice: &mut Dice| stun2d::Wave::new(dice.number(0.0, 0.4), dice.number(2.0, 10.0)).speed(dice.signed(4.0));
    vary!(dice, 4, water;
        density(dice.number(0.0, 8.0)), drag(dice.number(0.0, 2.0)), viscosity(dice.number(0.0, 2.0)),
        added_mass(dice.number(0.0, 1.0)), current(dice.vector(2.0)), wave(wave(dice)), tag(5),
        entry_damping(EntryDamping::new(dice.number(0.0, 1.0), dice.number(0.0, 1.0), dice.number(0.0, 1.0))),
    )
}

fn random_air(dice: &mut Dice) -> Air {
    vary!(dice, 3, Air::new(dice.number(0.0, 0.4));
        wind(dice.vector(8.0)), drag(dice.number(0.0, 2.0)), viscosity(dice.number(0.0, 1.0)), added_mass(dice.number(0.0, 1.0)),
    )
}

fn random_field(dice: &mut Dice) -> Field {
    let ([min, max], falloff) = (corners(dice), dice.pick(&[Falloff::None, Falloff::Linear, Falloff::InverseSquare]));
    let field = match dice.pick(&["uniform", "radial", "bounded", "floor"]) {
        "floor" => Field::floor(min, max, dice.vector(4.0), dice.number(0.0, 2.0)),
        "uniform" => Field::uniform(min, max, dice.vector(20.0)),
        "radial" => Field::radial(dice.point(), dice.signed(20.0), falloff),
        _ => Field::radial_within(dice.point(), dice.number(0.0, 4.0), dice.signed(20.0), falloff),
    };
    vary!(dice, 4, field; mask(2))
}

fn water(world: &World, dice: &mut Dice) -> WaterId {
    dice.id(world.waters().map(|(id, _)| id), WaterId::from_bits)
}

fn field(world: &World, dice: &mut Dice) -> FieldId {
    dice.id(world.fields().map(|(id, _)| id), FieldId::from_bits)
}

calls!(|world, dice|
    3 => world.add_water(random_water(dice))?,
    1 => world.set_water(water(world, dice), random_water(dice))?,
    1 => world.remove_water(water(world, dice))?,
    1 => (world.water_at(dice.point()), world.water_surface(dice.point())),
    1 => world.set_air(dice.maybe(random_air))?,
    1 => world.add_body(random_air(dice).balloon(dice.number(0.1, 0.9)).at(dice.point()))?,
    1 => world.add_field(random_field(dice))?,
    1 => world.set_field(field(world, dice), random_field(dice))?,
    1 => world.remove_field(field(world, dice))?,
    1 => world.add_body(random_body(dice).hull(random_points(dice, 4)))?,
    1 => body(world, dice)?.set_hull(dice.maybe(|dice| random_points(dice, 4)).as_deref())?,
    1 => world.body(dice.body(world)).map(|body| (body.is_wet(), body.wet_share(), body.wet_center()))?,
);
