//! For a puzzle whose plain rules are too slow to search: see
//! [`Puzzle::search`](crate::Puzzle::search).

mod domino_moves;
mod roads;

pub use self::domino_moves::DominoMoves;
pub use self::roads::Roads;
pub use crate::engine::{
    DepthFirst, Estimate, Exploration, Explored, FeatureSpace, Fess, Findings, Graph, RankedMove,
    TokenDatabase, TokenEntry, TokenMove, Tokens, Visited, large_table,
};
pub use crate::puzzle::{Search, Searched};
