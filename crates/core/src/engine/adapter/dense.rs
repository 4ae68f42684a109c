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
    /// The children of the next parent do not all fit, or one of its edges is too cheap.
    Unusual,
}

/// The byte for a number of the index. The last one stands for all that are out of range.
#[inline(always)]
pub(super) fn byte_of(least_used: &mut [u8], number: usize) -> &mut u8 {
    &mut least_used[number.min(least_used.len() - 1)]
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
        let is_needed = self.costs() == Costs::Unit && !least_used.is_empty();
        let Some((_, index)) = self.dense_index().filter(|_| is_needed) else {
            return (parents.start, Ending::Unusual);
        };
        let (mut next, mut len, mut ending) = (parents.start, *stored_len, Ending::Done);
        let parents_of_stored = &mut parents_of_stored[..stored.len()];
        while next < parents.end && len + ROOM <= stored.len() {
            let from = stored[next].clone();
            if self.is_goal(&from) {
                ending = Ending::Goal;
                break;
            }
            let room = &mut stored[len..][..ROOM];
            let mut own = (&mut *least_used, room, 0, false);
            let (own_ref, index, from) = (&mut own, &index, &from);
            self.edges(
                from,
                #[inline(always)]
                move |key, cost| {
                    let (least_used, room, count, is_unusual) = own_ref;
                    if cost != 1 {
                        std::hint::cold_path();
                        *is_unusual |= key != *from;
                    } else if *count < ROOM {
                        let (least, used) = (byte_of(least_used, index(&key)), self.used(&key));
                        room[*count] = key;
                        *count += usize::from(used.unwrap_or(0) < *least);
                        *least = used.unwrap_or(0).min(*least);
                    }
                },
            );
            let (_, _, count, is_unusual) = own;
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
        let is_needed = self.costs() != Costs::Unit && !least_used.is_empty();
        let Some((_, index)) = self.dense_index().filter(|_| is_needed) else {
            return (parents.start, Ending::Unusual);
        };
        let step = if self.costs() == Costs::ZeroOne { 0 } else { step };
        let (nodes, costs) = (&mut nodes[..LANES * ROOM], &mut costs[..LANES * ROOM]);
        for (next, from) in parents.clone().zip(&stored[parents.clone()]) {
            if self.is_goal(from) {
                return (next, Ending::Goal);
            }
            let mut is_unusual = false;
            self.edges(
                from,
                #[inline(always)]
                |key, cost| {
                    let lane = cost.wrapping_sub(step).min(LANES as Cost - 1) as usize;
                    let at = ends[lane] as usize % (LANES * ROOM);
                    if cost < step || at % ROOM == ROOM - 1 {
                        std::hint::cold_path();
                        is_unusual |= key != *from;
                        return;
                    }
                    let is_new = self.used(&key).unwrap_or(0) < *byte_of(least_used, index(&key));
                    let node = Node { key, parent: next as StateId };
                    (nodes[at], costs[at], ends[lane]) =
                        (node, cost, at as u32 + u32::from(is_new));
                },
            );
            if is_unusual {
                return (next, Ending::Unusual);
            }
        }
        (parents.end, Ending::Done)
    }
}

impl<G: Graph> Dense for G {}
