//! A cache of the states that wait in a search on an array, with their distances.
//!
//! Where costs vary widely, each state that waits takes a turn of its own in the open list. So it pays to
//! drop a child that already waits at no greater distance.

use std::hint::select_unpredictable;

use super::nodes::{Node, fill};
use crate::engine::cost::Cost;
use crate::engine::graph::Graph;
use crate::engine::limits::{Buffer, Control, Limit};

const MOST_LINES: usize = 1 << 13;

pub(super) struct Offers {
    /// Each has a state's number above what it has used, and its distance. They are made when first needed.
    lines: Buffer<(u64, Cost)>,
    count: usize,
}

impl Offers {
    /// The cache for a dense index with so many numbers.
    pub(super) fn new(numbers: usize, control: &Control) -> Self {
        Self { lines: Buffer::new(control), count: numbers.next_power_of_two().min(MOST_LINES) }
    }

    /// Drops the children that cannot win, of parents at `distance`. Returns how many those are.
    pub(super) fn drop_dearer<G: Graph>(
        &mut self,
        graph: &G,
        nodes: &mut [Node<G::Key>],
        costs: &mut [Cost],
        distance: Cost,
    ) -> Result<u32, Limit> {
        let (Some((_, index)), mut kept) = (graph.dense_index(), 0) else { return Ok(0) };
        fill(&mut self.lines, self.count, &(u64::MAX, 0))?;
        for child in 0..nodes.len() {
            let (key, cost) = (&nodes[child].key, costs[child]);
            let name = (index(key) as u64) << 8 | u64::from(graph.used(key).unwrap_or(0));
            let hash = name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MOST_LINES.ilog2());
            let known = &mut self.lines[hash as usize & (self.count - 1)];
            let offer = (name, distance.saturating_add(cost));
            let is_kept = (known.0 != name) | (offer.1 < known.1);
            *known = select_unpredictable(is_kept, offer, *known);
            nodes.swap(kept, child);
            costs[kept] = cost;
            kept += usize::from(is_kept);
        }
        Ok((nodes.len() - kept) as u32)
    }
}
