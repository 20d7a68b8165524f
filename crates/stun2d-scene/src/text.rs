//! Turns the bytes of a file into text, and text from a file into words that are safe to print.

use std::borrow::Cow;

use crate::Error;

/// The most characters of a name or a value that a message repeats.
const LONGEST_QUOTE: usize = 80;

/// Escapes the characters that a terminal would obey instead of showing, such as escape codes, line breaks and
/// overrides of the writing direction. Letters of every script stay as they are.
///
/// ```
/// assert_eq!(stun2d_scene::printable("箱\u{1b}[2J"), "箱\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible_command) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_invisible_command(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

pub(crate) fn is_invisible_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name or a value from a file as a message shows it: printable, in backticks, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// The known word that `word` is most likely a misspelling of, if any is close.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(LONGEST_QUOTE).flat_map(char::to_lowercase).collect();
    let allowed = word.chars().count().div_ceil(3);
    let distances = known.into_iter().map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    let close = distances.filter(|&(distance, known)| distance <= allowed && distance < known.len());
    close.min_by_key(|&(distance, _)| distance).map(|(_, known)| known)
}

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
///
/// JSON and XML start with an ASCII character, so without a mark the zero bytes around it give the encoding away.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => Cow::Owned(from_utf32(bytes, u32::from_le_bytes)?),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => Cow::Owned(from_utf32(bytes, u32::from_be_bytes)?),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Cow::Owned(from_utf16(bytes, u16::from_le_bytes)?),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Cow::Owned(from_utf16(bytes, u16::from_be_bytes)?),
        _ => Cow::Borrowed(from_utf8(bytes)?),
    };
    const MARK: char = '\u{feff}';
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(text.trim_start_matches(MARK)),
        Cow::Owned(text) => Cow::Owned(text.trim_start_matches(MARK).to_owned()),
    })
}

fn from_utf8(bytes: &[u8]) -> Result<&str, Error> {
    std::str::from_utf8(bytes).map_err(|error| not_text(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (units, rest) = bytes.as_chunks();
    gather(char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), rest)
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, Error> {
    let (units, rest) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), rest)
}

fn gather(characters: impl Iterator<Item = Option<char>>, left_over: &[u8]) -> Result<String, Error> {
    let mut text = String::new();
    for character in characters {
        text.push(character.ok_or_else(|| not_text(&text))?);
    }
    if left_over.is_empty() { Ok(text) } else { Err(not_text(&text)) }
}

fn not_text(readable_start: &str) -> Error {
    Error::new("this is not UTF-8 or UTF-16 text; if it is a level, save it again as UTF-8")
        .at_byte(readable_start, readable_start.len())
}
