//! Errors keep their place in types that serde buffers: nested wrappers, flattened structs and enums, and `try_from`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rule, read_by_rule, write};
use crate::Error;
use crate::model::{Properties, Property};

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Named<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
    #[serde(flatten)]
    definition: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Machine {
    parts: Vec<Named<Part>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Part {
    #[serde(flatten)]
    form: Form,
    #[serde(flatten)]
    material: Material,
    #[serde(flatten)]
    drive: Option<Drive>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Form {
    Point,
    Disc { radius: f32 },
    Plate(Plate),
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Plate {
    size: [f32; 2],
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "drive", rename_all = "snake_case")]
enum Drive {
    Motor { speed: f32 },
    Clock { time: f64 },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Material {
    friction: f32,
    mask: u64,
    layers: u32,
    finish: Finish,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Finish {
    #[default]
    Rough,
    Smooth,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Ends")]
struct Limit {
    low: f32,
    high: f32,
}

#[derive(Deserialize, JsonSchema)]
struct Ends {
    low: f32,
    high: f32,
}

impl TryFrom<Ends> for Limit {
    type Error = &'static str;

    fn try_from(Ends { low, high }: Ends) -> Result<Self, &'static str> {
        if low <= high { Ok(Self { low, high }) } else { Err("`low` is above `high`") }
    }
}

fn parse(text: &str) -> Result<Vec<Named<Machine>>, Error> {
    let schema = crate::schema::generate::generate::<Vec<Named<Machine>>>();
    read_by_rule(text, 0, &Rule::from_schema(schema.as_value()))
}

/// A file in which `machines[1].parts[1]` has these keys, from the start of line 2.
fn with_part(keys: &str) -> String {
    let good = r#"{"type": "point", "limit": {"low": 0, "high": 1}}"#;
    format!("[{{\"parts\": [{good}]}}, {{\"parts\": [{good}, {{\n{keys}}}, {good}], \"name\": \"last\"}}]")
}

#[test]
fn buffered_values_are_mended_and_keep_their_bits() {
    let keys = r#""Size": [-0, 1.00000005960464477539062501], "NAME": "Lid", "Type": "PLATE", "layers": 4.0,
        "mask": 18446744073709551614, "finish": "Smooth", "Drive": "Clock", "time": 0.1, "properties": {"Type": "X"}"#;
    let machines = parse(&with_part(keys)).unwrap();
    let Named { name, properties, definition: part } = &machines[1].definition.parts[1];
    assert_eq!((name.as_deref(), &properties["Type"]), (Some("Lid"), &Property::Text("X".to_owned())));
    // The second number is just above the middle between 1 and the next f32. As an f64, it is the middle itself.
    let Form::Plate(Plate { size }) = part.form else { panic!("the part is a plate") };
    assert_eq!(size.map(f32::to_bits), [0x8000_0000, 0x3f80_0001]);
    assert_eq!(part.material, Material { friction: 0.0, mask: u64::MAX - 1, layers: 4, finish: Finish::Smooth });
    assert_eq!(part.drive, Some(Drive::Clock { time: 0.1 }));
    assert_eq!(parse(&write(&machines)), Ok(machines));
}

#[test]
fn an_error_in_buffered_content_has_its_own_place() {
    let cases = [
        (r#""frction": 1, "type": "point""#, "", 1, "unknown key `frction` for `point`; did you mean `friction`?"),
        (r#""type": "disc", "size": [1, 1]"#, "", 17, "unknown key `size` for `disc`"),
        (r#""type": "point", "mask": 1, "Mask": 2"#, "", 29, "`Mask` is given twice"),
        (r#""type": "plate", "size": [1, "2"]"#, ".size[1]", 30, "expected a number"),
        (r#""type": "plate", "size": [1, 2, 3]"#, ".size", 26, "a longer one"),
        (r#""type": "plate", "size": [1]"#, ".size", 26, "a list of 1"),
        (r#""type": "point", "layers": 5e9"#, ".layers", 28, "between 0 and 4294967295"),
        (r#""type": "point", "finish": "smoth""#, ".finish", 28, "did you mean `smooth`?"),
        (r#""type": "point", "drive": "motr""#, ".drive", 27, "did you mean `motor`?"),
        (r#""type": "point", "limit": {"low": 2}"#, ".limit", 27, "`high` is missing"),
        (r#""type": "point", "limit": {"low": 2, "high": 1}"#, ".limit", 27, "`low` is above `high`"),
    ];
    for (keys, inner_place, column, cause) in cases {
        let error = parse(&with_part(keys)).unwrap_err();
        assert_eq!(error.place(), format!("[1].parts[1]{inner_place}"), "{error}");
        assert!(error.line_and_column() == Some((2, column)) && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_missing_key_in_buffered_content_is_reported_at_its_object() {
    let cases = [
        (r#""type": "plate""#, "size"),
        (r#""radius": 1"#, "type"),
        ("", "type"),
        (r#""type": "point", "speed": 1"#, "drive"),
        (r#""type": "point", "drive": "motor""#, "speed"),
    ];
    for (keys, key) in cases {
        let error = parse(&with_part(keys)).unwrap_err();
        assert_eq!((error.place(), error.cause()), ("[1].parts[1]", format!("the key `{key}` is missing").as_str()));
    }
}
