//! Plays with the mouse, the keyboard and fingers.

use stun2d::Vec2;

use super::*;
use crate::play::tests::dropped;
use crate::play::{Edit, Toy};
use crate::ui::tools::Tool;

#[test]
fn a_swipe_within_one_frame_slices_and_going_back_mends() {
    let mut player = Player::new(YARD);
    player.press(Key::Num2);
    let center = player.find("crate").unwrap();
    player.frame(swipe(center - vec2(0.0, 50.0), center + vec2(0.0, 50.0)));
    assert!(player.find("crate").is_none() && player.find("crate.2").is_some());
    (0..2).for_each(|_| player.press(Key::ArrowLeft));
    assert!(player.find("crate").is_some() && player.app.session.is_paused);
}

#[test]
fn a_stream_pours_for_as_long_as_the_pointer_is_held() {
    let mut player = Player::new(YARD);
    player.press(Key::L);
    let at = player.find("crate").unwrap() - vec2(0.0, 150.0);
    let area = |player: &Player| player.app.session.world().liquids().map(|liquid| liquid.area()).sum::<f32>();
    player.frame(vec![Event::PointerMoved(at), button(at, true), Event::PointerMoved(at + vec2(9.0, 0.0))]);
    let splash = area(&player);
    player.wait(20);
    player.frame(vec![button(at + vec2(9.0, 0.0), false)]);
    let stream = area(&player);
    player.wait(5);
    assert!(splash > 0.0 && stream > 1.2 * splash && area(&player) == stream, "{splash} {stream}");
}

#[test]
fn a_blast_inside_a_body_scatters_it() {
    let mut player = Player::new(YARD);
    player.press(Key::Num4);
    let center = player.find("crate").unwrap();
    player.frame(swipe(center, center));
    player.wait(20);
    let far =
        player.app.bodies_on_screen().filter(|(name, at)| name.starts_with("crate.") && at.distance(center) > 60.0);
    assert!(far.count() >= 3);
}

#[test]
fn dragging_the_background_moves_the_picture_with_the_pointer() {
    let mut player = Player::new(YARD);
    let before = player.find("floor").unwrap();
    player.frame(swipe(pos2(600.0, 200.0), pos2(640.0, 170.0)));
    assert!(player.find("floor").unwrap().distance(before + vec2(40.0, -30.0)) < 0.01);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_still() {
    let mut player = Player::new(YARD);
    let [pivot, other] = ["floor", "belt"].map(|name| player.find(name).unwrap());
    player.frame(vec![Event::PointerMoved(pivot)]);
    player.frame(vec![Event::Zoom(2.0)]);
    assert!(player.find("floor").unwrap().distance(pivot) < 0.01);
    assert!(player.find("belt").unwrap().distance(pivot + 2.0 * (other - pivot)) < 0.01);
}

#[test]
fn a_click_on_a_panel_or_on_an_error_drops_nothing() {
    let mut player = Player::new(YARD);
    player.press(Key::Num3);
    player.app.session.problem = Some("an error".into());
    player.wait(2);
    let scene = player.app.camera.viewport;
    for (at, bodies) in [(pos2(5.0, 780.0), 3), (scene.center_top() + vec2(0.0, 25.0), 3), (scene.center(), 4)] {
        player.frame(swipe(at, at));
        assert_eq!(player.app.session.world().counts().bodies, bodies, "at {at}");
    }
}

#[test]
fn an_example_does_not_begin_again_in_the_middle_of_a_swipe() {
    let mut player = Player::new(YARD);
    player.app.session.open_example(Example::named("tank").unwrap());
    player.press(Key::Num2);
    let at = player.app.camera.viewport.center();
    player.frame(vec![Event::PointerMoved(at), button(at, true)]);
    (0..160).for_each(|_| player.app.session.advance(0.1));
    assert!(player.app.session.world().time() > 15.5);
}

/// Uses each tool of play twice across the middle of the view, with time going back and forth.
fn use_every_tool(player: &mut Player) {
    let view = player.app.camera.viewport;
    for (turn, (_, key)) in Tool::ALL[..7].iter().cycle().take(14).enumerate() {
        let bodies: Vec<_> = player.app.bodies_on_screen().map(|(_, at)| at).filter(|&at| view.contains(at)).collect();
        let at = bodies.iter().rev().cycle().nth(3 * turn).copied().unwrap_or(view.center());
        let from = if *key == Key::Num2 { view.clamp(at - vec2(20.0, 70.0)) } else { at };
        player.press(*key);
        player.frame(vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(at + vec2(9.0, 30.0))]);
        player.frame(vec![button(at + vec2(20.0, 70.0), false)]);
        if turn % 4 == 3 {
            [Key::Comma, Key::P].into_iter().for_each(|key| player.press(key));
        }
    }
}

#[test]
fn every_tool_works_in_every_example_and_the_timeline_does_it_again() {
    let mut player = Player::new(YARD);
    player.click("Menu");
    for &example in Example::all() {
        // Few particles keep an unoptimised engine quick.
        let mut scene = example.scene();
        scene.liquids.iter_mut().for_each(|liquid| liquid.spacing = Some(0.5));
        player.app.session.open_files(vec![dropped("example.json", &scene.to_json())]);
        player.app.session.edit(Edit::SetBeltSpeed(-2.0));
        player.wait(1);
        use_every_tool(&mut player);
        let session = &mut player.app.session;
        assert_eq!((&session.problem, session.world().validate()), (&None, Ok(())), "{example:?}");
        let (end, hash) = (session.timeline().now(), session.world().state_hash());
        [0, end].into_iter().for_each(|step| session.go_to(step));
        assert_eq!(session.world().state_hash(), hash, "{example:?}");
    }
}

#[test]
fn a_level_of_any_size_and_place_can_be_shown_at_any_zoom() {
    let ball = |place: &str, radius: &str| {
        format!(r#""bodies": [{{"position": {place}, "shapes": [{{"type": "circle", "radius": {radius}}}]}}]"#)
    };
    for level in [
        r#""bodies": []"#.into(),
        r#""bodies": [{"position": [1e9, -1e9]}]"#.into(),
        r#""world": {"bounds": {"min": [-1e9, -1e9], "max": [1e9, 1e9]}}, "bodies": []"#.into(),
        ball("[9e8, 9e8]", "1"),
        ball("[0, 0]", "1e5"),
        format!(r#""world": {{"dt": 100}}, {}"#, ball("[0, 0]", "0.01")),
    ] {
        let mut player = Player::new(&format!("{{{level}}}"));
        for zoom in [1.0, 1e6, 1e-6] {
            let middle = player.app.camera.viewport.center();
            player.frame(vec![Event::PointerMoved(middle)]);
            player.frame(vec![Event::Zoom(zoom)]);
            for key in [Key::Num1, Key::Num3] {
                player.press(key);
                player.frame(swipe(middle, middle + vec2(30.0, 0.0)));
            }
            let (camera, view) = (player.app.camera, player.app.camera.visible());
            assert!(camera.screen_point(view.center()).is_finite(), "{view:?} of {level} at {zoom}");
        }
    }
}

#[test]
fn a_tap_drops_one_toy_even_if_it_is_reported_twice() {
    let mut player = Player::on_phone(YARD);
    player.press(Key::Num3);
    let at = player.app.camera.viewport.center();
    for events in [vec![button(at, true)], vec![button(at, true), touch(1, TouchPhase::Start, at)]] {
        player.frame(events);
    }
    player.frame(vec![button(at, false), button(at, false), touch(1, TouchPhase::End, at)]);
    assert_eq!(player.app.session.world().counts().bodies, 4);
}

#[test]
fn a_pinch_zooms_and_does_nothing_else_with_any_tool() {
    for (tool, key) in Tool::ALL {
        let mut player = Player::on_phone(YARD);
        player.press(Key::P);
        player.press(key);
        let (hash, width) = (player.app.session.world().state_hash(), player.app.camera.visible().size().x);
        let [first, second] = [0.0, 40.0].map(|x| player.find("crate").unwrap() + vec2(x, 0.0));
        let far = second + vec2(40.0, 0.0);
        player.frame(vec![button(first, true), touch(1, TouchPhase::Start, first)]);
        player.frame(vec![touch(2, TouchPhase::Start, second)]);
        player.wait(1);
        player.frame(vec![touch(2, TouchPhase::Move, far)]);
        player.frame(vec![touch(2, TouchPhase::End, far)]);
        player.frame(vec![button(first, false), touch(1, TouchPhase::End, first)]);
        assert_eq!((player.app.session.world().state_hash(), &player.app.session.selection), (hash, &None), "{tool:?}");
        assert!((width / player.app.camera.visible().size().x - 2.0).abs() < 0.01, "{tool:?}");
    }
}

#[test]
fn a_click_on_a_body_in_the_past_loses_nothing() {
    let mut player = Player::new(YARD);
    player.wait(30);
    let span = player.app.session.timeline().span();
    player.app.session.go_to(10);
    let at = player.find("crate").unwrap();
    player.frame(vec![Event::PointerMoved(at), button(at, true)]);
    player.wait(2);
    player.frame(vec![button(at, false)]);
    assert_eq!(player.app.session.timeline().span(), span);
}

#[test]
fn the_opening_view_comes_back_wherever_the_bodies_are() {
    let mut player = Player::new(YARD);
    let opening = player.app.camera.visible();
    player.app.session.edit(Edit::Drop { toy: Toy::Crate, at: Vec2::new(0.0, -5000.0), radius: 1.0 });
    player.frame(swipe(pos2(600.0, 200.0), pos2(700.0, 200.0)));
    player.press(Key::F);
    assert_eq!(player.app.camera.visible(), opening);
}

/// A puck with no gravity, which one control pushes sideways and another sets turning.
const RINK: &str = r#"{"world": {"gravity": [0, 0]}, "camera": {"follow": "puck", "size": [10, 10]},
    "bodies": [{"name": "puck", "shapes": [{"type": "circle", "radius": 0.5}]}],
    "controls": [
        {"buttons": [{"name": "go", "keys": ["right"], "press": [{"do": "set", "body": "puck", "velocity": [30, 0]}]}],
         "release": [{"do": "set", "body": "puck", "velocity": [0, 0]}]},
        {"buttons": [{"name": "spin", "keys": ["space"],
                      "hold": [{"do": "set", "body": "puck", "angular_velocity": 1}]}]}]}"#;

#[test]
fn the_keys_of_a_level_steer_it_and_the_camera_follows() {
    let mut player = Player::new(RINK);
    player.frame(vec![key(Key::ArrowRight, true)]);
    player.wait(59);
    player.frame(vec![key(Key::ArrowRight, false)]);
    player.press(Key::Space);
    player.wait(90);
    let puck = body(&player.app.session, "puck");
    assert!((puck.position().x - 30.0).abs() < 0.51 && puck.angular_velocity() == 1.0, "{:?}", puck.position());
    assert!(player.find("puck").unwrap().distance(player.app.camera.viewport.center()) < 1.0);

    // The level has no use for the left arrow, so it still steps back.
    player.press(Key::ArrowLeft);
    player.app.session.go_to(30);
    assert!(player.app.session.state().stage.is_held("go"));
    player.press(Key::P);
    player.wait(2);
    assert_eq!(body(&player.app.session, "puck").velocity(), Vec2::ZERO);
}

#[test]
fn two_fingers_hold_two_buttons_and_do_not_zoom() {
    let mut player = Player::on_phone(RINK);
    let ([go, spin], width) = (["go\nRight", "spin\nSpace"].map(|it| player.label(it)), player.app.camera.length(1.0));
    player.frame(vec![button(go, true), touch(1, TouchPhase::Start, go), touch(2, TouchPhase::Start, spin)]);
    player.wait(1);
    player.frame(vec![touch(2, TouchPhase::Move, spin + vec2(30.0, 0.0))]);
    let held = |player: &Player| ["go", "spin"].map(|name| player.app.session.state().stage.is_held(name));
    assert_eq!((held(&player), player.app.camera.length(1.0)), ([true, true], width));
    player.frame(vec![button(go, false), touch(1, TouchPhase::End, go)]);
    player.wait(2);
    assert_eq!(held(&player), [false, true]);
}
