//! Liquids and soft bodies in scene files.

use serde_json::{Value, json};
use stun2d::{LiquidRef, Placement, SoftBodyRef, Vec2, World};
use stun2d_scene::{Error, Scene, ScenePrefab, Stage, StageEvent};

fn scene(file: &Value) -> Scene {
    Scene::parse(file.to_string()).unwrap()
}

fn after(steps: u32, file: &Value) -> Stage {
    let mut stage = Stage::new(&scene(file)).unwrap();
    (0..steps).for_each(|_| stage.step().unwrap());
    stage
}

fn refusal(file: &Value) -> Error {
    Scene::parse(file.to_string()).and_then(|scene| Stage::new(&scene)).unwrap_err()
}

fn liquid<'a>(stage: &'a Stage, name: &str) -> LiquidRef<'a> {
    stage.world().liquid(stage.liquid_id(name).unwrap()).unwrap()
}

fn soft<'a>(stage: &'a Stage, name: &str) -> SoftBodyRef<'a> {
    stage.world().soft_body(stage.soft_body_id(name).unwrap()).unwrap()
}

fn square(side: f32, at: [f32; 2]) -> Value {
    json!({"type": "box", "size": [side, side], "offset": at})
}

/// It is 2 m long, and its middle is at x = 10.
fn bar() -> Value {
    json!({"name": "bar", "position": [10, 0], "shape": {"type": "box", "size": [2, 0.5]}, "cell_size": 0.5})
}

fn ball() -> Value {
    json!({"name": "ball", "position": [0, 9], "shape": {"type": "circle", "radius": 1}, "pressure": 1, "cell_size": 1})
}

fn hung_bar() -> Value {
    json!({"soft_bodies": [bar()], "joints": [{"name": "pin", "type": "revolute", "b": "bar", "anchor": [9.1, 0]}],
           "liquids": [{"name": "tea", "min": [0, 0], "max": [0.3, 0.3]}], "camera": {"follow": "bar"}})
}

#[test]
fn a_liquid_starts_with_its_points_its_box_and_its_shapes_but_not_where_a_body_is() {
    let stage = after(
        0,
        &json!({"bodies": [{"type": "static", "shapes": [square(0.2, [0.1, 0.1])]}],
                "liquids": [{"name": "tea", "min": [0, 0], "max": [0.5, 0.4], "shapes": [square(0.3, [5.0, 0.0])],
                             "points": [[9, 9]], "velocity": [1, 2]}]}),
    );
    assert_eq!(liquid(&stage, "tea").particles().count(), 20 - 4 + 9 + 1);
    assert!(liquid(&stage, "tea").particles().all(|particle| particle.velocity == Vec2::new(1.0, 2.0)));
}

#[test]
fn actions_pour_drain_change_and_remove_a_liquid() {
    let file = json!({"world": {"gravity": [0, 0]}, "liquids": [{"name": "tea", "spacing": 0.5, "density": 2}], "actions": [
        {"step": 0, "do": "pour", "liquid": "tea", "shape": square(2.0, [0.0, 0.0])},
        {"step": 1, "do": "drain", "liquid": "tea", "shape": square(2.0, [1.0, 0.0])},
        {"step": 2, "do": "set_liquid", "liquid": "tea", "emitters": [{"position": [9, 0], "velocity": [40, 0], "width": 1}]},
        {"step": 3, "do": "remove", "liquid": "tea"}]});
    assert_eq!([1, 2, 3].map(|steps| liquid(&after(steps, &file), "tea").area()), [4.0, 2.0, 2.5]);
    assert_eq!(liquid(&after(3, &file), "tea").definition().density, 2.0);
    assert_eq!(after(4, &file).world().liquids().count(), 0);
}

#[test]
fn liquid_that_falls_into_water_is_reported_by_name() {
    let file = json!({"water": [{"name": "sea", "min": [-1, -1], "max": [1, 0]}],
                      "liquids": [{"name": "rain", "points": [[0, 0.01]], "velocity": [0, -3]}]});
    let stage = after(1, &file);
    let [StageEvent::LiquidJoined { liquid, water, area, .. }] = stage.events() else { panic!("{:?}", stage.events()) };
    assert!((&**liquid, &**water) == ("rain", "sea") && (area - 0.01).abs() < 1e-6);
}

#[test]
fn a_joint_or_a_cord_holds_the_cell_at_its_anchor() {
    let stage = after(
        0,
        &json!({"soft_bodies": [bar()],
                "joints": [{"name": "left", "type": "revolute", "b": "bar", "anchor": [9.1, 0]},
                           {"name": "right", "type": "weld", "b": "bar", "local_anchor_b": [0.9, 0]},
                           {"name": "middle", "type": "rope", "b": "bar", "anchor_a": [0, 5]}],
                "cords": [{"name": "line", "a": "bar", "anchor_a": [10.9, 0], "anchor_b": [12, 0], "thickness": 0.05}]}),
    );
    let world = stage.world();
    let held = |name| world.joint(stage.joint_id(name).unwrap()).unwrap().b();
    let tied = world.cord(stage.cord_id("line").unwrap()).unwrap().ties()[0].unwrap().a().unwrap();
    for (cell, x) in [(held("left"), 9.1), (held("right"), 10.9), (held("middle"), 10.0), (tied, 10.9)] {
        assert!(cell.aabb().contains_point(Vec2::new(x, 0.0)), "{x}");
        assert!(stage.body_name(cell.id()).unwrap().starts_with("bar."));
    }
}

#[test]
fn the_joints_of_a_repeated_add_hold_the_new_soft_body() {
    let joints = json!([{"name": "whole", "type": "weld", "b": "bar"}, {"name": "part", "type": "weld", "b": "bar.2"}]);
    let stage = after(2, &json!({"actions": [{"until": 2, "do": "add", "soft_bodies": [bar()], "joints": joints}]}));
    let held = |name| stage.body_name(stage.world().joint(stage.joint_id(name).unwrap()).unwrap().b().id()).unwrap();
    assert!(held("whole").starts_with("bar.") && held("whole#2").starts_with("bar#2."));
    assert_eq!([held("part"), held("part#2")], ["bar.2", "bar#2.2"]);
}

#[test]
fn a_skin_is_pumped_up_until_it_is_cut_and_can_be_removed() {
    let file = json!({"soft_bodies": [ball()], "actions": [
        {"until": 4, "do": "set_pressure", "soft_body": "ball", "pressure": 3},
        {"step": 1, "do": "slice", "from": [-2, 9.2], "to": [2, 9.2]},
        {"step": 4, "do": "remove", "soft_body": "ball"}]});
    assert_eq!(soft(&after(1, &file), "ball").definition().pressure, Some(3.0));
    let mut stage = after(5, &file);
    assert_eq!(stage.take_warnings(), ["actions[0]: skipped at step 2: the whole skin `ball` is not in the world"]);
    assert_eq!(stage.world().bodies().count(), 0);
}

#[test]
fn faults_are_found_at_load_and_have_their_place() {
    let later = |mut action: Value| {
        action["step"] = 900.into();
        json!({"liquids": [{"name": "tea"}], "soft_bodies": [bar(), ball()], "actions": [action]})
    };
    let line = json!({"type": "segment", "points": [[0, 0], [1, 0]]});
    for (file, place) in [
        (json!({"liquids": [{"min": [0, 0]}]}), "liquids[0]"),
        (json!({"liquids": [{"min": [0, 0], "max": [1, -1]}]}), "liquids[0].max"),
        (json!({"liquids": [{}, {"spacing": 0.2}]}), "liquids[1].spacing"),
        (json!({"liquids": [{"shapes": [line]}]}), "liquids[0].shapes[0]"),
        (json!({"liquids": [{"points": [[0, 0]], "velocities": [[0, 0], [0, 0]]}]}), "liquids[0].velocities"),
        (json!({"bodies": [{"name": "bar"}], "soft_bodies": [bar()]}), "soft_bodies[0].name"),
        (later(json!({"do": "pour", "liquid": "te", "shape": line})), "actions[0].liquid"),
        (later(json!({"do": "drain", "liquid": "tea", "shape": line})), "actions[0].shape"),
        (later(json!({"do": "set_liquid", "liquid": "tea", "density": -1})), "actions[0].density"),
        (later(json!({"do": "set_liquid", "liquid": "tea", "spacing": 1})), "actions[0].spacing"),
        (later(json!({"do": "set_pressure", "soft_body": "bar", "pressure": 1})), "actions[0].pressure"),
        (later(json!({"do": "set_pressure", "soft_body": "ball", "pressure": -1})), "actions[0].pressure"),
    ] {
        assert_eq!(refusal(&file).place(), place, "{file}");
    }
}

#[test]
fn a_small_file_cannot_ask_for_millions_of_particles_or_cells() {
    let pour = json!({"do": "pour", "liquid": "sea", "shape": square(90.0, [0.0, 0.0])});
    assert_eq!(refusal(&json!({"liquids": [{"name": "sea"}], "actions": vec![pour; 99]})).place(), "actions[2]");
    assert_eq!(refusal(&json!({"liquids": vec![json!({}); 3000]})).place(), "liquids[2000]");
    let fine = json!({"shape": {"type": "box", "size": [3.9, 3.9]}, "cell_size": 0.1});
    assert_eq!(refusal(&json!({"soft_bodies": vec![fine; 99]})).place(), "soft_bodies[62]");
}

#[test]
fn names_and_the_camera_survive_a_snapshot() {
    let stage = after(2, &hung_bar());
    assert_eq!(stage.followed_center(), Some(soft(&stage, "bar").center()));
    let loaded = Stage::load(&stage.save()).unwrap();
    assert_eq!(
        (liquid(&loaded, "tea").id(), soft(&loaded, "bar").id()),
        (liquid(&stage, "tea").id(), soft(&stage, "bar").id())
    );
    let bare = Stage::load(&stage.world().save(&[])).unwrap();
    assert!(bare.liquid_id("liquid#1").is_some() && bare.soft_body_id("soft_body#1").is_some());
}

#[test]
fn a_written_world_goes_on_as_the_world_does() {
    let mut stage = after(15, &hung_bar());
    let written = Scene::parse(Scene::from_stage(&stage).to_json()).unwrap();
    assert_eq!((written.bodies.len(), written.joints.len(), Scene::from_stage(&stage).warnings.len()), (0, 1, 0));
    let mut copy = Stage::new(&written).unwrap();
    let particles =
        |stage: &Stage| Vec::from_iter(liquid(stage, "tea").particles().map(|it| (it.position, it.velocity)));
    assert_eq!(particles(&copy), particles(&stage));
    (0..5).for_each(|_| [&mut stage, &mut copy].into_iter().for_each(|stage| stage.step().unwrap()));
    let mut cells = soft(&stage, "bar").cells().zip(soft(&copy, "bar").cells());
    assert!(cells.all(|(cell, copy)| cell.center().distance(copy.center()) < 0.01));
}

#[test]
fn a_soft_body_that_is_cut_is_written_as_plain_bodies_with_a_warning() {
    let mut stage = after(0, &hung_bar());
    stage.world_mut().slice([10.1, -1.0], [10.1, 1.0]).unwrap();
    let written = Scene::from_stage(&stage);
    assert!(written.soft_bodies.is_empty() && written.warnings[0].starts_with("soft body `bar`: "));
    let mass: f32 = Stage::new(&written).unwrap().world().bodies().map(|body| body.mass()).sum();
    assert!((mass - 1.0).abs() < 1e-3);
}

#[test]
fn a_prefab_keeps_its_soft_bodies_and_warns_of_its_liquids() {
    let prefab = ScenePrefab::new(&scene(&hung_bar())).unwrap();
    assert!(prefab.warnings()[0].starts_with("liquids: ") && prefab.warnings().len() == 1);
    let mut world = World::default();
    let instance = prefab.spawn(&mut world, Placement::default()).unwrap();
    assert!((world.soft_body(instance.soft_body_id("bar").unwrap()).unwrap().mass() - 1.0).abs() < 1e-3);
    assert!(instance.body_id("bar.1").is_some() && instance.joint_id("pin").is_some());
}

#[test]
fn an_action_on_a_whole_soft_body_asks_for_a_cell() {
    let mut file = hung_bar();
    file["actions"] = json!([{"step": 3, "do": "impulse", "body": "bar", "value": [1, 0]}]);
    let mut stage = after(0, &file);
    let error = (0..4).find_map(|_| stage.step().err()).unwrap();
    assert!(error.to_string().contains("`bar` is a soft body; name one of its cells, such as `bar.1`"), "{error}");
}
