//! The search without a heuristic. It is BFS, 0-1 BFS or Dijkstra's algorithm, as the costs allow.
//!
//! States are stored in order of their distance, so the stored states are also the queue of those to
//! expand. The cheapest kind of edge, a *step*, stores its far end at once, since no other way there can
//! be cheaper. Any other edge has its far end wait in the open list. A state may wait several times, and
//! the first to leave wins, so no distance is kept for it.
//!
//! If all edges are steps, that is BFS; and if steps are free, 0-1 BFS. Steps that are not free need
//! every cost to be a multiple of theirs, as with 100 and 600. Where a graph declares no costs, the step
//! is a guess from its first edges. At an edge that does not fit, the search starts again with a smaller
//! step. A step of 0 fits all.
//!
//! While it is BFS, a large search takes wide batches. If memory runs short and the graph's [`Shape`]
//! allows, it becomes a frontier search (Korf and others, 2005): it forgets the layers that no child can be in.

use std::ops::RangeInclusive;

use super::open_list::{OpenList, Priority};
use crate::engine::cost::{Cost, Costs};
use crate::engine::driver::{Statistics, Step, Stepped, Stop};
use crate::engine::limits::{Control, Limit};
use crate::engine::options::Algorithm;
use crate::engine::space::{
    Children, Expansion, Group, Shape, StateId, StateSpace, WIDE_FROM, path_to,
};

/// The waiting states that are stored at a time. With free edges, all that they reach is expanded
/// before the next ones, which keeps the work in a small part of the board.
const CHUNK: usize = 128;
/// The fewest parents that are worth a wide batch.
const LEAST_WIDE: usize = 512;

pub(crate) struct Dijkstra<'a> {
    open: OpenList,
    children: Children,
    step: Cost,
    /// The distance of the states that are being expanded.
    distance: Cost,
    /// The first stored state that is not yet expanded, the first that is further away, and their count.
    next: usize,
    layer_end: usize,
    stored: usize,
    declared: Costs,
    /// The narrowest promise that covers the costs so far.
    met: Costs,
    /// Some costs that were found to fit.
    fitting: RangeInclusive<Cost>,
    /// Whether a way was dropped because its cost does not fit in a [`Cost`].
    has_overflowed: bool,
    /// Whether a state may make another one of its layer needless.
    may_dominate: bool,
    /// Whether all edges so far were steps that cost something, from roots of one cost.
    is_breadth_first: bool,
    /// Where this layer and the one before it start.
    layer_starts: [usize; 2],
    /// Whether it takes wide batches, once that is decided.
    is_wide: Option<bool>,
    /// With fewer spare bytes than this it forgets states, but only once in a layer.
    low_memory: usize,
    may_forget: bool,
    control: &'a Control,
}

impl<'a> Dijkstra<'a> {
    pub(crate) fn new(space: &mut dyn StateSpace, control: &'a Control) -> Result<Self, Limit> {
        let step = match space.costs() {
            Costs::Unit => 1,
            Costs::ZeroOne => 0,
            Costs::Any => {
                let mut children = Children::new(control);
                space.restart(false, &mut children)?;
                space.look_up(true, &mut children)?;
                space.expand(&[0][..children.len.min(1)], &mut children)?;
                children.costs().iter().copied().min().unwrap_or(1)
            }
        };
        Self::with_step(step, space, control)
    }

    fn with_step(
        step: Cost,
        space: &mut dyn StateSpace,
        control: &'a Control,
    ) -> Result<Self, Limit> {
        let (mut open, mut children) = (OpenList::new(control), Children::new(control));
        space.restart(true, &mut children)?;
        let roots = children.costs();
        for (root, &cost) in roots.iter().enumerate() {
            open.push(Priority::at(cost), root..root + 1)?;
        }
        open.flush(|runs, slots| space.wait(runs, slots))?;
        let step = if roots.iter().all(|cost| cost.is_multiple_of(step)) { step } else { 0 };
        let met = if roots.iter().all(|&cost| cost == 0) { Costs::of(&[step]) } else { Costs::Any };
        let is_breadth_first = step > 0 && roots.iter().all(|&cost| cost == 0);
        Ok(Self {
            open,
            children,
            step,
            distance: 0,
            next: 0,
            layer_end: 0,
            stored: 0,
            declared: space.costs(),
            met,
            fitting: step..=step,
            has_overflowed: false,
            may_dominate: true,
            is_breadth_first,
            layer_starts: [0; 2],
            is_wide: None,
            low_memory: control.spare_bytes() / 8,
            may_forget: false,
            control,
        })
    }

    /// Has the children wait. Returns a smaller step instead, if one of their costs needs that.
    fn push_children(&mut self, space: &mut dyn StateSpace) -> Result<Option<Cost>, Stop> {
        for &Group { ref children, cost, .. } in &self.children.groups {
            if !self.fitting.contains(&cost) {
                if !self.declared.allows_all(&[cost]) {
                    return Err(Stop::wrong_cost(self.declared));
                } else if cost < self.step && self.step.is_multiple_of(cost) {
                    return Ok(Some(cost));
                } else if cost < self.step || self.step > 1 && !cost.is_multiple_of(self.step) {
                    return Ok(Some(0));
                }
                self.fitting = if self.step > 1 { cost..=cost } else { self.step..=cost };
                self.is_breadth_first = false;
                if cost > 1 {
                    self.met = Costs::Any;
                }
            }
            match self.distance.checked_add(cost) {
                Some(distance) => self.open.push(Priority::at(distance), children.clone())?,
                None => self.has_overflowed = true,
            }
        }
        self.open.flush(|runs, slots| space.wait(runs, slots))?;
        Ok(None)
    }

    /// Goes on to the next distance at which there are states. Of those that wait, the `nearest` is given.
    fn next_layer(
        &mut self,
        space: &mut dyn StateSpace,
        nearest: Option<Cost>,
    ) -> Result<(), Stop> {
        if self.may_dominate {
            let kept = space.drop_dominated(self.next);
            (self.stored, self.may_dominate) = (kept.unwrap_or(self.stored), kept.is_some());
        }
        (self.layer_starts, self.may_forget) = ([self.next, self.layer_starts[0]], true);
        self.layer_end = self.stored;
        self.distance = match self.next < self.stored {
            true => self.distance.checked_add(self.step).ok_or(Stop::emptied(true))?,
            false => nearest.ok_or_else(|| Stop::emptied(self.has_overflowed))?,
        };
        Ok(())
    }

    /// Expands and stores a wide batch, if the search and this layer are large enough.
    #[inline]
    fn expand_wide(
        &mut self,
        space: &mut dyn StateSpace,
        statistics: &Statistics,
    ) -> Result<Option<(Expansion, usize)>, Limit> {
        let end = self.layer_end.min(self.next + statistics.wide_quota);
        if end < self.next + LEAST_WIDE || self.stored < WIDE_FROM || !self.is_breadth_first {
            return Ok(None);
        } else if self.is_wide.is_none() {
            self.is_wide = Some(space.widen(&mut self.children)?);
        }
        if self.is_wide != Some(true) {
            return Ok(None);
        }
        let parents = Vec::from_iter(self.next as StateId..end as StateId);
        let expansion = space.expand_wide(&parents, false, &mut self.children)?;
        if expansion.count == 0 || self.children.groups.iter().any(|group| group.cost != self.step)
        {
            self.is_wide = Some(false);
            return Ok(None);
        }
        let stored = space.store_wide(&[], &mut self.children)?;
        self.children.groups.clear();
        Ok(Some((expansion, stored)))
    }

    /// Forgets the layers that no child can be in, if memory is short.
    fn make_room(&mut self, space: &mut dyn StateSpace) -> Result<(), Limit> {
        if !self.may_forget
            || self.control.spare_bytes() >= self.low_memory
            || !self.is_breadth_first
        {
            return Ok(());
        }
        let kept = match space.shape() {
            Shape::Unknown => return Ok(()),
            Shape::Reversible => self.layer_starts[1],
            Shape::Acyclic => self.layer_starts[0],
        };
        let gone = space.forget(kept, self.next)?;
        self.layer_starts = self.layer_starts.map(|start| start.max(kept) - gone);
        (self.next, self.layer_end, self.stored) =
            (self.next - gone, self.layer_end - gone, self.stored - gone);
        self.may_forget = false;
        Ok(())
    }

    fn advance(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        // Waiting states that were all stored before use no quota, so the rounds are counted too.
        for _ in 0..256 {
            let (is_free, nearest) = (self.step == 0, self.open.least_f());
            if self.next == self.layer_end && nearest != Some(self.distance) {
                self.next_layer(space, nearest)?;
            }
            if !(is_free && self.next < self.layer_end)
                && nearest == Some(self.distance)
                && let Some((_, slots)) = self.open.pop(CHUNK)
            {
                self.stored = space.store_waiting(slots, &mut self.children)?;
                self.layer_end = self.stored;
                // Once a step is stored, no more states of this layer can be.
                if self.next == self.stored
                    || !is_free && self.open.least_f() == Some(self.distance)
                {
                    continue;
                }
            }
            if !statistics.prove(self.distance) || statistics.quota == 0 {
                break;
            }

            let end = self.next + statistics.quota;
            let parents = self.next..if is_free { end } else { end.min(self.layer_end) };
            let expansion;
            (expansion, self.stored) = match self.expand_wide(space, statistics)? {
                Some(wide) => wide,
                None => space.expand_and_store(
                    parents,
                    [self.distance, self.step],
                    &mut self.children,
                )?,
            };
            statistics.count(expansion.count);
            self.next += expansion.count;
            if is_free {
                self.layer_end = self.stored;
            }
            if !self.children.groups.is_empty()
                && let Some(step) = self.push_children(space)?
            {
                *self = Self::with_step(step, space, self.control)?;
                break;
            }
            if expansion.has_goal {
                return Ok(Some(path_to(
                    space,
                    self.next as StateId,
                    self.distance,
                    self.control,
                )?));
            } else if expansion.is_full {
                break;
            }
        }
        Ok(None)
    }
}

impl Step for Dijkstra<'_> {
    fn step(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        self.make_room(space)?;
        let found = self.advance(space, statistics);
        if !space.is_index_sound() {
            return Err(Stop::broken("`dense_index` gave a number that is not below its count"));
        }
        let chosen = self.control.options().algorithm;
        statistics.algorithm = chosen.unwrap_or(Algorithm::uninformed(self.met));
        found
    }
}
