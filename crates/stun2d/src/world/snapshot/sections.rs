//! The tagged sections of a snapshot.
//!
//! The durable part is a MessagePack map from each section's name to its bytes. Those are MessagePack too, with every
//! field under its name, so a field can be added with a default and older snapshots still open. The cache is the same
//! in postcard, which is smaller because it has no names: only the simulation version that wrote a cache reads it.

use crate::error::{Error, Result, check};
use crate::storage::claim;
use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use std::collections::BTreeMap;

/// Lists and maps within each other. A section needs about ten levels, and a limit keeps the stack from overflowing.
const MAX_DEPTH: usize = 32;

/// Collects the sections of a snapshot.
#[derive(Default)]
pub(crate) struct Writer {
    durable: BTreeMap<&'static str, ByteBuf>,
    cache: BTreeMap<&'static str, ByteBuf>,
}

impl Writer {
    /// Adds a section that every later release must read. Its name and the names of its fields must never change.
    pub fn put(&mut self, name: &'static str, section: &impl Serialize) {
        self.durable.insert(name, ByteBuf::from(to_message_pack(section)));
    }

    /// Adds a section that is only needed to go on with the same bits.
    pub fn put_cache(&mut self, name: &'static str, section: &impl Serialize) {
        self.cache.insert(name, ByteBuf::from(to_postcard(section)));
    }

    /// The durable part and the cache.
    pub(super) fn finish(self) -> [Vec<u8>; 2] {
        [to_message_pack(&self.durable), to_postcard(&self.cache)]
    }
}

fn to_message_pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written to memory")
}

/// Hands out the sections of a snapshot. A section that is not there reads as its default.
pub(crate) struct Reader<'a> {
    durable: BTreeMap<&'a str, &'a Bytes>,
    cache: BTreeMap<&'a str, &'a Bytes>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(durable: &'a [u8], cache: Option<&'a [u8]>) -> Result<Self> {
        let cache = cache.map(postcard::from_bytes).transpose().map_err(Error::damaged)?;
        Ok(Self { durable: from_message_pack(durable)?, cache: cache.unwrap_or_default() })
    }

    pub fn take<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T> {
        self.durable.remove(name).map_or_else(|| Ok(T::default()), |bytes| from_message_pack(bytes))
    }

    pub fn take_cache<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        self.cache
            .get(name)
            .map_or_else(|| Ok(T::default()), |bytes| postcard::from_bytes(bytes).map_err(Error::damaged))
    }

    /// Refuses a snapshot with a section that nothing has taken, since its contents would be lost.
    pub(super) fn finish(self) -> Result {
        self.durable
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(Error::damaged(format_args!("no section is called {name:?}"))))
    }
}

pub(crate) fn from_message_pack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut decoder).map_err(Error::damaged)
}

/// A record that is all floats, as it lies in memory, and so only for the cache. No float may be NaN.
///
/// Each float is written as the number that has its bits in reverse. A zero or a round value then takes a byte or two.
pub(crate) struct Floats<T>(pub T);

impl<T: Pod> Serialize for Floats<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&self.0));
        serializer.collect_seq(words.iter().map(|word| word.reverse_bits()))
    }
}

impl<'de, T: Pod> Deserialize<'de> for Floats<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let floats: Vec<f32> = Vec::<u32>::deserialize(deserializer)?
            .into_iter()
            .map(|word| f32::from_bits(word.reverse_bits()))
            .collect();
        let record = bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&floats)).ok();
        record
            .filter(|_| !floats.iter().any(|float| float.is_nan()))
            .map(Self)
            .ok_or_else(|| serde::de::Error::custom("a record is not of numbers"))
    }
}

/// The places of a store, in the cache.
///
/// A store takes its next place from the end of its free list. So the loader makes every place free, in such an order
/// that each thing is handed its old place as it is added, and the old free list is what remains.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FreeList(Vec<u32>);

impl FreeList {
    /// The list that hands out `used`, in order, and leaves `free`.
    pub fn new(free: impl Iterator<Item = u32>, used: impl Iterator<Item = u32>) -> Self {
        let mut list: Vec<u32> = free.collect();
        let first_used = list.len();
        list.extend(used);
        list[first_used..].reverse();
        Self(list)
    }

    /// The list, if it has each number below its length once.
    pub fn checked(self) -> Result<Vec<u32>> {
        let mut taken = vec![false; self.0.len()];
        check::sound(self.0.iter().all(|&place| claim(&mut taken, place)), "a place is taken twice")?;
        Ok(self.0)
    }
}
