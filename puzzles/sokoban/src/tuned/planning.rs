//! One attempt of the planner, and then the optimizer. They share nothing with the exact search but the
//! map, and so can run on another thread.

use puzzle_core::{Control, Cost, Limit, Reservation};

use super::board::{BoxMove, Map, Way};
use super::deadlocks::Deadlocks;
use super::optimizer::{Objective, Optimizer};
use super::planner::{Focus, Outlook, Planner, Style};

/// The fewest positions that the optimizer may visit for a solution of the planner's.
pub(crate) const SHORTENING: u64 = 100_000;
/// The moves that an attempt may try in the first round. Each round doubles that.
pub(crate) const FIRST_BUDGET: u64 = 2000;

/// The attempts of one round. A level that defeats one often gives way to another.
const FOR_ANY: [Style; 5] = [
    Style::new(Way::Push, Focus::Order, Outlook::Last),
    Style::new(Way::Pull, Focus::Order, Outlook::Next),
    Style::new(Way::Push, Focus::ClearFloor, Outlook::Last),
    Style::new(Way::Push, Focus::Order, Outlook::Next),
    Style::new(Way::Pull, Focus::ClearFloor, Outlook::Last),
];
/// The same for a proof, each with whether it must meet the lower bound by itself. If not, the
/// optimizer may get it there.
pub(crate) const FOR_PROOF: [(Style, bool); 4] = [
    (Style::new(Way::Push, Focus::FewMoves, Outlook::Last), true),
    (Style::new(Way::Push, Focus::Order, Outlook::Last), false),
    (Style::new(Way::Pull, Focus::FewMoves, Outlook::Next), true),
    (Style::new(Way::Push, Focus::Order, Outlook::Last), true),
];

/// The style of the attempt with this number, whether it must meet the lower bound, and its budget.
pub(crate) fn schedule(is_for_proof: bool, number: u64) -> (Style, bool, u64) {
    let styles = if is_for_proof { FOR_PROOF.len() } else { FOR_ANY.len() } as u64;
    let (round, turn) = (number / styles, (number % styles) as usize);
    let (style, is_tight) = if is_for_proof { FOR_PROOF[turn] } else { (FOR_ANY[turn], false) };
    (style, is_tight, FIRST_BUDGET << round.min(20))
}

/// What one attempt leaves to the next.
pub(crate) struct Planning<'a, const W: usize> {
    map: &'a Map<W>,
    planner: Planner<'a, W>,
    pub(crate) deadlocks: Deadlocks<'a, W>,
    /// A part of the search's.
    pub(crate) control: Control,
    room: Reservation,
}

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub(crate) style: Style,
    /// The moves that each part of the planner may try.
    pub(crate) budget: u64,
    /// The most pushes that a solution may have, and the fewest that it can.
    pub(crate) max_cost: Cost,
    pub(crate) lower_bound: Cost,
    /// Whether the optimizer goes on to the moves, after the pushes.
    pub(crate) counts_moves: bool,
}

pub(crate) struct Attempted {
    pub(crate) pushes: Option<Vec<BoxMove>>,
    /// In positions of the planner.
    pub(crate) work: u64,
    /// A limit may leave a solution that is not fully shortened.
    pub(crate) limit: Option<Limit>,
}

impl<'a, const W: usize> Planning<'a, W> {
    pub(crate) fn new(map: &'a Map<W>, control: Control) -> Self {
        let (deadlocks, room) = (Deadlocks::new(map, &control), control.reservation());
        Self { map, planner: Planner::new(map), deadlocks, control, room }
    }

    pub(crate) fn run(&mut self, attempt: Attempt) -> Attempted {
        let mut attempted = Attempted { pushes: None, work: 0, limit: None };
        attempted.limit = self.plan_and_shorten(attempt, &mut attempted).err();
        attempted.work += std::mem::take(&mut self.planner.work);
        attempted
    }

    /// Makes one attempt for any solution after another, until there is one or a limit.
    pub(crate) fn scout(&mut self) -> Option<Vec<BoxMove>> {
        for number in 0.. {
            let (style, _, budget) = schedule(false, number);
            let Attempted { pushes, limit, .. } = self.run(Attempt {
                style: Style { seed: number / 2, ..style },
                budget,
                max_cost: Cost::MAX,
                lower_bound: 0,
                counts_moves: false,
            });
            if pushes.is_some() || limit.is_some() {
                return pushes;
            }
        }
        None
    }

    fn plan_and_shorten(&mut self, attempt: Attempt, done: &mut Attempted) -> Result<(), Limit> {
        let Attempt { style, budget, max_cost, lower_bound, counts_moves } = attempt;
        let Self { map, planner, deadlocks, control, room } = self;
        room.resize(planner.bytes() + deadlocks.bytes())?;
        done.pushes = planner.attempt(style, (budget, max_cost), deadlocks, control)?;
        let Some(pushes) = &mut done.pushes else { return Ok(()) };

        let (mut optimizer, budget) = (Optimizer::new(map, control), SHORTENING.max(16 * budget));
        if pushes.len() as Cost > lower_bound {
            optimizer.improve(pushes, Objective::Pushes, budget)?;
        }
        if counts_moves {
            optimizer.improve(pushes, Objective::Moves, budget)?;
        }
        done.work = optimizer.work / 16;
        Ok(())
    }
}
