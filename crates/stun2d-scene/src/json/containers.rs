//! Hands the items of a list and the members of an object to serde, each with its rule.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Display;

use jsonc_parser::tokens::Token;
use serde::de::{self, DeserializeSeed, Visitor};

use super::fault::{Fault, advice, find, missing};
use super::read::Reader;
use super::rule::{ANY, Choice, Rule};
use crate::text::quoted;

/// The most memory that the items of one list may take. An empty object of two bytes can stand for hundreds.
const LARGEST_LIST_BYTES: usize = 1 << 30;

/// The least that an object counts toward that limit, because serde's buffer hides the size that it will have.
const OBJECT_BYTES: usize = 200;

/// The list that starts at byte `start`.
pub(super) struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    rule: &'r Rule,
    start: usize,
    count: usize,
}

impl<'r, 'a> Items<'r, 'a> {
    pub fn new(reader: &'r mut Reader<'a>, rule: &'r Rule, start: usize) -> Self {
        Self { reader, rule, start, count: 0 }
    }

    pub fn visit<V: Visitor<'a>>(mut self, visitor: V) -> Result<V::Value, Fault> {
        let list = visitor.visit_seq(&mut self)?;
        self.close().map(|()| list)
    }

    /// The rule of the next item, unless the list ends.
    fn next_rule(&mut self, item_bytes: usize) -> Result<Option<&'r Rule>, Fault> {
        while self.reader.is_at_omitted_object() {
            self.reader.tokens.skip_value();
        }
        let (count, is_at_close) = (self.count, self.reader.tokens.is_at_close());
        match self.rule.length {
            Some(length) if is_at_close && count < length => {
                return Err(self.wrong_length(length, format_args!("a list of {count}")));
            }
            length if is_at_close || length == Some(count) => return Ok(None),
            _ => self.count += 1,
        }
        let least_bytes = if self.reader.tokens.next == Some(Token::OpenBrace) { OBJECT_BYTES } else { 0 };
        if count.saturating_mul(item_bytes.max(least_bytes)) > LARGEST_LIST_BYTES {
            return Err(Fault::at(
                self.start,
                format_args!("this list is too long, at over {count} items; split it up"),
            ));
        }
        Ok(Some(self.rule.items.get(count).or(self.rule.items.last()).unwrap_or(&ANY)))
    }

    fn close(self) -> Result<(), Fault> {
        if !self.reader.tokens.is_at_close() {
            return Err(self.wrong_length(self.count, "a longer one"));
        }
        self.reader.tokens.advance();
        Ok(())
    }

    fn wrong_length(&self, wanted: usize, found: impl Display) -> Fault {
        Fault::at(self.start, format_args!("expected a list of {wanted}, but found {found}"))
    }
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.next_rule(size_of::<S::Value>())?.map(|rule| self.reader.value(seed, rule)).transpose()
    }

    /// Most bodies have one shape, and a `Vec` left to itself would make room for four.
    fn size_hint(&self) -> Option<usize> {
        Some(self.rule.length.unwrap_or(1))
    }
}

/// The object that starts at byte `start`.
pub(super) struct Members<'r, 'a> {
    reader: &'r mut Reader<'a>,
    rule: &'r Rule,
    /// The fields of a struct that has no rule.
    fields: Option<&'r [&'r str]>,
    variant: Option<&'r str>,
    start: usize,
    /// A bit for each of the rule's keys, or of the fields, that has been read.
    seen: u128,
    free_keys: BTreeSet<Cow<'a, str>>,
    /// The rule of the value whose key was read last.
    next: &'r Rule,
}

enum Key<'r, 'a> {
    Written(&'a str),
    Mended(Cow<'r, str>),
}

impl<'r, 'a: 'r> Members<'r, 'a> {
    /// `fields` are those of the struct that is being read. They count where there is no rule.
    pub fn new(
        reader: &'r mut Reader<'a>,
        mut rule: &'r Rule,
        fields: Option<&'r [&'r str]>,
        start: usize,
    ) -> Result<Self, Fault> {
        let mut variant = None;
        while let Some(choice) = &rule.choice
            && let Some((name, chosen)) = reader.variant(start, choice)?
        {
            (variant, rule) = (Some(name.as_str()), chosen);
        }
        let fields = fields.filter(|_| rule.types.is_empty());
        Ok(Self { reader, rule, fields, variant, start, seen: 0, free_keys: BTreeSet::new(), next: &ANY })
    }

    fn next_key(&mut self) -> Result<Option<Key<'r, 'a>>, Fault> {
        loop {
            let byte = self.reader.tokens.start();
            let Some(written) = self.reader.tokens.key() else { break };
            let is_omitted = self.reader.is_at_omitted_object();
            match (self.proper_key(written.clone(), byte)?.filter(|_| !is_omitted), written) {
                (None, _) => _ = self.reader.tokens.skip_value(),
                (Some(key), Cow::Borrowed(written)) if key == written => return Ok(Some(Key::Written(written))),
                (Some(key), _) => return Ok(Some(Key::Mended(key))),
            }
        }
        match self.rule.keys.iter().enumerate().find(|(index, key)| key.is_required && self.seen & (1 << index) == 0) {
            Some((_, key)) => Err(Fault::at(self.start, missing(&key.name))),
            None => Ok(None),
        }
    }

    /// The key as serde knows it, unless it counts as left out.
    fn proper_key(&mut self, key: Cow<'a, str>, byte: usize) -> Result<Option<Cow<'r, str>>, Fault> {
        let is_null = self.reader.tokens.next == Some(Token::Null);
        let known = match self.fields {
            Some(_) if is_null => return Ok(None),
            Some(fields) => find(&key, fields.iter().copied()).map(|index| (index, fields[index], &ANY)),
            None => find(&key, self.known_keys())
                .map(|index| (index, self.rule.keys[index].name.as_str(), &self.rule.keys[index].rule)),
        };
        let is_new = match known {
            Some((index, ..)) => self.seen & (1 << index) == 0,
            None if self.fields.is_some() => true,
            None if self.rule.has_free_keys => self.free_keys.insert(key.clone()),
            None => return Err(self.unknown(&key, byte)),
        };
        if !is_new {
            return Err(Fault::at(byte, format_args!("the key {} is given twice; keep one", quoted(&key))));
        }
        let Some((index, name, rule)) = known else {
            self.next = &ANY;
            return Ok(Some(key));
        };
        self.seen |= 1 << index;
        self.next = rule;
        Ok((!is_null || self.rule.keys[index].is_required).then_some(Cow::Borrowed(name)))
    }

    fn known_keys(&self) -> impl Iterator<Item = &'r str> + Clone + use<'r> {
        self.rule.keys.iter().map(|key| key.name.as_str())
    }

    #[cold]
    fn unknown(&self, key: &str, byte: usize) -> Fault {
        // If the rule still has a choice, the tag is absent, and that is what is wrong with a variant's key.
        if let Some(Choice { tag, variants }) = &self.rule.choice
            && variants.iter().flat_map(|(_, rule)| &rule.keys).any(|known| known.name.eq_ignore_ascii_case(key))
        {
            return Fault::at(self.start, missing(tag));
        }
        let owner = self.variant.map(|variant| format!(" for `{variant}`")).unwrap_or_default();
        Fault::at(byte, format_args!("unknown key {}{owner}; {}", quoted(key), advice(key, self.known_keys())))
    }
}

impl<'r, 'a: 'r> de::MapAccess<'a> for Members<'r, 'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(key) = Members::next_key(self)? else { return Ok(None) };
        match key {
            // serde's buffer holds a key that is borrowed from the text without copying it.
            Key::Written(key) => seed.deserialize(de::value::BorrowedStrDeserializer::new(key)),
            Key::Mended(key) => seed.deserialize(de::value::StrDeserializer::new(&key)),
        }
        .map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.reader.value(seed, self.next)
    }
}
