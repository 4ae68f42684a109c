//! The priority queue of Dijkstra's algorithm and of A*. It holds no keys: it says in which slot a
//! child is to wait, and which slots come next.
//!
//! Slots come in blocks of one priority, and a binary heap orders the blocks. A child goes to the block
//! that a small cache remembers for its priority. If that is full, the next is four times as large.
//! With small costs, a few priorities each have a great many states, and these are Dial's buckets
//! ("Algorithm 360", 1969). With widely varied costs, this is a plain binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::engine::cost::Cost;
use crate::engine::limits::{Buffer, Control, Limit, Reservation};
use crate::engine::space::{NONE, Run};

/// The slots in a block of each size.
const SIZES: [u16; 5] = [1, 4, 16, 64, 256];
const CACHE_LINES: usize = 256;
const MAX_DIVE: usize = 4096;

/// The lowest `f` comes first and, among equals, the highest `g`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Priority {
    /// The cost so far, plus the heuristic.
    pub(super) f: Cost,
    /// The cost so far.
    pub(super) g: Cost,
}

impl Priority {
    /// For a search without a heuristic.
    pub(super) fn at(distance: Cost) -> Self {
        Self { f: distance, g: distance }
    }

    fn cache_line(self) -> usize {
        (self.f.wrapping_add(self.g.wrapping_mul(18)) % CACHE_LINES as u64) as usize
    }
}

#[derive(Clone, Copy)]
struct Block {
    /// That of a spare block is none that a state can have: `f` is 0, and `g` is one more than the next
    /// spare block of its size.
    priority: Priority,
    first_slot: u32,
    len: u16,
    /// One of [`SIZES`].
    room: u16,
}

/// The index of the least size that has room for so many children, or else of the greatest.
#[inline(always)]
fn size_for(count: usize) -> usize {
    SIZES[..SIZES.len() - 1].iter().filter(|&&room| usize::from(room) < count).count()
}

/// A block's `f`, its heuristic and its number, as one number, so that a comparison has no branch.
type Entry = Reverse<u128>;

pub(super) struct OpenList {
    heap: BinaryHeap<Entry>,
    heap_room: Reservation,
    /// Each of these was the best of all when it was added, so they are in order. A dive never gets
    /// to the heap's slow top.
    dive: Vec<Entry>,
    blocks: Buffer<Block>,
    /// The first spare block of each size.
    spare: [u32; SIZES.len()],
    /// The newest block of each priority that was pushed lately.
    cache: [u32; CACHE_LINES],
    slots: usize,
    runs: Vec<Run>,
}

impl OpenList {
    pub(super) fn new(control: &Control) -> Self {
        Self {
            heap: BinaryHeap::new(),
            heap_room: control.reservation(),
            dive: Vec::new(),
            blocks: Buffer::new(control),
            spare: [NONE; SIZES.len()],
            cache: [NONE; CACHE_LINES],
            slots: 0,
            runs: Vec::new(),
        }
    }

    /// Finds slots for some children in a row. They move there in [`flush`](Self::flush).
    #[inline]
    pub(super) fn push(&mut self, priority: Priority, children: Range<usize>) -> Result<(), Limit> {
        let mut child = children.start;
        while child < children.end {
            child += self.push_some(priority, child, children.end - child)?;
        }
        Ok(())
    }

    /// Finds slots for the first of `count` children in a row, or for more. Returns for how many.
    #[inline(always)]
    pub(super) fn push_some(
        &mut self,
        priority: Priority,
        child: usize,
        count: usize,
    ) -> Result<usize, Limit> {
        let cached = self.blocks.get_mut(self.cache[priority.cache_line()] as usize);
        let block = match cached.filter(|block| block.priority == priority) {
            Some(block) if block.len < block.room => block,
            full => {
                std::hint::cold_path();
                let room = full.map_or(0, |block| block.room + 1);
                self.add_block(priority, count.max(room.into()))?
            }
        };
        let len = count.min(usize::from(block.room - block.len).max(1));
        let slot = block.first_slot + u32::from(block.len);
        block.len += len as u16;
        self.runs.push(Run { child: child as u32, slot, len: len as u32 });
        Ok(len)
    }

    /// An empty block, with room for so many children if that can be.
    #[inline(never)]
    fn add_block(&mut self, priority: Priority, count: usize) -> Result<&mut Block, Limit> {
        let size = size_for(count);
        let mut number = self.spare[size];
        if number == NONE {
            number = self.blocks.len() as u32;
            let first_slot = u32::try_from(self.slots).map_err(|_| Limit::Memory)?;
            self.blocks.push_plain(Block { priority, first_slot, len: 0, room: SIZES[size] })?;
            self.slots += usize::from(SIZES[size]);
        } else {
            self.spare[size] = (self.blocks[number as usize].priority.g - 1) as u32;
        }
        self.cache[priority.cache_line()] = number;

        let heuristic = (priority.f - priority.g).min(u32::MAX.into());
        let entry =
            Reverse(u128::from(priority.f) << 64 | u128::from(heuristic << 32 | number as u64));
        if self.dive.len() < MAX_DIVE && self.best_entry().is_none_or(|best| entry > best) {
            self.dive.push(entry);
        } else {
            if self.heap.len() == self.heap.capacity() {
                let more = (self.heap.len() / 2).max(64);
                self.heap_room.grow(more * size_of::<Entry>())?;
                self.heap.try_reserve_exact(more).map_err(|_| self.heap_room.refused())?;
            }
            self.heap.push(entry);
        }
        let block = &mut self.blocks[number as usize];
        block.priority = priority;
        Ok(block)
    }

    /// Has the children that were pushed moved to their slots. `wait` also gets the number of slots.
    #[inline]
    pub(super) fn flush(
        &mut self,
        wait: impl FnOnce(&[Run], usize) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let waited = wait(&self.runs, self.slots);
        self.runs.clear();
        waited
    }

    #[inline]
    fn best_entry(&self) -> Option<Entry> {
        self.dive.last().max(self.heap.peek()).copied()
    }

    /// The priority of the slots that come next.
    #[inline]
    pub(super) fn best(&self) -> Option<Priority> {
        self.best_entry().map(|Reverse(entry)| self.blocks[entry as u32 as usize].priority)
    }

    /// The lowest `f` of all that wait.
    #[inline]
    pub(super) fn least_f(&self) -> Option<Cost> {
        self.best_entry().map(|Reverse(entry)| (entry >> 64) as Cost)
    }

    /// Takes up to `most` slots of the best priority. They may be used again by the next push.
    #[inline]
    pub(super) fn pop(&mut self, most: usize) -> Option<(Priority, Range<usize>)> {
        let entry = self.best_entry()?;
        let number = entry.0 as u32;
        let block = &mut self.blocks[number as usize];
        let (priority, first) = (block.priority, block.first_slot as usize);
        let end = first + usize::from(block.len);
        block.len = usize::from(block.len).saturating_sub(most) as u16;
        if block.len == 0 {
            let spare = &mut self.spare[size_for(block.room.into())];
            block.priority = Priority { f: 0, g: Cost::from(std::mem::replace(spare, number)) + 1 };
            if self.dive.pop_if(|last| *last == entry).is_none() {
                self.heap.pop();
            }
        }
        Some((priority, first + usize::from(block.len)..end))
    }
}
