//! The queue of a best-first search: a stack of nodes for each priority.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use super::memory::{self, NONE};
use super::meter::{Meter, Stop};
use super::tree::Node;
use crate::Cost;

/// Lower totals come first and, among equals, the nodes that have come furthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// The cost so far, plus the lower bound on the rest.
    pub(super) total: Cost,
    spent: Reverse<Cost>,
}

impl Priority {
    #[inline]
    pub(super) fn new(spent: Cost, total: Cost) -> Self {
        Self { total, spent: Reverse(spent) }
    }

    pub(super) fn spent(self) -> Cost {
        self.spent.0
    }

    #[inline]
    fn cache_line(self) -> usize {
        (self.total.wrapping_add(self.spent.0.wrapping_mul(19)) % CACHE_LINES as u64) as usize
    }
}

const BLOCK: usize = 32;
const CACHE_LINES: usize = 256;

/// Puzzles have few distinct priorities at a time, so a small cache finds nearly every stack, and
/// a push is one store. The stacks are chains of blocks in one vector, which reuses freed blocks.
pub(super) struct Frontier<K> {
    /// For each priority that has a stack, its index in `tops`.
    stacks: BTreeMap<Priority, u32>,
    cache: [Option<(Priority, u32)>; CACHE_LINES],
    /// For each stack, the index in `slots` after its top node; 0 if it is empty.
    tops: Vec<u32>,
    spare_stacks: Vec<u32>,
    slots: Vec<Node<K>>,
    /// For each block, the top of its stack before it was added.
    below: Vec<u32>,
    spare_blocks: Vec<u32>,
    filler: Node<K>,
    slot_bytes: usize,
}

impl<K: Clone + Hash> Frontier<K> {
    pub(super) fn new(filler: Node<K>) -> Self {
        Self {
            stacks: BTreeMap::new(),
            cache: [None; CACHE_LINES],
            tops: Vec::new(),
            spare_stacks: Vec::new(),
            slots: Vec::new(),
            below: Vec::new(),
            spare_blocks: Vec::new(),
            // One more byte a slot covers the bookkeeping of its block and its stack.
            slot_bytes: filler.bytes() + 1,
            filler,
        }
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: Priority,
        node: Node<K>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let stack = match self.cache[priority.cache_line()] {
            Some((cached, stack)) if cached == priority => stack,
            _ => self.stack_for(priority),
        } as usize;
        let mut top = self.tops[stack];
        if (top as usize).is_multiple_of(BLOCK) {
            top = self.add_block(top, meter)?;
        }
        self.slots[top as usize] = node;
        self.tops[stack] = top + 1;
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stacks.is_empty()
    }

    /// Copies up to `most` nodes of the first priority into `batch`, and removes them.
    pub(super) fn take(&mut self, most: usize, batch: &mut Vec<Node<K>>) -> Option<Priority> {
        let first = self.stacks.first_entry()?;
        let (priority, stack) = (*first.key(), *first.get());
        let top = &mut self.tops[stack as usize];
        while *top != 0 && batch.len() < most {
            let end = *top as usize;
            let block = (end - 1) / BLOCK;
            let start = end.saturating_sub(most - batch.len()).max(block * BLOCK);
            batch.extend_from_slice(&self.slots[start..end]);
            *top = start as u32;
            if start == block * BLOCK {
                *top = self.below[block];
                self.spare_blocks.push(block as u32);
            }
        }
        if *top == 0 {
            first.remove();
            self.spare_stacks.push(stack);
            self.cache[priority.cache_line()].take_if(|&mut (cached, _)| cached == priority);
        }
        Some(priority)
    }

    #[inline(never)]
    fn stack_for(&mut self, priority: Priority) -> u32 {
        let stack = *self.stacks.entry(priority).or_insert_with(|| {
            self.spare_stacks.pop().unwrap_or_else(|| {
                self.tops.push(0);
                self.tops.len() as u32 - 1
            })
        });
        self.cache[priority.cache_line()] = Some((priority, stack));
        stack
    }

    /// Puts an empty block on a stack, and returns the index of its first slot.
    #[inline(never)]
    fn add_block(&mut self, top: u32, meter: &mut Meter<'_>) -> Result<u32, Stop> {
        let block = match self.spare_blocks.pop() {
            Some(block) => block as usize,
            None => {
                memory::extend(&mut self.slots, BLOCK, &self.filler, self.slot_bytes, meter)?;
                self.below.push(NONE);
                self.below.len() - 1
            }
        };
        self.below[block] = top;
        Ok((block * BLOCK) as u32)
    }
}
