//! The Jacobian J of a constraint's four rows, and the products that the solver needs.
//!
//! ```text
//! s = J v        the speeds of the rows, from the velocities of the bodies
//! Jᵀ p           the impulses on the bodies, from those of the rows
//! Jᵀ K J         what rows of stiffness K add to the matrix
//! ```

use super::node::Node;
use stun2d_lanes::Doubles;

/// Two ends of a constraint. A gear has two such pairs, one after the other.
#[derive(Clone, Copy, Default)]
pub(super) struct JacobianPair<D> {
    /// For each end: the speeds of the rows that a unit of its x, y and angle makes.
    pub columns: [[D; 3]; 2],
    pub nodes: [u32; 2],
    pub has_next: bool,
}

/// Calls `visit` with each pair of the constraint that starts at `first`.
#[inline(always)]
pub(super) fn for_each_pair<D>(pairs: &[JacobianPair<D>], first: u32, mut visit: impl FnMut(&JacobianPair<D>)) {
    let mut place = first as usize;
    loop {
        let pair = &pairs[place];
        visit(pair);
        if !pair.has_next {
            return;
        }
        place += 1;
    }
}

/// J v.
#[inline(always)]
pub(super) fn speeds<D: Doubles>(pairs: &[JacobianPair<D>], first: u32, velocities: &[D]) -> D {
    let mut sum = D::zero();
    for_each_pair(
        pairs,
        first,
        #[inline(always)]
        |&JacobianPair { columns: [a, b], nodes, .. }| {
            let (of_a, of_b) = (velocities[nodes[0] as usize].splats(), velocities[nodes[1] as usize].splats());
            sum = sum
                + ((a[0] * of_a[0] + a[1] * of_a[1] + a[2] * of_a[2])
                    + (b[0] * of_b[0] + b[1] * of_b[1] + b[2] * of_b[2]));
        },
    );
    sum
}

/// Adds Jᵀ p to `sums`.
#[inline(always)]
pub(super) fn apply<D: Doubles>(pairs: &[JacobianPair<D>], first: u32, impulse: D, sums: &mut [D]) {
    for_each_pair(
        pairs,
        first,
        #[inline(always)]
        |pair| {
            for ([x, y, arm], node) in pair.columns.iter().zip(pair.nodes) {
                let sum = &mut sums[node as usize];
                *sum = *sum + D::sums([*x * impulse, *y * impulse, *arm * impulse]);
            }
        },
    );
}

/// The mass that each row meets in its own bodies, or zero where they cannot move.
#[inline(always)]
pub(super) fn effective_mass<D: Doubles>(pairs: &[JacobianPair<D>], first: u32, nodes: &[Node<D>]) -> D {
    let mut inverse_effective_mass = D::zero();
    for_each_pair(
        pairs,
        first,
        #[inline(always)]
        |pair| {
            for (&[x, y, arm], node) in pair.columns.iter().zip(pair.nodes) {
                let [along_x, along_y, angular] = nodes[node as usize].inverse_mass.splats();
                inverse_effective_mass =
                    inverse_effective_mass + (x * x * along_x + y * y * along_y) + arm * arm * angular;
            }
        },
    );
    (D::splat(1.0) / inverse_effective_mass).keep(D::zero().less(inverse_effective_mass))
}

/// Adds `left`ᵀ K `right` to a block of the matrix.
#[inline(always)]
pub(super) fn add_product<D: Doubles>(block: &mut [D; 3], left: &[D; 3], stiffness: D, right: &[D; 3]) {
    let left = [left[0] * stiffness, left[1] * stiffness, left[2] * stiffness];
    for (column, &right) in block.iter_mut().zip(right) {
        *column = *column + D::sums([left[0] * right, left[1] * right, left[2] * right]);
    }
}

/// The same for a block on the diagonal, of which only the lower triangle is read.
#[inline(always)]
pub(super) fn add_square<D: Doubles>(block: &mut [D; 3], &[x, y, arm]: &[D; 3], stiffness: D) {
    let weighted = [x * stiffness, y * stiffness, arm * stiffness];
    block[0] = block[0] + D::sums([weighted[0] * x, weighted[1] * x, weighted[2] * x]);
    // The first lane of the second column is not read, so the third column's one entry is summed there.
    let rest = D::sums([weighted[2] * arm, weighted[1] * y, weighted[2] * y]);
    block[1] = block[1] + rest;
    block[2] = block[2] + D::splat(rest.to_array()[0]);
}
