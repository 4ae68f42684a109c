//! The one search engine.
//!
//! `strategy` picks an algorithm and a store for a [`Graph`]. The algorithms (`bfs`, `best_first`)
//! share their bookkeeping: `tree` holds the visited states and their parents, and `meter` holds
//! the limits. `replay` turns the path that they find into moves, through the puzzle's own rules.

mod array;
mod best_first;
mod bfs;
mod count;
mod frontier;
mod graph;
mod key_set;
mod memory;
mod meter;
mod options;
mod outcome;
mod replay;
mod search;
mod solutions;
mod store;
mod strategy;
mod table;
mod tree;

pub use graph::Graph;
pub use memory::large_table;
pub use options::{Algorithm, Options, Progress};
pub use outcome::{Limit, Outcome, Report, SearchError, Solution, Stats};
pub(crate) use search::{Probe, probe, solve_all_from, solve_from};
pub use search::{Search, Searched, solve, solve_all};
pub use solutions::Solutions;

type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
