//! Digests: short fingerprints of state, which are the same on every platform.

use serde::Serialize;

/// Mixes words by multiplying and rotating. It is quick, but no defence against forgery.
pub(crate) struct Hasher(u64);

impl Default for Hasher {
    fn default() -> Self {
        Self(0x243F_6A88_85A3_08D3)
    }
}

impl Hasher {
    /// The digest of what `fill` adds.
    pub fn digest(fill: impl FnOnce(&mut Self)) -> u64 {
        let mut hasher = Self::default();
        fill(&mut hasher);
        hasher.finish()
    }

    #[inline]
    pub fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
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

    /// Every bit of the result depends on every word.
    pub fn finish(mut self) -> u64 {
        self.word(self.0 >> 32);
        self.word(0);
        self.0
    }
}

/// An item of a store that keeps a running digest.
pub(crate) trait Digest {
    /// Adds the item's state. It leaves out what follows from other state, and what a loaded world may keep otherwise.
    fn add_to(&self, hasher: &mut Hasher);
}
