//! Any bytes, as they are and with a good checksum, as a snapshot: what is accepted must step and take edits.

#![no_main]

use stun2d::World;
use stun2d_fuzz::{is_small, mended};
use stun2d_scene::{Scene, Stage};

stun2d_fuzz::mutate_with!(stun2d_fuzz::mutate::mutate_float);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = World::load(bytes);
    let mut stage = Stage::new(&Scene::parse("{}").unwrap()).unwrap();
    if stage.resume(&mended(bytes)).is_err() || !is_small(stage.world()) {
        return;
    }
    (0..2).for_each(|_| stage.step().unwrap());

    let world = stage.world_mut();
    _ = world.slice([-100.0, 0.4], [100.0, 0.6]);
    world.step(1.0 / 60.0).unwrap();
    _ = world.save(&[]);
    for body in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        world.remove_body(body).unwrap();
    }
    world.step(1.0 / 60.0).unwrap();
});
