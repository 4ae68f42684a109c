//! A stable sort for code that is not hot.
//!
//! The standard library compiles about 6 KB of sorting code for each type and each key. This one is
//! compiled once, and is a few times slower.

use std::cmp::Ordering;

/// Sorts `items`.
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// Sorts `items` by a key. Those with equal keys keep their order.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// let mut words = ["left", "up", "right", "down", "on"];
/// puzzle_core::sort::by_key(&mut words, |word| word.len());
/// assert_eq!(words, ["up", "on", "left", "down", "right"]);
/// ```
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Sorts `items` by a comparison. Those that are equal keep their order.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..count {
        // An item that was at an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}
