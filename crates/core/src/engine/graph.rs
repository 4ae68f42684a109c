//! What the algorithms search.

use std::hash::Hash;

use crate::{Bound, Cost, Costs, Puzzle};

/// The states of one board, in the form that is fastest to search.
///
/// A key stands for one or more of the puzzle's states, all equally far from the goal. An edge
/// stands for one move, with any [minor](Puzzle::is_minor) moves before it, at their least
/// cost. Every move must have its edge, unless it leads to a dead end.
pub trait Graph {
    /// A packed state.
    type Key: Clone + Eq + Hash;

    /// Where the search begins: the key of [`Search::start`](super::Search::start). For a
    /// backward graph, the keys of all goals.
    fn roots(&self) -> Vec<Self::Key>;

    /// Whether the search ends at `key`.
    fn is_goal(&self, key: &Self::Key) -> bool;

    /// Calls `visit` with the far end and the cost of each edge from `key`.
    fn edges(&self, key: &Self::Key, visit: impl FnMut(Self::Key, Cost));

    /// As [`Puzzle::costs`], for edges.
    fn costs(&self) -> Costs {
        Costs::Any
    }

    /// As [`Puzzle::dense_index`], for keys.
    fn dense_index(&self) -> Option<(usize, impl Fn(&Self::Key) -> usize)> {
        None::<(usize, fn(&Self::Key) -> usize)>
    }

    /// As [`Puzzle::lower_bound`], for keys.
    fn lower_bound(&self, _key: &Self::Key) -> Bound {
        Bound::Unknown
    }

    /// A chance to build a better lower bound, now that `expanded` states show the board to be
    /// hard enough to pay for it. It may take up to `spare_bytes` more memory. If this returns
    /// `true`, A* starts again.
    fn sharpen(&mut self, _expanded: u64, _spare_bytes: usize) -> bool {
        false
    }

    /// The bytes that its own tables hold. They count against the memory limit.
    fn bytes(&self) -> usize {
        0
    }
}

/// A puzzle's own rules, as a graph.
pub(super) struct Rules<'a, P: Puzzle> {
    pub(super) puzzle: &'a P,
    pub(super) start: &'a P::State,
}

impl<P: Puzzle> Graph for Rules<'_, P> {
    type Key = P::State;

    fn roots(&self) -> Vec<P::State> {
        vec![self.puzzle.canonical(self.start.clone())]
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal(state)
    }

    #[inline(always)]
    fn edges(&self, state: &P::State, mut visit: impl FnMut(P::State, Cost)) {
        self.puzzle.moves(
            state,
            #[inline(always)]
            |_, next, cost| visit(self.puzzle.canonical(next), cost),
        );
    }

    fn costs(&self) -> Costs {
        self.puzzle.costs()
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        self.puzzle.dense_index()
    }

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Bound {
        self.puzzle.lower_bound(state)
    }
}
