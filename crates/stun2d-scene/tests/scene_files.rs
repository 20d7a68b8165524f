//! Reading and writing scene files, as people save them and as they get them wrong.

use serde_json::Value;
use stun2d::{BodyType, Geometry};
use stun2d_scene::model::{Body, Property, Shape};
use stun2d_scene::{ImportOptions, SCHEMA, Scene, Stage};

const EVERYTHING: &str = include_str!("data/everything.json");

fn refusal(text: impl AsRef<[u8]>) -> String {
    Scene::parse(text).unwrap_err().to_string()
}

fn with_shape(keys: &str) -> String {
    format!(r#"{{"bodies": [{{"shapes": [{{{keys}}}]}}]}}"#)
}

#[track_caller]
fn assert_refused(text: &str, place: &str, cause: &str) {
    let error = Scene::parse(text).unwrap_err();
    assert!(error.place() == place && error.cause().contains(cause), "{error}");
}

#[test]
fn every_key_is_written_as_it_was_read() {
    let written = Scene::parse(EVERYTHING).unwrap().to_json();
    assert_eq!(written.parse::<Value>().unwrap(), EVERYTHING.parse::<Value>().unwrap());
    assert!(written.lines().all(|line| line.chars().count() <= 120), "{written}");
}

#[test]
fn plain_serde_json_reads_and_writes_scene_files() {
    let scene = Scene::parse(EVERYTHING).unwrap();
    assert_eq!(serde_json::from_str::<Scene>(EVERYTHING).unwrap(), scene);
    assert_eq!(serde_json::from_str::<Scene>(&scene.to_json()).unwrap(), scene);
    assert_eq!(Scene::parse(serde_json::to_string(&scene).unwrap()), Ok(scene));
}

#[test]
fn a_number_is_rounded_only_once() {
    // Each of the first two rounds to another f32 if it is first rounded to an f64.
    for digits in ["7.038531e-26", "1.00000005960464477539062501", "-0", "-1e-60", "16777217", "+.5", "2."] {
        let scene = Scene::parse(with_shape(&format!(r#""radius": {digits}, "type": "circle""#))).unwrap();
        let Geometry::Circle { radius, .. } = scene.bodies[0].shapes[0].geometry else { panic!("it is a circle") };
        assert_eq!(radius.to_bits(), digits.parse::<f32>().unwrap().to_bits(), "{digits}");
    }
}

#[test]
fn absent_keys_take_the_defaults_and_defaults_are_not_written() {
    let scene = Scene::parse(with_shape(r#""type": "box", "size": [1, 1], "category": 1, "angle": 0"#)).unwrap();
    let mut body = Body::default();
    body.shapes.push(Shape::default());
    assert_eq!(scene.bodies, [body]);
    assert_eq!(
        scene.to_json(),
        "{\"version\": 1, \"bodies\": [{\"shapes\": [{\"type\": \"box\", \"size\": [1, 1]}]}]}\n"
    );
    assert_eq!(Scene::parse(r#"{"world": {}}"#).unwrap(), Scene::default());
}

#[test]
fn null_leaves_out_an_optional_key() {
    let circle = |more: &str| with_shape(&format!(r#""type": "circle", "radius": 1, {more}"#));
    assert_eq!(
        Scene::parse(circle(r#""density": null, "friction": null"#)).unwrap(),
        Scene::parse(circle("")).unwrap()
    );
    assert_refused(&with_shape(r#""type": "circle", "radius": null"#), "bodies[0].shapes[0].radius", "found `null`");
    assert_refused(&circle(r#""densty": null"#), "bodies[0].shapes[0]", "did you mean `density`");
}

#[test]
fn the_deprecated_work_budget_is_read_and_has_no_effect() {
    let plain = Scene::parse(r#"{"world": {"substeps": 8}}"#).unwrap();
    for value in ["0", "40000", "4e4", "10000000", "null"] {
        let scene = Scene::parse(format!(r#"{{"world": {{"work_budget": {value}, "substeps": 8}}}}"#)).unwrap();
        assert_eq!(scene, plain, "with {value}");
        assert!(!scene.to_json().contains("work_budget"));
        assert!(!Scene::from_stage(&Stage::new(&scene).unwrap()).to_json().contains("work_budget"));
    }
}

#[test]
fn the_schema_allows_work_budget_and_marks_it_deprecated() {
    let key = &SCHEMA.parse::<Value>().unwrap()["$defs"]["World"]["properties"]["work_budget"];
    assert_eq!(key["type"], serde_json::json!(["integer", "null"]));
    assert_eq!(key["deprecated"], true);
}

#[test]
fn the_deprecated_bullet_flag_is_read_and_has_no_effect() {
    let file = |flag: &str| {
        let body = format!(r#"{{{flag} "angle": 1}}"#);
        format!(r#"{{"bodies": [{body}], "actions": [{{"do": "add", "bodies": [{body}]}}]}}"#)
    };
    let plain = Scene::parse(file("")).unwrap();
    for flag in [r#""bullet": true,"#, r#""bullet": false,"#, r#""Bullet": true,"#] {
        let scene = Scene::parse(file(flag)).unwrap();
        assert_eq!(scene, plain, "with {flag}");
        assert!(scene.warnings.is_empty() && !scene.to_json().contains("bullet"));
        let mut stage = Stage::new(&scene).unwrap();
        stage.step().unwrap();
        assert_eq!(stage.take_warnings(), [""; 0]);
        assert!(!Scene::from_stage(&stage).to_json().contains("bullet"));
    }
}

#[test]
fn the_schema_allows_bullet_and_marks_it_deprecated() {
    let key = &SCHEMA.parse::<Value>().unwrap()["$defs"]["Body"]["properties"]["bullet"];
    assert_eq!(key["type"], "boolean");
    assert_eq!(key["deprecated"], true);
}

#[test]
fn numbers_read_back_to_the_same_bits() {
    let spread = (0..20_000_u32).map(|index| f32::from_bits(index.wrapping_mul(0x9e37_79b9)));
    let numbers: Vec<_> =
        spread.chain([-0.0, f32::MAX, f32::from_bits(1)]).filter(|number| number.is_finite()).collect();
    let mut scene = Scene::default();
    for &number in &numbers {
        let mut body = Body::default();
        body.angle = number;
        scene.bodies.push(body);
    }
    let read = Scene::parse(scene.to_json()).unwrap();
    assert!(read.bodies.iter().map(|body| body.angle.to_bits()).eq(numbers.iter().map(|number| number.to_bits())));
}

#[test]
fn a_number_that_is_not_finite_is_written_so_that_reading_names_it() {
    let mut scene = Scene::default();
    scene.world.dt = Some(f32::NAN);
    assert_refused(&scene.to_json(), "world.dt", "`NaN` is not a finite number");
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let text = EVERYTHING.replace("boat", "ящик 箱 🚢");
    let marked = format!("\u{feff}{text}");
    let forms: Vec<Vec<u8>> = vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r\n").into(),
        text.replace("\n  ", "\n\u{a0}\t").into(),
        format!("// one\n{} /* two */ // three", text.replace("\"size\":", "/* a */ \"size\" /**/ : // b\n")).into(),
        text.replace("]}", "],}").replace("\n  ]", ",\n  ]").into(),
        text.replace("\"type\": \"box\"", "\"TYPE\": \"Box\"")
            .replace("position", "Position")
            .replace("true", "True")
            .into(),
        text.replace("\"links\": 20", "\"links\": 20.0").replace("\"substeps\": 8", "\"substeps\": 0.8e1").into(),
        text.replace('箱', "\\u7bb1").replace('🚢', "\\ud83d\\udea2").into(),
        text.replace("\"type\": \"box\", \"size\": [40, 1]", "\"size\": [40, 1], \"type\": \"box\"").into(),
    ];
    let clean = Scene::parse(&text).unwrap();
    assert_eq!(clean.bodies[1].name.as_deref(), Some("ящик 箱 🚢"));
    for (index, form) in forms.iter().enumerate() {
        assert_ne!(form, text.as_bytes(), "form {index}");
        assert_eq!(Scene::parse(form).as_ref(), Ok(&clean), "form {index}");
    }
}

#[test]
fn any_other_encoding_is_refused_with_the_remedy() {
    for text in ["{}", r#"{"bodies": [{"name": "ящик"}]}"#, "<map/>"] {
        let marked = format!("\u{feff}{text}");
        let forms: [Vec<u8>; 6] = [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            marked.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for form in forms {
            assert!(refusal(&form).ends_with("save the file as UTF-8"), "{}", refusal(&form));
        }
    }
    assert!(Scene::parse("{\"bodies\": [{\"name\": \"\u{fffd}\"}]}").is_ok());
}

#[test]
fn values_keep_their_kind() {
    let scene = Scene::parse(EVERYTHING).unwrap();
    assert_eq!((scene.bodies[0].kind, scene.bodies[1].tag), (BodyType::Static, u64::MAX));
    assert!(matches!(scene.bodies[0].shapes[2].geometry, Geometry::Chain { closed: true, .. }));
    let Property::List(cargo) = &scene.bodies[1].properties["Cargo"] else { panic!("the cargo is a list") };
    assert_eq!(cargo[1..4], [Property::Integer(3), Property::Float(2.0), Property::Null]);
}

#[test]
fn a_message_has_the_place_the_line_and_the_nearest_key() {
    let text = "{\"bodies\": [{}, {\"shapes\": [\n  {\"name\": \"箱\", \"frction\": 1, \"type\": \"box\"}]}]}";
    let message = "bodies[1].shapes[0] (line 2, column 17): unknown key `frction` for `box`; did you mean `friction`?";
    assert_eq!(refusal(text), message);
}

#[test]
fn mistaken_keys_are_refused() {
    let shape = "bodies[0].shapes[0]";
    assert_refused(&with_shape(r#""type": "circle", "radius": 1, "size": [1, 1]"#), shape, "`size` for `circle`");
    assert_refused(&with_shape(r#""type": "box", "szie": [1, 1]"#), shape, "did you mean `size`");
    assert_refused(&with_shape(r#""tpye": "box", "size": [1, 1]"#), shape, "did you mean `type`");
    assert_refused(&with_shape(r#""size": [1, 1]"#), shape, "`type` is missing");
    assert_refused(&with_shape(r#""type": "box""#), shape, "`size` is missing");
    assert_refused(&with_shape(r#""type": "cirlce""#), "bodies[0].shapes[0].type", "did you mean `circle`");
    assert_refused(
        r#"{"bodies": [{"colour": 1}]}"#,
        "bodies[0]",
        "unknown key `colour`; expected one of: acceleration,",
    );
    assert_refused(r#"{"tracks": [{"nmae": "a"}]}"#, "tracks[0]", "did you mean `name`");
    assert_refused(r#"{"version": 1, "body": []}"#, "", "unknown key `body`");
    assert_refused(r#"{"joints": [{"type": "weld", "b": "x", "limit": [0, 1]}]}"#, "joints[0]", "`limit` for `weld`");
    assert_refused(r#"{"joints": [{"type": "weld", "b": "x", "joint_a": "y"}]}"#, "joints[0]", "`joint_a` for `weld`");
    assert_refused(r#"{"joints": [{"type": "rope", "b": "x", "lenght": 1}]}"#, "joints[0]", "did you mean `length`");
    assert_refused(r#"{"joints": [{"type": "gear", "joint_a": "x"}]}"#, "joints[0]", "`joint_b` is missing");
    assert_refused(r#"{"joints": [{"type": "weld", "a": "x"}]}"#, "joints[0]", "name it as `b`");
    assert_refused(r#"{"joints": [{"b": "x"}]}"#, "joints[0]", "`type` is missing");
    assert_refused(r#"{"actions": [{"do": "set_water", "water": "x", "darg": 1}]}"#, "actions[0]", "mean `drag`");
    assert_refused(r#"{"actions": [{"do": "torque", "body": "x", "point": [0, 1]}]}"#, "actions[0]", "`point`");
}

#[test]
fn mistaken_values_are_refused() {
    assert_refused(r#"{"bodies": [{"position": [1e60, 0]}]}"#, "bodies[0].position[0]", "`1e60` is not a finite");
    assert_refused(r#"{"bodies": [{"position": [1]}]}"#, "bodies[0].position", "a list of 1");
    assert_refused(r#"{"bodies": [{"position": [1, 2, 3]}]}"#, "bodies[0].position", "a longer one");
    assert_refused(r#"{"bodies": [{"tag": -1}]}"#, "bodies[0].tag", "between 0 and");
    assert_refused(r#"{"world": {"substeps": 2.5}}"#, "world.substeps", "a whole number, but found `2.5`");
    assert_refused(r#"{"world": {"dt": "fast"}}"#, "world.dt", "a number, but found the string `fast`");
    assert_refused(&with_shape(r#""type": "circle", "radius": []"#), "bodies[0].shapes[0].radius", "found a list");
}

#[test]
fn what_is_ambiguous_is_refused() {
    assert_refused(r#"{"world": {"dt": 1, "DT": 2}}"#, "world", "`DT` is given twice");
    assert_refused(&with_shape(r#""type": "circle", "radius": 1, "radius": 2"#), "bodies[0].shapes[0]", "twice");
    assert_refused(r#"{"properties": {"a": 1, "a": 2}}"#, "properties", "`a` is given twice");
    assert_refused(r#"{"bodies": [{"name": "a"}, {}, {"name": "a"}]}"#, "bodies[2].name", "at bodies[0]");
    assert_refused(
        &with_shape(r#""type": "circle", "radius": 1, "belts": [{"speed": 1, "face": [0, 1], "arc": [0, 1]}]"#),
        "bodies[0].shapes[0].belts[0]",
        "`face` and `arc`",
    );
    assert_refused(r#"{"water": [{"min": [0, 0]}]}"#, "water[0]", "`min` and `max`, or `points`");
    assert_refused(r#"{"actions": [{"do": "remove"}]}"#, "actions[0]", "what to remove");
    assert_refused(r#"{"actions": [{"step": 9, "until": 3, "do": "add"}]}"#, "actions[0].until", "before `step`");
}

#[test]
fn a_newer_version_is_reported_before_its_new_keys() {
    assert_refused(r#"{"version": 99}"#, "version", "version 99");
    assert_refused(r#"{"bodies": [{"portal": 1}], "version": 2}"#, "version", "update stun2d");
}

#[test]
fn broken_files_are_refused() {
    assert_eq!(refusal(" // nothing\n"), "the file is empty");
    assert!(refusal(r#"{"version": 1, "bodies": [{"name""#).contains("(line 1, column 34): the file ends too early"));
    assert!(refusal("{} {}").starts_with("line 1, column 4: text cannot contain more than one JSON value"));
    assert!(refusal(r#"{"bodies": [,]}"#).starts_with("bodies[0] (line 1, column 13): unexpected comma"));
    assert!(refusal("{ /* open").starts_with("line 1, column 3: unterminated comment"));
    assert!(refusal(b"{\n\"caf\xe9\": 1}").starts_with("line 2, column 5: this is not UTF-8"));
    assert!(refusal(format!("{{\"properties\": {{\"a\": {}", "[".repeat(200_000))).contains("nested more than"));
    let nested = |depth| format!("{{\"properties\": {{\"a\": {}{}}}}}", "[".repeat(depth), "]".repeat(depth));
    assert!(Scene::parse(nested(98)).is_ok() && refusal(nested(99)).contains("nested more than 100"));
    let missing = Scene::open("no such level.json", &ImportOptions::default()).unwrap_err();
    assert!(missing.to_string().starts_with("no such level.json: cannot read the file"));
}

#[test]
fn control_characters_stay_text() {
    let name = r"\u001b[2J\n\u202e\u009b";
    let one = format!(r#"{{"name": "{name}"}}"#);
    let written = Scene::parse(format!(r#"{{"bodies": [{one}]}}"#)).unwrap().to_json();
    assert!(written.contains(name), "{written}");
    for text in [format!(r#"{{"bodies": [{one}, {one}]}}"#), format!(r#"{{"properties": {{"{name}": }}}}"#)] {
        assert!(refusal(&text).contains(r"\u{1b}[2J\n\u{202e}\u{9b}"), "{}", refusal(&text));
    }
}
