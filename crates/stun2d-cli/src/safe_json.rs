//! Writes JSON in which no string can give commands to a terminal.

use std::borrow::Cow;
use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use stun2d_scene::printable;

/// Writes the value on one line. It reads back with the same strings.
pub fn write(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escaping))?)
}

/// JSON itself asks only for the characters below U+0020 to be escaped.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> Result<()> {
        if is_printable(fragment) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.split_inclusive(|_| true).try_for_each(|character| {
            if is_printable(character) {
                out.write_all(character.as_bytes())
            } else {
                character.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            }
        })
    }
}

fn is_printable(text: &str) -> bool {
    matches!(printable(text), Cow::Borrowed(_))
}
