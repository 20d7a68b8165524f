//! Any bytes, as a scene, a Tiled map or a R.U.B.E. export: what is accepted must build, step and save.

#![no_main]

use stun2d::World;
use stun2d_fuzz::{OTHER_FILE, is_small};
use stun2d_scene::{ImportOptions, Scene, Stage};

const STEPS: usize = 8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (level, other) = match bytes.windows(OTHER_FILE.len()).position(|window| window == OTHER_FILE) {
        Some(at) => (&bytes[..at], &bytes[at + OTHER_FILE.len()..]),
        None => (bytes, &[][..]),
    };
    let Ok(scene) = Scene::parse_with(level, "level", &ImportOptions::default(), |_| Ok(other.to_vec())) else {
        return;
    };
    let Ok(mut stage) = Stage::new(&scene) else { return };
    for _ in 0..STEPS {
        if !is_small(stage.world()) {
            return;
        }
        // The engine may refuse an action.
        _ = stage.step();
    }
    World::load(&stage.save()).expect("what the engine saves, it loads");
});
