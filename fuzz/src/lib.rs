//! What the fuzz targets and the maker of their seeds share.

pub mod mutate;

use std::path::Path;

use stun2d::World;
use stun2d_scene::{ImportOptions, Scene, Stage};

/// A `scene` or `ldtk` input is a level and then the files that it refers to, in the order in which it asks for them.
/// A form feed stands between them.
pub const BETWEEN_FILES: u8 = 0x0C;

const HEADER_BYTES: usize = 40;
/// Where the header has the lengths of the three parts.
const LENGTHS_AT: usize = 16;
const CHECKSUM_BYTES: usize = 4;

/// A world with more bodies, shapes and pairs than this is only loaded. Stepping it would be slow, and find nothing more.
const MOST_THINGS: usize = 2000;
/// What a particle of liquid counts for among those, since it takes many sub-steps.
const THINGS_PER_PARTICLE: usize = 10;

/// Enough to reach an action of every kind in the seeds.
const STEPS: usize = 19;

/// The level in an input, unless it is refused.
pub fn open(input: &[u8]) -> Option<Scene> {
    let mut files = input.split(|&byte| byte == BETWEEN_FILES);
    let level = files.next().unwrap_or_default();
    let next_file = |_: &Path| Ok(files.next().unwrap_or(level).to_vec());
    Scene::parse_with(level, "level", &ImportOptions::default(), next_file).ok()
}

/// Steps a scene that builds, and panics unless its world is then valid and can be saved.
pub fn play(scene: &Scene) {
    let Ok(mut stage) = Stage::new(scene) else { return };
    for _ in 0..STEPS {
        if !is_small(stage.world()) {
            return;
        }
        // The engine may refuse an action.
        _ = stage.step();
    }
    stage.world().validate().unwrap();
    assert!(World::load(&stage.save()).expect("what the engine saves, it loads").is_exact);
}

pub fn is_small(world: &World) -> bool {
    let counts = world.counts();
    let particles: usize = world.liquids().map(|liquid| liquid.particles().count()).sum();
    counts.bodies + counts.shapes + counts.pairs + THINGS_PER_PARTICLE * particles <= MOST_THINGS
}

/// Mends the lengths and the checksum of a snapshot that has been mutated, so that the reader goes on to its contents.
pub fn mended(snapshot: &[u8]) -> Vec<u8> {
    let Some(mut room) = snapshot.len().checked_sub(HEADER_BYTES + CHECKSUM_BYTES) else { return snapshot.to_vec() };
    let mut bytes = snapshot[..HEADER_BYTES + room].to_vec();
    let (lengths, _) = bytes[LENGTHS_AT..HEADER_BYTES].as_chunks_mut::<8>();
    for (part, field) in lengths.iter_mut().enumerate() {
        let claimed = usize::try_from(u64::from_le_bytes(*field)).unwrap_or(usize::MAX);
        let length = if part == 2 { room } else { claimed.min(room) };
        (*field, room) = ((length as u64).to_le_bytes(), room - length);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
