//! Calls on shapes.

use super::calls;
use crate::dice::{Dice, vary};
use stun2d::{Belt, Combine, Filter, Result, Shape, ShapeMut, Vec2, World};

const RULES: [Combine; 5] = [Combine::GeometricMean, Combine::Average, Combine::Min, Combine::Multiply, Combine::Max];

pub fn random_points(dice: &mut Dice, most: usize) -> Vec<Vec2> {
    (0..dice.below(most + 1)).map(|_| dice.vector(2.0)).collect()
}

pub fn random_form(dice: &mut Dice) -> Shape {
    let form = match dice
        .pick(&["circle", "circle", "box", "box", "box", "capsule", "segment", "polygon", "cup", "chain", "ellipse"])
    {
        "circle" => Shape::circle(dice.number(0.1, 0.9)),
        "ellipse" => Shape::ellipse(dice.number(0.25, 2.25), dice.number(0.25, 2.25)),
        "box" => {
            let rect = Shape::rect(dice.number(0.25, 2.25), dice.number(0.25, 2.25));
            vary!(dice, 6, rect; rounded(dice.number(0.0, 0.3)), hole([[-0.1, -0.1], [0.1, -0.1], [0.0, dice.signed(0.2)]]))
        }
        "capsule" => Shape::capsule(dice.vector(1.0), dice.vector(1.0), dice.number(0.1, 0.5)),
        "segment" => Shape::segment(dice.vector(2.0), dice.vector(2.0)),
        "polygon" => Shape::polygon(random_points(dice, 5)),
        "cup" => Shape::polygon([
            [-1.0, 1.0],
            [-1.0, 0.0],
            [1.0, 0.0],
            [1.0, 1.0],
            [dice.signed(0.8), dice.number(0.1, 0.9)],
        ]),
        _ => {
            let points = random_points(dice, 6);
            let (closed, count) = (dice.flag(), points.len() as u16);
            vary!(dice, 2, Shape::chain(points).closed(closed); one_sided(true), edge_material_ids(u16::from(!closed)..count))
        }
    };
    vary!(dice, 4, form; offset(dice.vector(1.0)), angle(dice.signed(3.2)))
}

pub fn random_filter(dice: &mut Dice) -> Filter {
    Filter::new().category(dice.pick(&[1, 2])).mask(dice.pick(&[0, 1, 2, 3, 3])).group(dice.pick(&[-1, 0, 0, 1]))
}

fn random_belt(dice: &mut Dice) -> Belt {
    let belt = match dice.pick(&["all", "face", "arc"]) {
        "all" => Belt::new(dice.signed(4.0)),
        "face" => Belt::face(dice.vector(1.0), dice.signed(4.0)),
        _ => Belt::arc(dice.signed(3.2), dice.signed(3.2), dice.signed(4.0)),
    };
    vary!(dice, 4, belt; speed_end(dice.signed(4.0)))
}

pub fn random_shape(dice: &mut Dice) -> Shape {
    let shape = vary!(dice, 2, random_form(dice); events(true), sees_sensors(true));
    vary!(dice, 12, shape;
        density(dice.number(0.0, 20.0)), friction(dice.number(0.0, 2.0)), restitution(dice.number(0.0, 1.0)),
        static_friction(dice.number(0.0, 2.0)),
        friction_combine(dice.pick(&RULES)), restitution_combine(dice.pick(&RULES)), rolling_resistance(dice.number(0.0, 0.5)),
        filter(random_filter(dice)), sensor(true), hooks(true), one_way(dice.vector(1.0)), belt(random_belt(dice)), tag(8),
        enabled(false), material_id(3),
    )
}

fn shape<'w>(world: &'w mut World, dice: &mut Dice) -> Result<ShapeMut<'w>> {
    world.shape_mut(dice.shape(world))
}

calls!(|world, dice|
    1 => world.add_shapes(dice.body(world), [random_shape(dice), random_shape(dice)])?,
    5 => world.add_shape(dice.body(world), random_shape(dice))?,
    1 => world.add_shape(dice.body(world), world.shape(dice.shape(world))?.definition())?,
    3 => world.remove_shape(dice.shape(world))?,
    3 => shape(world, dice)?.set_geometry(&random_form(dice))?,
    1 => shape(world, dice)?.set_density(dice.number(0.0, 20.0))?,
    1 => shape(world, dice)?.set_friction(dice.number(0.0, 2.0))?,
    1 => shape(world, dice)?.set_static_friction(dice.maybe(|dice| dice.number(0.0, 2.0)))?,
    1 => shape(world, dice)?.set_friction_combine(dice.maybe(|dice| dice.pick(&RULES))),
    1 => shape(world, dice)?.set_restitution(dice.number(0.0, 1.0))?,
    1 => shape(world, dice)?.set_restitution_combine(dice.maybe(|dice| dice.pick(&RULES))),
    1 => shape(world, dice)?.set_rolling_resistance(dice.number(0.0, 0.5))?,
    3 => shape(world, dice)?.set_filter(random_filter(dice)),
    2 => shape(world, dice)?.set_sensor(dice.flag())?,
    3 => shape(world, dice)?.set_enabled(dice.flag()),
    1 => shape(world, dice)?.set_material_id(dice.below(9) as u16),
    2 => shape(world, dice)?.set_events(dice.flag()),
    1 => shape(world, dice)?.set_hooks(dice.flag()),
    2 => shape(world, dice)?.set_sees_sensors(dice.flag()),
    1 => shape(world, dice)?.set_one_way(dice.maybe(|dice| dice.vector(1.0)))?,
    1 => shape(world, dice)?.set_belts(&(0..dice.below(3)).map(|_| random_belt(dice)).collect::<Vec<_>>())?,
    1 => shape(world, dice)?.set_belt_speed(dice.signed(4.0))?,
    1 => shape(world, dice)?.set_tag(dice.below(9) as u64),
);
