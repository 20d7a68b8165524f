//! Prints a Markdown table a row at a time, since a row may take a minute to measure.

use std::io::{Result, Write, stdout};

/// The least width of the first column, which holds names.
const NAME_WIDTH: usize = 14;
/// The least width of the other columns, which hold figures.
const FIGURE_WIDTH: usize = 7;

pub struct Table {
    widths: Vec<usize>,
}

impl Table {
    pub fn begin(headings: &[String]) -> Result<Self> {
        let least = std::iter::once(NAME_WIDTH).chain(std::iter::repeat(FIGURE_WIDTH));
        let widths = headings.iter().zip(least).map(|(heading, least)| heading.chars().count().max(least)).collect();
        let table = Self { widths };
        table.row(headings)?;
        let rule = |(column, &width): (usize, &usize)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" };
        table.row(&table.widths.iter().enumerate().map(rule).collect::<Vec<_>>())?;
        Ok(table)
    }

    pub fn row(&self, cells: &[String]) -> Result<()> {
        let mut out = stdout().lock();
        for (column, (cell, &width)) in cells.iter().zip(&self.widths).enumerate() {
            if column == 0 { write!(out, "| {cell:<width$} ") } else { write!(out, "| {cell:>width$} ") }?;
        }
        writeln!(out, "|")
    }
}
