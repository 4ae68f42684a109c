//! The store for a graph with a dense index.

use std::ops::Range;

use super::meter::{Meter, Stop};
use super::store::{Seen, Store};
use super::tree::{Node, Tree};
use super::{Graph, memory};
use crate::{Cost, Costs};

/// A byte for each number of a dense index. It cannot find a key's node, so it never admits one
/// as better.
pub(super) struct Array {
    /// Whether each state is yet to be visited.
    fresh: Vec<bool>,
}

impl Array {
    /// Beyond this, clearing the array takes longer than most searches.
    const MAX_STATES: usize = 1 << 27;

    /// An array for `graph`, if it has a dense index and that leaves room for the rest.
    #[inline]
    pub(super) fn fitting<G: Graph>(graph: &G, meter: &mut Meter<'_>) -> Option<Self> {
        let (count, _) = graph.dense_index()?;
        let fits = count <= Self::MAX_STATES.min(meter.spare_bytes() / 2);
        Some(Self { fresh: fits.then(|| memory::filled(count, true, meter).ok())?? })
    }

    #[cold]
    fn out_of_range() -> Stop {
        Stop::broken("`dense_index` gave a number that is not below its count")
    }
}

/// What [`expand`] did.
struct Expansion {
    /// The first parent that was not expanded in full.
    next: usize,
    /// The new length of the tree.
    len: usize,
    at_goal: bool,
    wrong_cost: bool,
    out_of_range: bool,
}

/// The free slots that [`expand`] needs for one parent. It is a constant, so that the compiler can
/// see that a puzzle with few moves never overruns them. A parent that does is expanded again.
const ROOM: usize = 32;

/// The inner loop of breadth-first search on an array. It returns early if `slots` runs short.
#[inline(never)]
fn expand<G: Graph>(
    graph: &G,
    fresh: &mut [bool],
    slots: &mut [Node<G::Key>],
    mut len: usize,
    parents: Range<usize>,
) -> Expansion {
    let (mut next, mut at_goal, mut cost_bits, mut out_of_range) = (parents.start, false, 0, false);
    if let Some((_, index)) = graph.dense_index() {
        while next < parents.end {
            let key = slots[next].key.clone();
            if graph.is_goal(&key) {
                at_goal = true;
                break;
            }
            let Some(room) = slots.get_mut(len..).and_then(<[_]>::first_chunk_mut::<ROOM>) else {
                break;
            };
            let mut used = 0;
            graph.edges(
                &key,
                #[inline(always)]
                |key, cost: Cost| {
                    cost_bits |= cost ^ 1;
                    let Some(is_fresh) = fresh.get_mut(index(&key)) else {
                        std::hint::cold_path();
                        out_of_range = true;
                        return;
                    };
                    if let Some(slot) = room.get_mut(used) {
                        *slot = Node { key, parent: next as u32 };
                        used += usize::from(std::mem::take(is_fresh));
                    }
                },
            );
            len += used;
            next += usize::from(used < ROOM);
        }
    }
    Expansion { next, len, at_goal, wrong_cost: cost_bits != 0, out_of_range }
}

impl<G: Graph> Store<G> for Array {
    const SPELL: usize = 4096;

    fn most_keys(&self) -> Option<usize> {
        Some(self.fresh.len())
    }

    fn admit(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        _is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (_, index) = graph.dense_index().ok_or_else(Self::out_of_range)?;
        tree.reserve(batch.len(), meter)?;
        for node in batch.drain(..) {
            let is_fresh = self.fresh.get_mut(index(&node.key)).ok_or_else(Self::out_of_range)?;
            tree.slots[tree.len] = node;
            tree.len += usize::from(std::mem::take(is_fresh));
        }
        Ok(())
    }

    #[inline]
    fn seen(&self, graph: &G, _tree: &Tree<G::Key>, key: &G::Key) -> Seen {
        match graph.dense_index().and_then(|(_, index)| self.fresh.get(index(key))) {
            Some(false) => Seen::Somewhere,
            _ => Seen::No,
        }
    }

    fn grow(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        mut parents: Range<usize>,
        _batch: &mut Vec<Node<G::Key>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        while !parents.is_empty() {
            tree.reserve(ROOM, meter)?;
            let done = expand(graph, &mut self.fresh, &mut tree.slots, tree.len, parents.clone());
            (parents.start, tree.len) = (done.next, done.len);
            if done.wrong_cost {
                return Err(Stop::wrong_cost(Costs::Unit));
            } else if done.out_of_range {
                return Err(Self::out_of_range());
            } else if done.at_goal {
                return Ok(Some(done.next));
            }
        }
        Ok(None)
    }
}
