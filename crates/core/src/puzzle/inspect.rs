//! A view of a puzzle's graphs that does not depend on their types, for checking them.

use std::collections::HashMap;
use std::fmt::Debug;

use crate::engine::{Bound, Cost, Graph, Graphs, edges_of};

/// One of the two graphs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Forward,
    Backward,
}

/// What a graph says of one key.
pub(crate) struct Facts {
    pub(crate) is_goal: bool,
    pub(crate) bound: Bound,
    /// The dense index, and the count that it must be below.
    pub(crate) index: Option<(usize, usize)>,
}

/// The graphs of a puzzle, and a list of its states. Each key goes by a number. A side that does not
/// exist is taken for the forward one.
pub(crate) trait Inspected {
    fn has_backward(&self) -> bool;
    /// The key of the state at this place in the list.
    fn key_of(&mut self, state: usize) -> usize;
    fn state(&self, state: usize) -> &dyn Debug;
    fn roots(&mut self, side: Side) -> Vec<usize>;
    fn edges(&mut self, side: Side, key: usize) -> Vec<(usize, Cost)>;
    fn facts(&self, side: Side, key: usize) -> Facts;
    /// Returns whether a graph changed. A limit counts as no change.
    fn refine(&mut self, expanded: u64) -> bool;
}

/// It is `Send` and `Sync` so that a [`Search`](super::Search) can be.
pub(super) type Inspector<'a> = &'a mut (dyn FnMut(&mut dyn Inspected) + Send + Sync);

pub(super) struct Numbered<'a, S, G: Graph, B, F> {
    graphs: Graphs<G, B>,
    states: &'a [S],
    key: F,
    keys: Vec<G::Key>,
    numbers: HashMap<G::Key, usize, foldhash::fast::FixedState>,
}

impl<'a, S, G: Graph, B: Graph<Key = G::Key>, F> Numbered<'a, S, G, B, F> {
    pub(super) fn new(graphs: Graphs<G, B>, states: &'a [S], key: F) -> Self {
        Self { graphs, states, key, keys: Vec::new(), numbers: HashMap::default() }
    }

    fn number(&mut self, key: G::Key) -> usize {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        })
    }

    fn backward(&self, side: Side) -> Option<&B> {
        self.graphs.backward.as_ref().filter(|_| side == Side::Backward)
    }
}

impl<S, G, B, F> Inspected for Numbered<'_, S, G, B, F>
where
    S: Debug,
    G: Graph,
    B: Graph<Key = G::Key>,
    F: Fn(&S) -> G::Key,
{
    fn has_backward(&self) -> bool {
        self.graphs.backward.is_some()
    }

    fn key_of(&mut self, state: usize) -> usize {
        self.number((self.key)(&self.states[state]))
    }

    fn state(&self, state: usize) -> &dyn Debug {
        &self.states[state]
    }

    fn roots(&mut self, side: Side) -> Vec<usize> {
        let roots = self.backward(side).map_or_else(|| self.graphs.forward.roots(), B::roots);
        roots.into_iter().map(|root| self.number(root)).collect()
    }

    fn edges(&mut self, side: Side, key: usize) -> Vec<(usize, Cost)> {
        let key = &self.keys[key];
        let edges = self
            .backward(side)
            .map_or_else(|| edges_of(&self.graphs.forward, key), |it| edges_of(it, key));
        edges.into_iter().map(|(to, cost)| (self.number(to), cost)).collect()
    }

    fn facts(&self, side: Side, key: usize) -> Facts {
        let key = &self.keys[key];
        self.backward(side).map_or_else(|| facts(&self.graphs.forward, key), |it| facts(it, key))
    }

    fn refine(&mut self, expanded: u64) -> bool {
        self.graphs.refine(expanded) == Ok(true)
    }
}

fn facts<G: Graph>(graph: &G, key: &G::Key) -> Facts {
    let index = graph.dense_index().map(|(count, index)| (index(key), count));
    Facts { is_goal: graph.is_goal(key), bound: graph.lower_bound(key), index }
}
