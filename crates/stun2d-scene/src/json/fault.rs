//! The words and the places of errors in JSON.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

use jsonc_parser::tokens::Token;
use serde::de;

use super::rule::Type;
use super::tokens::{DEEPEST_NESTING, Tokens};
use crate::Error;
use crate::text::{nearest, quoted};

/// An error that knows only its byte. The path is worked out once, by [`error_at`].
#[derive(Debug)]
pub(super) struct Fault {
    pub cause: String,
    /// `None` until the reader points it at the start of the value that was being read.
    pub byte: Option<usize>,
    pub is_from_serde: bool,
}

impl Fault {
    #[cold]
    pub fn at(byte: usize, cause: impl Display) -> Self {
        Self { cause: cause.to_string(), byte: Some(byte), is_from_serde: false }
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), byte: None, is_from_serde: true }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(missing(key))
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

pub(super) fn missing(key: &str) -> String {
    format!("the key `{key}` is missing")
}

/// The index of `word` among the known words, in any letter case.
pub(super) fn find<'k>(word: &str, mut known: impl Iterator<Item = &'k str>) -> Option<usize> {
    known.position(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn advice<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> String {
    match nearest(word, known.clone()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected one of: {}", Vec::from_iter(BTreeSet::from_iter(known)).join(", ")),
    }
}

pub(super) fn keyword<'k>(
    word: &str,
    byte: usize,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Result<usize, Fault> {
    let index = find(word, known.clone());
    index.ok_or_else(|| Fault::at(byte, format_args!("unknown keyword {}; {}", quoted(word), advice(word, known))))
}

#[cold]
pub(super) fn wrong_type(byte: usize, wanted: &[Type], found: &Token) -> Fault {
    let wanted = match wanted.iter().find(|&&wanted| wanted != Type::Null) {
        Some(Type::Bool) => "true or false",
        Some(Type::Integer { .. }) => "a whole number",
        Some(Type::F32 | Type::F64) => "a number",
        Some(Type::String) => "a string in double quotes",
        Some(Type::List) => "a list",
        Some(Type::Object) => "an object",
        Some(Type::Null) | None => "a value",
    };
    let found = match found {
        Token::OpenBracket => "a list".to_owned(),
        Token::OpenBrace => "an object".to_owned(),
        Token::String(text) => format!("the string {}", quoted(text)),
        other => quoted(other.as_str()),
    };
    Fault::at(byte, format_args!("expected {wanted}, but found {found}"))
}

pub(super) fn too_deep() -> String {
    format!("lists and objects are nested more than {DEEPEST_NESTING} deep")
}

pub(super) fn not_finite(number: &str) -> String {
    format!("{} is not a finite number within ±{:.1e}", quoted(number), f32::MAX)
}

/// An error with the line, the column and the path of `byte`. The path of a key is that of the object that holds it.
pub(super) fn error_at(text: &str, start: usize, byte: usize, cause: &str) -> Error {
    enum Step<'a> {
        Index(usize),
        Key(Option<Cow<'a, str>>),
    }

    let mut path = Vec::new();
    let mut tokens = Tokens::new(text, start);
    while tokens.start() < byte && tokens.depth <= DEEPEST_NESTING {
        match (tokens.advance(), path.last_mut()) {
            (None, _) => break,
            (Some(Token::OpenBracket), _) => path.push(Step::Index(0)),
            (Some(Token::OpenBrace), _) => path.push(Step::Key(None)),
            (Some(Token::String(text)), Some(Step::Key(key @ None))) => *key = Some(text),
            // A value has ended.
            _ => {
                path.truncate(tokens.depth);
                match path.last_mut() {
                    Some(Step::Index(index)) => *index += 1,
                    Some(Step::Key(key)) => *key = None,
                    None => {}
                }
            }
        }
    }
    path.iter().rfold(Error::new(cause).at_byte(text, byte), |error, step| match step {
        Step::Index(index) => error.in_item("", *index),
        Step::Key(Some(key)) => error.under(key),
        Step::Key(None) => error,
    })
}
