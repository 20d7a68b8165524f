//! A small world that uses every feature, and a script that keeps editing it.
//!
//! `format-1.snapshot` is this world after [`SAVED_AT`] steps and the edits that follow them. Keep it as it is: later
//! features belong in a fixture of their own.

use crate::common::*;
use stun2d::*;

/// The steps that the script lasts, and after which the committed snapshot was taken.
pub const STEPS: u64 = 150;
pub const SAVED_AT: u64 = 60;

/// The tags of the bodies that tests ask about.
pub mod tag {
    pub const GROUND: u64 = 1;
    pub const SHELF: u64 = 2;
    pub const STACK: [u64; 3] = [3, 4, 5];
    pub const PARCEL: u64 = 6;
    pub const RAFT: u64 = 7;
    pub const HERO: u64 = 8;
    pub const LIFT: u64 = 9;
    pub const VASE: u64 = 10;
    pub const LOG: u64 = 11;
    pub const ROCK: u64 = 12;
    pub const GHOST: u64 = 13;
    pub const BELT: u64 = 14;
    pub const FRAME: u64 = u64::MAX;
}

pub fn tagged(world: &World, tag: u64) -> BodyId {
    world.bodies().find(|body| body.tag() == tag).unwrap_or_else(|| panic!("no body has the tag {tag}")).id()
}

pub fn build() -> Result<World> {
    let mut world = World::with_settings(Settings::new().gravity([0.0, -G]).hit_speed(0.5).max_speed(120.0))?;
    world.set_bounds(Aabb::new([-100.0, -20.0], [100.0, 60.0]))?;
    add_fluids(&mut world)?;
    add_level(&mut world)?;
    add_things(&mut world)?;
    add_joints(&mut world)?;
    Ok(world)
}

fn add_fluids(world: &mut World) -> Result {
    world.set_air(Air::default().wind([1.0, 0.0]))?;
    let drained = world.add_water(Water::rect([0.0, 50.0], [1.0, 51.0]))?;
    world.add_water(Water::rect([50.0, -6.0], [60.0, 0.0]).entry_damping(EntryDamping::new(0.7, 0.3, 0.7)).tag(77))?;
    let river = Water::polygon([[58.0, 0.0], [62.0, -6.0], [75.0, -6.0], [80.0, 0.0]]);
    world.add_water(river.current([0.5, 0.0]).wave(Wave::new(0.1, 4.0)))?;
    world.remove_water(drained)?;
    world.add_field(Field::uniform([-48.0, 0.0], [-44.0, 5.0], [0.0, 14.0]).mask(1))?;
    world.add_field(Field::radial_within([-46.0, 8.0], 3.0, 6.0, Falloff::Linear)).map(drop)
}

fn add_level(world: &mut World) -> Result {
    let fixed = |x: f32, y: f32, tag: u64| Body::fixed().at([x, y]).tag(tag);
    world.add_body(fixed(0.0, -0.5, tag::GROUND).shape(Shape::rect(100.0, 1.0)))?;
    world.add_body(fixed(-40.0, 2.5, tag::SHELF).shape(Shape::rect(3.0, 1.0)))?;
    let belt = Shape::rect(12.0, 0.5).belt(Belt::face(Vec2::Y, 2.0)).belt(Belt::arc(3.2, 6.0, 1.0).speed_end(3.0));
    world.add_body(fixed(-28.0, 1.75, tag::BELT).shape(belt).shape(Shape::rect(12.0, 3.0).sensor(true).tag(21)))?;
    let ramp = Shape::chain([[-20.0, 3.0], [-18.0, 1.0], [-16.0, 0.5], [-14.0, 1.0]]).one_sided(true);
    world.add_body(fixed(0.0, 0.0, 0).shape(ramp).shape(Shape::segment([-12.0, 1.0], [-8.0, 1.0]).one_way(Vec2::Y)))?;
    world.add_body(fixed(10.0, 1.0, tag::ROCK).cuttable(true).shape(Shape::rect(3.0, 2.0))).map(drop)
}

fn add_things(world: &mut World) -> Result {
    let dynamic = |x: f32, y: f32| Body::dynamic().at([x, y]);
    for (level, tag) in tag::STACK.into_iter().enumerate() {
        world.add_body(dynamic(-40.0, 3.5 + level as f32).tag(tag).shape(Shape::rect(1.0, 1.0).events(true)))?;
    }
    world.add_body(dynamic(-33.0, 2.25).tag(tag::PARCEL).shape(Shape::rect(1.0, 0.5).events(true).density(3.0)))?;
    world.add_body(dynamic(53.0, 0.0).tag(tag::RAFT).shape(Shape::rect(4.0, 1.0).density(0.5)))?;
    let hull = [[-1.0, 0.5], [-0.6, -0.5], [0.6, -0.5], [1.0, 0.5]];
    world.add_body(dynamic(59.5, 1.0).hull(hull).shape(Shape::capsule([-0.6, -0.4], [0.6, -0.4], 0.1)))?;
    let figure = Shape::capsule([0.0, 0.3], [0.0, 1.3], 0.3);
    let character = Character::new().step_height(0.4).push_force(f32::INFINITY);
    world.add_body(Body::kinematic().at([-10.0, 1.0]).tag(tag::HERO).shape(figure).character(character))?;
    world.add_body(unit_box(-7.0, 0.5))?;
    world.add_body(Body::kinematic().at([0.0, 1.0]).tag(tag::LIFT).shape(Shape::rect(3.0, 0.4)))?;
    world.add_body(unit_box(0.0, 1.7).lock_rotation(true).linear_damping(0.1).angular_damping(0.2))?;
    world.add_body(unit_box(0.0, 2.7).mass(500.0).center_of_mass([0.1, 0.0]).inertia(80.0))?;
    world.add_body(dynamic(4.0, 9.0).tag(tag::VASE).fragile(Fragile::new(4.0, 4)).shape(Shape::rect(0.6, 1.0)))?;
    let elbow = Shape::polygon([[-1.0, 0.0], [1.0, 0.0], [1.0, 0.5], [-0.5, 0.5], [-0.5, 1.0], [-1.0, 1.0]]);
    world.add_body(dynamic(6.5, 0.1).tag(tag::LOG).shape(elbow.rounded(0.05).events(true)))?;
    let frame = Shape::rect(2.0, 2.0).hole([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]);
    world.add_body(dynamic(14.0, 1.0).tag(tag::FRAME).shape(frame.filter(Filter::new().category(3).group(-2))))?;
    let ball = Shape::circle(0.3).restitution(0.6).restitution_combine(Combine::Average).rolling_resistance(0.05);
    world.add_body(dynamic(-19.0, 4.0).shape(ball.clone()).shape(Shape::circle(1.0).sensor(true)))?;
    world.add_body(dynamic(-46.0, 1.0).gravity_scale(0.8).acceleration([0.0, 0.5]).shape(ball.clone()))?;
    world.add_body(dynamic(90.0, 0.0).velocity([30.0, 0.0]).can_sleep(false).shape(ball))?;
    world.add_body(unit_box(17.0, 3.0).tag(tag::GHOST).enabled(false)).map(drop)
}

fn add_joints(world: &mut World) -> Result {
    let mut disc = |x: f32, y: f32| add(world, Body::dynamic().at([x, y]).shape(Shape::circle(0.4)));
    let [a, b, c, d, e, f, g, h, i] = [20.0, 22.0, 24.0, 26.0, 28.0, 30.0, 32.0, 34.0, 36.0].map(|x| disc(x, 6.0));
    let wheels = [disc(42.0, 3.0), disc(44.0, 3.0)];
    let crank = world.add_joint(Joint::revolute(None, a, [20.0, 6.0]).motor(Motor::new(9.0, 100.0)).tag(31))?;
    let rack = world.add_joint(Joint::prismatic(None, b, [22.0, 6.0], Vec2::Y).limit(-1.0, f32::INFINITY))?;
    let spare = world.add_joint(Joint::weld(a, b, [21.0, 6.0]))?;
    for joint in [
        Joint::gear(crank, rack, -10.0),
        Joint::wheel(None, c, [24.0, 6.0], Vec2::Y).spring(Spring::new(2.0, 0.3)),
        Joint::distance(c, d, [24.0, 6.0], [26.0, 6.0]),
        Joint::rope(None, d, [27.0, 8.0], [26.0, 6.0]).length(3.0).break_force(8.0),
        Joint::rope(None, g, [32.0, 8.0], [32.0, 6.0]).length(2.2),
        Joint::pulley(e, f, [[28.0, 6.0], [30.0, 6.0]], [[28.0, 9.0], [30.0, 9.0]]).ratio(1.2),
        Joint::friction(None, g, [32.0, 6.0]).max_force(4.0).max_torque(1.0),
        Joint::motor_to(None, h, [34.0, 7.0], 1.0).max_force(50.0).correction(0.1),
        Joint::target(i, [36.0, 6.0], [37.0, 7.0]).max_force(60.0),
        Joint::weld(h, i, [35.0, 6.0]).spring(Spring::new(3.0, 0.5)).collide_connected(true),
        Joint::revolute(None, wheels[0], [42.0, 3.0]).motor(Motor::new(-3.0, 50.0)),
        Joint::revolute(None, wheels[1], [44.0, 3.0]),
    ] {
        world.add_joint(joint)?;
    }
    world.remove_joint(spare)?;
    world.add_track(Track::new(wheels, 16, 0.08).tag(41)).map(drop)
}

/// The edits that come before the next step.
pub fn edit(world: &mut World) -> Result {
    let (step, hero, lift) = (world.step_count(), tagged(world, tag::HERO), tagged(world, tag::LIFT));
    let (frame, ghost) = (tagged(world, tag::FRAME), tagged(world, tag::GHOST));
    let x = world.body(lift)?.position().x;
    world.body_mut(lift)?.move_to([x, 1.0 + 0.005 * step as f32], 0.0)?;
    match step {
        5 => world.character_mut(hero)?.drop_through(),
        20 => world.character_mut(hero)?.walk(2.0)?,
        30 => _ = world.carve(&Shape::circle(0.7).offset([10.0, 2.0]))?,
        SAVED_AT => {
            world.slice([6.6, -0.01], [6.8, 2.0])?;
            world.body_mut(frame)?.apply_force_at([0.0, 60.0], [15.0, 1.0])?;
            world.character_mut(hero)?.jump(4.0)?;
        }
        70 => world.body_mut(ghost)?.set_enabled(true),
        80 => _ = world.explode(Explosion::new([8.0, 0.5], 4.0, 5.0))?,
        90 => world.body_mut(ghost)?.set_body_type(BodyType::Static),
        100 => _ = world.add_body(unit_box(-40.2, 6.6))?,
        110 => world.body_mut(ghost)?.set_body_type(BodyType::Dynamic),
        120 => world.shift_origin([16.0, 0.0])?,
        _ => {}
    }
    Ok(())
}

/// Takes a step and makes the edits that follow it, so that some are always waiting. Gives the step's events.
pub fn advance(world: &mut World) -> Vec<Event> {
    world.step(DT).unwrap();
    edit(world).unwrap();
    world.events().to_vec()
}

/// The world after so many steps, with the edits that follow them.
pub fn after(steps: u64) -> World {
    let mut world = build().unwrap();
    (0..steps).for_each(|_| _ = advance(&mut world));
    world
}

/// The hash and the events after each of the next steps.
pub fn replay(world: &mut World, steps: u64) -> Vec<(Vec<Event>, u64)> {
    (0..steps).map(|_| (advance(world), world.state_hash())).collect()
}
