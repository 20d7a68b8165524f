//! Matches the keys of JSON objects, in any letter case, with the fields of structs and enums.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::de::{DeserializeSeed, EnumAccess, IntoDeserializer, MapAccess, VariantAccess, Visitor};

use super::read::{Reader, UnknownKeys};
use super::scan::Key;
use crate::Error;
use crate::text::{nearest, quoted};

/// The fields of a struct or the variants of an enum: at most 64.
pub(super) type Names = &'static [&'static str];

/// The keys that name a variant.
const TAGS: [&str; 2] = ["type", "do"];

fn find(word: &str, names: Names) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(word))
}

pub(super) fn keyword(word: &str, names: Names) -> Result<&'static str, Error> {
    let unknown = || Error::new(format_args!("unknown keyword {}; {}", quoted(word), advice(word, names)));
    find(word, names).map(|index| names[index]).ok_or_else(unknown)
}

fn advice(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}

fn given_twice(key: &Key) -> Error {
    Error::new(format_args!("the key {} is given twice; keep one", quoted(&key.text)))
}

/// An object that is being read as a struct. If the struct has an enum with fields, that reads the object again.
pub(super) struct Object<'a> {
    /// Just inside the opening brace.
    start: Reader<'a>,
    keys: Names,
    /// Whether a variant has accounted for the keys that the struct does not have.
    has_variant: bool,
}

/// One pass over an object, which yields the members that are among `keys`.
pub(super) struct Members<'r, 'a> {
    reader: &'r mut Reader<'a>,
    object: Object<'a>,
    keys: Names,
    /// The variant that this pass reads, if it is not the struct's own.
    variant: Option<&'static str>,
    seen: u64,
    current: &'static str,
    /// The first key that the struct lacks. It is a mistake unless a variant has it.
    stray: Option<Key<'a>>,
    ended: bool,
}

impl<'r, 'a> Members<'r, 'a> {
    pub fn open(reader: &'r mut Reader<'a>, keys: Names) -> Result<Self, Error> {
        reader.scanner.open(b'{', "an object")?;
        let object = Object { start: *reader, keys, has_variant: false };
        Ok(Self { reader, object, keys, variant: None, seen: 0, current: "", stray: None, ended: false })
    }

    fn next_known_key(&mut self) -> Result<Option<&'static str>, Error> {
        while let Some(key) = self.reader.scanner.next_key()? {
            if self.reader.unknown_keys == UnknownKeys::Ignore && self.reader.scanner.eat_null() {
                continue;
            }
            if let Some(index) = find(&key.text, self.keys) {
                if self.seen & (1 << index) != 0 {
                    return Err(self.reader.scanner.locate(given_twice(&key), key.start));
                }
                self.seen |= 1 << index;
                return Ok(Some(self.keys[index]));
            }
            self.reader.scanner.skip().map_err(|error| error.under(&key.text))?;
            if self.reader.unknown_keys == UnknownKeys::Ignore {
                continue;
            }
            if self.variant.is_none() {
                self.stray.get_or_insert(key);
            } else if find(&key.text, self.object.keys).is_none() {
                return Err(self.unknown(&key));
            }
        }
        self.ended = true;
        Ok(None)
    }

    /// Reads the struct. A misspelt key is reported before the required key that it leaves missing.
    pub fn visit<V: Visitor<'a>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let value = visitor.visit_map(&mut self);
        match &self.stray {
            // Without its tag, all of a variant's keys are stray, through no fault of theirs.
            Some(key) if value.is_err() && self.unseen_tag().is_some_and(|tag| nearest(&key.text, [tag]).is_none()) => {
                value
            }
            Some(key) if self.ended && !self.object.has_variant => Err(self.unknown(key)),
            _ => value,
        }
    }

    fn unseen_tag(&self) -> Option<&'static str> {
        let index = self.keys.iter().position(|key| TAGS.contains(key))?;
        (self.seen & (1 << index) == 0).then_some(self.keys[index])
    }

    #[cold]
    fn unknown(&self, key: &Key) -> Error {
        let (name, text) = (quoted(&key.text), &key.text);
        let cause = match self.variant {
            Some(variant) => {
                format!("unknown key {name} for `{variant}`; {}", advice(text, &[self.keys, self.object.keys].concat()))
            }
            None => format!("unknown key {name}; {}", advice(text, self.keys)),
        };
        self.reader.scanner.locate(Error::new(cause), key.start)
    }
}

impl<'a> MapAccess<'a> for Members<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(key) = self.next_known_key()? else { return Ok(None) };
        self.current = key;
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let had_variant = self.object.has_variant;
        let value = self.reader.value(seed, Some(&mut self.object));
        // A variant's keys stand beside its tag, so the tag is no part of their place.
        value.map_err(|error| if self.object.has_variant == had_variant { error.under(self.current) } else { error })
    }
}

/// A variant whose name was just read, and the object in which its keys stand.
pub(super) struct Variant<'r, 'a> {
    pub name: &'static str,
    pub holder: &'r mut Object<'a>,
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        seed.deserialize(self.name.into_deserializer()).map(|name| (name, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn struct_variant<V: Visitor<'a>>(self, keys: Names, visitor: V) -> Result<V::Value, Error> {
        self.holder.has_variant = true;
        let mut reader = self.holder.start;
        let object = Object { has_variant: false, ..*self.holder };
        let variant = Some(self.name);
        visitor.visit_map(Members {
            reader: &mut reader,
            object,
            keys,
            variant,
            seen: 0,
            current: "",
            stray: None,
            ended: false,
        })
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, _: S) -> Result<S::Value, Error> {
        Err(Error::new("a variant's fields need names"))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, _: V) -> Result<V::Value, Error> {
        Err(Error::new("a variant's fields need names"))
    }
}

/// The members of an object whose keys are the user's own.
pub(super) struct Entries<'r, 'a> {
    reader: &'r mut Reader<'a>,
    seen: BTreeSet<Cow<'a, str>>,
    current: Cow<'a, str>,
}

impl<'r, 'a> Entries<'r, 'a> {
    pub fn open(reader: &'r mut Reader<'a>) -> Result<Self, Error> {
        reader.scanner.open(b'{', "an object")?;
        Ok(Self { reader, seen: BTreeSet::new(), current: Cow::Borrowed("") })
    }
}

impl<'a> MapAccess<'a> for Entries<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(key) = self.reader.scanner.next_key()? else { return Ok(None) };
        if !self.seen.insert(key.text.clone()) {
            return Err(self.reader.scanner.locate(given_twice(&key), key.start));
        }
        self.current = key.text;
        seed.deserialize(self.current.as_ref().into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.reader.value(seed, None).map_err(|error| error.under(&self.current))
    }
}
