//! Outlines that are drawn, traced and simplified, and then made into bodies.

use super::calls;
use super::shapes::random_points;
use crate::dice::Dice;
use stun2d::{Body, Outline, Result, Shape};

fn drawn(dice: &mut Dice) -> Result<Outline> {
    let outline = Outline::new(random_points(dice, 5))?;
    if dice.flag() { outline.with_holes([[(); 3].map(|()| dice.vector(0.5))]) } else { Ok(outline) }
}

fn traced(dice: &mut Dice) -> Result<Vec<Outline>> {
    let alpha: Vec<u8> = (0..dice.pick(&[0, 12, 24, 36])).map(|_| dice.pick(&[0, 128, 255, 255])).collect();
    let width = dice.pick(&[0, 1, 4, 6, 6, 7, usize::MAX]);
    Outline::trace(&alpha, width, dice.pick(&[0, 128, 255]), [dice.signed(0.5), dice.signed(0.5)])
}

fn body_of(outlines: Vec<Outline>, dice: &mut Dice) -> Result<Body> {
    let mut body = Body::dynamic().at(dice.point());
    for outline in outlines {
        body = body.shape(Shape::from(outline.simplified(dice.number(0.0, 0.4))?));
    }
    Ok(body)
}

calls!(|world, dice|
    1 => drawn(dice).map(|it| (it.area(), it.centroid(), it.aabb(), it.triangles(), it.contains(dice.vector(1.0))))?,
    1 => world.shape(dice.shape(world))?.geometry().outline(dice.number(0.001, 0.1))?,
    1 => world.add_body(body_of(vec![drawn(dice)?], dice)?)?,
    1 => world.add_body(body_of(traced(dice)?, dice)?)?,
);
