//! Cords, and the actions on floors, tyres and ropes.

use serde_json::{Value, json};
use stun2d::Motor;
use stun2d_scene::{Example, Scene, Stage, StageEvent};

fn stage(scene: &Value) -> Result<Stage, stun2d_scene::Error> {
    Stage::new(&Scene::parse(scene.to_string())?)
}

fn play(stage: &mut Stage, steps: u32) -> Vec<StageEvent> {
    let step = |_| {
        stage.step().unwrap();
        stage.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn lamp(actions: Value) -> Value {
    json!({"bodies": [{"name": "lamp", "position": [0, -2], "shapes": [{"type": "circle", "radius": 0.3}]}],
        "cords": [{"name": "flex", "b": "lamp", "anchor_a": [0, 0], "thickness": 0.05}], "actions": actions})
}

#[test]
fn a_cord_keeps_its_names_through_a_snapshot_and_is_cut_and_removed_by_actions() {
    let scene = lamp(json!([{"step": 2, "do": "slice", "from": [-1, -1], "to": [1, -1]},
        {"step": 4, "do": "remove", "cord": "flex"}]));
    let (mut first, mut resumed) = (stage(&scene).unwrap(), stage(&scene).unwrap());
    play(&mut first, 1);
    resumed.resume(&first.save()).unwrap();
    assert!(resumed.body_id("flex.10").is_some() && resumed.body_id("flex.11").is_none());
    let events = play(&mut resumed, 2);
    assert!(matches!(&events[..], [_, StageEvent::CordParted { cord, .. }] if &**cord == "flex"), "{events:?}");
    play(&mut resumed, 2);
    assert_eq!((resumed.cord_id("flex"), resumed.bodies().count()), (None, 1));
}

#[test]
fn a_bad_cord_is_refused_at_its_key() {
    for (key, value) in [("length", json!(1.5)), ("b", json!("lump")), ("links", json!(1_000_000))] {
        let mut scene = lamp(json!([]));
        scene["cords"][0][key] = value;
        assert_eq!(stage(&scene).unwrap_err().place(), format!("cords[0].{key}"));
    }
}

#[test]
fn actions_set_a_floor_a_tyre_and_wrapping() {
    let mut scene = lamp(json!([
        {"do": "set", "body": "lamp", "floor": {"deceleration": 2, "tyres": [{"grip": 9}]}},
        {"do": "set_tyre", "body": "lamp", "tyre": 0, "motor": {"speed": 3, "max": 40}},
        {"do": "set_tyre", "body": "lamp", "tyre": 0, "angle": 0.5},
        {"do": "set_joint", "joint": "line", "wrap": true}]));
    scene["joints"] = json!([{"name": "line", "type": "rope", "b": "lamp", "anchor_a": [1, 0]}]);
    let mut played = stage(&scene).unwrap();
    play(&mut played, 1);
    let floor = played.world().body(played.body_id("lamp").unwrap()).unwrap().floor().unwrap();
    assert_eq!((floor.deceleration, floor.tyres[0].angle), (2.0, 0.5));
    assert_eq!(floor.tyres[0].motor, Some(Motor::new(3.0, 40.0)));
    assert!(played.world().joint(played.joint_id("line").unwrap()).unwrap().wraps());

    scene["actions"][2]["tyre"] = json!(1);
    assert_eq!(stage(&scene).unwrap_err().place(), "actions[2].tyre");
}

#[test]
fn the_sweet_of_the_example_lands_in_its_basket() {
    let mut stage = Stage::new(&Example::named("cut_the_rope").unwrap().scene()).unwrap();
    play(&mut stage, 600);
    let place = |name| stage.world().body(stage.body_id(name).unwrap()).unwrap().position();
    assert!(place("sweet").distance(place("basket")) < 1.0);
}
