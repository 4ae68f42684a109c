//! Looks for a solution beside the exact search, and keeps the best one.
//!
//! Solutions come from the graph's own [work](super::graph::Graph::assist), and from beam searches of
//! growing width. The beams get a fixed share of the exact search's states. They do not add to its count.

use super::algorithms::beam::Beam;
use super::cost::Cost;
use super::driver::{Driver, Statistics, Step, Stepped, Stop};
use super::findings::{Known, Path};
use super::limits::{Control, Limit};
use super::options::{Algorithm, Wanted};
use super::space::{Children, StateSpace, array_size};

/// The states that the exact search has to itself: for a proof, and where any solution will do. That
/// one begins with a wide beam, since its first solution is also its last.
const HEAD_START: [u64; 2] = [1 << 16, 1 << 18];
/// The fewest states in a turn of the beam.
const TURN: u64 = 512;
/// The same, where a limit on states or memory has left no solution.
const LAST_TURN: u64 = 1 << 14;
const MIN_WIDTH: u64 = 16;
/// Each beam is so many times as wide as the last.
const GROWTH: u64 = 3;
/// The most memory for a beam beside a proof, however high the limit is.
const MAX_BYTES: usize = 1 << 30;

/// Is shown each better solution.
pub(crate) type Watcher<'a> = &'a dyn Fn(&mut dyn StateSpace, &Path);

pub(crate) struct Finder<'a> {
    known: Known,
    /// What found the best solution, and the cost that was last made known.
    algorithm: Algorithm,
    announced: Option<Cost>,
    beam: Option<Beam<'a>>,
    /// That of the beam in hand, or of the last one that ran to its end.
    width: u64,
    /// The states that all beams have expanded.
    expanded: u64,
    phase: Phase,
    /// Whether the graph has estimates, once that has been asked.
    is_guided: Option<bool>,
    /// What the cheapest root costs.
    base: Cost,
    watcher: Option<Watcher<'a>>,
    control: &'a Control,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Widening,
    /// A wider beam needs the memory of the exact search.
    Cramped,
    /// A wider beam would do no better.
    Over,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(control: &'a Control, base: Cost, watcher: Option<Watcher<'a>>) -> Self {
        control.publish_best(None);
        Self {
            known: Known { needs_proof: control.wanted() != Wanted::Any, ..Known::default() },
            algorithm: Algorithm::Assisted,
            announced: None,
            beam: None,
            width: 0,
            expanded: 0,
            phase: Phase::Widening,
            is_guided: None,
            base,
            watcher,
            control,
        }
    }

    /// The best solution. If that is good enough to be the answer, `statistics` is told what found it.
    pub(crate) fn take_best(&mut self, statistics: &mut Statistics) -> Option<Path> {
        let best = self.known.best.take()?;
        if !self.known.needs_proof || best.cost <= statistics.lower_bound {
            statistics.algorithm = self.algorithm;
        }
        Some(best)
    }

    /// Does the work that is due. Returns a solution, once that is good enough to end the search.
    pub(super) fn take_turn(
        &mut self,
        space: &mut dyn StateSpace,
        statistics: &mut Statistics,
    ) -> Stepped {
        if self.is_idle() {
            return Ok(None);
        }
        self.assist(space, statistics)?;
        self.take_beam_turn(space, statistics, false)
    }

    /// As [`take_turn`](Self::take_turn), but the graph's own work is left out. The exact search may be
    /// IDA* `in_place`.
    pub(super) fn take_beam_turn(
        &mut self,
        space: &mut dyn StateSpace,
        statistics: &mut Statistics,
        in_place: bool,
    ) -> Stepped {
        if statistics.expanded >= self.head_start()
            && self.phase == Phase::Widening
            && !self.is_idle()
        {
            let allowed = statistics.expanded / self.price(space, in_place)? / TURN * TURN;
            let limit = self.control.options().max_memory.unwrap_or(usize::MAX);
            let bytes = if self.known.needs_proof { MAX_BYTES.min(limit / 8) } else { limit / 2 };
            while self.expanded < allowed && self.phase == Phase::Widening {
                if self.is_enough(statistics) {
                    break;
                }
                self.control.check()?;
                self.step_beam(space, statistics, bytes)?;
            }
        }
        Ok(if self.is_enough(statistics) { self.take_best(statistics) } else { None })
    }

    /// Gathers what can still be had, now that the exact search has met a limit and freed its memory.
    pub(super) fn take_last_turn(
        &mut self,
        space: &mut dyn StateSpace,
        limit: Limit,
        driver: &mut Driver<'_>,
    ) -> Result<(), Stop> {
        if self.is_idle() || limit == Limit::Cost || self.control.was_crowded_out() {
            return Ok(());
        }
        self.known.is_last_turn = true;
        if let Err(stop @ (Stop::Exhausted | Stop::Error(_))) =
            self.assist(space, &mut driver.statistics)
        {
            return Err(stop);
        }
        let expanded = driver.statistics.expanded;
        let is_hard =
            limit == Limit::Memory || limit == Limit::States && expanded >= self.head_start();
        if !is_hard {
            return Ok(());
        }
        let allowed = match self.is_guided(space)? && !self.known.needs_proof {
            true => self.control.options().max_states.unwrap_or(u64::MAX),
            false => self.expanded + LAST_TURN.max(expanded / 16),
        };
        if self.phase == Phase::Cramped {
            self.phase = Phase::Widening;
        }
        self.control.resume();
        driver.run(&mut |statistics| {
            let has_work = self.phase == Phase::Widening && self.expanded < allowed;
            if !has_work || self.known.best.is_some() {
                return Ok(Some(()));
            }
            self.step_beam(space, statistics, usize::MAX).map(|()| None)
        })
    }

    /// Frees the memory of the beam in hand.
    pub(super) fn stop(&mut self, space: &mut dyn StateSpace) {
        if self.beam.take().is_some() {
            space.swap_states();
            space.clear();
            space.swap_states();
        }
    }

    fn head_start(&self) -> u64 {
        HEAD_START[usize::from(!self.known.needs_proof)]
    }

    /// Who names an algorithm for a proof wants to see that one work.
    fn is_idle(&self) -> bool {
        self.known.needs_proof && self.control.options().algorithm.is_some()
    }

    fn is_enough(&self, statistics: &Statistics) -> bool {
        // With tables that other boards pay for, the threads would decide which search ends first, and
        // so which of the optimal solutions is reported.
        let may_end = || self.control.wanted() == Wanted::Cost || !self.control.shares_tables();
        self.known.best.as_ref().is_some_and(|best| {
            !self.known.needs_proof || best.cost <= statistics.lower_bound && may_end()
        })
    }

    /// Gives the graph its turn.
    fn assist(
        &mut self,
        space: &mut dyn StateSpace,
        statistics: &mut Statistics,
    ) -> Result<(), Stop> {
        let known = &mut self.known;
        (known.expanded, known.max_cost) = (statistics.expanded, statistics.max_cost);
        known.lower_bound = statistics.lower_bound;
        let assisted = space.assist(known);
        if known.is_unsolvable {
            return Err(Stop::Exhausted);
        }
        statistics.lower_bound = known.lower_bound;
        self.announce(space, Algorithm::Assisted);
        Ok(assisted?)
    }

    /// Makes the best solution known, if it is new.
    fn announce(&mut self, space: &mut dyn StateSpace, algorithm: Algorithm) {
        let is_new = |best: &&Path| Some(best.cost) != self.announced;
        let Some(best) = self.known.best.as_ref().filter(is_new) else { return };
        (self.announced, self.algorithm) = (Some(best.cost), algorithm);
        self.control.publish_best(Some(best.cost.saturating_add(self.base)));
        if let Some(watcher) = self.watcher {
            space.swap_states();
            watcher(space, best);
            space.swap_states();
        }
    }

    /// The states of the exact search that pay for one of a beam. For a proof, they take about fifteen
    /// times as long.
    fn price(&mut self, space: &mut dyn StateSpace, in_place: bool) -> Result<u64, Limit> {
        let is_guided = self.is_guided(space)?;
        Ok(if is_guided && !self.known.needs_proof {
            1
        } else if in_place {
            160
        } else if space.dense_count().is_some() && array_size(space, self.control).is_some() {
            1024
        } else if is_guided {
            48
        } else {
            64
        })
    }

    fn is_guided(&mut self, space: &mut dyn StateSpace) -> Result<bool, Limit> {
        if let Some(is_guided) = self.is_guided {
            return Ok(is_guided);
        }
        let mut roots = Children::new(self.control);
        space.swap_states();
        let distances = space.restart(false, &mut roots).map(|()| {
            (0..roots.len).filter_map(|root| Some(space.estimate(root).0?.distance)).max()
        });
        space.swap_states();
        if distances?.is_none() {
            self.phase = Phase::Over;
        }
        Ok(*self.is_guided.insert(distances? > Some(0)))
    }

    /// Takes one step of a beam that may hold so many bytes.
    fn step_beam(
        &mut self,
        space: &mut dyn StateSpace,
        exact: &Statistics,
        max_bytes: usize,
    ) -> Result<(), Stop> {
        self.known.max_cost = exact.max_cost;
        if self.beam.is_none() {
            // After a limit, a wide beam may not fit either.
            let begins_wide =
                !self.known.needs_proof && !self.known.is_last_turn && self.is_guided == Some(true);
            let least = if begins_wide {
                exact.expanded.min(self.head_start()) / exact.lower_bound.max(16)
            } else {
                0
            };
            self.width = self.width.saturating_mul(GROWTH).max(least).max(MIN_WIDTH);
        }
        let mut statistics = Statistics {
            expanded: 0,
            quota: TURN as usize,
            max_cost: self.known.useful_cost(),
            ..*exact
        };
        space.swap_states();
        let stepped = self.beam(space).and_then(|beam| match beam.bytes(space) <= max_bytes {
            true => beam.step(space, &mut statistics),
            false => Err(Limit::Memory.into()),
        });
        space.swap_states();
        self.expanded += statistics.expanded.max(1);

        match stepped {
            Ok(None) => return Ok(()),
            Ok(Some(path)) => {
                self.known.offer(path);
                self.announce(space, Algorithm::Beam);
            }
            Err(Stop::Exhausted) if self.beam.as_ref().is_some_and(|beam| beam.was_too_narrow) => {}
            Err(Stop::Exhausted) => self.phase = Phase::Over,
            Err(Stop::Limit(Limit::Memory)) if !self.control.was_crowded_out() => {
                (self.phase, self.width) = (Phase::Cramped, self.width / GROWTH);
            }
            Err(stop) => return Err(stop),
        }
        self.stop(space);
        Ok(())
    }

    fn beam(&mut self, space: &mut dyn StateSpace) -> Result<&mut Beam<'a>, Stop> {
        let width = self.width.try_into().unwrap_or(usize::MAX);
        Ok(match &mut self.beam {
            Some(beam) => beam,
            none => none.insert(Beam::new(space, width, self.control)?),
        })
    }
}
