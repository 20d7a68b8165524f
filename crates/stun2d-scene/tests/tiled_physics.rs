//! What the names, properties and figures of a Tiled map mean for its physics.

use serde_json::{Value, json};
use stun2d::{BodyType, Geometry, Vec2};
use stun2d_scene::{ImportOptions, Scene, Stage};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP: u32 = 1 << 29;

const FLOOR: &str =
    r#"<objectgroup name="collision"><object id="99" name="floor" y="800" width="16" height="16"/></objectgroup>"#;
const SQUARE: &str = r#"<object id="1" width="16" height="16"/>"#;

/// Properties from text such as `sensor=true friction=0.5`.
fn set(pairs: &str) -> String {
    let property =
        |pair: &str| pair.split_once('=').map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
    format!("<properties>{}</properties>", pairs.split_whitespace().filter_map(property).collect::<String>())
}

fn square(pairs: &str) -> String {
    format!("<object id='1' name='it' width='16' height='16'>{}</object>", set(pairs))
}

fn drawn(shapes: &str) -> String {
    format!("<objectgroup>{shapes}</objectgroup>")
}

fn cell(name: &str, pairs: &str, gid: u32) -> String {
    format!("<layer name='{name}' width='1' height='1'>{}<data encoding='csv'>{gid}</data></layer>", set(pairs))
}

fn group(name: &str, pairs: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{}{objects}</objectgroup>", set(pairs))
}

/// A map with a tileset of two tiles, without its floor. `tile` is the contents of the first tile.
fn read(tile: &str, layers: &str) -> Scene {
    read_with_tileset(&format!("<tile id='0'>{tile}</tile>"), layers)
}

fn read_with_tileset(tileset: &str, layers: &str) -> Scene {
    let text = format!(
        "<map tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='2' columns='2'>{tileset}</tileset>
        {layers}{FLOOR}</map>"
    );
    let template = format!("<template>{}</template>", square("bodyType=dynamic Belt-Speed=1 collides=true"));
    let options = ImportOptions::default();
    let mut scene = Scene::parse_with(text, "a.tmx", &options, |_| Ok(template.clone().into())).unwrap();
    Stage::new(&scene).unwrap();
    assert_eq!(scene.bodies.pop().unwrap().name.as_deref(), Some("floor"));
    scene
}

fn shape_count(scene: &Scene) -> usize {
    scene.bodies.iter().map(|body| body.shapes.len()).sum()
}

#[track_caller]
fn assert_warns(scene: &Scene, wanted: &str) {
    assert!(scene.warnings.iter().any(|warning| warning.contains(wanted)), "{:?}", scene.warnings);
}

#[test]
fn layer_names_are_read_as_words() {
    let solid = ["Volcano collision", "Cannon_Collision", "pianoCollisions", "wallcollision", "Collision office"];
    let denied = ["No collision", "non-collision", "bgNoCollision", "NOCOLLISIONS", "Collision_off", "collisionless"];
    for name in solid {
        assert_eq!(shape_count(&read("", &(cell(name, "", 2) + &group(name, "", SQUARE)))), 2, "{name}");
    }
    for name in denied {
        assert_eq!(shape_count(&read(&drawn(SQUARE), &(cell(name, "", 1) + &group(name, "", SQUARE)))), 0, "{name}");
    }
}

#[test]
fn a_false_collides_switches_off_what_it_is_on() {
    let (tile_object, off) = ("<object gid='1'/>", set("solid=false"));
    let solid_tile = set("collides=true") + &drawn(SQUARE);
    let cases = [
        (solid_tile.clone(), cell("a", "collides=false", 1), 0),
        (solid_tile.clone(), group("a", "collides=false", tile_object), 0),
        (solid_tile.clone(), format!("<group>{off}{}</group>", cell("a", "", 1)), 0),
        (solid_tile, group("a", "", &format!("<object gid='1'>{off}</object>")), 0),
        (String::new(), cell("collision", "solid=false", 1), 0),
        (String::new(), group("collision", "", &square("collides=false")), 0),
        (off.clone() + &drawn(SQUARE), cell("collision", "", 1), 0),
        (drawn(&square("collides=false")), cell("collision", "", 1), 0),
        (drawn(&(square("collides=false") + SQUARE)), cell("a", "", 1), 1),
        (String::new(), group("a", "collides=false", &square("solid=true")), 1),
        (off + &drawn(&square("sensor=true")), cell("a", "", 1), 1),
    ];
    for (tile, layers, count) in cases {
        assert_eq!(shape_count(&read(&tile, &layers)), count, "{tile} {layers}");
    }
}

#[test]
fn the_nearest_setting_wins_in_any_spelling() {
    let instance = |pairs| read("", &group("a", "", &format!("<object template='t.tx'>{}</object>", set(pairs))));
    let scene = instance("body=static belt_speed=3");
    assert_eq!(scene.bodies[0].definition, stun2d::Body::fixed().at([0.5, -0.5]));
    assert_eq!(scene.bodies[0].shapes[0].belts[0].speed, 3.0);
    assert_eq!(scene.warnings, [""; 0]);
    assert_eq!(shape_count(&instance("Solid=false")), 0);

    let scene = read(&set("one_way=true"), &group("a", "", &format!("<object gid='1'>{}</object>", set("oneWay=no"))));
    assert_eq!(scene.bodies[0].shapes[0].one_way, None);
    assert_warns(&read("", &group("a", "", &square("body=static bodyType=dynamic"))), "contradicts");
}

#[test]
fn a_property_that_needs_a_shape_makes_one() {
    let shape = |pairs| read("", &group("a", "", &square(pairs))).bodies[0].shapes[0].clone();
    assert!(shape("sensor=true").sensor && shape("sensor=true solid=false").sensor);
    assert_eq!(shape("one_way=true").one_way, Some(Vec2::Y));
    assert_eq!(shape("belt_speed=2").belts[0].speed, 2.0);
    let tripwire = format!("<object>{}<polyline points='0,0 16,0 16,16'/></object>", set("sensor=true"));
    assert!(read("", &group("a", "", &tripwire)).bodies[0].shapes[0].sensor);
}

#[test]
fn a_tile_layer_has_the_type_of_body_that_it_asks_for() {
    for (name, kind) in [("kinematic", BodyType::Kinematic), ("dynamic", BodyType::Dynamic)] {
        let scene = read("", &cell("lift", &format!("body={name}"), 2));
        assert_eq!((&scene.bodies[0].definition, shape_count(&scene)), (&stun2d::Body::new(kind), 1));
    }
}

#[test]
fn shapes_inherit_from_their_collision_group_and_their_tileset() {
    let tile = drawn(&(set("sensor=true kind=spike") + SQUARE));
    let scene = read_with_tileset(&format!("{}<tile id='0'>{tile}</tile>", set("friction=0.25")), &cell("a", "", 1));
    let shape = &scene.bodies[0].shapes[0];
    assert_eq!((shape.sensor, shape.material.friction, shape.properties["kind"].as_str()), (true, 0.25, Some("spike")));
}

#[test]
fn a_physical_property_without_effect_gets_a_warning() {
    let water = square("friction=1 density=2").replace("name='it'", "type='water'");
    let cases = [
        (String::new(), group("a", "", &square("friction=1")), "object 1: `friction` has no effect"),
        (String::new(), group("a", "", &square("body=dynamic solid=false")), "object 1: `body` has no effect"),
        (String::new(), group("a", "", &water), "`friction` has no effect, because the object is water"),
        (String::new(), cell("a", "restitution=1", 1), "layer `a`: `restitution` has no effect"),
        (String::new(), set("friction=1"), "map: `friction` has no effect"),
        (set("density=2"), cell("a", "", 1), "tile 0: `density` has no effect"),
        (set("density=2"), group("a", "", "<object id='3' gid='1'/>"), "object 3: `density` has no effect"),
        (set("body=dynamic"), cell("a", "", 1), "`body` has no effect, because a tile layer is one body"),
        (drawn(&square("body=dynamic")), cell("a", "", 1), "`body` has no effect, because it is set on a collision"),
    ];
    for (tile, layers, wanted) in cases {
        let scene = read(&tile, &layers);
        assert_warns(&scene, wanted);
        assert_eq!(scene.warnings.len(), 1, "{:?}", scene.warnings);
    }
}

#[test]
fn a_tile_object_follows_the_offset_of_its_tileset_scaled_but_not_flipped() {
    // The object is twice the tile's size, so the offset is (−16, 32) pixels.
    for (tile, gid) in
        [(String::new(), 1), (String::new(), 1 | FLIP_X), (drawn(SQUARE), 1), (drawn(SQUARE), 1 | FLIP_Y)]
    {
        let tileset = format!("<tileoffset x='-8' y='16'/><tile id='0'>{tile}</tile>");
        let object = format!("<object gid='{gid}' x='32' y='32' width='32' height='32'/>");
        let body = &read_with_tileset(&tileset, &group("collision", "", &object)).bodies[0];
        assert_eq!((body.position, body.shapes[0].offset), (Vec2::new(2.0, -3.0), Vec2::ZERO), "{tile} {gid}");
    }
}

#[test]
fn a_mirrored_belt_tile_runs_the_other_way() {
    let speed = |tile: &str, layers: &str| read(tile, layers).bodies[0].shapes[0].belts[0].speed;
    let cases = [(0, 2.0), (FLIP_X, -2.0), (FLIP_Y, -2.0), (SWAP, -2.0), (FLIP_X | FLIP_Y, 2.0), (SWAP | FLIP_X, 2.0)];
    for (flags, wanted) in cases {
        for tile in [set("belt_speed=2"), drawn(&square("belt_speed=2"))] {
            assert_eq!(speed(&tile, &cell("a", "", 1 | flags)), wanted);
            assert_eq!(speed(&tile, &group("a", "", &format!("<object gid='{}'/>", 1 | flags))), wanted);
        }
        assert_eq!(speed("", &cell("a", "belt_speed=2", 1 | flags)), 2.0, "a layer is not mirrored with its tiles");
    }
}

#[test]
fn a_one_way_ledge_holds_from_above_however_it_is_rotated() {
    for degrees in [0, 30, 90, 180, -90, 200, 450] {
        let ledge = square("one_way=true").replace("id=", &format!("rotation='{degrees}' id="));
        let body = &read("", &group("a", "", &ledge)).bodies[0];
        let (side, (sin, cos)) = (body.shapes[0].one_way.unwrap(), libm::sincosf(body.angle));
        let in_world = Vec2::new(cos * side.x - sin * side.y, sin * side.x + cos * side.y);
        assert!(in_world.distance(Vec2::Y) < 1e-6, "{degrees}: {in_world}");
    }
}

#[test]
fn a_tile_that_its_tileset_lacks_is_reported() {
    assert_eq!(read("", &cell("collision", "", 2)).warnings, [""; 0]);
    assert_warns(&read("", &cell("a", "", 3)), "tileset `t`, tile 2: the tileset has no such tile");
    assert_warns(&read("", &group("a", "", "<object gid='7'/>")), "tile 6: the tileset has no such tile");
    let collection = "<tileset firstgid='10' name='c' tilecount='1' columns='0'><tile id='5'/></tileset>";
    assert_eq!(read("", &(cell("a", "", 15) + collection)).warnings, [""; 0]);
    assert_warns(&read("", &(cell("a", "", 10) + collection)), "tileset `c`, tile 0");
}

fn area(ring: &[Vec2]) -> f32 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f32>().abs() / 2.0
}

#[test]
fn polygons_that_touch_themselves_or_double_back_are_solid() {
    let cases = [
        ("keyhole", "0,0 64,0 64,64 0,64 0,32 16,32 16,48 48,48 48,16 16,16 16,32 0,32", 12.0),
        ("hourglass", "0,0 16,16 48,48 48,0 16,16 0,32", 4.0),
        ("spike", "0,0 32,0 64,0 32,0 32,32 0,32", 4.0),
        ("crack", "0,0 16,0 16,16 16,0 32,0 32,32 0,32", 4.0),
        ("corner on an edge", "0,0 64,0 64,32 32,0 0,32", 4.0),
        ("first point repeated", "0,0 32,0 32,32 0,32 0,0 32,0", 4.0),
        ("hole on an edge", "0,0 64,0 64,64 32,64 32,48 48,32 32,0 16,32 32,48 32,64 0,64", 13.0),
    ];
    for (name, points, wanted) in cases {
        for degrees in (0..360).step_by(17) {
            // A tile's shapes are rotated point by point, which rounds them.
            let polygon = format!("<object rotation='{degrees}'><polygon points='{points}'/></object>");
            let scene = read(&drawn(&polygon), &(cell("a", "", 1) + &group("collision", "", &polygon)));
            for body in &scene.bodies {
                let areas = body.shapes.iter().map(|shape| match &shape.geometry {
                    Geometry::Polygon { points, holes, .. } => {
                        area(points) - holes.iter().map(|it| area(it)).sum::<f32>()
                    }
                    other => panic!("{name} at {degrees}°: {other:?}"),
                });
                let found: f32 = areas.sum();
                assert!((found - wanted).abs() < 1e-4, "{name} at {degrees}°: {found}");
            }
            assert_eq!((scene.bodies.len(), scene.warnings.len()), (2, 0));
        }
    }
}

#[test]
fn water_that_doubles_back_is_kept() {
    let scene =
        read("", &group("a", "", "<object type='water'><polygon points='0,0 32,0 64,0 32,0 32,32 0,32'/></object>"));
    assert_eq!((scene.water.len(), scene.warnings.len()), (1, 0));
}

#[test]
fn classes_of_layers_and_maps_are_kept_and_trimmed() {
    let text = format!(
        "<map class=' Cave ' tilewidth='16' tileheight='16'>
        <objectgroup name='collision' class=' Rock'>{SQUARE}<object type='Ice ' width='16' height='16'/></objectgroup>
        <objectgroup><object class=' Water ' width='16' height='16'/></objectgroup>
        <objectgroup class='water'>{SQUARE}</objectgroup></map>"
    );
    let scene: Value = Scene::parse(text).unwrap().to_json().parse().unwrap();
    let owners = [&scene, &scene["bodies"][0], &scene["bodies"][1], &scene["water"][0], &scene["water"][1]];
    assert_eq!(
        json!(owners.map(|owner| &owner["properties"]["class"])),
        json!(["Cave", "Rock", "Ice", "Water", "water"])
    );
}

#[test]
fn a_name_too_long_for_a_scene_is_refused() {
    let parse = |bytes| {
        Scene::parse(format!(
            "<map tilewidth='16' tileheight='16'>{}</map>",
            FLOOR.replace("floor", &"x".repeat(bytes))
        ))
    };
    assert_eq!(parse(1000).unwrap().bodies.len(), 1);
    assert!(parse(1001).unwrap_err().cause().contains("1000 or fewer"));
}
