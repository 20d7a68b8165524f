//! Calls on liquids and soft bodies.

use super::calls;
use super::shapes::random_filter;
use crate::dice::{Dice, vary};
use stun2d::{Emitter, Liquid, LiquidId, Shape, SoftBody, SoftBodyId, World};

fn random_liquid(dice: &mut Dice) -> Liquid {
    vary!(dice, 4, Liquid::new().spacing(0.5);
        density(dice.number(0.5, 2.0)), viscosity(dice.number(0.0, 1.0)), surface_tension(dice.number(0.0, 0.5)),
        filter(random_filter(dice)), emitter(Emitter::new(dice.point(), [1.0, -2.0], 0.5)),
        drain(dice.point(), dice.point()), tag(9),
    )
}

fn blob(dice: &mut Dice) -> Shape {
    Shape::rect(1.5, 1.0).offset(dice.point())
}

fn random_soft_body(dice: &mut Dice) -> SoftBody {
    let shape = Shape::rect(1.5, 1.0).geometry;
    let soft = if dice.flag() { SoftBody::jelly(shape) } else { SoftBody::skin(shape, dice.number(0.0, 100.0)) };
    vary!(dice, 6, soft.at(dice.point()).cell_size(0.8);
        angle(dice.number(-3.0, 3.0)), density(dice.number(0.1, 4.0)), damping(dice.number(0.0, 2.0)),
        filter(random_filter(dice)), cuttable(dice.flag()), tag(10),
    )
}

fn liquid(world: &World, dice: &mut Dice) -> LiquidId {
    dice.id(world.liquids().map(|liquid| liquid.id()), LiquidId::from_bits)
}

fn soft(world: &World, dice: &mut Dice) -> SoftBodyId {
    dice.id(world.soft_bodies().map(|soft| soft.id()), SoftBodyId::from_bits)
}

calls!(|world, dice|
    2 => world.add_liquid(random_liquid(dice))?,
    1 => world.set_liquid(liquid(world, dice), random_liquid(dice))?,
    1 => world.remove_liquid(liquid(world, dice))?,
    3 => world.pour(liquid(world, dice), &blob(dice), dice.point())?,
    1 => world.add_particles(liquid(world, dice), &[dice.point()], &[dice.point()])?,
    1 => world.drain(liquid(world, dice), &blob(dice))?,
    1 => world.liquid(liquid(world, dice))?.outlines_at(dice.number(0.0, 1.0)),
    1 => world.liquid(liquid(world, dice))?.cast_ray(dice.point(), dice.point())?,
    2 => world.add_soft_body(random_soft_body(dice))?,
    1 => world.remove_soft_body(soft(world, dice))?,
    1 => world.set_pressure(soft(world, dice), dice.number(0.0, 100.0))?,
    1 => world.soft_body(soft(world, dice)).map(|it| (it.pressure(), it.center(), it.mesh().outlines()))?,
);
