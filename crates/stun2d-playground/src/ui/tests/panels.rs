//! Works the bars, the panel and the inspector.

use serde_json::Value;
use stun2d::Vec2;
use stun2d_scene::Scene;

use super::*;
use crate::play::BODY;
use crate::ui::schema::Schema;

impl Player {
    /// Types over the first value to the right of a key.
    fn type_value(&mut self, key: &str, text: &str) {
        let key = self.label(key);
        let row = self.app.labels().iter().map(|&(_, at)| at).filter(|at| (at.y - key.y).abs() < 4.0 && at.x > key.x);
        let field = row.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
        self.click_at(field);
        let select_all =
            Event::Key { key: Key::A, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
        self.frame(vec![select_all, super::key(Key::A, false), Event::Text(text.into())]);
        self.press(Key::Enter);
        self.wait(2);
    }

    fn inspect(&mut self, body: &str) {
        self.press(Key::Num7);
        self.click_at(self.find(body).unwrap());
    }
}

#[test]
fn on_a_phone_the_scene_fills_the_screen_and_every_button_is_on_it() {
    let mut player = Player::on_phone(YARD);
    player.press(Key::Num8);
    player.wait(2);
    let scene = player.app.camera.viewport;
    assert!(scene.width() == 390.0 && scene.height() > 0.8 * 720.0, "{scene:?}");
    let row = ["Menu", "Draw", "Box", "Undo", "Redo"].map(|text| player.label(text).x);
    assert!(row.windows(2).all(|pair| pair[1] - pair[0] > 40.0), "{row:?}");
    for text in ["Restart", "Play", "Step", "Frame", "  0.00 s"] {
        assert!(player.screen.shrink(15.0).contains(player.label(text)), "{text}");
    }

    player.click("Menu");
    assert!(player.app.camera.viewport.height() < 0.5 * 720.0);
    let (_, examples) = Example::by_subject().next().unwrap();
    player.click(&examples[0].name().replace('_', " "));
    assert_eq!(player.browser.0.borrow().addresses.last().unwrap(), examples[0].name());
    assert!(player.app.camera.viewport.height() > 480.0);
}

#[test]
fn arrow_keys_move_a_focused_slider_and_not_the_timeline() {
    let mut player = Player::new(YARD);
    player.click("World");
    while player.app.session.world().gravity().x == 0.0 {
        assert!(!player.app.session.is_paused && player.app.session.world().time() < 5.0);
        player.press(Key::Tab);
        player.wait(1);
        let is_on_slider = player.context.memory(|it| it.focused()).and_then(|id| player.context.read_response(id));
        if is_on_slider.is_some_and(|it| (it.rect.center().y - player.label("Gravity x").y).abs() < 4.0) {
            player.press(Key::ArrowRight);
        }
    }
    assert!(!player.app.session.is_paused);
}

#[test]
fn restart_takes_back_the_speed_of_time_and_a_flood_can_be_drained() {
    let mut player = Player::new(YARD);
    player.click("World");
    for (text, regions) in [("Flood the view", 1), ("Drain", 0)] {
        player.click(text);
        assert_eq!(player.app.session.world().waters().count(), regions);
    }
    player.app.session.speed = 0.3;
    player.click("Restart");
    assert_eq!(player.app.session.speed, 1.0);
}

#[test]
fn a_level_is_drawn_joined_moved_saved_and_opened() {
    let mut player = Player::new(YARD);
    player.press(Key::Num8);
    let at = |player: &Player, x: f32, y: f32| player.app.camera.screen_point(Vec2::new(x, y));
    player.frame(swipe(at(&player, 2.0, 6.0), at(&player, 6.0, 5.0)));
    player.press(Key::Num9);
    player.click_at(at(&player, 2.5, 5.5));
    player.press(Key::Num7);
    player.click_at(at(&player, 5.0, 5.5));
    player.frame(swipe(at(&player, 5.0, 5.5), at(&player, 5.0, 7.5)));
    player.press(Key::Num0);
    player.click_at(player.find("crate").unwrap());
    ["Save", "The level", "New", "Open"].into_iter().for_each(|text| player.click(text));

    // The plank swings from its hinge.
    player.wait(40);
    let center = body(&player.app.session, "box1").center();
    assert!((center.distance(Vec2::new(2.5, 7.5)) - 1.5).abs() < 0.05 && center.y < 6.6, "{center:?}");
    assert_eq!(player.find("crate"), None);
}

#[test]
fn the_inspector_changes_a_value_that_the_file_left_out() {
    let mut player = Player::new(YARD);
    player.inspect("crate");
    player.type_value("density", "4");
    assert_eq!(body(&player.app.session, "crate").mass(), 4.0);
    player.type_value("name", "chest");
    assert_eq!(player.app.session.selection, Some(BODY.named("chest")));
    ["Undo", "Undo"].into_iter().for_each(|text| player.click(text));
    assert_eq!(body(&player.app.session, "crate").mass(), 1.0);
}

#[test]
fn the_inspector_refuses_a_bad_value_and_lets_it_be_mended() {
    let mut player = Player::new(YARD);
    player.inspect("crate");
    player.type_value("density", "-2");
    assert!(player.app.session.notice.as_ref().unwrap().contains("density"));
    assert!(!player.app.session.history.can_undo());
    player.label("-2");
    player.type_value("density", "2");
    assert_eq!((body(&player.app.session, "crate").mass(), &player.app.session.notice), (2.0, &None));
}

#[test]
fn the_inspector_changes_the_kind_of_a_shape() {
    let mut player = Player::new(YARD);
    player.inspect("crate");
    ["box", "circle"].into_iter().for_each(|text| player.click(text));
    assert!((body(&player.app.session, "crate").area() - std::f32::consts::PI).abs() < 1e-5);
}

#[test]
fn merely_looking_at_a_level_changes_nothing() {
    let mut player = Player::new(YARD);
    player.click("Inspect");
    player.context.memory_mut(|memory| memory.set_everything_is_visible(true));
    for name in ["tank", "tide"] {
        player.app.session.open_example(Example::named(name).unwrap());
        player.wait(1);
        assert!(!player.app.session.history.can_undo() && player.app.session.notice.is_none(), "{name}");
    }
}

/// Visits each object of a value with its schema.
fn visit(value: &mut Value, schema: Schema, act: &dyn Fn(&mut serde_json::Map<String, Value>, Schema)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, schema.item(), act)),
        Value::Object(object) => {
            act(object, schema);
            for (key, schema) in schema.keys(object) {
                object.get_mut(key).into_iter().for_each(|value| visit(value, schema, act));
            }
        }
        _ => {}
    }
}

#[test]
fn the_values_shown_for_keys_that_are_left_out_are_the_true_defaults() {
    let level = r#"{"world": {"units_per_meter": 30}, "water": [{"min": [0, 0], "max": [30, 30]}],
        "bodies": [{"shapes": [{"type": "circle", "radius": 30}]}]}"#;
    let mut tree: Value = level.parse().unwrap();
    visit(&mut tree, Schema::of_level(), &|object, schema| {
        for (key, value) in schema.usual_keys(object).as_object().unwrap() {
            object.entry(key).or_insert(value.clone());
        }
    });
    let gravity = |text: &str| stun2d_scene::Stage::new(&Scene::parse(text).unwrap()).unwrap().world().gravity();
    let scene = Scene::parse(tree.to_string()).unwrap();
    assert_eq!((scene.bodies, scene.water), Scene::parse(level).map(|it| (it.bodies, it.water)).unwrap());
    assert_eq!(gravity(&tree.to_string()), gravity(level));
    assert!(tree["bodies"][0]["shapes"][0]["friction"].is_number() && tree["world"]["gravity"].is_array());
}

#[test]
fn the_form_knows_every_key_of_every_example() {
    for example in Example::all() {
        visit(&mut serde_json::to_value(example.scene()).unwrap(), Schema::of_level(), &|object, schema| {
            let keys = schema.keys(object);
            let is_known = |key: &String| key == "version" || keys.iter().any(|(known, _)| known == key);
            assert!(keys.is_empty() || object.keys().all(is_known), "{example:?}: {object:?}");
        });
    }
}
