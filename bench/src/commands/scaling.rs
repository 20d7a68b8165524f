//! Shows how time and memory grow with the number of bodies.

use std::hint::black_box;
use std::io::{Write, stdout};

use anyhow::Result;
use stun2d::{Body, BodyId, Settings, Shape, World};

use crate::heap;
use crate::table::Table;
use crate::timing::{median, timed, warn_of_debug_build};

const DT: f32 = 1.0 / 60.0;
const SIZES: [u32; 3] = [1_000, 10_000, 100_000];
/// Rows of a pile, which make ten boxes.
const ROWS: u32 = 4;
const PILE: u32 = ROWS * (ROWS + 1) / 2;
const PILES_ON_A_SHELF: u32 = 100;
/// Metres between piles, and between shelves.
const SPACING: f32 = 6.0;
/// Steps in which the piles settle, and then steps that are timed.
const STEPS: usize = 20;
/// Each figure is the least of this many runs.
const RUNS: usize = 3;

/// What is measured, and what turns milliseconds or bytes into its unit.
const FIGURES: [(&str, f64); 9] = [
    ("Add, ns", 1e6),
    ("First step, ns", 1e6),
    ("Step, ns", 1e6),
    ("`clone`, ns", 1e6),
    ("`clone_from`, ns", 1e6),
    ("Remove in order, ns", 1e6),
    ("Remove at random, ns", 1e6),
    ("Heap, bytes", 1.0),
    ("Heap of a clone, bytes", 1.0),
];
type Figures = [f64; FIGURES.len()];

pub fn run() -> Result<()> {
    warn_of_debug_build();
    let mut columns = Vec::new();
    for size in SIZES {
        let runs = (0..RUNS).map(|_| measure(size)).collect::<Result<Vec<_>>>()?;
        let least = |figure: usize| runs.iter().map(|run| run[figure]).fold(f64::INFINITY, f64::min);
        columns.push(std::array::from_fn::<_, { FIGURES.len() }, _>(|figure| least(figure) / f64::from(size)));
    }

    let mut headings = vec![format!("{:22}", "For each body")];
    headings.extend(SIZES.map(|size| format!("{},000 bodies", size / 1000)));
    headings.push("Growth".to_owned());
    let table = Table::begin(&headings)?;
    for (figure, (name, scale)) in FIGURES.into_iter().enumerate() {
        let mut cells = vec![name.to_owned()];
        cells.extend(columns.iter().map(|column| format!("{:.0}", scale * column[figure])));
        cells.push(format!("{:.2}×", columns[SIZES.len() - 1][figure] / columns[0][figure]));
        table.row(&cells)?;
    }
    Ok(writeln!(
        stdout(),
        "\nPiles of {PILE} boxes, all awake, on one thread. Removal includes the step after it.\n\
         Growth is the last column over the first: 1 is in proportion."
    )?)
}

fn shelves(bodies: u32) -> impl Iterator<Item = Body> {
    let width = SPACING * PILES_ON_A_SHELF as f32;
    let plank =
        move |shelf| Body::fixed().at([width / 2.0, SPACING * shelf as f32 - 0.25]).shape(Shape::rect(width, 0.5));
    (0..bodies.div_ceil(PILE * PILES_ON_A_SHELF)).map(plank)
}

fn pile(index: u32) -> impl Iterator<Item = Body> {
    let [x, y] = [index % PILES_ON_A_SHELF, index / PILES_ON_A_SHELF].map(|place| SPACING * place as f32);
    let places = (0..ROWS).flat_map(|row| (0..ROWS - row).map(move |column| (row as f32, column as f32)));
    places.map(move |(row, column)| {
        Body::dynamic().at([x + 1.0 + column + 0.5 * row, y + 0.5 + row]).shape(Shape::rect(1.0, 1.0))
    })
}

/// A world, its boxes, and the milliseconds that it took to add them.
fn build(bodies: u32) -> Result<(World, Vec<BodyId>, f64)> {
    let mut world = World::with_settings(Settings::new().sleep(false))?;
    shelves(bodies).try_for_each(|shelf| world.add_body(shelf).map(drop))?;
    let boxes: Vec<_> = (0..bodies / PILE).flat_map(pile).collect();
    let (ids, time) = timed(|| boxes.into_iter().map(|body| world.add_body(body)).collect::<Result<_, _>>());
    Ok((world, ids?, time))
}

/// Totals in milliseconds and bytes, in the order of [`FIGURES`].
fn measure(bodies: u32) -> Result<Figures> {
    let (mut world, _, add) = build(bodies)?;
    let mut timed_step = || {
        let (outcome, time) = timed(|| world.step(DT));
        outcome.map(|()| time)
    };
    let first_step = timed_step()?;
    let mut steps = (0..2 * STEPS).map(|_| timed_step()).collect::<Result<Vec<_>, _>>()?;
    let step = median(steps.split_off(STEPS));

    let (mut copy, clone) = timed(|| world.clone());
    let mut copies = Vec::new();
    for _ in 0..STEPS / 4 {
        world.step(DT)?;
        copies.push(timed(|| black_box(&mut copy).clone_from(&world)).1);
    }
    let heap_of_clone = heap::held_by(copy);
    let heap = heap::held_by(world);

    let [in_order, at_random] = [time_removal(bodies, false)?, time_removal(bodies, true)?];
    Ok([add, first_step, step, clone, median(copies), in_order, at_random, heap as f64, heap_of_clone as f64])
}

fn time_removal(bodies: u32, shuffled: bool) -> Result<f64> {
    let (mut world, mut ids, _) = build(bodies)?;
    world.step(DT)?;
    if shuffled {
        fastrand::Rng::with_seed(1).shuffle(&mut ids);
    }
    let (outcome, time) = timed(|| ids.iter().try_for_each(|&id| world.remove_body(id)).and(world.step(DT)));
    Ok(outcome.map(|()| time)?)
}
