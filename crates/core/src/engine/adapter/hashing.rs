//! The hash functions, and the parts of the hash table that do not depend on the type of its keys.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;

use crate::engine::limits::{Buffer, Control, Limit, prefetch, prefetch_at};
use crate::engine::space::{NONE, StateId, WIDE_BATCH};

/// A slot that is not empty has an id, and above that as many low bits of its key's hash as fit.
pub(super) const EMPTY: u32 = u32::MAX;

/// A table of up to this many slots stays in the processor's cache.
const CACHED: usize = 1 << 17;
/// The slots of a key are fetched while this many before it are looked for.
const AHEAD: usize = 24;
/// From this many slots on, memory matters more than short probes.
const LARGE: usize = 1 << 22;

/// An open-addressed table of ids, so that each key is stored once. A hash's top bits choose its first
/// slot. On one thread, keys enter in the order of their ids, so the last can leave by emptying its slot.
pub(super) struct HashTable {
    slots: Buffer<AtomicU32>,
    id_bits: u32,
    /// The ids that it has room for. Those of earlier states are not in it.
    pub(super) ids: std::ops::Range<usize>,
}

/// A table at work. It is a copy, so that a loop keeps it in registers.
#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    slots: &'a [AtomicU32],
    /// One more than the highest id, with wrapping.
    ids: u32,
    is_shared: bool,
}

impl HashTable {
    /// A table with no room, for the ids from `first` on.
    pub(super) fn new(first: usize, control: &Control) -> Self {
        Self { slots: Buffer::new(control), id_bits: 0, ids: first..first }
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> Slots<'_> {
        Slots { slots: &self.slots, ids: (1_u64 << self.id_bits) as u32, is_shared: false }
    }

    /// Empties it, and makes room for the ids below `end`. The old slots go before the new ones come. It
    /// leaves room for the states that it can take, each of which needs `state_bytes` besides its slot.
    pub(super) fn enlarge(
        &mut self,
        end: usize,
        state_bytes: usize,
        control: &Control,
    ) -> Result<(), Limit> {
        let (first, mut count) = (self.ids.start, self.slots.len().max(256));
        *self = Self::new(first, control);
        let (keys, spare) = (end - first, control.spare_bytes());
        let has_plenty = spare >= 64 * CACHED;
        while capacity(count) < keys {
            count = match count {
                ..CACHED if has_plenty => 4 * count,
                ..LARGE => 2 * count,
                _ => count.checked_add(count / 3).ok_or(Limit::Memory)?,
            };
        }
        // In the last table that fits, four slots in five are used once the memory is.
        let fitting = (spare / 4).saturating_add(keys.saturating_mul(state_bytes) / 4)
            / (5 + state_bytes)
            * 5;
        let (count, room) = match count <= fitting {
            true => (count, capacity(count)),
            false => (fitting, fitting / 8 * 7),
        };
        let ids = u32::try_from(first + count + WIDE_BATCH).ok().filter(|_| room >= keys);
        self.id_bits = u32::BITS - ids.ok_or(Limit::Memory)?.leading_zeros();
        self.slots = Buffer::filled_with(count, || AtomicU32::new(EMPTY), control)?;
        self.ids = first..first + room;
        Ok(())
    }
}

/// A small table is kept emptier, for shorter probes.
fn capacity(slots: usize) -> usize {
    if slots <= 2 * CACHED {
        slots / 4
    } else if slots <= LARGE {
        slots / 2
    } else {
        slots / 4 * 3
    }
}

impl Slots<'_> {
    /// The same, for one of so many threads that fill slots at once.
    pub(super) fn among(self, threads: usize) -> Self {
        Self { is_shared: threads > 1, ..self }
    }

    pub(super) fn is_empty(self) -> bool {
        self.slots.is_empty()
    }

    /// Whether it has slots, and so few that they stay in the processor's cache.
    #[inline(always)]
    pub(super) fn is_cached(self) -> bool {
        (1..=CACHED).contains(&self.slots.len())
    }

    /// The hash of a key, which depends on the size of the table.
    #[inline(always)]
    pub(super) fn hash<K: Hash>(self, key: &K) -> u32 {
        // In a large table, a pattern in the keys that did not suit the linear hash could cost much.
        let is_small = const { size_of::<K>() <= 8 && !std::mem::needs_drop::<K>() };
        let hash = if is_small && self.slots.len() <= 2 * CACHED {
            let mut hasher = LinearHasher { sum: 0, factor: 0x9e37_79b9_7f4a_7c15 };
            key.hash(&mut hasher);
            hasher.sum
        } else {
            FixedState::default().hash_one(key)
        };
        (hash >> 32) as u32
    }

    /// The first slot of a hash.
    #[inline(always)]
    pub(super) fn home(self, hash: u32) -> usize {
        ((u64::from(hash) * u64::from(self.slots.len() as u32)) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn after(self, at: usize) -> usize {
        if at + 1 < self.slots.len() { at + 1 } else { 0 }
    }

    #[inline(always)]
    pub(super) fn get(self, at: usize) -> u32 {
        self.slots[at].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn set(self, at: usize, slot: u32) {
        self.slots[at].store(slot, Relaxed);
    }

    /// Fills an empty slot, unless another thread does so first.
    #[inline(always)]
    pub(super) fn claim(self, at: usize, slot: u32) -> bool {
        if self.is_shared {
            return self.slots[at].compare_exchange(EMPTY, slot, Relaxed, Relaxed).is_ok();
        }
        self.set(at, slot);
        true
    }

    /// The slot of an id whose key has this hash.
    #[inline(always)]
    pub(super) fn slot(self, hash: u32, id: usize) -> u32 {
        hash.wrapping_mul(self.ids) | id as u32
    }

    /// The id in a slot that is not empty, if its key may have this hash.
    #[inline(always)]
    pub(super) fn id_if(self, slot: u32, hash: u32) -> Option<usize> {
        let id = slot ^ hash.wrapping_mul(self.ids);
        (id <= self.id_mask()).then_some(id as usize)
    }

    /// The id in a slot, or [`NONE`].
    #[inline(always)]
    pub(super) fn id(self, slot: u32) -> StateId {
        std::hint::select_unpredictable(slot == EMPTY, NONE, slot & self.id_mask())
    }

    #[inline(always)]
    pub(super) fn id_mask(self) -> u32 {
        self.ids.wrapping_sub(1)
    }

    /// For each hash, the slot from which to look for its key. In a large table, it starts to fetch all
    /// that will be read, so that the cache misses overlap.
    #[inline]
    pub(super) fn locate<K>(self, hashes: &[u32], starts: &mut [u32], keys: &[K]) {
        self.locate_bytes(hashes, starts, keys.as_ptr().cast(), size_of::<K>());
    }

    fn locate_bytes(self, hashes: &[u32], starts: &mut [u32], keys: *const u8, key_size: usize) {
        for (start, &hash) in starts.iter_mut().zip(hashes) {
            *start = self.home(hash) as u32;
        }
        if self.is_cached() {
            return;
        }
        starts.iter().take(AHEAD).for_each(|&start| self.prefetch(start as usize));
        for (index, &hash) in hashes.iter().enumerate() {
            starts.get(index + AHEAD).into_iter().for_each(|&start| self.prefetch(start as usize));
            let mut at = starts[index] as usize;
            let mut slot = self.get(at);
            while (slot != EMPTY) & self.id_if(slot, hash).is_none() {
                at = self.after(at);
                slot = self.get(at);
            }
            let id = std::hint::select_unpredictable(slot == EMPTY, 0, self.id(slot));
            prefetch_at(keys.wrapping_add(id as usize * key_size));
            starts[index] = at as u32;
        }
    }

    /// Starts to fetch the slots that most probes from this one read.
    #[inline(always)]
    fn prefetch(self, at: usize) {
        prefetch(self.slots, at);
        prefetch(self.slots, at + 6);
    }

    /// Adds keys that it does not have, with the ids from `first` on. Other threads may add others.
    pub(super) fn add_distinct(self, hashes: &[u32], first: usize) {
        if !self.is_cached() {
            hashes.iter().for_each(|&hash| self.prefetch(self.home(hash)));
        }
        for (id, &hash) in (first..).zip(hashes) {
            let (mut at, slot) = (self.home(hash), self.slot(hash, id));
            while self.get(at) != EMPTY || !self.claim(at, slot) {
                at = self.after(at);
            }
        }
    }
}

/// Fibonacci hashing, which spreads the cells of a grid more evenly than chance does, and so spares most
/// second probes. Each further field of a key has a factor of its own. Their ratio is, of 5,000 random
/// ones, the one with the fewest collisions on grids of several shapes.
struct LinearHasher {
    sum: u64,
    factor: u64,
}

impl Hasher for LinearHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.sum = self.sum.wrapping_add(u64::from_le_bytes(word).wrapping_mul(self.factor));
            self.factor = self.factor.wrapping_mul(0xed72_9b2e_2dce_7a49);
        }
    }

    fn finish(&self) -> u64 {
        self.sum
    }
}
