//! Plays scenes that use every feature, and prints their hashes for the platform's sets of vector instructions.

use stun2d::{Simd, StepOptions, Threads};
use stun2d_scene::{Scene, Stage};

const SCENES: [&str; 3] = [
    include_str!("../../../crates/stun2d-cli/tests/fixtures/everything.json"),
    include_str!("../controls.json"),
    include_str!("../liquids.json"),
];
/// The steps after which hashes are compared. An unoptimised build is slow, above all under an emulator, so it stops
/// at the first.
const CHECKPOINTS: &[u32] = if cfg!(debug_assertions) { &[120] } else { &[120, 600] };
/// Not a divisor of any width, so that the work is shared out unevenly.
const THREADS: usize = 3;

/// A hash of the worlds' hashes after each step.
fn play(steps: u32, simd: Simd, threads: usize) -> u64 {
    let mut threads = Threads::new(threads);
    SCENES.into_iter().fold(0, |hash: u64, scene| {
        let scene = Scene::parse(scene).expect("the scene is valid");
        let mut stage = Stage::new(&scene).expect("the scene is valid");
        (0..steps).fold(hash, |hash, _| {
            stage.step_with(StepOptions::new().simd(simd).threads(&mut threads)).expect("the script is valid");
            hash.rotate_left(5).wrapping_add(stage.world().state_hash())
        })
    })
}

fn main() {
    // A debug build also leaves the narrower sets and the threads to release.
    let skips = |simd: &Simd| cfg!(debug_assertions) && *simd != Simd::default();
    for simd in Simd::available().into_iter().skip_while(skips) {
        let threads = if simd == Simd::default() && !cfg!(debug_assertions) { THREADS } else { 1 };
        for &steps in CHECKPOINTS {
            println!("{steps} {:016x} {simd}, {threads} thread(s)", play(steps, simd, threads));
        }
    }
}

/// WebAssembly has nowhere to print, so its host calls these instead. Past the last checkpoint, this gives 0.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn checkpoint(index: usize) -> u32 {
    CHECKPOINTS.get(index).copied().unwrap_or(0)
}

#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn hash(steps: u32) -> u64 {
    play(steps, Simd::default(), 1)
}
