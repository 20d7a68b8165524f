//! Describes a run to a person.

use std::collections::BTreeMap;
use std::io::{Result, Write};
use std::time::Duration;

use indicatif::HumanCount;
use stun2d_scene::printable;

use crate::frame::{BodyState, Frame};

/// The most bodies that a summary lists.
const LISTED: usize = 10;
/// The most characters of a name in that list.
const NAME_WIDTH: usize = 24;

/// What is added up over a run.
#[derive(Default)]
pub struct Tally {
    /// By type.
    pub events: BTreeMap<&'static str, u64>,
    /// The time spent in steps.
    pub stepping: Duration,
}

/// Such as `1 body` or `5,051 bodies`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(number as u64), if number == 1 { one } else { many })
}

/// One line, for `--every`.
pub fn write_line(frame: &Frame<'_>, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "step {:>6}  {:>8.3} s  {}  {}", frame.step, frame.time, frame.hash, census(frame))
}

pub fn write(level: &str, frame: &Frame<'_>, joints: usize, tally: &Tally, out: &mut dyn Write) -> Result<()> {
    let (steps, milliseconds) = (count(frame.step as usize, "step", "steps"), tally.stepping.as_secs_f64() * 1e3);
    writeln!(out, "{level}: {steps}, {:.2} s of play in {milliseconds:.1} ms", frame.time)?;
    writeln!(out, "  bodies  {}", census(frame))?;
    if joints > 0 {
        writeln!(out, "  joints  {}", HumanCount(joints as u64))?;
    }
    if !tally.events.is_empty() {
        let counts = tally.events.iter().map(|(kind, &number)| format!("{} {kind}", HumanCount(number)));
        writeln!(out, "  events  {}", counts.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "  hash    {}", frame.hash)?;
    write_bodies(frame, out)
}

fn state(body: &BodyState<'_>) -> &'static str {
    match body {
        BodyState { enabled: false, .. } => "disabled",
        BodyState { is_static: true, .. } => "static",
        BodyState { awake: true, .. } => "awake",
        _ => "asleep",
    }
}

fn census(frame: &Frame<'_>) -> String {
    let part = |wanted| {
        let number = frame.bodies.iter().filter(|body| state(body) == wanted).count();
        (number > 0).then(|| count(number, wanted, wanted))
    };
    let parts: Vec<_> = ["awake", "asleep", "static", "disabled"].into_iter().filter_map(part).collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}

fn write_bodies(frame: &Frame<'_>, out: &mut dyn Write) -> Result<()> {
    let moving: Vec<_> = frame.bodies.iter().filter(|body| !body.is_static).collect();
    let names: Vec<_> = moving.iter().take(LISTED).map(|body| shortened(body.name)).collect();
    let Some(width) = names.iter().map(|name| name.chars().count().max("body".len())).max() else { return Ok(()) };
    writeln!(out, "\n  {:width$} {:>10} {:>10} {:>7} {:>9}", "body", "x", "y", "angle", "speed")?;
    for (name, body) in names.iter().zip(&moving) {
        // Rounding first, and adding zero, keeps a hair below zero from printing as -0.000.
        let figures = [body.position[0], body.position[1], body.angle, body.velocity[0].hypot(body.velocity[1])];
        let [x, y, angle, speed] = figures.map(|figure| (f64::from(figure) * 1e3).round() / 1e3 + 0.0);
        writeln!(out, "  {name:width$} {x:>10.3} {y:>10.3} {angle:>7.3} {speed:>9.3}  {}", state(body))?;
    }
    if moving.len() > LISTED {
        writeln!(out, "  and {} more; --json lists them all", HumanCount((moving.len() - LISTED) as u64))?;
    }
    Ok(())
}

fn shortened(name: &str) -> String {
    let name = printable(name);
    if name.chars().count() <= NAME_WIDTH {
        name.into_owned()
    } else {
        name.chars().take(NAME_WIDTH - 1).chain(['…']).collect()
    }
}
