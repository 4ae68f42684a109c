//! The one loop that runs every search, and keeps it within its limits.
//!
//! An algorithm only says how to take a short [`Step`], as in Fast Downward's `SearchAlgorithm`.

use super::cost::{Cost, Costs};
use super::findings::Path;
use super::limits::{Control, Limit};
use super::options::Algorithm;
use super::outcome::{SearchError, Stats};
use super::space::StateSpace;

/// The most states that one step may expand.
const STEP: usize = 1024;
const WIDE_STEP: u64 = 1 << 14;
/// The states expanded between two calls of [`Options::on_progress`](crate::Options::on_progress).
const PROGRESS_INTERVAL: u64 = 1 << 14;

/// What a step gives: a path, nothing yet, or the reason why there will be none.
pub(crate) type Stepped = Result<Option<Path>, Stop>;

/// A search algorithm.
pub(crate) trait Step {
    /// Does a little work, within what `statistics` allows, and records that work there.
    fn step(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped;
}

/// Why a search ended with no path.
pub(crate) enum Stop {
    /// There is no solution.
    Exhausted,
    Limit(Limit),
    Error(SearchError),
}

impl Stop {
    pub(crate) fn broken(promise: impl Into<String>) -> Self {
        Self::Error(SearchError::BrokenPromise(promise.into()))
    }

    #[cold]
    pub(crate) fn wrong_cost(declared: Costs) -> Self {
        Self::broken(format!("a move's cost is not what `costs` declares, `Costs::{declared:?}`"))
    }

    /// The end of a search whose queue is empty. If it dropped a way whose cost does not fit in a
    /// [`Cost`], that may have been a solution.
    pub(crate) fn emptied(has_overflowed: bool) -> Self {
        if has_overflowed { Self::Error(SearchError::Overflow) } else { Self::Exhausted }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What a search has done so far, and what its next step may do.
pub(crate) struct Statistics {
    pub(crate) algorithm: Algorithm,
    pub(crate) expanded: u64,
    /// The states that this step may still expand.
    pub(crate) quota: usize,
    /// The same for a step that checks the limits itself, in one wide batch.
    pub(crate) wide_quota: usize,
    pub(crate) lower_bound: Cost,
    /// The highest cost of a solution that is wanted.
    pub(crate) max_cost: Cost,
}

impl Statistics {
    /// Counts expanded states. Waves may go a tile beyond the quota.
    #[inline]
    pub(crate) fn count(&mut self, states: usize) {
        self.expanded += states as u64;
        self.quota = self.quota.saturating_sub(states);
        self.wide_quota = self.wide_quota.saturating_sub(states);
    }

    /// Records that no solution costs less than `cost`. Returns whether the step may go on.
    #[inline]
    #[must_use]
    pub(crate) fn prove(&mut self, cost: Cost) -> bool {
        self.lower_bound = self.lower_bound.max(cost);
        cost <= self.max_cost
    }
}

/// Runs searches, one after another, within one set of limits.
pub(crate) struct Driver<'a> {
    control: &'a Control,
    pub(crate) statistics: Statistics,
    /// The highest cost that the rules allow.
    cap: Cost,
    /// What the cheapest root costs. The search leaves it out, and the caller is told of the sum.
    base: Cost,
    max_states: u64,
    /// When the caller is next told of the progress.
    next_report: u64,
}

impl<'a> Driver<'a> {
    /// The driver of the search for a solution, which costs `base` before any move, and may cost up
    /// to `cap` in all.
    pub(crate) fn new(control: &'a Control, base: Cost, cap: Option<Cost>) -> Self {
        let (options, cap) = (control.options(), cap.unwrap_or(Cost::MAX));
        let max_cost = options.max_cost.map_or(cap, |max_cost| max_cost.min(cap));
        let statistics = Statistics {
            algorithm: options.algorithm.unwrap_or(Algorithm::Dijkstra),
            expanded: 0,
            quota: 0,
            wide_quota: 0,
            lower_bound: 0,
            max_cost: max_cost.saturating_sub(base),
        };
        let max_states = options.max_states.unwrap_or(u64::MAX);
        Self { control, statistics, cap, base, max_states, next_report: PROGRESS_INTERVAL }
    }

    pub(crate) fn control(&self) -> &'a Control {
        self.control
    }

    /// It is proved that no solution costs less than this, its start included.
    pub(crate) fn proved(&self) -> Cost {
        self.statistics.lower_bound.saturating_add(self.base)
    }

    /// Fails if the start alone costs too much.
    pub(crate) fn admit_start(&self) -> Result<(), Stop> {
        match self.control.options().max_cost {
            _ if self.base > self.cap => Err(Stop::Exhausted),
            Some(most) if self.base > most => Err(Limit::Cost.into()),
            _ => Ok(()),
        }
    }

    /// Runs `search` until it has expanded `budget` states. Returns nothing if it needs more.
    pub(crate) fn within<T>(
        &mut self,
        budget: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<Result<T, Stop>> {
        let allowed = self.max_states;
        self.max_states = allowed.min(self.statistics.expanded.saturating_add(budget));
        let found = search(self);
        let is_early = std::mem::replace(&mut self.max_states, allowed) < allowed;
        match found {
            Err(Stop::Limit(Limit::States)) if is_early => None,
            found => Some(found),
        }
    }

    pub(crate) fn stats(&self) -> Stats {
        let Statistics { algorithm, expanded, .. } = self.statistics;
        Stats { algorithm, expanded, peak_bytes: self.control.peak_bytes() }
    }

    /// Takes steps until one has a result, or the search must stop.
    pub(crate) fn run<T>(
        &mut self,
        step: &mut dyn FnMut(&mut Statistics) -> Result<Option<T>, Stop>,
    ) -> Result<T, Stop> {
        loop {
            // The state after the last one allowed may be a goal, which is not expanded.
            let allowed = (self.max_states - self.statistics.expanded).saturating_add(1);
            self.statistics.quota = allowed.min(STEP as u64) as usize;
            self.statistics.wide_quota = allowed.min(WIDE_STEP) as usize;
            let proved = self.statistics.lower_bound;
            let mut result = step(&mut self.statistics);
            if self.control.was_cut_short()
                && let Err(limit) = self.control.check()
            {
                (self.statistics.lower_bound, result) = (proved, Err(limit.into()));
            }
            let accounted = self.account_for_step();
            // A step that met a limit may have dropped states, so it must not pass for a pause.
            if let Err(Stop::Limit(limit)) = result {
                return Err(limit.into());
            }
            accounted?;
            match result? {
                Some(found) => return Ok(found),
                None => self.control.check()?,
            }
        }
    }

    fn account_for_step(&mut self) -> Result<(), Stop> {
        let is_over = self.statistics.expanded > self.max_states;
        self.statistics.expanded = self.statistics.expanded.min(self.max_states);
        let (expanded, proved) = (self.statistics.expanded, self.proved());
        self.control.publish(expanded, proved);
        if let Some(report) = &self.control.options().on_progress
            && expanded >= self.next_report
        {
            self.next_report = expanded + PROGRESS_INTERVAL;
            report(self.control.progress());
        }
        if proved > self.cap {
            Err(Stop::Exhausted)
        } else if self.statistics.lower_bound > self.statistics.max_cost {
            Err(Limit::Cost.into())
        } else if is_over {
            Err(Limit::States.into())
        } else {
            Ok(())
        }
    }
}
