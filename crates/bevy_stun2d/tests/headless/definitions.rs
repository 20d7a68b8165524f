//! Components made from the engine's definitions must give the engine those definitions back.

use crate::common::*;
use std::collections::BTreeMap;
use stun2d::{Body, Filter, Shape};

fn bodies() -> Vec<Body> {
    let mut plain = Body::dynamic().at([1.0, 2.0]).velocity([1.0, 0.0]).linear_damping(0.1).angular_damping(0.2);
    (plain.gravity_scale, plain.acceleration, plain.lock_y, plain.lock_rotation) = (0.5, [1.0, 0.0].into(), true, true);
    (plain.max_speed, plain.sleep_speed, plain.can_sleep, plain.cuttable) = (Some(9.0), Some(0.2), false, Some(false));
    (plain.mass, plain.center_of_mass, plain.inertia) = (Some(2.0), Some([0.1, 0.0].into()), Some(3.0));
    plain.hull = Some([[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(Into::into).into());
    let surface = Shape::circle(0.5).friction(0.1).static_friction(0.2).friction_combine(Combine::Min).density(2.0);
    let surface = surface.restitution(0.3).restitution_combine(Combine::Multiply).rolling_resistance(0.1);
    let surface = surface.material_id(4).events(true).hooks(true).filter(Filter::new().category(2).mask(3).group(-1));
    let ground = Shape::chain([[0.0, 0.0], [1.0, 0.5], [2.0, 0.0]]).edge_material_ids([7, 8]);
    let ledge = Shape::rect(2.0, 1.0).offset([4.0, 0.0]).one_way([0.0, 1.0]).belt(Belt::face([0.0, 1.0], 2.0));
    let eye = Shape::circle(1.0).sensor(true).sees_sensors(true).enabled(false);
    vec![
        plain.fragile(stun2d::Fragile::new(5.0, 3)).floor(Floor::new(1.0)).shape(surface),
        Body::fixed().at([0.0, -9.0]).anchors([[4.0, 0.0]]).shape(ground).shape(ledge).shape(eye),
        Body::kinematic().at([9.0, 0.0]).character(Character::default()).shape(Shape::circle(0.5)),
        Body::dynamic().at([20.0, 0.0]).awake(false).shape(Shape::circle(0.5)),
        Body::dynamic().at([30.0, 0.0]).enabled(false).shape(Shape::circle(0.5)),
    ]
}

#[test]
fn a_body_loses_nothing() {
    let (mut game, mut alone) = (Game::weightless(), stun2d::World::new([0.0, 0.0]));
    game.physics_mut().set_paused(true);
    for body in bodies() {
        let entity = game.spawn(());
        game.commands(|commands| _ = commands.entity(entity).insert_body(&body));
        game.steps(1);
        let mut found = game.body(entity).definition().tag(0);
        found.shapes.iter_mut().for_each(|shape| shape.tag = 0);
        let id = alone.add_body(body).unwrap();
        assert_eq!(found, alone.body(id).unwrap().definition());
    }
}

#[test]
fn a_turned_shape_keeps_its_directions_in_the_bodys_frame() {
    let mut game = Game::new();
    let shape = Shape::rect(4.0, 1.0).angle(1.0).one_way([0.0, 1.0]).belt(Belt::face([1.0, 0.0], 2.0));
    let body = game.world().spawn_empty().insert_body(&Body::fixed().shape(shape)).id();
    game.steps(1);
    let shape = game.body(body).shapes().next().unwrap();
    near_point(shape.one_way().unwrap(), [0.0, 1.0], 1e-6);
    let stun2d::BeltRegion::Face { direction, .. } = shape.belts().next().unwrap().region else { panic!("no face") };
    near_point(direction, [1.0, 0.0], 1e-6);
    near(shape.aabb().max.y, 2.0 * 1f32.sin() + 0.5 * 1f32.cos(), 1e-5);
}

#[test]
fn joints_cords_and_tracks_move_as_in_the_world_that_they_came_from() {
    use stun2d::Joint as Definition;
    let mut alone = stun2d::World::new([0.0, -G]);
    let ball = |x: f32| Body::dynamic().at([x, 0.0]).angle(0.3).shape(Shape::circle(0.4));
    let ids: Vec<_> = (0..16).map(|index| alone.add_body(ball(2.0 * index as f32)).unwrap()).collect();
    let mut wound = Definition::motor_to(None, ids[2], [4.0, 1.0], 0.5).local_anchor_b([0.2, 0.0]).correction(0.1);
    wound.start_angle = Some(2.0 * PI);
    let joints = [
        Definition::revolute(None, ids[0], [0.3, 1.0]).limit(-0.1, 0.1),
        Definition::prismatic(None, ids[1], [2.0, 0.0], [1.0, 1.0]),
        wound.max_torque(1.0),
        Definition::target(ids[3], [6.2, 0.0], [6.0, 1.0]).max_force(9.0),
        Definition::pulley(ids[4], ids[5], [[8.0, 0.1], [10.0, 0.0]], [[8.0, 3.0], [10.0, 3.0]]).ratio(2.0),
        Definition::wheel(None, ids[6], [12.0, 0.0], [0.0, 1.0]).spring(Spring::new(2.0, 0.5)),
        Definition::distance(None, ids[7], [13.0, 1.0], [14.0, 0.0]),
        Definition::rope(ids[7], ids[8], [14.0, 0.0], [16.0, 0.0]).length(2.1),
        Definition::weld(ids[8], ids[9], [17.0, 0.0]),
        Definition::friction(None, ids[10], [20.0, 0.0]).max_force(2.0).max_torque(1.0),
    ];
    let joints = joints.map(|joint| alone.add_joint(joint).unwrap());
    alone.add_joint(Definition::gear(joints[0], joints[1], 2.0)).unwrap();
    let joints: Vec<_> = alone.joints().map(|joint| joint.id()).collect();
    alone.add_cord(stun2d::Cord::new([22.0, 2.0], [22.1, 0.3], 0.05).b(ids[11]).links(3)).unwrap();
    alone.add_cord(stun2d::Cord::new([24.0, 0.3], [25.0, 2.0], 0.05).a(ids[12]).loose_b(true).links(3)).unwrap();
    alone.add_track(stun2d::Track::new([ids[14], ids[15]], 12, 0.1).slack(0.05)).unwrap();

    let mut game = Game::new();
    let mut spawn = |id| game.world().spawn_empty().insert_body(&alone.body(id).unwrap().definition()).id();
    let bodies: BTreeMap<_, _> = ids.iter().map(|&id| (id, spawn(id))).collect();
    let mut made = BTreeMap::new();
    for id in joints {
        let joint = Joint::from_engine(alone.joint(id).unwrap(), |id| bodies[&id], |id| made[&id]);
        made.insert(id, game.spawn(joint));
    }
    alone.cords().for_each(|cord| _ = game.spawn(Cord::from_engine(cord, |id| bodies[&id])));
    alone.tracks().for_each(|track| _ = game.spawn(Track::from_engine(track, |id| bodies[&id])));

    game.steps(15);
    (0..15).for_each(|_| alone.step(DT).unwrap());
    assert_eq!(game.counts(), [alone.counts().bodies, alone.counts().shapes, alone.counts().joints]);
    for (found, expected) in game.physics().engine().bodies().zip(alone.bodies()) {
        near_point(found.position(), expected.position().into(), 2e-3);
        near(found.angular_velocity(), expected.angular_velocity(), 2e-2);
    }
}
