//! Any bytes, as an LDtk project and its level files: what is accepted must convert, build, step and save.

#![no_main]

use stun2d_fuzz::{open, play};
use stun2d_scene::Scene;

stun2d_fuzz::mutate_with!(stun2d_fuzz::mutate::mutate_text);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut scene) = open(bytes) else { return };
    scene.warnings.clear();
    assert_eq!(Scene::parse(scene.to_json()).as_ref(), Ok(&scene));
    play(&scene);
});
