//! Counts what a search spends, and stops it at a limit.

use std::time::Instant;

use super::{Limit, Options, Progress, SearchError};
use crate::{Cost, Costs};

/// The states expanded between two reports of progress.
const PROGRESS_STEP: u64 = 1 << 14;

/// Why a search ended with no path.
pub(super) enum Stop {
    /// There is no solution.
    Exhausted,
    Limit(Limit),
    Error(SearchError),
}

impl Stop {
    pub(super) fn broken(promise: impl Into<String>) -> Self {
        Self::Error(SearchError::BrokenPromise(promise.into()))
    }

    #[cold]
    pub(super) fn wrong_cost(declared: Costs) -> Self {
        Self::broken(format!("a move's cost is not what `costs` declares, `Costs::{declared:?}`"))
    }
}

pub(super) struct Meter<'a> {
    options: &'a Options,
    /// The most that the rules let a solution cost.
    cap: Cost,
    deadline: Option<Instant>,
    next_progress: u64,
    held: usize,
    pub(super) peak_bytes: usize,
    pub(super) expanded: u64,
    pub(super) lower_bound: Cost,
}

impl<'a> Meter<'a> {
    pub(super) fn new(options: &'a Options, cap: Option<Cost>) -> Self {
        Self {
            options,
            cap: cap.unwrap_or(Cost::MAX),
            deadline: options.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            next_progress: PROGRESS_STEP,
            held: 0,
            peak_bytes: 0,
            expanded: 0,
            lower_bound: 0,
        }
    }

    /// Records that no solution costs less than `cost`.
    pub(super) fn prove(&mut self, cost: Cost) -> Result<(), Stop> {
        self.lower_bound = self.lower_bound.max(cost);
        if cost > self.cap {
            Err(Stop::Exhausted)
        } else if self.options.max_cost.is_some_and(|most| cost > most) {
            Err(Stop::Limit(Limit::Cost))
        } else {
            Ok(())
        }
    }

    /// How many more states may be expanded.
    pub(super) fn states_left(&self) -> usize {
        let left =
            self.options.max_states.map_or(u64::MAX, |most| most.saturating_sub(self.expanded));
        usize::try_from(left).unwrap_or(usize::MAX)
    }

    /// Counts states that are about to be expanded, or just were.
    pub(super) fn count(&mut self, states: usize) -> Result<(), Stop> {
        if states > self.states_left() {
            return Err(Stop::Limit(Limit::States));
        }
        self.expanded += states as u64;
        Ok(())
    }

    /// Looks at the clock and reports progress. Call it between short spells of work.
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        if self.expanded >= self.next_progress {
            self.next_progress = self.expanded + PROGRESS_STEP;
            if let Some(report) = &self.options.on_progress {
                report(Progress { expanded: self.expanded, lower_bound: self.lower_bound });
            }
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Limit(Limit::Timeout)),
            _ => Ok(()),
        }
    }

    pub(super) fn spare_bytes(&self) -> usize {
        self.options.max_memory.unwrap_or(usize::MAX).saturating_sub(self.held)
    }

    /// Counts memory that is about to be used.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.spare_bytes() {
            return Err(Stop::Limit(Limit::Memory));
        }
        self.held += bytes;
        self.peak_bytes = self.peak_bytes.max(self.held);
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    /// Runs `work`, and then releases all the memory that it held.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.held;
        let result = work(self);
        self.held = before;
        result
    }
}
