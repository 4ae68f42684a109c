//! Dijkstra's algorithm, for any costs, on a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
//!
//! A node waits in the bucket of the highest bit in which its distance differs from the last one
//! popped. A pop finds the least distance in the lowest bucket, and deals the rest of that bucket
//! into lower ones. So a node moves at most once for each bit, and nodes at one distance keep their
//! order.

use std::hash::Hash;

use super::nodes::{Node, Nodes};
use super::queue::{Pusher, Queue, Sink, Trying};
use super::{Buffer, Control, Cost, Costs, Limit, Stop};

/// An emptied bucket keeps its memory only if it held no more nodes than this.
const MAX_KEPT: usize = 1 << 14;

pub(super) struct RadixHeap<K> {
    buckets: Vec<Buffer<(Cost, Node<K>)>>,
    /// A bit for each bucket that holds a node.
    occupied: u64,
    /// The distance of the states being expanded. Every node in the heap is further.
    distance: Cost,
    has_overflowed: bool,
    control: Control,
}

impl<K: Clone + Hash> RadixHeap<K> {
    pub(super) fn new(distance: Cost, control: &Control) -> Self {
        let control = control.clone();
        Self { buckets: Vec::new(), occupied: 0, distance, has_overflowed: false, control }
    }

    /// The bucket for an edge of this cost, and the distance at its far end, unless that overflows.
    #[inline(always)]
    fn place(&self, cost: Cost) -> Option<(usize, Cost)> {
        let distance = self.distance.checked_add(cost)?;
        Some((((distance ^ self.distance) | 1).ilog2() as usize, distance))
    }

    #[inline(always)]
    fn try_push(&mut self, node: Node<K>, cost: Cost) -> bool {
        let Some((bit, distance)) = self.place(cost) else { return false };
        let fits = self.buckets.get_mut(bit).is_some_and(|it| it.try_push((distance, node)));
        self.occupied |= u64::from(fits) << bit;
        fits
    }
}

impl<K: Clone + Hash> Sink<K> for RadixHeap<K> {
    const COSTS: Costs = Costs::Any;

    fn push(&mut self, node: Node<K>, cost: Cost, is_new: bool) -> Result<(), Limit> {
        if !is_new {
            return Ok(());
        }
        let Some((bit, distance)) = self.place(cost) else {
            self.has_overflowed = true;
            return Ok(());
        };
        if bit >= self.buckets.len() {
            self.buckets.resize_with(bit + 1, || Buffer::new(&self.control));
        }
        self.occupied |= 1 << bit;
        self.buckets[bit].push((distance, node))
    }

    #[inline(always)]
    fn pusher(&mut self) -> impl Pusher<K> {
        Trying::new(
            #[inline(always)]
            |node, cost, is_new: bool| !is_new || self.try_push(node, cost),
        )
    }
}

impl<K: Clone + Hash> Queue<K> for RadixHeap<K> {
    fn pop(&mut self, bucket: &mut Nodes<K>, _: bool) -> Result<Cost, Stop> {
        if self.occupied == 0 {
            return Err(Stop::emptied(self.has_overflowed));
        }
        let bit = self.occupied.trailing_zeros() as usize;
        self.occupied &= self.occupied - 1;
        let (lower, rest) = self.buckets.split_at_mut(bit);
        let lowest = &mut rest[0];
        self.distance = lowest.iter().fold(Cost::MAX, |least, entry| least.min(entry.0));
        let is_large = lowest.len() > MAX_KEPT;
        for (index, (distance, node)) in lowest.drain().enumerate() {
            self.control.check_at(index)?;
            match (distance ^ self.distance).checked_ilog2() {
                None => bucket.push(node)?,
                Some(bit) => {
                    self.occupied |= 1 << bit;
                    lower[bit as usize].push((distance, node))?;
                }
            }
        }
        if is_large {
            *lowest = Buffer::new(&self.control);
        }
        Ok(self.distance)
    }
}
