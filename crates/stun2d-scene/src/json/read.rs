//! Hands JSON tokens to serde, with keys and keywords in their proper case and numbers in their proper type.
//!
//! serde's `flatten` and `tag` copy an object into a buffer before they look at it, and then no longer know where a
//! value stood. So every token is checked against its [`Rule`] on its way into that buffer.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::marker::PhantomData;

use jsonc_parser::tokens::Token;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::fault::{Fault, advice, error_at, find, keyword, missing, not_finite, too_deep, wrong_type};
use super::rule::{ANY, Choice, Rule, Type};
use super::tokens::{DEEPEST_NESTING, Tokens, check_syntax};
use crate::Error;
use crate::text::quoted;

/// The most memory that the items of one list may take. An empty object of two bytes can stand for hundreds.
const LARGEST_LIST_BYTES: usize = 1 << 30;

/// The least that an object counts toward that limit, because serde's buffer hides the size that it will have.
const OBJECT_BYTES: usize = 200;

/// Reads the value that fills `text` from byte `start` on, in a format of which we know only a part.
/// Structs ignore unknown keys, and keys whose value is null.
pub(crate) fn read<T: DeserializeOwned>(text: &str, start: usize) -> Result<T, Error> {
    let text = check_syntax(text, start)?;
    let read = Reader::new(&text, start, usize::MAX).value(PhantomData, &ANY);
    read.map_err(|fault| error_at(&text, start, fault.byte.unwrap_or(start), &fault.cause))
}

/// Reads the value that fills `text` from byte `start` on, and refuses all that `rule` does not allow.
/// An optional key whose value is null counts as left out.
pub(crate) fn read_by_rule<T: DeserializeOwned>(text: &str, start: usize, rule: &Rule) -> Result<T, Error> {
    let text = check_syntax(text, start)?;
    let mut reader = Reader::new(&text, start, usize::MAX);
    reader.value(PhantomData, rule).map_err(|fault| {
        // An error from `try_from` inside a buffer points at the whole buffered object. The true place is the first
        // inner object that is needed to cause it, and a binary search finds that one.
        let outer = fault.byte.unwrap_or(start);
        let mut suspects = vec![outer];
        let mut tokens = Tokens::new(&text, outer);
        while fault.is_from_serde && tokens.advance().is_some() && tokens.start() < reader.tokens.start() {
            suspects.extend((tokens.next == Some(Token::OpenBrace)).then(|| tokens.start()));
        }
        let is_innocent = |&last_object: &usize| {
            let read = Reader::new(&text, start, last_object).value(PhantomData::<T>, rule);
            read.err().is_none_or(|other| other.cause != fault.cause)
        };
        let culprit = suspects[suspects[..suspects.len() - 1].partition_point(is_innocent)];
        error_at(&text, start, culprit, &fault.cause)
    })
}

/// Reads `4`, `4.0` or `4e0`. One too large for any type saturates.
pub(crate) fn whole_number(word: &str) -> Option<i128> {
    let digits = word.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    let exact = digits.map_or(word, |(digits, _)| digits).parse().ok();
    exact.or_else(|| word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i128))
}

struct Reader<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// Objects that start after this byte are left out, in the search for the place of an error.
    last_object: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, start: usize, last_object: usize) -> Self {
        Self { text, tokens: Tokens::new(text, start), last_object }
    }

    fn value<S: DeserializeSeed<'a>>(&mut self, seed: S, rule: &Rule) -> Result<S::Value, Fault> {
        let start = self.tokens.start();
        seed.deserialize(Value { reader: self, rule })
            .map_err(|fault| Fault { byte: fault.byte.or(Some(start)), ..fault })
    }

    fn is_at_omitted_object(&self) -> bool {
        self.tokens.start() > self.last_object && self.tokens.next == Some(Token::OpenBrace)
    }

    /// Looks ahead for the tag of the object at byte `start`, and returns the variant that it names.
    fn variant<'r>(&self, start: usize, choice: &'r Choice) -> Result<Option<&'r (String, Rule)>, Fault> {
        let mut ahead = Tokens::new(self.text, start);
        ahead.advance();
        while let Some(key) = ahead.key() {
            if key.eq_ignore_ascii_case(&choice.tag) {
                let names = choice.variants.iter().map(|(name, _)| name.as_str());
                return match ahead.next.as_ref().unwrap_or(&Token::Null) {
                    Token::String(word) => Ok(Some(&choice.variants[keyword(word, ahead.start(), names)?])),
                    other => Err(wrong_type(ahead.start(), &[Type::String], other)),
                };
            }
            ahead.skip_value();
        }
        Ok(None)
    }
}

/// The next value.
struct Value<'r, 'a> {
    reader: &'r mut Reader<'a>,
    rule: &'r Rule,
}

impl<'a> Value<'_, 'a> {
    /// `asked` is the type that serde asks for, and `fields` are those of a struct. Both count where there is no rule.
    fn visit<V: Visitor<'a>>(self, asked: &[Type], fields: Option<&[&str]>, visitor: V) -> Result<V::Value, Fault> {
        let Self { reader, mut rule } = self;
        let types = if rule.types.is_empty() { asked } else { &rule.types };
        let allows = |found| types.is_empty() || types.contains(&found);
        let start = reader.tokens.start();
        match reader.tokens.advance().unwrap_or(Token::Null) {
            _ if reader.tokens.depth > DEEPEST_NESTING => Err(Fault::at(start, too_deep())),
            Token::Null if allows(Type::Null) => visitor.visit_unit(),
            Token::Boolean(truth) if allows(Type::Bool) => visitor.visit_bool(truth),
            Token::Number(digits) => visit_number(digits, start, types, visitor),
            Token::String(word) if !rule.keywords.is_empty() => {
                visitor.visit_str(&rule.keywords[keyword(&word, start, rule.keywords.iter().map(String::as_str))?])
            }
            Token::String(Cow::Borrowed(text)) if allows(Type::String) => visitor.visit_borrowed_str(text),
            Token::String(Cow::Owned(text)) if allows(Type::String) => visitor.visit_string(text),
            Token::OpenBracket if allows(Type::List) => {
                let mut items = Items { reader, rule, start, count: 0 };
                let list = visitor.visit_seq(&mut items)?;
                if !items.reader.tokens.is_at_close() {
                    return Err(items.wrong_length(items.count, "a longer one"));
                }
                reader.tokens.advance();
                Ok(list)
            }
            Token::OpenBrace if allows(Type::Object) => {
                let mut variant = None;
                while let Some(choice) = &rule.choice
                    && let Some((name, chosen)) = reader.variant(start, choice)?
                {
                    (variant, rule) = (Some(name.as_str()), chosen);
                }
                let fields = fields.filter(|_| rule.types.is_empty());
                let free_keys = BTreeSet::new();
                visitor.visit_map(Members { reader, rule, fields, variant, start, seen: 0, free_keys, next: &ANY })
            }
            other => Err(wrong_type(start, types, &other)),
        }
    }
}

/// Parses the digits once, straight into the type that will hold them. A detour through `f64` would round twice.
fn visit_number<'a, V: Visitor<'a>>(digits: &str, byte: usize, types: &[Type], visitor: V) -> Result<V::Value, Fault> {
    let mismatch = || wrong_type(byte, types, &Token::Number(digits));
    let mut numeric = types.iter().filter(|it| matches!(it, Type::Integer { .. } | Type::F32 | Type::F64));
    match (numeric.next(), numeric.next()) {
        (Some(Type::F32), None) => match digits.parse::<f32>() {
            Ok(number) if number.is_finite() => visitor.visit_f32(number),
            _ => Err(Fault::at(byte, not_finite(digits))),
        },
        (Some(&Type::Integer { min, max }), None) => match whole_number(digits).ok_or_else(mismatch)? {
            number if number < min.into() || number > max.into() => {
                Err(Fault::at(byte, format_args!("{} is not between {min} and {max}", quoted(digits))))
            }
            number @ ..0 => visitor.visit_i64(number as i64),
            number => visitor.visit_u64(number as u64),
        },
        (None, _) if !types.is_empty() => Err(mismatch()),
        _ => match digits.parse() {
            Ok(number) if types != [Type::F64] => visitor.visit_i64(number),
            _ => visitor.visit_f64(digits.parse().map_err(|_| mismatch())?),
        },
    }
}

macro_rules! ask_for {
    ($($method:ident: $type:expr,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.visit(&[$type], None, visitor)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Value<'_, 'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.visit(&[], None, visitor)
    }

    ask_for! {
        deserialize_bool: Type::Bool,
        deserialize_i32: Type::Integer { min: i32::MIN.into(), max: i32::MAX as u64 },
        deserialize_i64: Type::Integer { min: i64::MIN, max: i64::MAX as u64 },
        deserialize_u32: Type::Integer { min: 0, max: u32::MAX.into() },
        deserialize_u64: Type::Integer { min: 0, max: u64::MAX },
        deserialize_f32: Type::F32,
        deserialize_f64: Type::F64,
        deserialize_string: Type::String,
        deserialize_seq: Type::List,
        deserialize_map: Type::Object,
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.visit(&[Type::Object], Some(fields), visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.reader.tokens.next == Some(Token::Null) {
            self.deserialize_any(visitor)
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_enum(String::deserialize(self)?.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let start = self.reader.tokens.start();
        if self.reader.tokens.skip_value() > DEEPEST_NESTING {
            Err(Fault::at(start, too_deep()))
        } else {
            visitor.visit_unit()
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 u8 u16 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

/// The list that starts at byte `start`.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    rule: &'r Rule,
    start: usize,
    count: usize,
}

impl Items<'_, '_> {
    fn wrong_length(&self, wanted: usize, found: impl Display) -> Fault {
        Fault::at(self.start, format_args!("expected a list of {wanted}, but found {found}"))
    }
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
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
        if count.saturating_mul(size_of::<S::Value>().max(least_bytes)) > LARGEST_LIST_BYTES {
            return Err(Fault::at(
                self.start,
                format_args!("this list is too long, at over {count} items; split it up"),
            ));
        }
        self.reader.value(seed, self.rule.items.get(count).or(self.rule.items.last()).unwrap_or(&ANY)).map(Some)
    }

    /// Most bodies have one shape, and a `Vec` left to itself would make room for four.
    fn size_hint(&self) -> Option<usize> {
        Some(self.rule.length.unwrap_or(1))
    }
}

/// The object that starts at byte `start`.
struct Members<'r, 'a> {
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

impl<'r, 'a: 'r> Members<'r, 'a> {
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
        loop {
            let byte = self.reader.tokens.start();
            let Some(written) = self.reader.tokens.key() else { break };
            let is_omitted = self.reader.is_at_omitted_object();
            let Some(key) = self.proper_key(written.clone(), byte)?.filter(|_| !is_omitted) else {
                self.reader.tokens.skip_value();
                continue;
            };
            // serde's buffer holds a key that is borrowed from the text without copying it.
            return match (key, written) {
                (key, Cow::Borrowed(written)) if key == written => {
                    seed.deserialize(de::value::BorrowedStrDeserializer::new(written))
                }
                (key, _) => seed.deserialize(key.into_deserializer()),
            }
            .map(Some);
        }
        match self.rule.keys.iter().enumerate().find(|(index, key)| key.is_required && self.seen & (1 << index) == 0) {
            Some((_, key)) => Err(Fault::at(self.start, missing(&key.name))),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.reader.value(seed, self.next)
    }
}
