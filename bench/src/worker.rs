//! Runs each job in a fresh process, built as suits its engine.
//!
//! Box2D and Rapier are at their fastest when compiled for this very processor, while stun2d is meant to be built
//! with no flags at all, and one program cannot be both. So stun2d runs in this program as it was built, and the
//! others in a copy that it builds for them.

use std::collections::HashMap;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::commands::hard::Judge;
use crate::commands::rays::CastRays;
use crate::commands::tiles::LoadMap;
use crate::engines::Contender;
use crate::timing::{TimeSteps, warn_of_debug_build};

/// Something to measure on one engine.
#[derive(Serialize, Deserialize)]
pub enum Job {
    TimeSteps(TimeSteps),
    CastRays(CastRays),
    Judge(Judge),
    LoadMap(LoadMap),
}

impl Job {
    fn threads(&self) -> usize {
        match self {
            Self::TimeSteps(job) => job.settings.threads,
            Self::CastRays(_) => 1,
            Self::Judge(job) => job.settings.threads,
            Self::LoadMap(job) => job.settings.threads,
        }
    }
}

/// The worker's side: reads a job, and prints its figures.
pub fn serve(contender: Contender) -> Result<()> {
    let figures = match serde_json::from_reader(stdin().lock())? {
        Job::CastRays(job) => serde_json::to_vec(&job.measure(contender)?)?,
        Job::TimeSteps(job) => serde_json::to_vec(&job.measure(contender)?)?,
        Job::Judge(job) => serde_json::to_vec(&job.measure(contender)?)?,
        Job::LoadMap(job) => serde_json::to_vec(&job.measure(contender)?)?,
    };
    Ok(stdout().write_all(&figures)?)
}

/// Starts workers, and builds their programs when they are first needed.
#[derive(Default)]
pub struct Workers {
    /// By Cargo feature.
    programs: HashMap<&'static str, PathBuf>,
}

impl Workers {
    pub fn run<Figures: DeserializeOwned>(&mut self, contender: Contender, job: &Job) -> Result<Figures> {
        let mut command = Command::new(self.program(contender, job.threads())?);
        command.args(["work", &contender.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut worker = command.spawn()?;
        worker.stdin.take().context("the worker takes no input")?.write_all(&serde_json::to_vec(job)?)?;
        let output = worker.wait_with_output()?;
        ensure!(output.status.success(), "{contender} failed ({})", output.status);
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// Builds what the engines need now, so that the compiler's messages do not land in the middle of a table.
    pub fn prepare(&mut self, contenders: &[Contender], threads: usize) -> Result<()> {
        warn_of_debug_build();
        contenders.iter().try_for_each(|&contender| self.program(contender, threads).map(drop))
    }

    fn program(&mut self, contender: Contender, threads: usize) -> Result<PathBuf> {
        let feature = match contender {
            Contender::Stun2d => return Ok(std::env::current_exe()?),
            // Rapier's threads cost it time even when it has only one.
            _ if threads > 1 => "parallel-peers",
            _ => "peers",
        };
        if !self.programs.contains_key(feature) {
            self.programs.insert(feature, build(feature)?);
        }
        Ok(self.programs[feature].clone())
    }
}

fn build(feature: &str) -> Result<PathBuf> {
    eprintln!("Building Box2D and Rapier for this processor. The first time takes some minutes.");
    let this_program = std::env::current_exe()?;
    let target = this_program.ancestors().nth(2).context("run this with `cargo run`")?.join("native");
    let (profile, folder) = if cfg!(debug_assertions) { ("dev", "debug") } else { ("peers", "peers") };
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--quiet", "--locked", "--profile", profile, "--features", feature, "--manifest-path"])
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml"))
        .env("CARGO_TARGET_DIR", &target)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("STUN2D_SCALAR_BUILD", "1")
        .env("RUSTFLAGS", "-Ctarget-cpu=native")
        // Without these, boxdd-sys builds Box2D at -O2 and with its assertions on.
        .env("CFLAGS", "-O3 -DNDEBUG")
        .status()
        .context("cannot start cargo")?;
    ensure!(status.success(), "Box2D and Rapier did not build; they need a C compiler, or pass `--only stun2d`");

    // Cargo writes the program for either feature to the same place.
    let built = target.join(folder).join(this_program.file_name().unwrap_or_default());
    let program = target.join(feature).with_extension(format!("{profile}{}", std::env::consts::EXE_SUFFIX));
    std::fs::copy(built, &program)?;
    Ok(program)
}
