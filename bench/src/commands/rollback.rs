//! Times saving and restoring a world with `clone_from`, and hashing it, beside a step of it.

use std::hint::black_box;
use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use stun2d::{Body, Shape, World};
use stun2d_scene::{Scene, Stage};

use crate::scenes::{dynamic, fixed, grid, ground, rect, rect_at, scene};
use crate::table::Table;
use crate::timing::{median, timed, warn_of_debug_build};

const DT: f32 = 1.0 / 60.0;
/// Steps in which the pile comes to rest, and the world's buffers reach their size.
const SETTLING: u32 = 120;
/// How many times each thing is timed.
const SAMPLES: usize = 500;
/// The pile is a wall of this many rows.
const ROWS: u32 = 10;
/// The level's width and depth, in tiles of 1 m.
const LEVEL: [u32; 2] = [500, 100];

/// Medians, in milliseconds.
struct Costs {
    step: f64,
    save: f64,
    restore: f64,
    step_after_restore: f64,
    hash: f64,
    hash_after_spawn: f64,
}

pub fn run() -> Result<()> {
    warn_of_debug_build();
    let figures = ["Step, µs", "Save, µs", "Restore, µs", "Step after it, µs", "Restore / step", "Against no tiles"];
    let headings = [format!("{:40}", "World")].into_iter().chain(figures.map(String::from));
    let table = Table::begin(&Vec::from_iter(headings))?;
    let row = |name: &str, costs: &Costs, bare: Option<&Costs>| {
        let times = [costs.step, costs.save, costs.restore, costs.step_after_restore];
        let mut cells = vec![name.to_owned()];
        cells.extend(times.map(|time| format!("{:.1}", 1e3 * time)));
        cells.push(format!("{:.2}", costs.restore / costs.step));
        cells.push(bare.map_or(String::new(), |bare| format!("{:.2}×", costs.restore / bare.restore)));
        table.row(&cells)
    };

    let one_body = fixed("level", [0.0, 0.0], tiles().map(|center| rect_at(center, 1.0, 1.0)));
    let many = tiles().enumerate().map(|(index, center)| fixed(format!("tile{index}"), center, [rect(1.0, 1.0)]));
    let (large, bare) = (measure(1000, [ground()])?, measure(200, [ground()])?);
    let worlds = [
        ("1,000 bodies", &large, None),
        ("200 bodies", &bare, None),
        ("200 bodies on 50,000 tiles of one body", &measure(200, [one_body])?, Some(&bare)),
        ("200 bodies on 50,000 tiles, a body each", &measure(200, many)?, Some(&bare)),
    ];
    worlds.iter().try_for_each(|&(name, costs, bare)| row(name, costs, bare))?;

    writeln!(stdout())?;
    let figures = ["Hash, µs", "Against no tiles", "Hash after a spawn, µs", "Against no tiles"];
    let table =
        Table::begin(&Vec::from_iter([format!("{:40}", "World")].into_iter().chain(figures.map(String::from))))?;
    for (name, costs, bare) in worlds {
        let cells = |time: fn(&Costs) -> f64| {
            let ratio = bare.map_or(String::new(), |bare| format!("{:.2}×", time(costs) / time(bare)));
            [format!("{:.1}", 1e3 * time(costs)), ratio]
        };
        table.row(&[&[name.to_owned()][..], &cells(|it| it.hash), &cells(|it| it.hash_after_spawn)].concat())?;
    }

    Ok(writeln!(
        stdout(),
        "\nA wall of boxes, all awake, on one thread. Saving and restoring are `clone_from`, with a step between one \
         and\nthe next. Each time is the median of {SAMPLES}."
    )?)
}

/// The centres of the tiles of a floor whose top is at y = 0.
fn tiles() -> impl Iterator<Item = [f64; 2]> {
    grid(LEVEL[0], LEVEL[1]).map(|(column, row)| [column - f64::from(LEVEL[0]) / 2.0, -0.5 - row])
}

/// Boxes laid as bricks are, so that each rests on two, with a little room between neighbours.
fn wall(bodies: u32) -> impl Iterator<Item = Value> {
    grid(ROWS, bodies / ROWS).map(|(row, column)| {
        let x = 1.05 * (column + 0.25 * (row % 2.0)) - 50.0;
        dynamic(format!("{row}_{column}"), [x, 0.25 + 0.5 * row], [rect(1.0, 0.5)])
    })
}

fn measure(bodies: u32, level: impl IntoIterator<Item = Value>) -> Result<Costs> {
    let text = scene(json!({"sleep": false}), level.into_iter().chain(wall(bodies))).to_string();
    let mut world = Stage::new(&Scene::parse(text)?)?.into_world();
    (0..SETTLING).try_for_each(|_| world.step(DT))?;
    let (mut saved, mut unbroken) = (world.clone(), world.clone());
    let timed_step = |world: &mut World| {
        let (outcome, time) = timed(|| world.step(DT));
        outcome.map(|()| time)
    };
    let timed_copy = |to: &mut World, from: &World| timed(|| black_box(to).clone_from(from)).1;

    let steps = (0..SAMPLES).map(|_| timed_step(&mut world)).collect::<Result<_, _>>()?;
    let (mut saves, mut restores, mut replays) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        saves.push(timed_copy(&mut saved, &world));
        world.step(DT)?;
        restores.push(timed_copy(&mut world, &saved));
        replays.push(timed_step(&mut world)?);
    }
    (0..2 * SAMPLES).try_for_each(|_| unbroken.step(DT))?;
    ensure!(world.state_hash() == unbroken.state_hash(), "the restored world did not replay the same");

    let (mut hashes, mut hashes_after_spawn) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        world.step(DT)?;
        hashes.push(timed(|| black_box(world.state_hash())).1);
        let bullet = world.add_body(Body::dynamic().at([0.0, 20.0]).shape(Shape::circle(0.1)))?;
        world.step(DT)?;
        hashes_after_spawn.push(timed(|| black_box(world.state_hash())).1);
        world.remove_body(bullet)?;
        black_box(world.state_hash());
    }
    let [step, save, restore, step_after_restore, hash, hash_after_spawn] =
        [steps, saves, restores, replays, hashes, hashes_after_spawn].map(median);
    Ok(Costs { step, save, restore, step_after_restore, hash, hash_after_spawn })
}
