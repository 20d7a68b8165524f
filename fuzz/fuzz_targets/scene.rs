//! Any bytes, as a scene, a Tiled map or a R.U.B.E. export: what is accepted must build, step and save.

#![no_main]

use std::path::Path;

use stun2d::World;
use stun2d_fuzz::{files_in, is_small};
use stun2d_scene::{ImportOptions, Scene, Stage};

/// Enough to reach an action of every kind in the seeds.
const STEPS: usize = 19;

stun2d_fuzz::mutate_with!(stun2d_fuzz::mutate::mutate_text);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = files_in(bytes);
    let level = files.next().unwrap_or_default();
    let next_file = |_: &Path| Ok(files.next().unwrap_or(level).to_vec());
    let Ok(scene) = Scene::parse_with(level, "level", &ImportOptions::default(), next_file) else { return };
    let Ok(mut stage) = Stage::new(&scene) else { return };
    for _ in 0..STEPS {
        if !is_small(stage.world()) {
            return;
        }
        // The engine may refuse an action.
        _ = stage.step();
    }
    stage.world().validate().unwrap();
    assert!(World::load(&stage.save()).expect("what the engine saves, it loads").is_exact);
});
