//! Calls on bodies.

use super::calls;
use super::shapes::random_shape;
use crate::dice::{Dice, vary};
use stun2d::{Body, BodyMut, BodyType, Floor, Motor, Result, Tyre, World};

const TYPES: [BodyType; 5] =
    [BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic, BodyType::Dynamic];

fn random_floor(dice: &mut Dice) -> Floor {
    let tyre = Tyre::new(dice.vector(1.0), dice.number(0.0, 10.0)).angle(dice.signed(1.0));
    vary!(dice, 2, Floor::new(dice.number(0.0, 8.0));
        angular_deceleration(dice.number(0.0, 8.0)), tyre(tyre), tyre(tyre.motor(Motor::new(dice.signed(8.0), 20.0))),
    )
}

pub fn random_body(dice: &mut Dice) -> Body {
    let body = Body::new(dice.pick(&TYPES)).at(dice.point());
    let body =
        vary!(dice, 3, body; angle(dice.signed(3.2)), velocity(dice.vector(8.0)), angular_velocity(dice.signed(8.0)));
    let body = vary!(dice, 16, body;
        velocity(dice.vector(300.0)), linear_damping(dice.number(0.0, 4.0)), angular_damping(dice.number(0.0, 4.0)),
        gravity_scale(dice.signed(2.0)), acceleration(dice.vector(8.0)), mass(dice.number(0.1, 200.0)),
        center_of_mass(dice.vector(1.0)), inertia(dice.number(0.0, 4.0)), lock_rotation(true), awake(false),
        can_sleep(false), sleep_speed(dice.number(0.0, 2.0)), enabled(false), cuttable(dice.flag()), tag(7),
        lock_x(true), lock_y(true), max_speed(dice.number(0.0, 8.0)), floor(random_floor(dice)),
    );
    let count = dice.pick(&[0, 1, 1, 1, 1, 1, 2, 3]);
    body.shapes((0..count).map(|_| random_shape(dice)))
}

pub fn body<'w>(world: &'w mut World, dice: &mut Dice) -> Result<BodyMut<'w>> {
    world.body_mut(dice.body(world))
}

calls!(|world, dice|
    30 => world.add_body(random_body(dice))?,
    1 => world.add_body(world.body(dice.body(world))?.definition().at(dice.point()))?,
    6 => world.remove_body(dice.body(world))?,
    2 => body(world, dice)?.set_transform(dice.point(), dice.signed(3.2))?,
    2 => body(world, dice)?.set_position(dice.point())?,
    1 => body(world, dice)?.set_angle(dice.signed(3.2))?,
    4 => body(world, dice)?.move_to(dice.point(), dice.signed(3.2))?,
    2 => body(world, dice)?.set_velocity(dice.vector(8.0))?,
    1 => body(world, dice)?.set_angular_velocity(dice.signed(8.0))?,
    1 => body(world, dice)?.apply_force(dice.vector(100.0))?,
    1 => body(world, dice)?.apply_force_at(dice.vector(100.0), dice.point())?,
    1 => body(world, dice)?.apply_torque(dice.signed(100.0))?,
    1 => body(world, dice)?.clear_forces(),
    1 => body(world, dice)?.apply_impulse(dice.vector(8.0))?,
    1 => body(world, dice)?.apply_impulse_at(dice.vector(8.0), dice.point())?,
    1 => body(world, dice)?.apply_angular_impulse(dice.signed(8.0))?,
    1 => body(world, dice)?.drop_through(),
    2 => body(world, dice)?.scale(dice.vector(2.0))?,
    2 => body(world, dice)?.scale(dice.pick(&[[-1.0, 1.0], [0.5, -0.5], [1.5, 1.5]]))?,
    5 => world.ignore_pair(dice.body(world), dice.body(world), dice.pick(&[true, true, false]))?,
    1 => world.is_pair_ignored(dice.body(world), dice.body(world))?,
    1 => world.ignored_pairs().collect::<Vec<_>>(),
    1 => world.body(dice.body(world))?.ignored_bodies().collect::<Vec<_>>(),
    5 => body(world, dice)?.set_body_type(dice.pick(&TYPES)),
    4 => body(world, dice)?.set_enabled(dice.flag()),
    5 => body(world, dice)?.set_awake(dice.pick(&[false, false, true])),
    1 => body(world, dice)?.set_can_sleep(dice.flag()),
    1 => body(world, dice)?.set_sleep_speed(dice.number(0.0, 2.0))?,
    1 => body(world, dice)?.set_linear_damping(dice.number(0.0, 4.0))?,
    1 => body(world, dice)?.set_angular_damping(dice.number(0.0, 4.0))?,
    1 => body(world, dice)?.set_gravity_scale(dice.signed(2.0))?,
    1 => body(world, dice)?.set_acceleration(dice.vector(8.0))?,
    1 => body(world, dice)?.set_mass(dice.maybe(|dice| dice.number(0.1, 200.0)))?,
    1 => body(world, dice)?.set_center_of_mass(dice.maybe(|dice| dice.vector(1.0)))?,
    1 => body(world, dice)?.set_inertia(dice.maybe(|dice| dice.number(0.0, 4.0)))?,
    1 => body(world, dice)?.set_lock_rotation(dice.flag()),
    1 => body(world, dice)?.set_lock_x(dice.flag()),
    1 => body(world, dice)?.set_lock_y(dice.flag()),
    1 => body(world, dice)?.set_max_speed(dice.maybe(|dice| dice.number(0.0, 8.0)))?,
    2 => body(world, dice)?.set_floor(dice.maybe(random_floor))?,
    1 => body(world, dice)?.set_tyre(dice.below(2), dice.signed(1.0), dice.maybe(|dice| Motor::new(dice.signed(8.0), 20.0)))?,
    1 => body(world, dice)?.set_cuttable(dice.maybe(|dice| dice.flag())),
    1 => body(world, dice)?.set_tag(dice.below(9) as u64),
);
