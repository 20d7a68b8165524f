//! Reads the command line, and opens the playground in a window.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::Sender;

use eframe::egui::{Context, DroppedFileHandle, ViewportBuilder};
use stun2d_scene::{Example, printable};

use crate::play::{Content, Dropped, Session};
use crate::ui::App;

const USAGE: &str = "\
Plays with a stun2d scene in a window.

Usage: stun2d-playground [LEVEL]

LEVEL is a scene file, a Tiled map, an LDtk project, a R.U.B.E. export, or the name of an example.
A file is reloaded whenever it changes.";

/// In points.
const WINDOW_SIZE: [f32; 2] = [1280.0, 800.0];
const LEAST_WINDOW_SIZE: [f32; 2] = [640.0, 400.0];

pub fn start() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let is_flag = |argument: &PathBuf| argument.to_string_lossy().starts_with('-');
    let outcome = match &arguments[..] {
        [] => show(Session::default()),
        [level] if !is_flag(level) => open(level.clone()).and_then(show),
        [flag] if matches!(flag.to_str(), Some("-h" | "--help")) => {
            println!("{USAGE}");
            Ok(())
        }
        [flag] if matches!(flag.to_str(), Some("-V" | "--version")) => {
            println!("stun2d-playground {}", env!("CARGO_PKG_VERSION"));
            Ok(())
        }
        _ => Err(format!("give one level, or none\n\n{USAGE}")),
    };
    outcome.inspect_err(|problem| eprintln!("error: {problem}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// A file that is there but is bad still gets a window, which shows the error until the file is mended.
fn open(level: PathBuf) -> Result<Session, String> {
    let mut session = Session::default();
    if level.is_file() {
        session.open_files(vec![(level, Content::OnDisk)]);
    } else {
        let name = level.to_string_lossy();
        let example = Example::named(&name).map_err(|error| format!("{} is no file, and {error}", printable(&name)))?;
        session.open_example(example);
    }
    Ok(session)
}

fn show(session: Session) -> Result<(), String> {
    let viewport = ViewportBuilder::default().with_inner_size(WINDOW_SIZE).with_min_inner_size(LEAST_WINDOW_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("stun2d playground", options, Box::new(|start| Ok(Box::new(App::new(&start.egui_ctx, session)))))
        .map_err(|error| format!("cannot open a window: {error}"))
}

/// Passes on files that were dropped together.
pub fn accept(files: Vec<DroppedFileHandle>, inbox: Sender<Vec<Dropped>>, context: Context) {
    _ = inbox.send(files.iter().map(|file| (file.path().into(), Content::OnDisk)).collect());
    context.request_repaint();
}
