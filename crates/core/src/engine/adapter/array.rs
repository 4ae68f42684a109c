//! The array that takes the place of the hash table, in a search without a heuristic on a dense index.

use std::ops::Range;

use super::dense::{Dense, Ending, LANES, ROOM};
use super::expand::FULL_BATCH;
use super::groups::add_runs;
use super::nodes::{Node, fill, take};
use super::offers::Offers;
use super::store::Store;
use super::stored::Stored;
use crate::engine::cost::{Cost, Costs, are_all};
use crate::engine::graph::Graph;
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{Children, Group, NONE};

pub(super) struct Array {
    /// For each number of the index: the least that a stored state with that number has
    /// [used](Graph::used), or 255 if there is none.
    least_used: Buffer<u8>,
    /// Whether a state was dropped because its number is out of range.
    pub(super) has_stray: bool,
}

impl Array {
    /// The array for so many numbers. It makes room in `store` for the states of all of them.
    pub(super) fn new<K>(
        count: usize,
        store: &mut Store<K>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let least_used = Buffer::filled(count, u8::MAX, control)?;
        store.stored.keys.try_to_have_room(count + 2 * FULL_BATCH);
        store.stored.parents.recent.try_to_have_room(count + 4 * FULL_BATCH);
        Ok(Self { least_used, has_stray: false })
    }

    /// Expands some of `parents`, and stores the new children whose edges cost `step`. Returns the first
    /// parent that it did not expand.
    #[inline]
    pub(super) fn expand<G: Graph>(
        &mut self,
        graph: &G,
        Store { stored, children: nodes, .. }: &mut Store<G::Key>,
        offers: &mut Offers,
        Range { start: mut next, end }: Range<usize>,
        [distance, step]: [Cost; 2],
        children: &mut Children,
    ) -> Result<(usize, Ending), Limit> {
        if graph.costs() == Costs::Unit {
            stored.fill(ROOM, &stored.keys[next].clone())?;
            // The loop ends where the keys have no more room, so the parents must have as much.
            fill(&mut stored.parents.recent, stored.keys.len(), &NONE)?;
            let (array, Stored { keys, parents, len, .. }) = (&mut *self.least_used, stored);
            return Ok(graph.store_children(array, keys, &mut parents.recent, len, next..end));
        }
        let (mut ends, mut ending) = (EMPTY_LANES, Ending::Done);
        while ending == Ending::Done && next < end.min(stored.len) {
            let (first, parents, costs) = (next, next..end.min(stored.len), &mut children.costs);
            let (array, keys) = (&mut *self.least_used, &*stored.keys);
            (next, ending) =
                graph.sort_children(array, keys, nodes, costs, &mut ends, parents, step);
            let steps = std::mem::take(&mut ends[0]) as usize;
            self.store(graph, stored, &mut nodes[..steps])?;
            // The lane that was full is empty again.
            if ending == Ending::Unusual && steps == ROOM - 1 && next > first {
                ending = Ending::Done;
            }
        }
        let dear = (LANES - 1) * ROOM..ends[LANES - 1] as usize;
        let (nodes, costs) = (&mut nodes[dear.clone()], &mut children.costs[dear]);
        // Many children of one cost wait as one run, which is faster still.
        if !costs.is_empty() && (costs.len() < 4 || !are_all(costs, costs[0])) {
            ends[LANES - 1] -=
                (costs.len() - offers.drop_dearer(graph, nodes, costs, distance)?) as u32;
        }
        list_lanes(&ends, children);
        Ok((next, ending))
    }

    /// Stores the new states of a batch.
    #[inline(never)]
    pub(super) fn store<G: Graph>(
        &mut self,
        graph: &G,
        stored: &mut Stored<G::Key>,
        batch: &mut [Node<G::Key>],
    ) -> Result<(), Limit> {
        let (Some((_, index)), [sample, ..]) = (graph.dense_index(), &*batch) else {
            return Ok(());
        };
        stored.fill(batch.len(), &sample.key)?;
        let (least_used, first, mut count) = (&mut *self.least_used, stored.len, 0);
        let keys = &mut stored.keys[first..][..batch.len()];
        let parents = &mut stored.parents.recent[first..][..batch.len()];
        for node in batch {
            let Some(least) = least_used.get_mut(index(&node.key)) else {
                self.has_stray = true;
                break;
            };
            let used = graph.used(&node.key).unwrap_or(0);
            let is_new = used < *least;
            *least = used.min(*least);
            take(&mut keys[count], &mut node.key);
            parents[count] = node.parent;
            count += usize::from(is_new);
        }
        stored.len += count;
        Ok(())
    }

    /// See [`StateSpace::drop_dominated`](crate::engine::space::StateSpace::drop_dominated).
    #[inline]
    pub(super) fn drop_dominated<G: Graph>(
        &self,
        graph: &G,
        stored: &mut Stored<G::Key>,
        first: usize,
    ) -> Option<usize> {
        let ((_, index), mut len) = (graph.dense_index()?, first);
        for id in first..stored.len {
            let key = &stored.keys[id];
            let is_kept = graph.used(key)? == self.least_used[index(key)];
            stored.keys.swap(len, id);
            stored.parents.recent[len] = stored.parents.recent[id];
            len += usize::from(is_kept);
        }
        stored.len = len;
        Some(len)
    }
}

/// Where each lane starts.
const EMPTY_LANES: [u32; LANES] = {
    let (mut starts, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        (starts[lane], lane) = ((lane * ROOM) as u32, lane + 1);
    }
    starts
};

/// Makes groups of the children in the lanes.
fn list_lanes(ends: &[u32; LANES], Children { groups, costs, .. }: &mut Children) {
    let is_used = |lane: usize| u32::from(ends[lane] != EMPTY_LANES[lane]) << lane;
    let mut rest = (0..LANES).fold(0, |lanes, lane| lanes | is_used(lane));
    while rest != 0 {
        let lane = rest.trailing_zeros() as usize;
        let children = lane * ROOM..ends[lane] as usize;
        if lane == LANES - 1 {
            add_runs(&costs[children.clone()], children.start, groups);
        } else {
            groups.push(Group { cost: costs[children.start], children, heuristic: Some(0) });
        }
        rest &= rest - 1;
    }
}
