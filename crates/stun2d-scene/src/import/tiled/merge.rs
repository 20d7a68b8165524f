//! Merges neighbouring cells into rectangles: first along rows, then rows that line up.
//!
//! It works on runs and not on a grid, so that the chunks of an infinite map merge with each other, and the empty
//! space between them costs nothing.

/// A rectangle of cells that all have the same stamp.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub stamp: u32,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Block {
    /// Grows to the right over `next`, if that lies there. Both are one row high.
    pub fn absorb_right(&mut self, next: &Self) -> bool {
        let fits =
            (self.stamp, self.y) == (next.stamp, next.y) && self.x.checked_add_unsigned(self.width) == Some(next.x);
        self.width += if fits { next.width } else { 0 };
        fits
    }

    fn absorb_below(&mut self, next: &Self) -> bool {
        let lines_up = (self.stamp, self.x, self.width) == (next.stamp, next.x, next.width);
        let fits = lines_up && self.y.checked_add_unsigned(self.height) == Some(next.y);
        self.height += if fits { next.height } else { 0 };
        fits
    }
}

/// Merges blocks that are one row high, where `merges(stamp)` allows it along x and along y. The result is in
/// reading order.
pub(crate) fn merge(blocks: &mut Vec<Block>, merges: impl Fn(u32) -> [bool; 2]) {
    blocks.sort_by_key(|block| (block.y, block.x));
    blocks.dedup_by(|next, block| merges(block.stamp)[0] && block.absorb_right(next));

    let mut merged: Vec<Block> = Vec::new();
    // The places in `merged` of the blocks that reach the row above, and this row, from left to right.
    let (mut above, mut here) = (Vec::new(), Vec::<usize>::new());
    for row in blocks.chunk_by(|a, b| a.y == b.y) {
        std::mem::swap(&mut above, &mut here);
        let mut candidates = above.drain(..).peekable();
        for block in row {
            while candidates.next_if(|&place| merged[place].x < block.x).is_some() {}
            let grown = candidates.next_if(|&place| merges(block.stamp)[1] && merged[place].absorb_below(block));
            here.push(grown.unwrap_or_else(|| {
                merged.push(*block);
                merged.len() - 1
            }));
        }
    }
    *blocks = merged;
}
