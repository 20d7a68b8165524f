//! Collects what an importer or the exporter could not carry over.

use std::fmt::Display;

/// The most warnings that are spelt out. Any more are only counted, since nobody reads thousands.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub(crate) struct Warnings {
    lines: Vec<String>,
    unlisted: usize,
}

impl Warnings {
    pub fn add(&mut self, place: impl Display, what: impl Display) {
        let line = format!("{place}: {what}");
        if self.lines.contains(&line) {
            return;
        }
        if self.lines.len() < MOST_WARNINGS {
            self.lines.push(line);
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.lines.push(format!("and {} more warnings", self.unlisted));
        }
        self.lines
    }
}
