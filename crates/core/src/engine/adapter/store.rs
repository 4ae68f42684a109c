//! The keys of one search: those that are stored, the children, and those that wait.

use std::hash::Hash;
use std::ops::Range;

use super::hashing::EMPTY;
use super::nodes::{Node, fill, is_small, take};
use super::stored::Stored;
use crate::engine::cost::{Cost, are_all};
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{Children, NONE, Run, StateId};

/// Gives each key an id, from 0, in the order in which they are stored.
pub(crate) struct Store<K> {
    pub(super) stored: Stored<K>,
    /// As many as there are costs in its [`Children`], or more.
    pub(super) children: Buffer<Node<K>>,
    pub(super) waiting: Buffer<Node<K>>,
    /// The children that are about to be stored, where others are not.
    steps: Buffer<Node<K>>,
}

impl<K: Clone + Eq + Hash> Store<K> {
    pub(crate) fn new(control: &Control) -> Self {
        let [children, waiting, steps] = std::array::from_fn(|_| Buffer::new(control));
        Self { stored: Stored::new(control), children, waiting, steps }
    }

    /// How many keys are stored.
    pub(crate) fn len(&self) -> usize {
        self.stored.len
    }

    pub(crate) fn key(&self, id: StateId) -> &K {
        &self.stored.keys[id as usize]
    }

    pub(crate) fn parent(&self, id: StateId) -> StateId {
        self.stored.parents.get(id)
    }

    /// The keys from a root to a stored one.
    pub(crate) fn keys_to(&self, mut id: StateId) -> Vec<K> {
        let mut keys = Vec::new();
        while id != NONE {
            keys.push(self.key(id).clone());
            id = self.parent(id);
        }
        keys.reverse();
        keys
    }

    /// The id of a key, or [`NONE`].
    pub(crate) fn find(&self, key: &K) -> StateId {
        let slots = self.stored.table.slots();
        if slots.is_empty() { NONE } else { slots.id(slots.get(self.stored.slot_for(key).0)) }
    }

    /// The id of a key, which is stored first if it is new.
    pub(crate) fn add(&mut self, key: K, parent: StateId) -> Result<StateId, Limit> {
        let stored = &mut self.stored;
        stored.reserve(1, &key)?;
        let ((at, hash), slots) = (stored.slot_for(&key), stored.table.slots());
        if slots.get(at) == EMPTY {
            slots.set(at, slots.slot(hash, stored.len));
            let recent = stored.len - stored.parents.packed();
            (stored.keys[stored.len], stored.parents.recent[recent]) = (key, parent);
            stored.len += 1;
        }
        Ok(slots.id(slots.get(at)))
    }

    /// Forgets all stored keys but the first so many.
    pub(super) fn truncate(&mut self, count: usize) {
        let stored = &mut self.stored;
        while stored.len > count {
            stored.len -= 1;
            let (at, _) = stored.slot_for(&stored.keys[stored.len]);
            stored.table.slots().set(at, EMPTY);
        }
    }

    /// Makes room for so many children like `sample`.
    #[inline(never)]
    pub(super) fn reserve_children(
        &mut self,
        count: usize,
        sample: &K,
        children: &mut Children,
    ) -> Result<(), Limit> {
        fill(&mut self.children, count, &Node { key: sample.clone(), parent: NONE })?;
        children.reserve(self.children.len())
    }

    /// Makes the far ends of some edges the children.
    pub(crate) fn set_children(
        &mut self,
        parent: StateId,
        edges: &mut Vec<(K, Cost)>,
        children: &mut Children,
    ) -> Result<(), Limit> {
        children.len = edges.len();
        if let Some((sample, _)) = edges.first() {
            self.reserve_children(edges.len(), sample, children)?;
        }
        for (child, (key, cost)) in edges.drain(..).enumerate() {
            (self.children[child], children.costs[child]) = (Node { key, parent }, cost);
        }
        Ok(())
    }

    /// Looks the children up. If it `stores`, it stores those that are new.
    pub(crate) fn look_up(&mut self, stores: bool, children: &mut Children) -> Result<(), Limit> {
        let batch = &mut self.children[..children.len];
        match stores {
            true => self.stored.add_all(batch, children),
            false => self.stored.find_all(batch, children),
        }
    }

    /// Stores the children whose edges cost `step`. Of the others, it keeps at least those that are new or
    /// cheaper.
    pub(crate) fn store_steps(&mut self, step: Cost, children: &mut Children) -> Result<(), Limit> {
        let Self { stored, children: nodes, steps, .. } = self;
        let mut batch = &mut nodes[..children.len];
        if are_all(children.costs(), step) {
            if stored.can_guess() {
                let count = stored.drop_old::<false>(batch, &mut children.costs, step);
                batch = &mut batch[..count];
            }
            children.len = 0;
            return stored.add_all(batch, children);
        }
        fill(steps, batch.len(), &batch[0])?;
        if stored.can_guess() {
            let count = stored.drop_old::<true>(batch, &mut children.costs, step);
            batch = &mut batch[..count];
            children.ids.clear();
        } else {
            stored.find_all(batch, children)?;
        }
        let count = split_off_steps(batch, step, steps, children);
        stored.add_all(&mut steps[..count], children)
    }

    /// Moves children to slots, all of which are below `slots`.
    pub(crate) fn wait(&mut self, runs: &[Run], slots: usize) -> Result<(), Limit> {
        let Some(sample) = self.children.first() else { return Ok(()) };
        fill(&mut self.waiting, slots, sample)?;
        let (waiting, children) = (&mut *self.waiting, &mut *self.children);
        for run in runs {
            let (slot, child, len) = (run.slot as usize, run.child as usize, run.len as usize);
            if len == 1 {
                take(&mut waiting[slot], &mut children[child]);
            } else if std::mem::needs_drop::<K>() {
                waiting[slot..][..len].swap_with_slice(&mut children[child..][..len]);
            } else {
                waiting[slot..][..len].clone_from_slice(&children[child..][..len]);
            }
        }
        Ok(())
    }

    pub(crate) fn store_waiting(
        &mut self,
        slots: Range<usize>,
        children: &mut Children,
    ) -> Result<(), Limit> {
        self.stored.is_breadth_first &= self.stored.len == 0;
        self.stored.add_all(&mut self.waiting[slots], children)
    }
}

/// Moves the nodes of `batch` whose edges cost `step` to `steps`, and returns their count. The others stay
/// the children. It drops those that have an id, unless they are cheaper.
#[inline(never)]
fn split_off_steps<K: Clone>(
    batch: &mut [Node<K>],
    step: Cost,
    steps: &mut [Node<K>],
    Children { len, costs, ids, .. }: &mut Children,
) -> usize {
    let (costs, steps) = (&mut costs[..batch.len()], &mut steps[..batch.len()]);
    let (mut kept, mut moved) = (0, 0);
    for child in 0..batch.len() {
        let (cost, is_new) = (costs[child], ids.get(child).is_none_or(|&id| id == NONE));
        if const { is_small::<K>() } {
            (steps[moved], batch[kept]) = (batch[child].clone(), batch[child].clone());
        } else if cost == step {
            take(&mut steps[moved], &mut batch[child]);
        } else {
            batch.swap(kept, child);
        }
        costs[kept] = cost;
        moved += usize::from(is_new & (cost == step));
        kept += usize::from(is_new & (cost != step) | (cost < step));
    }
    *len = kept;
    moved
}
