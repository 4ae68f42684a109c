//! The array that takes the place of the hash table, in a search without a heuristic on a dense index.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::dense::{Dense, Ending, LANES, ROOM, byte_of};
use super::expand::FULL_BATCH;
use super::groups::add_runs;
use super::nodes::{Node, fill, take};
use super::store::Store;
use super::stored::Stored;
use crate::engine::cost::{Cost, Costs, are_all};
use crate::engine::graph::Graph;
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{Children, Group, NONE};

/// The lines of [`Array::offers`].
const OFFERS: usize = 1 << 13;

pub(super) struct Array {
    /// For each number of the index: the least that a stored state with that number has
    /// [used](Graph::used), or 255 if there is none.
    least_used: Buffer<u8>,
    /// A cache of some states that wait, with their distances. Where costs vary widely, each state that
    /// waits takes a turn of its own in the open list, so it pays to drop those that cannot win.
    offers: Buffer<(u64, Cost)>,
}

impl Array {
    /// The array for so many numbers. It makes room in `store` for the states of all of them.
    pub(super) fn new<K>(
        count: usize,
        store: &mut Store<K>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let least_used = Buffer::filled(count + 1, u8::MAX, control)?;
        store.stored.keys.try_to_have_room(count + 2 * FULL_BATCH);
        store.stored.parents.recent.try_to_have_room(count + 4 * FULL_BATCH);
        Ok(Self { least_used, offers: Buffer::new(control) })
    }

    /// Whether all stored states have numbers that are in range.
    pub(super) fn is_sound(&self) -> bool {
        self.least_used.last() == Some(&u8::MAX)
    }

    /// Expands some of `parents`, and stores the new children whose edges cost `step`. Returns the first
    /// parent that it did not expand.
    #[inline]
    pub(super) fn expand<G: Graph>(
        &mut self,
        graph: &G,
        Store { stored, children: nodes, .. }: &mut Store<G::Key>,
        Range { start: mut next, end }: Range<usize>,
        [distance, step]: [Cost; 2],
        children: &mut Children,
    ) -> Result<(usize, Ending), Limit> {
        if graph.costs() == Costs::Unit {
            stored.fill(ROOM, &stored.keys[next].clone())?;
            // The loop ends where the keys have no more room, so the parents must have as much.
            fill(&mut stored.parents.recent, stored.keys.len(), &NONE)?;
            let Stored { keys, parents, len, .. } = stored;
            return Ok(graph.store_children(
                &mut self.least_used,
                keys,
                &mut parents.recent,
                len,
                next..end,
            ));
        }
        let (mut ends, mut ending) = (EMPTY_LANES, Ending::Done);
        while ending == Ending::Done && next < end.min(stored.len) {
            let (first, parents, costs) = (next, next..end.min(stored.len), &mut children.costs);
            (next, ending) = graph.sort_children(
                &mut self.least_used,
                &stored.keys,
                nodes,
                costs,
                &mut ends,
                parents,
                step,
            );
            let steps = std::mem::take(&mut ends[0]) as usize;
            self.store(graph, stored, &mut nodes[..steps])?;
            if ending == Ending::Unusual && steps == ROOM - 1 && next > first {
                ending = Ending::Done;
            }
        }
        let dear = (LANES - 1) * ROOM..ends[LANES - 1] as usize;
        let (nodes, costs) = (&mut nodes[dear.clone()], &mut children.costs[dear]);
        if !costs.is_empty() && (costs.len() < 4 || !are_all(costs, costs[0])) {
            ends[LANES - 1] -= self.drop_dearer(graph, nodes, costs, distance)?;
        }
        list_lanes(&ends, children);
        Ok((next, ending))
    }

    /// Drops the children that are known to wait at no greater distance. Returns how many those are.
    fn drop_dearer<G: Graph>(
        &mut self,
        graph: &G,
        nodes: &mut [Node<G::Key>],
        costs: &mut [Cost],
        distance: Cost,
    ) -> Result<u32, Limit> {
        let Some((_, index)) = graph.dense_index() else { return Ok(0) };
        fill(
            &mut self.offers,
            OFFERS.min(self.least_used.len().next_power_of_two()),
            &(u64::MAX, 0),
        )?;
        let (lines, mut kept) = (self.offers.len() as u64, 0);
        for child in 0..nodes.len() {
            let (key, cost) = (&nodes[child].key, costs[child]);
            let name = (index(key) as u64) << 8 | u64::from(graph.used(key).unwrap_or(0));
            let line =
                (name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - OFFERS.ilog2())) & (lines - 1);
            let (known, offer) =
                (&mut self.offers[line as usize], (name, distance.saturating_add(cost)));
            let is_kept = (known.0 != name) | (offer.1 < known.1);
            *known = select_unpredictable(is_kept, offer, *known);
            nodes.swap(kept, child);
            costs[kept] = cost;
            kept += usize::from(is_kept);
        }
        Ok((nodes.len() - kept) as u32)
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
            let (least, used) = (byte_of(least_used, index(&node.key)), graph.used(&node.key));
            let is_new = used.unwrap_or(0) < *least;
            *least = used.unwrap_or(0).min(*least);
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
            let is_kept = Some(&graph.used(key)?) == self.least_used.get(index(key));
            stored.keys.swap(len, id);
            stored.parents.recent[len] = stored.parents.recent[id];
            len += usize::from(is_kept);
        }
        stored.len = len;
        Some(len)
    }
}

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
