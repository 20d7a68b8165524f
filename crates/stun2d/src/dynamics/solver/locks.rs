//! Axis locks: constraints v_x = 0 or v_y = 0 on one body.
//!
//! The soft step meets such a constraint after each pass, as it meets a contact with the level. The direct solver and
//! the impacts give the body an all but infinite mass along that axis instead. Both read the locks from the table of masses.

use crate::dynamics::constraint::{Context, FIRST_SLOT};
use crate::dynamics::islands::{Group, Schedule};

/// The locked bodies of a group.
#[derive(Default)]
pub(super) struct Locks {
    /// Each slot, and whether x and y are locked.
    bodies: Vec<(u32, [bool; 2])>,
}

impl Locks {
    /// The tables have the bodies' masses and velocities already.
    pub fn prepare(&mut self, group: &Group, schedule: &Schedule, context: &Context<'_>) {
        self.bodies.clear();
        if !context.bodies.has_restraints {
            return;
        }
        for place in group.bodies.clone().chain(group.kinematic_copies.clone()) {
            let (slot, locks) =
                (FIRST_SLOT + place as u32, context.bodies.records[schedule.bodies[place]].options.locks);
            if locks != [false; 2] {
                let [linear, angular, ..] = context.tables.masses.read(slot, 0);
                context.tables.masses.write(slot, 0, [linear, angular, locks[0].into(), locks[1].into()]);
                self.bodies.push((slot, locks));
            }
        }
        self.solve(context);
    }

    pub fn solve(&self, context: &Context<'_>) {
        for &(slot, [x_locked, y_locked]) in &self.bodies {
            let [x, y, spin, _] = context.tables.velocities.read(slot, 0);
            let velocity = [if x_locked { 0.0 } else { x }, if y_locked { 0.0 } else { y }, spin, spin];
            context.tables.velocities.write(slot, 0, velocity);
        }
    }
}
