//! Writes SVG files. They hold only numbers and colours: no text from a scene gets into them.

use std::io::{Result, Write};

use super::reel::Shot;
use super::sketch::{Figure, Form, Layer};
use super::style::{BACKGROUND, Color, Style};
use super::view::View;
use crate::output::PICTURE_MARK;

pub fn write(shot: &Shot, view: &View, out: &mut dyn Write) -> Result<()> {
    let View { width, height, .. } = view;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
    writeln!(
        out,
        r#" viewBox="0 0 {width} {height}" fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round">"#
    )?;
    writeln!(out, "<!-- {PICTURE_MARK} -->")?;
    write!(out, r#"<rect width="{width}" height="{height}""#)?;
    write_color("fill", Some(BACKGROUND), out)?;
    writeln!(out, "/>")?;
    for layer in [&*shot.ground, &shot.rest] {
        for figure in layer.figures().iter().filter(|figure| view.shows(figure.bounds)) {
            write_figure(layer, figure, view, out)?;
        }
    }
    writeln!(out, "</svg>")
}

fn write_figure(layer: &Layer, figure: &Figure, view: &View, out: &mut dyn Write) -> Result<()> {
    let style = Style::of(figure, view);
    if matches!(figure.form, Form::Circle | Form::Dot) {
        let center = view.pixel(figure.bounds.center());
        write!(out, r#"<circle cx="{:.2}" cy="{:.2}" r="{:.2}""#, center.x, center.y, style.radius)?;
    } else {
        let closed = figure.form == Form::Polygon;
        write!(out, r#"<path d=""#)?;
        for run in layer.runs(figure) {
            for (index, pixel) in view.pixels(run, closed).into_iter().enumerate() {
                write!(out, "{}{:.2},{:.2}", if index == 0 { 'M' } else { ' ' }, pixel.x, pixel.y)?;
            }
            write!(out, "{}", if closed { "Z" } else { "" })?;
        }
        write!(out, "\"")?;
    }
    write_color("fill", style.fill, out)?;
    write_color("stroke", Some(style.stroke), out)?;
    writeln!(out, r#" stroke-width="{:.2}"/>"#, style.stroke_width)
}

fn write_color(attribute: &str, color: Option<Color>, out: &mut dyn Write) -> Result<()> {
    let Some(Color([red, green, blue, opacity])) = color else { return write!(out, r#" {attribute}="none""#) };
    write!(out, r##" {attribute}="#{red:02x}{green:02x}{blue:02x}""##)?;
    if opacity < u8::MAX {
        write!(out, r#" {attribute}-opacity="{:.2}""#, f32::from(opacity) / 255.0)?;
    }
    Ok(())
}
