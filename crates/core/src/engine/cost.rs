//! What moves cost, and what is known of the cost to a goal.

/// What a move, or a sequence of moves, costs.
pub type Cost = u64;

/// Whether each of `costs` is `cost`. It has no branch, and so vectorises.
#[inline]
pub(crate) fn are_all(costs: &[Cost], cost: Cost) -> bool {
    costs.iter().fold(0, |differences, other| differences | other ^ cost) == 0
}

/// A puzzle's promise of what its moves cost. A search that relies on it reports a move that breaks
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Costs {
    /// Every move costs 1.
    Unit,
    /// Every move costs 0 or 1.
    ZeroOne,
    /// A move may cost anything.
    Any,
}

impl Costs {
    /// The narrowest promise that covers all of `costs`.
    #[inline]
    pub fn of(costs: &[Cost]) -> Self {
        [Self::Unit, Self::ZeroOne]
            .into_iter()
            .find(|promise| promise.allows_all(costs))
            .unwrap_or(Self::Any)
    }

    #[inline]
    pub(crate) fn allows_all(self, costs: &[Cost]) -> bool {
        match self {
            Self::Unit => are_all(costs, 1),
            Self::ZeroOne => costs.iter().all(|&cost| cost <= 1),
            Self::Any => true,
        }
    }
}

/// What a puzzle knows of the cost from a state to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing. If this is the start's bound, the engine does not pick A*.
    Unknown,
    /// It is this much or more.
    AtLeast(Cost),
    /// No goal can be reached.
    DeadEnd,
}

impl Bound {
    /// The least possible cost, or nothing for a dead end.
    #[inline]
    pub(crate) fn least(self) -> Option<Cost> {
        match self {
            Self::Unknown => Some(0),
            Self::AtLeast(cost) => Some(cost),
            Self::DeadEnd => None,
        }
    }
}

/// A guess at how far a state is from a goal. See [`Graph::estimate`](crate::tuned::Graph::estimate).
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub(crate) distance: Cost,
    pub(crate) niche: u64,
}

impl Estimate {
    /// Guesses are only compared with each other. So `distance` may be too high, and have any unit.
    pub fn new(distance: Cost) -> Self {
        Self { distance, niche: 0 }
    }

    /// Names the part of the state that matters most now, such as where the next piece is. The search
    /// keeps the best state of many niches. So it can pass through worse states, where it would else
    /// try endless small changes of a good one.
    #[must_use]
    pub fn in_niche(self, niche: u64) -> Self {
        Self { niche, ..self }
    }
}
