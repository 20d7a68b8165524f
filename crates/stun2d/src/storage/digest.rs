//! Digests: short fingerprints of state, which are the same on every platform.

use serde::Serialize;

/// Mixes words by multiplying and rotating. It is quick, but no defence against forgery.
pub(crate) struct Hasher {
    state: u64,
    /// Whether it leaves out every field that is called `tag`.
    pub(super) skips_tags: bool,
}

impl Hasher {
    pub fn new(skips_tags: bool) -> Self {
        Self { state: 0x243F_6A88_85A3_08D3, skips_tags }
    }

    /// The digest of what `fill` adds to a new hasher of this kind.
    pub fn digest(&self, fill: impl FnOnce(&mut Self)) -> u64 {
        let mut hasher = Self::new(self.skips_tags);
        fill(&mut hasher);
        // Two more rounds make every bit of the result depend on every word.
        hasher.word(hasher.state >> 32);
        hasher.word(0);
        hasher.state
    }

    #[inline]
    pub fn word(&mut self, word: u64) {
        self.state = (self.state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }

    /// Zeros of both signs count as one.
    #[inline]
    pub fn floats(&mut self, floats: &[f32]) {
        for pair in floats.chunks(2) {
            self.word(pair.iter().fold(0, |word, float| word << 32 | u64::from((float + 0.0).to_bits())));
        }
    }

    /// Adds every field of plain data.
    #[inline]
    pub fn value(&mut self, value: &impl Serialize) {
        value.serialize(self).expect("plain data can be hashed");
    }
}

/// An item of a store that keeps a running digest.
pub(crate) trait Digest {
    /// Adds the item's state. It leaves out what follows from other state, and what a loaded world may keep otherwise.
    fn add_to(&self, hasher: &mut Hasher);
}
