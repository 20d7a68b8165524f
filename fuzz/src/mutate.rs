//! Mutations that keep an input well formed, so that it gets past the syntax and into the engine.

use fastrand::Rng;
use std::ops::Range;

/// Numbers at and around the limits of the engine and of its types.
const EXTREMES: [f64; 18] =
    [0.0, 1.0, 2.0, 0.5, 1e-3, 1e-6, 1e-9, 1e-12, 1e-42, 100.0, 256.0, 1e4, 1e6, 1e9, 4294967295.0, 1e15, 1e18, 1e30];

fn extreme(rng: &mut Rng) -> f64 {
    EXTREMES[rng.usize(..EXTREMES.len())] * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
}

/// In JSON or XML: changes a number or a quoted word, or drops or copies an item of a list.
pub fn mutate_text(text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (place, new) = match rng.u8(..8) {
        0..=2 => (any_number(text, rng)?, extreme(rng).to_string().into_bytes()),
        3 | 4 => (any_number(text, rng)?, text[any_number(text, rng)?].to_vec()),
        5 => (any_word(text, rng)?, text[any_word(text, rng)?].to_vec()),
        6 => (any_item(text, rng)?, Vec::new()),
        _ => {
            let end = any_item(text, rng)?.end;
            let from = if rng.bool() { any_item(text, rng)? } else { item_at(text, end)? };
            (end..end, text[from].to_vec())
        }
    };
    Some([&text[..place.start], &new, &text[place.end..]].concat())
}

/// In a snapshot: changes four bytes that look like a float.
pub fn mutate_float(snapshot: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let is_plausible = |bytes: &[u8; 4]| (1e-3..1e3).contains(&f32::from_le_bytes(*bytes).abs());
    let at = any_place(snapshot, rng, |at| snapshot[at..].first_chunk().is_some_and(is_plausible))?;
    // Its neighbours may be zeros, which cannot be told from other bytes.
    let at = (at + 4 * rng.usize(..3)).checked_sub(4)?;
    Some([&snapshot[..at], &(extreme(rng) as f32).to_le_bytes(), snapshot.get(at + 4..)?].concat())
}

fn any_place(bytes: &[u8], rng: &mut Rng, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
    (rng.usize(..=bytes.len())..bytes.len()).find(|&at| is_wanted(at))
}

fn any_number(text: &[u8], rng: &mut Rng) -> Option<Range<usize>> {
    let at = any_place(text, rng, |at| text[at].is_ascii_digit())?;
    run_around(text, at, |byte| byte.is_ascii_digit() || b"-.".contains(&byte))
}

fn any_word(text: &[u8], rng: &mut Rng) -> Option<Range<usize>> {
    let quote = any_place(text, rng, |at| matches!(text[at..], [b'"', b'a'..=b'z', ..]))?;
    run_around(text, quote + 1, |byte| byte != b'"')
}

fn run_around(text: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> Option<Range<usize>> {
    let is_outside = |&byte: &u8| !belongs(byte);
    Some(text[..at].iter().rposition(is_outside)? + 1..at + text[at..].iter().position(is_outside)?)
}

fn any_item(text: &[u8], rng: &mut Rng) -> Option<Range<usize>> {
    item_at(text, any_place(text, rng, |at| text[at] == b',')?)
}

/// The comma at `start`, and the item of a list or an object that follows it.
fn item_at(text: &[u8], start: usize) -> Option<Range<usize>> {
    let mut depth = 0;
    let is_end = |&at: &usize| {
        depth += i32::from(b"[{".contains(&text[at])) - i32::from(b"]}".contains(&text[at]));
        depth < 0 || (depth == 0 && text[at] == b',')
    };
    (text[start] == b',').then_some(start..(start + 1..text.len()).find(is_end)?)
}

/// Gives a target a mutator that mostly calls one of this module's, and otherwise libFuzzer's own.
#[macro_export]
macro_rules! mutate_with {
    ($mutate:path) => {
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
            let mut rng = fastrand::Rng::with_seed(seed.into());
            match $mutate(&buffer[..size], &mut rng).filter(|new| new.len() <= max_size && rng.u8(..3) > 0) {
                Some(new) => {
                    buffer[..new.len()].copy_from_slice(&new);
                    new.len()
                }
                None => libfuzzer_sys::fuzzer_mutate(buffer, size, max_size),
            }
        });
    };
}
