//! Hands JSON tokens to serde, with keys and keywords in their proper case and numbers in their proper type.
//!
//! serde's `flatten` and `tag` copy an object into a buffer before they look at it, and then no longer know where a
//! value stood. So every token is checked against its [`Rule`] on its way into that buffer.

use std::borrow::Cow;
use std::marker::PhantomData;

use jsonc_parser::tokens::Token;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, IntoDeserializer, Unexpected, Visitor};

use super::containers::{Items, Members};
use super::fault::{Fault, error_at, keyword, not_finite, too_deep, wrong_type};
use super::rule::{ANY, Choice, Rule, Type};
use super::tokens::{DEEPEST_NESTING, Tokens, check_syntax};
use crate::Error;
use crate::text::quoted;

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

pub(super) struct Reader<'a> {
    text: &'a str,
    pub tokens: Tokens<'a>,
    /// Objects that start after this byte are left out, in the search for the place of an error.
    last_object: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, start: usize, last_object: usize) -> Self {
        Self { text, tokens: Tokens::new(text, start), last_object }
    }

    pub fn value<S: DeserializeSeed<'a>>(&mut self, seed: S, rule: &Rule) -> Result<S::Value, Fault> {
        let start = self.tokens.start();
        seed.deserialize(Value { reader: self, rule })
            .map_err(|fault| Fault { byte: fault.byte.or(Some(start)), ..fault })
    }

    pub fn is_at_omitted_object(&self) -> bool {
        self.tokens.start() > self.last_object && self.tokens.next == Some(Token::OpenBrace)
    }

    /// Looks ahead for the tag of the object at byte `start`, and returns the variant that it names.
    pub fn variant<'r>(&self, start: usize, choice: &'r Choice) -> Result<Option<&'r (String, Rule)>, Fault> {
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

/// A value that its rule allows. Of a list or an object, only the bracket has been read.
enum Found<'r, 'a> {
    Null,
    Bool(bool),
    Number(Number),
    Keyword(&'r str),
    Text(Cow<'a, str>),
    List(Items<'r, 'a>),
    Object(Members<'r, 'a>),
}

enum Number {
    F32(f32),
    F64(f64),
    Signed(i64),
    Unsigned(u64),
}

impl<'r, 'a> Value<'r, 'a> {
    /// `asked` is the type that serde asks for, and `fields` are those of a struct. Both count where there is no rule.
    ///
    /// It knows no visitor, so it is compiled once, and not once for each type that is read.
    fn find(self, asked: &[Type], fields: Option<&'r [&'r str]>) -> Result<Found<'r, 'a>, Fault> {
        let Self { reader, rule } = self;
        let types = if rule.types.is_empty() { asked } else { &rule.types };
        let allows = |found| types.is_empty() || types.contains(&found);
        let start = reader.tokens.start();
        Ok(match reader.tokens.advance().unwrap_or(Token::Null) {
            _ if reader.tokens.depth > DEEPEST_NESTING => return Err(Fault::at(start, too_deep())),
            Token::Null if allows(Type::Null) => Found::Null,
            Token::Boolean(truth) if allows(Type::Bool) => Found::Bool(truth),
            Token::Number(digits) => Found::Number(parse_number(digits, start, types)?),
            Token::String(word) if !rule.keywords.is_empty() => {
                Found::Keyword(&rule.keywords[keyword(&word, start, rule.keywords.iter().map(String::as_str))?])
            }
            Token::String(text) if allows(Type::String) => Found::Text(text),
            Token::OpenBracket if allows(Type::List) => Found::List(Items::new(reader, rule, start)),
            Token::OpenBrace if allows(Type::Object) => Found::Object(Members::new(reader, rule, fields, start)?),
            other => return Err(wrong_type(start, types, &other)),
        })
    }
}

impl<'a> Found<'_, 'a> {
    fn visit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Bool(truth) => visitor.visit_bool(truth),
            Self::Number(Number::F32(number)) => visitor.visit_f32(number),
            Self::Number(Number::F64(number)) => visitor.visit_f64(number),
            Self::Number(Number::Signed(number)) => visitor.visit_i64(number),
            Self::Number(Number::Unsigned(number)) => visitor.visit_u64(number),
            Self::Keyword(word) => visitor.visit_str(word),
            Self::Text(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Self::Text(Cow::Owned(text)) => visitor.visit_string(text),
            Self::List(items) => items.visit(visitor),
            Self::Object(members) => visitor.visit_map(members),
        }
    }

    /// This and the next leave the visitor's other methods out of the program.
    fn visit_list<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Self::List(items) = self { items.visit(visitor) } else { Err(self.instead_of(&visitor)) }
    }

    fn visit_object<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Self::Object(members) = self { visitor.visit_map(members) } else { Err(self.instead_of(&visitor)) }
    }

    #[cold]
    fn instead_of(self, expected: &dyn de::Expected) -> Fault {
        let found = match &self {
            Self::Null => Unexpected::Unit,
            &Self::Bool(truth) => Unexpected::Bool(truth),
            Self::Number(_) => Unexpected::Other("a number"),
            Self::Keyword(word) => Unexpected::Str(word),
            Self::Text(text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Object(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, expected)
    }
}

/// Parses the digits once, straight into the type that will hold them. A detour through `f64` would round twice.
fn parse_number(digits: &str, byte: usize, types: &[Type]) -> Result<Number, Fault> {
    let mismatch = || wrong_type(byte, types, &Token::Number(digits));
    let mut numeric = types.iter().filter(|it| matches!(it, Type::Integer { .. } | Type::F32 | Type::F64));
    match (numeric.next(), numeric.next()) {
        (Some(Type::F32), None) => match digits.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Number::F32(number)),
            _ => Err(Fault::at(byte, not_finite(digits))),
        },
        (Some(&Type::Integer { min, max }), None) => match whole_number(digits).ok_or_else(mismatch)? {
            number if number < min.into() || number > max.into() => {
                Err(Fault::at(byte, format_args!("{} is not between {min} and {max}", quoted(digits))))
            }
            number @ ..0 => Ok(Number::Signed(number as i64)),
            number => Ok(Number::Unsigned(number as u64)),
        },
        (None, _) if !types.is_empty() => Err(mismatch()),
        _ => match digits.parse() {
            Ok(number) if types != [Type::F64] => Ok(Number::Signed(number)),
            _ => digits.parse().map(Number::F64).map_err(|_| mismatch()),
        },
    }
}

macro_rules! ask_for {
    ($($method:ident: $type:expr,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.find(&[$type], None)?.visit(visitor)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Value<'_, 'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.find(&[], None)?.visit(visitor)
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
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.find(&[Type::List], None)?.visit_list(visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.find(&[Type::Object], None)?.visit_object(visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.find(&[Type::Object], Some(fields))?.visit_object(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.reader.tokens.next == Some(Token::Null) {
            self.find(&[], None)?;
            visitor.visit_none()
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
        i8 i16 u8 u16 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }
}
