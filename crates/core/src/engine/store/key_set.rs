//! The store for small keys.

use std::hash::Hash;
use std::ops::Range;

use super::hashing::{self, Children, SMALL_TABLE, hash, home, slots_needed};
use super::{Expansion, Store};
use crate::engine::explore::Guide;
use crate::engine::nodes::{Node, Nodes};
use crate::engine::queue::Sink;
use crate::engine::{Buffer, Control, Cost, Graph, Limit, Stop};

/// An open-addressed table of the keys themselves. A small key takes no more room than a pointer to
/// it would, and a look-up has one cache miss in place of two.
///
/// An empty slot holds the first key of the tree. So that key is always found, and needs no slot.
pub(in crate::engine) struct KeySet<K> {
    slots: Buffer<K>,
    /// The first slots of the batch in hand.
    homes: Vec<u32>,
    children: Children<K>,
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
    pub(in crate::engine) fn new(control: &Control) -> Self {
        Self { slots: Buffer::new(control), homes: Vec::new(), children: Children::default() }
    }

    #[cold]
    fn enlarge(&mut self, count: usize, nodes: &[Node<K>]) -> Result<(), Limit> {
        let (control, empty) = (self.slots.control().clone(), nodes[0].key.clone());
        // The tree has every key, so the old slots can go before the new ones come.
        self.slots = Buffer::new(&control);
        self.slots = Buffer::filled(count, empty.clone(), &control)?;
        for (index, nodes) in nodes.chunks(256).enumerate() {
            control.check_at(index)?;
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
        let slots = &*self.slots;
        self.homes.clear();
        self.homes.extend(nodes.iter().map(|node| home(hash(&node.key), slots.len()) as u32));
        if slots.len() > SMALL_TABLE {
            // Loads that no branch waits for overlap, so the whole batch costs a few cache misses.
            self.homes.iter().for_each(|&at| _ = std::hint::black_box(slots[at as usize].clone()));
        }
    }

    fn insert(&mut self, tree: &mut Nodes<K>, batch: &[Node<K>]) -> Result<(), Limit> {
        let Some(first) = batch.first() else {
            return Ok(());
        };
        tree.reserve(batch.len() + 1, first)?;
        if tree.len == 0 {
            tree.push(first.clone())?;
        }
        if let Some(count) = slots_needed(tree.len + batch.len(), self.slots.len()) {
            self.enlarge(count, tree.as_slice())?;
        }
        self.find_homes(batch);
        let (slots, nodes, mut len) = (&mut *self.slots, &mut *tree.slots, tree.len);
        let empty = nodes[0].key.clone();
        for (node, &at) in batch.iter().zip(&self.homes) {
            let at = find(slots, at as usize, &node.key, &empty);
            let is_new = std::mem::replace(&mut slots[at], node.key.clone()) != node.key;
            nodes[len] = node.clone();
            len += usize::from(is_new);
        }
        tree.len = len;
        Ok(())
    }
}

impl<G: Graph> Store<G> for KeySet<G::Key> {
    const BATCH: usize = hashing::BATCH;

    fn settle(
        &mut self,
        _graph: &G,
        tree: &mut Nodes<G::Key>,
        batch: &mut [Node<G::Key>],
    ) -> Result<(), Stop> {
        Ok(self.insert(tree, batch)?)
    }

    /// A small key is cheaper to queue twice than to look up twice.
    #[inline]
    fn contains(&self, _graph: &G, _tree: &Nodes<G::Key>, _key: &G::Key) -> bool {
        false
    }

    fn expand<Q: Sink<G::Key>>(
        &mut self,
        graph: &G,
        tree: &mut Nodes<G::Key>,
        parents: Range<usize>,
        distance: Cost,
        sink: &mut Q,
        guide: &mut impl Guide<G>,
    ) -> Result<Expansion, Stop> {
        let mut children = std::mem::take(&mut self.children);
        let done = children.expand(self, graph, tree, parents, distance, sink, guide);
        self.children = children;
        done
    }
}
