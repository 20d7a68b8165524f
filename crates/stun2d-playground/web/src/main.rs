//! The command that builds the playground for browsers.

use anyhow::{Result, bail};
use stun2d_web::{Profile, build, serve};

const USAGE: &str = "\
Usage: cargo run -p stun2d-web -- [--dev] [--serve]

Builds the playground as static files.
  --dev    Build quickly, for a slower playground
  --serve  Then serve the files to this machine";

fn main() -> Result<()> {
    let (mut profile, mut serves) = (Profile::Release, false);
    for argument in std::env::args_os().skip(1) {
        match argument.to_str() {
            Some("--dev") => profile = Profile::Dev,
            Some("--serve") => serves = true,
            Some("-h" | "--help") => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => bail!("unknown argument {argument:?}\n\n{USAGE}"),
        }
    }
    let site = build(profile)?;
    println!("The playground is in {}", site.display());
    if serves {
        println!("Open http://{}/ to play, and press Ctrl-C to stop.", serve(site)?);
        loop {
            std::thread::park();
        }
    }
    Ok(())
}
