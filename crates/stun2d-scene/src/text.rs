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
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    character.is_control()
        || is_direction_mark
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Neither JSON nor XML allows a NUL. UTF-32 and unmarked UTF-16 can decode without an error, but are full of them.
    let fault = if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    let cause = "this is not UTF-8 text, nor UTF-16 with a byte-order mark; save the file as UTF-8";
    match fault {
        Some(byte) => Err(Error::new(cause).at_byte(&text, byte)),
        None => Ok(text),
    }
}
