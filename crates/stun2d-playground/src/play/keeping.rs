//! Keeps the level where it outlives the window: on the shelf, in the address, in a link or in a file.
//!
//! An address ends in `#fruit` for an example, and in `#NAME=PACKED` for any other level. If the level is too large to
//! pack, the address is `#NAME=`, which stands for the level of that name on the shelf.

use std::rc::{Rc, Weak};

use stun2d_scene::{Example, printable};

use super::document::{Document, Origin, safe_name};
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
    on_shelf: Weak<Document>,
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
        self.keep_on_shelf();
        let document = self.host.read_from_shelf(name).and_then(|text| Document::from_text(name, Origin::Shelf, &text));
        self.open(document.map_err(|problem| format!("{}: {problem}", printable(name))));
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
            Some((name, packed)) => unpack(packed).and_then(|text| {
                // Changes to another's level must not replace the player's own of the same name.
                let is_own = self.host.read_from_shelf(&safe_name(name)).is_ok_and(|kept| kept == text);
                Document::from_text(name, if is_own { Origin::Shelf } else { Origin::Elsewhere }, &text)
            }),
        };
        self.open(document);
    }

    /// Makes the shelf, the address and the level agree. Call it whenever no change is under way.
    pub fn keep(&mut self) {
        self.history.close();
        self.keep_on_shelf();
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

    pub(super) fn keep_on_shelf(&mut self) {
        let document = &self.version.document;
        if document.origin == Origin::Shelf && is_news(&mut self.kept.on_shelf, document) {
            if let Err(problem) = self.host.put_on_shelf(&document.name, &document.scene.to_json()) {
                self.problem = Some(format!("the level cannot be kept for later: {problem}; save it as a file"));
            }
            self.kept.shelf = shelf(&*self.host);
        }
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
