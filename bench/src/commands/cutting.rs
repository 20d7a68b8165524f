//! Times a slice beside a step of a large world, and late carves of a terrain beside early ones.

use std::time::Instant;

use anyhow::{Result, ensure};
use stun2d::{Body, BodyId, Settings, Shape, Vec2, World};

use crate::table::Table;
use crate::timing::median;

const DT: f32 = 1.0 / 60.0;

/// The crowd is this many columns of this many boxes, all awake.
const COLUMNS: usize = 1000;
const ROWS: usize = 10;
const SLICES: usize = 101;

/// The width and depth of the terrain, and the radius of a crater, in metres.
const TERRAIN: Vec2 = Vec2::new(200.0, 40.0);
const CRATER: f32 = 1.0;
const CARVES: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// How many terrains to carve; each figure is the median of them
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u64).range(1..))]
    terrains: u64,
}

pub fn run(Options { terrains }: &Options) -> Result<()> {
    let table = Table::begin(&[format!("{:<34}", "Median"), "Time, µs".into(), "Ratio".into()])?;
    let row = |name: &str, time: f64, ratio: String| table.row(&[name.into(), format!("{time:.1}"), ratio]);
    let [step, first, second] = slice_in_a_crowd()?;
    row("Step of 10,000 boxes", step, String::new())?;
    for (name, slice) in [("Slice of one of them", first), ("Slice of another, straight after", second)] {
        row(name, slice, format!("{:.2}%", 100.0 * slice / step))?;
    }

    let runs = (0..*terrains).map(carve_a_terrain).collect::<Result<Vec<_>>>()?;
    let [tenth, last] = [10, CARVES].map(|carve| median(runs.iter().map(|times| times[carve - 1]).collect()));
    row("10th carve", tenth, String::new())?;
    row("1,000th carve", last, format!("{:.2}×", last / tenth))?;
    let slowest = median(runs.iter().map(|times| times.iter().copied().fold(0.0, f64::max)).collect());
    Ok(row("Slowest of 1,000 carves", slowest, format!("{:.2}×", slowest / tenth))?)
}

/// Gives the microseconds too.
fn timed<T>(work: impl FnOnce() -> stun2d::Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64() * 1e6))
}

/// A step, the first slice after it, which finds its code out of the cache, and the second, of a distant box.
fn slice_in_a_crowd() -> Result<[f64; 3]> {
    let mut world = World::with_settings(Settings::new().sleep(false))?;
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(2.0 * COLUMNS as f32, 1.0)))?;
    let place = |index: usize| [1.5 * (index / ROWS) as f32 - 0.75 * COLUMNS as f32, 0.5 + (index % ROWS) as f32];
    let add = |index| world.add_body(Body::dynamic().at(place(index)).shape(Shape::rect(1.0, 1.0)));
    let boxes = (0..COLUMNS * ROWS).map(add).collect::<stun2d::Result<Vec<BodyId>>>()?;
    (0..30).try_for_each(|_| world.step(DT))?;
    let steps = (0..SLICES).map(|_| Ok(timed(|| world.step(DT))?.1)).collect::<Result<_>>()?;

    let (left, right) = boxes.split_at(boxes.len() / 2);
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    for index in (ROWS / 2..).step_by(COLUMNS / 2 / SLICES * ROWS).take(SLICES) {
        world.step(DT)?;
        firsts.push(time_slice(&mut world, left[index])?);
        seconds.push(time_slice(&mut world, right[index])?);
    }
    Ok([steps, firsts, seconds].map(median))
}

fn time_slice(world: &mut World, id: BodyId) -> Result<f64> {
    let (center, reach) = (world.body(id)?.center(), Vec2::new(0.7, 0.1));
    let (splits, time) = timed(|| world.slice(center - reach, center + reach))?;
    ensure!(splits.len() == 1, "a slice went through {} boxes", splits.len());
    Ok(time)
}

/// The time of each carve that bites. Craters fall anywhere, so they overlap, and cut islands loose.
fn carve_a_terrain(seed: u64) -> Result<Vec<f64>> {
    let (mut world, mut rng, mut times) = (World::default(), fastrand::Rng::with_seed(seed), Vec::new());
    world.add_body(Body::fixed().shape(Shape::rect(TERRAIN.x, TERRAIN.y).offset(TERRAIN * 0.5)).cuttable(true))?;
    while times.len() < CARVES {
        let tool = Shape::circle(CRATER).offset([TERRAIN.x * rng.f32(), TERRAIN.y * rng.f32()]);
        let (carvings, time) = timed(|| world.carve(&tool))?;
        times.extend((!carvings.is_empty()).then_some(time));
        world.step(DT)?;
    }
    Ok(times)
}
