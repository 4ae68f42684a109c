//! Decides how much a level's tables are worth, by how hard its search turns out to be.

use puzzle_core::tuned::Graph;
use puzzle_core::{Bound, Control, Cost, Costs, Limit, Reservation};

use super::endgame::Endgame;
use super::graph::Shoves;
use super::keys::Key;

/// Most small levels are solved by this many states, and never pay for a table.
const FIRST_ALLOWANCE: u64 = 256;
/// The positions that each table may work on, for each state of the search's allowance.
const TABLE_SHARE: u64 = 2;
/// A larger cache of matchings would miss the processor's own.
const MAX_CACHE_BYTES: u64 = 1 << 19;

/// The graph of pushes, with a bound that improves in rounds. In each, the search gets an allowance
/// of states. If that is not enough, the tables grow in proportion, and the search starts again.
pub(super) struct Learner<'a, const W: usize> {
    pushes: Shoves<'a, W>,
    pulls: Shoves<'a, W>,
    endgame: Endgame<'a, W>,
    allowance: u64,
    /// The states that the engine had expanded when this round began.
    round_start: u64,
    has_chosen_slope: bool,
}

impl<'a, const W: usize> Learner<'a, W> {
    pub(super) fn new(pushes: Shoves<'a, W>, pulls: Shoves<'a, W>) -> Self {
        let endgame = Endgame::new(pushes, pulls);
        let allowance = FIRST_ALLOWANCE;
        Self { pushes, pulls, endgame, allowance, round_start: 0, has_chosen_slope: false }
    }

    /// Grows the tables to match the allowance. Returns whether the search should start again.
    fn learn(&mut self, control: &Control) -> Result<bool, Limit> {
        let mut has_news = false;
        if !std::mem::replace(&mut self.has_chosen_slope, true)
            && let Some(slope) = self.pushes.best_slope(control)?
        {
            self.pushes.tilt(&slope);
            self.pulls.tilt(&slope);
            has_news = true;
        }
        let (counted, spare) = (self.bytes(), control.spare_bytes());
        for graph in [self.pushes, self.pulls] {
            let wish = self.allowance.min(MAX_CACHE_BYTES / 256) as usize * 256;
            graph.estimator.borrow_mut().grow_cache(wish.min(spare / 64));
        }
        let (room, mut growth) = (spare.saturating_add(counted), Reservation::empty(control));
        let (study, budget) = (self.pushes.study, TABLE_SHARE.saturating_mul(self.allowance));
        loop {
            has_news |= study.borrow_mut().advance(budget, room / 8);
            if !study.borrow().wants(budget) && self.endgame.grow(budget, room) {
                break;
            }
            growth.resize(self.bytes().saturating_sub(counted))?;
            control.check()?;
        }
        self.allowance = self.allowance.saturating_mul(2);
        Ok(self.endgame.publish() || has_news)
    }
}

impl<const W: usize> Graph for Learner<'_, W> {
    type Key = Key<W>;

    fn roots(&self) -> Vec<Key<W>> {
        self.pushes.roots()
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.pushes.is_goal(key)
    }

    #[inline]
    fn edges(&self, key: &Key<W>, visit: impl FnMut(Key<W>, Cost)) {
        self.pushes.edges(key, visit);
    }

    fn costs(&self) -> Costs {
        self.pushes.costs()
    }

    #[inline]
    fn lower_bound(&self, key: &Key<W>) -> Bound {
        self.endgame.cost_left(key).map_or(Bound::DeadEnd, Bound::AtLeast)
    }

    fn refine(&mut self, expanded: u64, control: &Control) -> Result<bool, Limit> {
        if expanded - self.round_start < self.allowance {
            return Ok(false);
        }
        let restarts = self.learn(control)?;
        if restarts {
            self.round_start = expanded;
        }
        Ok(restarts)
    }

    fn bytes(&self) -> usize {
        let graphs = [self.pushes, self.pulls].map(|graph| graph.estimator.borrow().bytes());
        graphs.iter().sum::<usize>() + self.pushes.study.borrow().bytes() + self.endgame.bytes()
    }
}
