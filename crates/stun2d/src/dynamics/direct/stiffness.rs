//! How stiff a block's rows are, and the damping that keeps light links stable under tension.
//!
//! **Rigidity** is K of a rigid row. It follows the mass of the block, so a light link gives no more under a heavy load
//! than a heavy one does. It is raised where motors, springs or outside forces are far greater than the block's weight.
//!
//! **Geometric stiffness** (Tournier and others, 2015): a force F on a lever r opposes a body's turning with a
//! stiffness k = F · r. A sub-step follows that only while h² k is about the body's inertia or less. The excess is
//! added to the inertia, as a flywheel. When the load grows, the body has to set the new part turning, so this can
//! never add energy.

use super::block::BlockSolver;
use super::node::Node;
use super::rows::Pass;
use crate::math::Real;
use crate::tuning::direct::{CLOSING_SHARE, LOOSE_SHARE, MAX_GIVE, MAX_HARDENING, RIGIDITY};
use stun2d_lanes::Doubles;

/// The sizes by which a block's rows are weighted.
#[derive(Clone, Copy, Default)]
pub(super) struct Scales {
    /// The sub-step.
    pub h: f64,
    pub least_rigidity: f64,
    pub most_rigidity: f64,
    /// The weight of an angle's row beside a length's: the square of the block's size.
    pub turning: f64,
    /// The rigidity that a unit of impulse in a sub-step asks for, and the force that asks for the most.
    rigidity_for_impulse: f64,
    pub most_force: f64,
}

impl Scales {
    /// For a block with these dynamic nodes.
    #[inline(always)]
    pub fn new<D: Doubles>(nodes: &[Node<D>], h: f64, meter: f32) -> Self {
        let (mut mass, mut size_squared) = (0.0, meter * meter);
        for node in nodes {
            mass += node.body_mass;
            size_squared = size_squared
                .greater((node.center - nodes[0].center).length_squared() + node.max_extent * node.max_extent);
        }
        let rigidity_for_impulse = h / (CLOSING_SHARE * MAX_GIVE * f64::from(meter));
        let most_rigidity = MAX_HARDENING * RIGIDITY * mass;
        Self {
            h,
            least_rigidity: RIGIDITY * mass,
            most_rigidity,
            turning: size_squared.into(),
            rigidity_for_impulse,
            most_force: most_rigidity / (rigidity_for_impulse * h),
        }
    }

    /// A machine's joints need not be as rigid against the loose bodies that it touches. If a tank's track were made as
    /// rigid as the tank is heavy, it could not stretch the little that its links need to pass the wheels.
    #[inline(always)]
    pub fn rigidity_of_machine(&self, mass: f64) -> f64 {
        (RIGIDITY * mass).greater(LOOSE_SHARE * self.least_rigidity)
    }
}

/// What the loads ask of the rows.
#[derive(Default)]
pub(super) struct Loads {
    /// The impulse that Δ amounts to in a sub-step.
    pub from_outside: f64,
    /// What turns the rows' impulses into those of a sub-step.
    pub scale: f64,
    /// The rigidity that the rows have, and the one that their impulses ask for.
    rigidity: f64,
    wanted_rigidity: f64,
}

impl<D: Doubles> BlockSolver<D> {
    /// Works out the rigidity and the geometric stiffness that `scale` times the rows' impulses ask for, and says
    /// whether either is far beyond what the system has.
    #[inline(always)]
    pub(super) fn measure_loads(&mut self, scale: f64) -> bool {
        let (h, mut driving, mut is_far) = (self.scales.h * scale, D::zero(), false);
        if !self.joints.is_empty() {
            self.nodes.iter_mut().for_each(|node| node.twist = 0.0);
            for joint in &self.joints {
                for rows in &self.system.rows[joint.rows.clone()] {
                    let [a, b] = joint.linkage.radials;
                    let [on_a, on_b, ..] = D::sums([a * rows.impulse, b * rows.impulse, D::zero()]).to_array();
                    self.nodes[joint.nodes[0]].twist += h * on_a;
                    self.nodes[joint.nodes[1]].twist += h * on_b;
                    driving = driving + (rows.impulse.abs() * joint.leverage).keep(!rows.is_rigid);
                }
            }
            for (node, mass) in self.nodes.iter().zip(&self.system.masses) {
                // From four times the inertia, the shaking would grow.
                is_far |= node.twist.abs() > 3.0 * mass.as_array()[2];
            }
        }
        let wanted = (driving.sum() * scale + self.loads.from_outside) * self.scales.rigidity_for_impulse;
        self.loads.wanted_rigidity = wanted.within(self.scales.rigidity_of_machine(0.0), self.scales.most_rigidity);
        self.loads.scale = scale;
        is_far || self.loads.wanted_rigidity > 2.0 * self.loads.rigidity
    }

    /// Gives the system what [`measure_loads`](Self::measure_loads) found, for the next pass.
    #[inline(always)]
    pub(super) fn adopt_loads(&mut self) {
        for (node, mass) in self.nodes.iter_mut().zip(&mut self.system.masses) {
            node.added_inertia = (node.twist.abs() - node.mass.as_array()[2]).greater(0.0);
            *mass = node.mass + D::new([0.0, 0.0, node.added_inertia, 0.0]);
        }
        for joint in &self.joints {
            joint.steady_line(&self.nodes, &mut self.system, self.loads.scale);
        }
        // What a pass leaves of an impact, the next takes away. But nothing makes up for what is lost of a bounce.
        let for_bounces =
            if self.next_pass == Pass::Impact { RIGIDITY * RIGIDITY * self.scales.least_rigidity } else { 0.0 };
        self.loads.rigidity = self.loads.wanted_rigidity.greater(for_bounces);
        for rows in &mut self.system.rows {
            rows.set_stiffness(self.loads.rigidity, self.next_pass.span(), self.scales.h);
        }
        self.system.is_factorized = false;
    }
}
