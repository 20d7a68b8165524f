//! Scenes, the clock, rollback, snapshots, recordings and prefabs.

use stun2d::Replay;
use stun2d_facade::{ErrorKind, Level, Prefab, Reply, Thing, Value, World};
use stun2d_scene::{Scene, Stage};

use crate::{add_ball, call, id_of, run, with_floor};

const SCENE: &str = r#"{"world": {"dt": 0.1, "gravity": [0, 0]},
    "bodies": [{"name": "puck", "mass": 2, "shapes": [{"type": "box", "size": [1, 1]}]}],
    "markers": [{"name": "goal", "position": [7, 0]}],
    "actions": [{"step": 5, "do": "impulse", "body": "puck", "value": [6, 0]}]}"#;

fn puck(world: &mut World) -> u64 {
    id_of(call(world, "world.body_id", 0, &[Value::Json("\"puck\"")]))
}

fn place_of_puck(world: &mut World) -> f32 {
    let puck = puck(world);
    let Ok(Reply::Vector([x, _])) = call(world, "body.position", puck, &[]) else { panic!() };
    x
}

#[test]
fn a_scene_plays_as_on_a_stage() {
    let (mut world, mut stage) =
        (World::from_scene(SCENE).unwrap(), Stage::new(&Scene::parse(SCENE).unwrap()).unwrap());
    run(&mut world, 15);
    (0..15).for_each(|_| stage.step().unwrap());
    assert_eq!(world.engine().state_hash(), stage.world().state_hash());
    assert!((place_of_puck(&mut world) - 3.0).abs() < 1e-4);
    assert_eq!(world.markers().map(|marker| marker.position).collect::<Vec<_>>(), [[7.0, 0.0]]);
}

#[test]
fn the_source_and_a_snapshot_make_a_world_again_with_its_script() {
    let mut world = World::from_scene(SCENE).unwrap();
    run(&mut world, 3);
    let mut again = World::from_scene(&world.source().unwrap()).unwrap();
    again.restore(&world.save()).unwrap();
    let mut without_script = World::load(&world.save()).unwrap();
    for (world, place) in [(&mut again, 3.0), (&mut without_script, 0.0)] {
        run(world, 12);
        assert!((place_of_puck(world) - place).abs() < 1e-4);
        assert_eq!(world.take_warnings(), [""; 0]);
    }
}

#[test]
fn a_rollback_of_any_kind_shows_what_moved_and_is_recorded() {
    let bare = || World::from(Stage::new(&Scene::parse(SCENE).unwrap()).unwrap().into_world());
    let staged = || World::from_scene(SCENE).unwrap();
    let kinds: [&dyn Fn() -> World; 2] = [&bare, &staged];
    for case in 0..8 {
        let (mut world, source) = (kinds[case & 1](), kinds[case >> 1 & 1]());
        let puck = puck(&mut staged());
        world.start_recording().unwrap();
        call(&mut world, "body.set_position", puck, &[Value::Vector([4.0, 4.0])]).unwrap();
        run(&mut world, 1);
        if case & 4 == 0 {
            world.clone_from(&source)
        } else {
            world.restore(&source.save()).unwrap()
        }
        assert_eq!(call(&mut world, "world.moved_bodies", 0, &[]), Ok(Reply::Ids(Thing::Body, vec![puck])), "{case}");
        assert_eq!(call(&mut world, "body.position", puck, &[]), Ok(Reply::Vector([0.0, 0.0])));
        run(&mut world, 1);

        let recording = world.stop_recording().unwrap();
        let mut replay = Replay::new(&recording).unwrap();
        while replay.step().unwrap().is_some() {}
        assert_eq!(replay.world().state_hash(), world.engine().state_hash(), "{case}");
    }
}

#[test]
fn a_bad_snapshot_or_duration_changes_nothing() {
    for mut world in [with_floor().0, World::from_scene(SCENE).unwrap()] {
        let (before, dt) = (world.clone(), world.dt());
        assert_eq!(world.restore(&before.save()[..40]).unwrap_err().kind, ErrorKind::Snapshot);
        assert_eq!(world.step(Some(-1.0), None).unwrap_err().kind, ErrorKind::Invalid);
        assert_eq!(world.diff(&before), [""; 0]);
        world.step(Some(0.25), None).unwrap();
        assert_eq!((world.dt(), world.engine().time()), (dt, 0.25));
    }
}

#[test]
fn frames_are_spent_in_steps_of_the_worlds_duration() {
    let mut world = World::from_scene(SCENE).unwrap();
    assert_eq!(world.take_steps(0.25), Ok(2));
    assert!((world.blend() - 0.5).abs() < 1e-4);
    world.engine_mut().set_paused(true);
    assert_eq!(world.take_steps(0.25), Ok(0));
    assert!(world.take_steps(f32::NAN).is_err());
}

#[test]
fn a_spawn_pairs_each_member_with_its_copy() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [1.0, 1.0]);
    let copied = Prefab::from_bodies(&world, &[ball], [1.0, 1.0]).unwrap();
    let ball = serde_json::json!([ball as u32, ball >> 32]);
    for (prefab, original) in [(copied, ball), (Prefab::from_scene(SCENE).unwrap(), "puck".into())] {
        let spawned: serde_json::Value = world.spawn(&prefab, r#"{"position": [3, 8]}"#).unwrap().parse().unwrap();
        assert_eq!(spawned["bodies"][0][0], original);
        let copy: stun2d::BodyId = serde_json::from_value(spawned["bodies"][0][1].clone()).unwrap();
        assert_eq!(call(&mut world, "body.position", copy.to_bits(), &[]), Ok(Reply::Vector([3.0, 8.0])));
    }
}

#[test]
fn a_snapshot_keeps_the_duration_of_a_step() {
    for mut world in [with_floor().0, World::from_scene(SCENE).unwrap()] {
        world.set_dt(1.0 / 120.0).unwrap();
        let snapshot = world.save();
        assert_eq!(World::load(&snapshot).unwrap().dt(), 1.0 / 120.0);
        world.set_dt(0.5).unwrap();
        world.restore(&snapshot).unwrap();
        assert_eq!(world.dt(), 1.0 / 120.0);
        world.restore(&stun2d::World::default().save(&[])).unwrap();
        assert_eq!(world.dt(), 1.0 / 120.0);
    }
    let damaged = stun2d::World::default().save(b"stun2d dt -1");
    assert!(World::load(&damaged).is_err_and(|error| error.kind == ErrorKind::Snapshot));
}

#[test]
fn an_export_keeps_the_duration_of_a_step() {
    let (mut world, _) = with_floor();
    world.set_dt(0.25).unwrap();
    assert_eq!(Level::from_world(&world).into_world().unwrap().dt(), 0.25);
}

#[test]
fn a_map_is_imported_before_it_is_played() {
    let map = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
        <objectgroup name="Walls"><object id="1" x="0" y="96" width="128" height="32"/></objectgroup></map>"#;
    assert!(World::from_scene(map).is_err_and(|error| error.message.contains("import it")));
    let options = Some(r#"{"pixels_per_meter": 32, "layers": ["Walls"]}"#);
    let level = Level::parse(map.as_bytes(), "cave.tmx".as_ref(), options, |path| std::fs::read(path)).unwrap();
    let world = World::from_scene(&level.to_json()).unwrap();
    assert_eq!(world.engine().bodies().map(|body| body.area()).collect::<Vec<_>>(), [4.0]);
}
