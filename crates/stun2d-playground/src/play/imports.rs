//! Decides which dropped file is the level and which go with it, and loads the level again when they change.

use std::path::{Path, PathBuf};

use stun2d_scene::{ImportOptions, printable};

use super::document::{Document, Origin};
use super::files::{Dropped, Files, is_picture, rank_as_level};

/// The most files that a message names.
const MOST_NAMES: usize = 3;

/// A level with its own files and options, which no other level sees.
#[derive(Default)]
pub struct Import {
    pub options: ImportOptions,
    /// As typed, with commas between them.
    pub solid_layers: String,
    pub files: Files,
    /// The first of these that is a level. Which one that is shows only by trying.
    candidates: Vec<PathBuf>,
}

pub struct Loaded {
    pub document: Document,
    /// Whether it is a new version of the level that is open.
    pub is_reload: bool,
    /// A line about the other levels that came with it.
    pub notice: Option<String>,
}

impl Import {
    fn load(&mut self, is_reload: bool) -> Result<Loaded, String> {
        let layers = self.solid_layers.split(',').map(str::trim).filter(|layer| !layer.is_empty());
        self.options.layers = layers.map(String::from).collect();
        self.files.forget_reads();
        let mut problems = Vec::new();
        for path in self.candidates.clone() {
            // A tileset that a broken map asked for is not the level either.
            if self.files.wants(&path) {
                continue;
            }
            match self.load_document(&path) {
                Ok(document) => {
                    let mut others = std::mem::replace(&mut self.candidates, vec![path.clone()]);
                    others.retain(|other| *other != path && !self.files.wants(other));
                    let notice = (!others.is_empty())
                        .then(|| format!("one level opens at a time: {}, and not {}", names([&path]), names(&others)));
                    return Ok(Loaded { document, is_reload, notice });
                }
                Err(problem) => problems.push(problem),
            }
        }
        Err(problems[..problems.len().min(MOST_NAMES)].join("\n"))
    }

    fn load_document(&mut self, path: &Path) -> Result<Document, String> {
        let (scene, name) = (self.files.load(path, &self.options)?, path.file_stem().unwrap_or_default());
        Document::new(&name.to_string_lossy(), Origin::File(path.into()), scene)
            .map_err(|problem| format!("{}: {problem}", printable(&path.to_string_lossy())))
    }
}

fn names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let name = |path: &PathBuf| printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
    let mut names: Vec<_> = paths.into_iter().map(name).collect();
    let more = names.split_off(names.len().min(MOST_NAMES)).len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// The imports that are followed.
#[derive(Default)]
pub struct Imports {
    /// What the open level came from.
    open: Option<Import>,
    /// What was dropped since then, and has not loaded.
    failed: Option<Import>,
}

impl Imports {
    /// The latest comes first.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Import> {
        self.failed.iter_mut().chain(&mut self.open)
    }

    /// Loads the level among `files`. If there is none, they are for a map that came before.
    pub fn accept(&mut self, files: Vec<Dropped>) -> Result<Loaded, String> {
        let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        let is_part = |path: &PathBuf| self.failed.iter().chain(&self.open).any(|import| import.files.wants(path));
        let mut levels: Vec<_> = paths.iter().filter(|path| rank_as_level(path).is_some()).cloned().collect();
        if levels.iter().all(is_part) {
            levels.clear();
        }
        levels.sort_by_key(|path| (rank_as_level(path), path.clone()));
        let takes = |import: &Option<Import>| {
            import.as_ref().is_some_and(|import| match levels[..] {
                [] => paths.iter().any(|path| import.files.wants(path)),
                _ => import.candidates == levels,
            })
        };
        let is_reload = !takes(&self.failed) && takes(&self.open);
        if !takes(&self.failed) && !is_reload && !levels.is_empty() {
            self.failed = Some(Import { candidates: levels, ..Import::default() });
        } else if paths.is_empty() {
            return Err("there is no level in that folder".into());
        }
        // A map asks for one missing file at a time, so it may yet need a tileset that it has not asked for.
        let is_of_use = is_reload || paths.iter().any(|path| !is_picture(path));
        let Some(import) = if is_reload { &mut self.open } else { &mut self.failed }.as_mut().filter(|_| is_of_use)
        else {
            let kinds = "a scene file, a Tiled map, an LDtk project or a R.U.B.E. export";
            return Err(format!(
                "{}: that is no level, and the open level does not use it; drop {kinds}",
                names(&paths)
            ));
        };
        import.files.insert(files);
        self.load(is_reload).expect("the import is there")
    }

    /// Loads the latest import again.
    pub fn reload(&mut self) -> Option<Result<Loaded, String>> {
        self.load(self.failed.is_none())
    }

    pub fn reload_if_changed(&mut self) -> Option<Result<Loaded, String>> {
        let has_changed = |import: &Option<Import>| import.as_ref().is_some_and(|it| it.files.have_changed());
        let is_reload = has_changed(&self.open);
        if is_reload || has_changed(&self.failed) { self.load(is_reload) } else { None }
    }

    /// Loads the open import if it `is_reload`, and else the failed one.
    fn load(&mut self, is_reload: bool) -> Option<Result<Loaded, String>> {
        let outcome = if is_reload { &mut self.open } else { &mut self.failed }.as_mut()?.load(is_reload);
        if let Some(mended) = self.failed.take_if(|_| outcome.is_ok()).filter(|_| !is_reload) {
            self.open = Some(mended);
        }
        Some(outcome)
    }
}
