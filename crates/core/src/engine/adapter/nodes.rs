//! Lists of states, each with the state that it was reached from.

use std::hash::Hash;

use crate::engine::limits::{Buffer, Limit};
use crate::engine::space::StateId;

#[derive(Clone, Hash)]
pub(crate) struct Node<K> {
    pub(super) key: K,
    pub(super) parent: StateId,
}

/// Gives `item` the value of `other`, which is not needed again. A key on the heap is not cloned.
#[inline(always)]
pub(super) fn take<T: Clone>(item: &mut T, other: &mut T) {
    if std::mem::needs_drop::<T>() {
        std::mem::swap(item, other);
    } else {
        *item = other.clone();
    }
}

/// Makes a list at least `len` long, with copies of `filler`. So an item can be added with no branch:
/// it is written after the last one, and the count grows only if it is wanted.
#[inline(always)]
pub(super) fn fill<T: Clone + Hash>(
    nodes: &mut Buffer<T>,
    len: usize,
    filler: &T,
) -> Result<(), Limit> {
    /// The nodes to fill at a time: few enough to be in the cache still when they are used.
    const MAX_GROWTH: usize = 1024;

    if nodes.len() >= len {
        return Ok(());
    }
    nodes.extend((len - nodes.len()).max((2 * nodes.len()).clamp(32, MAX_GROWTH)), filler)
}

/// Whether to copy a key costs less than a branch that cannot be predicted.
pub(super) const fn is_small<K>() -> bool {
    size_of::<K>() <= 16 && !std::mem::needs_drop::<K>()
}
