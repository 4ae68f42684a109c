//! 0-1 BFS, for edges that cost 0 or 1.
//!
//! The textbook form has one deque: a free edge pushes to its front, and any other to its back.
//! Here the front is the end of the tree, where [`explore`](super::explore) settles a state as soon
//! as a free edge reaches it. The back is one list, which is settled when the front runs out. Both
//! are first in, first out, so the processor can work on several states at once.

use std::hash::Hash;

use super::nodes::{Node, Nodes};
use super::queue::{OneList, Pusher, Queue, Sink};
use super::{Control, Cost, Costs, Limit, Stop};

/// The states that are one further than those being expanded.
pub(super) struct NextLayer<K> {
    nodes: Nodes<K>,
    /// The distance of the states being expanded.
    distance: Cost,
}

impl<K: Clone + Hash> NextLayer<K> {
    pub(super) fn new(control: &Control) -> Self {
        Self { nodes: Nodes::new(control), distance: 0 }
    }
}

impl<K: Clone + Hash> Sink<K> for NextLayer<K> {
    const COSTS: Costs = Costs::ZeroOne;

    fn push(&mut self, node: Node<K>, _one: Cost, is_new: bool) -> Result<(), Limit> {
        if is_new { self.nodes.push(node) } else { Ok(()) }
    }

    #[inline(always)]
    fn pusher(&mut self) -> impl Pusher<K> {
        OneList::new(&mut self.nodes, [0, 1])
    }
}

impl<K: Clone + Hash> Queue<K> for NextLayer<K> {
    fn pop(&mut self, bucket: &mut Nodes<K>, _: bool) -> Result<Cost, Stop> {
        if self.nodes.len == 0 {
            return Err(Stop::Exhausted);
        }
        std::mem::swap(&mut self.nodes, bucket);
        self.distance += 1;
        Ok(self.distance)
    }
}
