//! A generational arena: hands out ids, and stores the values that they name.
//!
//! A slot's generation only rises, so a stale id never becomes valid again. After a rollback, the same slot is handed
//! out a second time, perhaps to another thing. So the generation rises by an amount that a **stamp** decides: a digest
//! of the new thing and of the step. Every peer computes the same id, and the same thing gets the same id again.

use super::{Digest, Hasher, Paged, reusing_clone};
use crate::error::{Error, Result, check};
use crate::id::Key;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// The bits of a stamp that reach the id. With more, two things share an id less often, but slots wear out sooner.
const STAMP_BITS: u32 = 20;
/// A slot past this generation has no room for another stamp, and is retired. That is after about 4,000 uses.
const LAST_GENERATION: u32 = u32::MAX - (2 << STAMP_BITS) - 1;

/// A slot's generation is odd while it holds something.
#[derive(Clone, Default)]
pub(crate) struct Entry<T> {
    pub generation: u32,
    pub value: T,
}

impl<T: Digest> Digest for Entry<T> {
    fn add_to(&self, hasher: &mut Hasher) {
        hasher.word(self.generation.into());
        self.value.add_to(hasher);
    }
}

reusing_clone! {
    /// Values by id. Indexing by slot checks no generation, so the caller must know that the slot is in use.
    #[derive(Default)]
    pub(crate) struct Registry<T> {
        pub entries: Paged<Entry<T>>,
        free: Vec<u32>,
        /// The sum of [`Registry::top_digest`] over the list of free slots.
        free_digest: u64,
        pub count: usize,
    }
}

impl<T: Clone + Default> Registry<T> {
    /// The stamp comes from [`Core::stamp`](crate::dynamics::Core::stamp).
    pub fn insert(&mut self, value: T, stamp: u64) -> Key {
        let index = self.pop_free().unwrap_or_else(|| self.entries.push(Entry::default()));
        let entry = &mut self.entries[index];
        *entry = Entry { generation: entry.generation + 1 + 2 * (stamp >> (64 - STAMP_BITS)) as u32, value };
        self.count += 1;
        Key { index, generation: entry.generation }
    }

    pub fn remove(&mut self, index: u32) -> T {
        let entry = &mut self.entries[index];
        entry.generation = entry.generation.checked_add(1).unwrap_or(u32::MAX - 1);
        let value = std::mem::take(&mut entry.value);
        self.count -= 1;
        self.release(index);
        value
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

    /// The last ids of the free slots. They decide the future ids.
    pub fn free_keys(&self) -> Vec<Key> {
        self.free.iter().map(|&index| self.key(index)).collect()
    }

    /// A digest of [`free_keys`](Self::free_keys), which takes no time.
    pub fn free_digest(&self) -> u64 {
        self.free_digest
    }

    /// A digest of the last free slot, with its place in the list.
    fn top_digest(&self) -> u64 {
        Hasher::new(false)
            .digest(|hasher| hasher.value(&(self.free.len(), self.free.last().map(|&index| self.key(index)))))
    }

    /// Lets an empty slot be used again, unless it is worn out.
    fn release(&mut self, index: u32) {
        if self.entries[index].generation <= LAST_GENERATION {
            self.free.push(index);
            self.free_digest = self.free_digest.wrapping_add(self.top_digest());
        }
    }

    fn pop_free(&mut self) -> Option<u32> {
        self.free.last()?;
        self.free_digest = self.free_digest.wrapping_sub(self.top_digest());
        self.free.pop()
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
    /// Format 1 retired a slot with the generation 0, after two thousand million uses. No world has more than a few.
    const MAX_RETIRED: usize = 1024;

    /// Rebuilds a registry, and checks that `count` slots are in use. Those slots hold default values.
    pub fn restore<T: Clone + Default>(self, count: usize) -> Result<Registry<T>> {
        let Self { generations, free } = self;
        let mut taken: Vec<bool> = generations.iter().map(|generation| generation % 2 == 1).collect();
        check::sound(taken.iter().filter(|&&taken| taken).count() == count, "things and their ids differ in number")?;
        check::sound(free.iter().all(|&slot| claim(&mut taken, slot)), "an id is both free and in use")?;
        let lost =
            generations.iter().zip(taken).filter(|&(&generation, taken)| !taken && generation <= LAST_GENERATION);
        check::sound(lost.count() <= Self::MAX_RETIRED, "ids are neither free nor in use")?;
        let mut registry = Registry { count, ..Registry::default() };
        for generation in generations {
            registry.entries.push(Entry { generation, value: T::default() });
        }
        free.into_iter().for_each(|index| registry.release(index));
        Ok(registry)
    }
}

/// Marks an index as taken, and returns whether it was in range and free.
pub(crate) fn claim(taken: &mut [bool], place: u32) -> bool {
    taken.get_mut(place as usize).is_some_and(|taken| !std::mem::replace(taken, true))
}
