//! Splits JSON text into tokens, passing over comments and trailing commas.

use std::borrow::Cow;
use std::fmt::Display;

use crate::Error;
use crate::text::quoted;

/// The most lists and objects that may be open at once. Real files use under 20; this bounds the stack.
const DEEPEST_NESTING: u32 = 100;

/// A position in JSON text. Copy it to read the same part again.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    depth: u32,
    /// Whether the list or object was opened just now, so that no comma is due.
    fresh: bool,
}

/// The key of an object's member, and the byte at which it starts.
pub(crate) struct Key<'a> {
    pub text: Cow<'a, str>,
    pub start: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, depth: 0, fresh: false }
    }

    /// The byte at which the next token starts.
    pub fn position(&mut self) -> usize {
        self.peek();
        self.at
    }

    pub fn locate(&self, error: Error, byte: usize) -> Error {
        error.at_byte(self.text, byte)
    }

    /// The first byte of the next token.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                b'/' | 0x80.. if self.pass_filler() => {}
                byte => return Some(byte),
            }
        }
    }

    /// Passes a comment, or a space from beyond ASCII such as text pasted from a web page has.
    fn pass_filler(&mut self) -> bool {
        let rest = &self.text[self.at..];
        let length = if rest.starts_with("//") {
            Some(rest.find(['\n', '\r']).unwrap_or(rest.len()))
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map(|end| end + "/**/".len())
        } else {
            rest.chars().next().filter(|first| first.is_whitespace()).map(char::len_utf8)
        };
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    /// Passes the next token if it is this byte.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Enters a list or an object.
    pub fn open(&mut self, bracket: u8, wanted: &str) -> Result<(), Error> {
        if !self.eat(bracket) {
            return Err(self.expected(wanted));
        }
        self.depth += 1;
        self.fresh = true;
        if self.depth > DEEPEST_NESTING {
            return Err(self.error(format_args!("lists and objects are nested more than {DEEPEST_NESTING} deep")));
        }
        Ok(())
    }

    /// Moves to the next item of the open list, or leaves the list and returns false.
    pub fn next_item(&mut self) -> Result<bool, Error> {
        self.next_before(b']', "`,` or `]`")
    }

    /// Moves to the next value of the open object and returns its key, or leaves the object.
    pub fn next_key(&mut self) -> Result<Option<Key<'a>>, Error> {
        if !self.next_before(b'}', "`,` or `}`")? {
            return Ok(None);
        }
        let start = self.at;
        let text = self.string("a key in double quotes")?;
        if self.eat(b':') { Ok(Some(Key { text, start })) } else { Err(self.expected("`:`")) }
    }

    #[inline]
    fn next_before(&mut self, closer: u8, wanted: &str) -> Result<bool, Error> {
        let separated = std::mem::take(&mut self.fresh) || self.eat(b',');
        if self.eat(closer) {
            self.depth -= 1;
            return Ok(false);
        }
        if separated { Ok(true) } else { Err(self.expected(wanted)) }
    }

    pub fn string(&mut self, wanted: &str) -> Result<Cow<'a, str>, Error> {
        if !self.eat(b'"') {
            return Err(self.expected(wanted));
        }
        let opening = self.at - 1;
        let mut text = Cow::Borrowed(self.plain_run());
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => text.to_mut().push(self.escape()?),
                _ => return Err(self.locate(Error::new("this string has no closing quote on its line"), opening)),
            }
            text.to_mut().push_str(self.plain_run());
        }
        self.at += 1;
        Ok(text)
    }

    fn plain_run(&mut self) -> &'a str {
        self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'))
    }

    /// `keep` must treat all bytes beyond ASCII alike, so that the run ends between characters.
    #[inline]
    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(|byte| !keep(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn escape(&mut self) -> Result<char, Error> {
        let character = match self.text.as_bytes().get(self.at + 1) {
            Some(&byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(b'u') => return self.unicode_escape(),
            _ => return Err(self.error(r"unknown escape; write a backslash as `\\`")),
        };
        self.at += 2;
        Ok(character)
    }

    /// Reads `\uXXXX`, or the two of them that make a surrogate pair.
    fn unicode_escape(&mut self) -> Result<char, Error> {
        const LENGTH: usize = r"\uXXXX".len();
        let units = [self.at, self.at + LENGTH].into_iter().map_while(|start| {
            let digits = self.text.get(start..start + LENGTH)?.strip_prefix(r"\u")?;
            u16::from_str_radix(digits, 16).ok()
        });
        let character = char::decode_utf16(units).next().and_then(Result::ok);
        let character = character.ok_or_else(|| self.error(r"this `\u` escape does not give a whole character"))?;
        self.at += LENGTH * character.len_utf16();
        Ok(character)
    }

    /// Reads a number or a bare word such as `true`, which `parse` gives a meaning to.
    #[inline]
    pub fn word<T>(&mut self, wanted: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Error> {
        let start = self.position();
        parse(self.take_while(is_in_word)).ok_or_else(|| {
            self.at = start;
            self.expected(wanted)
        })
    }

    pub fn eat_null(&mut self) -> bool {
        matches!(self.peek(), Some(b'n' | b'N'))
            && self.word("null", |word| word.eq_ignore_ascii_case("null").then_some(())).is_ok()
    }

    /// Passes one value of any kind.
    pub fn skip(&mut self) -> Result<(), Error> {
        match self.peek() {
            Some(b'"') => drop(self.string("a string")?),
            Some(b'[') => {
                self.open(b'[', "a list")?;
                while self.next_item()? {
                    self.skip()?;
                }
            }
            Some(b'{') => {
                self.open(b'{', "an object")?;
                while self.next_key()?.is_some() {
                    self.skip()?;
                }
            }
            _ => self.word("a value", |word| (!word.is_empty()).then_some(()))?,
        }
        Ok(())
    }

    #[cold]
    pub fn error(&self, cause: impl Display) -> Error {
        self.locate(Error::new(cause), self.at)
    }

    /// Says what should have come next, and what came instead.
    #[cold]
    pub fn expected(&mut self, wanted: &str) -> Error {
        let next = self.peek();
        let mut ahead = *self;
        let found = match next {
            None => return self.error(format_args!("the file ends too early; expected {wanted}")),
            Some(b'[') => "a list".to_owned(),
            Some(b'{') => "an object".to_owned(),
            Some(b'/') if self.text[self.at..].starts_with("/*") => "a comment with no closing `*/`".to_owned(),
            Some(b'"') => match ahead.string("a string") {
                Ok(text) => format!("the string {}", quoted(&text)),
                Err(error) => return error,
            },
            Some(byte) if is_in_word(byte) => quoted(ahead.take_while(is_in_word)),
            Some(_) => quoted(&self.text[self.at..].chars().take(1).collect::<String>()),
        };
        self.error(format_args!("expected {wanted}, but found {found}"))
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.')
}
