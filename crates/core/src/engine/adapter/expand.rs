//! The loops that call a graph's `edges` and `lower_bound`.

use super::nodes::Node;
use crate::engine::cost::Cost;
use crate::engine::graph::Graph;
use crate::engine::space::StateId;

/// A batch ends with the parent that brings it to so many children.
pub(super) const FULL_BATCH: usize = 1024;

/// The compiler splits a crate into units by the type that a method belongs to, and inlines little from
/// one unit into another. So these loops are methods of the graph, and take in its `edges` even where
/// its crate has no LTO and no `#[inline]`.
///
/// Rules on yet another type may stay a call. So each visitor holds just one reference, to a struct, whose
/// fields the rules can then keep in registers.
pub(super) trait Expand: Graph {
    /// Writes the children of `parents`, and where those of each parent end, until there are `enough`. If the children of a
    /// parent do not fit, it stops before that parent, and returns the room that they need.
    #[inline(never)]
    fn expand(
        &self,
        stored: &[Self::Key],
        parents: &[StateId],
        nodes: &mut [Node<Self::Key>],
        costs: &mut [Cost],
        ends: &mut Vec<u32>,
        enough: usize,
    ) -> Option<usize> {
        let costs = &mut costs[..nodes.len()];
        let mut len = ends.last().map_or(0, |&end| end as usize);
        for &parent in parents {
            let from = &stored[parent as usize];
            let mut list = List { nodes, costs, len, parent, from };
            self.edges(from, list.visitor());
            len = list.len;
            if len > nodes.len() {
                return Some(len);
            }
            ends.push(len as u32);
            if len >= enough {
                break;
            }
        }
        None
    }

    /// The heuristics get a loop of their own, so that their table look-ups overlap.
    #[inline(never)]
    fn lower_bounds(&self, nodes: &[Node<Self::Key>], bounds: &mut [Option<Cost>]) {
        for (bound, node) in bounds.iter_mut().zip(nodes) {
            *bound = self.lower_bound(&node.key).least();
        }
    }
}

impl<G: Graph> Expand for G {}

/// Lists the children of one parent. Those that do not fit are only counted.
struct List<'a, K> {
    nodes: &'a mut [Node<K>],
    costs: &'a mut [Cost],
    len: usize,
    parent: StateId,
    from: &'a K,
}

impl<K: Eq> List<'_, K> {
    /// It writes a child in any case, so that no branch depends on whether that is the parent.
    #[inline(always)]
    fn visitor(&mut self) -> impl FnMut(K, Cost) {
        #[inline(always)]
        move |key, cost| {
            let is_move = key != *self.from;
            if self.len < self.nodes.len().min(self.costs.len()) {
                (self.nodes[self.len], self.costs[self.len]) =
                    (Node { key, parent: self.parent }, cost);
            }
            self.len += usize::from(is_move);
        }
    }
}
