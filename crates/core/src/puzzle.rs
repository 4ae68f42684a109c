//! The trait that a puzzle implements.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::SpecError;
use crate::engine::{Search, Searched};
use crate::scene::{Gesture, Scene};

/// What a move, or a sequence of moves, costs.
pub type Cost = u64;

/// The rules of a puzzle.
///
/// Four functions are required. Each of the others buys one thing, and can be added later.
pub trait Puzzle: Sized {
    /// What a spec file holds: a struct that derives `Deserialize` and `JsonSchema`.
    type Spec;
    /// Everything that changes as the puzzle is played. The smaller, the faster.
    type State: Clone + Eq + Hash + Debug;
    /// A move. Its `Display` form is its name: one word, distinct among the moves of a state.
    type Move: Clone + Display;

    /// Checks a spec and builds the puzzle. After this, nothing can fail.
    fn new(spec: Self::Spec) -> Result<Self, SpecError>;

    /// The state before any move.
    fn start(&self) -> Self::State;

    /// Whether the puzzle is solved in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each legal move, the state it leads to and its cost, always in the
    /// same order.
    ///
    /// A move that leads back to `state` is no move, and is ignored. Offering a blocked move that
    /// way is faster than a test that the processor cannot predict.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State, Cost));

    /// What moves may cost. A narrower promise buys a faster algorithm.
    fn costs(&self) -> Costs {
        Costs::Any
    }

    /// What the cost counts, as a plural noun.
    fn metric(&self) -> &'static str {
        "moves"
    }

    /// The most that the rules let a solution cost. A board that needs more is unsolvable.
    fn cost_cap(&self) -> Option<Cost> {
        None
    }

    /// A count, and a function that gives each state its own number below that count.
    /// It buys an array in place of a hash table.
    fn dense_index(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
        None::<(usize, fn(&Self::State) -> usize)>
    }

    /// The one state that stands for `state` and all that are symmetric to it, so that they are
    /// searched once. It must be as far from the goal as they are, move for move.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// A cost that no way from `state` to a goal can beat. It buys A* and dead-end pruning.
    fn lower_bound(&self, _state: &Self::State) -> Bound {
        Bound::Unknown
    }

    /// Whether a move only leads up to the next real one, as a walk leads up to a push.
    /// Solutions that differ only in such moves count as one, and a [`Graph`](crate::tuned::Graph)
    /// may fold them into its edges.
    fn is_minor(&self, _move: &Self::Move) -> bool {
        false
    }

    /// Starts a search. Override it to have the engine search a [`Graph`](crate::tuned::Graph)
    /// that is tuned to this board. The result is still replayed through [`moves`](Self::moves).
    fn search(&self, search: Search<'_, Self>) -> Searched {
        search.run_rules()
    }

    /// A picture of `state`. It buys `--steps`, `--svg` and `play`.
    fn scene(&self, _state: &Self::State) -> Option<Scene> {
        None
    }

    /// How a move looks and which key plays it. By default a move named after a direction is
    /// that arrow key.
    fn gesture(&self, _state: &Self::State, r#move: &Self::Move) -> Gesture {
        r#move.to_string().parse().map_or_else(|_| Gesture::default(), Gesture::toward)
    }

    /// Writes the names of a sequence of moves as one text.
    fn join_moves(&self, names: &[String]) -> String {
        names.join(" ")
    }

    /// Reads a text as the names of moves, which need not be legal; or says why it cannot.
    fn split_moves(&self, text: &str) -> Result<Vec<String>, String> {
        Ok(text.split_whitespace().map(str::to_owned).collect())
    }
}

/// A puzzle's promise of what its moves cost. The engine reports a move that breaks it.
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
