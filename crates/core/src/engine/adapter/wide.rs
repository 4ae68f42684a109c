//! Wide batches, which any number of threads expand and store, with the result that one would have.
//!
//! A batch is cut into *spans* of fixed room, and any thread makes the children of any span. To store
//! them, each thread takes the children with a range of hashes, in order. So the first of equal keys
//! always wins. A new key is in the table under its place in the batch, until the batch's order gives
//! it its id. That last pass over the new keys is the only serial one.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;

use super::expand::Expand;
use super::groups::{add_runs, sort};
use super::hashing::{EMPTY, Slots};
use super::nodes::Node;
use super::ranks::Ranks;
use super::store::Store;
use super::stored::{Stored, hash_all};
use crate::engine::cost::Cost;
use crate::engine::graph::Graph;
use crate::engine::limits::{Control, Limit};
use crate::engine::space::{Children, Expansion, Group, StateId, WIDE_BATCH};

/// The room in a span.
const SPAN: usize = 1 << 11;
/// The most parents of one span. The limits are checked before each span.
const MAX_PARENTS: usize = 128;
/// With less work than this, a thread would take as long to start.
const SPANS_OF_A_THREAD: usize = 2;
/// The keys that are hashed again in one go, when the table grows.
const KEYS_OF_A_TASK: usize = 1 << 16;

/// Wide batches for a graph. It is a trait so that they are compiled only for one that threads may share.
pub(crate) trait WideBatches<G: Graph> {
    /// Makes the children of some of `parents`, from the first on. If it `is_informed`, it sorts them into
    /// groups. If not, they get their hashes.
    fn expand(
        &mut self,
        graph: &G,
        store: &mut Store<G::Key>,
        parents: &[StateId],
        is_informed: bool,
        children: &mut Children,
    ) -> Result<Expansion, Limit>;

    /// Stores the new keys among those that wait in `slots` or, with none of those, in the `groups`.
    fn store(
        &mut self,
        store: &mut Store<G::Key>,
        slots: &[Range<usize>],
        groups: &[Group],
    ) -> Result<(), Limit>;
}

pub(crate) fn wide_batches<G: Graph + Sync>() -> Box<dyn WideBatches<G>> {
    Box::new(Wide { hashes: vec![0; WIDE_BATCH], parents_of_a_span: 1 })
}

/// One thread's part of a batch.
struct Span<'a> {
    /// Its first place in the batch.
    first: usize,
    parents: &'a [StateId],
    costs: &'a mut [Cost],
    hashes: &'a mut [u32],
    /// For each parent whose children fit, where they end.
    ends: Vec<u32>,
    has_goal: bool,
    groups: Vec<Group>,
}

impl Span<'_> {
    /// Makes the children of its parents, up to the first that is a goal or does not fit.
    fn expand<G: Graph>(
        &mut self,
        graph: &G,
        stored: &Stored<G::Key>,
        nodes: &mut [Node<G::Key>],
        is_informed: bool,
    ) {
        let goal = self.parents.iter().position(|&id| graph.is_goal(&stored.keys[id as usize]));
        let parents = &self.parents[..goal.unwrap_or(self.parents.len())];
        graph.expand(&stored.keys, parents, nodes, self.costs, &mut self.ends, SPAN);
        self.has_goal = goal == Some(self.ends.len());
        let (nodes, costs) = (&mut nodes[..self.len()], &self.costs[..self.len()]);
        if is_informed {
            let (mut heuristics, unsorted) = (vec![None; nodes.len()], nodes.to_vec());
            graph.lower_bounds(nodes, &mut heuristics);
            let order = sort(costs, &heuristics, self.first, &mut self.groups);
            for (node, child) in nodes.iter_mut().zip(order) {
                *node = unsorted[usize::from(child)].clone();
            }
        } else {
            hash_all(stored.table.slots(), nodes, self.hashes);
            add_runs(costs, self.first, &mut self.groups);
        }
    }

    /// How many children it has.
    fn len(&self) -> usize {
        self.ends.last().map_or(0, |&end| end as usize)
    }
}

/// What a store needs for wide batches, besides its children.
struct Wide {
    hashes: Vec<u32>,
    /// How many parents probably fit in a span.
    parents_of_a_span: usize,
}

impl Wide {
    /// Cuts a batch into spans, has the threads `expand` them, and gathers their groups.
    fn share_out(
        &mut self,
        parents: &[StateId],
        Children { costs, groups, .. }: &mut Children,
        expand: &(dyn Fn(&mut Span<'_>) + Sync),
        control: &Control,
    ) -> Result<Expansion, Limit> {
        let mut spans = Vec::new();
        let rooms = costs.chunks_exact_mut(SPAN).zip(self.hashes.chunks_exact_mut(SPAN));
        for (parents, (costs, hashes)) in parents.chunks(self.parents_of_a_span).zip(rooms) {
            let (first, ends) = (spans.len() * SPAN, Vec::with_capacity(parents.len()));
            let (has_goal, groups) = Default::default();
            spans.push(Mutex::new(Span { first, parents, costs, hashes, ends, has_goal, groups }));
        }
        control.in_parallel(spans.len(), spans.len() / SPANS_OF_A_THREAD, &|task| {
            spans[task].lock().into_iter().for_each(|mut span| expand(&mut span));
            Ok(())
        })?;

        groups.clear();
        let (mut expansion, mut fitting) =
            (Expansion { count: 0, has_goal: false, is_full: true }, MAX_PARENTS);
        for span in spans.iter_mut().map_while(|span| span.get_mut().ok()) {
            groups.append(&mut span.groups);
            expansion.count += span.ends.len();
            expansion.has_goal = span.has_goal;
            fitting = fitting.min(span.ends.len() * SPAN / 4 * 3 / span.len().max(1));
            if span.ends.len() < span.parents.len() {
                break;
            }
        }
        self.parents_of_a_span = fitting.max(1);
        Ok(expansion)
    }
}

impl<G: Graph + Sync> WideBatches<G> for Wide {
    fn expand(
        &mut self,
        graph: &G,
        Store { stored, children: nodes, .. }: &mut Store<G::Key>,
        parents: &[StateId],
        is_informed: bool,
        children: &mut Children,
    ) -> Result<Expansion, Limit> {
        let mut rooms = nodes.chunks_exact_mut(SPAN);
        let rooms: [_; WIDE_BATCH / SPAN] = std::array::from_fn(|_| Mutex::new(rooms.next()));
        let expand = |span: &mut Span<'_>| {
            if let Some(nodes) = rooms[span.first / SPAN].lock().ok().and_then(|mut it| it.take()) {
                span.expand(graph, stored, nodes, is_informed);
            }
        };
        self.share_out(parents, children, &expand, &stored.control)
    }

    fn store(
        &mut self,
        Store { stored, children: nodes, waiting, .. }: &mut Store<G::Key>,
        slots: &[Range<usize>],
        groups: &[Group],
    ) -> Result<(), Limit> {
        let mut spans = Vec::new();
        if slots.is_empty() {
            spans.extend(groups.iter().map(|group| group.children.clone()));
        } else {
            let mut len = 0;
            for run in slots {
                nodes[len..][..run.len()].clone_from_slice(&waiting[run.clone()]);
                len += run.len();
            }
            spans.push(0..len);
        }
        let has_grown = stored.reserve_wide(spans.iter().map(Range::len).sum())?;
        for span in spans.iter().filter(|_| has_grown || !slots.is_empty()) {
            hash_all(stored.table.slots(), &nodes[span.clone()], &mut self.hashes[span.clone()]);
        }
        stored.insert_wide(nodes, &self.hashes, &spans)
    }
}

impl<K: Clone + Eq + Hash + Send + Sync> Stored<K> {
    /// Makes room in the table for a wide batch. Returns whether hashes have changed.
    fn reserve_wide(&mut self, count: usize) -> Result<bool, Limit> {
        if self.len + count <= self.table.ids.end {
            return Ok(false);
        }
        self.enlarge(count)?;
        let (ids, threads) = (self.table.ids.start..self.len, self.control.threads());
        self.control.in_parallel(ids.len().div_ceil(KEYS_OF_A_TASK), threads, &|task| {
            let first = ids.start + task * KEYS_OF_A_TASK;
            self.index(first..ids.end.min(first + KEYS_OF_A_TASK), threads)
        })?;
        Ok(true)
    }

    /// Stores the new keys in some spans of a batch, for which the table has room.
    fn insert_wide(
        &mut self,
        batch: &[Node<K>],
        hashes: &[u32],
        spans: &[Range<usize>],
    ) -> Result<(), Limit> {
        let count: usize = spans.iter().map(Range::len).sum();
        let threads = self.control.threads().min(count / (SPANS_OF_A_THREAD * SPAN)).max(1);
        let (slots, keys) = (self.table.slots().among(threads), &self.keys[..self.len]);
        let claim = |places: &[u32], hashes: &[u32], claims: &mut Vec<Claim>| {
            claim_slots(slots, keys, batch, places, hashes, claims);
        };
        let claims = claim_all(hashes, spans, &claim, threads, &self.control)?;
        self.fill(claims.len(), &batch[0].key)?;
        let (slots, packed) = (self.table.slots(), self.parents.packed());
        for (id, &Claim { place, at }) in (self.len..).zip(&claims) {
            let node = &batch[place as usize];
            (self.keys[id], self.parents.recent[id - packed]) = (node.key.clone(), node.parent);
            slots.set(at as usize, slots.slot(hashes[place as usize], id));
        }
        self.len += claims.len();
        Ok(())
    }
}

/// The place in the batch of a new key, and its slot.
#[derive(Clone, Copy, Default)]
struct Claim {
    place: u32,
    at: u32,
}

type Claimer<'a> = dyn Fn(&[u32], &[u32], &mut Vec<Claim>) + Sync + 'a;

/// Shares the hashes out among the threads. Returns their claims, in the order of the batch.
fn claim_all(
    hashes: &[u32],
    spans: &[Range<usize>],
    claim: &Claimer<'_>,
    threads: usize,
    control: &Control,
) -> Result<Vec<Claim>, Limit> {
    const GROUP: usize = 256;

    let shares = Vec::from_iter((0..threads).map(|_| Mutex::new(Vec::new())));
    control.in_parallel(threads, threads, &|share| {
        let (mut places, mut own, mut count) = ([0; 2 * GROUP], [0; 2 * GROUP], 0);
        let mut claims = Vec::new();
        for span in spans {
            for (first, group) in
                (span.start..).step_by(GROUP).zip(hashes[span.clone()].chunks(GROUP))
            {
                for (place, &hash) in (first..).zip(group) {
                    (places[count % (2 * GROUP)], own[count % (2 * GROUP)]) = (place as u32, hash);
                    count +=
                        usize::from((u64::from(hash) * shares.len() as u64) >> 32 == share as u64);
                }
                if count >= GROUP {
                    claim(&places[..count], &own[..count], &mut claims);
                    count = 0;
                }
            }
        }
        claim(&places[..count], &own[..count], &mut claims);
        if let Ok(mut share) = shares[share].lock() {
            *share = claims;
        }
        Ok(())
    })?;
    let mut shares = Vec::from_iter(shares.into_iter().filter_map(|share| share.into_inner().ok()));
    if shares.len() == 1 {
        return Ok(shares.swap_remove(0));
    }
    let mut words = vec![(0, 0); Ranks::words(WIDE_BATCH)];
    let mut new = Ranks(&mut words);
    for claim in shares.iter().flatten() {
        new.insert(claim.place as usize);
    }
    let mut claims = vec![Claim::default(); new.count()];
    for &claim in shares.iter().flatten() {
        claims[new.rank(claim.place as usize) as usize] = claim;
    }
    Ok(claims)
}

/// Claims a slot for each key at `places` that is not in the table. Its id there is that of its place, as
/// if the batch came after the stored `keys`.
#[inline(always)]
fn claim_slots<K: Eq>(
    slots: Slots<'_>,
    keys: &[K],
    batch: &[Node<K>],
    places: &[u32],
    hashes: &[u32],
    claims: &mut Vec<Claim>,
) {
    let starts = &mut [0; 512][..places.len()];
    slots.locate(hashes, starts, keys);
    for ((&place, &hash), &start) in places.iter().zip(hashes).zip(&*starts) {
        let (key, mut at) = (&batch[place as usize].key, start as usize);
        loop {
            let slot = slots.get(at);
            if slot == EMPTY {
                if slots.claim(at, slots.slot(hash, keys.len() + place as usize)) {
                    claims.push(Claim { place, at: at as u32 });
                    break;
                }
            } else if let Some(id) = slots.id_if(slot, hash)
                && keys.get(id).unwrap_or_else(|| &batch[id - keys.len()].key) == key
            {
                break;
            }
            at = slots.after(at);
        }
    }
}
