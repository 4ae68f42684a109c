//! A cache of the children that a search on a dense index has made lately, with their distances.
//!
//! In A*, and wherever costs vary widely, each state that waits takes a turn of its own in the open list.
//! So it pays to drop a child that was made before at no greater distance.

use std::hint::select_unpredictable;

use super::nodes::{Node, fill};
use crate::engine::cost::Cost;
use crate::engine::graph::Graph;
use crate::engine::limits::{Buffer, Control, Limit};

const MOST_LINES: usize = 1 << 13;

/// Each line has a state's number above what it has used, and its distance. They are made when first needed.
pub(super) struct Offers(Buffer<(u64, Cost)>);

impl Offers {
    pub(super) fn new(control: &Control) -> Self {
        Self(Buffer::new(control))
    }

    /// Drops the children that cannot win, of parents at `distance`. Returns how many are left.
    pub(super) fn drop_dearer<G: Graph>(
        &mut self,
        graph: &G,
        nodes: &mut [Node<G::Key>],
        costs: &mut [Cost],
        distance: Cost,
    ) -> Result<usize, Limit> {
        let has_names = |(numbers, _): &(usize, _)| (*numbers as u64) < u64::MAX >> 8;
        let Some((numbers, index)) = graph.dense_index().filter(has_names) else {
            return Ok(nodes.len());
        };
        let (lines, mut kept) = (numbers.min(MOST_LINES).next_power_of_two(), 0);
        fill(&mut self.0, lines, &(u64::MAX, 0))?;
        for child in 0..nodes.len() {
            let (key, cost) = (&nodes[child].key, costs[child]);
            let name = (index(key) as u64) << 8 | u64::from(graph.used(key).unwrap_or(0));
            let hash = name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MOST_LINES.ilog2());
            let known = &mut self.0[hash as usize & (lines - 1)];
            let offer = (name, distance.saturating_add(cost));
            let is_kept = (known.0 != name) | (offer.1 < known.1);
            *known = select_unpredictable(is_kept, offer, *known);
            nodes.swap(kept, child);
            costs[kept] = cost;
            kept += usize::from(is_kept);
        }
        Ok(kept)
    }
}
