//! The contacts and joints of a step, as the edges of a graph of bodies.

use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::Family;
use crate::dynamics::{CONTACT_COLORS, Graph, JOINT_COLORS};
use crate::storage::NONE;

pub(super) const JOINT_KEYS: usize = Family::ALL.len() * JOINT_COLORS as usize;
/// Constraints are sorted by a key: joints by family and colour, then contacts by colour.
pub(super) const KEYS: usize = JOINT_KEYS + 2 * CONTACT_COLORS as usize;
/// Marks a kinematic body in place of a slot, until its group has a copy of it.
pub(super) const KINEMATIC_COPY: u32 = 1 << 30;

/// The code that solves a constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kernel {
    Joint(Family),
    Contact,
}

impl Kernel {
    #[inline]
    pub(super) fn of(key: usize) -> Self {
        Family::ALL.get(key / usize::from(JOINT_COLORS)).map_or(Self::Contact, |&family| Self::Joint(family))
    }
}

/// A touching contact or an awake joint.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub index: u32,
    /// Slots among the moving bodies, marked with [`KINEMATIC_COPY`] if kinematic, or [`NONE`] if static.
    pub ends: [u32; 2],
    /// A key and, once they are known, its island or its group times [`KEYS`] too.
    pub key: u32,
}

impl Edge {
    /// The end that is sure to be dynamic.
    #[inline]
    pub fn owner(&self) -> usize {
        self.ends[0].min(self.ends[1]) as usize
    }

    /// The other end, if it is dynamic too.
    #[inline]
    pub fn partner(&self) -> Option<usize> {
        let end = self.ends[0].max(self.ends[1]);
        (end < KINEMATIC_COPY).then_some(end as usize)
    }

    #[inline]
    pub fn kernel(&self) -> Kernel {
        Kernel::of(self.key as usize % KEYS)
    }

    /// The bodies of a gear's two joints, in the form of [`ends`](Self::ends).
    pub fn gear_ends(&self, graph: &Graph) -> [u32; 4] {
        graph.joint_bodies(self.index).map(|body| end_of(body, || !graph.bodies.records[body].is_dynamic()))
    }
}

#[inline(always)]
pub(super) fn end_of(body: BodyIndex, is_kinematic: impl FnOnce() -> bool) -> u32 {
    if body.is_static() { NONE } else { body.0 | if is_kinematic() { KINEMATIC_COPY } else { 0 } }
}
