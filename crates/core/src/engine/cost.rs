//! What moves cost, and what is known of the cost to a goal.

/// What a move, or a sequence of moves, costs.
pub type Cost = u64;

/// A puzzle's promise of what its moves cost. A search that relies on it reports a move that breaks
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    pub fn of(costs: &[Cost]) -> Self {
        [Self::Unit, Self::ZeroOne]
            .into_iter()
            .find(|promise| costs.iter().all(|&cost| promise.allows(cost)))
            .unwrap_or(Self::Any)
    }

    #[inline]
    pub(crate) fn allows(self, cost: Cost) -> bool {
        match self {
            Self::Unit => cost == 1,
            Self::ZeroOne => cost <= 1,
            Self::Any => true,
        }
    }
}

/// What a puzzle knows of the cost from a state to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
