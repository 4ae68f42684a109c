//! The store for large keys, and for a search that reopens states.

use super::meter::{Meter, Stop};
use super::store::{SMALL_TABLE, Seen, Store, hash, home, slots_needed};
use super::tree::{Node, Tree};
use super::{Graph, memory};

/// An open-addressed table of indexes into the tree, so that each key is stored once.
#[derive(Default)]
pub(super) struct Table {
    /// Each is 0, or a key's hash above its index plus one.
    slots: Vec<u64>,
    /// The hashes of the batch in hand.
    hashes: Vec<u32>,
}

/// The slot that holds `key`, or the empty one where it belongs.
#[inline]
fn find<K: Eq>(slots: &[u64], nodes: &[Node<K>], hash: u32, key: &K) -> usize {
    let mut at = home(hash, slots.len());
    loop {
        let slot = slots[at];
        if slot == 0 || ((slot >> 32) as u32 == hash && nodes[slot as u32 as usize - 1].key == *key)
        {
            return at;
        }
        at = (at + 1) & (slots.len() - 1);
    }
}

impl Table {
    #[cold]
    fn enlarge(&mut self, count: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut slots = memory::filled(count, 0_u64, meter)?;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = home((slot >> 32) as u32, count);
            while slots[at] != 0 {
                at = (at + 1) & (count - 1);
            }
            slots[at] = slot;
        }
        meter.release(size_of_val(self.slots.as_slice()));
        self.slots = slots;
        Ok(())
    }
}

impl<G: Graph> Store<G> for Table {
    const SPELL: usize = 32;

    fn admit(
        &mut self,
        _graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        tree.reserve(batch.len(), meter)?;
        if let Some(count) = slots_needed(tree.len + batch.len(), self.slots.len()) {
            self.enlarge(count, meter)?;
        }
        let (slots, nodes, mut len) =
            (self.slots.as_mut_slice(), tree.slots.as_mut_slice(), tree.len);
        self.hashes.clear();
        self.hashes.extend(batch.iter().map(|node| hash(&node.key)));
        if slots.len() > SMALL_TABLE {
            // Loads that no branch waits for overlap, so the whole batch costs a few cache misses.
            let touch = |sum: u64, &hash: &u32| sum ^ slots[home(hash, slots.len())];
            std::hint::black_box(self.hashes.iter().fold(0, touch));
        }
        for (node, &hash) in batch.drain(..).zip(&self.hashes) {
            let at = find(slots, nodes, hash, &node.key);
            if slots[at] == 0 || is_better(slots[at] as u32 as usize - 1) {
                nodes[len] = node;
                len += 1;
                slots[at] = u64::from(hash) << 32 | len as u64;
            }
        }
        tree.len = len;
        Ok(())
    }

    #[inline]
    fn seen(&self, _graph: &G, tree: &Tree<G::Key>, key: &G::Key) -> Seen {
        if self.slots.is_empty() {
            return Seen::No;
        }
        match self.slots[find(&self.slots, &tree.slots, hash(key), key)] {
            0 => Seen::No,
            slot => Seen::At(slot as u32 as usize - 1),
        }
    }
}
