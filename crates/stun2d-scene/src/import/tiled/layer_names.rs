//! Reads from a layer's name whether the layer is solid, and matches names with those that the user chose.

use crate::Error;
use crate::text::{nearest, quoted};

/// Words that deny "collision" when they come just before it, and just after it.
pub(crate) const DENIALS_BEFORE: [&str; 4] = ["no", "non", "not", "without"];
pub(crate) const DENIALS_AFTER: [&str; 5] = ["off", "free", "less", "none", "disabled"];

/// True for "Volcano collision", false for "No collision", and `None` for a name that says neither.
pub(super) fn says_solid(name: &str) -> Option<bool> {
    // "collision" is a word even where it is run together with others, as in "nocollision" and "wallcollisions".
    let text = with_spaces(name);
    let (before, after) = text.split_once("collision")?;
    let after = after.strip_prefix('s').unwrap_or(after);
    let is_denied = before.split_whitespace().next_back().is_some_and(|word| DENIALS_BEFORE.contains(&word))
        || after.split_whitespace().next().is_some_and(|word| DENIALS_AFTER.contains(&word));
    Some(!is_denied)
}

/// The name in lower case, with spaces between its words. A word ends at anything but a letter, and before a capital
/// that follows a small letter.
pub(crate) fn with_spaces(name: &str) -> String {
    let mut text = String::new();
    let mut follows_small_letter = false;
    for character in name.chars() {
        if !character.is_alphabetic() || follows_small_letter && character.is_uppercase() {
            text.push(' ');
        }
        text.extend(character.to_lowercase().filter(|it| it.is_alphabetic()));
        follows_small_letter = character.is_lowercase();
    }
    text
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Refuses a `wanted` name that is not among the `names` of the layers.
pub(crate) fn check_chosen(names: &[String], wanted: &[String]) -> Result<(), Error> {
    /// The most names that the message lists.
    const MOST_LISTED: usize = 30;
    let names = || names.iter().map(String::as_str);
    let Some(unknown) = wanted.iter().find(|wanted| !names().any(|name| same_name(name, wanted))) else {
        return Ok(());
    };
    let advice = match nearest(unknown, names()) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => format!("it has {}", names().take(MOST_LISTED).map(quoted).collect::<Vec<_>>().join(", ")),
    };
    Err(Error::new(format_args!("the map has no layer {}; {advice}", quoted(unknown))))
}
