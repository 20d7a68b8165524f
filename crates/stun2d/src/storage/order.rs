//! Stable sorts that share one compiled copy.
//!
//! Each use of the standard library's sorts adds some kilobytes to the program, which users of the wasm build must
//! download. These sort the indices instead. That allocates, so they are for edits, cuts and saving, and not for a step.

use std::cmp::Ordering;

/// Does what the slice's `sort`, `sort_by` and `sort_by_key` do.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, other) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    // An item that was at an earlier place has been swapped away from there, perhaps more than once.
    for place in 0..count {
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[test]
fn it_sorts_as_the_stable_sort_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in (0..40).chain([5_000]) {
        let mut items = Vec::from_iter((0..count).map(|index| (random.u8(..20), index)));
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        items.order_by_key(|item| item.0);
        assert_eq!(items, expected);
    }
}
