//! The two ways to know that a state was visited: an array, and a hash table.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::Graph;
use super::memory;
use super::meter::{Meter, Stop};
use super::tree::{Node, Tree};
use crate::{Cost, Costs};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seen {
    No,
    /// At this index of the tree.
    At(usize),
    Somewhere,
}

/// Whether keys are large enough to be worth a look-up before they are queued. A small key is
/// cheaper to queue twice than to look up twice.
pub(super) const fn is_large<K>() -> bool {
    size_of::<K>() > 8
}

/// A set of the keys in a [`Tree`].
pub(super) trait Store<G: Graph>: Sized {
    /// How many states to expand between two looks at the limits.
    const SPELL: usize;

    /// The most keys that it can ever hold, if that is known.
    fn most_keys(&self) -> Option<usize> {
        None
    }

    /// Empties `batch`, and appends to the tree the nodes whose keys it does not have. The tree
    /// also gets those for which `is_better` holds, given the index of the node that it has.
    fn admit(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop>;

    /// Whether the tree has `key`. It may say no where it is slow to find out.
    fn seen(&self, graph: &G, tree: &Tree<G::Key>, key: &G::Key) -> Seen;

    /// Expands some nodes, whose edges must cost 1, and admits their children. It stops at a goal,
    /// and returns its index. `batch` is empty scratch space.
    fn grow(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        parents: Range<usize>,
        batch: &mut Vec<Node<G::Key>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let mut wrong_cost = false;
        for (index, node) in parents.clone().zip(&tree.slots[parents]) {
            if graph.is_goal(&node.key) {
                return if wrong_cost {
                    Err(Stop::wrong_cost(Costs::Unit))
                } else {
                    Ok(Some(index))
                };
            }
            graph.edges(&node.key, |key, cost| {
                wrong_cost |= cost != 1;
                batch.push(Node { key, parent: index as u32 });
            });
        }
        if wrong_cost {
            return Err(Stop::wrong_cost(Costs::Unit));
        }
        self.admit(graph, tree, batch, |_| false, meter).map(|()| None)
    }
}

/// A byte for each number of a dense index. It cannot find a key's node, so it never admits one
/// as better.
pub(super) struct Array {
    /// Whether each state is yet to be visited.
    fresh: Vec<bool>,
}

impl Array {
    /// Beyond this, clearing the array takes longer than most searches.
    const MAX_STATES: usize = 1 << 27;

    /// An array for `graph`, if it has a dense index and that leaves room for the rest.
    #[inline]
    pub(super) fn fitting<G: Graph>(graph: &G, meter: &mut Meter<'_>) -> Option<Self> {
        let (count, _) = graph.dense_index()?;
        let fits = count <= Self::MAX_STATES.min(meter.spare_bytes() / 2);
        Some(Self { fresh: fits.then(|| memory::filled(count, true, meter).ok())?? })
    }

    #[cold]
    fn out_of_range() -> Stop {
        Stop::broken("`dense_index` gave a number that is not below its count")
    }
}

/// What [`expand`] did.
struct Expansion {
    /// The first parent that was not expanded in full.
    next: usize,
    /// The new length of the tree.
    len: usize,
    at_goal: bool,
    wrong_cost: bool,
    out_of_range: bool,
}

/// The free slots that [`expand`] needs for one parent. It is a constant, so that the compiler can
/// see that a puzzle with few moves never overruns them. A parent that does is expanded again.
const ROOM: usize = 32;

/// The inner loop of breadth-first search on an array. It returns early if `slots` runs short.
#[inline(never)]
fn expand<G: Graph>(
    graph: &G,
    fresh: &mut [bool],
    slots: &mut [Node<G::Key>],
    mut len: usize,
    parents: Range<usize>,
) -> Expansion {
    let (mut next, mut at_goal, mut cost_bits, mut out_of_range) = (parents.start, false, 0, false);
    if let Some((_, index)) = graph.dense_index() {
        while next < parents.end {
            let key = slots[next].key.clone();
            if graph.is_goal(&key) {
                at_goal = true;
                break;
            }
            let Some(room) = slots.get_mut(len..).and_then(<[_]>::first_chunk_mut::<ROOM>) else {
                break;
            };
            let mut used = 0;
            graph.edges(
                &key,
                #[inline(always)]
                |key, cost: Cost| {
                    cost_bits |= cost ^ 1;
                    let Some(is_fresh) = fresh.get_mut(index(&key)) else {
                        std::hint::cold_path();
                        out_of_range = true;
                        return;
                    };
                    if let Some(slot) = room.get_mut(used) {
                        *slot = Node { key, parent: next as u32 };
                        used += usize::from(std::mem::take(is_fresh));
                    }
                },
            );
            len += used;
            next += usize::from(used < ROOM);
        }
    }
    Expansion { next, len, at_goal, wrong_cost: cost_bits != 0, out_of_range }
}

impl<G: Graph> Store<G> for Array {
    const SPELL: usize = 4096;

    fn most_keys(&self) -> Option<usize> {
        Some(self.fresh.len())
    }

    fn admit(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        batch: &mut Vec<Node<G::Key>>,
        _is_better: impl Fn(usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (_, index) = graph.dense_index().ok_or_else(Self::out_of_range)?;
        tree.reserve(batch.len(), meter)?;
        for node in batch.drain(..) {
            let is_fresh = self.fresh.get_mut(index(&node.key)).ok_or_else(Self::out_of_range)?;
            tree.slots[tree.len] = node;
            tree.len += usize::from(std::mem::take(is_fresh));
        }
        Ok(())
    }

    #[inline]
    fn seen(&self, graph: &G, _tree: &Tree<G::Key>, key: &G::Key) -> Seen {
        match graph.dense_index().and_then(|(_, index)| self.fresh.get(index(key))) {
            Some(false) => Seen::Somewhere,
            _ => Seen::No,
        }
    }

    fn grow(
        &mut self,
        graph: &G,
        tree: &mut Tree<G::Key>,
        mut parents: Range<usize>,
        _batch: &mut Vec<Node<G::Key>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        while !parents.is_empty() {
            tree.reserve(ROOM, meter)?;
            let done = expand(graph, &mut self.fresh, &mut tree.slots, tree.len, parents.clone());
            (parents.start, tree.len) = (done.next, done.len);
            if done.wrong_cost {
                return Err(Stop::wrong_cost(Costs::Unit));
            } else if done.out_of_range {
                return Err(Self::out_of_range());
            } else if done.at_goal {
                return Ok(Some(done.next));
            }
        }
        Ok(None)
    }
}

/// An open-addressed table of indexes into the tree, so that each key is stored once.
///
/// A slot is 0, or 32 bits of a key's hash above its index plus one. The hash's top bits choose
/// the slot, so the table grows in one sequential pass that reads no key.
pub(super) struct Table<K> {
    slots: Vec<u64>,
    /// The hashes of the batch in hand.
    hashes: Vec<u32>,
    key: PhantomData<K>,
}

impl<K: Eq + Hash> Table<K> {
    /// Tables up to this many slots are in the cache, and are kept emptier for shorter probes.
    const SMALL: usize = 1 << 16;

    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), hashes: Vec::new(), key: PhantomData }
    }

    #[inline]
    fn hash(key: &K) -> u32 {
        (FixedState::default().hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    #[inline]
    fn home(hash: u32, slot_count: usize) -> usize {
        ((u64::from(hash) * slot_count as u64) >> 32) as usize
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn find(slots: &[u64], nodes: &[Node<K>], hash: u32, key: &K) -> usize {
        let mut at = Self::home(hash, slots.len());
        loop {
            let slot = slots[at];
            if slot == 0
                || ((slot >> 32) as u32 == hash && nodes[slot as u32 as usize - 1].key == *key)
            {
                return at;
            }
            at = (at + 1) & (slots.len() - 1);
        }
    }

    #[inline]
    fn capacity(slot_count: usize) -> usize {
        if slot_count <= Self::SMALL { slot_count / 4 } else { slot_count / 8 * 5 }
    }

    #[cold]
    fn enlarge(&mut self, keys: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut count = self.slots.len().max(128);
        while Self::capacity(count) < keys {
            count *= if count < Self::SMALL { 4 } else { 2 };
        }
        let mut slots = memory::filled(count, 0_u64, meter)?;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = Self::home((slot >> 32) as u32, count);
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

impl<G: Graph> Store<G> for Table<G::Key> {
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
        if tree.len + batch.len() > Self::capacity(self.slots.len()) {
            self.enlarge(tree.len + batch.len(), meter)?;
        }
        let (slots, nodes, mut len) =
            (self.slots.as_mut_slice(), tree.slots.as_mut_slice(), tree.len);
        self.hashes.clear();
        self.hashes.extend(batch.iter().map(|node| Self::hash(&node.key)));
        if slots.len() > Self::SMALL {
            // Loads that no branch waits for overlap, so the whole batch costs a few cache misses.
            let slot = |&hash: &u32| slots[Self::home(hash, slots.len())];
            std::hint::black_box(self.hashes.iter().fold(0, |sum, hash| sum ^ slot(hash)));
            let twin = |hash: &u32| {
                let is_match = (slot(hash) >> 32) as u32 == *hash;
                let index = std::hint::select_unpredictable(
                    is_match,
                    (slot(hash) as u32).wrapping_sub(1),
                    0,
                );
                nodes.get(index as usize).map_or(0, |node| node.parent)
            };
            std::hint::black_box(self.hashes.iter().fold(0, |sum, hash| sum ^ twin(hash)));
        }
        for (node, &hash) in batch.drain(..).zip(&self.hashes) {
            let at = Self::find(slots, nodes, hash, &node.key);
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
        if !is_large::<G::Key>() || self.slots.is_empty() {
            return Seen::No;
        }
        match self.slots[Self::find(&self.slots, &tree.slots, Self::hash(key), key)] {
            0 => Seen::No,
            slot => Seen::At(slot as u32 as usize - 1),
        }
    }
}
