//! The names of the things in a world.
//!
//! A name is looked up once, when the script is prepared, and is from then on a [`Name`]: an index to whatever bears
//! it at the moment.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stun2d::{BodyId, JointId, World};

use super::fault::{Fault, Outcome};
use super::saving::{Bits, LARGEST_COUNT};
use crate::model::Command;
use crate::text::{nearest, quoted};
use crate::{Error, Scene};

/// The id of a kind of thing that has names.
pub(super) trait Named: Copy + Eq + Hash {
    const KIND: &'static str;

    fn is_in(self, world: &World) -> bool;
}

impl Named for BodyId {
    const KIND: &'static str = "body";

    fn is_in(self, world: &World) -> bool {
        world.body(self).is_ok()
    }
}

impl Named for JointId {
    const KIND: &'static str = "joint";

    fn is_in(self, world: &World) -> bool {
        world.joint(self).is_ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Name(usize);

#[derive(Clone)]
struct Entry<Id> {
    text: Arc<str>,
    /// The last thing to be given the name.
    bearer: Option<Id>,
    /// How many names of the form `NAME.1` have been made from it.
    parts: u64,
    /// How many names of the form `NAME#2` have been made from it.
    copies: u64,
}

#[derive(Clone)]
pub(super) struct Names<Id> {
    entries: Vec<Entry<Id>>,
    by_text: HashMap<Arc<str>, Name>,
    by_id: HashMap<Id, Name>,
    /// In order of creation. Some may have gone.
    created: Vec<(Id, Name)>,
    /// The length of `created` after it was last rid of those.
    kept: usize,
    unnamed: u64,
}

/// The names that a scene gives, now or in its script.
pub(super) fn defined_in(scene: &Scene) -> (Names<BodyId>, Names<JointId>) {
    let later = scene.actions.iter().filter_map(|action| match &action.command {
        Command::Add { bodies, joints } => Some((bodies, joints)),
        _ => None,
    });
    let all = || [(&scene.bodies, &scene.joints)].into_iter().chain(later.clone());
    let bodies = all().flat_map(|(bodies, _)| bodies).filter_map(|body| body.name.as_deref());
    let joints = all().flat_map(|(_, joints)| joints).filter_map(|joint| joint.name.as_deref());
    let tracks = || scene.tracks.iter().map(|track| track.name.as_str());
    let linked = || tracks().chain(scene.cords.iter().map(|cord| cord.name.as_str()));
    (Names::new(bodies.chain(linked())), Names::new(joints.chain(linked())))
}

impl<Id: Named> Names<Id> {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (entries, by_text, by_id, created) = Default::default();
        let mut names = Self { entries, by_text, by_id, created, kept: 0, unnamed: 0 };
        texts.for_each(|text| _ = names.intern(text));
        names
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let (name, text) = (Name(self.entries.len()), Arc::<str>::from(text));
            self.entries.push(Entry { text: Arc::clone(&text), bearer: None, parts: 0, copies: 0 });
            self.by_text.insert(text, name);
            name
        })
    }

    /// The name for something that is to be created: the given one, or else one such as `body#7`.
    pub fn for_new(&mut self, given: Option<&str>) -> Name {
        if let Some(text) = given {
            return self.intern(text);
        }
        loop {
            self.unnamed += 1;
            let text = format!("{}#{}", Id::KIND, self.unnamed);
            if self.find(&text).is_none() {
                return self.intern(&text);
            }
        }
    }

    /// Looks up the name at `key` in the file. It must be one that the scene defines, or a piece or a copy of one.
    pub fn resolve(&mut self, key: &str, text: &str) -> Result<Name, Error> {
        let is_known = |text: &str| {
            std::iter::successors(Some(text), |text| without_number(text)).any(|root| self.find(root).is_some())
        };
        if is_known(text) || in_first_instance(text).is_some_and(|text| is_known(&text)) {
            return Ok(self.intern(text));
        }
        let remedy = match nearest(text, self.entries.iter().map(|entry| &*entry.text)) {
            Some(known) => format!("did you mean {}?", quoted(known)),
            None => format!("give a {} that `name`", Id::KIND),
        };
        Err(Error::new(format_args!("no {} is named {}; {remedy}", Id::KIND, quoted(text))).under(key))
    }

    /// What bears the name now.
    pub fn id(&self, name: Name, world: &World) -> Outcome<Id> {
        let entry = &self.entries[name.0];
        let absent = || Fault::Absent { kind: Id::KIND, name: Arc::clone(&entry.text) };
        entry.bearer.filter(|id| id.is_in(world)).ok_or_else(absent)
    }

    /// What bears this text as its name now.
    pub fn bearer(&self, text: &str, world: &World) -> Option<Id> {
        self.id(self.find(text)?, world).ok()
    }

    /// The name of something that is in the world, if it has one.
    pub fn borne_by(&self, id: Id, world: &World) -> Option<&str> {
        self.by_id.get(&id).filter(|_| id.is_in(world)).map(|name| &*self.entries[name.0].text)
    }

    /// Names something new. If the name is in use, it becomes `NAME#2`, `NAME#3` and so on.
    pub fn give(&mut self, wanted: Name, id: Id, world: &World) -> Name {
        let mut name = wanted;
        while self.entries[name.0].bearer.is_some_and(|bearer| bearer.is_in(world)) {
            let entry = &mut self.entries[wanted.0];
            entry.copies += 1;
            let text = format!("{}#{}", entry.text, entry.copies + 1);
            name = self.intern(&text);
        }
        self.bear(name, id);
        name
    }

    fn bear(&mut self, name: Name, id: Id) {
        self.entries[name.0].bearer = Some(id);
        self.by_id.insert(id, name);
        self.created.push((id, name));
    }

    /// Names a piece or a link of `whole` as `NAME.1`, `NAME.2` and so on, unless it has a name already.
    pub fn give_to_part(&mut self, whole: Name, id: Id, world: &World) -> Name {
        self.by_id.get(&id).copied().unwrap_or_else(|| {
            let entry = &mut self.entries[whole.0];
            entry.parts += 1;
            let text = format!("{}.{}", entry.text, entry.parts);
            let name = self.intern(&text);
            self.give(name, id, world)
        })
    }

    /// The name of something that is in the world or left it in this step. It gets one now if it has none.
    pub fn of(&mut self, id: Id, world: &World) -> Name {
        self.by_id.get(&id).copied().unwrap_or_else(|| {
            let name = self.for_new(None);
            self.give(name, id, world)
        })
    }

    pub fn text(&self, name: Name) -> Arc<str> {
        Arc::clone(&self.entries[name.0].text)
    }

    pub fn present<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a str, Id)> {
        let present = self.created.iter().filter(|(id, _)| id.is_in(world));
        present.map(|&(id, name)| (&*self.entries[name.0].text, id))
    }

    /// Call when no event is pending. It looks only once the list has doubled, so its cost follows what is created.
    pub fn forget_the_gone(&mut self, world: &World) {
        if self.created.len() > 2 * self.kept {
            for (id, _) in self.created.extract_if(.., |(id, _)| !id.is_in(world)) {
                self.by_id.remove(&id);
            }
            self.kept = self.created.len();
        }
    }
}

/// What a run has added to the names that its scene defines.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedNames {
    /// Ids and their names, in order of creation.
    created: Vec<(u64, String)>,
    /// The names from which others have been made, each with its counts of parts and of copies.
    stems: Vec<(String, u64, u64)>,
    unnamed: u64,
}

impl SavedNames {
    pub fn is_sound(&self) -> bool {
        self.unnamed < LARGEST_COUNT && self.stems.iter().all(|&(_, parts, copies)| parts.max(copies) < LARGEST_COUNT)
    }
}

impl<Id: Named + Bits> Names<Id> {
    pub fn save(&self) -> SavedNames {
        let stems = self.entries.iter().filter(|entry| entry.parts > 0 || entry.copies > 0);
        SavedNames {
            created: self.created.iter().map(|&(id, name)| (id.bits(), self.text(name).to_string())).collect(),
            stems: stems.map(|entry| (entry.text.to_string(), entry.parts, entry.copies)).collect(),
            unnamed: self.unnamed,
        }
    }

    /// Replaces who bears which name. Each [`Name`] that the script holds keeps its text.
    pub fn restore(&mut self, saved: SavedNames) {
        self.entries.iter_mut().for_each(|entry| (entry.bearer, entry.parts, entry.copies) = (None, 0, 0));
        (self.by_id, self.created, self.kept, self.unnamed) = (HashMap::new(), Vec::new(), 0, saved.unnamed);
        for (text, parts, copies) in saved.stems {
            let name = self.intern(&text);
            (self.entries[name.0].parts, self.entries[name.0].copies) = (parts, copies);
        }
        for (bits, text) in saved.created {
            let name = self.intern(&text);
            self.bear(name, Id::with_bits(bits));
        }
    }
}

/// `orc/head` for `orc#2/head`.
fn in_first_instance(text: &str) -> Option<String> {
    let (instance, member) = text.split_once('/')?;
    Some(format!("{}/{member}", without_number(instance)?))
}

/// `crate.2` for `crate.2.1` or `crate.2#3`.
fn without_number(text: &str) -> Option<&str> {
    let (root, number) = text.rsplit_once(['.', '#'])?;
    (number.bytes().all(|digit| digit.is_ascii_digit()) && number.starts_with(|first| first != '0')).then_some(root)
}
