//! Prints a scene file, a Tiled map, an LDtk project or a R.U.B.E. export as a scene file.
//!
//!     cargo run -p stun2d-scene --example convert -- level.tmx

use std::process::ExitCode;

use stun2d_scene::{ImportOptions, Scene};

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: convert LEVEL");
        return ExitCode::from(2);
    };
    match Scene::open(path, &ImportOptions::default()) {
        Ok(scene) => {
            scene.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            print!("{}", scene.to_json());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
