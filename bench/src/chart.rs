//! Draws speed ratios as an SVG bar chart. It has no background, and its colours read on light and dark pages.

use std::fmt;

/// All lengths are in pixels.
const WIDTH: f64 = 720.0;
/// Where the bars start, to the right of their names.
const LEFT: f64 = 124.0;
/// Room for the figure after the longest bar.
const RIGHT: f64 = 48.0;
/// Room for the title and the key.
const TOP: f64 = 56.0;
/// Room for the scale.
const BOTTOM: f64 = 26.0;
const BAR: f64 = 10.0;
const BETWEEN_BARS: f64 = 2.0;
const BETWEEN_ROWS: f64 = 9.0;
/// The most lines in the scale.
const TICKS: f64 = 10.0;

/// A grey with a contrast of over 4 against both white and near-black.
const INK: &str = "#737d8c";
/// Blue and orange, which colour-blind readers can tell apart.
const COLORS: [&str; 2] = ["#3987e5", "#e0822e"];

pub struct Chart {
    pub title: String,
    /// What each row's bars stand for.
    pub series: Vec<String>,
    /// A name, and a ratio for each of the series.
    pub rows: Vec<(&'static str, Vec<f64>)>,
}

impl Chart {
    fn greatest(&self) -> f64 {
        self.rows.iter().flat_map(|(_, ratios)| ratios).copied().fold(1.0, f64::max)
    }

    fn x(&self, ratio: f64) -> f64 {
        LEFT + (WIDTH - LEFT - RIGHT) * ratio / self.greatest()
    }

    fn row_top(&self, row: usize) -> f64 {
        TOP + row as f64 * (self.series.len() as f64 * (BAR + BETWEEN_BARS) + BETWEEN_ROWS)
    }

    fn heading(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, r#"<text x="{LEFT}" y="18" font-size="15" font-weight="600">{}</text>"#, self.title)?;
        for (index, (name, color)) in self.series.iter().zip(COLORS).enumerate() {
            let x = LEFT + 120.0 * index as f64;
            writeln!(out, r#"<rect x="{x}" y="30" width="{BAR}" height="{BAR}" rx="2" fill="{color}"/>"#)?;
            writeln!(out, r#"<text x="{}" y="39">{name}</text>"#, x + 1.6 * BAR)?;
        }
        Ok(())
    }

    /// The line at 1×, where two engines are level, stands out.
    fn scale(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, bottom) = (TOP - 6.0, self.row_top(self.rows.len()) - 4.0);
        let stride = (self.greatest() / TICKS).ceil() as u32;
        for tick in (1..=self.greatest() as u32).filter(|tick| *tick == 1 || tick.is_multiple_of(stride)) {
            let (x, look) =
                (self.x(tick.into()), if tick == 1 { r#"stroke-dasharray="3""# } else { r#"opacity=".2""# });
            writeln!(out, r#"<path d="M{x:.1} {top}V{bottom}" stroke="{INK}" {look}/>"#)?;
            writeln!(out, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{tick}×</text>"#, bottom + 16.0)?;
        }
        Ok(())
    }

    fn bars(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, (name, ratios)) in self.rows.iter().enumerate() {
            let middle = (self.row_top(row) + self.row_top(row + 1) - BETWEEN_ROWS - BETWEEN_BARS) / 2.0;
            writeln!(out, r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#, LEFT - 10.0, middle + 4.0)?;
            for (index, (&ratio, color)) in ratios.iter().zip(COLORS).enumerate() {
                let (y, end) = (self.row_top(row) + index as f64 * (BAR + BETWEEN_BARS), self.x(ratio));
                let (width, x, baseline) = (end - LEFT, end + 5.0, y + BAR - 1.0);
                writeln!(out, r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="{BAR}" rx="2" fill="{color}"/>"#)?;
                writeln!(out, r#"<text x="{x:.1}" y="{baseline}" font-size="11">{ratio:.2}×</text>"#)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.row_top(self.rows.len()) + BOTTOM;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {height}" "#)?;
        writeln!(out, r#"role="img" font-family="system-ui, sans-serif" font-size="12" fill="{INK}">"#)?;
        writeln!(out, "<title>{}</title>", self.title)?;
        self.heading(out)?;
        self.scale(out)?;
        self.bars(out)?;
        writeln!(out, "</svg>")
    }
}
