//! Any bytes, as a scene, a Tiled map or a R.U.B.E. export: what is accepted must build, step and save.

#![no_main]

use stun2d_fuzz::{open, play};

stun2d_fuzz::mutate_with!(stun2d_fuzz::mutate::mutate_text);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(scene) = open(bytes) {
        play(&scene);
    }
});
