//! Paints sketches into pixels, and writes PNG files.

use std::io::Write;

use anyhow::Result;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::reel::Shot;
use super::sketch::{Figure, Form, Layer};
use super::style::{BACKGROUND, Color, Style};
use super::view::View;
use crate::output::PICTURE_MARK;

pub fn write_png(shot: &Shot, view: &View, out: &mut dyn Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, view.width, view.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Comment".to_owned(), PICTURE_MARK.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colors(&render(shot, view)).collect::<Vec<_>>().as_flattened())?;
    Ok(writer.finish()?)
}

pub fn render(shot: &Shot, view: &View) -> Pixmap {
    let mut pixmap = backdrop(&shot.ground, view);
    paint(&mut pixmap, &shot.rest, view);
    pixmap
}

/// The background with `ground` on it.
pub fn backdrop(ground: &Layer, view: &View) -> Pixmap {
    let mut pixmap = Pixmap::new(view.width, view.height).expect("a view has at least one pixel");
    let [red, green, blue, opacity] = BACKGROUND.0;
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, opacity));
    paint(&mut pixmap, ground, view);
    pixmap
}

/// Red, green and blue, row by row.
pub fn colors(pixmap: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue])
}

pub fn paint(pixmap: &mut Pixmap, layer: &Layer, view: &View) {
    for figure in layer.figures().iter().filter(|figure| view.shows(figure.bounds)) {
        let style = Style::of(figure, view);
        let Some(path) = path(layer, figure, style.radius, view) else { continue };
        if let Some(fill) = style.fill {
            pixmap.fill_path(&path, &brush(fill), FillRule::EvenOdd, Transform::identity(), None);
        }
        // To tiny-skia, a width of zero means one pixel.
        if style.stroke_width > 0.0 {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: style.stroke_width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path, &brush(style.stroke), &stroke, Transform::identity(), None);
        }
    }
}

fn path(layer: &Layer, figure: &Figure, radius: f32, view: &View) -> Option<Path> {
    if matches!(figure.form, Form::Circle | Form::Dot) {
        let center = view.pixel(figure.bounds.center());
        return PathBuilder::from_circle(center.x, center.y, radius);
    }
    let mut path = PathBuilder::new();
    for run in layer.runs(figure) {
        let mut pixels = view.pixels(run, figure.form == Form::Polygon).into_iter();
        let Some(start) = pixels.next() else { continue };
        path.move_to(start.x, start.y);
        pixels.for_each(|pixel| path.line_to(pixel.x, pixel.y));
        if figure.form == Form::Polygon {
            path.close();
        }
    }
    path.finish()
}

fn brush(Color([red, green, blue, opacity]): Color) -> tiny_skia::Paint<'static> {
    let mut brush = tiny_skia::Paint::default();
    brush.set_color_rgba8(red, green, blue, opacity);
    brush
}
