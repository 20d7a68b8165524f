//! A body of a block, as it moves through a step. The [module's notes](super) define its velocity u and its gain Δ.

use super::{BlockInputs, narrow, widen};
use crate::dynamics::constraint::{BodyTables, FIRST_SLOT, GROUND};
use crate::math::wide::{Turn, Vector, or_last};
use crate::math::{Real, Vec2};
use crate::tuning::direct::KEPT_SPIN;
use crate::tuning::soft_step::LOCK_GIVE;
use stun2d_lanes::{Doubles, Lanes};

/// The mass or inertia of what cannot be moved or turned. The speed that any impulse gives it is too small to be kept.
const LOCKED: f64 = 1e60;

/// How far a body has moved and turned in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct Moved {
    pub shift: Vector<f32>,
    pub turn: Turn<f32>,
    pub angle: f32,
}

impl Moved {
    pub const NOT_AT_ALL: Self =
        Self { shift: Vector { x: 0.0, y: 0.0 }, turn: Turn { cos: 1.0, sin: 0.0 }, angle: 0.0 };
}

/// Each vector is x, y, angle and zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Node<D> {
    pub slot: u32,
    pub center: Vec2,
    /// How far the surface gets from the centre of mass.
    pub max_extent: f32,
    /// With what water adds. The inverse is zero for a body that the constraints cannot move or turn.
    pub mass: D,
    pub inverse_mass: D,
    /// The mass of the body, whichever of its axes are locked.
    pub body_mass: f64,
    /// For the node that stands for a machine: the mass of all of it.
    pub machine_mass: f64,
    /// After a pass, its result. Between passes, that with the gains so far.
    pub velocity: D,
    /// The result of the pass before the last.
    pub earlier_velocity: D,
    /// Half of Δ, which is what gravity, water and the soft constraints add to the velocity in a sub-step.
    pub half_gain: D,
    /// What the last pass's impulses added to the velocity.
    pub own_gain: D,
    /// The velocity that the soft step had for the body at the start of the sub-step.
    pub first_shared: D,
    /// What it would have now if nothing but the block had changed that.
    pub expected: D,
    pub shift: D,
    /// The shift at which the Jacobian was last worked out.
    pub linearized_at: D,
    pub moved: Moved,
    /// The inertia that geometric stiffness adds, and what it added in the last pass.
    pub added_inertia: f64,
    pub spun_inertia: f64,
    /// h² k, as the latest impulses give it.
    pub twist: f64,
}

impl<D: Doubles> Node<D> {
    #[inline(always)]
    pub fn new(slot: u32, inputs: &BlockInputs<'_>) -> Self {
        let zero = D::zero();
        let mut node = Self {
            slot,
            center: Vec2::ZERO,
            max_extent: inputs.context.step.tolerances.meter,
            mass: zero,
            inverse_mass: zero,
            body_mass: f64::INFINITY,
            machine_mass: 0.0,
            velocity: zero,
            earlier_velocity: zero,
            half_gain: zero,
            own_gain: zero,
            first_shared: zero,
            expected: zero,
            shift: zero,
            linearized_at: zero,
            moved: Moved::NOT_AT_ALL,
            added_inertia: 0.0,
            spun_inertia: f64::INFINITY,
            twist: 0.0,
        };
        if slot != GROUND {
            let motion = &inputs.context.bodies.motions[inputs.bodies[(slot - FIRST_SLOT) as usize]];
            let [linear, angular, x_locked, y_locked] = inputs.context.tables.masses.read(slot, 0);
            node.center = motion.center;
            node.max_extent = motion.max_extent.greater(inputs.context.step.tolerances.slop);
            let [x, y] = [x_locked, y_locked].map(|locked| linear * (1.0 - locked).greater(LOCK_GIVE));
            node.inverse_mass = widen([x, y, angular, 0.0]);
            node.body_mass = (1.0 / f64::from(linear)).lesser(LOCKED);
            node.mass = (D::splat(1.0) / node.inverse_mass).min(D::splat(LOCKED));
            node.velocity = widen([motion.velocity.x, motion.velocity.y, motion.spin, 0.0]);
            node.first_shared = node.velocity;
        }
        node
    }

    /// The velocity as the rest of the solver has it.
    #[inline(always)]
    pub fn shared_velocity(&self, tables: &BodyTables<'_>) -> D {
        tables.velocities.read_doubles::<D>(self.slot).keep(D::zero().less(D::new([1.0, 1.0, 1.0, 0.0])))
    }

    /// Gives the rest of the solver a velocity, and returns that as it has been rounded.
    #[inline(always)]
    pub fn share_velocity(&self, velocity: D, tables: &BodyTables<'_>) -> D {
        tables.velocities.write_doubles(self.slot, velocity)
    }

    /// With that of the added inertia, as far as the body has had to set that turning.
    #[inline(always)]
    pub fn momentum(&self) -> D {
        let kept = KEPT_SPIN * self.added_inertia.lesser(self.spun_inertia);
        self.velocity * (self.mass + D::new([0.0, 0.0, kept, 0.0]))
    }

    /// How far it will be from where the Jacobian was worked out, after some more time.
    #[inline(always)]
    pub fn departure(&self, time: f64) -> D {
        self.shift - self.linearized_at + self.velocity * D::splat(time)
    }
}

/// Works out how the nodes have [`Moved`], a lanes' worth at a time.
#[inline(always)]
pub(super) fn update_poses<D: Doubles>(nodes: &mut [Node<D>]) {
    for nodes in nodes.chunks_mut(D::Floats::WIDTH) {
        let [x, y, angles, _] = D::Floats::gather(|lane| narrow(or_last(nodes, lane).shift));
        let turn = Turn::new(angles);
        D::Floats::scatter([x, y, turn.cos, turn.sin], |lane, quad| {
            if let Some(node) = nodes.get_mut(lane) {
                let (shift, turn) = Turn::pose(quad);
                node.moved = Moved { shift, turn, angle: narrow(node.shift)[2] };
                node.linearized_at = node.shift;
            }
        });
    }
}
