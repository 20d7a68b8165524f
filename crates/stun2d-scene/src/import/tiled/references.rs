//! Gives each object that a property refers to a name that nothing else has.

use std::collections::HashMap;

#[derive(Default)]
pub(super) struct ObjectNames {
    by_id: HashMap<u32, String>,
    /// How many objects and layers have each name.
    counts: HashMap<String, usize>,
    /// The unique names of the objects that are referred to.
    targets: HashMap<u32, String>,
}

/// What an object without a name is called.
pub(super) fn name_from_id(id: u32) -> String {
    format!("object_{id}")
}

impl ObjectNames {
    pub fn add_layer(&mut self, name: &str) {
        *self.counts.entry(name.to_owned()).or_default() += 1;
    }

    pub fn add_object(&mut self, id: u32, name: Option<&str>) {
        let name = name.filter(|name| !name.is_empty()).map_or_else(|| name_from_id(id), str::to_owned);
        *self.counts.entry(name.clone()).or_default() += 1;
        self.by_id.entry(id).or_insert(name);
    }

    /// Records a reference, and gives the name of its target. A name that repeats gets the id, as in `door#12`.
    pub fn refer_to(&mut self, id: u32) -> Option<&str> {
        let own = self.by_id.get(&id)?;
        Some(self.targets.entry(id).or_insert_with(|| {
            let mut name = own.clone();
            if self.counts[own] > 1 {
                while self.counts.contains_key(&name) {
                    name = format!("{name}#{id}");
                }
            }
            name
        }))
    }

    /// The name that the object must have, if it is referred to. Of several objects with one id, the first gets it.
    pub fn take_target(&mut self, id: u32) -> Option<String> {
        self.targets.remove(&id)
    }
}
