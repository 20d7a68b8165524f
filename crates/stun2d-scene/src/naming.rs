//! Makes names unique, since editors let them repeat.

use std::collections::{HashMap, HashSet};

/// Keeps the first use of each name, and numbers the repeats: `crate`, `crate_2`, `crate_3`. What has no name is
/// called `{noun}_{index}`. No new name takes one that the author chose.
///
/// A dot would not do as the separator: `crate.2` is a piece of a crate that was cut.
pub(crate) fn number_repeats<'a>(noun: &str, names: impl Iterator<Item = &'a mut Option<String>>) {
    let names: Vec<_> = names.collect();
    let mut taken: HashSet<String> = names.iter().filter_map(|name| Option::clone(name)).collect();
    let mut used = HashSet::new();
    let mut last_numbers = HashMap::new();
    for (index, name) in names.into_iter().enumerate() {
        let is_own = name.is_some();
        let stem = name.take().unwrap_or_else(|| format!("{noun}_{index}"));
        let is_free = if is_own { used.insert(stem.clone()) } else { taken.insert(stem.clone()) };
        *name = Some(if is_free {
            stem
        } else {
            next_free(&stem, last_numbers.entry(stem.clone()).or_insert(1), &mut taken)
        });
    }
}

fn next_free(stem: &str, count: &mut usize, taken: &mut HashSet<String>) -> String {
    loop {
        *count += 1;
        let name = format!("{stem}_{count}");
        if taken.insert(name.clone()) {
            return name;
        }
    }
}

/// Editors write an empty name for none.
pub(crate) fn given(name: &str) -> Option<String> {
    (!name.is_empty()).then(|| name.to_owned())
}
