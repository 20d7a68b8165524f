//! Picks the few colours that a GIF may have.
//!
//! The pictures are flat colours with soft edges. Taking the commonest colours keeps the flat ones exact, where a
//! general quantiser would shift them, and one palette for all frames keeps them from flickering.

use std::cmp::Reverse;
use std::collections::HashMap;

/// A GIF has 256 indices, and the last marks a pixel that stays as it was.
pub const UNCHANGED: u8 = u8::MAX;

type Rgb = [u8; 3];

pub struct Palette {
    colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    pub fn fit(pixels: impl Iterator<Item = Rgb>) -> Self {
        let mut counts = HashMap::<Rgb, u32>::new();
        pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
        let mut by_count: Vec<(Rgb, u32)> = counts.into_iter().collect();
        by_count.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

        // Colours are kept as close together as still leaves room for the rare ones.
        let mut spacing = 4;
        loop {
            let mut colors: Vec<Rgb> = Vec::new();
            let fits = by_count.iter().all(|&(color, _)| {
                if colors.iter().all(|&kept| distance_squared(kept, color) >= spacing * spacing) {
                    colors.push(color);
                }
                colors.len() <= usize::from(UNCHANGED)
            });
            if fits {
                return Self { colors, nearest: HashMap::new() };
            }
            spacing += 1;
        }
    }

    /// Red, green and blue for all 256 indices.
    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colors.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        table
    }

    pub fn index_of(&mut self, color: Rgb) -> u8 {
        *self.nearest.entry(color).or_insert_with(|| {
            let indices = 0..self.colors.len() as u8;
            indices.min_by_key(|&index| distance_squared(self.colors[usize::from(index)], color)).unwrap_or(0)
        })
    }
}

fn distance_squared(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
