//! A table of the true costs of positions near the goal, which raises the bound of all others too.
//!
//! Say that a position is `cost` from the goal, and that the matching puts it at least `ahead`
//! from the goal and `behind` from the start. Call `2 * cost - ahead + behind` its *depth*. Both
//! matchings are consistent, so no pull lowers the depth, and the table can be filled in order of
//! it. Once it has every position below some depth, any other is at least that deep, and so costs
//! at least `(depth + ahead - behind) / 2`. That bound is consistent too.
//!
//! In effect the search from the start and the table meet half way.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::FixedState;
use puzzle_core::Cost;
use puzzle_core::tuned::Graph;

use super::bits::Bits;
use super::graph::Shoves;
use super::keys::Key;

const UNKNOWN: u32 = u32::MAX;

pub(super) struct Endgame<'a, const W: usize> {
    pushes: Shoves<'a, W>,
    pulls: Shoves<'a, W>,
    /// For each [family](super::keys::Keys::family), where its members start in `costs`.
    families: HashMap<Key<W>, u32, FixedState>,
    /// The cost of the cheapest known way to the goal. It is exact for a position whose depth is
    /// below all in `queue`.
    costs: Vec<u32>,
    /// The positions to pull from, by depth.
    queue: BTreeMap<Cost, Vec<Waiting<W>>>,
    queued: usize,
    /// The depth that the bound relies on. It stays put while a search runs, and is 0 at first.
    depth: Cost,
    /// The positions pulled from so far, plus one once the goals are in.
    work: u64,
}

struct Waiting<const W: usize> {
    key: Key<W>,
    slot: u32,
    /// If its slot has less, it was queued again.
    cost: u32,
}

/// Where the costs of one family are.
#[derive(Clone, Copy)]
struct Slots<const W: usize> {
    first: usize,
    players: Bits<W>,
}

impl<const W: usize> Slots<W> {
    #[inline]
    fn of(&self, key: &Key<W>) -> usize {
        self.first + self.players.rank(key.player())
    }
}

impl<'a, const W: usize> Endgame<'a, W> {
    pub(super) fn new(pushes: Shoves<'a, W>, pulls: Shoves<'a, W>) -> Self {
        let (families, costs, queue) = (HashMap::default(), Vec::new(), BTreeMap::new());
        Self { pushes, pulls, families, costs, queue, queued: 0, depth: 0, work: 0 }
    }

    /// The least that the way from `key` to the goal can cost, or nothing at a dead end.
    #[inline]
    pub(super) fn cost_left(&self, key: &Key<W>) -> Option<Cost> {
        if self.depth == 0 || self.pushes.is_goal(key) {
            return self.pushes.matched_cost(key);
        }
        let (head, players) = self.pushes.keys.family(key);
        let first = self.families.get(&head);
        let ahead = self.pushes.matched_cost(key)?;
        if !players.has(key.player()) {
            return Some(ahead);
        }
        let known =
            first.map(|&first| self.costs[Slots { first: first as usize, players }.of(key)]);
        let known = known.filter(|&cost| cost != UNKNOWN).map(Cost::from);
        if self.depth == Cost::MAX {
            return known;
        }
        let behind = self.pulls.matched_cost(key)?;
        let if_deep = (self.depth + ahead).saturating_sub(behind).div_ceil(2);
        Some(known.map_or(if_deep, |known| known.min(if_deep)).max(ahead))
    }

    /// Lets the bound use all that the table holds. Returns whether that raised it.
    pub(super) fn publish(&mut self) -> bool {
        let when_empty = if self.work == 0 { 0 } else { Cost::MAX };
        let reached = self.queue.first_key_value().map_or(when_empty, |(&depth, _)| depth);
        std::mem::replace(&mut self.depth, reached) < reached
    }

    /// Does a short spell of work. Returns whether it has now pulled from `budget` positions in
    /// all, or cannot go on.
    pub(super) fn grow(&mut self, budget: u64, max_bytes: usize) -> bool {
        let pulls = self.pulls;
        if self.work == 0 {
            self.work = 1;
            for root in pulls.roots() {
                let slot = self.slots(&root).of(&root);
                if self.improve(slot, 0) {
                    self.enqueue(root, slot, 0);
                }
            }
        }
        // A position has a pull or so for each box, and each needs a matching.
        let boxes = pulls.keys.map.goals.len().max(16);
        for _ in 0..=(1 << 21) / boxes.saturating_pow(3) / W {
            // While a collection doubles, it holds three times as much.
            let has_room = self.bytes() < max_bytes / 4 && self.costs.len() < UNKNOWN as usize / 2;
            let shallowest = self.queue.first_entry().filter(|_| self.work < budget && has_room);
            let Some(mut shallowest) = shallowest else { return true };
            let next = shallowest.get_mut().pop();
            if shallowest.get().is_empty() {
                shallowest.remove();
            }
            self.queued -= 1;
            if let Some(next) = next.filter(|next| self.costs[next.slot as usize] == next.cost) {
                self.work += 1;
                pulls.landings(&next.key, |landing| self.land(landing, next.cost + 1));
            }
        }
        false
    }

    /// Records the position right after a pull, and those that the player can walk to from there.
    #[inline]
    fn land(&mut self, landing: Key<W>, cost: u32) {
        let (keys, slots) = (self.pulls.keys, self.slots(&landing));
        // If a walk led here as cheaply, it has led everywhere else as cheaply too.
        if self.costs[slots.of(&landing)] > cost {
            let stops = keys.stops(&landing);
            keys.walks(&landing, slots.players, |key, steps| {
                let (slot, cost) = (slots.of(&key), cost + steps as u32);
                if self.improve(slot, cost) && stops.has(key.player()) {
                    self.enqueue(key, slot, cost);
                }
            });
        }
    }

    /// The slots of the family of `key`, which are added if it is new.
    #[inline]
    fn slots(&mut self, key: &Key<W>) -> Slots<W> {
        let (head, players) = self.pulls.keys.family(key);
        let first = *self.families.entry(head).or_insert_with(|| {
            let first = self.costs.len();
            self.costs.resize(first + players.len(), UNKNOWN);
            first as u32
        });
        Slots { first: first as usize, players }
    }

    /// Records a way to the goal, and returns whether it is the cheapest yet.
    #[inline]
    fn improve(&mut self, slot: usize, cost: u32) -> bool {
        let known = &mut self.costs[slot];
        cost < std::mem::replace(known, cost.min(*known))
    }

    #[inline]
    fn enqueue(&mut self, key: Key<W>, slot: usize, cost: u32) {
        if let Some(behind) = self.pulls.matched_cost(&key)
            && let Some(ahead) = self.pushes.matched_cost(&key)
        {
            let depth = 2 * Cost::from(cost) + behind - ahead;
            self.queue.entry(depth).or_default().push(Waiting { key, slot: slot as u32, cost });
            self.queued += 1;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.families.capacity() / 6 * 7 * size_of::<(Key<W>, u32)>()
            + self.costs.capacity() * size_of::<u32>()
            + self.queued * 2 * size_of::<Waiting<W>>()
    }
}
