//! Calls on cords.

use super::calls;
use super::shapes::random_filter;
use crate::dice::{Dice, vary};
use stun2d::{Cord, CordId, World};

fn random_cord(world: &World, dice: &mut Dice) -> Cord {
    let (anchor, thickness) = (dice.point(), dice.number(0.02, 0.2));
    let cord = if dice.one_in(4) {
        Cord::hanging(anchor, dice.number(0.5, 3.0), thickness)
    } else {
        Cord::new(anchor, dice.point(), thickness)
    };
    let cord = vary!(dice, 2, cord.links(dice.pick(&[0, 2, 3, 5, 8, 8, u32::MAX]));
        a(dice.body(world)), b(dice.body(world)),
    );
    vary!(dice, 6, cord;
        length(dice.number(2.0, 16.0)), loose_a(dice.flag()), loose_b(dice.flag()), damping(dice.number(0.0, 2.0)),
        density(dice.number(0.0, 4.0)), friction(dice.number(0.0, 2.0)), filter(random_filter(dice)),
        break_force(dice.number(0.0, 400.0)), cuttable(dice.flag()), tag(6),
    )
}

fn cord(world: &World, dice: &mut Dice) -> CordId {
    dice.id(world.cords().map(|cord| cord.id()), CordId::from_bits)
}

calls!(|world, dice|
    3 => world.add_cord(random_cord(world, dice))?,
    1 => world.remove_cord(cord(world, dice))?,
    1 => world.cord(cord(world, dice)).map(|it| (it.links().count(), it.joints().count(), it.ties(), it.is_whole()))?,
    1 => world.cord(cord(world, dice))?.strands_at(dice.number(0.0, 1.0)).collect::<Vec<_>>(),
);
