//! Times a slice beside a step of a large world, and late carves of a terrain beside early ones.

use std::time::Instant;

use anyhow::{Result, ensure};
use stun2d::{Aabb, Body, BodyId, Settings, Shape, Vec2, World};

use crate::table::Table;
use crate::timing::median;

const DT: f32 = 1.0 / 60.0;

/// A crowd is this many boxes, all awake, in heaps of this many rows.
const BOXES: usize = 10_000;
const ROWS: usize = 10;
const SLICES: usize = 91;

/// The width and depth of the terrain, in metres.
const TERRAIN: Vec2 = Vec2::new(200.0, 40.0);
const CARVES: usize = 5000;
/// One carve may miss or hit an intricate place, so each figure is the median of this many carves in a row.
const SPAN: usize = 9;

#[derive(clap::Args)]
pub struct Options {
    /// How many terrains to carve; each figure is the median of them
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u64).range(1..))]
    terrains: u64,
}

pub fn run(Options { terrains }: &Options) -> Result<()> {
    let table = Table::begin(&[format!("{:<32}", "Median"), "Time, µs".into(), "Ratio".into()])?;
    let row = |name: &str, time: f64, ratio: String| table.row(&[name.into(), format!("{time:.1}"), ratio]);
    for heap in [Heap::Pyramid, Heap::Column] {
        let [step, first, second] = slice_in_a_crowd(heap)?;
        row(&format!("Step of 10,000 boxes in {}", heap.name()), step, String::new())?;
        for (name, slice) in [("Slice of one of them", first), ("Slice of another, straight after", second)] {
            row(name, slice, format!("{:.2}%", 100.0 * slice / step))?;
        }
    }

    for land in [Land::Anchored, Land::Plain] {
        let runs = (0..*terrains).map(|seed| carve_a_terrain(land, seed)).collect::<Result<Vec<_>>>()?;
        let around =
            |carve: usize| runs.iter().flat_map(|times| &times[carve - 1 - SPAN / 2..][..SPAN]).copied().collect();
        let tenth = median(around(10));
        row(&format!("10th carve, {}", land.name()), tenth, String::new())?;
        let of_each = |figure: fn(&[f64]) -> f64| median(runs.iter().map(|times| figure(times)).collect());
        for (name, time) in [
            ("1,000th carve", median(around(1000))),
            ("5,000th carve", median(around(CARVES))),
            ("Mean of 5,000 carves", of_each(|times| times.iter().sum::<f64>() / times.len() as f64)),
            ("Slowest of 5,000 carves", of_each(|times| times.iter().copied().fold(0.0, f64::max))),
        ] {
            row(name, time, format!("{:.2}×", time / tenth))?;
        }
    }
    Ok(())
}

/// Gives the microseconds too.
fn timed<T>(work: impl FnOnce() -> stun2d::Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64() * 1e6))
}

/// A pyramid has three contacts for each box. A column has one, which makes about the cheapest step that there is.
#[derive(Clone, Copy)]
enum Heap {
    Pyramid,
    Column,
}

impl Heap {
    fn name(self) -> &'static str {
        match self {
            Self::Pyramid => "pyramids",
            Self::Column => "columns",
        }
    }

    /// The centres of its boxes, row after row, from its lower left corner.
    fn places(self) -> Vec<Vec2> {
        let row = |row: usize| {
            let (count, indent) = match self {
                Self::Pyramid => (ROWS - row, 0.5 * row as f32),
                Self::Column => (1, 0.0),
            };
            (0..count).map(move |place| Vec2::new(indent + place as f32 + 0.5, row as f32 + 0.5))
        };
        (0..ROWS).flat_map(row).collect()
    }
}

/// A step, the first slice after it, which finds its code out of the cache, and the second, of a distant box.
fn slice_in_a_crowd(heap: Heap) -> Result<[f64; 3]> {
    let (places, mut boxes) = (heap.places(), Vec::new());
    let (heaps, spacing) = (BOXES.div_ceil(places.len()), Aabb::around(places.iter().copied()).size().x + 1.5);
    let width = spacing * heaps as f32;
    let mut world = World::with_settings(Settings::new().sleep(false))?;
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(width + 2.0, 1.0)))?;
    for corner in (0..heaps).map(|heap| Vec2::X * (spacing * heap as f32 - 0.5 * width)) {
        for &place in &places {
            boxes.push(world.add_body(Body::dynamic().at(corner + place).shape(Shape::rect(1.0, 1.0)))?);
        }
    }
    (0..30).try_for_each(|_| world.step(DT))?;
    let steps = (0..SLICES).map(|_| Ok(timed(|| world.step(DT))?.1)).collect::<Result<_>>()?;

    let middles: Vec<BodyId> = boxes.chunks(places.len()).map(|heap| heap[heap.len() / 2]).collect();
    let (left, right) = middles.split_at(heaps / 2);
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    for (&first, &second) in left.iter().zip(right).step_by(left.len() / SLICES).take(SLICES) {
        world.step(DT)?;
        firsts.push(time_slice(&mut world, first)?);
        seconds.push(time_slice(&mut world, second)?);
    }
    Ok([steps, firsts, seconds].map(median))
}

fn time_slice(world: &mut World, id: BodyId) -> Result<f64> {
    let (center, reach) = (world.body(id)?.center(), Vec2::new(0.7, 0.1));
    let (splits, time) = timed(|| world.slice(center - reach, center + reach))?;
    ensure!(splits.len() == 1, "a slice went through {} boxes", splits.len());
    Ok(time)
}

#[derive(Clone, Copy, PartialEq)]
enum Land {
    /// It has an anchor, and craters of radius 0.5 m that leave most of it in one area. What falls is removed.
    Anchored,
    /// It has no anchor, and craters of radius 1 m that break all of it into static islands.
    Plain,
}

impl Land {
    fn name(self) -> &'static str {
        match self {
            Self::Anchored => "with an anchor",
            Self::Plain => "with no anchor",
        }
    }
}

/// The time of each carve that bites. Craters fall anywhere, so they overlap, and cut islands loose.
fn carve_a_terrain(land: Land, seed: u64) -> Result<Vec<f64>> {
    let (mut world, mut rng, mut times) = (World::default(), fastrand::Rng::with_seed(seed), Vec::new());
    let body = Body::fixed().shape(Shape::rect(TERRAIN.x, TERRAIN.y).offset(TERRAIN * 0.5)).cuttable(true);
    // No crater reaches the bedrock, which holds the anchor.
    let (body, radius, bedrock) = match land {
        Land::Anchored => (body.anchors([[0.5 * TERRAIN.x, 0.0]]), 0.5, 1.0),
        Land::Plain => (body, 1.0, 0.0),
    };
    world.add_body(body)?;
    while times.len() < CARVES + SPAN / 2 {
        let tool = Shape::circle(radius).offset([TERRAIN.x * rng.f32(), bedrock + (TERRAIN.y - bedrock) * rng.f32()]);
        let (carvings, time) = timed(|| world.carve(&tool))?;
        times.extend((!carvings.is_empty()).then_some(time));
        if land == Land::Anchored {
            carvings.iter().flat_map(|carving| &carving.pieces).try_for_each(|piece| world.remove_body(piece.body))?;
        }
        world.step(DT)?;
    }
    Ok(times)
}
