//! Reads JSON values straight into serde types, with no tree in between.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::Scanner;
use super::keys::{Entries, Members, Names, Object, Variant, keyword};
use crate::Error;
use crate::text::quoted;

/// The most memory that the items of one list may take. An empty object of two bytes can stand for hundreds.
const LARGEST_LIST_BYTES: usize = 1 << 30;

/// What to do about a key that the type does not have. Where such keys are ignored, so is any whose value is null.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnknownKeys {
    Refuse,
    Ignore,
}

/// Reads the one value that fills `text` from byte `start` on.
pub(crate) fn read<'a, T: Deserialize<'a>>(text: &'a str, start: usize, unknown_keys: UnknownKeys) -> Result<T, Error> {
    let mut reader = Reader { scanner: Scanner::new(text, start), unknown_keys };
    let value = reader.value(std::marker::PhantomData, None)?;
    // A file that is also a script ends as a statement does.
    if start > 0 {
        reader.scanner.eat(b';');
    }
    match reader.scanner.peek() {
        None => Ok(value),
        Some(_) => Err(reader.scanner.expected("the end of the file")),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub scanner: Scanner<'a>,
    pub unknown_keys: UnknownKeys,
}

impl<'a> Reader<'a> {
    /// Reads the next value. An error that does not say where it is points at the value's start.
    pub fn value<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
        holder: Option<&mut Object<'a>>,
    ) -> Result<S::Value, Error> {
        let start = self.scanner.position();
        seed.deserialize(Value { reader: self, holder }).map_err(|error| self.scanner.locate(error, start))
    }
}

/// The next value, and the object that holds it.
struct Value<'r, 'a> {
    reader: &'r mut Reader<'a>,
    holder: Option<&'r mut Object<'a>>,
}

impl Value<'_, '_> {
    fn float<T: FromStr + Into<f64> + Copy>(self, largest: T) -> Result<T, Error> {
        let (word, value) = self.reader.scanner.word("a number", |word| Some((word, word.parse::<T>().ok()?)))?;
        if value.into().is_finite() {
            return Ok(value);
        }
        Err(Error::new(format_args!("{} is not a finite number within ±{:.1e}", quoted(word), largest.into())))
    }

    fn integer<T: TryFrom<i128> + Display>(self, least: T, most: T) -> Result<T, Error> {
        let (word, value) = self.reader.scanner.word("a whole number", |word| Some((word, whole_number(word)?)))?;
        let out_of_range = |_| Error::new(format_args!("{} is not between {least} and {most}", quoted(word)));
        T::try_from(value).map_err(out_of_range)
    }
}

/// Reads `4`, `4.0` or `4e0`. One too large for any type saturates.
pub(crate) fn whole_number(word: &str) -> Option<i128> {
    let digits = word.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    let exact = digits.map_or(word, |(digits, _)| digits).parse().ok();
    exact.or_else(|| word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i128))
}

fn truth(word: &str) -> Option<bool> {
    let is_true = word.eq_ignore_ascii_case("true");
    (is_true || word.eq_ignore_ascii_case("false")).then_some(is_true)
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.integer(<$type>::MIN, <$type>::MAX)?)
        }
    )*};
}

impl<'a> Deserializer<'a> for Value<'_, 'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let scanner = &mut self.reader.scanner;
        match scanner.peek() {
            Some(b'"') => self.deserialize_str(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'{') => self.deserialize_map(visitor),
            Some(b't' | b'T' | b'f' | b'F') => self.deserialize_bool(visitor),
            _ if scanner.eat_null() => visitor.visit_unit(),
            _ => match { *scanner }.word("a value", |word| Some(word.parse::<i64>().is_ok()))? {
                true => self.deserialize_i64(visitor),
                false => self.deserialize_f64(visitor),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.reader.scanner.word("true or false", truth)?)
    }

    integers! {
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(self.float(f32::MAX)?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.float(f64::MAX)?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.reader.scanner.string("a string in double quotes")? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.reader.scanner.eat_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.reader.scanner.open(b'[', "a list")?;
        visitor.visit_seq(Items { reader: self.reader, index: 0 })
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.reader.scanner.open(b'[', "a list such as [1, 2]")?;
        let value = visitor.visit_seq(Items { reader: self.reader, index: 0 })?;
        match self.reader.scanner.next_item()? {
            true => Err(Error::new(format_args!("expected a list of {length}, but found a longer one"))),
            false => Ok(value),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(Entries::open(self.reader)?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, keys: Names, visitor: V) -> Result<V::Value, Error> {
        Members::open(self.reader, keys)?.visit(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, Error> {
        let name = keyword(&self.reader.scanner.string("a keyword in double quotes")?, names)?;
        match self.holder {
            Some(holder) => visitor.visit_enum(Variant { name, holder }),
            None => visitor.visit_enum(name.into_deserializer()),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.reader.scanner.skip()?;
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 u8 u16 char bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    index: usize,
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if !self.reader.scanner.next_item()? {
            return Ok(None);
        }
        if self.index * size_of::<S::Value>() > LARGEST_LIST_BYTES {
            return Err(Error::new(format_args!("this list is too long, at over {} items; split it up", self.index)));
        }
        let item = self.reader.value(seed, None).map_err(|error| error.in_item("", self.index))?;
        self.index += 1;
        Ok(Some(item))
    }

    /// Most bodies have one shape, and a `Vec` left to itself would make room for four.
    fn size_hint(&self) -> Option<usize> {
        Some(1)
    }
}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn invalid_type(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Unit => "`null`".to_owned(),
            de::Unexpected::Seq => "a list".to_owned(),
            de::Unexpected::Map => "an object".to_owned(),
            de::Unexpected::Str(text) => format!("the string {}", quoted(text)),
            other => other.to_string(),
        };
        Self::new(format_args!("expected {wanted}, but found {found}"))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format_args!("the key `{key}` is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::new(format_args!("the key `{key}` is given twice; keep one"))
    }

    fn invalid_length(length: usize, wanted: &dyn de::Expected) -> Self {
        Self::new(format_args!("expected {wanted}, but found a list of {length}"))
    }
}
