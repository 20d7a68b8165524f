//! Times the nearest hits of 100,000 rays in levels of 10,000 shapes.

use std::f64::consts::TAU;
use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use stun2d_scene::Scene;

use super::Contest;
use crate::engines::{Contender, Settings};
use crate::scenes::{Point, With, capsule, circle, fixed, grid, polar, polygon, rect, scene};
use crate::table::Table;
use crate::timing::timed;
use crate::worker::{Job, Workers};

const RAYS: usize = 100_000;
/// A level has this many cells each way, with one shape in each.
const CELLS: u32 = 100;
/// The side of a cell, in metres.
const CELL: f64 = 4.0;
/// The shapes keep within this many metres of their cells' corners, so that rays can start outside them all: the
/// engines differ on rays that start inside.
const REACH: f64 = 1.0;
/// The share by which the engines may differ in their hits and their mean distances, through rays that graze.
const AGREEMENT: f64 = 1e-3;
/// Each process casts the rays this many times, and keeps its least time.
const PASSES: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    contest: Contest,
}

/// Casts rays of one length, from scattered places in all directions.
#[derive(Serialize, Deserialize)]
pub struct CastRays {
    /// The text of a scene file.
    scene: String,
    length: f64,
    settings: Settings,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outcome {
    milliseconds: f64,
    hits: usize,
    mean_distance: f64,
}

pub fn run(Options { contest }: &Options) -> Result<()> {
    ensure!(contest.settings.threads == 1, "rays are cast on one thread; leave out --threads");
    let mut workers = Workers::default();
    workers.prepare(&contest.only, 1)?;
    let mut headings = vec!["Level and rays".to_owned(), "Hits".to_owned()];
    headings.extend(contest.only.iter().map(|engine| format!("{engine}, ms")).chain(["Lead".to_owned()]));
    let table = Table::begin(&headings)?;

    for (name, level) in [("boxes", level(|_| rect(1.0, 1.0), false)), ("mixed", level(mixed_shape, true))] {
        for length in [5.0, 200.0] {
            let job = Job::CastRays(CastRays { scene: level.to_string(), length, settings: contest.settings.clone() });
            let outcomes = best_of(&job, contest, &mut workers)?;
            let times = outcomes.iter().map(|outcome| outcome.milliseconds);
            let mut cells = vec![format!("{name}, {length} m"), outcomes[0].hits.to_string()];
            cells.extend(times.clone().map(|time| format!("{time:.1}")));
            cells.push(contest.lead(times).map_or(String::new(), |lead| format!("{lead:.2}×")));
            table.row(&cells)?;
        }
    }
    let shapes = CELLS * CELLS;
    Ok(writeln!(stdout(), "\nThe nearest hit, with its normal, of each of {RAYS} rays among {shapes} static shapes.")?)
}

/// Each engine's least time. It fails unless they all hit the same.
fn best_of(job: &Job, contest: &Contest, workers: &mut Workers) -> Result<Vec<Outcome>> {
    let mut round = || contest.only.iter().map(|&engine| workers.run(engine, job)).collect::<Result<Vec<Outcome>>>();
    let mut best = round()?;
    for _ in 1..contest.runs {
        for (best, again) in best.iter_mut().zip(round()?) {
            best.milliseconds = best.milliseconds.min(again.milliseconds);
        }
    }
    for (engine, outcome) in contest.only.iter().zip(&best) {
        let [theirs, first] = [outcome, &best[0]].map(|outcome| [outcome.hits as f64, outcome.mean_distance]);
        let agrees = theirs.iter().zip(first).all(|(theirs, first)| (theirs - first).abs() <= AGREEMENT * first);
        ensure!(agrees, "hits and mean distance are {theirs:?} for {engine}, and {first:?} for {}", contest.only[0]);
    }
    Ok(best)
}

/// Numbers from 0 to 1 that look random: each `stream` steps by the square root of a prime of its own.
fn scatter(index: usize, stream: usize) -> f64 {
    (index as f64 * [2.0_f64, 3.0, 5.0, 7.0][stream].sqrt()).fract()
}

fn mixed_shape(index: usize) -> Value {
    let size = REACH * (0.4 + 0.6 * scatter(index, 0));
    match (4.0 * scatter(index, 1)) as u32 {
        0 => circle(size),
        1 => capsule([-0.6 * size, 0.0], [0.6 * size, 0.0], 0.4 * size),
        2 => polygon((0..6).map(|corner| polar(size, TAU * f64::from(corner) / 6.0))),
        _ => rect(1.6 * size, 1.2 * size),
    }
}

fn level(shape: impl Fn(usize) -> Value, turned: bool) -> Value {
    let bodies = grid(CELLS, CELLS).enumerate().map(|(index, (x, y))| {
        let angle = if turned { TAU * scatter(index, 2) } else { 0.0 };
        fixed(format!("shape{index}"), [x * CELL, y * CELL], [shape(index)]).with(json!({"angle": angle}))
    });
    scene(json!({}), bodies)
}

impl CastRays {
    fn rays(&self) -> Vec<[[f32; 2]; 2]> {
        let is_clear = |from: &Point| {
            let [x, y] = from.map(|at| at - CELL * (at / CELL).round());
            x.hypot(y) > 1.05 * REACH
        };
        let starts = (0..).map(|index| [0, 1].map(|stream| f64::from(CELLS) * CELL * scatter(index, stream)));
        let ray = |(index, [x, y]): (usize, Point)| {
            let [along, up] = polar(self.length, TAU * scatter(index, 3));
            [[x, y], [x + along, y + up]].map(|point| point.map(|at| at as f32))
        };
        starts.filter(is_clear).take(RAYS).enumerate().map(ray).collect()
    }

    /// Runs in this process, after a step in which each engine may tidy its trees.
    pub fn measure(&self, contender: Contender) -> Result<Outcome> {
        let (scene, rays) = (Scene::parse(&self.scene)?, self.rays());
        let mut engine = contender.load(&scene, &self.settings)?;
        engine.step()?;
        let mut outcome = Outcome { milliseconds: f64::INFINITY, hits: 0, mean_distance: 0.0 };
        for _ in 0..PASSES {
            let fractions = rays.iter().filter_map(|&[from, to]| engine.cast_ray(from, to));
            let ((hits, sum), time) = timed(|| fractions.fold((0, 0.0), |(n, sum), at| (n + 1, sum + f64::from(at))));
            let mean_distance = self.length * sum / hits as f64;
            outcome = Outcome { milliseconds: outcome.milliseconds.min(time), hits, mean_distance };
        }
        Ok(outcome)
    }
}
