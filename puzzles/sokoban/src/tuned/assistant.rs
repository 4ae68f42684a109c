//! Shares out the work that is done beside the exact search: the planner's, the relaxations' and the
//! optimizer's. All shares are counted in positions, so a result does not depend on the clock.

use puzzle_core::tuned::Findings;
use puzzle_core::{Control, Cost, Limit};

use super::board::{Key, Way};
use super::graph::PushGraph;
use super::heuristics::{Relaxation, WalledBounds};
use super::optimizer::{Objective, Optimizer};
use super::planner::{Outlook, Planner, Style, Temper};
use crate::spec::Metric;

/// The exact search solves most small levels within this many states, and so has them to itself.
const HEAD_START: u64 = 1000;
/// The most that the assistant may do for each state of the exact search, in 64ths of a position.
const FULL_SHARE: u64 = 256;
/// The moves that an attempt may try in the first round. Each round doubles that.
const FIRST_BUDGET: u64 = 2000;
/// The optimizer's positions for any solution, and the more for one of the planner's.
const SHORTENING: [u64; 2] = [2500, 100_000];

/// The attempts of one round. A level that defeats one often gives way to another.
const FOR_ANY: [Style; 5] = [
    Style::new(Way::Push, Temper::Plain, Outlook::Last),
    Style::new(Way::Pull, Temper::Plain, Outlook::Next),
    Style::new(Way::Push, Temper::Tidy, Outlook::Last),
    Style::new(Way::Push, Temper::Plain, Outlook::Next),
    Style::new(Way::Pull, Temper::Tidy, Outlook::Last),
];
/// The same for a proof, each with whether it must meet the lower bound by itself. If not, the
/// optimizer may get it there.
const FOR_PROOF: [(Style, bool); 4] = [
    (Style::new(Way::Push, Temper::Thrifty, Outlook::Last), true),
    (Style::new(Way::Push, Temper::Plain, Outlook::Last), false),
    (Style::new(Way::Pull, Temper::Thrifty, Outlook::Next), true),
    (Style::new(Way::Push, Temper::Plain, Outlook::Last), true),
];

pub(crate) struct Assistant<'a, const W: usize> {
    graph: PushGraph<'a, W>,
    control: &'a Control,
    planner: Planner<'a, W>,
    /// Those that may still raise the bound.
    relaxations: Vec<Relaxation<'a, W>>,
    attempts: u64,
    /// The attempts before it last ran out of memory. The rounds then start again.
    forgotten: u64,
    /// In 64ths of a position, what it has been allowed so far.
    allowed: u64,
    /// The positions that it has used beside the planner's.
    work: u64,
    /// The states of the exact search, now and when that last raised the lower bound.
    expanded: u64,
    raised_at: u64,
    lower_bound: Cost,
    has_offered: bool,
}

impl<'a, const W: usize> Assistant<'a, W> {
    pub(crate) fn new(graph: PushGraph<'a, W>, control: &'a Control) -> Self {
        Self {
            graph,
            control,
            planner: Planner::new(graph.keys.map),
            relaxations: Vec::new(),
            attempts: 0,
            forgotten: 0,
            allowed: 0,
            work: 0,
            expanded: 0,
            raised_at: 0,
            lower_bound: 0,
            has_offered: false,
        }
    }

    /// Makes one attempt, if its share allows.
    pub(crate) fn assist(&mut self, findings: &mut Findings<'_, Key<W>>) -> Result<(), Limit> {
        if !self.is_due(findings) {
            return Ok(());
        }
        let result = self.attempt(findings);
        (self.attempts, self.lower_bound) = (self.attempts + 1, findings.lower_bound());
        if result == Err(Limit::Memory) && !self.control.was_crowded_out() {
            (self.forgotten, self.relaxations) = (self.attempts, Vec::new());
            return Ok(());
        }
        result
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
        let share = match (findings.needs_proof(), self.graph.keys.metric) {
            (false, _) if stalled == 0 => FULL_SHARE / 32,
            (false, _) => FULL_SHARE,
            (true, Metric::Pushes) => {
                FULL_SHARE.min(1 + ((stalled * self.graph.keys.map.goals.len() as u64) >> 15))
            }
            (true, Metric::Moves) => 1,
        };
        self.allowed += share * new_states.min(self.expanded.saturating_sub(HEAD_START));
        // The first attempt is not begun on a mere trickle.
        self.allowed / 64 > self.planner.work + self.work + HEAD_START / 8
    }

    fn attempt(&mut self, findings: &mut Findings<'_, Key<W>>) -> Result<(), Limit> {
        let (map, needs_proof) = (self.graph.keys.map, findings.needs_proof());
        let styles = if needs_proof { FOR_PROOF.len() } else { FOR_ANY.len() } as u64;
        let (round, turn) =
            ((self.attempts - self.forgotten) / styles, (self.attempts % styles) as usize);
        let budget = FIRST_BUDGET << round.min(20);
        self.work += FIRST_BUDGET / 16;
        if self.attempts == 0 && !self.begin()?
            || !self.relax(if needs_proof { budget } else { budget / 8 }, findings)?
        {
            findings.prove_unsolvable();
            return Ok(());
        } else if needs_proof && self.graph.keys.metric == Metric::Moves {
            return Ok(());
        }

        let (style, is_tight) = if needs_proof { FOR_PROOF[turn] } else { (FOR_ANY[turn], false) };
        let max_cost = match (is_tight, needs_proof) {
            (true, _) => findings.lower_bound(),
            (false, true) => Cost::MAX,
            (false, false) => findings.max_cost(),
        };
        let deadlocks = &mut self.graph.deadlocks.borrow_mut();
        let style = Style { seed: self.attempts / 2, ..style };
        let Some(mut pushes) =
            self.planner.attempt(style, (budget, max_cost), deadlocks, self.control)?
        else {
            return Ok(());
        };
        let mut optimizer = Optimizer::new(map, self.control);
        let improved = match pushes.len() as Cost > findings.lower_bound() {
            true => {
                optimizer.improve(&mut pushes, Objective::Pushes, SHORTENING[1].max(16 * budget))
            }
            false => Ok(()),
        };
        let (path, cost) = self.graph.path_of(&pushes);
        findings.offer(path, cost);
        (self.work, self.has_offered) = (self.work + optimizer.work / 16, true);
        improved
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
            Metric::Moves if self.has_offered => Objective::Moves,
            Metric::Moves => return None,
        };
        let budget =
            SHORTENING[0] + self.expanded / 16 + SHORTENING[1] * u64::from(self.has_offered);
        let mut pushes = self.graph.pushes_along(path)?;
        // A limit leaves the best solution so far.
        _ = Optimizer::new(self.graph.keys.map, self.control).improve(
            &mut pushes,
            objective,
            budget,
        );
        Some(self.graph.path_of(&pushes))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.planner.bytes()
    }
}
