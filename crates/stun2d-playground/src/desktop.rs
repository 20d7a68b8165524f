//! Reads the command line, opens the playground in a window, and gives it the disk.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use eframe::egui::{DroppedFileHandle, ViewportBuilder};
use rfd::FileDialog;
use stun2d_scene::printable;

use crate::play::{Content, Dropped, Host, MOST_FILES, Session, is_read_from_folders};
use crate::ui::App;

const USAGE: &str = "\
Plays with a stun2d scene in a window.

Usage: stun2d-playground [LEVEL]

LEVEL is a scene file, a Tiled map, an LDtk project, a R.U.B.E. export, a link, or the name of an example.
A file is reloaded whenever it changes.";

/// In points.
const WINDOW_SIZE: [f32; 2] = [1280.0, 800.0];
const LEAST_WINDOW_SIZE: [f32; 2] = [390.0, 400.0];

pub fn start() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let is_flag = |argument: &PathBuf| argument.to_string_lossy().starts_with('-');
    let outcome = match &arguments[..] {
        [] => show(Session::new(Desktop::new())),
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
    let mut session = Session::new(Desktop::new());
    if level.exists() {
        open_paths(vec![level], &mut session);
        return Ok(session);
    }
    let name = level.to_string_lossy();
    let link = name.split_once('#').map(|(_, fragment)| fragment);
    session.open_fragment(link.unwrap_or(&name));
    match session.problem.take() {
        Some(problem) if link.is_some() => Err(problem),
        Some(problem) => Err(format!("{} is no file, and {problem}", printable(&name))),
        None => Ok(session),
    }
}

fn show(session: Session) -> Result<(), String> {
    let viewport = ViewportBuilder::default().with_inner_size(WINDOW_SIZE).with_min_inner_size(LEAST_WINDOW_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("stun2d playground", options, Box::new(|start| Ok(Box::new(App::new(&start.egui_ctx, session)))))
        .map_err(|error| format!("cannot open a window: {error}"))
}

/// Opens files and folders that were dropped together.
pub fn accept(files: Vec<DroppedFileHandle>, session: &mut Session) {
    if !files.is_empty() {
        open_paths(files.iter().map(|file| file.path().into()).collect(), session);
    }
}

pub fn open_paths(paths: Vec<PathBuf>, session: &mut Session) {
    match files_in(paths) {
        Ok(files) => session.open_files(files),
        Err(error) => session.problem = Some(format!("cannot read the folder: {error}")),
    }
}

/// The paths, with the useful files of each folder in place of the folder.
fn files_in(mut paths: Vec<PathBuf>) -> io::Result<Vec<Dropped>> {
    let (given, mut files) = (paths.len(), Vec::new());
    for index in 0..=MOST_FILES {
        let Some(path) = paths.get(index).cloned() else { return Ok(files) };
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                let entry = entry?;
                if paths.len() > MOST_FILES {
                    break;
                }
                paths.extend((!entry.file_name().to_string_lossy().starts_with('.')).then(|| entry.path()));
            }
        } else if index < given || is_read_from_folders(&path) {
            files.push((path, Content::OnDisk));
        }
    }
    Err(io::Error::other(format!("it holds over {MOST_FILES} files; drop a smaller one")))
}

/// Its shelf is a folder of scene files.
pub struct Desktop {
    pub shelf: Option<PathBuf>,
}

impl Desktop {
    fn new() -> Self {
        Self { shelf: dirs::data_dir().map(|folder| folder.join("stun2d").join("levels")) }
    }

    fn with_file<T>(&self, name: &str, act: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, String> {
        let file = self.shelf.as_ref().ok_or("this user has no folder for data")?.join(format!("{name}.json"));
        act(&file).map_err(|error| format!("{}: {error}", file.display()))
    }
}

/// A write that fails leaves the old file whole.
fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = &file.canonicalize().unwrap_or(file.into());
    let draft = file.with_added_extension(format!("{}.part", std::process::id()));
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, file)).inspect_err(|_| _ = fs::remove_file(&draft))
}

impl Host for Desktop {
    fn choose_files(&self) -> Vec<Dropped> {
        FileDialog::new().pick_files().into_iter().flatten().map(|path| (path, Content::OnDisk)).collect()
    }

    fn save_file(&self, name: &str, bytes: &[u8]) -> Result<bool, String> {
        let Some(file) = FileDialog::new().set_file_name(name).save_file() else { return Ok(false) };
        replace(&file, bytes).map(|()| true).map_err(|error| format!("{}: {error}", file.display()))
    }

    fn shelf(&self) -> Vec<String> {
        let files = self.shelf.iter().flat_map(fs::read_dir).flatten().flatten();
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.into())).collect()
    }

    fn read_from_shelf(&self, name: &str) -> Result<String, String> {
        self.with_file(name, |file| fs::read_to_string(file))
    }

    fn put_on_shelf(&self, name: &str, text: &str) -> Result<(), String> {
        self.with_file(name, |file| {
            self.shelf.iter().try_for_each(fs::create_dir_all)?;
            replace(file, text.as_bytes())
        })
    }

    fn remove_from_shelf(&self, name: &str) -> Result<(), String> {
        self.with_file(name, |file| fs::remove_file(file))
    }
}
