//! A* (Hart, Nilsson and Raphael, 1968), for a graph with an admissible heuristic. The heuristic need
//! not be consistent: a state is expanded again if a cheaper way to it is found.
//!
//! A state is stored when it leaves the open list, and not when it enters. Most states that A*
//! generates never leave it, and those that do are looked up a batch at a time.

use std::ops::Range;

use super::open_list::{OpenList, Priority};
use crate::engine::cost::{Cost, Costs};
use crate::engine::driver::{Statistics, Step, Stepped, Stop};
use crate::engine::limits::{Buffer, Control};
use crate::engine::options::Algorithm;
use crate::engine::space::{
    Children, Expansion, Group, StateId, StateSpace, WIDE_BATCH, WIDE_FROM, path_to,
};

/// The most states to take from the open list at once.
const MAX_BATCH: usize = 256;
/// The fewest parents that are worth a wide batch.
const LEAST_WIDE: usize = 256;
/// Most states that wait are duplicates, so a wide batch takes so many times as many.
const WIDE_SHARE: usize = 16;
/// With fewer states than this, a cache of the children takes longer to make than it saves.
const LEAST_REPEATED: usize = 256;
/// A step ends once it has taken this many. A heuristic can make each of them slow.
const STEP: usize = 16;

pub(crate) struct AStar<'a> {
    open: OpenList,
    /// For each stored state, the cost of the cheapest way to it so far.
    g: Buffer<Cost>,
    /// A state with a higher `f` is dropped.
    max_f: Cost,
    declared: Costs,
    /// Whether a child is looked up before it waits, which spares a duplicate its room and its heuristic.
    checks_children: bool,
    /// Whether a way was dropped because its cost does not fit. Any solution found is cheaper.
    has_overflowed: bool,
    /// The highest `f` so far, and how many states were stored when that was first taken.
    layer: (Cost, usize),
    /// The states to expand next, how many of them have been, and their priority.
    parents: Vec<StateId>,
    done: usize,
    priority: Priority,
    children: Children,
    /// The children that are not known to be of no use, and their heuristics.
    useful: Vec<u32>,
    heuristics: Vec<Option<Cost>>,
    /// Whether it takes wide batches, once that is decided.
    is_wide: Option<bool>,
    control: &'a Control,
}

impl<'a> AStar<'a> {
    pub(crate) fn new(
        space: &mut dyn StateSpace,
        max_f: Cost,
        control: &'a Control,
    ) -> Result<Self, Stop> {
        let mut search = Self {
            open: OpenList::new(control),
            g: Buffer::new(control),
            max_f,
            declared: Costs::Any,
            // On a grid, most children are duplicates.
            checks_children: space.has_large_keys() || space.dense_count().is_some(),
            has_overflowed: false,
            layer: (0, 0),
            parents: Vec::new(),
            done: 0,
            priority: Priority::at(0),
            children: Children::new(control),
            useful: Vec::new(),
            heuristics: Vec::new(),
            is_wide: None,
            control,
        };
        space.restart(false, &mut search.children)?;
        search.push_children(space)?;
        search.declared = space.costs();
        Ok(search)
    }

    /// For each stored state, the cost of the cheapest way to it that was found.
    pub(crate) fn into_distances(self) -> Buffer<Cost> {
        self.g
    }

    /// Takes a step. Returns a goal that it has reached, after which it can go on to other goals.
    pub(crate) fn advance(
        &mut self,
        space: &mut dyn StateSpace,
        statistics: &mut Statistics,
    ) -> Result<Option<StateId>, Stop> {
        let mut taken = 0;
        while taken < STEP && statistics.quota > 0 {
            if self.done == self.parents.len() {
                taken += self.pop_parents(space)?;
            }
            if self.done == self.parents.len() {
                continue;
            } else if !statistics.prove(self.priority.f) {
                break;
            }
            let expansion = match self.expand_wide(space, statistics.wide_quota)? {
                Some(expansion) => expansion,
                None => {
                    let end = self.parents.len().min(self.done + statistics.quota);
                    let expansion =
                        space.expand(&self.parents[self.done..end], &mut self.children)?;
                    self.push_children(space)?;
                    expansion
                }
            };
            statistics.count(expansion.count);
            self.done += expansion.count;
            if expansion.has_goal {
                self.done += 1;
                return Ok(Some(self.parents[self.done - 1]));
            } else if expansion.is_full {
                break;
            }
        }
        Ok(None)
    }

    /// Takes the best states from the open list, and keeps those that must be expanded. Returns how
    /// many it took.
    fn pop_parents(&mut self, space: &mut dyn StateSpace) -> Result<usize, Stop> {
        // A* should dive for the goal, so its batches stay a small part of the work already done.
        let most = (self.layer.1 / 64).max(self.g.len() / 4096).max(1);
        if self.is_wide.is_none() && self.g.len() >= WIDE_FROM {
            self.is_wide = Some(!self.checks_children && space.widen(&mut self.children)?);
        }
        let (priority, slots) =
            self.open.pop(most.min(MAX_BATCH)).ok_or_else(|| Stop::emptied(self.has_overflowed))?;
        if priority.f > self.layer.0 {
            self.layer = (priority.f, self.g.len());
        }
        (self.done, self.priority) = (0, priority);
        // A cheaper way to a stored state has a lower `f` than that had, unless the heuristic has risen.
        let may_be_cheaper = priority.f < self.layer.0 || self.checks_children;
        if self.is_wide == Some(true) && !may_be_cheaper && self.open.best() == Some(priority) {
            return self.pop_wide(space, slots, (WIDE_SHARE * most).min(WIDE_BATCH / 2));
        }
        let stored = space.store_waiting(slots.clone(), &mut self.children)?;
        let (mut first_new, mut count) = (self.g.len() as StateId, 0);
        self.g.extend(stored - self.g.len(), &priority.g)?;
        self.parents.resize(slots.len(), 0);
        // Whether a state is new cannot be predicted, so that takes no branch.
        for (slot, &id) in slots.clone().zip(&self.children.ids) {
            let is_new = id == first_new;
            self.parents[count] = id;
            (count, first_new) = (count + usize::from(is_new), first_new + u32::from(is_new));
            if may_be_cheaper && priority.g < self.g[id as usize] {
                self.g[id as usize] = priority.g;
                space.change_parent(id, slot);
                count += 1;
            }
        }
        self.parents.truncate(count);
        Ok(slots.len())
    }

    /// Takes up to `most` slots of the current priority, with those that are `taken`. The new states among
    /// them are the parents. Returns how many it took.
    fn pop_wide(
        &mut self,
        space: &mut dyn StateSpace,
        taken: Range<usize>,
        most: usize,
    ) -> Result<usize, Stop> {
        let (mut count, mut runs) = (taken.len(), vec![taken]);
        while count < most && self.open.best() == Some(self.priority) {
            let Some((_, slots)) = self.open.pop(MAX_BATCH) else { break };
            count += runs.push_mut(slots).len();
        }
        let (first, stored) = (self.g.len(), space.store_wide(&runs, &mut self.children)?);
        self.g.extend(stored - first, &self.priority.g)?;
        self.parents.clear();
        self.parents.extend(first as StateId..stored as StateId);
        Ok(count)
    }

    /// Expands up to `most` parents in a wide batch, if there are enough, and pushes their children.
    #[inline]
    fn expand_wide(
        &mut self,
        space: &mut dyn StateSpace,
        most: usize,
    ) -> Result<Option<Expansion>, Stop> {
        let parents = &self.parents[self.done..self.parents.len().min(self.done + most)];
        if self.is_wide != Some(true) || parents.len() < LEAST_WIDE {
            return Ok(None);
        }
        let expansion = space.expand_wide(parents, true, &mut self.children)?;
        for Group { children, cost, heuristic } in std::mem::take(&mut self.children.groups) {
            self.check_costs(&[cost])?;
            let edge = (self.priority.g, cost, heuristic);
            if let Some(priority) = priority_after(edge, self.max_f, &mut self.has_overflowed) {
                self.open.push(priority, children)?;
            }
        }
        self.open.flush(|runs, slots| space.wait(runs, slots))?;
        let has_worked = expansion.count > 0 || expansion.has_goal;
        self.is_wide = Some(has_worked);
        Ok(has_worked.then_some(expansion))
    }

    fn check_costs(&self, costs: &[Cost]) -> Result<(), Stop> {
        if self.declared.allows_all(costs) { Ok(()) } else { Err(Stop::wrong_cost(self.declared)) }
    }

    fn push_children(&mut self, space: &mut dyn StateSpace) -> Result<(), Stop> {
        self.check_costs(self.children.costs())?;
        if self.checks_children && self.g.len() >= LEAST_REPEATED {
            space.drop_repeats(self.priority.g, &mut self.children)?;
        }
        let (len, before) = (self.children.len as u32, self.priority.g);
        self.useful.clear();
        self.useful.extend(0..len);
        if self.checks_children {
            space.look_up(false, &mut self.children)?;
            let (edges, mut count) = (self.children.ids.iter().zip(self.children.costs()), 0);
            for (child, (&id, &cost)) in (0..).zip(edges) {
                self.useful[count] = child;
                let known = self.g.get(id as usize);
                count += usize::from(known.is_none_or(|&g| before.saturating_add(cost) < g));
            }
            self.useful.truncate(count);
        }
        self.heuristics.clear();
        for (index, children) in self.useful.chunks(64).enumerate() {
            if index > 0 {
                self.control.check()?;
            }
            space.lower_bounds(children, &mut self.heuristics);
        }
        let (costs, max_f) = (self.children.costs(), self.max_f);
        for (&child, &heuristic) in self.useful.iter().zip(&self.heuristics) {
            let edge = (before, costs[child as usize], heuristic);
            if let Some(priority) = priority_after(edge, max_f, &mut self.has_overflowed) {
                self.open.push_some(priority, child as usize, 1)?;
            }
        }
        Ok(self.open.flush(|runs, slots| space.wait(runs, slots))?)
    }
}

/// The priority of a child, from the cost of the way to its parent, that of its edge and its heuristic;
/// unless it is of no use.
#[inline(always)]
fn priority_after(
    (before, cost, heuristic): (Cost, Cost, Option<Cost>),
    max_f: Cost,
    has_overflowed: &mut bool,
) -> Option<Priority> {
    let (g, heuristic) = (before.checked_add(cost), heuristic?);
    let Some((g, f)) = g.and_then(|g| Some((g, g.checked_add(heuristic)?))) else {
        std::hint::cold_path();
        *has_overflowed = true;
        return None;
    };
    (f <= max_f).then_some(Priority { f, g })
}

impl Step for AStar<'_> {
    fn step(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        statistics.algorithm = Algorithm::AStar;
        let Some(goal) = self.advance(space, statistics)? else { return Ok(None) };
        Ok(Some(path_to(space, goal, self.priority.g, self.control)?))
    }
}
