//! Writes and reads plain values.
//!
//! Whole numbers take seven bits a byte, lowest first (LEB128). Floats are their little-endian bits. A list is its
//! length and then its items, and an option is a list of at most one. Every value takes at least a byte, and a list
//! grows only as its items are read, so no length can make the reader allocate out of proportion to its input.

use super::{damaged, ensure};
use crate::error::Result;
use crate::store::{Entry, Registry};
use bytemuck::Pod;

/// A value with a place in the format.
pub(crate) trait Saved: Sized {
    fn write(&self, out: &mut Writer);

    fn read(input: &mut Reader<'_>) -> Result<Self>;
}

#[derive(Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn put(&mut self, value: &impl Saved) {
        value.write(self);
    }

    /// To be read as a `Vec`.
    pub fn list<T: Saved>(&mut self, items: &[T]) {
        self.put(&(items.len() as u64));
        items.iter().for_each(|item| self.put(item));
    }

    /// The generations and the free slots of a registry, without what it holds.
    pub fn ids<T>(&mut self, registry: &Registry<T>) {
        self.put(&registry.entries.iter().map(|entry| entry.generation).collect::<Vec<_>>());
        self.put(&registry.free);
    }

    /// A record that is all floats, as it lies in memory, and so only for the cache. Zeros take one bit.
    pub fn block(&mut self, record: &impl Pod) {
        for words in bytemuck::cast_slice::<_, u32>(std::slice::from_ref(record)).chunks(8) {
            self.bytes.push(words.iter().rev().fold(0, |mask, &word| mask << 1 | u8::from(word != 0)));
            words.iter().filter(|&&word| word != 0).for_each(|word| self.bytes.extend(word.to_le_bytes()));
        }
    }
}

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    allows_any_float: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, allows_any_float: false }
    }

    fn bytes<const COUNT: usize>(&mut self) -> Result<[u8; COUNT]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| damaged("a part ends too soon"))?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// A value whose floats are all finite.
    pub fn get<T: Saved>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// A value whose floats may be anything, because it has checks of its own or cannot do harm.
    pub fn get_unchecked<T: Saved>(&mut self) -> Result<T> {
        let before = std::mem::replace(&mut self.allows_any_float, true);
        let value = self.get();
        self.allows_any_float = before;
        value
    }

    /// A registry whose slots hold default values.
    pub fn ids<T: Clone + Default>(&mut self) -> Result<Registry<T>> {
        let (generations, free): (Vec<u32>, Vec<u32>) = self.get()?;
        let mut taken: Vec<bool> = generations.iter().map(|generation| generation % 2 == 1).collect();
        let count = taken.iter().filter(|&&taken| taken).count();
        ensure(free.iter().all(|&slot| claim(&mut taken, slot)), "an id is both free and in use")?;
        let retired = taken.iter().filter(|&&taken| !taken).count();
        ensure(retired <= MOST_RETIRED, "ids are neither free nor in use")?;
        let mut registry = Registry { free, count, ..Registry::default() };
        for generation in generations {
            registry.entries.push(Entry { generation, value: T::default() });
        }
        Ok(registry)
    }

    /// A list that has each number below its length once.
    pub fn permutation(&mut self) -> Result<Vec<u32>> {
        let numbers: Vec<u32> = self.get()?;
        let mut taken = vec![false; numbers.len()];
        ensure(numbers.iter().all(|&number| claim(&mut taken, number)), "a place is taken twice")?;
        Ok(numbers)
    }

    /// Reads what [`Writer::block`] wrote. No float is NaN.
    pub fn block<T: Pod>(&mut self) -> Result<T> {
        let mut record = T::zeroed();
        for floats in bytemuck::cast_slice_mut::<_, f32>(std::slice::from_mut(&mut record)).chunks_mut(8) {
            let [mask] = self.bytes()?;
            for (_, float) in floats.iter_mut().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1) {
                *float = self.get_unchecked()?;
                ensure(!float.is_nan(), "a value is not a number")?;
            }
        }
        Ok(record)
    }

    pub fn finish(self) -> Result {
        ensure(self.rest.is_empty(), "a part has bytes left over")
    }
}

/// A slot is retired after two thousand million uses, so no world retires more than a few.
const MOST_RETIRED: usize = 1024;

/// Takes a place, if there is one of that number and it is not taken yet.
fn claim(taken: &mut [bool], place: u32) -> bool {
    taken.get_mut(place as usize).is_some_and(|taken| !std::mem::replace(taken, true))
}

/// Saves a struct as these fields, in this order.
macro_rules! record {
    ($($name:ident { $($field:ident),* $(,)? })*) => {$(
        impl $crate::snapshot::Saved for $name {
            fn write(&self, out: &mut $crate::snapshot::Writer) {
                $(out.put(&self.$field);)*
            }

            fn read(input: &mut $crate::snapshot::Reader<'_>) -> $crate::error::Result<Self> {
                Ok(Self { $($field: input.get()?),* })
            }
        }
    )*};
}
pub(crate) use record;

/// Saves an enum as the number of its variant, and then that variant's fields.
macro_rules! choices {
    ($($name:ident {
        $($number:literal => $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    })*) => {$(
        impl $crate::snapshot::Saved for $name {
            fn write(&self, out: &mut $crate::snapshot::Writer) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        <u8 as $crate::snapshot::Saved>::write(&$number, out);
                        $($(out.put($item);)*)?
                        $($(out.put($field);)*)?
                    }
                )*}
            }

            fn read(input: &mut $crate::snapshot::Reader<'_>) -> $crate::error::Result<Self> {
                match input.get::<u8>()? {
                    $($number => {
                        $($(let $item = input.get()?;)*)?
                        $($(let $field = input.get()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    other => Err($crate::snapshot::damaged(format_args!("{other} is no {}", stringify!($name)))),
                }
            }
        }
    )*};
}
pub(crate) use choices;

impl Saved for u64 {
    fn write(&self, out: &mut Writer) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.bytes.push(rest as u8);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let mut number = 0;
        for shift in (0..Self::BITS).step_by(7) {
            let [byte] = input.bytes()?;
            number |= Self::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(damaged("a number has no end"))
    }
}

macro_rules! narrow_numbers {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            fn write(&self, out: &mut Writer) {
                out.put(&u64::from(*self));
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                input.get::<u64>()?.try_into().map_err(|_| damaged("a number is too large"))
            }
        }
    )*};
}
narrow_numbers!(u8, u16, u32);

impl Saved for i32 {
    fn write(&self, out: &mut Writer) {
        out.put(&self.cast_unsigned());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        input.get().map(u32::cast_signed)
    }
}

impl Saved for bool {
    fn write(&self, out: &mut Writer) {
        out.bytes.push((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let [byte] = input.bytes()?;
        ensure(byte < 2, "a flag is neither on nor off").map(|()| byte == 1)
    }
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            fn write(&self, out: &mut Writer) {
                out.bytes.extend(self.to_le_bytes());
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                let float = Self::from_le_bytes(input.bytes()?);
                ensure(float.is_finite() || input.allows_any_float, "a value is not finite").map(|()| float)
            }
        }
    )*};
}
floats!(f32, f64);

impl<T: Saved> Saved for Option<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self.as_slice());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        input.get::<bool>()?.then(|| input.get()).transpose()
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        (0..input.get::<u64>()?).map(|_| input.get()).collect()
    }
}

impl<T: Saved> Saved for [T; 2] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|item| out.put(item));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        Ok([input.get()?, input.get()?])
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<$($type: Saved),*> Saved for ($($type,)*) {
            fn write(&self, out: &mut Writer) {
                $(out.put(&self.$index);)*
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                Ok(($(input.get::<$type>()?,)*))
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
