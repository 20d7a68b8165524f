//! Maps that are lists of pairs, sorted by key.
//!
//! Unlike a tree, such a list can be copied in a rollback with no allocation.

pub(crate) fn get<K: Ord, V>(map: &[(K, V)], key: K) -> Option<&V> {
    map.binary_search_by(|(other, _)| other.cmp(&key)).ok().map(|place| &map[place].1)
}

/// Adds or replaces a value or, given `None`, removes it.
pub(crate) fn set<K: Ord, V>(map: &mut Vec<(K, V)>, key: K, value: Option<V>) {
    match (map.binary_search_by(|(other, _)| other.cmp(&key)), value) {
        (Ok(place), Some(value)) => map[place].1 = value,
        (Ok(place), None) => drop(map.remove(place)),
        (Err(place), Some(value)) => map.insert(place, (key, value)),
        (Err(_), None) => {}
    }
}
