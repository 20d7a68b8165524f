//! Fills `corpus/` with the project's levels and snapshots, those in any folders that are named, and new snapshots.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use stun2d_fuzz::{BETWEEN_FILES, is_small};
use stun2d_scene::{ImportOptions, Scene, Stage};

// `.ci/fuzz` builds this as it does the targets, with calls into libFuzzer.
use libfuzzer_sys as _;

const FOLDERS: [&str; 6] = [
    "seeds",
    "../crates/stun2d/tests/fixtures",
    "../crates/stun2d-scene/tests/stored_data/0.1.0",
    "../crates/stun2d-scene/tests/data",
    "../crates/stun2d-cli/tests/fixtures",
    "../crates/stun2d-scene/scenes",
];
/// The steps after which a level is saved.
const PAUSES: [u64; 3] = [0, 9, 61];
/// Bytes. Larger seeds slow the fuzzer down.
const LARGEST_SEED: usize = 28 << 10;

fn main() -> Result<(), Box<dyn Error>> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    let mut keep = |target: &str, bytes: &[u8]| {
        count += 1;
        let folder = fuzz.join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        if bytes.len() > LARGEST_SEED { Ok(()) } else { fs::write(folder.join(format!("seed-{count}")), bytes) }
    };
    let folders = FOLDERS.iter().map(|folder| fuzz.join(folder)).chain(std::env::args_os().skip(1).map(PathBuf::from));
    for path in folders.flat_map(|folder| files_in(&folder)) {
        let level = fs::read(&path)?;
        let target = match path.extension().and_then(|extension| extension.to_str()) {
            Some("snapshot") => {
                keep("snapshot", &level)?;
                continue;
            }
            Some("rs" | "txt") => continue,
            Some("ldtk") => "ldtk",
            _ => "scene",
        };
        let mut files = vec![level.clone()];
        let scene = Scene::parse_with(&level, &path, &ImportOptions::default(), |path| {
            fs::read(path).inspect(|other| files.push(other.clone()))
        });
        keep(target, &files.join(&BETWEEN_FILES))?;
        let Ok(mut stage) = scene.and_then(|scene| Stage::new(&scene)) else { continue };
        for pause in PAUSES {
            while stage.steps_done() < pause && is_small(stage.world()) && stage.step().is_ok() {}
            keep("snapshot", &stage.save())?;
        }
    }
    Ok(())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    files.sort();
    files
}
