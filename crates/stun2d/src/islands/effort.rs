//! Gives more sub-steps to the islands that need them: a heavy crate on a light one, a loaded chain.
//!
//! A soft constraint gives in proportion to its load over its effective mass. Doubling the sub-steps lets its
//! frequency double, which quarters the give. The load does not depend on the effort, so nothing oscillates.

use crate::define::Settings;
use crate::id::BodyId;
use crate::store::{BodyIndex, Graph};

/// At most 64 times the usual sub-steps.
const MOST: u8 = 6;
/// One doubling would cost a large island much and help it little.
const LEAST: u8 = 2;
/// Steps after which an effort that is no longer asked for falls by one.
const HOLD: u8 = 12;

/// Notes that a constraint on this body would have to be `strain` times stiffer. Only strain in two steps running
/// counts, since a single one is an impact, which is over by the time that it is known.
pub(crate) fn note_strain(graph: &mut Graph, body: BodyIndex, strain: f32) {
    let wanted = (LEAST..MOST).find(|&effort| f32::from(1u16 << (2 * effort)) >= strain).unwrap_or(MOST);
    let record = &mut graph.bodies.records[body];
    if record.effort_steps == 0 {
        record.effort_steps = 2;
        graph.bodies.strained.push(BodyId(record.key));
    } else if wanted >= record.effort {
        graph.changed |= wanted > record.effort;
        (record.effort, record.effort_steps) = (wanted, HOLD);
    }
}

/// Lets the effort of the awake bodies run down by one step.
pub(crate) fn ease_off(graph: &mut Graph) {
    let mut strained = std::mem::take(&mut graph.bodies.strained);
    strained.retain(|&id| {
        let Ok(body) = graph.bodies.find(id) else { return false };
        let record = &mut graph.bodies.records[body];
        record.effort_steps -= u8::from(record.is_awake());
        if record.effort_steps == 0 && record.effort > 0 {
            (record.effort, record.effort_steps) =
                if record.effort > LEAST { (record.effort - 1, HOLD) } else { (0, 0) };
            graph.changed = true;
        }
        record.effort_steps > 0
    });
    graph.bodies.strained = strained;
}

/// The most effort that the budget gives an island with this many contacts and joints.
pub(super) fn affordable(settings: &Settings, constraints: u32) -> u8 {
    let plain_work = u64::from(settings.substeps) * u64::from(constraints.max(1));
    (LEAST..=MOST).rev().find(|&effort| plain_work << effort <= settings.work_budget.into()).unwrap_or(0)
}
