//! Writes snapshots and a scene file, and a description of each. `.ci/write-stored-data` builds it with the last release.
//!
//! Values differ from their defaults and from their neighbours, so that a reader cannot skip or swap them unseen.

#[path = "../../crates/stun2d-scene/tests/stored_data/describe.rs"]
mod describe;

use std::{fs, path::Path};
use stun2d::*;
use stun2d_scene::{Scene, Stage};

const DT: f32 = 1.0 / 60.0;
const INFINITY: f32 = f32::INFINITY;

pub fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(&std::env::args().nth(1).ok_or("give a folder")?).join(env!("CARGO_PKG_VERSION"));
    let write = |name: &str, contents: &[u8]| fs::write(folder.join(name), contents);

    let world = definitions()?;
    write("definitions.snapshot", &world.save(b"\0slot \xff"))?;
    write("definitions.txt", describe::world(&world).as_bytes())?;

    let world = overflow()?;
    write("overflow.snapshot", &world.save(&[]))?;
    write("overflow.txt", describe::world(&world).as_bytes())?;

    let mut world = under_way()?;
    write("under-way.snapshot", &world.save(&[]))?;
    write("under-way.txt", describe::world(&world).as_bytes())?;
    write("under-way-sequel.txt", describe::sequel(|| world.step(DT).map(|()| world.clone()).unwrap()).as_bytes())?;

    // The scene is its own source: the release reads it, and writes it back.
    let json = Scene::parse(fs::read(folder.join("every-key.json"))?)?.to_json();
    write("every-key.json", json.as_bytes())?;
    let mut stage = Stage::new(&Scene::parse(json)?)?;
    write("every-key.txt", describe::stage(&stage).as_bytes())?;
    let sequel = describe::sequel(|| stage.step().map(|()| stage.world().clone()).unwrap());
    write("every-key-sequel.txt", sequel.as_bytes())?;
    write("stage.snapshot", &stage.save())?;
    write("stage.txt", describe::stage(&stage).as_bytes())?;
    Ok(())
}

/// A paused world with every option of every kind of thing, and freed ids of each kind.
fn definitions() -> Result<World> {
    let settings = Settings::new().gravity([0.5, -9.0]).units_per_meter(2.0).substeps(7).work_budget(12_345);
    let mut world = World::with_settings(settings.sleep(false).hit_speed(0.75).max_speed(321.0))?;
    world.set_bounds(Aabb::new([-300.0, -200.0], [400.0, 500.0]))?;
    add_fluids(&mut world)?;
    add_shapes(&mut world)?;
    add_joints(&mut world)?;
    add_tracks(&mut world)?;
    (0..20).try_for_each(|_| world.step(DT))?;
    world.shift_origin([3.25, -1.5])?;
    // After a change of speed, a belt's distance is no longer its speed times the time.
    let belt = world.shapes().find(|shape| shape.belts().len() == 1).unwrap().id();
    world.shape_mut(belt)?.set_belt_speed(-4.5)?;
    (0..5).try_for_each(|_| world.step(DT))?;
    let hinge = world.tracks().last().unwrap().hinges().nth(2).unwrap().id();
    world.remove_joint(hinge)?;
    free_ids(&mut world)?;
    world.set_paused(true);
    Ok(world)
}

fn add_fluids(world: &mut World) -> Result {
    world.set_air(Air::new(0.003).wind([1.5, -0.25]).drag(0.8).viscosity(0.07).added_mass(0.6))?;
    let drained = world.add_water(Water::rect([0.0, 0.0], [1.0, 1.0]))?;
    let sea = Water::rect([100.0, -9.0], [120.0, 1.0]).density(1.1).drag(1.2).viscosity(1.3).added_mass(0.4);
    let sea = sea.current([0.5, 0.1]).wave(Wave::new(0.2, 7.0)).wave(Wave::new(0.1, 3.0).speed(-1.5));
    world.add_water(sea.entry_damping(EntryDamping::new(0.7, 0.3, 0.5)).tag(u64::MAX))?;
    // The last region then has the first id. Where regions overlap, their order matters.
    world.remove_water(drained)?;
    world.add_water(
        Water::polygon([[118.0, 0.0], [122.0, -6.0], [135.0, -5.0], [140.0, 0.0]]).wave(Wave::new(0.3, 5.0)),
    )?;

    let removed = world.add_field(Field::radial([0.0, 0.0], 1.0, Falloff::None))?;
    world.add_field(Field::uniform([-48.0, 1.0], [-44.0, 5.0], [2.0, 14.0]).mask(1 << 63 | 5))?;
    world.remove_field(removed)?;
    world.add_field(Field::radial([-90.0, 80.0], -0.125, Falloff::None).mask(8))?;
    world.add_field(Field::radial_within([-46.0, 8.0], 3.0, 6.0, Falloff::Linear))?;
    world.add_field(Field::radial([-70.0, 9.0], 11.0, Falloff::InverseSquare)).map(drop)
}

fn add_shapes(world: &mut World) -> Result {
    let belts = Shape::rect(6.0, 0.5).belt(Belt::face([0.6, 0.8], 2.0)).belt(Belt::arc(3.2, 6.0, 1.0).speed_end(3.0));
    let level = [
        belts.belt(Belt::arc(0.1, 0.2, 0.5)).belt(Belt::new(-1.0)).rounded(0.125),
        Shape::circle(0.75).offset([6.0, 0.5]).belt(Belt::new(1.5)).friction_combine(Combine::GeometricMean),
        Shape::segment([8.0, 1.0], [11.0, 1.5]).one_way([-0.6, 0.8]).friction_combine(Combine::Average),
        Shape::chain([[12.0, 3.0], [13.0, 1.0], [15.0, 0.5], [17.0, 1.0]])
            .one_sided(true)
            .friction_combine(Combine::Min),
        Shape::chain([[18.0, 0.0], [21.0, 0.0], [20.0, 2.0]]).closed(true).friction_combine(Combine::Multiply),
        Shape::rect(1.0, 2.0).offset([24.0, 0.0]).angle(0.3).sensor(true).friction_combine(Combine::Max),
    ];
    world.add_body(Body::fixed().at([-20.0, -30.0]).angle(0.1).cuttable(true).tag(1).shapes(level))?;

    let material = Shape::capsule([-0.5, 0.1], [0.7, 0.2], 0.3).density(2.5).friction(0.35).restitution(0.45);
    let material = material.rolling_resistance(0.05).friction_combine(Combine::Min).restitution_combine(Combine::Max);
    let filter = Filter::new().category(1 << 40 | 2).mask(!4).group(i32::MIN);
    let moving = Body::dynamic().at([-60.0, 20.0]).angle(2.5).velocity([1.25, 3.5]).angular_velocity(-7.0);
    let moving = moving.linear_damping(0.15).angular_damping(0.25).gravity_scale(-0.5).acceleration([0.3, 0.9]);
    let moving = moving.sleep_speed(0.02).mass(4.5).center_of_mass([0.1, -0.2]).inertia(1.75).tag(u64::MAX);
    world.add_body(moving.shape(material.filter(filter).events(true).tag(u64::MAX - 1)))?;

    // Each flag is set on a body of its own.
    let ball = |x: f32| Body::dynamic().at([x, 40.0]).shape(Shape::circle(0.5));
    world.add_body(ball(0.0).bullet(true).mass(3.0))?;
    world.add_body(ball(3.0).lock_rotation(true).center_of_mass([0.25, 0.0]))?;
    world.add_body(ball(6.0).can_sleep(false).inertia(9.0))?;
    world.add_body(ball(9.0).cuttable(false).fragile(Fragile::new(6.5, 5)))?;
    world.add_body(ball(12.0).enabled(false).velocity([1.0, 2.0]))?;
    world.add_body(Body::dynamic().at([15.0, 40.0]))?;
    let hooked = Shape::rect(2.0, 0.4).hooks(true).filter(Filter::new().group(7));
    world.add_body(Body::kinematic().at([20.0, 40.0]).velocity([0.5, 0.0]).angular_velocity(0.2).shape(hooked))?;

    let elbow = Shape::polygon([[-1.0, 0.0], [1.0, 0.0], [1.0, 0.5], [-0.5, 0.5], [-0.5, 1.0], [-1.0, 1.0]]);
    let frame = Shape::rect(4.0, 2.0).hole([[-1.5, -0.5], [-0.5, -0.5], [-1.0, 0.5]]);
    let frame = frame.hole([[0.5, -0.5], [1.5, -0.5], [1.5, 0.5], [0.5, 0.5]]).filter(Filter::new().group(-2));
    world.add_body(Body::dynamic().at([30.0, 40.0]).shape(elbow.rounded(0.05).offset([0.0, 2.0])).shape(frame))?;
    let hull = [[-1.0, 0.5], [-0.6, -0.5], [0.6, -0.5], [1.0, 0.5]];
    world.add_body(Body::dynamic().at([110.0, 1.0]).hull(hull).shape(Shape::capsule(
        [-0.6, -0.4],
        [0.6, -0.4],
        0.1,
    )))?;
    Ok(())
}

fn add_joints(world: &mut World) -> Result {
    type Make = fn(BodyId, BodyId, Vec2, Vec2) -> Joint;
    let makers: [Make; 16] = [
        |a, b, p, _| {
            let hinge = Joint::revolute(a, b, p).limit(-20.0, 30.0).motor(Motor::new(1.5, 9.0)).reference_angle(0.2);
            hinge.spring(Spring::new(2.0, 0.3).target(0.4)).break_force(1e6).break_torque(2e6).collide_connected(true)
        },
        |a, b, p, _| {
            let slider = Joint::prismatic(a, b, p, [0.6, 0.8]).limit(-1.0, INFINITY).motor(Motor::new(-0.5, 3.0));
            slider.spring(Spring::new(1.5, 0.1)).reference_angle(-0.1).break_force(INFINITY)
        },
        // It has made more than a whole turn when the world is saved.
        |_, b, _, q| Joint::revolute(None, b, q).motor(Motor::new(25.0, INFINITY)).limit(-INFINITY, INFINITY),
        |a, b, _, q| {
            let wheel = Joint::wheel(a, b, q, Vec2::Y).limit(-INFINITY, 0.25).motor(Motor::new(3.0, 4.0));
            wheel.spring(Spring::new(4.0, 0.7).target(-0.1)).break_torque(INFINITY)
        },
        |a, b, p, q| Joint::distance(a, b, p, q),
        |a, b, p, q| {
            let strut = Joint::distance(a, b, p, q).length(1.9).limit(1.0, 3.0).motor(Motor::new(0.1, 0.2));
            strut.spring(Spring::new(3.0, 0.2).target(2.2))
        },
        |_, b, p, q| Joint::rope(None, b, p, q).length(2.25),
        |a, b, p, _| Joint::weld(a, b, p),
        |a, b, p, _| Joint::weld(a, b, p).spring(Spring::new(6.0, 0.9)).local_anchors([1.0, 0.1], [-1.0, 0.2]),
        |a, b, p, q| Joint::pulley(a, b, [p, q], [p + 3.0 * Vec2::Y, q + 4.0 * Vec2::Y]).ratio(1.25).length(7.9),
        |a, b, p, _| Joint::friction(a, b, p).max_force(4.0).max_torque(1.5),
        |_, b, _, q| Joint::friction(None, b, q).max_force(INFINITY).max_torque(INFINITY),
        |a, b, _, _| Joint::motor_to(a, b, [2.5, 0.5], 0.75).max_force(50.0).max_torque(60.0).correction(0.1),
        |_, b, _, q| Joint::motor_to(None, b, q, -0.5),
        |_, b, p, q| Joint::target(b, q, p).max_force(7.0).spring(Spring::new(2.5, 0.6)),
        |_, b, _, q| Joint::target(b, q, q + Vec2::Y),
    ];
    let mut joints = Vec::new();
    for (tag, make) in (100..).zip(makers) {
        let [p, q] = [0.0, 2.0].map(|x| Vec2::new(x + 8.0 * (tag - 100) as f32, 100.0));
        let a = world.add_body(Body::dynamic().at(p + Vec2::new(0.1, 0.2)).angle(0.3).shape(Shape::circle(0.4)))?;
        let b = world.add_body(Body::dynamic().at(q + Vec2::new(0.05, -0.1)).angle(0.4).shape(Shape::circle(0.5)))?;
        joints.push(world.add_joint(make(a, b, p, q).tag(tag))?);
    }
    // The gear takes a freed id, so it comes before one of the joints that it couples.
    let spare = world.add_body(Body::dynamic().at([0.0, 120.0]).shape(Shape::circle(0.5)))?;
    let freed = world.add_joint(Joint::weld(None, spare, [0.0, 120.0]))?;
    let axle = world.add_joint(Joint::revolute(None, spare, [0.0, 120.0]))?;
    world.remove_joint(freed)?;
    world.add_joint(Joint::gear(axle, joints[1], -2.5).break_torque(5e5).tag(u64::MAX)).map(drop)
}

fn add_tracks(world: &mut World) -> Result {
    let mut wheel = |x: f32| world.add_body(Body::kinematic().at([x, 200.0]).shape(Shape::circle(0.5)));
    let wheels = [wheel(0.0)?, wheel(1.2)?, wheel(9.0)?, wheel(10.2)?];
    let track = Track::new([wheels[1], wheels[0]], 10, 0.08).slack(0.02).density(3.0).friction(0.9).break_force(4e5);
    world.add_track(track.filter(Filter::new().category(6).mask(7).group(-9)).tag(41))?;
    world.add_track(Track::new([wheels[2], wheels[3]], 8, 0.1).break_force(INFINITY)).map(drop)
}

/// Leaves free ids of each kind, in an order other than their own.
fn free_ids(world: &mut World) -> Result {
    let mut sets = Vec::new();
    for x in [0.0, 5.0] {
        let mut wheel = |y: f32| world.add_body(Body::dynamic().at([x, y]).shape(Shape::circle(1.0)));
        let wheels = [wheel(300.0)?, wheel(302.5)?];
        let track = world.add_track(Track::new(wheels, 10, 0.1))?;
        let water = world.add_water(Water::rect([0.0, 0.0], [1.0, 1.0]))?;
        sets.push((wheels, track, water, world.add_field(Field::radial([0.0, 0.0], 1.0, Falloff::None))?));
    }
    for (wheels, track, water, field) in sets {
        world.remove_track(track)?;
        wheels.into_iter().try_for_each(|wheel| world.remove_body(wheel))?;
        world.remove_water(water)?;
        world.remove_field(field)?;
    }
    Ok(())
}

/// A world that has no more than the event of a body that overflowed. That takes a step too short for anything else.
fn overflow() -> Result<World> {
    let mut world = World::default();
    let body = world.add_body(Body::kinematic().tag(3).shape(Shape::circle(1.0)))?;
    world.body_mut(body)?.move_to([1e9, 0.0], 0.0)?;
    world.step(1e-9).map(|()| world)
}

/// A world between an edit and the next step, with unread events of every kind and orders that have yet to act.
fn under_way() -> Result<World> {
    let mut world = World::new([0.0, -10.0]);
    let w = &mut world;
    w.set_bounds(Aabb::new([-10.0, -20.0], [200.0, 60.0]))?;
    w.add_water(Water::rect([150.0, 10.0], [170.0, 20.0]).tag(5))?;
    let solid = |x: f32, y: f32, width: f32, height: f32| Body::fixed().at([x, y]).shape(Shape::rect(width, height));
    let cube = |x: f32, y: f32, tag: u64| Body::dynamic().at([x, y]).tag(tag).shape(Shape::rect(1.0, 1.0).tag(tag + 1));
    let loud = |x: f32, tag: u64| Body::dynamic().at([x, 0.5]).tag(tag).shape(Shape::rect(1.0, 1.0).events(true));
    let afloat = |x: f32, y: f32, tag: u64| cube(x, y, tag).gravity_scale(0.0).can_sleep(false);
    let hero = |x: f32, y: f32, tag: u64| {
        let settings = Character::new().max_slope(0.7).step_height(0.2).push_force(INFINITY);
        Body::kinematic().at([x, y]).tag(tag).shape(Shape::capsule([0.0, 0.3], [0.0, 1.3], 0.3)).character(settings)
    };
    w.add_body(solid(70.0, -0.5, 140.0, 1.0).tag(1))?;

    // Contacts whose beginning has been reported.
    w.add_body(loud(2.0, 1000))?;
    let [lifted, raised_by_edit, deleted] =
        [w.add_body(loud(4.0, 10))?, w.add_body(loud(6.0, 1001))?, w.add_body(loud(8.0, 11))?];
    w.body_mut(lifted)?.set_can_sleep(false);

    // Sensors, and water.
    w.add_body(Body::fixed().at([20.0, 20.0]).tag(2).shape(Shape::rect(20.0, 4.0).sensor(true).tag(3)))?;
    w.add_body(afloat(12.0, 20.0, 1002))?;
    let sleeping_visitor = w.add_body(cube(27.0, 20.0, 1003).gravity_scale(0.0))?;
    let [leaves, enters, visitor_deleted] =
        [w.add_body(afloat(15.0, 20.0, 20))?, w.add_body(afloat(18.0, 30.0, 22))?, w.add_body(afloat(21.0, 20.0, 24))?];
    w.add_body(afloat(152.0, 15.0, 1004))?;
    let [surfaces, dives, swimmer_deleted] = [
        w.add_body(afloat(155.0, 15.0, 30))?,
        w.add_body(afloat(158.0, 30.0, 32))?,
        w.add_body(afloat(161.0, 15.0, 34))?,
    ];

    // Bodies that are removed, cut or torn loose.
    let escapes = w.add_body(afloat(40.0, 30.0, 40))?;
    let stray = w.add_body(cube(46.0, 55.0, 44).gravity_scale(0.0))?;
    for x in [50.0, 60.0] {
        w.add_body(afloat(x, 30.0, 50))?;
        w.add_body(afloat(x + 4.0, 30.0, 52))?;
    }
    let mut hanging = Vec::new();
    for (x, tag) in [(70.0, 60), (73.0, 62), (76.0, 64)] {
        let body = w.add_body(cube(x, 40.0, tag).can_sleep(false))?;
        hanging.push((body, w.add_joint(Joint::revolute(None, body, [x, 40.0]).tag(tag))?));
    }

    // One-way platforms.
    w.add_body(Body::fixed().at([90.0, 9.75]).shape(Shape::rect(14.0, 0.5).one_way(Vec2::Y)))?;
    let [dropping, told_to_drop] = [w.add_body(cube(85.0, 10.5, 1005))?, w.add_body(cube(88.0, 10.5, 1006))?];
    w.add_body(cube(91.0, 10.5, 1007))?;
    let hero_told_to_drop = w.add_body(hero(94.0, 10.0, 1008))?;

    // Characters: on a belt, about to jump, in flight, at a wall, crushed, at a ceiling, on a seesaw,
    // and asleep on ground that is taken away.
    w.add_body(Body::fixed().at([30.0, 2.0]).shape(Shape::rect(12.0, 0.5).belt(Belt::new(1.5))))?;
    let walker = w.add_body(hero(27.0, 2.25, 1009))?;
    let [jumper, flier] = [w.add_body(hero(100.0, 0.0, 1010))?, w.add_body(hero(104.0, 0.0, 1011))?];
    let blocked = w.add_body(hero(110.0, 0.0, 1012).character(Character::new()))?;
    w.add_body(solid(111.0, 2.0, 1.0, 4.0).tag(4))?;
    w.add_body(hero(120.0, 0.0, 70).character(Character::new().push_force(55.0)))?;
    let press = w.add_body(Body::kinematic().at([120.0, 2.2]).velocity([0.0, -0.3]).shape(Shape::rect(6.0, 1.0)))?;
    let bumps_head = w.add_body(hero(130.0, 0.0, 72))?;
    w.add_body(solid(130.0, 2.15, 2.0, 1.0).tag(8))?;
    w.add_body(Body::kinematic().at([135.0, 30.0]).angular_velocity(0.2).shape(Shape::rect(8.0, 0.5)))?;
    w.add_body(hero(137.0, 30.25, 1018))?;
    let trapdoor = w.add_body(solid(145.0, 29.5, 2.0, 1.0))?;
    w.add_body(hero(145.0, 30.0, 1019))?;
    w.character_mut(walker)?.walk(0.75)?;
    w.character_mut(blocked)?.walk(2.0)?;

    let lift = |x: f32, tag: u64| Body::kinematic().at([x, 45.0]).tag(tag).shape(Shape::rect(2.0, 0.4));
    let [arrived, aimed] = [w.add_body(lift(100.0, 1013))?, w.add_body(lift(105.0, 1014))?];
    let pushed = w.add_body(afloat(110.0, 45.0, 1015))?;

    // Of these quiet bodies, one falls asleep in the last step, and one soon after it.
    let steps = |w: &mut World, count: u32| (0..count).try_for_each(|_| w.step(DT));
    steps(w, 10)?;
    let just_asleep =
        w.add_body(cube(120.0, 45.0, 1016).gravity_scale(0.0).velocity([0.004, 0.0]).linear_damping(1.0))?;
    steps(w, 6)?;
    w.add_body(cube(123.0, 45.0, 1017).gravity_scale(0.0))?;
    steps(w, 14)?;
    w.character_mut(flier)?.jump(7.0)?;
    w.character_mut(flier)?.walk(-1.0)?;
    steps(w, 8)?;
    w.body_mut(dropping)?.drop_through();
    steps(w, 1)?;

    // These edits give the last step an event of every kind.
    w.add_body(loud(10.0, 12).at([10.0, 0.51]).velocity([0.0, -3.0]))?;
    w.body_mut(lifted)?.set_position([4.0, 9.0])?;
    for (body, to) in
        [(leaves, [15.0, 30.0]), (enters, [18.0, 20.0]), (surfaces, [155.0, 30.0]), (dives, [158.0, 15.0])]
    {
        w.body_mut(body)?.set_position(to)?;
        w.body_mut(body)?.set_velocity([0.0, 0.25])?;
    }
    w.body_mut(escapes)?.set_position([40.0, 90.0])?;
    w.slice([50.1, 29.0], [50.1, 31.0])?;
    w.carve(&Shape::circle(1.0).offset([54.0, 30.0]))?;
    w.joint_mut(hanging[0].1)?.set_break_force(1.0)?;
    w.remove_body(hanging[1].0)?;
    w.character_mut(bumps_head)?.jump(6.0)?;
    w.body_mut(arrived)?.move_to([100.1, 45.05], 0.02)?;
    steps(w, 1)?;
    assert!(!w.body(just_asleep)?.is_awake() && w.moved_bodies().any(|body| body.id() == just_asleep));
    assert!(!w.body(sleeping_visitor)?.is_awake() && !w.body(stray)?.is_awake());

    // These wait for the next step.
    [deleted, visitor_deleted, swimmer_deleted, hanging[2].0].into_iter().try_for_each(|body| w.remove_body(body))?;
    w.body_mut(raised_by_edit)?.set_position([6.0, 9.0])?;
    w.add_body(Body::fixed().at([27.0, 20.0]).tag(6).shape(Shape::circle(1.0).sensor(true).tag(7)))?;
    w.slice([60.1, 29.0], [60.1, 31.0])?;
    w.carve(&Shape::circle(1.0).offset([64.0, 30.0]))?;
    w.set_bounds(Aabb::new([-10.0, -20.0], [200.0, 50.0]))?;
    w.body_mut(told_to_drop)?.drop_through();
    w.character_mut(hero_told_to_drop)?.drop_through();
    w.body_mut(trapdoor)?.set_position([145.0, 25.0])?;
    w.character_mut(jumper)?.jump(4.0)?;
    w.body_mut(press)?.set_velocity([0.0, 0.0])?;
    w.body_mut(aimed)?.move_to([105.2, 44.9], -0.05)?;
    w.body_mut(pushed)?.apply_force_at([30.0, 60.0], [110.25, 45.0])?;
    Ok(world)
}
