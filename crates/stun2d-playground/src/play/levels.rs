//! Opens levels, changes them, and takes changes back.

use serde_json::Value;
use stun2d_scene::Example;

use super::build::Build;
use super::document::{Document, Origin, unused_name};
use super::files::Dropped;
use super::history::Version;
use super::imports::{Imports, Loaded};
use super::moment::moment;
use super::session::Session;
use super::timeline::Timeline;

const NEW_LEVEL: &str = r#"{"bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [20, 1]}]}]}"#;

impl Session {
    pub fn open_example(&mut self, example: Example) {
        self.open(Ok(Document::of_example(example)));
    }

    pub fn open_new(&mut self) {
        self.open(Document::from_text("level", Origin::Elsewhere, NEW_LEVEL));
    }

    pub fn choose_files(&mut self) {
        let files = self.host.choose_files();
        if !files.is_empty() {
            self.open_files(files);
        }
    }

    pub fn open_files(&mut self, files: Vec<Dropped>) {
        let outcome = self.imports.accept(files);
        self.open_import(Some(outcome));
    }

    pub fn reload(&mut self) {
        let outcome = self.imports.reload();
        self.open_import(outcome);
    }

    pub fn reload_if_changed(&mut self) {
        let outcome = self.imports.reload_if_changed();
        self.open_import(outcome);
    }

    /// Opens a level that has no files to follow. If it has failed, the scene goes on as it was.
    pub(super) fn open(&mut self, document: Result<Document, String>) {
        if document.is_ok() {
            self.imports = Imports::default();
        }
        self.open_import(Some(document.map(|document| Loaded { document, is_reload: false, notice: None })));
    }

    fn open_import(&mut self, outcome: Option<Result<Loaded, String>>) {
        let Loaded { document, is_reload, notice } = match outcome {
            Some(Ok(loaded)) => loaded,
            Some(Err(problem)) => return self.problem = Some(problem),
            None => return,
        };
        let unkept = self.keep_on_shelf().err();
        if !is_reload {
            self.history.leave(self.level());
            self.levels_opened += 1;
            self.is_paused = false;
            self.selection = None;
            self.speed = 1.0;
        }
        let (old, played) = self.show(Version { document: document.into(), level: self.levels_opened }, None);
        if unkept.is_some() || (is_reload && old.document.origin == Origin::Shelf) {
            self.history.close();
            self.history.push(old, played);
        }
        self.history.close();
        self.is_touched = false;
        self.problem = unkept.map(|problem| format!("{problem}; press Undo, and save it as a file"));
        self.notice = notice;
    }

    /// Changes the level and starts it again, with what was changed selected. A change that is refused does nothing.
    pub fn build(&mut self, build: Build) -> Result<(), String> {
        let (tree, thing) = build.apply(self.document())?;
        self.change_to(tree)?;
        self.selection = thing;
        Ok(())
    }

    /// Makes the scene as it is now the start of the level.
    pub fn start_from_here(&mut self) -> Result<(), String> {
        let (tree, warnings) = moment(self.document(), self.state());
        self.change_to(tree)?;
        self.is_paused = true;
        self.selection = None;
        self.warnings = warnings;
        Ok(())
    }

    fn change_to(&mut self, tree: Value) -> Result<(), String> {
        let Document { name, origin, .. } = &**self.document();
        let name = if *origin == Origin::Shelf { name.clone() } else { unused_name(name, &self.host.shelf()) };
        let document = Document::from_tree(&name, Origin::Shelf, tree)?.into();
        let (old, played) = self.show(Version { document, level: self.level() }, None);
        self.history.push(old, played);
        self.notice = None;
        Ok(())
    }

    /// The last change also gives back what had been played before it.
    pub fn undo(&mut self) {
        self.keep_if_new();
        if let Some((version, played)) = self.history.undo(&self.version) {
            self.return_to(version, played);
        }
    }

    pub fn redo(&mut self) {
        self.keep_if_new();
        if let Some(version) = self.history.redo(&self.version) {
            self.return_to(version, None);
        }
    }

    fn return_to(&mut self, version: Version, played: Option<Timeline>) {
        if version.level != self.level() {
            self.imports = Imports::default();
        }
        self.show(version, played);
        self.is_touched = true;
        self.selection.take_if(|thing| self.version.document.index().owner(thing).is_none());
    }

    /// Gives what it replaces.
    fn show(&mut self, version: Version, played: Option<Timeline>) -> (Version, Timeline) {
        self.warnings = version.document.scene.warnings.clone();
        (std::mem::replace(&mut self.version, version), self.play(played))
    }
}
