//! Sparse Cholesky factorisation (LDLᵀ) of a symmetric matrix of 3 × 3 blocks.
//!
//! The matrix is a graph: a node is a body, with a block on the diagonal, and an edge is a block off it. Eliminating a
//! node joins all its neighbours to each other, which is called fill. [`ordering`] chooses an order with little fill,
//! from the graph alone, and [`factor`] does the arithmetic in that order.

mod factor;
mod ordering;

pub(crate) use factor::Factor;
pub(crate) use ordering::{Orderer, Pattern, PatternSpan, Patterns};

#[cfg(test)]
mod tests;
