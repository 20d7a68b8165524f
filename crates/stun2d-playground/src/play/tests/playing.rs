//! Edits the scene at play, and moves in time.

use stun2d::Vec2;

use super::*;
use crate::play::timeline::{CHAPTER_STEPS, MOST_CHAPTERS, MOST_ITEMS};
use crate::play::toys::dynamic_bodies;

fn grab(session: &mut Session, name: &str, target: [f32; 2]) {
    session.grip = Some(Grip { body: body(session, name).id(), local: Vec2::ZERO, target: target.into() });
}

fn belt_speeds(session: &Session) -> Vec<f32> {
    session.world().shapes().flat_map(|shape| shape.belts()).map(|belt| belt.speed).collect()
}

#[test]
fn every_example_opens_with_its_dynamic_bodies_in_view() {
    let mut session = session();
    for &example in Example::all() {
        session.open_example(example);
        let frame = framing(&session.document().stage);
        let followed = session.state().stage.followed();
        let mut wanted = dynamic_bodies(session.world()).filter(|body| followed.is_none_or(|id| id == body.id()));
        assert!(wanted.all(|body| frame.overlaps(body.aabb())), "{example:?}");
    }
}

#[test]
fn a_held_body_follows_the_pointer_and_falls_when_let_go() {
    let mut session = playing(YARD);
    grab(&mut session, "crate", [3.0, 4.0]);
    play(&mut session, 60);
    assert!(body(&session, "crate").center().distance(Vec2::new(3.0, 4.0)) < 0.05);
    session.grip = None;
    play(&mut session, 90);
    assert!(body(&session, "crate").center().y < 0.55);
}

#[test]
fn a_blast_throws_light_and_heavy_bodies_alike() {
    let speeds = ["0.01", "1000"].map(|density| {
        let mut session = playing(&YARD.replace("[1, 1]}", &format!(r#"[1, 1], "density": {density}}}"#)));
        session.edit(Edit::Explode { at: Vec2::new(-1.0, 0.5), radius: 3.0 });
        body(&session, "crate").velocity().x
    });
    assert!(speeds[0] > 3.0 && (speeds[0] - speeds[1]).abs() < 0.01, "{speeds:?}");
}

#[test]
fn every_toy_comes_to_rest_on_the_floor() {
    for toy in Toy::ALL {
        let mut session = playing(YARD);
        session.edit(Edit::Drop { toy, at: Vec2::new(-5.0, 1.0), radius: 0.4 });
        play(&mut session, 120);
        let toy = dynamic_bodies(session.world()).find(|body| body.center().x < -2.0).unwrap();
        assert!(toy.contacts().count() > 0 && toy.center().y > 0.0);
    }
}

#[test]
fn scrubbing_shows_each_step_as_it_was() {
    let mut session = session();
    let mut hashes = Vec::new();
    for step in 0..70 {
        match step {
            0 => _ = session.edit(Edit::Drop { toy: Toy::Ring, at: Vec2::new(2.0, 2.0), radius: 0.5 }),
            7 => grab(&mut session, "crate-2", [-5.0, 6.0]),
            20 => _ = session.edit(Edit::Slice { from: Vec2::new(2.0, 5.0), to: Vec2::new(2.0, -2.0) }),
            33 => _ = session.edit(Edit::SetBeltSpeed(-2.0)),
            41 => session.grip = None,
            _ => {}
        }
        // The grip is an edit too, which the step would make.
        session.edit(Edit::SetGrip(session.grip));
        hashes.push(session.world().state_hash());
        play(&mut session, 1);
    }
    for step in [69, 0, 19, 20, 21, 5, 8, 60, 41, 40, 33] {
        session.go_to(step);
        assert_eq!(session.world().state_hash(), hashes[step as usize], "at step {step}");
    }
}

#[test]
fn playing_on_from_the_past_forgets_the_future_and_lets_go() {
    let mut session = playing(YARD);
    grab(&mut session, "crate", [0.0, 4.0]);
    play(&mut session, 30);
    session.edit(Edit::Slice { from: Vec2::new(0.0, 9.0), to: Vec2::new(0.0, 1.0) });
    play(&mut session, 30);
    session.go_to(25);
    assert_eq!(session.world().counts().joints, 1);
    session.grip = None;

    session.is_paused = false;
    session.advance(1.0 / 60.0);
    assert_eq!(session.timeline().span(), 0..=26);
    play(&mut session, 20);
    session.go_to(35);
    assert_eq!((session.world().counts().bodies, session.world().counts().joints), (3, 0));
}

#[test]
fn a_level_of_many_shapes_keeps_less_of_the_past() {
    let shapes = MOST_ITEMS / 100;
    let tile = |x| format!(r#"{{"type": "circle", "radius": 0.4, "offset": [{x}, 0]}}"#);
    let tiles: Vec<_> = (0..shapes).map(tile).collect();
    let mut session = playing(&format!(r#"{{"bodies": [{{"type": "static", "shapes": [{}]}}]}}"#, tiles.join(",")));
    play(&mut session, 105 * CHAPTER_STEPS);
    // Each copy also has one body, so 99 of them fit.
    assert_eq!(session.timeline().span(), 7 * CHAPTER_STEPS..=105 * CHAPTER_STEPS);
}

#[test]
fn another_level_plays_at_once_and_a_reloaded_one_stays_paused() {
    let mut session = playing(YARD);
    session.is_paused = true;
    session.open_files(vec![dropped("level.json", YARD)]);
    assert!(session.is_paused);
    session.open_example(Example::named("tank").unwrap());
    assert!(!session.is_paused);
}

#[test]
fn only_the_recent_past_is_kept() {
    let mut session = playing("{\"bodies\": []}");
    let kept = CHAPTER_STEPS * MOST_CHAPTERS as u64;
    play(&mut session, kept + 5 * CHAPTER_STEPS);
    session.go_to(0);
    assert_eq!(session.world().step_count(), 6 * CHAPTER_STEPS);
}

#[test]
fn time_passes_at_the_chosen_speed_and_not_when_paused() {
    let mut session = playing(YARD);
    session.speed = 0.5;
    (0..144).for_each(|_| session.advance(1.0 / 144.0));
    session.is_paused = true;
    session.advance(1.0);
    assert_eq!(session.world().step_count(), 30);
}

#[test]
fn an_example_begins_again_unless_the_player_has_joined_in() {
    for (joins_in, seconds) in [(false, 1.0), (true, 16.0)] {
        let mut session = playing_example("tank");
        if joins_in {
            session.edit(Edit::SetBeltSpeed(0.5));
        }
        (0..16 * 60).for_each(|_| session.advance(1.0 / 60.0));
        assert!((session.world().time() - seconds).abs() < 0.05, "{}", session.world().time());
    }
}

#[test]
fn belts_keep_their_proportions_even_if_they_are_stopped_and_cut() {
    let level = YARD.replace("[20, 1]", r#"[20, 1], "belts": [{"speed": -1}]"#);
    let mut session = playing(&level.replace(r#""floor", "type""#, r#""floor", "cuttable": true, "type""#));
    session.edit(Edit::SetBeltSpeed(-6.0));
    assert_eq!(belt_speeds(&session), [3.0, -6.0]);
    session.edit(Edit::SetBeltSpeed(0.0));
    session.edit(Edit::Slice { from: Vec2::new(5.0, 2.0), to: Vec2::new(5.0, -2.0) });
    session.edit(Edit::SetBeltSpeed(4.0));
    let mut speeds = belt_speeds(&session);
    speeds.sort_by(f32::total_cmp);
    assert_eq!(speeds, [-2.0, -2.0, 4.0]);
}

#[test]
fn the_speed_of_belts_follows_the_script() {
    let script = r#"{"actions": [{"step": 2, "do": "set_belt", "body": "belt", "speed": -4.5}], "#;
    let mut session = playing(&YARD.replacen('{', script, 1));
    session.edit(Edit::SetBeltSpeed(0.0));
    play(&mut session, 3);
    assert_eq!(fastest_belt(session.world()), Some(-4.5));
}

#[test]
fn an_edit_that_does_nothing_gives_a_reason_and_keeps_the_future() {
    let mut session = playing(YARD);
    play(&mut session, 30);
    session.go_to(10);
    let (sky, floor) = (Vec2::new(-8.0, 20.0), Vec2::new(-8.0, -0.5));
    for (edit, reason) in [
        (Edit::Slice { from: sky, to: sky + Vec2::X }, "all the way across"),
        (Edit::Slice { from: sky, to: floor - Vec2::Y }, "`floor` is not cuttable"),
        (Edit::Carve { at: sky, radius: 1.0 }, "nothing to carve"),
        (Edit::Carve { at: floor, radius: 1.0 }, "`floor` is not cuttable"),
        (Edit::Explode { at: floor, radius: 1.0 }, "no dynamic body"),
        (Edit::Shatter { at: sky, reach: 1.0 }, "no body"),
        (Edit::Shatter { at: floor, reach: 1.0 }, "`floor` is not cuttable"),
        (Edit::Drop { toy: Toy::Ball, at: sky, radius: -1.0 }, "radius"),
    ] {
        assert!(!session.edit(edit.clone()));
        assert!(session.notice.as_ref().unwrap().contains(reason), "{edit:?} gave {:?}", session.notice);
        assert_eq!(session.timeline().span(), 0..=30, "after {edit:?}");
    }
    assert!(session.edit(Edit::Drop { toy: Toy::Ball, at: sky, radius: 1.0 }));
    assert_eq!((session.timeline().span(), &session.notice), (0..=10, &None));
}

#[test]
fn a_cut_through_a_cord_is_an_effect() {
    let level = r#"{"cords": [{"name": "line", "anchor_a": [0, 5], "anchor_b": [4, 5], "thickness": 0.1}]}"#;
    let middle = Vec2::new(2.0, 5.0);
    for edit in [Edit::Slice { from: middle + Vec2::Y, to: middle - Vec2::Y }, Edit::Carve { at: middle, radius: 0.2 }]
    {
        assert!(playing(level).edit(edit));
    }
}

#[test]
fn a_blast_breaks_a_fragile_pane() {
    let mut session = playing_example("window");
    assert!(session.edit(Edit::Explode { at: body(&session, "pane-upper-left").center(), radius: 2.0 }));
    assert_eq!(session.state().stage.body_id("pane-upper-left"), None);
}

#[test]
fn a_blast_splashes_liquid_where_there_is_no_body() {
    let mut session = playing_example("potions");
    let fastest = |session: &Session| {
        let liquids = session.state().stage.world().liquids();
        liquids.flat_map(|it| it.particles()).map(|it| it.velocity.length()).fold(0.0, f32::max)
    };
    let drops = session.state().stage.world().liquids().flat_map(|it| it.particles());
    let rightmost = drops.map(|it| it.position).max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
    assert_eq!(fastest(&session), 0.0);
    assert!(session.edit(Edit::Explode { at: rightmost + Vec2::new(0.0, 0.05), radius: 0.5 }));
    assert!(fastest(&session) > 1.0);
}

#[test]
fn the_energy_of_a_falling_body_turns_from_potential_to_kinetic() {
    let mut session = playing(r#"{"world": {"gravity": [0, -10]}, "bodies": [{"position": [0, 100], "mass": 2}]}"#);
    play(&mut session, 90);
    session.go_to(60);
    let samples: Vec<_> = session.timeline().samples().collect();
    assert_eq!(samples.len(), 60);
    // After a second it has ½·2·10² J of the 2·10·100 J that it began with.
    assert!((samples[0].kinetic - 100.0).abs() < 0.1 && (samples[0].potential - 1900.0).abs() < 2.0);
}
