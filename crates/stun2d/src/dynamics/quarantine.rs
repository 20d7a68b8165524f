//! Keeps an overflow from spreading.
//!
//! Within one step the solver carries a bad number to every body of an island. So the island's step is taken back,
//! and only the likeliest cause is removed. If that was the wrong one, another goes in the next step.

use super::{Core, Graph};
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::joints::DriveData;
use crate::id::BodyId;
use crate::storage::Order;
use std::collections::BTreeSet;

impl Core {
    /// Stops the islands of the bodies that have overflowed in this step, and leaves one body of each in the list.
    #[cold]
    pub(crate) fn quarantine(&mut self, overflowed: &mut Vec<BodyId>) {
        let graph = &mut self.graph;
        let mut suspects: Vec<_> = overflowed.drain(..).filter_map(|id| graph.bodies.find(id).ok()).collect();
        let suspicion = |body: BodyIndex| suspicion(&graph.bodies.motions[body]);
        suspects.order_by(|&a, &b| suspicion(b).total_cmp(&suspicion(a)).then(b.cmp(&a)));
        let mut stopped = BTreeSet::new();
        for suspect in suspects {
            if stopped.contains(&suspect) {
                continue;
            }
            overflowed.push(BodyId(graph.bodies.records[suspect].key));
            // A kinematic body is an island of its own, and may have thrown several others.
            let pushed = graph.neighbours(suspect).filter(|&body| graph.bodies.records[body].is_dynamic());
            for body in pushed.chain([suspect]).collect::<Vec<_>>() {
                if !stopped.contains(&body) {
                    stopped.extend(graph.island_of(body));
                }
            }
        }
        for body in stopped {
            if graph.bodies.records[body].is_awake() {
                take_back_step(graph, body);
            }
        }
    }
}

/// How fast a body was going before the step, and how hard it was pushed. Nothing acts on a kinematic body, so its
/// overflow is surely its own.
fn suspicion(motion: &Motion) -> f32 {
    if motion.inverse_mass == 0.0 {
        return f32::INFINITY;
    }
    let linear = [motion.previous_velocity, motion.force * motion.inverse_mass];
    let angular = motion.previous_spin.abs() + (motion.torque * motion.inverse_inertia).abs();
    linear.iter().map(|vector| vector.x.abs() + vector.y.abs()).sum::<f32>() + angular * motion.max_extent
}

/// Puts a body back where it was, at rest, with no load on its contacts and joints.
fn take_back_step(graph: &mut Graph, body: BodyIndex) {
    let (motion, record) = (&mut graph.bodies.motions[body], graph.bodies.records[body]);
    motion.revert();
    (motion.aabb_margin_left, motion.quiet_time) = (0.0, 0.0);
    let mut cursor = record.first_contact;
    while let Some(side) = graph.contacts.adjacency.advance(&mut cursor) {
        let place = graph.contacts.place(side.edge());
        graph.contacts.invalidate(place);
        if let Some(manifold) = graph.contacts.manifolds.get_mut(place) {
            (manifold.normal_forces, manifold.friction_force, manifold.rolling_torque, manifold.impulse) =
                Default::default();
        }
    }
    for side in graph.joints.adjacency.iter(record.first_joint) {
        let data = &mut graph.joints.data[side.edge() as usize];
        (data.force, data.torque, data.lateral_force, data.broken) = Default::default();
        for drive in [&mut data.angular, &mut data.linear] {
            let position = if drive.position.is_finite() { drive.position } else { 0.0 };
            *drive = DriveData { spring_force: 0.0, motor_force: 0.0, limit_force: 0.0, position, ..*drive };
        }
    }
}
