//! The queue of A*. Of the nodes with the best priority, the newest comes first.
//!
//! Nodes wait on stacks, and a binary heap orders the stacks. A push goes to the stack that a small
//! cache remembers for its priority, or else starts a new one. With small costs, a few priorities
//! each have a great many nodes, and a push is one store. With widely varied costs, most stacks
//! have one node, and this is a plain binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::nodes::Node;
use super::{Buffer, Control, Cost, Limit, NONE, Reservation};

/// Lower totals come first and, among equals, the nodes that have come furthest. It is one number,
/// so that a comparison has no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(u128);

impl Priority {
    #[inline]
    pub(super) fn new(spent: Cost, total: Cost) -> Self {
        Self(u128::from(total) << 64 | u128::from(!spent))
    }

    /// The cost so far, plus the heuristic.
    #[inline]
    pub(super) fn total(self) -> Cost {
        (self.0 >> 64) as Cost
    }

    #[inline]
    pub(super) fn spent(self) -> Cost {
        !(self.0 as Cost)
    }

    #[inline]
    fn cache_line(self) -> usize {
        (self.total().wrapping_add(self.spent().wrapping_mul(19)) % CACHE_LINES as u64) as usize
    }
}

const CACHE_LINES: usize = 256;
const MAX_DIVE: usize = 4096;
/// A stack grows by this many slots at a time.
const BLOCK: usize = 32;

pub(super) struct OpenList<K> {
    heap: BinaryHeap<Entry>,
    heap_room: Reservation,
    /// Each of these was the best of all when it was added, so they are in order. A dive never gets
    /// to the heap's slow top.
    dive: Vec<Entry>,
    stacks: Stacks<K>,
    /// The newest stack of each priority that was pushed lately, or [`NONE`].
    cache: [(Priority, u32); CACHE_LINES],
    stacks_made: u32,
}

/// A stack that is not empty. The greatest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: Reverse<Priority>,
    serial: u32,
    stack: u32,
}

impl<K: Clone + Hash> OpenList<K> {
    pub(super) fn new(control: &Control) -> Self {
        Self {
            heap: BinaryHeap::new(),
            heap_room: Reservation::empty(control),
            dive: Vec::new(),
            stacks: Stacks::new(control),
            cache: [(Priority::new(0, 0), NONE); CACHE_LINES],
            stacks_made: 0,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: Priority, node: Node<K>) -> Result<(), Limit> {
        match self.cache[priority.cache_line()] {
            (cached, stack) if cached == priority && stack != NONE => self.stacks.push(stack, node),
            _ => self.start_stack(priority, node),
        }
    }

    #[inline(never)]
    fn start_stack(&mut self, priority: Priority, node: Node<K>) -> Result<(), Limit> {
        if self.heap.len() == self.heap.capacity() {
            let more = (self.heap.len() / 2).max(64);
            self.heap_room.grow(more * size_of::<Entry>())?;
            let refused = self.heap.try_reserve_exact(more);
            refused.map_err(|_| self.heap_room.control().account().refused())?;
        }
        let stack = self.stacks.start(node)?;
        self.stacks_made = self.stacks_made.wrapping_add(1);
        let entry = Entry { priority: Reverse(priority), serial: self.stacks_made, stack };
        if self.dive.len() < MAX_DIVE && self.best().is_none_or(|best| entry > best) {
            self.dive.push(entry);
        } else {
            self.heap.push(entry);
        }
        self.cache[priority.cache_line()] = (priority, stack);
        Ok(())
    }

    #[inline]
    fn best(&self) -> Option<Entry> {
        self.dive.last().max(self.heap.peek()).copied()
    }

    /// Replaces `batch` with up to `most` nodes of the best priority, and returns that.
    pub(super) fn pop(&mut self, most: usize, batch: &mut Vec<Node<K>>) -> Option<Priority> {
        batch.clear();
        let Reverse(best) = self.best()?.priority;
        while let Some(Entry { priority, stack, .. }) = self.best()
            && priority.0 == best
            && self.stacks.pop(stack, most, batch)
        {
            self.dive.pop_if(|last| last.stack == stack).or_else(|| self.heap.pop());
            let cached = &mut self.cache[best.cache_line()].1;
            if *cached == stack {
                *cached = NONE;
            }
        }
        Some(best)
    }
}

/// Stacks of nodes. Each has its bottom node to itself, and above that a chain of blocks. Stacks and
/// blocks that are used up are kept in two lists, and used again.
struct Stacks<K> {
    bottoms: Buffer<Node<K>>,
    /// For each stack, the index in `slots` after its top node, or 0 if it has only its bottom. For
    /// a spare stack, the next one.
    tops: Buffer<u32>,
    spare_stack: u32,
    slots: Buffer<Node<K>>,
    /// For each block, the top of its stack before it was added. For a spare block, the next one.
    below: Buffer<u32>,
    spare_block: u32,
}

impl<K: Clone + Hash> Stacks<K> {
    fn new(control: &Control) -> Self {
        Self {
            bottoms: Buffer::new(control),
            tops: Buffer::new(control),
            spare_stack: NONE,
            slots: Buffer::new(control),
            below: Buffer::new(control),
            spare_block: NONE,
        }
    }

    /// A new stack, of one node.
    fn start(&mut self, node: Node<K>) -> Result<u32, Limit> {
        let stack = self.spare_stack;
        if stack == NONE {
            self.bottoms.push(node)?;
            self.tops.push(0)?;
            return Ok(self.tops.len() as u32 - 1);
        }
        self.spare_stack = std::mem::take(&mut self.tops[stack as usize]);
        self.bottoms[stack as usize] = node;
        Ok(stack)
    }

    #[inline(always)]
    fn push(&mut self, stack: u32, node: Node<K>) -> Result<(), Limit> {
        let mut top = self.tops[stack as usize];
        if (top as usize).is_multiple_of(BLOCK) {
            top = self.add_block(stack, top)?;
        }
        self.slots[top as usize] = node;
        self.tops[stack as usize] = top + 1;
        Ok(())
    }

    /// Puts an empty block on a stack, and returns the index of its first slot.
    #[inline(never)]
    fn add_block(&mut self, stack: u32, top: u32) -> Result<u32, Limit> {
        if self.spare_block == NONE {
            if self.slots.len() == BLOCK * self.below.len() {
                let count = self.slots.len().clamp(BLOCK, 32 * BLOCK);
                self.slots.extend(count, &self.bottoms[stack as usize])?;
            }
            self.below.push(NONE)?;
            self.spare_block = self.below.len() as u32 - 1;
        }
        let block = self.spare_block;
        self.spare_block = std::mem::replace(&mut self.below[block as usize], top);
        Ok(block * BLOCK as u32)
    }

    /// Moves nodes to `batch` until that has `most`. Returns whether this used up the stack.
    fn pop(&mut self, stack: u32, most: usize, batch: &mut Vec<Node<K>>) -> bool {
        let top = &mut self.tops[stack as usize];
        while *top != 0 && batch.len() < most {
            let end = *top as usize;
            let block = (end - 1) / BLOCK;
            let start = end.saturating_sub(most - batch.len()).max(block * BLOCK);
            batch.extend_from_slice(&self.slots[start..end]);
            *top = start as u32;
            if start == block * BLOCK {
                *top = std::mem::replace(&mut self.below[block], self.spare_block);
                self.spare_block = block as u32;
            }
        }
        let takes_bottom = batch.len() < most;
        if takes_bottom {
            batch.push(self.bottoms[stack as usize].clone());
            *top = std::mem::replace(&mut self.spare_stack, stack);
        }
        takes_bottom
    }
}
