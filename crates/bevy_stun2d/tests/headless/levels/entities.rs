//! The entities and the settings that a level brings, and how they go.

use super::{Studio, scene};
use crate::common::*;

const HOUSE: &str = r#"{
    "prefabs": [
        {"name": "lamp", "properties": {"watts": 40},
         "bodies": [{"name": "bulb", "position": [1, -2], "tag": 7, "properties": {"lit": true}, "shapes": [
            {"type": "circle", "radius": 0.3, "group": -1, "name": "glass", "properties": {"thin": true}}]}],
         "cords": [{"name": "flex", "anchor_a": [0, 0], "b": "bulb", "thickness": 0.05, "links": 4}],
         "markers": [{"position": [1, 0], "points": [[1, 0], [2, 0]], "properties": {"class": "switch"}}]},
        {"name": "room", "instances": [{"prefab": "lamp", "position": [0, 5]}]}],
    "instances": [{"prefab": "room"}, {"prefab": "room", "position": [10, 0], "mirrored": true, "scale": 2}],
    "bodies": [{"name": "cake", "position": [-5, 0], "shapes": [{"type": "box", "size": [2, 2], "group": -1}]}],
    "joints": [{"name": "pin", "type": "revolute", "b": "cake", "anchor": [-5.5, 0], "properties": {"oiled": true}}],
    "water": [{"min": [20, -2], "max": [24, 0]}],
    "fields": [{"type": "radial", "center": [30, 0], "strength": 1, "radius": 1}]}"#;

#[test]
fn instances_bring_their_members_markers_and_properties() {
    let mut studio = Studio::with_units(10.0);
    let root = studio.place(scene(HOUSE), at(0.0, 0.0));
    let [room, lamp, bulb, pin] = ["room#2", "room#2/lamp", "room#2/lamp/bulb", "pin"].map(|name| studio.named(name));
    assert_eq!([bulb, lamp, room].map(|entity| studio.get::<ChildOf>(entity).parent()), [lamp, room, root]);
    near_point(studio.drawn(lamp), [100.0, 100.0], 1e-3);
    near_point(studio.drawn(bulb), [80.0, 60.0], 1e-3);
    let glass = studio.get::<Children>(bulb)[0];
    assert_eq!(studio.get::<Name>(glass).as_str(), "glass");
    assert_eq!(studio.get::<LevelProperties>(lamp).number("watts"), Some(40.0));
    assert_eq!(studio.get::<LevelProperties>(bulb).tag, 7);
    for (entity, flag) in [(bulb, "lit"), (glass, "thin"), (pin, "oiled")] {
        assert!(studio.get::<LevelProperties>(entity).flag(flag), "{flag}");
    }
    let switch = studio.get::<Children>(lamp).iter().find(|&child| studio.has::<LevelMarker>(child)).unwrap();
    assert!(studio.get::<LevelProperties>(switch).class() == Some("switch") && !studio.has::<Name>(switch));
    near_point(studio.drawn(switch), [80.0, 100.0], 1e-3);
    near_point(studio.get::<LevelMarker>(switch).points[1], [-20.0, 0.0], 1e-3);

    // The level and each instance have groups of their own.
    studio.steps(1);
    let colliders = [studio.all_named("glass"), studio.all_named("cake")].concat();
    let scopes: std::collections::BTreeSet<_> = colliders.iter().map(|&it| studio.shape(it).filter().scope).collect();
    assert_eq!(scopes.len(), 3);

    let before = studio.counts()[0];
    studio.entity(room).despawn();
    studio.steps(1);
    assert_eq!(studio.counts()[0], before - 1 - 4);
}

#[test]
fn all_of_a_level_goes_with_its_root_even_the_pieces() {
    let removals: [fn(EntityWorldMut); 2] = [|root| root.despawn(), |mut root| _ = root.remove::<LevelRoot>()];
    for remove in removals {
        let mut studio = Studio::with_units(1.0);
        let root = studio.place(scene(HOUSE), at(0.0, 0.0));
        studio.commands(|commands| commands.slice(vec2(-5.0, 3.0), vec2(-5.0, -3.0)));
        studio.commands(|commands| commands.slice(vec2(-1.0, 4.2), vec2(2.0, 4.2)));
        studio.steps(2);
        assert_eq!(studio.all_named("cake").len(), 2);
        remove(studio.entity(root));
        studio.steps(1);
        let engine = studio.physics().engine();
        assert_eq!([engine.waters().count(), engine.fields().count(), engine.cords().count()], [0; 3]);
        assert_eq!(studio.counts(), [0; 3]);
        assert_eq!(studio.world().query::<&LevelPart>().iter(studio.world()).count(), 0);
    }
}

#[test]
fn the_settings_of_a_level_hold_while_it_is_there() {
    let mut studio = Studio::with_units(10.0);
    studio.app.insert_resource(Gravity(vec2(0.0, -70.0)));
    studio.app.insert_resource(PhysicsSettings::from(stun2d::Settings::new().substeps(6)));
    let state = |studio: &mut Studio| {
        studio.steps(1);
        let engine = studio.physics().engine();
        let bounds = engine.bounds().map(|bounds| [bounds.min.x, bounds.max.x]);
        (engine.gravity().y, engine.air().map(|air| air.wind.x), bounds, engine.max_speed(), engine.substeps())
    };
    let own = (-70.0, None, None, 4000.0, 6);
    let moon = r#"{"world": {"gravity": [0, -2], "air": {"wind": [3, 0]}, "max_speed": 50,
                             "bounds": {"min": [-1, -1], "max": [2, 2]}}}"#;
    let moon = studio.place(scene(moon), at(100.0, 0.0));
    assert_eq!(state(&mut studio), (-20.0, Some(30.0), Some([90.0, 120.0]), 500.0, 6));
    let mars = studio.place(scene(r#"{"world": {"units_per_meter": 5, "gravity": [0, -20]}}"#), at(0.0, 0.0));
    assert_eq!(state(&mut studio), (-40.0, Some(30.0), Some([90.0, 120.0]), 500.0, 6));
    studio.entity(moon).despawn();
    assert_eq!(state(&mut studio), (-40.0, None, None, 4000.0, 6));

    let plain = studio.add(scene("{}"));
    studio.entity(mars).insert(LevelRoot(plain));
    studio.outcome().unwrap();
    assert_eq!(state(&mut studio), own);
}

#[test]
fn the_bounds_that_come_back_have_followed_a_shift_of_the_origin() {
    let mut studio = Studio::with_units(1.0);
    studio.app.insert_resource(WorldBounds(bevy_math::Rect::new(-50.0, -50.0, 50.0, 50.0)));
    let room = r#"{"world": {"bounds": {"min": [-5, -5], "max": [5, 5]}}}"#;
    let [first, second] = [0.0, 20.0].map(|x| studio.place(scene(room), at(x, 0.0)));
    studio.steps(1);
    studio.commands(|commands| commands.shift_origin(vec2(100.0, 0.0)));
    for (root, left_edge) in [(second, -105.0), (first, -150.0)] {
        studio.entity(root).despawn();
        studio.steps(1);
        assert_eq!(studio.physics().engine().bounds().unwrap().min.x, left_edge);
    }
}

#[test]
fn what_has_no_component_is_reported() {
    let script = scene(r#"{"bodies": [{"name": "a"}], "actions": [{"do": "impulse", "body": "a", "value": [1, 0]}]}"#);
    assert!(matches!(Level::new(script).unwrap().warnings(), [line] if line.starts_with("actions")));

    let mut studio = Studio::with_units(1.0);
    studio.place(scene(r#"{"world": {"dt": 0.02}}"#), at(0.0, 0.0));
    studio.place(scene(r#"{"world": {"dt": 0.01}}"#), at(0.0, 0.0));
    expect_error(&["world.dt", "Time<Fixed>"]);
    let branch = r#"{"cords": [{"name": "trunk", "anchor_a": [0, 0], "length": 2, "thickness": 0.05},
                               {"name": "branch", "a": "trunk.3", "length": 1, "thickness": 0.05}]}"#;
    studio.place(scene(branch), at(0.0, 0.0));
    expect_error(&["branch", "link"]);
}

#[test]
fn a_root_that_cannot_place_its_level_keeps_the_one_that_it_has() {
    let mut studio = Studio::with_units(1.0);
    let root = studio.place(scene(HOUSE), at(0.0, 0.0));
    let cake = studio.named("cake");
    let cases = [(Transform::from_scale(Vec3::new(1.0, 2.0, 1.0)), "scale"), (at(f32::NAN, 0.0), "position")];
    for (transform, words) in cases {
        let level = studio.get::<LevelRoot>(root).clone();
        studio.entity(root).insert((level, transform));
        studio.frame(0);
        studio.frame(0);
        expect_error(&["LevelRoot", words]);
        assert!(studio.exists(cake));
    }
}

#[test]
fn an_observer_of_the_properties_may_despawn_the_level() {
    let mut studio = Studio::with_units(1.0);
    let level = studio.add(scene(HOUSE));
    let root = studio.spawn(LevelRoot(level));
    studio.app.add_observer(move |_: On<Add, LevelProperties>, mut commands: Commands| commands.entity(root).despawn());
    studio.steps(3);
    assert!(!studio.exists(root) && studio.heard::<LevelSpawned>().is_empty());
    assert_eq!(studio.counts(), [0; 3]);
}

#[test]
fn a_rollback_brings_back_a_part_with_its_name_and_properties() {
    let mut studio = Studio::with_units(1.0);
    studio.place(scene(HOUSE), at(0.0, 0.0));
    studio.steps(1);
    let (snapshot, counts) = (PhysicsSnapshot::take(studio.world()).unwrap(), studio.counts());
    let room = studio.named("room");
    studio.entity(room).despawn();
    studio.steps(1);
    snapshot.restore(studio.world());
    studio.steps(1);
    let bulb = studio.named("room/lamp/bulb");
    assert!(studio.get::<LevelProperties>(bulb).flag("lit") && studio.has::<LevelPart>(bulb));
    assert_eq!(studio.counts(), counts);
}

#[test]
fn an_observer_may_despawn_a_body_while_its_level_is_spawned() {
    let mut studio = Studio::with_units(1.0);
    studio.app.add_observer(|added: On<Add, RigidBody>, names: Query<&Name>, mut commands: Commands| {
        if names.get(added.entity).is_ok_and(|name| name.starts_with("doomed")) {
            commands.entity(added.entity).despawn();
        }
    });
    let level = scene(
        r#"{"bodies": [
            {"name": "doomed ball", "mass": 2, "shapes": [{"type": "circle", "radius": 1, "group": -1}]},
            {"name": "doomed pair", "shapes": [{"type": "circle", "radius": 1}, {"type": "box", "size": [1, 3]}]},
            {"name": "spared", "shapes": [{"type": "circle", "radius": 1}]}],
            "joints": [{"type": "weld", "a": "doomed ball", "b": "spared"}],
            "ignored_pairs": [["doomed pair", "spared"]]}"#,
    );
    studio.place(level, Transform::IDENTITY);
    studio.steps(1);
    assert_eq!(studio.counts(), [1, 1, 0]);
}
