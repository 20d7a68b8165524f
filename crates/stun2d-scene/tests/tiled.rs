//! Importing Tiled maps.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use stun2d::Geometry;
use stun2d_scene::model::{Point, Shape};
use stun2d_scene::{Error, ImportOptions, Scene};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP: u32 = 1 << 29;

/// Tiles 1 and 2 are solid, 3 has a 4 by 2 box in its top left corner, 4 is a one-way belt, 5 is lava and 6 is scenery.
const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
  <tile id="2"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile>
  <tile id="3"><properties><property name="Solid" value="true"/><property name="oneWay" type="bool" value="true"/>
    <property name="belt_speed" type="int" value="2"/><property name="friction" value="0.25"/></properties></tile>
  <tile id="4" type="lava"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#;

fn map(layers: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{TILESET}{layers}</map>"#)
}

fn layer(width: usize, cells: &[u32]) -> String {
    let (height, cells) = (cells.len() / width, cells.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(r#"<layer name="Ground" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#)
}

fn packed_layer(size: [u32; 2], compression: &str, bytes: &[u8]) -> String {
    let data = format!("<data encoding='base64' compression='{compression}'>\n {}\n</data>", STANDARD.encode(bytes));
    format!(r#"<layer name="Ground" width="{}" height="{}">{data}</layer>"#, size[0], size[1])
}

fn objects(objects: &str) -> Scene {
    Scene::parse(map(&format!(r#"<objectgroup name="My COLLISIONS">{objects}</objectgroup>"#))).unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn as_json(scene: &Scene) -> Value {
    scene.to_json().parse().unwrap()
}

fn refusal(text: &str) -> String {
    Scene::parse(text).unwrap_err().to_string()
}

/// The centre and the size of each box of the first body.
fn boxes(text: &str) -> Vec<(Point, Point)> {
    let center_and_size = |shape: &Shape| match shape.geometry {
        Geometry::Box { size, .. } => (shape.offset.into(), size.into()),
        _ => panic!("expected a box: {shape:?}"),
    };
    Scene::parse(text).unwrap().bodies[0].shapes.iter().map(center_and_size).collect()
}

fn open(name: &str) -> Result<Scene, Error> {
    Scene::open(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR")), &ImportOptions::default())
}

#[test]
fn a_map_with_tilesets_templates_and_groups_opens_from_either_format() {
    let wanted = json!({
        "version": 1,
        "bodies": [
            {"name": "Ground", "type": "static", "shapes": [
                {"type": "polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]], "offset": [1.5, -0.5]},
                {"type": "box", "size": [4, 1], "offset": [2, -1.5]},
            ]},
            {"name": "crate", "position": [2.5, 0.5], "properties": {"coins": 3},
             "shapes": [{"type": "box", "size": [1, 1], "density": 2}]},
            {"name": "crate_2", "position": [3.25, 0.5], "properties": {"coins": 3},
             "shapes": [{"type": "box", "size": [0.5, 1], "density": 5}]},
        ],
        "water": [{"name": "Pond", "min": [4, -2], "max": [6, -1], "properties": {"class": "water"}}],
        "markers": [{"name": "Start", "position": [1, 0.5]}],
        "properties": {"title": "Rock & roll"},
    });
    assert_eq!(as_json(&open("cave.tmx").unwrap()), wanted);
    assert_eq!(as_json(&open("cave.tmj").unwrap()), wanted);
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let cells = [1, 0, 3 | FLIP_X, 1];
    let bytes: Vec<u8> = cells.iter().copied().flat_map(u32::to_le_bytes).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let elements = r#"<tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="1"/>"#;
    let layers = [
        layer(2, &cells),
        layer(2, &cells).replace("<layer name", "<LAYER Name").replace("</layer", "</LAYER").replace("csv", "CSV"),
        packed_layer([2, 2], "", &bytes),
        packed_layer([2, 2], "zlib", &zlib(&bytes)),
        packed_layer([2, 2], "gzip", &gzip.finish().unwrap()),
        packed_layer([2, 2], "zstd", &zstd),
        format!(r#"<layer width="2.0" height="2"><data>{elements}</data></layer>"#),
    ];
    for layer in layers {
        let wanted = [([0.5, -0.5], [1.0; 2]), ([0.875, -1.0625], [0.25, 0.125]), ([1.5, -1.5], [1.0; 2])];
        assert_eq!(boxes(&map(&layer)), wanted, "{layer}");
    }
}

#[test]
fn flips_move_a_tiles_shapes_to_each_corner() {
    let (flat, upright) = ([0.25, 0.125], [0.125, 0.25]);
    let cases = [
        (0, [0.125, -0.0625], flat),
        (FLIP_X, [0.875, -0.0625], flat),
        (FLIP_Y, [0.125, -0.9375], flat),
        (FLIP_X | FLIP_Y, [0.875, -0.9375], flat),
        (SWAP, [0.0625, -0.125], upright),
        (SWAP | FLIP_X, [0.9375, -0.125], upright),
        (SWAP | FLIP_Y, [0.0625, -0.875], upright),
        (SWAP | FLIP_X | FLIP_Y, [0.9375, -0.875], upright),
    ];
    for (flags, center, size) in cases {
        assert_eq!(boxes(&map(&layer(1, &[3 | flags]))), [(center, size)], "{flags:x}");
    }
}

#[test]
fn a_tall_tile_stands_on_its_cell() {
    let tall = map(&layer(1, &[3]))
        .replace(r#""t" tilewidth="16" tileheight="16">"#, r#""t" tilewidth="16" tileheight="32"><tileoffset x="8"/>"#);
    assert_eq!(boxes(&tall), [([0.625, 0.9375], [0.25, 0.125])]);
}

#[test]
fn merged_boxes_cover_exactly_the_solid_cells() {
    const SIDE: usize = 40;
    let cells: Vec<u32> = (0..(SIDE * SIDE) as u32)
        .map(|index| [0, 1, 2, 1 | FLIP_X, 1, 2, 6, 1][((index * index).wrapping_mul(0x9e37_79b9) >> 29) as usize])
        .collect();
    let boxes = boxes(&map(&layer(SIDE, &cells)));
    for (index, &cell) in cells.iter().enumerate() {
        let middle = [(index % SIDE) as f32 + 0.5, -((index / SIDE) as f32) - 0.5];
        let covers = |(center, size): &&(Point, Point)| {
            (0..2).all(|axis| (middle[axis] - center[axis]).abs() < size[axis] / 2.0)
        };
        assert_eq!(boxes.iter().filter(covers).count(), usize::from(cell != 0 && cell != 6), "cell {index}");
    }
    assert!(boxes.len() < cells.len() / 4);
}

#[test]
fn tiles_merge_only_with_their_like_and_platforms_only_sideways() {
    let scene = Scene::parse(map(&layer(4, &[4, 4, 1, 5, 4, 4, 2, 5]))).unwrap();
    let platform = |y| json!({"type": "box", "size": [2, 1], "offset": [1, y], "friction": 0.25, "one_way": [0, 1], "belts": [{"speed": 2}]});
    let wanted = json!([
        platform(-0.5),
        {"type": "box", "size": [1, 2], "offset": [2.5, -1]},
        {"type": "box", "size": [1, 2], "offset": [3.5, -1], "properties": {"class": "lava"}},
        platform(-1.5),
    ]);
    assert_eq!(as_json(&scene)["bodies"][0]["shapes"], wanted);
}

#[test]
fn the_chunks_of_an_infinite_map_merge_however_far_apart_others_are() {
    let chunks = [(0, 0), (-2, 0), (1_000_000, -1_000_000)]
        .map(|(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">1,1</chunk>"#));
    let text = map(&format!(r#"<layer width="9" height="9"><data encoding="csv">{}</data></layer>"#, chunks.concat()));
    assert_eq!(boxes(&text), [([1_000_001.0, 999_999.5], [2.0, 1.0]), ([0.0, -0.5], [4.0, 1.0])]);
}

#[test]
fn objects_become_their_own_kinds_of_shape() {
    let scene = objects(
        r#"<object width="32" height="32"><ellipse/></object>
        <object width="16" height="48"><capsule/></object>
        <object><polyline points="0,0 16,0 16,16"/></object>
        <object><polygon points="0,0 16,0 16,16"/></object>
        <object width="32"/>"#,
    );
    let wanted = [
        json!({"type": "circle", "radius": 1}),
        json!({"type": "capsule", "points": [[0, 1], [0, -1]], "radius": 0.5}),
        json!({"type": "chain", "points": [[0, 0], [1, 0], [1, -1]]}),
        json!({"type": "polygon", "points": [[0, 0], [1, 0], [1, -1]]}),
        json!({"type": "segment", "points": [[-1, 0], [1, 0]]}),
    ];
    for (index, shape) in wanted.iter().enumerate() {
        assert_eq!(&as_json(&scene)["bodies"][index]["shapes"][0], shape);
    }
}

#[test]
fn an_ellipse_becomes_a_polygon_on_its_curve() {
    let scene = objects(r#"<object width="64" height="32"><ellipse/></object>"#);
    let Geometry::Polygon { points, .. } = &scene.bodies[0].shapes[0].geometry else { panic!("expected a polygon") };
    let points = Vec::from_iter(points.iter().copied().map(Point::from));
    assert!(points.iter().all(|[x, y]| (x * x / 4.0 + y * y - 1.0).abs() < 1e-6));
    assert!(points.contains(&[0.0, 1.0]) && points.contains(&[-2.0, 0.0]));
}

#[test]
fn a_rectangle_turns_about_its_top_left_and_a_tile_about_its_bottom_left() {
    let scene = objects(
        r#"<object x="64" y="16" width="32" height="8" rotation="90"/>
        <object x="64" y="16" width="32" height="8" rotation="-270" gid="6"/>"#,
    );
    let poses: Vec<_> = scene.bodies.iter().map(|body| (Point::from(body.position), body.angle)).collect();
    assert_eq!(poses, [([3.75, -2.0], -std::f32::consts::FRAC_PI_2), ([4.25, -2.0], -std::f32::consts::FRAC_PI_2)]);
}

#[test]
fn a_tile_object_stretches_and_flips_its_tiles_shapes_on_any_layer() {
    let text = map(r#"<objectgroup><object gid="2147483651" width="32" height="64"/></objectgroup>"#);
    assert_eq!(boxes(&text), [([0.75, 1.75], [0.5, 0.5])]);
    assert_eq!(Scene::parse(&text).unwrap().bodies[0].position, [1.0, 2.0].into());
    let centered = text.replace("<tileset ", r#"<tileset objectalignment="center" "#);
    assert_eq!(Scene::parse(centered).unwrap().bodies[0].position, [0.0, 0.0].into());
}

#[test]
fn an_object_has_its_layers_properties_unless_it_has_its_own() {
    let properties = |friction, team| {
        format!(
            r#"<properties><property name="friction" value="{friction}"/><property name="team" value="{team}"/></properties>"#
        )
    };
    let (red, blue) = (properties(0.5, "red"), properties(0.25, "blue"));
    let inner = format!(r#"<object id="4" gid="1"/><object id="5" gid="1">{blue}</object>"#);
    let scene = Scene::parse(map(&format!("<group>{red}<objectgroup>{inner}</objectgroup></group>"))).unwrap();
    let summary = |body: &Value| json!([body["name"], body["shapes"][0]["friction"], body["properties"]["team"]]);
    assert_eq!(summary(&as_json(&scene)["bodies"][0]), json!(["object_4", 0.5, "red"]));
    assert_eq!(summary(&as_json(&scene)["bodies"][1]), json!(["object_5", 0.25, "blue"]));
}

#[test]
fn a_tangled_or_empty_figure_gets_a_warning() {
    let scene = objects(r#"<object id="7"><polygon points="0,0 32,32 32,0 0,48"/></object><object id="8"/>"#);
    assert!(
        matches!(scene.bodies[..], [ref body] if matches!(body.shapes[0].geometry, Geometry::Chain { closed: true, .. }))
    );
    assert!(scene.warnings[0].contains("object 7: its polygon is flat or crosses itself"));
    assert!(scene.warnings[1].contains("object 8: it has no size"));
}

#[test]
fn options_choose_layers_and_the_scale() {
    let text = map(&layer(2, &[6, 6]));
    let parse = |options| Scene::parse_with(&text, "a.tmx", &options, |_| unreachable!());
    assert!(parse(ImportOptions::default()).unwrap_err().cause().contains("`collides`"));
    assert!(parse(ImportOptions::default().layer("Grund")).unwrap_err().cause().contains("did you mean `Ground`"));
    assert!(parse(ImportOptions::default().pixels_per_meter(0.0)).unwrap_err().cause().contains("positive"));
    let scene = parse(ImportOptions::default().layer("ground").pixels_per_meter(8.0)).unwrap();
    assert_eq!(as_json(&scene)["bodies"][0]["shapes"], json!([{"type": "box", "size": [4, 2], "offset": [2, -1]}]));
}

#[test]
fn a_tile_layer_is_solid_by_its_name_unless_that_denies_it() {
    let text = map(&layer(1, &[6]));
    assert_eq!(boxes(&text.replace("Ground", "Collision")), [([0.5, -0.5], [1.0; 2])]);
    assert!(refusal(&text.replace("Ground", "No collision")).contains("nothing in this map is solid"));
}

#[test]
fn json_from_before_tiled_1_2_opens() {
    let text = r#"{"version": 1, "tilewidth": 8, "tileheight": 8, "properties": {"a": "b"},
        "layers": [{"width": 2, "height": 1, "data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tileproperties": {"0": {"collides": "true"}},
            "tiles": {"1": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}}]}"#;
    assert_eq!(boxes(text), [([1.0, -0.5], [2.0, 1.0])]);
}

#[test]
fn faults_are_named() {
    let good = map(&layer(2, &[1, 4]));
    assert!(refusal(&good.replace("orthogonal", "hexagonal")).contains("`hexagonal` maps are not supported"));
    assert!(
        refusal(&good.replace("1,4", "1")).starts_with("layer `Ground`: its size is 2 cells, but its data has only 1")
    );
    assert!(refusal(&good.replace("1,4", "1,x")).contains("`x` is not the number of a tile"));
    assert!(refusal(&good.replace("0.25", "icy")).contains("tile 3: the property `friction` should be a number"));
    assert!(refusal(&good.replace("width=\"4\"", "width=\"NaN\"")).contains("(line 4, column 29): `width` should be"));
    assert!(refusal(&good[..good.len() - "</map>".len()]).contains("ends too early"));
    assert!(refusal(&map(&packed_layer([1, 1], "zlib", b"junk"))).contains("zlib data is damaged"));
    assert!(open("tilesets/rock.xml").unwrap_err().cause().contains("expected a Tiled map"));
}

#[test]
fn xml_as_people_save_it_reads_the_same() {
    let clean = map(&layer(2, &[1, 3]));
    let forms = [
        format!("\n <?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">{clean}"),
        clean.replace("layer", "Layer").replace("width", "WIDTH"),
        clean.replace("1,3", "1<!-- a=b -->,<![CDATA[3]]>"),
        clean.replace("Ground", "&#71;round").replace('\n', "\r\n"),
    ];
    for form in forms {
        assert_eq!(Scene::parse(&form), Ok(Scene::parse(&clean).unwrap()), "{form}");
    }
}

#[test]
fn broken_xml_is_refused_with_its_line_and_column() {
    let place = |text: &str| Scene::parse(text).unwrap_err().line_and_column();
    assert_eq!(place("\n\n <map>\n<layer name='箱'></group></map>"), Some((4, 17)));
    assert_eq!(place("\n  <map></group>"), Some((2, 8)));
    assert_eq!(place("\n\n <map>\n <layer name='a' Name='b'/></map>"), Some((4, 2)));
}

#[test]
fn a_missing_tileset_matters_only_if_it_is_used() {
    let with_cell = |cell| map(&format!(r#"<tileset firstgid="9" source="gone.tsx"/>{}"#, layer(1, &[cell])));
    assert_eq!(boxes(&with_cell(1)).len(), 1);
    assert!(refusal(&with_cell(9)).contains("cannot read the tileset `gone.tsx`"));
}

#[test]
fn absurd_maps_are_refused() {
    let groups = |depth| map(&("<group>".repeat(depth) + &layer(1, &[1]) + &"</group>".repeat(depth)));
    assert!(refusal(&groups(200_000)).contains("nested more than"));
    assert!(refusal(&groups(98)).contains("nested more than"));
    assert_eq!(boxes(&groups(97)).len(), 1);
    assert!(refusal(&map(&"<group>".repeat(200_000))).contains("invalid XML"));
    let attributes: String = (0..60_000).map(|index| format!(" a{index}='>'")).collect();
    assert!(refusal(&map(&format!("<layer{attributes}/>"))).contains("more than 100 attributes"));
    assert!(refusal(&map(&"<group xmlns:a='b'/>".repeat(101))).contains("more than 100 namespaces"));
    assert!(refusal(&map(&packed_layer([1 << 20, 1 << 20], "zlib", &zlib(&[0])))).contains("too large"));
    assert!(refusal(&map(&packed_layer([2, 2], "zlib", &zlib(&vec![0; 1 << 20])))).contains("its data has more"));
    let entity = format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{}"#, map(r#"<layer name="&a;"/>"#));
    assert!(refusal(&entity).contains("invalid XML"));

    let saw: String = (0..50_000).map(|tooth| format!("{tooth},{} ", tooth % 2)).collect();
    let ornate = format!(
        r#"<tile id="5"><objectgroup><object><polyline points="{saw}"/></object></objectgroup></tile></tileset>"#
    );
    assert!(refusal(&map(&layer(100, &[6; 10_000])).replace("</tileset>", &ornate)).contains("too large"));
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    let cause = |layers: &str, other: &str| {
        let scene = Scene::parse_with(map(layers), "a.tmx", &ImportOptions::default(), |_| Ok(other.into()));
        scene.unwrap_err().to_string()
    };
    let template = cause(
        r#"<objectgroup><object template="t.tx"/></objectgroup>"#,
        r#"<template><object template="t.tx"/></template>"#,
    );
    assert_eq!(template, "t.tx: a template cannot include itself or another template");
    let tileset = r#"<tileset firstgid="9" source="s.tsx"/>"#;
    assert!(
        cause(&format!("{tileset}{}", layer(1, &[9])), tileset)
            .starts_with("s.tsx: a tileset file cannot refer to itself")
    );
}

#[test]
fn opening_a_map_tells_of_every_file_that_it_reads() {
    let (folder, mut files) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"), Vec::new());
    Scene::open_with(folder.join("cave.tmx"), &ImportOptions::default(), |file| files.push(file.to_owned())).unwrap();
    let wanted = ["cave.tmx", "tilesets/rock.xml", "templates/crate.tx", "templates/../tilesets/rock.xml"];
    assert_eq!(files, wanted.map(|name| folder.join(name)));
}

#[test]
fn a_sensor_loses_its_belt_with_a_warning() {
    let keys =
        r#"<properties><property name="sensor" value="true"/><property name="belt_speed" value="2"/></properties>"#;
    let scene = objects(&format!(r#"<object id="1" width="16" height="16">{keys}</object>"#));
    assert!(scene.bodies[0].shapes[0].belts.is_empty() && scene.warnings[0].contains("`floor` field"));
}
