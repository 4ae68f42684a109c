//! Shares out the work that is done beside the exact search: the planner's, the relaxations' and the
//! optimizer's. All shares are counted in positions, so a result that comes in time depends neither on
//! the clock nor on the threads.
//!
//! In each turn it takes the result of the last attempt, starts the next, and lets the relaxations work.
//! With a second core, that attempt runs beside them and the exact search until the next turn.

use std::thread::Scope;

use puzzle_core::tuned::{Findings, SideTask};
use puzzle_core::{Control, Cost, Limit, Wanted};

use super::board::{BoxMove, Key, Way};
use super::graph::PushGraph;
use super::heuristics::{Relaxation, WalledBounds};
use super::optimizer::{Objective, Optimizer};
use super::planner::Style;
use super::planning::{
    Attempt, Attempted, FIRST_BUDGET, FOR_PROOF, Planning, SHORTENING, schedule,
};
use crate::spec::Metric;

/// The exact search solves most small levels within this many states, and so has them to itself.
const HEAD_START: u64 = 1000;
/// The most that the assistant may do for each state of the exact search, in 64ths of a position.
const FULL_SHARE: u64 = 256;
/// The optimizer's positions for any solution.
const LEAST_SHORTENING: u64 = 2500;
/// A proof in moves gains nothing from the planner, and so has this many states to itself.
const HEAD_START_IN_MOVES: u64 = 1 << 18;
/// The most memory for the planner beside a proof, however high the limit is.
const MAX_PLANNING_BYTES: usize = 1 << 30;

pub(crate) struct Assistant<'scope, 'a, const W: usize> {
    graph: PushGraph<'a, W>,
    scope: &'scope Scope<'scope, 'a>,
    control: &'a Control,
    /// It is here between two attempts, and else in the one that runs.
    planning: Option<Box<Planning<'a, W>>>,
    running: Option<SideTask<'scope, (Box<Planning<'a, W>>, Attempted)>>,
    /// The states of the exact search by which that result is taken, even if no turn is due.
    running_until: u64,
    /// Until a solution is known, it looks for one without a pause, if a thread is spare. How far it gets
    /// depends on the clock, so it is asked only when the time is over.
    scout: Option<SideTask<'scope, Option<Vec<BoxMove>>>>,
    /// Those that may still raise the bound.
    relaxations: Vec<Relaxation<'a, W>>,
    turns: u64,
    /// The attempts for any solution and for a proof, since it last ran out of memory.
    attempts: [u64; 2],
    /// In 64ths of a position, what it has been allowed so far, and for each of the latest states.
    allowed: u64,
    share: u64,
    /// The positions that it has used.
    work: u64,
    /// The states of the exact search, now and when that last raised the lower bound.
    expanded: u64,
    raised_at: u64,
    lower_bound: Cost,
    has_offered: bool,
}

impl<'scope, 'a, const W: usize> Assistant<'scope, 'a, W> {
    pub(crate) fn new(
        graph: PushGraph<'a, W>,
        scope: &'scope Scope<'scope, 'a>,
        control: &'a Control,
    ) -> Self {
        Self {
            graph,
            scope,
            control,
            planning: None,
            running: None,
            running_until: 0,
            scout: None,
            relaxations: Vec::new(),
            turns: 0,
            attempts: [0; 2],
            allowed: 0,
            share: 0,
            work: 0,
            expanded: 0,
            raised_at: 0,
            lower_bound: 0,
            has_offered: false,
        }
    }

    /// Takes a turn, if its share allows.
    pub(crate) fn assist(&mut self, findings: &mut Findings<'_, Key<W>>) -> Result<(), Limit> {
        let is_due = self.is_due(findings);
        if let Some(scout) = self.scout.take_if(|_| self.control.check().is_err()) {
            self.offer(scout.finish(), findings);
        }
        if is_due || findings.is_last_turn() || self.expanded >= self.running_until {
            self.finish_attempt(findings)?;
        }
        if findings.has_solution() {
            self.scout = None;
        }
        let is_over = findings.has_solution()
            && (!findings.needs_proof() || findings.max_cost() < findings.lower_bound());
        if !is_due || is_over || findings.is_last_turn() {
            return Ok(());
        }
        let result = self.take_turn(findings);
        (self.turns, self.lower_bound) = (self.turns + 1, findings.lower_bound());
        match result {
            Ok(true) => {}
            Ok(false) => findings.prove_unsolvable(),
            Err(Limit::Memory) if !self.control.was_crowded_out() => self.relaxations.clear(),
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    fn is_due(&mut self, findings: &Findings<'_, Key<W>>) -> bool {
        let new_states = findings.expanded() - self.expanded;
        self.expanded = findings.expanded();
        if std::mem::replace(&mut self.lower_bound, findings.lower_bound()) < self.lower_bound {
            self.raised_at = self.expanded;
        }
        // An exact search that has long failed to raise the bound may never end. The more boxes it has,
        // the sooner that is clear.
        let stalled = self.expanded.saturating_sub(3 * self.raised_at);
        self.share = match (findings.needs_proof(), self.graph.keys.metric) {
            (false, _) if stalled == 0 => FULL_SHARE / 32,
            (false, _) => FULL_SHARE,
            (true, Metric::Pushes) => {
                FULL_SHARE.min(1 + ((stalled * self.graph.keys.map.goals.len() as u64) >> 15))
            }
            (true, Metric::Moves) => 1,
        };
        self.allowed += self.share * new_states.min(self.expanded.saturating_sub(HEAD_START));
        // The first attempt is not begun on a mere trickle.
        self.allowed / 64 > self.work + HEAD_START / 8
    }

    /// Returns whether there may be a solution.
    fn take_turn(&mut self, findings: &mut Findings<'_, Key<W>>) -> Result<bool, Limit> {
        let (needs_proof, metric) = (findings.needs_proof(), self.graph.keys.metric);
        let first_positions = if needs_proof { FIRST_BUDGET } else { FIRST_BUDGET / 8 };
        self.work += FIRST_BUDGET / 16;
        if self.turns == 0 && !(self.begin()? && self.relax(first_positions, findings)?) {
            return Ok(false);
        }
        let is_in_moves = needs_proof && metric == Metric::Moves;
        if is_in_moves && (findings.has_solution() || self.expanded < HEAD_START_IN_MOVES) {
            return self.relax(FIRST_BUDGET << (self.turns / 4).min(20), findings);
        }
        if self.attempts == [0, 2] && !findings.has_solution() {
            self.start_scout();
        }
        // After the first round, a level with no solution yet is far from its proof.
        let is_near = findings.has_solution() || self.attempts[1] < FOR_PROOF.len() as u64;
        let is_for_proof = needs_proof && !is_in_moves && is_near;
        let attempt = self.next_attempt(is_for_proof, findings);
        self.start(attempt, needs_proof);
        self.relax(if is_for_proof { attempt.budget } else { attempt.budget / 8 }, findings)
    }

    fn next_attempt(&mut self, is_for_proof: bool, findings: &Findings<'_, Key<W>>) -> Attempt {
        let number = self.attempts[usize::from(is_for_proof)];
        self.attempts[usize::from(is_for_proof)] += 1;
        let (style, is_tight, budget) = schedule(is_for_proof, number);
        let lower_bound = findings.lower_bound();
        Attempt {
            style: Style { seed: self.turns / 2, ..style },
            budget,
            max_cost: match (is_tight, findings.needs_proof()) {
                (true, _) => lower_bound,
                (false, true) => Cost::MAX,
                (false, false) => findings.max_cost(),
            },
            lower_bound,
            counts_moves: findings.needs_proof() && self.graph.keys.metric == Metric::Moves,
        }
    }

    fn start(&mut self, attempt: Attempt, needs_proof: bool) {
        let mut planning = self.planning.take().unwrap_or_else(|| {
            let spare = self.control.spare_bytes();
            let bytes = if needs_proof { MAX_PLANNING_BYTES.min(spare / 4) } else { spare / 2 };
            Box::new(Planning::new(self.graph.keys.map, self.control.lend(bytes)))
        });
        planning.deadlocks.exchange(&mut self.graph.deadlocks.borrow_mut());
        let part = planning.control.clone();
        let work = Box::new(move || {
            let attempted = planning.run(attempt);
            (planning, attempted)
        });
        self.running = Some(SideTask::start(self.scope, &part, work));
        // With a small share, the next turn is far off, and the result may end the search.
        self.running_until = self.expanded + self.expanded * (self.share + 32) / (4 * FULL_SHARE);
    }

    fn start_scout(&mut self) {
        let bytes = MAX_PLANNING_BYTES.min(self.control.spare_bytes() / 8);
        let (map, part) = (self.graph.keys.map, self.control.lend(bytes));
        let own = part.clone();
        let work = Box::new(move || Planning::new(map, own).scout());
        self.scout = Some(SideTask::start(self.scope, &part, work));
    }

    fn offer(&mut self, pushes: Option<Vec<BoxMove>>, findings: &mut Findings<'_, Key<W>>) {
        if let Some(pushes) = pushes {
            let (path, cost) = self.graph.path_of(&pushes);
            findings.offer(path, cost);
            self.has_offered = true;
        }
    }

    /// Waits for the attempt that runs, if one does.
    fn finish_attempt(&mut self, findings: &mut Findings<'_, Key<W>>) -> Result<(), Limit> {
        let Some(running) = self.running.take() else { return Ok(()) };
        let (mut planning, Attempted { pushes, work, limit }) = running.finish();
        self.work += work;
        self.offer(pushes, findings);
        planning.deadlocks.exchange(&mut self.graph.deadlocks.borrow_mut());
        match limit {
            None if findings.is_last_turn() => {}
            None => self.planning = Some(planning),
            // The rounds start again, with other seeds and a new planner.
            Some(Limit::Memory) if !self.control.was_crowded_out() => self.attempts = [0; 2],
            Some(limit) => return Err(limit),
        }
        Ok(())
    }

    /// Sets up the relaxations. Returns whether there may be a solution.
    fn begin(&mut self) -> Result<bool, Limit> {
        let map = self.graph.keys.map;
        for way in [Way::Push, Way::Pull] {
            self.relaxations.extend(Relaxation::new(map, way, self.control)?);
        }
        let mut bounds = WalledBounds::new(map, Way::Push);
        let bound = bounds.of(map.start_boxes, map.start_player);
        Ok(bound.is_some_and(|(bound, boxes)| bound.rematch(boxes, map.start_player).is_some()))
    }

    /// Lets each relaxation visit so many positions. Returns whether there may be a solution.
    fn relax(
        &mut self,
        positions: u64,
        findings: &mut Findings<'_, Key<W>>,
    ) -> Result<bool, Limit> {
        for mut relaxation in std::mem::take(&mut self.relaxations) {
            let has_more = relaxation.advance(positions, &mut self.graph.deadlocks.borrow_mut())?;
            let Some(lower_bound) = relaxation.lower_bound() else { return Ok(false) };
            findings.prove(lower_bound);
            if has_more {
                self.work += positions / 2;
                // The exact search must keep most of the memory.
                let has_room = relaxation.bytes() < self.control.spare_bytes() / 8;
                self.relaxations.extend(has_room.then_some(relaxation));
            }
        }
        Ok(true)
    }

    /// See [`Graph::shorten`](puzzle_core::tuned::Graph::shorten).
    pub(crate) fn shorten(&self, path: &[Key<W>]) -> Option<(Vec<Key<W>>, Cost)> {
        let objective = match self.graph.keys.metric {
            Metric::Pushes => Objective::PushesThenMoves,
            Metric::Moves if self.has_offered && self.control.wanted() == Wanted::Any => {
                Objective::Moves
            }
            Metric::Moves => return None,
        };
        let budget =
            LEAST_SHORTENING + self.expanded / 16 + SHORTENING * u64::from(self.has_offered);
        let mut pushes = self.graph.pushes_along(path)?;
        // A limit leaves the best solution so far.
        _ = Optimizer::new(self.graph.keys.map, self.control).improve(
            &mut pushes,
            objective,
            budget,
        );
        Some(self.graph.path_of(&pushes))
    }
}
