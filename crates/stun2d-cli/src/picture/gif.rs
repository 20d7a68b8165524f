//! Writes animated GIF files, in which each frame holds only the pixels that changed.

use std::io::Write;
use std::rc::Rc;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};

use super::palette::{Palette, UNCHANGED};
use super::raster;
use super::reel::Reel;
use super::view::View;
use crate::output::PICTURE_MARK;

/// About this many frames, spread over the run, choose the palette.
const SAMPLED_FRAMES: usize = 8;
/// The most hundredths of a second for which the end is held before the loop starts again.
const FINAL_PAUSE: u16 = 150;

pub fn write(reel: &Reel, view: &View, out: &mut dyn Write, mut frame_done: impl FnMut()) -> Result<()> {
    let shots = reel.shown();
    let samples = shots.iter().step_by(shots.len().div_ceil(SAMPLED_FRAMES)).chain([reel.last()]);
    let samples: Vec<_> = samples.map(|shot| raster::render(shot, view)).collect();
    let mut screen = Screen::new(view, Palette::fit(samples.iter().flat_map(raster::colors)));
    let mut encoder = Encoder::new(out, view.width as u16, view.height as u16, &screen.palette.table())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_raw_extension(Extension::Comment.into(), &[PICTURE_MARK.as_bytes()])?;

    // A frame is held back until the next change, which tells how long it stays up.
    let mut waiting: Option<Frame<'_>> = None;
    let mut hundredths = (0..).map(|index| (f64::from(index) * reel.frame_time() * 100.0).round() as u16);
    let mut clock = hundredths.next().unwrap_or(0);
    for same_ground in shots.chunk_by(|a, b| Rc::ptr_eq(&a.ground, &b.ground)) {
        let backdrop = raster::backdrop(&same_ground[0].ground, view);
        for (shot, end) in same_ground.iter().zip(&mut hundredths) {
            let mut pixmap = backdrop.clone();
            raster::paint(&mut pixmap, &shot.rest, view);
            if let Some(finished) = screen.change_to(raster::colors(&pixmap)).and_then(|frame| waiting.replace(frame)) {
                encoder.write_frame(&finished)?;
            }
            if let Some(frame) = &mut waiting {
                frame.delay += end - clock;
            }
            clock = end;
            frame_done();
        }
    }
    if let Some(last) = waiting {
        encoder.write_frame(&Frame { delay: FINAL_PAUSE, ..last })?;
    }
    encoder.into_inner()?;
    Ok(())
}

/// What a viewer shows after the frames so far.
struct Screen {
    width: usize,
    palette: Palette,
    /// For each pixel, the colour that was asked for and the index that stands for it.
    pixels: Vec<([u8; 3], u8)>,
}

impl Screen {
    fn new(view: &View, palette: Palette) -> Self {
        let (width, height) = (view.width as usize, view.height as usize);
        Self { width, palette, pixels: vec![([0; 3], UNCHANGED); width * height] }
    }

    /// The smallest frame that makes the screen show `colors`, unless it does already.
    fn change_to(&mut self, colors: impl Iterator<Item = [u8; 3]>) -> Option<Frame<'static>> {
        let change = |(pixel, color): (&mut ([u8; 3], u8), [u8; 3])| {
            let (old_color, old_index) = *pixel;
            if color != old_color || old_index == UNCHANGED {
                *pixel = (color, self.palette.index_of(color));
            }
            if pixel.1 == old_index { UNCHANGED } else { pixel.1 }
        };
        let changes: Vec<u8> = self.pixels.iter_mut().zip(colors).map(change).collect();

        let changed = |index: &u8| *index != UNCHANGED;
        let rows = || changes.chunks(self.width);
        let top = rows().position(|row| row.iter().any(changed))?;
        let bottom = rows().rposition(|row| row.iter().any(changed))?;
        let rows = || rows().take(bottom + 1).skip(top);
        let left = rows().filter_map(|row| row.iter().position(changed)).min()?;
        let right = rows().filter_map(|row| row.iter().rposition(changed)).max()?;
        Some(Frame {
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: rows().flat_map(|row| &row[left..=right]).copied().collect(),
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        })
    }
}
