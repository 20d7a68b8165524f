//! The text of the names that a run generates: `crate.2` for a piece, and `crate#2` for a copy.

use crate::check::LONGEST_NAME;

/// The most numbers of pieces in one name. Without a limit, n cuts of one body would make n² bytes of names.
const DEEPEST_PIECE: usize = 32;

/// Bytes: the longest name that a scene may give, and as much again for the numbers of its copies and pieces.
pub(super) const LONGEST_NUMBERED_NAME: usize = 2 * LONGEST_NAME;

/// Whether a piece is to get a [`short_piece_name`] in place of this one.
pub(super) fn is_too_deep(name: &str) -> bool {
    name.len() > LONGEST_NUMBERED_NAME || wholes(name).nth(DEEPEST_PIECE + 1).is_some()
}

/// `loaf.0.7` for a piece of `loaf.2.2.2`. No other piece has the number 0, so the name is new if `serial` is.
pub(super) fn short_piece_name(whole: &str, serial: u64) -> String {
    let first = wholes(whole).last().unwrap_or(whole);
    // Only a name from an old snapshot can be too long.
    let end = (0..=LONGEST_NUMBERED_NAME.min(first.len())).rfind(|&end| first.is_char_boundary(end)).unwrap_or(0);
    format!("{}.0.{serial}", &first[..end])
}

/// `crate.2.1`, `crate.2` and `crate` for `crate.2.1`.
fn wholes(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        let (whole, number) = name.rsplit_once('.')?;
        is_number(number).then_some(whole)
    })
}

/// `crate.2` for `crate.2.1`, `crate.2#3` or `crate.2.0.7`.
pub(super) fn without_number(name: &str) -> Option<&str> {
    let (stem, number) = name.rsplit_once(['.', '#'])?;
    (is_number(number) && !number.starts_with('0')).then(|| stem.strip_suffix(".0").unwrap_or(stem))
}

/// The name itself, and each name from which it may have been generated.
pub(super) fn stems(name: &str) -> impl Iterator<Item = &str> {
    // A scene may itself give a name that ends in `.0`, so that ending is tried too.
    std::iter::successors(Some(name), |name| without_number(name)).flat_map(move |stem| {
        name[stem.len()..].starts_with(".0.").then(|| &name[..stem.len() + 2]).into_iter().chain([stem])
    })
}

/// `orc/head` for `orc#2/head`.
pub(super) fn in_first_instance(name: &str) -> Option<String> {
    let (instance, member) = name.split_once('/')?;
    Some(format!("{}/{member}", without_number(instance)?))
}

/// Whether a run could give this name to a piece, a link, a copy or a member of a copy.
pub(super) fn may_be_generated(name: &str) -> bool {
    name.contains('#') || without_number(name).is_some()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}
