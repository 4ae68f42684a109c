//! State the rules of a grid puzzle, and get a provably shortest solution.
//!
//! - To **write a puzzle**, implement [`Puzzle`] and [`register!`] it. [`Board`], [`Grid`],
//!   [`Floor`], [`Cell`] and [`Direction`] read the board and move about on it.
//! - To **solve one**, give [`solve`] a typed puzzle from [`parse`], or get a [`Game`] by name
//!   from [`Plugin::find`]. A [`Control`] lets another thread watch or cancel the search.
//! - To **read files** as the command line does, see [`input`].
//! - To let the tools **make and edit boards**, or test solutions of a [`Judge`]'s problem, see
//!   [`generate`], [`edit`] and [`judge`].

mod alike;
pub mod conformance;
pub mod dense;
pub mod edit;
mod engine;
mod game;
pub mod generate;
mod grid;
pub mod input;
pub mod judge;
pub mod notation;
mod plugin;
mod printable;
mod puzzle;
pub mod scene;
mod spec;
mod spec_error;
pub mod tuned;

pub use alike::Alike;
pub use engine::{
    Algorithm, AnyReport, Batch, Bound, Control, Cost, Costs, Limit, MemoryPool, Options, Outcome,
    Progress, Report, Reservation, SearchError, Solution, Stats,
};
pub use game::{Choice, Game};
pub use generate::layout::Layout;
pub use grid::{Board, BoardSpec, Cell, Direction, Domino, Dominoes, Floor, Grid, WordGrid, Words};
pub use input::parse;
pub use judge::declaration::Judge;
pub use plugin::{Plugin, UnknownPuzzle};
pub use puzzle::{
    Counted, Puzzle, Solutions, solve, solve_all, solve_all_with, solve_any, solve_with,
};
pub use spec_error::SpecError;

#[doc(hidden)]
pub use inventory::submit as __submit;
