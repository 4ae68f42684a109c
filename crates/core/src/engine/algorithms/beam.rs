//! Beam search: breadth-first search that keeps, at each depth, only the states with the lowest
//! estimates. It is fast and finds short solutions, but proves nothing.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use crate::engine::cost::{Cost, Estimate};
use crate::engine::driver::{Statistics, Step, Stepped, Stop};
use crate::engine::limits::{Control, Limit, Reservation};
use crate::engine::space::{Children, NONE, Run, StateId, StateSpace, path_to};

/// The search ends when its best estimate has not improved for so many depths, and more if it is wide.
const PATIENCE: usize = 100;
/// The states that are expanded in one step.
const BATCH: usize = 64;

pub(crate) struct Beam<'a> {
    width: usize,
    /// The states at this depth that are still to be expanded, and the cost of the way to each.
    layer: Vec<StateId>,
    costs: Vec<Cost>,
    stored: usize,
    /// The children of the others. If two have the same hash, one is lost, as most states are.
    candidates: Vec<Candidate>,
    hashes: HashSet<u32, FixedState>,
    /// The slots that were ever used, and those of them that are free again.
    slots: u32,
    free_slots: Vec<u32>,
    children: Children,
    best: Cost,
    depths_since_best: usize,
    /// Whether a wider beam would have kept more.
    pub(crate) was_too_narrow: bool,
    room: Reservation,
    control: &'a Control,
}

/// The estimate, the cost so far and a random number. The lowest are kept.
type Rank = (Cost, Cost, u32);

#[derive(Clone, Copy)]
struct Candidate {
    rank: Rank,
    niche: u64,
    slot: u32,
}

impl<'a> Beam<'a> {
    pub(crate) fn new(
        space: &mut dyn StateSpace,
        width: usize,
        control: &'a Control,
    ) -> Result<Self, Limit> {
        let mut children = Children::new(control);
        space.restart(false, &mut children)?;
        space.look_up(true, &mut children)?;
        Ok(Self {
            width,
            layer: children.ids.clone(),
            costs: children.costs().to_vec(),
            stored: 0,
            candidates: Vec::new(),
            hashes: HashSet::default(),
            slots: 0,
            free_slots: Vec::new(),
            children,
            best: Cost::MAX,
            depths_since_best: 0,
            was_too_narrow: false,
            room: control.reservation(),
            control,
        })
    }

    /// About what it holds, with its states.
    pub(crate) fn bytes(&self, space: &dyn StateSpace) -> usize {
        (self.stored + self.slots as usize) * (space.key_bytes() + 24) + 128 * self.slots as usize
    }

    /// Up to half of the beam is for the best candidate of each niche.
    fn keep_best_candidates(&mut self) {
        if self.candidates.len() <= self.width {
            return;
        }
        let mut best: HashMap<u64, Rank, FixedState> = HashMap::default();
        for &Candidate { rank, niche, .. } in &self.candidates {
            let known = best.entry(niche).or_insert(rank);
            *known = rank.min(*known);
        }
        let mut ranks: Vec<Rank> = best.values().copied().collect();
        let last = (ranks.len() - 1).min(self.width / 2);
        let worst = *ranks.select_nth_unstable(last).1;
        let order = |(index, &Candidate { rank, niche, .. }): (usize, &Candidate)| {
            (rank > worst || best[&niche] != rank, rank, index)
        };
        let mut orders = Vec::from_iter(self.candidates.iter().enumerate().map(order));
        orders.select_nth_unstable(self.width);
        self.candidates = orders.iter().map(|&(_, _, index)| self.candidates[index]).collect();
        self.free_slots.extend(self.candidates.drain(self.width..).map(|lost| lost.slot));
        self.was_too_narrow = true;
    }

    /// Stores the state in a slot, and returns its id.
    fn store(&mut self, slot: u32, space: &mut dyn StateSpace) -> Result<StateId, Limit> {
        space.store_waiting(slot as usize..slot as usize + 1, &mut self.children)?;
        self.free_slots.push(slot);
        self.stored += 1;
        Ok(self.children.ids[0])
    }

    fn go_deeper(&mut self, space: &mut dyn StateSpace) -> Result<(), Stop> {
        self.keep_best_candidates();
        self.hashes.clear();
        let best = self.candidates.iter().map(|kept| kept.rank.0).min().ok_or(Stop::Exhausted)?;
        while let Some(Candidate { rank, slot, .. }) = self.candidates.pop() {
            self.control.check_at(self.layer.len())?;
            let id = self.store(slot, space)?;
            self.layer.push(id);
            self.costs.push(rank.1);
        }
        self.depths_since_best += 1;
        if best < self.best {
            (self.best, self.depths_since_best) = (best, 0);
        }
        let is_stuck =
            self.was_too_narrow && self.depths_since_best > PATIENCE + self.width.isqrt();
        if is_stuck { Err(Stop::Exhausted) } else { Ok(()) }
    }
}

impl Step for Beam<'_> {
    fn step(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        if self.layer.is_empty() {
            self.go_deeper(space)?;
        }
        let first = self.layer.len().saturating_sub(statistics.quota.min(BATCH));
        let expansion = space.expand(&self.layer[first..], &mut self.children)?;
        statistics.count(expansion.count);
        let done = first..first + expansion.count;
        if expansion.has_goal {
            let (goal, cost) = (self.layer[done.end], self.costs[done.end]);
            return Ok(Some(path_to(space, goal, cost, self.control)?));
        }
        space.look_up(false, &mut self.children)?;
        // That is what the lists hold when they next grow, or are sorted.
        self.room
            .resize(128 * (self.candidates.len() + self.children.len) + 32 * self.hashes.len())?;

        let (mut runs, mut goal) = (Vec::new(), None);
        self.layer.drain(done.clone());
        for (children, before) in self.children.by_parent().zip(self.costs.drain(done)) {
            for child in children.filter(|&child| self.children.ids[child] == NONE) {
                self.control.check_at(runs.len())?;
                let (hash, g) =
                    (self.children.hashes[child], before.checked_add(self.children.costs[child]));
                let Some(g) = g.filter(|&g| g <= statistics.max_cost) else { continue };
                if !self.hashes.insert(hash) {
                    continue;
                }
                let (Some(Estimate { distance, niche }), is_goal) = space.estimate(child) else {
                    continue;
                };
                let slot = self.free_slots.pop().unwrap_or(self.slots);
                self.slots = self.slots.max(slot + 1);
                runs.push(Run { child: child as u32, slot, len: 1 });
                // States that were kept for a low hash would all crowd into the first slots of the table.
                let rank = (distance, g, hash.wrapping_mul(0x9e37_79b9));
                self.candidates.push(Candidate { rank, niche, slot });
                if is_goal && goal.is_none_or(|(_, least)| g < least) {
                    goal = Some((slot, g));
                }
            }
        }
        space.wait(&runs, self.slots as usize)?;
        if let Some((slot, cost)) = goal {
            let goal = self.store(slot, space)?;
            return Ok(Some(path_to(space, goal, cost, self.control)?));
        } else if self.candidates.len() / 4 > self.width {
            self.keep_best_candidates();
        }
        Ok(None)
    }
}
