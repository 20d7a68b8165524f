//! Queries. They change nothing, but the twin must give the same answers.

use super::calls;
use super::shapes::{random_form, random_shape};
use crate::dice::{Dice, vary};
use stun2d::{Aabb, Body, BodyType, Probe, QueryFilter, Result, Sweep, Transform, World};

fn filter(world: &World, dice: &mut Dice) -> QueryFilter<'static> {
    vary!(dice, 6, QueryFilter::new();
        mask(dice.pick(&[0, 1, 2])), sensors(true), solids(false), body_types(&[BodyType::Dynamic]),
        without(dice.body(world)), matching(&|collider| collider.shape.tag == 0),
    )
}

fn probe(world: &World, dice: &mut Dice) -> Result<Probe> {
    world.probe(&random_form(dice))
}

fn pose(dice: &mut Dice) -> Transform {
    Transform::new(dice.point(), dice.signed(3.2))
}

fn path(dice: &mut Dice) -> Sweep {
    Sweep::new(pose(dice), pose(dice), dice.vector(1.0))
}

fn random_throw(dice: &mut Dice) -> Body {
    Body::dynamic().at(dice.point()).velocity(dice.vector(10.0)).shape(random_shape(dice))
}

fn list<T>(query: impl FnOnce(&mut Vec<T>) -> Result) -> Result<Vec<T>> {
    let mut found = Vec::new();
    query(&mut found).map(|()| found)
}

calls!(|world, dice|
    1 => world.cast_ray(dice.point(), dice.point(), filter(world, dice))?,
    1 => world.cast_ray_any(dice.point(), dice.point(), filter(world, dice))?,
    1 => list(|hits| world.cast_ray_all(dice.point(), dice.point(), filter(world, dice), hits))?,
    1 => world.cast_shape(&probe(world, dice)?, pose(dice), dice.point(), filter(world, dice))?,
    1 => list(|hits| world.cast_shape_all(&probe(world, dice)?, pose(dice), dice.point(), filter(world, dice), hits))?,
    1 => list(|found| world.overlap_point(dice.point(), filter(world, dice), found))?,
    1 => list(|found| world.overlap_aabb(Aabb::new(dice.point(), dice.point()), filter(world, dice), found))?,
    1 => list(|found| world.overlap_shape(&probe(world, dice)?, pose(dice), filter(world, dice), found))?,
    1 => list(|found| world.overlap_depths(&probe(world, dice)?, pose(dice), filter(world, dice), found))?,
    1 => world.way_out(&probe(world, dice)?, pose(dice), filter(world, dice))?,
    1 => Probe::new(&random_form(dice))?.separation(pose(dice), &probe(world, dice)?, pose(dice))?,
    1 => list(|points| probe(world, dice)?.manifold(pose(dice), &probe(world, dice)?, pose(dice), dice.number(0.0, 2.0), points))?,
    1 => probe(world, dice)?.time_of_impact(path(dice), &probe(world, dice)?, path(dice))?,
    1 => world.predict(&random_throw(dice), dice.pick(&[0, 20, u32::MAX]), dice.number(0.0, 0.04), filter(world, dice))?,
    1 => world.nearest_point(dice.point(), dice.number(0.0, 8.0), filter(world, dice))?,
    1 => world.body(dice.body(world))?.contacts().collect::<Vec<_>>(),
    1 => world.shape(dice.shape(world))?.visitors().collect::<Vec<_>>(),
    1 => world.shape(dice.shape(world))?.visited_sensors().collect::<Vec<_>>(),
);
