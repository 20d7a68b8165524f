//! Fills `corpus/` with the project's own levels and those in any folders that are named, and with snapshots of them.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use stun2d_fuzz::BETWEEN_FILES;
use stun2d_scene::{ImportOptions, Scene, Stage};

const FOLDERS: [&str; 4] = [
    "seeds",
    "../crates/stun2d-scene/tests/data",
    "../crates/stun2d-cli/tests/fixtures",
    "../crates/stun2d-scene/scenes",
];
/// The steps after which a level is saved.
const PAUSES: [u64; 3] = [0, 9, 61];
/// Bytes. Larger seeds slow the fuzzer down.
const LARGEST_SEED: usize = 20 << 10;

fn main() -> Result<(), Box<dyn Error>> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    let mut keep = |target: &str, bytes: &[u8]| {
        count += 1;
        let folder = fuzz.join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        if bytes.len() > LARGEST_SEED { Ok(()) } else { fs::write(folder.join(format!("seed-{count}")), bytes) }
    };
    keep("snapshot", &fs::read(fuzz.join("../crates/stun2d/tests/fixtures/format-1.snapshot"))?)?;
    let folders = FOLDERS.iter().map(|folder| fuzz.join(folder)).chain(std::env::args_os().skip(1).map(PathBuf::from));
    for path in folders.flat_map(|folder| files_in(&folder)) {
        let level = fs::read(&path)?;
        let mut files = vec![level.clone()];
        let scene = Scene::parse_with(&level, &path, &ImportOptions::default(), |path| {
            fs::read(path).inspect(|other| files.push(other.clone()))
        });
        keep("scene", &files.join(&BETWEEN_FILES))?;
        let Ok(mut stage) = scene.and_then(|scene| Stage::new(&scene)) else { continue };
        for pause in PAUSES {
            while stage.steps_done() < pause && stage.step().is_ok() {}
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
