//! Times the two kinds of conveyor, each beside the same load on plain ground.

use std::io::{Write, stdout};

use anyhow::Result;
use serde_json::{Value, json};

use super::Solo;
use crate::scenes::{With, circle, dynamic, fixed, grid, hinge, list, rect, scene};
use crate::table::Table;

/// Ten seconds.
const STEPS: u64 = 600;
const LINES: u32 = 20;
/// Metres from one line up to the next.
const LINE_SPACING: f64 = 5.0;

pub fn run(solo: &Solo) -> Result<()> {
    let (face, arc) = (json!([{"speed": 2, "face": [0, 1]}]), json!([{"speed": 2, "arc": [0, std::f64::consts::PI]}]));
    let rows = [
        ("belts by face", 100, slabs(100, &face)),
        ("belts by arc", 100, slabs(100, &arc)),
        ("belts by face", 4, slabs(4, &face)),
        ("60-link tracks", 4, linked_belts(4)),
    ];
    let table = Table::begin(&["Conveyors", "Crates", "Step, ms", "On plain ground, ms", "Ratio"].map(String::from))?;
    for (name, crates, scene) in rows {
        let [moving, plain] = solo.mean_steps([scene, slabs(crates, &json!([]))], STEPS)?;
        let [count, ratio] = [(LINES * crates).to_string(), format!("{:.2}×", moving / plain)];
        table.row(&[name.to_owned(), count, format!("{moving:.3}"), format!("{plain:.3}"), ratio])?;
    }
    Ok(writeln!(stdout(), "\nMean time of a step with {LINES} conveyors. Crates on plain ground are kept awake.")?)
}

/// A row of crates on each line, which stand on `floor` metres above the line.
fn crates(count: u32, floor: f64) -> impl Iterator<Item = Value> {
    grid(LINES, count).map(move |(line, i)| {
        dynamic(format!("crate{line}_{i}"), [0.5 + i, line * LINE_SPACING + floor + 0.25], [rect(0.5, 0.5)])
    })
}

fn slabs(count: u32, belts: &Value) -> Value {
    let slab = |line: u32| {
        let shape = rect(300.0, 1.0).with(json!({"belts": belts}));
        fixed(format!("line{line}"), [0.0, f64::from(line) * LINE_SPACING], [shape])
    };
    scene(json!({"sleep": false}), (0..LINES).map(slab).chain(crates(count, 0.5)))
}

/// They run slowly enough to keep their crates to the end.
fn linked_belts(count: u32) -> Value {
    let name = |line: f64, end: f64| format!("wheel{line}_{end}");
    let axles = || grid(LINES, 2).map(|(line, end)| (name(line, end), [8.0 * end, line * LINE_SPACING]));
    let wheels = axles().map(|(name, place)| dynamic(name, place, [circle(0.5).with(json!({"friction": 1}))]));
    let motor = json!({"motor": {"speed": -0.7, "max": 1e4}});
    let motors = axles().map(|(name, place)| hinge(None, &name, place).with(motor.clone()));
    let tracks = (0..LINES).map(f64::from).map(|line| {
        json!({"name": format!("track{line}"), "wheels": [name(line, 0.0), name(line, 1.0)], "links": 60, "thickness": 0.1})
    });
    scene(json!({}), wheels.chain(crates(count, 0.65))).with(list("joints", motors)).with(list("tracks", tracks))
}
