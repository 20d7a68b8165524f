//! Saves, links, reloads the page, and records.

use stun2d::{Replay, Vec2};
use stun2d_scene::{Scene, Stage};

use super::building::WORKS;
use super::*;
use crate::desktop::Desktop;
use crate::play::link::pack;

fn saved(session: &mut Session, browser: &Browser, saving: Saving) -> Vec<u8> {
    session.save(saving);
    assert_eq!(session.problem, None);
    browser.0.borrow_mut().downloads.pop().unwrap().1
}

fn lift_the_crate(session: &mut Session) {
    session.build(Build::Move(BODY.named("crate"), Vec2::Y)).unwrap();
    session.keep();
}

fn visit(browser: &Browser, fragment: &str) -> Session {
    browser.set_fragment(fragment, true);
    Session::new(browser.clone())
}

#[test]
fn a_saved_level_has_all_that_was_opened_and_all_that_was_built() {
    let browser = Browser::default();
    let mut session = playing_in(&browser, WORKS);
    play(&mut session, 10);
    let mut expected = Scene::parse(WORKS).unwrap();
    assert_eq!(Scene::parse(saved(&mut session, &browser, Saving::Level)).unwrap(), expected);

    session.build(Build::Move(BODY.named("body#1"), Vec2::X)).unwrap();
    expected.bodies[0].position.x = 10.0;
    expected.bodies[0].name = Some("body#1".into());
    expected.bodies[2].name = Some("body#2".into());
    expected.water[0].name = Some("water#1".into());
    expected.instances[0].name = Some("post".into());
    expected.instances[1].name = Some("post#2".into());
    assert_eq!(Scene::parse(saved(&mut session, &browser, Saving::Level)).unwrap(), expected);
}

#[test]
fn a_saved_moment_has_what_was_done_in_play_and_the_rest_of_the_script() {
    let browser = Browser::default();
    let mut session = playing_in(&browser, WORKS);
    session.edit(Edit::Drop { toy: Toy::Star, at: Vec2::new(0.0, 20.0), radius: 1.0 });
    session.grip = Some(Grip { body: body(&session, "cart").id(), local: Vec2::ZERO, target: Vec2::Y });
    play(&mut session, 17);
    let (scene, given) =
        (Scene::parse(saved(&mut session, &browser, Saving::Moment)).unwrap(), Scene::parse(WORKS).unwrap());
    assert_eq!((&scene.controls, &scene.camera, &scene.markers), (&given.controls, &given.camera, &given.markers));
    assert_eq!((&scene.prefabs, &scene.properties), (&given.prefabs, &given.properties));
    let cart = scene.bodies.iter().find(|body| body.name.as_deref() == Some("cart")).unwrap();
    assert_eq!((&cart.properties, &cart.shapes[0].name), (&given.bodies[1].properties, &Some("hull".into())));

    let (mut stage, counts) = (Stage::new(&scene).unwrap(), session.world().counts());
    assert_eq!((stage.world().counts().bodies, stage.world().counts().joints), (counts.bodies, counts.joints - 1));
    // The drips come at steps 4, 14 and 24.
    for (steps, drips) in [(7, 0), (1, 1)] {
        (0..steps).for_each(|_| stage.step().unwrap());
        assert_eq!(stage.world().counts().bodies, counts.bodies + drips);
    }
}

#[test]
fn every_example_can_start_from_a_later_moment() {
    for example in Example::all() {
        let mut session = playing_example(example.name());
        play(&mut session, 2);
        let bodies = session.world().counts().bodies;
        assert_eq!(session.start_from_here(), Ok(()), "{example:?}");
        assert_eq!((session.world().counts().bodies, session.timeline().now()), (bodies, 0), "{example:?}");
    }
}

#[test]
fn a_recording_replays_the_whole_timeline() {
    let browser = Browser::default();
    let mut session = playing_in(&browser, WORKS);
    play(&mut session, 30);
    session.go_to(20);
    session.edit(Edit::Slice { from: Vec2::new(9.0, 20.0), to: Vec2::new(9.0, 0.0) });
    session.set_button("go", true);
    session.grip = Some(Grip { body: body(&session, "cart").id(), local: Vec2::ZERO, target: Vec2::Y });
    play(&mut session, 25);
    let hash = session.world().state_hash();
    session.go_to(3);

    let file = saved(&mut session, &browser, Saving::Recording);
    let (mut replay, mut steps) = (Replay::new(&file).unwrap(), 0);
    while let Some(step) = replay.step().unwrap() {
        assert_eq!(step.hash, step.recorded_hash);
        steps += 1;
    }
    assert_eq!((steps, replay.world().state_hash()), (45, hash));
}

#[test]
fn the_address_and_the_scene_follow_each_other() {
    let browser = Browser::default();
    let mut session = visit(&browser, "fruit");
    session.open_example(Example::named("tank").unwrap());
    session.keep();
    browser.set_fragment("car", true);
    session.keep();
    assert_eq!(session.document().name, "car");

    browser.set_fragment("kar", true);
    session.keep();
    assert!(session.problem.unwrap().contains("`car`"));
    assert_eq!(browser.0.borrow().addresses, ["fruit", "tank", "car", "car"]);
}

#[test]
fn work_survives_a_reload_and_another_level() {
    let browser = Browser::default();
    lift_the_crate(&mut playing_in(&browser, YARD));
    let mut session = Session::new(browser.clone());
    lift_the_crate(&mut session);
    session.open_example(Example::named("tank").unwrap());

    let mut session = visit(&browser, "");
    assert_eq!(session.shelf(), ["my_level"]);
    session.open_from_shelf("my_level");
    assert_eq!(body(&session, "crate").position().y, 2.5);
}

#[test]
fn a_link_opens_elsewhere_and_does_not_replace_a_level_of_the_same_name() {
    let (mine, theirs) = (Browser::default(), Browser::default());
    let mut sender = playing_in(&mine, &YARD.replace("belt\"", "ramp\""));
    lift_the_crate(&mut sender);
    lift_the_crate(&mut playing_in(&theirs, YARD));
    let own = theirs.read_from_shelf("my_level");

    let mut receiver = visit(&theirs, sender.link().unwrap().split_once('#').unwrap().1);
    assert_eq!(receiver.document().scene, sender.document().scene);
    lift_the_crate(&mut receiver);
    assert_eq!(
        (receiver.shelf(), theirs.read_from_shelf("my_level")),
        (&["my_level".into(), "my_level_2".into()][..], own)
    );
}

#[test]
fn a_bad_link_gets_a_reason() {
    let packed = pack(YARD).unwrap();
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut bomb, &vec![b' '; 9 << 20]).unwrap();
    let bomb = base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, bomb.finish().unwrap());
    for (fragment, reason) in [
        (format!("a={}", &packed[..100]), "cut short"),
        ("a=%%%".into(), "damaged"),
        ("../a=".into(), "too large for a link"),
        (format!("a={bomb}"), "over 8 MB"),
        (format!("a={}", pack(r#"{"bodies": 3}"#).unwrap()), "bodies"),
    ] {
        let session = visit(&Browser::default(), &fragment);
        assert!(session.problem.as_ref().is_some_and(|it| it.contains(reason)), "{reason}: {:?}", session.problem);
        assert_eq!(session.document().name, "harbour");
    }
}

#[test]
fn work_that_cannot_be_kept_is_reported_and_undo_still_has_it() {
    let browser = Browser::default();
    browser.0.borrow_mut().is_full = true;
    let mut session = playing_in(&browser, YARD);
    lift_the_crate(&mut session);
    assert!(session.problem.as_ref().unwrap().contains("full"));
    for _ in 0..2 {
        session.open_new();
    }
    session.undo();
    session.open_new();
    assert!(session.problem.as_ref().unwrap().contains("press Undo"));
    session.undo();
    assert_eq!(body(&session, "crate").position().y, 1.5);
}

#[test]
fn the_desktop_keeps_work_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Session::new(Desktop { shelf: Some(folder.path().join("levels")) });
    let mut session = start();
    session.open_fragment(&format!("../Yard={}", pack(YARD).unwrap()));
    lift_the_crate(&mut session);

    let mut session = start();
    assert_eq!(session.shelf(), ["my____yard"]);
    session.open_from_shelf("my____yard");
    assert_eq!(body(&session, "crate").position().y, 1.5);
    session.remove_from_shelf("my____yard");
    assert_eq!(std::fs::read_dir(folder.path().join("levels")).unwrap().count(), 0);
}

fn height_on_shelf(browser: &Browser, name: &str) -> f32 {
    Scene::parse(browser.read_from_shelf(name).unwrap()).unwrap().bodies[2].position.y
}

#[test]
fn undo_does_not_go_on_into_the_level_before() {
    let browser = Browser::default();
    let mut session = playing_in(&browser, YARD);
    (0..3).for_each(|_| lift_the_crate(&mut session));
    session.open_files(vec![dropped("other.json", YARD)]);
    lift_the_crate(&mut session);
    for _ in 0..6 {
        session.undo();
        session.keep();
    }
    assert_eq!((&session.document().name[..], height_on_shelf(&browser, "my_level")), ("other", 3.5));
}

#[test]
fn two_windows_on_one_level_keep_a_level_each() {
    let browser = Browser::default();
    let mut first = playing_in(&browser, YARD);
    lift_the_crate(&mut first);
    let mut second = Session::new(browser.clone());
    // The windows would each have an address of their own, so only the shelf is kept here.
    let lift = |session: &mut Session, by: f32| {
        session.history.close();
        session.build(Build::Move(BODY.named("crate"), by * Vec2::Y)).unwrap();
        session.keep_if_new();
    };
    lift(&mut first, 10.0);
    (0..3).for_each(|_| lift(&mut second, 1.0));
    (0..3).for_each(|_| second.undo());
    second.redo();
    second.keep_if_new();
    assert_eq!(second.shelf(), ["my_level", "my_level_2"]);
    assert_eq!(["my_level", "my_level_2"].map(|name| height_on_shelf(&browser, name)), [11.5, 2.5]);
}
