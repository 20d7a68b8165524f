//! A generational arena: hands out ids, and stores the values that they name.

use super::{Paged, reusing_clone};
use crate::error::{Error, Result, check};
use crate::id::Key;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A slot's generation is odd while it holds something.
#[derive(Clone, Default)]
pub(crate) struct Entry<T> {
    pub generation: u32,
    pub value: T,
}

reusing_clone! {
    /// Values by id. Indexing by slot checks no generation, so the caller must know that the slot is in use.
    #[derive(Default)]
    pub(crate) struct Registry<T> {
        pub entries: Paged<Entry<T>>,
        pub free: Vec<u32>,
        pub count: usize,
    }
}

impl<T: Clone + Default> Registry<T> {
    pub fn insert(&mut self, value: T) -> Key {
        let index = self.free.pop().unwrap_or_else(|| self.entries.push(Entry::default()));
        let entry = &mut self.entries[index];
        *entry = Entry { generation: entry.generation + 1, value };
        self.count += 1;
        Key { index, generation: entry.generation }
    }

    pub fn remove(&mut self, index: u32) -> T {
        let entry = &mut self.entries[index];
        entry.generation = entry.generation.wrapping_add(1);
        // A slot that has used up its generations is retired, so that no stale id becomes valid again.
        if entry.generation != 0 {
            self.free.push(index);
        }
        self.count -= 1;
        std::mem::take(&mut entry.value)
    }
}

impl<T> Registry<T> {
    /// The value that a key names. `kind` is the name of the object in the error for a stale key.
    #[inline]
    pub fn get(&self, key: Key, kind: &'static str) -> Result<&T> {
        match self.entries.get(key.index) {
            Some(entry) if entry.generation == key.generation && key.generation % 2 == 1 => Ok(&entry.value),
            _ => Err(Error::Stale { kind }),
        }
    }

    #[inline]
    pub fn key(&self, index: u32) -> Key {
        Key { index, generation: self.entries[index].generation }
    }

    /// Whether it has never given out an id.
    pub fn is_unused(&self) -> bool {
        self.entries.len() == 0
    }

    /// In the order of the slots.
    pub fn keys(&self) -> Vec<Key> {
        self.iter().map(|(key, _)| key).collect()
    }

    pub fn saved_ids(&self) -> SavedIds {
        SavedIds { generations: self.entries.iter().map(|entry| entry.generation).collect(), free: self.free.clone() }
    }

    /// In the order of the slots.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let used = (0..).zip(self.entries.iter()).filter(|(_, entry)| entry.generation % 2 == 1);
        used.map(|(index, entry)| (Key { index, generation: entry.generation }, &entry.value))
    }
}

impl<T> Index<u32> for Registry<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.entries[index].value
    }
}

impl<T: Clone> IndexMut<u32> for Registry<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.entries[index].value
    }
}

/// The generations and the free slots of a registry, without its values. They decide the future ids.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedIds {
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl SavedIds {
    /// A slot is retired after two thousand million uses, so no world retires more than a few.
    const MAX_RETIRED: usize = 1024;

    /// Rebuilds a registry, and checks that `count` slots are in use. Those slots hold default values.
    pub fn restore<T: Clone + Default>(self, count: usize) -> Result<Registry<T>> {
        let Self { generations, free } = self;
        let mut taken: Vec<bool> = generations.iter().map(|generation| generation % 2 == 1).collect();
        check::sound(taken.iter().filter(|&&taken| taken).count() == count, "things and their ids differ in number")?;
        check::sound(free.iter().all(|&slot| claim(&mut taken, slot)), "an id is both free and in use")?;
        check::sound(generations.len() - count - free.len() <= Self::MAX_RETIRED, "ids are neither free nor in use")?;
        let mut registry = Registry { free, count, ..Registry::default() };
        for generation in generations {
            registry.entries.push(Entry { generation, value: T::default() });
        }
        Ok(registry)
    }
}

/// Marks an index as taken, and returns whether it was in range and free.
pub(crate) fn claim(taken: &mut [bool], place: u32) -> bool {
    taken.get_mut(place as usize).is_some_and(|taken| !std::mem::replace(taken, true))
}
