//! Writing a live world as a scene file.

use std::f32::consts::TAU;

use serde_json::{Value, json};
use stun2d::{Body, BodyType, Character, Joint, Motor, Shape, Spring, Water, Wave, World};
use stun2d_scene::{Scene, Stage};

const DT: f32 = 1.0 / 60.0;

fn stage(scene: Value, steps: u32) -> Stage {
    let mut stage = Stage::new(&Scene::parse(scene.to_string()).unwrap()).unwrap();
    (0..steps).for_each(|_| stage.step().unwrap());
    stage
}

/// By way of the file's text.
fn reopened(scene: &Scene) -> Stage {
    Stage::new(&Scene::parse(scene.to_json()).unwrap()).unwrap()
}

fn written(stage: &Stage) -> Value {
    Scene::from_stage(stage).to_json().parse().unwrap()
}

/// Runs a stage and its export side by side, and gives both.
fn assert_runs_the_same(mut stage: Stage, steps: u32, metres: f32) -> [Stage; 2] {
    let mut copy = reopened(&Scene::from_stage(&stage));
    for _ in 0..steps {
        stage.step().unwrap();
        copy.step().unwrap();
    }
    assert_eq!(copy.bodies().count(), stage.world().bodies().count());
    for (name, id) in stage.bodies() {
        let bodies = [stage.world().body(id), copy.world().body(copy.body_id(name).unwrap())].map(Result::unwrap);
        for point in [[0.0, 0.0], [1.0, 0.0]] {
            let [ours, theirs] = bodies.map(|body| body.world_point(point));
            assert!(ours.distance(theirs) <= metres, "{name} is at {theirs:?}, and should be at {ours:?}");
        }
    }
    [stage, copy]
}

fn ground() -> Value {
    json!({"name": "ground", "type": "static", "position": [0, -1], "shapes": [{"type": "box", "size": [100, 2]}]})
}

fn block(name: &str, position: [f32; 2]) -> Value {
    json!({"name": name, "position": position, "shapes": [{"type": "box", "size": [1, 1]}]})
}

#[test]
fn every_key_of_the_world_the_bodies_and_the_fluids_comes_back() {
    let scene: Value = include_str!("data/live.json").parse().unwrap();
    let stage = stage(scene.clone(), 0);
    assert_eq!(written(&stage), scene);
    assert_eq!(Scene::from_stage(&stage).warnings, [""; 0]);
}

#[test]
fn defaults_are_left_out_at_any_scale() {
    let scene =
        json!({"version": 1, "world": {"dt": 0.5, "units_per_meter": 32}, "bodies": [block("crate", [1.0, 2.0])]});
    assert_eq!(
        written(&stage(scene.clone(), 0)),
        Scene::parse(scene.to_string()).unwrap().to_json().parse::<Value>().unwrap()
    );
}

#[test]
fn each_kind_of_joint_goes_on_from_the_middle_of_its_motion() {
    let spring = json!({"hertz": 1, "damping": 0.1, "target": 0.25});
    let kinds = [
        json!({"type": "revolute", "anchor": [1, 1], "limit": [-0.2, 2], "spring": spring}),
        json!({"type": "prismatic", "anchor": [1, 1], "axis": [1, 1], "limit": [-1, 1], "spring": spring}),
        json!({"type": "wheel", "anchor": [2, 0], "axis": [0, 1], "spring": spring, "motor": {"speed": 3, "max": 1}}),
        json!({"type": "distance", "anchor_a": [0, 0.5], "anchor_b": [2, 0.5], "spring": {"hertz": 1}}),
        json!({"type": "rope", "anchor_a": [0, 0], "anchor_b": [2, 0], "length": 2.2}),
        json!({"type": "weld", "anchor": [1, 0], "spring": {"hertz": 1}}),
        json!({"type": "pulley", "ground_a": [0, 5], "ground_b": [2, 5], "ratio": 2}),
        json!({"type": "friction", "anchor": [2, 0], "max_force": 0.5, "max_torque": 0.1}),
        json!({"type": "motor", "offset": [3, 1], "angle": 1, "max_force": 2, "max_torque": 1, "correction": 0.1}),
        json!({"type": "target", "anchor": [2.5, 0], "target": [5, 2], "max_force": 15, "a": null}),
    ];
    for mut joint in kinds {
        let keys = joint.as_object_mut().unwrap();
        keys.entry("a").or_insert("first".into());
        keys.insert("b".into(), "second".into());
        keys.retain(|_, value| !value.is_null());
        let (mut first, mut second) = (block("first", [0.0, 0.0]), block("second", [2.0, 0.0]));
        (first["angle"], second["angle"], second["velocity"]) = (json!(0.3), json!(-1), json!([1, 2]));
        println!("{joint}");
        assert_runs_the_same(stage(json!({"bodies": [first, second], "joints": [joint]}), 20), 40, 0.01);
    }
}

#[test]
fn a_gear_is_written_after_its_joints() {
    let mut world = World::new([0.0, 0.0]);
    let [left, right] =
        [0.0, 3.0].map(|x| world.add_body(Body::dynamic().at([x, 0.0]).shape(Shape::circle(1.0))).unwrap());
    let spare = world.add_joint(Joint::revolute(None, left, [0.0, 0.0])).unwrap();
    let driver = world.add_joint(Joint::revolute(None, left, [0.0, 0.0]).motor(Motor::new(2.0, 1e3))).unwrap();
    let follower = world.add_joint(Joint::revolute(None, right, [3.0, 0.0])).unwrap();
    world.remove_joint(spare).unwrap();
    world.add_joint(Joint::gear(driver, follower, 2.0)).unwrap();

    let mut copy = reopened(&Scene::from_world(&world));
    (0..30).for_each(|_| copy.step().unwrap());
    let spin = copy.world().body(copy.body_id("body_1").unwrap()).unwrap().angular_velocity();
    assert!((spin + 1.0).abs() < 1e-3, "{spin}");
}

#[test]
fn a_hinge_that_has_wound_up_stops_at_the_same_limit() {
    let mut world = World::new([0.0, 0.0]);
    let drum = world.add_body(Body::dynamic().shape(Shape::circle(1.0))).unwrap();
    let winch = Joint::revolute(None, drum, [0.0, 0.0]).limit(f32::NEG_INFINITY, 2.0 * TAU + 1.0);
    world.add_joint(winch.motor(Motor::new(2.0 * TAU, 500.0)).spring(Spring::new(0.01, 0.0))).unwrap();
    (0..58).for_each(|_| world.step(DT).unwrap());

    let scene = Scene::from_world(&world);
    assert_eq!(scene.warnings.len(), 1);
    let mut copy = reopened(&scene);
    (0..20).for_each(|_| copy.step().unwrap());
    let angle = copy.world().bodies().next().unwrap().angle();
    assert!((angle - 1.0).abs() < 0.02, "{angle}");
}

#[test]
fn pieces_keep_their_names_their_holes_and_their_flight() {
    let frame = json!({"type": "polygon", "angle": 0.2,
        "points": [[-3, -1], [3, -1], [3, 1], [-3, 1]], "holes": [[[1, -0.5], [2, -0.5], [2, 0.5]]]});
    let scene = json!({
        "bodies": [{"name": "frame", "angular_velocity": 1, "shapes": [frame]}],
        "actions": [{"step": 1, "do": "slice", "from": [0, -5], "to": [0, 5]}],
    });
    let stages = assert_runs_the_same(stage(scene, 30), 30, 1e-4);
    let mass = stages[1].world().bodies().map(|body| body.mass()).sum::<f32>();
    assert!((mass - 11.5).abs() < 1e-4, "{mass}");
    assert!(stages[1].body_id("frame.2").is_some());
}

#[test]
fn sleepers_stay_asleep_even_with_joints() {
    let scene = json!({
        "bodies": [ground(), block("left", [0.0, 0.5]), block("right", [2.0, 0.5]), block("rider", [2.0, 1.5])],
        "joints": [{"type": "distance", "a": "left", "b": "right"}],
    });
    for stage in assert_runs_the_same(stage(scene, 120), 5, 1e-6) {
        assert!(stage.world().bodies().all(|body| !body.is_awake()));
    }
}

#[test]
fn a_force_that_has_yet_to_act_is_an_action() {
    let mut world = World::new([0.0, 0.0]);
    let id = world.add_body(Body::dynamic().mass(2.0).inertia(4.0)).unwrap();
    world.body_mut(id).unwrap().apply_force_at([120.0, 0.0], [0.0, -2.0]).unwrap();
    let mut copy = reopened(&Scene::from_world(&world));
    (0..3).for_each(|_| copy.step().unwrap());
    let body = copy.world().bodies().next().unwrap();
    assert!((body.velocity().x - 1.0).abs() < 1e-5 && (body.angular_velocity() - 1.0).abs() < 1e-5);
}

#[test]
fn a_character_walks_on_whether_it_is_on_the_ground_or_in_the_air() {
    let hero = json!({"name": "hero", "type": "kinematic", "character": {},
        "shapes": [{"type": "capsule", "points": [[0, 0.3], [0, 1.5]], "radius": 0.3}]});
    let walk = json!({"step": 0, "do": "walk", "body": "hero", "speed": 3});
    let jump = json!({"step": 10, "do": "walk", "body": "hero", "jump": 5});
    for actions in [json!([walk]), json!([walk, jump])] {
        assert_runs_the_same(stage(json!({"bodies": [ground(), hero], "actions": actions}), 20), 70, 0.01);
    }
}

#[test]
fn a_character_keeps_its_mass_and_a_physical_one_its_speed() {
    for (physical, jump) in [(false, 5), (true, 0), (true, 5)] {
        let hero = json!({"name": "hero", "type": "kinematic", "mass": 70, "character": {"physical": physical},
            "shapes": [{"type": "capsule", "points": [[0, 0.3], [0, 1.5]], "radius": 0.3}]});
        let mut actions = vec![json!({"step": 0, "do": "walk", "body": "hero", "speed": 3})];
        actions.extend((jump > 0).then(|| json!({"step": 10, "do": "walk", "body": "hero", "jump": jump})));
        let stage = stage(json!({"bodies": [ground(), hero], "actions": actions}), 20);
        for stage in assert_runs_the_same(stage, 70, 0.01) {
            let hero = stage.world().body(stage.body_id("hero").unwrap()).unwrap().definition();
            assert_eq!((hero.mass, hero.character.unwrap().physical), (Some(70.0), physical));
        }
    }
}

#[test]
fn a_whole_cord_swings_on_as_a_cord_and_a_parted_one_as_its_links() {
    let cord = json!({"name": "cord", "b": "load", "anchor_a": [0, 0], "thickness": 0.1});
    let cut = json!({"step": 30, "do": "slice", "from": [0, -1], "to": [2, 0]});
    let scene = json!({"bodies": [block("load", [2.0, -3.0])], "cords": [cord], "actions": [cut]});
    let mut whole = scene.clone();
    whole["actions"] = json!([]);
    for (scene, cords) in [(whole, 1), (scene, 0)] {
        let stage = stage(scene, 32);
        assert_eq!(Scene::from_stage(&stage).warnings.len(), 1 - cords);
        let [_, copy] = assert_runs_the_same(stage, 10, 0.03);
        assert_eq!(copy.world().cords().count(), cords);
    }
}

#[test]
fn a_crate_bobs_on_as_it_would_have() {
    let mut cargo = block("crate", [0.0, 1.0]);
    (cargo["angle"], cargo["shapes"][0]["density"]) = (json!(0.3), json!(0.4));
    let scene = json!({"bodies": [cargo], "water": [{"min": [-9, -9], "max": [9, 0], "current": [0.5, 0]}]});
    assert_runs_the_same(stage(scene, 40), 60, 0.005);
}

#[test]
fn what_a_scene_cannot_hold_is_listed() {
    let mut world = World::default();
    world.add_body(Body::fixed().shape(Shape::circle(1.0).hooks(true))).unwrap();
    let hero = Body::kinematic().at([0.0, 9.0]).shape(Shape::circle(1.0)).character(Character::new());
    let hero = world.add_body(hero).unwrap();
    world.body_mut(hero).unwrap().set_body_type(BodyType::Dynamic);
    world.add_water(Water::rect([5.0, 0.0], [9.0, 2.0]).wave(Wave::new(0.1, 2.0)).tag(3)).unwrap();
    world.step(DT).unwrap();
    world.set_paused(true);

    let scene = Scene::from_world(&world);
    let subjects = ["paused", "hook", "character", "waves"];
    assert_eq!(scene.warnings.len(), subjects.len(), "{:?}", scene.warnings);
    scene.warnings.iter().zip(subjects).for_each(|(warning, subject)| assert!(warning.contains(subject), "{warning}"));
    let copy = reopened(&scene);
    assert_eq!(copy.bodies().count(), 2);
    assert_eq!(copy.world().waters().next().unwrap().1.tag, 3);
    assert!(scene.bodies[0].shapes[0].hooks);
}

#[test]
fn a_body_without_a_name_gets_one_that_is_free() {
    let mut stage = stage(json!({"bodies": [{"name": "body_1"}]}), 0);
    stage.world_mut().add_body(Body::dynamic()).unwrap();
    let copy = reopened(&Scene::from_stage(&stage));
    assert_eq!(copy.bodies().map(|(name, _)| name).collect::<Vec<_>>(), ["body_1", "body_1_2"]);
}

#[test]
fn an_infinite_limit_is_written_as_one_that_is_never_reached() {
    const NONE: f32 = f32::INFINITY;
    let mut world = World::default();
    let wheel = world.add_body(Body::dynamic().shape(Shape::circle(1.0))).unwrap();
    let axle = Joint::revolute(None, wheel, [0.5, 0.0]).limit(-NONE, NONE).motor(Motor::new(3.0, NONE));
    world.add_joint(axle.break_force(NONE).break_torque(NONE)).unwrap();
    let puck = world.add_body(Body::dynamic().at([5.0, 0.0]).shape(Shape::circle(1.0))).unwrap();
    world.add_joint(Joint::friction(None, puck, [5.0, 0.0]).max_force(NONE).max_torque(NONE)).unwrap();
    let hero = Body::kinematic().at([9.0, 0.0]).shape(Shape::circle(1.0));
    world.add_body(hero.character(Character::new().push_force(NONE))).unwrap();

    let scene = Scene::from_world(&world);
    let plain: Scene = serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap();
    assert_eq!(Scene::parse(scene.to_json()), Ok(plain));
    let mut copy = reopened(&scene);
    for _ in 0..60 {
        world.step(DT).unwrap();
        copy.step().unwrap();
    }
    let poses = |world: &World| Vec::from_iter(world.bodies().map(|body| body.transform()));
    assert_eq!(poses(copy.world()), poses(&world));
}

#[test]
fn a_motor_joint_with_anchors_drives_to_the_same_pose() {
    let mut world = World::new([0.0, 0.0]);
    let arm = world.add_body(Body::dynamic().shape(Shape::circle(1.0))).unwrap();
    world.add_joint(Joint::motor_to(None, arm, [0.0, 0.0], 0.0).local_anchors([3.0, 1.0], [1.0, 0.0])).unwrap();
    let scene = Scene::from_world(&world);
    assert_eq!(scene.warnings, [""; 0]);
    assert_eq!(scene.joints[0].offset, Some([2.0, 1.0].into()));
    assert_eq!(scene.joints[0].local_anchor_b, Some([1.0, 0.0].into()));
}
