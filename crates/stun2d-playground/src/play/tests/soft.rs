//! Builds and plays with liquids and soft bodies.

use stun2d::{LiquidRef, SoftBodyRef, Vec2};

use super::building::{draw, join};
use super::*;

/// With no floor: a skin at the origin, a jelly of 1 kg to its right, and a liquid with one of each source.
const PANTRY: &str = r#"{
    "soft_bodies": [
        {"name": "ball", "shape": {"type": "circle", "radius": 1}, "pressure": 40, "cell_size": 0.8},
        {"position": [5, 0], "shape": {"type": "box", "size": [1, 1]}, "cell_size": 0.5}],
    "liquids": [{"name": "tea", "min": [9, 0], "max": [9.2, 0.2], "shapes": [{"type": "circle", "radius": 0.04, "center": [12, 0]}],
                 "emitters": [{"position": [15, 0], "velocity": [0, 0], "width": 0.1}]}],
    "actions": [{"step": 900, "do": "set_pressure", "soft_body": "ball", "pressure": 9},
                {"step": 900, "do": "set_liquid", "liquid": "tea", "density": 2}]}"#;

fn soft<'a>(session: &'a Session, name: &str) -> SoftBodyRef<'a> {
    session.world().soft_body(session.state().stage.soft_body_id(name).unwrap()).unwrap()
}

fn first_liquid(session: &Session) -> LiquidRef<'_> {
    session.world().liquids().next().unwrap()
}

#[test]
fn a_liquid_a_jelly_and_a_skin_are_drawn() {
    let mut session = playing(YARD);
    draw(&mut session, Figure::Liquid, &[[2.0, 0.0], [3.0, 0.5]]).unwrap();
    draw(&mut session, Figure::Jelly, &[[4.0, 0.0], [6.0, 0.0], [6.0, 1.0], [4.0, 1.0]]).unwrap();
    draw(&mut session, Figure::Skin, &[[7.0, 0.0], [8.0, 0.0], [8.0, 1.0], [7.0, 1.0]]).unwrap();
    assert_eq!(first_liquid(&session).particles().count(), 50);
    assert!((soft(&session, "jelly1").mass() - 2.0).abs() < 0.01 && soft(&session, "skin1").pressure() > 0.0);
    let flood = draw(&mut session, Figure::Liquid, &[[0.0, 0.0], [50.0, 50.0]]);
    assert!(flood.unwrap_err().contains("particles"));
}

#[test]
fn each_is_picked_as_a_whole() {
    let session = playing(PANTRY);
    let at = |x| session.things_at(Vec2::new(x, 0.1), 0.05);
    assert_eq!([at(0.0), at(0.99)], [[SOFT_BODY.named("ball")], [SOFT_BODY.named("ball")]]);
    assert_eq!(at(5.0), [SOFT_BODY.named("soft_body#1")]);
    assert_eq!([at(9.1), at(15.0)], [[LIQUID.named("tea")], [LIQUID.named("tea")]]);
    assert_eq!(at(10.5), []);
}

#[test]
fn they_are_joined_moved_and_deleted_with_what_names_them() {
    let mut session = playing(PANTRY);
    join(&mut session, Tie::Rope, [[0.9, 0.0], [5.0, 0.0]]).unwrap();
    join(&mut session, Tie::Elastic, [[5.0, 0.0], [5.0, 0.0]]).unwrap();
    let ends = |session: &Session| {
        Vec::from_iter(session.document().scene.joints.iter().map(|it| [it.a.clone(), it.b.clone()]))
    };
    let jelly = Some("soft_body#1".to_owned());
    assert_eq!(ends(&session), [[Some("ball".into()), jelly.clone()], [None, jelly.clone()]]);

    let up = Vec2::new(0.0, 3.0);
    for thing in [SOFT_BODY.named("ball"), LIQUID.named("tea")] {
        let before = session.extent(&thing).unwrap();
        session.build(Build::Move(thing.clone(), up)).unwrap();
        let after = session.extent(&thing).unwrap();
        assert!(after.min.distance(before.min + up) + after.max.distance(before.max + up) < 1e-3, "{thing:?}");
    }
    assert_eq!(session.document().scene.joints[0].anchor_a, Some(Vec2::new(0.9, 3.0)));

    session.build(Build::Delete(SOFT_BODY.named("ball"))).unwrap();
    session.build(Build::Delete(LIQUID.named("tea"))).unwrap();
    assert_eq!((ends(&session), session.document().scene.actions.len()), (vec![[None, jelly]], 0));
}

#[test]
fn a_grip_on_one_cell_carries_the_whole_soft_body() {
    let mut session = playing(PANTRY);
    let (cell, point) = session.state().body_to_grip(Vec2::new(0.0, 0.3), 0.05).unwrap();
    let local = session.world().body(cell).unwrap().local_point(point);
    session.grip = Some(Grip { body: cell, local, target: point });
    play(&mut session, 40);
    assert!(session.world().body(cell).unwrap().world_point(local).distance(point) < 0.1);
    assert!(soft(&session, "ball").center().y > -0.5);
}

#[test]
fn what_is_poured_is_plotted_is_taken_back_and_can_start_a_level() {
    let mut session = playing("{}");
    play(&mut session, 1);
    let pour = Edit::Pour { liquid: None, at: Vec2::new(0.0, 5.0), radius: 0.2 };
    assert!(session.edit(pour.clone()) && !session.edit(pour));
    play(&mut session, 12);
    let (area, sample) = (first_liquid(&session).area(), session.timeline().samples().next().unwrap());
    assert!((sample.kinetic / (0.5 * area * (9.81_f32 * 0.2).powi(2)) - 1.0).abs() < 0.02);
    let (tree, _) = super::super::moment::moment(session.document(), session.state());
    let level = Document::from_tree("", Origin::Elsewhere, tree).unwrap();
    assert_eq!(level.stage.world().liquids().next().unwrap().area(), area);
    session.go_to(0);
    assert_eq!(session.world().liquids().count(), 0);
}
