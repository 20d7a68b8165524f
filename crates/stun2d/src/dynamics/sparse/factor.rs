//! The numeric Cholesky factorisation A = L D Lᵀ, and the solution of A x = b with it.
//!
//! Eliminating a node k takes A_ik A_kk⁻¹ A_jkᵀ from the block between each two of its neighbours i and j.
//!
//! A block is three columns, and a vector's last lane is zero. The diagonal blocks are factorised too, rather than
//! inverted: with an inverse, rounding grows with the square of the ratio of stiffness to mass.

use super::ordering::{Entry, Pattern};
use crate::math::Real;
use crate::storage::Lean;
use stun2d_lanes::Doubles;

/// A matrix, and then its factors in the same memory.
#[derive(Default)]
pub(crate) struct Factor<D> {
    /// Once factorised, a diagonal block holds L₁₀, L₂₀ and L₂₁, and then the inverses of its pivots. Any other
    /// block has been divided by the diagonal one of its column.
    pub blocks: Vec<[D; 3]>,
    /// The blocks of one column, as those of L and of L D.
    column: Vec<[[D; 3]; 2]>,
}

impl<D: Doubles> Factor<D> {
    /// Makes the matrix diagonal, with three values for each node.
    #[inline(always)]
    pub fn reset(&mut self, pattern: Pattern<'_>, diagonal: &[D]) {
        let axes = [D::new([1.0, 0.0, 0.0, 0.0]), D::new([0.0, 1.0, 0.0, 0.0]), D::new([0.0, 0.0, 1.0, 0.0])];
        self.blocks.resize_lean(pattern.pivots.len() + pattern.entries.len(), [D::zero(); 3]);
        self.blocks[diagonal.len()..].fill([D::zero(); 3]);
        for (block, &values) in self.blocks.iter_mut().zip(diagonal) {
            *block = [values * axes[0], values * axes[1], values * axes[2]];
        }
    }

    /// What has been added to `diagonal` since [`reset`](Self::reset) must be positive semi-definite. Of a diagonal
    /// block, only the lower triangle counts. No pivot is then
    /// below that diagonal, except by rounding, which is put right.
    #[inline(always)]
    pub fn factorize(&mut self, pattern: Pattern<'_>, diagonal: &[D]) {
        let (mut entries, mut updates, blocks) = (pattern.entries, pattern.updates, &mut self.blocks[..]);
        for pivot in pattern.pivots {
            let diagonal_block = &mut blocks[pivot.node as usize];
            [diagonal_block[0], diagonal_block[1]] = decompose(diagonal_block, &diagonal[pivot.node as usize]);
            let (lower, inverses) = (diagonal_block[0].splats(), diagonal_block[1].splats());
            let (column, products);
            (column, entries) = entries.split_at(pivot.entries as usize);
            // A node of a chain or a tree has one neighbour left, and makes no fill.
            if let [entry] = column {
                eliminate(blocks, entry, lower, inverses);
                continue;
            }
            (products, updates) = updates.split_at(pivot.updates as usize);
            if self.column.len() < column.len() {
                self.column.resize(column.len(), Default::default());
            }
            for (entry, kept) in column.iter().zip(&mut self.column) {
                *kept = eliminate(blocks, entry, lower, inverses);
            }
            for update in products {
                let (later, earlier) = (&self.column[update.later as usize], &self.column[update.earlier as usize]);
                subtract_product(&mut blocks[update.block as usize], &later[0], &earlier[1]);
            }
        }
    }

    /// Turns b into x.
    #[inline(always)]
    pub fn solve(&self, pattern: Pattern<'_>, values: &mut [D]) {
        let blocks = &self.blocks[..];
        for entry in pattern.entries {
            let ([x, y, z], block) = (values[entry.pivot as usize].splats(), &blocks[entry.block as usize]);
            let value = &mut values[entry.node as usize];
            *value = *value - block[0] * x - (block[1] * y + block[2] * z);
        }
        for (value, [lower, inverses, _]) in values.iter_mut().zip(&blocks[..pattern.pivots.len()]) {
            let (&[x, y, z, _], &[l10, l20, l21, _], inverses) =
                (value.as_array(), lower.as_array(), inverses.as_array());
            let y = y - l10 * x;
            let z = (z - l20 * x - l21 * y) * inverses[2];
            let y = y * inverses[1] - l21 * z;
            *value = D::new([x * inverses[0] - l20 * z - l10 * y, y, z, 0.0]);
        }
        for entry in pattern.entries.iter().rev() {
            let (known, block) = (values[entry.node as usize], &blocks[entry.block as usize]);
            let value = &mut values[entry.pivot as usize];
            *value = *value - D::sums([block[0] * known, block[1] * known, block[2] * known]);
        }
    }
}

/// Divides a block by the diagonal one of its column, and takes its share from the diagonal one of its row. Gives it
/// as a block of L and of L D.
#[inline(always)]
fn eliminate<D: Doubles>(
    blocks: &mut [[D; 3]],
    entry: &Entry,
    [l10, l20, l21]: [D; 3],
    inverses: [D; 3],
) -> [[D; 3]; 2] {
    let [first, second, third] = blocks[entry.block as usize];
    let second = second - first * l10;
    let third = third - first * l20 - second * l21;
    let (lower, scaled) = ([first * inverses[0], second * inverses[1], third * inverses[2]], [first, second, third]);
    subtract_product(&mut blocks[entry.node as usize], &lower, &scaled);
    let second = lower[1] - lower[2] * l21;
    blocks[entry.block as usize] = [lower[0] - second * l10 - lower[2] * l20, second, lower[2]];
    [lower, scaled]
}

/// L₁₀, L₂₀ and L₂₁ of a diagonal block, and the inverses of its pivots. It works with the leading minors, as Bareiss
/// does, so that no division waits for another.
#[inline(always)]
fn decompose<D: Doubles>(block: &[D; 3], least: &D) -> [D; 2] {
    let (&[xx, yx, zx, _], &[_, yy, zy, _], zz) = (block[0].as_array(), block[1].as_array(), block[2].as_array()[2]);
    let least = least.as_array();
    let xx = xx.greater(least[0]);
    let (second, coupling) = ((yy * xx - yx * yx).greater(least[1] * xx), zy * xx - zx * yx);
    let third = ((zz * xx - zx * zx) * second - coupling * coupling).greater(least[2] * xx * second);
    [
        D::new([yx, zx, coupling, 0.0]) / D::new([xx, xx, second, 1.0]),
        D::new([1.0, xx, xx * second, 0.0]) / D::new([xx, second, third, 1.0]),
    ]
}

#[inline(always)]
fn times<D: Doubles>(block: &[D; 3], [x, y, z]: [f64; 3]) -> D {
    block[0] * D::splat(x) + block[1] * D::splat(y) + block[2] * D::splat(z)
}

/// Takes `left` × `right`ᵀ from `block`.
#[inline(always)]
fn subtract_product<D: Doubles>(block: &mut [D; 3], left: &[D; 3], right: &[D; 3]) {
    let (x, y, z) = (right[0].as_array(), right[1].as_array(), right[2].as_array());
    *block = [
        block[0] - times(left, [x[0], y[0], z[0]]),
        block[1] - times(left, [x[1], y[1], z[1]]),
        block[2] - times(left, [x[2], y[2], z[2]]),
    ];
}
