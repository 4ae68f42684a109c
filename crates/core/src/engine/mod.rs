//! The one search engine. It knows a [`Graph`], and nothing of puzzles.
//!
//! | Job | Module | Compiled |
//! | --- | --- | --- |
//! | Time, memory, threads and cancelling | `limits` | once |
//! | A graph as ids and costs | `space` | once |
//! | The keys of a graph, and the calls of its code | `adapter` | for each graph |
//! | The loop that runs a search step by step | `driver` | once |
//! | BFS, Dijkstra's, A*, IDA* and the beam | `algorithms` | once |
//! | Which of these a graph gets | `strategy` | once |
//! | The best solution so far | `finder` | once |
//! | A graph's own work, on another thread | `side_task` | for a puzzle that asks |
//! | The same searches on sets of cells, from a table of moves | `waves` | once |
//! | Pattern databases | `pattern` | for a puzzle that asks |

mod adapter;
mod algorithms;
mod cost;
mod driver;
mod finder;
mod findings;
mod graph;
mod limits;
mod options;
mod outcome;
mod pattern;
mod side_task;
mod space;
mod strategy;
mod waves;

pub(crate) use self::adapter::graph_space::GraphSpace;
pub(crate) use self::adapter::store::Store;
pub(crate) use self::adapter::wide::wide_batches;
pub(crate) use self::algorithms::astar::AStar;
pub use self::algorithms::exploration::{Exploration, Explored, Visited};
pub use self::algorithms::fess::{FeatureSpace, Fess, RankedMove};
pub use self::algorithms::ida_star::depth_first::DepthFirst;
pub(crate) use self::algorithms::ida_star::in_place::{Shared, search_in_place};
pub use self::cost::{Bound, Cost, Costs, Estimate};
pub(crate) use self::driver::{Driver, Stop};
pub(crate) use self::finder::{Finder, Watcher};
pub use self::findings::Findings;
pub(crate) use self::findings::Path;
pub use self::graph::Graph;
pub use self::limits::{Batch, Buffer, Control, Limit, MemoryPool, Reservation, large_table};
pub use self::options::{Algorithm, Options, Progress, Wanted};
pub use self::outcome::{Outcome, Report, SearchError, Stats};
pub use self::pattern::tokens::{TokenDatabase, TokenEntry, TokenMove, Tokens};
pub use self::side_task::SideTask;
pub(crate) use self::space::{Children, Facts, NONE, Shape, StateId, StateSpace};
pub(crate) use self::strategy::{Graphs, find};
pub(crate) use self::waves::Place;
pub use self::waves::{WaveMove, Waves};
