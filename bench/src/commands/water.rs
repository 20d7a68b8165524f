//! Times boxes afloat in waves, beside the same engine's step of `tumbler`.

use anyhow::Result;
use serde_json::{Value, json};

use super::Solo;
use crate::scenes::{With, dynamic, rect, scene, workloads};
use crate::table::Table;

const BOXES: u32 = 2000;
const STEPS: u64 = 750;
/// Metres from one box to the next.
const SPACING: f64 = 1.5;

pub fn run(solo: &Solo) -> Result<()> {
    let [tumbler, afloat] = solo.mean_steps([workloads::tumbler(), afloat()], STEPS)?;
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
