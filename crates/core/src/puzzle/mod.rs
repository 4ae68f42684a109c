//! The trait that a puzzle implements, and how the engine's paths become its moves.
//!
//! `rules` has the trait, and `solve` hides a puzzle's type behind `any_puzzle`. All the rest is compiled
//! once. The `pipeline` runs the engine, `replay` turns its path into moves, and `count` finds the other
//! optimal `solutions`. Those two follow `turns` where a puzzle has minor moves.

mod any_puzzle;
mod conventions;
mod count;
mod graphs;
mod links;
mod pipeline;
mod positions;
mod replay;
mod rules;
mod solutions;
mod solve;
mod starts;
mod traced;
mod turns;
mod values;

pub(crate) use self::any_puzzle::{AnyPuzzle, Request, WaveRequest};
pub use self::any_puzzle::{AnyRules, Searched};
pub use self::conventions::Conventions;
pub use self::positions::{Expanded, Positions, positions_of};
pub use self::rules::{Puzzle, Search};
pub use self::solutions::{Solution, Solutions};
pub(crate) use self::solve::answer;
pub use self::solve::{solve, solve_with};
pub(crate) use self::starts::AmbiguousNames;
pub use self::turns::{Turn, turns};
pub(crate) use self::values::MoveList;
pub use self::values::{AnyMove, AnyState};
