//! Checks the syntax of JSON text with `jsonc-parser`, and steps through its tokens.

use std::borrow::Cow;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ScannerOptions};
use serde::de::IgnoredAny;

use super::fault::{error_at, not_finite, too_deep};
use crate::Error;
use crate::text::quoted;

/// The most lists and objects that may be open at once. Real files use under 20; this bounds the stack.
pub(super) const DEEPEST_NESTING: usize = 100;

/// The brackets, keys and values of a text, without its commas, colons and comments.
pub(crate) struct Tokens<'a> {
    scanner: Scanner<'a>,
    /// The byte at which the scanner's part of the text starts.
    base: usize,
    /// The next token. `None` at the end of the text, and at anything that is not a token.
    pub next: Option<Token<'a>>,
    /// How many lists and objects are open.
    pub depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, base: usize) -> Self {
        let scanner = Scanner::new(&text[base..], &ScannerOptions::default());
        let mut tokens = Self { scanner, base, next: Some(Token::Comma), depth: 0 };
        tokens.advance();
        tokens
    }

    /// The byte at which the next token starts.
    pub fn start(&self) -> usize {
        self.base + self.scanner.token_start()
    }

    pub fn advance(&mut self) -> Option<Token<'a>> {
        let token = self.next.take()?;
        match token {
            Token::OpenBrace | Token::OpenBracket => self.depth += 1,
            Token::CloseBrace | Token::CloseBracket => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.next = loop {
            match self.scanner.scan() {
                Ok(Some(Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                scanned => break scanned.ok().flatten(),
            }
        };
        Some(token)
    }

    /// Whether the open list or object has nothing more in it.
    pub fn is_at_close(&self) -> bool {
        matches!(self.next, None | Some(Token::CloseBrace | Token::CloseBracket))
    }

    /// Passes the next key of the open object, or else its closing brace.
    pub fn key(&mut self) -> Option<Cow<'a, str>> {
        if let Token::String(key) = self.advance()? { Some(key) } else { None }
    }

    /// Passes one value, and returns the greatest depth on the way.
    pub fn skip_value(&mut self) -> usize {
        let outside = self.depth;
        let mut deepest = outside;
        while self.advance().is_some() && self.depth > outside {
            deepest = deepest.max(self.depth);
        }
        deepest
    }
}

/// Returns the text if it holds exactly one value from byte `start` on. Every byte stays at its place.
pub(super) fn check_syntax(text: &str, start: usize) -> Result<Cow<'_, str>, Error> {
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    let parse = |text: &str| jsonc_parser::parse_to_serde_value::<IgnoredAny>(&text[start..], &options);
    if parse(text).is_ok() {
        return Ok(Cow::Borrowed(text));
    }
    let mended = mend(text, start);
    parse(&mended).map_err(|error| syntax_error(&mended, start, &error))?;
    Ok(Cow::Owned(mended))
}

/// Puts `True`, `FALSE` and `Null` in lower case, and blanks the `;` that ends `var scene = {…};`.
fn mend(text: &str, start: usize) -> String {
    let mut mended = text.to_owned();
    let mut tokens = Tokens::new(text, start);
    while let Some(token) = &tokens.next {
        if let Token::Word(word) = token
            && ["true", "false", "null"].iter().any(|known| known.eq_ignore_ascii_case(word))
        {
            mended[tokens.start()..][..word.len()].make_ascii_lowercase();
        }
        tokens.advance();
    }
    if start > 0 && tokens.depth == 0 && text[tokens.start()..].starts_with(';') {
        mended.replace_range(tokens.start()..=tokens.start(), " ");
    }
    mended
}

fn syntax_error(text: &str, start: usize, error: &ParseError) -> Error {
    let byte = start + error.range().start;
    let found = text.get(byte..start + error.range().end).unwrap_or_default();
    let mut cause = match error.kind() {
        _ if byte == text.len() => "the file ends too early".to_owned(),
        ParseErrorKind::NestingDepthExceeded => too_deep(),
        _ if found.parse::<f64>().is_ok_and(|number| !number.is_finite()) => not_finite(found),
        kind if found.is_empty() => kind.to_string(),
        kind => format!("{kind}: {}", quoted(found)),
    };
    if let Some(initial) = cause.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    error_at(text, start, byte, &cause)
}
