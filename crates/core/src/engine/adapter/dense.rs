//! The inner loops of a search without a heuristic on a dense index.
//!
//! They have no branch on whether a child is new, or on what it costs. What they do for an edge is small
//! enough that the compiler inlines it, and unrolls a puzzle's loop over its directions. So they leave all
//! that is unusual to their caller.

use std::ops::Range;

use super::nodes::Node;
use crate::engine::cost::{Cost, Costs};
use crate::engine::graph::Graph;
use crate::engine::space::StateId;

/// The room for the children of one parent, or for those of one lane. It is a constant, so that the
/// compiler can see that a puzzle with few moves never overruns it.
pub(super) const ROOM: usize = 64;

/// Children are sorted into lanes by their cost. The first lane is for steps, the next for edges that
/// cost one more, and so on. The last is for all dearer ones.
pub(super) const LANES: usize = 16;

/// Why a loop ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// It has no more parents, or no more room.
    Done,
    Goal,
    /// The children of the next parent do not all fit, or one is too cheap or out of range.
    Unusual,
}

/// They are methods of the graph for the same reason as those of [`Expand`](super::expand::Expand). Each
/// returns the first parent that it did not expand. Its first test lets the compiler drop it for a graph
/// that never needs it.
pub(super) trait Dense: Graph {
    /// Stores the new children, for edges that all cost 1.
    #[inline(never)]
    fn store_children(
        &self,
        least_used: &mut [u8],
        stored: &mut [Self::Key],
        parents_of_stored: &mut [StateId],
        stored_len: &mut usize,
        parents: Range<usize>,
    ) -> (usize, Ending) {
        let is_needed = self.costs() == Costs::Unit;
        let Some((_, index)) = self.dense_index().filter(|_| is_needed) else {
            return (parents.start, Ending::Unusual);
        };
        let (mut next, mut len, mut ending) = (parents.start, *stored_len, Ending::Done);
        let parents_of_stored = &mut parents_of_stored[..stored.len()];
        while next < parents.end {
            let from = stored[next].clone();
            if self.is_goal(&from) {
                ending = Ending::Goal;
                break;
            }
            let Some(room) = stored[len..].first_chunk_mut() else { break };
            let mut visit = Visit {
                graph: self,
                index: &index,
                least_used,
                from: &from,
                is_unusual: false,
                to: (room, 0),
            };
            self.edges(&from, visit.storing());
            let Visit { to: (_, count), is_unusual, .. } = visit;
            // Most parents have few new children, and a fixed number is the fastest to write.
            let parents = &mut parents_of_stored[len..][..ROOM];
            parents[..8].fill(next as StateId);
            if count > 8 {
                parents.fill(next as StateId);
            }
            len += count;
            if is_unusual || count == ROOM {
                ending = Ending::Unusual;
                break;
            }
            next += 1;
        }
        *stored_len = len;
        (next, ending)
    }

    /// Adds the new children to their lanes, which reach to these `ends`.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "separate slices are known not to overlap")]
    fn sort_children(
        &self,
        least_used: &mut [u8],
        stored: &[Self::Key],
        nodes: &mut [Node<Self::Key>],
        costs: &mut [Cost],
        ends: &mut [u32; LANES],
        parents: Range<usize>,
        step: Cost,
    ) -> (usize, Ending) {
        let is_needed = self.costs() != Costs::Unit;
        let Some((_, index)) = self.dense_index().filter(|_| is_needed) else {
            return (parents.start, Ending::Unusual);
        };
        let (Some(nodes), Some(costs)) = (nodes.first_chunk_mut(), costs.first_chunk_mut()) else {
            return (parents.start, Ending::Unusual);
        };
        for (next, from) in parents.clone().zip(&stored[parents.clone()]) {
            if self.is_goal(from) {
                return (next, Ending::Goal);
            }
            let to = Lanes { nodes, costs, ends, step, parent: next as StateId };
            let mut visit =
                Visit { graph: self, index: &index, least_used, from, is_unusual: false, to };
            self.edges(from, visit.sorting());
            if visit.is_unusual {
                return (next, Ending::Unusual);
            }
        }
        (parents.end, Ending::Done)
    }
}

impl<G: Graph> Dense for G {}

/// The visit of one parent's edges, and where its children go.
struct Visit<'a, G: Graph + ?Sized, I, T> {
    graph: &'a G,
    index: &'a I,
    least_used: &'a mut [u8],
    from: &'a G::Key,
    is_unusual: bool,
    to: T,
}

struct Lanes<'a, K> {
    nodes: &'a mut [Node<K>; LANES * ROOM],
    costs: &'a mut [Cost; LANES * ROOM],
    ends: &'a mut [u32; LANES],
    step: Cost,
    parent: StateId,
}

impl<G: Graph + ?Sized, I: Fn(&G::Key) -> usize> Visit<'_, G, I, (&mut [G::Key; ROOM], usize)> {
    #[inline(always)]
    fn storing(&mut self) -> impl FnMut(G::Key, Cost) {
        #[inline(always)]
        move |key, cost| {
            let (room, count) = &mut self.to;
            if cost != 1 {
                std::hint::cold_path();
                self.is_unusual |= key != *self.from;
                return;
            }
            let Some(least) = self.least_used.get_mut((self.index)(&key)) else {
                std::hint::cold_path();
                self.is_unusual = true;
                return;
            };
            if *count < ROOM {
                let used = self.graph.used(&key).unwrap_or(0);
                room[*count] = key;
                *count += usize::from(used < *least);
                *least = used.min(*least);
            }
        }
    }
}

impl<G: Graph + ?Sized, I: Fn(&G::Key) -> usize> Visit<'_, G, I, Lanes<'_, G::Key>> {
    #[inline(always)]
    fn sorting(&mut self) -> impl FnMut(G::Key, Cost) {
        #[inline(always)]
        move |key, cost| {
            let Lanes { nodes, costs, ends, step, parent } = &mut self.to;
            let step = if self.graph.costs() == Costs::ZeroOne { 0 } else { *step };
            let lane = cost.wrapping_sub(step).min(LANES as Cost - 1) as usize;
            let at = ends[lane] as usize % (LANES * ROOM);
            if cost < step || at % ROOM == ROOM - 1 {
                std::hint::cold_path();
                self.is_unusual |= key != *self.from;
                return;
            }
            let used = self.graph.used(&key).unwrap_or(0);
            let is_new = self.least_used.get((self.index)(&key)).is_none_or(|&least| used < least);
            (nodes[at], costs[at]) = (Node { key, parent: *parent }, cost);
            ends[lane] = at as u32 + u32::from(is_new);
        }
    }
}
