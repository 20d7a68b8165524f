//! Keeps the level where it outlives the window: on the shelf, in the address, in a link or in a file.
//!
//! An address ends in `#fruit` for an example, and in `#NAME=PACKED` for any other level. If the level is too large to
//! pack, the address is `#NAME=`, which stands for the level of that name on the shelf.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use stun2d_scene::{Example, printable};

use super::document::{Document, Origin, safe_name, unused_name};
use super::host::Host;
use super::link::{pack, unpack};
use super::moment::moment;
use super::session::{FIRST_EXAMPLE, Session};

/// What to save as a file.
#[derive(Clone, Copy)]
pub enum Saving {
    Level,
    Moment,
    Recording,
}

/// What the host has been told.
pub(super) struct Kept {
    shelf: Vec<String>,
    /// The last document that was offered to the shelf.
    on_shelf: Weak<Document>,
    /// What this window last read or wrote under each name.
    texts: HashMap<String, String>,
    /// The new names of levels whose old names another window has taken.
    moved: HashMap<(u64, String), String>,
    in_address: Weak<Document>,
    /// The level that the address is for, unless the player has just set the address.
    level: Option<u64>,
    fragment: String,
}

impl Kept {
    pub fn new(host: &dyn Host) -> Self {
        Self {
            shelf: shelf(host),
            on_shelf: Weak::new(),
            texts: HashMap::new(),
            moved: HashMap::new(),
            in_address: Weak::new(),
            level: None,
            fragment: String::new(),
        }
    }
}

fn shelf(host: &dyn Host) -> Vec<String> {
    let mut names = host.shelf();
    names.retain(|name| *name == safe_name(name));
    names.sort();
    names
}

/// Makes `told` the document, and tells whether it was another.
fn is_news(told: &mut Weak<Document>, document: &Rc<Document>) -> bool {
    !std::mem::replace(told, Rc::downgrade(document)).ptr_eq(told)
}

impl Session {
    /// The names of the player's own levels.
    pub fn shelf(&self) -> &[String] {
        &self.kept.shelf
    }

    pub fn open_from_shelf(&mut self, name: &str) {
        self.keep_if_new();
        let text = self.host.read_from_shelf(name);
        let document = text.clone().and_then(|text| Document::from_text(name, Origin::Shelf, &text));
        let level = self.level();
        self.open(document.map_err(|problem| format!("{}: {problem}", printable(name))));
        self.kept.texts.extend(text.ok().filter(|_| self.level() != level).map(|text| (name.into(), text)));
    }

    pub fn remove_from_shelf(&mut self, name: &str) {
        self.problem = self.host.remove_from_shelf(name).err();
        self.kept.shelf = shelf(&*self.host);
    }

    /// Opens what follows the `#` of a link.
    pub fn open_fragment(&mut self, fragment: &str) {
        let document = match fragment.split_once('=') {
            None => {
                let example = Example::named(if fragment.is_empty() { FIRST_EXAMPLE } else { fragment });
                example.map(Document::of_example).map_err(|error| error.to_string())
            }
            Some((name, "")) if self.shelf().iter().any(|kept| kept == name) => return self.open_from_shelf(name),
            Some((name, "")) => Err(format!("{} was too large for a link; open its file", safe_name(name))),
            Some((name, packed)) => match (safe_name(name), unpack(packed)) {
                // Changes to another's level must not replace the player's own of the same name.
                (name, Ok(text)) if self.host.read_from_shelf(&name).is_ok_and(|own| own == text) => {
                    return self.open_from_shelf(&name);
                }
                (name, text) => text.and_then(|text| Document::from_text(&name, Origin::Elsewhere, &text)),
            },
        };
        self.open(document);
    }

    /// Makes the shelf, the address and the level agree. Call it whenever no change is under way.
    pub fn keep(&mut self) {
        self.history.close();
        self.keep_if_new();
        let Some(fragment) = self.host.fragment() else { return };
        if fragment != self.kept.fragment {
            self.open_fragment(&fragment);
            self.kept.in_address = Weak::new();
            self.kept.level = None;
        }
        if is_news(&mut self.kept.in_address, &self.version.document) {
            let fragment = self.fragment().unwrap_or_else(|| format!("{}=", self.document().name));
            let old_level = self.kept.level.replace(self.level());
            self.host.set_fragment(&fragment, old_level.is_some_and(|old| old != self.level()));
            // A browser may refuse an address, and then the old one is no request to open anything.
            self.kept.fragment = self.host.fragment().unwrap_or_default();
        }
    }

    pub(super) fn keep_if_new(&mut self) {
        if is_news(&mut self.kept.on_shelf, &self.version.document)
            && let Err(problem) = self.keep_on_shelf()
        {
            self.problem = Some(format!("{problem}; save it as a file"));
        }
    }

    /// Writes the player's level, under another name if another window has changed what is there.
    pub(super) fn keep_on_shelf(&mut self) -> Result<(), String> {
        let document = Rc::clone(self.document());
        if document.origin != Origin::Shelf {
            return Ok(());
        }
        let (text, place) = (document.scene.to_json(), (self.level(), document.name.clone()));
        let mut name = self.kept.moved.get(&place).unwrap_or(&document.name).clone();
        // What has been written once is not written again: the player may have removed it since.
        if name == document.name && self.kept.texts.get(&name) == Some(&text) {
            return Ok(());
        }
        let held = self.host.read_from_shelf(&name).ok();
        if held.is_some_and(|held| held != text && self.kept.texts.get(&name) != Some(&held)) {
            name = unused_name(&name, &self.host.shelf());
            self.kept.moved.insert(place, name.clone());
            self.notice = Some(format!("another window has changed this level, so yours is now {name}"));
        }
        if name != document.name {
            self.version.document = Document::new(&name, Origin::Shelf, document.scene.clone())?.into();
        }
        self.host
            .put_on_shelf(&name, &text)
            .map_err(|problem| format!("{name} cannot be kept for later: {problem}"))?;
        self.kept.texts.insert(name, text);
        self.kept.shelf = shelf(&*self.host);
        Ok(())
    }

    fn fragment(&self) -> Option<String> {
        match &**self.document() {
            Document { origin: Origin::Example(example), .. } => Some(example.name().into()),
            Document { name, scene, .. } => Some(format!("{name}={}", pack(&scene.to_json())?)),
        }
    }

    pub fn link(&self) -> Result<String, String> {
        let fragment = self.fragment().ok_or("the level is too large for a link; save it as a file")?;
        Ok(format!("{}#{fragment}", self.host.page()))
    }

    pub fn save(&mut self, saving: Saving) {
        let saved = self.file(saving).and_then(|(name, bytes)| self.host.save_file(&name, &bytes));
        match saved {
            Ok(is_saved) => {
                self.notice = Some(if is_saved { "saved" } else { "no file was chosen, so nothing is saved" }.into())
            }
            Err(problem) => self.problem = Some(format!("cannot save: {problem}")),
        }
    }

    /// Its name and its bytes.
    fn file(&mut self, saving: Saving) -> Result<(String, Vec<u8>), String> {
        let name = self.document().name.clone();
        Ok(match saving {
            Saving::Level => (format!("{name}.json"), self.document().scene.to_json().into()),
            Saving::Recording => (format!("{name}.rec"), self.timeline().recording()),
            Saving::Moment => {
                let (tree, warnings) = moment(self.document(), self.state());
                self.warnings = warnings;
                let text = Document::from_tree(&name, Origin::Elsewhere, tree)?.scene.to_json();
                (format!("{name}_at_{}.json", self.timeline().now()), text.into())
            }
        })
    }
}
