//! Plays a scene that uses every feature, and prints its hash for the platform's sets of vector instructions.

use stun2d::{Simd, StepOptions, Threads};
use stun2d_scene::{Scene, Stage};

const SCENE: &str = include_str!("../../../crates/stun2d-scene/tests/fixtures/everything.json");
/// How long the scene runs on after its last action, in steps.
const AFTERMATH: u64 = 40;
/// Not a divisor of any width, so that the work is shared out unevenly.
const THREADS: usize = 3;

/// A hash of the world's hashes after each step.
fn play(simd: Simd, threads: usize) -> u64 {
    let scene = Scene::parse(SCENE).expect("the scene is valid");
    let last_action = scene.actions.iter().map(|action| action.step).max().unwrap_or(0);
    let (mut stage, mut threads) = (Stage::new(&scene).expect("the scene is valid"), Threads::new(threads));
    (0..last_action + AFTERMATH).fold(0, |hash: u64, _| {
        stage.step_with(StepOptions::new().simd(simd).threads(&mut threads)).expect("the script is valid");
        hash.rotate_left(5).wrapping_add(stage.world().state_hash())
    })
}

fn main() {
    // A debug build is slow, above all under an emulator, so it leaves the narrower sets and the threads to release.
    let skips = |simd: &Simd| cfg!(debug_assertions) && *simd != Simd::default();
    for simd in Simd::available().into_iter().skip_while(skips) {
        let threads = if simd == Simd::default() && !cfg!(debug_assertions) { THREADS } else { 1 };
        println!("{:016x} {simd}, {threads} thread(s)", play(simd, threads));
    }
}

/// WebAssembly has nowhere to print, so its host calls this instead.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn hash() -> u64 {
    play(Simd::default(), 1)
}
