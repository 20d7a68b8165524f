//! Changes levels, and takes the changes back.

use std::f32::consts::{PI, TAU};

use stun2d::{Rotation, Vec2};
use stun2d_scene::{Scene, Stage};

use super::*;
use crate::play::things::{CORD, INSTANCE, WATER};

/// It has one of everything that names a body, and things with no name.
pub const WORKS: &str = r#"{
    "properties": {"body": "kept", "music": 0.1}, "markers": [{"name": "exit", "position": [9, 1]}],
    "camera": {"follow": "cart", "size": [8, 6]},
    "prefabs": [{"name": "post", "bodies": [{"name": "cart", "shapes": [{"type": "box", "size": [1, 1]}]}]}],
    "instances": [{"prefab": "post", "position": [-9, 0]}, {"prefab": "post", "position": [-7, 0]}],
    "bodies": [
        {"position": [9, 9], "shapes": [{"type": "circle", "radius": 0.5}]},
        {"name": "cart", "properties": {"team": 2}, "shapes": [{"name": "hull", "type": "box", "size": [2, 1]}]},
        {"position": [0, -1], "shapes": [{"type": "circle", "radius": 0.4}]}],
    "joints": [{"name": "axle", "type": "revolute", "a": "cart", "b": "body#2", "anchor": [0, -1]}],
    "ignored_pairs": [["cart", "post#2/cart"]],
    "cords": [{"name": "tow", "a": "cart", "anchor_a": [1, 0], "anchor_b": [3, 0], "thickness": 0.1, "links": 4}],
    "water": [{"min": [-20, -9], "max": [20, -5]}],
    "actions": [
        {"step": 5, "do": "impulse", "body": "tow.2", "value": [0, 0.01]},
        {"step": 4, "every": 10, "do": "add", "bodies": [{"name": "drip", "position": [20, 9], "mass": 1}]}],
    "controls": [{"buttons": [
        {"name": "go", "keys": ["d"],
         "press": [{"do": "set_joint", "joint": "axle", "motor": {"speed": 1, "max": 9}}]}]}]}"#;

pub fn draw(session: &mut Session, figure: Figure, stroke: &[[f32; 2]]) -> Result<(), String> {
    session.build(Build::Draw { figure, stroke: stroke.iter().map(|&point| point.into()).collect(), tolerance: 0.01 })
}

pub fn join(session: &mut Session, tie: Tie, ends: [[f32; 2]; 2]) -> Result<(), String> {
    session.build(Build::Join { tie, ends: ends.map(Vec2::from), reach: 0.05 })
}

#[test]
fn naming_everything_changes_no_name_and_no_result() {
    let examples = Example::all().iter().map(Example::scene);
    for scene in examples.chain([Scene::parse(WORKS).unwrap()]) {
        let given = Document::new("", Origin::Elsewhere, scene).unwrap();
        let named = Document::from_tree("", Origin::Elsewhere, given.tree().clone()).unwrap();
        let facts =
            |stage: &Stage| format!("{:?} {:?}", Vec::from_iter(stage.bodies()), Vec::from_iter(stage.joints()));
        assert_eq!(facts(&named.stage), facts(&given.stage));
        assert_eq!(named.stage.world().state_hash(), given.stage.world().state_hash());
        assert!(given.stage.bodies().all(|(name, _)| given.index().owner(&BODY.named(name)).is_some()));
    }
}

#[test]
fn each_figure_is_as_large_as_its_stroke() {
    let corner = [[2.0, 5.0], [5.0, 5.0], [5.0, 9.0]];
    for (figure, area) in
        [(Figure::Box, 12.0), (Figure::Wall, 12.0), (Figure::Circle, 25.0 * PI), (Figure::Outline, 6.0)]
    {
        let mut session = playing(YARD);
        draw(&mut session, figure, &corner).unwrap();
        let drawn = body(&session, &session.selection.as_ref().unwrap().name);
        assert!((drawn.area() - area).abs() < 1e-3, "{figure:?}");
        assert!(draw(&mut session, figure, &corner[..1]).is_err());
    }
}

#[test]
fn drawn_ground_holds_a_body_and_drawn_water_floats_one() {
    let mut session = playing(YARD);
    draw(&mut session, Figure::Ground, &[[2.0, 4.0], [3.0, 3.0], [5.0, 3.0], [7.0, 3.0]]).unwrap();
    draw(&mut session, Figure::Box, &[[4.0, 3.2], [5.0, 4.2]]).unwrap();
    draw(&mut session, Figure::Water, &[[-2.0, 0.0], [1.5, 2.0]]).unwrap();
    play(&mut session, 40);
    assert!((body(&session, "box1").center().y - 3.5).abs() < 0.02 && body(&session, "crate").is_wet());
}

#[test]
fn an_outline_may_stop_short_of_its_start_or_go_past_it() {
    for (turns, growth) in [(0.95, 0.0), (1.0, 0.0), (1.15, 0.02), (1.15, -0.02), (1.3, 0.05)] {
        let point = |step: u8| {
            let turn = turns * f32::from(step) / 60.0;
            (Vec2::new(0.0, 5.0) + Rotation::new(TAU * turn) * Vec2::X * (1.0 + growth * turn)).into()
        };
        let mut session = playing(YARD);
        draw(&mut session, Figure::Outline, &(0..=60).map(point).collect::<Vec<_>>()).unwrap();
        assert!((body(&session, "outline1").area() / PI - 1.0).abs() < 0.1, "{turns} turns");
    }
}

#[test]
fn every_tie_holds_a_body_up() {
    for tie in Tie::ALL {
        let mut session = playing(YARD);
        draw(&mut session, Figure::Box, &[[3.0, 8.0], [4.0, 9.0]]).unwrap();
        let is_pin = matches!(tie, Tie::Hinge | Tie::Weld | Tie::Slider | Tie::Wheel);
        join(&mut session, tie, [[3.5, 8.75], [3.5, if is_pin { 8.75 } else { 11.0 }]]).unwrap();
        play(&mut session, 40);
        // It would have fallen by 2.2 m.
        assert!(body(&session, "box1").center().y > 8.2, "{tie:?}");
    }
    assert!(join(&mut playing(YARD), Tie::Rope, [[3.0, 8.0], [4.0, 9.0]]).unwrap_err().contains("no body"));
}

#[test]
fn a_click_finds_joints_then_bodies_then_regions_and_their_owners() {
    let mut session = playing(WORKS);
    let owners = |session: &Session, x, y| -> Vec<_> {
        let owner = |thing| session.document().index().owner(&thing).map(|(owner, _)| owner.clone());
        session.things_at(Vec2::new(x, y), 0.05).into_iter().map(owner).collect()
    };
    assert_eq!(owners(&session, 0.0, -1.0), [Some(JOINT.named("axle")), Some(BODY.named("body#2"))]);
    assert_eq!(owners(&session, 2.2, 0.0), [Some(CORD.named("tow"))]);
    assert_eq!(owners(&session, -7.0, 0.0), [Some(INSTANCE.named("post#2"))]);
    session.edit(Edit::Drop { toy: Toy::Ball, at: Vec2::new(0.0, -7.0), radius: 1.0 });
    assert_eq!(owners(&session, 0.0, -7.0), [None, Some(WATER.named("water#1"))]);
    assert!(session.build(Build::Delete(BODY.named(""))).unwrap_err().contains("made in play"));
}

#[test]
fn deleting_a_body_takes_all_that_needs_it_and_nothing_else() {
    let mut session = playing(WORKS);
    session.build(Build::Delete(BODY.named("body#1"))).unwrap();
    assert_eq!(body(&session, "body#2").position().y, -1.0);
    session.build(Build::Delete(BODY.named("cart"))).unwrap();
    let (scene, given) = (&session.document().scene, Scene::parse(WORKS).unwrap());
    let counts = [scene.bodies.len(), scene.joints.len(), scene.cords.len(), scene.ignored_pairs.len()];
    assert_eq!((counts, &scene.actions[..]), ([1, 0, 0, 0], &given.actions[1..]));
    assert!(scene.controls[0].buttons[0].press.is_empty() && scene.camera.as_ref().unwrap().follow.is_none());
    assert_eq!((&scene.prefabs, &scene.properties), (&given.prefabs, &given.properties));
}

#[test]
fn any_body_of_an_example_that_is_steered_can_be_deleted() {
    for name in ["crane", "linked_tank", "grappling_hook", "platformer"] {
        let mut session = playing_example(name);
        while let Some(thing) = session.state().stage.bodies().map(|(name, _)| BODY.named(name)).last() {
            session.build(Build::Delete(thing)).unwrap();
        }
        assert_eq!(session.world().counts().bodies, 0);
    }
}

#[test]
fn a_new_name_reaches_all_that_used_the_old_one() {
    let mut session = playing(WORKS);
    let hash = session.world().state_hash();
    for thing in [BODY.named("cart"), JOINT.named("axle"), CORD.named("tow"), INSTANCE.named("post#2")] {
        let document = session.document();
        let mut entry = document.tree().pointer(document.index().owner(&thing).unwrap().1).unwrap().clone();
        entry["name"] = format!("new {}", thing.kind.noun).into();
        session.build(Build::Set(Some(thing), entry)).unwrap();
    }
    let scene = &session.document().scene;
    assert_eq!(scene.ignored_pairs, [["new body", "new instance/cart"]]);
    assert_eq!((scene.actions.len(), session.world().state_hash()), (2, hash));
    assert_eq!(session.state().stage.followed(), Some(body(&session, "new body").id()));
}

#[test]
fn a_body_that_is_moved_takes_its_anchors_along() {
    let mut session = playing(WORKS);
    session.build(Build::Move(BODY.named("cart"), Vec2::new(0.0, 2.0))).unwrap();
    session.build(Build::Move(BODY.named("body#2"), Vec2::new(1.0, 0.0))).unwrap();
    let scene = &session.document().scene;
    assert_eq!((scene.cords[0].anchor_a, scene.cords[0].anchor_b), (Some([1.0, 2.0].into()), Some([3.0, 0.0].into())));
    let axle = session.world().joint(session.state().stage.joint_id("axle").unwrap()).unwrap();
    assert_eq!(axle.anchors(), [Vec2::new(1.0, -1.0); 2]);
}

#[test]
fn undo_gives_back_the_level_and_what_was_played_in_it() {
    let mut session = playing(YARD);
    play(&mut session, 25);
    let hash = session.world().state_hash();
    // Changes with no pause between them are one.
    (0..3).for_each(|_| session.build(Build::Move(BODY.named("crate"), Vec2::X)).unwrap());
    session.undo();
    assert_eq!((session.world().state_hash(), session.history.can_undo()), (hash, false));
    session.redo();
    assert_eq!(body(&session, "crate").position().x, 3.0);
}

#[test]
fn a_deleted_body_is_not_taken_for_a_copy_of_another() {
    let mut session = playing(
        &WORKS
            .replace(r#"{"position": [0, -1]"#, r#"{"name": "cart#2", "position": [0, -1]"#)
            .replace("body#2", "cart#2"),
    );
    session.build(Build::Delete(BODY.named("cart#2"))).unwrap();
    assert_eq!((session.document().scene.joints.len(), session.document().scene.cords.len()), (0, 1));
}
