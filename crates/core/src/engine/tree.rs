//! The visited states, in the order of their visits, each with its parent.

use std::hash::Hash;

use super::memory::{self, NONE};
use super::meter::{Meter, Stop};
use crate::Cost;

/// The slots to fill at a time: few enough to be in the cache still when they are used.
const MAX_GROWTH: usize = 1024;

#[derive(Clone)]
pub(super) struct Node<K> {
    pub(super) key: K,
    /// The index in the tree of the node that this one was reached from.
    pub(super) parent: u32,
}

impl<K: Hash> Node<K> {
    pub(super) fn root(key: K) -> Self {
        Self { key, parent: NONE }
    }

    /// The bytes that a node like this one holds in all.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + memory::heap_bytes(&self.key)
    }
}

/// The keys from a root to a goal.
pub(super) struct Path<K> {
    pub(super) keys: Vec<K>,
    pub(super) cost: Cost,
}

pub(super) struct Tree<K> {
    /// The nodes, and after them filler, so that a node can be written before it is known to be
    /// new. That takes no branch.
    pub(super) slots: Vec<Node<K>>,
    pub(super) len: usize,
    filler: Node<K>,
    node_bytes: usize,
}

impl<K: Clone + Hash> Tree<K> {
    pub(super) fn new(filler: Node<K>, most_keys: Option<usize>) -> Self {
        let slots = most_keys.map_or(Vec::new(), |most| memory::with_room(most + MAX_GROWTH));
        Self { slots, len: 0, node_bytes: filler.bytes(), filler }
    }

    /// Makes sure of at least `room` free slots.
    #[inline]
    pub(super) fn reserve(&mut self, room: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.slots.len() - self.len >= room {
            return Ok(());
        }
        let count = room.max(self.len.clamp(64, MAX_GROWTH));
        memory::extend(&mut self.slots, count, &self.filler, self.node_bytes, meter)
    }

    pub(super) fn path_to(&self, index: usize, cost: Cost) -> Path<K> {
        let nodes = std::iter::successors(self.slots.get(index), |node| {
            self.slots.get(node.parent as usize)
        });
        let mut keys: Vec<K> = nodes.map(|node| node.key.clone()).collect();
        keys.reverse();
        Path { keys, cost }
    }
}
