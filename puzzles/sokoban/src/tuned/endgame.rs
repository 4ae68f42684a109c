//! A table of the true costs of positions near the goal, which raises the bound of all others too.
//!
//! Say that a position is `cost` from the goal, and that the matching puts it at least `ahead`
//! from the goal and `behind` from the start. Call `2 * cost - ahead + behind` its *depth*. Both
//! matchings are consistent, so no pull lowers the depth, and the table can be filled in order of
//! it. Once it has every position below some depth, any other is at least that deep, and so costs
//! at least `(depth + ahead - behind) / 2`. That bound is consistent too.
//!
//! In effect the search from the start and the table meet half way.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use puzzle_core::tuned::{Exploration, Explored, Graph, Visited};
use puzzle_core::{Control, Cost, Limit, Reservation};

use super::board::{Bits, Key, Keys};
use super::graph::PushGraph;

pub(crate) struct Endgame<'a, const W: usize> {
    pushes: PushGraph<'a, W>,
    pulls: PushGraph<'a, W>,
    costs: CostTable<W>,
    /// Its distances are depths, and a state is a key with its slot in `costs`. The root has no
    /// boxes, and an edge to each goal.
    search: Option<Exploration<(Key<W>, u32)>>,
    is_whole: bool,
    /// The depth that the bound relies on. It stays put while a search runs, and is 0 at first.
    depth: Cost,
    room: Reservation,
    /// What the table and the search hold together.
    bytes: usize,
}

impl<'a, const W: usize> Endgame<'a, W> {
    pub(crate) fn new(
        pushes: PushGraph<'a, W>,
        pulls: PushGraph<'a, W>,
        control: &Control,
    ) -> Self {
        let (costs, room) = (CostTable::default(), control.reservation());
        Self { pushes, pulls, costs, search: None, is_whole: false, depth: 0, room, bytes: 0 }
    }

    /// The least that the way from `key` to the goal can cost, or nothing at a dead end.
    #[inline]
    pub(crate) fn cost_left(&self, key: &Key<W>) -> Option<Cost> {
        if self.depth == 0 || self.pushes.is_goal(key) {
            return self.pushes.matched_cost(key);
        }
        let (head, players) = self.pushes.keys.family(key);
        let first = self.costs.families.get(&head);
        let ahead = self.pushes.matched_cost(key)?;
        if !players.has(key.player()) {
            return Some(ahead);
        }
        let known = first.map(|&first| self.costs.slots[Family { first, players }.slot(key)]);
        let known = known.filter(|&cost| cost != UNKNOWN).map(Cost::from);
        if self.depth == Cost::MAX {
            return known;
        }
        let behind = self.pulls.matched_cost(key)?;
        let if_deep = (self.depth + ahead).saturating_sub(behind).div_ceil(2);
        Some(known.map_or(if_deep, |known| known.min(if_deep)).max(ahead))
    }

    /// Grows the table until it has pulled from `positions` in all, or holds about `max_bytes`.
    /// Returns whether that raised the bound.
    pub(crate) fn grow(
        &mut self,
        positions: u64,
        max_bytes: usize,
        control: &Control,
    ) -> Result<bool, Limit> {
        let Self { pushes, pulls, ref mut costs, .. } = *self;
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Exploration::new(
                vec![(Key::plain(Bits::NONE, Bits::NONE), ROOT)],
                control,
            )?),
        };
        // A position has a pull or so for each box, and each needs a matching.
        let boxes = pulls.keys.map.goals.len().max(16) as u64;
        let spell = (1 << 21) / boxes.pow(3) / W as u64 + 1;
        while let left @ 1.. = positions.saturating_sub(search.count())
            && !self.is_whole
            && self.bytes < max_bytes
            && costs.slots.len() < UNKNOWN as usize / 2
        {
            let spare = control.spare_bytes();
            let explored = search.advance(spell.min(left), &mut |&(key, slot), depth, edges| {
                let mut add = |key: Key<W>, slot: usize, cost: u32| {
                    if let Some(behind) = pulls.matched_cost(&key)
                        && let Some(ahead) = pushes.matched_cost(&key)
                    {
                        edges.push((
                            (key, slot as u32),
                            2 * Cost::from(cost) + behind - ahead - depth,
                        ));
                    }
                };
                if slot == ROOT {
                    pulls
                        .roots()
                        .into_iter()
                        .for_each(|goal| costs.add_goal(pulls.keys, goal, &mut add));
                } else {
                    let cost = costs.slots[slot as usize] + 1;
                    pulls.landings(&key, |landing| costs.land(pulls.keys, landing, cost, &mut add));
                }
                Ok(Visited::Expand)
            })?;
            self.is_whole = explored == Explored::Exhausted;
            self.room.resize(costs.bytes())?;
            self.bytes = self.bytes.wrapping_add(spare.wrapping_sub(control.spare_bytes()));
        }
        let reached = if self.is_whole { Cost::MAX } else { search.radius() };
        Ok(std::mem::replace(&mut self.depth, reached) < reached)
    }
}

const UNKNOWN: u32 = u32::MAX;
const ROOT: u32 = u32::MAX;

/// The cost of the cheapest known way from each position to the goal. It is exact where the search has
/// been. Most pulls improve nothing, and one look-up shows that, before any walk or matching.
#[derive(Default)]
struct CostTable<const W: usize> {
    /// For each [family](Keys::family), where its members start in `slots`.
    families: HashMap<Key<W>, u32, FixedState>,
    slots: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Family<const W: usize> {
    first: u32,
    players: Bits<W>,
}

impl<const W: usize> Family<W> {
    #[inline]
    fn slot(&self, key: &Key<W>) -> usize {
        self.first as usize + self.players.rank(key.player())
    }
}

/// Its methods show `improved` each key of the graph that gets a lower cost, its slot, and that cost.
impl<const W: usize> CostTable<W> {
    fn add_goal(
        &mut self,
        keys: Keys<'_, W>,
        goal: Key<W>,
        mut improved: impl FnMut(Key<W>, usize, u32),
    ) {
        let slot = self.family(keys, &goal).slot(&goal);
        self.slots[slot] = 0;
        improved(goal, slot, 0);
    }

    /// Records the position right after a pull, and those that the player can walk to from there.
    #[inline]
    fn land(
        &mut self,
        keys: Keys<'_, W>,
        landing: Key<W>,
        cost: u32,
        mut improved: impl FnMut(Key<W>, usize, u32),
    ) {
        let family = self.family(keys, &landing);
        // If a walk led here as cheaply, it has led everywhere else as cheaply too.
        if self.slots[family.slot(&landing)] > cost {
            let stops = keys.stops(&landing);
            keys.walks(&landing, family.players, |key, steps| {
                let (slot, cost) = (family.slot(&key), cost + steps as u32);
                if cost < self.slots[slot] {
                    self.slots[slot] = cost;
                    if stops.has(key.player()) {
                        improved(key, slot, cost);
                    }
                }
            });
        }
    }

    /// The family of `key`, which is added if it is new.
    #[inline]
    fn family(&mut self, keys: Keys<'_, W>, key: &Key<W>) -> Family<W> {
        let (head, players) = keys.family(key);
        let first = *self.families.entry(head).or_insert_with(|| {
            let first = self.slots.len();
            self.slots.resize(first + players.len(), UNKNOWN);
            first as u32
        });
        Family { first, players }
    }

    fn bytes(&self) -> usize {
        self.families.capacity() / 6 * 7 * size_of::<(Key<W>, u32)>()
            + self.slots.capacity() * size_of::<u32>()
    }
}
