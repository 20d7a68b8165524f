//! Describes a run to a person.

use std::collections::BTreeMap;
use std::io::{Result, Write};
use std::time::Duration;

use indicatif::HumanCount;
use stun2d_scene::printable;

use crate::frame::{BodyState, Frame};

/// The most things of one kind that a summary lists.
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
    write!(out, "step {:>6}  {:>8.3} s  {}  {}", frame.step, frame.time, frame.hash, census(frame))?;
    let particles = frame.liquids.iter().map(|liquid| liquid.points.len()).sum();
    if frame.liquids.is_empty() {
        writeln!(out)
    } else {
        writeln!(out, "; {}", count(particles, "particle", "particles"))
    }
}

pub fn write(level: &str, frame: &Frame<'_>, joints: usize, tally: &Tally, out: &mut dyn Write) -> Result<()> {
    let (steps, milliseconds) = (count(frame.step as usize, "step", "steps"), tally.stepping.as_secs_f64() * 1e3);
    writeln!(out, "{level}: {steps}, {:.2} s of play in {milliseconds:.1} ms", frame.time)?;
    writeln!(out, "  bodies  {}", census(frame))?;
    if joints > 0 {
        writeln!(out, "  joints  {}", HumanCount(joints as u64))?;
    }
    write_liquids(frame, out)?;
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
    let moving = frame.bodies.iter().filter(|body| !body.is_static && !body.is_cell).map(|body| {
        let ([x, y], speed) = (body.position, body.velocity[0].hypot(body.velocity[1]));
        Row { name: body.name, figures: [x, y, body.angle, speed], state: state(body) }
    });
    write_table(["body", "x", "y", "angle", "speed"], moving.collect(), out)?;
    let soft = frame.soft_bodies.iter().map(|soft| {
        let ([x, y], speed) = (soft.center, soft.velocity[0].hypot(soft.velocity[1]));
        Row { name: soft.name, figures: [x, y, soft.area, speed], state: if soft.awake { "awake" } else { "asleep" } }
    });
    write_table(["soft body", "x", "y", "area", "speed"], soft.collect(), out)
}

struct Row<'a> {
    name: &'a str,
    figures: [f32; 4],
    state: &'static str,
}

fn write_table([noun, a, b, c, d]: [&str; 5], rows: Vec<Row<'_>>, out: &mut dyn Write) -> Result<()> {
    let names: Vec<_> = rows.iter().take(LISTED).map(|row| shortened(row.name)).collect();
    let Some(width) = names.iter().map(|name| name.chars().count().max(noun.len())).max() else { return Ok(()) };
    writeln!(out, "\n  {noun:width$} {a:>10} {b:>10} {c:>7} {d:>9}")?;
    for (name, row) in names.iter().zip(&rows) {
        // Rounding first, and adding zero, keeps a hair below zero from printing as -0.000.
        let [a, b, c, d] = row.figures.map(|figure| (f64::from(figure) * 1e3).round() / 1e3 + 0.0);
        writeln!(out, "  {name:width$} {a:>10.3} {b:>10.3} {c:>7.3} {d:>9.3}  {}", row.state)?;
    }
    write_rest(rows.len(), out)
}

fn write_liquids(frame: &Frame<'_>, out: &mut dyn Write) -> Result<()> {
    for liquid in frame.liquids.iter().take(LISTED) {
        let (name, particles) = (shortened(liquid.name), count(liquid.points.len(), "particle", "particles"));
        let sleep = if liquid.awake || liquid.points.is_empty() { "" } else { ", asleep" };
        writeln!(out, "  liquid  {name}: {particles}, area {:.3}{sleep}", liquid.area)?;
    }
    write_rest(frame.liquids.len(), out)
}

/// Ends a list of `length` things, of which the first few have been written.
fn write_rest(length: usize, out: &mut dyn Write) -> Result<()> {
    if length > LISTED {
        writeln!(out, "  and {} more; --json lists them all", HumanCount((length - LISTED) as u64))?;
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
