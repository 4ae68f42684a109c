//! How a search knows that it has visited a state. `array`, `key_set` and `table` are the ways.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::fast::FixedState;

use super::Graph;
use super::meter::{Meter, Stop};
use super::tree::{Node, Tree};
use crate::Costs;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seen {
    No,
    /// At this index of the tree.
    At(usize),
    Somewhere,
}

/// Whether a key takes more room than a slot of a [`Table`](super::table::Table), which points to it.
pub(super) const fn is_large<K>() -> bool {
    size_of::<K>() > 8 || std::mem::needs_drop::<K>()
}

/// Hash tables up to this many slots are in the cache, and are kept emptier for shorter probes.
pub(super) const SMALL_TABLE: usize = 1 << 16;

#[inline]
pub(super) fn hash<K: Hash>(key: &K) -> u32 {
    (FixedState::default().hash_one(key) >> 32) as u32
}

/// A hash's top bits choose its first slot, so a table grows in one sequential pass.
#[inline]
pub(super) fn home(hash: u32, slot_count: usize) -> usize {
    ((u64::from(hash) * slot_count as u64) >> 32) as usize
}

/// The slots, a power of two, that a hash table must grow to for so many keys, if it must.
#[inline]
pub(super) fn slots_needed(keys: usize, slot_count: usize) -> Option<usize> {
    let holds_all =
        |count: usize| keys <= if count <= SMALL_TABLE { count / 4 } else { count / 8 * 5 };
    let larger = |&count: &usize| count.checked_mul(if count < 1 << 13 { 4 } else { 2 });
    (!holds_all(slot_count)).then(|| {
        std::iter::successors(Some(slot_count.max(128)), larger).find(|&count| holds_all(count))
    })?
}

/// A set of the keys in a [`Tree`].
pub(super) trait Store<G: Graph>: Sized {
    /// How many states to expand between two looks at the limits.
    const SPELL: usize;

    /// The most keys that it can ever hold, if that is known.
    fn most_keys(&self) -> Option<usize> {
        None
    }

    /// Empties `batch`, and appends to the tree the nodes whose keys it does not have. The tree
    /// also gets those for which `is_better` holds, given the index of the node that it has.
    fn admit(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop>;

    /// Whether the tree has `key`. It may say no where it is slow to find out.
    fn seen(&self, graph: &G, tree: &Tree<G::Key>, key: &G::Key) -> Seen;

    /// Expands some nodes, whose edges must cost 1, and admits their children. It stops at a goal,
    /// and returns its index. `batch` is empty scratch space.
    fn grow(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        parents: Range<usize>,
        batch: &mut Vec<Node<G::Key>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let mut wrong_cost = false;
        for (index, node) in parents.clone().zip(&tree.slots[parents]) {
            if graph.is_goal(&node.key) {
                return if wrong_cost {
                    Err(Stop::wrong_cost(Costs::Unit))
                } else {
                    Ok(Some(index))
                };
            }
            graph.edges(&node.key, |key, cost| {
                wrong_cost |= cost != 1;
                batch.push(Node { key, parent: index as u32 });
            });
        }
        if wrong_cost {
            return Err(Stop::wrong_cost(Costs::Unit));
        }
        self.admit(graph, tree, batch, |_| false, meter).map(|()| None)
    }
}
