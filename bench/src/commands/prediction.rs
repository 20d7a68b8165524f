//! Times the prediction of a throw among awake bodies, beside a step of them.

use std::hint::black_box;
use std::io::{Write, stdout};

use anyhow::Result;
use stun2d::{Body, QueryFilter, Settings, Shape, World};

use crate::table::Table;
use crate::timing::{median, timed, warn_of_debug_build};

const DT: f32 = 1.0 / 60.0;
/// Three seconds.
const STEPS: u32 = 180;
/// How many throws are timed, each after a step.
const SAMPLES: u32 = 200;
/// The boxes are a wall of this many rows.
const ROWS: u32 = 10;

pub fn run() -> Result<()> {
    warn_of_debug_build();
    let headings = ["Awake bodies", "Step, µs", "Prediction, µs", "Hits in a throw", "Prediction / step"];
    let table = Table::begin(&headings.map(String::from))?;
    for (name, bodies) in [("2,000", 2_000), ("20,000", 20_000)] {
        let (mut world, mut steps, mut predictions, mut hits) = (wall(bodies)?, Vec::new(), Vec::new(), 0);
        for sample in 0..SAMPLES {
            let (outcome, step) = timed(|| world.step(DT));
            let share = sample as f32 / SAMPLES as f32;
            let ball = Body::dynamic().at([5.0, 7.0]).velocity([4.0 + 8.0 * share, 8.0 - 6.0 * share]);
            let ball = ball.shape(Shape::circle(0.15).restitution(0.5));
            let (path, prediction) = timed(|| black_box(world.predict(&ball, STEPS, DT, QueryFilter::new())));
            hits += outcome.and(path)?.hits.len();
            steps.push(step);
            predictions.push(prediction);
        }
        let [step, prediction] = [steps, predictions].map(median);
        let figures = [1e3 * step, 1e3 * prediction, hits as f64 / f64::from(SAMPLES)].map(|it| format!("{it:.1}"));
        table.row(&[&[name.to_owned()][..], &figures, &[format!("{:.2}", prediction / step)]].concat())?;
    }
    Ok(writeln!(
        stdout(),
        "\nA ball bounces for 3 s along a wall of boxes. Each time is the median of {SAMPLES} throws."
    )?)
}

/// Boxes laid as bricks are, after they have come to rest.
fn wall(bodies: u32) -> Result<World> {
    let mut world = World::with_settings(Settings::new().sleep(false))?;
    world.add_body(Body::fixed().at([0.0, -0.5]).shape(Shape::rect(5000.0, 1.0)))?;
    for (column, row) in (0..bodies).map(|index| ((index / ROWS) as f32, (index % ROWS) as f32)) {
        let position = [1.05 * (column + 0.25 * (row % 2.0)), 0.25 + 0.5 * row];
        world.add_body(Body::dynamic().at(position).shape(Shape::rect(1.0, 0.5)))?;
    }
    (0..120).try_for_each(|_| world.step(DT))?;
    Ok(world)
}
