//! Decides how much a level's tables are worth, by how hard its search turns out to be.

use puzzle_core::tuned::Graph;
use puzzle_core::{Bound, Cost, Costs};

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
    /// Whether the search has used up its allowance, so that the tables are growing.
    is_learning: bool,
    has_chosen_slope: bool,
    /// What the tables held when the search last started.
    counted_bytes: usize,
}

impl<'a, const W: usize> Learner<'a, W> {
    pub(super) fn new(pushes: Shoves<'a, W>, pulls: Shoves<'a, W>) -> Self {
        let endgame = Endgame::new(pushes, pulls);
        Self {
            pushes,
            pulls,
            endgame,
            allowance: FIRST_ALLOWANCE,
            round_start: 0,
            is_learning: false,
            has_chosen_slope: false,
            counted_bytes: 0,
        }
    }

    /// Does a short spell of work on the tables. Returns whether the search should start again.
    fn learn(&mut self, spare_bytes: usize) -> bool {
        if !std::mem::replace(&mut self.has_chosen_slope, true)
            && let Some(slope) = self.pushes.best_slope()
        {
            self.pushes.tilt(&slope);
            self.pulls.tilt(&slope);
            return true;
        }
        for graph in [self.pushes, self.pulls] {
            let wish = self.allowance.min(MAX_CACHE_BYTES / 256) as usize * 256;
            graph.estimator.borrow_mut().grow_cache(wish.min(spare_bytes / 64));
        }
        let room = spare_bytes.saturating_add(self.counted_bytes);
        let (study, budget) = (self.pushes.study, TABLE_SHARE * self.allowance);
        if study.borrow_mut().advance(budget, room / 8) {
            return true;
        }
        if study.borrow().wants(budget) || !self.endgame.grow(budget, room) {
            return false;
        }
        self.is_learning = false;
        self.allowance *= 2;
        // The engine counts the tables only when it starts.
        self.endgame.publish() || self.bytes().saturating_sub(self.counted_bytes) > spare_bytes / 16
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

    fn sharpen(&mut self, expanded: u64, spare_bytes: usize) -> bool {
        self.is_learning |= expanded - self.round_start >= self.allowance;
        let restarts = self.is_learning && self.learn(spare_bytes);
        if restarts {
            (self.round_start, self.counted_bytes) = (expanded, self.bytes());
        }
        restarts
    }

    fn bytes(&self) -> usize {
        let graphs = [self.pushes, self.pulls].map(|graph| graph.estimator.borrow().bytes());
        graphs.iter().sum::<usize>() + self.pushes.study.borrow().bytes() + self.endgame.bytes()
    }
}
