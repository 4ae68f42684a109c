//! The stored states: each key once, with its parent and its slot in the hash table.

use std::hash::Hash;
use std::hint::select_unpredictable as select;

use super::hashing::{EMPTY, HashTable, Slots};
use super::nodes::{Node, fill};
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

    /// Drops most nodes of `batch` that are stored, where that is faster than to leave them to
    /// [`add_all`](Self::add_all). Returns how many are left.
    pub(super) fn drop_old(&self, batch: &mut [Node<K>]) -> usize {
        if !(const { is_small::<K>() } && self.table.slots().is_cached()) || self.len == 0 {
            return batch.len();
        }
        let (slots, keys, mut kept) = (self.table.slots(), &self.keys[..self.len], 0);
        for child in 0..batch.len() {
            let node = batch[child].clone();
            let is_new =
                *guess(slots, keys, slots.get(slots.home(slots.hash(&node.key)))) != node.key;
            batch[kept] = node;
            kept += usize::from(is_new);
        }
        kept
    }

    /// Drops most nodes of `batch` that are stored, unless their edges cost less than `step`. Of the rest, it
    /// moves those whose edges cost `step` to `steps`, and returns their count. The others stay the children.
    #[inline(never)]
    pub(super) fn sift(
        &mut self,
        batch: &mut [Node<K>],
        step: Cost,
        steps: &mut [Node<K>],
        children: &mut Children,
    ) -> Result<usize, Limit> {
        self.prepare(batch, children)?;
        let (slots, keys, count) = (self.table.slots(), &self.keys[..self.len], batch.len());
        let (hashes, starts) = (&children.hashes[..count], &children.ids[..count]);
        let (costs, steps, mut kept, mut moved) =
            (&mut children.costs[..count], &mut steps[..count], 0, 0);
        if keys.is_empty() {
            return Ok(0);
        }
        for child in 0..count {
            let (slot, cost) = (slots.get(starts[child] as usize), costs[child]);
            let is_new = match const { is_small::<K>() } {
                true => *guess(slots, keys, slot) != batch[child].key,
                false => {
                    slot == EMPTY || !holds(slots, slot, keys, hashes[child], &batch[child].key)
                }
            };
            if const { is_small::<K>() } {
                let node = batch[child].clone();
                (steps[moved], batch[kept]) = (node.clone(), node);
            } else if cost == step {
                std::mem::swap(&mut steps[moved], &mut batch[child]);
            } else {
                batch.swap(kept, child);
            }
            costs[kept] = cost;
            moved += usize::from(is_new & (cost == step));
            kept += usize::from(is_new & (cost != step) | (cost < step));
        }
        children.len = kept;
        Ok(moved)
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

/// Whether to copy a key costs less than a branch that cannot be predicted.
const fn is_small<K>() -> bool {
    size_of::<K>() <= 16 && !std::mem::needs_drop::<K>()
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

/// The key of a slot or, if that is empty, some other.
#[inline(always)]
fn guess<'a, K>(slots: Slots<'_>, keys: &'a [K], slot: u32) -> &'a K {
    let id = (slot & slots.id_mask()) as usize;
    &keys[select(id < keys.len(), id, 0)]
}

#[inline(always)]
fn holds<K: Eq>(slots: Slots<'_>, slot: u32, keys: &[K], hash: u32, key: &K) -> bool {
    slots.id_if(slot, hash).is_some_and(|id| keys[id] == *key)
}
