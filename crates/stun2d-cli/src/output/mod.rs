//! The files that the program writes, and the rules that keep it from destroying any other file.

mod destination;
mod kind;
pub mod stamp;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::level::shown;
use crate::whole_file;
use destination::{Destination, is_same_file};
pub use kind::{Kind, PICTURE_MARK};

#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub path: &'a Path,
    pub kind: Kind,
}

impl Output<'_> {
    /// Lets `fill` write the contents. A file is written whole or not at all, and a stream is added to.
    pub fn write(self, fill: impl FnOnce(&mut dyn std::io::Write) -> Result<()>) -> Result<()> {
        let attempt = || match Destination::of(self.path)? {
            Destination::Stream(stream) => whole_file::fill_file(&stream.open()?, fill),
            Destination::File(target) => {
                // Another file may have taken the name during a long run.
                self.kind.check_replaceable(&target)?;
                whole_file::write(&target, fill)
            }
        };
        attempt().with_context(|| self.failure())
    }

    fn check(self) -> Result<()> {
        let Destination::File(target) = Destination::of(self.path)? else { return Ok(()) };
        whole_file::check(&target)?;
        self.kind.check_replaceable(&target)
    }

    fn failure(self) -> String {
        format!("cannot write {}", shown(self.path))
    }
}

/// Fails if one of the outputs is `input`, which the message calls `role`.
pub fn protect(input: &Path, role: &str, outputs: &[Output<'_>]) -> Result<()> {
    match outputs.iter().find(|output| is_same_file(input, output.path)) {
        Some(output) => bail!("{} is {role}; give another name for the output", shown(output.path)),
        None => Ok(()),
    }
}

/// Fails now if one of the outputs could not be written later, so that a long run is not wasted.
pub fn check(outputs: &[Output<'_>]) -> Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        for earlier in &outputs[..index] {
            let [first, second] = [earlier.path, output.path].map(shown);
            let is_shared = is_same_file(earlier.path, output.path);
            ensure!(!is_shared, "{first} and {second} are one file; give each output its own name");
        }
        output.check().with_context(|| output.failure())?;
    }
    Ok(())
}
