//! Names every value that differs between two worlds.
//!
//! The values are compared as [`Debug`](std::fmt::Debug) writes them. Serde would leave out those that are defaults.

use super::World;
use super::inventory::{Inventory, Listed, Listing, Object};
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// The value of a field that only the other world has.
const ABSENT: &str = "None";
/// Letters of a value that [`Display`] shows. An outline may have a million points.
const SHOWN_LETTERS: usize = 200;

/// A value that differs between two worlds. The names and the values are text for people, and may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What the value belongs to, by our id if we have it.
    pub object: Object,
    /// Its name, such as `velocity.x` or `belts[0].speed`. For an object that only one world has, it is `exists`.
    pub field: String,
    /// The value in the world that was asked.
    pub ours: String,
    /// The value in the other world.
    pub theirs: String,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ours, theirs] = [&self.ours, &self.theirs].map(|value| match value.get(..SHOWN_LETTERS) {
            Some(start) => format!("{start}…"),
            None => value.clone(),
        });
        write!(f, "{:?}: {} is {ours} here, and {theirs} there", self.object, self.field)
    }
}

impl World {
    /// Every value that differs between two worlds: why their [hashes](Self::state_hash) differ. The world's own
    /// values come first, then bodies, shapes, joints and the rest, and contacts last. It reads both worlds whole.
    ///
    /// ```
    /// use stun2d::{Body, Object, World};
    ///
    /// let mut ours = World::default();
    /// let ball = ours.add_body(Body::dynamic())?;
    /// let mut theirs = ours.clone();
    /// theirs.body_mut(ball)?.set_gravity_scale(0.5)?;
    ///
    /// let first = &ours.diff(&theirs)[0];
    /// assert_eq!((first.object, &*first.field), (Object::Body(ball), "gravity_scale"));
    /// assert_eq!([&*first.ours, &*first.theirs], ["1.0", "0.5"]);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "desync")]
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let [Listing(ours), Listing(theirs)] = [self, other].map(Self::listing);
        let mut differences = Vec::new();
        for slot in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
            let pair = [ours.get(slot), theirs.get(slot)];
            let object = pair[0].or(pair[1]).map_or(*slot, |listed| listed.object);
            let mut report = |field: &str, values: [&str; 2]| {
                let [ours, theirs] = values.map(String::from);
                differences.push(Difference { object, field: field.trim_start_matches('.').into(), ours, theirs });
            };
            match pair {
                [Some(ours), Some(theirs)] => compare_objects([ours, theirs], &mut report),
                _ => report("exists", pair.map(|listed| if listed.is_some() { "true" } else { "false" })),
            }
        }
        differences.retain(|it| !(self.has_local_tags() && it.field.rsplit('.').next() == Some("tag")));
        differences
    }

    fn listing(&self) -> Listing {
        let mut listing = Listing::default();
        self.core.list_bodies(&mut listing);
        self.core.list_shapes(&mut listing);
        self.core.list_contacts(&mut listing);
        self.take_inventory(&mut Inventory::List(&mut listing));
        listing
    }
}

fn compare_objects(pair: [&Listed; 2], report: &mut impl FnMut(&str, [&str; 2])) {
    let mut seen = BTreeSet::new();
    for &(field, _) in pair.iter().flat_map(|listed| &listed.fields).filter(|(field, _)| seen.insert(*field)) {
        let mut lists = pair.map(|listed| listed.fields.iter().filter(move |(other, _)| *other == field));
        while let values @ ([Some(_), _] | [_, Some(_)]) = lists.each_mut().map(Iterator::next) {
            compare(field, values.map(|entry| entry.map_or(ABSENT, |(_, value)| value)), report);
        }
    }
    if pair[0].object != pair[1].object {
        report("id", pair.map(|listed| format!("{:?}", listed.object)).each_ref().map(String::as_str));
    }
}

/// Reports the innermost fields that differ between two values of one type.
fn compare(path: &str, values: [&str; 2], report: &mut impl FnMut(&str, [&str; 2])) {
    if values[0] == values[1] || values.iter().all(|value| value.trim_start_matches('-') == "0.0") {
        return;
    }
    let [(head, ours), (their_head, theirs)] = values.map(split);
    if ours.is_empty() || head != their_head || ours.len() != theirs.len() || head.ends_with("Id(") {
        return report(path, values);
    }
    for (index, (our_item, their_item)) in ours.iter().zip(&theirs).enumerate() {
        match [our_item, their_item].map(|item| item.split_once(": ").filter(|_| head.ends_with('{'))) {
            [Some((name, ours)), Some((_, theirs))] => compare(&format!("{path}.{name}"), [ours, theirs], report),
            // A wrapper, such as `Some`, adds nothing to the path.
            _ if head.ends_with('(') && ours.len() == 1 => compare(path, [our_item, their_item], report),
            _ => compare(&format!("{path}[{index}]"), [our_item, their_item], report),
        }
    }
}

/// Splits `Name { a: 1, b: [2, 3] }` into `Name {` and its two items. Lists and tuples are split alike.
fn split(value: &str) -> (&str, Vec<&str>) {
    let Some(opening) = value.find(['{', '[', '(']) else { return (value, Vec::new()) };
    let mut depth = 0;
    let ends_item = move |letter: char| {
        depth += i32::from("{[(".contains(letter)) - i32::from("}])".contains(letter));
        depth == 0 && letter == ','
    };
    let items = value[opening + 1..value.len() - 1].split(ends_item).map(str::trim);
    (&value[..=opening], items.filter(|item| !item.is_empty()).collect())
}
