//! The hash functions, and the parts of the hash table that do not depend on the type of its keys.

use std::hash::{BuildHasher, Hash, Hasher};
use std::hint::select_unpredictable;

use foldhash::fast::FixedState;

use crate::engine::limits::{Buffer, Control, Limit, prefetch};
use crate::engine::space::StateId;

/// A slot that is not empty has a key's hash above its id.
pub(super) const EMPTY: u64 = u64::MAX;

/// A table of up to this many slots stays in the processor's cache.
const CACHED: usize = 1 << 16;

/// An open-addressed table of ids, so that each key is stored once. A hash's top bits choose its first
/// slot. Keys always enter in the order of their ids, so the last can leave by emptying its slot.
pub(super) struct HashTable {
    /// Their number is 0 or a power of two.
    pub(super) slots: Buffer<u64>,
}

impl HashTable {
    /// A hash that is shifted by this is its first slot.
    #[inline(always)]
    pub(super) fn shift(&self) -> u32 {
        u32::BITS.saturating_sub(self.slots.len().trailing_zeros())
    }

    /// The hash of a key, which depends on the size of the table.
    #[inline(always)]
    pub(super) fn hash<K: Hash>(&self, key: &K) -> u32 {
        // In a large table, a pattern in the keys that did not suit the linear hash could cost much.
        let is_small = const { size_of::<K>() <= 8 && !std::mem::needs_drop::<K>() };
        let hash = if is_small && self.slots.len() <= 4 * CACHED {
            let mut hasher = LinearHasher { sum: 0, factor: 0x9e37_79b9_7f4a_7c15 };
            key.hash(&mut hasher);
            hasher.sum
        } else {
            FixedState::default().hash_one(key)
        };
        (hash >> 32) as u32
    }

    /// Whether it has room for so many keys. A small table is kept emptier, for shorter probes.
    #[inline(always)]
    pub(super) fn holds(&self, keys: usize) -> bool {
        keys <= capacity(self.slots.len())
    }

    /// Empties it, and makes room for so many keys. The old slots go before the new ones come.
    pub(super) fn enlarge(&mut self, keys: usize, control: &Control) -> Result<(), Limit> {
        let mut count = self.slots.len().max(256);
        let has_plenty = control.spare_bytes() >= 16 * CACHED * size_of::<u64>();
        while capacity(count) < keys {
            count = count
                .checked_mul(if count < CACHED && has_plenty { 4 } else { 2 })
                .ok_or(Limit::Memory)?;
        }
        self.slots = Buffer::new(control);
        self.slots = Buffer::filled(count, EMPTY, control)?;
        Ok(())
    }

    /// Starts to fetch the first slots of a batch, so that their cache misses overlap.
    fn prefetch(&self, hashes: &[u32]) {
        if self.slots.len() > CACHED {
            let shift = self.shift();
            hashes.iter().for_each(|&hash| prefetch(&self.slots, (hash >> shift) as usize));
        }
    }

    /// As [`prefetch`](Self::prefetch), and then the stored keys that those slots seem to name.
    #[inline]
    pub(super) fn prefetch_stored<T>(&self, hashes: &[u32], stored: &[T]) {
        if self.slots.len() > CACHED {
            self.prefetch(hashes);
            let (shift, slots) = (self.shift(), &*self.slots);
            for &hash in hashes {
                let first = slots[(hash >> shift) as usize];
                let id = select_unpredictable((first >> 32) as u32 == hash, first as StateId, 0);
                prefetch(stored, id as usize);
            }
        }
    }

    /// Adds keys that it does not have, with the ids from `first` on.
    pub(super) fn add_distinct(&mut self, hashes: &[u32], first: StateId) {
        self.prefetch(hashes);
        let (shift, slots) = (self.shift(), &mut *self.slots);
        for (id, &hash) in (first..).zip(hashes) {
            let mut at = (hash >> shift) as usize;
            while slots[at] != EMPTY {
                at = (at + 1) & (slots.len() - 1);
            }
            slots[at] = slot(hash, id);
        }
    }
}

#[inline(always)]
pub(super) fn slot(hash: u32, id: StateId) -> u64 {
    u64::from(hash) << 32 | u64::from(id)
}

#[inline(always)]
fn capacity(slots: usize) -> usize {
    if slots <= 2 * CACHED { slots / 4 } else { slots / 8 * 5 }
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
