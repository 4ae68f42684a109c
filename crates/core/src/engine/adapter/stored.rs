//! The stored states: each key once, with its parent and its slot in the hash table.

use std::hash::Hash;
use std::hint::select_unpredictable as select;

use super::hashing::{EMPTY, HashTable, Slots};
use super::nodes::{Node, fill, is_small};
use super::parents::Parents;
use crate::engine::cost::Cost;
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{Children, NONE, StateId};

pub(super) struct Stored<K> {
    /// By id, and after those filler.
    pub(super) keys: Buffer<K>,
    pub(super) parents: Parents,
    pub(super) len: usize,
    /// Whether the states have come in the order of their parents. If so, none gets another parent.
    pub(super) is_breadth_first: bool,
    pub(super) table: HashTable,
    pub(super) control: Control,
}

impl<K: Clone + Eq + Hash> Stored<K> {
    pub(super) fn new(control: &Control) -> Self {
        Self {
            keys: Buffer::new(control),
            parents: Parents::new(control),
            len: 0,
            is_breadth_first: false,
            table: HashTable::new(0, control),
            control: control.clone(),
        }
    }

    /// The slot that holds `key`, or the empty one where it belongs; and its hash.
    #[inline(never)]
    pub(super) fn slot_for(&self, key: &K) -> (usize, u32) {
        let slots = self.table.slots();
        let hash = slots.hash(key);
        (probe(slots, &self.keys, slots.home(hash), hash, key), hash)
    }

    /// Makes room for `count` more keys like `sample`, but not in the hash table.
    #[inline(always)]
    pub(super) fn fill(&mut self, count: usize, sample: &K) -> Result<(), Limit> {
        fill(&mut self.keys, self.len + count, sample)?;
        let recent = self.len + count - self.parents.packed();
        fill(&mut self.parents.recent, recent, &NONE)
    }

    /// Makes room for `count` more keys like `sample`.
    #[inline(always)]
    pub(super) fn reserve(&mut self, count: usize, sample: &K) -> Result<(), Limit> {
        if self.len + count > self.table.ids.end {
            self.enlarge(count)?;
            self.index(self.table.ids.start..self.len, 1)?;
        }
        self.fill(count, sample)
    }

    /// Makes an empty table with room for `count` more keys.
    #[cold]
    pub(super) fn enlarge(&mut self, count: usize) -> Result<(), Limit> {
        /// Fewer parents than this are not worth packing.
        const MANY: usize = 1 << 16;

        if self.is_breadth_first && self.len >= MANY {
            self.parents.pack(self.len)?;
        }
        self.table.enlarge(self.len + count, size_of::<K>() + size_of::<StateId>(), &self.control)
    }

    /// Puts some stored states into the table. Other `threads` may put in others.
    #[inline(never)]
    pub(super) fn index(&self, ids: std::ops::Range<usize>, threads: usize) -> Result<(), Limit> {
        let (slots, mut hashes) = (self.table.slots().among(threads), [0; 128]);
        for (chunk, keys) in self.keys[ids.clone()].chunks(hashes.len()).enumerate() {
            self.control.check_at(chunk)?;
            hashes.iter_mut().zip(keys).for_each(|(hash, key)| *hash = slots.hash(key));
            slots.add_distinct(&hashes[..keys.len()], ids.start + chunk * hashes.len());
        }
        Ok(())
    }

    /// Makes room for `batch`, and finds where to look for each of its keys.
    #[inline(never)]
    fn prepare(&mut self, batch: &[Node<K>], children: &mut Children) -> Result<(), Limit> {
        let Children { ids, hashes, .. } = children;
        ids.resize(batch.len(), NONE);
        hashes.resize(batch.len(), 0);
        let Some(sample) = batch.first() else { return Ok(()) };
        self.reserve(batch.len(), &sample.key)?;
        hash_all(self.table.slots(), batch, hashes);
        self.table.slots().locate(hashes, ids, &self.keys);
        Ok(())
    }

    /// Leaves the id of each node of `batch` in `children`.
    #[inline(never)]
    pub(super) fn find_all(
        &mut self,
        batch: &[Node<K>],
        children: &mut Children,
    ) -> Result<(), Limit> {
        self.prepare(batch, children)?;
        let (slots, keys) = (self.table.slots(), &*self.keys);
        for ((node, &hash), id) in batch.iter().zip(&children.hashes).zip(&mut children.ids) {
            *id = slots.id(slots.get(probe(slots, keys, *id as usize, hash, &node.key)));
        }
        Ok(())
    }

    /// As [`find_all`](Self::find_all), but those that are new are stored first.
    #[inline(never)]
    pub(super) fn add_all(
        &mut self,
        batch: &mut [Node<K>],
        children: &mut Children,
    ) -> Result<(), Limit> {
        self.prepare(batch, children)?;
        let (slots, keys, mut len) = (self.table.slots(), &mut *self.keys, self.len);
        let (packed, parents) = (self.parents.packed(), &mut *self.parents.recent);
        for ((node, &hash), id) in batch.iter_mut().zip(&children.hashes).zip(&mut children.ids) {
            let (mut at, own) = (*id as usize, slots.slot(hash, len));
            parents[len - packed] = node.parent;
            let mut slot = slots.get(at);
            if const { is_small::<K>() } {
                // An empty slot passes for the key's own, so no branch depends on whether it is new.
                keys[len] = node.key.clone();
                while !holds(slots, select(slot == EMPTY, own, slot), keys, hash, &node.key) {
                    at = slots.after(at);
                    slot = slots.get(at);
                }
                len += usize::from(slot == EMPTY);
                slot = select(slot == EMPTY, own, slot);
                slots.set(at, slot);
            } else {
                at = probe(slots, keys, at, hash, &node.key);
                slot = slots.get(at);
                if slot == EMPTY {
                    std::mem::swap(&mut keys[len], &mut node.key);
                    slots.set(at, own);
                    (slot, len) = (own, len + 1);
                }
            }
            *id = slot & slots.id_mask();
        }
        self.len = len;
        Ok(())
    }

    /// Whether [`drop_old`](Self::drop_old) is the faster way to begin with a batch.
    #[inline(always)]
    pub(super) fn can_guess(&self) -> bool {
        (const { is_small::<K>() }) && self.table.slots().is_cached() && self.len > 0
    }

    /// Drops most nodes of `batch` that are stored, by one look each. Returns how many are left. If they
    /// `HAVE_COSTS`, those are kept beside them, and one that costs less than `step` always stays.
    #[inline(never)]
    pub(super) fn drop_old<const HAVE_COSTS: bool>(
        &self,
        batch: &mut [Node<K>],
        costs: &mut [Cost],
        step: Cost,
    ) -> usize {
        let (slots, keys, costs) =
            (self.table.slots(), &self.keys[..self.len], &mut costs[..batch.len()]);
        let mut kept = 0;
        for child in 0..batch.len() {
            let node = batch[child].clone();
            let id = (slots.get(slots.home(slots.hash(&node.key))) & slots.id_mask()) as usize;
            let mut is_kept = keys[select(id < keys.len(), id, 0)] != node.key;
            batch[kept] = node;
            if HAVE_COSTS {
                is_kept |= costs[child] < step;
                costs[kept] = costs[child];
            }
            kept += usize::from(is_kept);
        }
        kept
    }

    /// Forgets the states before `kept`, but for the ancestors of those from `open` on. Those are no
    /// longer found by their keys. Returns by how much the later ids have gone down.
    pub(super) fn forget(&mut self, kept: usize, open: usize) -> Result<usize, Limit> {
        let (count, keys, mut len) = (self.len, &mut self.keys, 0);
        self.table = HashTable::new(0, &self.control);
        let mut keep = |id: usize| {
            keys.swap(len, id);
            len += 1;
        };
        self.parents.thin([kept, open, count], &mut keep, &self.control)?;
        self.keys.shrink(len);
        (self.len, self.table) = (len, HashTable::new(kept - (count - len), &self.control));
        Ok(count - len)
    }
}

#[inline(never)]
pub(super) fn hash_all<K: Hash>(slots: Slots<'_>, nodes: &[Node<K>], hashes: &mut [u32]) {
    hashes.iter_mut().zip(nodes).for_each(|(hash, node)| *hash = slots.hash(&node.key));
}

/// The slot that holds `key`, or the empty one where it belongs. It looks from the slot `at` on.
#[inline(always)]
fn probe<K: Eq>(slots: Slots<'_>, keys: &[K], mut at: usize, hash: u32, key: &K) -> usize {
    while slots.get(at) != EMPTY && !holds(slots, slots.get(at), keys, hash, key) {
        at = slots.after(at);
    }
    at
}

#[inline(always)]
fn holds<K: Eq>(slots: Slots<'_>, slot: u32, keys: &[K], hash: u32, key: &K) -> bool {
    slots.id_if(slot, hash).is_some_and(|id| keys[id] == *key)
}
