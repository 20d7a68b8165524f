//! The names of the things in a world.
//!
//! A name is looked up once, when the script is prepared, and is from then on a [`Name`]: an index to whatever bears
//! it at the moment. The names that a scene holds are *pinned*, and stay for the whole run. Any other name is forgotten
//! some time after its bearer has gone. No result depends on when that happens.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Bound;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stun2d::{BodyId, JointId, SoftBodyId, World};

use super::fault::{Fault, Outcome};
use super::numbering::{LONGEST_NUMBERED_NAME, in_first_instance, is_too_deep, short_piece_name, stems};
use super::saving::{Bits, LARGEST_COUNT};
use crate::model::is_default;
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
    is_pinned: bool,
    /// How many items of `Names::created` refer to it.
    uses: usize,
}

impl<Id> Entry<Id> {
    fn new(text: Arc<str>) -> Self {
        Self { text, bearer: None, parts: 0, copies: 0, is_pinned: false, uses: 0 }
    }

    /// Whether it must stay when nothing bears it. A count of copies stays so that no number is given twice.
    fn is_lasting(&self) -> bool {
        self.is_pinned || self.copies > 0
    }
}

#[derive(Clone)]
pub(super) struct Names<Id> {
    entries: Vec<Entry<Id>>,
    /// The places in `entries` of names that were forgotten.
    vacant: Vec<Name>,
    by_text: HashMap<Arc<str>, Name>,
    /// The pieces that the script names, and whose names would otherwise be shortened.
    deep_in_script: BTreeSet<Arc<str>>,
    by_id: HashMap<Id, Name>,
    /// In order of creation. Some may have gone.
    created: Vec<(Id, Name)>,
    /// The length of `created` after it was last rid of those.
    kept: usize,
    unnamed: u64,
    /// How many pieces have had their names shortened.
    shortened: u64,
}

impl<Id> Default for Names<Id> {
    fn default() -> Self {
        let (entries, vacant, by_text, deep_in_script, by_id, created) = Default::default();
        Self { entries, vacant, by_text, deep_in_script, by_id, created, kept: 0, unnamed: 0, shortened: 0 }
    }
}

/// The names that a scene gives, now or in its script.
pub(super) fn defined_in(scene: &Scene) -> (Names<BodyId>, Names<JointId>, Names<SoftBodyId>) {
    let later = scene.additions().map(|(_, bodies, soft_bodies, joints)| (bodies, soft_bodies, joints));
    let all = || [(&scene.bodies[..], &scene.soft_bodies[..], &scene.joints[..])].into_iter().chain(later.clone());
    let bodies = all().flat_map(|(bodies, ..)| bodies).filter_map(|body| body.name.as_deref());
    let soft = || all().flat_map(|(_, soft_bodies, _)| soft_bodies).filter_map(|soft| soft.name.as_deref());
    let joints = all().flat_map(|(.., joints)| joints).filter_map(|joint| joint.name.as_deref());
    let tracks = || scene.tracks.iter().map(|track| track.name.as_str());
    let wholes = || tracks().chain(scene.cords.iter().map(|cord| cord.name.as_str())).chain(soft());
    (Names::new(bodies.chain(wholes())), Names::new(joints.chain(wholes())), Names::new(soft()))
}

impl<Id: Named> Names<Id> {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut names = Self::default();
        texts.for_each(|text| _ = names.define(Some(text)));
        names
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    /// A name that is to be given at once, since it is not pinned.
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let text = Arc::<str>::from(text);
            let entry = Entry::new(Arc::clone(&text));
            let name = self.vacant.pop().unwrap_or(Name(self.entries.len()));
            match self.entries.get_mut(name.0) {
                Some(vacant) => *vacant = entry,
                None => self.entries.push(entry),
            }
            self.by_text.insert(text, name);
            name
        })
    }

    /// Pins the name of something that the scene creates: the given name, or else one such as `body#7`.
    pub fn define(&mut self, given: Option<&str>) -> Name {
        let name = match given {
            Some(text) => self.intern(text),
            None => self.next_unnamed(|_| true),
        };
        self.entries[name.0].is_pinned = true;
        name
    }

    /// The next name such as `body#7`. `is_taken` judges a name that is known already.
    fn next_unnamed(&mut self, is_taken: impl Fn(&Entry<Id>) -> bool) -> Name {
        loop {
            self.unnamed += 1;
            let text = format!("{}#{}", Id::KIND.replace(' ', "_"), self.unnamed);
            if !self.find(&text).is_some_and(|name| is_taken(&self.entries[name.0])) {
                return self.intern(&text);
            }
        }
    }

    /// Pins the name at `key` in the file. It must be one that the scene defines, or a piece or a copy of one.
    pub fn resolve(&mut self, key: &str, text: &str) -> Result<Name, Error> {
        if text.len() > LONGEST_NUMBERED_NAME {
            let cause = format!("no {} has a name as long as {}; give a shorter one", Id::KIND, quoted(text));
            return Err(Error::new(cause).under(key));
        }
        let is_known = |text: &str| stems(text).any(|stem| self.find(stem).is_some());
        if is_known(text) || in_first_instance(text).is_some_and(|text| is_known(&text)) {
            let name = self.define(Some(text));
            if is_too_deep(text) {
                self.deep_in_script.insert(self.text(name));
            }
            return Ok(name);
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
        let entry = &mut self.entries[name.0];
        if !entry.is_lasting() {
            // The name may or may not have been forgotten by now, and both must give the same pieces.
            entry.parts = 0;
        }
        self.bear(name, id);
        name
    }

    fn bear(&mut self, name: Name, id: Id) {
        self.entries[name.0].bearer = Some(id);
        self.entries[name.0].uses += 1;
        self.by_id.insert(id, name);
        self.created.push((id, name));
    }

    /// Names a piece or a link of `whole` as `NAME.1`, `NAME.2` and so on, unless it has a name already.
    pub fn give_to_part(&mut self, whole: Name, id: Id, world: &World) -> Name {
        self.by_id.get(&id).copied().unwrap_or_else(|| {
            let entry = &mut self.entries[whole.0];
            entry.parts += 1;
            let mut text = format!("{}.{}", entry.text, entry.parts);
            if is_too_deep(&text) && !self.leads_to_script(&text) {
                self.shortened += 1;
                text = short_piece_name(&self.entries[whole.0].text, self.shortened);
            }
            let name = self.intern(&text);
            self.give(name, id, world)
        })
    }

    /// Whether the script names this deep piece, or a piece of it.
    fn leads_to_script(&self, piece: &str) -> bool {
        let prefix = format!("{piece}.");
        let mut later = self.deep_in_script.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        self.deep_in_script.contains(piece) || later.next().is_some_and(|name| name.starts_with(&prefix))
    }

    /// The name of something that is in the world or left it in this step. It gets one now if it has none.
    pub fn of(&mut self, id: Id, world: &World) -> Name {
        self.by_id.get(&id).copied().unwrap_or_else(|| {
            let name = self.next_unnamed(|entry| entry.is_lasting() || entry.bearer.is_some_and(|id| id.is_in(world)));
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
    /// Returns whether it looked.
    pub fn forget_the_gone(&mut self, world: &World) -> bool {
        if self.created.len() <= 2 * self.kept {
            return false;
        }
        let mut created = std::mem::take(&mut self.created);
        for (id, name) in created.extract_if(.., |(id, _)| !id.is_in(world)) {
            self.by_id.remove(&id);
            self.entries[name.0].uses -= 1;
            self.forget_if_unused(name);
        }
        self.kept = created.len();
        self.created = created;
        true
    }

    fn forget_if_unused(&mut self, name: Name) {
        let entry = &mut self.entries[name.0];
        if entry.uses == 0 && !entry.is_lasting() {
            self.by_text.remove(&entry.text);
            *entry = Entry::new(Arc::default());
            self.vacant.push(name);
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
    #[serde(default, skip_serializing_if = "is_default")]
    shortened: u64,
}

impl SavedNames {
    pub fn is_sound(&self) -> bool {
        self.unnamed.max(self.shortened) < LARGEST_COUNT
            && self.stems.iter().all(|&(_, parts, copies)| parts.max(copies) < LARGEST_COUNT)
    }
}

impl<Id: Named + Bits> Names<Id> {
    pub fn save(&self) -> SavedNames {
        let stems = self.entries.iter().filter(|entry| entry.parts > 0 || entry.copies > 0);
        SavedNames {
            created: self.created.iter().map(|&(id, name)| (id.bits(), self.text(name).to_string())).collect(),
            stems: stems.map(|entry| (entry.text.to_string(), entry.parts, entry.copies)).collect(),
            unnamed: self.unnamed,
            shortened: self.shortened,
        }
    }

    /// Replaces who bears which name. Each [`Name`] that the script holds keeps its text.
    pub fn restore(&mut self, saved: SavedNames) {
        for entry in &mut self.entries {
            *entry = Entry { is_pinned: entry.is_pinned, ..Entry::new(Arc::clone(&entry.text)) };
        }
        self.by_id.clear();
        self.created.clear();
        self.kept = 0;
        self.unnamed = saved.unnamed;
        self.shortened = saved.shortened;
        for (text, parts, copies) in saved.stems {
            let name = self.intern(&text);
            (self.entries[name.0].parts, self.entries[name.0].copies) = (parts, copies);
        }
        for (bits, text) in saved.created {
            let name = self.intern(&text);
            self.bear(name, Id::with_bits(bits));
        }
        let mut known: Vec<Name> = self.by_text.values().copied().collect();
        known.sort_unstable_by_key(|name| name.0);
        known.into_iter().for_each(|name| self.forget_if_unused(name));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::{Scene, Stage};

    fn after(steps: u32, scene: Value) -> Stage {
        let mut stage = Stage::new(&Scene::parse(scene.to_string()).unwrap()).unwrap();
        (0..steps).for_each(|_| stage.step().unwrap());
        stage
    }

    #[test]
    fn the_names_of_what_has_gone_take_no_room() {
        // Each drop is cut in two, and both halves leave the bounds in their first step.
        let drop = json!({"name": "drop", "position": [0, -50], "shapes": [{"type": "box", "size": [1, 1]}]});
        let stage = after(
            500,
            json!({"world": {"bounds": {"min": [-9, -9], "max": [9, 9]}}, "actions": [
                {"until": 500, "do": "add", "bodies": [drop]},
                {"until": 500, "do": "slice", "from": [0, -52], "to": [0, -48]}]}),
        );
        assert_eq!((stage.bodies.entries.len(), stage.bodies.by_text.len()), (3, 1));
        assert_eq!(stage.bodies.save().stems, [("drop".to_owned(), 1000, 0)]);
    }

    #[test]
    fn instances_that_a_game_names_and_removes_take_no_room() {
        let orc = Scene::parse(r#"{"bodies": [{"name": "head"}], "markers": [{"name": "eye"}]}"#).unwrap();
        let (orc, mut stage) = (crate::ScenePrefab::new(&orc).unwrap(), after(0, json!({})));
        for serial in 0..500 {
            let id = stage.spawn(&format!("orc-{serial}"), &orc, stun2d::Placement::default()).unwrap();
            stage.world_mut().remove_instance(id).unwrap();
            stage.step().unwrap();
        }
        assert_eq!([stage.bodies.entries.len(), stage.instances.entries.len(), stage.markers.len()], [1, 1, 0]);
    }
}
