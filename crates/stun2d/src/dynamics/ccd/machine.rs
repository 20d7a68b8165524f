//! Hands a cluster of several contacts or joints to the [direct solver](crate::dynamics::direct), as a block of its
//! own.

use super::Surroundings;
use super::cluster::Cluster;
use super::law::InverseMass;
use super::paths::{Paths, end_at};
use crate::collision::narrow_phase::Manifold;
use crate::dynamics::Graph;
use crate::dynamics::body::{BodyIndex, Motion};
use crate::dynamics::constraint::{BodyTables, Context, FIRST_SLOT, Quad, Substep};
use crate::dynamics::direct::{BlockInputs, BlockSolver};
use crate::dynamics::islands::{Blocks, Plan};
use crate::id::JointId;
use crate::math::Vec2;
use crate::storage::kept;
use std::any::Any;
use stun2d_lanes::{Doubles, Table};

/// The memory in which a cluster is solved.
#[derive(Default)]
pub(super) struct Machine {
    blocks: Blocks,
    /// The body in each slot, from the first. The dynamic ones come first.
    bodies: Vec<BodyIndex>,
    /// Their motions at the end of the step, while the graph has those of the moment of the impact.
    ends: Vec<Motion>,
    masses: Vec<Quad>,
    manifolds: Vec<Manifold>,
    /// A `BlockSolver<D>` for the lanes of the last step.
    solver: Option<Box<dyn Any + Send + Sync>>,
}

impl Machine {
    /// Changes the cluster's states by its impact, and gives each collision its impulse. Joints break only if there is
    /// a list of the `broken`.
    pub fn collide<D: Doubles>(
        &mut self,
        cluster: &mut Cluster,
        graph: &mut Graph,
        paths: &Paths,
        world: Surroundings<'_>,
        broken: Option<&mut Vec<JointId>>,
    ) {
        let contacts = cluster.collisions.iter().map(|collision| collision.pair.bodies);
        self.blocks.make_one(contacts, &cluster.joints, |body| cluster.bodies.contains(&body), graph, &mut self.bodies);
        self.manifolds.clear();
        let ready = |manifold: Manifold| Manifold { normal_forces: [0.0; 2], rolling_arm: 0.0, ..manifold };
        self.manifolds.extend(cluster.collisions.iter().map(|collision| ready(collision.manifold)));
        self.masses.resize(FIRST_SLOT as usize + self.bodies.len(), [0.0; 4]);
        self.ends.clear();
        self.ends.extend(self.bodies.iter().map(|&body| graph.bodies.motions[body]));
        for ((&body, end), mass) in self.bodies.iter().zip(&self.ends).zip(&mut self.masses[FIRST_SLOT as usize..]) {
            let (now, motion) = (paths.between(body, [cluster.moment.time; 2], end), &mut graph.bodies.motions[body]);
            (motion.center, motion.rotation, motion.remainder) = (now.center, now.rotation, Vec2::ZERO);
            (motion.velocity, motion.spin) = cluster.velocity(body, end, paths, world.dt);
            *mass = cluster
                .place_of(body)
                .map_or([0.0; 4], |_| InverseMass::of(body, end, &graph.bodies, world.buoyancy).to_quad());
        }

        self.with_solver::<D>(graph, world, |solver, plan, inputs| {
            solver.collide(plan, inputs, broken.is_some());
            for (body, [x, y, spin, _]) in inputs.bodies.iter().zip(solver.velocities(plan)) {
                if let Some(at) = cluster.place_of(*body) {
                    (cluster.states[at].velocity, cluster.states[at].spin) = (Vec2::new(x, y), spin);
                }
            }
            for (collision, impulse) in cluster.collisions.iter_mut().zip(solver.contact_impulses()) {
                collision.manifold.impulse = impulse;
            }
        });
        for (&body, &end) in self.bodies.iter().zip(&self.ends) {
            graph.bodies.motions[body] = end;
        }
        let has_broken = |joint: &&u32| graph.joints.data[**joint as usize].broken > 0.0;
        let ids = cluster.joints.iter().filter(has_broken).map(|&joint| JointId(graph.joints.records.key(joint)));
        if let Some(broken) = broken {
            broken.extend(ids);
        }
    }

    /// The new paths are straight, and so open the joints of what turns. This closes them where the paths end, as
    /// far as the cluster's contacts allow.
    pub fn close_joints<D: Doubles>(&mut self, graph: &mut Graph, world: Surroundings<'_>) {
        let mut moves = std::mem::take(&mut self.ends);
        moves.clear();
        self.with_solver::<D>(graph, world, |solver, plan, inputs| {
            solver.close(plan, inputs);
            for (&body, [x, y, turn, _]) in inputs.bodies.iter().zip(solver.shifts(plan)) {
                let mut motion = inputs.context.bodies.motions[body];
                let (shift, turn) = (motion.center - motion.previous_center + Vec2::new(x, y), motion.turn + turn);
                end_at(&mut motion, shift, turn);
                moves.push(motion);
            }
        });
        for (&body, &motion) in self.bodies.iter().zip(&moves).filter(|(_, motion)| motion.center.is_finite()) {
            graph.bodies.motions[body] = motion;
        }
        self.ends = moves;
    }

    fn with_solver<D: Doubles>(
        &mut self,
        graph: &mut Graph,
        world: Surroundings<'_>,
        work: impl FnOnce(&mut BlockSolver<D>, &Plan<'_>, &BlockInputs<'_>),
    ) {
        let (masses, unused) = (Table::new(&mut self.masses), Table::new(&mut []));
        let context = Context {
            tables: BodyTables { masses, velocities: unused, shifts: unused, poses: unused },
            manifolds: Table::new(&mut self.manifolds),
            joints: Table::new(&mut graph.joints.data),
            joint_links: &graph.joints.links,
            bodies: &graph.bodies,
            first_kinematic_copy: FIRST_SLOT + self.bodies.len() as u32,
            reports_overload: false,
            step: Substep::new(world.settings, world.tolerances, world.dt, world.settings.substeps),
        };
        let inputs = BlockInputs {
            context: &context,
            bodies: &self.bodies,
            pairs: &[],
            joint_records: &graph.joints.records,
            shapes: world.shapes,
            has_soft_joints: false,
        };
        work(kept::<BlockSolver<D>>(&mut self.solver), &self.blocks.plan(&self.blocks.list[0]), &inputs);
    }
}
