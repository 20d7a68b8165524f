//! Gives more sub-steps to the islands that need them: a heavy crate on a light one, a loaded chain.
//!
//! A soft constraint gives in proportion to its load over its effective mass. Doubling the sub-steps lets its
//! frequency double, which quarters the give. The load does not depend on the effort, so nothing oscillates.

use crate::constraint::MUCH_HEAVIER;
use crate::define::{Settings, Tolerances};
use crate::id::BodyId;
use crate::math::Vec2;
use crate::store::{BodyIndex, Graph, NONE};

/// At most 64 times the usual sub-steps.
const MOST: u8 = 6;
/// One doubling would cost a large island much and help it little.
const LEAST: u8 = 2;
/// Steps after which an effort that is no longer asked for falls by one.
const HOLD: u8 = 12;
/// Metres a second, downward, from which a body counts as landing.
const FALLING: f32 = 0.5;

/// Notes that a constraint on this body would have to be `strain` times stiffer. Only strain in two steps running
/// counts, since a single one is an impact, which is over by the time that it is known.
pub(crate) fn note_strain(graph: &mut Graph, body: BodyIndex, strain: f32) {
    if !enlist(graph, body) {
        raise(graph, body, strain);
    }
}

/// Gives effort at once to a body on which a much heavier one is about to land, since it would be crushed before any
/// strain was known.
pub(crate) fn foresee_crush(graph: &mut Graph, contact: u32, gravity: Vec2, tolerances: &Tolerances) {
    let place = graph.contacts.place(contact);
    let link = &graph.contacts.links[place];
    if !link.is_touching() || !link.is_dynamic(0) || !link.is_dynamic(1) {
        return;
    }
    let below = usize::from(graph.contacts.manifolds[place].normal.dot(gravity) > 0.0);
    let (light, heavy) = (link.bodies[below], &graph.bodies.motions[link.bodies[1 - below]]);
    let ratio = heavy.mass() * graph.bodies.motions[light].inverse_mass;
    if ratio <= MUCH_HEAVIER || gravity == Vec2::ZERO {
        return;
    }
    let (record, lands) =
        (&graph.bodies.records[light], heavy.velocity.dot(gravity) > FALLING * tolerances.meter * gravity.length());
    if record.first_joint != NONE || (lands && record.contact_colors.count_ones() > 1) {
        enlist(graph, light);
        raise(graph, light, ratio);
    }
}

/// Puts a body on the list of strained ones for two steps, unless it is on it, and says whether it was new.
fn enlist(graph: &mut Graph, body: BodyIndex) -> bool {
    let record = &mut graph.bodies.records[body];
    let is_new = record.effort_steps == 0;
    if is_new {
        record.effort_steps = 2;
        graph.bodies.strained.push(BodyId(record.key));
    }
    is_new
}

fn raise(graph: &mut Graph, body: BodyIndex, strain: f32) {
    let wanted = (LEAST..MOST).find(|&effort| f32::from(1u16 << (2 * effort)) >= strain).unwrap_or(MOST);
    let record = &mut graph.bodies.records[body];
    if wanted >= record.effort {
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
