//! Times the loading of a large Tiled map and its first step, beside Box2D with the same tiles.

use std::io::{Write, stdout};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use stun2d::{Body, Shape};
use stun2d_scene::Scene;

use crate::engines::{Contender, Settings};
use crate::scenes::{circle, dynamic, scene};
use crate::table::Table;
use crate::timing::timed;
use crate::worker::{Job, Workers};

/// Tiles along each side of the map.
const SIDE: usize = 1000;
/// How many times noise is smoothed to make caves.
const SMOOTHINGS: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// How many times to run each engine; each figure is the least of them
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Terrain {
    /// Each tile is solid by the toss of a coin, which leaves little to merge.
    Random,
    Caves,
}

/// The form in which an engine is given the map.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Form {
    /// The text of a TMX file. Reading it is timed.
    File,
    /// A box for each solid tile.
    Tiles,
    /// The boxes into which the importer merges the tiles. Reading and merging are not timed.
    Merged,
}

/// Loads a map, with one ball above it, and takes a step.
#[derive(Serialize, Deserialize)]
pub struct LoadMap {
    terrain: Terrain,
    form: Form,
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    shapes: usize,
    load_ms: f64,
    step_ms: f64,
    heap_bytes: u64,
}

impl Outcome {
    fn total_ms(&self) -> f64 {
        self.load_ms + self.step_ms
    }
}

pub fn run(Options { runs, settings }: &Options) -> Result<()> {
    let entrants = [
        ("stun2d, from the file", Contender::Stun2d, Form::File),
        ("box2d, a box a tile", Contender::Box2d, Form::Tiles),
        ("box2d, merged boxes", Contender::Box2d, Form::Merged),
    ];
    let mut workers = Workers::default();
    workers.prepare(&[Contender::Box2d], settings.threads)?;
    let figures = ["Shapes", "Load, ms", "First step, ms", "Heap, MB", "stun2d's time", "stun2d's heap"];
    let headings = [format!("{:29}", "Map and engine")].into_iter().chain(figures.map(String::from));
    let table = Table::begin(&Vec::from_iter(headings))?;

    for (map, terrain) in [("random", Terrain::Random), ("caves", Terrain::Caves)] {
        let mut ours = None;
        for (name, engine, form) in entrants {
            let job = Job::LoadMap(LoadMap { terrain, form, settings: settings.clone() });
            let mut best: Outcome = workers.run(engine, &job)?;
            for _ in 1..*runs {
                let again: Outcome = workers.run(engine, &job)?;
                (best.load_ms, best.step_ms) = (best.load_ms.min(again.load_ms), best.step_ms.min(again.step_ms));
            }
            let (time, heap) = (best.total_ms(), best.heap_bytes as f64);
            let (our_time, our_heap) = *ours.get_or_insert((time, heap));
            table.row(&[
                format!("{map}: {name}"),
                best.shapes.to_string(),
                format!("{:.0}", best.load_ms),
                format!("{:.0}", best.step_ms),
                format!("{:.1}", heap / 1e6),
                format!("{:.0}%", 100.0 * our_time / time),
                format!("{:.0}%", 100.0 * our_heap / heap),
            ])?;
        }
    }
    Ok(writeln!(
        stdout(),
        "\nA half-solid map of {SIDE} × {SIDE} tiles. Only stun2d's time includes reading the file and merging tiles.\n\
         The heap is the world's. The last two columns are stun2d's figure as a share of the row's."
    )?)
}

impl Terrain {
    /// Whether each tile is solid, row by row from the top.
    fn cells(self) -> Vec<bool> {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = (0..SIDE * SIDE).map(|_| random.bool()).collect();
        match self {
            Self::Random => noise,
            Self::Caves => (0..SMOOTHINGS).fold(noise, |cells, _| smooth(&cells)),
        }
    }
}

/// Each cell follows the majority of the nine around it, on a map that wraps around.
fn smooth(cells: &[bool]) -> Vec<bool> {
    let around = |at: usize| [(at + SIDE - 1) % SIDE, at, (at + 1) % SIDE];
    let near = |index: usize| around(index / SIDE).map(|row| around(index % SIDE).map(|x| cells[row * SIDE + x]));
    (0..cells.len()).map(|index| near(index).as_flattened().iter().filter(|&&solid| solid).count() > 4).collect()
}

fn tmx(cells: &[bool]) -> String {
    let data = Vec::from_iter(cells.iter().map(|&solid| if solid { "1" } else { "0" })).join(",");
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer id="1" name="Collision" width="{SIDE}" height="{SIDE}"><data encoding="csv">{data}</data></layer>
</map>"#
    )
}

fn box_for_each_tile(cells: &[bool]) -> Scene {
    let tile = |index: usize| Shape::rect(1.0, 1.0).offset([(index % SIDE) as f32 + 0.5, -0.5 - (index / SIDE) as f32]);
    let mut scene = Scene::default();
    scene.bodies.push(Body::fixed().shapes((0..cells.len()).filter(|&index| cells[index]).map(tile)).into());
    scene
}

impl LoadMap {
    /// Runs once, in this process.
    pub fn measure(&self, contender: Contender) -> Result<Outcome> {
        let cells = self.terrain.cells();
        let (mut level, read_ms) = match self.form {
            Form::File => {
                let text = tmx(&cells);
                let (level, time) = timed(|| Scene::parse(&text));
                (level?, time)
            }
            Form::Tiles => (box_for_each_tile(&cells), 0.0),
            Form::Merged => (Scene::parse(tmx(&cells))?, 0.0),
        };
        let shapes = level.bodies.iter().map(|body| body.shapes.len()).sum();
        let ball = scene(json!({}), [dynamic("ball", [SIDE as f64 / 2.0, 0.5], [circle(0.5)])]);
        level.bodies.extend(Scene::parse(ball.to_string())?.bodies);

        let (engine, build_ms) = timed(|| contender.load(&level, &self.settings));
        let mut engine = engine?;
        let (stepped, step_ms) = timed(|| engine.step());
        stepped?;
        Ok(Outcome { shapes, load_ms: read_ms + build_ms, step_ms, heap_bytes: engine.into_heap_bytes() })
    }
}
