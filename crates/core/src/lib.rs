//! State the rules of a grid puzzle, and get a provably shortest solution.
//!
//! - To **write a puzzle**, implement [`Puzzle`] and [`register!`] it. [`Board`], [`Grid`],
//!   [`Floor`], [`Cell`] and [`Direction`] read the board and move about on it.
//! - To **solve one**, give [`solve`] a typed puzzle from [`parse`], or get a [`Game`] by name
//!   from [`Plugin::find`]. A [`Control`] lets another thread watch or cancel the search.
//! - To **read files** as the command line does, see [`input`].
//! - To let the tools **make and edit boards**, or test solutions of a [`Judge`]'s problem, see
//!   [`generate`], [`edit`] and [`judge`].

pub mod conformance;
mod engine;
mod game;
pub mod input;
pub mod judge;
mod plugin;
mod puzzle;
pub mod tuned;

/// For the tools that look at all the positions of a board.
pub mod explore {
    pub use crate::engine::Buffer;
    pub use crate::puzzle::{
        AnyMove, AnyRules, AnyState, Expanded, Positions, Turn, positions_of, turns,
    };
}

pub use engine::{
    Algorithm, Batch, Bound, Control, Cost, Costs, Limit, MemoryPool, Options, Outcome, Progress,
    Report, Reservation, SearchError, Stats, Wanted,
};
pub use game::{Choice, Game};
pub use input::parse;
pub use judge::declaration::Judge;
pub use plugin::{Plugin, UnknownPuzzle};
pub use puzzle::{Conventions, Puzzle, Solution, Solutions, solve, solve_with};
pub use puzzle_grid::{
    Alike, Board, BoardSpec, Cell, Direction, Domino, Dominoes, Floor, Grid, Layout, SpecError,
    WordGrid, Words, bits, dense, edit, generate, notation, scene, sort,
};

#[doc(hidden)]
pub use inventory::submit as __submit;
