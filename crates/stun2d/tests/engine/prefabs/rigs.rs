//! Seeded mechanisms with no symmetry, which between them use all that a prefab can hold.

use super::*;
use fastrand::Rng;

pub type Rig = fn(&mut World, &mut Rng) -> Result;

pub const RIGS: [(&str, Rig); 10] = [
    ("arm", arm),
    ("gears", gears),
    ("hoists", hoists),
    ("car", car),
    ("conveyors", conveyors),
    ("linked", linked),
    ("top_down", top_down),
    ("harbour", harbour),
    ("walkers", walkers),
    ("grapple", grapple),
];

/// Within a fifth of `value`.
fn about(random: &mut Rng, value: f32) -> f32 {
    value * (0.8 + 0.4 * random.f32())
}

fn disc(world: &mut World, x: f32, y: f32) -> BodyId {
    add(world, Body::dynamic().at([x, y]).shape(Shape::circle(0.4)))
}

/// All the rigs, side by side.
pub fn everything(seed: u64) -> World {
    let (mut world, mut random) = (earth(), Rng::with_seed(seed));
    for (_, rig) in RIGS {
        rig(&mut world, &mut random).unwrap();
        world.shift_origin([40.0, 0.0]).unwrap();
    }
    world
}

fn arm(world: &mut World, random: &mut Rng) -> Result {
    let [upper, lower, hand, tool] = [1.0, 3.0, 5.0, 7.0].map(|x| {
        let wedge = Shape::polygon([[-1.0, -0.1], [1.0, -0.2], [0.2, 0.0], [0.5, 0.3]]);
        add(world, Body::dynamic().at([x, 0.0]).angle(about(random, 0.2)).angular_damping(2.0).shape(wedge))
    });
    world.body_mut(hand)?.set_linear_damping(1.0)?;
    let shoulder = Joint::revolute(None, upper, [0.0, 0.0]).limit(-0.1, about(random, 0.8));
    world.add_joint(shoulder.motor(Motor::new(0.6, 200.0)))?;
    world.add_joint(Joint::revolute(upper, lower, [2.0, 0.0]).reference_angle(0.1).limit(about(random, -0.5), 2.0))?;
    let spring = Spring::stiffness(about(random, 40.0), 0.7).target(0.9);
    world.add_joint(Joint::revolute(lower, hand, [4.0, 0.0]).spring(spring))?;
    world.add_joint(Joint::weld(hand, tool, [6.0, 0.0]).spring(Spring::new(2.0, 0.7).target(-0.4))).map(drop)
}

fn gears(world: &mut World, random: &mut Rng) -> Result {
    let [crank, wheel, rack, lift] = [0.0, 2.0, 4.0, 8.0].map(|x| disc(world, x, 0.0));
    let motor = Motor::new(about(random, 12.0), about(random, 4.0));
    let crank = world.add_joint(Joint::revolute(None, crank, [0.0, 0.0]).motor(motor).limit(-1.0, 9.0))?;
    let wheel = world.add_joint(Joint::revolute(None, wheel, [2.0, 0.1]))?;
    let rack = world.add_joint(Joint::prismatic(None, rack, [4.0, 0.0], [1.0, 2.0]))?;
    world.add_joint(Joint::gear(crank, wheel, about(random, 2.0)))?;
    world.add_joint(Joint::gear(crank, rack, about(random, -5.0)))?;
    let rail = Joint::prismatic(None, lift, [8.0, 0.0], [2.0, 1.0]).limit(-0.2, about(random, 1.0));
    world.add_joint(rail.motor(Motor::new(0.8, 30.0))).map(drop)
}

fn hoists(world: &mut World, random: &mut Rng) -> Result {
    let [a, b, c, d, e, f, g] = [0.0, 2.0, 5.0, 8.0, 11.0, 14.0, 17.0].map(|x| disc(world, x, 0.0));
    let point = add(world, Body::dynamic().at([20.0, 0.0]));
    let heavy = Body::dynamic().at([23.0, 0.0]).mass(3.0).inertia(2.0).center_of_mass([0.3, 0.1]).angular_damping(1.0);
    let heavy = add(world, heavy);
    for joint in [
        Joint::pulley(a, b, [[0.0, 0.0], [2.0, 0.0]], [[0.2, 4.0], [2.0, 5.0]]).ratio(about(random, 1.05)),
        Joint::rope(None, c, [5.5, 4.0], [5.0, 0.0]).motor(Motor::new(about(random, -0.7), 20.0)),
        Joint::distance(None, d, [8.3, 3.0], [8.0, 0.0]).spring(Spring::new(1.0, 0.3).target(2.0)),
        Joint::motor_to(None, e, [12.0, 1.0], about(random, 1.0)).max_force(9.0).max_torque(0.1).correction(0.05),
        Joint::target(f, [14.0, 0.0], [15.0, 1.0]).spring(Spring::new(1.0, 0.7)).max_force(20.0),
        Joint::friction(None, g, [17.1, 0.0]).max_force(about(random, 4.0)).max_torque(0.4),
        Joint::distance(None, point, [20.5, 2.0], [20.0, 0.0]).spring(Spring::stiffness(20.0, 0.3)),
        Joint::revolute(None, heavy, [23.0, 1.0]),
    ] {
        world.add_joint(joint)?;
    }
    Ok(())
}

fn car(world: &mut World, random: &mut Rng) -> Result {
    add(world, Body::fixed().shape(Shape::chain([[-5.0, -0.4], [3.0, -0.4], [15.0, 0.8]]).one_sided(true)));
    let chassis = add(world, Body::dynamic().at([0.0, 0.6]).shape(Shape::rect(2.4, 0.3).offset([0.2, 0.0])));
    for x in [-1.0, 1.0] {
        let wheel = Joint::wheel(chassis, disc(world, x, 0.0), [x, 0.0], [0.2, 1.0]).limit(-0.1, 0.2);
        world.add_joint(wheel.spring(Spring::new(4.0, 0.7)).motor(Motor::new(about(random, -6.0), 1.0)))?;
    }
    Ok(())
}

fn conveyors(world: &mut World, random: &mut Rng) -> Result {
    let ramp = Belt::arc(0.05, 3.0, about(random, 1.0)).speed_end(2.0);
    for (y, belt) in [(0.0, Belt::face([0.1, 1.0], about(random, 2.0))), (3.0, ramp)] {
        add(world, Body::fixed().at([0.0, y]).shape(Shape::rect(16.0, 1.0).belt(belt)));
        add(world, unit_box(-2.0, y + 1.0));
    }
    // The puck passes the gate, and its acceleration brings it back to rest against it.
    add(world, Body::fixed().at([0.0, 8.0]).shape(Shape::rect(0.2, 2.0).one_way(Vec2::X)));
    let puck = Body::dynamic().at([-1.0, 8.0]).velocity([5.0, 0.0]).gravity_scale(0.0).acceleration([-5.0, 0.0]);
    world.add_body(puck.shape(Shape::circle(0.2))).map(drop)
}

fn linked(world: &mut World, random: &mut Rng) -> Result {
    let wheels = [0.0, 2.0].map(|x| disc(world, x, 0.0));
    let motor = Motor::new(about(random, -2.0), 50.0);
    world.add_joint(Joint::revolute(None, wheels[0], [0.0, 0.0]).motor(motor))?;
    world.add_joint(Joint::revolute(None, wheels[1], [2.0, 0.0]).motor(motor))?;
    world.add_track(Track::new(wheels, 20, 0.08).friction(1.0))?;
    let lamp = disc(world, 7.0, -2.4);
    world.body_mut(lamp)?.set_angular_damping(3.0)?;
    world.add_cord(Cord::new([6.0, 0.0], [7.0, -2.0], 0.06).b(lamp).links(8).damping(about(random, 2.0))).map(drop)
}

fn top_down(world: &mut World, random: &mut Rng) -> Result {
    let front = Tyre::new([1.0, 0.1], 9.0).angle(about(random, 0.3));
    let rear = Tyre::new([-1.0, 0.0], 9.0).motor(Motor::new(about(random, 3.0), 8.0));
    let flat = Body::dynamic().gravity_scale(0.0);
    add(world, flat.clone().shape(Shape::rect(3.0, 1.5)).floor(Floor::new(0.0).tyre(front).tyre(rear)));
    let puck = flat.clone().at([0.0, -8.0]).angular_velocity(4.0).shape(Shape::circle(0.3));
    add(world, puck.floor(Floor::new(2.0).angular_deceleration(3.0)));
    world.add_field(Field::floor([-1.0, -10.0], [9.0, -6.0], [about(random, 1.5), 0.2], 0.8))?;
    add(world, flat.at([0.0, -14.0]).lock_y(true).max_speed(2.0).shape(Shape::circle(0.3)));
    world.add_field(Field::uniform([-1.0, -16.0], [9.0, -12.0], [about(random, 3.0), 1.0])).map(drop)
}

fn harbour(world: &mut World, random: &mut Rng) -> Result {
    world.add_water(Water::rect([-3.0, -4.0], [9.0, 0.0]).current([about(random, 1.0), 0.0]))?;
    let hull = [[-1.0, 0.5], [-1.0, -0.5], [0.6, -0.5], [1.6, 0.5]];
    add(world, Body::dynamic().hull(hull).shape(Shape::capsule([-0.6, -0.3], [0.6, -0.3], 0.2).density(2.0)));
    let moon = Body::dynamic().at([3.0, 9.0]).velocity([0.0, about(random, 3.0)]).gravity_scale(0.0);
    add(world, moon.shape(Shape::circle(0.2)));
    world.add_field(Field::radial_within([1.0, 9.0], 6.0, 20.0, Falloff::InverseSquare)).map(drop)
}

fn walkers(world: &mut World, random: &mut Rng) -> Result {
    for (y, is_physical) in [(0.0, false), (5.0, true)] {
        let step = Shape::rect(8.0, 0.25).offset([6.0, 0.125]);
        add(world, Body::fixed().at([0.0, y]).shape(Shape::rect(24.0, 1.0).offset([0.0, -0.5])).shape(step));
        let figure = Body::kinematic().at([0.0, y]).shape(Shape::capsule([0.0, 0.3], [0.0, 1.3], 0.3));
        let walker = add(world, figure.character(Character::new().physical(is_physical)));
        world.character_mut(walker)?.walk(about(random, if is_physical { -2.0 } else { 2.0 }))?;
    }
    Ok(())
}

fn grapple(world: &mut World, random: &mut Rng) -> Result {
    add(world, Body::fixed().at([0.0, -1.0]).shape(Shape::rect(0.4, 0.4)));
    let swinger = disc(world, 2.0, -3.5);
    world.body_mut(swinger)?.set_velocity([about(random, -5.0), -2.5])?;
    world.add_joint(Joint::rope(None, swinger, [0.0, 0.0], [2.0, -3.5]).wrap(true)).map(drop)
}
