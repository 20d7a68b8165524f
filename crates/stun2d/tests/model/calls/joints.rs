//! Calls on joints.

use super::calls;
use crate::dice::{Dice, vary};
use stun2d::{Joint, JointId, JointKind, JointMut, Motor, Result, Spring, World};

fn random_motor(dice: &mut Dice) -> Motor {
    Motor::new(dice.signed(4.0), dice.number(0.0, 100.0))
}

fn random_spring(dice: &mut Dice) -> Spring {
    let (rate, damping) = (dice.number(0.0, 8.0), dice.number(0.0, 2.0));
    let spring = if dice.flag() { Spring::new(rate, damping) } else { Spring::stiffness(40.0 * rate, damping) };
    vary!(dice, 3, spring; target(dice.signed(1.0)))
}

/// A joint that takes a limit, a motor and a spring.
fn driven_joint(world: &World, dice: &mut Dice) -> Joint {
    let (a, b, anchor) = (dice.maybe(|dice| dice.body(world)), dice.body(world), dice.point());
    let joint = match dice.pick(&["revolute", "revolute", "prismatic", "wheel", "distance"]) {
        "revolute" => Joint::revolute(a, b, anchor),
        "prismatic" => Joint::prismatic(a, b, anchor, dice.vector(1.0)),
        "wheel" => Joint::wheel(a, b, anchor, dice.vector(1.0)),
        _ => Joint::distance(a, b, anchor, dice.point()),
    };
    let joint = vary!(dice, 4, joint;
        limit(dice.number(-2.0, 0.0), dice.number(0.0, 2.0)), motor(random_motor(dice)), spring(random_spring(dice)),
    );
    with_options(joint, dice)
}

fn other_joint(world: &World, dice: &mut Dice) -> Joint {
    let (a, b, anchor) = (dice.maybe(|dice| dice.body(world)), dice.body(world), dice.point());
    let joint = match dice.pick(&["rope", "rope", "weld", "elastic", "pulley", "friction", "motor", "target"]) {
        "rope" => vary!(dice, 3, Joint::rope(a, b, anchor, dice.point());
            length(dice.number(0.0, 4.0)), motor(random_motor(dice)), spring(random_spring(dice)), wrap(true),
        ),
        "weld" => vary!(dice, 3, Joint::weld(a, b, anchor); spring(random_spring(dice))),
        "elastic" => vary!(dice, 3, Joint::elastic(a, b, anchor); spring(random_spring(dice))),
        "pulley" => {
            Joint::pulley(a, b, [anchor, dice.point()], [dice.point(), dice.point()]).ratio(dice.number(0.5, 2.5))
        }
        "friction" => {
            Joint::friction(a, b, anchor).max_force(dice.number(0.0, 40.0)).max_torque(dice.number(0.0, 40.0))
        }
        "motor" => vary!(dice, 3, Joint::motor_to(a, b, anchor, dice.signed(3.2)); correction(dice.number(0.0, 1.0))),
        _ => Joint::target(b, anchor, dice.point()),
    };
    with_options(joint, dice)
}

fn gear(world: &World, dice: &mut Dice) -> Joint {
    let [a, b] = [(); 2].map(|()| {
        let gearable =
            world.joints().filter(|joint| matches!(joint.kind(), JointKind::Revolute | JointKind::Prismatic));
        dice.id(gearable.map(|joint| joint.id()), JointId::from_bits)
    });
    with_options(Joint::gear(a, b, dice.signed(2.0)), dice)
}

fn with_options(joint: Joint, dice: &mut Dice) -> Joint {
    vary!(dice, 12, joint;
        anchors(dice.point(), dice.point()), local_anchors(dice.vector(1.0), dice.vector(1.0)), local_axis(dice.vector(1.0)),
        reference_angle(dice.signed(3.2)), break_force(dice.number(0.0, 80.0)), break_torque(dice.number(0.0, 80.0)),
        collide_connected(true), tag(9), enabled(false), local_anchor_b(dice.vector(1.0)),
    )
}

fn joint<'w>(world: &'w mut World, dice: &mut Dice) -> Result<JointMut<'w>> {
    world.joint_mut(dice.joint(world))
}

calls!(|world, dice|
    8 => world.add_joint(driven_joint(world, dice))?,
    5 => world.add_joint(other_joint(world, dice))?,
    4 => world.add_joint(gear(world, dice))?,
    3 => world.remove_joint(dice.joint(world))?,
    1 => joint(world, dice)?.set_limit(dice.maybe(|dice| [dice.signed(2.0), dice.signed(2.0)]))?,
    1 => joint(world, dice)?.set_motor(dice.maybe(random_motor))?,
    1 => joint(world, dice)?.set_spring(dice.maybe(random_spring))?,
    1 => joint(world, dice)?.set_length(dice.maybe(|dice| dice.number(0.0, 4.0)))?,
    1 => joint(world, dice)?.set_wrap(dice.flag())?,
    1 => joint(world, dice)?.set_ratio(dice.maybe(|dice| dice.signed(2.0)))?,
    1 => joint(world, dice)?.set_max_force(dice.maybe(|dice| dice.number(0.0, 40.0)))?,
    1 => joint(world, dice)?.set_max_torque(dice.maybe(|dice| dice.number(0.0, 40.0)))?,
    1 => joint(world, dice)?.set_correction(dice.maybe(|dice| dice.number(0.0, 1.0)))?,
    1 => joint(world, dice)?.set_break_force(dice.maybe(|dice| dice.number(0.0, 80.0)))?,
    1 => joint(world, dice)?.set_break_torque(dice.maybe(|dice| dice.number(0.0, 80.0)))?,
    1 => joint(world, dice)?.set_target(dice.point())?,
    1 => joint(world, dice)?.set_target_angle(dice.signed(3.2))?,
    1 => joint(world, dice)?.set_local_anchors(dice.vector(1.0), dice.vector(1.0))?,
    1 => joint(world, dice)?.set_local_axis(dice.vector(1.0))?,
    1 => joint(world, dice)?.set_reference_angle(dice.signed(3.2))?,
    1 => joint(world, dice)?.set_grounds(dice.point(), dice.point())?,
    3 => joint(world, dice)?.set_enabled(dice.flag()),
    2 => joint(world, dice)?.set_collide_connected(dice.flag()),
    1 => joint(world, dice)?.set_tag(dice.below(9) as u64),
);
