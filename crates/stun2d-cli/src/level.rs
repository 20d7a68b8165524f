//! Opens the level that the command line names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stun2d_scene::{ImportOptions, Scene, printable};

use crate::console::Console;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Level {
    /// A scene file, a Tiled map, an LDtk project or a R.U.B.E. export
    file: PathBuf,
    /// How many pixels make a metre [default: the width of a tile or a cell]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true, help_heading = "Tiled and LDtk")]
    pixels_per_meter: Option<f32>,
    /// Layers on which everything is solid; in LDtk, also IntGrid values
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Tiled and LDtk")]
    layers: Vec<String>,
}

impl Level {
    /// Reads the file, and warns of whatever an importer left out. Fails if it, or a file that it uses, is one of
    /// the `outputs`.
    pub fn open(&self, outputs: &[Output<'_>], console: &Console) -> Result<Scene> {
        output::protect(&self.file, "the level itself", outputs)?;
        let mut options = ImportOptions::default();
        options.pixels_per_meter = self.pixels_per_meter;
        options.layers.clone_from(&self.layers);
        let mut used = Vec::new();
        let scene = Scene::open_with(&self.file, &options, |path| used.push(path.to_owned()))?;
        used.iter().try_for_each(|path| output::protect(path, "a file that the level uses", outputs))?;
        scene.warnings.iter().for_each(|warning| self.label().warn(warning, console));
        Ok(scene)
    }

    pub fn label(&self) -> Label {
        Label(shown(&self.file))
    }
}

/// What messages call a level: the name of its file, or of the example.
pub struct Label(pub String);

impl Label {
    pub fn warn(&self, warning: &str, console: &Console) {
        console.warn(format_args!("{}: {}", self.0, printable(warning)));
    }

    /// Puts the name in front of an error about the level's contents.
    pub fn blame<T>(&self, outcome: Result<T, stun2d_scene::Error>) -> Result<T> {
        outcome.with_context(|| self.0.clone())
    }
}

/// A path as it is safe to print on a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite() && *number > 0.0).ok_or("give a positive number")
}
