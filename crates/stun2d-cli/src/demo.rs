//! `stun2d demo`: lists the example scenes, or runs one.

use std::io::{self, Write};

use anyhow::Result;
use stun2d_scene::Example;

use crate::console::Console;
use crate::level::Label;
use crate::run::{self, Flags};

#[derive(clap::Args)]
#[command(mut_args(|arg| if arg.is_positional() { arg } else { arg.requires("name") }))]
pub struct Options {
    /// The example to run. Without one, they are listed
    name: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Options { name, flags }: Options) -> Result<()> {
    let Some(name) = name else { return Console::new().print(list) };
    let example = Example::named(&name)?;
    run::play(flags, Label(example.name().to_owned()), |_, _| Ok(example.scene()))
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    let width = Example::all().iter().map(|example| example.name().len()).max().unwrap_or(0);
    for (subject, examples) in Example::by_subject() {
        writeln!(out, "{subject}")?;
        for example in examples {
            writeln!(out, "  {:width$}  {}", example.name(), example.summary())?;
        }
    }
    writeln!(out, "\nTry: stun2d demo harbour --picture harbour.gif")
}
