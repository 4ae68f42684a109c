//! Compares solutions, in the second metric too where the puzzle has one.

use puzzle_core::{Cost, Game};

/// By how much a solution is worse than the best, in the first metric in which they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    /// What is counted.
    pub metric: &'static str,
    /// What the best solution has of that.
    pub optimum: Cost,
    /// How much more this one has.
    pub more: Cost,
}

/// What some moves come to in the metrics that make a solution optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    first: (&'static str, Cost),
    second: Option<(&'static str, Cost)>,
}

impl Score {
    pub(crate) fn new(game: &Game, cost: Cost, counts: &[(&'static str, Cost)]) -> Self {
        let metric = game.conventions().second_metric();
        let second = counts.iter().copied().find(|count| Some(count.0) == metric);
        Self { first: (game.metric(), cost), second }
    }

    /// Nothing, unless it is worse than `best`.
    pub(crate) fn excess_over(self, best: Self) -> Option<Excess> {
        let mut pairs = [(self.first, best.first)].into_iter().chain(self.second.zip(best.second));
        let ((metric, own), (_, optimum)) = pairs.find(|(own, best)| own != best)?;
        Some(Excess { metric, optimum, more: own.checked_sub(optimum)? })
    }
}
