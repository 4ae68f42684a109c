//! The states that A* has expanded, in two forms.

use std::hash::Hash;

use super::nodes::{Node, Nodes};
use super::store::{Store, Table};
use super::{Buffer, Control, Cost, Graph, Stop};

pub(super) trait ClosedList<G: Graph> {
    /// Whether a state is expanded again when a cheaper way to it is found. If not, A* is optimal
    /// only with a consistent heuristic: one that no edge lowers by more than its cost.
    const REOPENS: bool;

    fn tree(&self) -> &Nodes<G::Key>;

    /// Appends to the tree those nodes of `batch` that must be expanded. Each cost `spent` to reach.
    fn admit(&mut self, graph: &G, batch: &mut [Node<G::Key>], spent: Cost) -> Result<(), Stop>;

    /// Whether a way to `key` that costs `spent` is of no use. It may say no where it is slow to
    /// find out.
    fn dominates(&self, graph: &G, key: &G::Key, spent: Cost) -> bool;

    /// A hint that `dominates` will soon be asked about `key`.
    fn prefetch(&self, _key: &G::Key) {}
}

/// Expands each state once, and so needs no cost for it.
pub(super) struct Once<K, S> {
    store: S,
    tree: Nodes<K>,
}

impl<K, S> Once<K, S> {
    pub(super) fn new<G: Graph<Key = K>>(store: S, control: &Control) -> Self
    where
        S: Store<G>,
    {
        Self { tree: store.new_tree(control), store }
    }
}

impl<G: Graph, S: Store<G>> ClosedList<G> for Once<G::Key, S> {
    const REOPENS: bool = false;

    #[inline]
    fn tree(&self) -> &Nodes<G::Key> {
        &self.tree
    }

    fn admit(&mut self, graph: &G, batch: &mut [Node<G::Key>], _: Cost) -> Result<(), Stop> {
        self.store.settle(graph, &mut self.tree, batch)
    }

    #[inline]
    fn dominates(&self, graph: &G, key: &G::Key, _: Cost) -> bool {
        self.store.contains(graph, &self.tree, key)
    }
}

/// Knows the cheapest way so far to each state.
pub(super) struct Reopening<K> {
    table: Table<K>,
    tree: Nodes<K>,
    /// The cost of the way to each node of the tree.
    spent: Buffer<Cost>,
}

impl<K: Clone + Eq + Hash> Reopening<K> {
    pub(super) fn new(control: &Control) -> Self {
        Self { table: Table::new(control), tree: Nodes::new(control), spent: Buffer::new(control) }
    }
}

impl<G: Graph> ClosedList<G> for Reopening<G::Key> {
    const REOPENS: bool = true;

    #[inline]
    fn tree(&self) -> &Nodes<G::Key> {
        &self.tree
    }

    fn admit(&mut self, _: &G, batch: &mut [Node<G::Key>], spent: Cost) -> Result<(), Stop> {
        let is_better = |index: usize| self.spent.get(index).is_some_and(|&old| spent < old);
        self.table.insert(&mut self.tree, batch, is_better)?;
        Ok((self.spent.len()..self.tree.len).try_for_each(|_| self.spent.push(spent))?)
    }

    #[inline]
    fn dominates(&self, _: &G, key: &G::Key, spent: Cost) -> bool {
        self.table.index_of(&self.tree, key).is_some_and(|old| self.spent[old] <= spent)
    }

    #[inline]
    fn prefetch(&self, key: &G::Key) {
        self.table.prefetch(key);
    }
}
