//! Times boxes afloat in waves, beside the same engine's step of `tumbler`.

use anyhow::Result;
use serde_json::{Value, json};

use crate::engines::{Contender, Settings};
use crate::scenes::{With, dynamic, rect, scene, workloads};
use crate::table::Table;
use crate::timing::TimeSteps;
use crate::worker::Workers;

const BOXES: u32 = 2000;
const STEPS: u64 = 750;
/// Metres from one box to the next.
const SPACING: f64 = 1.5;

#[derive(clap::Args)]
pub struct Options {
    /// How many times to run each scene; each figure is the least of them
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(Options { runs, settings }: &Options) -> Result<()> {
    let (mut workers, engines) = (Workers::default(), [Contender::Stun2d]);
    workers.prepare(&engines, settings.threads)?;
    let mut time = |scene: Value| -> Result<f64> {
        let job = TimeSteps { scene: scene.to_string(), steps: STEPS, settings: settings.clone() };
        Ok(job.best_of(*runs, &engines, &mut workers)?[0].mean_ms())
    };
    let (tumbler, afloat) = (time(workloads::tumbler())?, time(afloat())?);
    let table = Table::begin(&["Scene", "Step, ms", "Over tumbler"].map(String::from))?;
    for (name, step) in [("tumbler", tumbler), ("boxes afloat", afloat)] {
        table.row(&[name.to_owned(), format!("{step:.3}"), format!("{:.2}×", step / tumbler)])?;
    }
    Ok(())
}

/// A row of boxes on two trains of waves, which keep them all awake.
fn afloat() -> Value {
    let cargo = |index: u32| {
        let shape = rect(1.0, 0.5).with(json!({"density": 0.3 + 0.1 * f64::from(index % 5)}));
        dynamic(format!("box{index}"), [SPACING * (f64::from(index) - f64::from(BOXES / 2)), 0.0], [shape])
    };
    let waves = json!([{"amplitude": 0.3, "wavelength": 20}, {"amplitude": 0.1, "wavelength": 9}]);
    let shore = SPACING * f64::from(BOXES);
    scene(json!({}), (0..BOXES).map(cargo))
        .with(json!({"water": [{"min": [-shore, -20], "max": [shore, 0], "waves": waves}]}))
}
