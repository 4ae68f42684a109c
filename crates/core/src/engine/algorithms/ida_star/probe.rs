//! One depth-first search within a threshold.
//!
//! It expands a batch of nodes at a time, so that their table look-ups overlap, and then goes on
//! with the children of that batch. Nodes at one depth still come in depth-first order. So if all
//! moves cost the same, the solution found is the first in the order of the moves, whatever the
//! heuristic.

use std::ops::Range;

use crate::engine::cost::Cost;
use crate::engine::driver::Stop;
use crate::engine::limits::{Control, Limit, Reservation};
use crate::engine::space::NONE;

/// The nodes that are expanded together.
pub(super) const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Node<P> {
    pub(super) position: P,
    /// The cost so far.
    pub(super) g: Cost,
    /// Its parent's place on the stack.
    pub(super) parent: u32,
}

/// The threshold of a search, and the lowest `f` above it so far.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub(super) now: Cost,
    pub(super) next: Cost,
}

impl Threshold {
    /// The value of `next` until a node is cut off.
    pub(super) const NO_NEXT: Cost = Cost::MAX;

    pub(super) fn at(now: Cost) -> Self {
        Self { now, next: Self::NO_NEXT }
    }
}

/// Makes the children of some nodes.
pub(super) trait Expand<P> {
    /// Pushes those children of `parents` that are within the threshold, in order. If it meets a goal,
    /// it leaves that on top of the stack, and returns `true`.
    fn expand(
        &mut self,
        stack: &mut Vec<Node<P>>,
        parents: Range<usize>,
        threshold: &mut Threshold,
    ) -> Result<bool, Stop>;
}

pub(super) struct Probe<P> {
    stack: Vec<Node<P>>,
    /// For each depth, the nodes that are still to be expanded. None is empty.
    waiting: Vec<Range<usize>>,
    room: Reservation,
    pub(super) threshold: Threshold,
    pub(super) expanded: u64,
    /// Whether the node on top of the stack is a goal.
    pub(super) has_goal: bool,
}

impl<P: Clone> Probe<P> {
    pub(super) fn new(control: &Control) -> Self {
        let (stack, waiting, room) = (Vec::new(), Vec::new(), control.reservation());
        Self { stack, waiting, room, threshold: Threshold::at(0), expanded: 0, has_goal: false }
    }

    /// Begins again from these positions, each with the cost of the way to it.
    pub(super) fn start(&mut self, roots: impl Iterator<Item = (P, Cost)>, threshold: Cost) {
        self.stack.clear();
        self.stack.extend(roots.map(|(position, g)| Node { position, g, parent: NONE }));
        self.waiting.clear();
        self.add_level(0..self.stack.len());
        (self.threshold, self.expanded, self.has_goal) = (Threshold::at(threshold), 0, false);
    }

    fn add_level(&mut self, places: Range<usize>) {
        if !places.is_empty() {
            self.waiting.push(places);
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_goal || self.waiting.is_empty()
    }

    /// The deepest nodes that wait, as places on the stack.
    pub(super) fn deepest(&self) -> Range<usize> {
        self.waiting.last().cloned().unwrap_or_default()
    }

    pub(super) fn stack(&self) -> &[Node<P>] {
        &self.stack
    }

    /// Expands up to `most` of the deepest nodes.
    pub(super) fn advance(
        &mut self,
        most: usize,
        expander: &mut impl Expand<P>,
    ) -> Result<(), Stop> {
        let Some(level) = self.waiting.pop() else { return Ok(()) };
        let batch = level.start..level.start + level.len().min(most);
        self.add_level(batch.end..level.end);
        self.expanded += batch.len() as u64;
        self.stack.truncate(level.end);
        self.has_goal = expander.expand(&mut self.stack, batch, &mut self.threshold)?;
        self.add_level(level.end..self.stack.len());
        if self.stack.len() >= NONE as usize {
            return Err(Limit::Memory.into());
        }
        Ok(self.room.resize(self.stack.capacity() * size_of::<Node<P>>())?)
    }

    /// The places on the stack from the node at `place` back to its root.
    pub(super) fn way_back(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent = |&place: &usize| match self.stack[place].parent {
            NONE => None,
            parent => Some(parent as usize),
        };
        std::iter::successors(Some(place), parent)
    }
}
