//! The store for small keys.

use std::hash::Hash;

use super::meter::{Meter, Stop};
use super::store::{SMALL_TABLE, Seen, Store, hash, home, slots_needed};
use super::tree::{Node, Tree};
use super::{Graph, memory};

/// An open-addressed table of the keys themselves. A small key takes no more room than a pointer to
/// it would, and a look-up has one cache miss in place of two. It cannot find a key's node, so it
/// never admits one as better.
///
/// An empty slot holds the first key of the tree. So that key is always found, and needs no slot.
pub(super) struct KeySet<K> {
    slots: Vec<K>,
    /// The first slots of the batch in hand.
    homes: Vec<u32>,
}

/// The slot from `at` on that holds `key`, or the empty one where it belongs.
#[inline(always)]
fn find<K: Eq>(slots: &[K], mut at: usize, key: &K, empty: &K) -> usize {
    // One branch that is seldom taken, whether or not the key is new. Left alone, the compiler
    // makes two of it, and those cannot be predicted.
    while std::hint::black_box((slots[at] != *key) & (slots[at] != *empty)) {
        at = (at + 1) & (slots.len() - 1);
    }
    at
}

impl<K: Clone + Eq + Hash> KeySet<K> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), homes: Vec::new() }
    }

    #[cold]
    fn enlarge(
        &mut self,
        count: usize,
        nodes: &[Node<K>],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        // The tree has every key, so the old slots can go before the new ones come.
        meter.release(size_of_val(std::mem::take(&mut self.slots).as_slice()));
        let empty = nodes[0].key.clone();
        self.slots = memory::filled(count, empty.clone(), meter)?;
        for nodes in nodes.chunks(256) {
            self.find_homes(nodes);
            for (node, &at) in nodes.iter().zip(&self.homes) {
                let at = find(&self.slots, at as usize, &node.key, &empty);
                self.slots[at] = node.key.clone();
            }
        }
        Ok(())
    }

    #[inline]
    fn find_homes(&mut self, nodes: &[Node<K>]) {
        let slots = self.slots.as_slice();
        self.homes.clear();
        self.homes.extend(nodes.iter().map(|node| home(hash(&node.key), slots.len()) as u32));
        if slots.len() > SMALL_TABLE {
            // Loads that no branch waits for overlap, so the whole batch costs a few cache misses.
            self.homes.iter().for_each(|&at| _ = std::hint::black_box(slots[at as usize].clone()));
        }
    }
}

impl<G: Graph> Store<G> for KeySet<G::Key> {
    const SPELL: usize = 32;

    fn admit(
        &mut self,
        _graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        _is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Some(first) = batch.first() else {
            return Ok(());
        };
        tree.reserve(batch.len() + 1, meter)?;
        if tree.len == 0 {
            (tree.slots[0], tree.len) = (first.clone(), 1);
        }
        if let Some(count) = slots_needed(tree.len + batch.len(), self.slots.len()) {
            self.enlarge(count, &tree.slots[..tree.len], meter)?;
        }
        self.find_homes(batch);
        let (slots, nodes, mut len) =
            (self.slots.as_mut_slice(), tree.slots.as_mut_slice(), tree.len);
        let empty = nodes[0].key.clone();
        for (node, &at) in batch.drain(..).zip(&self.homes) {
            let at = find(slots, at as usize, &node.key, &empty);
            let is_new = std::mem::replace(&mut slots[at], node.key.clone()) != node.key;
            nodes[len] = node;
            len += usize::from(is_new);
        }
        tree.len = len;
        Ok(())
    }

    /// A small key is cheaper to queue twice than to look up twice.
    #[inline]
    fn seen(&self, _graph: &G, _tree: &Tree<G::Key>, _key: &G::Key) -> Seen {
        Seen::No
    }
}
