//! What the user sees: output that survives a closed pipe, warnings, and a progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub struct Console {
    /// Whether the reader of standard output has gone, as `head` does.
    closed: bool,
    start: Instant,
    /// It draws on standard error, and only if that is a terminal.
    bar: Option<ProgressBar>,
}

impl Console {
    pub fn new() -> Self {
        Self { closed: false, start: Instant::now(), bar: None }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Lets `write` print to standard output, unless nobody reads it any more.
    pub fn print(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.closed {
            return Ok(());
        }
        let outcome = self.above_the_bar(|| {
            let mut out = BufWriter::new(io::stdout().lock());
            write(&mut out).and_then(|()| out.flush())
        });
        self.closed = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
        if self.closed { Ok(()) } else { outcome.context("cannot write to standard output") }
    }

    pub fn print_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        self.print(|out| {
            crate::safe_json::write(value, out)?;
            writeln!(out)
        })
    }

    pub fn warn(&self, line: impl Display) {
        self.above_the_bar(|| tell(format_args!("warning: {line}")));
    }

    /// Shows that `done` of `total` things, such as `steps`, are done.
    pub fn progress(&mut self, done: u64, total: u64, things: &'static str) {
        if done == total {
            self.bar = None;
        } else if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.start.elapsed() > PATIENCE {
            let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
            let bar = ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(things);
            let bar = bar.with_position(done).with_finish(ProgressFinish::AndClear);
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }

    fn above_the_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
