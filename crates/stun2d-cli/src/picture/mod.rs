//! Pictures of a run: a PNG or an SVG of its end, or a GIF of all of it.
//!
//! The world draws itself into a [`Sketch`] at chosen steps. Only once the run is over is it known where the action
//! was, so the sketches are kept on a [`Reel`], and then framed, styled and written.

mod framing;
mod gif;
mod palette;
mod raster;
mod reel;
mod sketch;
mod style;
mod svg;
mod view;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use stun2d::{Canvas, Vec2};

use crate::console::Console;
use crate::output::{Kind, Output};
use framing::Framing;
use reel::Reel;
use sketch::Sketch;
use view::View;

/// The most pixels across and down a still picture.
const STILL_SIZE: [u32; 2] = [1280, 960];
/// The most pixels across and down an animation: the width of a README.
const ANIMATION_SIZE: [u32; 2] = [800, 600];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Png,
    Svg,
    Gif,
}

/// The name of a picture file of a known format.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    format: Format,
}

impl PictureFile {
    /// Tells the format by the name's ending, in any letter case.
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match ending.to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => return Err("give a name that ends in .png, .svg or .gif"),
        };
        Ok(Self { path, format })
    }

    fn output(&self) -> Output<'_> {
        Output { path: &self.path, kind: Kind::Picture }
    }
}

// The flags that ask for a picture.
#[derive(clap::Args)]
pub struct PictureFlags {
    /// Draw the last frame as a .png or .svg, or the whole run as a .gif
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    picture: Option<PictureFile>,
    /// What the picture shows: action, all, or the region X0,Y0,X1,Y1
    #[arg(long, default_value = "action", requires = "picture", allow_hyphen_values = true)]
    view: Framing,
}

impl PictureFlags {
    pub fn output(&self) -> Option<Output<'_>> {
        self.picture.as_ref().map(PictureFile::output)
    }

    /// The picture that is asked for, of a run of `steps` steps of `dt` seconds.
    pub fn begin(&self, steps: u64, dt: f32) -> Option<Picture> {
        self.picture.clone().map(|file| Picture::new(file, self.view, steps, dt))
    }
}

/// A picture in the making.
pub struct Picture {
    file: PictureFile,
    framing: Framing,
    reel: Reel,
}

impl Picture {
    fn new(file: PictureFile, framing: Framing, steps: u64, dt: f32) -> Self {
        let reel = if file.format == Format::Gif { Reel::animation(steps, dt) } else { Reel::still(steps) };
        Self { file, framing, reel }
    }

    /// Calls `draw` if the picture needs the world as it is after `steps_done` steps of the run.
    pub fn observe(&mut self, steps_done: u64, draw: impl FnOnce(&mut dyn Canvas)) {
        if self.reel.wants(steps_done) {
            let mut sketch = Sketch::default();
            draw(&mut sketch);
            self.reel.push(steps_done, sketch);
        }
    }

    /// Writes the file, with `gravity` pointing down the page.
    pub fn save(&self, gravity: Vec2, console: &mut Console) -> Result<()> {
        let (mut drawn, frames) = (0, self.reel.shown().len() as u64);
        let frame_done = || {
            drawn += 1;
            console.progress(drawn, frames, "frames");
        };
        let size = if self.file.format == Format::Gif { ANIMATION_SIZE } else { STILL_SIZE };
        let mut view = View::fit(self.framing.region(&self.reel), size, gravity.y > 0.0);
        view.body_size = framing::typical_size(self.reel.last()).unwrap_or(view.body_size);
        self.file.output().write(|out| match self.file.format {
            Format::Png => raster::write_png(self.reel.last(), &view, out),
            Format::Svg => Ok(svg::write(self.reel.last(), &view, out)?),
            Format::Gif => gif::write(&self.reel, &view, out, frame_done),
        })
    }
}

#[cfg(test)]
mod tests;
